"""How well and how fast `byhand scan` reads simulated sheets. docs/scanning.md has the results.

python tests/benchmarks/scanning.py accuracy [--seed S] [--sheets N] [--keep DIR] [CONDITION ...]
python tests/benchmarks/scanning.py speed [--pages N] [--peer "COMMAND"]

`accuracy` exits with 1 after a silent misread. "office", "worn" and "ruined" need augraphy.
The peer is run as COMMAND blank FILE.pdf, to write one sheet of its own, and then as
COMMAND read FOLDER CORES, to read PNG copies of it that have been through the same scanner.
"""

import argparse
import csv
import os
import random
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[1]))

from speed import BYHAND, KINDS, once

import byhand
import simulated
from byhand import parallel
from byhand.formats.answer_sheets.layout import set_out
from byhand.formats.spreadsheet import as_typed
from byhand.results.scanning.readings import DROPPED
from byhand.results.scans import doubted

QUIZZES = [
    KINDS,
    (
        "lloyd-run",
        "select-all",
        "dbscan",
        "k-medians",
        "forced-member",
        "which-converged",
        "recall",
    ),
]
ORDINARY = ("grey", "colour", "black and white", "phone")
AUGRAPHY = ("office", "worn", "ruined")
# The size of each sort of photo, and its slant.
PHOTOS = {
    "phone": ((2448, 3264), 0),
    "steep photo": ((2448, 3264), 0.35),
    "small photo": ((1200, 1600), 0),
}
AWKWARD = ("steep photo", "small photo", "cut to letter", "light pencil")
UPSET = ("upsets", "upsets in black and white", "upsets in resaved")
CONDITIONS = (*ORDINARY, *AWKWARD, *UPSET, "mishaps", *AUGRAPHY, "shrunk pencil")
STUDENTS = 20


def aged(rng, image, how):
    """Print and paper as augraphy has them. "Ruined" is its whole default pipeline."""
    import augraphy as a
    import cv2
    import matplotlib.font_manager  # noqa: F401 (augraphy uses it without importing it)

    random.seed(seed := int(rng.integers(2**31)))
    np.random.seed(seed)
    cv2.setRNGSeed(seed)
    ink = [a.InkBleed(p=0.4), a.InkMottling(p=0.3), a.BleedThrough(alpha=0.05, p=0.3)]
    paper = [a.ColorPaper(p=0.3), a.BrightnessTexturize(p=0.4)]
    post = [a.SubtleNoise(p=0.5), a.ShadowCast(p=0.2), a.Gamma(p=0.3), a.Jpeg(p=0.5)]
    if how == "worn":
        ink += [a.LowInkRandomLines(p=0.3), a.LowInkPeriodicLines(p=0.3)]
        paper += [a.NoiseTexturize(p=0.4)]
        post += [a.DirtyRollers(p=0.2), a.LightingGradient(p=0.2), a.Folding(p=0.2)]
    is_ruined = how == "ruined"
    pipeline = a.default_augraphy_pipeline() if is_ruined else a.AugraphyPipeline(ink, paper, post)
    for _ in range(5):
        # Some of its effects fail at some of their own random settings.
        try:
            return Image.fromarray(np.uint8(pipeline(np.dstack([image] * 3))))
        except Exception as error:
            print(f"augraphy: {error!r:.80}", file=sys.stderr)
    raise SystemExit("augraphy keeps failing.")


