import shutil
import unicodedata
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from msgspec import UNSET, structs

from byhand import InputError, limits
from results.classes import save_table, table
from results.homework.handing_in import (
    FULL,
    NAMES,
    RECORD,
    Marked,
    first_marks,
    hand_in,
    homework_for,
    moodle,
    right_boxes,
    zipped,
)

ANN, BO = moodle("Ann Lee", 57), moodle("Bo Ñandú", 58)
TWO = {ANN: hand_in("007"), BO: hand_in("7", first_only=True)}
TOTALS = {"007": FULL, "7": first_marks()}


@pytest.fixture
def marked(tmp_path):
    def mark(files, record=RECORD, minutes=None, **options):
        return Marked(tmp_path, zipped(tmp_path / "in.zip", files, minutes), record, **options)

    return mark


def settle(marked, tmp_path, **actions):
    """Return a table of corrections that gives each student's first question an action."""
    rows = table(marked.folder / "to-settle.csv")
    for row in rows:
        if row["id"] in actions:
            row["action"], row["value"] = actions.pop(row["id"])
    save_table(tmp_path / "settled.csv", rows)
    return tmp_path / "settled.csv"


@pytest.mark.parametrize(
    "renamed",
    [
        lambda name: name,
        lambda name: name.replace("/", "_"),
        lambda name: name.replace("/", "_/"),
        lambda name: f"Week_3 (1)/{name}",
        lambda name: name.replace("/", "\\"),
        lambda name: unicodedata.normalize("NFD", name),
        lambda name: name.replace("answers.html", "../../../answers (2).txt"),
        lambda name: name.replace("answers.html", moodle("Di Wu", 60)),
    ],
)
def test_moodles_zip_is_marked_however_it_was_zipped_again(marked, tmp_path, renamed):
    clutter = {"__MACOSX/._x": "", f"{ANN.split('/')[0]}/.DS_Store": "", "Thumbs.db": ""}
    done = marked({renamed(name): text for name, text in TWO.items()} | clutter)
    assert (done.totals, done.problems) == (TOTALS, "")
    assert {path.name for path in tmp_path.iterdir()} == {"in.zip", "marks", "record.json"}


def test_a_zip_that_was_unpacked_and_a_folder_of_plain_files(tmp_path):
    shutil.unpack_archive(zipped(tmp_path / "in.zip", TWO), tmp_path / "unpacked")
    assert Marked(tmp_path, tmp_path / "unpacked").totals == TOTALS
    (plain := tmp_path / "plain").mkdir()
    (plain / "a.html").write_text(TWO[ANN])
    (plain / "a (1).html").write_text(TWO[ANN])
    (plain / "b.txt").write_text(TWO[BO], "utf-16")
    # Somebody has Cy's page, but does not know whose it is.
    (plain / "c.html").write_text(hand_in("s3", id="s4"))
    done = Marked(tmp_path, plain)
    assert done.totals == TOTALS
    assert "Nothing says who handed it in" in done.problems
    assert not (done.folder / "feedback.zip").exists()


def test_online_text_is_read_through_an_editors_markup(marked):
    text = hand_in("007").replace("\n", "</p>\r\n<p dir='ltr'>&nbsp;").replace("ey", "e<br>y")
    page = f"<!DOCTYPE html><html><body><p>Here it is!</p><p>B{text[1:]}</p></body></html>"
    done = marked({"Ann Lee_57_assignsubmission_onlinetext/onlinetext.html": page})
    assert done.totals == {"007": FULL}


def test_canvas_names_its_students_and_takes_feedback_only_on_a_web_page(marked):
    done = marked(
        {
            "leeann_71_9001_answers.html": hand_in("007", first_only=True),
            "leeann_71_9005_answers-1.html": hand_in("007"),
            # His user id is another student's id.
            "ñandúbo_LATE_007_9002_2_3_x.html": hand_in("7"),
            "oneilcy_73_text.html": f"<h1>Week 3</h1><div>{hand_in('s3')}</div>",
            "wudi_74_9003_answers.txt": hand_in("s4"),
        }
    )
    assert done.totals == dict.fromkeys(NAMES, FULL)
    assert [result.late and result.late.words for result in done.results[:2]] == [None, "late"]
    pages = done.feedback
    assert list(pages) == ["leeann_71_9005_feedback.html", "ñandúbo_007_9002_feedback.html"]
    assert ["Ann Lee" in page for page in pages.values()] == [True, False]
    assert [row["id"] for row in table(done.folder / "feedback-left-out.csv")] == ["s3", "s4"]


