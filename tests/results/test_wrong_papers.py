"""Answers that are another paper's, or another run's, are not marked 0 in silence."""

import random

import pytest
from msgspec import structs

from byhand.errors import InputError
from byhand.record.run import Paper
from byhand.results.classes import mark_class
from byhand.results.reports import remarks
from helpers import record_of
from results.classes import save_table, totals

SIZE = 20


def personal(seed):
    drawn = record_of(["lloyd-round", "kernel-distance"], versions=SIZE, seed=seed)
    papers = (Paper(id=f"s{n}", questions=x.questions) for n, x in enumerate(drawn.papers))
    return structs.replace(drawn, roster=True, papers=tuple(papers))


@pytest.fixture(scope="module")
def record():
    return personal(1)


def key_of(paper):
    return {f"{q.id}.{x.name}": x.rounded or x.typed for q in paper.questions for x in q.parts}


@pytest.fixture
def marked(record, tmp_path):
    def mark(answers, corrections=None, **more_cells):
        rows = [{"id": f"s{n}", **own, **more_cells} for n, own in enumerate(answers)]
        save_table(tmp_path / "r.csv", rows)
        (tmp_path / "c.csv").write_text(corrections or "id,action", "utf-8")
        return mark_class(record, tmp_path / "r.csv", tmp_path / "c.csv")

    return mark


def test_a_student_with_another_papers_key_is_reported_and_honest_slips_are_not(record, marked):
    rng, answers = random.Random(1), [key_of(paper) for paper in record.papers]
    for own in answers:
        own |= {name: str(rng.randint(1, 60)) for name in own if "objective" in name}
    answers[3] = key_of(record.papers[7])
    found = marked(answers)
    assert [(x.result.script.paper.id, x.paper) for x in found.other_keys] == [("s3", "s7")]
    assert any("s3" in remark and "key of paper s7" in remark for remark in remarks(found))
    again = marked(answers, "id,row,action,value\ns3,5,version,s7")
    assert (again.other_keys, totals(again)[3]) == ([], record.papers[7].marks)


def test_a_column_of_ids_that_has_slipped_stops_the_marking(record, marked):
    answers = [key_of(paper) for paper in (*record.papers[1:], record.papers[0])]
    with pytest.raises(InputError, match=r"Most students'.*s0 has the answers of paper s1"):
        marked(answers)
    assert len(marked(answers, "id,action\n,confirm").other_keys) == SIZE


def test_a_table_of_another_run_that_does_not_say_so_is_queried(record, marked):
    answers = [key_of(paper) for paper in personal(2).papers]
    found = marked(answers)
    assert set(totals(found)) == {"to settle"}
    assert "may be another run's" in found.queries[0].problem
    for vouched in (
        marked(answers, "id,action\n*,confirm"),
        marked(answers, **{f"byhand run {record.code}": ""}),
    ):
        assert not any("another run" in query.problem for query in vouched.queries)
        assert not any(result.script.is_queried for result in vouched.results)
