"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

BankOption = Annotated[
    list[Path] | None,
    Option("--bank", metavar="DIR", help="A folder of your own kinds. Its Python code is run."),
]
Level = Literal["easy", "medium", "hard"]
LevelOption = Annotated[Level | None, Option(case_sensitive=False, help="Default: medium.")]
SeedOption = Annotated[
    str | None,
    Option(metavar="S", help="The same seed gives the same numbers. Default: a new one."),
]
ChoicesOption = Annotated[bool, Option("--choices", help="Ask as multiple choice.")]
OutOption = Annotated[
    Path | None, Option(metavar="DIR", help="The folder to write. Default: a new one in output/.")
]
ForceOption = Annotated[
    bool, Option("--force", help="Write into a folder that is not empty. Its record is kept.")
]
FormatsOption = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="LIST",
        help="Any of md, tex, pdf, html, docx, practice, moodle, canvas, anki and responses, "
        "with commas between. Default: md,tex,pdf.",
    ),
]
SplitOption = Annotated[bool, Option("--split", help="Also write a file for each paper.")]
FragmentOption = Annotated[bool, Option("--fragment", help="Write LaTeX without a preamble.")]
TemplatesOption = Annotated[
    Path | None, Option(metavar="DIR", help="A folder of page templates that override ours.")
]
DuplexOption = Annotated[bool, Option("--duplex", help="Start each paper on a front side.")]
JobsOption = Annotated[
    int | None, Option(min=1, max=256, metavar="N", help="How many cores to use. Default: all.")
]
