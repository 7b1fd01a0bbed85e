"""A scanner's doubts reach a person, and cost no student a mark."""

from base64 import b64encode

import pytest
from msgspec import structs

import byhand
from byhand.formats.responses.columns import RESPONSES, Column, columns_of, tie, whose_headings
from byhand.formats.spreadsheet import write_csv
from byhand.record.storage import save
from byhand.results.scans import SHEET, crop_path, doubt
from results.classes import HEADER, RIGHT, SMALL, totals

FAINT = doubt("A mark is faint.")
# 16 follows from these centres, which are sums.
SUMS = "(2,2) (10,10)"


def test_a_doubt_is_listed_with_its_reason(run):
    marked = run(f"{HEADER}7;;{FAINT};16/3")
    assert [score.marks for score in marked.results[1].scores] == [None, 2]
    assert marked.queries[-1].problem.startswith("A mark is faint.")


def test_a_later_part_waits_and_then_follows(run):
    responses = f"{HEADER}7;;{FAINT};16"
    marked = run(responses)
    assert [score.marks for score in marked.results[1].scores] == [None, None]
    assert [entry.part for entry in marked.queries if entry.id == "7"] == ["centres"]
    assert totals(run(responses, f"7;;q;centres;answer;{SUMS}"))[1] == 2
    assert totals(run(responses, "7;;q;centres;accept"))[1] == 1
    assert totals(run(responses, "7;;q;centres;blank"))[1] == 0


@pytest.mark.parametrize("decided", ["reject", "override;0.5"])
@pytest.mark.parametrize("cell", [FAINT, "(2,2) (10,"])
def test_an_answer_that_loses_marks_unread_leaves_what_may_follow_to_a_person(run, cell, decided):
    responses = f"{HEADER}7;;{cell};16"
    marked = run(responses, f"7;;q;centres;{decided}")
    assert [entry.part for entry in marked.queries if entry.id == "7"] == ["objective"]
    assert totals(run(responses, "7;;q;centres;reject\n7;;q;objective;accept"))[1] == 2


def test_an_id_in_doubt_is_assigned(run):
    for record in (SMALL, structs.replace(SMALL, roster=False, papers=SMALL.papers[:1])):
        marked = run(f"{HEADER}{FAINT};;{RIGHT}", record=record)
        assert marked.queries[0].problem.startswith("The id is in doubt: A mark is faint.")
        assert 3 not in totals(marked)
        marked = run(f"{HEADER}{FAINT};;{RIGHT}", f"{FAINT};2;;;assign;007", record=record)
        assert (marked.results[0].script.paper.id, totals(marked)[0]) == ("007", 3)


def test_a_scan_folder_gives_each_student_their_own_crops(tmp_path):
    save(SMALL, tmp_path / "record.json")
    header = [*whose_headings(SMALL), SHEET, *(c.heading for c in columns_of(SMALL)), tie(SMALL)]
    rows = [["007", "Ann", "../a", FAINT, "16/3", ""], ["7", "Bo", "../A", SUMS, "16", ""]]
    write_csv(tmp_path / RESPONSES, [header, *rows])
    for sheet in ("../a", "../A"):
        path = crop_path(tmp_path, sheet, Column("q", "centres"))
        assert path.resolve().is_relative_to(tmp_path / "crops")
        path.parent.mkdir(parents=True)
        path.write_bytes(sheet.encode() * 9)
    messages = []
    marks = byhand.mark_class(tmp_path, tmp_path, out=tmp_path / "marks", notify=messages.append)
    assert (totals(marks), messages) == (["to settle", 2, "missing"], [])
    page = (tmp_path / "marks/feedback/7-Bo.html").read_text("utf-8")
    assert b64encode(b"../A" * 9).decode() in page
    assert b64encode(b"../a" * 9).decode() not in page
