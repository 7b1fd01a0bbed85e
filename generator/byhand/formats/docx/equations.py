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
# Unseen. Where an operand is missing, LibreOffice shows a red question mark.
_NOTHING = "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u200b</m:t></m:r>"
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
    left, right, *_ = [*known.TABLES[node.name], "", ""]
    return _fenced(left, f"<m:m>{body}</m:m>", right) if left else f"<m:m>{body}</m:m>"


def _node(node: Node, style: str) -> str:
    match node.kind:
        case "symbol":
            text = known.SYMBOLS[node.name].text
            # LibreOffice reads signs as its syntax, in which brackets pair and ∑ needs a term.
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


def omml(row: Row, style: str = "") -> str:
    """The inside of an <m:oMath>."""
    before = not row or row[0].role in _OPERATORS
    after = bool(row) and row[-1].role in (*_OPERATORS, "sign")
    return _NOTHING * before + "".join([_node(node, style) for node in row]) + _NOTHING * after
