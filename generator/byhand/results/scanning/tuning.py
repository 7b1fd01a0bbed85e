"""Every number that decides how a page is found, measured and judged.

Darkness runs from 0 for the paper to 1 for print, and a shade from 0 for black to 255 for white.
Lengths are millimetres unless they are said to be pixels, or radii of a bubble. After changing one,
run tests/benchmarks/scanning.py on a fresh seed.
"""

# ---- Pictures

# Pixels along a page, about 150 dpi. Most pages are read from this many, however many they have.
ENOUGH_PIXELS = 1600
# Pixels along a page of a PDF that has to be drawn: 150 dpi on A4.
DRAWN_PIXELS = 1760
# Pixels to a millimetre of the sheet: the least that is read (80 dpi), and enough (120 dpi).
LEAST_SCALE, GOOD_SCALE = 3.15, 4.7
# Shades below the first are black, and from the second white.
BLACK, WHITE = 64, 192
# A picture is in black and white if it has fewer grey pixels than this for each black one.
FEW_GREYS = 0.05
# JPEG moves a wide area of pure black or pure white by up to this many shades.
JPEG_ERROR = 6
# Black and white makes some of the ink this dark.
PURE_BLACK = 0.95
# How much of the edge of a corner mark or the grey patch is left out of its shade.
PATCH_EDGE = 1.2
# A scan has kept that patch if all of it is within this factor of its printed darkness.
PATCH_ERROR = 2

# ---- Finding the sheet

# Pixels to a millimetre of a flat page, and of the coarse one where corner marks are looked for.
SCALE, COARSE_SCALE = 6, 2
# What a flat page has round the frame.
BORDER = 8
# The length of a page and the side of a corner mark, until the page's code has been read.
USUAL_LENGTH, USUAL_MARK = 300, 6
# A code that cannot be read is sharpened by this much, over this many pixels.
SHARPENING, SHARPENING_RADIUS = 2, 2.5
# A blank page has less than this share of pixels below this shade, margins aside.
BLANK_SHARE, BLANK_SHADE, BLANK_MARGIN = 0.002, 190, 1 / 25
# What is dark and wider than this is a shadow: in corner marks, and on a flat page in millimetres.
SHADOW_IN_MARKS, SHADOW = 2.2, 8.5
# A corner mark is below this shade, and solid over this share of its side.
MARK_SHADE, MARK_CORE = 160, 0.35
# Its area may be from and to these times the expected one, as in a photo taken at a slant.
LEAST_MARK_AREA, MOST_MARK_AREA = 0.15, 6
# With no code to go by, the marks must have the areas that their places imply, within this factor.
MARK_AREA_ERROR = 2
# A mark's longer side, against that of a square of its area.
MOST_MARK_STRETCH = 1.7
# How many dark squares near each corner are tried as its mark.
MARKS_TRIED = 3
# How far from its place the code may be, once the corner marks are in theirs.
MOST_ASTRAY = 3.0
# What counts against a placing, like that distance: a missing mark, and marks of unlike sizes.
COST_OF_A_MISSING_MARK, COST_OF_UNLIKE_MARKS = 1.2, 2
# A picture is reduced before it is laid flat, if that shrinks it to less than this.
REDUCE_BELOW = 0.7
# The centiles of a page that are its white and of its code that are its black, and their least gap.
PAPER_CENTILE, PRINT_CENTILE, LEAST_CONTRAST = 55, 15, 120
# One pixel in this many, each way, is enough to find that white.
PAPER_STRIDE = 7

# ---- Measuring a panel

