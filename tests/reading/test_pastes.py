from fractions import Fraction

import pytest

from byhand.errors import InputError
from byhand.kit.kernel_input import read_kernel
from byhand.reading.points import (
    read_data,
    read_data_table,
    read_distances,
    read_matrices,
    read_matrix_data,
    read_points,
)

POINTS = ((7, 4), (Fraction(5, 2), -1), (3, 9))


@pytest.mark.parametrize(
    "text",
    [
        "Point\tx\ty\r\nP1\t7\t4\r\nP2\t2,5\t-1\r\nP3\t3\t9\r\n",
        "P1 | 7 | 4 |\nP2 | 2.5 | -1 |\nP3 | 3 | 9 |",
        "| Point | Height (cm) | $x_2$ |\n|:-|--:|---|\n|**P1**|7|4|\n|$P_2$|2.5|-1|\n|P3|3|9|",
        "```\nPoint x y\nP1 7 4\nP2 2.5 -1\nP3 3 9\n```",
        "Data point  Height cm  Mass kg\nP 1  7  4\nP 2  2.5  -1\nP 3  3  9",
        r"\begin{tabular}{|c|c|c|} \hline \textbf{Point} & $x$ & $y$ \\ \hline $P_1$ & 7 & 4 \\"
        r"$P_{2}$ & $\frac{5}{2}$ & $-1$ \\[2pt] $P_3$ & 3 & 9 \\ \hline \end{tabular}",
        "| Point | Coordinates |\n|---|---|\n| P1 | (7, 4) |\n| P2 | (2.5, -1) |\n| P3 | (3, 9) |",
        "Point\tP1\tP2\tP3\nx\t7\t2.5\t3\ny\t4\t-1\t9",
        "id,name,x,y\n1,P1,7,4\n2,P2,2.5,-1\n3,P3,3,9",
        "- P1 (7, 4)\n- P2 (2.5, -1)\n- P3 (3, 9)",
        r"$P^{(1)}=(7,4)$, $P^{(2)}=(2.5,-1)$, $P^{(3)}=(3,9)$",
        "P1 7, 4\nP2 2.5, -1\nP3 3, 9",
        "P1 = (7, 4)\nP2 = (2.5, -1)\nP3 = (3, 9)",
    ],
)
def test_a_table_however_it_is_printed(text):
    assert read_data(text)[:2] == (POINTS, ("P1", "P2", "P3"))


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1,5\n2\n3,25", [[1.5], [2], [3.25]]),
        ("Mass\n1,05\n2,50", [[1.05], [2.5]]),
        ("2,10\n2,5\n8,4", [[2, 10], [2, 5], [8, 4]]),
        ("1. 7 4\n2. 5 1", [[7, 4], [5, 1]]),
        ("Centroid 1: (7, 4)\nCentroid 2: (5, 1)", [[7, 4], [5, 1]]),
        (
            r"\begin{bmatrix}7\\4\end{bmatrix}, \begin{pmatrix} 5 \\ 1 \end{pmatrix}",
            [[7, 4], [5, 1]],
        ),
        ("1, 5\n2, 5", [[1, 5], [2, 5]]),
        ("No\tx\n1\t5\n2\t8\n3\t1", [[5], [8], [1]]),
        ("(1,2)\t(3,4)\n(5,6)\t(7,8)", [[1, 2], [3, 4], [5, 6], [7, 8]]),
        ("1, 2; 3, 4;\n5, 6", [[1, 2], [3, 4], [5, 6]]),
        ("   x  y\n0  5  2\n1  3  4", [[5, 2], [3, 4]]),
    ],
)
def test_what_the_digits_settle(text, points):
    assert [list(map(float, point)) for point in read_points(text)] == points


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,5\n2,5\n3,7", "one number or two"),
        ("1\t7\t4\n2\t5\t1\n3\t3\t9", "row numbers or coordinates"),
        ("Sr No Height Mass\n1 185 72\n2 170 56", "more words than"),
        ("X 1 2\nY 4 5", "its rows or its columns"),
        ("1,5;2,5\n3,5;4,5", "one point or several"),
    ],
)
def test_doubt_stops_it(text, words):
    with pytest.raises(InputError, match=words):
        read_points(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\tA\tB\tC\nA\t0\t2\t3\nB\t2\t0\t4\nC\t3\t4\t0", "ABC"),
        ("d A B C\nA 0\nB 2 0\nC 3 4 0", "ABC"),
        ("  A B\nB 2\nC 3 4", "ABC"),
        ("|   | B | C |\n|---|---|---|\n| A | 2 | 3 |\n| B |   | 4 |", "ABC"),
        (",A,B,C\nA,-,2,3\nB,2,-,4\nC,3,4,-", "ABC"),
        (",A,B,C\nA,-,,\nB,2,-,\nC,3,4,-", "ABC"),
        (r"& A & B & C \\ A & 0 & 2 & 3 \\ B & & 0 & 4 \\ C & & & 0", "ABC"),
        ("\t1\t2\t3\n1\t0\t2\t3\n2\t2\t0\t4\n3\t3\t4\t0", ""),
        (",A,B,C\nA,0,2,3\nB,2,0,4\nC,3,4,0\nTotal,5,6,7", "ABC"),
        ("0\n2 0\n3 4 0", ""),
        ("2 3; 4", ""),
        ("[[0,0,0],[2,0,0],[3,4,0]]", ""),
        ([[0, 2, 3], [2, 0, 4], [3, 4, 0]], ""),
    ],
)
def test_distances_whole_or_as_a_triangle(text, names):
    assert read_distances(text)[:2] == (((0, 2, 3), (2, 0, 4), (3, 4, 0)), tuple(names))


