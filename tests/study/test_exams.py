import pytest

from byhand.errors import InputError
from byhand.papers.quiz import Quiz, quiz_of
from byhand.record.question import Question
from byhand.study.exams import Exams
from byhand.study.memory import memories
from study.students import right_boxes, slip


@pytest.fixture
def exams(drill):
    return Exams(drill)


def sat(exams, *kinds, choices=False):
    return exams.exam(exams.start(quiz_of(kinds, choices=choices), seed=1, minutes=30))


def perfect(exam):
    return {t.id: {p.name: right_boxes(t.problem, p) for p in t.parts} for t in exam.tasks}


@pytest.mark.parametrize("choices", [False, True])
def test_nothing_is_marked_until_the_end(exams, drill, choices):
    exam = sat(exams, "lloyd-round", "kmeanspp-next", "select-all", choices=choices)
    exams.save(exam.id, perfect(exam))
    assert exams.exam(exam.id).score == 0 and not memories(drill.database)
    exams.hand_in(exam.id)
    assert exams.exam(exam.id).score == exam.marks
    assert {task.state.result for task in exams.exam(exam.id).tasks} == {"clean"}


def test_a_slip_costs_its_own_part_and_the_rest_follows(exams):
    exam = sat(exams, "lloyd-round")
    drafts, [task] = perfect(exam), exam.tasks
    sums = next(m.values for m in task.problem.mistakes if m.name == "sum-for-mean")
    drafts[task.id]["centres"] = [x for centre in sums["centres"] for x in centre]
    drafts[task.id]["objective"] = [slip(task.problem, "sum-for-mean", "objective")]
    exams.save(exam.id, drafts)
    marked = exams.hand_in(exam.id)
    assert [(a.verdict, a.mistake) for a in marked.tasks[0].attempts[2:3]] == [
        ("wrong", "sum-for-mean")
    ]
    assert marked.tasks[0].attempts[3].verdict == "follows"
    assert marked.score == exam.marks - 1


def test_when_time_is_up_it_is_marked_as_it_stood(exams, drill, clock):
    exam = sat(exams, "kernel-distance", "boundary")
    first = exam.tasks[0].id
    exams.save(exam.id, {first: perfect(exam)[first]})
    clock.now += 31 * 60
    late = exams.save(exam.id, perfect(exam))
    assert (late.handed_in, late.score) == (exam.deadline, exam.tasks[0].problem.marks)
    assert [memory.kind for memory in memories(drill.database)] == ["kernel-distance"]


def test_a_skipped_statement_costs_only_itself(exams):
    exam = sat(exams, "true-false")
    drafts, [task] = perfect(exam), exam.tasks
    drafts[task.id]["truths"][2] = ""
    exams.save(exam.id, drafts)
    marked = exams.hand_in(exam.id)
    assert marked.score == exam.marks * 3 / 4
    assert marked.tasks[0].state.missed_statements == [task.statements[2]]


def test_marks_add_up_exactly(exams):
    quiz = Quiz(questions=tuple(Question(kind="kernel-distance", marks=m) for m in (0.1, 0.2)))
    exam = exams.exam(exams.start(quiz, 1, 30))
    exams.save(exam.id, perfect(exam))
    assert exams.hand_in(exam.id).score == exam.marks == 0.3


def test_handing_in_twice_marks_once(exams):
    exam = sat(exams, "kernel-distance")
    exams.save(exam.id, perfect(exam))
    exams.hand_in(exam.id)
    assert len(exams.hand_in(exam.id).tasks[0].attempts) == 1


def test_a_written_answer_waits_for_the_students_verdict(exams):
    exam = sat(exams, "recall")
    [task] = exam.tasks
    exams.save(exam.id, {task.id: {"answer": ["My words."]}})
    exams.judge(exam.id, task.id, "answer", True)
    marked = exams.hand_in(exam.id)
    assert (marked.score, marked.unjudged) == (0, 1)
    exams.judge(exam.id, task.id, "answer", True)
    assert (exams.exam(exam.id).score, exams.exam(exam.id).unjudged) == (exam.marks, 0)


def test_the_drill_will_not_open_an_exams_solution(exams, drill):
    with pytest.raises(InputError, match="belongs to a mock exam"):
        drill.solution(sat(exams, "boundary").tasks[0].id)
