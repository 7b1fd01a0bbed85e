import pytest

from byhand.results.classes import mark_class
from results.classes import SMALL


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")

    def marked(responses, corrections="", record=SMALL, **more):
        (folder / "r.csv").write_text(responses, encoding="utf-8")
        heading = "id;row;question;part;action;value\n"
        (folder / "c.csv").write_text(heading + corrections, encoding="utf-8")
        return mark_class(record, folder / "r.csv", folder / "c.csv", **more)

    return marked
