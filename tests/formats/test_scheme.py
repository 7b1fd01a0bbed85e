import pytest
from msgspec import structs

from byhand.formats.scheme import writer as scheme
from byhand.formats.scheme.entries import entries
from helpers import drawn, record_of, solve
from printed import assert_within_margins, page_texts, ready_made, roster, with_settings, written


def test_a_part_has_its_answer_its_values_and_its_slips():
    problem = solve("kmeanspp-next", points=[0, 1, 3], centres=[0], target=3)
    first = entries(
        structs.replace(
            problem, parts=(structs.replace(problem.parts[0], marks=2, mistake_share=0.5),)
        )
    )[0]
    assert r"\frac{9}{10}=0.9" in first.answer
    assert [value.rpartition(": ")[2] for value in first.way[:2]] == ["$0$, $1$, $9$", "$10$"]
    meanings = dict(first.slips)
    (by_distance,) = (meanings[wrong] for wrong in meanings if "0.75" in wrong)
    assert by_distance == "weighed the points by their distances (give 1)."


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
