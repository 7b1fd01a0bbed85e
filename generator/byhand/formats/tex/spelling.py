"""A parsed formula in plain LaTeX, and in Typst's math syntax."""

import re
from itertools import accumulate

from byhand.escaping import latex_text, typst_string
from byhand.formats.tex import symbols as known
from byhand.formats.tex.parser import Node, Row

_COMMAND_THEN_LETTER = re.compile(r"(\\[A-Za-z]+)\0(?=[A-Za-z])")
_TYPST = {r"\quad": "quad", r"\qquad": "wide", r"\colon": 'class("punctuation",:)'} | {
    tex: f"#h({width}em);" for tex, width in known.SPACES.items()
}
_CLASSES = {"plain": "normal", "open": "opening", "close": "closing"}
_SIDES = {"l": "left", "c": "center", "r": "right"}


def tex(row: Row) -> str:
    return _COMMAND_THEN_LETTER.sub(r"\1 ", "\0".join(map(_tex, row))).replace("\0", "")


def _tex(node: Node) -> str:
    if node.kind == "table":
        # After \\, TeX would take a [ or a * for an option.
        rows = (f"{row[0].text} " + "&".join(tex(c.args[0]) for c in row) for row in node.args)
        body = re.sub(r"(^|\\\\) (?=[\[*])", r"\1{}", r"\\".join(rows))
        columns = node.text and f"{{{node.text}}}"
        return rf"\begin{{{node.name}}}{columns}{body}\end{{{node.name}}}"
    args = [*map(tex, node.args)]
    match node.kind:
        case "text":
            return f"{node.name}{{{latex_text(node.text)}}}"
        case "command" if node.name == r"\sqrt" and len(args) == 2:
            return rf"\sqrt[{{{args[1]}}}]{{{args[0]}}}"
        case "command":
            return node.name + "".join(f"{{{arg}}}" for arg in args)
        case "scripts":
            marked = zip("_^", args[1:], strict=True)
            scripts = (mark + (x if len(x) == 1 else f"{{{x}}}") for mark, x in marked if x)
            return args[0] + node.text + "".join(scripts)
        case "fenced":
            return rf"\left{tex([*node.args[0], *node.args[1]])}\right{args[2]}"
    return node.text + node.name


def _joined(written: list[str]) -> str:
    text = ""
    for part in written:
        # Typst prints a space that stands beside a string, and no other.
        text += part if not text or text[-1] == '"' or part[0] == '"' else f" {part}"
    return text or '""'


def typst(row: Row) -> str:
    return _joined([*map(_typst, row)])


def _sign(text: str) -> str:
    return f"\\{text}" if text in [*"/.#&_,;:()[]{}⟨⟩⌊⌋⌈⌉√"] else text or "zws"


def _typst_table(node: Node) -> str:
    rows = [[typst(cell.args[0]) for cell in row] for row in node.args]
    left, right = (typst_string(x) if x else "none" for x in known.brackets_of(node.name))
    options = f"delim:#({left},{right}),column-gap:#0.9em"
    if node.name in ("aligned", "gathered"):
        rows = [[f"display({' & '.join(row)})"] for row in rows]
        options += ",row-gap:#0.6em"
    elif node.name in ("cases", "array"):
        down = accumulate(map(len, node.text.split("|")[:-1]))
        across = [index for index, row in enumerate(node.args) if row[0].text]
        rows = rows[:-1] if rows[-1] == ['""'] and len(rows) > 1 else rows
        sides = set(node.text) - {"|"} or {"l"}
        options += f",align:#{_SIDES[sides.pop() if len(sides) == 1 else 'c']}"
        bars = tuple(place for place in down if place <= len(rows[0]))
        options += f",augment:#(vline:{bars},hline:{tuple(across)})"
    return f"mat({options},{';'.join(map(','.join, rows))})"


def _typst(node: Node) -> str:
    match node.kind:
        case "symbol" if node.text:
            return f"lr({_sign(known.DELIMITERS[node.name])},size:#{known.SIZES[node.text]}%)"
        case "symbol":
            text = known.SYMBOLS[node.name].text
            if text in ("|", "‖"):
                return f'class("{_CLASSES[node.role]}",{text})'
            return _TYPST.get(node.name) or _sign(text)
        case "text":
            return known.TEXTS[node.name].format(typst_string(node.text))
        case "command":
            is_root = node.name == r"\sqrt" and len(node.args) == 2
            form = "root({1},{0})" if is_root else known.COMMANDS[node.name].typst
            return form.format(*map(typst, node.args))
        case "scripts":
            marked = zip("_^", node.args[1:], strict=True)
            scripts = "".join(f"{mark}({typst(script)})" for mark, script in marked if script)
            return typst(node.args[0]) + node.text + scripts
        case "fenced":
            left, right = (_sign(known.DELIMITERS[side[0].name]) for side in node.args[::2])
            return f"lr({_joined([left, typst(node.args[1]), right])})"
        case "table":
            return _typst_table(node)
    return node.name
