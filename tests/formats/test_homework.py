"""The folder of online papers, as a student who can list and read all of it would find it."""

import io
import json
import lzma
import re
from zipfile import ZipFile

import msgspec
import pytest
from msgspec import structs

import byhand
from byhand import InputError
from byhand.answers import Asked
from byhand.formats.homework import checking
from byhand.formats.homework.keyless import without_key
from byhand.formats.homework.writer import write
from byhand.formats.pages.layout import Layout
from byhand.marking.marker import mark
from byhand.record.run import Homework
from helpers import KINDS, record_of
from results.classes import table
from static_host import cached_runtime

CLASS = """\
Tutor,id,name,E-mail
t@example.edu,20270001,Annabel Leeway,annabel@example.edu
t@example.edu,20270002,Bohumil Ñandú,bohumil@example.edu
"""


@pytest.fixture
def no_runtime(tmp_path, monkeypatch):
    """An empty cache. No test can download the runtime."""
    monkeypatch.setenv("BYHAND_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")

    def written(out="run", **options):
        usual = {"kinds": ["lloyd-round"], "roster": tmp_path / "class.csv", "seed": "marzipan"}
        return byhand.sheet(formats="homework", out=tmp_path / out, **usual | options)

    return written


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def links(run):
    return [row["link"] for row in table(run.folder / "homework-links.csv")]


@pytest.mark.parametrize("one_link", [False, True])
def test_the_folder_names_no_student_seed_or_other_paper(sheet, no_runtime, one_link):
    run = sheet(one_link=one_link, split=True)
    files = files_in(run.folder / "homework")
    papers = [name for name in files if re.fullmatch(r"[0-9a-f]{24}\.html", name)]
    assert len(papers) == 2
    secrets = [
        "2027000",
        "Annabel",
        "Bohumil",
        "example.edu",
        "marzipan",
        run.record.homework.secret,
    ]
    for name, data in files.items():
        others = [paper.removesuffix(".html") for paper in papers if paper != name]
        assert not [text for text in (*secrets, *others) if text.encode() in data], name
    times = [(run.folder / "homework" / name).stat().st_mtime_ns for name in sorted(papers)]
    assert times == sorted(times)


def test_links_come_from_no_seed_but_last_as_long_as_the_record(sheet, no_runtime, tmp_path):
    first = sheet(base_url="https://example.edu/week-3")
    ann = table(first.folder / "homework-links.csv")[0]
    assert (ann["id"], ann["name"], ann["email"]) == (
        "20270001",
        "Annabel Leeway",
        "annabel@example.edu",
    )
    assert re.fullmatch(
        r"https://example\.edu/week-3/[0-9a-f]{24}\.html#id=20270001&name=Annabel\+Leeway",
        ann["link"],
    )
    assert not ann["link"].endswith(links(sheet("same-seed"))[0])
    again = byhand.reprint(first.folder, formats="homework", out=tmp_path / "again")
    assert links(again) == links(first)
    (tmp_path / "class.csv").write_text(CLASS + "t@example.edu,3,Cy,\n", "utf-8")
    longer = sheet("longer", add_to=first.folder, kinds=(), seed=None)
    assert (links(longer)[:2], len(links(longer))) == (links(first), 3)


def test_with_no_runtime_the_folder_is_still_written(sheet, no_runtime, tmp_path):
    notes = []
    run = sheet(notify=notes.append)
    assert any("will not check" in note and "--runtime" in note for note in notes)
    assert not (run.folder / "homework" / "python").exists()
    assert (run.folder / "homework" / links(run)[0].partition("#")[0]).is_file()
    with pytest.raises(InputError, match="There is no"):
        sheet("named", runtime=tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base_url": "example.edu"}, "Give the address"),
        ({"one_link": True, "roster": None}, "Give --roster"),
    ],
)
def test_bad_options_are_refused(sheet, options, message):
    with pytest.raises(InputError, match=message):
        sheet(**options)


def with_another_key(problem):
    """Return the same question with all else changed: answers, their lengths, and all wording."""

    def changed(value, longer=False):
        if isinstance(value, list | tuple):
            return [changed(entry) for entry in (*value, *value[:1] * longer)]
        return "987654321/7"

    def part(old):
        hidden = dict.fromkeys(("shown", "typed", "rounded", "hint", "check"), "Another")
        return structs.replace(old, **hidden, also=(), span=(), key_points=(), rough=not old.rough)

    options = [
        structs.replace(x, value=0, right=False, mistake=None) for x in problem.options or ()
    ]
    answers = {x.name: changed(problem.answers[x.name], x.open_ended) for x in problem.chain}
    shown = problem.question + "".join(x.prompt for x in problem.parts)
    return structs.replace(
        problem,
        **dict.fromkeys(("solution", "check", "watch_out", "hint", "fingerprint"), "Another"),
        answers=answers,
        parts=tuple(map(part, problem.parts)),
        options=tuple(options) or msgspec.UNSET,
        given={},
        mistakes=(),
        steps=(),
        figures={name: x for name, x in problem.figures.items() if f"figure:{name})" in shown},
    )


@pytest.fixture(scope="module")
def every_kind():
    plain = record_of(KINDS, "easy")
    lettered = record_of(["lloyd-round", "objective"], choices=True).papers[0].questions
    lettered = [structs.replace(problem, id=f"lettered-{problem.id}") for problem in lettered]
    paper = structs.replace(plain.papers[0], questions=(*plain.papers[0].questions, *lettered))
    return structs.replace(plain, papers=(paper,))


def test_no_byte_of_the_folder_depends_on_the_key(every_kind, tmp_path):

    cached_runtime()
    (paper,) = every_kind.papers
    other = structs.replace(paper, questions=tuple(map(with_another_key, paper.questions)))
    for name, own in (("real", paper), ("other", other)):
        (tmp_path / name).mkdir()
        record = structs.replace(every_kind, papers=(own,), homework=Homework("secret"))
        write(record, tmp_path / name, Layout(split=True))
    real = files_in(tmp_path / "real")
    assert real == files_in(tmp_path / "other")
    with ZipFile(io.BytesIO(lzma.decompress(real["code.bin"]))) as code:
        packages = {name.split("/")[1] for name in code.namelist() if name.count("/") > 1}
        maths = {name.split("/")[2] for name in code.namelist() if "/maths/" in name}
    assert packages == {"answers", "formats", "maths", "reading", "record", "writing"}
    assert maths <= {"__init__.py", "exact.py", "functions.py", "points.py"}


def test_the_check_agrees_with_the_marker(every_kind):
    for problem in every_kind.papers[0].questions:
        keyless = msgspec.to_builtins(without_key(problem))
        for part in (part for part in problem.parts if not part.in_words):
            asked = Asked(problem, part)
            right = asked.entries()
            tries = [right, asked.entries(rounded=True), [right[0]] * len(right)]
            if not asked.form.can_be_guessed:
                tries += [[text, *right[1:]] for text in ("1,5", "2 +", "x y z", "1/0", "3", "")]
                tries.append([part.typed, *[""] * len(right[1:])])
            for boxes in (boxes for boxes in tries if any(boxes)):
                request = json.dumps({"problem": keyless, "boxes": {part.name: boxes}})
                fault = json.loads(checking.check(request))[part.name]
                verdict = mark(problem, {part.name: asked.typed_in(boxes)})[part.name].verdict
                assert bool(fault) == (verdict == "unreadable"), (problem.id, part.name, boxes)