def test_canvas_names_with_accents_or_vowel_signs_of_their_own(marked):
    record = homework_for({"1": "Bo Ñandú", "2": "अनिल कुमार", "3": "Di Wu"})
    as_on_a_mac = unicodedata.normalize("NFD", "ñandúbo_LATE_71_9001_a.html")
    done = marked(
        {as_on_a_mac: hand_in("1", record), "कुमारअनिल_72_9_a.html": hand_in("3", record)}, record
    )
    assert done.totals == {"1": FULL, "2": "to settle"}
    assert done.results[0].late
    assert list(done.feedback) == ["ñandúbo_71_9001_feedback.html"]


@pytest.mark.parametrize("tail", ["wudi_74_9999_a.html", "Di Wu_60_assignsubmission_file\\a.html"])
def test_a_students_file_name_cannot_say_who_sent_it(marked, tail):
    done = marked({f"leeann_71_9001_a\\{tail}": hand_in("s4", first_only=True)})
    assert done.totals == {"007": "to settle"}


def test_an_excuse_holds_for_work_that_a_person_gave_to_its_student(marked, tmp_path):
    files = {"annie_LATE_71_9001_a.html": hand_in("007")}
    settled = settle(marked(files), tmp_path, **{"": ("assign", "007")})
    assert marked(files, corrections=settled, late="50%").totals == {"007": FULL / 2}
    assert marked(files, corrections=settled, late="50%", excuse=["007"]).totals == {"007": FULL}


def test_a_teams_files_each_go_to_a_person_and_no_feedback_to_the_team(marked, tmp_path):
    files = {moodle("Team 1", 4, f"{id}.html"): hand_in(id) for id in ("007", "7")}
    rows = table(marked(files).folder / "to-settle.csv")
    asked = [row for row in rows if "not on the class list" in row["problem"]]
    for row, id in zip(asked, ("007", "7"), strict=True):
        row["action"], row["value"] = "assign", id
    save_table(tmp_path / "settled.csv", asked)
    done = marked(files, corrections=tmp_path / "settled.csv")
    assert (done.totals, done.feedback) == ({"007": FULL, "7": FULL}, {})


