"""Documents for Word, through pandoc, which writes formulas as Word's own equations."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from byhand import parallel
from byhand.errors import InputError
from byhand.escaping import markdown_text, one_line
from byhand.formats.docx.markup import DocxMarkup
from byhand.formats.docx.pages import paginate
from byhand.formats.figures import pictures, svg
from byhand.formats.figures.files import FIGURES, save_figure
from byhand.formats.markdown.writer import PATTERN
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.markup import TEXT_WIDTHS
from byhand.formats.pages.sheets import span_label
from byhand.record.figure import Figure
from byhand.record.run import Record

_READER = (
    "markdown_strict-raw_html+all_symbols_escapable+backtick_code_blocks+fenced_divs"
    "+intraword_underscores+link_attributes+pipe_tables+raw_attribute+tex_math_dollars"
)
_MOST_PROCESSES = 4


def _pandoc() -> str:
    if not (found := shutil.which("pandoc")):
        raise InputError(
            "The docx format needs pandoc, which is not installed. Get it from "
            "https://pandoc.org/installing.html (or: apt install pandoc, brew install pandoc, "
            "winget install JohnMacFarlane.Pandoc), or use --format pdf."
        )
    return found


def _footers(document: Document) -> list[str]:
    if document.template == "key":
        return [f"Key · {span_label(document.sheets)}"]
    prefix = "Solutions · " * (document.template == "solutions")
    return [prefix + sheet.label for sheet in document.sheets]


def write(record: Record, folder: Path, layout: Layout) -> None:
    command = [_pandoc(), f"--from={_READER}", "--to=docx", "--columns=20"]

    def picture(figure: Figure) -> str:
        name = svg.file_name(figure, "png")
        save_figure(Path(scratch), name, lambda: pictures.png(figure))
        image = f"![{markdown_text(figure.alt)}]({FIGURES}/{name})"
        return f"{image}{{width={svg.drawing(figure).width}px}}"

    def convert(job: tuple[Document, str]) -> None:
        document, source = job
        path = document.file(folder, "docx").resolve()
        done = subprocess.run(
            [*command, f"--output={path}"], input=source.encode(), cwd=scratch, capture_output=True
        )
        if done.returncode:
            fault = done.stderr.decode(errors="replace").strip()
            raise InputError(f"pandoc could not write {path.name}: {fault} Use --format pdf.")
        paginate(path, _footers(document), record.settings, word_parts)

    markup = DocxMarkup(TEXT_WIDTHS[record.settings.paper], picture)
    pages = Pages(PATTERN, layout, markup.filters(), spacing="docx/spacing.md.j2")
    word_parts = Pages("docx/{}.xml.j2", layout, {"line": one_line})
    with tempfile.TemporaryDirectory() as scratch:
        jobs = [
            (document, pages.document(record, document)) for document in documents(record, layout)
        ]
        parallel.in_threads(convert, jobs, "Converting", _MOST_PROCESSES)
