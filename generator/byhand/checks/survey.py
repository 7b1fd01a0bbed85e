"""Many draws of a kind at a level, and what was found in them."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from byhand import parallel
from byhand.authoring.bank import Bank, Entry, OwnEntry
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.drawing import draw, propose
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.checks import own_questions
from byhand.checks.credit import Marks
from byhand.checks.faults import Fault, key_faults, option_faults, text_faults
from byhand.checks.steps import declares_steps, step_faults
from byhand.checks.versions import Versions
from byhand.errors import InputError
from byhand.formats.pdf.writer import prove_typeset
from byhand.papers.dealing import set_papers
from byhand.papers.ready_made import adopt_questions, opened, ready_made
from byhand.record.problem import Level, Problem

_COLUMNS = (
    *("Kind", "Level", "Draws", "Accepted", "Distinct", "Pool"),
    *("Minutes", "Spread", "Shared", "Copy follows", "Slips kept", "ms a draw", "Faults"),
)
HEADER = f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|"
_MOST_PROPOSALS = 500
_MOST_EXAMPLES = 3
# Fewer repeats than this say little about the size of the pool.
_TELLING_REPEATS = 15


@dataclass
class Survey:
    kind: str
    level: Level
    # The share of proposals that were fit.
    accepted: float = 0.0
    seconds: float = 0.0
    fingerprints: Counter[str] = field(default_factory=Counter)
    # Category -> how many, and the first few.
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)
    # What would make a user's own kind better, and is a fault in a built-in one.
    advice: list[Fault] = field(default_factory=list)
    work: tuple[str, str] = ("", "")
    marks: tuple[str, str, str] = ("", "", "")

    # Of an instructor's own question, only some findings are faults.
    is_own: bool = False
    mistakes_seen: set[str] = field(default_factory=set)

    def add(self, fault: Fault) -> None:
        if self.is_own and fault.category not in own_questions.FAULTS:
            is_new = all(fault.category != other.category for other in self.advice)
            self.advice += [fault] * (is_new and fault.category not in own_questions.UNSAID)
            return
        self.counts[fault.category] += 1
        examples = self.examples.setdefault(fault.category, [])
        if len(examples) < _MOST_EXAMPLES and fault.detail not in examples:
            examples.append(fault.detail)

    @property
    def pool(self) -> int | None:
        """Chao's lower estimate of how many problems there are, from those seen once and twice."""
        if self.fingerprints.total() - len(self.fingerprints) < _TELLING_REPEATS:
            return None
        seen = Counter(self.fingerprints.values())
        return len(self.fingerprints) + seen[1] * (seen[1] - 1) // (2 * (seen[2] + 1))

    def row(self) -> str:
        draws = self.fingerprints.total()
        pool = f"about {self.pool:,}" if self.pool else "few repeats"
        cells = (self.kind, self.level, draws, f"{self.accepted:.0%}", len(self.fingerprints), pool)
        speed = f"{1000 * self.seconds / max(1, draws):.1f}"
        row = (*cells, *self.work, *self.marks, speed, self.counts.total())
        return f"| {' | '.join(map(str, row))} |"

    def fault_lines(self) -> Iterator[str]:
        for category, count in self.counts.items():
            examples = "; ".join(self.examples[category])
            yield f"- {self.kind}, {self.level}: {category} ({count}): {examples}"

    def advice_lines(self) -> Iterator[str]:
        for category, detail in dict.fromkeys(self.advice):
            yield f"- {self.kind}, {self.level}: {category}: {detail}"


def _examine(found: Survey, bank: Bank, entry: Entry, draws: int) -> None:
    kind, level = entry.load(), found.level
    shapes = kind.shapes[level]
    if len(kind.slips) < kind.least_mistakes:
        found.add(Fault("too few mistakes", f"{len(kind.slips)} of {kind.least_mistakes}"))
    samples: list[Problem] = []
    versions, marks = Versions(kind.recalled_parts), Marks(bank)
    advise = found.add if entry.is_built_in or found.is_own else found.advice.append
    for number in range(draws):
        shape, rng = shapes[number % len(shapes)], Rng("check", entry.name, level, number)
        start = time.process_time()
        outcome = draw(entry, rng, shape)
        problem = finish(entry, outcome, level=level, shape=shape)
        found.seconds += time.process_time() - start
        found.fingerprints[problem.fingerprint] += 1
        found.mistakes_seen.update(mistake.name for mistake in problem.mistakes)
        choice = as_multiple_choice(problem, outcome, rng)
        faults = [*text_faults(problem), *key_faults(problem, bank), *option_faults(choice, bank)]
        for fault in faults:
            found.add(fault)
        for detail in step_faults(problem):
            (found.add if declares_steps(problem) else advise)(Fault("steps", detail))
        versions.add(problem, shape.described(), outcome.chain.item_demand())
        marks.add(problem, rng)
        samples += [problem, choice] if number < len(shapes) else []
    for fault in (*versions.faults(), *marks.faults()):
        found.add(fault)
    for fault in versions.unequal_work():
        advise(fault)
    found.work, found.marks = versions.work(), marks.cells()
    rng, tries = Rng("accepted"), min(10 * draws, _MOST_PROPOSALS)
    proposals = (propose(kind, rng, shapes[number % len(shapes)]) for number in range(tries))
    found.accepted = sum(map(bool, proposals)) / tries
    # The estimate is rough, and low where some problems are likelier than others.
    if found.pool and 2 * found.pool < (wanted := kind.pool[level != "easy"]):
        found.add(Fault("small pool", f"about {found.pool:,} problems, not {wanted:,}"))
    try:
        prove_typeset(samples)
    except ValueError as error:
        found.add(Fault("math lost", str(error)))


def survey(bank: Bank, draws: int, job: tuple[Entry, Level]) -> Survey:
    entry, level = job
    found = Survey(entry.name, level, is_own=isinstance(entry, OwnEntry))
    try:
        with entry.blamed():
            is_fixed = found.is_own and not entry.load().given_type.inputs()
            _examine(found, bank, entry, 1 if is_fixed else draws)
        if isinstance(entry, OwnEntry):
            found.advice += own_questions.advice_on(entry.question.own, found.mistakes_seen)
    except InputError as error:
        found.add(Fault("cannot be drawn", str(error)))
    except Exception as error:
        # Whatever a kind's own code raises is a finding, and the other kinds are still checked.
        found.add(Fault("cannot be drawn", f"{type(error).__name__}: {error}"))
    return found


def kinds_to_check(name: str, bank: Bank, notify: Callable[[str], None]) -> list[Entry]:
    """List the kinds of a topic or subject, or set a quiz file and list its own questions."""
    if (quiz := opened(name, bank)) == name:
        return bank.matching(name, topic=True)
    set_papers(ready_made(quiz, bank), bank, "check", notify=notify)
    asked = (q for listed in ready_made(quiz, bank).questions for q in listed.alternatives)
    of_banks = [bank.entries[q.kind] for q in asked if q.kind in bank.entries]
    return [*adopt_questions(quiz, bank), *(entry for entry in of_banks if not entry.is_built_in)]


def surveys(
    bank: Bank, entries: Sequence[Entry], levels: Sequence[Level], draws: int
) -> Iterator[Survey]:
    # An own question is the same at every level.
    own_levels = levels[len(levels) // 2 :][:1]
    jobs = [
        (x, level) for x in entries for level in (own_levels if isinstance(x, OwnEntry) else levels)
    ]
    return parallel.mapped(partial(survey, bank, draws), jobs, "Checking", share=1)
