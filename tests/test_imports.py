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
