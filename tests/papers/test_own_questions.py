"""Own questions with variables, from the manual's examples to marks."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import byhand
from byhand.cli.bank import check
from byhand.cli.study import drill
from byhand.record.storage import load

MANUAL = (Path(__file__).parents[2] / "docs/own-questions.md").read_text("utf-8")
JOINS, LAYER, LINE, SHARED = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)
FIXED = JOINS.replace("where =", "given = { n = 5, m = 8, x = 14 }\nwhere =")


def firsts(made):
    return [paper.questions[0] for paper in made.record.papers]


def verdicts(problem, **typed):
    return [said.verdict for said in byhand.mark(problem, typed).values()]


def test_each_paper_has_its_own_numbers_and_the_right_key(run):
    problems = firsts(run(JOINS, versions=40, seed=1))
    assert len({str(problem.given) for problem in problems}) == 40
    for problem in problems:
        n, m, x = (int(problem.given[name]) for name in "nmx")
        points = [m] * n + [x]
        mean = Fraction(sum(points), n + 1)
        assert mean.denominator == 1 and x != m
        assert problem.answers == {
            "mean": str(mean),
            "rise": str(sum((p - mean) ** 2 for p in points)),
        }


def test_the_record_alone_gives_working_mistakes_and_follow_through(run):
    [problem] = load(run(FIXED).folder).papers[0].questions
    assert r"=\frac{n m+x}{n+1}=\frac{5\cdot 8+14}{5+1}=" in problem.solution
    assert [step.parts for step in problem.steps] == [("mean",), ("rise",)]
    assert "$11$ in (a), you gave" in problem.watch_out
    assert "You gave" in byhand.mark(problem, {"mean": "11"})["mean"].note
    assert verdicts(problem, mean="9", rise="30") == ["right", "right"]
    assert verdicts(problem, mean="11", rise="54") == ["wrong", "follows"]
    assert verdicts(problem, mean="10", rise="36") == ["wrong", "follows"]
    assert verdicts(problem, mean="0", rise="516") == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ('answer = "x > 2"', [False, True, True]),
        ('answer = ["x[1] > 2", "x[2] > 2"]\noptions = ["p", "q"]', [False, True]),
        ('answer = "sum(x)"\noptions = ["<< max(x) >>", "<< sum(x) >>"]', 2),
        ("answer = \"'up' if x[2] > x[1] else 'down'\"", 2),
        ('answer = "x*x^T"', [["1", "3", "5"], ["3", "9", "15"], ["5", "15", "25"]]),
    ],
)
def test_an_answer_takes_the_type_of_its_value(run, lines, key):
    quiz = f'[[question]]\ntext = "<< x >>"\nvariables = {{ x = "[1, 3, 5]" }}\n{lines}'
    [problem] = firsts(run(quiz, formats="md,moodle,canvas"))
    assert problem.answers == {"answer": key}
    assert verdicts(problem, answer=problem.parts[0].typed) == ["right"]


def test_a_mistake_that_is_right_is_dropped(run):
    assert firsts(run(FIXED.replace("n = 5", "n = 1")))[0].mistakes == ()


def test_every_format_takes_them(run):
    formats = "md,pdf,html,docx,tex,scheme,moodle,canvas,anki,practice,responses"
    made = run(JOINS + LAYER + LINE + SHARED, versions=2, formats=formats, answer_sheet=True)
    assert (made.folder / "questions.md").read_text("utf-8").count("Five towns") == 2
    for *_, own, kind in (paper.questions for paper in made.record.papers):
        assert own.given["points"] == kind.given["points"]
    assert all(len(problem.options) == 4 for problem in firsts(run(JOINS, choices=True)))


def test_later_papers_avoid_the_numbers_even_from_an_edited_quiz(run, tmp_path):
    first = run(JOINS, versions=30, seed=1)
    edited = run(JOINS.replace("joins it", "is added"), make_up=first.folder, versions=30, seed=1)
    again = byhand.sheet(
        make_up=first.folder, versions=30, seed=1, formats="md", out=tmp_path / "a"
    )
    assert "is added" in firsts(edited)[0].question
    for later in (edited, again):
        assert not {str(x.given) for x in firsts(first)} & {str(x.given) for x in firsts(later)}


def test_a_late_student_gets_a_paper(run, tmp_path):
    (roster := tmp_path / "class.csv").write_text("id\n1\n2")
    first = run(LAYER, roster=roster)
    roster.write_text("id\n1\n2\n3")
    late = byhand.sheet(add_to=first.folder, roster=roster, formats="md", out=tmp_path / "late")
    assert firsts(late)[:2] == firsts(first) and firsts(late)[2].formulas


def test_a_formula_can_be_corrected_but_not_a_range(run):
    first = run(JOINS.replace("(x - mean)^2", "1"), versions=3, seed=2)
    mended = run(JOINS, byhand.reprint, first.folder)
    assert [x.given for x in firsts(mended)] == [x.given for x in firsts(first)]
    assert [x.answers for x in firsts(mended)] == [
        x.answers for x in firsts(run(JOINS, versions=3, seed=2))
    ]
    with pytest.raises(byhand.InputError, match="changes the variables"):
        run(JOINS.replace("3..7", "3..9"), byhand.reprint, mended.folder)


def test_few_versions_are_reported_and_no_draw_divides_by_zero(run):
    told = []
    quiz = '[[question]]\ntext = "<< a >>"\nvariables = { a = "-1..2" }\nanswer = "6/a"'
    made = run(quiz, versions=5, notify=told.append)
    assert {x.given["a"] for x in firsts(made)} == {"-1", "1", "2"}
    assert any("only 3 different versions for 5 papers" in message for message in told)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(n*m + x)", "(n*q + x)", r"line 10, .*Unknown name 'q'"),
        ("<< m >>", "<< q >>", r"line 3, .*Unknown name 'q'"),
        ('"3..7", m = "2..12"', '"m + 1", m = "2*n"', r"line 4, .*circle"),
        ("(n*m + x)", "(9^9^9 + x)", r"line 10, .*over 300 digits"),
        ('"3..7"', '"matrix(9999, 9999, 1..2)"', r"line 4, .*up to 400 entries"),
        ('"3..7"', '"3-7"', r"line 4, .*write 3\.\.7"),
        ("x != m", "x < 0", r"line 5, .*never met"),
        (
            '"10..30" }\nwhere = ["x != m", "whole(mean)"',
            '"1..3000" }\nwhere = ["x == 5"',
            "hardly ever",
        ),
        ("(n*m + x)/(n + 1)", "x/(n - n)", r"line 10, .*divides by zero"),
        ("(m + x)/2", "(m + x", r"line 11, .*'\)' should follow"),
        ("<< m >>", "<< m.__class__ >>", "Unknown name"),
    ],
)
def test_bad_input_is_refused_with_its_line_and_cause(run, old, new, message):
    with pytest.raises(byhand.InputError, match=message):
        run(JOINS.replace(old, new))


def test_a_bank_may_hold_one(tmp_path):
    (bank := tmp_path / "bank").mkdir()
    (bank / "joins.toml").write_text(JOINS.replace("[[question]]", "").replace("question.", ""))
    (quiz := tmp_path / "quiz.toml").write_text(
        '[[question]]\nkind = "joins"\ngiven = { n = 5, m = 8, x = 14 }'
    )
    [problem] = firsts(byhand.sheet(quiz, banks=[bank], formats="md", out=tmp_path / "out"))
    assert verdicts(problem, mean="11", rise="54") == ["wrong", "follows"]


def test_a_quiz_file_is_checked_and_drilled(tmp_path):
    (quiz := tmp_path / "quiz.toml").write_text(JOINS + LAYER + LINE)
    checked = CliRunner().invoke(check, [str(quiz), "--draws", "8", "--jobs", "1"])
    assert "No faults" in checked.output, checked.output
    quiz.write_text(LINE.replace("= << guess >>", "= << guess + 1 >>"))
    assert "false equation" in CliRunner().invoke(check, [str(quiz), "--draws", "2"]).output
    quiz.write_text(FIXED)
    drilled = CliRunner().invoke(drill, [str(quiz), "--count", "1"], input="11\n9\n30\n")
    assert "weight of the whole" in " ".join(drilled.output.split()), drilled.output
    assert drilled.exit_code == 0


def own(variables, text, *parts, more=""):
    tables = "".join(f"[[question.part]]\n{part}\n" for part in parts)
    return f"[[question]]\ntext = '{text}'\nvariables = {{ {variables} }}\n{more}\n{tables}"


def test_a_reprint_with_the_same_quiz_outdates_nothing(run):
    quiz, told = JOINS + '[[question]]\nkind = "true-false"', []
    first = run(quiz, seed=1)
    run(quiz, byhand.reprint, first.folder, notify=told.append)
    assert not told and not (first.folder / "superseded.json").exists()


def test_a_part_that_repeats_a_variables_formula_is_followed_through(run):
    parts = ('id = "m"\ntext = "?"\nanswer = "mean(x)"', 'text = "?"\nanswer = "10*m"')
    [problem] = firsts(run(own('x = "[1, 5, 9, 13]", m = "mean(x)"', "<< x >>", *parts)))
    assert verdicts(problem, m="8", b="80") == ["wrong", "follows"]


def test_an_option_stands_for_its_value(run):
    pick = 'id = "s"\ntext = "?"\nanswer = "a/2"\noptions = ["7/2", "$<< b >>/2$", "none"]'
    [problem] = firsts(run(own("a = 7, b = 13", "<< a >>", pick, 'text = "?"\nanswer = "6*s"')))
    assert problem.answers == {"s": 1, "b": "21"}
    assert verdicts(problem, s="B", b="39") == ["wrong", "follows"]
    assert verdicts(problem, s="B", b="78") == ["wrong", "wrong"]
    twins = 'text = "?"\nanswer = "a/4"\noptions = ["<< a/4 >>", "<< frac(a/4) >>"]'
    with pytest.raises(byhand.InputError, match="options are the same"):
        run(own("a = 2", "<< a >>", twins))


def test_no_paper_has_a_key_that_a_zero_would_meet(run):
    made = run(own('a = "[5, 40][1..2]"', "<< a >>", 'text = "?"\nanswer = "1/3^a"'), versions=2)
    assert {problem.given["a"] for problem in firsts(made)} == {"5"}


def test_the_working_letters_its_parts_as_the_paper_does(run):
    parts = [f'text = "?"\nanswer = "{formula}"' for formula in ("2*n", "a + 1", "b^2")]
    [problem] = firsts(run(own("n = 4", "<< n >>", *parts, more='ask = ["b", "c"]')))
    assert [step.label for step in problem.steps] == ["Step (1)", "Part (a)", "Part (b)"]
    assert r"\text{(1)}+1=8+1" in problem.solution and r"\text{(a)}^2=9^2" in problem.solution


def test_options_do_not_take_away_a_part_that_the_last_one_points_to(run):
    quiz = JOINS.replace("By how much", "With your answer to (a), by how much")
    assert len(firsts(run(quiz, choices=True))[0].parts) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<< x >>", "x", "joins never prints x"),
        ("By how much", "It is << mean >>. By how much", "prints the answer that its part mean"),
    ],
)
def test_a_missing_number_or_a_printed_answer_is_reported(run, old, new, message):
    told = []
    run(JOINS + LAYER + LINE + SHARED, notify=told.append)
    assert not [note for note in told if "prints" in note]
    run(JOINS.replace(old, new), notify=told.append)
    assert any(message in note for note in told)


DATA = """
[data.d]
text = 'The data are << x >> and << k >>.'
variables = { x = "list(3, 1..3)", k = "3..9" }
[[question]]
data = "d"
text = 'Add up the list.'
answer = "sum(x)"
[[question]]
data = "d"
text = 'Double the number.'
answer = "2*k"
"""


def test_solutions_print_a_common_stem_once(run):
    assert (run(DATA).folder / "solutions.md").read_text("utf-8").count("The data are") == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"2*k"', '"2*k"\ngiven = { k = 20 }', r"under \[data.d\]"),
        ("Double the", "The sum is << sum(x) >>. Double the", "states the answer"),
    ],
)
def test_a_question_may_neither_change_shared_data_nor_tell_an_answer(run, old, new, message):
    with pytest.raises(byhand.InputError, match=message):
        run(DATA.replace(old, new), seed=1)
