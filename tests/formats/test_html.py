import pypdfium2
import pytest
from msgspec import structs

from byhand import parallel
from byhand.errors import InputError
from byhand.formats.html import writer as html
from byhand.formats.pages.layout import Layout
from byhand.record.run import Settings
from helpers import drawn, record_of

NAMES = ("questions", "solutions", "key")


def written(record, folder, **layout):
    folder.mkdir(exist_ok=True)
    html.write(record, folder, Layout(**layout))
    return {name: (folder / f"{name}.html").read_text(encoding="utf-8") for name in NAMES}


@pytest.fixture(scope="module")
def every_kind(tmp_path_factory):
    folder = tmp_path_factory.mktemp("html")
    written(record_of(level="hard"), folder)
    return folder


@pytest.mark.parametrize("name", NAMES)
def test_a_page_loads_nothing_and_fits_a_phone(page, every_kind, name):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((every_kind / f"{name}.html").as_uri())
    if name == "solutions":
        page.check("#unfold")
    page.evaluate("document.fonts.ready")
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    too_wide = """[document.documentElement, ...document.querySelectorAll('section')]
        .filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText.slice(0, 40))"""
    assert page.evaluate(too_wide) == []


def test_solutions_unfold_and_print_unfolded_and_figures_follow_the_dark(page, tmp_path):
    written(record_of(["lloyd-round"], versions=2), tmp_path)
    page.emulate_media(color_scheme="dark")
    page.goto((tmp_path / "solutions.html").as_uri())
    answer = page.locator(".answer").first
    assert not answer.is_visible()
    printed = [p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(page.pdf())]
    assert "".join(printed).count("Answer.") == 2
    assert not any("Version 1" in text and "Version 2" in text for text in printed)
    page.locator("summary", has_text="Solution").first.click()
    assert answer.is_visible()
    ink = "getComputedStyle(document.querySelector('svg .labels')).fill"
    assert page.evaluate(ink) == page.evaluate("getComputedStyle(document.body).color")
    assert page.evaluate(ink) == "rgb(230, 233, 237)"


@pytest.mark.parametrize("choices", [False, True])
def test_questions_do_not_depend_on_the_answers_or_the_seed(tmp_path, choices):
    record = record_of(["lloyd-round", "kmeanspp-next"], choices=choices)

    def blanked(problem):
        parts = tuple(structs.replace(p, shown="?", typed="?", rounded="") for p in problem.parts)
        options = [structs.replace(o, right=False, mistake=None) for o in problem.options or ()]
        texts = dict.fromkeys(("hint", "solution", "check", "watch_out"), "?")
        # Their sizes, which the question fixes, shape the boxes.
        answers = drawn(problem.kind, seed=2).answers
        return structs.replace(
            problem, parts=parts, options=options, answers=answers, mistakes=(), **texts
        )

    (paper,) = record.papers
    paper = structs.replace(paper, questions=tuple(map(blanked, paper.questions)))
    questions = written(record, tmp_path)["questions"]
    other = structs.replace(record, seed=77, papers=(paper,))
    assert written(other, tmp_path)["questions"] == questions
    assert ("<strong>D.</strong>" in questions) == choices


def test_settings_and_a_roster_are_shown_as_text(page, tmp_path):
    record = record_of(["lloyd-round"], versions=2)
    text = "<i>$x$ & *y*</i>"
    settings = Settings(title=f"T{text}", course=f"C{text}", instructions=f"I{text}", hints=True)
    papers = tuple(structs.replace(p, id=f'0"{p.id}', name=f"N{text}") for p in record.papers)
    record = structs.replace(
        record, settings=settings, roster=True, papers=papers, formula_sheet="A mean is $s/n$."
    )
    pages = written(record, tmp_path, split=True)
    assert not any("<i>" in markup for markup in pages.values())
    assert "Who has which version" in pages["key"]
    _, second = sorted((tmp_path / "papers").iterdir())
    page.goto(second.as_uri())
    shown = page.locator("body").text_content()
    for wanted in (*(letter + text for letter in "TCIN"), '0"2', "Hint.", "A mean is"):
        assert wanted in shown
    assert '0"1' not in shown


def test_a_template_can_be_overridden(tmp_path):
    record, own = record_of(["lloyd-round"]), tmp_path / "own" / "html"
    own.mkdir(parents=True)
    (own / "key.html.j2").write_text("<p>Key of << sheets|length >></p>", encoding="utf-8")
    assert "<p>Key of 1</p>" in written(record, tmp_path / "a", templates=own.parent)["key"]
    (own / "key.html.j2").write_text("<< nothing >>", encoding="utf-8")
    with pytest.raises(InputError, match="nothing"):
        written(record, tmp_path / "b", templates=own.parent)


def test_two_cores_write_what_one_does(tmp_path):
    record = record_of(["kmeanspp-next"], versions=61)
    alone = written(record, tmp_path / "one")
    with parallel.using(parallel.Settings(cores=2)):
        assert written(record, tmp_path / "two") == alone
    assert alone["questions"].count("<article") == 61
