"""Any subject can add a page, a user's too."""

import pytest

from byhand.authoring.bank import Bank
from byhand.study.drill import Drill
from byhand.study.web.app import create_app

SUBJECT = """title = "Doubling"
[pages.twice]
title = "Double it"
module = "pages.twice"
"""
MODULE = """def example(bank):
    return {"n": "4"}

def show(bank, fields):
    return {"doubled": 16 // int(fields["n"]) * 2}
"""
TEMPLATE = """{% extends "base.html" %}
{% block main %}<p>Got {{ doubled }}</p><img src="{{ page.static('dot.svg') }}">{% endblock %}
"""


@pytest.fixture
def client(drill, tmp_path):
    subject = tmp_path / "bank" / "doubling"
    (subject / "pages" / "static").mkdir(parents=True)
    for name, text in {
        "subject.toml": SUBJECT,
        "pages/twice.py": MODULE,
        "pages/twice.html": TEMPLATE,
        "pages/static/dot.svg": "<svg/>",
    }.items():
        (subject / name).write_text(text, "utf-8")
    return create_app(Drill(drill.database, Bank([subject.parent]))).test_client()


def test_a_users_page_is_in_the_menu_with_its_example_and_its_files(client):
    assert '<a href="/pages/doubling/twice">Double it</a>' in client.get("/").text
    reply = client.get("/pages/doubling/twice", follow_redirects=True)
    assert reply.request.args["n"] == "4" and "Got 8" in reply.text
    assert 'aria-current="page">Double it' in reply.text
    assert 'src="/pages/doubling/twice/static/dot.svg"' in reply.text
    with client.get("/pages/doubling/twice/static/dot.svg") as file:
        assert file.text == "<svg/>"


def test_a_fault_in_a_users_page_names_its_file_and_line(client):
    reply = client.get("/pages/doubling/twice?n=0")
    assert reply.status_code == 400 and "twice.py" in reply.text and "5" in reply.text


@pytest.mark.parametrize(
    "path", ["doubling/thrice", "tripling/twice", "doubling/twice/static/twice.py"]
)
def test_nothing_else_of_a_subject_is_served(client, path):
    assert client.get(f"/pages/{path}").status_code == 404
