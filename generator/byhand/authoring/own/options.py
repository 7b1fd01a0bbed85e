"""The options of an own question's part on one paper, and which of them a value names."""

from typing import Any, NamedTuple

from byhand.errors import InputError
from byhand.formulas.values import described
from byhand.record.problem import LETTERS

_WORDS_FOR = {True: ("true", "yes"), False: ("false", "no")}


class Option(NamedTuple):
    # Markdown, with this paper's values in it.
    text: str
    # The number, list or matrix that it shows, or else its text without any dollars round it.
    value: Any

    def says(self, truth: bool) -> bool:
        return self.text.strip("$").lower() in _WORDS_FOR[truth]


def place_of(value: Any, options: list[Option]) -> int:
    """Return the place, from 1, of the option that shows a value or else has it as its letter."""
    if isinstance(value, bool):
        matches = [option.says(value) for option in options]
    elif isinstance(value, str):
        matches = [option.text.strip("$") == value.strip("$") for option in options]
        if not any(matches):
            matches = [letter == value.upper() for letter in LETTERS[: len(options)]]
    else:
        matches = [option.value == value for option in options]
    if not any(matches):
        raise InputError(
            f"It gives {described(value)}, which names no option. "
            "Make it give a letter or an option's text, as in if(x > 0, 'A', 'B')."
        )
    return matches.index(True) + 1


def value_at(place: int, options: list[Option], right: Any) -> Any:
    """Return what a student's pick stands for, as a value of the same sort as the `right` one."""
    option = options[place - 1]
    if isinstance(right, bool):
        return option.says(True)
    if not isinstance(right, str):
        return option.value
    is_by_text = right.strip("$") in [other.text.strip("$") for other in options]
    return option.text if is_by_text else LETTERS[place - 1]
