"""Likelihoods and posteriors, against scipy and published answers."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import integrate, stats

import byhand
from byhand.authoring.bank import Bank
from byhand.checks.faults import key_faults, text_faults
from byhand.cli import problems
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.papers.dealing import set_papers
from byhand.papers.quiz_file import parse_quiz
from estimates import draws, floats, verdicts
from helpers import solve

COIN = {"prior": "2, 3", "ones": 7, "zeros": 4}
DATA = Path(__file__).parents[1] / "data" / "published-estimation.json"


def quiz_problem(text):
    return set_papers(parse_quiz(text, Path("quiz.toml")), Bank(), 1, 1).papers[0].questions[0]


def law(given, value):
    """scipy's distribution, with `value` for the unknown parameter."""
    known = {name: floats(given[name]) for name in ("scale", "variance", "mean") if name in given}
    if "mean" in known:
        return stats.norm(known["mean"], value**0.5)
    return {
        "bernoulli": lambda: stats.bernoulli(value),
        "geometric": lambda: stats.geom(value, loc=-(given["geometric"] == "failures")),
        "poisson": lambda: stats.poisson(value),
        "exponential": lambda: stats.expon(scale=1 / value),
        "gaussian": lambda: stats.norm(value, known.get("variance", 1) ** 0.5),
        "uniform": lambda: stats.uniform(0, value),
        "pareto": lambda: stats.pareto(
            value, scale=known.get("scale", floats(given["sample"]).min())
        ),
    }[given["family"]]()


def log_likelihood(given, value):
    fitted = law(given, value)
    log = fitted.logpmf if hasattr(fitted.dist, "pmf") else fitted.logpdf
    return log(floats(given["sample"])).sum()


