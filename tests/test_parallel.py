import pytest

from byhand import parallel
from byhand.render.typesetting import typeset


def test_results_keep_their_order_and_progress_is_told():
    reports = []
    with parallel.using(parallel.Crew(2, lambda *report: reports.append(report))):
        assert list(parallel.mapped(abs, range(-40, 0), "Job", share=5)) == list(range(40, 0, -1))
    assert reports == [("Job", done, 40) for done in range(1, 41)]


def test_workers_can_typeset_after_this_process_has():
    sources = ["a #pagebreak() b", "c #pagebreak() d"]
    sources = [f"#set document(date: none)\n{source}" for source in sources]
    alone = list(map(typeset, sources))
    with parallel.using(parallel.Crew(2)):
        assert list(parallel.mapped(typeset, sources, "Job", share=1)) == alone


def test_a_failure_in_a_thread_is_raised():
    with parallel.using(parallel.Crew(2)), pytest.raises(ZeroDivisionError):
        parallel.in_threads(lambda number: 1 / number, [1, 0, 2], "Job", most=2)
