"""Reload, Back and double clicks, and the drill's help and the homework form in a browser."""

from playwright.sync_api import expect

from byhand.papers import publishing
from byhand.papers.quiz import quiz_of
from byhand.study.exams import Exams
from study.students import solve, start
from study.web.acting import enter, follow, opening, press

# Both clicks of a double click reach the server before it has replied.
SEND_TWICE = """async (button) => {
    const body = new URLSearchParams(new FormData(button.form, button));
    const send = () => fetch(button.form.getAttribute("action"), {method: "POST", body});
    return (await Promise.all([send(), send()])).map((reply) => reply.url);
}"""


def opened(site, address, task):
    site.goto(f"{address}drill/{task.id}")
    return task


def test_a_form_that_is_sent_twice_acts_once(site, drill, address):
    def twice(name):
        first, second = site.get_by_role("button", name=name, exact=True).evaluate(SEND_TWICE)
        assert first == second
        site.goto(first)

    site.locator("[value='kind:kernel-distance']").first.evaluate("box => box.checked = true")
    twice("Start drill")
    site.get_by_label("Your answer", exact=True).fill("-1")
    for name in ("Check", "Show the next step", "Skip"):
        twice(name)
    follow(site, "Mock exam")
    twice("Start the clock")
    task = drill.task(1)
    assert (len(task.attempts), task.state.opened, drill.latest().id) == (1, [0], 2)
    assert len(Exams(drill).latest(5)) == 1


def test_a_second_click_that_lands_on_the_next_page_does_nothing(site, drill, address):
    task = opened(site, address, start(drill, "kernel-distance"))
    site.get_by_role("button", name="Full solution").dispatch_event("click", {"detail": 2})
    press(site, "Hint")
    expect(site.get_by_text("Hint.")).to_be_visible()
    assert not drill.task(task.id).state.solution


def test_reload_and_back_replay_nothing_and_lose_nothing(site, drill, address):
    task = opened(site, address, start(drill, "kernel-distance"))
    box, status = site.get_by_label("Your answer", exact=True), site.get_by_role("status")
    box.fill("1/0")
    site.reload()
    expect(box).to_have_value("1/0")
    press(site, "Check")
    follow(site, "Progress")
    site.go_back()
    expect(status).to_contain_text("costs nothing")
    box.fill("-1")
    press(site, "Check again")
    expect(status).to_contain_text("Not yet")
    site.reload()
    press(site, "Check again")
    expect(status).to_contain_text("not counted again")
    assert len(drill.task(task.id).attempts) == 1


def test_space_after_the_full_solution_scrolls(site, drill, address):
    site.set_viewport_size({"width": 375, "height": 500})
    task = opened(site, address, start(drill, "lloyd-round"))
    press(site, "Full solution")
    expect(site.locator("#working")).to_be_focused()
    site.keyboard.press("Space")
    expect(site.get_by_role("heading", name="Worked solution")).not_to_be_in_viewport()
    assert drill.latest().id == task.id


def test_a_choice_can_be_cleared_and_an_exam_saves_that(site, drill, address):
    exams = Exams(drill)
    site.goto(f"{address}exams/{exams.start(quiz_of(['true-false']), 1)}")
    options = site.get_by_role("radio", name="True")
    for index in (0, 1, 2, 1):
        options.nth(index).click()
    options.nth(2).press("Space")
    expect(site.get_by_role("status")).to_have_text("Saved")
    assert exams.exam(1).tasks[0].state.drafts == {"truths": ["T", "", "", ""]}


def test_every_exam_can_be_reached(site, drill):
    for seed in range(11):
        Exams(drill).start(quiz_of(["counting"]), seed)
    follow(site, "Mock exam")
    follow(site, "Earlier exams")
    expect(site.locator(".entry a")).to_have_attribute("href", "/exams/1")


