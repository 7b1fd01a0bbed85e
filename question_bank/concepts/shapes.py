"""What all versions of a question in words share."""

from typing import Literal

from byhand import kit

from .items import Difficulty

# One for each letter.
MOST_ITEMS = 26
_BY_ROUNDS: dict[str, Difficulty] = {"1": "easy", "2": "medium", "3": "hard"}


class Shape(kit.BaseShape, frozen=True):
    most = {"points": MOST_ITEMS}

    # How many items it has.
    points: int = 0
    difficulty: Difficulty = "medium"
    # A topic, a subject or a course.
    variant: str = ""
    # For pick-one: the endings of one sentence, or the odd one out among statements.
    form: Literal["", "stem", "statements"] = ""

    @classmethod
    def upgraded(cls, fields: kit.ShapeFields) -> kit.ShapeFields:
        """Release 0.1 stored the difficulty as 1, 2 or 3 `rounds`."""
        if "rounds" not in fields:
            return fields
        others = {name: value for name, value in fields.items() if name != "rounds"}
        return others | {"difficulty": _BY_ROUNDS.get(str(fields["rounds"]), "")}


def shapes_of(easy: int, medium: int, hard: int) -> dict[Difficulty, list[Shape]]:
    """One shape a level, with this many items."""
    counts: dict[Difficulty, int] = {"easy": easy, "medium": medium, "hard": hard}
    return {level: [Shape(points=count, difficulty=level)] for level, count in counts.items()}
