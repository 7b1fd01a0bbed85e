"""The practice page's script, held to the marker."""

import random

import pytest
from msgspec import structs

from answers.test_readings import UNCLEAR
from answers.test_typing import CASES, problem_of
from byhand.answers import Asked
from byhand.answers.values import each_number
from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.formats.pages.layout import Layout
from byhand.formats.practice import writer as practice
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.maths.exact import Q, rounded
from byhand.record.problem import Tolerance
from byhand.record.run import Paper, Record, Settings
from byhand.writing.numbers import fixed
from helpers import record_of, solve

# Fills a problem's forms as a student would, checks each, and gives the verdicts and marks.
ANSWER = """attempts => attempts.map(([index, answers]) => {
  const problem = document.querySelectorAll(".problem")[index];
  for (const form of problem.querySelectorAll("form")) form.isChecked = false;
  const forms = answers.map(([name, texts]) => {
    const form = problem.querySelector(`[data-part="${name}"]`);
    form.reset();
    form.querySelectorAll(".field").forEach((field, n) => {
      if (field.type == "checkbox") field.checked = !!texts[n];
      else if (field.matches("input")) field.value = texts[n];
      else if (texts[n]) field.querySelector(`[value="${texts[n]}"]`).checked = true;
    });
    form.requestSubmit();
    return form;
  });
  return forms.map((form) => {
    const {verdict, mistake, marks} = form.querySelector("output").dataset;
    return [verdict, mistake || null, +(+marks).toFixed(6) + 0];
  });
})"""

ROUND = {"points": "(1,1) (2,3) (4,1) (7,5) (9,7)", "centres": "(1,2) (7,6)"}
RBF = {"cluster": [[0]], "point": [1], "kernel": {"name": "rbf", "sigma": 1}}
# The keys are 34/3, 2 - 2e^(-1/2), 6.2525, 8 and 4/13.
NUMBERS = [
    (
        ("lloyd-round", ROUND, "objective"),
        {
            "right": "34/3|68/6|11.33|11.333|11 1/3|11⅓|\\frac{34}{3}|-34/-3|-(−34/3)|（３４／３）"
            "|11,33|F = 11.33|1.133e1|22/3+4|2*17/3|11.338|34/sqrt(9)|34·3⁻¹|+11.33|'34/3"
            "|11.333...|d^2 = 34/3|F = 34/3 ≈ 11.33|34/3 (11.33)|≈11.33|11\\frac13|34/3."
            "|F=\\frac{34}{3}\\approx 11.33",
            "wrong": "11.2|11.3|11|-34/3|1133/100|19|38/2|19.005|34/15|2.27|0|11.3385|10^30|pi",
            "follows": "11.32",
            "unreadable": "|1/0|nan|abc|(34/3|34/|11 4/3|11,333|25%|1.2.3|9^9^9|sqrt(-1)|e^-1/2"
            "|11·33|11-1/3|34/3 = 5|11.(3)|1/2pi|constructor",
        },
    ),
    (
        ("kernel-distance", RBF, "squared_distance"),
        {
            "right": "2-2e^(-1/2)|2(1-exp(-1/2))|2-2/√e|0.79|.787|2-2e^{-1/2}|2-2e^(-1/2) ≈ 0.79",
            "wrong": "2-2e^(-1)|79/100|0.77|sqrt(13)|2+2e^(-1/2)",
        },
    ),
    (
        ("lloyd-round", {"points": "0, 0.5, 2.45, 9", "centres": "0, 9"}, "objective_before"),
        {"right": "6.2525|6.2475|6.2575|6.25", "wrong": "6.2474|6.2576|25/4"},
    ),
    (
        ("lloyd-round", {"points": "0, 2, 9, 11", "centres": "0, 9"}, "objective_before"),
        {
            "right": "log2(256)|log_2(256)|4 log10(100)|ln(e^8)|4!/3|2^3|log₂ 256"
            "|\\log_2 256|-\\log_2\\frac{1}{256}"
            "|4log_3(9)|\\log_{2}(256)|2^2 2|16σ(0)|16 sigmoid(0)|2log_2^2(4)|ln(e)**2*8",
            "wrong": "log(256)|inf|-∞|σ(8)",
            "unreadable": "ln(3)^2|ln 2/3|96/2!3!|1/2(16)|64^1/2|√2π|1/2√3|e^2 1/2"
            "|σ 2|inf+1|log_1(8)",
        },
    ),
    (
        ("kmeanspp-next", {"points": "2, 3", "centres": "0", "target": 1}, "probability"),
        {"right": "4/13 ≈ 0.308|30.8%|0.308|P = 4/13", "wrong": "0.307|0.31|0.309|31%"},
    ),
]


