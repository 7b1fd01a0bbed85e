"""Statements, stems and prompts from a user's bank."""

import pickle
import re

import pytest

import byhand
from byhand.authoring.bank import Bank
from byhand.authoring.finishing import finish, solved
from byhand.errors import InputError
from byhand.formats.html.fragments import inline_html
from byhand.papers.dealing import set_papers
from byhand.papers.make_up import make_up_quiz
from byhand.papers.quiz import Quiz
from byhand.record.question import Question

STATEMENT = "[{id}]\ntext = 'Claim {id}.'\ntrue = {true}\nreason = 'Because.'\n"
STEM = "[leaf]\ntext = 'A leaf ...'\nright = 'a'\nwrong = ['b', 'c', 'd']\nreason = 'So.'\n"
PROMPT = "[prune]\ntext = 'Why prune?'\nanswer = 'It overfits.'\nkey_points = ['Overfitting.']\n"
MINE = STATEMENT.format(id="mine", true="true")


def bank_of(folder, encoding="utf-8", **files):
    for name, text in files.items():
        path = folder / f"{name.replace('_', '/')}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding)
    return Bank([folder])


def solve(bank, kind, ids):
    return finish(bank.entry(kind), solved(bank.entry(kind), {"statements": ids}))


@pytest.fixture
def bank(tmp_path):
    claims = (STATEMENT.format(id=f"tree-{n}", true=str(n % 2 == 0).lower()) for n in range(12))
    files = {
        "statements_pruning": "\n".join(claims),
        "stems_pruning": STEM,
        "prompts_pruning": PROMPT,
    }
    return bank_of(tmp_path, **files)


def ids_drawn(bank, kind, versions=20, **shape):
    record = set_papers(Quiz(questions=(Question(kind=kind, shape=shape),)), bank, 1, versions)
    return {id for paper in record.papers for id in paper.questions[0].given["statements"]}


def test_a_file_is_a_topic_that_a_variant_asks_for(bank):
    assert ids_drawn(bank, "true-false", variant="pruning") == {f"tree-{n}" for n in range(12)}
    assert ids_drawn(bank, "pick-one", variant="pruning", form="stem") == {"leaf"}
    assert ids_drawn(bank, "recall", variant="pruning") == {"prune"}
    assert ids_drawn(bank, "true-false") == ids_drawn(Bank(), "true-false")


def test_items_join_a_built_in_topic_and_a_course_of_their_own(tmp_path):
    bank = bank_of(tmp_path, prompts_lloyd=PROMPT + "courses = ['stat-101']")
    assert "prune" in ids_drawn(bank, "recall", 60)
    assert ids_drawn(bank, "recall", variant="stat-101") == {"prune"}


def test_they_stay_in_their_own_bank_and_reach_a_worker(bank):
    assert solve(pickle.loads(pickle.dumps(bank)), "true-false", "tree-1").answers == {
        "truths": [False]
    }
    with pytest.raises(InputError, match=r"Unknown id.*--bank"):
        solve(Bank(), "true-false", "tree-1")


def test_a_make_up_draws_on_them_and_says_when_they_are_missing(bank):
    quiz = Quiz(questions=(Question(kind="true-false", shape={"variant": "pruning"}),))
    first = set_papers(quiz, bank, 1)
    again = make_up_quiz(first, bank, print)
    second = set_papers(again, bank, 2, sittings=[first])
    ids = [id for run in (first, second) for id in run.papers[0].questions[0].given["statements"]]
    assert len(set(ids)) == 8
    with pytest.raises(InputError, match=r"'pruning'.*--bank"):
        set_papers(again, Bank(), 2)


def test_an_edited_file_is_read_again(tmp_path):
    for true in (True, False):
        bank = bank_of(tmp_path, statements_a=STATEMENT.format(id="mine", true=str(true).lower()))
        assert solve(bank, "true-false", "mine").answers == {"truths": [true]}


def test_a_stored_problem_is_marked_without_the_bank(bank):
    problem = solve(bank, "true-false", "tree-0, tree-1")
    assert byhand.mark(problem, {"truths": "T, F"})["truths"].verdict == "right"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_stays_text_but_for_formulas_and_notation(tmp_path, encoding):
    typed = "# 2*3*4 <b>é</b> [a](b) ![c](figure:1) {{ 1 }} << 2 >> costs $5 or $6 for"
    text = MINE.replace("Claim mine.", typed + " $x_1*2$ and a << our.centre >>.")
    (label,) = (
        solve(bank_of(tmp_path, encoding, statements_a=text), "true-false", "mine").parts[0].items
    )
    assert label.text.endswith(" $x_1*2$ and a centre.")
    html = inline_html(label.text)
    assert html.replace("&lt;", "<").replace("&gt;", ">").startswith(typed)
    assert not re.search("<(b|a|img|em)[ >]", html)
    assert html.count("<math") == 1


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("statements_a", "", "is empty"),
        ("statements_a", '[mine]\ntext = "$\\lambda$"', "line 2.*single quotes"),
        ("statements_a", "text = 'A claim.'", "Start each item with its id"),
        ("statements_a", MINE.replace("[mine]", "[[mine]]"), "single brackets"),
        ("statements_a", MINE.replace("[mine]", "['my own']"), "letters, digits"),
        ("statements_a", MINE.replace("reason", "reson"), "'mine'.*reson"),
        ("statements_a", MINE.replace("true = true\n", ""), "missing.*true"),
        ("statements_a", MINE.replace("= true", "= 'no'"), "bool.*true"),
        ("statements_a", MINE.replace("Claim mine.", " "), "text"),
        ("statements_a", MINE.replace("Claim", "x" * 2_000), "2,000 or fewer"),
        ("statements_a", MINE.replace("Claim", "<< our.center >>"), "Did you mean 'centre'"),
        ("statements_a", MINE + "difficulty = 'tough'", "tough.*difficulty"),
        ("statements_a", MINE + "example = 'Take 0.'", "in its reason"),
        ("statements_a", MINE + "topic = 'b'", "Leave out topic"),
        ("statements_a", MINE.replace("mine]", "cycles]"), "'cycles' is taken"),
        ("statements_a", MINE + MINE.replace("mine]", "Mine]"), "'mine' is taken"),
        ("statements_a b", MINE, "named after its topic"),
        ("stems_a", STEM.replace("'d'", "'a'"), "all different"),
        ("stems_a", STEM.replace(", 'd'", ""), "three wrong"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message) as caught:
        bank_of(tmp_path, **{name: text}).entry("pick-one").load()
    assert ".toml" in str(caught.value)


def test_too_few_items_are_refused(tmp_path):
    bank = bank_of(tmp_path, statements_a=MINE)
    with pytest.raises(InputError, match="run out of ideas"):
        ids_drawn(bank, "true-false", variant="a")


def test_a_folder_with_neither_kinds_nor_items_says_what_it_needs(tmp_path):
    with pytest.raises(InputError, match=r"no kinds.*statements"):
        Bank([tmp_path])
