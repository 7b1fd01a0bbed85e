"""A kind whose answers are an entropy, a sigmoid and at times infinity, through every format."""

from pathlib import Path

import byhand
from byhand.answers import Asked
from byhand.papers.formats import WRITERS

BANKS = [Path(__file__).parent / "bank"]


def verdicts(problem, **answers):
    return [each.verdict for each in byhand.mark(problem, answers, banks=BANKS).values()]


def test_infinity_is_a_key_a_mistake_and_a_value_to_follow_on_from():
    pure, mixed = (byhand.solve("leaf", yes=3, no=no, banks=BANKS) for no in (0, 16))
    assert verdicts(pure, bits="0", odds="∞", chance="1") == ["right"] * 3
    assert verdicts(pure, odds="1e300") == verdicts(pure, odds="-inf") == ["wrong"]
    assert verdicts(mixed, odds="inf", chance="1") == ["wrong", "follows"]
    assert verdicts(mixed, bits="0.63", odds="3/16", chance="σ(3/16)") == ["right"] * 3
    # Nothing in how it is asked tells which of the two is infinite.
    assert Asked(pure, pure.parts[1]).form == Asked(mixed, mixed.parts[1]).form


def test_every_format_takes_them(tmp_path):
    byhand.sheet(kinds=["leaf"], banks=BANKS, versions=6, seed=1, formats=[*WRITERS], out=tmp_path)
    key = (tmp_path / "key.md").read_text("utf-8")
    assert all(tex in key for tex in (r"$\infty$", r"\log_2 \frac{", r"\sigma"))
    assert ",inf," in (tmp_path / "key.csv").read_text("utf-8")
    assert "SHORTANSWER:=inf~=infinity~=∞" in (tmp_path / "moodle.xml").read_text("utf-8")


def test_a_one_off_question_may_have_infinity_as_its_answer(tmp_path):
    quiz = tmp_path / "quiz.toml"
    quiz.write_text('[[question]]\ntext = "What is the largest margin?"\nanswer = "inf"\n')
    run = byhand.sheet(quiz, formats=["md"], out=tmp_path / "out")
    (problem,) = run.record.papers[0].questions
    assert verdicts(problem, **{problem.parts[0].name: r"\infty"}) == ["right"]