@pytest.mark.parametrize("case", json.loads(DATA.read_text("utf-8")), ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        if "nine places" in case["source"]:
            assert floats(answers[name]) == pytest.approx(floats(value), abs=5e-10), name
        else:
            assert answers[name] == value, name


def test_each_estimate_is_where_scipys_likelihood_peaks():
    for problem in draws("mle", 3):
        given, answers = problem.given, problem.answers
        estimate = floats(answers["estimate"])
        beside = (log_likelihood(given, estimate + step) for step in (-1e-4, 1e-4))
        assert log_likelihood(given, estimate) > max(beside)
        if "variance" in answers:
            fitted = stats.norm.fit(floats(given["sample"]))
            assert floats(answers["variance"]) == pytest.approx(fitted[1] ** 2)
        if "probability" in answers:
            tail = law(given, estimate).sf(floats(given["above"]))
            assert floats(answers["probability"]) == pytest.approx(tail)


def test_a_pareto_with_both_parameters_unknown_agrees_with_scipys_fit():
    sample = np.round(stats.pareto(2.5, scale=3).rvs(200, random_state=1), 3)
    shape, _, scale = stats.pareto.fit(sample, floc=0)
    problem = solve("mle", family="pareto", sample=sample.tolist())
    assert floats([problem.answers["scale"], problem.answers["estimate"]]) == pytest.approx(
        [scale, shape]
    )
    assert "no short exact form" in problem.solution
    assert r"\approx" in problem.parts[1].shown


def test_the_expressions_agree_with_scipy_and_with_what_is_printed():
    for problem in draws("likelihood", 2):
        given, [symbol] = problem.given, problem.parts[0].symbols
        at = {"p": 0.37, "theta": 71.0}.get(symbol.name, 1.3)
        value = {
            name: float(sympy.sympify(re.sub(rf"\b{symbol.name}\b", f"({at})", text)))
            for name, text in problem.answers.items()
        }
        log = log_likelihood(given, at)
        slope = (log_likelihood(given, at + 1e-6) - log_likelihood(given, at - 1e-6)) / 2e-6
        assert np.log(value["likelihood"]) == pytest.approx(log)
        assert value["log_likelihood"] == pytest.approx(log)
        assert value["derivative"] == pytest.approx(slope, rel=1e-5, abs=1e-6)
        printed = {part.name: part.shown.strip("$").partition("=")[2] for part in problem.parts}
        assert set(verdicts(problem, **printed).values()) == {"right"}, printed


def test_a_gaussian_with_nothing_known_has_a_likelihood_in_two_symbols():
    problem = solve("likelihood", family="normal", sample="1, 2, 6")
    squares = "((1-mu)^2+(2-mu)^2+(6-mu)^2)"
    assert set(
        verdicts(
            problem,
            likelihood=f"exp(-{squares}/(2 sigma^2))/(sigma sqrt(2 pi))^3",
            log_likelihood=f"-3 ln(sigma) - (3/2) ln(2 pi) - {squares}/(2 sigma^2)",
            derivative="3(3 - mu)/sigma^2",
        ).values()
    ) == {"right"}


def test_a_likelihood_is_carried_on_from_a_slip_and_not_from_a_number():
    problem = solve("likelihood", family="bernoulli", sample="H T H H T T T T")
    slipped = {"likelihood": "p^3 (1-p)^4", "log_likelihood": "3 ln(p) + 4 ln(1-p)"}
    assert list(verdicts(problem, **slipped, derivative="3/p - 4/(1-p)").values()) == [
        *("wrong", "follows", "follows")
    ]
    for number in ("0", "1", "-2"):
        idle = verdicts(problem, likelihood=number, log_likelihood="0", derivative="0")
        assert set(idle.values()) == {"wrong"}


def test_a_tiny_likelihood_is_told_from_another():
    problem = solve("likelihood", family="exponential", sample="120000, 500000")
    assert verdicts(problem, likelihood="lambda^2 exp(-620000 lambda)") == {"likelihood": "right"}
    assert verdicts(problem, likelihood="lambda^2 exp(-610000 lambda)") == {"likelihood": "wrong"}


def test_the_beta_posterior_is_the_prior_times_the_likelihood():
    for problem in draws("beta-posterior"):
        given, answers = problem.given, problem.answers
        grid = np.linspace(0, 1, 10_001)
        prior = stats.beta.pdf(grid, *floats(given["prior"]))
        product = prior * grid ** given["ones"] * (1 - grid) ** given["zeros"]
        density = product / integrate.simpson(product, x=grid)
        assert np.allclose(stats.beta.pdf(grid, *floats(answers["posterior"])), density)
        assert floats(answers["mean"]) == pytest.approx(integrate.simpson(grid * density, x=grid))
        assert floats(answers["mode"]) == pytest.approx(grid[density.argmax()], abs=1e-4)
        if "target" in given:
            (a, b), target = map(Fraction, answers["posterior"]), Fraction(given["target"])
            assert answers["needed"] == next(m for m in range(99) if a + m >= target * (a + b + m))


def test_the_gaussian_posterior_is_the_prior_times_the_likelihood():
    for problem in draws("gaussian-posterior"):
        given, answers = problem.given, problem.answers
        (start, spread), own = floats(given["prior"]), floats(given["variance"])
        grid = np.linspace(-40, 90, 13_001)
        logs = stats.norm.logpdf(floats(given["sample"])[:, None], grid, own**0.5).sum(axis=0)
        weights = np.exp(logs + stats.norm.logpdf(grid, start, spread**0.5))
        mean = np.average(grid, weights=weights)
        assert floats(answers["mean"]) == pytest.approx(mean)
        assert floats(answers["variance"]) == pytest.approx(
            np.average((grid - mean) ** 2, weights=weights)
        )
        if "target" in given:
            variances = own * spread / (own + np.arange(999) * spread)
            assert answers["needed"] == (variances > floats(given["target"]) + 1e-12).sum()


@pytest.mark.parametrize(
    ("given", "estimate", "words"),
    [
        ({"family": "bernoulli", "sample": "0 0 0"}, "0", "falls all the way"),
        ({"family": "bernoulli", "sample": "1"}, "1", "rises all the way"),
        ({"family": "geometric", "sample": "1 1", "above": 2}, "1", "rises all the way"),
        ({"family": "geometric", "sample": "0 3", "geometric": "failures"}, "2/5", "failures"),
        ({"family": "poisson", "sample": "0 0", "above": 0}, "0", "falls all the way"),
        ({"family": "poisson", "sample": "1"}, "1", r"\lambda e^"),
        ({"family": "gaussian", "sample": "3 3"}, "3", "No variance maximises it"),
        ({"family": "uniform", "sample": "2.5", "above": 4}, "5/2", "None of the interval"),
        ({"family": "pareto", "sample": "2 4", "scale": 1}, "2/log(8)", r"\frac{2}{\ln 8}"),
    ],
)
def test_a_sample_at_the_edge_is_worked(given, estimate, words):
    problem = solve("mle", **given)
    assert (problem.answers["estimate"], "variance" in problem.answers) == (estimate, False)
    assert words in problem.solution
    assert [*text_faults(problem), *key_faults(problem, Bank())] == []


@pytest.mark.parametrize(
    ("prior", "ones", "zeros", "mode", "words"),
    [
        ("1, 1", 0, 0, None, "is flat"),
        ("0.5, 0.5", 0, 0, None, "both ends"),
        ("0.5, 0.5", 3, 0, None, "towards $p=1$"),
        ("1, 1", 0, 4, "0", "falls all the way"),
    ],
)
def test_a_beta_without_an_inner_mode_is_explained(prior, ones, zeros, mode, words):
    problem = solve("beta-posterior", prior=prior, ones=ones, zeros=zeros, bayes_estimate="mode")
    assert problem.answers.get("mode") == mode
    assert problem.parts[-1].name == ("mode" if mode else "mean")
    assert words in problem.solution


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        ("mle", {"family": "bernoulli", "sample": "0 2"}, "Observation 2 is 2"),
        ("mle", {"family": "geometric", "sample": "0 3"}, "set geometric to failures"),
        ("mle", {"family": "poisson", "sample": "1.5"}, "whole number from 0"),
        ("mle", {"family": "uniform", "sample": "-1, 2"}, "0 or more"),
        ("mle", {"family": "pareto", "sample": "1 3", "scale": 2}, "at least the scale, 2"),
        ("mle", {"family": "pareto", "sample": "2 2"}, "without bound"),
        ("mle", {"family": "exponential", "sample": "0 0"}, "without bound"),
        ("mle", {"family": "poisson", "sample": "1", "scale": 2}, "Only the pareto"),
        ("mle", {"family": "poisson", "sample": "1", "above": 51}, "from 0 to 50"),
        ("mle", {"family": "gaussian", "sample": "(1,2) (3,4)"}, "works on a line"),
        ("likelihood", {"family": "pareto", "sample": "2 3"}, "Give the Pareto's scale"),
        ("likelihood", {"family": "poisson", "sample": "300 201"}, "more than 500"),
        ("likelihood", {"family": "bernoulli", "sample": [1] * 101}, "limit is 100"),
        ("likelihood", {"family": "gaussian", "sample": "0 999", "variance": 1}, "too widely"),
        ("beta-posterior", {"prior": "0, 1", "ones": 1, "zeros": 1}, "both above 0"),
        ("gaussian-posterior", {"prior": "0", "variance": 1, "sample": "1"}, "mean and variance"),
    ],
)
def test_what_makes_no_problem_is_refused_with_its_cause(kind, given, words):
    with pytest.raises(InputError, match=words):
        solve(kind, **given)


