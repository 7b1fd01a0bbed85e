import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import byhand
from byhand.authoring import starters
from byhand.authoring.bank import Bank
from byhand.papers.quiz_file import parse_quiz
from byhand.record.problem import Tolerance

ROUND = '[[question]]\nkind = "lloyd-round"\n'


def problems(run):
    return [problem for paper in run.record.papers for problem in paper.questions]


def test_the_starter_quiz_does_what_its_comments_say(tmp_path):
    [path], _ = starters.quiz("mine", tmp_path)
    made = byhand.sheet(path, out=tmp_path / "out", formats="md", seed=1)
    first, kernel, seeding, _, own, one_off, joins = problems(made)
    assert set(joins.given) == {"n", "m", "x"}
    assert (one_off.answers, one_off.marks) == ({"answer": "4"}, 2)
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
        (f'{ROUND}points = "1, 2, 3"', r"go under \[question.given\]"),
        (f'{ROUND}centres = "1, 2"', r"go under \[question.given\]"),
        (f"{ROUND}points = 31", "Use 1 to 30"),
        (f'{ROUND}ties = "lowest"', "Move it above"),
        (f"{ROUND}dimension = 2", "Did you mean 'dimensions'"),
        (f"{ROUND}answer = 2", "a kind or its own text"),
        (f"{ROUND}tolerance = -1", "tolerance = '-1' will not do"),
        (f'{ROUND}tolerance = "100%"', "under 100"),
        (f"negative_marks = 2\n{ROUND}", "from 0 to 1"),
        (f'method_marks = "half"\n{ROUND}', "Set method_marks to true"),
        (f"{ROUND}space = 99", "space = '99'"),
        (f'layout = "tight"\n{ROUND}', "worksheet, compact"),
        (f'{ROUND}[[section]]\ntitle = "B"', "Section 1 has no"),
        ('[[section]]\ntitle = "A"\n[[section.question]]\nkind = "elbow"', "below its"),
        (f'extra_time = "25%"\n{ROUND}', "needs the quiz's time"),
    ],
)
def test_a_fault_is_named_with_its_remedy(run, text, message):
    with pytest.raises(byhand.InputError, match=message):
        run(text)


KEYS = st.sampled_from(
    re.split(
        " ",
        "kind marks ask shape given points id question time section text answer options right part "
        "picture tolerance method_marks negative_marks date markdown title key_points extra_time",
    )
)
VALUES = st.sampled_from(['"x"', "1", "-1.5", "true", "[]", "[1]", "{}", "{k=1}", "2020-01-01"])


HEADERS = st.sampled_from(["[[question]]", ROUND, '[[question]]\ntext = "x"', "[[section]]"])


@given(st.lists(HEADERS | st.builds("{} = {}".format, KEYS, VALUES), max_size=6))
def test_any_file_is_read_or_refused_with_a_message(lines):
    try:
        assert parse_quiz("\n".join(lines), Path("quiz.toml")).questions
    except byhand.InputError as error:
        assert "quiz.toml" in str(error)


@pytest.mark.parametrize(
    "level", [None, *(pytest.param(level, marks=pytest.mark.sweep) for level in ("easy", "hard"))]
)
@pytest.mark.parametrize("name", Bank().quizzes)
def test_each_ready_made_quiz_makes_papers(tmp_path, name, level):
    options = {"versions": 3, "seed": 3, "formats": "md", "formula_sheet": True}
    made = byhand.sheet(name, level=level, out=tmp_path, **options)
    assert len(made.record.papers[2].questions) >= 4
    assert made.record.formula_sheet
    if not level:
        assert all(part.marks % 0.5 == 0 for problem in problems(made) for part in problem.parts)


def test_a_question_keeps_its_level_if_another_lacks_the_part_that_it_asks(run):
    quiz = f'[[question]]\nkind = "tree-size"\nask = "least_depth"\n{ROUND}'
    told = []
    made = run(quiz, level="easy", seed=1, notify=told.append)
    assert [problem.level for problem in problems(made)] == ["medium", "easy"]
    assert any("tree-size-1 cannot be set at the level easy" in note for note in told)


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


def test_sections_keep_their_order_and_are_shuffled_inside(run):
    a, b = (f'[[section]]\ntitle = "{name}"\ninstructions = "Do {name}."\n' for name in "AB")
    made = run(
        f"shuffle = true\n{ROUND}{a}{ROUND}count = 2\n{b}{ROUND}count = 2", versions=8, seed=1
    )
    assert [section.instructions for section in made.record.sections] == ["Do A.", "Do B."]
    orders = {tuple((q.section, q.id[-1]) for q in p.questions) for p in made.record.papers}
    assert len(orders) > 1
    for order in orders:
        assert [section for section, _ in order] == [0, 1, 1, 2, 2]
        assert sorted(order) == [(0, "1"), (1, "2"), (1, "3"), (2, "4"), (2, "5")]


