import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import byhand
from byhand import parallel
from byhand.errors import InputError
from byhand.escaping import markdown_text, one_line
from byhand.formats.markdown import writer as markdown
from byhand.formats.pages import documents, tokens
from helpers import drawn
from printed import MARKUP, NAMES, roster, small, with_settings, worded, written


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def shown(text):
    inlines = (token.children or [] for token in tokens.parse(text))
    return "\n".join("".join(t.content for t in line if t.type == "text") for line in inlines)


def test_the_students_copy_gives_nothing_away(tmp_path):
    record = small()
    written(markdown, record, tmp_path)
    questions, solutions = read(tmp_path, "questions.md"), read(tmp_path, "solutions.md")
    assert str(record.seed) not in questions
    for problem in record.papers[1].questions:
        for secret in (problem.hint, problem.watch_out, problem.parts[0].shown):
            assert secret in solutions
            assert secret not in questions


@pytest.mark.parametrize("format", ["md", "tex"])
def test_the_folder_that_goes_with_the_questions_has_only_their_figures(tmp_path, format):
    (quiz := tmp_path / "quiz.toml").write_text(
        '[[question]]\nkind = "lloyd-round"\n[[question]]\nkind = "two-starts"\nfigure = false\n'
    )
    folder = byhand.sheet(quiz, versions=2, formats=format, out=tmp_path / "run").folder

    def linked(name):
        return set(re.findall(r"[a-z-]*figures/\w+\.\w+", read(folder, f"{name}.{format}")))

    files = {path.relative_to(folder).as_posix() for path in folder.glob("*figures/*")}
    assert {file for file in files if file.startswith("figures/")} == linked("questions")
    assert len(linked("questions")) == 2
    assert linked("solutions") == files > linked("questions")


def test_hints_are_printed_on_request(tmp_path):
    written(markdown, with_settings(small(), hints=True), tmp_path)
    assert small().papers[0].questions[0].hint in read(tmp_path, "questions.md")


def test_every_link_leads_to_a_file(tmp_path):
    files = list(written(markdown, roster(), tmp_path, split=True).rglob("*.md"))
    links = [
        f.parent / x for f in files for x in re.findall(r"\]\((.*?)\)", read(f.parent, f.name))
    ]
    assert len(files) == 3 + len(NAMES)
    assert links
    assert all(link.is_file() for link in links)


@pytest.mark.parametrize("name", ["questions.md", "solutions.md", "key.md"])
def test_names_and_settings_stay_text(tmp_path, name):
    written(markdown, with_settings(roster((*NAMES, MARKUP)), title=f"# {MARKUP}"), tmp_path)
    text = shown(read(tmp_path, name))
    assert all(typed in text for typed in (*NAMES, f"# {MARKUP}"))
    assert NAMES[0] in read(tmp_path, name)


@given(st.text("#*_`[]()<>&;!|$\\-+=.1a \n~", min_size=1))
def test_escaped_text_reads_back_as_typed(text):
    assert shown(markdown_text(text)).strip() == one_line(text).strip()


def test_one_problem_needs_no_files():
    problem = drawn("lloyd-round", choices=True)
    assert "figure:" not in markdown.problem_text(problem)
    assert "**Answer.**" in markdown.problem_text(problem)
    question = markdown.problem_text(problem, solution=False)
    assert "Answer" not in question
    assert all(option.shown in question for option in problem.options)


def test_a_missing_figure_is_named(tmp_path):
    with pytest.raises(InputError, match="'lost'"):
        written(markdown, worded(question="![a](figure:lost)"), tmp_path)


def test_a_template_is_overridden_and_its_faults_are_told(tmp_path):
    template = tmp_path / "own" / "markdown" / "key.md.j2"
    template.parent.mkdir(parents=True)
    template.write_text("<< sheets|length >> keys", encoding="utf-8")
    written(markdown, small(), tmp_path, templates=tmp_path / "own")
    assert read(tmp_path, "key.md") == "2 keys\n"
    template.write_text("<< shets >>", encoding="utf-8")
    with pytest.raises(InputError, match="shets"):
        written(markdown, small(), tmp_path, templates=tmp_path / "own")


def test_two_cores_write_what_one_does(tmp_path, monkeypatch):
    def files(name):
        folder = written(markdown, roster(), tmp_path / name, split=True, notify=lambda _: None)
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*.*")}

    one = files("one")
    monkeypatch.setattr(documents, "_JOBS_A_CORE", 1)
    with parallel.using(parallel.Settings(2)):
        assert files("two") == one
