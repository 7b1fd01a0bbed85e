import pypdfium2
from playwright.sync_api import expect

from byhand.papers.quiz import quiz_of
from byhand.study.exams import Exams
from study.students import slip, solve, start
from study.web.acting import enter, follow, press

UNLABELLED = """() => [...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((control) => !control.labels.length && !control.ariaLabel).map((c) => c.outerHTML)"""


def test_a_drill_by_keyboard_alone(site, drill):
    site.get_by_role("checkbox", name="Step mode").press("Space")
    site.get_by_role("checkbox", name="One round of Lloyd's").first.press("Space")
    enter(site)
    task = drill.task(1)
    for part in task.parts:
        expect(site.locator(f"#now:has([name=part][value='{part.name}']) :focus")).to_have_count(1)
        for text in task.asked(part).entries():
            if part.type == "assignment":
                for key in ["Space", *["ArrowRight"] * (int(text) - 1)]:
                    site.keyboard.press(key)
            else:
                site.keyboard.type(text)
            site.keyboard.press("Tab")
        enter(site)
    expect(site.get_by_role("status")).to_have_text("Solved at the first try.")
    expect(site.get_by_role("button", name="Next problem")).to_be_focused()
    enter(site)
    assert site.url.endswith("/drill/2")


def test_a_wrong_answer_is_named_and_help_comes_on_request(site, drill, address):
    task = solve(drill, start(drill, "lloyd-round"), until="objective")
    site.goto(f"{address}drill/{task.id}")
    box, wrong = (
        site.get_by_label("Your answer", exact=True),
        slip(task.problem, "before-update", "objective"),
    )
    for text, reply in (
        ("1/0", "costs nothing"),
        (wrong, "You measured to the centres from before"),
    ):
        box.fill(text)
        press(site, "Check" if text == "1/0" else "Check again")
        expect(site.get_by_role("status")).to_contain_text(reply)
    press(site, "Hint")
    expect(site.get_by_text("The clusters stay as they are")).to_be_visible()
    expect(box).to_have_value(wrong)
    press(site, "Show the next step")
    expect(site.locator("#working strong").first).to_have_text("Objective.")
    expect(site.locator(".final")).to_have_count(0)
    press(site, "Full solution")
    expect(site.get_by_text("Watch out.")).to_be_visible()
    follow(site, "Watch Lloyd's on these points")
    assert site.locator("#points").input_value().startswith(task.problem.given["points"][0][0])


def test_the_progress_page_shows_mistakes_and_starts_a_review(site, drill, clock):
    follow(site, "Progress")
    expect(site.get_by_text("Nothing is recorded yet")).to_be_visible()
    task = start(drill, "kernel-distance")
    drill.answer(
        task.id, "squared_distance", slip(task.problem, "dropped-third-term", "squared_distance")
    )
    clock.now += 601
    site.reload()
    expect(site.get_by_text("You left out the third term")).to_be_visible()
    expect(site.get_by_role("img", name="0 right, 1 wrong")).to_be_visible()
    press(site, "Review these now")
    expect(site.get_by_text("Due for review")).to_be_visible()


def test_an_exam_survives_a_reload_and_is_marked_at_the_end(site, drill):
    follow(site, "Mock exam")
    expect(site.locator("[value=mlt-week-3]")).to_be_checked()
    press(site, "Start the clock")
    expect(site.get_by_role("timer")).to_contain_text(":")
    tasks = Exams(drill).exam(1).tasks
    task, part = next(
        (t, p) for t in tasks for p in t.parts if p.type == "number" and not t.problem.options
    )
    box = site.locator(f"[name='{task.id}-{part.name}-0']")
    box.fill("1/0")
    box.press("Enter")
    site.on("dialog", lambda dialog: dialog.accept())
    press(site, "Hand in")
    expect(site.get_by_role("alert")).to_contain_text("1 answer cannot be read")
    box.fill(part.typed)
    expect(site.get_by_role("status")).to_have_text("Saved")
    site.reload()
    expect(box).to_have_value(part.typed)
    expect(site.get_by_role("alert")).to_have_count(0)
    site.go_back()
    expect(box).to_have_value(part.typed)
    press(site, "Hand in")
    expect(site.locator(".total b")).to_have_text(f"{part.marks:g}")


