import pytest

from byhand.study.progress import progress
from study.students import DAY, slip, solve, start


def test_the_report_counts_answers_mistakes_and_reviews(drill, clock):
    solve(drill, start(drill, "lloyd-round", level="hard"))
    clock.now += DAY
    for seed, mistake in enumerate(["dropped-third-term", "size-not-squared", "size-not-squared"]):
        task = start(drill, "kernel-distance", seed=seed, level="medium")
        drill.answer(task.id, "squared_distance", slip(task.problem, mistake, "squared_distance"))
    report = progress(drill.database, drill.bank, clock.now + 601)
    assert (report.right, report.answers) == (4, 7)
    assert [day[1:] for day in report.days[-3:]] == [(0, 0), (4, 0), (0, 3)]
    assert [tally[:2] for tally in report.mistakes] == [
        ("size-not-squared", 2),
        ("dropped-third-term", 1),
    ]
    assert [kind.kind for kind in report.due] == ["kernel-distance"]
    assert sum(count for _, count in report.coming) == 2
    mastery = {topic.name: topic.mastery for topic in report.topics if topic.tried}
    assert mastery == {"lloyd": pytest.approx(5 / 6, abs=0.06), "kernel": 0}


def test_mastery_fades_with_time(drill, clock):
    solve(drill, start(drill, "lloyd-round"))
    now, later = (progress(drill.database, drill.bank, clock.now + d * DAY) for d in (0, 60))
    assert 0 < later.kinds[0].mastery < now.kinds[0].mastery
    assert (now.when(now.kinds[0]), later.when(later.kinds[0])) == ("in 2 days", "now")
