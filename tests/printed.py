"""Records that are hard to print, and ways to read what was printed."""

import random
import re
import subprocess
from functools import cache

import pypdfium2
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.formats.pages.layout import Layout
from byhand.papers.dealing import set_papers
from byhand.papers.ready_made import file_or_ready_made
from byhand.record.run import Paper, Record, Settings
from helpers import record_of, solve

NAMES = ("O'Brien & Co_1 50% #2", "Дмитрий", "李雷", "கமலா", "प्रिया शर्मा")
MARKUP = r"#read(a) $x$ <b> *y* \input{z} [l](u) a_b_ ~ ^^ -- @r // |"


@cache
def small(versions=2):
    return record_of(["lloyd-round", "kmeanspp-next"], versions=versions, seed=987654321)


@cache
def ready_made(name, versions):
    return set_papers(file_or_ready_made(name), Bank(), 1, versions)


def with_settings(record, **settings):
    return structs.replace(record, settings=Settings(**settings))


def roster(names=NAMES, versions=0, shuffled=False):
    papers = []
    for index, name in enumerate(names):
        source = small(versions or len(names)).papers[index % (versions or len(names))]
        order = -1 if shuffled and index % 3 == 2 else 1
        version = source.version if versions else ""
        papers.append(
            Paper(id=f"00{index}", name=name, version=version, questions=source.questions[::order])
        )
    return structs.replace(small(), roster=True, papers=tuple(papers))


def holding(*problems):
    questions = tuple(structs.replace(p, id=f"q{n}") for n, p in enumerate(problems))
    paper = Paper(id="1", version="1", questions=questions)
    return Record(seed=1, settings=Settings(), papers=(paper,))


def worded(**sections):
    return holding(structs.replace(small().papers[0].questions[0], **sections))


@cache
def large():
    """A user's own numbers, whose formulas and tables are far wider than a page."""
    rng = random.Random(1)

    def points(count, dimensions, places):
        return [
            [f"{rng.uniform(-90, 90):.{places}f}" for _ in range(dimensions)] for _ in range(count)
        ]

    def lloyd(kind, data, k):
        return solve(kind, points=data, centres=data[:k])

    rbf = {"name": "rbf", "sigma": 30}
    return holding(
        lloyd("lloyd-round", points(20, 4, 2), 5),
        lloyd("lloyd-round", points(6, 20, 0), 2),
        lloyd("lloyd-round", points(20, 2, 0), 14),
        lloyd("lloyd-round", points(7, 2, 12), 2),
        lloyd("lloyd-run", points(150, 4, 1), 3),
        solve("kernel-distance", cluster=points(5, 2, 0), point=[1, 2], kernel=rbf),
    )


def written(module, record, folder, **layout):
    module.write(record, folder, Layout(**layout))
    return folder


def page_texts(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def page_numbers(path):
    return [
        tuple(map(int, re.search(r"page (\d+) of (\d+)", t).groups())) for t in page_texts(path)
    ]


def assert_pages_are_counted(path, papers):
    numbers = page_numbers(path)
    totals = [total for number, total in numbers if number == 1]
    assert len(totals) == papers
    assert numbers == [(number + 1, total) for total in totals for number in range(total)]
    return totals


def assert_within_margins(path, margin=50):
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf, 1):
            text = page.get_textpage()
            for left, bottom, right, _ in map(text.get_rect, range(text.count_rects())):
                assert margin <= left and right <= page.get_width() - margin, f"page {number}"
                assert bottom >= 25, f"page {number}"


def compiled(pdflatex, path, runs=1):
    """The PDF of a .tex file in which nothing is too wide or missing."""
    for _ in range(runs):
        command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", path.name]
        done = subprocess.run(command, cwd=path.parent, capture_output=True)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]
    log = path.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    assert not re.findall(r"Overfull \\[hv]box.*|Missing character.*", log)
    return path.with_suffix(".pdf")
