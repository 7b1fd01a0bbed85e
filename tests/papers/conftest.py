import pytest

from byhand import sheet


@pytest.fixture
def run(tmp_path):
    """Writes a quiz file, and gives it to `command`."""

    def make(text, command=sheet, *arguments, encoding="utf-8", **options):
        path = tmp_path / "quiz.toml"
        path.write_text(text, encoding)
        out = tmp_path / f"run-{len(list(tmp_path.iterdir()))}"
        return command(*arguments, quiz=path, out=out, **{"formats": "md"} | options)

    return make
