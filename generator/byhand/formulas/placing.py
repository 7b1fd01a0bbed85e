"""Putting one number into an author's TeX, with the signs and brackets that its place calls for.

A 0 or a 1 is left out only where its neighbours are all understood. Anywhere else it stays.
"""

import re

from byhand.formulas.notation import GREEK, as_base, has_loose_sign
from byhand.writing.brackets import bracketed

# It stands where a later value will go.
MARK = "\0"
# Words and the ends of an environment are one token each, since their braces hold no factor.
_TOKEN = re.compile(
    r"\\(?:text\w*|mathrm|operatorname|end)\{[^{}]*\}|\\begin\{\w+\}(?:\{[lcr|]+\})?"
    r"|\\[A-Za-z]+|\\.|\S"
)


def _commands(names: str) -> set[str]:
    return {f"\\{name}" for name in names.split()}


_SIGNS = {"+", "-"}
_LETTERS = _commands(" ".join(GREEK))
_STYLES = _commands("mathbf boldsymbol mathit mathcal bar hat vec tilde")
_FUNCTIONS = _commands("ln log exp sin cos tan")
_DIVIDES = {"/", r"\div"}
_OPERATORS = {"*", *_DIVIDES, *_commands("cdot times pm mp sum prod int"), *_FUNCTIONS}
_OPENERS = {"(", "[", "{", r"\{", *_commands("lvert lVert lbrace langle lfloor lceil")}
_CLOSERS = {")", "]", "}", r"\}", *_commands("rvert rVert rbrace rangle rfloor rceil")}
_BARS = {"|", r"\|"}
_SPACES = {r"\,", r"\;", r"\:", r"\!", "\\ ", "~"}
# What parts one sum from the next.
_SEPARATORS = {*"=<>,;:&", "\\\\"} | _commands(
    "le ge leq geq ne neq approx sim in to mid cr quad qquad implies Rightarrow"
)
# What makes the number in front of it a coefficient, besides a letter.
_SYMBOLS = {"(", *_LETTERS, *_STYLES, *_FUNCTIONS, *_commands("left sqrt sum lvert lVert")}
# What may stand in a term outside its brackets, besides letters and digits.
_IN_A_TERM = {*"^_'!/", *_SYMBOLS, *_commands("cdot times frac top")}


def _without_scripts(tokens: list[str]) -> list[str]:
    r"""Return the tokens up to the base of any scripts at their end: \log for \log_{10}."""
    depth = 0
    for place in reversed(range(1, len(tokens))):
        depth += (tokens[place] == "}") - (tokens[place] == "{")
        if depth <= 0:
            is_script = depth == 0 and tokens[place - 1] in ("^", "_")
            return _without_scripts(tokens[: place - 1]) if is_script else tokens
    return tokens


def _open_bars(tokens: list[str], bar: str) -> int:
    """Return 1 if such a bar is still open within the innermost brackets, and else 0."""
    depth = count = 0
    for token in reversed(tokens):
        depth += (token in _CLOSERS) - (token in _OPENERS)
        if depth < 0:
            break
        count += token == bar and not depth
    return count % 2


def _last_piece(tex: str) -> str:
    """Return what the TeX ends in. A bar counts as the bracket that it acts as."""
    tokens = _without_scripts([token for token in _TOKEN.findall(tex) if token not in _SPACES])
    if tokens and tokens[-1] in _BARS:
        return "(" if _open_bars(tokens, tokens[-1]) else ")"
    return tokens[-1] if tokens else ""


def _is_letter(token: str) -> bool:
    return token.isalpha() or token in _LETTERS


def _ends_a_factor(token: str) -> bool:
    is_closing = token in (*_CLOSERS, "!", "'", r"\%") or token.startswith(r"\end")
    return is_closing or _is_letter(token) or token.isdigit()


def _starts_a_sum(last: str) -> bool:
    return last in ("", *_OPENERS, *_SEPARATORS) or last.startswith((r"\text", r"\begin"))


def _ends_a_term(token: str, before: str) -> bool:
    if token in _BARS:
        return bool(_open_bars(_TOKEN.findall(before), token))
    is_end = token in ("", r"\right", *_SIGNS, *_CLOSERS, *_SEPARATORS)
    return is_end or token.startswith((r"\text", r"\end"))


def _after_term(before: str, rest: str) -> str | None:
    """Return what follows the term that `rest` goes on with, or None if its end is in doubt."""
    depth, previous = 0, ""
    for found in _TOKEN.finditer(rest):
        token, tail = found[0], rest[found.start() :]
        if token == MARK or (previous in ("^", "_") and token in _SIGNS):
            return None
        if not depth and (_ends_a_term(token, before) or tail.strip() == "."):
            return tail
        if not (depth or token.isalnum() or token in _IN_A_TERM or token in _OPENERS):
            return None
        depth += (token in _OPENERS) - (token in _CLOSERS)
        previous = token
    return ""


