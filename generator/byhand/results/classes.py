"""Marking a whole class: from a record, a source of scripts and people's decisions to results."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.formats.pages.tokens import parse
from byhand.formats.responses.columns import Column, Name, outline_of
from byhand.marking.following import Follower
from byhand.record.problem import Problem
from byhand.record.run import Record
from byhand.results.accepting import Accepted, accepted_on
from byhand.results.decisions.corrections import Entry
from byhand.results.decisions.model import EVERYONE, Decision, Query, Seen, Subject
from byhand.results.decisions.store import DecisionStore
from byhand.results.decisions.wording import who_did_what
from byhand.results.evidence import by_column, seen_of, weigh_all
from byhand.results.matching import Matcher
from byhand.results.pieces import Work
from byhand.results.placing import Placed
from byhand.results.rulings import ruled
from byhand.results.scoring import Result, Score, Scorer, ToMark, to_mark
from byhand.results.sources import source_at
from byhand.results.sources.uploads import NO_OPTIONS, HandInOptions
from byhand.results.wrong_papers import OtherKey, WrongPapers, are_most

_SCRIPTS_A_CORE = 50
# From this many scripts up, a column that is empty in all was more likely forgotten than skipped.
_ENOUGH_SCRIPTS = 5
_ON_ANSWER = "answer, blank, accept, reject or override"
MOST_HAVE_OTHER_KEYS = (
    "Most students' wrong answers are the key of another paper than theirs. "
    "The ids or versions may have slipped against the answers."
)
_OTHER_RUN = (
    "Next to nothing is right, and the table does not say which run it answers. "
    "It may be another run's, which needs that run's record."
)


class Marked(NamedTuple):
    record: Record
    columns: dict[Column, Name]
    results: list[Result]
    # What a person has still to settle.
    queries: list[Query]
    # The lines of the table of corrections, for the next such table to carry.
    corrections: Sequence[Entry] = ()
    other_keys: Sequence[OtherKey] = ()


@lru_cache(maxsize=4096)
def plain(note: str) -> str:
    """Return a Markdown note as text for a spreadsheet."""
    pieces = (piece for block in parse(note) for piece in block.children or ())
    return "".join(" " if piece.type == "softbreak" else piece.content for piece in pieces)


def folder_of_run(record: Path) -> Path:
    """Return the run's folder, given that or its record.json."""
    return record if record.is_dir() else record.parent


def _warn_of_unfollowed(
    problems: Sequence[Problem], bank: Bank, notify: Callable[[str], None]
) -> None:
    for problem in problems:
        kind = problem.kind
        if kind not in bank.entries:
            notify(f"{kind} is marked without follow-through. Give its folder with --bank.")
        elif not Follower(problem, bank).chain:
            notify(f"{kind} has changed since this record, so it is marked without follow-through.")


class _Known(NamedTuple):
    job: ToMark
    # The marker's, before people's marks.
    scores: list[Score]
    result: Result


