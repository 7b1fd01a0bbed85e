"""Wording in Word's XML. Its styles are in templates/docx/styles.xml.j2."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from byhand.escaping import one_line
from byhand.formats.docx.equations import omml
from byhand.formats.figures import svg
from byhand.formats.pages.columns import GUTTER, Band
from byhand.formats.pages.markup import Markup, Place, Run
from byhand.formats.pages.page import Page
from byhand.formats.tex.parser import Row
from byhand.record.figure import Figure

_EMUS_A_CENTIMETRE = 360_000
_WIDER = 1.25
_BODY = '<w:p><w:pPr><w:pStyle w:val="BodyText"/>'
_EMPHASES = {"b": "<w:b/>", "i": "<w:i/>"}
_PICTURE = (
    '<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr id="\0" name="Figure" descr="{alt}"/>'
    '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">'
    '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="{name}"/><pic:cNvPicPr/></pic:nvPicPr>'
    '<pic:blipFill><a:blip r:embed="figure-{name}"/>'
    "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
    '<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
    '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>'
    "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
)


def _in_type_of(xml: str, page: Page) -> str:
    """The XML with its paragraph styles changed to those for the page's size of type."""
    if page.size == Page().size:
        return xml
    return re.sub(r'(<w:pStyle w:val="(?!Gap|Heading3)\w+)', rf"\g<1>{page.size}", xml)


class DocxMarkup(Markup):
    """Word's XML. A picture's id is left as a NUL, since ids run through the whole document."""

    TAGS = {
        "heading_open": '<w:p><w:pPr><w:pStyle w:val="Heading3"/></w:pPr>',
        "heading_close": "</w:p>",
    }
    MAY_BREAK = ""
    NEW_LINE = "<w:r><w:br/></w:r>"

    def __init__(self, paper: str, file_name: Callable[[Figure], str]) -> None:
        super().__init__(paper)
        self._file_name = file_name

    def filters(self) -> dict[str, Callable[..., Any]]:
        return super().filters() | {
            "line": one_line,
            "paragraphs": self.paragraphs,
            "in_type_of": _in_type_of,
        }

    def escaped(self, text: str) -> str:
        return self.emphasised(text, "")

    def emphasised(self, text: str, emphasis: str) -> str:
        marks = "".join(xml for mark, xml in _EMPHASES.items() if mark in emphasis)
        style = marks and f"<w:rPr>{marks}</w:rPr>"
        return f'<w:r>{style}<w:t xml:space="preserve">{escape(one_line(text), False)}</w:t></w:r>'

    def formula(self, runs: Sequence[Run], place: Place) -> str:
        return self.escaped("\u200b").join(f"<m:oMath>{omml(run.row)}</m:oMath>" for run in runs)

    def display(self, head: Row, lines: Sequence[Run]) -> str:
        rows = [[*head, *lines[0].row], *(line.row for line in lines[1:])]
        start = f"{_BODY}</w:pPr><m:oMathPara><m:oMath>"
        return "".join(f"{start}{omml(row)}</m:oMath></m:oMathPara></w:p>" for row in rows)

    def picture(self, figure: Figure, centimetres: float) -> str:
        _, wide, high = svg.drawing(figure)
        across = centimetres * _EMUS_A_CENTIMETRE
        size = f'cx="{across:.0f}" cy="{across * high / wide:.0f}"'
        return _PICTURE.format(
            size=size, alt=escape(one_line(figure.alt)), name=self._file_name(figure)
        )

    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        # Word's type is wider than ours, so a table takes what it can of the page.
        wanted = sum(band.widths) + GUTTER * len(band.widths)
        em = 20 * self.page.size * band.scale * min(_WIDER, band.room / wanted)
        twips = [round(em * (own + GUTTER)) for own in band.widths]
        columns = "".join(f'<w:gridCol w:w="{own}"/>' for own in twips)
        style = "Cell" if band.scale == 1 else "SmallCell"
        start = f'<w:tc><w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
        written = [
            f'<w:tbl><w:tblPr><w:tblStyle w:val="Table"/>'
            f'<w:tblW w:w="{sum(twips)}" w:type="dxa"/>'
            f'<w:jc w:val="center"/></w:tblPr><w:tblGrid>{columns}</w:tblGrid>'
        ]
        for number, row in enumerate(rows):
            written.append(
                f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * (not number)}</w:trPr>"
            )
            written += [f"{start}{self.NEW_LINE.join(cell)}</w:p></w:tc>" for cell in row]
            written.append("</w:tr>")
        # Word would run two tables together.
        return "".join(written) + '</w:tbl><w:p><w:pPr><w:pStyle w:val="Gap"/></w:pPr></w:p>'

    def paragraph(self, text: str, leads: bool, marker: str, level: int) -> str:
        layout = "<w:keepNext/>" * leads
        if level:
            layout += f'<w:ind w:left="{400 * level}" w:hanging="{400 * bool(marker)}"/>'
        elif text.startswith("<w:r><w:drawing>"):
            layout += '<w:jc w:val="center"/>'
        lead = marker and self.escaped(marker) + "<w:r><w:tab/></w:r>"
        return f"{_BODY}{layout}</w:pPr>{lead}{text}</w:p>"

    def paragraphs(
        self,
        markdown: str,
        figures: Mapping[str, Figure],
        style: str,
        before: str = "",
        after: str = "",
    ) -> str:
        """The text's paragraphs in `style`, with the runs `before` and `after` at its ends."""
        xml, empty = self.blocks(markdown, figures), f"{_BODY}</w:pPr></w:p>"
        if (before or after) and (
            not xml.startswith(_BODY) or "<m:oMathPara>" in xml.partition("</w:p>")[0]
        ):
            xml = empty * bool(before or not xml) + xml
        if after and xml.endswith(("</m:oMathPara></w:p>", '"Gap"/></w:pPr></w:p>')):
            xml += empty
        xml = xml.replace("</w:pPr>", f"</w:pPr>{before}", 1).replace('"BodyText"', f'"{style}"')
        return xml and f"{xml.removesuffix('</w:p>')}{after}</w:p>"
