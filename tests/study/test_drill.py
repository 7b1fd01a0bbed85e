import pytest

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.study.memory import memories
from study.students import slip, solve, start


def test_parts_come_one_at_a_time_and_a_clean_run_is_recorded(drill):
    task = start(drill, "lloyd-round")
    assert task.current.name == "assignment"
    assert drill.answer(task.id, "objective", task.problem.parts[-1].typed) is None
    done = solve(drill, task)
    assert [a.part for a in done.attempts] == [part.name for part in task.problem.parts]
    assert done.state.result == "clean"
    assert drill.score(task) == {"clean": 1}


def test_a_wrong_answer_is_told_its_mistake_and_gets_another_try(drill):
    task = solve(drill, start(drill, "lloyd-round"), until="objective")
    attempt = drill.answer(task.id, "objective", slip(task.problem, "before-update", "objective"))
    assert (attempt.verdict, attempt.mistake) == ("wrong", "before-update")
    assert "before the update" in attempt.note
    assert drill.task(task.id).current.name == "objective"
    assert solve(drill, task).state.result == "missed"


def test_a_miss_counts_even_if_the_problem_is_never_finished(drill, clock):
    task = start(drill, "kernel-distance")
    drill.answer(task.id, "squared_distance", "-1")
    assert [(m.kind, m.due - clock.now) for m in memories(drill.database)] == [
        ("kernel-distance", 600)
    ]


@pytest.mark.parametrize("text", ["1/0", "banana", "", "nan"])
def test_an_unreadable_answer_costs_nothing(drill, text):
    task = start(drill, "kernel-distance")
    assert drill.answer(task.id, "squared_distance", text).verdict == "unreadable"
    assert drill.task(task.id).attempts == []
    assert solve(drill, task).state.result == "clean"


def test_the_same_wrong_answer_is_counted_once(drill):
    task = start(drill, "kernel-distance")
    said = [drill.answer(task.id, "squared_distance", x).verdict for x in ("-1", " -1 ", "-2")]
    assert said == ["wrong", "repeated", "wrong"]
    assert len(drill.task(task.id).attempts) == 2


def test_a_form_that_is_sent_twice_is_marked_once(drill):
    task = start(drill, "lloyd-round")
    for _ in range(2):
        drill.answer(task.id, "assignment", task.current.typed)
    assert len(drill.task(task.id).attempts) == 1


def test_each_kind_of_help_has_its_price(drill):
    results = {}
    for name in ("hint", "find", "next_step", "solution"):
        task = start(drill, "kernel-distance")
        getattr(drill, name)(task.id, *["squared_distance"] * (name != "solution"))
        results[name] = solve(drill, task).state.result
    assert list(results.values()) == ["hinted", "clean", "missed", "missed"]


def test_reading_the_solution_afterwards_is_free(drill):
    task = solve(drill, start(drill, "kernel-distance"))
    before = memories(drill.database)
    drill.solution(task.id)
    assert drill.task(task.id).state.result == "clean"
    assert memories(drill.database) == before


def test_step_mode_asks_for_the_three_kernel_terms(drill):
    done = solve(drill, start(drill, "kernel-distance", steps=True))
    assert [attempt.part for attempt in done.attempts] == [
        "kernel_values",
        "first_term",
        "second_term",
        "way.1",
        "third_term",
        "squared_distance",
    ]


def test_step_mode_names_the_first_wrong_entry_of_a_table(drill):
    task = start(drill, "lloyd-round", steps=True)
    rows = [list(row) for row in task.problem.answers["squared_distances"]]
    rows[2][1] = rows[4][0] = "9999"
    attempt = drill.answer(task.id, "squared_distances", " ".join(f"({a}, {b})" for a, b in rows))
    assert attempt.verdict == "wrong"
    assert "x_3" in attempt.note and "x_5" not in attempt.note


def test_another_like_this_keeps_the_shape_and_changes_the_numbers(drill):
    task = start(drill, "lloyd", "seeding", level="medium")
    first, second = task.problem, drill.another(task).problem
    assert (second.kind, second.level, second.shape) == (first.kind, first.level, first.shape)
    assert second.fingerprint != first.fingerprint


def test_a_written_answer_is_judged_by_the_student_after_the_model_answer(drill):
    task = start(drill, "recall")
    drill.judge(task.id, "answer", True)
    assert drill.task(task.id).attempts == []
    drill.answer(task.id, "answer", "no idea")
    drill.judge(task.id, "answer", False)
    done = drill.task(task.id)
    assert (done.current, done.state.result) == (None, "missed")
    assert done.attempts[0].typed == "no idea"


def test_a_seed_gives_the_same_problems(drill):
    first, second = (start(drill, seed="same") for _ in range(2))
    assert first.problem == second.problem
    assert drill.next(first).problem == drill.next(second).problem


def test_a_misspelt_name_gets_a_suggestion(drill):
    with pytest.raises(InputError, match="Did you mean 'mlt-week-3'"):
        start(drill, "mlt-week3")


@pytest.mark.parametrize(
    ("kind", "steps", "part", "label"),
    [
        ("lloyd-round", False, "objective_before", "Objective before"),
        ("lloyd-round", False, "centres", "Update"),
        ("lloyd-round", False, "objective", "Objective"),
        ("kernel-distance", True, "third_term", "Third term"),
    ],
)
def test_the_next_step_starts_where_the_student_is(drill, kind, steps, part, label):
    task = solve(drill, start(drill, kind, steps=steps), until=part)
    assert drill.next_step(task.id, part).label == label


def test_a_trace_has_one_box_and_a_long_one_is_told_its_first_wrong_entry(drill):
    task = solve(drill, start(drill, "lloyd-run", steps=True), until="trace")
    assert len(Asked(task.problem, task.current).form.fields) == 1
    first = task.problem.answers["trace"][0]
    attempt = drill.answer(task.id, "trace", first + ", -1" * 20)
    assert attempt.note == "The first entry that is wrong: 2."


def test_a_decimal_comma_stays_in_its_box(drill):
    problem = start(drill, "lloyd-round", level="easy").problem
    centres = next(part for part in problem.parts if part.name == "centres")
    assert Asked(problem, centres).form.text(["2,5", "10"]) == "2.5, 10"
    assert Asked(problem, centres).form.text(["", "2,5"]) == "?, 2.5"


@pytest.mark.parametrize(
    ("kind", "name", "fill"),
    [
        ("lloyd-round", "centres", lambda rows: [f"({', '.join(rows[0])})", "", *rows[1]]),
        ("lloyd-round", "centres", lambda rows: [", ".join(rows[0]), "", ", ".join(rows[1]), ""]),
        ("covariance", "covariance", lambda rows: ["; ".join(map(" ".join, rows))]),
        ("boundary", "line", lambda line: ["{}x + ({})y = {}".format(*line)]),
    ],
)
def test_the_first_box_may_hold_a_whole_point_or_the_whole_answer(drill, kind, name, fill):
    task = solve(drill, start(drill, kind, level="medium"), until=name)
    asked, boxes = task.asked(task.current), fill(task.problem.answers[name])
    boxes += [""] * (len(asked.form.fields) - len(boxes))
    assert drill.answer(task.id, name, asked.typed_in(boxes)).verdict == "right"


def test_a_drill_is_headed_by_its_course(drill):
    assert "Monash" in drill.plan(start(drill, "monash").sitting).title
