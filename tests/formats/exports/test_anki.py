import re
import time
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from msgspec import structs

from byhand.escaping import markdown_text
from byhand.formats.anki import writer as anki
from byhand.formats.pages.layout import Layout
from formats.exports.sitting import AWKWARD, EVERY_WAY, Shown, every_kind, is_right, record_with
from helpers import drawn, record_of, solve

QUIZ = """
title = "Week 3"
[[question]]
kind = "lloyd-round"
[[question]]
kind = "true-false"
"""


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "student.anki2"))
    yield opened
    opened.close()


@pytest.fixture
def imported(collection, tmp_path):
    def export(record):
        anki.write(record, tmp_path, Layout())
        load(collection, tmp_path)
        return cards(collection)

    return export


def load(collection, folder):
    request = ImportAnkiPackageRequest(package_path=str(folder / "anki.apkg"))
    return collection.import_anki_package(request).log


def cards(collection):
    return [collection.get_card(id) for id in collection.find_cards("", order="c.due")]


@pytest.mark.parametrize(("level", "choices"), EVERY_WAY)
def test_every_kind_makes_a_card(collection, imported, level, choices):
    record = every_kind(level, choices)
    for card, problem in zip(imported(record), record.papers[0].questions, strict=True):
        front, back = Shown(card.question()), Shown(card.answer())
        assert problem.title in front.text
        assert "Answer" in Shown(card.note()["Answer"]).text
        assert card.note()["Answer"] not in card.question()
        assert "$" not in back.text
        assert len(front.pictures) == problem.question.count("(figure:")
        assert all(Path(collection.media.dir(), name).exists() for name in back.pictures)
        assert f"byhand::{problem.topic}::{problem.kind}" in card.note().tags
    assert not collection.media.check().unused


def test_a_corrected_deck_updates_its_cards_and_keeps_their_history(byhand, collection, tmp_path):
    quiz = tmp_path / "quiz.toml"
    quiz.write_text(QUIZ, encoding="utf-8")
    byhand("sheet", quiz, "--versions", 2, "--format", "anki", "--out", "first")
    written = time.time()
    assert len(load(collection, tmp_path / "first").new) == 4
    studied = cards(collection)[0]
    studied.start_timer()
    collection.sched.answerCard(studied, 4)

    # Anki's clock counts whole seconds.
    time.sleep(max(0, written + 1 - time.time()))
    corrected = QUIZ.replace('"lloyd-round"', '"lloyd-round"\nnote = "Mind the tie."\nmarks = 9')
    quiz.write_text(f'objective = "J"\n{corrected}', encoding="utf-8")
    byhand("reprint", "first/record.json", "--quiz", quiz, "--format", "anki", "--out", "second")
    log = load(collection, tmp_path / "second")
    assert (len(log.new), len(log.updated), len(log.conflicting)) == (0, 4, 0)
    card = collection.get_card(studied.id)
    assert (card.reps, len(cards(collection))) == (1, 4)
    assert "Mind the tie." in card.question()
    assert r"\(J\)" in card.question()


def test_other_numbers_make_other_cards_in_the_same_deck(collection, imported):
    imported(record_of(["objective"], seed=1, versions=2))
    found = imported(record_of(["objective"], seed=2, versions=2))
    assert len(found) == 4
    assert {collection.decks.name(card.did) for card in found} == {"k-means quiz"}


def test_the_note_type_and_identities_are_frozen(imported):
    problem = solve("kmeanspp-next", points="1, 2, 4", centres="1")
    # As a record of format 1 has them.
    given = {name: problem.given[name] for name in ("points", "centres")}
    note = imported(record_with(structs.replace(problem, given=given)))[0].note()
    assert note.keys() == ["Name", "Question", "Hint", "Answer", "Solution"]
    assert (note.mid, note.guid) == (1_742_906_183, "o2(WGrehk[")


@pytest.mark.parametrize(
    "kernel", ["linear", {"name": "rbf", "sigma": 1}, {"name": "rbf", "sigma": 900}]
)
def test_the_rounded_answer_on_the_back_is_right(imported, kernel):
    problem = solve("kernel-distance", cluster="(0,0) (1,1) (2,0)", point="(1,3)", kernel=kernel)
    (card,) = imported(record_with(problem))
    shown = re.search(r"\\approx (-?[\d.]+)", card.note()["Answer"])[1]
    assert is_right(problem, problem.parts[0], shown)


def test_a_users_text_stays_text(collection, imported):
    text = f"{AWKWARD} [sound:x.mp3] [$]x[/$] {{{{Answer}}}}"
    problem = structs.replace(drawn("counting"), title=text, question=markdown_text(text))
    (card,) = imported(record_with(problem, title=AWKWARD))
    assert Shown(card.question()).text.count(text) == 2
    assert not card.question_av_tags()
    assert collection.decks.name(card.did) == AWKWARD.replace("::", ": :")
