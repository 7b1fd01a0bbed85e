import base64
import io
import re
import sys

import pytest
from PIL import Image

import byhand
from byhand.record.storage import load

QUIZ = r"""
[[question]]
id = "mean"
text = 'What is the mean of $5$, $6$ and $\frac{13}{2}$?'
answer = "35/6"
solution = 'Add them, and divide by $3$.'
marks = 2

[[question]]
id = "plot"
text = 'Look at the plot.'
picture = "plots/plot.png"
alt = "Two [blobs]"

[[question.part]]
text = 'How many clusters are there?'
options = [3, 2, 1]
right = 3

[[question.part]]
text = 'Which are convex?'
options = ["The left", "The right", "Their union"]
right = ["A", "The right"]
marks = 2

[[question.part]]
text = 'Say why.'
solution = 'Each holds the segment between any two of its points.'
key_points = ["segments"]
"""


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (30, 20), "teal").save(data := io.BytesIO(), "PNG")
    (tmp_path / "plots").mkdir()
    (tmp_path / "plots/plot.png").write_bytes(data.getvalue())
    return data.getvalue()


def test_one_offs_are_marked_by_the_usual_rules(run, picture, tmp_path):
    made = run(QUIZ, versions=3)
    (tmp_path / "in.csv").write_text(
        "id,version,mean.answer,plot.a,plot.b,plot.c\n"
        "1,1,5.83,A,A B,x\n2,2,5.8,C,A,x\n3,3,35/6,B,B A,x"
    )
    told = []
    marked = byhand.mark_class(
        made.folder, tmp_path / "in.csv", out=tmp_path / "m", notify=told.append
    )
    assert [result.so_far for result in marked.results] == [5, 0, 4]
    assert {(entry.question, entry.part) for entry in marked.to_settle} == {("plot", "c")}
    assert not [message for message in told if "follow-through" in message]


def test_a_rounded_key_accepts_the_exact_value(run):
    [problem] = run('[[question]]\ntext = "x"\nanswer = 5.83').record.papers[0].questions
    typed = ("35/6", "5.83", "5.84", "41/7")
    verdicts = [byhand.mark(problem, {"answer": text})["answer"].verdict for text in typed]
    assert verdicts == ["right", "right", "wrong", "wrong"]


def test_true_or_false_is_answered_in_those_words(run):
    [problem] = run('[[question]]\ntext = "x"\nanswer = false').record.papers[0].questions
    verdicts = [byhand.mark(problem, {"answer": t})["answer"].verdict for t in ("F", "false", "T")]
    assert verdicts == ["right", "right", "wrong"]


def test_a_picture_is_stored_once_and_outlives_its_file(run, picture, tmp_path):
    made = run(QUIZ, versions=3)
    assert (made.folder / "record.json").read_bytes().count(base64.b64encode(picture)) == 1
    (tmp_path / "plots/plot.png").unlink()
    formats = "md,tex,pdf,html,practice,moodle,canvas,anki,responses"
    again = byhand.reprint(made.folder, formats=formats, out=tmp_path / "again")
    late = byhand.sheet(make_up=[made.folder], formats="md", out=tmp_path / "late")
    for record in (again.record, load(late.folder)):
        assert [f.picture for f in record.papers[-1].questions[1].figures.values()] == [picture]
    questions = (again.folder / "questions.md").read_text("utf-8")
    assert "Their union" in questions
    assert "segment" not in questions
    assert "divide by" in (again.folder / "solutions.html").read_text("utf-8")


def test_a_wrong_key_can_be_corrected_but_not_the_boxes(run, picture):
    first, told = run(QUIZ), []
    second = run(QUIZ.replace("35/6", "6"), byhand.reprint, first.folder, notify=told.append)
    assert second.record.papers[0].questions[0].answers == {"answer": "6"}
    assert second.record.code == first.record.code
    which, remedy = told
    assert "key to question" in which and str(second.folder) in remedy
    with pytest.raises(byhand.InputError, match="number of options"):
        run(QUIZ.replace("[3, 2, 1]", "[3, 2]"), byhand.reprint, first.folder)


