"""The desk, as several markers use it while scripts are still arriving."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec import structs

from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.results.scanning.readings import UNCLEAR, Reading
from helpers import record_of
from results.classes import ROUND, STUDENTS, WORDS, class_of, save_table, table
from results.marking_room import (
    DISTANCE,
    ESSAY,
    LAST,
    NO_ROSTER,
    OWN_PAPERS,
    ROSTER,
    Room,
    Tab,
    pages_of,
)

WORDS_AND_ROUND = class_of(STUDENTS | {"9": "Di"}, (WORDS, ROUND))
CENTRES, OBJECTIVE, IN_WORDS = (
    Column("q", "centres"),
    Column("q", "objective"),
    Column("w", "objective"),
)
RESPONSES = """\
id;name;w;q.centres;q.objective
007;;Because;[doubt: Two bubbles are marked.];16
7;;[doubt: Written by hand.];;16/3
a1;;So it is;;1
"""


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


@pytest.fixture
def typed(tmp_path):
    room = Room(tmp_path, WORDS_AND_ROUND)
    room.table(RESPONSES)
    return room


def score(room, id, column):
    result = next(r for r in room.marked().results if r.script.paper.id == id)
    return next(score for score in result.scores if score.column == column)


def box(name, column):
    return f"{name} {column.heading}"


# A decision is about a script


def test_marks_move_with_their_sheet(tmp_path):
    room = Room(tmp_path, NO_ROSTER)
    room.scan(*pages_of(NO_ROSTER, "1", "first", "501"))
    tab = Tab(room.desk(), "A").answer("501", ESSAY).send(marks="2")
    room.scan(*pages_of(NO_ROSTER, "1", "second", "501", squared_distance=("5",), objective=("5",)))
    assert room.totals() == {"501": "to settle"}
    for page in (1, 2):
        tab.open("/piece", key=room.key_of(f"Sheet 1, page {page}")).send(assign="507", do="assign")
    assert room.totals() == {"507": 11, "501": "to settle"}
    assert score(room, "501", ESSAY).marks is None


@pytest.mark.parametrize(("record", "bubbled"), [(ROSTER, ""), (NO_ROSTER, "1")])
def test_two_students_on_one_code_each_get_their_own_pages(tmp_path, record, bubbled):
    room = Room(tmp_path, record)
    a1, a2 = pages_of(record, "1", "ann", bubbled)
    b1, b2 = pages_of(record, "1", "bo", bubbled, squared_distance=("5",), objective=("5",))
    assert room.scan(a1, b2, b1, a2).scripts == 2
    assert room.writers_in_feedback() == {}
    tab = Tab(room.desk(), "A")
    for placed in list(room.marking.matched.pieces.values()):
        if placed.piece.picture(Column("", "")).read_bytes().startswith(b"bo"):
            tab.open("/piece", key=placed.piece.key).send(assign="2", do="assign")
    assert room.writers_in_feedback() == {"1": {"ann"}, "2": {"bo"}}
    assert [score(room, id, LAST).marks for id in "12"] == [2, 0]


def test_a_page_with_no_twin_is_not_left_to_whoever_keeps_the_id(room):
    first, _ = pages_of(ROSTER, "1", "ann")
    other, last = pages_of(ROSTER, "1", "bo", squared_distance=("5",))
    room.scan(first, other)
    tab = Tab(room.desk(), "A")
    tab.open("/piece", key=room.key_of("Sheet 2, page 1")).send(assign="2", do="assign")
    room.scan(last)
    assert "Whose is this one?" in tab.open("/next").text
    tab.send(assign="2", do="assign")
    assert room.writers_in_feedback() == {"1": {"ann"}, "2": {"bo"}}


def test_two_sheets_with_the_same_marks_can_be_split(room):
    room.scan(*pages_of(ROSTER, "1", "ann"), *pages_of(ROSTER, "1", "bo"))
    assert room.writers_in_feedback() == {"1": set()}
    tab = Tab(room.desk(), "A").answer("1", ESSAY).send(marks="1")
    for page in (1, 2):
        label = f"The sheet of Student A (1), page {page}"
        tab.open("/piece", key=room.key_of(label)).send(do="split")
        tab.open("/piece", key=room.key_of(f"{label}, scan 2")).send(assign="2", do="assign")
    assert room.writers_in_feedback() == {"1": {"ann"}, "2": {"bo"}}
    assert room.totals() == {"1": 10, "2": "to settle"}


def test_a_pile_that_is_scanned_again_is_confirmed_in_one_press(room):
    room.scan(*pages_of(ROSTER, "1", "ann", squared_distance=Reading(doubt=UNCLEAR)))
    tab = Tab(room.desk(), "A").answer("1", ESSAY).send(do="accept")
    room.scan(*pages_of(ROSTER, "1", "ann again"))
    assert room.totals() == {"1": 12}
    tab.open("/next").send(to="/same-sheets")
    assert "Nothing to settle" in tab.text
    assert room.writers_in_feedback() == {"1": {"ann", "ann again"}}


def test_an_absent_students_sheet_is_a_question_and_stops_nothing(room):
    room.scan(*pages_of(ROSTER, "2", "bo"))
    Tab(room.desk(), "A").open("/script", id="1").send(do="absent")
    room.scan(*pages_of(ROSTER, "1", "ann", answer=("",)))
    assert room.totals()["1"] == "to settle"
    tab = Tab(room.desk(), "A").open()
    assert "A said that they were absent. But there are answers of theirs" in tab.text
    tab.send(seen=tab.values("seen")[0])
    assert room.totals()["1"] == 9


def test_a_form_from_before_a_batch_overwrites_nothing(room):
    room.scan(*pages_of(ROSTER, "2", "bo"))
    tab = Tab(room.desk(), "A").open("/script", id="1")
    room.scan(*pages_of(ROSTER, "1", "ann"))
    assert "has changed" in tab.send(400, **{box("marks", ESSAY): "2"}).text
    tab.send(to="/script")
    assert room.totals()["1"] == 11


def test_a_student_of_a_later_batch_is_seen_at_once(room):
    room.scan(*pages_of(ROSTER, "2", "bo"))
    tab = Tab(room.desk(), "A").open()
    room.scan(*pages_of(ROSTER, "1", "ann"))
    tab.open("/script", id="1").send(**{box("marks", ESSAY): "2"})
    assert room.totals()["1"] == 11


@pytest.mark.parametrize(
    ("decided", "marks"),
    [
        ({"do": "blank"}, 2),
        ({"answer": "16"}, 2),
        ({"answer": "61"}, None),
        ({"do": "reject"}, None),
    ],
)
def test_a_decision_on_a_missing_page_yields_to_the_page(room, decided, marks):
    first, second = pages_of(ROSTER, "1", "ann")
    room.scan(first)
    tab = Tab(room.desk(), "A").answer("1", LAST).send(**decided)
    assert score(room, "1", LAST).marks is not None
    room.scan(second)
    assert score(room, "1", LAST).marks == marks
    if marks is None:
        assert "has changed since A" in tab.answer("1", LAST).text
        tab.send(do="withdraw")
        assert score(room, "1", LAST).marks == 2


def test_a_named_sheet_keeps_its_paper_when_it_is_given_away(tmp_path):
    room = Room(tmp_path, OWN_PAPERS)
    room.scan(*pages_of(OWN_PAPERS, "1", "cy"))
    tab = Tab(room.desk(), "A").answer("1", ESSAY).send(marks="2")
    key = room.key_of("The sheet of Student A (1), page 1")
    tab.open("/piece", key=key).send(assign="student c", do="assign")
    assert room.totals() == {"3": 11}
    tab.open("/piece", key=key).send(version="3", do="version")
    assert score(room, "3", DISTANCE).marks == 0
    assert "paper has changed since A gave 2 marks" in score(room, "3", ESSAY).problem


def test_a_blank_script_gets_0_in_one_press(room):
    empty = ("squared_distance", "answer", "assignment", "objective_before", "centres", "objective")
    room.scan(*pages_of(ROSTER, "1", "ann", **dict.fromkeys(empty, ("",))))
    Tab(room.desk(), "A").open().send(do="zero")
    assert room.totals() == {"1": 0}


def test_what_was_typed_with_no_scans_is_not_ignored_with_them(room):
    tab = Tab(room.desk(has_source=False), "A")
    for id in "12":
        form = {box("answer", DISTANCE): "113.25", box("marks", ESSAY): "1.5"}
        tab.open("/script", id=id).send(**form)
    room.scan(*pages_of(ROSTER, "2", "bo"))
    assert room.totals() == {"1": 5.5, "2": "to settle"}
    Tab(room.desk(), "A").answer("2", ESSAY).send(marks="1.5")
    assert room.totals() == {"1": 5.5, "2": 10.5}


def test_decisions_follow_their_rows_through_a_spreadsheet(typed):
    tab = Tab(typed.desk(), "A").answer("a1", IN_WORDS).send(marks="1").answer("007", IN_WORDS)
    tab.send(marks="2")
    header, *rows = RESPONSES.splitlines()
    typed.table("\n".join([header, *rows[::-1]]).replace(";;1", ";;16/3").replace("Because", "As"))
    assert typed.totals()["a1"] == 3
    assert score(typed, "007", IN_WORDS).cause == "reopened"


def test_a_decision_never_passes_to_a_namesake_of_its_row(typed):
    typed.table("id;w;q.centres;q.objective\n7;;;1\n")
    Tab(typed.desk(), "A").answer("7", IN_WORDS).send(marks="2")
    typed.table("id;w;q.centres;q.objective\n7;;;2\n9;;;1\n")
    assert [score(typed, id, IN_WORDS).marks for id in "79"] == [None, None]
    assert "no longer there" in typed.marked().queries[0].problem


def test_decisions_on_another_table_are_one_question(room):
    room.source = room.run / "responses.csv"
    room.source.write_text("id;recall-1\n" + "".join(f"{id};words {id}\n" for id in "1234"))
    tab = Tab(room.desk(), "A")
    for id in "1234":
        tab.answer(id, ESSAY).send(do="accept")
    room.source = room.folder / "scans"
    room.scan(*pages_of(ROSTER, "1", "ann"))
    (query,) = (query for query in room.marked().queries if query.seen.open)
    assert "4 rows or sheets that are not here" in query.problem
    assert score(room, "1", ESSAY).marks is None


# Several markers


def test_undo_takes_back_ones_own_steps_and_names_them(typed):
    desk = typed.desk()
    a, b = Tab(desk, "A"), Tab(desk, "B")
    a.answer("007", IN_WORDS).send(marks="1").answer("7", IN_WORDS).send(do="reject")
    b.answer("a1", IN_WORDS).send(marks="2")
    assert "Undone: Bo (7), Q1: gave no marks." in a.undo().text
    assert "Undone: Ann (007), Q1: gave 1 mark." in a.undo().text
    assert not a.values("step")
    assert [score(typed, id, IN_WORDS).marks for id in STUDENTS] == [None, None, 2]


def test_a_form_sent_twice_is_one_step_and_an_undo_sent_twice_undoes_one(typed):
    tab = Tab(typed.desk(), "A").answer("7", IN_WORDS).send(do="accept")
    for form in ({"answer": "(2,2) (10,10)", "marks": "0.5", "comment": "Good"}, None):
        html = (tab.answer("007", CENTRES) if form else tab).html
        for status in (200, 200 if form else 400):
            tab.html = html
            tab.send(**form) if form else tab.undo(status)
    assert (score(typed, "7", IN_WORDS).marks, score(typed, "007", CENTRES).marks) == (2, None)


@pytest.mark.parametrize("names", ["AB", "AA"])
def test_two_desks_that_save_at_once_lose_nothing(tmp_path, names):
    room = Room(tmp_path, class_of({str(n): "" for n in range(80)}, (WORDS,)))
    room.table("id;w\n" + "".join(f"{n};words {n}\n" for n in range(80)))
    tabs = [Tab(room.desk(), name) for name in names]

    def mark(first):
        for n in range(first, 80, 2):
            tabs[first].answer(str(n), IN_WORDS).send(marks=str(n % 3))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(mark, range(2)))
    assert room.totals() == {str(n): n % 3 for n in range(80)}


def test_markers_who_disagree_are_asked_and_one_who_overrules_is_not(typed):
    desk = typed.desk()
    a, b = (Tab(desk, name).answer("7", IN_WORDS) for name in "AB")
    a.send(marks="1")
    assert "Markers disagree: A gave 1 mark, and B gave full marks." in b.send(do="accept").text
    assert score(typed, "7", IN_WORDS).marks is None
    b.send(do="accept")
    assert score(typed, "7", IN_WORDS).marks == 2
    a.answer("7", IN_WORDS).send(do="reject")
    assert score(typed, "7", IN_WORDS).marks == 0


def test_a_file_that_is_sent_in_counts_once_however_it_arrives(typed, tmp_path):
    away = Room(tmp_path / "away", WORDS_AND_ROUND)
    away.table(RESPONSES)
    Tab(away.desk(), "B").answer("7", IN_WORDS).send(marks="2").answer("a1", IN_WORDS).send(
        marks="1"
    )
    tab = Tab(typed.desk(), "A").answer("7", IN_WORDS).send(do="accept")
    (sent,) = (away.folder / "decisions").iterdir()
    arriving = tmp_path / "decisions" / sent.name
    arriving.write_bytes(sent.read_bytes()[:-30])
    assert "2 left in this part" in tab.answer("a1", IN_WORDS).text
    shutil.copy(sent, arriving)
    shutil.copy(sent, arriving.with_stem("conflicted copy"))
    assert "Part marks, 1 of 2" in tab.answer("a1", IN_WORDS).text
    assert (typed.totals()["7"], typed.totals()["a1"]) == (4, 1)


def test_a_line_that_a_kill_cut_short_spoils_no_later_one(typed):
    Tab(typed.desk(), "A").answer("7", IN_WORDS).send(marks="1")
    (path,) = (typed.folder / "decisions").iterdir()
    path.write_bytes(path.read_bytes() + b'\n{"format":1,"ru')
    Tab(typed.desk(), "A").answer("a1", IN_WORDS).send(marks="2")
    assert (typed.totals()["7"], typed.totals()["a1"]) == (3, 2)
    assert any("cut short" in message for message in typed.messages)


def test_decisions_of_another_run_or_a_later_byhand(typed):
    Tab(typed.desk(), "A").answer("7", IN_WORDS).send(marks="1")
    typed.record = structs.replace(typed.record, code="BBB-CCC")
    assert typed.totals()["7"] == "to settle"
    assert any("left out" in message for message in typed.messages)
    (path,) = (typed.folder / "decisions").iterdir()
    path.write_bytes(path.read_bytes().replace(b'"format":1', b'"format":2'))
    with pytest.raises(InputError, match="later byhand"):
        typed.marked()


def test_a_marker_can_take_some_questions_only(typed):
    desk = typed.desk()
    a, b = Tab(desk, "A", only=["q"]), Tab(desk, "B", only=["w"])
    assert a.open("/next").reply.request.args["part"] == "centres"
    assert "No answer to your questions" in a.send(answer="(2,2) (10,10)").text
    assert "3 to settle" in b.open().text
    b.open("/script", id="9").send(**{box("marks", IN_WORDS): "1"})
    assert score(typed, "9", OBJECTIVE).marks is None
    a.open("/script", id="9").send(**{box("answer", OBJECTIVE): "16/3"})
    assert typed.totals()["9"] == 3


def test_two_markers_are_not_sent_to_the_same_answer(typed):
    desk = typed.desk()
    assert [Tab(desk, x).open("/next").reply.request.args["id"] for x in "AB"] == ["007", "7"]


def test_a_disagreement_is_settled_in_a_spreadsheet_too(typed):
    desk = typed.desk()
    for tab, marks in [(Tab(desk, name).answer("7", IN_WORDS), x) for name, x in ("A1", "B2")]:
        tab.send(marks=marks)
    rows = table(typed.written() / "to-settle.csv")
    (row,) = (row for row in rows if "disagree" in row["problem"])
    copied = row | {"id": "a1", "name": "", "row": "", "action": "reject"}
    save_table(
        path := typed.folder / "c.csv", [row | {"action": "override", "value": "1.5"}, copied]
    )
    assert (typed.totals(path)["7"], typed.totals(path)["a1"]) == (3.5, 0)


def test_a_line_of_to_settle_yields_to_a_page_that_turns_up(room):
    first, second = pages_of(ROSTER, "1", "ann")
    room.scan(first)
    rows = [row for row in table(room.written() / "to-settle.csv") if row["question"]]
    save_table(path := room.folder / "c.csv", [row | {"action": "blank"} for row in rows])
    assert room.totals(path) == {"1": 7}
    room.scan(second)
    assert room.totals(path) == {"1": 9}


# After the exam


def test_another_number_is_accepted_for_one_version(room):
    for id in "123":
        room.scan(*pages_of(ROSTER, id, id, squared_distance=("12.0" if id == "2" else "12",)))
    tab = Tab(room.desk(), "A").open("/part", paper="2", **DISTANCE._asdict())
    tab.send(400, also="twelve or so")
    tab.send(also="12")
    assert [score(room, id, DISTANCE).marks for id in "123"] == [4, 4, 0]
    tab.send(decision=tab.values("decision")[0])
    assert score(room, "1", DISTANCE).marks == 0


def test_another_letter_is_accepted_for_one_version(tmp_path):
    room = Room(tmp_path, record_of(["kernel-distance"], versions=2, choices=True))
    options = [paper.questions[0].options for paper in room.record.papers]
    letter = next(
        x for x, *both in zip("ABCD", *options, strict=False) if not any(o.right for o in both)
    )
    room.table(
        f"name;version;kernel-distance-1\nAnn;1;{letter}\nBo;2;{letter}\nCy;1;({letter.lower()})"
    )
    line = f"id,question,action,value\n1,kernel-distance-1,also,{letter}"
    (path := tmp_path / "c.csv").write_text(line, "utf-8")
    assert room.totals(path) == {"Ann": 4, "Bo": 0, "Cy": 4}


def test_voiding_asks_first_and_can_be_taken_back(typed):
    tab = Tab(typed.desk(), "A").open("/void", **IN_WORDS._asdict())
    assert "Void Q1 for everyone?" in tab.text
    assert typed.totals()["7"] == "to settle"
    tab.send(to="/void")
    assert typed.totals()["7"] == 2
    tab.send(decision=tab.values("decision")[0])
    assert typed.totals()["7"] == "to settle"


def test_consistent_answers_say_so_and_can_be_accepted(typed):
    typed.table("id;q.centres;q.objective;w marks\n7;(5,0) (0,7);172;0\n")
    assert score(typed, "7", OBJECTIVE).consistent
    out = typed.written()
    assert "earlier answer" in (out / "feedback/7-Bo.html").read_text("utf-8")
    assert "Consistent, but not credited" in (out / "report.html").read_text("utf-8")
    tab = Tab(typed.desk(), "A").open("/consistent")
    assert "is (5,0) (0,7), and its key is" in tab.text
    assert "There are none" in tab.send(seen=tab.values("seen")).text
    assert typed.totals()["7"] == 2


# One answer, one script


def test_a_refused_decision_changes_nothing_and_keeps_what_was_typed(typed):
    tab = Tab(typed.desk(), "A").answer("007", CENTRES).send(400, marks="7", comment="Nearly")
    assert "Give from 0 to 1" in tab.text
    assert tab.values("comment") == ["Nearly"]
    assert not (typed.folder / "decisions").exists()


def test_an_unreadable_answer_stays_in_its_box_and_a_comment_survives_skip(typed):
    tab = Tab(typed.desk(), "A").answer("007", CENTRES).send(answer="(2,2) (10,")
    assert tab.values("answer") == ["(2,2) (10,"]
    assert tab.send(do="skip", comment="Write larger").reply.request.args["part"] != "centres"
    assert tab.answer("007", CENTRES).values("comment") == ["Write larger"]


def test_feedback_keeps_the_reason_and_none_of_the_markers_words(typed):
    typed.table(RESPONSES.replace("So it is;;1", f"So it is;[doubt: {UNCLEAR}];16-Mar"))
    tab = Tab(typed.desk(), "A")
    for decided in (False, True):
        for id, column in [("007", CENTRES), ("a1", CENTRES), ("a1", OBJECTIVE)] * decided:
            tab.answer(id, column).send(do="reject")
        pages = "".join(
            page.read_text("utf-8") for page in (typed.written() / "feedback").iterdir()
        )
        assert ("Two bubbles are marked" in pages) == decided
        for words in (UNCLEAR, "spreadsheet", "needs a person", "to settle", "Written by hand"):
            assert words not in pages


def test_the_desk_and_the_report_use_no_terms_of_the_tables(typed):
    typed.table(RESPONSES + "8;;;(2,2) (10,10);16\n9;;;(2,2) (10,10);16\n")
    tab = Tab(typed.desk(), "A").open("/next")
    texts = [tab.text, tab.send(do="ignore").open().text]
    texts.append((typed.written() / "report.html").read_text("utf-8").partition("<body")[2])
    for words in ("Use assign", "override", "ignore", "sum-for-mean", "ifficulty", "q.centres"):
        assert not any(words in text for text in texts)


def test_scripts_are_typed_in_with_no_table_and_no_roster(tmp_path):
    room = Room(tmp_path, record_of(["kernel-distance"], versions=2))
    key = room.record.papers[1].questions[0].parts[0].typed
    tab = Tab(room.desk(has_source=False), "A").open().send(id="s1", name="Ann", version="2")
    tab.send(400, to="/script", paper="2").send(**{box("answer", DISTANCE): key})
    tab.send(400, id="s1", name="Bo", version="2")
    tab.send(id="", name="Bo", version="1").send(**{box("marks", DISTANCE): "1,5"})
    assert room.totals() == {"s1": 4, "Bo": 1.5}
    tab.open("/script", id="s1").send(version="1")
    assert room.totals() == {"s1": 0, "Bo": 1.5}


def test_a_stale_form_undoes_no_later_decision(typed):
    desk = typed.desk()
    stale = Tab(desk, "A").open("/script", id="007")
    Tab(desk, "B").answer("007", CENTRES).send(answer="(2,2) (10,10)")
    stale.send(**{box("marks", IN_WORDS): "2"})
    assert typed.totals()["007"] == 4


def test_a_file_that_cannot_be_written_loses_no_decision_in_silence(typed, monkeypatch):
    def locked(*_, **__):
        raise PermissionError(13, "Permission denied")

    tab = Tab(typed.desk(), "A").answer("7", IN_WORDS)
    monkeypatch.setattr(Path, "mkdir", locked)
    assert "was not saved" in tab.send(400, do="accept").text


def test_a_table_that_is_half_saved_stops_nobody(typed):
    tab = Tab(typed.desk(), "A").answer("7", IN_WORDS)
    typed.table("")
    assert "cannot be read" in tab.send(do="accept").text
    typed.table(RESPONSES)
    assert "cannot be read" not in tab.open().text
    assert typed.totals()["7"] == 4


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://example.org"}, {"Host": "example.org"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_are_refused(typed, headers):
    client = typed.desk().test_client()
    reply = client.post("/script?id=9", data={"do": "absent"}, headers=headers)
    assert (reply.status_code, (typed.folder / "decisions").exists()) == (403, False)
    assert "Di" not in reply.text
