"""The practice page's script, held to the marker."""

import pytest
from msgspec import structs

from byhand.answers.showing import typed
from byhand.answers.values import decode
from byhand.authoring.bank import Bank
from byhand.formats.pages.layout import Layout
from byhand.formats.practice import writer as practice
from byhand.marking.marker import mark
from byhand.maths.exact import leaves
from byhand.record.problem import EXACT_TYPES, LETTERS, Mistake
from byhand.record.run import Paper, Record, Settings
from byhand.writing.numbers import fixed, plain
from helpers import record_of, solve

# Fills a problem's forms as a student would, checks each, and gives the verdicts.
ANSWER = """attempts => attempts.map(([index, answers]) => {
  const problem = document.querySelectorAll(".problem")[index];
  for (const form of problem.querySelectorAll("form")) {
    form.reset();
    form.elements[0].dispatchEvent(new Event("input", {bubbles: true}));
  }
  return answers.map(([name, texts]) => {
    const form = problem.querySelector(`[data-part="${name}"]`);
    form.querySelectorAll(".field").forEach((field, n) => {
      if (field.type == "checkbox") field.checked = texts[n] == "1";
      else if (field.role == "radiogroup") field.querySelector(`[value="${texts[n]}"]`)?.click();
      else field.value = field.matches(".list") ? texts.join(", ") : texts[n] ?? "";
    });
    form.requestSubmit();
    const {verdict, mistake} = form.querySelector("output").dataset;
    return [verdict, mistake || null];
  });
})"""

ROUND = {"points": "(1,1) (2,3) (4,1) (7,5) (9,7)", "centres": "(1,2) (7,6)"}
RBF = {"cluster": [[0]], "point": [1], "kernel": {"name": "rbf", "sigma": 1}}
# The keys are 34/3, 2 - 2e^(-1/2) and 6.2525.
NUMBERS = [
    (
        ("lloyd-round", ROUND, "objective"),
        {
            "right": "34/3|68/6|11.33|11.333|11 1/3|11⅓|\\frac{34}{3}|-34/-3|-(−34/3)|（３４／３）"
            "|11,33|F = 11.33|1.133e1|22/3+4|2*17/3|11.338|34/sqrt(9)|34·3⁻¹|+11.33"
            "|'34/3|11.333...",
            "wrong": "11.2|11.3|11|-34/3|1133/100|19|38/2|19.005|34/15|2.27|0|11.3385|10^30",
            "follows": "11.32",
            "unreadable": "|1/0|nan|abc|(34/3|34/|11 4/3|11,333|25%|1.2.3|9^9^9|sqrt(-1)|e^-1/2",
        },
    ),
    (
        ("kernel-distance", RBF, "squared_distance"),
        {
            "right": "2-2e^(-1/2)|2(1-exp(-1/2))|2-2/√e|0.79|.787|2-2e^{-1/2}|2-2e^(-ln(e)/2)",
            "wrong": "2-2e^(-1)|79/100|0.77|sqrt(13)|2+2e^(-1/2)",
        },
    ),
    (
        ("lloyd-round", {"points": "0, 0.5, 2.45, 9", "centres": "0, 9"}, "objective_before"),
        {"right": "6.2525|6.2475|6.2575|6.25", "wrong": "6.2474|6.2576|25/4"},
    ),
]


def opened(page, folder, record):
    practice.write(record, folder, Layout())
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((folder / "practice.html").as_uri())


def record_with(*problems):
    return Record(seed=1, settings=Settings(), papers=(Paper(id="1", questions=problems),))


@pytest.mark.parametrize(("source", "table"), NUMBERS)
def test_the_page_and_the_marker_agree_on_typed_numbers(page, tmp_path, source, table):
    kind, given, name = source
    problem = solve(kind, **given)
    opened(page, tmp_path, record_with(problem))
    rows = [(text, verdict) for verdict, texts in table.items() for text in texts.split("|")]
    on_page = page.evaluate(ANSWER, [[0, [[name, [text]]]] for text, _ in rows])
    for (text, verdict), [said] in zip(rows, on_page, strict=True):
        marked = mark(problem, {name: text})[name]
        assert [text, *said] == [text, verdict, marked.mistake]
        assert (text, marked.verdict) == (text, verdict)


def spellings(part, stored):
    """A value for the page's fields and for the marker: exact, and in decimals."""
    value = decode(part.type, stored)
    if part.type not in EXACT_TYPES:
        return [([str(int(n)) for n in leaves(value)], typed(part, value))]

    def spelled(entry, number):
        if not isinstance(entry, tuple):
            return number(entry)
        return f"({', '.join(spelled(inner, number) for inner in entry)})"

    numbers = (lambda n: plain(n, part.probability), lambda n: fixed(n, part.places))
    return [([number(n) for n in leaves(value)], spelled(value, number)) for number in numbers]


def attempts(problem):
    """The key, other right answers, each mistake's values alone, and each carried through."""
    parts = [part for part in problem.parts if part.type != "text"]
    if problem.options:
        for index in range(len(problem.options)):
            yield {problem.parts[0].name: ([str(index + 1)], LETTERS[index])}
        return
    for part in parts:
        slips = [m.values[part.name] for m in problem.mistakes if part.name in m.values]
        for value in (problem.answers[part.name], *part.also[:3], *slips):
            yield from ({part.name: pair} for pair in spellings(part, value))
    for mistake in problem.mistakes:
        values = problem.answers | mistake.values
        yield {part.name: spellings(part, values[part.name])[0] for part in parts}