def opened(page, folder, record):
    practice.write(record, folder, Layout())
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((folder / "practice.html").as_uri())


def record_with(*problems, **settings):
    paper = Paper(id="1", questions=problems)
    return Record(seed=1, settings=Settings(**settings), papers=(paper,))


def compared(page, problems, tried, follow_through=True):
    """The page's verdicts, which must be the marker's. `tried` has entries by problem and part."""
    bank, filled, expected = Bank(), [], []
    for index, answers in tried:
        problem = problems[index]
        asked = [Asked(problem, part) for part in problem.parts if part.name in answers]
        typed = {x.part.name: x.form.text(answers[x.part.name]) for x in asked}
        marked = mark(problem, typed, bank)
        filled.append([index, [[x.part.name, on_page(x, answers[x.part.name])] for x in asked]])
        expected.append([])
        for x in asked:
            verdict, text = marked[x.part.name], typed[x.part.name]
            marks = earned(problem, x.part, text, verdict, follow_through)
            expected[-1].append([verdict.verdict, verdict.mistake, round(marks, 6)])
    said = page.evaluate(ANSWER, filled)
    found = zip(tried, said, expected, strict=True)
    differences = [(problems[i].kind, a, got, due) for (i, a), got, due in found if got != due]
    assert not differences, "\n".join(map(str, differences))
    return said


def on_page(asked, entries):
    names = [option.typed for option in asked.form.fields[0].options]
    return [names.index(entry) + 1 if entry in names else entry for entry in entries]


@pytest.mark.parametrize(("source", "table"), NUMBERS)
def test_the_page_and_the_marker_agree_on_typed_numbers(page, tmp_path, source, table):
    kind, given, name = source
    problem = solve(kind, **given)
    opened(page, tmp_path, record_with(problem))
    rows = [(text, verdict) for verdict, texts in table.items() for text in texts.split("|")]
    said = compared(page, [problem], [(0, {name: [text]}) for text, _ in rows])
    assert [(text, verdict) for (text, _), [[verdict, *_]] in zip(rows, said, strict=True)] == rows


@pytest.mark.parametrize("key", ["oo", "1/2"])
def test_the_page_and_the_marker_agree_on_infinity(page, tmp_path, key):
    problem = problem_of("number", key, may_be_infinite=True)
    opened(page, tmp_path, record_with(problem))
    texts = ("inf", "∞", r"\infty", "x = Infinity", "-inf", "0,5", "1e300", "1/0")
    said = compared(page, [problem], [(0, {"it": [text]}) for text in texts])
    assert sum(verdict == "right" for [[verdict, *_]] in said) == (4 if key == "oo" else 1)


def test_the_page_gives_both_readings_as_the_marker_does(page, tmp_path):
    opened(page, tmp_path, record_with(CASES["likelihood"][0]))
    script = """text => {
      try { evaluate(tidied(text), {p: 0.3}) } catch (error) { return error.message }
    }"""
    for text, one, other in UNCLEAR:
        if text.isascii():
            assert page.evaluate(script, text).endswith(f"Write {one} or {other}."), text


