from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import byhand
from byhand.authoring import starters
from byhand.classroom.quiz_file import parse_quiz
from byhand.classroom.ready_made import names

ROUND = '[[question]]\nkind = "lloyd-round"\n'


@pytest.fixture
def run(tmp_path):
    def make(text, command=byhand.sheet, *arguments, encoding="utf-8", **options):
        path = tmp_path / "quiz.toml"
        path.write_text(text, encoding)
        out = tmp_path / f"run-{len(list(tmp_path.iterdir()))}"
        return command(*arguments, quiz=path, out=out, formats="md", **options)

    return make


def problems(run):
    return [problem for paper in run.record.papers for problem in paper.questions]


def test_the_starter_quiz_does_what_its_comments_say(tmp_path):
    [path], _ = starters.quiz("mine", tmp_path)
    made = byhand.sheet(path, out=tmp_path / "out", formats="md", seed=1)
    first, kernel, seeding, _, own = problems(made)
    assert [part.name for part in first.parts] == ["assignment", "centres", "objective"]
    assert (first.marks, len(first.given["points"])) == (4, 6)
    assert (kernel.given["kernel"]["name"], len(kernel.options)) == ("polynomial", 4)
    assert (seeding.topic, own.answers["objective"]) == ("seeding", "4")


def test_notation_precision_and_ties_reach_the_problems(run):
    own = '[[question]]\nkind="lloyd-run"\ngiven={points="6,12,18,24,30,42,48",centres="10,20"}'
    made = run(f'objective="sse"\ncentre="Centroid"\nprecision=3\nties="lowest"\n{ROUND}{own}')
    text = (made.folder / "solutions.md").read_text("utf-8")
    assert r"\mathrm{SSE}" in text
    assert "centre" not in text
    assert "3 decimal places" in text
    assert problems(made)[1].answers["objective"] == "348"


@pytest.mark.parametrize("total", [1, 2, 2.5, 7, 10, 0.5])
def test_a_total_is_shared_among_the_parts(run, total):
    [problem] = problems(run(f"{ROUND}marks = {total}"))
    assert problem.marks == pytest.approx(total)
    assert all(part.marks > 0 for part in problem.parts)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_is_read(run, encoding):
    title = "Contrôle de révision, première séance"
    assert (
        run(
            f'title = "{title}"\r\n{ROUND}'.replace("\r", ""), encoding=encoding
        ).record.settings.title
        == title
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'titel = "x"\n{ROUND}', "Did you mean 'title'"),
        (f'{ROUND}levle = "easy"', "question 1: Unknown key 'levle'. Did you mean 'level'"),
        (f'{ROUND}level = "tough"', "easy, medium, hard"),
        (f"{ROUND}hints = true", "Move it above"),
        (f"{ROUND}count = 0", "count = '0'"),
        (f"{ROUND}marks = nan", "marks"),
        (f'{ROUND}ask = ["objectiv"]', "Did you mean 'objective'"),
        (f"{ROUND}marks = {{ centers = 1 }}", "Did you mean 'centres'"),
        (f'{ROUND}kernel = "rbf"', "has no kernel"),
        (f"{ROUND}points = 2\nk = 3", "lloyd-round-1: .*Change the shape"),
        (f'time = "30 minutes"\n{ROUND}', "Expected a whole number, got text"),
        ("time\xa0= 30", "no-break spaces"),
        (r'templates = "C:\Users"', "single quotes"),
        (f'{ROUND}id = "a"\n{ROUND}id = "a"', "Two questions"),
        (f'{ROUND}given = {{ points = "1, 2" }}', "lloyd-round-1: The input 'centres' is missing"),
        ("title = “Quiz”", "straight quotes"),
        ('title = "x"', "no questions"),
    ],
)
def test_a_fault_is_named_with_its_remedy(run, text, message):
    with pytest.raises(byhand.InputError, match=message):
        run(text)


KEYS = st.sampled_from(
    ["kind", "marks", "ask", "shape", "given", "points", "id", "question", "time"]
)
VALUES = st.sampled_from(['"x"', "1", "-1.5", "true", "[]", "[1]", "{}", "{k=1}", "2020-01-01"])


@given(st.lists(st.just("[[question]]") | st.builds("{} = {}".format, KEYS, VALUES), max_size=6))
def test_any_file_is_read_or_refused_with_a_message(lines):
    try:
        assert parse_quiz("\n".join(lines), Path("quiz.toml")).questions
    except byhand.InputError as error:
        assert "quiz.toml" in str(error)


@pytest.mark.parametrize("level", [None, "easy", "hard"])
@pytest.mark.parametrize("name", names())
def test_each_ready_made_quiz_makes_papers(tmp_path, name, level):
    options = {"versions": 3, "seed": 3, "formats": "md", "formula_sheet": True}
    made = byhand.sheet(name, level=level, out=tmp_path, **options)
    assert len(made.record.papers[2].questions) >= 4
    assert made.record.formula_sheet


class TestCorrections:
    QUIZ = f'title = "Quizz"\n{ROUND}{ROUND}choices = true\n[[question]]\ntopic = "concepts"\n'

    def test_wording_and_marks_change_and_every_number_stays(self, run):
        first = run(self.QUIZ, versions=3, level="hard")
        edited = self.QUIZ.replace("Quizz", "Quiz").replace(
            ROUND, f'objective = "J"\n{ROUND}marks = 10\nnote = "Costs $5 *each*."\n', 1
        )
        second = run(edited, byhand.reprint, first.folder / "record.json")
        for old, new in zip(problems(first), problems(second), strict=True):
            assert (old.given, old.answers, old.options) == (new.given, new.answers, new.options)
        changed = problems(second)[0]
        assert (second.record.settings.title, changed.marks) == ("Quiz", 10)
        assert changed.question.startswith(r"Costs") and "$J$" in changed.question

    @pytest.mark.parametrize("change", ['level = "easy"', "points = 7", "count = 2"])
    def test_a_change_that_needs_new_numbers_is_refused(self, run, change):
        record = run(ROUND).folder / "record.json"
        with pytest.raises(byhand.InputError, match="new numbers"):
            run(ROUND + change, byhand.reprint, record)


def test_a_make_up_paper_has_the_shape_and_none_of_the_numbers(run, tmp_path):
    own = '[[question]]\nkind="lloyd-run"\ngiven={points="1,2,3,10,11,12",centres="1,2"}\n'
    first = run(f'{ROUND}marks = 9\n[[question]]\nkind = "true-false"\n{own}', versions=2, seed=1)
    record = first.folder / "record.json"
    second = byhand.sheet(make_up=[record], seed=1, versions=2, formats="md", out=tmp_path / "late")
    for old, new in zip(problems(first), problems(second), strict=True):
        assert (old.id, old.kind, old.marks) == (new.id, new.kind, new.marks)
        assert old.shape in (None, new.shape)
    assert len(problems(second)[2].given["points"]) == 6

    def used(made):
        statements = {s for p in problems(made) for s in p.given.get("statements", ())}
        return statements | {problem.fingerprint for problem in problems(made)}

    assert not used(first) & used(second)


def test_a_questions_own_title_stays_text(tmp_path):
    (tmp_path / "quiz.toml").write_text(f'{ROUND}title = "My *own* $5 <b>"', "utf-8")
    made = byhand.sheet(tmp_path / "quiz.toml", formats="html,tex,pdf", out=tmp_path / "out")
    assert "My *own* $5 &lt;b&gt;" in (made.folder / "questions.html").read_text("utf-8")
