"""Lloyd's algorithm played step by step, with the objective beside it.

The run is the link `run` of the kind's chain, so the page and the worked solution agree.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec import structs

from byhand import limits
from byhand.answers.values import encode
from byhand.authoring.conventions import notation
from byhand.authoring.kind import Kind
from byhand.authoring.rng import Rng
from byhand.errors import InputError
from byhand.formats.figures.frame import extent_of
from byhand.formats.figures.svg import svg
from byhand.kit.sampling import among, clustered
from byhand.kit.sketches import scatter
from byhand.maths.exact import Exact, Point
from byhand.papers.dealing import seed_from
from byhand.record.figure import Figure, Marker, Segment
from byhand.record.problem import Problem
from byhand.study.web.fields import Filled, as_fields, as_text, filled_fields
from byhand.study.web.pages import core, go_to
from byhand.writing.numbers import with_rounding
from byhand.writing.phrases import counted

pages = Blueprint("player", __name__)

_KIND = "lloyd-run"
_FIELDS = ("points", "centres", "assignment", "labels", "ties", "setting")
# Every step is a whole figure in the page.
_MOST_POINTS = 300


class Step(NamedTuple):
    title: str
    # Markdown.
    caption: str
    centres: Sequence[Point] = ()
    assignment: Sequence[int] = ()
    objective: Exact | None = None
    moved_from: Sequence[Point] = ()
    split_by: Sequence[Point] = ()


class Frame(NamedTuple):
    title: str
    caption: str
    # TeX; empty before there is an objective.
    objective: str
    plot: Markup
    chart: Markup


def playable(problem: Problem) -> dict[str, str]:
    """The player's fields for a problem that it can play; otherwise none."""
    given = problem.given
    points, starts = given.get("points", ()), given.keys() & {"centres", "assignment"}
    if problem.topic != "lloyd" or len(starts) != 1 or not 0 < len(points) <= _MOST_POINTS:
        return {}
    is_plain = len(points[0]) <= 2 and given.get("metric", "euclidean") == "euclidean"
    fields = as_fields(problem) if is_plain else {}
    return {name: text for name, text in fields.items() if name in _FIELDS}


def _assigning(title: str, caption: str, step: Any) -> Step:
    return Step(title, caption, step.centres, step.assignment, step.objective, (), step.centres)


def steps_of(run: Any) -> Iterator[Step]:
    first = run.stages[0]
    if first.assign:
        yield Step("Start", "The centres are placed. No point has a cluster.", first.assign.centres)
    else:
        yield Step("Start", "The clusters are given, but no centres.", (), first.update.assignment)
    for number, (assign, update, after) in enumerate(
        ((stage.assign, stage.update, stage.after) for stage in run.stages), int(bool(first.assign))
    ):
        if assign:
            caption = "Each point joins its nearest centre."
            if assign.moved:
                caption += f" That moves {counted(len(assign.moved), 'point')}."
            yield _assigning(f"Round {number}: assign", caption, assign)
        yield Step(
            f"Round {number}: update" if assign else "First centres",
            "Each centre goes to the mean of its points."
            + " A centre with no points stays where it is." * update.has_empty,
            update.centres,
            update.assignment,
            after.objective,
            assign.centres if assign else (),
        )
    yield _assigning("Converged", "No point changes cluster, so the run stops.", run.confirm)


def _chart(steps: Sequence[Step]) -> Figure:
    spots = [(float(n), float(s.objective)) for n, s in enumerate(steps) if s.objective is not None]
    lines = tuple(map(Segment, spots, spots[1:]))
    values = ", ".join(f"{objective:.4g}" for _, objective in spots) or "none yet"
    markers = tuple(Marker(spot, cluster=1) for spot in spots)
    return Figure(f"The objective so far: {values}.", "chart", markers, lines, (), "Step", "F")


def _plot(chain: Kind[Any], step: Step) -> Figure:
    shown = {
        name: getattr(step, name) for name in ("centres", "assignment", "moved_from", "split_by")
    }
    figure = scatter(chain.given.points, chain.names, setting=chain.given.setting, **shown)
    if figure is None:
        raise InputError(
            "These points cannot be plotted. Give each one or two coordinates.", "points"
        )
    return structs.replace(figure, alt=notation().filled(figure.alt))


def frames_for(form: Filled) -> list[Frame]:
    given = form.read()
    limits.at_most(len(given.listed_points()), _MOST_POINTS, "points to play")
    chain: Any = form.entry.load()(given)
    chain.validate()
    steps = list(steps_of(chain.run))
    plots = [_plot(chain, step) for step in steps]
    charts = [_chart(steps[: n + 1]) for n in range(len(steps))]
    # One frame for all steps, so that only the marks move.
    plane, whole = extent_of(*plots), extent_of(charts[-1])._replace(bottom=0)
    return [
        Frame(
            step.title,
            step.caption,
            "" if step.objective is None else with_rounding(step.objective),
            Markup(svg(plot, plane)),
            Markup(svg(chart, whole)),
        )
        for step, plot, chart in zip(steps, plots, charts, strict=True)
    ]


def _random_fields() -> dict[str, str]:
    """More points than one would do by hand, and a poor start, which gives more to watch."""
    rng = Rng(seed_from(None))
    points = clustered(rng, 15, 2, 3)
    kind: Any = core().bank.entry(_KIND).load()
    starts = [among(rng, points, 3) for _ in range(8)]
    runs = {start: kind(kind.given_type(points, start)).run for start in starts}
    centres = max(runs, key=lambda start: (not runs[start].has_empty, runs[start].rounds))
    return {"points": as_text(encode(points)), "centres": as_text(encode(centres))}


@pages.get("/lloyd")
def play() -> ResponseReturnValue:
    if not request.args:
        return go_to(".play", **_random_fields())
    form, frames = Filled(core().bank.entry(_KIND), filled_fields(_FIELDS)), []
    with form.noting_errors():
        frames = frames_for(form)
    return render_template("lloyd.html", frames=frames, form=form), 400 if form.error else 200