def alone(asked):
    """Entries for one part: right, with each mistake, with a slip, rounded badly, half done."""
    type, key, fields = asked.type, asked.key, asked.form.fields
    if asked.form.style == "pick" and len(fields) == 1:
        return [[option.typed] for option in fields[0].options]
    values = [*asked.rights[:3], *(value for _, value in asked.slips)]
    if not asked.form.is_a_choice:
        values += [type.near(Rng(seed), key, 30) for seed in range(2)]
    found = [asked.entries(value, rounded) for value in values for rounded in (False, True)]
    if asked.part.type == "number":
        places = asked.part.places
        found += [[fixed(rounded(key, places) + Q(n, 10**places), places)] for n in (-1, 1)]
    if asked.part.type == "direction":
        found += [asked.entries(each_number(lambda x, by=by: by * x, key), True) for by in (-1, 3)]
    if len(fields) > 1:
        found.append(["", *asked.entries()[1:]])
    if asked.part.type in ("truths", "selection"):
        chance = random.Random(1)
        choices = ("", "T", "F") if asked.form.style == "pick" else ("", "x")
        found += [[chance.choice(choices) for _ in fields] for _ in range(8)]
    return [list(x) for x in dict.fromkeys(map(tuple, found)) if len(x) == len(fields)]


def attempts(problem):
    """Each part alone; then each mistake carried through, also with a part left out or right."""
    asked = [Asked(problem, part) for part in problem.parts if not part.in_words]
    yield from ({x.part.name: entries} for x in asked for entries in alone(x))
    for mistake in problem.mistakes if asked[1:] else ():
        script = {x.part.name: x.entries(dict(x.slips).get(mistake.name)) for x in asked}
        if all(len(script[x.part.name]) == len(x.form.fields) for x in asked):
            yield script
            yield {name: entries for name, entries in script.items() if name != asked[0].part.name}
            yield script | {asked[-1].part.name: asked[-1].entries()}


def with_every_rule(problem):
    def ruled(part):
        asked = Asked(problem, part)
        return structs.replace(
            part,
            entry_marks=bool(asked.entry_names),
            mistake_share=0 if asked.form.can_be_guessed else 0.5,
            penalty=0.25 * asked.form.is_a_choice,
        )

    return structs.replace(problem, parts=tuple(map(ruled, problem.parts)))


@pytest.mark.sweep
@pytest.mark.parametrize(("level", "choices"), [("medium", False), ("easy", True)])
def test_every_kind_gets_the_markers_verdicts_and_marks(page, tmp_path, level, choices):
    problems = record_of(level=level, choices=choices).papers[0].questions
    problems = [
        with_every_rule(problem) if n % 3 else problem for n, problem in enumerate(problems)
    ]
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    opened(page, tmp_path, record_with(*problems))
    tried = [(i, answers) for i, problem in enumerate(problems) for answers in attempts(problem)]
    seen = {x[0] for said in compared(page, problems, tried) for x in said}
    assert seen >= {"right", "wrong"} | (set() if choices else {"follows"})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert [url for url in requests if not url.startswith("data:")] == [page.url]


@pytest.mark.parametrize("tolerance", [None, Tolerance("1/20", "1/50")])
def test_every_type_gets_the_markers_verdicts_and_marks(page, tmp_path, tolerance):
    problems, tried = [], []
    for problem, *lists in CASES.values():
        part = structs.replace(problem.parts[0], tolerance=tolerance)
        problems.append(problem := with_every_rule(structs.replace(problem, parts=(part,))))
        tried += [(len(problems) - 1, answers) for answers in attempts(problem)]
        for text in " ¦ ".join(lists[:2]).split(" ¦ "):
            if part.symbols and "1e-12" not in text:
                tried.append((len(problems) - 1, {"it": [text]}))
            elif part.type == "direction" and text[0] + text[-1] == "()" and ")/" not in text:
                tried.append((len(problems) - 1, {"it": text[1:-1].split(",")}))
    opened(page, tmp_path, record_with(*problems))
    compared(page, problems, tried)


