import errno

import pytest

import byhand
from byhand.render import markdown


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
    for folder in ("old", "new"):
        with pytest.raises(type(failure)):
            sheet(tmp_path / folder, force=True)
    assert contents(tmp_path) == before
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
