"""Lloyd's algorithm played step by step, with the objective beside it.

The run is the link `run` of the kind's chain, so the page and the worked solution agree.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from byhand import kit, limits
from byhand.kit import Exact, Figure, InputError, Marker, Point, Segment
from byhand.study import page_kit
from byhand.study.page_kit import Bank, KindForm, Problem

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
    plot: str
    chart: str


def link(problem: Problem) -> tuple[str, dict[str, str]] | None:
    """Return a link to the run on a problem's own points, if that can be played."""
    given = problem.given
    points, starts = given.get("points", ()), given.keys() & {"centres", "assignment"}
    if problem.topic != "lloyd" or len(starts) != 1 or not 0 < len(points) <= _MOST_POINTS:
        return None
    if len(points[0]) > 2 or given.get("metric", "euclidean") != "euclidean":
        return None
    return "Watch Lloyd's on these points", _own_fields(page_kit.as_fields(problem))


def _own_fields(fields: Mapping[str, str]) -> dict[str, str]:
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
            if moved := len(assign.moved):
                caption += f" That moves {moved} {'point' if moved == 1 else 'points'}."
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


def _plot(chain: Any, step: Step) -> Figure:
    shown = {
        name: getattr(step, name) for name in ("centres", "assignment", "moved_from", "split_by")
    }
    figure = kit.scatter(chain.given.points, chain.names, setting=chain.given.setting, **shown)
    if figure is None:
        raise InputError(
            "These points cannot be plotted. Give each one or two coordinates.", "points"
        )
    return figure


def frames_for(form: KindForm) -> list[Frame]:
    given = form.read()
    limits.at_most(len(given.listed_points()), _MOST_POINTS, "points to play")
    chain: Any = form.entry.load()(given)
    chain.validate()
    steps = list(steps_of(chain.run))
    # All steps share their axes, so that only the marks move.
    plots = page_kit.drawn_alike(form, [_plot(chain, step) for step in steps])
    charts = [_chart(steps[: n + 1]) for n in range(len(steps))]
    drawn = zip(steps, plots, page_kit.drawn_alike(form, charts, from_zero=True), strict=True)
    return [
        Frame(
            step.title,
            step.caption,
            "" if step.objective is None else page_kit.with_rounding(step.objective),
            plot,
            chart,
        )
        for step, plot, chart in drawn
    ]


def example(bank: Bank) -> dict[str, str]:
    """Return more points than one would do by hand, and a poor start, which gives more to watch."""
    rng = kit.Rng(page_kit.seed_from(None))
    points = kit.clustered(rng, 15, 2, 3)
    kind: Any = bank.entry(_KIND).load()
    starts = [kit.among(rng, points, 3) for _ in range(8)]
    runs = {start: kind(kind.given_type(points, start)).run for start in starts}
    centres = max(runs, key=lambda start: (not runs[start].has_empty, runs[start].rounds))
    return {"points": page_kit.as_typed(points), "centres": page_kit.as_typed(centres)}


def show(bank: Bank, fields: Mapping[str, str]) -> dict[str, Any]:
    form, frames = KindForm(bank.entry(_KIND), _own_fields(fields)), []
    with form.noting_errors():
        frames = frames_for(form)
    return {"form": form, "frames": frames}
