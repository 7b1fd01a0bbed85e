"""A progress file of an earlier schema, brought up to date where it lies."""

import re
from sqlite3 import Connection
from typing import Any

from msgspec import json

from byhand.record.run import upgraded_style

# Schema 1 counted a solution's steps by their bold labels.
_STEP_START = re.compile(r"\n\n(?=\*\*)")


def _text(value: object) -> str:
    return json.encode(value).decode()


def _targets(plan: dict[str, Any]) -> list[dict[str, Any]]:
    """Copy the plan's one style into each of its targets, and return those."""
    old = upgraded_style(plan.pop("style", {}))
    style = {name: old[name] for name in ("conventions", "precision") if name in old}
    plan["targets"] = targets = [target | {"style": style} for target in plan["targets"]]
    return targets


def _exam_target(problem: dict[str, Any]) -> dict[str, Any]:
    variant = "statements" in problem["given"] and (problem["shape"] or {}).get("variant")
    return {"kind": problem["kind"], "shape": {"variant": variant} if variant else {}}


def _keep_open(problem: dict[str, Any], count: int) -> None:
    """Make the `count` paragraphs that the student had opened one step, and the rest another."""
    pieces = _STEP_START.split(problem["solution"])
    texts = filter(None, ("\n\n".join(pieces[:count]), "\n\n".join(pieces[count:])))
    problem["steps"] = [{"label": "", "text": text} for text in texts]


def from_version_1(file: Connection) -> None:
    targets = {}
    for id, text in file.execute("SELECT id, plan FROM sittings").fetchall():
        targets[id] = _targets(plan := json.decode(text))
        file.execute("UPDATE sittings SET plan=? WHERE id=?", (_text(plan), id))
    file.execute("ALTER TABLE memories RENAME COLUMN variant TO target")
    file.execute("UPDATE memories SET target=json_object('kind', kind)")
    for id, sitting in file.execute("SELECT id, sitting FROM tasks ORDER BY id").fetchall():
        row = file.execute("SELECT state, problem FROM tasks WHERE id=?", (id,)).fetchone()
        state, problem = map(json.decode, row)
        target = targets[sitting][state.get("target", 0)] if sitting else _exam_target(problem)
        state["target"] = target
        if state.pop("hint", False):
            state["hints"] = list(problem["answers"])
        if count := state.pop("opened", 0):
            state["opened"] = [0]
            _keep_open(problem, count)
            file.execute("UPDATE tasks SET problem=? WHERE id=?", (_text(problem), id))
        file.execute("UPDATE tasks SET state=? WHERE id=?", (_text(state), id))
        if "result" not in state:
            continue
        for statement in ("", *problem["given"].get("statements", ())):
            row = _text(target), problem["kind"], statement
            file.execute("UPDATE memories SET target=? WHERE kind=? AND statement=?", row)
