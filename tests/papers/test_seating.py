"""With a seat column, neighbours get different versions."""

import random
from collections import Counter
from itertools import pairwise, product

import pytest

import byhand
from byhand.papers.roster import class_list
from byhand.papers.seating import seated_versions, seats_on

ROUND = '[[question]]\nkind = "lloyd-round"\n'


@pytest.fixture
def roster(tmp_path):
    def write(headings, rows):
        lines = [f"{id},,{cells}" for id, cells in rows.items()]
        (path := tmp_path / "class.csv").write_text("\n".join([f"id,name,{headings}", *lines]))
        return path

    return write


def dealt(path, count, notify=lambda _: None):
    versions = [str(n) for n in range(1, count + 1)]
    return seated_versions(seats_on(class_list(path, "")), versions, {}, notify)


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize(
    "headings, seat",
    [
        ("Seat", lambda row, place: f"{'ABCDE'[row]}{place + 1}"),
        ("seat no.", lambda row, place: f"{'ACEGJ'[row]}-{2 * place + 1:02}"),
        ("SEAT", lambda row, place: f"{row + 8}{'abcdefghijkl'[place]}"),
        ("Seat", lambda row, place: f"Row {row + 8} seat {place}"),
        ("Row,Seat", lambda row, place: f"{row},{place}"),
    ],
)
def test_in_a_full_room_no_two_in_a_row_or_in_line_are_alike(roster, count, headings, seat):
    places = list(product(range(5), range(12)))
    random.Random(count).shuffle(places)
    ids = {place: f"s{number}" for number, place in enumerate(places)}
    versions = dealt(roster(headings, {id: seat(*place) for place, id in ids.items()}), count)
    for (row, place), id in ids.items():
        for other in ((row + 1, place), (row, place + 1)):
            assert versions[id] != versions.get(ids.get(other))
    sizes = Counter(versions.values()).values()
    assert (len(sizes), max(sizes) - min(sizes) <= 2) == (count, True)


@pytest.mark.parametrize("seed", range(5))
def test_empty_seats_and_other_rooms_bring_no_two_alike_together(roster, seed):
    rng, rows = random.Random(seed), list(product(("North", "South"), "ABC"))
    taken = {row: sorted(rng.sample(range(1, 15), 8)) for row in rows}
    cells = {f"{r}{x}{n}": f"{r},{x}{n}" for (r, x), numbers in taken.items() for n in numbers}
    versions = dealt(roster("Room,Seat", cells), 2)
    for (room, row), numbers in taken.items():
        assert all(a != b for a, b in pairwise(versions[f"{room}{row}{n}"] for n in numbers))


def test_two_students_in_one_seat_are_named(roster):
    dealt(roster("Seat", {"s1": "A1", "s2": "a 01"}), 2, (told := []).append)
    assert "'s1' and 's2' have one seat" in told[-1]


def test_a_run_deals_by_seat_and_a_late_student_moves_nobody(run, roster, tmp_path):
    seats = {"1": "A1", "4": "A2", "7": "A3", "10": "A5", "13": ""}
    first = run(ROUND, roster=roster("Seat", seats), versions=3, seed=1)
    longer = roster("Seat", seats | {"16": "A4"})
    later = byhand.sheet(add_to=first.folder, roster=longer, formats="md", out=tmp_path / "later")
    papers = {paper.id: paper for paper in later.record.papers}
    assert later.record.papers[:5] == first.record.papers
    for left, right in pairwise(papers[id] for id in ("1", "4", "7", "16", "10")):
        assert left.version != right.version
        assert left.questions[0].question != right.questions[0].question
