"""The site as a student uses it, at phone width, from a plain file server at a sub-path."""

import shutil

import pytest
from playwright.sync_api import expect

from byhand.authoring.bank import Bank
from byhand.study.drill import Drill
from static_host import hosting
from study.site.visiting import (
    build,
    fill_in,
    follow,
    on_the_desktop,
    opened,
    opening,
    press,
    replacing,
    saved_file,
    wait_for_python,
    wait_until_stored_for_offline,
)
from study.students import solve, start

KIND = "#/drill?name=kernel-distance"
WRONG = "98765"


def typed_answers(page, folder):
    with on_the_desktop(saved_file(page), folder) as database:
        return [typed for (typed,) in database.rows("SELECT typed FROM attempts ORDER BY id")]


def answer(page, text):
    fill_in(page.locator(".current"), text)
    opening(page, page.locator("button[value=check]"))


@pytest.mark.sweep
def test_an_early_answer_is_kept_and_marked_and_then_all_works_offline(host, phone, tmp_path):
    host.flowing.clear()
    page = phone.new_page()
    page.goto(host.address)
    press(page, "Start drill")
    expect(page.locator(".question")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text("Python is loading")
    # The drill may have opened with this very kind, so the title cannot tell the two apart.
    with replacing(page):
        page.goto(host.address + KIND)
    expect(page.locator("h1")).to_have_text(Bank().entry("kernel-distance").title)
    question = page.locator(".question").inner_text()
    fill_in(page.locator(".current"), WRONG)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#notices")).to_contain_text("Kept")
    page.reload()
    expect(page.locator(".current input[type=text]").first).to_have_value(WRONG)
    host.flowing.set()
    expect(page.locator("#feedback .verdict.wrong")).to_be_visible()
    assert page.locator(".question").inner_text() == question
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    wait_until_stored_for_offline(page)
    assert phone.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    address, shared = page.url, page.locator("#share").evaluate("link => link.href")
    page.close()
    host.is_up = False
    page = opened(phone, address)
    expect(page.locator("#feedback .verdict.wrong")).to_be_visible()
    press(page, "Skip")
    assert page.locator(".question").inner_text() != question
    page.go_back()
    expect(page.locator("#feedback")).to_be_visible()
    page.goto(shared)
    expect(page.locator(".tags")).to_contain_text("Shared with you")
    assert page.locator(".question").inner_text() == question

    # A root in an answer needs sympy, which no page has asked the host for.
    answer(page, "sqrt(7)")
    expect(page.locator("#feedback .verdict.wrong")).to_be_visible()
    follow(page, "Solve my problem")
    with replacing(page):
        page.goto(host.address + "#/solve/lloyd-round?points=0,2,4,10&centres=1,9")
    press(page, "Solve")
    expect(page.locator(".final")).to_be_visible()
    expect(page.locator("#outcome")).to_be_in_viewport()
    for _ in range(2):
        follow(page, "Watch Lloyd's")
        expect(page.locator("#back")).to_have_attribute("aria-disabled", "true")
        page.get_by_role("button", name="Next step").click()
        expect(page.locator("#position")).to_have_value("1")

    follow(page, "Make a sheet")
    press(page, "Make the sheet")
    follow(page, "Solutions (to print)")
    expect(page.locator("details.solution[open]")).to_have_count(5)
    page.evaluate("window.print = () => (document.title = 'printed'); 0")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    follow(page, "Back to the sheet")
    assert [typed.split(",")[0] for typed in typed_answers(page, tmp_path / "pc")] == [
        WRONG,
        "sqrt(7)",
    ]


@pytest.mark.sweep
def test_an_early_answer_outlasts_skip_and_a_closed_tab_and_counts_once(host, phone, tmp_path):
    host.flowing.clear()
    page = phone.new_page()
    page.goto(host.address + KIND)
    expect(page.locator(".question")).to_be_visible()
    question = page.locator(".question").inner_text()
    fill_in(page.locator(".current"), WRONG)
    for button in ("Check", "Skip"):
        page.get_by_role("button", name=button).click()
    page.close()
    tabs = [phone.new_page(), phone.new_page()]
    for tab in tabs:
        tab.goto(host.address + KIND)
        expect(tab.locator("#notices")).to_contain_text("Kept")
    host.flowing.set()
    for tab in tabs:
        expect(tab.locator("#feedback")).to_be_visible()
        assert tab.locator(".question").inner_text() == question
    assert [typed.split(",")[0] for typed in typed_answers(tabs[0], tmp_path / "pc")] == [WRONG]


@pytest.mark.sweep
def test_sympy_waits_while_one_answers_and_without_it_no_verdict_is_given(host, phone, tmp_path):
    host.flowing.clear()
    page = phone.new_page()
    page.clock.install()
    page.goto(host.address + KIND)
    expect(page.locator(".question")).to_be_visible()
    fill_in(page.locator(".current"), "sqrt(7)")
    host.flowing.set()
    wait_for_python(page)
    page.clock.run_for(60_000)
    host.is_up = False
    assert not [path for path in host.asked if "sympy" in path or "numpy" in path]
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#notices")).to_contain_text("Try again online")
    expect(page.locator(".current input[type=text]").first).to_have_value("sqrt(7)")
    host.is_up = True
    press(page, "Check")
    expect(page.locator("#feedback .verdict.wrong")).to_be_visible()
    assert len(typed_answers(page, tmp_path / "pc")) == 1


@pytest.mark.sweep
def test_two_tabs_lose_nothing_and_progress_moves_between_devices(host, phone, drill, tmp_path):
    first, second = (opened(phone, host.address + KIND) for _ in range(2))
    assert first.url != second.url
    # Both send at the same moment, again and again.
    for turn in range(3):
        for number, page in enumerate((first, second)):
            fill_in(page.locator(".current"), f"9{turn}{number}00")
            page.evaluate("document.querySelector('main').dataset.old = ''")
        first.evaluate("onstorage = () => document.querySelector('[value=check]').click(); 0")
        second.evaluate(
            f"localStorage.turn = {turn}; document.querySelector('[value=check]').click()"
        )
        for page in (first, second):
            page.wait_for_selector("main:not([data-old])")
    found = {typed.split(",")[0] for typed in typed_answers(first, tmp_path / "pc")}
    assert found == {f"9{turn}{number}00" for turn in range(3) for number in range(2)}
    expect(first.locator("#keeping")).to_contain_text("has not promised to keep")

    # The desktop carries on from the phone's file, and the phone takes that back unasked.
    with on_the_desktop(saved_file(first), tmp_path / "laptop") as database:
        laptop = Drill(database, Bank())
        solve(laptop, start(laptop, "lloyd-round"))
        (tmp_path / "newer").write_bytes(database.as_bytes())
    first.locator("#progress-file").set_input_files(tmp_path / "newer")
    press(first, "Load")
    expect(first.locator("#keeping")).to_contain_text("Loaded.")
    assert len(typed_answers(second, tmp_path / "again")) > 6

    solve(drill, start(drill, "lloyd-round"))
    (tmp_path / "other").write_bytes(drill.database.as_bytes())
    second.locator("#progress-file").set_input_files(tmp_path / "other")
    press(second, "Load")
    expect(second.locator("h1")).to_have_text("Replace your progress?")
    press(second, "Replace it with the file")
    assert "90000" not in str(typed_answers(first, tmp_path / "last"))


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("delete window.WebAssembly", "This browser cannot run the site"),
        (
            "window.Worker = class { constructor() { throw new Error('no') } }",
            "cannot run the site",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so(host, phone, script, words):
    page = phone.new_page()
    page.add_init_script(script)
    page.goto(host.address)
    expect(page.locator("main")).to_contain_text(words)


def test_a_page_opened_as_a_file_says_what_to_do(course_site, page):
    page.goto((course_site / "index.html").as_uri())
    expect(page.locator("main")).to_contain_text("must be opened from a web address")


def test_a_download_that_breaks_off_says_so_and_keeps_the_page(host, phone):
    host.flowing.clear()
    page = phone.new_page()
    page.goto(host.address + KIND)
    expect(page.locator(".question")).to_be_visible()
    host.is_up = False
    host.flowing.set()
    expect(page.locator("#notices")).to_contain_text("Check your connection")
    expect(page.locator(".question")).to_be_visible()


@pytest.mark.sweep
def test_with_storage_turned_off_it_works_and_says_so(host, phone, tmp_path):
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('off') }")
    page = opened(phone, host.address + KIND)
    answer(page, WRONG)
    expect(page.locator("#notices")).to_contain_text("not storing your progress")
    assert len(typed_answers(page, tmp_path / "pc")) == 1


@pytest.mark.sweep
def test_two_sites_on_one_host_keep_apart_though_one_lies_in_the_other(
    course_site, phone, tmp_path
):
    shutil.copytree(course_site, tmp_path / "host")
    build(tmp_path / "host" / "inner", "pca")
    with hosting(tmp_path / "host") as host:
        outer = opened(phone, host.address + KIND)
        answer(outer, WRONG)
        wait_until_stored_for_offline(outer)
        inner = opened(phone, host.address + "inner/")
        expect(inner.locator("nav").first).not_to_contain_text("Watch")
        wait_until_stored_for_offline(inner)
        assert typed_answers(inner, tmp_path / "inner") == []
        host.is_up = False
        outer.reload()
        wait_for_python(outer)
        assert len(typed_answers(outer, tmp_path / "outer")) == 1


def build_in_use(page):
    return page.locator("html").get_attribute("data-build")


def look_for_an_update(page):
    page.evaluate("""async () => {
        dispatchEvent(new Event("online"));
        await navigator.locks.request(`${location.href.split("#")[0]} update`, () => {});
    }""")


@pytest.mark.sweep
def test_a_new_build_comes_whole_and_only_after_the_exam(course_site, phone, tmp_path):
    folder = shutil.copytree(course_site, tmp_path / "host")
    with hosting(folder) as host:
        page = opened(phone, host.address + "#/exams/new?quiz=mlt-week-3&seed=1")
        wait_until_stored_for_offline(page)
        old = build_in_use(page)

        # An upload that is half done is not taken up.
        build(folder, "mlt-week-3", "pca")
        [code] = folder.glob("build-*/python/code.bin")
        whole = code.read_bytes()
        code.write_bytes(whole[:1000])
        look_for_an_update(page)
        page.reload()
        wait_for_python(page)
        assert build_in_use(page) == old

        press(page, "Start the clock")
        page.locator("input[type=text]").first.fill("12345")
        expect(page.locator("#saved")).to_have_text("Saved")
        wait_until_stored_for_offline(page)
        code.write_bytes(whole)
        host.asked.clear()
        look_for_an_update(page)
        assert any("code.bin" in path for path in host.asked)
        assert not any("pyodide" in path for path in host.asked)
        address = page.url
        page.close()

        page = opened(phone, address)
        wait_until_stored_for_offline(page)
        assert build_in_use(page) == old
        expect(page.locator("#notices")).to_be_empty()
        expect(page.locator("input[type=text]").first).to_have_value("12345")
        old_tab = opened(phone, host.address)
        wait_until_stored_for_offline(old_tab)
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Hand in")
        if page.get_by_role("button", name="Hand in as it is").count():
            press(page, "Hand in as it is")
        expect(page.locator("#notices")).to_contain_text("A new version")
        host.is_up = False
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        wait_for_python(page)
        assert build_in_use(page) == code.parts[-3] != old
        expect(page.locator("#result")).to_be_visible()

        # A tab that is still on the old build does not pull the next exam back to it.
        with replacing(page):
            page.goto(host.address + "#/exams/new?quiz=mlt-week-3")
        press(page, "Start the clock")
        host.is_up = True
        look_for_an_update(old_tab)
        page.reload()
        assert build_in_use(page) != old
