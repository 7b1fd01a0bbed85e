import subprocess
import sys
from pathlib import Path

import pytest
from msgspec import structs
from playwright.sync_api import expect

import byhand
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.record.storage import save
from byhand.results.classes import Pile, mark_class
from byhand.results.corrections import ACTIONS
from byhand.results.desk.app import create_app
from byhand.results.desk.ledger import Ledger
from byhand.results.scans import HANDWRITTEN, doubt
from helpers import record_of
from results.classes import ROUND, STUDENTS, WORDS, class_of, totals

RECORD = class_of(STUDENTS | {"9": "Di"}, (WORDS, ROUND))
RESPONSES = f"""\
id;name;w;q.centres;q.objective
007;;<b>Because</b>;{doubt("A mark is faint.")};16
7;;{doubt(HANDWRITTEN)};;16/3
a1;;So it is;;1
"""
ANN_CENTRES = "/answer?id=007&question=q&part=centres"


@pytest.fixture
def desk(tmp_path):
    """Opens a desk, and gives a way to send it a form."""

    def opened(record=RECORD, responses=RESPONSES):
        table = tmp_path / "responses.csv" if responses else None
        if table:
            table.write_text(responses, "utf-8")
        ledger = Ledger(Pile(record, table, Bank(), print), tmp_path / "desk.csv")
        client = create_app(ledger, "byhand mark").test_client()

        def send(address, status=200, **form):
            reply = client.post(address, data=form, follow_redirects=True)
            assert reply.status_code == status, reply.text
            if ledger.path.exists():
                again = mark_class(record, table, ledger.path).results
                assert [(r.status, r.scores) for r in again] == [
                    (r.status, r.scores) for r in ledger.results.values()
                ]
            return reply

        send.client, send.ledger = client, ledger
        send.totals = lambda: [
            r.so_far if r.status == "marked" else r.status for r in ledger.results.values()
        ]
        return send

    return opened


def test_a_refused_decision_changes_nothing_and_keeps_what_was_typed(desk):
    send = desk()
    reply = send(ANN_CENTRES, 400, marks="7", comment="Nearly")
    assert "Give from 0 to 1" in reply.text
    assert 'value="Nearly"' in reply.text
    assert not send.ledger.path.exists()
    assert send(ANN_CENTRES, answer="1/0").request.args["part"] == "centres"


def test_a_form_sent_twice_is_one_step_and_an_undo_sent_twice_undoes_one(desk):
    send = desk()
    for _ in range(2):
        send("/answer?id=7&question=w&part=objective", do="accept", comment="Good")
    for _ in range(2):
        send(ANN_CENTRES, answer="(2,2) (10,10)")
    assert len(send.ledger.steps) == 2
    key = send.ledger.steps[-1].key
    for _ in range(2):
        send("/undo", step=key)
    assert [d.entry.action for d in send.ledger.doing(*ACTIONS)] == ["accept", "comment"]


def test_rows_absences_and_voids_are_settled_and_taken_back(desk):
    send = desk(responses=RESPONSES.replace("\n7;;", "\n7;Di;"))
    assert "who is 9" in send.client.get("/next", follow_redirects=True).text
    send("/row?number=3", 400, do="assign", assign="Nobody")
    send("/row?number=3", do="assign", assign="di")
    send("/script?id=7", do="absent")
    send("/script?id=a1", 400, do="absent")
    send("/void?question=w&part=objective")
    assert send.totals() == ["to settle", "absent", 0, 2]
    send("/take-back", id="*", question="w", part="objective", action="void")
    assert send.totals() == ["to settle", "absent", "to settle", "to settle"]


def test_scripts_are_typed_in_with_no_table_and_no_roster(desk):
    record = record_of(["kernel-distance"], versions=2)
    problem = record.papers[1].questions[0]
    box = f"{problem.id}.{problem.parts[0].name}"
    send = desk(record, None)
    send("/find", id="s1", name="Ann", version="2")
    send("/find", 400, id="s1", name="Bo", version="2")
    send("/script?id=s1", 400, version="2")
    send("/script?id=s1", version="2", **{f"answer {box}": problem.parts[0].typed})
    send("/find", name="Bo", version="1")
    send("/script?id=Bo", version="1", **{f"marks {box}": "1,5"})
    assert send.totals() == [4, 1.5]
    send("/find", id="s1", version="1")
    assert sorted(send.totals()) == [0, 1.5]