def test_a_matrix_keeps_every_number():
    rows = ((1, 0, 0), (2, 1, 0), (3, 1, 0))
    for text in (
        "1 0 0\n2 1 0\n3 1 0",
        r"A = \begin{pmatrix} 1&0&0 \\ 2&1&0 \\ 3&1&0 \end{pmatrix}",
        "[1 0 0; 2 1 0; 3 1 0]",
    ):
        assert read_matrix_data(text).rows == rows
    assert read_matrix_data("1, 2").rows == ((1, 2),)
    assert read_matrix_data("1; 2").rows == ((1,), (2,))


def test_a_data_table_may_be_wide():
    rows = (tuple(range(5, 65)), tuple(range(60, 0, -1)))
    assert read_data_table("\n".join("\t".join(map(str, row)) for row in rows)).rows == rows


@pytest.mark.parametrize(
    "raw",
    [
        "[[2,1],[1,2]], [[1,0],[0,3]]",
        "[[[2,1],[1,2]], [[1,0],[0,3]]]",
        "A = [2 1; 1 2] B = [1 0; 0 3]",
        "2 1\n1 2\n\n1 0\n0 3",
        r"\begin{bmatrix}2&1\\1&2\end{bmatrix}, \begin{bmatrix}1&0\\0&3\end{bmatrix}",
        [[[2, 1], [1, 2]], [[1, 0], [0, 3]]],
    ],
)
def test_a_list_of_matrices(raw):
    assert [data.rows for data in read_matrices(raw)] == [((2, 1), (1, 2)), ((1, 0), (0, 3))]


@pytest.mark.parametrize(
    ("formula", "named"),
    [
        ("(x.y+1)^2", "polynomial degree=2 offset=1"),
        ("1 + x^T y", "polynomial degree=1 offset=1"),
        (r"K(x, x') = (x^\top x' + \frac{1}{2})^{3}", "poly degree=3 offset=1/2"),
        ("(<u, v>)²", "poly(d=2, c=0)"),
        ("k(x,y) = (1 + x·y)^2", "quadratic"),
        ("(x'y + 2)^10", "poly degree=10 offset=2"),
        ("xᵀz", "linear"),
        ("rbf sigma=sqrt(2)", "rbf gamma=1/4"),
        ("gaussian(sigma^2 = 2)", "rbf gamma=0.25"),
        ("exp(-||x-y||^2/2)", "rbf gamma=1/2"),
        (r"e^{-\|x - y\|^2}", "rbf gamma=1"),
    ],
)
def test_a_kernel_as_a_formula(formula, named):
    assert read_kernel(formula) == read_kernel(named)


@pytest.mark.parametrize(
    "text",
    [
        "(2x.y+1)^2",
        "(x.y)^2 + 1",
        "exp(x.y)",
        "(x.y+1)^11",
        "exp(||x-y||^2)",
        "(x.y+1)^2 + x",
        "rbf 2",
    ],
)
def test_another_formula_is_refused(text):
    with pytest.raises(InputError):
        read_kernel(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("n,a,b\nA,1,2\nB,3,9\nC,8,4\nSumme,12,15", "Row 5 .* totals"),
        ("n,a,b\nA,1,2\nB,3,9\nC,7,4\nMoyenne,3.67,5", "Row 5 .* totals"),
        ("a,b\n1,2\n3,9\n7,4\n\n3.67,5", "Row 6 .* totals"),
        ("0,1\n5.5,2.0\n3.1,9.2\n7.2,4.4", "header or a point"),
    ],
)
def test_a_summary_or_a_header_is_known_by_its_values(text, doubt):
    with pytest.raises(InputError, match=doubt):
        read_points(text)


def test_a_last_point_may_be_the_mean_of_the_others():
    assert read_points("n,a,b\nA,1,2\nB,3,9\nC,8,4\nD,4,5")[-1] == (4, 5)
