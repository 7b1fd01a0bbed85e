from contextlib import closing

import pytest

from byhand.authoring.bank import Bank
from byhand.study.database import Database
from byhand.study.drill import Drill
from study.students import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def drill(tmp_path, clock):
    with closing(Database(tmp_path / "data")) as database:
        yield Drill(database, Bank(), clock)