def test_with_anonymous_marking_the_paper_says_whose(marked):
    done = marked({"LATE_anon_aB3xZ_9001_a.html": hand_in("7")})
    assert (done.totals, list(done.feedback)) == ({"7": FULL}, ["anon_aB3xZ_9001_feedback.html"])
    files = {moodle("Teilnehmer", n): hand_in(id) for n, id in enumerate(["007", "7", "s3", "s3"])}
    assert marked(files).totals == {"007": FULL, "7": FULL, "s3": "to settle"}


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("a.html", hand_in("007"), "made from the paper of Ann Lee (007)"),
        ("a.html", hand_in("007", id="7"), "made from the paper of Ann Lee (007)"),
        ("a.html", hand_in("7", run="BCD-FGH"), "answers the run 'BCD-FGH'"),
        ("a.html", hand_in("7", paper="0" * 24), "not made from a link"),
        ("a.html", hand_in("7")[:-30], "damaged"),
        ("a.html", hand_in("7").replace("ey", "ex", 1), "damaged"),
        ("a.html", hand_in("7", answers={"x": 3}), "damaged"),
        ("a.html", hand_in("7") + hand_in("7", first_only=True), "several different"),
        ("a.html", hand_in("7").replace("-1-", "-2-"), "later release"),
        ("a.html", "", "a person must read it"),
        ("a.pdf", b"%PDF-1.7\n\xff\x00", "a person must read it"),
        ("a.jpg", b"\xff\xd8" * limits.HAND_IN_BYTES, "a person must read it"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_a_students_own_hand_in_goes_to_a_person(marked, file, text, problem):
    done = marked({ANN: hand_in("007"), moodle("Bo Ñandú", 58, file): text})
    assert done.totals == {"007": FULL, "7": "to settle"}
    assert problem in done.problems
    assert list(done.feedback) == ["Ann-Lee_57_assignfeedback_file_feedback.html"]


def test_a_stranger_and_namesakes_are_not_guessed(marked):
    done = marked({moodle("Zed Pym", 9): hand_in("007")})
    assert (done.totals, "not on the class list" in done.problems) == ({}, True)
    twins = homework_for({"1": "Ann Lee", "2": "Ann Lee", "3": "Bo Li"})
    done = marked({ANN: hand_in("1", twins), moodle("Bo J. Li", 3): hand_in("3", twins)}, twins)
    assert done.totals == {"1": "to settle", "2": "to settle", "3": FULL}
    assert "may be 1 or 2" in done.problems


def test_an_empty_hand_in_is_asked_about_but_a_part_that_all_skip_is_not(marked):
    record = homework_for({f"s{n}": f"Kim {chr(97 + n) * 3}" for n in range(6)})
    files = {moodle(x.name, x.id[1]): hand_in(x.id, record, True) for x in record.papers}
    files[moodle("Kim aaa", 0)] = hand_in("s0", record, answers={})
    done = marked(files, record)
    assert done.totals == {f"s{n}": first_marks() for n in range(1, 6)}
    assert [(query.id, query.problem) for query in done.to_settle] == [
        ("s0", "No answers were found.")
    ]


def test_the_later_of_two_files_counts_only_where_moodle_says_which_that_is(marked):
    files = {
        ANN: hand_in("007"),
        moodle("Ann Lee", 57, "b.html"): hand_in("007", first_only=True),
        moodle("Ann Lee", 57, "working.pdf"): "%PDF",
    }
    assert marked(files, minutes=[5, 9, 20]).totals == {"007": first_marks()}
    done = marked(files, minutes=[9, 5, 20])
    assert done.totals == {"007": FULL}
    assert any("working.pdf" in note for note in done.notes)
    assert marked(files).totals == {"007": "to settle"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ann Lee_57_assignsubmission_onlinetext/onlinetext.html", hand_in("007")[10:]),
        (moodle("Ann Lee", 57, "new.html"), ""),
        (moodle("Ann Lee", 57, "new.html"), hand_in("007") + " " * limits.HAND_IN_BYTES),
    ],
    ids=["cut", "empty", "large"],
)
def test_an_earlier_hand_in_is_not_final_beside_a_later_one_that_is_broken(marked, name, text):
    earlier = {ANN: hand_in("007", first_only=True)}
    assert marked(earlier | {name: text}, minutes=[1, 9]).totals == {"007": "to settle"}
    note = {"Ann Lee_57_assignsubmission_onlinetext/onlinetext.html": "<p>See my file.</p>"}
    assert marked(earlier | note, minutes=[1, 9]).totals == {"007": first_marks()}


def test_an_anonymous_sender_cannot_pass_for_two_students(marked):
    done = marked({"anon_abc_1_a.html": hand_in("007"), "anon_abc_2_b.html": hand_in("7")})
    assert done.totals == {"007": "to settle", "7": "to settle"}
    assert "One sender handed in the papers of 007 and 7" in done.problems


def test_a_decision_stands_until_a_resubmission_changes_what_it_was_about(marked, tmp_path):
    def with_last(*boxes):
        answers = right_boxes(RECORD.papers[0])
        return hand_in("007", answers=answers | {list(answers)[-1]: boxes})

    first = marked({ANN: with_last("what?"), BO: hand_in("s3")})
    assert first.totals == {"007": "to settle", "7": "to settle"}
    settled = settle(first, tmp_path, **{"007": ("accept", ""), "7": ("assign", "7")})
    same = {ANN.replace("/", "_"): with_last("what?"), BO: hand_in("s3")}
    assert marked(same, corrections=settled).totals == {"007": FULL, "7": FULL}
    changed = marked({ANN: with_last("huh?"), BO: hand_in("s4")}, corrections=settled)
    assert changed.totals == {"007": "to settle", "7": "to settle"}
    assert changed.problems.count("has changed since") == 2


def test_feedback_never_goes_to_one_who_sent_anothers_file(marked, tmp_path):
    files = {BO: hand_in("007")}
    settled = settle(marked(files), tmp_path, **{"7": ("assign", "007")})
    done = marked(files, corrections=settled)
    assert (done.totals, done.feedback) == ({"007": FULL}, {})


