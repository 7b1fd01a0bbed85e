"""A parsed formula as one of Word's own equations."""

from html import escape

from byhand.formats.tex import symbols as known
from byhand.formats.tex.parser import Node, Row

_STYLES = {
    r"\mathbf": '<m:sty m:val="b"/>',
    r"\boldsymbol": '<m:sty m:val="bi"/>',
    r"\mathit": "",
    r"\mathbb": '<m:scr m:val="double-struck"/><m:sty m:val="p"/>',
    r"\mathcal": '<m:scr m:val="script"/><m:sty m:val="p"/>',
    r"\mathsf": '<m:scr m:val="sans-serif"/><m:sty m:val="p"/>',
} | dict.fromkeys((r"\mathrm", r"\operatorname", r"\operatorname*"), '<m:sty m:val="p"/>')
_FRACTION = "<m:f>{}<m:num>{{}}</m:num><m:den>{{}}</m:den></m:f>"
_BAR = '<m:bar><m:barPr><m:pos m:val="{}"/></m:barPr><m:e>{{}}</m:e></m:bar>'
_BRACE = (
    '<m:groupChr><m:groupChrPr><m:chr m:val="{}"/><m:pos m:val="{}"/></m:groupChrPr>'
    "<m:e>{{}}</m:e></m:groupChr>"
)
_ACCENT = '<m:acc><m:accPr><m:chr m:val="{}"/></m:accPr><m:e>{{}}</m:e></m:acc>'
_FORMS = (
    dict.fromkeys(known.FRACTIONS, _FRACTION.format(""))
    | {tex: _ACCENT.format(mark) for tex, mark in known.ACCENTS.items()}
    | {
        r"\binom": "<m:d><m:e>"
        + _FRACTION.format('<m:fPr><m:type m:val="noBar"/></m:fPr>')
        + "</m:e></m:d>",
        r"\overline": _BAR.format("top"),
        r"\underline": _BAR.format("bot"),
        r"\overbrace": _BRACE.format("⏞", "top"),
        r"\underbrace": _BRACE.format("⏟", "bot"),
        r"\overset": "<m:limUpp><m:e>{1}</m:e><m:lim>{0}</m:lim></m:limUpp>",
        r"\underset": "<m:limLow><m:e>{1}</m:e><m:lim>{0}</m:lim></m:limLow>",
    }
)
# An unseen operand. Where one is missing, LibreOffice shows a red question mark.
_NOTHING = "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u200b</m:t></m:r>"
# Brackets that open and close with the same sign.
_BARS = ("|", r"\|", r"\vert", r"\Vert")
_OPERATORS = ("relation", "sum", "product")


def _run(text: str, style: str = "") -> str:
    style = style and f"<m:rPr>{style}</m:rPr>"
    return f'<m:r>{style}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'


def _fenced(left: str, inside: str, right: str) -> str:
    ends = f'<m:begChr m:val="{left}"/><m:endChr m:val="{right}"/>'
    return f"<m:d><m:dPr>{ends}</m:dPr><m:e>{inside}</m:e></m:d>"


def _scripted(node: Node, style: str) -> str:
    base, below, above = node.args
    body = omml(base, style) + (node.text and _run("′" * len(node.text)))
    if base[0].name in (r"\underbrace", r"\overbrace", r"\operatorname*"):
        for tag, script in (("limLow", below), ("limUpp", above)):
            body = (
                f"<m:{tag}><m:e>{body}</m:e><m:lim>{omml(script)}</m:lim></m:{tag}>"
                if script
                else body
            )
        return body
    tag = "s" + "Sub" * bool(below) + "Sup" * bool(above)
    scripts = "".join(
        f"<m:{x}>{omml(row)}</m:{x}>" for x, row in (("sub", below), ("sup", above)) if row
    )
    return f"<m:{tag}><m:e>{body}</m:e>{scripts}</m:{tag}>" if scripts else body


