import datetime
import random
import re
from collections import Counter
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from byhand.answers import type_of
from byhand.authoring.outcome import alike
from byhand.errors import InputError
from byhand.formats.pages.key import write_key_csv
from byhand.formats.pages.layout import Layout
from byhand.formats.responses import writer as blank
from byhand.record.run import Paper, Settings
from byhand.record.storage import save
from byhand.results import tallies
from byhand.results.classes import mark_class
from byhand.results.reports import write_reports
from helpers import record_of
from results.classes import (
    HEADER,
    RIGHT,
    ROUND,
    SMALL,
    STUDENTS,
    WORDS,
    class_of,
    save_table,
    table,
    totals,
)


def plant(problem, rng):
    """A mistake that stands apart from all else in the first asked part that it changes."""
    for mistake in rng.sample(problem.mistakes, len(problem.mistakes)):
        for part in [part for part in problem.parts if part.name in mistake.values][:1]:
            rivals = [m.values.get(part.name) for m in problem.mistakes if m is not mistake]
            wrong, *others = (
                type_of(part).decode(value)
                for value in (mistake.values[part.name], problem.answers[part.name], *rivals)
                if value is not None
            )
            if not any(alike(wrong, other, part.places and 1) for other in others):
                return mistake, part.name
    return None, None


def test_planted_mistakes_of_300_students_are_diagnosed(byhand, tmp_path):
    rng = random.Random(5)
    drawn = record_of(["lloyd-round", "kernel-distance"], versions=300)
    papers = tuple(
        Paper(id=f"{n:03}", name=f"Student {n}", questions=tuple(rng.sample(paper.questions, 2)))
        for n, paper in enumerate(drawn.papers)
    )
    record = structs.replace(drawn, roster=True, papers=papers)
    save(record, tmp_path / "record.json")
    blank.write(record, tmp_path, Layout())
    rows, planted, expected = table(tmp_path / "responses.csv"), {}, {}
    for row, paper in zip(rows, papers, strict=True):
        expected[paper.id] = paper.marks
        for problem in paper.questions:
            mistake, first = plant(problem, rng) if rng.random() < 0.5 else (None, None)
            values = problem.answers | (mistake.values if mistake else {})
            for part in problem.parts:
                value = type_of(part).decode(values[part.name])
                # Fractions with 12 digits below the line are a calculator's decimals.
                exact = type_of(part).typed(value)
                text = (
                    type_of(part).typed(value, rounded=True)
                    if len(exact) > 12 or rng.random() < 0.5
                    else ""
                )
                row[f"{problem.id}.{part.name}"] = text or exact
                if part.name == first:
                    planted[paper.id, problem.id, first] = mistake.name
                    expected[paper.id] -= part.marks
    rng.shuffle(rows)
    save_table(tmp_path / "responses.csv", rows)

    byhand("mark", "record.json", "responses.csv", "--out", "marks")

    answers = table(tmp_path / "marks/answers.csv")
    wrong = [row for row in answers if row["verdict"] == "wrong"]
    assert {(r["id"], r["question"], r["part"]): r["mistake"] for r in wrong} == planted
    assert len(planted) > 250
    assert sum(row["verdict"] == "follows" for row in answers) > 10
    assert {r["id"]: float(r["total"]) for r in table(tmp_path / "marks/marks.csv")} == expected
    assert table(tmp_path / "marks/to-settle.csv") == []
    assert len(list((tmp_path / "marks/feedback").iterdir())) == 300
    report = (tmp_path / "marks/report.html").read_text(encoding="utf-8")
    plotted = re.findall(r"<small>Q(\d)</small></span>\s*<svg.*?<span>(\d+)", report)
    numbers = {question: str(n) for n, question in enumerate(record.questions, 1)}
    made = Counter((numbers[question], name) for (_, question, _), name in planted.items())
    assert sorted(plotted) == sorted((number, str(count)) for (number, _), count in made.items())
    byhand("mark", "record.json", "responses.csv", "--out", "marks", status=2)


def test_follow_through_credit_and_blanks(run):
    responses = f"{HEADER}007;;{RIGHT}7;;(2,2) (10,10);16\na1;;;5.33\n"
    marked = run(responses)
    assert totals(marked) == [3, 2, 2]
    assert [(m.name, m.students) for m in tallies.by_mistake(marked.results)] == [
        ("sum-for-mean", 1)
    ]
    strict = structs.replace(SMALL, settings=Settings(follow_through=False))
    assert totals(run(responses, record=strict)) == [3, 0, 2]


