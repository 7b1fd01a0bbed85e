"""sympy is slow to import, so work that is all in rationals does without it."""

import subprocess
import sys

SCRIPT = """
import sys, byhand
from pathlib import Path
from byhand.marking.marker import mark
from byhand.record.storage import load

kinds = ["lloyd-round", "kmeanspp-next", "kernel-distance", "true-false"]
byhand.sheet(kinds=kinds, level="easy", seed=1, formats="md,pdf,html,moodle", out=sys.argv[1])
for problem in load(Path(sys.argv[1], "record.json")).papers[0].questions:
    for typed in ({p.name: p.typed for p in problem.parts}, {problem.headline: "(1 + 2^3)/7"}):
        assert mark(problem, typed)
assert "sympy" not in sys.modules
"""


def test_a_sheet_in_rationals_is_made_and_marked_without_sympy(tmp_path):
    subprocess.run([sys.executable, "-c", SCRIPT, tmp_path / "out"], check=True)


PAGE_SCRIPT = """
import sys, byhand
from byhand.formats.html.fragments import to_html
from byhand.formats.html.style import stylesheet

problem = byhand.draw("lloyd-round", seed=1)
page = stylesheet() + to_html(f"{problem.question}\\n\\n{problem.solution}", problem.figures)
assert "<svg" in page and "<math" in page
assert not {"typst", "PIL", "numpy", "pypdfium2"} & set(sys.modules)
"""


def test_a_page_with_formulas_and_figures_needs_no_typesetter_or_image_library():
    subprocess.run([sys.executable, "-c", PAGE_SCRIPT], check=True)
