"""Documents as PDF, through Typst."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from byhand import parallel
from byhand.problems.model import Problem
from byhand.problems.record import Paper, Record, Settings
from byhand.render import typesetting
from byhand.render.documents import Document, Pages, documents
from byhand.render.escaping import one_line, typst_string
from byhand.render.fonts import needs_system_fonts, with_printable_names
from byhand.render.layout import Layout
from byhand.render.markup import TEXT_WIDTHS
from byhand.render.sheets import Sheet
from byhand.render.typst_markup import TypstMarkup

# Typst's memory follows the characters of wording that it sets. This many take about 400 MB.
_BATCH = 300_000
# Processes at a time. Each spreads its pages over the cores by itself.
_MOST_PROCESSES = 4


class _Chunk(NamedTuple):
    """As many of a document's sheets as one process sets."""

    document: Document
    weight: int
    output: Path


def _pages(settings: Settings, layout: Layout) -> Pages:
    filters = TypstMarkup(TEXT_WIDTHS[settings.paper]).filters()
    filters["string"] = lambda text: typst_string(one_line(text))
    return Pages("typst/{}.typ.j2", layout, filters)


def _weight(sheet: Sheet, template: str) -> int:
    if template == "key":
        return sum(30 + len(part.typed) for problem in sheet.questions for part in problem.parts)
    solved = template == "solutions"
    return sum(500 + len(p.question) + solved * len(p.solution) for p in sheet.questions)


def _chunks(document: Document, scratch: Path) -> list[_Chunk]:
    weights = [_weight(sheet, document.template) for sheet in document.sheets]
    chunks = []
    for start, end in _spans(weights):
        output = document._replace(path=f"{document.path}.{start}").file(scratch, "pdf")
        part = document._replace(sheets=document.sheets[start:end])
        chunks.append(_Chunk(part, sum(weights[start:end]), output))
    return chunks


def _spans(weights: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Consecutive ranges that each weigh at most a batch, or hold one item."""
    start = total = 0
    for index, weight in enumerate(weights):
        if total and total + weight > _BATCH:
            yield start, index
            start, total = index, 0
        total += weight
    yield start, len(weights)


def _merge(parts: Sequence[Path], path: Path) -> None:
    if len(parts) == 1:
        parts[0].replace(path)
        return
    import pypdfium2

    with pypdfium2.PdfDocument(parts[0]) as whole:
        for part in parts[1:]:
            with pypdfium2.PdfDocument(part) as pages:
                whole.import_pages(pages)
        whole.save(path)
    _settle_id(path, sha256(parts[-1].read_bytes()).hexdigest())


def _settle_id(path: Path, digits: str) -> None:
    """PDFium ends a file with a random id, and the same record should give the same bytes."""
    with path.open("r+b") as file:
        start = file.seek(-1024, 2)
        if found := re.search(rb"/ID ?\[<\w+><(\w{1,64})>\]", file.read()):
            file.seek(start + found.start(1))
            file.write(digits[: len(found[1])].encode())


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    pages = _pages(record.settings, layout)
    root = str(layout.templates.resolve()) if layout.templates else ""

    def job(chunk: _Chunk) -> typesetting.Job:
        source = pages.document(record, chunk.document)
        # A user's templates may name any font.
        system_fonts = needs_system_fonts(source) or bool(root)
        return typesetting.Job(source, str(chunk.output), system_fonts, root)

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        plan = [(doc, _chunks(doc, Path(scratch))) for doc in documents(record, layout)]
        chunks = [chunk for _, own in plan for chunk in own]
        weights = [chunk.weight for chunk in chunks]
        if sum(weights) <= 2 * _BATCH:
            run, batches = typesetting.run, [[chunk] for chunk in chunks]
        else:
            run, batches = typesetting.run_apart, [chunks[a:b] for a, b in _spans(weights)]
        parallel.in_threads(
            lambda batch: run(list(map(job, batch))), batches, "Typesetting", _MOST_PROCESSES
        )
        for document, own in plan:
            _merge([chunk.output for chunk in own], document.file(folder, "pdf"))


def prove_typeset(problems: Iterable[Problem]) -> None:
    """Sets each problem as a question and as a solution. Raises InputError if that fails."""
    papers = tuple(Paper(id=problem.id, questions=(problem,)) for problem in problems)
    record = Record(seed=0, settings=Settings(hints=True), papers=papers)
    with tempfile.TemporaryDirectory() as folder:
        write(record, Path(folder), Layout())
