import re
from decimal import Decimal
from urllib.parse import unquote

import pytest
from msgspec import structs

from byhand.formats.canvas import writer as canvas
from byhand.formats.pages.layout import Layout
from byhand.record.problem import Label, Tolerance
from formats.exports.canvas_reader import Package
from formats.exports.sitting import (
    AWKWARD,
    EVERY_WAY,
    KEYS,
    Shown,
    attempts,
    decimals_round,
    every_kind,
    is_right,
    keyed,
    record_with,
)
from helpers import drawn, record_of

SEVERAL_NUMBERS = ("point", "points", "numbers", "matrix", "direction")


@pytest.fixture
def exported(tmp_path):
    def export(record):
        canvas.write(record, tmp_path, Layout())
        return Package(tmp_path / "canvas.zip")

    return export


def asked_for(item, part, value):
    """The position of the one number that the item's text asks for."""
    text = Shown(item.text).text.partition("Enter only")[2]
    if cell := re.match(r" the entry in row (\d+), column (\d+)", text):
        return (int(cell[1]) - 1) * len(value[0]) + int(cell[2]) - 1
    place = re.match(r" (?:the|its) (\d+)", text)
    labels = [x.shown.replace("$", r"\(", 1).replace("$", r"\)") for x in part.items]
    row = next((index for index, label in enumerate(labels) if f"for {label}." in text), 0)
    width = len(value[0]) if part.type == "points" else 1
    return row * width + (int(place[1]) - 1 if place else 0)


def check_marking(item, problem):
    part = next(part for part in problem.parts if part.name == problem.headline)
    assert (item.type == "essay") == (
        part.type == "text" or bool(part.span and not problem.options)
    )
    if item.type == "essay":
        return
    tried = attempts(problem, part)
    if part.type in SEVERAL_NUMBERS and item.type == "numerical":
        index = asked_for(item, part, problem.answers[part.name])
        key = Decimal(tried[0][0][index])
        assert [item.accepts([str(key + n)]) for n in (0, 1, -1)] == [True, False, False]
    elif "Multiply your answer" not in item.text and not (part.type == "choice" and part.also):
        for entered, right in tried:
            if entered == ["inf"]:
                entered = re.findall(r"[Ee]nter (\d+) for infinity", item.text)
            assert item.accepts(entered) == right, (problem.kind, part.name, entered)


@pytest.mark.parametrize(("level", "choices"), EVERY_WAY)
def test_every_kind_is_marked_as_our_marker_marks_it(exported, level, choices):
    record = every_kind(level, choices)
    package = exported(record)
    assert sum("too long" in item.feedback["general_fb"] for item in package.items) <= 2
    for group, problem in zip(package.groups, record.papers[0].questions, strict=True):
        (item,) = group.items
        assert (group.pick, group.points, item.points) == (1, problem.marks, problem.marks)
        check_marking(item, problem)
        pictures = Shown(item.text).pictures
        assert len(pictures) == problem.question.count("(figure:")
        for picture in pictures:
            name = unquote(picture).removeprefix("$IMS-CC-FILEBASE$/")
            assert package.files[name].startswith(b"\x89PNG")
        solution = item.feedback["general_fb"]
        assert "Answer." in solution
        assert max(map(len, item.feedback.values())) <= 5_120 and len(item.text) <= 16_384
        assert not Shown(solution).pictures
        assert not re.search(r"\$|\\\[", Shown(item.text + solution).text)
        for response in item.options.keys() - {"response1"}:
            assert item.text.count(f"[{response.removeprefix('response_')}]") == 1


def test_any_part_can_be_the_headline(exported):
    problems = [
        structs.replace(problem, parts=(part,), other_parts=others, headline=part.name, figures={})
        for original in every_kind("hard", False).papers[0].questions
        for problem in [structs.replace(original, question="Data.")]
        for part in problem.chain
        for others in [tuple(other for other in problem.chain if other != part)]
        if part.type not in ("number", "count")
    ]
    items = exported(record_with(*problems)).items
    for item, problem in zip(items, problems, strict=True):
        check_marking(item, problem)
    assert len({item.type for item in items}) >= 6


@pytest.mark.parametrize(("key", "places"), KEYS)
def test_the_accepted_decimals_are_those_that_our_marker_calls_right(exported, key, places):
    problem = keyed(key, places, wrong=[f"{key} + 1/{10**places}"])
    (item,) = exported(record_with(problem)).items
    tried = decimals_round(key, places)
    right = [text for text in tried if is_right(problem, problem.parts[0], text)]
    assert 0 < len(right) < len(tried)
    assert [text for text in tried if item.accepts([text])] == right


@pytest.mark.parametrize(
    ("key", "places", "shift"), [("1/30000", 5, 3), ("-2*exp(-16)", 7, 3), ("16/3", 8, 6)]
)
def test_more_places_than_canvas_keeps_are_reached_by_scaling(exported, key, places, shift):
    problem = keyed(key, places)
    (item,) = exported(record_with(problem)).items
    assert f"by {10**shift:,} before" in item.text
    assert f"to {places - shift} decimal places" in item.text
    tried = decimals_round(key, places, step=4 + shift)
    right = [text for text in tried if is_right(problem, problem.parts[0], text)]
    assert right
    assert [x for x in tried if item.accepts([str(Decimal(x).scaleb(shift))])] == right


