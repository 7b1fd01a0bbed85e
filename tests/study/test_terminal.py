import os
import re
import select
import subprocess
import sys
from io import StringIO

import pytest
from rich.console import Console

from byhand.study.plans import plan_for
from byhand.study.terminal import TerminalDrill
from helpers import KINDS
from study.students import slip, start

RAW_TEX = re.compile(r"\\[A-Za-z]|\$|\*\*")


def sitting(drill, read, *names, count=1, **options):
    console = Console(file=StringIO(), width=200)
    TerminalDrill(drill, console, read).run(plan_for(drill.bank, names, seed=1, **options), count)
    return console.file.getvalue()


def typing(*lines):
    waiting = list(lines)

    def read(prompt):
        if not waiting:
            raise EOFError
        return waiting.pop(0)

    return read


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_answered_with_no_raw_tex(drill, kind):
    def read(prompt):
        return "y" if "y/n" in prompt else drill.latest().current.typed

    screen = sitting(drill, read, f"kind:{kind}", steps=True, level="medium")
    assert "1 of 1 problem right at the first try" in screen
    assert not RAW_TEX.search(screen)


def test_help_is_given_only_when_asked_for(drill):
    shown = [
        sitting(drill, typing(*["hint", "step", "answer", "step", "solution"][:n]), "lloyd-round")
        for n in range(6)
    ]
    marks = ("Hint.", "Assign. ", "Objective before. ", "Watch out.")
    assert [sum(mark in screen for mark in marks) for screen in shown] == [0, 1, 2, 2, 3, 4]
    assert not RAW_TEX.search(shown[-1])


def test_find_walks_the_chain_and_another_deals_again(drill):
    screen = sitting(drill, typing("-1", "find", "answer", "another"), "kernel-distance", count=2)
    assert "Find the first term" in screen and "2. Distance to a cluster" in screen


def test_statements_end_with_each_choice_and_recall_shows_its_points(drill):
    screen = sitting(drill, typing("T T - T", "solution"), "true-false", level="medium")
    assert screen.count("You said true. It is") == 3 and "You gave no answer. It is" in screen
    assert "Main points." in sitting(drill, typing("my words"), "recall")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
def test_a_sitting_through_a_pty_ends_cleanly_on_ctrl_c(drill, tmp_path, byhand):
    import pty
    import signal

    problem = start(drill, "kernel-distance").problem
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "byhand", "drill", "kernel-distance", "--seed", "1"],
        env=os.environ | {"BYHAND_DATA": str(tmp_path / "data"), "TERM": "xterm"},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        # A shell's background job ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def screen_until(end):
        seen = b""
        while not re.search(end, seen):
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)
        return seen.decode()

    def enter(text):
        os.write(ours, f"{text}\n".encode())
        return screen_until(rb"\n(\x1b\S*)?> ")

    try:
        assert "d²" in screen_until(rb"\n(\x1b\S*)?> ")
        assert "costs nothing" in enter("1/0")
        assert "third term" in enter(slip(problem, "dropped-third-term", "squared_distance"))
        assert "Right." in enter(problem.parts[0].typed)
        assert "2. Distance" in enter("")
        process.send_signal(signal.SIGINT)
        # readline acts on a signal that comes before its wait for a key only when the line ends.
        os.write(ours, b"\n")
        assert "0 of 1 problem" in screen_until(b"saved")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    report = byhand("progress").stdout
    assert "2 answers, 1 right" in report and "dropped-third-term" in report


def test_the_commands_refuse_bad_names_and_report_an_empty_history(byhand):
    assert "Did you mean 'seeding'" in byhand("drill", "seedng", status=2).stderr
    assert "Nothing is recorded yet" in byhand("progress").stdout


def test_an_answer_is_shown_as_it_was_read_and_a_grid_names_its_columns(drill):
    assert "Read as −8" in sitting(drill, typing("-2^3"), "kernel-distance").replace("-", "−")
    screen = sitting(drill, typing("find"), "lloyd-round", level="medium")
    assert "The numbers of a row, in order: μ₁, μ₂." in screen