# How far a curled page may have carried a panel.
MOST_DRIFT = 4
# The whole panel is searched for if its bubbles seem this many radii from their places.
DRIFTED = 0.3
# In that search no ink counts for more than this, so that marks do not outweigh outlines.
OUTLINE_DARKNESS = 0.5
# Bubbles are centred in this many rounds at most, or until they move by fewer radii than this.
CENTRING_ROUNDS, CENTRED = 3, 0.04
# How hard it is to shift a panel and to stretch it. Else a few bubbles could tilt it any way.
SHIFT_STIFFNESS, STRETCH_STIFFNESS = 0.05, 6
# An outline has been drawn over if it has this many times a clean one's ink, noise aside.
DRAWN_OVER, OUTLINE_NOISE = 1.3, 0.02
# The centile of a panel's outlines that stands for a clean one.
CLEAN_CENTILE = 30
# An outline is missing below this darkness, or below this share of a clean one's.
LEAST_OUTLINE, LEAST_OUTLINE_SHARE = 0.1, 0.3
# Past a panel's edge, a bubble has this share of a clean outline, and its middle less of its own.
STRAY_OUTLINE_SHARE, HOLLOW_SHARE = 0.5, 0.25
# In radii: the inside of a bubble, its outline, two rings outside, and what its own ink may reach.
INSIDE, RIM, OUTSIDE, OWN_INK = 0.64, (0.7, 0.85, 1, 1.15, 1.3), (1.42, 1.62), 1.4
# In radii along a line out of a bubble. Two fall between bubbles, so a row of marks is no line.
ALONG_A_LINE = (0, 1.27, 1.8, 2.6, 3.4, 3.82, 4.2, 5.0)
# Such a line may miss the centre by this many radii.
OFF_CENTRE = 0.6
# The centile of a box that is its paper.
BOX_PAPER_CENTILE = 10
# Writing is this much darker than the paper, in a grid's box and in a box for words.
DIGIT_DARKNESS, WORD_DARKNESS = 0.16, 0.1
# How much of a box's edge is left out: of a grid's in radii, and of one for words in millimetres.
DIGIT_BOX_EDGE, WORD_BOX_EDGE = 0.5, 1.1
# A side of a box for words is this dark, but for this many hundredths of its length.
SIDE_DARKNESS, SIDE_GAPS = 0.15, 15
# Square millimetres of ink in a box: the most for a speck, and the least for a digit and a word.
SPECK_AREA, STROKE_AREA, WORD_AREA = 0.25, 0.45, 0.9
# No minus sign is as tall, and no digit as short.
DASH_HEIGHT = 1.6

# ---- Judging marks

# On average over its inside, a bubble is empty below the first darkness and marked from the second.
EMPTY, MARKED = 0.04, 0.085
# What is nowhere darker than this is taken for the other side of the paper.
SHOWS_THROUGH = 0.1
# A stroke this dark is ink, however little of it is inside the bubble.
STROKE_DARKNESS = 0.2
# The centiles of empty bubbles that give the paper's darkness and grain, and the grain's weight.
USUAL_EMPTY, ROUGH_EMPTY, GRAIN_WEIGHT = 40, 85, 1.5
# How many empty bubbles, and how many marks, show what is usual.
ENOUGH_EMPTY, ENOUGH_MARKS = 9, 5
# With few marks to go by, the pen is taken to be this dark.
DARK_PEN = 0.9
# A mark is faint below this share of the pen's darkness, which is kept between these two.
FAINT_SHARE, ALWAYS_FAINT, NEVER_FAINT = 0.62, 0.24, 0.5
# A mark is a solid fill if its lighter parts have this share of the darkness of its darkest.
SOLID_SHARE = 0.55
# Ink outside a bubble and a line through it count from these shares of its darkest.
OVERFLOW_SHARE, LINE_SHARE = 0.3, 0.4
# The centile of the marks that shows how far the student's larger ones overflow.
LARGE_MARK_CENTILE = 75
# A mark is heavy with this many times the usual ink.
HEAVY = 1.3
# Marks are alike within this factor in ink. One is odd if fewer than this share are like it,
# or if it is this much darker than the pen.
ALIKE, ODD_SHARE, OTHER_PEN = 1.9, 0.12, 0.33
# In black and white, a blot has less ink than this, and under this many times the ink on its rim.
BLOT, FILLED_TO_THE_RIM = 0.92, 1.25
# It stands out where this share of the marks have more ink than this.
FULL_SHARE, FULL = 0.75, 0.98
# An outline that has been drawn over is a ring if it has this much more ink again.
RING_MARGIN = 0.06
# In black and white, a faint mark may leave only a speck this dark.
SPECK_DARKNESS = 0.12
# A mark may ink the gaps round the bubbles that are within this many radii.
NEIGHBOURHOOD = 3.7
# The key's tag is darker than this, on average.
KEY_TAG_DARKNESS = 0.4
# A page in grey has lost marks if this share of its marked panels show it.
FADED_SHARE = 0.3
