"""The places in an author's text where a formula's value goes."""

import re

# With a dollar between them, << and >> are signs in two pieces of mathematics.
HOLE = re.compile(r"<<(?!<)([^$\n]+?)>>")