def test_a_stale_form_undoes_no_later_decision(desk):
    send = desk()
    send(ANN_CENTRES, answer="(2,2) (10,10)")
    send(
        "/script?id=007",
        **{"marks w.objective": "2", "answer q.objective": "16", "shown answer q.objective": "16"},
    )
    assert send.totals()[0] == 4


def test_edits_made_elsewhere_are_kept(desk, tmp_path):
    send = desk()
    send(ANN_CENTRES, do="accept")
    (tmp_path / "desk.csv").write_text("id,action,why\n9,absent,ill\n", "utf-8")
    send(ANN_CENTRES, do="blank")
    assert [d.entry.action for d in send.ledger.doing(*ACTIONS)] == ["absent", "blank"]
    assert "ill" in (tmp_path / "desk-old-1.csv").read_text("utf-8")
    with pytest.raises(InputError, match="BBB-CCC"):
        desk(structs.replace(RECORD, code="BBB-CCC"))


def test_a_file_that_is_open_elsewhere_loses_no_decision_in_silence(desk, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    send = desk()
    monkeypatch.setattr(Path, "replace", locked)
    assert "was not saved" in send(ANN_CENTRES, 400, do="accept").text
    assert send.ledger.doing(*ACTIONS) == []


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://example.org"}, {"Host": "example.org"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_are_refused(desk, headers):
    send = desk()
    send("/script?id=9", do="absent")
    reply = send.client.post(ANN_CENTRES, data={"do": "accept"}, headers=headers)
    assert (reply.status_code, len(send.ledger.doing(*ACTIONS))) == (403, 1)
    assert "Di" not in reply.text


@pytest.fixture
def running(tmp_path, page):
    """`byhand desk` as a process, open in Chromium. A script's error fails the test."""
    shuffled = structs.replace(RECORD.papers[3], questions=(ROUND, WORDS))
    save(structs.replace(RECORD, papers=(*RECORD.papers[:3], shuffled)), tmp_path / "record.json")
    (tmp_path / "responses.csv").write_text(RESPONSES, "utf-8")
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    command = [
        sys.executable,
        "-m",
        "byhand",
        "desk",
        ".",
        "responses.csv",
        "--port=0",
        "--no-browser",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(process.stdout.readline().strip())
            yield process
        finally:
            process.kill()
    assert not faults


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_class_is_settled_by_keyboard_and_outlives_a_kill(running, page, tmp_path):
    expect(page.get_by_role("link", name="Start settling")).to_be_focused()
    press(page, "Enter")
    expect(page.get_by_text("<b>Because</b>")).to_be_visible()
    expect(page.get_by_text("Says why.")).to_be_visible()
    page.keyboard.type("#A fair try")
    page.keyboard.press("Escape")
    press(page, "1")
    expect(page.get_by_role("status")).to_contain_text("Ann (007): Part marks, 1 of 2")

    press(page, "r")
    press(page, "u")
    expect(page).to_have_title("Q1, Bo (7) · byhand")
    page.reload()
    # The second click comes when the next student's page is already there.
    page.get_by_role("button", name="Accept").hover()
    with page.expect_navigation():
        page.mouse.down()
        page.mouse.up()
    page.get_by_role("button", name="Accept").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.get_by_text("1 left in this part")).to_be_visible()
    page.go_back()
    expect(page.locator(".verdict")).to_contain_text("Right, 2 of 2")
    press(page, ">")
    press(page, "/")

    expect(page.get_by_label("What the student wrote")).to_be_focused()
    page.keyboard.type("(4/2,2) (10,10)")
    press(page, "Enter")
    expect(page.get_by_text("No answer needs a person.")).to_be_visible()

    expect(page.get_by_label("Student's id or name")).to_be_focused()
    page.keyboard.type("di")
    press(page, "Enter")
    expect(page.get_by_label("Q1(a) answer")).to_be_focused()
    page.keyboard.type("\n16/3\n")
    page.set_viewport_size({"width": 340, "height": 700})
    page.reload()
    expect(page.get_by_label("Q1(b) answer")).to_have_value("16/3")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_label("Q2 marks").fill("0.5")
    with page.expect_navigation():
        page.get_by_label("Q2 marks").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("2.5 of 5")

    running.kill()
    marks = byhand.mark_class(tmp_path, tmp_path / "responses.csv", out=tmp_path / "marks")
    assert (totals(marks), marks.to_settle) == ([3, 4, 0, 2.5], [])
    assert "A fair try" in (tmp_path / "marks/feedback/007-Ann.html").read_text("utf-8")
