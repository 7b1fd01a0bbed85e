"""The student's course and week: that of their latest drill which had one."""

from byhand.authoring.bank import Bank
from byhand.authoring.courses import Stage, courses, stages
from byhand.errors import unknown
from byhand.study.database import Database

# A plan of release 0.2 does not name its course, but ends in that course's questions in words.
_STAGES_DRILLED = """
SELECT COALESCE(
    json_extract(plan, '$.stage'), json_extract(plan, '$.targets[#-1].shape.variant')
) FROM sittings GROUP BY 1 ORDER BY MAX(id) DESC
"""


def stages_drilled(database: Database, bank: Bank) -> list[Stage]:
    """Return the stages that the student has drilled, the latest first."""
    names = [name for (name,) in database.rows(_STAGES_DRILLED) if name]
    return [stages(bank)[name] for name in names if name in stages(bank)]


def stage_named(bank: Bank, name: str) -> Stage:
    """Return the stage of this name, or the one at which the course of this name starts."""
    known = {own: stages(bank)[course.start] for own, course in courses(bank).items()}
    if not (found := (known | stages(bank)).get(name)):
        raise unknown("course", name, stages(bank))
    return found


def own_stage(database: Database | None, bank: Bank) -> Stage | None:
    """Return the stage to open on. A new student's is the start of the first course."""
    drilled = stages_drilled(database, bank) if database else []
    starts = (stages(bank)[course.start] for course in courses(bank).values())
    return next(iter(drilled or starts), None)
