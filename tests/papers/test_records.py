import codecs
import csv
import json
from pathlib import Path

import pytest

import byhand
from byhand.record.storage import load, save
from helpers import KINDS, record_of

# Written by earlier releases. Never make them again: every later release must open them.
FIRST = Path(__file__).parents[1] / "data" / "record-1.json"
SECOND = FIRST.with_name("record-2.json")
OWN_NOTATION = FIRST.with_name("record-1-notation.json")


def test_a_format_1_record_is_reprinted_and_marked(tmp_path):
    formats = "md,tex,pdf,html,practice,moodle,canvas,anki,responses"
    folder = byhand.reprint(FIRST, formats=formats, out=tmp_path / "again").folder
    solutions = (folder / "solutions.md").read_text("utf-8")
    for problem in json.loads(FIRST.read_bytes())["papers"][0]["questions"]:
        assert problem["hint"] in solutions
        assert problem["solution"].split("\n")[0] in solutions
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        (key,) = csv.DictReader(file)
    assert (key["id"], key["name"], key["own.objective"]) == ("007", "Дмитрий", "8")
    (result,) = byhand.mark_class(FIRST, folder / "key.csv", out=tmp_path / "marks").results
    assert result.so_far == result.out_of > 0


def test_a_format_1_record_keeps_its_notation_and_tie_rule(tmp_path):
    chosen = {"objective": "SSE", "centre": "centroid", "ties": "lowest"}
    again = byhand.reprint(OWN_NOTATION, formats="md", out=tmp_path / "again").folder
    stored = json.loads((again / "record.json").read_bytes())
    assert (stored["format"], stored["settings"]["conventions"]) == (2, chosen)
    assert (load(again).settings.precision, load(FIRST).settings.conventions) == (3, {})
    late = byhand.sheet(make_up=[OWN_NOTATION], formats="md", out=tmp_path / "late")
    assert {problem.shape["ties"] for problem in late.record.papers[0].questions} == {"lowest"}
    assert "centroid" in (late.folder / "questions.md").read_text("utf-8")


def test_a_format_2_record_opens_whole_and_is_reprinted_and_marked(tmp_path):
    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], old[key]) for key in old)
        if isinstance(old, list):
            # A value that is stored as a list gains its new fields, empty, at the end.
            return len(new) >= len(old) and all(map(holds, new, old)) and not any(new[len(old) :])
        return new == old

    formats = "md,pdf,scheme,answer-sheets,practice,moodle,responses"
    folder = byhand.reprint(SECOND, formats=formats, out=tmp_path / "again").folder
    assert holds(json.loads((folder / "record.json").read_bytes()), json.loads(SECOND.read_bytes()))
    (result,) = byhand.mark_class(SECOND, folder / "key.csv", out=tmp_path / "marks").results
    # A person marks the one part in words.
    assert result.so_far == result.out_of - 1 > 0


def test_a_run_has_one_code_for_good(tmp_path):
    # Printed papers carry it, so the code of a record that stores none may never change.
    assert load(FIRST).code == "VHT-KQV"
    assert byhand.reprint(FIRST, formats="md", out=tmp_path).record.code == load(tmp_path).code
    codes = [record_of(["lloyd-round"], seed=seed).code for seed in (1, 1, 2)]
    assert codes[0] == codes[1] != codes[2]


def test_a_record_saved_by_notepad_opens_from_its_folder(tmp_path):
    (tmp_path / "record.json").write_bytes(codecs.BOM_UTF8 + FIRST.read_bytes())
    assert load(tmp_path) == load(FIRST)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record, own: record["papers"].extend(record["papers"]), "2 papers have the id"),
        (lambda record, own: record["questions"]["own"].clear(), "not a byhand record"),
        (lambda record, own: own.update(id="other"), "each question once"),
        (lambda record, own: own["answers"].pop("objective"), "do not match"),
        (lambda record, own: own["answers"].update(centres=[]), "no answer for 'centres'"),
        (lambda record, own: own["answers"]["centres"][0].clear(), "no answer for"),
        (lambda record, own: own["parts"][-1].update(places=None), "no decimal places"),
        (lambda record, own: own["parts"][-1].update(marks=-1), "negative marks"),
    ],
)
def test_a_damaged_record_is_refused(tmp_path, damage, message):
    record = json.loads(FIRST.read_bytes())
    damage(record, record["papers"][0]["questions"][0])
    (tmp_path / "record.json").write_text(json.dumps(record))
    with pytest.raises(byhand.InputError, match=message):
        load(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        FIRST.read_bytes()[:5000],
        FIRST.read_bytes().replace(b"007", b"\xff"),
        b'{"a":' + b"[" * 100_000,
    ],
    ids=["cut short", "not UTF-8", "deep"],
)
def test_a_broken_file_is_refused(tmp_path, data):
    (tmp_path / "record.json").write_bytes(data)
    with pytest.raises(byhand.InputError, match="not a byhand record"):
        load(tmp_path)


@pytest.mark.parametrize("choices", [False, True])
def test_every_kind_makes_a_sound_record(tmp_path, choices):
    record = record_of(level="easy", choices=choices)
    save(record, tmp_path / "record.json")
    assert len(load(tmp_path).papers[0].questions) == len(KINDS)


def test_a_make_up_refuses_a_shape_that_cannot_be_drawn(tmp_path):
    record = json.loads(FIRST.read_bytes())
    del record["papers"][0]["questions"][2]["shape"]["dimensions"]
    (tmp_path / "record.json").write_text(json.dumps(record))
    told = []
    with pytest.raises(byhand.InputError, match=r"kernel-distance-1: .* dimensions = 0"):
        byhand.sheet(make_up=[tmp_path], out=tmp_path / "out", notify=told.append)
    assert not [message for message in told if "statements" in message]


def test_a_make_up_avoids_problems_whose_fingerprints_were_made_another_way(tmp_path):
    first = byhand.sheet("lloyd-round", seed=1, formats="md", out=tmp_path / "first")
    [old], path = first.record.papers[0].questions, first.folder / "record.json"
    path.write_text(path.read_text("utf-8").replace(old.fingerprint, "0" * 16), "utf-8")
    late = byhand.sheet(make_up=[path], seed=1, formats="md", out=tmp_path / "late")
    assert late.record.papers[0].questions[0].given != old.given


def test_a_correction_keeps_the_options_of_the_run_unless_the_file_says_otherwise(run):
    quiz = '[[question]]\nkind = "lloyd-round"'
    first = run(quiz, duplex=True, formula_sheet=True).folder
    kept = run(quiz, byhand.reprint, first).record
    changed = run(f"duplex = false\nformula_sheet = false\n{quiz}", byhand.reprint, first).record
    assert kept.settings.duplex and kept.formula_sheet
    assert not changed.settings.duplex and not changed.formula_sheet