def test_a_ready_made_sheet_takes_multiple_choice(client, monkeypatch):
    records, publish = [], publishing.write_run
    monkeypatch.setattr(
        publishing, "write_run", lambda r, *a, **k: [records.append(r), publish(r, *a, **k)]
    )
    assert (
        client.get("/sheet?source=quiz:kernel&choices=on", follow_redirects=True).status_code == 200
    )
    assert any(problem.options for problem in records[0].papers[0].questions)


def test_the_wrong_term_is_found_and_a_step_opens_above_the_buttons(site, drill, address):
    site.set_viewport_size({"width": 1366, "height": 650})
    task = opened(site, address, solve(drill, start(drill, "lloyd-round"), until="objective"))
    site.get_by_label("Your answer", exact=True).fill("123456")
    press(site, "Check")
    press(site, "Find my wrong step")
    boxes = site.locator("#now input[type=text]")
    expect(boxes.first).to_be_focused()
    task = drill.task(task.id)
    for number, term in enumerate(task.asked(task.current).entries(), 1):
        boxes.nth(number - 1).fill(term + "+1" * (number > 3))
    press(site, "Check")
    expect(site.get_by_role("status")).to_contain_text("wrong: 𝐱4")
    check = site.get_by_role("button", name="Check again")
    expect(check).to_be_in_viewport(ratio=1)
    press(site, "Show the next step")
    expect(site.locator("#working strong").first).to_be_in_viewport()
    assert site.locator("#working").bounding_box()["y"] < check.bounding_box()["y"]
    expect(site.get_by_role("button", name="Show the next step")).to_have_count(0)


def test_statements_end_with_the_choice_the_truth_and_the_reason(site, drill, address):
    task = opened(site, address, start(drill, "true-false", level="medium"))
    for option in site.get_by_role("radio", name="True").all():
        option.check()
    press(site, "Full solution")
    truths = (str(truth).lower() for truth in task.problem.answers["truths"])
    expect(site.locator(".statements .mark")).to_have_text(
        [f"You said true. It is {x}." for x in truths]
    )
    expect(site.locator(".reason")).to_have_count(4)
    task = opened(site, address, start(drill, "recall"))
    press(site, "Compare with the model answer")
    expect(site.locator(".verdict li")).to_have_count(len(task.current.key_points))


def test_a_review_keeps_the_course_and_no_count_is_0_of_0(site, drill, clock):
    drill.solution(start(drill, "monash").id)
    clock.now += 601
    follow(site, "Progress")
    expect(site.locator(".kind")).to_contain_text("no answer yet")
    press(site, "Review these now")
    first, again = (drill.task(id).state.target for id in (1, 2))
    assert (again.shape, again.style) == (first.shape, first.style) and again.style.conventions


def test_homework_is_pasted_shown_back_and_kept(site):
    follow(site, "Solve my problem")
    table = "name\tage\tincome\nA\t25\t30000\nB\t27\t30000\nC\t50\t90000\nD\t52\t90000"
    site.locator("#points").fill(table)
    site.locator("#centres").fill("A, E")
    press(site, "Solve")
    expect(site.locator(".field:has(#centres) [role=alert]")).to_contain_text("E")
    expect(site.locator("#centres")).to_be_focused()
    site.locator("#centres").fill("A, C")
    press(site, "Solve")
    expect(site.locator(".field:has(#points) .read-back")).to_contain_text("A(25, 30000)")
    follow(site, "Watch Lloyd's on these points")
    plot = site.locator(".plot:visible svg")
    assert plot.locator(".solid").first.bounding_box()["width"] > plot.bounding_box()["width"] / 2
    press(site, "Play these")
    expect(site.locator("#labels")).to_have_value("A, B, C, D")
    site.go_back()
    site.go_back()
    # Each point ends one unit from its centre.
    expect(site.locator(".final")).to_contain_text("F=4")
    site.get_by_text("choose another kind").click()
    opening(site, site.locator("[value=covariance]"))
    assert "/solve/covariance?" in site.url
    expect(site.locator("textarea").first).to_have_value(table)