def make_script(run, condition, seed, folder, number):
    rng = np.random.default_rng([seed, CONDITIONS.index(condition), number])
    record, index = run.record, number % STUDENTS
    counts = [len(set_out(record, paper)) for paper in record.papers[: index + 1]]
    mode = condition.removeprefix("upsets in ")
    mode = rng.choice(("grey", "colour", "phone")) if mode in ("upsets", "mishaps") else mode
    dpi = int(rng.choice((150, 200, 300, 600), p=(0.3, 0.3, 0.35, 0.05)))
    dpi = 250 if mode in PHOTOS else 150 if mode in AUGRAPHY else dpi
    pages = range(sum(counts[:-1]), sum(counts))
    images = [simulated.printed(run.folder / "answer-sheets.pdf", page, dpi) for page in pages]
    style = rng.choice(simulated.OTHER_STYLES) if mode in AUGRAPHY and number % 2 else None
    pen, rate = simulated.some_pen(rng, style), 0.25 * condition.startswith("upsets")
    if mode in ("light pencil", "shrunk pencil"):
        # In black and white, this is about as dark as the threshold.
        pen = pen._replace(is_pencil=True, darkness=rng.uniform(0.3, 0.5))
    paper = record.papers[index]
    images, truths = simulated.sit(record, paper, images, dpi, rng, pen, simulated.UPSETS, rate)
    mishap = simulated.MISHAPS[number % len(simulated.MISHAPS)] * (condition == "mishaps")
    for page, image in enumerate(images):
        if mishap:
            image = simulated.spoiled(rng, image, dpi, mishap)
        if mode in AUGRAPHY:
            image = aged(rng, image, mode)
        elif mode in PHOTOS:
            image = simulated.photographed(rng, image, *PHOTOS[mode])
        elif mode == "cut to letter":
            image = simulated.scanned(rng, image, dpi, turn=rng.choice((0, 2)), shrink=1, skew=0.5)
            image = image.crop((0, 0, image.width, 11 * dpi))
        elif mode in ("light pencil", "resaved"):
            image = simulated.scanned(rng, image, dpi, "black and white")
            image = simulated.resaved(image, 150 / dpi) if mode == "resaved" else image
        elif mode == "shrunk pencil":
            image = simulated.scanned(rng, image, dpi, "black and white")
            image = simulated.resaved(image, 130 / dpi, Image.Resampling(rng.integers(1, 5)))
        else:
            image = simulated.scanned(rng, image, dpi, mode)
        path = folder / f"{number}-{page}"
        if image.mode == "1":
            image.save(path.with_suffix(".tif"), compression="group4")
        elif mode == "shrunk pencil":
            image.save(path.with_suffix(".png"))
        else:
            path.with_suffix(".jpg").write_bytes(simulated.compressed(image, rng.integers(50, 92)))
    tool = "pencil" if pen.is_pencil else "pen"
    return paper.id, f"{number} ({mode}, {dpi} dpi, {tool}, {pen.style} {mishap})", truths


def class_run(folder, kinds, seed, students=STUDENTS):
    folder.mkdir(parents=True, exist_ok=True)
    (roster := folder / "class.csv").write_text(
        "id,name\n" + "".join(f"{1000 + n},Student {n}\n" for n in range(students))
    )
    names = {"roster": roster, "seed": seed, "formats": ["answer-sheets"], "force": True}
    return byhand.sheet(kinds=kinds, out=folder / "run", **names)


def compare(table, scripts, unmarked, tally, reasons):
    """`unmarked` has the students for whom `scan` reported a page with no mark."""
    with table.open(encoding="utf-8-sig") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    for id, name, truths in scripts:
        for heading, truth in truths.items():
            cell = as_typed(rows[id][heading]) if id in rows else "[doubt: was not scanned]"
            tally["fields"] += truth.fields
            if not (reason := doubted(cell)):
                if id in unmarked and truth.text != "" and not cell:
                    tally["refused"] += truth.fields
                elif cell != truth.text or truth.upset in simulated.MUST_DOUBT:
                    tally["silent"] += 1
                    print(f"  MISREAD {name} {heading}: {cell!r} for {truth}", flush=True)
            elif "was not scanned" in reason:
                tally["refused"] += truth.fields
            elif reason == DROPPED and not (truth.is_complete or truth.upset):
                tally["blanks"] += 1
            elif truth.text is not None and not truth.upset:
                tally["doubted fields"] += truth.fields
                tally["doubted parts"] += 1
                reasons[reason].append(f"{name} {heading}")
            is_read = truth.text is not None and not truth.upset and "was not scanned" not in reason
            tally["plain parts"] += is_read
            tally["plain fields"] += is_read * truth.fields
            tally["upset parts"] += bool(truth.upset)


