"""Every page of a pile is accounted for, and ends in the right student's row."""

import csv
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import byhand
import simulated
from byhand.formats.responses.columns import Column
from byhand.results.scanning import files
from byhand.results.scans import HANDWRITTEN, crop_path, doubt


def meant(truths):
    return {h: doubt(HANDWRITTEN) if x.text is None else x.text for h, x in truths.items()}


def statuses(batch):
    return [page.status for page in batch.pages]


def encrypted(path):
    """With a password that is not the empty one."""
    secret = f"<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    objects = ("<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[]/Count 0>>", secret)
    body = "".join(f"{n} 0 obj\n{own}\nendobj\n" for n, own in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>\n%%EOF")
    return path


def test_a_shuffled_pile_with_all_that_does_not_belong(two_pages, one_page, scanner):
    (a1, a2), ann = two_pages.sit(0)
    (b1, b2), _ = two_pages.sit(1, seed=2)
    b2[60:150, 980:1060] = 255
    letter = np.full_like(a1, 255)
    letter[300:900] = a1[130:730]
    letter[300:330] = 255
    pages = [b1, a2, np.full_like(a1, 240), a1, b2, one_page.blank(0)[0], letter, a1[::-1, ::-1]]
    first, *rest = map(Image.fromarray, pages)
    batch = scanner(two_pages, scanner.saved(first, save_all=True, append_images=rest))
    assert statuses(batch) == [
        *("read", "read", "blank", "read", "torn code", "other run", "foreign", "twice"),
        *("missing", "missing"),
    ]
    assert [(page.whose, page.note) for page in batch.pages[-2:]] == [
        ("Bo (7)", "Page 2 was not scanned."),
        ("Cy (21f1)", "No page was scanned."),
    ]
    assert [row["id"] for row in scanner.rows] == ["007", "7"]
    assert scanner.rows[0].items() >= meant(ann).items()
    assert doubt("Page 2 was not scanned.") in scanner.rows[1].values()


def test_a_later_batch_adds_and_leaves_rows_in_place(two_pages, scanner):
    (first, second), truths = two_pages.sit(2)
    scanner(two_pages, path := scanner.saved(second))
    (scanner.out / "desk.csv").write_text("kept")
    batch = scanner(two_pages, two_pages.sit(0)[0][0], path, first)
    assert statuses(batch) == ["read"] * 3 + ["missing"] * 2
    assert [row["id"] for row in scanner.rows] == ["21f1", "007"]
    assert scanner.rows[0].items() >= meant(truths).items()
    assert all(crop_path(scanner.out, "21f1", Column(*h.split("."))).is_file() for h in truths)
    assert (scanner.out / "desk.csv").read_text() == "kept"


def test_a_second_scan_mends_a_bad_one_but_a_different_sheet_gets_its_own_row(one_page, scanner):
    (page,), truths = one_page.sit()
    wiped = page.copy()
    wiped[450:490] = 255
    assert scanner(one_page, wiped).doubts
    assert not scanner(one_page, page).doubts
    (other,), others = one_page.sit(seed=2)
    scanner(one_page, other)
    first, second = scanner.rows
    assert first.items() >= meant(truths).items()
    assert second.items() >= meant(others).items()


def test_with_no_roster_pages_are_joined_by_their_ids(no_roster, scanner):
    (a1, a2), ann = no_roster.sit(0, id="0042")
    (b1, b2), bo = no_roster.sit(0, seed=2, id="123456789012")
    nameless = no_roster.sit(1, seed=3)[0][0]
    batch = scanner(no_roster, b2, a1, nameless, no_roster.blank(1)[1], b1, a2)
    rows = {row["id"]: row for row in scanner.rows if any(row[h] for h in ann if h != "id")}
    assert rows.pop("0042").items() >= meant(ann).items()
    assert rows.pop("123456789012").items() >= meant(bo).items()
    assert [(id, row["version"]) for id, row in rows.items()] == [(doubt("No id is bubbled."), "2")]
    assert statuses(batch).count("missing") == 1


def test_two_students_with_one_id_get_nothing_of_each_other(no_roster, scanner, tmp_path):
    (a1, a2), _ = no_roster.sit(0, id="42")
    (b1, b2), _ = no_roster.sit(0, seed=2, id="42")
    scanner(no_roster, a1, b1, b2, a2)
    assert [row["id"] for row in scanner.rows] == ["42", "42"]
    marks = byhand.mark_class(no_roster.folder, scanner.out, out=tmp_path / "marks")
    assert [result.status for result in marks.results] == ["to settle"]
    assert len(marks.to_settle) == 4
    assert not list((tmp_path / "marks" / "feedback").iterdir())


def test_the_key_never_passes_for_a_script(one_page, scanner):
    key, (page,) = one_page.folder / "answer-sheets-key.pdf", one_page.sit(1)[0]
    batch = scanner(one_page, key, page)
    assert statuses(batch)[:4] == ["key", "key", "key", "read"]
    assert [row["id"] for row in scanner.rows] == ["7"]
    shutil.rmtree(scanner.out)
    scanner(one_page, one_page.blank(0, name=key.name)[0])
    with pytest.raises(byhand.InputError, match="holds a trial"):
        scanner(one_page, page)


def test_bad_files_are_named_and_the_rest_are_read(one_page, scanner, tmp_path, monkeypatch):
    (pile := tmp_path / "pile" / "inner").mkdir(parents=True)
    good = scanner.saved(one_page.sit()[0][0], "jpg").read_bytes()
    contents = {"a.jpg": good, "b copy.JPG": good, "c.jpg": good[:9000], "d.heic": b"ftypheic"}
    contents |= {"e.pdf": b"%PDF-1.7 cut", "f.png": b"", ".DS_Store": b"", "Thumbs.db": b""}
    for name, content in contents.items():
        (pile / name).write_bytes(content)
    encrypted(pile / "g.pdf")
    for name in ("h.png", "i.pdf"):
        Image.new("1", (2000, 2000)).save(pile / name)
    monkeypatch.setattr(files, "MOST_PIXELS", 3_000_000)
    batch = scanner(one_page, pile.parent)
    notes = {Path(page.file).name[0]: page.note for page in batch.pages if page.file}
    words = ["", "a.jpg", "damaged", "not a PDF", "damaged", "not a", "encrypted", *["pixels"] * 2]
    assert sorted(notes) == list("abcdefghi")
    assert all(word in notes[name] for name, word in zip(sorted(notes), words, strict=True))
    assert [row["id"] for row in scanner.rows] == ["007"]


@pytest.mark.parametrize("kept", [33, 5000], ids=["no pixels", "some pixels"])
def test_a_png_that_has_lost_its_middle_is_damaged(one_page, scanner, kept):
    (page,), _ = one_page.sit()
    data = (path := scanner.saved(page, "png")).read_bytes()
    path.write_bytes(data[:kept] + data[-12:])
    bad, good, *_ = scanner(one_page, path, page).pages
    assert (bad.status, good.status) == ("bad file", "read")
    assert "damaged" in bad.note


def test_a_folder_is_not_taken_over(one_page, two_pages, scanner):
    (page,) = one_page.sit()[0]
    scanner(one_page, page)
    with pytest.raises(byhand.InputError, match="holds the scans of run"):
        scanner(two_pages, page, force=True)
    (scanner.out / "responses.csv").write_text("edited")
    with pytest.raises(byhand.InputError, match="has been edited"):
        scanner(one_page, page)
    scanner(one_page, page, force=True)
    assert (scanner.out / "old" / "responses.csv").read_text() == "edited"
    with pytest.raises(byhand.InputError, match="not empty"):
        byhand.scan(one_page.folder, scanner.saved(page), out=one_page.folder)


def test_a_reprint_is_read_with_its_own_record_which_reads_the_first_printing_too(
    one_page, scanner, tmp_path
):
    options = {"formats": ["answer-sheets"], "large_print": True, "out": tmp_path / "large"}
    large = byhand.reprint(one_page.folder, **options)
    page = simulated.printed(large.folder / "answer-sheets.pdf", 0, 150)
    assert statuses(scanner(one_page, path := scanner.saved(page)))[0] == "other layout"
    (usual,), truths = one_page.sit(1)
    assert statuses(scanner(large, path, usual))[:2] == ["unmarked", "read"]
    assert scanner.rows[1].items() >= meant(truths).items()


def test_late_students_need_the_later_record(one_page, roster, scanner, tmp_path):
    (longer := tmp_path / "longer.csv").write_text(roster.read_text() + "9,Di\n")
    options = {"formats": ["answer-sheets"], "roster": longer, "out": tmp_path / "longer"}
    later = byhand.sheet(add_to=one_page.folder, **options)
    late = simulated.printed(later.folder / "answer-sheets.pdf", 3, 150)
    (early,), truths = one_page.sit()
    assert statuses(scanner(one_page, early, late))[:2] == ["read", "other layout"]
    scanner(later, late)
    assert [row["id"] for row in scanner.rows] == ["007", "9"]
    assert scanner.rows[0].items() >= meant(truths).items()
    with pytest.raises(byhand.InputError, match="newest record"):
        scanner(one_page, early)


def test_without_opencv_it_says_what_to_install(one_page, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(byhand.InputError, match=r'pip install "\.\[scan\]"'):
        byhand.scan(one_page.folder, "scans")


def test_from_the_key_to_full_marks_on_the_command_line(one_page, byhand, tmp_path):
    done = byhand("scan", one_page.folder, one_page.folder / "answer-sheets-key.pdf", "--out", "s")
    assert "Scripts: 3. Pages read: 3." in done.stderr
    byhand("mark", one_page.folder, "s", "--out", "marks")
    with (tmp_path / "marks" / "answers.csv").open(encoding="utf-8-sig") as file:
        assert {row["verdict"] for row in csv.DictReader(file)} == {"right"}
    assert "No answer sheet" in byhand("scan", one_page.folder, "marks", status=2).stderr