def test_a_matrix_is_filled_in_row_by_row(site, drill, address):
    task = opened(site, address, solve(drill, start(drill, "covariance"), until="covariance"))
    for box, entry in zip(
        site.locator(".matrix input").all(), task.asked(task.current).entries(), strict=True
    ):
        box.fill(entry)
    press(site, "Check")
    expect(site.get_by_role("status")).to_have_text("Solved at the first try.")


def test_enter_after_one_box_of_several_moves_on_and_is_no_miss(site, drill, address):
    task = solve(drill, start(drill, "lloyd-round", level="medium"), until="centres")
    opened(site, address, task)
    boxes = site.locator("#now input[type=text]")
    expect(site.locator("#now .headings .cells > span")).to_have_text(["Entry 1", "Entry 2"])
    for index, entry in enumerate(task.asked(task.current).entries()):
        expect(boxes.nth(index)).to_be_focused()
        if index:
            expect(site.locator(".read-as")).to_contain_text("?")
            expect(site.get_by_role("status")).to_contain_text("costs nothing")
        site.keyboard.type(entry)
        enter(site)
    assert solve(drill, task).state.result == "clean"


def test_the_drill_shows_how_it_read_an_answer(site, drill, address):
    opened(site, address, start(drill, "kernel-distance"))
    site.get_by_label("Your answer", exact=True).fill("-2^3")
    press(site, "Check")
    expect(site.locator(".read-as")).to_have_text("Your answer was read as −8")


def exam_with_one_box(drill):
    exams = Exams(drill)
    exam = exams.exam(exams.start(quiz_of(["kernel-distance"]), seed=1))
    return exams, exam, exam.tasks[0].parts[0].typed


def test_an_exam_answer_typed_while_the_server_is_down_survives_a_reload(site, drill, address):
    exams, exam, right = exam_with_one_box(drill)
    url = f"{address}exams/{exam.id}"
    site.goto(url)
    site.route(
        url, lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    site.get_by_label("Your answer").fill(right)
    expect(site.get_by_role("status")).to_contain_text("Kept in this browser only")
    # The tab also tries to save as it closes, which must fail too.
    site.evaluate("window.fetch = () => Promise.reject(new Error()).catch(() => null); 0")
    site.reload()
    expect(site.get_by_label("Your answer")).to_have_value(right)
    assert not exams.exam(exam.id).tasks[0].state.drafts
    site.unroute(url)
    expect(site.get_by_role("status")).to_have_text("Saved")
    press(site, "Hand in")
    assert exams.exam(exam.id).score == exam.marks
    assert site.evaluate("localStorage.length") == 0


def test_an_exam_answer_typed_before_the_script_has_loaded_is_saved(site, drill, address):
    exams, exam, right = exam_with_one_box(drill)
    held = []
    site.route("**/study.js", lambda route: held.append(route))
    with site.expect_request("**/study.js"):
        site.goto(f"{address}exams/{exam.id}", wait_until="commit")
    site.get_by_label("Your answer").fill(right)
    held[0].continue_()
    expect(site.get_by_role("status")).to_have_text("Saved")
    assert exams.hand_in(exam.id).score == exam.marks


def test_a_paste_with_two_readings_shows_both_and_a_click_picks_one(site, address):
    site.goto(f"{address}solve/covariance")
    site.locator("#points").fill("Person A B C\nHeight 4 8 13\nMass 11 4 5")
    press(site, "Solve")
    readings = site.locator(".field:has(#points) .readings button")
    expect(readings).to_have_count(2)
    expect(site.locator(".final")).to_have_count(0)
    opening(site, readings.filter(has_text="column is a point"))
    site.reload()
    # The heights 4, 8 and 13 have the variance 122/9.
    expect(site.locator(".final")).to_contain_text("1229")
    press(site, "Solve")
    expect(site.locator(".final")).to_contain_text("1229")