def test_marking_rules_go_to_the_parts_that_they_suit(run):
    rules = 'tolerance = "2%"\nmethod_marks = true\nnegative_marks = "1/3"\n'
    own = "tolerance = 0.05\nmethod_marks = false\n"
    made = run(f'{rules}{ROUND}{ROUND}{own}{ROUND}choices = true\n[[question]]\nkind = "pick-one"')
    usual, exception, lettered, pick = ({p.name: p for p in q.parts} for q in problems(made))
    assert usual["objective"].tolerance == Tolerance(relative="1/50")
    assert exception["objective"].tolerance == Tolerance(absolute="1/20")
    assert (usual["centres"].entry_marks, usual["objective"].mistake_share) == (True, 0.5)
    assert (exception["centres"].entry_marks, exception["objective"].mistake_share) == (False, 0)
    assert {part.penalty for part in usual.values()} == {0}
    for [part] in (lettered.values(), pick.values()):
        assert (part.penalty, part.mistake_share, part.tolerance) == (1 / 3, 0, None)


def test_a_question_sets_its_space_and_drops_its_figure(run):
    question = f"{ROUND}dimensions = 2\n"
    plain, bare = problems(run(f"{question}{question}space = 4.5\nfigure = false"))
    assert ("](figure:" in plain.question, plain.space) == (True, None)
    assert ("](figure:" in bare.question, bare.space) == (False, 4.5)


@pytest.mark.parametrize(("markdown", "note"), [("true", "Let $n=2$."), ("false", r"Let \$n=2\$.")])
def test_text_holds_math_only_when_the_quiz_says_so(run, markdown, note):
    made = run(f'markdown = {markdown}\ndate = 2027-03-04\n{ROUND}note = "Let $n=2$."')
    assert problems(made)[0].question.startswith(note)
    assert made.record.settings.date == "4 March 2027"


def test_the_title_comes_from_the_subject(run):
    assert run(ROUND).record.settings.title == "k-means quiz"
    assert run('[[question]]\ntext = "Why?"').record.settings.title == "Quiz"


def test_a_paper_that_is_too_long_is_reported(run):
    told = []
    made = run(f"time = 600\n{ROUND}count = 3", notify=told.append)
    assert not told
    assert 3 < sum(made.minutes.values()) < 60
    run(f"time = 3\n{ROUND}count = 3", notify=told.append)
    assert "too long" in told[0]


def test_a_tolerance_that_passes_a_known_mistake_is_reported(run):
    # The objective is 8, and 12 before the update.
    question, told = f'{ROUND}given = {{ points = "0, 2, 4, 10", centres = "1, 9" }}\n', []
    run(f'{question}ask = "objective"\ntolerance = 0.1', notify=told.append)
    assert not told
    run(f'{question}ask = "objective"\ntolerance = 4', notify=told.append)
    assert "known mistake in lloyd-round-1.objective" in told[0]


def test_own_numbers_too_many_to_draw_get_the_levels_shape_in_a_make_up(run, tmp_path):
    first = run(f'{ROUND}given = {{ points = {list(range(40))}, centres = "0, 7" }}')
    late = byhand.sheet(make_up=[first.folder], formats="md", out=tmp_path / "late")
    assert len(problems(late)[0].given["points"]) < 10


def test_a_shape_key_of_the_first_release_is_still_read(run):
    [problem] = problems(run('[[question]]\nkind = "true-false"\nrounds = 3'))
    assert problem.shape["difficulty"] == "hard"


def test_a_make_up_says_when_a_small_pile_is_used_up(run, tmp_path):
    first, told = run('[[question]]\nkind = "recall"\nvariant = "kernel"', versions=40, seed=1), []
    marks = [problem.fingerprint for problem in problems(first)]
    pile = len(set(marks))
    assert pile == len(set(marks[:pile])) < 40
    options = {"formats": "md", "seed": 2, "notify": told.append}
    sittings = [first.folder]
    while not any("recall-1, so some come again" in message for message in told):
        late = byhand.sheet(make_up=sittings, out=tmp_path / f"late-{len(sittings)}", **options)
        sittings.append(late.folder)
        marks.append(problems(late)[0].fingerprint)
        assert len(sittings) < 20
    assert len(set(marks[39:-1])) == len(marks[39:-1])
    assert marks[-1] in marks[:-1]
