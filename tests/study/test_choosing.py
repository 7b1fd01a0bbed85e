from collections import Counter

import pytest

from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.papers import ready_made
from byhand.record.problem import Tolerance
from byhand.study.choosing import Knowledge, Pick, choose
from byhand.study.dealing import deal
from byhand.study.drill import Drill
from byhand.study.habits import habits
from byhand.study.memory import memories
from byhand.study.plans import Plan, Target, courses, for_review, plan_for
from study.students import DAY, slip, solve, start

KINDS = ("lloyd-round", "kmeanspp-next", "kernel-distance", "boundary", "counting")
OWN_STATEMENTS = "".join(
    f"[tree-{n}]\ntext = 'Tree {n} is tall.'\ntrue = {truth}\nreason = 'It was measured.'\n"
    for n, truth in enumerate(["true", "false"] * 4)
)


def knowledge(drill):
    return Knowledge(
        drill.bank, memories(drill.database), habits(drill.database, drill.bank), drill.clock()
    )


def shares(drill, *names):
    plan, known = plan_for(drill.bank, names), knowledge(drill)
    picks = (choose(plan, known, [], Rng(n)) for n in range(1000))
    return Counter(pick.target.kind for pick in picks)


def get_one_statement_wrong(drill, task):
    truths = list(task.problem.answers["truths"])
    truths[1] = not truths[1]
    drill.answer(task.id, "truths", ", ".join("TF"[not truth] for truth in truths))
    return task.statements[1]


def test_a_miss_returns_once_after_two_others(drill):
    task = missed = start(drill, *KINDS)
    drill.solution(missed.id)
    later = [task := solve(drill, drill.next(task)) for _ in range(7)]
    assert [n for n, t in enumerate(later) if t.state.reason == "Back after a miss"] == [2]
    assert (later[2].problem.kind, later[2].problem.shape) == (
        missed.problem.kind,
        missed.problem.shape,
    )
    assert later[2].problem.fingerprint != missed.problem.fingerprint


def test_levels_rise_with_success_and_fall_with_misses(drill):
    task, levels = start(drill, "kernel-distance"), []
    for right in (True, True, True, True, False, False):
        levels.append(task.problem.level)
        solve(drill, task) if right else drill.solution(task.id)
        task = drill.next(task)
    assert levels == ["easy", "easy", "medium", "medium", "hard", "medium"]


def test_easy_problems_alone_never_make_a_master(drill, clock):
    for seed in range(6):
        solve(drill, start(drill, "kernel-distance", level="easy", seed=seed))
    [memory] = memories(drill.database)
    assert (memory.level, memory.mastery(clock.now)) == ("medium", pytest.approx(1 / 3))


def test_reviews_spread_out_over_days_and_what_is_due_comes_first(drill, clock):
    gaps = []
    for _ in range(3):
        solve(drill, start(drill, "boundary"))
        assert len(shares(drill, *KINDS)) == len(KINDS)
        [memory] = memories(drill.database)
        gaps.append(memory.due - clock.now)
        clock.now = memory.due
        assert shares(drill, *KINDS) == {"boundary": 1000}
    assert DAY <= gaps[0] < gaps[1] < gaps[2]


def test_only_the_missed_statement_is_due_and_it_comes_back(drill, clock):
    task = start(drill, "true-false")
    missed = get_one_statement_wrong(drill, task)
    for _ in range(3):
        task = drill.next(task)
    assert missed in task.statements and len(task.statements) == 4
    clock.now += 3600
    assert [
        m.statement for m in memories(drill.database) if m.due <= clock.now and m.statement
    ] == [missed]
    assert missed in start(drill, seed=2).statements


@pytest.mark.parametrize("kind", ["pick-one", "select-all", "recall"])
def test_every_concept_kind_takes_its_statements_back(drill, clock, kind):
    for seed in range(4):
        task = start(drill, kind, seed=seed)
        drill.solution(task.id)
        clock.now += 3600
        due = {m.statement for m in memories(drill.database) if m.due <= clock.now}
        assert due & set(solve(drill, start(drill, kind, seed=100 + seed)).statements)


def test_a_banks_statements_are_drilled_and_wait_while_it_is_closed(drill, clock, tmp_path):
    (tmp_path / "mine" / "statements").mkdir(parents=True)
    (tmp_path / "mine" / "statements" / "orchard.toml").write_text(OWN_STATEMENTS, "utf-8")
    own = Drill(drill.database, Bank([tmp_path / "mine"]), clock)
    task = start(own, "orchard")
    own.solution(task.id)
    clock.now += 3600
    assert all(id.startswith("tree-") for id in task.statements)
    assert not set(task.statements) & set(start(drill, task.problem.kind).statements)
    assert [memory.statement for memory in drill.due()] == [""]
    assert drill.start(for_review(plan_for(drill.bank), drill.bank, drill.due())).statements
    again = own.start(for_review(plan_for(own.bank), own.bank, own.due()))
    assert set(task.statements) & set(again.statements)


