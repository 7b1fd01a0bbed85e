from fractions import Fraction

import numpy as np
import pytest

import byhand


def test_solve_takes_python_values():
    points = np.array([[0.1, 0], [0.2, 0], [5, 5]])
    problem = byhand.solve("lloyd-round", points=points, centres=[(Fraction(1, 3), 0), (5, 5)])
    assert problem.answers["centres"] == [["3/20", "0"], ["5", "5"]]
    assert byhand.mark(problem, {"objective": Fraction(1, 200)})["objective"].verdict == "right"


def test_a_problem_displays_itself():
    problem = byhand.draw("kmeanspp-next", "easy", seed=3)
    assert problem == byhand.draw("kmeanspp-next", "easy", seed="3")
    assert problem.solution.split("\n")[0] in problem._repr_markdown_()
    assert "Answer" not in problem.markdown(solution=False)


def test_bad_input_raises_input_error():
    with pytest.raises(byhand.InputError, match="easy, medium, hard"):
        byhand.draw("lloyd-round", "tough")


def test_kinds_are_listed_by_topic():
    assert "lloyd-run" in byhand.kinds()["lloyd"]


def test_a_class_is_marked_again_without_stale_feedback(tmp_path):
    quiz = byhand.sheet("lloyd-round", versions=2, formats="md", out=tmp_path / "quiz").folder
    first = byhand.mark_class(quiz, quiz / "key.csv", out=tmp_path / "marks")
    assert [result.so_far for result in first.results] == [5, 5]
    assert first.to_settle == []

    rows = (quiz / "key.csv").read_bytes().splitlines(keepends=True)
    (tmp_path / "one.csv").write_bytes(b"".join(rows[:2]))
    byhand.mark_class(quiz, tmp_path / "one.csv", out=first.folder, force=True)
    assert [path.name for path in (first.folder / "feedback").iterdir()] == ["1.html"]
