import json
import pickle

import pytest

import byhand
from byhand.record import on_disk
from byhand.record.storage import load

QUIZ = 'shuffle = true\n[[question]]\nkind = "lloyd-round"\n[[question]]\ntext = "Why?"\n'


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def large(run, monkeypatch):
    """A run that is held in memory, and the same one kept on disk."""
    options = {"versions": 4, "seed": 1, "formats": "md,html,moodle,responses"}
    held = run(QUIZ, **options)
    monkeypatch.setattr(on_disk, "HELD_BYTES", 10_000)
    return held, run(QUIZ, **options)


def test_a_run_on_disk_writes_what_one_in_memory_does(large):
    held, stored = large
    assert files(held.folder).keys() == files(stored.folder).keys()
    for name in ("record.json", "solutions.md", "questions.html", "key.csv", "moodle.xml"):
        assert (held.folder / name).read_bytes() == (stored.folder / name).read_bytes()
    assert len(json.loads((stored.folder / "record.json").read_bytes())["papers"]) == 4
    for record in (stored.record, load(stored.folder), pickle.loads(pickle.dumps(stored.record))):
        assert isinstance(record.papers[0].questions, on_disk.OnDisk)
        for own, other in zip(record.papers, held.record.papers, strict=True):
            assert tuple(own.questions) == other.questions


def test_a_run_on_disk_is_corrected_in_place_and_marked(large, tmp_path):
    folder = large[1].folder
    (tmp_path / "quiz.toml").write_text(f"{QUIZ}marks = 7")
    again = byhand.reprint(
        folder, quiz=tmp_path / "quiz.toml", formats="md", out=folder, force=True
    )
    assert again.record.papers[3].marks == large[0].record.papers[3].marks + 6
    marked = byhand.mark_class(folder, folder / "key.csv", out=tmp_path / "marks")
    assert [result.so_far for result in marked.results] == [again.record.papers[0].marks - 7] * 4


def test_a_record_that_changes_while_it_is_open_is_never_misread(large):
    path = large[1].folder / "record.json"
    record = load(path)
    path.write_bytes(path.read_bytes().replace(b"Why?", b"How?"))
    with pytest.raises(byhand.InputError, match="has changed"):
        record.papers[2].questions.data()


def test_a_large_record_opens_however_it_is_laid_out_but_not_cut_short(large):
    path = large[1].folder / "record.json"
    data = path.read_bytes()
    for text in (json.dumps(json.loads(data), indent=1).encode(), data.replace(b"\n", b"\r\n")):
        path.write_bytes(text)
        assert tuple(load(path).papers[3].questions) == large[0].record.papers[3].questions
    for text in (data[:-500], b"".join(data.splitlines(keepends=True)[:3])):
        path.write_bytes(text)
        with pytest.raises(byhand.InputError, match="not a byhand record"):
            load(path)