@pytest.mark.parametrize(("level", "choices"), [("hard", False), ("easy", True)])
def test_every_kind_is_marked_as_the_marker_does(page, tmp_path, level, choices):
    record, bank = record_of(level=level, choices=choices), Bank()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    opened(page, tmp_path, record)
    problems = record.papers[0].questions
    tried = [(i, answers) for i, problem in enumerate(problems) for answers in attempts(problem)]
    filled = [[i, [[name, texts] for name, (texts, _) in a.items()]] for i, a in tried]
    differences, seen = [], set()
    for (i, answers), on_page in zip(tried, page.evaluate(ANSWER, filled), strict=True):
        marked = mark(problems[i], {name: text for name, (_, text) in answers.items()}, bank)
        for name, said in zip(answers, on_page, strict=True):
            seen.add(said[0])
            if said != [marked[name].verdict, marked[name].mistake]:
                differences.append((problems[i].kind, name, answers[name][1], said, marked[name]))
    assert differences == []
    assert seen >= {"right", "wrong"} | (set() if choices else {"follows"})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert [url for url in requests if not url.startswith("data:")] == [page.url]


def test_a_student_answers_by_keyboard_and_is_told_the_mistake(page, tmp_path):
    opened(page, tmp_path, record_with(solve("lloyd-round", **ROUND)))
    form = page.locator("[data-part=objective]")
    for text, wanted in (("19", "old centres"), ("11.3", "rounding"), ("34/3", "Right")):
        form.get_by_label("Answer").fill(text)
        assert form.locator("output").inner_text() == ""
        page.keyboard.press("Enter")
        assert wanted in form.locator("output").inner_text()
    assert page.locator(".score").text_content() == "Marks so far: 2 of 5"


def test_percentages_lines_and_groups_in_any_form(page, tmp_path):
    problems = record_of(["kmeanspp-next", "boundary", "best-split"]).papers[0].questions
    opened(page, tmp_path, record_with(*problems))
    chance = next(part for part in problems[0].parts if part.probability)
    percent = fixed(100 * decode("number", problems[0].answers[chance.name]), 1) + "%"
    line = [f"{-n}/3" for n in problems[1].answers["line"]]
    groups = problems[2].answers["assignment"]
    swapped = [str(max(groups) + 1 - n) for n in groups]
    filled = [
        [0, [[chance.name, [percent]]]],
        [1, [["line", line]]],
        [2, [["assignment", swapped]]],
    ]
    assert page.evaluate(ANSWER, filled) == [[["right", None]]] * 3


def test_solutions_unfold_without_the_script_and_no_student_is_named(browser, tmp_path):
    record = record_of(["lloyd-round"])
    paper = structs.replace(record.papers[0], id="id-007", name="Some Name", version="")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        opened(page, tmp_path, structs.replace(record, roster=True, papers=(paper,)))
        assert not page.locator(".answer").is_visible()
        page.locator("summary", has_text="Solution").click()
        assert page.locator(".answer").is_visible()
        assert "id-007" not in page.content() and "Some Name" not in page.content()


def test_an_order_and_a_list_of_unknown_length(page, tmp_path):
    problem = solve("lloyd-round", **ROUND)
    first = problem.parts[0]
    order = structs.replace(first, name="order", type="order", items=(), options=first.items[:3])
    trace = structs.replace(
        first, name="trace", type="numbers", items=(), places=2, open_ended=True
    )
    problem = structs.replace(
        problem,
        parts=(order, trace),
        other_parts=(),
        answers={"order": [3, 1, 2], "trace": ["19", "34/3", "5"]},
        mistakes=(Mistake("early", "You stopped early.", {"trace": ["19", "34/3"]}),),
    )
    opened(page, tmp_path, record_with(problem))
    assert page.locator("[data-part=trace] input").count() == 1
    for name, texts, verdict in (
        ("order", "3 1 2", "right"),
        ("order", "1 3 2", "wrong"),
        ("order", "1 1 2", "unreadable"),
        ("trace", "19 11.33 5", "right"),
        ("trace", "19 11.33", "wrong"),
        ("trace", "19", "wrong"),
    ):
        [[said]] = page.evaluate(ANSWER, [[0, [[name, texts.split()]]]])
        text = ", ".join("x" * (name == "order") + entry for entry in texts.split())
        marked = mark(problem, {name: text})[name]
        assert said == [verdict, marked.mistake] and marked.verdict == verdict


def test_the_boxes_for_a_trace_do_not_tell_the_rounds(page, tmp_path):
    run = solve("lloyd-run", points="1, 2, 3, 10, 11, 12", centres="1, 2")
    trace = next(part for part in run.chain if part.name == "trace")
    others = tuple(part for part in run.chain if part != trace)
    opened(page, tmp_path, record_with(structs.replace(run, parts=(trace,), other_parts=others)))
    assert page.locator(".field").count() == 1
    lists = (["246", "89.2", "41.68", "4"], ["246"], ["246", "89.2", "41.68", "4", "4"])
    said = page.evaluate(ANSWER, [[0, [["trace", texts]]] for texts in lists])
    assert [verdict for [(verdict, _)] in said] == ["right", "wrong", "wrong"]
