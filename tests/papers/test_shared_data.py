"""Several questions on one set of drawn data, under a common stem."""

import pytest

from byhand import InputError, reprint, sheet

QUIZ = """
shuffle = true
[data.towns]
text = "A survey gives the positions of some towns."

[[question]]
id = "round"
kind = "lloyd-round"
data = "towns"

[[question]]
id = "next"
kind = "kmeanspp-next"
data = "towns"

[[question]]
id = "alone"
kind = "true-false"

[[question]]
id = "spread"
kind = "covariance"
data = "cloud"

[[question]]
id = "axes"
kind = "principal-components"
data = "cloud"
"""
PAIR = QUIZ[: QUIZ.index('[[question]]\nid = "alone"')]


def by_id(paper):
    return {problem.id: problem for problem in paper.questions}


def check_papers(made):
    for paper in made.record.papers:
        own, order = by_id(paper), [problem.id for problem in paper.questions]
        points = own["round"].given["points"]
        assert own["next"].given["points"] == points
        # k-means++ starts from points of the data, so its centres have moved with those.
        assert all(centre in points for centre in own["next"].given["centres"])
        assert order.index("next") == order.index("round") + 1
        if "axes" in own:
            assert own["spread"].answers["covariance"] == own["axes"].answers["covariance"]
            assert "covariance" not in [part.name for part in own["axes"].parts]
            assert order.index("axes") == order.index("spread") + 1


def test_a_group_has_one_set_of_data_and_prints_it_once(run, tmp_path):
    made = run(QUIZ, versions=4, seed=1, formats=["md", "moodle"])
    check_papers(made)
    assert len({str(by_id(paper)["round"].given["points"]) for paper in made.record.papers}) == 4
    assert len({paper.questions[0].id for paper in made.record.papers}) > 1
    printed = (made.folder / "questions.md").read_text()
    assert printed.count("Common data for questions") == 8
    assert printed.count("A survey gives") == 4
    assert printed.count("| Coordinate 1 |") == 8
    assert printed.count("Use the data above question") == 8
    # In an export, each question stands alone.
    assert next(made.folder.glob("*.xml")).read_text().count("A survey gives") == 8
    check_papers(sheet(make_up=made.folder, out=tmp_path / "again", formats="md"))


def test_the_stem_can_be_reworded_but_the_data_not_changed(run):
    made = run(PAIR, versions=2, seed=2)
    again = run(PAIR.replace("towns.", "villages."), reprint, made.folder)
    assert (again.folder / "questions.md").read_text().count("some villages") == 2
    assert by_id(again.record.papers[1])["next"].given == by_id(made.record.papers[1])["next"].given
    with pytest.raises(InputError, match="changes the data of question round"):
        run(PAIR.replace("text =", 'inputs = "points"\ntext ='), reprint, made.folder)


def test_the_data_may_be_your_own(run):
    own = 'given = { points = "(0,0) (1,2) (2,1) (8,8) (9,7)" }\ntext ='
    made = run(PAIR.replace("text =", own), versions=2, seed=3)
    check_papers(made)
    assert by_id(made.record.papers[1])["next"].given["points"][3] == ["8", "8"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kmeanspp-next", "true-false", "no input in common"),
        ('id = "next"', 'kind = "recall"\n[[question]]', "stand apart"),
        ('data = "towns"', 'data = "tons"', "Only one question has data = 'tons'"),
        ("text =", 'inputs = ["pints"]\ntext =', "Did you mean 'points'"),
        ('id = "next"', 'given = { points = "1, 2" }', r"under \[data.towns\]"),
    ],
)
def test_a_fault_in_a_group_is_named(run, old, new, message):
    with pytest.raises(InputError, match=message):
        run(PAIR.replace(old, new, 1))
