"""What an instructor should know of a run: its length, loose tolerances, shared questions."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.formats.spreadsheet import write_csv
from byhand.record.effort import effort
from byhand.record.run import Record, distinct_papers

SHARED = "shared.csv"
_QUESTIONS_NAMED = 4
_QUESTIONS_TIMED = 12
_PAPERS_TRIED = 20


def minutes(record: Record) -> dict[str, float]:
    """The estimate for each question of the first paper, by id. All versions are about as long."""
    return {problem.id: effort(problem).minutes for problem in record.papers[0].questions}


def time_taken(record: Record) -> str:
    each, allowed = minutes(record), record.settings.time
    whole = max(1, round(sum(each.values())))
    parts = ", ".join(f"{id} {max(1, round(time))}" for id, time in each.items())
    of = f" of the {allowed} allowed" if allowed else ""
    return f"Estimated minutes: {whole}{of}" + f" ({parts})" * (1 < len(each) <= _QUESTIONS_TIMED)


def report_length(record: Record, notify: Callable[[str], None]) -> None:
    allowed = record.settings.time
    if allowed and (needed := round(sum(minutes(record).values()))) > allowed:
        notify(
            f"The paper looks too long: about {needed} minutes of work, with time = {allowed}. "
            "Allow more time, or set fewer or easier questions."
        )


def _passes_a_mistake(asked: Asked) -> bool:
    for _, value in asked.slips:
        with suppress(InputError):
            if asked.type.stands_for(asked.read(asked.type.typed(value)), asked.key):
                return True
    return False


def report_tolerances(record: Record, notify: Callable[[str], None]) -> None:
    loose = {
        f"{problem.id}.{part.name}"
        for paper in record.papers[:_PAPERS_TRIED]
        for problem in paper.questions
        for part in problem.parts
        if part.tolerance and _passes_a_mistake(Asked(problem, part))
    }
    if loose:
        notify(f"The tolerance passes a known mistake in {', '.join(sorted(loose))}. Narrow it.")


def report_shared(record: Record, folder: Path, notify: Callable[[str], None]) -> None:
    """One line with the counts, and the list in a file."""
    holders: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, paper in distinct_papers(record).items():
        for problem in paper.questions:
            if problem.shape:
                holders[problem.id][problem.fingerprint].append(id)
    groups = {q: [ids for ids in own.values() if len(ids) > 1] for q, own in holders.items()}
    counts = sorted(((sum(map(len, g)), q) for q, g in groups.items() if g), reverse=True)
    if not counts:
        return
    who = "version" if record.papers[0].version else "student"
    rows = ([q, n, id] for q, own in groups.items() for n, ids in enumerate(own, 1) for id in ids)
    write_csv(folder / SHARED, [["question", "group", who], *rows])
    named = [f"{count:,} in {question}" for count, question in counts[:_QUESTIONS_NAMED]]
    if more := len(counts[_QUESTIONS_NAMED:]):
        named.append(f"and fewer in {more} more")
    notify(f"Some {who}s share a question: {', '.join(named)}. {SHARED} lists them.")