def test_the_code_does_not_depend_on_the_answers(run, picture):
    assert run(QUIZ).record.code == run(QUIZ.replace("right = 3", "right = 1")).record.code


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("text = '''\nFine.\n\n$\\input{x}$\n'''", "In text on line 5: "),
        ('text = "a"\nsolution = "$\\\\write18{x}$"', "In solution on line 3: "),
        ('text = "$\\frac{1}{2}$"', r"on line 2, \frac has lost its backslash"),
        ('text = "$x^\\top y$"', r"\top has lost its backslash"),
        ("text = '''\nSee\n\\[ \\input{x} \\]\n'''", "In text on line 4: "),
        (r"text = '\begin{aligned}a\end{aligned}'", r"on line 2, \begin{aligned} needs $$"),
        ("text = 'From $5 to $6'", r"Write \$ for a dollar"),
        ("text = '![x](a.png)'", "picture"),
        ("text = 'a'\nanswer = 'the mean'", "give it as the solution"),
        ("text = 'a'\nanswer = nan", "answer = 'nan' will not do"),
        ("text = 'a'\noptions = ['x', 'y']", "Name the right options"),
        ("text = 'a'\noptions = ['x', 'y']\nright = 2", "names no option"),
        ("text = 'a'\noptions = ['B', 'A']\nright = 'A'", "letter and another's text"),
        ("text = 'a'\noptions = ['x', 'x']\nright = 'A'", "the same as another"),
        ("text = 'a'\noptions = ['x', 'None of these']\nright = ['B']", "write right = []"),
        ("text = 'a'\nanwser = 1", "Did you mean 'answer'"),
        ("text = 'a'\nlevel = 'easy'", "a kind or its own text"),
        ("text = 'a'\nmarks = 3\n[[question.part]]\ntext = 'b'\nmarks = 2", "not the sum"),
        ("text = 'a'\n[[question.part]]\nanswer = 1", "part (a): It has no text"),
        ("text = 'a'\npicture = '../plot.png'", "in or below"),
        ("text = 'a'\npicture = 'none.png'", "no such file"),
        ("text = 'a'\npicture = 'quiz.toml'", "no PNG or JPEG"),
    ],
)
def test_a_fault_in_a_one_off_is_named(run, lines, message):
    with pytest.raises(byhand.InputError, match=re.escape(message)):
        run(f"[[question]]\n{lines}")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_no_link_leads_out_of_the_quiz_files_folder(picture, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/plots").symlink_to(tmp_path / "plots")
    (tmp_path / "inner/quiz.toml").write_text(QUIZ)
    with pytest.raises(byhand.InputError, match="in or below"):
        byhand.sheet(tmp_path / "inner/quiz.toml", out=tmp_path / "out")


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("Given\n$$a=1$$\nand $b$.", "Given\n\n$$a=1$$\n\nand $b$."),
        ("Given\n\n$$\na=1\n$$\n\nand $b$.", "Given\n\n$$\na=1\n$$\n\nand $b$."),
        ("Given\n\\[ a=1 \\]", "Given\n\n$$ a=1 $$"),
        (r"Find $$a$$ and \( b \), for \$5.", r"Find $a$ and $b$, for \$5."),
        ("| $$a$$ |\n|---|\n| $b$$c$ |", "| $a$ |\n|---|\n| $b$$c$ |"),
        (r"Type `\(a\)` or `$$a$$`.", r"Type `\(a\)` or `$$a$$`."),
        (r"$\begin{matrix}a\\(b)\end{matrix}$", r"$\begin{matrix}a\\(b)\end{matrix}$"),
    ],
)
def test_formulas_are_taken_as_people_write_them(run, written, stored):
    [problem] = run(f"[[question]]\ntext = '''{written}'''").record.papers[0].questions
    assert problem.question == stored


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [("answer = 5.83\ntolerance = 0.001", "35/6", "5.84"), ("answer = 0.005", "1/200", "0")],
)
def test_a_key_is_neither_narrowed_nor_met_by_zero(run, lines, right, wrong):
    [problem] = run(f'[[question]]\ntext = "x"\n{lines}').record.papers[0].questions
    verdicts = [byhand.mark(problem, {"answer": t})["answer"].verdict for t in (right, wrong)]
    assert verdicts == ["right", "wrong"]