@pytest.mark.parametrize(
    "cell",
    [
        "16-Mar",
        "Mar-16",
        "16. Mär",
        "2027-03-16",
        "3/16/2027",
        "16/03/27",
        "46462",
        "1/0",
        "15342",
        "Jan-42",
        "1942-01-01",
        "01/1942",
        "1942-11",
        "1583",
        "2648800",
    ],
)
def test_dates_and_unreadable_answers_are_never_zero(run, cell):
    responses = f"{HEADER}007;;(2/3,2/3) (10,10);{cell}\n7;;{RIGHT}a1;;{RIGHT}"
    marked = run(responses)
    assert totals(marked) == ["to settle", 3, 3]
    assert [(q.id, q.part, q.typed) for q in marked.queries] == [("007", "objective", cell)]
    assert totals(run(responses, "007;;q;objective;answer;'16/3")) == [3, 3, 3]


def test_a_workbook_with_a_date_and_ids_that_lost_their_zeros(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEADER.strip().split(";"))
    book.active.append([7, "Ann", None, datetime.date(2027, 3, 16)])
    book.active.append([7, "Bo", None, 16 / 3])
    book.save(tmp_path / "r.xlsx")
    marked = mark_class(SMALL, tmp_path / "r.xlsx")
    assert totals(marked) == ["to settle", 2, "missing"]
    assert "date" in marked.queries[-1].problem


def test_unknown_repeated_and_missing_students_are_listed_and_settled(run):
    responses = f"{HEADER}7;;{RIGHT}7;;;1\n07;;{RIGHT}a1;;;\n"
    marked = run(responses)
    assert totals(marked) == ["missing", "to settle", "missing"]
    listed = [(entry.id, entry.row) for entry in marked.queries]
    assert listed == [("07", "4"), ("7", "2"), ("7", "3"), ("007", ""), ("a1", "")]
    settled = run(responses, "7;3;;;ignore\n07;4;;;assign;007\na1;;;;absent")
    assert (totals(settled), settled.queries) == ([3, 3, "absent"], [])


def test_answers_pushed_along_by_commas_are_held(run):
    marked = run("id,q.centres,q.objective\n7,1,2,3\n")
    assert totals(marked)[1] == "to settle"


def test_accept_override_and_void(run):
    responses = HEADER + "".join(f"{id};;(1,1) (9,9);77\n" for id in STUDENTS)
    corrections = "007;;q;;accept\n7;;Q;Objective;Override;1,5\n"
    assert totals(run(responses, corrections)) == [3, 1.5, 0]
    voided = run(responses, corrections + ";;q;centres;void")
    assert (totals(voided), voided.results[0].out_of) == ([2, 1.5, 0], 2)
    assert totals(run(responses, "7;;q;;reject\n*;;q.objective;;accept")) == [2, 0, 2]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("7;;q;objective;acept", "Did you mean 'accept'"),
        ("7;;q;;override;1", "several parts"),
        ("7;;q;objective;;1", "no action"),
        ("7;;q;objective;accept;1", "no value"),
        (";;q;objective;accept", "needs a student"),
        ("7;;z;;void", "Unknown question"),
    ],
)
def test_a_faulty_correction_stops_the_run(run, line, words):
    with pytest.raises(InputError, match=f"Row 2 of .*{words}"):
        run(f"{HEADER}7;;{RIGHT}", line)


@pytest.mark.parametrize(
    ("line", "words", "total"),
    [
        ("7;;q;objective;override;3", "from 0 to 2", "to settle"),
        ("8;;q;objective;accept", "No student", 3),
        ("a1;2;;;ignore", "no longer there", 3),
        ("7;;;;absent", "there are answers", "to settle"),
    ],
)
def test_a_correction_that_the_scripts_contradict_is_to_settle(run, line, words, total):
    marked = run(f"{HEADER}7;;{RIGHT}", line)
    assert any(words in query.problem for query in marked.queries)
    assert totals(marked)[1] == total


def test_columns_that_are_absent_or_misspelt(run):
    marked = run("id;q.objective\n007;16/3\n7;1\na1;1")
    assert totals(marked) == ["to settle"] * 3
    assert [(entry.id, entry.part) for entry in marked.queries] == [("*", "centres")]
    with pytest.raises(InputError, match=r"Did you mean 'q\.centres'"):
        run("id;q.centers;q.objective\n7;1;1")


def test_a_kind_that_is_not_in_the_bank_is_reported(run):
    paper = Paper(id="1", questions=(structs.replace(ROUND, kind="elsewhere"),))
    messages = []
    run(
        f"{HEADER}1;;{RIGHT}",
        record=structs.replace(SMALL, papers=(paper,)),
        notify=messages.append,
    )
    assert "--bank" in messages[0]


def test_without_a_roster_rows_name_a_version(run, tmp_path):
    record = record_of(["kernel-distance"], versions=2)
    write_key_csv(record, tmp_path)
    assert totals(mark_class(record, tmp_path / "key.csv")) == [4, 4]
    key = record.papers[1].questions[0].parts[0].typed
    responses = f"name;version;kernel-distance-1\nAnn;2;{key}\nBo;1;{key}\nCy;9;{key}"
    assert totals(run(responses, record=record)) == [4, 0, "to settle"]
    assert totals(run(responses, ";4;;;version;2", record=record)) == [4, 0, 4]


