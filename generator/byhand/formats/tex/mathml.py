"""A parsed formula as MathML Core, in pieces that a narrow screen can put on separate lines."""

import unicodedata
from functools import cache, lru_cache
from html import escape

from byhand.formats.tex import symbols as known
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Node, Row, parse

# In ems: a piece that fits a phone even in a table, and the widest fraction that fits one at all.
_PIECE, _ROOM = 9, 14
# TeX's spaces, in ems: round a function's name, and round each role of operator.
_THIN = 0.167
_SPACE_ROUND = {"relation": 0.278, "sum": 0.222, "product": 0.222}
# Between two operands, a browser spaces these as TeX does without being told.
_SPACED_BY_BROWSERS = frozenset("=+−≈<>≤≥,")
# Browsers have no bold or script styles for math, so each such letter is a character of its own.
_ALPHABETS = {
    r"\mathbf": "BOLD",
    r"\boldsymbol": "BOLD ITALIC",
    r"\mathit": "ITALIC",
    r"\mathsf": "SANS-SERIF",
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathcal": "SCRIPT",
} | dict.fromkeys((r"\mathrm", r"\operatorname", r"\operatorname*"), "UPRIGHT")
_ACCENTS = {
    r"\bar": "¯", r"\hat": "ˆ", r"\tilde": "˜", r"\vec": "\u20d7", r"\dot": "˙", r"\ddot": "¨",
}  # fmt: skip
_WIDE_MARKS = {
    r"\widehat": "\u0302", r"\widetilde": "\u0303", r"\overline": "\u0332", r"\overbrace": "⏞",
}  # fmt: skip
_OVER = '<mover accent="true">{{}}<mo stretchy="{}">{}</mo></mover>'
_UNDER = '<munder accentunder="true">{{}}<mo stretchy="true">{}</mo></munder>'
# The MathML for each command, with a place for each of its arguments.
_COMMANDS = (
    {name: _OVER.format("false", mark) for name, mark in _ACCENTS.items()}
    | {name: _OVER.format("true", mark) for name, mark in _WIDE_MARKS.items()}
    | {
        r"\underline": _UNDER.format("\u0332"),
        r"\underbrace": _UNDER.format("⏟"),
        r"\frac": "<mfrac>{}{}</mfrac>",
        r"\dfrac": '<mfrac displaystyle="true">{}{}</mfrac>',
        r"\tfrac": '<mfrac displaystyle="false">{}{}</mfrac>',
        r"\binom": '<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>',
        r"\sqrt": "<msqrt>{}</msqrt>",
    }
)
_TEXT_STYLES = {r"\textbf": ' style="font-weight:bold"', r"\textit": ' style="font-style:italic"'}
_SIDES = {
    "l": "text-align:left;justify-items:start;",
    "c": "",
    "r": "text-align:right;justify-items:end;",
}
_BACKSPACE = f'<mspace style="margin-left:-{_THIN}em"/>'
_RULE = "border-{}:.05em solid;"


@cache
def _in_alphabet(character: str, alphabet: str) -> str:
    """The character in a mathematical alphabet such as "BOLD", or as it is if that lacks it."""
    name = unicodedata.name(character, "").replace("LETTER ", "").replace("LUNATE ", "")
    name = name.removeprefix("LATIN ").removeprefix("GREEK ")
    # As in TeX, digits and Greek capitals stand upright even in \boldsymbol.
    if character.isdigit() or (character.isupper() and not character.isascii()):
        alphabet = alphabet.replace(" ITALIC", "")
    # A few letters, such as ℝ, were in Unicode before the rest of their alphabet.
    for prefix in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
        except KeyError:
            continue
    return character


def _styled(text: str, alphabet: str) -> str:
    return "".join(_in_alphabet(character, alphabet) for character in text) if alphabet else text


def _upright(text: str) -> str:
    """An upright name. Without the empty space, Firefox would put a gap on each side of it."""
    return f'<mrow><mspace/><mi mathvariant="normal">{escape(text)}</mi></mrow>'


