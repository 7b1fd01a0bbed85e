"""The light grey patch on each page, by which a scan shows that it has kept faint marks."""

from byhand.record.answer_sheets import Box

# Records do not hold its place, so it must never move. Sheets of 0.2.0 have none.
GREY_PATCH = Box(137.0, 6.0, 14.0, 4.5)
# From 0 for the paper to 1 for print. It is lighter than any mark that is read.
PATCH_DARKNESS = 0.15