def test_what_is_written_holds_text_as_text_and_comes_back(run, tmp_path):
    responses = f"{HEADER}007;;<script>;=1+@x\n7;;{RIGHT}"
    write_reports(run(responses, "a1;;;;absent"), tmp_path / "out")
    for name in ("marks", "answers", "to-settle"):
        cells = [cell for row in table(tmp_path / f"out/{name}.csv") for cell in row.values()]
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    marks = table(tmp_path / "out/marks.csv")
    assert [(row["total"], row["q.centres"]) for row in marks] == [("", "?"), ("3", "1"), ("", "")]
    for page in ("report.html", "feedback/007-Ann.html"):
        text = (tmp_path / "out" / page).read_text(encoding="utf-8")
        assert "&lt;script&gt;" in text
        assert "<script>" not in text
    rows = table(tmp_path / "out/to-settle.csv")
    save_table(tmp_path / "c.csv", [row | {"action": row["action"] or "accept"} for row in rows])
    (tmp_path / "r.csv").write_text(responses, encoding="utf-8")
    assert totals(mark_class(SMALL, tmp_path / "r.csv", tmp_path / "c.csv")) == [3, 3, "absent"]


CELLS = ["", "7", "007", "2", "*", "q", "objective", "1", "accept", "void", "ignore", "assign", '"']
lines = st.lists(st.lists(st.sampled_from(CELLS), max_size=6).map(";".join), max_size=3)


@given(lines, lines)
def test_any_tables_give_marks_or_a_message(run, responses, corrections):
    with suppress(InputError):
        assert len(run(HEADER + "\n".join(responses), "\n".join(corrections)).results) == 3


def test_a_large_wrong_number_is_no_date(run):
    responses = f"{HEADER}007;;;469542\n7;;;1584\na1;;;32"
    assert totals(run(responses)) == [0, 0, 0]


@pytest.mark.parametrize(
    ("cell", "total"),
    [("right", 2), ("Wrong", 0), ("1,5", 1.5), ("0", 0), ("1 mark", 1)]
    + [(cell, "to settle") for cell in ("", "3", "1/2", "-1", "It is right")],
)
def test_a_verdict_typed_for_an_answer_in_words(run, cell, total):
    record = class_of({"1": "", "2": ""}, (ROUND, WORDS))
    marked = run(f"id;q.centres;w marks\n1;(0,0) (0,0);{cell}\n2;;2", "*;;q;;void", record=record)
    assert totals(marked) == [total, 2]


@pytest.mark.parametrize("text", ["right", "2", "1 mark", "wrong", WORDS.parts[0].typed])
def test_a_students_own_text_is_never_a_verdict(run, text):
    record = class_of({"1": "", "2": ""}, (WORDS,))
    assert totals(run(f"id;w\n1;{text}\n2;", record=record)) == ["to settle", "missing"]


def test_the_blank_table_has_a_column_for_the_verdict_on_words(tmp_path):
    record = class_of({"1": ""}, (WORDS,))
    blank.write(record, tmp_path, Layout())
    (row,) = table(path := tmp_path / "responses.csv")
    save_table(path, [row | {"w.objective": "right", "w.objective marks": "0.5"}])
    assert totals(mark_class(record, path)) == [0.5]


def test_words_that_nobody_entered_are_still_on_the_paper(run):
    record = class_of({"1": "", "2": ""}, (ROUND, WORDS))
    marked = run("id;q.centres;q.objective;w\n1;;1;\n2;;1;", "2;;w;;blank", record=record)
    assert totals(marked) == ["to settle", 0]


def test_a_corrections_table_of_the_first_release(tmp_path):
    (tmp_path / "r.csv").write_text(f"{HEADER}007;Ann;1/0;7\n8;Bo;{RIGHT}", "utf-8")
    (tmp_path / "c.csv").write_bytes(
        b"\xef\xbb\xbfid,name,row,question,part,typed,problem,action,value\r\n"
        b"8,Bo,3,,,,No student has the id '8'. Is it 7? Use assign or ignore.,assign,7\r\n"
        b'7,Bo,,,,,"No answers were found. Use absent, or add them to the response table.",,\r\n'
        b"a1,'=O'Brien & <Co>,,,,,No answers were found.,absent,\r\n"
        b"007,Ann,2,q,centres,'1/0,It divides by zero.,override,'1/2\r\n"
    )
    marked = mark_class(SMALL, tmp_path / "r.csv", tmp_path / "c.csv")
    assert totals(marked) == ["to settle", 3, "absent"]
    assert marked.results[0].scores[0].marks == 0.5
    # The 7 may follow from what could not be read.
    assert [(query.id, query.part) for query in marked.queries] == [("007", "objective")]
