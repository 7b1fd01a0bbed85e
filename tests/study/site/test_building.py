"""What goes into a site, and what stays out."""

import json
import lzma
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from byhand.authoring.bank import Bank
from byhand.authoring.bank_folders import BUILT_IN
from byhand.errors import InputError
from byhand.study.drill import Drill
from byhand.study.site.asking import send
from byhand.study.site.contents import contents_for
from byhand.study.site.packed_code import site_code
from byhand.study.web.app import create_app
from static_host import cached_runtime
from study.site.visiting import build, opened, press

QUIZ = """
title = "Tutorial 4"
course = "Café analytics"
objective = "WCSS"
centre = "centroid"

[[question]]
kind = "lloyd-round"

[[question]]
text = "Who named k-means?"
solution = "MacQueen"
"""


@pytest.fixture
def own_bank(tmp_path, byhand):
    """A bank with a kind and a quiz, among things that students must not see."""
    bank = tmp_path / "bank"
    byhand("new", "kind", "my-mean", "--bank", bank)
    (bank / "quizzes").mkdir()
    (bank / "quizzes" / "tutorial.toml").write_bytes(QUIZ.encode("utf-16"))
    (bank / "run").mkdir()
    for name in ("class.csv", "final-exam.toml", "run/record.json", "run/solutions.html", ".env"):
        (bank / name).write_text("# SECRET" if name != "final-exam.toml" else 'title = "SECRET"')
    (bank / "_draft.md.j2").write_text("SECRET")
    (bank / "make_final.py").write_text(
        'import pandas\nsheet("final-exam.toml", roster="class.csv", seed="SECRET")'
    )
    return bank


def pages_for(drill, *courses, banks=()):
    contents = contents_for(courses, banks)
    return create_app(Drill(drill.database, contents.bank()), contents.courses, is_static=True)


def test_a_site_holds_only_the_course_that_it_was_given():
    contents = contents_for(["mlt-week-3"], [])
    assert list(contents.quizzes) == ["mlt-week-3"]
    assert "lloyd-run" in contents.kinds and "em-round" not in contents.kinds
    code = site_code(contents, contents.bank())
    assert [name.rpartition("/")[2] for name in code if "/quizzes/" in name] == ["mlt-week-3.toml"]
    assert not [name for name in code if name.endswith("em_round.md.j2") or "/results/" in name]


def test_a_site_of_everything_has_every_template():
    contents = contents_for([], [])
    packed = site_code(contents, contents.bank())
    for path in BUILT_IN.rglob("*.j2"):
        assert f"byhand/question_bank/{path.relative_to(BUILT_IN).as_posix()}" in packed


def test_a_whole_course_brings_its_weeks_and_nothing_named_brings_everything():
    assert {"mlt-week-1", "mlt-quiz-1"} <= contents_for(["mlt"], []).quizzes.keys()
    assert "monash" not in contents_for(["mlt"], []).quizzes
    assert contents_for([], []).kinds == tuple(Bank().entries)
    with pytest.raises(InputError, match="Did you mean 'mlt-week-3'"):
        contents_for(["mlt-wek-3"], [])


@pytest.mark.parametrize("course", ["mlt-week-1", "mlt-week-4", "monash", "seeding", "concepts"])
def test_every_link_and_start_works_whatever_is_left_out(drill, course):
    app = pages_for(drill, course)
    links = re.findall(r'<a [^>]*href="(/[^"#]*)', send(app, "/")[1].text)
    for address in {*links, "/drill", "/sheet?questions=3&seed=1"}:
        assert send(app, address.replace("&amp;", "&"))[1].status_code == 200, address
    assert send(app, "/exams", [("quiz", course)])[1].status_code == 200
    assert send(app, "/exams/new?quiz=mlt-quiz-1")[1].status_code == 400


def test_a_quiz_files_notation_is_used_on_every_page(drill, tmp_path):
    (tmp_path / "tutorial.toml").write_text(QUIZ, "utf-8")
    app = pages_for(drill, str(tmp_path / "tutorial.toml"))
    assert "Café analytics" in send(app, "/")[1].text
    for address in (
        "/drill?name=kind:lloyd-round",
        "/solve/lloyd-round/working?points=0,2,4,10&centres=1,9",
        "/sheet/solutions.html?source=lloyd-round&seed=1",
    ):
        text = send(app, address)[1].text
        assert "centroid" in text, address
    solved = send(app, "/solve/lloyd-round/working?points=0,2,4,10&centres=1,9")[1].text
    assert "WCSS" in re.sub("<.*?>", "", solved)


def test_a_quiz_files_own_question_is_drilled_and_shared(drill, tmp_path):
    (tmp_path / "tutorial.toml").write_text(QUIZ, "utf-8")
    app = pages_for(drill, str(tmp_path / "tutorial.toml"))
    address, reply = send(app, "/drill?name=tutorial-2")
    shared = re.search(r'href="(/problem/[^"]+)', reply.text)[1]
    for page in (reply, send(app, shared)[1], send(app, address, [("action", "another")])[1]):
        assert "Who named k-means?" in page.text


def test_a_mixed_sheet_keeps_to_the_sites_subject(drill, tmp_path, byhand):
    byhand("new", "subject", "line-fit", "--bank", tmp_path / "bank")
    app = pages_for(drill, banks=[tmp_path / "bank"])
    _, reply = send(app, "/sheet/questions.html?questions=8&seed=1")
    assert reply.status_code == 200 and "k-means" not in reply.text


