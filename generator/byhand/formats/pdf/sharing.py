"""Markup that a document repeats, written once and then named.

Typst reuses a layout only for content that comes from the same place in the source.
"""

import re
from collections import Counter

# No text holds these, as escaping turns control characters into spaces.
_INNERMOST = re.compile("\x02([^\x02\x03]*)\x03")
# The last line of templates/typst/style.typ.j2. A user's copy may lack it.
_PLACE = "\n// What the document repeats is defined here.\n"


def sharable(markup: str) -> str:
    return markup and f"\x02{markup}\x03"


def shared(source: str) -> str:
    names: dict[str, int] = {}
    while len(parts := _INNERMOST.split(source)) > 1:
        counts = Counter(parts[1::2])
        parts[1::2] = [
            f"#z{names.setdefault(part, len(names))};" if counts[part] > 1 else part
            for part in parts[1::2]
        ]
        source = "".join(parts)
    definitions = "".join([f"#let z{number} = [{part}]\n" for part, number in names.items()])
    style, place, body = source.partition(_PLACE)
    return style + place + definitions + body if place else definitions + source
