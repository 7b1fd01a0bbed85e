"""What earlier releases stored still gives the same marks. The samples are never made again."""

import shutil

import pytest

import byhand
from results.classes import table
from results.marking_room import ESSAY, ROSTER, SAMPLES, Room, Tab, pages_of

OLD = SAMPLES / "scan-folder-1"
TOTALS = {"1": 5, "2": 3, "3": "absent", "5": 2, "6": 7.5}


@pytest.fixture
def room(tmp_path):
    shutil.copytree(OLD / "scans", tmp_path / "scans")
    return Room(tmp_path)


def test_a_scan_folder_and_a_desk_csv_of_0_2_0_give_the_marks_that_they_gave(tmp_path):
    byhand.mark_class(OLD, OLD / "scans", out=tmp_path / "a")
    assert table(tmp_path / "a/marks.csv") == table(OLD / "marks.csv")
    feedback = (tmp_path / "a/feedback/1-Student-A.html").read_text("utf-8")
    assert "Say why, too: =it is finite" in feedback
    assert feedback.count('class="crop"') == 6
    byhand.mark_class(
        OLD, OLD / "scans", corrections=tmp_path / "a/to-settle.csv", out=tmp_path / "b"
    )
    assert table(tmp_path / "b/marks.csv") == table(OLD / "marks.csv")


def test_they_take_new_pages_and_new_decisions(room):
    room.scan(*pages_of(ROSTER, "7", "gus"))
    tab = (
        Tab(room.desk(), "A")
        .answer("7", ESSAY)
        .send(do="accept")
        .answer("1", ESSAY)
        .send(marks="3")
    )
    assert room.totals() == TOTALS | {"1": 6, "7": 11}
    tab.undo()
    key = room.key_of("The sheet of Student A (1), page 1")
    tab.open("/piece", key=key).send(do="assign", assign="4")
    assert room.totals()["4"] == TOTALS["1"]
    assert (room.source / "desk.csv").read_bytes() == (OLD / "scans/desk.csv").read_bytes()


def test_their_no_answer_for_a_missing_page_yields_to_the_page(room):
    room.scan(pages_of(ROSTER, "2", "bo", objective=("28",))[1])
    assert room.totals() == TOTALS | {"2": 5}
    carried = shutil.copy(room.written() / "to-settle.csv", room.folder / "c.csv")
    assert room.totals(carried) == TOTALS | {"2": 5}


def test_scripts_that_were_typed_into_the_runs_desk_csv_count_with_scans(room):
    (room.run / "desk.csv").write_text(
        "id,question,action,value\n7,kernel-distance-1,answer,142.25\n7,recall-1,reject,\n7,lloyd-round-1,blank,"
    )
    assert room.totals() == TOTALS | {"7": 4}


def test_markers_files_of_format_1_give_the_marks_that_they_gave(tmp_path):
    folder = SAMPLES / "decisions-1"
    byhand.mark_class(OLD, folder / "scans", out=tmp_path / "marks")
    assert table(tmp_path / "marks/marks.csv") == table(folder / "marks.csv")
