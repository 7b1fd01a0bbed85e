"""From a student's link to their marks, in Chromium at the width of a phone."""

import pytest
from playwright.sync_api import expect

import byhand
from results.classes import table
from results.homework.handing_in import as_table, moodle, right_boxes, zipped
from static_host import cached_runtime, hosting

CLASS = [["id", "name"], ["007", "Ann <b>Lee"], ["S 7", "Bo Ñandú"]]
KINDS = ["lloyd-round", "true-false"]


def written(folder, **options):
    cached_runtime()
    roster = as_table(folder / "class.csv", CLASS)
    usual = {
        "kinds": KINDS,
        "seed": 1,
        "roster": roster,
        "split": True,
        "title": "Week_3 </script>",
    }
    return byhand.sheet(formats="homework", out=folder / "run", **usual | options)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return written(tmp_path_factory.mktemp("homework"))


def links(run):
    return [row["link"] for row in table(run.folder / "homework-links.csv")]


@pytest.fixture
def phone(browser):
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        yield context
    assert not faults


@pytest.fixture
def without_python(phone):
    phone.route("**/python/**", lambda route: route.abort())
    return phone


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    return page


def fill_in(page, paper):
    for heading, boxes in right_boxes(paper).items():
        for place, text in enumerate(boxes):
            box = page.locator(f'[name="{heading}-{place}"]')
            if box.first.get_attribute("type") == "text":
                box.fill(text)
            elif text:
                page.locator(f'[name="{heading}-{place}"][value="{text}"]').check()


def downloaded(page):
    page.get_by_role("button", name="Hand in").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    return download.value


def totals(run, submissions, tmp_path):
    done = byhand.mark_class(run.folder, submissions, out=tmp_path / "marks", force=True)
    return [x.so_far / x.out_of if x.status == "marked" else x.status for x in done.results]


def test_from_the_link_to_the_marks(run, phone, tmp_path):
    with hosting(run.folder / "homework") as host:
        page = opened(phone, host.address + links(run)[0])
        expect(page.locator(".whose")).to_contain_text("Ann <b>Lee (007)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        last = page.locator("#paper [type=text]").last
        last.fill("2 +")
        page.get_by_role("button", name="Hand in").click()
        expect(page.locator("#blank")).to_contain_text("1(a)")
        expect(page.locator("#unreadable")).to_contain_text("1(d)", timeout=120_000)
        page.locator("#unreadable button").click()
        expect(last).to_be_focused()

        fill_in(page, run.record.papers[0])
        download = downloaded(page)
        expect(page.locator("#complete")).to_be_visible()
        expect(page.locator("#checked")).to_contain_text("were checked")
        expect(page.locator("#upload")).to_contain_text("Not handed in yet")
    assert download.suggested_filename == "answers-Week-3-script-007.html"
    data = download.path().read_bytes()
    assert len(data) < 5_000 and b"<script" not in data and b"<b>Lee" not in data
    page.set_content(data.decode())
    expect(page.get_by_role("row").nth(3)).to_contain_text(
        run.record.papers[0].questions[0].parts[3].typed
    )
    submissions = zipped(tmp_path / "in.zip", {moodle("Ann b Lee", 57): data})
    assert totals(run, submissions, tmp_path) == [1, "missing"]


def test_answers_last_and_stay_each_students_own(run, without_python):
    with hosting(run.folder / "homework") as host:
        ann, bo = (host.address + link for link in links(run))
        page, tab = opened(without_python, ann), opened(without_python, ann)
        boxes, choice = page.locator("#paper [type=text]"), page.get_by_role("radio").last
        boxes.first.fill("1/2")
        tab.locator("#paper [type=text]").last.fill("9")
        expect(boxes.last).to_have_value("9")
        choice.check()
        page.reload()
        expect(choice).to_be_checked()
        choice.click()
        page.goto(bo)
        expect(boxes.first).to_have_value("")
        boxes.first.fill("Bo's")
        page.go_back()
        expect(boxes.first).to_have_value("1/2")
        expect(choice).not_to_be_checked()

        downloaded(page)
        expect(page.locator("#checked")).to_contain_text("could not check")
        boxes.first.fill("1/3")
        expect(page.locator("#changed")).to_be_visible()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Erase my answers").click()
        expect(tab.locator("#paper [type=text]").last).to_have_value("")
        assert page.evaluate("Object.values(localStorage)") == ["Bo's"]


def test_a_file_of_ones_own_and_text_to_paste(run, phone, tmp_path):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page = opened(phone, (run.folder / "homework-papers" / "S-7-Bo-Ñandú.html").as_uri())
    fill_in(page, run.record.papers[1])
    expect(page.locator("#unsaved")).to_be_visible()
    page.get_by_role("button", name="Hand in").click()
    page.get_by_role("button", name="Give me text").click()
    form = as_table(tmp_path / "form.csv", [["Hand-in"], [page.locator("#text").input_value()]])
    assert totals(run, form, tmp_path) == ["missing", 1]


def test_one_link_for_all(without_python, tmp_path):
    run = written(tmp_path, one_link=True)
    assert links(run) == ["index.html"] * 2
    with hosting(run.folder / "homework") as host:
        page = opened(without_python, host.address)
        page.get_by_label("Your student id").fill("7")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("no paper for this id")
        page.get_by_label("Your student id").fill(" s7")
        page.keyboard.press("Enter")
        fill_in(page, run.record.papers[1])
        downloaded(page).save_as(tmp_path / "sent" / "a.html")
    assert totals(run, tmp_path / "sent", tmp_path) == ["missing", 1]


def test_two_students_share_a_versions_page_on_one_device(phone, tmp_path):
    run = written(tmp_path, roster=None)
    page = opened(phone, (run.folder / "homework" / links(run)[0]).as_uri())
    box = page.locator("#paper [type=text]").first
    for id, saved in (("ann", ""), ("bo", ""), ("Ann", "ann")):
        page.get_by_label("Your student id").fill(id)
        page.keyboard.press("Enter")
        expect(page.locator(".student")).to_have_text(id)
        expect(box).to_have_value(saved)
        box.fill(id)
        page.go_back()
