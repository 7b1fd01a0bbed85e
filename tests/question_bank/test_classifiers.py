"""Neighbours, trees and naive Bayes, against scikit-learn, scipy and brute force."""

import itertools
import json
import random
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import stats
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, CategoricalNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

import byhand
from byhand.authoring.bank import Bank
from byhand.checks.faults import text_faults
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.record.problem import LEVELS
from helpers import drawn, solve

CASES = json.loads(
    (Path(__file__).parents[1] / "data" / "published-classifiers.json").read_text("utf-8")
)
TREE = "if x1 < 3 then 0 else if x2 <= 5 then 1 else 0"


def numbers(value):
    if isinstance(value, list | tuple):
        return np.array([numbers(entry) for entry in value])
    return float(sympy.sympify(value))


def close(value, expected):
    return np.allclose(numbers(value), expected, rtol=1e-9, atol=1e-12)


def draws(kind):
    return [drawn(kind, level, seed) for level in LEVELS for seed in range(6)]


def sound(kind, **given):
    """A user's own problem, whose every printed equation must hold."""
    problem = solve(kind, **given)
    assert list(text_faults(problem)) == []
    return problem


def verdict(problem, part, typed):
    return mark(problem, {part: typed}, Bank())[part].verdict


def chosen(problem, name):
    part = next(part for part in problem.chain if part.name == name)
    picks = np.atleast_1d(problem.answers[name])
    return [part.options[pick - 1].typed for pick in picks]


