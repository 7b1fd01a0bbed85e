"""Sentences of the clustering templates that hold only for some inputs."""

import pytest

from helpers import solve


def test_a_swap_that_does_not_help_says_nothing_of_other_swaps():
    given = {"points": "1, 2, 3, 10, 11, 12", "centres": "1, 11"}
    assert solve("k-medoids", swap="1, 2", **given).answers["swapped"] == 1
    assert "PAM does not make this swap" in solve("k-medoids", swap="11, 12", **given).solution


@pytest.mark.parametrize(("second", "dominates"), [(3, True), (10, False)])
def test_a_feature_dominates_only_if_it_is_far_wider_than_every_other(second, dominates):
    ends = f"(0,0,0) (10,{second},1)"
    solution = solve("feature-scaling", points=f"{ends} (4,2,1)", centres=ends).solution
    assert "Scaling changes the cluster" in solution
    assert ("feature 1 dominates" in solution) == dominates


def test_equal_centres_are_each_scaled_under_their_own_name():
    problem = solve("feature-scaling", points="(0,0) (10,1) (4,1)", centres="(0,0) (0,0) (10,1)")
    assert r"with it: $\boldsymbol\mu_1=(0,0)$, $\boldsymbol\mu_2=(0,0)$ and" in problem.solution


def test_a_silhouette_of_zero_over_zero_has_its_rule_in_the_question():
    problem = solve("silhouette", points="1, 1, 1, 1", assignment="1, 1, 2, 2", target=1)
    assert "both $0$, take $s=0$" in problem.question
    assert "Divide the difference" not in problem.solution
    assert "both $0$" not in solve("silhouette", mean_distances="0, 4").question


def test_two_orders_of_a_seeding_may_have_the_same_total_weight():
    problem = solve("kmeanspp-sequence", points="0, 1, 2", centres="0, 2", order="either")
    assert (problem.answers["probability"], problem.answers["either_order"]) == ("4/15", "8/15")
    assert "need not be the same" in problem.parts[-1].hint


@pytest.mark.parametrize(("least", "helps"), [(3, True), (4, False)])
def test_no_radius_makes_a_core_point_of_too_few_points(least, helps):
    solution = solve("dbscan", points="0, 5, 10", radius=1, min_points=least).solution
    assert ("larger radius" in solution) == helps


@pytest.mark.parametrize(("centres", "split"), [("3, 4", True), ("3, 3", False)])
def test_equal_centres_have_no_boundary_to_point_to(centres, split):
    solution = solve("lloyd-round", points="1, 2, 5", centres=centres).solution
    assert ("The dashed boundary" in solution) == split


@pytest.mark.parametrize("rows", ["[[9,9],[8,9]]", "[[2.5,0.5],[2.5,0.5]]"])
def test_none_is_offered_whenever_the_prompt_allows_it(rows):
    problem = solve("objective-vs-k", points="0, 1, 10, 12", sequences=rows, first_k=2)
    part = next(part for part in problem.parts if part.name == "possible")
    assert "if any" in part.prompt
    assert part.options[-1].typed == "none"


def test_equal_centres_have_no_boundary_to_speak_of():
    solution = solve("lloyd-round", points="(0,0) (4,1) (5,5)", centres="(1,1) (1,1)").solution
    assert "dashed" not in solution