def test_the_whole_quiz_drills_the_statements_of_topics_that_its_paper_leaves_out(drill):
    plan, known = plan_for(drill.bank, ["mlt-quiz-1"]), knowledge(drill)
    library, topics = drill.bank.entry("true-false").load().library, Counter()
    items = library.every("statements")
    for n in range(300):
        pick = choose(plan, known, [], Rng(n))
        if drill.bank.entry(pick.target.kind).reads:
            ids = deal(pick, known, (), Rng(n)).given["statements"]
            topics.update(items[id].topic for id in ids if id in items)
    assert min(topics[topic] for topic in ("pca", "kernel-pca", "estimation", "mixtures")) >= 5


def test_with_nothing_named_the_drill_keeps_to_the_first_subject(drill, clock):
    other = drill.start(
        Plan(title="", targets=(Target("true-false", shape={"variant": "pca"}),), seed="1")
    )
    drill.solution(other.id)
    drill.solution(start(drill, "covariance").id)
    clock.now += 3600
    assert {drill.bank.entry(t.kind).subject for t in plan_for(drill.bank).targets} == {
        "clustering",
        "",
    }
    first = start(drill)
    assert first.problem.kind == "true-false" and not {*first.statements} & {*other.statements}


def test_a_name_may_be_a_topic_a_kind_or_a_subject(drill):
    topic, kind, subject = (
        plan_for(drill.bank, [name]).targets
        for name in ("kernel-pca", "kind:kernel-pca", "all-pca")
    )
    assert [target.kind for target in kind] == ["kernel-pca"]
    assert {"kernel-value", "recall"} <= {t.kind for t in topic} < {t.kind for t in subject}
    assert {t.variant for t in topic} == {"", "kernel-pca"}


def test_a_hinted_success_is_not_due_again_the_same_day(drill, clock):
    drill.solution(start(drill, "boundary").id)
    for _ in range(3):
        clock.now = memories(drill.database)[0].due
        task = start(drill, "boundary")
        drill.hint(task.id, task.current.name)
        assert solve(drill, task).state.result == "hinted"
        assert memories(drill.database)[0].due >= clock.now + DAY


def test_a_courses_tolerance_is_honoured(drill):
    target = Target("kernel-distance", tolerance=Tolerance("1/2"))
    task = drill.start(Plan(title="", targets=(target,), seed="1"))
    near = float(task.asked(task.current).key) + 0.4
    assert drill.answer(task.id, "squared_distance", f"{near:.2f}").verdict == "right"
    for name in courses(drill.bank):
        questions = ready_made.ready_made(name).questions
        wanted = {own.tolerance for question in questions for own in question.alternatives}
        targets = plan_for(drill.bank, [name]).targets
        assert {target.tolerance for target in targets} - {None} == wanted - {None}
        assert name in {target.variant for target in targets}


def test_a_repeated_mistake_draws_more_problems_that_show_it(drill):
    names = "kernel-distance", "boundary"
    seen = []
    for seed in range(2):
        task = start(drill, "kernel-distance", seed=seed)
        wrong = slip(task.problem, "size-not-squared", "squared_distance")
        for _ in range(2):
            drill.answer(task.id, "squared_distance", wrong)
        seen.append(
            (
                {h.name for h in habits(drill.database, drill.bank)},
                shares(drill, *names)["kernel-distance"],
            )
        )
    # Weights of 2.5 to 2, and then of 7.5 to 2.
    assert seen == [
        (set(), pytest.approx(556, abs=50)),
        ({"size-not-squared"}, pytest.approx(789, abs=50)),
    ]
    for _ in range(5):
        task = drill.another(task)
        assert "size-not-squared" in [mistake.name for mistake in task.problem.mistakes]


def test_a_course_keeps_to_its_questions_in_their_proportions(drill):
    wanted = Counter(["lloyd-run", "forced-member"])
    for question in ready_made.ready_made("mlt-week-3").questions:
        entries = drill.bank.matching(question.kind)
        wanted.update({entry.name: question.count / len(entries) for entry in entries})
    expected = {kind: 1000 * count / wanted.total() for kind, count in wanted.items()}
    assert shares(drill, "mlt-week-3") == pytest.approx(expected, abs=45)


@pytest.mark.parametrize("course", courses(Bank()))
def test_a_course_keeps_its_shapes_at_every_level(drill, course):
    plan, known = plan_for(drill.bank, [course]), knowledge(drill)
    for target in plan.targets:
        for level in target.levels if target.shape else ():
            problem = deal(Pick(target, level, ""), known, (), Rng(level))
            assert {field: problem.shape[field] for field in target.shape} == target.shape


def test_a_course_skips_the_levels_that_lack_its_shape(drill):
    """Heights and weights need two coordinates, and an easy run has one."""
    plan = plan_for(drill.bank, ["monash"])
    levels = {target.kind: knowledge(drill).level(plan, target) for target in plan.targets}
    assert (levels["lloyd-run"], levels["true-false"]) == ("medium", "easy")
