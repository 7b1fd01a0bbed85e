"""Reads and grades a QTI 1.2 package as Canvas does. It shares no code with the exporter."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree
from zipfile import ZipFile


def _holds(condition, responses):
    """By the rules of QTI. `responses` has a set of texts for each response."""
    tag = condition.tag.partition("}")[2]
    if tag in ("conditionvar", "and", "or", "not"):
        inner = [_holds(child, responses) for child in condition]
        return any(inner) if tag == "or" else not all(inner) if tag == "not" else all(inner)
    given = responses[condition.get("respident")]
    if tag == "varequal":
        return condition.text in given
    # Canvas reads a bound as a float, and then compares decimals.
    entry, bound = Decimal(*given), Decimal(repr(float(condition.text)))
    return {"vargte": entry >= bound, "varlte": entry <= bound}[tag]


class Item:
    def __init__(self, node):
        self.node, self.title = node, node.get("title")
        fields = {
            x.findtext("{*}fieldlabel"): x.findtext("{*}fieldentry")
            for x in node.iterfind(".//{*}qtimetadatafield")
        }
        self.type = fields["question_type"].removesuffix("_question")
        self.points = float(fields["points_possible"])
        self.text = node.findtext("{*}presentation/{*}material/{*}mattext")
        self.feedback = {
            x.get("ident"): x.findtext(".//{*}mattext") for x in node.iterfind("{*}itemfeedback")
        }
        # The identifier and text of each option, by response.
        self.options = {
            response.get("ident"): {
                x.get("ident"): x.findtext(".//{*}mattext")
                for x in response.iterfind(".//{*}response_label")
            }
            for response in node.iterfind(".//{*}response_lid")
        }
        self.conditions = [
            x for x in node.iterfind(".//{*}respcondition") if x.find(".//{*}other") is None
        ]

    def _score(self, responses):
        return sum(
            float(x.findtext("{*}setvar", "0"))
            for x in self.conditions
            if _holds(x.find("{*}conditionvar"), responses)
        )

    def accepts(self, entries):
        """Whether these get full marks: one for each blank, with choices given by position."""
        if self.type == "numerical":
            (entry,) = entries
            given = {"response1": {str(Decimal(entry).quantize(Decimal("0.0001"), ROUND_HALF_UP))}}
            # Every condition counts as right, whatever score it sets.
            return any(_holds(x.find("{*}conditionvar"), given) for x in self.conditions)
        if self.type == "short_answer":
            return entries[0] in [x.text for x in self.node.iterfind(".//{*}varequal")]
        if self.type == "fill_in_multiple_blanks":
            pairs = zip(self.options.values(), entries, strict=True)
            return all(entry in options.values() for options, entry in pairs)
        picks = entries if self.type == "multiple_answers" else [[entry] for entry in entries]
        responses = {
            name: {list(options)[index] for index in picked}
            for (name, options), picked in zip(self.options.items(), picks, strict=True)
        }
        return self._score(responses) > 99.5


@dataclass
class Group:
    title: str
    pick: int
    points: float
    items: list


class Package:
    def __init__(self, path):
        with ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
            assert len(self.files) == len(archive.namelist())
        manifest = ElementTree.fromstring(self.files["imsmanifest.xml"])
        listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
        assert listed == self.files.keys() - {"imsmanifest.xml"}
        hrefs = {
            x.get("identifier"): x.find("{*}file").get("href")
            for x in manifest.iterfind(".//{*}resource")
        }
        quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']")
        meta = quiz.find("{*}dependency").get("identifierref")
        self.meta = ElementTree.fromstring(self.files[hrefs[meta]])
        self.assessment = ElementTree.fromstring(self.files[hrefs[quiz.get("identifier")]])[0]
        self.groups = [
            Group(
                section.get("title"),
                int(section.findtext(".//{*}selection_number")),
                float(section.findtext(".//{*}points_per_item")),
                [Item(item) for item in section.iterfind("{*}item")],
            )
            for section in self.assessment.iterfind("{*}section/{*}section")
        ]
        self.items = [item for group in self.groups for item in group.items]
