import pytest
from PIL import Image

import byhand
from byhand import parallel
from byhand.formats.canvas import writer as canvas
from byhand.formats.moodle import writer as moodle
from byhand.formats.pages.layout import Layout
from byhand.record import on_disk
from formats.exports import moodle_reader
from formats.exports.canvas_reader import Package
from formats.exports.sitting import Shown
from helpers import record_of

ONE_OFFS = """
[[section]]
title = "Part A"
instructions = "Here n < 9."
[[question]]
text = "What is the mean?"
answer = "35/6"
[[question]]
text = "Look."
picture = "plot.png"
alt = "Red"
[[question.part]]
text = "Which?"
options = ["left", "right"]
right = "B"
[[question.part]]
text = "Say why."
key_points = ["segments"]
"""


@pytest.mark.parametrize(("export", "name"), [(moodle, "moodle.xml"), (canvas, "canvas.zip")])
def test_batches_give_the_same_file_on_one_core_and_on_two(tmp_path, export, name):
    record, files = record_of(["kmeanspp-next", "true-false"], versions=21), []
    for cores in (1, 2):
        with parallel.using(parallel.Settings(cores)):
            export.write(record, tmp_path, Layout())
        files.append((tmp_path / name).read_bytes())
    assert files[0] == files[1]


def test_a_run_that_stays_on_disk_gives_the_same_files(tmp_path, monkeypatch):
    for folder, held in (("memory", on_disk.HELD_BYTES), ("disk", 10_000)):
        monkeypatch.setattr(on_disk, "HELD_BYTES", held)
        formats = "moodle,canvas,practice"
        kinds = ["kmeanspp-next", "true-false"]
        byhand.sheet(kinds=kinds, versions=18, seed=1, formats=formats, out=tmp_path / folder)
    for name in ("moodle.xml", "canvas.zip", "practice.html"):
        assert (tmp_path / "memory" / name).read_bytes() == (tmp_path / "disk" / name).read_bytes()


def test_one_offs_sections_and_pictures_are_in_every_export(tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "plot.png")
    (tmp_path / "quiz.toml").write_text(ONE_OFFS)
    byhand.sheet(tmp_path / "quiz.toml", formats="moodle,canvas,practice", out=tmp_path / "out")
    number, choice, words = moodle_reader.read(tmp_path / "out" / "moodle.xml")
    items = Package(tmp_path / "out" / "canvas.zip").items
    assert [number.gaps[0].grade(x) for x in ("35/6", "5.83", "35")] == [1, 1, 0]
    assert [answer.grade for answer in choice.gaps[0].answers] == [0, 1]
    assert (words.type, "segments" in words.node.findtext("graderinfo/text")) == ("essay", True)
    assert [(item.type, item.points) for item in items] == [
        ("numerical", 1),
        ("multiple_choice", 1),
        ("essay", 1),
    ]
    assert len(Shown(choice.text).pictures) == len(Shown(items[1].text).pictures) == 1
    page = (tmp_path / "out" / "practice.html").read_text("utf-8")
    assert all("Here n &lt; 9." in text for text in (number.text, items[2].text, page))
