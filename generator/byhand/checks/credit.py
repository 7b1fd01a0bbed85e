"""Follow-through from both sides: nothing for a friend's key or no work, and all for one slip."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.checks.faults import Fault, exceeds
from byhand.checks.scripts import Script, with_a_slip, without_work
from byhand.marking.following import Follower
from byhand.marking.marker import mark
from byhand.record.problem import Problem

_MOST_FOR_A_COPY = 0.05
_MOST_FOR_NO_WORK = 0.03
_MOST_DENIED = 0.05


def _written_out(script: Script) -> str:
    return "; ".join(f"{name} = {typed}" for name, typed in script.items())


def _key(problem: Problem) -> Script:
    return {part.name: part.rounded or part.typed for part in problem.parts if not part.in_words}


@dataclass
class _Earnings:
    """What the scripts of one sort have earned. Each script's marks count as 1."""

    scripts: int = 0
    # By right answers, which no rule of follow-through can prevent.
    by_luck: float = 0
    # By follow-through, for each part.
    carried: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    example: str = ""

    def add(self, problem: Problem, script: Script, bank: Bank) -> None:
        self.scripts += 1
        verdicts = mark(problem, script, bank)
        for part in (part for part in problem.parts if part.name in script):
            verdict, share = verdicts[part.name].verdict, part.marks / problem.marks
            if verdict == "right":
                self.by_luck += share
            elif verdict == "follows":
                self.carried[part.name] += share
                self.example = f"{_written_out(script)} for the key {_written_out(_key(problem))}"

    @property
    def followed(self) -> float:
        return sum(self.carried.values()) / max(self.scripts, 1)

    def excess(self, most: float) -> str:
        """Where the marks went, if follow-through gave more than that share; otherwise empty."""
        if not exceeds(sum(self.carried.values()), self.scripts, most):
            return ""
        part = max(self.carried, key=self.carried.__getitem__)
        return (
            f"earns {self.followed:.0%} of the marks by follow-through, where {most:.0%} is the "
            f"limit, and most in the part {part}: for instance {self.example}. Draw the answers "
            f"above {part} from a wider range, or give {part} fewer marks, or set ask=False on it"
        )


class Marks:
    """Marks made-up scripts for the draws of one kind at one level."""

    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self.copies = _Earnings()
        self._without_work: defaultdict[str, _Earnings] = defaultdict(_Earnings)
        # The last problem of each shape, as a friend's paper has the same shape.
        self._friends: dict[str, Problem] = {}
        self._slips: Counter[bool] = Counter()
        self._denied = ""

    def add(self, problem: Problem, rng: Rng) -> None:
        parts = [Asked(problem, part) for part in problem.parts if not part.in_words]
        if not (parts and problem.marks):
            return
        friend = self._friends.get(shape := str(problem.shape))
        self._friends[shape] = problem
        if friend and friend.fingerprint != problem.fingerprint:
            copied = {name: text for name, text in _key(friend).items() if name in _key(problem)}
            self.copies.add(problem, copied, self._bank)
        if len(parts) > 1:
            for way, script in without_work(problem, parts, rng).items():
                self._without_work[way].add(problem, script, self._bank)
            self._add_a_slip(problem, parts, rng)

    def _add_a_slip(self, problem: Problem, parts: Sequence[Asked], rng: Rng) -> None:
        script, changed = with_a_slip(Follower(problem, self._bank), parts, rng)
        verdicts = {name: said.verdict for name, said in mark(problem, script, self._bank).items()}
        if changed and "unreadable" not in verdicts.values():
            lost = [name for name in changed if verdicts[name] == "wrong"]
            self._slips[not lost] += 1
            if lost:
                key = _written_out(_key(problem))
                self._denied = f"{lost[0]} is wrong in {_written_out(script)} for the key {key}"

    @property
    def slips_kept(self) -> float | None:
        """The share of honest slips that kept their later marks; None if nothing follows one."""
        return self._slips[True] / self._slips.total() if self._slips else None

    @property
    def most_for_no_work(self) -> float:
        return max((each.followed for each in self._without_work.values()), default=0)

    def cells(self) -> tuple[str, str, str]:
        """What a friend's key earns by luck and by follow-through, and the slips that are kept."""
        by_luck = self.copies.by_luck / max(self.copies.scripts, 1)
        kept = "" if self.slips_kept is None else f"{self.slips_kept:.0%}"
        return f"{by_luck:.0%}", f"{self.copies.followed:.1%}", kept

    def faults(self) -> Iterator[Fault]:
        if excess := self.copies.excess(_MOST_FOR_A_COPY):
            yield Fault("marks for a friend's key", f"another paper's key {excess}")
        for way, earnings in self._without_work.items():
            if excess := earnings.excess(_MOST_FOR_NO_WORK):
                yield Fault("marks for no work", f"writing {way} {excess}")
        if exceeds(self._slips[False], self._slips.total(), _MOST_DENIED):
            yield Fault(
                "honest slip not carried on",
                f"{self._slips[False]} of {self._slips.total()} scripts with one slip lose later "
                f"marks: for instance {self._denied}. Nothing is earned where the slip and the "
                "later answer only repeat printed numbers, so draw answers that differ from those",
            )
