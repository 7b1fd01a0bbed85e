"""The pages open on the student's course and week, and the rest is a link away."""

import re

import pytest

from byhand.authoring.bank import Bank
from byhand.authoring.courses import courses, stages
from byhand.cli import listing
from byhand.study.database import Database
from byhand.study.drill import Drill
from study.students import solve, start


def heading(client, address="/"):
    return re.search(r"<h1>(.*)</h1>", client.get(address).text)[1]


def test_a_new_student_sees_k_means_and_a_link_to_every_week(client):
    page = client.get("/").text
    assert heading(client) == "Week 3: k-means"
    assert set(re.findall(r'href="/\?course=([\w-]+)"', page)) == set(stages(Bank()))
    assert page.partition("<details")[0].count('name="name"') == 12


def test_the_week_of_the_latest_drill_is_remembered_and_looking_changes_nothing(client, drill):
    assert heading(client, "/?course=mlt-week-1") == "Week 1: PCA"
    assert heading(client) == "Week 3: k-means"
    client.post("/drill", data={"course": "mlt-week-1"})
    start(drill)
    assert heading(client) == "Week 1: PCA"
    assert 'value="mlt-week-1" required checked' in client.get("/exams").text
    start(drill, "monash")
    assert "Monash" in heading(client)


def test_a_kind_ticked_on_a_weeks_page_is_set_as_that_week_sets_it(client, drill):
    client.post("/drill", data={"course": "mlt-week-2", "name": "kind:select-all"})
    plan = drill.plan(drill.latest().sitting)
    assert [(t.kind, t.variant) for t in plan.targets] == [("select-all", "mlt-week-2")]
    assert plan.targets[0].style.conventions["dot_product"] == "transpose"
    assert heading(client) == "Week 2: kernel PCA"


def test_progress_shows_all_that_was_tried_and_folds_away_the_rest(client, drill):
    solve(drill, start(drill, "dbscan"))
    start(drill, "mlt-week-1")
    shown, _, folded = client.get("/progress").text.partition("Topics that you have not begun")
    assert all(words in shown for words in ("Week 1: PCA", "Drill PCA", "Drill Relatives"))
    assert "Drill Mixtures" in folded
    assert "Drill Mixtures" not in shown


@pytest.mark.parametrize("address", ["/", "/progress", "/exams"])
def test_a_misspelt_week_is_named(client, address):
    reply = client.get(f"{address}?course=mlt-week1")
    assert reply.status_code == 400
    assert "mlt-week-1" in reply.text


def test_list_opens_on_the_week_and_makes_no_progress_file(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("BYHAND_DATA", str(tmp_path / "none"))
    listing.print_outline(Bank())
    text = capsys.readouterr().out
    assert text.startswith("Week 3: k-means")
    assert len(text.splitlines()) <= 36
    assert all(name in text for name in stages(Bank()))
    assert not (tmp_path / "none").exists()
    start(Drill(database := Database(), Bank()), "mlt-week-2")
    database.close()
    listing.print_outline(Bank())
    assert capsys.readouterr().out.startswith("Week 2: kernel PCA")


def test_a_bank_brings_its_own_course_or_a_lone_quiz(tmp_path):
    (tmp_path / "quizzes").mkdir()
    for name in ("stats-1", "stats-2", "revision"):
        (tmp_path / "quizzes" / f"{name}.toml").write_text('[[question]]\nkind = "mle"')
    (tmp_path / "courses.toml").write_text(
        '[stats]\ntitle = "Statistics"\nstages = { stats-2 = "B", stats-1 = "A", stats-3 = "C" }'
    )
    found = courses(Bank([tmp_path]))
    assert (list(found["stats"].stages), found["stats"].start) == (
        ["stats-2", "stats-1"],
        "stats-2",
    )
    assert list(found["revision"].stages) == ["revision"]
