"""The names of an own question: what each stands for, and the order in which they are found."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from byhand.errors import InputError, quoted, unknown
from byhand.formulas.notation import symbol_for
from byhand.formulas.parsing import parsed
from byhand.formulas.tree import CONSTANTS, Node, Undefined, literal
from byhand.reading.holes import HOLE
from byhand.reading.numbers import read_stored
from byhand.record.problem import LETTERS
from byhand.record.question import OneOff, OwnPart

# A part's id follows this, so that it can never be taken for a variable.
PART = "#"


class FormulaError(InputError):
    """`written` is the formula as the file has it, and `name` the key that it stands under."""

    def __init__(self, message: str = "", written: str = "", name: str = "") -> None:
        super().__init__(message)
        self.written, self.name = written, name
        # Whether other numbers might have done.
        self.is_chance = False


@contextmanager
def about(place: str, written: str, name: str = "") -> Iterator[None]:
    """An error in the block says which formula it is about."""
    try:
        yield
    except FormulaError:
        raise
    except InputError as error:
        fault = FormulaError(f"{place} {quoted(written, 60)}: {error}", written, name)
        fault.is_chance = isinstance(error, Undefined)
        raise fault from None


def _formula_of(part: OwnPart) -> Node | None:
    if part.formula:
        return parsed(part.formula)
    return None if part.answer is None else literal(read_stored(part.answer))


def texts_of(own: OneOff) -> Iterator[str]:
    yield from (own.text, own.solution, own.hint)
    for part in own.parts:
        yield from (part.text, part.solution, part.hint, *part.options, *part.key_points)
        yield from (mistake.says for mistake in part.mistakes)


class Scope:
    """Reads every formula of a question, and refuses an unknown name or a circle."""

    def __init__(self, own: OneOff) -> None:
        self.own = own
        self.parts = {PART + part.id: part for part in own.parts}
        self.letters = dict(zip(self.parts, LETTERS.lower(), strict=False))
        # What each formula is called in a message, its text, and its key in the file.
        self.places = {name: (f"{name} =", text, name) for name, text in own.variables}
        self.places |= {key: ("answer =", x.formula, "answer") for key, x in self.parts.items()}
        self._meanings = self._names()
        self.formulas: dict[str, Node] = {}
        for name, place in self.places.items():
            with about(*place):
                node = _formula_of(self.parts[name]) if name in self.parts else parsed(place[1])
                if node:
                    self.formulas[name] = self.resolved(node, may_draw=name not in self.parts)
        self.drawn = [name for name, node in self.formulas.items() if node.is_random]
        self.conditions = {text: self.read("where =", text, "where") for text in own.where}
        self.mistakes = {
            (key, mistake): self.read("answer =", mistake.formula, "mistakes")
            for key, part in self.parts.items()
            for mistake in part.mistakes
        }
        self.texts = [text for text in texts_of(own) if self.holes(text)]
        asked = (own.text, *(x for part in own.parts for x in (part.text, *part.options)))
        # What the paper prints, and the names that it prints alone.
        self.printed = [node for text in asked for node in self.holes(text)]
        self.shown = {name for node in self.printed if (name := shown_name(node))}
        self.symbols = self._symbols()
        self._join_parts_to_their_names()
        self.needs = self._needs()
        self._check_order()

    def _names(self) -> dict[str, str]:
        """A variable hides a part of its name. A row's column needs no `row.` if it is unique."""
        variables = [name for name, _ in self.own.variables]
        answered = (key for key, part in self.parts.items() if part.formula or part.answer)
        meanings = {key[1:]: key for key in answered if key[1:] not in CONSTANTS}
        columns = [name.rpartition(".")[2] for name in variables]
        meanings |= {x: n for x, n in zip(columns, variables, strict=True) if columns.count(x) == 1}
        return meanings | dict(zip(variables, variables, strict=True))

    def resolved(self, node: Node, may_draw: bool = False) -> Node:
        """The formula with each name as it is known here."""
        if node.is_random and not may_draw:
            raise InputError("It draws at random. Do that in a variable, and use its name here.")
        for name in node.names():
            if name in self._meanings:
                node = node.substituted(name, Node("name", detail=self._meanings[name]))
            elif name not in CONSTANTS:
                raise self._unknown(name)
        return node

    def _unknown(self, name: str) -> InputError:
        known = [x for x in self._meanings if "." not in x and self._meanings[x] != PART + "answer"]
        if name[1:] and all(letter in known for letter in name):
            return InputError(
                f"Unknown name {quoted(name)}. For a product, write {'*'.join(name)}."
            )
        names = f"The names are {', '.join(known)}. " * bool(known)
        remedy = f"{names}Give {name} under variables; a word needs quotes of its own."
        return unknown("name", name, known if name[2:] else (), remedy)

    def read(self, place: str, text: str, name: str = "") -> Node:
        with about(place, text, name):
            return self.resolved(parsed(text))

    def holes(self, text: str) -> list[Node]:
        found = []
        for hole in HOLE.finditer(text) if self.own.has_holes else ():
            with about("the text", hole[0]):
                found.append(self.resolved(parsed(hole[1])))
        return found

    def _symbols(self) -> dict[str, str]:
        """A part whose id is only its letter has no symbol, unless the author gives one."""
        return {
            key: part.symbol or symbol_for(part.id)
            for key, part in self.parts.items()
            if part.symbol or part.id not in (self.letters[key], "answer")
        }

    def is_unnamed(self, key: str) -> bool:
        return key not in self.symbols

    def _variable_asked_for(self, key: str) -> str:
        """Return the variable that a part's answer names, or whose formula it repeats."""
        node = self.formulas.get(key)
        if node and node.sort == "name":
            return str(node.detail)
        twins = (name for name, _ in self.own.variables if self.formulas[name] == node)
        return next(twins, "") if node and node.names() else ""

    def _join_parts_to_their_names(self) -> None:
        """A part whose answer is just a named value takes its place, for follow-through."""
        for key, part in self.parts.items():
            name = "" if part.options else self._variable_asked_for(key)
            is_on_the_way = name in self.formulas and name not in (*self.drawn, *self.shown)
            is_variable = name not in self.parts and "." not in name
            if is_on_the_way and is_variable and not self._is_used_before(name, key):
                self.formulas[key], self.places[key] = self.formulas[name], self.places[name]
                self.formulas[name] = Node("name", detail=key)
                self.symbols[key] = part.symbol or symbol_for(name)

    def _is_used_before(self, name: str, key: str) -> bool:
        """Whether an earlier part, a draw or the wording needs the named value."""
        needs = self._needs()
        earlier = list(self.parts)[: list(self.parts).index(key)]
        users = (*earlier, *self.drawn, *(x for node in self.printed for x in node.names()))
        return any(name in needs.get(user, ()) for user in users)

    def _needs(self) -> dict[str, tuple[str, ...]]:
        """For each name, all that must be worked out for it in their order, and then itself."""
        uses = {
            name: [used for used in node.names() if used in self.formulas]
            for name, node in self.formulas.items()
        }
        try:
            order = list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
            with about(*self.places[circle[0]]):
                names = " needs ".join(name.removeprefix(PART) for name in circle)
                raise InputError(f"It goes round in a circle: {names}.") from None
        needs: dict[str, tuple[str, ...]] = {}
        for name in order:
            needs[name] = (*dict.fromkeys(x for used in uses[name] for x in needs[used]), name)
        return needs

    def needed_by(self, node: Node) -> list[str]:
        return list(dict.fromkeys(x for name in node.names() for x in self.needs.get(name, ())))

    def parts_behind(self, name: str) -> list[str]:
        return [used for used in self.needs[name][:-1] if used in self.parts]

    def _check_order(self) -> None:
        for name in self.formulas:
            with about(*self.places[name]):
                for part in self.parts_behind(name):
                    if name in self.drawn:
                        raise InputError(f"A draw cannot use the answer {part[1:]}. Use where.")
                    if name in self.parts and self.letters[part] > self.letters[name]:
                        raise InputError(f"It uses the later part {part[1:]}. Put that one first.")


def shown_name(node: Node) -> str:
    """Return the name whose value a << >> prints, or nothing if it prints another formula."""
    node = node.operands[0] if node.calls("frac", "column", "listed") else node
    return node.detail if node.sort == "name" else ""


@lru_cache(maxsize=512)
def scope_of(own: OneOff) -> Scope:
    return Scope(own)
