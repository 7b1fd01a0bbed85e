"""Nothing is dropped or turned in silence: a table has one reading, or the user picks."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import byhand
from byhand.authoring.bank import Bank
from byhand.errors import AmbiguousInput, InputError
from byhand.reading.lists import read_sample
from byhand.reading.numbers import read_stored
from byhand.reading.pastes import data_file
from byhand.reading.points import read_data, read_numbers
from helpers import KINDS, solve

FOUR = ((4, 11), (8, 4), (13, 5), (7, 14))
ACROSS = [
    "Point A B C D\nx 4 8 13 7\ny 11 4 5 14",
    "x = 4, 8, 13, 7\ny = 11, 4, 5, 14",
    "x = 4, 8, 13, 7; y = 11, 4, 5, 14",
    "X: 4 8 13 7\nY: 11 4 5 14",
    "A,B,C,D,Point\n4,8,13,7,x\n11,4,5,14,y",
    "x,4,8,13,7\ny,11,4,5,14",
    "| | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n| $x$ | 4 | 8 | 13 | 7 |\n| $y$ | 11 | 4 | 5 | 14 |",
    "Example\tE1\tE2\tE3\tE4\tTotal\nFeature 1\t4\t8\t13\t7\t32\nFeature 2\t11\t4\t5\t14\t34",
]


def takes_points(kind):
    declared = Bank().entry(kind).load().given_type.inputs().get("points")
    return bool(declared and declared.spatial and declared.table)


@pytest.mark.parametrize("text", ACROSS)
def test_every_kind_reads_a_point_in_each_column(text):
    readers = {
        Bank().entry(kind).load().given_type.inputs()["points"].table
        for kind in filter(takes_points, KINDS)
    }
    assert [table(text).rows for table in readers] == [FOUR] * len(readers)
    assert "Each column is a point" in read_data(text).note


@pytest.mark.parametrize("more", [{}, {"points_as": "columns"}])
def test_pca_of_a_table_with_its_points_across(more):
    problem = solve("principal-components", points=ACROSS[0], **more)
    eigenvalues = [float(read_stored(value)) for value in problem.answers["variances"]]
    assert eigenvalues == pytest.approx([22.79, 4.96], abs=0.005)
    assert problem.answers["covariance"] == [["21/2", "-33/4"], ["-33/4", "69/4"]]


def test_headings_that_contradict_the_stated_layout_stop_it():
    with pytest.raises(InputError, match="in its columns, but") as caught:
        solve("covariance", points=ACROSS[0], points_as="rows")
    assert caught.value.field == "points"


def readings(read, text):
    """What each offered text is read as. None of them may raise a doubt of its own."""
    with pytest.raises(AmbiguousInput) as caught:
        read(text)
    assert all(reading.meaning in str(caught.value) for reading in caught.value.readings)
    return [[list(map(float, row)) for row in read(r.text).rows] for r in caught.value.readings]


ROWS, COLUMNS = [[4, 8, 13], [11, 4, 5]], [[4, 11], [8, 4], [13, 5]]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Person A B C\nHeight 4 8 13\nMass 11 4 5", [ROWS, COLUMNS]),
        ("Height: 4, 8, 13\nMass: 11, 4, 5", [ROWS, COLUMNS]),
        ("x1 4 8 13\nx2 11 4 5", [ROWS, COLUMNS]),
        ("x = [4, 8, 13]\ny = [11, 4, 5]", [ROWS, COLUMNS]),
        ("Name,Al,Bo,Cy\nHeight,4,8,13\nMass,11,4,5", [ROWS, COLUMNS]),
        ("Al,2000\nBo,30\nCy,40", [[[2000], [30], [40]], [[30], [40]]]),
        (r"\mathbf X=\begin{pmatrix}4&8&13\cr 11&4&5\end{pmatrix}", [ROWS, COLUMNS]),
        ("1 7\n2 5\n3 9", [[[1, 7], [2, 5], [3, 9]], [[7], [5], [9]]]),
        ("1,5\n2,5", [[[1.5], [2.5]], [[1, 5], [2, 5]]]),
        ("1,5 2,5", [[[1, 5], [2, 5]], [[1.5], [2.5]], [[1], [5], [2], [5]]]),
        ("n,a\nAl,1\nBo,2\nCy,4\nDi Li,7", [[[1], [2], [4], [7]], [[1], [2], [4]]]),
        ("n,a\nAl,1\nBo,5\nMin,1\nMax,5", [[[1], [5], [1], [5]], [[1], [5]]]),
    ],
)
def test_each_reading_is_offered_as_text_that_has_no_other(text, offered):
    assert readings(read_data, text) == offered


def test_a_reading_is_picked_by_its_number(tmp_path):
    text = "Person,A,B,C\nHeight,4,8,13\nMass,11,4,5"
    with pytest.raises(byhand.AmbiguousInput, match="reading=1") as caught:
        byhand.solve("covariance", points=text)
    assert caught.value.field == "points"
    assert byhand.solve("covariance", points=text, reading=2).answers["mean"] == ["25/3", "20/3"]
    with pytest.raises(InputError, match="no reading 3"):
        byhand.solve("covariance", points=text, reading=3)

    from byhand.cli.problems import solve as command

    (path := tmp_path / "people.csv").write_text(text)
    arguments = ["lloyd-round", "--data", str(path), "--centres", "A, C", "--format", "json"]
    assert isinstance(CliRunner().invoke(command, arguments).exception, AmbiguousInput)
    assert CliRunner().invoke(command, [*arguments, "--reading", "2"]).exit_code == 0


KICKS = [(0, 109), (1, 65), (2, 22), (3, 3), (4, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Number, Frequency\n" + "\n".join(f"{x}, {f}" for x, f in KICKS),
        "Number, Frequency\n" + "\n".join(f"{x} {f}" for x, f in KICKS),
        "x\tf\tfx\n" + "\n".join(f"{x}\t{f}\t{x * f}" for x, f in KICKS) + "\nTotal\t200\t122",
        "Frequency,Number\n" + "\n".join(f"{f},{x}" for x, f in KICKS),
        "Deaths 0 1 2 3 4\nFrequency 109 65 22 3 1",
        "| $x_i$ | 0 | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|-|\n| $f_i$ | 109 | 65 | 22 | 3 | 1 |",
        "x = 0, 1, 2, 3, 4\nf = 109, 65, 22, 3, 1",
        "Number\t0\t1\t2\t3\t4\tTotal\nFrequency\t109\t65\t22\t3\t1\t200",
    ],
)
def test_a_table_of_frequencies(text):
    assert solve("mle", family="poisson", sample=text).answers["estimate"] == "61/100"


@pytest.mark.parametrize(
    "text",
    [
        "Number,Corps\n0,2\n1,1\n2,3",
        "Goals,Count\n0,2\n1,1\n2,3",
        "0 2\n1 1\n2 3",
        "0 1 2\n2 1 3",
        "0: 2\n1: 1\n2: 3",
        "{0: 2, 1: 1, 2: 3}",
        "Goals 0 1 2\nMatches 2 1 3",
        "Goals 0 1 2\nCount 2 1 3",
    ],
)
def test_what_may_be_frequencies_is_asked_about(text):
    assert [[0], [0], [1], [2], [2], [2]] in readings(read_sample, text)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3, 1, 4,\n1, 5, 9", [3, 1, 4, 1, 5, 9]),
        ("3 1 4\n1 5 9", [3, 1, 4, 1, 5, 9]),
        ("3, 1, 4\n1, 5", [3, 1, 4, 1, 5]),
        ("Sample:\n3\t1\t4\n1\t5", [3, 1, 4, 1, 5]),
        ("x1 = 3, x2 = 1, x3 = 4", [3, 1, 4]),
        ("Trial,Result\n1,3\n2,1\n3,4", [3, 1, 4]),
        ("Toss\nH\nT\nT", [1, 0, 0]),
        ("Result\nHeads\nTails\ntails", [1, 0, 0]),
        ("Toss,Side\n1,H\n2,T\n3,T", [1, 0, 0]),
        ("Toss 1 2 3\nResult H T T", [1, 0, 0]),
        ("Side,Frequency\nH,1\nT,2", [1, 0, 0]),
        ("HTT", [1, 0, 0]),
        ("T\n3\n1", [3, 1]),
    ],
)
def test_a_sample_however_it_is_laid_out(text, values):
    assert read_sample(text).rows == tuple((value,) for value in values)


def test_frequencies_and_tosses_in_a_file(tmp_path):
    path = tmp_path / "sample.csv"
    for text in ("Side\nH\nT\nT\n", "Number;Frequency\n1;1\n0;2\n"):
        path.write_text(text)
        assert read_sample(data_file(path)).rows == ((1,), (0,), (0,))
    with pytest.raises(InputError, match="limit of 1,000"):
        read_sample("x,f\n1,99999999999\n2,5")


POINTS = "(0,0) (1,-1) (4,4) (5,3)"
BETA = {"ones": 3, "zeros": 1}
GAUSSIAN = {"variance": 1, "sample": "1, 2"}


@pytest.mark.parametrize(
    ("kind", "others", "name", "printed", "plain"),
    [
        ("principal-components", {}, "covariance", "Σ = [5 2; 2 2]", "5 2; 2 2"),
        ("principal-components", {}, "covariance", r"$\Sigma = [[5,2],[2,2]]$", "5 2; 2 2"),
        ("variance-share", {"k": 1}, "eigenvalues", "λ1 = 5.83, λ2 = 2", "5.83, 2"),
        ("variance-share", {"k": 1}, "eigenvalues", r"\lambda_1=5 and \lambda_2=2", "5, 2"),
        ("variance-share", {"k": 1}, "eigenvalues", "λ₁ ≈ 5.83\nλ₂ ≈ 2", "5.83, 2"),
        ("variance-share", {"k": 1}, "eigenvalues", "5, 4,\n3, 2", "5, 4, 3, 2"),
        ("variance-share", {"k": 1}, "eigenvalues", "PC,Eigenvalue\n1,5\n2,2", "5, 2"),
        ("variance-share", {"eigenvalues": "5, 2"}, "k", "k = 1", "1"),
        ("beta-posterior", BETA, "prior", "Beta(2, 2)", "2, 2"),
        ("beta-posterior", BETA, "prior", r"p \sim \mathrm{Beta}(2,3)", "2, 3"),
        ("beta-posterior", BETA, "prior", "β = 3, α = 2", "2, 3"),
        ("beta-posterior", {**BETA, "prior": "2, 2"}, "target", "80%", "0.8"),
        ("gaussian-posterior", GAUSSIAN, "prior", "N(0, 4)", "0, 4"),
        ("gaussian-posterior", GAUSSIAN, "prior", r"μ ~ \mathcal{N}(1, 2^2)", "1, 4"),
        ("gaussian-posterior", GAUSSIAN, "prior", "Normal(μ = 1, σ² = 4)", "1, 4"),
        ("gaussian-posterior", {"sample": "1", "prior": "0, 4"}, "variance", "σ² = 4", "4"),
        ("covariance", {"points": POINTS}, "divisor", "n − 1", "n-1"),
        ("covariance", {}, "points", "a,b\n10%,5\n25%,7", "(0.1,5) (0.25,7)"),
        (
            "em-round",
            {"points": "1, 4", "means": "0, 5", "variances": 1},
            "weights",
            "60%, 40%",
            ".6, .4",
        ),
        ("kmeanspp-next", {"points": POINTS, "centres": "x1"}, "target", "(1,-1)", "2"),
        ("best-split", {}, "points", "1, 2, 3,\n8, 9", "1, 2, 3, 8, 9"),
    ],
)
def test_an_input_as_it_is_printed(kind, others, name, printed, plain):
    given = solve(kind, **others, **{name: printed}).given
    assert given == solve(kind, **others, **{name: plain}).given


@pytest.mark.parametrize(
    ("name", "text"),
    [("prior", "Beta(2, 2)"), ("prior", "N(0, σ = 2)"), ("variance", "σ = 2")],
)
def test_a_symbol_that_means_something_else_is_refused(name, text):
    with pytest.raises(InputError) as caught:
        solve("gaussian-posterior", **{**GAUSSIAN, "prior": "0, 4", name: text})
    assert caught.value.field == name


def test_numbered_symbols_must_be_in_order():
    assert read_numbers("σ1² = 1, σ2² = 1/2") == (1, Fraction(1, 2))
    with pytest.raises(InputError, match="in order"):
        read_numbers("μ2 = 4, μ1 = 0")


@pytest.mark.parametrize(
    ("names", "centres"),
    [
        (["New York", "São Paulo", "St. John's"], "St. John's, new york"),
        (["Medicine A", "Medicine B", "Medicine C"], "Medicine C; Medicine A"),
        (["101", "102", "103"], "103, 101"),
        (["1", "2", "3"], "3, 1"),
        (["2a", "2b", "2c"], ["2c", "2a"]),
    ],
)
def test_centres_by_the_tables_own_names(names, centres):
    table = "id,x,y\n" + "\n".join(f"{name},{5 * i},{i * i}" for i, name in enumerate(names))
    given = solve("lloyd-round", points=table, centres=centres).given
    assert given["centres"] == [["10", "4"], ["0", "0"]]


def test_ids_that_could_be_coordinates_are_asked_about():
    table = "id,x\n1,10\n2,20\n3,70"
    picked = [byhand.solve("lloyd-round", points=table, centres="1, 3", reading=n) for n in (1, 2)]
    assert [problem.given["centres"] for problem in picked] == [[["10"], ["70"]], [["1"], ["3"]]]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("1/2 (1, 1, -1, -1)", ["1/2", "1/2", "-1/2", "-1/2"]),
        ("v = -1/√6 (1, 1, -2)", ["-1", "-1", "2"]),
        ("[1/√2, -1/√2, 0]", ["1", "-1", "0"]),
    ],
)
def test_a_unit_eigenvector_as_it_is_printed(typed, kept):
    assert solve("pca-by-gram", eigenvalue=4, eigenvector=typed).given["eigenvector"] == kept


def test_an_eigenvector_is_not_rescaled_without_a_word():
    with pytest.raises(InputError, match="squared length is 3") as caught:
        solve("pca-by-gram", eigenvalue=4, eigenvector="(1, 1, -2)/√2")
    assert caught.value.field == "eigenvector"
    problem = solve("pca-by-gram", eigenvalue=4, eigenvector="(0.5, 0.5, -0.5, -0.4)")
    assert "is not a unit vector" in problem.solution


def test_a_small_answer_keeps_its_significant_digits():
    problem = solve("principal-components", points="(0.1,0.11) (0.2,0.2) (0.3,0.32) (0.4,0.39)")
    (shown,) = (part.shown for part in problem.parts if part.name == "variances")
    # numpy.linalg.eigvalsh gives 5.4527e-05.
    assert "0.000055" in shown
    assert "0.000055" in problem.solution


def test_a_reading_keeps_the_stated_layout():
    given = {"points": "1,200\t3\t5\n2\t4\t9", "points_as": "columns"}
    assert byhand.solve("covariance", **given, reading=1).answers["mean"] == ["1208/3", "5"]


def test_only_readings_that_the_input_can_take_are_offered():
    with pytest.raises(AmbiguousInput) as caught:
        solve("variance-share", eigenvalues="1,200 3", k=1)
    assert [reading.text for reading in caught.value.readings] == [
        "1.200, 3",
        "1, 200, 3",
        "1200, 3",
    ]


def test_two_columns_with_one_heading_are_two_readings():
    assert readings(read_sample, "a,a\n5,0.5\n5,1") == [[[5], [5]], [[0.5], [1]]]
