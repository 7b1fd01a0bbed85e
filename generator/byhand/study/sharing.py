"""A problem as a short text for a link, and back. It holds the givens, and never an answer."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

import msgspec
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.conventions import chosen_by
from byhand.authoring.finishing import solved
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape, stored_shape
from byhand.errors import InputError
from byhand.record.problem import LEVELS, Level, Problem
from byhand.study.dealing import worded_for
from byhand.study.plans import Target
from byhand.study.tasks import Task

# Far above any drawn problem's givens.
_MOST_BYTES = 100_000


class _Recipe(msgspec.Struct, array_like=True):
    """What a problem is made from. Links outlive a release: add fields last, with defaults."""

    target: Target
    level: Level
    shape: dict[str, Any]
    given: dict[str, Any]


def shared_text(task: Task) -> str:
    problem = task.problem
    assert problem.level
    recipe = _Recipe(task.state.target, problem.level, problem.shape or {}, problem.given)
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(recipe))).decode().rstrip("=")


def _recipe_in(text: str) -> _Recipe:
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(text + "=="), _MOST_BYTES)
        return msgspec.json.decode(data, type=_Recipe)
    except (ValueError, zlib.error):
        raise InputError("This link is cut short or damaged. Ask for the whole link.") from None


def shared_problem(text: str, bank: Bank) -> tuple[Target, Problem]:
    """Solve the problem that `shared_text` stands for, and return it with its target."""
    recipe = _recipe_in(text)
    target, entry = recipe.target, bank.entry(recipe.target.kind)
    # The target is stored and drawn from again, so it is checked as a quiz file's question is.
    conventions = chosen_by(target.style.conventions, bank.subjects)
    style = structs.replace(target.style, conventions=conventions)
    target = structs.replace(target, style=style, weight=1, levels=target.levels or LEVELS)
    choose_shape(entry, recipe.level, Rng(0), target.shape, entry.rules(conventions))
    shape = stored_shape(entry, recipe.shape)
    return target, worded_for(target, entry, solved(entry, recipe.given), recipe.level, shape)
