from hypothesis import example, given, settings
from hypothesis import strategies as st

from byhand.formats.pages.tokens import blocks_of, parse


def test_a_lettered_list_loses_its_bullets_and_a_plain_one_keeps_them():
    types = [token.type for token in parse("- **A.** one\n- **B.** two\n\nText\n\n- three")]
    assert (types.count("paragraph_open"), types.count("list_item_open")) == (4, 1)


PIECES = [
    "a",
    " ",
    "\n",
    "\n\n",
    "$x$",
    "$$y$$",
    "$",
    "$$",
    "**",
    "`",
    "```",
    "- ",
    "1. ",
    "> ",
    "\\",
]
PIECES += ["| 1 ", "|", "\n|---|---|\n", "![b](figure:1)", "    "]


def flattened(items):
    """With neighbouring texts run together."""
    found = (x for item in items for x in (item.children if item.type == "inline" else [item]))
    return "".join(
        x.content if x.type == "text" else f"<{x.type} {x.content.strip()}>" for x in found
    )


@settings(max_examples=400)
@example("$$y$$a\n\n$$y$$")
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_blocks_parse_apart_as_they_do_together(markdown):
    quick = [item for block in blocks_of(markdown) for item in parse(block)]
    assert flattened(quick) == flattened(parse(markdown))