def test_a_second_tab_blanks_no_answer(site, drill, address):
    exams = Exams(drill)
    exam = exams.exam(exams.start(quiz_of(["kernel-distance"], 2), seed=1))
    tabs = site, site.context.new_page()
    for tab in tabs:
        tab.goto(f"{address}exams/{exam.id}")
    for index, (tab, task) in enumerate(zip(tabs, exam.tasks, strict=True)):
        tab.get_by_label("Your answer").nth(index).fill(task.parts[0].typed)
        expect(tab.get_by_role("status")).to_have_text("Saved")
    assert exams.hand_in(exam.id).score == exam.marks


def test_an_exam_hands_itself_in_when_time_is_up(site, drill, address):
    exams = Exams(drill)
    exam = exams.exam(exams.start(quiz_of(["kernel-distance"]), seed=1, minutes=10))
    site.clock.install()
    site.goto(f"{address}exams/{exam.id}")
    site.get_by_label("Your answer").fill(exam.tasks[0].parts[0].typed)
    site.clock.fast_forward("10:01")
    expect(site.locator(".total b")).to_have_text("4")


def test_the_player_steps_through_a_falling_objective(site):
    follow(site, "Watch Lloyd's")
    site.locator("#points").fill("1, 2, 6, 10")
    site.locator("#centres").fill("1, 2")
    # A clock that is only installed still runs, and would play on while the test looks.
    site.clock.install(time=0)
    press(site, "Play these")
    site.clock.pause_at(3600)
    objectives = []
    for _ in range(5):
        site.get_by_role("button", name="Next step").click()
        objectives.append(site.locator(".objective:visible").text_content())
    # By hand: {1} {2, 6, 10} about 1 and 2, then 1 and 6; {1, 2} {6, 10} likewise, then 1.5 and 8.
    assert objectives == ["F=80", "F=32", "F=17", "F=8.5", "F=8.5"]
    expect(site.locator(".frame:visible h2")).to_have_text("Converged")
    site.locator("#play").click()
    site.clock.run_for(1500)
    expect(site.locator(".frame:visible h2")).to_have_text("Round 1: assign")


def test_make_a_sheet_downloads_three_pdfs(site):
    follow(site, "Make a sheet")
    site.get_by_label("What to ask").select_option("kernel-distance")
    site.get_by_label("Questions").fill("1")
    site.get_by_label("Title").fill("Revision & $5")
    press(site, "Make the PDFs")
    texts, code = {}, site.locator("[data-focus] b").text_content()
    for name in ("Questions", "Solutions", "Key"):
        with site.expect_download() as download:
            site.get_by_role("link", name=f"{name} (PDF)").click()
        pages = pypdfium2.PdfDocument(download.value.path().read_bytes())
        texts[download.value.suggested_filename] = pages[0].get_textpage().get_text_range()
        site.reload()
    assert all("Revision & $5" in text and code in text for text in texts.values())
    assert [name for name, text in texts.items() if "First term" in text] == [
        f"solutions-{code}.pdf"
    ]


def test_every_page_fits_a_phone_in_the_dark_with_labelled_inputs(site, drill, address):
    task = start(drill, "lloyd-round", level="hard", steps=True)
    done = start(drill, "lloyd-run", level="hard")
    drill.solution(done.id)
    exams, quiz = Exams(drill), quiz_of(["select-all", "recall", "dbscan"])
    exams.start(quiz, 1)
    exams.hand_in(exams.start(quiz, 2))
    site.set_viewport_size({"width": 360, "height": 700})
    site.emulate_media(color_scheme="dark")
    paths = "progress", "exams", "exams/1", "exams/2", "solve", "pages/clustering/player", "sheet"
    for path in ("", f"drill/{task.id}", f"drill/{done.id}", *paths):
        assert site.goto(address + path).ok
        assert site.evaluate("document.documentElement.scrollWidth") == 360, path
        assert site.evaluate(UNLABELLED) == []
        expect(site.locator("body")).to_have_css("background-color", "rgb(12, 14, 17)")
