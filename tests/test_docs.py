"""The README and docs/ say what the product does."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import byhand as api
from byhand.authoring.bank import Bank
from byhand.authoring.shape_choice import used_values
from byhand.formats.markdown.writer import problem_text
from byhand.papers.formats import WRITERS
from helpers import KINDS, assert_current, drawn

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'(?ms)^( *)```(\w+)(?: title="(\S+)")?\n(.*?)^\1```')
# These wait for a person; tests/study drives them.
INTERACTIVE = ("desk", "drill", "serve")


def blocks(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(language, name, textwrap.dedent(text)) for _, language, name, text in found]


@pytest.mark.parametrize(
    "page",
    [PAGES[0], *(pytest.param(page, marks=pytest.mark.sweep) for page in PAGES[1:])],
    ids=lambda page: page.name,
)
def test_the_commands_run(page, byhand, tmp_path, request):
    for language, name, text in blocks(page):
        if language in ("csv", "toml") and name:
            (tmp_path / name).write_text(text, "utf-8")
        elif language == "python" and not name:
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)
        elif language == "sh":
            for words in (shlex.split(line, comments=True) for line in text.splitlines()):
                if any("docx" in word for word in words):
                    request.getfixturevalue("pandoc")
                if words[:1] == ["byhand"]:
                    assert byhand(*words[1:], *["--help"] * (words[1] in INTERACTIVE)).stdout


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#\s]*)#?([^)"\s]*)', prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_command_format_and_convention_is_in_its_table(byhand):
    def named_in(page):
        return set(re.findall(r"`([\w-]+)", prose(ROOT / "docs" / "reference" / page)))

    commands = re.findall(r"(?m)^  (\w+) ", byhand("--help").stdout.partition("Commands:")[2])
    conventions = {name for subject in Bank().subjects.values() for name in subject.conventions}
    assert commands and set(commands) <= named_in("commands.md")
    assert set(WRITERS) <= named_in("formats.md")
    assert conventions <= named_in("quiz-files.md")


def test_the_readme_counts_the_kinds_and_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert f"{len(KINDS)} kinds" in readme
    assert all(page.relative_to(ROOT).as_posix() in readme for page in PAGES[1:])


def test_the_walk_through_gives_a_clean_kind(byhand, tmp_path):
    byhand("new", "kind", "cluster-spread")
    edits = {name: text for _, name, text in blocks(ROOT / "docs" / "own-kinds.md") if "." in name}
    code, template = (tmp_path / name for name in edits)
    part = textwrap.indent(edits[code.name], "    ")
    text = code.read_text("utf-8").replace("    # Each mistake", f"{part}\n    # Each mistake")
    code.write_text(text.replace('headline = "spread"', 'headline = "average"'), "utf-8")
    prompts, step = edits[template.name].split("\n\n", 1)
    end = "{% endcall %}\n{% endset %}"
    text = template.read_text("utf-8").replace(end, f"{{% endcall %}}\n{step}{{% endset %}}")
    template.write_text(text + prompts, "utf-8")
    assert byhand("check", "cluster-spread", "--bank", ".", "--draws", 10).stdout.endswith(
        "|\n\nNo faults.\n"
    )
    assert "mean squared distance" in byhand("show", "cluster-spread", "--bank", ".").stdout


def catalogue_entry(entry):
    kind, problem = entry.load(), drawn(entry.name, "easy")
    used = used_values(entry)
    facts = {
        "Inputs": kind.given_type.inputs(),
        "Answers": [name for name, link in kind.links.items() if link.asking],
        "Mistakes": [name.replace("_", "-") for name in kind.slips],
        "Sizes": [field for field, values in used.items() if isinstance(max(values), int)],
        **{
            f"`{field}`": sorted(values - {""})
            for field, values in used.items()
            if isinstance(max(values), str) and field not in entry.rules()
        },
    }
    lines = [f"- {label}: `{'`, `'.join(names)}`" for label, names in facts.items() if names]
    example = problem_text(problem, solution=False).partition("\n\n")[2].strip()
    example = re.sub(r"\*Figure\.\*.*\n\n", "", example)
    answers = " ".join(f"{part.shown.rstrip('.')}." for part in problem.parts)
    head = f"### {entry.name}\n\n{entry.title}: {entry.summary}."
    quoted = textwrap.indent(f"{example}\n\n**Answer.** {answers}", "> ", lambda line: True)
    return "\n\n".join([head, "\n".join(lines), quoted.replace("> \n", ">\n")])


def test_the_catalogue_is_current():
    sections = [
        "# Catalogue",
        "Every kind, generated from the bank. `byhand show KIND --level easy --seed 1` prints each "
        "example with\nits worked solution.",
    ]
    groups = Bank().by_subject(Bank().topics())
    rows = (
        f"| {subject} | {topic} | {', '.join(f'[{e.name}](#{e.name})' for e in entries)} |"
        for subject, topics in groups.items()
        for topic, entries in topics.items()
    )
    sections.append("\n".join(["| Subject | Topic | Kinds |", "|---|---|---|", *rows]))
    for subject, topics in groups.items():
        for topic, entries in topics.items():
            sections += [f"## {subject}: {topic}", *map(catalogue_entry, entries)]
    assert_current(ROOT / "docs" / "catalogue.md", "\n\n".join(sections) + "\n")


def test_the_sample_is_current(tmp_path):
    sample = ROOT / "output" / "sample"
    api.sheet(kinds=["lloyd-round", "true-false"], seed=4, formats=["md"], out=tmp_path)
    made = {path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")}
    for name in made:
        assert_current(sample / name, (tmp_path / name).read_text("utf-8"))
    extra = {path.relative_to(sample) for path in sample.rglob("*.*")} - made
    assert not extra or os.environ.get("BYHAND_UPDATE")
    for name in extra:
        (sample / name).unlink()
