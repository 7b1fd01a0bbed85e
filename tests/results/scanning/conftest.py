import csv
from functools import cache

import numpy as np
import pytest
from PIL import Image

import byhand
import simulated
from byhand.formats.answer_sheets.layout import set_out
from byhand.formats.spreadsheet import as_typed


class Hall:
    """A printed run, and simulated students to sit it."""

    def __init__(self, folder, **options):
        self.run = byhand.sheet(out=folder, seed=3, formats=["answer-sheets"], **options)
        self.record, self.folder = self.run
        self.blank = cache(self._blank)

    def _blank(self, number, dpi=150, name="answer-sheets.pdf"):
        counts = [len(set_out(self.record, paper)) for paper in self.record.papers[: number + 1]]
        pages = range(sum(counts[:-1]), sum(counts))
        return [simulated.printed(self.folder / name, page, dpi) for page in pages]

    def sit(self, number=0, seed=1, dpi=150, **options):
        paper, rng = self.record.papers[number], np.random.default_rng(seed)
        return simulated.sit(self.record, paper, self.blank(number, dpi), dpi, rng, **options)


class Scanner:
    def __init__(self, folder):
        self.folder, self.out, self.count, self.messages = folder, folder / "out", 0, []

    def saved(self, image, suffix="tif", **options):
        self.count += 1
        image = image if isinstance(image, Image.Image) else Image.fromarray(image)
        image.save(path := self.folder / f"page-{self.count}.{suffix}", **options)
        return path

    def __call__(self, run, *pages, **options):
        paths = [page if hasattr(page, "exists") else self.saved(page) for page in pages]
        return byhand.scan(run.folder, paths, out=self.out, notify=self.messages.append, **options)

    @property
    def rows(self):
        with (self.out / "responses.csv").open(encoding="utf-8-sig", newline="") as file:
            return [{k: as_typed(v) for k, v in row.items()} for row in csv.DictReader(file)]


@pytest.fixture
def scanner(tmp_path):
    return Scanner(tmp_path)


@pytest.fixture(scope="package")
def roster(tmp_path_factory):
    path = tmp_path_factory.mktemp("class") / "class.csv"
    path.write_text("id,name\n007,Ann\n7,Bo\n21f1,Cy\n")
    return path


@pytest.fixture(scope="package")
def one_page(tmp_path_factory, roster):
    kinds = ["lloyd-round", "kmeanspp-next", "select-all", "true-false"]
    return Hall(tmp_path_factory.mktemp("run"), kinds=kinds, roster=roster)


LONG = ["true-false", "recall", "lloyd-round", "boundary", "two-starts"]


@pytest.fixture(scope="package")
def two_pages(tmp_path_factory, roster):
    return Hall(tmp_path_factory.mktemp("run"), kinds=LONG, roster=roster)


@pytest.fixture(scope="package")
def no_roster(tmp_path_factory):
    return Hall(tmp_path_factory.mktemp("run"), kinds=LONG, versions=2)
