"""An own question's sentences on one paper, with the working that its author left to us."""

from collections.abc import Iterator, Sequence

from byhand.answers.values import encode
from byhand.authoring.kind import OwnWording
from byhand.authoring.own.scope import PART
from byhand.authoring.own.solving import TRUTHS, Solver, type_for
from byhand.escaping import markdown_text
from byhand.formulas.notation import Writer, symbol_for, value_text
from byhand.formulas.reasoning import Reasoner
from byhand.formulas.tree import Node
from byhand.maths.exact import leaves
from byhand.record.figure import Figure
from byhand.record.problem import LETTERS, Interim, Step
from byhand.record.question import OwnPart
from byhand.writing.phrases import listed

# A longer value is not said again before it is used: the question has it.
_LONGEST_RECALLED = 60


def _prompt(part: OwnPart, text: str) -> str:
    if not part.options or (part.options == TRUTHS and type_for(part) == "choice"):
        return text
    # A sentence put straight after a table would join its last row.
    lead = text and text + ("\n\n" if "\n" in text else " ")
    return lead + ("Choose one option." if type_for(part) == "choice" else "Tick all that apply.")


class _Steps:
    """A step for each part, and before it one for each named value that it is the first to need."""

    def __init__(self, solver: Solver, places: int, asked: Sequence[str]) -> None:
        self._solver, self._scope = solver, solver.scope
        # The paper letters only the parts that it asks. Any other goes by its number.
        keys = [PART + id for id in asked] or self._scope.parts
        self._letters = dict(zip(keys, LETTERS.lower(), strict=False))
        self.symbols = self._scope.symbols | {
            key: rf"\text{{({self._letters.get(key, place)})}}"
            for place, key in enumerate(self._scope.parts, 1)
            if self._scope.is_unnamed(key)
        }
        self._reasoner = Reasoner(solver.values, self.symbols, places)
        # The names whose values the working has stated.
        self._known: set[str] = set()

    def label(self, key: str) -> str:
        if key not in self._letters:
            return f"Step ({list(self._scope.parts).index(key) + 1})"
        return f"Part ({self._letters[key]})" if len(self._letters) > 1 else "Working"

    def _symbol(self, name: str) -> str:
        return self.symbols.get(name) or symbol_for(name)

    def _is_on_the_way(self, name: str) -> bool:
        scope = self._scope
        is_given = name in (*scope.drawn, *scope.shown, *scope.parts) or "." in name
        return not is_given and bool(scope.formulas[name].operands and scope.formulas[name].names())

    def _on_the_way(self, node: Node) -> Iterator[str]:
        for name in node.names():
            if name in self._scope.formulas and name not in self._known:
                if self._is_on_the_way(name):
                    self._known.add(name)
                    yield from self._on_the_way(self._scope.formulas[name])
                    yield name
                elif self._scope.formulas[name].detail in self._scope.parts:
                    self._known.add(name)

    def _recalled(self, node: Node) -> str:
        """Says what the symbols stand for, the first time that they are used."""
        new = [name for name in node.names() if name in self._solver.values]
        new = [name for name in new if name not in self._known and name not in self._scope.parts]
        self._known.update(new)
        pairs = ((self._symbol(name), value_text(self._solver.values[name])) for name in new)
        stated = [f"${symbol}={text}$" for symbol, text in pairs if len(text) <= _LONGEST_RECALLED]
        return f"Here {listed(stated)}." if stated else ""

    def _text(self, symbol: str, node: Node) -> str:
        reasons, equation = self._reasoner.paragraphs(symbol, node)
        is_worked = any(sign in equation for sign in ("=", r"\approx"))
        sentences = " ".join(filter(None, (self._recalled(node), reasons)))
        return "\n\n".join(filter(None, (sentences, f"$${equation}$$" * is_worked)))

    def _named_step(self, name: str) -> Step:
        symbol, value = self._symbol(name), self._solver.named(name)
        is_numeric = value != () and not any(isinstance(x, str | bool) for x in leaves(value))
        text = self._text(symbol, self._scope.formulas[name])
        if not is_numeric:
            text = f"{text} So ${symbol}$ is ${value_text(value)}$.".strip()
        interims = (Interim(f"The value of ${symbol}$", encode(value)),) if is_numeric else ()
        label = _as_label(name) if symbol.startswith(r"\text") else f"Find ${symbol}$"
        return Step(label, text, interims=interims)

    def of_part(self, key: str) -> Iterator[Step]:
        scope, part = self._scope, self._scope.parts[key]
        node = scope.formulas[key]
        if not (node.names() or part.answer is None or _is_a_sum(node)):
            return
        self._solver.named(key)
        yield from map(self._named_step, list(self._on_the_way(node)))
        text = self._text("" if scope.is_unnamed(key) else self._symbol(key), node)
        if part.options and part.options != TRUTHS and type_for(part) == "choice":
            chosen = self._solver.options(part)[self._solver.answer(key) - 1].text
            text += ("\n\n" if text.endswith("$$") else " ") + f"So the answer is: {chosen}"
            text += "." * (not chosen.endswith((".", "?", "!")))
        if text := text.strip():
            yield Step(self.label(key), text, (part.id,))


def _is_a_sum(node: Node) -> bool:
    """Whether a formula with no names has anything to work out, as 35/6 and sqrt(2) have not."""
    return sum(x.sort != "neg" and bool(x.operands) for x in node.walk()) > 1 or (
        node.sort in ("+", "*", "^")
    )


def _as_label(name: str) -> str:
    words = markdown_text(name.replace("_", " ").strip())
    return words[:1].upper() + words[1:]


def _steps(solver: Solver, written: _Steps) -> Iterator[Step]:
    """Words to be judged have their solution as their answer, so no step says it again."""
    scope, own = solver.scope, solver.scope.own
    in_words = [type_for(part) == "text" for part in own.parts]
    if own.solution and (own.parts[1:] or not in_words[0] or own.parts[0].solution):
        left = tuple(part.id for part in own.parts if not part.solution)
        yield Step("", solver.filled(own.solution), left)
    for (key, part), is_words in zip(scope.parts.items(), in_words, strict=True):
        if part.solution and not is_words:
            yield Step(written.label(key), solver.filled(part.solution), (part.id,))
        elif part.formula and not own.solution:
            yield from written.of_part(key)


def worded(solver: Solver, places: int, asked: Sequence[str]) -> OwnWording:
    """A picture is only named here. The record or the bank holds its file."""
    scope, own, written = solver.scope, solver.scope.own, _Steps(solver, places, asked)
    steps, alt = list(_steps(solver, written)), " ".join(own.alt.split()) or "A picture"
    link = own.picture and f"\n\n![{markdown_text(alt)}](figure:{own.picture})"
    hints = {part.id: solver.filled(part.hint) for part in own.parts}
    sections = {
        "question": (solver.filled(own.text) + link).lstrip(),
        "hint": solver.filled(own.hint) or " ".join(filter(None, hints.values())),
        "solution": "\n\n".join(step.markdown for step in steps),
    }
    for part in own.parts:
        sections[f"ask_{part.id}"] = _prompt(part, solver.filled(part.text))
        sections[f"hint_{part.id}"] = hints[part.id]
        for mistake in part.mistakes:
            node = scope.mistakes[PART + part.id, mistake]
            usual = f"You worked out ${Writer(written.symbols)(node).strip()}$ instead."
            sections[f"mistake_{mistake.id}"] = solver.filled(mistake.says) or usual
    return OwnWording(sections, steps, {own.picture: Figure(alt, "picture")} if own.picture else {})
