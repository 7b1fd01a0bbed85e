import pytest

from byhand import parallel
from byhand.formats.canvas import writer as canvas
from byhand.formats.moodle import writer as moodle
from byhand.formats.pages.layout import Layout
from helpers import record_of


@pytest.mark.parametrize(("export", "name"), [(moodle, "moodle.xml"), (canvas, "canvas.zip")])
def test_batches_give_the_same_file_on_one_core_and_on_two(tmp_path, export, name):
    record, files = record_of(["kmeanspp-next", "true-false"], versions=21), []
    for cores in (1, 2):
        with parallel.using(parallel.Crew(cores)):
            export.write(record, tmp_path, Layout())
        files.append((tmp_path / name).read_bytes())
    assert files[0] == files[1]
