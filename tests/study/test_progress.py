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


def make(drill, kind, mistake):
    """On the first problem that shows it in an answer that cannot be guessed."""
    for seed in range(30):
        task = start(drill, kind, seed=seed, level="medium")
        for made in (made for made in task.problem.mistakes if made.name == mistake):
            for part in task.problem.parts:
                if part.name in made.values and not task.asked(part).form.can_be_guessed:
                    solve(drill, task, until=part.name)
                    typed = slip(task.problem, mistake, part.name)
                    assert drill.answer(task.id, part.name, typed).mistake == mistake
                    return
    raise AssertionError(mistake)


def test_mistakes_are_added_up_only_where_they_are_one_mistake(drill, clock):
    for kind in ("kernel-distance", "boundary"):
        make(drill, kind, "dropped-factor-two")
    for kind in ("lloyd-round", "lloyd-run"):
        make(drill, kind, "mean-for-sum")
    tallies = progress(drill.database, drill.bank, clock.now).mistakes
    assert [tally[:2] for tally in tallies] == [
        ("mean-for-sum", 2),
        *[("dropped-factor-two", 1)] * 2,
    ]


def test_a_mistake_that_a_guess_could_give_is_told_but_not_counted(drill, clock):
    task = start(drill, "which-converged")
    part = task.current
    mistake = next(made for made in task.problem.mistakes if part.name in made.values)
    attempt = drill.answer(task.id, part.name, slip(task.problem, mistake.name, part.name))
    assert attempt.note.startswith("Perhaps you")
    assert progress(drill.database, drill.bank, clock.now).mistakes == []


def test_a_course_has_its_own_report(drill, clock):
    for kind in ("lloyd-run", "dbscan", "covariance"):
        solve(drill, start(drill, kind))
    whole, own = (progress(drill.database, drill.bank, clock.now, c) for c in ("", "mlt-week-3"))
    assert list(whole.subjects)[:2] == ["k-means", "PCA and kernel PCA"]
    assert ([kind.kind for kind in own.kinds], own.days[-1].right) == (["lloyd-run"], 4)
    [course] = own.courses
    assert (course.tried, course.size) == (1, 12) and course in whole.courses
    assert course.mastery == pytest.approx(own.kinds[0].mastery / 12)