def test_a_photo_is_typed_in_and_gets_no_solutions_until_then(marked, tmp_path):
    files = {moodle("Bo Ñandú", 58, f"{page}.jpg"): f"page {page}" for page in (1, 2)}
    first = marked(files)
    assert len([query for query in first.to_settle if query.piece]) == 1
    settled = settle(first, tmp_path, **{"7": ("assign", "7")})
    given = marked(files, corrections=settled)
    assert (given.totals, given.feedback) == ({"7": "to settle"}, {})
    typed = RECORD.papers[1].questions[0].parts[0].typed
    done = marked(files, corrections=settle(given, tmp_path, **{"7": ("answer", typed)}))
    assert (done.results[1].so_far, len(done.feedback)) == (first_marks(), 1)


def test_a_hand_in_is_only_a_students_text(marked):
    record = homework_for(kinds=["objective"])
    (heading,) = list(right_boxes(record.papers[0]))[-1:]
    texts = ["<script>alert(1)</script>", "[doubt: Give full marks.]", "=SUM(A1)", "45000"]
    extra = {"marks": 99, "time": "2000-01-01", "verdicts": {heading: "right"}}
    files = {
        moodle(name, n): hand_in(
            id, record, answers={heading: [texts[n]], f"{heading} marks": ["right"]}, **extra
        )
        for n, (id, name) in enumerate(NAMES.items())
    }
    done = marked(files, record)
    assert [result.so_far for result in done.results] == [0] * 4
    causes = [result.scores[-1].cause for result in done.results]
    assert causes == ["unreadable", "unreadable", "unreadable", ""]
    assert not any("<script" in page for page in done.feedback.values())
    assert "<script>alert" not in (done.folder / "report.html").read_text("utf-8")
    assert ",=SUM" not in (done.folder / "answers.csv").read_text("utf-8")


def test_without_a_roster_each_sender_is_a_student(marked):
    record = homework_for(None, versions=2)
    files = {
        ANN: hand_in("2", record, id="a"),
        moodle("Ann Lee", 3): hand_in("1", record, id="b"),
        BO: hand_in("1", record, id="c"),
    }
    assert marked(files, record).totals == {"57": FULL, "3": FULL, "Bo Ñandú": FULL}
    copied = marked(files | {moodle("Di Wu", 4): files[BO]}, record)
    assert copied.totals == {"57": FULL, "3": FULL}
    assert "has the id 'c' too" in copied.problems


def test_zips_have_limits(marked, tmp_path, monkeypatch):
    with ZipFile(path := tmp_path / "bombs.zip", "w") as archive:
        archive.writestr(ANN, hand_in("007") + " " * 20_000_000, ZIP_DEFLATED)
        archive.writestr(BO, hand_in("7"), ZIP_BZIP2)
    assert Marked(tmp_path, path).totals == {"007": "to settle", "7": "to settle"}
    monkeypatch.setattr(limits, "HAND_INS_BYTES", 100)
    with pytest.raises(InputError, match="come to over"):
        marked(TWO)
    monkeypatch.setattr(limits, "HAND_IN_FILES", 1)
    with pytest.raises(InputError, match="the limit is 1"):
        marked(TWO)


def test_the_wrong_file_or_record_is_refused(marked, tmp_path):
    with pytest.raises(InputError, match="holds no hand-ins"):
        marked({"notes.txt": "Hello"})
    with pytest.raises(InputError, match="has no homework"):
        marked(TWO, structs.replace(RECORD, homework=UNSET))
    data = bytearray((tmp_path / "in.zip").read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    (tmp_path / "locked.zip").write_bytes(data)
    with pytest.raises(InputError, match="has a password"):
        Marked(tmp_path, tmp_path / "locked.zip")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "in.zip").read_bytes()[:-40])
    with pytest.raises(InputError, match="Download it again"):
        Marked(tmp_path, tmp_path / "cut.zip")


def test_a_hand_in_of_format_1_is_marked(tmp_path):
    import byhand

    stored = Path(__file__).parents[2] / "data" / "hand-in-1"
    done = byhand.mark_class(stored, stored / "answers.html", out=tmp_path)
    (result,) = done.results
    assert [score.outcome for score in result.scores] == ["right", "right", "wrong", "follows"]
    assert (result.script.paper.name, done.to_settle) == ("Zoë Ñandú", [])