def test_of_a_bank_only_its_kinds_and_quizzes_are_packed(own_bank):
    contents = contents_for([], [own_bank])
    assert {"my-mean", "lloyd-round"} <= {*contents.kinds} and "lloyd-run" not in contents.kinds
    code = site_code(contents, contents.bank())
    assert not [name for name, data in code.items() if b"SECRET" in data]
    assert not [name for name, data in code.items() if bytes(own_bank) in data]


def add_to_the_kind(bank, line):
    with (bank / "my_mean.py").open("a") as code:
        print(line, file=code)


def test_what_a_kind_imports_or_opens_is_packed_and_what_a_comment_names_is_not(own_bank):
    add_to_the_kind(own_bank, 'from .tools import heights  # Not from "class.csv".')
    (own_bank / "tools").mkdir()
    (own_bank / "tools" / "__init__.py").write_text("")
    (own_bank / "tools" / "heights.py").write_text('FILE = "tools/heights.csv"')
    (own_bank / "tools" / "heights.csv").write_text("170")
    contents = contents_for([], [own_bank])
    packed = [name for name in site_code(contents, contents.bank()) if name.startswith("banks/")]
    assert {name.partition("/bank/")[2] for name in packed} == {
        *("my_mean.py", "my_mean.md.j2", "quizzes/tutorial.toml"),
        *("tools/__init__.py", "tools/heights.py", "tools/heights.csv"),
    }


@pytest.mark.parametrize("encoding", ["utf-8", pytest.param("utf-16", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", ["plot.png", "./a/b/plot.png", "a\\b\\plot.png"])
def test_a_quiz_file_brings_its_pictures_and_nothing_else_near_it(tmp_path, encoding, name):
    picture = tmp_path / name.replace("\\", "/")
    picture.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (30, 20), "red").save(picture)
    (tmp_path / "class.csv").write_text("SECRET")
    text = f"{QUIZ}picture = '{name}'\nalt = 'A plot'\n# Print it for ./class.csv\n"
    (tmp_path / "extra.toml").write_text(text, encoding)
    contents = contents_for([str(tmp_path / "extra.toml")], [])
    assert {path for path in site_code(contents, contents.bank()) if "courses/" in path} == {
        "courses/extra/extra.toml",
        f"courses/extra/{picture.relative_to(tmp_path).as_posix()}",
    }


def test_a_bank_that_needs_another_library_is_refused(own_bank):
    add_to_the_kind(own_bank, "from . import helpers")
    (own_bank / "helpers.py").write_text("def fit():\n    from scipy import optimize\n")
    contents = contents_for([], [own_bank])
    with pytest.raises(InputError, match=r"helpers\.py in your bank imports scipy"):
        site_code(contents, contents.bank())


@pytest.mark.sweep
def test_a_banks_own_kinds_and_questions_run_in_the_browser(own_bank, tmp_path, phone, host):
    add_to_the_kind(own_bank, "import mpmath, numpy")
    Image.new("RGB", (30, 20), "red").save(tmp_path / "plot.png")
    extra = QUIZ.replace("k-means?", "it?") + 'picture = "plot.png"\nalt = "A plot"\n'
    (tmp_path / "extra.toml").write_text(extra, "utf-8")
    host.folder = build(tmp_path / "site", str(tmp_path / "extra.toml"), banks=[own_bank])
    page = opened(phone, host.address + "#/drill?name=extra-2")
    press(page, "Another like this")
    assert "Who named it?" in page.locator(".question").inner_text()
    assert "data:image/png" in page.locator(".question").inner_html()
    page.goto(host.address + "#/drill?name=my-mean")
    page.wait_for_url("**/drill/3")
    press(page, "Full solution")
    assert page.locator(".final").is_visible()
    page.goto(host.address + "#/exams/new?quiz=tutorial")
    page.wait_for_selector("[name=quiz]", state="attached")
    press(page, "Start the clock")
    text = page.locator("main").inner_text()
    assert "Who named k-means?" in text and "centroid" in text


@pytest.mark.sweep
def test_the_command_replaces_its_own_site_and_no_other_folder(byhand, tmp_path, course_site):
    cached_runtime()
    (tmp_path / "site" / "build-0123456789ab").mkdir(parents=True)
    (tmp_path / "site" / "CNAME").write_text("example.org")
    assert "not empty" in byhand("site", "--out", "site", status=2).stderr
    (tmp_path / "site" / "build.json").write_text("{}")
    assert "can be solved by it" in byhand("site", "mlt-week-3", "--out", "site").stderr
    # The same code gives the same site, so students download nothing anew.
    names = {path.name for path in course_site.iterdir()}
    assert {path.name for path in (tmp_path / "site").iterdir()} == {"CNAME", *names}


def test_with_no_runtime_the_command_writes_nothing_and_names_the_option(byhand, tmp_path):
    done = byhand("site", "monash", "--out", "site", status=2, BYHAND_CACHE=str(tmp_path / "none"))
    assert "no network" in done.stderr and "--runtime DIR" in done.stderr
    assert not (tmp_path / "site").exists()


def test_a_site_is_under_ten_megabytes_and_libraries_keep_their_licences(course_site):
    listing = json.loads((course_site / "build.json").read_text())
    folder = course_site / listing["build"]
    files = [folder / name for name in listing["files"]]
    assert sum(path.stat().st_size for path in files) < 10**7
    for archive in ("libraries", "sympy"):
        data = lzma.decompress((folder / "python" / f"{archive}.bin").read_bytes())
        names = ZipFile(BytesIO(data)).namelist()
        libraries = {name.partition("/")[0] for name in names if ".dist-info/" in name}
        assert (
            libraries == {name.partition("/")[0] for name in names if "LICENSE" in name} & libraries
        )
