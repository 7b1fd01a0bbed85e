import random
import re
from functools import reduce
from operator import add

import pytest
from msgspec import structs
from scipy.stats import pearsonr

from byhand.formats.responses.columns import Column
from byhand.record.problem import Label
from byhand.record.run import Paper
from byhand.results import tallies
from byhand.results.matching import Script
from byhand.results.reports import write_reports
from byhand.results.scoring import Result, Score
from helpers import drawn
from results.classes import HEADER, ROUND, STUDENTS, class_of, table, totals

A, B = Column("a", "x"), Column("b", "x")


def result(marks, out_of=1, version=""):
    script = Script(Paper(id="1", version=version, questions=()), "sat")
    columns = [A, B, *[B] * len(marks)]
    return Result(script, [Score(c, "", "right", m, out_of) for c, m in zip(columns, marks)])  # noqa: B905


def text_of(path):
    return " ".join(
        re.sub(r"<style.*?</style>|<[^>]*>", "", path.read_text("utf-8"), flags=re.S).split()
    )


def test_totals_and_bands_are_exact():
    marks = [0.4, 0.2, 0.4, 0.1, 0.7, 0.2] * 16
    assert reduce(add, marks) != 32
    full = result([], 0)._replace(scores=[Score(A, "", "right", m, m) for m in marks])
    assert (full.so_far, full.out_of, result([1 / 3] * 3).so_far) == (32, 32, 1)
    assert [bin for bin in tallies.histogram([full]) if bin.students] == [(30, 33, 1)]
    bins = tallies.histogram([result([-0.5, -1]), result([0.5, 0]), result([1, 1])])
    assert [(bin.low, bin.students) for bin in bins] == [(-2, 1), (-1, 0), (0, 1), (1, 0), (2, 1)]


def test_difficulty_and_discrimination():
    rng = random.Random(1)
    rows = [[int(rng.random() < skill) for _ in range(5)] for skill in (n / 40 for n in range(40))]
    first = next(t for t in tallies.by_part([A, B], list(map(result, rows))) if t.column == A)
    own, rest = [row[0] for row in rows], [sum(row[1:]) for row in rows]
    assert first.share == sum(own) / 40
    assert first.discrimination == pytest.approx(pearsonr(own, rest).statistic)
    assert tallies.by_part([A, B], [result([1, 1])] * 20)[0].discrimination is None


def test_a_harder_version_is_found_and_equal_ones_seldom_are():
    def harder(seed, chance):
        rng = random.Random(seed)
        results = [
            result(
                [rng.random() < (chance if version == "2" else 0.7), rng.random() < 0.7], 1, version
            )
            for version in "123" * 40
        ]
        return {t.version: t.harder for t in tallies.by_version(results) if t.harder}

    assert harder(1, 0.2) == {"2": ["", "a"]}
    assert sum(bool(harder(seed, 0.7)) for seed in range(100)) <= 10


def test_statements_and_negative_marks_reach_the_report_and_the_feedback(run, tmp_path):
    problem = drawn("true-false")
    items = tuple(Label(letter, text=f"Statement {letter}.") for letter in "ABCD")
    part = structs.replace(problem.parts[0], marks=4, penalty=0.5, items=items)
    record = class_of(
        {"1": "Ann", "2": "Bo"}, (ROUND, structs.replace(problem, id="t", parts=(part,)))
    )
    right = ["T" if truth else "F" for truth in problem.answers[part.name]]
    wrong = ["F" if truth else "T" for truth in problem.answers[part.name]]
    rows = f"1;;;{','.join(wrong)}\n2;;;{right[0]},{wrong[1]},?,{right[3]}"
    marked = run(f"id;q.centres;q.objective;t\n{rows}", record=record)
    assert totals(marked) == [-2, 1.5]
    write_reports(marked, tmp_path)
    assert [row["total"] for row in table(tmp_path / "marks.csv")] == ["-2", "1.5"]
    missed = {t.statement: (t.students, t.of) for t in tallies.by_statement(marked.results)}
    assert [missed[item.text] for item in part.items] == [(1, 2), (2, 2), (2, 2), (1, 2)]
    feedback = text_of(tmp_path / "feedback/2-Bo.html")
    assert re.findall(r"You (?:were wrong about|gave no answer for) \w", feedback) == [
        "You were wrong about B",
        "You gave no answer for C",
    ]
    assert "A wrong choice loses marks" in text_of(tmp_path / "feedback/1-Ann.html")
    report = text_of(tmp_path / "report.html")
    assert "Q1(a) Find the new centres." in report
    assert "Q2, asked of 2" in report
    assert (
        totals(run(f"id;t\n1;{','.join(wrong)}", "*;;q;;void\n1;;t;;override;-1", record=record))[0]
        == -1
    )


def test_feedback_says_why_marks_were_lost(run, tmp_path):
    record = class_of(STUDENTS, follow_through=False)
    marked = run(
        f"{HEADER}7;;(2,2) (10,10);16", "7;;q;centres;comment;'+1 if it's <b>divided", record=record
    )
    write_reports(marked, tmp_path)
    feedback = text_of(tmp_path / "feedback/7-Bo.html")
    assert "This quiz gives no follow-through" in feedback
    assert len(re.findall(r"Wrong for \S+1\.", feedback)) == 1
    assert "From your marker: +1 if it&#x27;s &lt;b&gt;divided" in feedback


def test_a_hedged_mistake_is_not_counted():
    sure = Score(A, "1", "wrong", 0, 1, "slip", "You slipped.")
    results = [result([])._replace(scores=[s]) for s in (sure, sure._replace(hedged=True))]
    assert tallies.by_mistake(results) == [("a", "slip", "You slipped.", 1)]
