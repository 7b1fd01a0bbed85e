"""Reading a one-off question from its table in a quiz file."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.answers.picks import says_none
from byhand.errors import InputError, quoted
from byhand.papers.quiz import within
from byhand.papers.quiz_values import Source, as_list, converted, keyed
from byhand.record.problem import LETTERS
from byhand.record.question import OneOff, OwnPart

_ANSWER = ("answer", "options", "right", "key_points")
_TEXTS = ("text", "solution", "hint")
KEYS = (*_TEXTS, *_ANSWER, "part", "picture", "alt", "precision")
PICTURES_BYTES = 20_000_000


def _place(named: Any, options: list[str]) -> int:
    """An option goes by its letter or its text. A number is never taken for a place."""
    from byhand.formats.pages.soundness import with_signs_as_text

    text = str(named).strip()
    places = {
        n
        for n, option in enumerate(options, 1)
        if with_signs_as_text(text) == option or text == option.strip("$")
    }
    places |= {n for n, letter in enumerate(LETTERS[: len(options)], 1) if letter == text.upper()}
    if len(places) > 1:
        raise InputError(
            f"right = {quoted(text)} is one option's letter and another's text. Reword that option."
        )
    if not places:
        raise InputError(
            f"right = {quoted(text)} names no option. "
            f"Give a letter from A to {LETTERS[len(options) - 1]}, or the option's text."
        )
    return places.pop()


def _choice(values: dict[str, Any], source: Source) -> dict[str, Any]:
    typed = as_list(values["options"])
    if not 2 <= len(typed) <= len(LETTERS):
        raise InputError(f"options must be a list of 2 to {len(LETTERS)} texts.")
    texts = (str(option) if isinstance(option, int | float) else option for option in typed)
    options = [" ".join(source.markdown("options", text).split()) for text in texts]
    if len(set(options) - {""}) < len(options):
        raise InputError("An option is empty, or the same as another. Give each its own text.")
    if ("right" in values) == ("answer" in values):
        raise InputError('Name the right options once: right = "B", or right = ["A", "C"].')
    right = values.pop("right" if "right" in values else "answer")
    if isinstance(right, list):
        if none := next((x for x in options if x[0].isalpha() and says_none(x)), None):
            raise InputError(
                f'The paper adds "None of these" itself. Leave {quoted(none)} out; '
                "if no option is right, write right = []."
            )
        return {"options": options, "right": sorted({_place(one, options) for one in right})}
    return {"options": options, "right": _place(right, options)}


def _number(value: Any) -> str:
    from byhand.answers.values import encode
    from byhand.reading.numbers import read_exact, with_decimal_point
    from byhand.reading.text import tidied

    try:
        if not isinstance(value, str | int | float):
            raise InputError("It is not one number.")
        return str(encode(read_exact(with_decimal_point(tidied(str(value))))))
    except InputError as error:
        raise InputError(
            f"answer = {quoted(value)} will not do. {error} For an answer in words, give it as "
            "the solution and leave answer out."
        ) from None


def _part(values: dict[str, Any], id: str, source: Source) -> OwnPart:
    if isinstance(values.get("answer"), bool) and "options" not in values:
        values |= {"options": ["True", "False"], "answer": str(values["answer"])}
    if "options" in values:
        values |= _choice(values, source)
    elif "right" in values:
        raise InputError("It has right but no options. Add options, or use answer for a number.")
    elif "answer" in values:
        decimal = re.fullmatch(r"[-−]?\d*[.,](\d+)", str(values["answer"]).strip())
        values["decimals"] = len(decimal[1]) if decimal else 0
        values["answer"] = _number(values["answer"])
    if "key_points" in values and values.keys() & {"answer", "options"}:
        raise InputError("key_points are for an answer in words. Leave them or the answer out.")
    points = [source.markdown("key_points", text) for text in as_list(values.get("key_points", []))]
    if not re.fullmatch(r"[a-z0-9_]{1,40}", id := str(values.get("id", id))):
        raise InputError(f"The id {quoted(id)} will not do. Use up to 40 of a-z, 0-9 and _.")
    texts = {key: source.markdown(key, values[key]) for key in _TEXTS if key in values}
    return converted(values | texts | {"id": id, "key_points": points}, OwnPart)


def _parts(values: dict[str, Any], source: Source) -> list[OwnPart]:
    alone = {key: values.pop(key) for key in _ANSWER if key in values}
    if not (tables := as_list(values.pop("part", []))):
        return [_part(alone, "answer", source)]
    if alone:
        raise InputError(f"It has parts, so its {next(iter(alone))} belongs to one of those.")
    limits.at_most(len(tables), len(LETTERS), "parts")
    parts = []
    for letter, table in zip(LETTERS.lower(), tables, strict=False):
        with within(f"part ({letter})"):
            parts.append(_part(keyed(table, (*_TEXTS, *_ANSWER, "marks", "id")), letter, source))
            if not parts[-1].text:
                raise InputError("It has no text.")
    if len({part.id for part in parts}) < len(parts):
        raise InputError("Two parts have one id. Give each its own.")
    return parts


def _picture(name: Any, folder: Path) -> bytes:
    from byhand.formats.figures.own import PICTURE_BYTES, own_picture

    try:
        # Resolved, so that no link leads out of the folder either.
        path = (folder / str(name).replace("\\", "/")).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise InputError("It must lie in or below the quiz file's folder. Copy it there.")
        if not path.is_file():
            raise InputError("There is no such file in the quiz file's folder.")
        with path.open("rb") as file:
            return own_picture(file.read(PICTURE_BYTES + 1)).content
    except (ValueError, OSError, RuntimeError) as error:
        raise InputError(f"picture = {quoted(name)} will not do. {error}") from None


def read_one_off(values: dict[str, Any], source: Source, pictures: dict[str, bytes]) -> OneOff:
    """`values` has only `KEYS`. Its picture is added to `pictures`."""
    parts = _parts(values, source)
    values |= {key: source.markdown(key, values[key]) for key in _TEXTS if key in values}
    if not (values.setdefault("text", "") or parts[0].text):
        raise InputError("Its text is empty.")
    if "picture" in values:
        content = _picture(values["picture"], source.path.parent)
        values["picture"] = sha256(content).hexdigest()[:16]
        pictures[values["picture"]] = content
        limits.at_most(sum(map(len, pictures.values())), PICTURES_BYTES, "bytes of pictures")
    return structs.replace(converted(values | {"parts": []}, OneOff), parts=tuple(parts))
