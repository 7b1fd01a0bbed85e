"""Reading a formula's text into a tree. Nothing in it is ever run as code."""

import json
import re
from collections.abc import Callable
from functools import lru_cache

from byhand.errors import InputError, quoted, unknown
from byhand.formulas.functions import FUNCTIONS
from byhand.formulas.tree import BY_ENTRY, DEEPEST, DRAWS, LONGEST, Node, call, literal
from byhand.maths.exact import Q
from byhand.reading.expressions import evaluate

NAME = r"[^\W\d]\w*"
KEYWORDS = ("and", "or", "not", "if", "then", "else", "for", "in", "true", "false", "True", "False")
_TOKEN = re.compile(
    rf"""\.\.\.?|(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|{NAME}(?:\.(?!T\b){NAME})?"""
    r"""|"(?:\\.|[^"\\])*"|'[^']*'|\.T\b|\*\*|//|[<>=!]=|&&|\|\||<>|\S"""
)
_SIGNS = {
    **{"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "mod": "%"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "=": "==", "&&": "and", "||": "or"},
    **{"...": "..", "…": ".."},
}
_SUPERSCRIPT = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|[²³]""")
_RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
# These mean something only after a number or a range, so they are free as names.
_RANGE_WORDS = ("to", "step", "by", "except", "of", "different", "distinct")
_OTHER_NAMES = {
    **{"length": "len", "size": "len", "average": "mean", "avg": "mean", "product": "prod"},
    **{"inverse": "inv", "T": "transpose", "t": "transpose", "tr": "trace", "sorted": "sort"},
    **{"binomial": "choose", "comb": "choose", "binom": "choose", "variance": "var", "std": "sd"},
    **{"choice": "pick", "vector": "list", "ceiling": "ceil", "sgn": "sign", "eye": "identity"},
    **{"ifelse": "if"},
}
# These count or add up truths, so lists are compared entry by entry within them.
_COUNTING = ("count", "sum", "mean", "prod", "all", "any")
_DRAW_COUNTS = {"pick": (1, 1000), "list": (2, 2), "matrix": (3, 3), "sample": (2, 2)}
_ADVICE = {
    "\\": "Write it in plain text, as in sqrt(x)/2, and not in TeX.",
    "?": "Write a choice as if(x > 0, a, b).",
    ":": "Write a range as 1..9.",
    "|": "Write abs(x) for a size, and `or` between conditions.",
    "&": "Write `and` between conditions.",
    "{": "Use round brackets, and square ones for a list.",
    ";": "Write a matrix as [[1, 2], [3, 4]].",
    **dict.fromkeys("‘’“”", "Use straight quotes round a word."),
    "'": "Write transpose(A), and put quotes on both sides of a word.",
}


def _too_deep() -> InputError:
    return InputError(f"It is nested over {DEEPEST} deep. Give some of its pieces names.")


def _whole_range(node: Node) -> Node:
    """Where a list is wanted, a range stands for all its numbers and not for a draw."""
    return node._replace(sort="span") if node.sort == "range" else node


def _by_entry(node: Node) -> Node:
    """Return the formula with its == and != between lists taken entry by entry."""
    if node.sort in ("for", "list", "if"):
        return node
    if node.sort == "compare":
        node = node._replace(detail=tuple(BY_ENTRY.get(x, x) for x in node.detail))
    return node.mapped(_by_entry)


def _called(written: str, operands: list[Node]) -> Node:
    name = _OTHER_NAMES.get(written, written)
    if name == "range":
        raise InputError("Write a range as 1..9, which has both its ends.")
    if name == "randint" and len(operands) == 2:
        return Node("range", (*operands, literal(None), Node("list")))
    if name not in (known := (*FUNCTIONS, *DRAWS, "if")):
        remedy = f"For a product, write {written}*(...). The functions are {', '.join(known)}."
        raise unknown("function", written, known if name[2:] else (), remedy)
    usual = (3, 3) if name == "if" else _DRAW_COUNTS.get(name, (1, 1))
    least, most = FUNCTIONS[name].counts if name in FUNCTIONS else usual
    if not least <= len(operands) <= most:
        wanted = f"{least} or more" if most > 2 * least + 1 else f"{least} or {most}"
        wanted = str(least) if least == most else wanted
        raise InputError(f"{written} takes {wanted} in its brackets, not {len(operands)}.")
    if name == "if":
        return Node("if", tuple(operands))
    if name in _COUNTING and len(operands) == 1:
        operands = [_by_entry(operands[0])]
    if name == "shuffle" or (name in FUNCTIONS and FUNCTIONS[name].takes_list):
        return call(name, *(map(_whole_range, operands) if len(operands) == 1 else operands))
    return call(name, *operands)


class _Parser:
    """A method to each level of the grammar, from the loosest binding to the tightest."""

    def __init__(self, text: str) -> None:
        self.tokens = [_SIGNS.get(token, token) for token in reversed(_TOKEN.findall(text))]
        self.last, self.depth = "", 0

    def next(self, ahead: int = 1) -> str:
        return self.tokens[-ahead] if len(self.tokens) >= ahead else ""

    def take(self, *wanted: str) -> str:
        if not self.tokens or (wanted and self.next() not in wanted):
            return ""
        self.last = self.tokens.pop()
        return self.last

    def unexpected(self, wanted: str = "") -> InputError:
        if not self.tokens:
            return InputError(f"It ends where {wanted or 'a value'} should follow.")
        remedy = f"Write {wanted} there." if wanted else "Is a sign such as * missing?"
        after = f"after {quoted(self.last)}" if self.last else "at the start"
        return InputError(
            f"{quoted(self.next())} cannot stand {after}. {_ADVICE.get(self.next(), remedy)}"
        )

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.unexpected(repr(token))

    def deeper(self, read: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise _too_deep()
        node = read()
        self.depth -= 1
        return node

    def entries(self, closer: str) -> list[Node]:
        """What stands between brackets. `a for x in list` is one entry, which is a list."""
        found = []
        while self.next() != closer:
            found.append(self.deeper(self.choice))
            if self.take("for"):
                if not re.fullmatch(NAME, name := self.take()):
                    raise InputError("Write a name after for, as in [x^2 for x in list].")
                self.expect("in")
                source = _whole_range(self.deeper(self.range))
                condition = self.deeper(self.either) if self.take("if") else literal(True)
                found.append(Node("for", (found.pop(), source, condition), name))
            if not self.take(","):
                break
        if self.next() != closer:
            raise self.unexpected(closer and repr(closer))
        self.take()
        return found

    def choice(self) -> Node:
        node = self.either()
        if not self.take("if"):
            return node
        condition = self.either()
        self.expect("else")
        return Node("if", (condition, node, self.deeper(self.choice)))

    def joined(self, word: str, read: Callable[[], Node]) -> Node:
        operands = [read()]
        while self.take(word):
            operands.append(read())
        return Node(word, tuple(operands)) if operands[1:] else operands[0]

    def either(self) -> Node:
        return self.joined("or", lambda: self.joined("and", self.comparison))

    def comparison(self) -> Node:
        if self.take("not", "!"):
            return Node("not", (self.deeper(self.comparison),))
        operands, relations = [self.range()], []
        is_denied = (self.next(), self.next(2)) == ("not", "in") and self.take()
        if self.take("in"):
            among = Node("in", (operands[0], _whole_range(self.range())))
            return Node("not", (among,)) if is_denied else among
        while relation := self.take(*_RELATIONS):
            relations.append(relation)
            operands.append(self.range())
        return Node("compare", tuple(operands), tuple(relations)) if relations else operands[0]

    def range(self) -> Node:
        first = self.sum()
        is_different = self.take("different", "distinct")
        if self.take("of") or is_different:
            return call("sample" if is_different else "list", first, self.deeper(self.range))
        if not self.take("..", "to"):
            return first
        last = self.sum()
        step = self.sum() if self.take("step", "by") else literal(None)
        left_out = self.sum() if self.take("except") else Node("list")
        return Node("range", (first, last, step, left_out))

    def sum(self) -> Node:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else Node("neg", (self.product(),)))
        return Node("+", tuple(terms)) if terms[1:] else terms[0]

    def is_factor_next(self) -> bool:
        """Whether a product goes on with no sign, as in 2x, 3(x + 1) and (a + b)(a - b)."""
        is_name = re.match(NAME, self.next()) and self.next() not in (*KEYWORDS, *_RANGE_WORDS)
        return bool(re.match(r"[.]?[0-9]|\)", self.last) and (is_name or self.next() == "("))

    def product(self) -> Node:
        node, previous = self.signed(), ""
        for _ in range(DEEPEST):
            if sign := self.take("*", "/", "@", "%", "//"):
                node, previous = Node(sign, (node, self.signed())), sign
            elif not self.is_factor_next():
                return node
            elif previous == "/" or (node.sort == "^" and not previous and self.last != ")"):
                raise InputError("A product such as 1/2x has two readings. Write it with *.")
            else:
                node = Node("*", (node, self.signed()))
        raise _too_deep()

    def signed(self) -> Node:
        if sign := self.take("-", "+"):
            operand = self.deeper(self.signed)
            return Node("neg", (operand,)) if sign == "-" else operand
        base = self.suffixed()
        if not self.take("^"):
            return base
        return Node("^", (base, self.deeper(self.signed)))

    def suffixed(self) -> Node:
        node = self.atom()
        for _ in range(DEEPEST):
            if self.take("["):
                if not (places := self.entries("]")) or places[2:]:
                    raise InputError("Write x[1] for a list's first entry, or A[1, 2].")
                for place in places:
                    node = Node("index", (node, place))
            elif self.take("!"):
                node = call("factorial", node)
            elif self.take(".T") or (
                self.tokens[-2:] == ["T", "^"] and self.take() and self.take()
            ):
                node = call("transpose", node)
            else:
                return node
        raise _too_deep()

    def bracketed(self, closer: str) -> Node:
        entries = self.entries(closer)
        is_alone = len(entries) == 1 and (closer != "]" or entries[0].sort == "for")
        if not entries and closer != "]":
            raise InputError("It is empty. Give a formula.")
        return entries[0] if is_alone else Node("list", tuple(entries))

    def conditional(self) -> Node:
        """Both if(c, a, b) and if c then a else b."""
        condition = self.deeper(self.either)
        if not self.take("then"):
            return _called("if", list(condition.operands if condition.sort == "list" else ()))
        chosen = self.deeper(self.either)
        self.expect("else")
        return Node("if", (condition, chosen, self.deeper(self.choice)))

    def atom(self) -> Node:
        token = self.next()
        if self.take("(", "["):
            return self.bracketed(")" if token == "(" else "]")
        if self.take("if"):
            if self.next() == "(" and "then" not in self.tokens and self.take():
                return _called("if", self.entries(")"))
            return self.conditional()
        if self.take("true", "True", "false", "False"):
            return literal(token.lower() == "true")
        if re.match(r"\.?[0-9]", token):
            return literal(Q(evaluate(self.take())))
        if token[1:] and token[0] in "'\"":
            return literal(_word(self.take()))
        if token == "%" and self.next(2) == "(" and self.take() and self.take():
            return _called("mod", self.entries(")"))
        if not re.match(NAME, token) or token in KEYWORDS:
            raise self.unexpected("a value")
        self.take()
        return _called(token, self.entries(")")) if self.take("(") else Node("name", detail=token)


def _word(token: str) -> str:
    try:
        return str(json.loads(token)) if token[0] == '"' else token[1:-1]
    except ValueError:
        return token[1:-1]


def _check_commas(text: str) -> None:
    """Outside all brackets, 1,000 and 0,5 would be read as lists. Only 1,2,3 is plainly one."""
    depth, commas = 0, list[int]()
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("(", "[")) - (token[0] in (")", "]"))
        if token[0] == "," and not depth:
            commas.append(token.start())
    in_a_number = re.compile(r"(?<=\d),\d{3}(?!\d)" if commas[1:] else r"(?<=\d),\d")
    if any(in_a_number.match(text, place) for place in commas):
        raise InputError(
            "A comma between digits has two readings. "
            "Write numbers as 1000 and 0.5, and a list as [1, 2]."
        )


@lru_cache(maxsize=4096)
def parsed(text: str) -> Node:
    """The tree of a formula. Values with commas between them are a list."""
    if len(text) > LONGEST:
        raise InputError(f"It has over {LONGEST:,} characters. Give a shorter formula.")
    # Outside its words, ² is a power.
    text = _SUPERSCRIPT.sub(lambda x: x[1] or f"^{'²³'.index(x[0]) + 2}", text)
    text = re.sub(r"^\s*(\d+) ?[x×] ?(\d+) of (.*)", r"matrix(\1, \2, \3)", text)
    _check_commas(text)
    tree = _Parser(text).bracketed("")
    level = [tree]
    for _ in range(DEEPEST + 1):
        if not (level := [operand for node in level for operand in node.operands]):
            return tree
    raise _too_deep()