def _operator(text: str, left: float = 0, right: float = 0, more: str = "") -> str:
    return f'<mo lspace="{left:g}em" rspace="{right:g}em"{more}>{escape(text)}</mo>'


def _bracket(text: str, more: str = "") -> str:
    """A bracket that grows to the height of what stands beside it."""
    return text and _operator(text, more=f' stretchy="true" symmetric="true"{more}')


def _spaces(role: str, before: str, after: str, is_small: bool) -> tuple[float, float]:
    """The ems at a node's left and right, given its role and its neighbours' ("" at an end)."""
    if role == "function":
        follows_operand = before in ("plain", "close")
        return _THIN * follows_operand, _THIN * (after in ("plain", "function", "sign"))
    if is_small:
        return 0, 0
    if role == "comma":
        return 0, _THIN * bool(after)
    space = _SPACE_ROUND.get(role, 0)
    has_left = before not in ("", "open", "comma", role)
    return space * has_left, space * (after not in ("", "close", "comma", role))


@lru_cache(maxsize=4096)
def _symbol(
    name: str, size: str, role: str, before: str, after: str, alphabet: str, is_small: bool
) -> str:
    text, _, width = known.SYMBOLS[name]
    if not text.strip():
        return f'<mspace width="{width}em"/>' if width > 0 else _BACKSPACE
    if text in "…⋯":
        return _operator(text, _THIN * (before == "plain"), _THIN * (after in ("plain", "comma")))
    if size:
        height = f"{0.009 * known.SIZES[size]:.2f}em"
        return _bracket(text, f' minsize="{height}" maxsize="{height}"')
    if role == "plain" and text not in "/|‖!.′":
        is_slanted = text.islower() and alphabet != "UPRIGHT"
        styled = _styled(text, alphabet)
        return f"<mi>{styled}</mi>" if is_slanted or styled != text else _upright(text)
    left, right = _spaces(role, before, after, is_small)
    if role == "function":
        return _operator(text, left, right, ' movablelimits="true"' * (name in known.WITH_LIMITS))
    if text in _SPACED_BY_BROWSERS and before and right and (left or text == ","):
        return f"<mo>{escape(text)}</mo>"
    if text in "()[]":
        return f'<mo stretchy="false">{text}</mo>'
    return _operator(text, left, right, ' stretchy="false"')


def _nodes(row: Row, alphabet: str, is_small: bool, before: str = "", after: str = "") -> str:
    """The row's elements. `before` and `after` are the roles of what stands outside it."""
    roles = [before, *[node.role for node in row], after]
    return "".join(
        [
            _node(node, roles[index], roles[index + 2], alphabet, is_small)
            for index, node in enumerate(row)
        ]
    )


def _group(row: Row, alphabet: str, is_small: bool) -> str:
    """The row as exactly one element, which is what a fraction or a script takes."""
    if len(row) == 1 and row[0].kind != "symbol":
        return _node(row[0], "", "", alphabet, is_small)
    return f"<mrow>{_nodes(row, alphabet, is_small)}</mrow>"


def _node(node: Node, before: str, after: str, alphabet: str, is_small: bool) -> str:
    match node.kind:
        case "number":
            return f"<mn>{_styled(node.name, alphabet)}</mn>"
        case "symbol":
            return _symbol(node.name, node.text, node.role, before, after, alphabet, is_small)
        case "letter" if alphabet == "UPRIGHT":
            return _upright(node.name)
        case "letter":
            return f"<mi>{_styled(node.name, alphabet)}</mi>"
        case "scripts":
            return _scripted(node, before, after, alphabet, is_small)
        case "command":
            return _command(node, before, after, alphabet, is_small)
        case "fenced":
            left, right = (known.DELIMITERS[side[0].name] for side in node.args[::2])
            inside = _nodes(node.args[1], alphabet, is_small)
            return f"<mrow>{_bracket(left)}{inside}{_bracket(right)}</mrow>"
        case "text":
            # A browser drops plain spaces at the ends of a text.
            text = escape(node.text).replace(" ", "\u00a0")
            return f"<mtext{_TEXT_STYLES.get(node.name, '')}>{text}</mtext>"
    return _table(node)


