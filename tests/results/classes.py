"""Small classes to mark, and ways to read what marking writes."""

import csv

from msgspec import structs

from byhand.record.run import Paper, Record, Settings
from helpers import solve

# Centres (2/3, 2/3) and (10, 10), for 1 mark; objective 16/3, for 2.
ROUND = solve("lloyd-round", points="(0,0) (2,0) (0,2) (10,10)", centres="(0,0) (10,10)")
ROUND = structs.replace(ROUND, id="q", parts=ROUND.parts[2:], other_parts=ROUND.chain[:3])
STUDENTS = {"007": "Ann", "7": "Bo", "a1": "=O'Brien & <Co>"}
SMALL = Record(
    seed=1,
    settings=Settings(),
    roster=True,
    papers=tuple(Paper(id=id, name=name, questions=(ROUND,)) for id, name in STUDENTS.items()),
)
HEADER = "id;name;q.centres;q.objective\n"
RIGHT = "(2/3,2/3) (10,10);16/3\n"


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def totals(marked):
    return [r.so_far if r.status == "marked" else r.status for r in marked.results]


WORDS = structs.replace(
    ROUND,
    id="w",
    parts=(structs.replace(ROUND.parts[1], type="text", key_points=("Says why.",)),),
    other_parts=ROUND.chain[:-1],
)


def class_of(students, questions=(ROUND,), **settings):
    papers = (Paper(id=id, name=name, questions=questions) for id, name in students.items())
    return Record(seed=1, settings=Settings(**settings), roster=True, papers=tuple(papers))
