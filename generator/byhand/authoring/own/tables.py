"""Reading an own question from its table in a quiz file or a bank."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.answers.picks import says_none
from byhand.answers.values import encode
from byhand.authoring.own.scope import FormulaError, about
from byhand.authoring.own.trial import tried
from byhand.authoring.own.variable_tables import formula_text, read_conditions, read_variables
from byhand.errors import InputError, quoted, within
from byhand.formulas.evaluating import Evaluator
from byhand.formulas.parsing import NAME, parsed
from byhand.formulas.tree import CONSTANTS
from byhand.reading.holes import HOLE
from byhand.reading.numbers import read_exact, with_decimal_point
from byhand.reading.pictures import PICTURE_BYTES, own_picture
from byhand.reading.quiz_values import Source, as_list, converted, keyed
from byhand.reading.signs import with_signs_as_text
from byhand.reading.text import tidied
from byhand.record.problem import LETTERS
from byhand.record.question import OneOff, OwnMistake, OwnPart, SharedData

_ANSWER = ("answer", "options", "right", "key_points", "mistakes", "mistake", "symbol")
_TEXTS = ("text", "solution", "hint")
KEYS = (*_TEXTS, *_ANSWER, "part", "picture", "alt", "precision", "variables", "where")
PICTURES_BYTES = 20_000_000
_MOST_MISTAKES = 20


def _place(named: Any, options: list[str]) -> int:
    """An option goes by its letter or its text. A number is never taken for a place."""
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


def _constant(written: str) -> str:
    """A number in any way that a student could type it, as a record stores it."""
    return str(encode(read_exact(with_decimal_point(tidied(written)))))


def _has_holes(table: Any) -> bool:
    """Whether some << >> holds a formula. With no variables, others may be just signs."""
    if isinstance(table, dict | list):
        return any(map(_has_holes, table.values() if isinstance(table, dict) else table))
    for hole in HOLE.finditer(table) if isinstance(table, str) else ():
        with suppress(InputError):
            return bool(parsed(hole[1]))
    return False


class _PartReader:
    """`names` are the variables and the parts that a formula may use."""

    def __init__(self, source: Source, names: Collection[str], has_holes: bool) -> None:
        self._source, self._names, self._has_holes = source, set(names), has_holes

    def text(self, key: str, value: Any) -> str:
        return self._source.markdown(key, value, self._has_holes)

    def _uses_names(self, written: str) -> bool:
        return not self._names.isdisjoint(re.findall(rf"(?<![A-Za-z\\]){NAME}", written))

    def _options(self, typed: list[Any]) -> list[str]:
        if not 2 <= len(typed) <= len(LETTERS):
            raise InputError(f"options must be a list of 2 to {len(LETTERS)} texts.")
        texts = (str(option) if isinstance(option, int | float) else option for option in typed)
        options = [" ".join(self.text("options", text).split()) for text in texts]
        if len(set(options) - {""}) < len(options):
            raise InputError("An option is empty, or the same as another. Give each its own text.")
        return options

    def _is_formula(self, right: Any, options: list[str]) -> bool:
        with suppress(InputError):
            return not _place(right, options)
        return self._uses_names(str(right)) and not (len(str(right)) == 1 and right in LETTERS)

    def _choice(self, values: dict[str, Any]) -> dict[str, Any]:
        options = self._options(as_list(values["options"]))
        if ("right" in values) == ("answer" in values):
            raise InputError('Name the right options once: right = "B", or right = ["A", "C"].')
        right = values.pop("right" if "right" in values else "answer")
        none = next((x for x in options if x[0].isalpha() and says_none(x)), None)
        if none and isinstance(right, list):
            raise InputError(
                f'The paper adds "None of these" itself. Leave {quoted(none)} out; '
                "if no option is right, write right = []."
            )
        if any(self._is_formula(one, options) for one in as_list(right)):
            return {"options": options, "formula": formula_text(right)}
        if isinstance(right, list):
            return {"options": options, "right": sorted({_place(one, options) for one in right})}
        return {"options": options, "right": _place(right, options)}

    def _answer(self, value: Any) -> dict[str, Any]:
        written = re.sub(r"^<<([^<>]*)>>$", r"\1", formula_text(value)).strip()
        if self._uses_names(written):
            return {"formula": written, "decimals": _places_rounded_to(written)}
        try:
            answer = _constant(written)
        except InputError as error:
            with suppress(InputError):
                if {*parsed(written).names()} <= {*CONSTANTS}:
                    return {"formula": written}
            if self._has_holes:
                return {"formula": written}
            raise InputError(
                f"answer = {quoted(value)} will not do. {error} For an answer in words, give it as "
                "the solution and leave answer out."
            ) from None
        decimal = re.fullmatch(r"[-−]?\d*[.,](\d+)", written)
        fields = {"answer": answer, "decimals": len(decimal[1]) if decimal else 0}
        # A sum of plain numbers has working too.
        with suppress(InputError):
            node = parsed(written)
            is_a_sum = any(x.sort in ("+", "*", "^") for x in node.walk()) and not node.names()
            if is_a_sum and encode(Evaluator({})(node)) == answer:
                return fields | {"formula": written}
        return fields

    def _mistake(self, table: Any, usual_id: str, options: list[str]) -> OwnMistake:
        values = keyed(table, ("answer", "says", "id", "name"))
        if "answer" not in values:
            raise InputError('Write a mistake as { answer = "a + b", says = "You added them." }.')
        id = re.sub(r"[- ]", "_", str(values.get("id", values.get("name", usual_id))).lower())
        _check_id(id)
        written = formula_text(values["answer"])
        if options and not any(self._is_formula(x, options) for x in as_list(values["answer"])):
            letters = [LETTERS[_place(one, options) - 1] for one in as_list(values["answer"])]
            written = json.dumps(letters if isinstance(values["answer"], list) else letters[0])
        says = " ".join(self.text("says", values.get("says", "")).split())
        return OwnMistake(id=id, formula=written, says=says)

    def part(self, values: dict[str, Any], id: str) -> OwnPart:
        if isinstance(values.get("answer"), bool) and "options" not in values:
            values |= {"options": ["True", "False"], "answer": str(values["answer"])}
        if "key_points" in values and values.keys() & {"answer", "options"}:
            raise InputError("key_points are for an answer in words. Leave them or the answer out.")
        slips = [*as_list(values.pop("mistakes", [])), *as_list(values.pop("mistake", []))]
        if slips and not values.keys() & {"answer", "options"}:
            raise InputError("It has mistakes but no answer. Add the right one.")
        if "options" in values:
            values |= self._choice(values)
        elif "right" in values:
            raise InputError(
                "It has right but no options. Add options, or use answer for a number."
            )
        elif "answer" in values:
            values |= self._answer(values.pop("answer"))
        _check_id(id := str(values.get("id", id)))
        limits.at_most(len(slips), _MOST_MISTAKES, "mistakes in a part")
        options = values.get("options", [])
        mistakes = (self._mistake(x, f"{id}_{n}", options) for n, x in enumerate(slips, 1))
        points = [self.text("key_points", x) for x in as_list(values.get("key_points", []))]
        values |= {key: self.text(key, values[key]) for key in _TEXTS if key in values}
        if symbol := str(values.get("symbol", "")).strip("$ "):
            values["symbol"] = self._source.markdown("symbol", f"${symbol}$").strip("$")
        part = converted(values | {"id": id, "key_points": points}, OwnPart)
        return structs.replace(part, mistakes=tuple(mistakes))

    def parts(self, values: dict[str, Any]) -> list[OwnPart]:
        alone = {key: values.pop(key) for key in _ANSWER if key in values}
        if not (tables := as_list(values.pop("part", []))):
            return [self.part(alone, "answer")]
        if alone:
            raise InputError(f"It has parts, so its {next(iter(alone))} belongs to one of those.")
        limits.at_most(len(tables), len(LETTERS), "parts")
        ids = (str(keyed(x).get("id", a)) for a, x in zip(LETTERS.lower(), tables, strict=False))
        self._names |= {id for id in ids if id not in CONSTANTS}
        parts = []
        for letter, table in zip(LETTERS.lower(), tables, strict=False):
            with within(f"part ({letter})"):
                if misplaced := keyed(table).keys() & {"variables", "where", "given"}:
                    raise InputError(f"Move {misplaced.pop()} above the first [[question.part]].")
                parts.append(self.part(keyed(table, (*_TEXTS, *_ANSWER, "marks", "id")), letter))
                if not parts[-1].text:
                    raise InputError("It has no text.")
        if len({part.id for part in parts}) < len(parts):
            raise InputError("Two parts have one id. Give each its own.")
        return parts


def _places_rounded_to(written: str) -> int:
    with about("answer =", written, "answer"):
        places = re.search(r", *(\d\d?) *\)$", written)
        return int(places[1]) if places and parsed(written).calls("round") else 0


def _check_id(id: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_]{1,40}", id):
        raise InputError(f"The id {quoted(id)} will not do. Use up to 40 of a-z, 0-9 and _.")


def _picture(name: Any, folder: Path) -> bytes:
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


@contextmanager
def with_its_line(source: Source) -> Iterator[None]:
    """An error about a formula says which line of the file holds it."""
    try:
        yield
    except FormulaError as error:
        line = source.line_of_formula(error.written, error.name)
        raise InputError(f"On {line}, {error}") from None


def checked(own: OneOff, source: Source) -> OneOff:
    """The question with the types of its answers, once some draws of it have come out well."""
    with with_its_line(source):
        own, draws = tried(own)
        for solver in draws:
            for text in solver.scope.texts:
                with about("the text", HOLE.findall(text)[0].join(("<<", ">>"))):
                    source.check(solver.filled(text))
    return own


def read_one_off(
    values: dict[str, Any],
    source: Source,
    pictures: dict[str, bytes],
    data: SharedData | None = None,
) -> OneOff:
    """`values` has only `KEYS`. Its picture is added to `pictures`."""
    data = data or SharedData(id="")
    with with_its_line(source):
        own = read_variables(values.pop("variables", {}), lambda x: source.markdown("variables", x))
        if twice := dict(own).keys() & dict(data.variables).keys():
            raise InputError(f"{twice.pop()} is a variable of its data too. Keep one.")
        variables = (*data.variables, *own)
        where = (*data.where, *read_conditions(values.pop("where", [])))
        has_holes = bool(variables) or _has_holes(values)
        names = {piece for name, _ in variables for piece in name.split(".")}
        reader = _PartReader(source, names, has_holes)
        parts = reader.parts(values)
    ids = [mistake.id for part in parts for mistake in part.mistakes]
    if len(set(ids)) < len(ids):
        raise InputError("Two mistakes have one name. Give each its own.")
    values |= {key: reader.text(key, values[key]) for key in _TEXTS if key in values}
    values["text"] = "\n\n".join(filter(None, (data.text, values.get("text", ""))))
    if not (values["text"] or parts[0].text):
        raise InputError("Its text is empty.")
    if "picture" in values:
        content = _picture(values["picture"], source.path.parent)
        values["picture"] = sha256(content).hexdigest()[:16]
        pictures[values["picture"]] = content
        limits.at_most(sum(map(len, pictures.values())), PICTURES_BYTES, "bytes of pictures")
    fields = {"parts": [], "variables": variables, "where": where, "has_holes": has_holes}
    return checked(structs.replace(converted(values | fields, OneOff), parts=tuple(parts)), source)
