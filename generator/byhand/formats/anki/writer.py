"""An Anki deck with a card for each problem. Importing a corrected deck updates its cards."""

import json
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache, partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile
from zlib import crc32

import genanki

from byhand.answers import Asked
from byhand.escaping import one_line
from byhand.formats.exports.pages import add_file, export_pages, figures_in
from byhand.formats.exports.versions import Run, Version, by_question, in_batches, problem_code
from byhand.formats.figures import svg
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.problem import Label, Part, Problem
from byhand.record.run import Record

# Frozen: with another id or other fields, Anki would no longer update the cards that it has.
_MODEL_ID = 1_742_906_183
_FIELDS = ("Name", "Question", "Hint", "Answer", "Solution")
# Anki's own commands in a field.
_COMMAND = re.compile(r"\[(?=sound:|anki:|latex\]|\$\$?\])", re.IGNORECASE)


def _options(problem: Problem, part: Part) -> Sequence[Label]:
    return Asked(problem, part).form.fields[0].options if problem.options else part.worded


@lru_cache(maxsize=1)
def _pages(templates: Path | None, folder: Path) -> Pages:
    """One for each run, which `folder` tells apart, in each process."""
    return export_pages("anki", Layout(templates=templates), "", "svg", options=_options)


def _batch(
    templates: Path | None, folder: Path, run: Run, versions: Sequence[Version]
) -> list[tuple[str, list[str], list[str], dict[str, str]]]:
    """Each version's code, tags and fields, and its pictures by name."""
    render = _pages(templates, folder).render
    notes = []
    for version in versions:
        code = problem_code(problem := version.problem)
        names = {**run._asdict(), "problem": problem, "code": code[:8]}
        fields = [render("fields.html", field=field, **names).strip() for field in _FIELDS]
        figures = figures_in("".join(fields), problem, "svg")
        drawn = {name: svg.svg(figure) for name, figure in figures.items()}
        groups = filter(None, (f"{problem.topic}::{problem.kind}", problem.level))
        tags = ["byhand::" + "_".join(name.split()) for name in groups]
        notes.append((code, tags, [_COMMAND.sub("&#91;", field) for field in fields], drawn))
    return notes


def _model(pages: Pages) -> genanki.Model:
    card = {
        "name": "Problem",
        "qfmt": pages.render("front.html"),
        "afmt": pages.render("back.html"),
    }
    fields = [{"name": name} for name in _FIELDS]
    return genanki.Model(_MODEL_ID, "byhand problem", fields, [card], pages.render("card.css"))


def _deck(title: str) -> genanki.Deck:
    # Two colons would start a subdeck.
    name = re.sub(":(?=:)", ": ", one_line(title).strip()) or "byhand"
    return genanki.Deck(2**30 + crc32(name.encode()) % 2**30, name)


def write(record: Record, folder: Path, layout: Layout) -> None:
    # One of each question in turn, which is the order in which Anki shows new cards.
    versions = sorted(chain(*by_question(record)), key=lambda version: version.number)
    work = partial(_batch, layout.templates, folder, Run.of(record))
    notes = chain.from_iterable(in_batches(work, versions, "Writing cards"))
    model, deck = _model(_pages(layout.templates, folder)), _deck(record.settings.title)
    deck.add_model(model)
    # Anki updates a note only from a later one, so this cannot be a fixed time.
    now, media = time.time(), dict[str, None]()
    ids = count(int(now * 1000))
    # genanki's own writer holds every note, and leaves a copy among the temporary files.
    with ZipFile(folder / "anki.apkg", "w") as archive, TemporaryDirectory(dir=folder) as scratch:
        collection = Path(scratch) / "collection.anki2"
        with closing(sqlite3.connect(collection)) as database, database:
            cursor = database.execute("PRAGMA synchronous = OFF")
            genanki.Package(deck).write_to_db(cursor, now, ids)
            for due, (code, tags, fields, drawn) in enumerate(notes):
                guid = genanki.guid_for("byhand", code)
                note = genanki.Note(model, fields, tags=tags, guid=guid, due=due)
                note.write_to_db(cursor, now, deck.deck_id, ids)
                for name in [name for name in drawn if name not in media]:
                    add_file(archive, str(len(media)), drawn[name])
                    media[name] = None
        add_file(archive, "media", json.dumps(dict(enumerate(media))))
        with collection.open("rb") as file:
            add_file(archive, collection.name, file)
