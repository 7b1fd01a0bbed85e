"""Corrections, make-ups and late students leave the printed papers right."""

import pytest

import byhand
from byhand.errors import InputError

CHOICE = """
[[question]]
text = "Which is convex?"
options = {}
right = "{}"
"""
PRINTED = CHOICE.format(["A disc", "A ring", "A star"], "A")
SUM = '[[question]]\ntext = "Add {0} and {0}."\nanswer = {1}\n'
PART = SUM.replace("question", "question.part")


@pytest.mark.parametrize(
    ("printed", "edited", "words"),
    [
        (PRINTED, CHOICE.format(["A ring", "A disc", "A star"], "B"), "moves"),
        (PRINTED, CHOICE.format(["A disc", "A star", "A ring"], "A"), "moves"),
        (PRINTED, CHOICE.format(["One ring", "One disc", "A star"], "B"), "both the options"),
        (SUM.format(1, 2) + SUM.format(2, 4), SUM.format(2, 4) + SUM.format(1, 2), "moves"),
        (
            "[[question]]\n" + PART.format(1, 2) + PART.format(2, 4),
            "[[question]]\n" + PART.format(2, 4) + PART.format(1, 2),
            "moves",
        ),
    ],
)
def test_printed_options_parts_and_questions_keep_their_order(run, printed, edited, words):
    first = run(printed)
    with pytest.raises(InputError, match=words):
        run(edited, byhand.reprint, first.folder)


def test_an_option_can_be_reworded_and_then_the_key_corrected(run):
    reworded = run(PRINTED.replace("A ring", "A ball"), byhand.reprint, run(PRINTED).folder)
    again = run(CHOICE.format(["A disc", "A ball", "A star"], "B"), byhand.reprint, reworded.folder)
    assert again.record.papers[0].questions[0].answers == {"answer": 2}


def marked(folder, record, out):
    return byhand.mark_class(record, folder / "key.csv", out=folder / out).results[0].so_far


@pytest.mark.parametrize("edit", [SUM.format(1, 2), SUM.format(1, 3) + "marks = 2"])
def test_a_record_that_has_been_corrected_marks_nobody(run, edit):
    first = run(SUM.format(1, 3))
    corrected = run(edit, byhand.reprint, first.folder)
    with pytest.raises(InputError, match=f"corrected. Use {corrected.folder}"):
        marked(corrected.folder, first.folder / "record.json", "stale")
    assert marked(corrected.folder, corrected.folder, "current") > 0
    said = []
    byhand.reprint(first.folder, formats="md", out=first.folder / "copy", notify=said.append)
    assert "corrected" in said[0]


def test_new_wording_alone_outdates_nothing(run):
    first = run(SUM.format(1, 2))
    run(SUM.format("one", 2), byhand.reprint, first.folder)
    assert marked(first.folder, first.folder, "marks") == 1


def test_a_correction_in_place_can_be_taken_back(run, tmp_path):
    folder = run(SUM.format(1, 2)).folder
    for answer in (3, 2):
        (tmp_path / "quiz.toml").write_text(SUM.format(1, answer), "utf-8")
        byhand.reprint(folder, quiz=tmp_path / "quiz.toml", formats="md", out=folder, force=True)
        assert marked(folder, folder, f"marks-{answer}") == 1
    with pytest.raises(InputError, match="corrected"):
        marked(folder, folder / "record-old-2.json", "stale")


def test_a_make_up_has_its_own_date_and_remembers_the_first_sitting(run, tmp_path):
    def fingerprints(made):
        return {paper.questions[0].fingerprint for paper in made.record.papers}

    def roster(count):
        (tmp_path / "class.csv").write_text("id\n" + "\n".join(map(str, range(count))), "utf-8")
        return tmp_path / "class.csv"

    # With one seed, each student would get the same problem again.
    first = run('date = "3 May"\n[[question]]\nkind = "lloyd-round"', seed=1, roster=roster(6))
    same = {"formats": "md", "seed": 1, "roster": roster(2)}
    second = byhand.sheet(make_up=first.folder, out=tmp_path / "second", **same)
    assert second.record.settings.date == ""
    third = byhand.sheet(make_up=second.folder, date="9 May", out=tmp_path / "third", **same)
    assert third.record.settings.date == "9 May"
    late = byhand.sheet(add_to=second.folder, roster=roster(6), formats="md", out=tmp_path / "late")
    assert len(fingerprints(late)) == 6
    assert not fingerprints(first) & (fingerprints(late) | fingerprints(third))


@pytest.mark.parametrize(("in_quiz", "printed"), [("3 May", ""), ("9 May", "9 May")])
def test_a_make_up_from_a_quiz_file_drops_only_the_old_date(run, tmp_path, in_quiz, printed):
    question = '[[question]]\nkind = "lloyd-round"'
    first = run(f'date = "3 May"\n{question}')
    (quiz := tmp_path / "again.toml").write_text(f'date = "{in_quiz}"\n{question}', "utf-8")
    second = byhand.sheet(quiz, make_up=first.folder, formats="md", out=tmp_path / "second")
    assert second.record.settings.date == printed
