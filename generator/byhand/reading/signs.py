"""Keeping the signs in a user's Markdown as text."""

import re

_VALUE = "0-9A-Za-zÀ-ɏΑ-ω²³¹⁰-₉$|"
_SIGNS = re.compile(
    # Code, formulas and escapes come first, so that nothing is looked for inside them.
    r"(?P<kept>(`+).+?\2|\$\$.+?\$\$|\$(?:\\.|[^\\$])+\$|\\.|(?:https?://|mailto:)\S+"
    r"|(?<=[^\W_])_+(?=[^\W_]))"
    # Stars or underscores between two values, as in 2*3*4 and (a+b)**2.
    rf"|(?<=[{_VALUE})\]}}!%])(?:\*+|_+)(?=[{_VALUE}(\[{{√]|[-−.]\d)"
    # Brackets that are no link to the web, as in x[1](t).
    r"|(?<!!)\[(?=[^][]*\]\((?!https?://|mailto:))"
    # A line that starts with "> 5".
    r"|^>(?= *[-−=\d$])",
    re.DOTALL | re.MULTILINE,
)
# What would make a list, a quotation or a rule of a text's only line.
_BLOCK_MARK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=>|[-+*](?: |$)|[-*_ ]{3,}$))")


def with_signs_as_text(text: str) -> str:
    """The text with a backslash before each sign that Markdown would wrongly take for its own."""

    def escaped(found: re.Match[str]) -> str:
        return found["kept"] or "".join(f"\\{sign}" for sign in found[0])

    text = _SIGNS.sub(escaped, text)
    return text if "\n" in text else _BLOCK_MARK.sub(r"\g<0>\\", text)
