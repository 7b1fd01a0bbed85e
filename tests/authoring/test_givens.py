import pytest

from byhand import kit
from byhand.errors import InputError
from helpers import solve

POINTS = "A1(2,10), A2(2,5), B1(5,8), C1(1,2)"


@pytest.mark.parametrize("centres", ["A1, C1", "a1 and c1", ["A1", "C1"], "A1(2,10) C1(1,2)"])
def test_centres_may_be_given_by_name(centres):
    problem = solve("lloyd-round", centres=centres, points=POINTS)
    assert problem.given["centres"] == [["2", "10"], ["1", "2"]]


def test_unnamed_points_go_by_their_numbers():
    assert solve("lloyd-round", points="5, 7, 9", centres="x_3 x1").given["centres"] == [
        ["9"],
        ["5"],
    ]


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="In centres"):
        solve("lloyd-round", points=POINTS, centres="A1, Z9")


class Given(kit.Givens):
    dots: kit.Points = ()
    tags: kit.Labels = ()
    other_centres: kit.Centres = ()
    teams: kit.Assignment = ()
    pick: kit.PointNumber = 0
    square: kit.Matrix = ()
    k: kit.Whole = 1


@pytest.mark.parametrize(
    "centres", ["A1; C1", "A1\nC1", "mu1 = A1, mu2 = C1", "{A1, C1}", "2,10\n1,2", "2 10\n1 2"]
)
def test_no_input_is_known_by_the_name_of_its_field(centres):
    given = Given.read({"other-centers": centres, "pick": "b1", "dots": POINTS})
    assert given == Given(given.dots, ("A1", "A2", "B1", "C1"), ((2, 10), (1, 2)), pick=3)


@pytest.mark.parametrize(
    "teams",
    [
        *("0, 1, 0, 1", [0, 1, 0, 1], "C1, C2, C1, C2", "{A1, B1}, {A2, C1}", "{{1,3},{2,4}}"),
        *("C1 = {A1, B1}; C2 = {A2, C1}", "Cluster 1: A1, B1\nCluster 2: A2, C1", "A1 B1; A2 C1"),
        "{(2,10), (5,8)} {(2,5), (1,2)}",
    ],
)
def test_clusters_from_0_or_as_sets(teams):
    notes = {}
    assert Given.read({"dots": POINTS, "teams": teams}, notes).teams == (1, 2, 1, 2)
    assert notes == {"teams": "Read teams as 1, 2, 1, 2."}


@pytest.mark.parametrize(
    ("field", "text", "words"),
    [
        ("other_centres", "A1, A9", "no point 'A9'. The points are A1, A2, B1, C1"),
        ("other_centres", "1, 9", "coordinates differ"),
        ("teams", "{A1, B1} {A2}", "C1 is in no cluster"),
        ("teams", "{A1, B1} {A2, A1}", "A1 is listed twice"),
        ("teams", "1, 2", "length of teams"),
        ("square", "1 2; 3", "2 in row 1"),
        ("k", "-1", "from 0 up"),
    ],
)
def test_an_error_names_its_field(field, text, words):
    with pytest.raises(InputError, match=words) as caught:
        Given.read({"dots": POINTS, field: text})
    assert caught.value.field == field


def test_sets_of_values_or_of_numbers_are_not_guessed():
    with pytest.raises(InputError, match="values or their numbers"):
        Given.read({"dots": "3, 1, 2", "teams": "{1, 2} {3}"})


def test_order_matters_to_a_matrix_and_not_to_points():
    def identities(field):
        return {Given.read({field: text}).unordered() for text in ("3 1; 1 3", "1 3; 3 1")}

    assert (len(identities("square")), len(identities("dots"))) == (2, 1)


@pytest.mark.parametrize("k", [0, 30])
def test_k_is_any_number_and_0_survives(k):
    assert Given.read({"k": k}).encoded() == {"k": k}


def test_a_table_is_shown_back():
    notes = {}
    Given.read({"dots": "id\tname\tx\n1\tA\t0.5\n2\tB\t7"}, notes)
    assert notes["dots"] == (
        "Read dots as A(0.5), B(7). Columns used: 'x'. Not used as numbers: 'id', 'name'."
    )


def test_a_field_may_have_the_name_of_what_the_engine_asks_of_the_class():
    class Network(kit.Givens):
        inputs: kit.Numbers
        required: kit.Count = 1

    class Deeper(Network):
        layers: kit.Count = 2

    given = Deeper.read({"inputs": "1, 2", "required": 3})
    assert (given.inputs, given.encoded()["required"]) == ((1, 2), 3)
    assert (list(Deeper.inputs()), Deeper.required()) == (
        ["inputs", "required", "layers"],
        ["inputs"],
    )


def test_a_field_that_would_hide_a_method_is_refused_by_name():
    class Hiding(kit.Givens):
        encoded: kit.Numbers

    with pytest.raises(TypeError, match="field encoded hides"):
        Hiding.inputs()
