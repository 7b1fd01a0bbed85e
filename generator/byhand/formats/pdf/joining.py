"""Joining Typst's PDFs into one, with their tags and bookmarks, a piece in memory at a time.

PDFium and qpdf hold the whole result, and drop the tags. This knows only how Typst writes a file:
objects numbered from 1 in order, one table of their places, and dictionaries with no spare space.
"""

import re
import struct
import zlib
from array import array
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import BinaryIO

# A string, in which nothing is a reference; or a reference; or a key into the tags' parent tree.
# The first character stands apart, which lets the search skip all others.
_NUMBERED = re.compile(
    rb"([(\dS](?:(?<=\()(?:[^()\\]|\\.|\((?:[^()\\]|\\.|\([^()]*\))*\))*\)"
    rb"|(?<=[\[ ]\d)\d* 0 R|(?<=/S)tructParents? \d+))",
    re.DOTALL,
)
# The objects that the whole file has of its own, and the first that is a piece's.
_PAGES, _TAGS, _BOOKMARKS, _CATALOG, _FIRST = range(1, 6)
# Objects to a compressed stream. A reader unpacks all of one to get any.
_PACKED = 1000


def page_count(pdf: bytes) -> int:
    return _number(pdf, b"/Type/Pages/Count")


def _number(body: bytes, key: bytes) -> int:
    """The number, or the object's, that follows `key`; 0 if there is none."""
    found = re.search(key + rb"[ \[](\d+)", body)
    return int(found[1]) if found else 0


def _objects(pdf: bytes) -> tuple[list[bytes], bytes]:
    """Each object's body by its number, and the trailer."""
    start = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    table, _, trailer = pdf[start:].partition(b"trailer")
    places = [*map(int, table.split()[6::3]), start]
    return [
        b"",
        *(
            pdf[pdf.index(b"obj\n", a) + 4 : pdf.rindex(b"\nendobj", a, b)]
            for a, b in pairwise(places)
        ),
    ], trailer