class Marking:
    """A class's results as its files now stand. A change marks again only what it touches.

    `run` is the folder of the record, where scripts that were typed with no source are kept.
    """

    def __init__(
        self,
        record: Record,
        run: Path | None,
        responses: Path | None,
        corrections: Path | None,
        bank: Bank,
        notify: Callable[[str], None],
        options: HandInOptions = NO_OPTIONS,
    ) -> None:
        self.record, self._bank, self._excused = record, bank, options.deadline.excused
        self.columns, chained = outline_of(record)
        columns = list(self.columns)
        self.source = source_at(responses, record, columns, options, notify) if responses else None
        self.store = DecisionStore(record, columns, run, self.source, corrections, notify)
        self._wrong_papers = WrongPapers(record)
        self._known: dict[str, _Known] = {}
        self._shared: list[Decision] = []
        self._read_source()
        _warn_of_unfollowed(chained, bank, notify)
        self.store.refresh(self._work.pieces)
        self._mark()

    def _read_source(self) -> None:
        stamp = self.source and self.source.stamp()
        self._work = work = self.source.read() if self.source else Work([])
        self._stamp, self.matcher = stamp, Matcher(self.record, work.pieces)
        filled = {c for piece in work.pieces for c in piece.answers}
        empty = set() if work.blanks_are_meant else self.columns.keys() - filled
        scripts = {piece.row or piece.key for piece in work.pieces if not piece.is_blank}
        unfilled = empty.difference(work.columns) if len(scripts) < _ENOUGH_SCRIPTS else empty
        self._scorer = Scorer(self.record.settings, self._bank, unfilled, empty)
        self._known = {}

    def refresh(self) -> None:
        """Take in new scans, an edited table, and what other markers have decided."""
        has_new_work = bool(self.source and self.source.stamp() != self._stamp)
        try:
            if has_new_work:
                self._read_source()
        finally:
            # Decisions count even while the source cannot be read.
            if self.store.refresh(self._work.pieces):
                self._mark()

    def _accepted(self, shared: Sequence[Decision]) -> Iterator[Accepted]:
        """Yield the answers that are accepted beside the key, and ask about any that cannot be."""
        for decision in (decision for decision in shared if decision.action == "also"):
            paper = self.matcher.roster.papers.get(decision.paper) if decision.line else None
            try:
                if not (paper := self.matcher.paper_called(decision.paper) or paper):
                    raise InputError(f"There is no paper {decision.paper}.")
                yield accepted_on(paper, decision.column, decision.value)
            except InputError as error:
                problem, seen = f"{who_did_what([decision])} {error}", Seen(open=(decision.id,))
                self.matched.queries.append(Query(problem, "withdraw", seen, EVERYONE))

    def _scores(self, jobs: Mapping[str, ToMark]) -> dict[str, list[Score]]:
        """Return the marker's scores by student, working out only those that are not known."""
        scores = {
            id: known.scores
            for id, job in jobs.items()
            if (known := self._known.get(id)) and known.job == job
        }
        new = {id: job for id, job in jobs.items() if id not in scores}
        scored = parallel.mapped(self._scorer.scores, [*new.values()], "Marking", _SCRIPTS_A_CORE)
        return scores | dict(zip(new, scored, strict=True))

    def _mark(self) -> None:
        self.matched = matched = self.matcher.match(self.store.decisions)
        accepted = tuple(self._accepted(matched.shared))
        scripts = {script.paper.id: script for script in matched.scripts}
        unchanged = {
            id: known
            for id, known in (self._known.items() if matched.shared == self._shared else ())
            if known.result.script == scripts.get(id)
        }
        weighed = {id: weigh_all(script) for id, script in scripts.items() if id not in unchanged}
        jobs = {id: to_mark(scripts[id], own, accepted) for id, own in weighed.items()}
        for_everyone = by_column(matched.shared)
        follow_through = self.record.settings.follow_through
        changed = {}
        for id, scores in self._scores(jobs).items():
            final = ruled(scripts[id], scores, weighed[id], for_everyone, follow_through)
            result = Result(scripts[id], final, weighed[id], id in self._excused)
            changed[id] = _Known(jobs[id], scores, result)
        self._known, self._shared = unchanged | changed, matched.shared
        self.results = {id: self._known[id].result for id in scripts}

    def placed(self, key: str) -> Placed | None:
        """Return the piece that a decision or an address names, if it is still there."""
        piece = self.matcher.index.find(key) if key else None
        return self.matched.pieces.get(piece.key) if piece else None

    @property
    def other_keys(self) -> list[OtherKey]:
        return self._wrong_papers.other_keys(list(self.results.values()))

    @property
    def doubt_of_class(self) -> str:
        """Why the whole class may be marked against the wrong papers, unless that is denied."""
        everyone = self.store.decisions.on_whose.get(Subject("", EVERYONE), ())
        results = list(self.results.values())
        if any(decision.action == "confirm" for decision in everyone):
            return ""
        if are_most(self.other_keys, results):
            return MOST_HAVE_OTHER_KEYS
        if not self._work.names_run and self._wrong_papers.is_next_to_nothing_right(results):
            return _OTHER_RUN
        return ""

    def _queries_on_answers(self) -> Iterator[Query]:
        empty: dict[Column, None] = {}
        for script, scores, weighed, _ in self.results.values():
            for score in (score for score in scores if score.needs_a_person):
                column = score.column
                if score.cause == "unfilled" and script.pieces:
                    empty[column] = None
                    continue
                seen = seen_of(script, column, weighed.get(column))
                actions = f"withdraw, {_ON_ANSWER}" if seen.open else _ON_ANSWER
                piece = script.piece_with(column) or next(iter(script.pieces), None)
                whose = script.paper.id, script.paper.name, piece
                yield Query(plain(score.problem), actions, seen, *whose, *column, score.typed)
        for column in empty:
            problem = "Nobody has an answer here, so the column may have been forgotten."
            yield Query(problem, "void or reject", Seen(), EVERYONE, "", None, *column)

    def marked(self) -> Marked:
        """Return all that `mark` writes. Raises InputError if most have another paper's key."""
        results, queries = list(self.results.values()), [*self.matched.queries]
        if (doubt := self.doubt_of_class) == MOST_HAVE_OTHER_KEYS:
            first = self.other_keys[0]
            raise InputError(
                f"{doubt} For one, {first.result.script.paper.id} has the answers of paper "
                f"{first.paper}. Nothing was marked. Mend the table; or if it is right as it "
                "is, confirm that in `byhand desk`, or with a line 'confirm' in --corrections."
            )
        if doubt:
            queries.insert(0, Query(doubt, "confirm, if it is this run's", Seen(), EVERYONE))
            results = [x._replace(script=x.script._replace(is_queried=True)) for x in results]
        queries += self._queries_on_answers()
        lines = [line.entry for line in self.store.lines]
        return Marked(self.record, self.columns, results, queries, lines, self.other_keys)


def mark_class(
    record: Record,
    responses: Path | None,
    corrections: Path | None = None,
    bank: Bank | None = None,
    notify: Callable[[str], None] = ignore,
    run: Path | None = None,
    options: HandInOptions = NO_OPTIONS,
) -> Marked:
    """Mark a table, scans or hand-ins, with every decision that is kept beside it or in `run`."""
    marking = Marking(record, run, responses, corrections, bank or Bank(), notify, options)
    if not (responses or corrections or marking.store.decisions.steps):
        raise InputError(
            "There is nothing to mark. Give a table of responses or a scan folder, "
            "or enter the scripts with `byhand desk`."
        )
    if sources := marking.store.in_use:
        notify(f"With the desk's decisions in {' and '.join(map(str, sources))}.")
    return marking.marked()