def accuracy(folder, seed, sheets, conditions, is_verbose, dark_marks):
    runs = [class_run(folder / f"quiz-{n}", kinds, seed) for n, kinds in enumerate(QUIZZES)]
    silent = 0
    print("| Scans | Scripts | Fields | Silent misreads | Parts doubted | Their fields | Refused |")
    for condition in conditions:
        tally, reasons = Counter(), defaultdict(list)
        for start in range(0, sheets, STUDENTS):
            run, pile = runs[start // STUDENTS % len(runs)], folder / f"{condition}-{start}"
            pile.mkdir(exist_ok=True)
            work = partial(make_script, run, condition, seed, pile)
            numbers = range(start, min(start + STUDENTS, sheets))
            scripts = list(parallel.mapped(work, numbers, "", 2))
            out = Path(tempfile.mkdtemp(dir=folder, prefix=f"read-{pile.name}-"))
            pages = byhand.scan(run.folder, pile, out=out, dark_marks=dark_marks).pages
            unmarked = {x.whose.split("(")[-1][:-1] for x in pages if x.status == "unmarked"}
            compare(out / "responses.csv", scripts, unmarked, tally, reasons)
        parts, fields = (
            tally[f"doubted {what}"] / max(tally[f"plain {what}"], 1)
            for what in ("parts", "fields")
        )
        print(
            f"| {condition} | {sheets} | {tally['fields']:,} | {tally['silent']} | {parts:.2%} | "
            f"{fields:.2%} | {tally['refused'] / tally['fields']:.1%} |",
            flush=True,
        )
        if blanks := tally["blanks"] / max(tally["plain parts"], 1):
            print(f"  A further {blanks:.1%} of parts are doubted for a row or box left empty.")
        for reason, where in reasons.items() if is_verbose else ():
            print(f"  {len(where)} {reason} {'; '.join(where[:4])}")
        silent += tally["silent"]
    return silent


def pile_of(pages, folder):
    """300 dpi grey, as JPEG in one PDF, which most copiers write, and as PNG files."""
    rng, document = np.random.default_rng(1), pdfium.PdfDocument.new()
    for form in ("pdf", "png"):
        (folder / form).mkdir(parents=True)
    for number, page in enumerate(pages):
        image = simulated.scanned(rng, page, 300, turn=0, shrink=1, skew=0.3)
        image.save(folder / "png" / f"{number}.png", compress_level=3)
        image.save(jpeg := folder / "page.jpg", quality=75)
        size, picture = [side * 72 / 300 for side in image.size], pdfium.PdfImage.new(document)
        picture.load_jpeg(jpeg, inline=True)
        picture.set_matrix(pdfium.PdfMatrix().scale(*size))
        (sheet := document.new_page(*size)).insert_obj(picture)
        sheet.gen_content()
    document.save(folder / "pdf" / "pile.pdf")


def timed(name, command, pages):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, start = cpu(), time.perf_counter()
    megabytes = once(command, memory=True)[1]
    wall, used = (
        (seconds / pages * 1000) for seconds in (time.perf_counter() - start, cpu() - before)
    )
    print(f"| {name} | {pages} | {wall:.0f} ms | {used:.0f} ms | {megabytes:.0f} MB |", flush=True)


def speed(folder, pages, peer):
    run, rng = class_run(folder, KINDS, 1, pages), np.random.default_rng(1)

    def filled_in():
        for index, paper in enumerate(run.record.papers):
            blank = simulated.printed(run.folder / "answer-sheets.pdf", index, 300)
            yield simulated.sit(run.record, paper, [blank], 300, rng)[0][0]

    pile_of(filled_in(), folder / "ours")
    if peer:
        subprocess.run([*peer, "blank", folder / "peer.pdf"], check=True)
        pile_of([simulated.printed(folder / "peer.pdf", 0, 300)] * pages, folder / "theirs")
    print("| Reader | Pages | Wall time a page | CPU time a page | Peak memory |")
    for form in ("pdf", "png"):
        timed(f"byhand, {form}", [*BYHAND, "scan", run.folder, folder / "ours" / form], pages)
    for cores in sorted({1, parallel.all_cores()}) if peer else ():
        timed(f"peer, png, {cores} cores", [*peer, "read", folder / "theirs/png", cores], pages)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["accuracy", "speed"])
    parser.add_argument("conditions", nargs="*", default=CONDITIONS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheets", type=int, default=120)
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=parallel.all_cores())
    parser.add_argument("--dark-marks", action="store_true")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--peer", type=shlex.split)
    given = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch, parallel.using(parallel.Settings(given.jobs)):
        folder = (given.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        # augraphy leaves files where it runs.
        os.chdir(folder)
        if given.what == "speed":
            return speed(folder, given.pages, given.peer)
        options = (given.seed, given.sheets, given.conditions, given.keep, given.dark_marks)
        return int(accuracy(folder, *options) > 0)


if __name__ == "__main__":
    sys.exit(main())