def test_of_several_numbers_the_one_that_mistakes_change_is_asked_for(exported):
    wrong = [[["1", "2"], ["3", "9"]]]
    items = (Label("A"), Label("B"))
    problem = keyed([["1", "2"], ["3", "4"]], 2, wrong, type="points", items=items)
    (item,) = exported(record_with(problem)).items
    assert "Enter only the 2nd of the numbers for B." in item.text
    assert [item.accepts([entry]) for entry in "12349"] == [False, False, False, True, False]


def test_a_choice_is_left_with_one_right_option(exported):
    problem = keyed(3, None, wrong=[4], type="choice", options=tuple(map(Label, "ABCD")), also=(1,))
    (item,) = exported(record_with(problem)).items
    options = item.options["response1"]
    assert list(options.values()) == ["B", "C", "D"]
    assert [item.accepts([index]) for index in range(3)] == [False, True, False]
    assert item.feedback[f"{list(options)[2]}_fb"] == "Perhaps you slipped 0."


def test_a_selection_of_nothing_can_be_answered(exported):
    problem = keyed([False, False], None, type="selection", items=(Label("A"), Label("B")))
    (item,) = exported(record_with(problem)).items
    assert list(item.options["response1"].values())[2] == "None of these"
    assert [item.accepts([ticks]) for ticks in ([2], [], [0, 2])] == [True, False, False]


def test_groups_hold_the_versions_under_identifiers_of_their_own(exported):
    def identifiers(package):
        nodes = (x for x in package.assessment.iter() if x.tag.endswith(("}item", "}assessment")))
        return [node.get("ident") for node in nodes]

    first, second = (exported(record_of(["objective", "counting"], "easy", 3, s)) for s in (1, 2))
    assert [len({item.text for item in group.items}) for group in first.groups] == [3, 3]
    assert len({*identifiers(first), *identifiers(second)}) == 14
    assert all(re.fullmatch(r"[a-z]\w*", name, re.ASCII) for name in identifiers(first))


def test_the_quiz_has_its_settings_and_a_users_text_stays_text(exported):
    problem = structs.replace(drawn("objective"), title=AWKWARD)
    package = exported(record_with(problem, title=AWKWARD, instructions=AWKWARD, time=30))
    titles = package.meta.findtext("{*}title"), package.assessment.get("title")
    assert {*titles, package.groups[0].title} == {AWKWARD}
    assert package.items[0].title == f"{AWKWARD}, version 1"
    assert Shown(package.meta.findtext("{*}description")).text == AWKWARD
    assert package.meta.findtext("{*}time_limit") == "30"
    assert float(package.meta.findtext("{*}points_possible")) == problem.marks


def test_tied_orders_are_one_typed_list(exported):
    problem = keyed(
        [1, 2, 3], None, type="order", options=tuple(map(Label, "123")), also=([2, 1, 3],)
    )
    (item,) = exported(record_with(problem)).items
    assert [item.accepts([x]) for x in ("1,2,3", "2, 1, 3", "1,1,3")] == [True, True, False]


@pytest.mark.parametrize(("paragraphs", "is_whole"), [(10, True), (80, True), (200, False)])
def test_a_long_solution_is_spread_over_comments_that_canvas_can_save(
    exported, paragraphs, is_whole
):
    lines = [f"Line {number:03} " + "x" * 80 for number in range(paragraphs)]
    problem = structs.replace(keyed("1", 2), solution="\n\n".join(lines))
    (item,) = exported(record_with(problem)).items
    assert max(map(len, item.feedback.values())) <= 5_120
    assert item.feedback.get("correct_fb") == item.feedback.get("general_incorrect_fb")
    shown = item.feedback.get("correct_fb", "") + item.feedback["general_fb"]
    found = re.findall(r"Line \d+ x+", shown)
    assert found == lines[: len(found)] and "Answer." in shown
    assert (found == lines) == is_whole == ("too long" not in shown)
    assert [item.accepts([entry]) for entry in "12"] == [True, False]


def test_a_tolerance_widens_the_range(exported):
    problem = keyed("16/3", 2, tolerance=Tolerance(relative="1/50"))
    (item,) = exported(record_with(problem)).items
    tried = ["5.2266", "5.2267", "5.44", "5.4401"]
    assert [item.accepts([x]) for x in tried] == [False, True, True, False]
    assert [is_right(problem, problem.parts[0], x) for x in tried] == [False, True, True, False]


def test_tables_become_lines_before_any_working_is_cut(exported):
    table = "| a | b | c |\n|---|---|---|\n" + "| $1$ | $2$ | $3$ |\n" * 20
    problem = structs.replace(keyed("1", 2), solution="\n".join([table] * 14))
    (item,) = exported(record_with(problem)).items
    assert max(map(len, item.feedback.values())) <= 5_120
    assert (item.feedback["correct_fb"] + item.feedback["general_fb"]).count("1 | 2 | 3") == 280


@pytest.mark.parametrize(("key", "right"), [("oo", "999999"), ("-oo", "-999999"), ("1/2", "0.5")])
def test_every_version_of_a_part_that_may_be_infinite_names_a_stand_in(exported, key, right):
    problem = keyed(key, 2, ["oo"], may_be_infinite=True)
    (item,) = exported(record_with(problem)).items
    assert "nter 999999 for infinity" in item.text
    assert [x for x in ("999999", "-999999", "0.5", "0") if item.accepts([x])] == [right]
