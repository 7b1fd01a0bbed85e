"""The common stem of questions that share their data, which a paper prints once.

A stored problem is whole, since it may be met alone. Its stem is found here, as it is printed.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import UNSET, structs

from byhand.record.problem import Problem

_NOT_PROSE = ("|", "$$", "- ", "1. ", "![", "```")
# A sentence runs to a full stop that is outside its formulas and comes before a capital.
_SENTENCE = re.compile(r"(?:\\.|\$[^$]*\$|.)+?(?:\.\s+(?=[A-Z])|\Z)", re.DOTALL)


class UnderStem(Problem, frozen=True, kw_only=True):
    """The first question of a group, with the Markdown that stands above its heading."""

    stem: str


def _pieces(block: str) -> list[str]:
    """The sentences of a paragraph. Any other block is one piece."""
    if block.startswith(_NOT_PROSE):
        return [block]
    return [sentence.strip() for sentence in _SENTENCE.findall(block)]


def _all_pieces(question: str) -> set[str]:
    return {piece for block in question.split("\n\n") for piece in _pieces(block)}


def _parted(question: str, common: Container[str]) -> tuple[str, str]:
    """The common sentences that open its paragraphs, with its common tables; and the rest.

    A formula or a list stays with the sentence that leads up to it.
    """
    blocks = question.split("\n\n")
    taken, kept = [], []
    follows_taken = True
    for block, after in zip(blocks, [*blocks[1:], ""], strict=True):
        pieces = _pieces(block)
        count = next((n for n, piece in enumerate(pieces) if piece not in common), len(pieces))
        if block.startswith("![") or (block.startswith(_NOT_PROSE[1:]) and not follows_taken):
            count = 0
        elif after.startswith(("$$", "- ", "1. ")) and after not in common:
            count = min(count, len(pieces) - 1)
        taken.append(" ".join(pieces[:count]))
        kept.append(" ".join(pieces[count:]) if count else block)
        follows_taken = count == len(pieces)
    return "\n\n".join(filter(None, taken)), "\n\n".join(filter(None, kept))


def _under_one_stem(group: Sequence[Problem], start: int) -> Iterator[Problem]:
    first, *later = group
    said_again = {piece for problem in later for piece in _all_pieces(problem.question)}
    stem, rest = _parted(first.question, said_again)
    if not stem:
        yield from group
        return
    numbers = f"{start} {'to' if later[1:] else 'and'} {start + len(later)}"
    heading = f"**Common data for questions {numbers}.**" + (
        "\n\n" if stem.startswith(_NOT_PROSE) else " "
    )
    alone = structs.replace(first, question=rest, data=UNSET)
    yield UnderStem(**structs.asdict(alone), stem=heading + stem)
    for problem in later:
        taken, rest = _parted(problem.question, _all_pieces(stem))
        pointer = f"Use the data above question {start}." * bool(taken)
        gap = "\n\n" if rest.startswith(_NOT_PROSE) else " "
        yield structs.replace(problem, question=f"{pointer}{gap}{rest}".strip(), data=UNSET)


def with_stems_once(problems: Iterable[Problem]) -> list[Problem]:
    """A paper's problems as it prints them. Those that are so already stay as they are."""
    printed: list[Problem] = []
    for data, neighbours in groupby(problems, lambda problem: problem.data):
        group = list(neighbours)
        printed += _under_one_stem(group, len(printed) + 1) if data else group
    return printed