def _scripted(node: Node, before: str, after: str, alphabet: str, is_small: bool) -> str:
    (base,), below, above = node.args
    body = _node(base, before, after, alphabet, is_small)
    lower = _group(below, alphabet, True) if below else ""
    upper = _group(above, alphabet, True) if above else ""
    if node.text:
        upper = f"<mrow>{_operator('′' * len(node.text))}{upper}</mrow>"
    if not (lower or upper):
        return body
    under, over = ("under", "over") if base.name in known.WITH_LIMITS else ("sub", "sup")
    tag = f"m{under if lower else ''}{over if upper else ''}"
    return f"<{tag}>{body}{lower}{upper}</{tag}>"


def _command(node: Node, before: str, after: str, alphabet: str, is_small: bool) -> str:
    first, *rest = node.args
    if node.role == "function" and all(inner.kind == "letter" for inner in first):
        name = "".join(inner.name for inner in first)
        spaces = _spaces(node.role, before, after, is_small)
        return _operator(name, *spaces, ' movablelimits="true"')
    if node.name in (r"\overset", r"\underset"):
        tag = "mover" if node.name == r"\overset" else "munder"
        main = _nodes(rest[0], alphabet, is_small, before, after)
        return f"<{tag}><mrow>{main}</mrow>{_group(first, alphabet, True)}</{tag}>"
    alphabet = _ALPHABETS.get(node.name, alphabet)
    arguments = [_group(argument, alphabet, is_small) for argument in node.args]
    if node.name == r"\sqrt" and rest:
        return f"<mroot>{''.join(arguments)}</mroot>"
    return _COMMANDS.get(node.name, "{}").format(*arguments)


def _column_styles(node: Node) -> list[str]:
    """The CSS for each column of a table."""
    across = max(map(len, node.args))
    if node.name == "aligned":
        return [f"{_SIDES['r']}padding-right:0;", f"{_SIDES['l']}padding-left:0;"] * across
    if node.name == "cases":
        return [_SIDES["l"]] * across
    styles, opening_rule = list[str](), ""
    for letter in node.text or "c" * across:
        if letter != "|":
            styles.append(_SIDES[letter] + opening_rule * (not styles))
        elif styles:
            styles[-1] += _RULE.format("right")
        else:
            opening_rule = _RULE.format("left")
    return styles


def _table(node: Node) -> str:
    styles, rows = _column_styles(node), []
    for row in node.args:
        rule, cells = _RULE.format("top") if row[0].text else "", []
        if rule and len(row) == 1 and not row[0].args[0]:
            # The rule under the last row comes with an empty row of its own.
            rule += "padding-block:0;"
        for index, style in enumerate(styles if rule else styles[: len(row)]):
            # In `aligned`, every second cell goes on from the one before it.
            before = "plain" if node.name == "aligned" and index % 2 else ""
            inside = _nodes(row[index].args[0], "", False, before) if index < len(row) else ""
            attribute = f' style="{rule}{style}"' if rule or style else ""
            cells.append(f"<mtd{attribute}>{inside}</mtd>")
        rows.append(f"<mtr>{''.join(cells)}</mtr>")
    is_display = "true" if node.name in ("aligned", "gathered") else "false"
    table = f'<mtable displaystyle="{is_display}" scriptlevel="0">{"".join(rows)}</mtable>'
    left, right = known.brackets_of(node.name)
    return f"<mrow>{_bracket(left)}{table}{_bracket(right)}</mrow>" if left else table


@lru_cache(maxsize=16384)
def mathml(formula: str, display: bool = False) -> str:
    """One or more <math> elements. Browsers break lines between them, but never inside one."""
    *earlier, last = broken(parse(formula), _PIECE, leading=False, room=_ROOM)
    if display and not earlier:
        return f'<math display="block">{_nodes(last, "", False)}</math>'
    # The empty group stands for the operand in the next piece, which keeps the space before it.
    pieces = [f"{_nodes(row, '', False, after='plain')}<mrow></mrow>" for row in earlier]
    return f"<math>{'</math><math>'.join([*pieces, _nodes(last, '', False)])}</math>"