def test_a_sample_comes_from_a_column_of_a_file(tmp_path, capsys):
    (path := tmp_path / "waits.csv").write_text("Day,Wait\nMon,2\nTue,3.5\nWed,4.5\n")
    arguments = ["mle", "--family", "exponential", "--data", str(path), "--format", "json"]
    problems.solve.main(arguments, standalone_mode=False)
    assert json.loads(capsys.readouterr().out)["answers"]["estimate"] == "3/10"


def test_a_quiz_sets_the_courses_conventions():
    beta = quiz_problem(
        'bayes_estimate = "mode"\n[[question]]\nkind="beta-posterior"\nlevel="easy"'
    )
    assert [part.name for part in beta.parts] == ["posterior", "mode"]
    assert "Bayesian estimate" in beta.parts[1].prompt
    waits = quiz_problem('geometric = "failures"\n[[question]]\nkind="mle"\nfamily="geometric"')
    sample = floats(waits.given["sample"])
    assert floats(waits.answers["estimate"]) == pytest.approx(1 / (1 + sample.mean()))
    assert "counts the failures" in waits.question


def test_a_variant_must_go_with_its_family():
    with pytest.raises(InputError, match="does not go with poisson"):
        quiz_problem('[[question]]\nkind = "mle"\nfamily = "poisson"\nvariant = "known-mean"')


@pytest.mark.parametrize(
    ("kind", "given", "typed", "name"),
    [
        ("mle", {"family": "gaussian", "sample": "1 2 6"}, {"variance": "7"}, "one-fewer"),
        ("mle", {"family": "exponential", "sample": "4 7 12"}, {"estimate": "7.67"}, "inverted"),
        ("beta-posterior", COIN, {"mean": "4/7"}, "mode-for-mean"),
        ("beta-posterior", COIN, {"mean": "7/11"}, "prior-left-out"),
    ],
)
def test_the_usual_slips_are_named(kind, given, typed, name):
    [verdict] = mark(solve(kind, **given), typed).values()
    assert (verdict.verdict, verdict.mistake) == ("wrong", name)


def test_a_gaussian_exponent_with_no_denominator_is_not_called_a_fraction():
    solution = solve("likelihood", family="gaussian", sample="1, 2", variance="1/2").solution
    assert r"-(2\mu^2-6\mu+5)" in solution
    assert "fraction" not in solution


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("Beta(5, 4)", "right"), ("beta (4,5)", "wrong"), ("Gamma(5, 4)", "unreadable")],
)
def test_a_posterior_may_be_typed_with_its_name(typed, verdict):
    problem = solve("beta-posterior", prior="2, 3", ones=3, zeros=1)
    assert mark(problem, {"posterior": typed})["posterior"].verdict == verdict
