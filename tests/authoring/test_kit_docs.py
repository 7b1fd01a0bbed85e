"""docs/reference/kit.md names everything that a kind is written with."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from jinja2 import Environment

from byhand import kit
from byhand.answers import TYPES
from byhand.authoring import starters
from byhand.authoring.bank import Bank
from byhand.authoring.subjects import Subject
from byhand.authoring.wording import template_of

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "kit.md").read_text("utf-8")


def in_code(text):
    text = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", text))))


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def test_every_name_of_the_kit_is_there():
    assert set(kit.__all__) - in_code(PAGE) == set()


def test_the_methods_of_rng_are_there_and_no_others():
    methods = {name for name in vars(kit.Rng) if not name.startswith("_")}
    assert set(re.findall(r"`rng\.(\w+)", PAGE)) == methods


def test_every_type_and_argument_of_a_part_is_there():
    assert {*TYPES, *inspect.signature(kit.part).parameters} - in_code(section("Links")) == set()


def test_every_key_of_a_subject_is_there():
    keys = set(Subject.__struct_fields__) - {"name", "folder", "bank"}
    assert keys - in_code(section("A subject's files")) == set()


def test_the_template_helpers_are_there_and_no_others(tmp_path):
    starters.kind("spread", tmp_path)
    entry = Bank([tmp_path]).entry("spread")
    helpers = template_of(entry, entry.notation()).globals.keys() - Environment().globals.keys()
    assert helpers - in_code(section("Templates") + section("Figures")) == set()
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", section("Templates")))
    assert set(re.findall(r"`(\w+)\(", first_cells)) - helpers == set()


@pytest.mark.parametrize(
    ("module", "names"), re.findall(r"(?m)^\| `(\w+)` \| (.*)", section("Numbers"))
)
def test_the_functions_of_maths_exist(module, names):
    found = import_module(f"byhand.maths.{module}")
    assert in_code(names) - {"Q"} <= set(dir(found))
