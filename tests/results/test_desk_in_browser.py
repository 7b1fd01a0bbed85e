import subprocess
import sys

import pytest
from msgspec import structs
from playwright.sync_api import expect

import byhand
from byhand.record.storage import save
from byhand.results.scans import HANDWRITTEN, doubt
from results.classes import ROUND, STUDENTS, WORDS, class_of, totals

RECORD = class_of(STUDENTS | {"9": "Di"}, (WORDS, ROUND))
RESPONSES = f"""\
id;name;w;q.centres;q.objective
007;;<b>Because</b>;{doubt("A mark is faint.")};16
7;;{doubt(HANDWRITTEN)};;16/3
a1;;So it is;;1
"""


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
    page.get_by_label("Your name").fill("A")
    press(page, "Enter")
    expect(page.get_by_role("link", name="Start settling")).to_be_focused()
    press(page, "Enter")
    expect(page.get_by_text("<b>Because</b>")).to_be_visible()
    expect(page.get_by_text("Says why.")).to_be_visible()
    page.keyboard.type("#A fair try")
    page.keyboard.press("Escape")
    page.keyboard.type("=1")
    press(page, "Enter")
    expect(page.get_by_role("status")).to_contain_text("Ann (007), Q1: gave 1 mark")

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


def test_marks_with_a_point_go_to_one_student_and_tabs_have_their_own_undo(running, page, tmp_path):
    other = page.context.new_page()
    other.goto(page.url)
    for tab, name in ((page, "A"), (other, "B")):
        tab.get_by_label("Your name").fill(name)
        press(tab, "Enter")
        press(tab, "Enter")
    for tab, marks in ((page, "2.0"), (page, "1.5"), (other, "0.5")):
        tab.bring_to_front()
        tab.keyboard.type(marks)
        press(tab, "Enter")

    def essays(out):
        marks = byhand.mark_class(tmp_path, tmp_path / "responses.csv", out=tmp_path / out)
        return [result.scores[0].marks for result in marks.results[:3]]

    assert essays("first") == [2, 0.5, 1.5]
    page.bring_to_front()
    for _ in range(2):
        press(page, "<")
    expect(page.get_by_text("Undone: Ann (007), Q1: gave 2.0 marks.")).to_be_visible()
    assert essays("second") == [None, 0.5, None]
