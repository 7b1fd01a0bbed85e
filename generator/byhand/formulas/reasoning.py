"""The sentences that say why a formula's conditions are true or false."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from byhand.formulas.evaluating import Evaluator
from byhand.formulas.notation import RELATIONS, Writer, value_text
from byhand.formulas.tree import Node
from byhand.formulas.working import CONDITIONS, Worker, is_plain_fraction
from byhand.maths.exact import leaves
from byhand.writing import phrases

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Reasoner:
    """Explains formulas, from the `values` and the `symbols` of their names."""

    def __init__(self, values: Mapping[str, Any], symbols: Mapping[str, str], places: int) -> None:
        self._values, self._write = values, Writer(symbols)
        self._worker = Worker(values, symbols, places)

    def _holds(self, condition: Node) -> bool:
        return Evaluator(self._values).holds(condition)

    def _true_relations(self, comparison: Node) -> Iterator[str]:
        """Yield how the values compare. That two are equal needs no saying."""
        pairs = pairwise(map(self._worker.value, comparison.operands))
        for relation, (a, b) in zip(comparison.detail, pairs, strict=True):
            holds = Evaluator(self._values).relation_holds(relation, a, b)
            if isinstance(holds, bool) and not isinstance(a, str):
                # Between two single values, a relation by entries is the usual one.
                relation = relation.removeprefix(".")
                if (true := relation if holds else _OPPOSITES[relation]) != "==":
                    yield value_text(a) + RELATIONS[true] + value_text(b)

    def _asides(self, node: Node) -> list[str]:
        asides = dict.fromkeys(self._worker.asides(self._worker.decided(node, [])))
        return [self._worker.equation("", aside) for aside in asides]

    def _facts(self, condition: Node) -> Iterator[str]:
        """Yield true statements, as TeX, from which a condition is settled."""
        if condition.sort in ("and", "or", "not"):
            for operand in condition.operands:
                yield from self._facts(operand)
                if self._worker.value(operand) is (condition.sort == "or"):
                    return
        elif condition.calls("all", "any"):
            for operand in condition.operands:
                yield from self._facts(operand)
        elif condition.sort == "compare" and isinstance(self._worker.value(condition), tuple):
            for entry in self._worker.entries(condition):
                yield from self._facts(entry)
        elif condition.sort != "for":
            for operand in condition.operands:
                is_a_sum = operand.operands and not is_plain_fraction(operand)
                if is_a_sum and operand.sort not in (*CONDITIONS, "for", "span"):
                    yield from self._asides(operand)
                    yield self._worker.equation("", operand)
            if condition.sort == "compare":
                yield from self._true_relations(condition)

    def _reason(self, condition: Node) -> str:
        """Return the sentences that say why a condition is true or false."""
        verdicts = phrases.listed(str(x).lower() for x in leaves(self._worker.value(condition)))
        stated = f"${self._write(condition).strip()}$" if condition.names() else "it"
        facts = phrases.math(self._facts(condition))
        if any(fact.count("=") > 1 for fact in facts):
            return f"We have {phrases.listed(facts)}. So {stated} is {verdicts}."
        start = f"Since {phrases.listed(facts)}," if facts else "We know that"
        return f"{start} {stated} is {verdicts}."

    def paragraphs(self, symbol: str, node: Node) -> tuple[str, str]:
        """Return the sentences that settle a formula's choices, and its equation if it has one."""
        conditions: list[Node] = []
        decided = self._worker.decided(node, conditions)
        entries = leaves(self._worker.value(node))
        if entries and all(isinstance(x, bool) for x in entries) and decided.sort != "value":
            conditions += decided.operands if decided.sort == "list" else [decided]
        sentences = list(dict.fromkeys(map(self._reason, conditions)))
        if any(isinstance(entry, str | bool) for entry in entries):
            return " ".join(sentences), ""
        if asides := phrases.math(self._asides(decided)):
            sentences.append(f"First, {phrases.listed(asides)}.")
        return " ".join(sentences), self._worker.equation(symbol, decided)