def decimal_points(rng, count, dimensions):
    return [[f"{rng.uniform(-9, 9):.3f}" for _ in range(dimensions)] for _ in range(count)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        assert close(answers[name], numbers(value)), name
    sound(case["kind"], **case["given"])


def test_knn_predict_agrees_with_scikit_learn():
    rng, problems = random.Random(1), draws("knn-predict")
    for dimensions, metric in itertools.product((1, 2, 7), ("euclidean", "manhattan")):
        test, *points = decimal_points(rng, 12, dimensions)
        for y in (rng.choices(["cat", "dog"], k=11), [rng.randint(1, 99) + 0.5 for _ in points]):
            problems.append(sound("knn-predict", points=points, y=y, k=5, test=test, metric=metric))
    for problem in problems:
        given = problem.given
        points, test = numbers(given["points"]), [numbers(given["test"])]
        if "label" in problem.answers:
            model = KNeighborsClassifier(given["k"], metric=given["metric"]).fit(points, given["y"])
            assert chosen(problem, "label") == list(model.predict(test))
        else:
            model = KNeighborsRegressor(given["k"], metric=given["metric"])
            model.fit(points, numbers(given["y"]))
            assert close(problem.answers["prediction"], model.predict(test))
        assert {*np.flatnonzero(problem.answers["neighbours"])} == {*model.kneighbors(test)[1][0]}


def test_every_class_of_a_tied_vote_is_right():
    problem = sound("knn-predict", points="0, 3, 9", y="cat, dog, eel", k=2, test=1)
    verdicts = [verdict(problem, "label", word) for word in ("cat", "dog", "eel")]
    assert [each == "right" for each in verdicts] == [True, True, False]


def test_a_tie_in_distance_is_settled_by_a_stated_rule():
    problem = sound("knn-predict", points="0, 2", y="+1, -1", k=1, test=1)
    assert "listed first" in problem.question
    assert verdict(problem, "label", "+1") == verdict(problem, "label", "1") == "right"
    assert verdict(problem, "label", "-1") != "right"


@pytest.mark.parametrize(
    ("y", "parts"),
    [
        ("0, 1, 1, 0", {"label"}),
        ("1.5, 2, 2, 3", {"prediction"}),
        ("4, 7, 9, 12", {"prediction"}),
        ("1, 2, 2, 3", {"label", "prediction"}),
    ],
)
def test_labels_that_may_be_classes_or_targets_get_both_answers(y, parts):
    problem = sound("knn-predict", points="0, 3, 7, 20", y=y, k=3, test=1)
    assert set(problem.answers) - {"distances", "neighbours"} == parts


def test_knn_error_agrees_with_scikit_learn():
    rng, problems = random.Random(2), draws("knn-error")[::2]
    for dimensions, k in ((1, 1), (3, 3), (2, 5)):
        points, y = decimal_points(rng, 13, dimensions), rng.choices(["no", "yes"], k=13)
        problems.append(sound("knn-error", points=points, y=y, k=k))
    for problem in problems:
        points, y = numbers(problem.given["points"]), np.array(problem.given["y"])
        model = KNeighborsClassifier(problem.given["k"])
        left_out = cross_val_predict(model, points, y, cv=LeaveOneOut())
        assert chosen(problem, "predictions") == list(left_out)
        assert close(problem.answers["error"], np.mean(left_out != y))
        assert close(problem.answers["training_error"], 1 - model.fit(points, y).score(points, y))


def test_knn_error_states_its_rules_for_ties():
    problem = sound("knn-error", points="0, 1, 2, 4", y="0, 1, 0, 1", k=2)
    assert "listed first" in problem.question
    assert "A tied vote" in problem.question
    assert chosen(problem, "predictions") == ["1", "0", "1", "0"]


def test_points_at_one_place_get_one_prediction_in_the_training_error():
    problem = sound("knn-error", points="1, 1, 5, 6", y="0, 1, 1, 1", k=1)
    assert problem.answers["training_error"] == "1/4"
    assert "listed first" in problem.question


def impurity(counts, measure):
    shares = np.array(counts) / sum(counts)
    return 1 - shares @ shares if measure == "gini" else stats.entropy(shares, base=2)


def gain(counts, measure):
    left = sum(sum(child) * impurity(child, measure) for child in counts if sum(child))
    return impurity(np.sum(counts, axis=0), measure) - left / np.sum(counts)


def test_a_gain_from_counts_agrees_with_scipy():
    rng, problems = random.Random(3), draws("information-gain")
    for children, classes, measure in itertools.product((2, 4), (2, 3), ("entropy", "gini")):
        counts = [rng.choices([0, 1, 2, 5, 300], k=classes) for _ in range(children)]
        problems.append(sound("information-gain", counts=counts, impurity=measure))
    for problem in problems:
        given = problem.given
        if splits := [given[name] for name in ("counts", "other_counts") if name in given]:
            gains = [gain(split, given["impurity"]) for split in splits]
            assert close(problem.answers["gain"], max(gains))
            assert problem.answers.get("best", 1) == 1 + np.argmax(gains)


@pytest.mark.parametrize("measure", ["entropy", "gini"])
@pytest.mark.parametrize("seed", range(3))
def test_the_best_threshold_gains_what_scikit_learns_does(seed, measure):
    rng = random.Random(seed)
    points, y = [rng.choices(range(5), k=2) for _ in range(9)], rng.sample("aaaabbbcc", 9)
    answers = sound("information-gain", points=points, y=y, impurity=measure).answers
    nodes = DecisionTreeClassifier(criterion=measure, max_depth=1).fit(points, y).tree_
    assert close(answers[measure], nodes.impurity[0])
    assert close(
        answers["gain"], nodes.impurity[0] - nodes.impurity[1:] @ nodes.n_node_samples[1:] / 9
    )


@pytest.mark.parametrize(
    ("counts", "exactly"),
    [
        ("1 2; 3 6", "0"),
        ("4 0; 0 4", "1"),
        ("5 0; 3 0", "0"),
        ("2 3; 0 0", "0"),
        ("2 3", "0"),
        ("1 2 0 0; 0 0 1 2", "1"),
    ],
)
def test_a_gain_whose_logarithms_cancel_is_a_plain_number(counts, exactly):
    assert sound("information-gain", counts=counts).answers["gain"] == exactly


def test_entropy_is_printed_and_typed_in_logarithms_to_base_two():
    problem = sound("information-gain", counts="3 4; 9 3")
    assert r"\frac{7}{19}\log_2 \frac{7}{19}" in problem.parts[0].shown
    assert r"\ln" not in problem.solution
    assert verdict(problem, "entropy", "-7/19 log2(7/19) - 12/19 log2(12/19)") == "right"
    assert verdict(problem, "entropy", "0.949") == "right"


def test_the_key_of_a_gain_is_exact():
    problem = sound("information-gain", counts="3 4; 9 3")
    assert problem.parts[-1].shown.startswith(r"$\frac{3}{19}\log_2 \frac{19}{28}+")
    typed = "(3 log2(19/28) + 4 log2(76/49) + 9 log2(19/16) + 3 log2(19/28))/19"
    assert verdict(problem, "gain", typed) == "right"


def test_a_threshold_may_exclude_or_include_equality():
    given = {"points": "1, 2, 3, 4", "y": "0, 0, 1, 1", "thresholds": "x1 <= 2, x1 < 2, f1 ≥ 3"}
    problem = sound("information-gain", **given)
    assert close(problem.answers["gains"], [1, gain([[1, 0], [1, 2]], "entropy"), 1])
    assert [verdict(problem, "best", name) == "right" for name in "ABC"] == [True, False, True]


def as_python(tree):
    """A stored tree as a function, by rewriting its words and not by the kind's own reader."""
    text = tree.replace("if ", "[").replace(" then ", "] and str(").replace(" else ", ") or ")
    return eval(f"lambda x1, x2: str({text.replace('[', '(').replace(']', ')')})")


def test_a_trees_area_is_the_count_of_its_unit_squares():
    for problem in draws("tree-regions"):
        predict = as_python(problem.given["tree"])
        left, right, low, high = numbers(problem.given["box"])
        squares = itertools.product(np.arange(left + 0.5, right), np.arange(low + 0.5, high))
        wins = [predict(*middle) == "1" for middle in squares]
        assert close(problem.answers["area"], sum(wins))
        assert close(problem.answers["probability"], np.mean(wins))
        assert chosen(problem, "label") == [predict(*numbers(problem.given["test"]))]


@pytest.mark.parametrize(
    "typed",
    [
        TREE,
        "x1<3 ? 0 : (x2<=5 ? 1 : 0)",
        "if x1 < 3:\n    return 0\nelif x2 <= 5:\n    return 1\nelse:\n    return 0",
        "If (x₁ < 3) then class 0, else if (x_2 ≤ 5) then class 1, else class 0.",
        r"if $x_{1} \lt 3$ then y = 0 else [if $x_2 \le 5.0$ then y = 1 else y = 0]",
        "if x < 3 then 0 else if y <= 5 then +1 else 0",
    ],
)
def test_a_tree_is_read_as_people_type_it(typed):
    problem = sound("tree-regions", tree=typed, test="(3, 5)", box="0, 10, 0, 8")
    assert problem.given["tree"] == TREE
    assert (problem.answers["area"], chosen(problem, "label")) == ("35", ["1"])


@pytest.mark.parametrize("box", ["(0, 10) (0, 8)", "[0,10] x [0,8]", [[0, 10], [0, 8]]])
def test_a_box_may_be_two_ranges(box):
    assert sound("tree-regions", tree=TREE, box=box).answers["area"] == "35"


def test_a_region_that_is_closed_or_empty_needs_no_box():
    closed = "x1>0 ? (x1<2 ? (x2>1/2 ? (x2<4 ? yes : no) : no) : (x1<1 ? yes : no)) : no"
    assert sound("tree-regions", tree=closed).answers["areas"] == ["7", "0"]


def test_a_tree_too_large_to_draw_is_listed():
    tree = "".join(f"if x3 < {cut} then {cut % 2} else " for cut in range(12)) + "0"
    problem = sound("tree-regions", tree=tree, test="(0, 0, 6.5)")
    assert "| $R_{13}$ |" in problem.question
    assert chosen(problem, "label") == ["1"]


@cache
def smallest_tree(labels):
    """The least leaves and the least depth for classes in order, from trying every cut."""
    if len(set(labels)) == 1:
        return 1, 0
    halves = [(smallest_tree(labels[:i]), smallest_tree(labels[i:])) for i in range(1, len(labels))]
    return min(a[0] + b[0] for a, b in halves), 1 + min(max(a[1], b[1]) for a, b in halves)


def test_the_size_of_a_tree_agrees_with_a_search():
    problems = [*draws("tree-size"), sound("tree-size", y="a, a"), sound("tree-size", y="1 2 3 1")]
    for given, answers in ((problem.given, problem.answers) for problem in problems):
        if "y" in given:
            values = numbers(given["points"]).ravel() if "points" in given else range(99)
            labels = tuple(label for _, label in sorted(zip(values, given["y"], strict=False)))
            assert (answers["leaves"], answers["least_depth"]) == smallest_tree(labels)
    for leaves in (1, 2, 3, 8, 9):
        answers = sound("tree-size", leaves=leaves).answers
        assert answers["least_depth"] == smallest_tree(tuple(range(leaves)))[1]
    for depth in range(4):
        points = [[value] for value in range(2**depth)]
        full = DecisionTreeClassifier(criterion="entropy").fit(points, range(2**depth)).tree_
        answers = sound("tree-size", depth=full.max_depth).answers
        assert (answers["leaves"], answers["nodes"]) == (full.n_leaves, full.node_count)


@pytest.mark.parametrize(("classes", "binary", "sizes"), [(2, 3, []), (3, 2, [3]), (4, 0, [3, 5])])
def test_parameters_are_counted_by_listing_them(classes, binary, sizes):
    given = {"classes": classes, "binary_features": binary} | (
        {"categorical": sizes} if sizes else {}
    )
    values = [range(size) for size in [2] * binary + sizes]
    free = [(y, j, v) for y in range(classes) for j, own in enumerate(values) for v in own[1:]]
    assert sound("nb-parameters", **given).answers["parameters"] == len(free) + classes - 1
    joint = list(itertools.product(range(classes), *values))
    assert (
        sound("nb-parameters", **given, independent=False).answers["parameters"] == len(joint) - 1
    )


@pytest.mark.parametrize(
    ("variances", "naive", "full"), [("separate", 26, 44), ("shared", 18, 24), ("known", 14, 14)]
)
def test_gaussian_parameters_for_three_classes_and_four_features(variances, naive, full):
    given = {"classes": 3, "gaussian_features": 4, "variances": variances}
    found = [sound("nb-parameters", **given, independent=word) for word in ("yes", "no")]
    assert [problem.answers["parameters"] for problem in found] == [naive, full]


@pytest.mark.filterwarnings("ignore:divide by zero", "ignore:invalid value")
def test_nb_from_table_agrees_with_scikit_learn():
    rng, problems = random.Random(4), draws("nb-from-table")
    for dimensions, smoothed_by in itertools.product((1, 3, 9), ("ones", "add-one")):
        test, *points = (rng.choices((0, 1), k=dimensions) for _ in range(31))
        given = {"points": points, "y": rng.choices((-1, 1), k=30), "test": test}
        problems.append(sound("nb-from-table", **given, smoothing=True, smoothed_by=smoothed_by))
    for problem in problems:
        given, answers, alpha = problem.given, problem.answers, 1e-14
        points, y, test = numbers(given["points"]), list(given["y"]), [numbers(given["test"])]
        if given["smoothing"] == "yes" and given["smoothed_by"] == "ones":
            points, y = np.vstack([points, np.ones((len({*y}), points.shape[1]))]), [*y, *{*y}]
        elif given["smoothing"] == "yes":
            alpha = 1
        model = BernoulliNB(alpha=alpha).fit(points, y)
        assert close(answers["priors"], np.exp(model.class_log_prior_))
        assert close(answers["estimates"], np.exp(model.feature_log_prob_))
        assert close(
            answers["posterior"], model.predict_proba(test)[0][list(model.classes_).index("1")]
        )
        assert chosen(problem, "label") == list(model.predict(test))


@pytest.mark.parametrize("words", [("dry", "wet", "n-s"), ("<=30", "31-40", ">40"), (1, 2, 3)])
def test_categories_agree_with_scikit_learn(words):
    rng = random.Random(5)
    test, *codes = ([rng.randrange(size) for size in (3, 2, 3)] for _ in range(25))
    y = rng.choices(("1", "2", "3"), k=24)
    new, *points = ([words[code] for code in point] for point in (test, *codes))
    for smoothing, alpha in (("no", 1e-14), ("yes", 1)):
        given = {"points": points, "y": y, "test": new, "smoothing": smoothing}
        problem = sound("nb-from-table", **given, categorical="yes")
        model = CategoricalNB(alpha=alpha).fit(codes, y)
        assert close(problem.answers["posterior"], model.predict_proba([test])[0][0])
        assert chosen(problem, "label") == list(model.predict([test]))
        assert solve("nb-from-table", **problem.given).answers == problem.answers


WALKS = ["sun,0,yes", "sun,1,yes", "rain,1,no", "rain,0,yes", "sun,1,no", "Rain,1,no", "sun,1,yes"]


@pytest.mark.parametrize("separator", [",", "\t", ";", " | ", " "])
@pytest.mark.parametrize(
    ("rows", "more"),
    [
        (WALKS, {}),
        (["Sky,Windy,Walk", *WALKS], {}),
        (["Day,Sky,Windy,Walk", *(f"{day},{row}" for day, row in enumerate(WALKS, 1))], {}),
        (
            ["Walk,Sky,Windy", *(",".join(np.roll(row.split(","), 1)) for row in WALKS)],
            {"y": "Walk"},
        ),
    ],
)
def test_a_table_of_words_is_read_as_it_is_pasted(rows, more, separator):
    table = "\n".join(rows).replace(",", separator)
    problem = solve("nb-from-table", points=table, test="Sun, 1", **more)
    assert problem.answers["posterior"] == "3/5"


@pytest.mark.parametrize(
    "given",
    [
        {"points": "Sky Air Walk\nsun hot yes\nsun mild yes\nrain hot no\nsun hot no\nsun hot yes"},
        {"points": "sun, sun, rain, sun, sun", "y": "yes, yes, no, no, yes", "test": "sun"},
    ],
)
def test_words_may_be_parted_by_spaces_or_listed_for_one_feature(given):
    problem = sound("nb-from-table", **{"test": "sun hot"} | given)
    assert problem.answers["posterior"] == ("3/4" if "y" in given else "2/3")


def test_a_table_parted_by_spaces_may_name_its_class_column():
    table = "Walk Sky Air\nyes sun hot\nyes sun mild\nno rain hot\nno sun hot\nyes sun hot"
    problem = sound("nb-from-table", points=table, y="walk", test="sun hot")
    assert problem.answers["posterior"] == "2/3"


def test_a_point_that_no_class_allows_has_no_posterior():
    problem = sound("nb-from-table", points="(0,1) (0,0) (0,1)", y="ham, spam, ham", test="(1,1)")
    assert set(problem.answers) == {"priors", "estimates", "scores"}
    assert "no posterior" in problem.solution


@pytest.mark.parametrize(
    "given",
    [
        {"probabilities": "0.2 0.8; 0.8 0.2", "test": "(1,1)"},
        {"means": "0, 4", "variances": 3, "test": 2},
        {"means": "0, 0", "variances": "1, 4", "prior": "1/3, 2/3", "test": 0},
    ],
)
def test_either_class_is_right_where_the_posteriors_tie(given):
    problem = sound("nb-predict", **given)
    assert close(problem.answers["posterior"], 0.5)
    assert verdict(problem, "label", "0") == verdict(problem, "label", "1") == "right"


def test_gaussian_keys_are_closed_forms_that_can_be_typed():
    problem = sound("nb-predict", prior="0.4", means="0, 2", variances="1, 4", test=1)
    assert r"\frac{e^{-0.5}}{\sqrt{2\pi}}" in problem.parts[0].shown
    assert r"\frac{1}{1+3e^{-0.375}}" in problem.parts[1].shown
    typed = "e^(-1/2)/sqrt(2 pi), e^(-1/8)/sqrt(8 pi)"
    assert verdict(problem, "likelihoods", typed) == "right"
    assert verdict(problem, "posterior", "1/(1+3e^(-3/8))") == "right"
    problem = sound("nb-predict", prior="0.6", means="8, 15", variances=6)
    assert r"11.5+\frac{6}{7}\ln \frac{2}{3}" in problem.parts[-1].shown
    assert verdict(problem, "boundary", "11.5 + (6/7) ln(2/3)") == "right"


@pytest.mark.parametrize(
    ("means", "variances", "test"),
    [([0, 1], [1, 1], 30), ([0, 1], [1, 1], -900), ([0, 60], [1, 1], 30), ([0, 45], [4, 1], 30)],
)
def test_a_point_far_from_every_class_has_a_posterior(means, variances, test):
    problem = sound("nb-predict", prior="0.4", means=[means], variances=[variances], test=test)
    logs = np.log([0.6, 0.4]) + stats.norm.logpdf(test, means, np.sqrt(variances))
    assert close(problem.answers["posterior"], np.exp(logs[1] - np.logaddexp(*logs)))
    assert problem.answers["label"] == 1 + logs.argmax()


def test_nb_predict_agrees_with_scipy():
    problems = [
        *draws("nb-predict"),
        sound("nb-predict", prior="0.5", means="0 1; 2 3", variances="1, 2.5", test="(1.5,-1)"),
        sound("nb-predict", prior="1/3", probabilities="0 1; 1/3 1/7", test="(1,0)"),
        sound("nb-predict", prior="0.5", means="-1, 4", variances="2"),
        sound("nb-predict", prior="0.1", means="0, 50", variances="1", test=1),
    ]
    for given, answers in ((problem.given, problem.answers) for problem in problems):
        priors = numbers(given["prior"])
        priors = priors if priors[1:].size else np.array([1 - priors[0], priors[0]])
        test = numbers(given["test"] if "test" in given else answers["boundary"])
        if "means" in given:
            means = numbers(given["means"]).reshape(len(priors), -1)
            factors = stats.norm.pdf(test, means, np.sqrt(numbers(given["variances"])))
        else:
            factors = stats.bernoulli.pmf(test, numbers(given["probabilities"]))
        scores = priors * factors.prod(axis=1)
        assert close(answers.get("posterior", "1/2"), scores[1] / scores.sum())
        if "test" in given:
            assert close(answers["likelihoods"], factors.prod(axis=1))
            assert answers["label"] == 1 + scores.argmax()


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("knn-predict", {"points": "1, 2", "y": "0, 1", "k": 3, "test": 0}, "more than the number"),
        ("knn-error", {"points": "1, 2", "y": "0, 1", "k": 2}, "one point left out"),
        ("information-gain", {"counts": "1 2; 3 4", "other_counts": "1 1; 1 1"}, "one node"),
        ("information-gain", {"counts": "0 0; 0 0"}, "not all may be 0"),
        ("information-gain", {"points": "1, 1", "y": "0, 1"}, "all alike"),
        ("tree-regions", {"tree": "if x1 < 3 then 0", "test": 1}, '"else" should come'),
        ("tree-regions", {"tree": "if age < 3 then 0 else 1", "test": 1}, "called x1, x2"),
        ("tree-regions", {"tree": "if x1 < 3 then 0 else 1 else 2", "test": 1}, "its end"),
        ("tree-regions", {"tree": "(" * 700, "test": 1}, "The tree"),
        ("tree-regions", {"tree": TREE}, "no end"),
        ("tree-regions", {"tree": TREE, "test": 1}, "does not have"),
        ("tree-size", {"points": "1, 1", "y": "0, 1"}, "no tree fits"),
        ("nb-parameters", {"binary_features": 900, "independent": "no"}, "combinations"),
        ("nb-from-table", {"points": "0, 2", "y": "0, 1"}, "only 0 and 1"),
        ("nb-from-table", {"points": "\n".join(WALKS), "test": "snow, 1"}, "never 'snow'"),
        ("nb-from-table", {"points": "\n".join(WALKS)}, "Give the new point"),
        ("nb-predict", {"prior": "0.5, 0.6", "probabilities": "0.1, 0.2", "test": 1}, "add up"),
        ("nb-predict", {"means": "0, 1", "variances": "1, 2"}, "Give a test point"),
    ],
)
def test_an_impossible_problem_is_refused_with_its_cause(kind, given, cause):
    with pytest.raises(InputError, match=cause):
        solve(kind, **given)


def test_a_tree_and_its_regions_share_a_paragraph():
    blocks = sound("tree-regions", tree=TREE, box="0, 10").solution.split("\n\n")
    assert [block.count("](figure:") for block in blocks if "](figure:" in block] == [2]