class _Joiner:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        # For each object, its place in the file; or minus its stream's number and its index there.
        self._places = array("q", [0] * _FIRST)
        self._digest = sha256()
        self._catalog, self._tag_root, self._info = b"", b"", 0
        self._trees: list[int] = []
        self._documents: list[int] = []
        self._parents: list[int] = []
        self._keys = self._pages = 0
        # Top-level bookmarks are linked across pieces, so they are written last.
        self._bookmarks: list[tuple[int, bytes]] = []
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def _write(self, number: int, body: bytes) -> None:
        self._places[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def _new(self, body: bytes) -> int:
        self._places.append(0)
        self._write(len(self._places) - 1, body)
        return len(self._places) - 1

    def _pack(self, objects: Sequence[tuple[int, bytes]]) -> None:
        starts = accumulate((len(body) + 1 for _, body in objects), initial=0)
        index = b"".join([b"%d %d " % (x[0], at) for x, at in zip(objects, starts, strict=False)])
        data = zlib.compress(index + b"\n".join([body for _, body in objects]), 1)
        stream = self._new(
            _stream(b"/Type/ObjStm/N %d/First %d" % (len(objects), len(index)), data)
        )
        for place, (number, _) in enumerate(objects):
            self._places[number] = -(stream * _PACKED + place)

    def add(self, pdf: bytes) -> None:
        bodies, trailer = _objects(pdf)
        base, keys = len(self._places) - 1, self._keys
        self._places.extend([0] * (len(bodies) - 1))
        self._digest.update(trailer)
        catalog = bodies[_number(trailer, b"/Root")]
        pages, tags, outline = (
            _number(catalog, k) for k in (b"/Pages", b"/StructTreeRoot", b"/Outlines")
        )
        new = {b"%d 0 R" % n: b"%d 0 R" % (base + n) for n in range(len(bodies))}
        new |= {b"%d 0 R" % tags: b"%d 0 R" % _TAGS, b"%d 0 R" % outline: b"%d 0 R" % _BOOKMARKS}
        own_keys = _number(bodies[tags], b"/ParentTreeNextKey")
        for name in (b"StructParent %d", b"StructParents %d"):
            new |= {name % key: name % (keys + key) for key in range(own_keys)}
        heads, _, streams = zip(*[body.partition(b"\nstream\n") for body in bodies], strict=True)
        # All at once, which is several times quicker than object by object.
        parts = _NUMBERED.split(b"\nendobj\n".join(heads))
        parts[1::2] = [new.get(part, part) for part in parts[1::2]]
        renumbered = b"".join(parts).split(b"\nendobj\n")
        renumbered[pages] = renumbered[pages][:-2] + b"/Parent %d 0 R>>" % _PAGES
        self._trees.append(base + pages)
        self._pages += _number(bodies[pages], b"/Count")
        if not self._catalog:
            self._catalog, self._tag_root = renumbered[_number(trailer, b"/Root")], renumbered[tags]
            self._info = base + _number(trailer, b"/Info")
        if tags:
            self._documents.append(_number(renumbered[tags], b"/K"))
            pairs = re.findall(
                rb"(\d+) (\d+ 0 R)", renumbered[tags].partition(b"/Nums")[2].partition(b"]")[0]
            )
            listed = b" ".join(b"%d %b" % (keys + int(key), target) for key, target in pairs)
            limits = b"%d %d" % (keys + int(pairs[0][0]), keys + int(pairs[-1][0]))
            self._parents.append(self._new(b"<</Limits[%b]/Nums[%b]>>" % (limits, listed)))
            self._keys += own_keys
        top, number = set(), _number(bodies[outline], b"/First")
        while number:
            top.add(number)
            self._bookmarks.append((base + number, renumbered[number]))
            number = _number(bodies[number].partition(b"/Title")[0], b"/Next")
        loose = []
        for number, (head, stream) in enumerate(zip(renumbered, streams, strict=True)):
            if stream:
                self._write(base + number, b"%b\nstream\n%b" % (head, stream))
            elif number and number not in top:
                loose.append((base + number, head))
        for start in range(0, len(loose), _PACKED):
            self._pack(loose[start : start + _PACKED])

    def finish(self) -> None:
        self._write(_PAGES, b"<</Type/Pages/Count %d/Kids%b>>" % (self._pages, _array(self._trees)))
        roles = re.search(rb"/RoleMap<<.*?>>|$", self._tag_root)
        tree = b"/K%b/ParentTree<</Kids%b>>" % (_array(self._documents), _array(self._parents))
        tree += b"/ParentTreeNextKey %d%b" % (self._keys, roles[0] if roles else b"")
        self._write(_TAGS, b"<</Type/StructTreeRoot%b>>" % tree)
        numbers = [0, *(number for number, _ in self._bookmarks), 0]
        for index, (number, body) in enumerate(self._bookmarks):
            links, title, rest = body.partition(b"/Title")
            links = re.sub(rb"/(?:Prev|Next) \d+ 0 R", b"", links)
            links += _links(Prev=numbers[index], Next=numbers[index + 2])
            self._write(number, links + title + rest)
        ends = _links(First=numbers[1], Last=numbers[-2])
        self._write(_BOOKMARKS, b"<</Type/Outlines%b/Count %d>>" % (ends, len(self._bookmarks)))
        self._write(_CATALOG, re.sub(rb"/Pages \d+", b"/Pages %d" % _PAGES, self._catalog))
        self._write_table()

    def _write_table(self) -> None:
        start, packer, entry = self._file.tell(), zlib.compressobj(1), struct.Struct(">BQH").pack
        self._places.append(start)
        data = packer.compress(entry(0, 0, 65535))
        for at in range(1, len(self._places), 50_000):
            places = self._places[at : at + 50_000]
            rows = [entry(1, x, 0) if x > 0 else entry(2, *divmod(-x, _PACKED)) for x in places]
            data += packer.compress(b"".join(rows))
        name = self._digest.hexdigest()[:32].encode()
        fields = b"/Type/XRef/W[1 8 2]/Size %d/ID[<%b><%b>]" % (len(self._places), name, name)
        fields += _links(Root=_CATALOG, Info=self._info)
        self._write(len(self._places) - 1, _stream(fields, data + packer.flush()))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)


def _stream(fields: bytes, data: bytes) -> bytes:
    return b"<<%b/Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (fields, len(data), data)


def _array(numbers: Iterable[int]) -> bytes:
    return b"[%b]" % b" ".join(b"%d 0 R" % number for number in numbers)


def _links(**numbers: int) -> bytes:
    return b"".join(b"/%b %d 0 R" % (key.encode(), n) for key, n in numbers.items() if n)


def join(pieces: Iterable[bytes], file: BinaryIO) -> None:
    joiner = _Joiner(file)
    for piece in pieces:
        joiner.add(piece)
    joiner.finish()
