"""Reading a tree, or some questions, as a student types them."""

import re
from typing import Any

from byhand import kit, limits
from byhand.errors import quoted
from byhand.kit.expressions import tidied

from ..algorithms.trees import Fork, Question, Tree, forks_of

MOST_QUESTIONS = 63
TREE_EXAMPLE = '"if x1 < 3 then 0 else if x2 <= 5 then 1 else 0"'

_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?(?:/\d+)?"
_QUESTION = re.compile(rf"(?i)\b(?:[xf] ?(\d\d?)|([xy])) ?([<>]=?) ?({_NUMBER})")
_TOKEN = re.compile(rf"(?i){_QUESTION.pattern.removeprefix('(?i)')}|[-+]?\w+(?:[-.]\w+)*|\S")
# A leaf may be written as "predict 1", "class 1" or "return y = 1".
_BEFORE_A_CLASS = re.compile(r"(?i)\b(?:(?:predict|return|class|label)\b(?! (?:else|elif)\b)|y ?=)")
_SIGNS = {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", r"\leq": "<=", r"\geq": ">="}
_SIGNS |= {r"\le": "<=", r"\ge": ">=", r"\lt": "<", r"\gt": ">"}
_KEYWORDS = ("if", "then", "else", "elif")


def _plain(text: str) -> str:
    for sign, typed in _SIGNS.items():
        text = text.replace(sign, typed)
    return " ".join(tidied(text).split())


def _question(text: str) -> Question | None:
    if not (found := _QUESTION.fullmatch(text)):
        return None
    number, letter, relation, threshold = found.groups()
    feature = int(number) if number else 1 + "xy".index(letter.lower())
    if not 1 <= feature <= limits.DIMENSIONS:
        raise kit.InputError(f"{quoted(text)} names no feature. Use x1 to x{limits.DIMENSIONS}.")
    return Question(feature - 1, relation, kit.read_rational(threshold))


def read_questions(raw: Any) -> tuple[Question, ...]:
    """Questions such as "x1 < 3, x2 >= 5". A bare number t stands for x1 <= t."""
    text = ", ".join(map(str, raw)) if isinstance(raw, list | tuple) else raw
    if not (isinstance(text, str) and re.search("[<>]", _plain(text))):
        questions = [Question(0, "<=", number) for number in kit.read_numbers(raw)]
    else:
        questions = []
        for piece in filter(str.strip, re.split(r"[,;\n]", text)):
            if not (question := _question(_plain(piece).rstrip("? "))):
                raise kit.InputError(f'{quoted(piece)} is no question. Write it as "x1 < 3".')
            questions.append(question)
    limits.at_most(len(questions), MOST_QUESTIONS, "questions")
    return tuple(dict.fromkeys(questions))


class _TreeReader:
    """Reads "if Q then A else B", "if Q: A elif Q: B else: C" and "Q ? A : B"."""

    def __init__(self, text: str) -> None:
        text = _BEFORE_A_CLASS.sub(" ", re.sub("['`]", "", _plain(text)))
        self.tokens = [token[0] for token in _TOKEN.finditer(text) if token[0] not in ",;."]
        # This also keeps the depth of the reading within Python's limit.
        limits.at_most(len(self.tokens), 12 * MOST_QUESTIONS, "words and signs in the tree")
        self.tokens.reverse()

    def takes(self, *words: str) -> bool:
        """Moves past the next token if it is one of these words."""
        is_next = bool(self.tokens) and self.tokens[-1].lower() in words
        if is_next:
            self.tokens.pop()
        return is_next

    def lacks(self, what: str) -> kit.InputError:
        found = f"has {quoted(' '.join(self.tokens[:-4:-1]))}" if self.tokens else "ends"
        return kit.InputError(
            f"The tree {found} where {what} should come. Write it as {TREE_EXAMPLE}, "
            "with the features called x1, x2 and so on."
        )

    def question(self) -> Question:
        is_bracketed = self.takes("(")
        if not (self.tokens and (question := _question(self.tokens[-1]))):
            raise self.lacks("a question")
        self.tokens.pop()
        if is_bracketed and not self.takes(")"):
            raise self.lacks("a closing bracket")
        return question

    def tree(self) -> Tree:
        if self.takes("(", "[", "{"):
            inner = self.tree()
            if not self.takes(")", "]", "}"):
                raise self.lacks("a closing bracket")
            return inner
        if self.takes("if", "elif") or (self.tokens and _question(self.tokens[-1])):
            question = self.question()
            self.takes("then", "?", ":")
            yes = self.tree()
            if self.takes("else"):
                self.takes(":")
            elif not (self.takes(":") or [token.lower() for token in self.tokens[-1:]] == ["elif"]):
                raise self.lacks('"else"')
            return Fork(question, yes, self.tree())
        word = self.tokens[-1] if self.tokens else ""
        if not re.search(r"\w|^[-+]$", word) or word.lower() in _KEYWORDS:
            raise self.lacks("a class or a question")
        return kit.read_classes([self.tokens.pop()])[0]


def read_tree(raw: Any) -> Fork:
    if not isinstance(raw, str):
        raise kit.InputError(f"{quoted(raw)} is no tree. Write it as {TREE_EXAMPLE}.")
    reader = _TreeReader(raw)
    tree = reader.tree()
    if reader.tokens:
        raise reader.lacks("its end")
    if not isinstance(tree, Fork):
        raise kit.InputError(f"The tree asks no question. Write it as {TREE_EXAMPLE}.")
    limits.at_most(len(list(forks_of(tree))), MOST_QUESTIONS, "questions in the tree")
    return tree