def _table(node: Node) -> str:
    across = max(map(len, node.args))
    sides = {"aligned": "rl" * across, "cases": "ll"}.get(
        node.name, node.text.replace("|", "")
    ).ljust(across, "c")
    names = {"l": "left", "c": "center", "r": "right"}
    column = '<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{}"/></m:mcPr></m:mc>'
    body = (
        f"<m:mPr><m:mcs>{''.join(column.format(names[x]) for x in sides[:across])}</m:mcs></m:mPr>"
    )
    for row in node.args:
        cells = [omml(cell.args[0]) for cell in row] + [_NOTHING] * (across - len(row))
        body += f"<m:mr><m:e>{'</m:e><m:e>'.join(cells)}</m:e></m:mr>"
    left, right = known.brackets_of(node.name)
    return _fenced(left, f"<m:m>{body}</m:m>", right) if left else f"<m:m>{body}</m:m>"


def _node(node: Node, style: str) -> str:
    match node.kind:
        case "symbol":
            text = known.SYMBOLS[node.name].text
            # LibreOffice reads signs as its syntax, in which brackets must pair.
            if node.role == "function" or text in [*" ()[]⟨⟩⌊⌋⌈⌉|‖√#%&_"]:
                return _run(text + " " * (node.role == "function"), "<m:nor/>")
            return text and _run(text, style)
        case "text":
            return _run(node.text, "<m:nor/>")
        case "scripts":
            return _scripted(node, style)
        case "fenced":
            left, right = (known.DELIMITERS[side[0].name] for side in node.args[::2])
            return _fenced(left, omml(node.args[1], style), right)
        case "table":
            return _table(node)
        case "command":
            args = [omml(arg, _STYLES.get(node.name, style)) for arg in node.args]
            if node.name == r"\sqrt":
                degree = (
                    f"<m:deg>{args[1]}</m:deg>"
                    if args[1:]
                    else '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
                )
                return f"<m:rad>{degree}<m:e>{args[0]}</m:e></m:rad>"
            return _FORMS.get(node.name, "{}").format(*args)
    return _run(node.name, style)


def _large_operator(node: Node) -> Node | None:
    r"""The \sum or the like that a node is, with or without limits; None for any other node."""
    base = node.args[0][0] if node.kind == "scripts" and not node.text else node
    return base if base.name in known.LARGE_OPERATORS else None


def _term_length(row: Row) -> int:
    """How many nodes make the row's first term, which is what a sum before it acts on."""
    depth, open_bars = 0, set[str]()
    for index, node in enumerate(row):
        depth += (node.role == "open") - (node.role == "close")
        name = (node.args[0][0] if node.kind == "scripts" else node).name
        if name in _BARS:
            open_bars ^= {name}
        is_outside = depth == 0 and not open_bars
        if depth < 0 or (is_outside and node.role in ("relation", "sum", "comma")):
            return index
    return len(row)


def _n_ary(operator: Node, node: Node, term: Row, style: str) -> str:
    """Word's own operator, which holds its limits and its term."""
    _, below, above = node.args if node.kind == "scripts" else ((), (), ())
    options = f'<m:chr m:val="{known.SYMBOLS[operator.name].text}"/>'
    limits = ""
    for tag, limit in (("sub", below), ("sup", above)):
        options += "" if limit else f'<m:{tag}Hide m:val="1"/>'
        limits += f"<m:{tag}>{omml(limit, style)}</m:{tag}>" if limit else f"<m:{tag}/>"
    return f"<m:nary><m:naryPr>{options}</m:naryPr>{limits}<m:e>{omml(term, style)}</m:e></m:nary>"


def omml(row: Row, style: str = "") -> str:
    """The row as the inside of an <m:oMath>."""
    written = [_NOTHING] if not row or row[0].role in _OPERATORS else []
    index = 0
    while index < len(row):
        node, index = row[index], index + 1
        if operator := _large_operator(node):
            term = row[index : index + _term_length(row[index:])]
            written.append(_n_ary(operator, node, term, style))
            index += len(term)
        else:
            written.append(_node(node, style))
    if row and row[-1].role in (*_OPERATORS, "sign"):
        written.append(_NOTHING)
    return "".join(written)
