import errno
import itertools
import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import byhand
from byhand import parallel
from byhand.formats.markdown import writer as markdown
from byhand.papers.folder import staged
from byhand.record.storage import load


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def sheet(out, **options):
    return byhand.sheet(kinds=["lloyd-round"], out=out, **{"formats": "md"} | options)


def test_a_folder_in_use_is_refused(tmp_path):
    sheet(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(byhand.InputError, match="--force"):
        sheet(tmp_path)
    assert contents(tmp_path) == before


def test_force_keeps_every_old_record_and_the_users_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    records = [(sheet(tmp_path, force=True).folder / "record.json").read_bytes() for _ in range(3)]
    assert {path.read_bytes() for path in tmp_path.glob("record*.json")} == set(records)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_force_leaves_no_old_key_beside_new_questions(tmp_path):
    sheet(tmp_path, formats="md,tex", seed=1)
    old_key = (tmp_path / "key.tex").read_bytes()
    sheet(tmp_path, force=True, seed=2)
    assert not (tmp_path / "key.tex").exists()
    assert old_key in contents(tmp_path).values()


def test_another_format_of_the_same_run_joins_the_first(tmp_path):
    sheet(tmp_path, seed=1)
    byhand.reprint(tmp_path / "record.json", formats="tex", out=tmp_path, force=True)
    assert (tmp_path / "key.md").exists()
    assert (tmp_path / "key.tex").exists()


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_failed_run_leaves_what_was_there(tmp_path, monkeypatch, failure):
    sheet(tmp_path / "old")
    before, write = contents(tmp_path), markdown.write

    def failing(*arguments):
        write(*arguments)
        raise failure

    monkeypatch.setattr(markdown, "write", failing)
    for folder in ("old", "new/deeper"):
        with pytest.raises(type(failure)):
            sheet(tmp_path / folder, force=True)
    assert contents(tmp_path) == before
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_force_keeps_an_edited_paper_and_a_folder_in_the_way(tmp_path):
    sheet(tmp_path, seed=1, split=True)
    (tmp_path / "papers/version-1.md").write_text("edited")
    (tmp_path / "key.tex").mkdir()
    sheet(tmp_path, seed=1, split=True, force=True, formats="md,tex")
    assert (tmp_path / "old/papers/version-1.md").read_text() == "edited"
    assert (tmp_path / "old/key.tex").is_dir()


def test_what_a_killed_run_left_does_not_block_the_next(tmp_path):
    (tmp_path / ".byhand-x").mkdir()
    assert (sheet(tmp_path).folder / "key.md").exists()


def test_a_file_on_the_way_to_the_folder_is_named(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(byhand.InputError, match="notes is not a folder"):
        sheet(tmp_path / "notes" / "quiz")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert sheet("~/quiz").folder == tmp_path / "quiz"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_run_leaves_no_worker_and_no_file(tmp_path):
    command = "sheet --versions 300 --format md,tex,pdf --split --jobs 2 --out quiz"
    arguments = [sys.executable, "-m", "byhand", *command.split()]
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while run.poll() is None and not list(tmp_path.glob("quiz/.byhand-*/*.md")):
            time.sleep(0.01)
        run.terminate()
        # A worker that lived on would hold the pipe open.
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("text", [b"<< 1 / 0 >>", b"<< nobody >>", b"\xff"])
def test_any_fault_in_a_users_template_is_reported(tmp_path, text):
    (tmp_path / "markdown").mkdir()
    (tmp_path / "markdown/key.md.j2").write_bytes(text)
    with pytest.raises(byhand.InputError, match=r"markdown/key\.md\.j2"):
        sheet(tmp_path / "out", templates=tmp_path)


def test_templates_that_override_nothing_are_reported(tmp_path):
    (tmp_path / "key.md.j2").touch()
    told = []
    sheet(tmp_path / "out", templates=tmp_path, notify=told.append)
    assert "overrides no template" in told[0]


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_a_run_changes_nothing_whichever_rename_fails(tmp_path, monkeypatch, failure):
    sheet(tmp_path, seed=1, split=True, formats="md,tex,responses")
    before, rename = tree(tmp_path), Path.rename
    for failing in itertools.count():
        calls = itertools.count()

        def renamed(source, destination, calls=calls, failing=failing):
            if next(calls) == failing:
                raise failure
            return rename(source, destination)

        monkeypatch.setattr(Path, "rename", renamed)
        try:
            sheet(tmp_path, seed=2, split=True, force=True)
            break
        except byhand.InputError as error:
            assert Path(str(error).partition(" cannot be replaced")[0]).is_relative_to(tmp_path)
        except KeyboardInterrupt:
            pass
        assert tree(tmp_path) == before
    assert failing > 10
    assert not (tmp_path / "key.tex").exists()


def test_of_two_runs_on_one_folder_the_second_is_refused(tmp_path, monkeypatch):
    write, first = markdown.write, {}

    def overtaken(*arguments):
        monkeypatch.setattr(markdown, "write", write)
        first["seed"] = sheet(tmp_path / "quiz", seed=1).record.seed
        write(*arguments)

    monkeypatch.setattr(markdown, "write", overtaken)
    with pytest.raises(byhand.InputError, match="is not empty"):
        sheet(tmp_path / "quiz", seed=2)
    assert load(tmp_path / "quiz").seed == first["seed"]
    assert not list(tmp_path.glob("quiz/.byhand-*"))


def test_the_lock_of_a_killed_run_is_taken_over(tmp_path):
    (tmp_path / ".byhand-lock").mkdir()
    os.utime(tmp_path / ".byhand-lock", (0, 0))
    assert (sheet(tmp_path).folder / "key.md").exists()


def test_responses_stay_with_their_run_and_leave_with_it(tmp_path):
    sheet(tmp_path, seed=1)
    names = ("responses.csv", "responses.xlsx", "desk.csv")
    for name in names:
        (tmp_path / name).write_text("filled in")
    byhand.reprint(tmp_path, duplex=True, formats="md", out=tmp_path, force=True)
    assert all((tmp_path / name).exists() for name in names)
    sheet(tmp_path, seed=2, force=True)
    for name in names:
        assert [path.parent.name[:3] for path in tmp_path.rglob(name)] == ["old"]


@pytest.mark.skipif(sys.platform == "win32", reason="reads POSIX permissions")
def test_files_are_built_in_a_folder_with_the_usual_permissions(tmp_path):
    (tmp_path / "usual").mkdir()
    with staged(tmp_path / "quiz", force=False) as stage:
        assert stage.stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_workers_end_before_a_failed_run_is_cleared_away(tmp_path):
    with (
        pytest.raises(KeyboardInterrupt),
        parallel.using(parallel.Settings(2)),
        staged(tmp_path / "out") as stage,
    ):
        results = parallel.mapped(os.makedirs, [stage / str(n) for n in range(16)], "", 1)
        next(results)
        raise KeyboardInterrupt
    assert not multiprocessing.active_children()
    assert not list(tmp_path.iterdir())
