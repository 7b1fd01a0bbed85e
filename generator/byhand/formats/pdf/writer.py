"""Documents as PDF, through Typst."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from byhand import parallel
from byhand.escaping import one_line, typst_string
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.markup import TEXT_WIDTHS
from byhand.formats.pdf import typesetting
from byhand.formats.pdf.fonts import TEXT_FONTS, needs_system_fonts, with_printable_names
from byhand.formats.pdf.markup import TypstMarkup
from byhand.record.problem import Problem
from byhand.record.run import Paper, Record, Settings

# Typst's memory follows the characters of wording that it sets: about 125 MB for 100,000.
# A run up to the first size is set whole, in this process; a larger one in batches of the second.
_SMALL_RUN = 480_000
_BATCH = 160_000
# At a time. Each spreads its pages over the cores by itself.
_MOST_PROCESSES = 3


class _Chunk(NamedTuple):
    """As many of a document's sheets as one process sets."""

    document: Document
    weight: int
    output: Path
    # Tags for screen readers do not survive a merge.
    tagged: bool


def _pages(settings: Settings, layout: Layout) -> Pages:
    filters = TypstMarkup(TEXT_WIDTHS[settings.paper]).filters()
    filters["string"] = lambda text: typst_string(one_line(text))
    return Pages("typst/{}.typ.j2", layout, filters, fonts=TEXT_FONTS)


def _weights(document: Document) -> list[int]:
    def weight(problem: Problem) -> int:
        if document.template == "key":
            return sum(40 + len(part.typed) for part in problem.parts)
        solution = problem.solution if document.template == "solutions" else ""
        return 500 + len(problem.question) + len(solution)

    return [sum(map(weight, sheet.questions)) for sheet in document.sheets]


def _chunks(document: Document, scratch: Path, whole: bool) -> list[_Chunk]:
    weights = _weights(document)
    spans = [(0, len(weights))] if whole else list(_spans(weights))
    return [
        _Chunk(
            document._replace(sheets=document.sheets[start:end]),
            sum(weights[start:end]),
            document.file(scratch, f"{start}.pdf"),
            tagged=len(spans) == 1,
        )
        for start, end in spans
    ]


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
        if found := re.search(rb"/ID\[.*<(\w{32})>\]", file.read()):
            file.seek(start + found.start(1))
            file.write(digits[:32].encode())


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    pages = _pages(record.settings, layout)
    root = str(layout.templates.resolve()) if layout.templates else ""

    def job(chunk: _Chunk) -> typesetting.Job:
        source = pages.document(record, chunk.document)
        # A user's templates may name any font.
        system_fonts = needs_system_fonts(source) or bool(root)
        return typesetting.Job(source, str(chunk.output), system_fonts, root, chunk.tagged)

    wanted = list(documents(record, layout))
    is_small = sum(sum(_weights(document)) for document in wanted) <= _SMALL_RUN
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        plan = [(document, _chunks(document, Path(scratch), is_small)) for document in wanted]
        chunks = [chunk for _, own in plan for chunk in own]
        if is_small:
            # The longest first, so that the others are set beside it.
            batches = [[chunk] for chunk in sorted(chunks, key=lambda chunk: -chunk.weight)]
        else:
            batches = [chunks[a:b] for a, b in _spans([chunk.weight for chunk in chunks])]
        run = typesetting.run if is_small else typesetting.run_apart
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