def check(page, name, *texts):
    form = page.locator(f"[data-part={name}]")
    for box, text in zip(form.locator("input.field").all(), texts, strict=True):
        box.fill(text)
    assert form.locator("output").inner_text() == ""
    page.keyboard.press("Enter")
    return form.locator("output")


def test_a_student_answers_by_keyboard_and_is_told_the_mistake(page, tmp_path):
    opened(page, tmp_path, record_with(solve("lloyd-round", **ROUND)))
    for text, wanted in (("19", "You measured"), ("11.3", "rounding"), ("34/3", "Right")):
        assert wanted in check(page, "objective", text).inner_text()
    assert page.locator(".score").text_content() == "Marks so far: 2 of 5"


def test_a_part_follows_only_while_the_earlier_answer_stands(page, tmp_path):
    problem = solve("lloyd-round", **ROUND)
    opened(page, tmp_path, record_with(problem))
    asked = {part.name: Asked(problem, part) for part in problem.parts}
    sums = {name: x.entries(dict(x.slips).get("sum-for-mean")) for name, x in asked.items()}
    check(page, "centres", *sums["centres"])
    output = check(page, "objective", *sums["objective"])
    assert "Follows" in output.inner_text()
    check(page, "centres", *asked["centres"].entries())
    assert "Not right" in output.inner_text()
    assert page.locator(".score").text_content() == "Marks so far: 1 of 5"


def test_a_quiz_without_follow_through_gives_it_no_marks(page, tmp_path):
    problem = solve("lloyd-round", **ROUND)
    opened(page, tmp_path, record_with(problem, follow_through=False))
    said = compared(page, [problem], [(0, script) for script in attempts(problem)], False)
    assert {marks for each in said for verdict, _, marks in each if verdict == "follows"} == {0}


def test_an_earlier_part_is_blamed_only_if_this_one_rests_on_it(page, tmp_path):
    opened(page, tmp_path, record_with(solve("lloyd-round", **ROUND)))
    check(page, "objective_before", "77")
    assert "earlier" not in check(page, "objective", "78").inner_text()
    check(page, "centres", "9", "8", "7", "6")
    assert "earlier" in check(page, "objective", "79").inner_text()


def test_answers_and_the_score_outlast_back_and_reload(page, tmp_path):
    problems = solve("lloyd-round", **ROUND), *record_of(["recall"]).papers[0].questions
    opened(page, tmp_path, record_with(*problems))
    check(page, "objective", "34/3")
    page.locator("[data-part=objective_before] input").fill("12")
    option = page.locator("[data-part=assignment] label").first
    option.dblclick()
    page.get_by_label("I had the main points").check()
    page.locator("form").last.get_by_role("button").dblclick()
    score = f"Marks so far: {2 + problems[1].marks:g} of {5 + problems[1].marks:g}"
    for leave in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        leave()
        assert page.locator(".score").text_content() == score
        assert page.locator("[data-part=objective_before] input").input_value() == "12"
        assert page.locator("[data-part=objective_before] output").inner_text() == ""
        assert option.is_checked()
    option.click()
    assert not option.is_checked()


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


def test_the_boxes_for_a_trace_do_not_tell_the_rounds(page, tmp_path):
    run = solve("lloyd-run", points="1, 2, 3, 10, 11, 12", centres="1, 2")
    trace = next(part for part in run.chain if part.name == "trace")
    others = tuple(part for part in run.chain if part != trace)
    problem = with_every_rule(structs.replace(run, parts=(trace,), other_parts=others))
    opened(page, tmp_path, record_with(problem))
    assert page.locator(".field").count() == 1
    lists = ("246 -> 89.2 -> 41.68 -> 4", "246", "246, 89.2, 41.68, 4, 4", "246, ?, 41.68, 4")
    said = compared(page, [problem], [(0, {"trace": [text]}) for text in lists])
    assert [verdict for [(verdict, *_)] in said] == ["right", "wrong", "wrong", "wrong"]