def _joined(left: str, right: str) -> str:
    """A letter straight after a command would become part of its name."""
    is_glued = re.search(r"\\[A-Za-z]+$", left) and right[:1].isalpha()
    return f"{left} {right}" if is_glued else left + right


def _is_coefficient(before: str, rest: str) -> bool:
    """Whether a symbol follows. A word after a space, as in 1 kg, is a unit."""
    first = next(iter(_TOKEN.findall(rest)), "")
    if first == r"\|":
        return not _ends_a_term(first, before)
    return (first.isalpha() or first in _SYMBOLS) and not re.match(r"\s+[A-Za-z]{2}", rest)


def _is_multiplied(before: str, rest: str) -> bool:
    """Whether anything but the end of its term follows a number."""
    following = (token for token in _TOKEN.findall(rest) if token not in _SPACES)
    return not _ends_a_term(next(following, ""), before) and rest.strip() != "."


def _as_script(left: str, text: str, rest: str) -> tuple[str, str]:
    is_first_power = text == "1" and _has_plain_base(left) and not rest[:1].isdigit()
    return (left[:-1] if is_first_power else f"{left}{{{text}}}"), rest


def _has_plain_base(left: str) -> bool:
    """Whether it ends in a letter or a bracket with ^, and not in the limits of a sum."""
    *_, earlier, base, sign = "", "", "", *_TOKEN.findall(left)
    return sign == "^" and (_is_letter(base) or base == ")") and earlier not in ("_", r"\mathbb")


def _as_factor(left: str, text: str) -> str:
    """Return `left`, which ends in an operator or a factor, with the number after it."""
    last = _last_piece(left)
    if last in (*_DIVIDES, *_FUNCTIONS):
        return _joined(left + " ", as_base(text))
    if has_loose_sign(text):
        return left + bracketed(text)
    return left + (" " if last in _OPERATORS else r"\cdot ") + text


def _as_term(before: str, text: str, rest: str) -> tuple[str, str]:
    """Place a number that opens a term, after a sign or at the start of a sum."""
    left = before.rstrip()
    sign = left[-1] if left[-1:] in _SIGNS else ""
    stem = left[:-1].rstrip() if sign else left
    last = _last_piece(stem)
    is_added, is_first = bool(sign) and _ends_a_factor(last), _starts_a_sum(last)
    is_coefficient, is_multiplied = _is_coefficient(before, rest), _is_multiplied(before, rest)
    follows_symbol = is_added and _is_letter(last)

    if has_loose_sign(text.removeprefix("-")):
        if is_multiplied or sign == "-":
            return before + bracketed(text), rest
        return _joined(stem if sign and text[0] == "-" else before, text), rest
    is_idle_zero = text == "0" and (is_coefficient or (follows_symbol and not is_multiplied))
    if is_idle_zero and (is_added or is_first) and (tail := _after_term(before, rest)) is not None:
        if is_added:
            return stem, tail
        return (stem, tail.removeprefix("+")) if tail[:1] in _SIGNS else (f"{stem}0", tail)
    if sign and text[0] == "-":
        if not (is_added or is_first) or (sign == "-" and not (is_coefficient or follows_symbol)):
            return before + bracketed(text), rest
        before, text = left[:-1] + ("-" if sign == "+" else "+" if is_added else ""), text[1:]
    if is_coefficient and text.removeprefix("-") == "1":
        text = text[:-1]
    return _joined(before, text), rest


def placed(before: str, text: str, rest: str) -> tuple[str, str]:
    """Return `before` with a number's TeX after it, and what is left of `rest`."""
    left, right = before.rstrip(), rest.lstrip()
    if left.endswith(("^", "_", r"\sqrt")):
        return _as_script(left, text, rest)
    if text == "1" and left.endswith("{") and right.startswith("}"):
        if _has_plain_base(left[:-1]):
            return left[:-2], right[1:]
        if fraction := re.search(r"\\frac\{([\d.]+)\}\{$", left):
            return placed(left[: fraction.start()], fraction[1], right[1:])
    if right.startswith(("^", "!")):
        text = as_base(text)
    elif re.search(r"\\(?:ln|log)", text) and _is_multiplied(before, rest):
        # Or else the next factor would be read as part of the logarithm.
        text = bracketed(text)
    if right.startswith((r"\frac", r"\dfrac", r"\tfrac")):
        # Or else the two would be read as a mixed number.
        rest = rf"\cdot {right}"
    last = _last_piece(left)
    if last in _OPERATORS or _ends_a_factor(last):
        return _as_factor(left, text), rest
    return _as_term(before, text, rest)
