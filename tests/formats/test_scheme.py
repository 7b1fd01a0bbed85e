import re

import pytest
from msgspec import structs

from byhand.answers import Asked
from byhand.answers.options import as_a_slip
from byhand.formats.scheme import writer as scheme
from byhand.formats.scheme.entries import entries
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from helpers import KINDS, drawn, record_of, solve
from printed import assert_within_margins, page_texts, ready_made, roster, with_settings, written


def test_a_part_has_its_answer_its_values_and_its_slips():
    problem = solve("kmeanspp-next", points=[0, 1, 3], centres=[0], target=3)
    part = structs.replace(problem.parts[0], marks=2, mistake_share=0.5)
    others = (*problem.parts[1:], *problem.other_parts)
    [first] = entries(structs.replace(problem, parts=(part,), other_parts=others))
    assert r"\frac{9}{10}=0.9" in first.answer
    assert [value.rpartition(": ")[2] for value in first.way[:2]] == ["$0$, $1$, $9$", "$10$"]
    meanings = dict(first.slips)
    (by_distance,) = (meanings[wrong] for wrong in meanings if "0.75" in wrong)
    assert by_distance == "Weighed the points by their distances. **Give 1**."


def with_method_marks(problem):
    parts = (structs.replace(part, mistake_share=0.5, entry_marks=True) for part in problem.parts)
    return structs.replace(problem, parts=tuple(parts))


@pytest.mark.parametrize("kind", KINDS)
def test_each_figure_is_what_mark_gives_a_student_who_makes_that_mistake(kind):
    for level, follow_through in (("easy", False), ("hard", True)):
        problem = with_method_marks(drawn(kind, level))
        lines = {entry.part.name: entry.slips for entry in entries(problem, follow_through)}
        parts = [Asked(problem, part) for part in problem.parts if not part.in_words]
        for mistake in problem.mistakes:
            values = {x.part.name: dict(x.slips).get(mistake.name, x.key) for x in parts}
            script = {x.part.name: x.type.typed(values[x.part.name]) for x in parts}
            verdicts = mark(problem, script)
            for part in (x.part for x in parts if verdicts[x.part.name].verdict != "right"):
                name = part.name
                marks = earned(problem, part, script[name], verdicts[name], follow_through)
                said = [text for x, text in lines[name] if x == as_a_slip(part, values[name])]
                given = [float([*re.findall(r"Give\s([\d.]+)", text), 0][0]) for text in said]
                assert pytest.approx(marks, rel=0.005) in given, (mistake.name, name)
        assert not re.search(r"\b[Yy]our?\b", str(lines))


def test_a_mistake_that_is_carried_on_earns_the_later_marks():
    problem = solve("lloyd-round", points="(0,0) (2,0) (0,2) (10,10)", centres="(0,0) (10,10)")
    meaning = dict(entries(with_method_marks(problem))[-1].slips)["$16$"]
    assert meaning.endswith("**Give 2** if (c) shows it too, or 1 if the other parts are blank.")


def test_a_guessed_elbow_earns_nothing():
    slips = entries(with_method_marks(drawn("elbow", "medium")))[0].slips
    assert slips and not any("Give" in meaning for _, meaning in slips)


def test_words_have_their_key_points_and_options_their_letters():
    problem = drawn("recall")
    assert all(point in entries(problem)[0].answer for point in problem.parts[0].key_points)
    problem = drawn("kernel-distance", choices=True)
    named = {
        f"**{letter}**" for letter, x in zip("ABCDE", problem.options, strict=False) if x.mistake
    }
    assert {wrong for wrong, _ in entries(problem)[0].slips} == named != set()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_mock_quiz_takes_a_page_a_version(tmp_path, paper):
    record = with_settings(ready_made("mlt-week-3", 2), paper=paper, time=60)
    texts = page_texts(written(scheme, record, tmp_path) / "scheme.pdf")
    assert len(texts) == 2
    assert all(record.code in text and "60 minutes (estimated" in text for text in texts)


def test_a_dealt_version_is_in_it_once(tmp_path):
    assert (
        len(page_texts(written(scheme, roster("ABCDE", versions=2), tmp_path) / "scheme.pdf")) == 2
    )


def test_every_kind_stays_on_the_page(tmp_path):
    assert_within_margins(written(scheme, record_of(level="hard"), tmp_path) / "scheme.pdf", 30)
