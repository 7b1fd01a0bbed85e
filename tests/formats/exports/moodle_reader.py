"""Reads and grades Moodle XML by Moodle's rules. It shares no code with the exporter."""

import html
import re
from dataclasses import dataclass, field
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=|%-?\d+%)?(.+?)(?:(?<!\\)#(.*))?", re.DOTALL)
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")
TYPES = {
    "NUMERICAL": "number",
    "SHORTANSWER": "text",
    "MULTICHOICE": "menu",
    "MULTICHOICE_V": "radio",
    "MULTICHOICE_H": "radio",
    "MULTIRESPONSE": "ticks",
}


@dataclass
class Answer:
    text: str
    grade: float
    feedback: str
    tolerance: float = 0.0

    def covers(self, entry):
        # Moodle stores 14 digits, compares floats, and allows for their error.
        key = float(f"{float(self.text):.14g}")
        room = self.tolerance + 1e-14 * max(1, abs(key))
        # What follows the first number is taken for a unit, and ignored.
        number = re.match(r"[-+]?(\d+\.?\d*|\.\d+)", entry.replace(" ", ""))
        return bool(number) and key - room <= float(number[0]) <= key + room

    def spells(self, entry):
        pieces = (piece.replace("\\*", "*") for piece in re.split(r"(?<!\\)\*", self.text))
        return re.fullmatch(".*".join(map(re.escape, pieces)), entry.strip(), re.IGNORECASE)


@dataclass
class Gap:
    type: str
    weight: float
    answers: list

    def match(self, entry):
        """The first answer that fits. A choice is given by its position."""
        if self.type == "number":
            return next((answer for answer in self.answers if answer.covers(entry)), None)
        if self.type == "text":
            return next((a for a in self.answers if a.spells(entry)), None)
        return self.answers[entry]

    def grade(self, entry):
        if self.type == "ticks":
            net = sum(1 if self.answers[index].grade else -1 for index in entry)
            return max(0, net / sum(answer.grade for answer in self.answers))
        answer = self.match(entry)
        return answer.grade if answer else 0


@dataclass
class Question:
    type: str
    category: list
    name: str
    text: str
    solution: str
    marks: float
    node: ElementTree.Element
    gaps: list = field(default_factory=list)


def _unquoted(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")


def read_gap(weight, name, body):
    answers = []
    for alternative in re.split(r"(?<!\\)~", body):
        mark, text, feedback = ALTERNATIVE.fullmatch(alternative).groups("")
        grade = 1 if mark == "=" else int(mark.strip("%") or 0) / 100
        answer = Answer(_unquoted(text), grade, _unquoted(feedback))
        if name == "NUMERICAL":
            answer.text, tolerance = NUMBER.fullmatch(text).groups()
            answer.tolerance = float(tolerance)
        answers.append(answer)
    return Gap(TYPES[name], int(weight or 1), answers)


def _answers(node):
    return [
        Answer(
            answer.findtext("text"),
            float(answer.get("fraction")) / 100,
            answer.findtext("feedback/text"),
        )
        for answer in node.findall("answer")
    ]


def read(path):
    questions, category = [], []
    for node in ElementTree.parse(path).getroot():
        type = node.get("type")
        if type == "category":
            levels = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            category = [level.replace("//", "/").strip() for level in levels[2:]]
            continue
        texts = (node.findtext(f"{x}/text") for x in ("name", "questiontext", "generalfeedback"))
        question = Question(type, category, *texts, float(node.findtext("defaultgrade")), node)
        if type == "cloze":
            question.gaps = [read_gap(*found) for found in GAP.findall(question.text)]
        elif type == "multichoice":
            question.gaps = [Gap("radio", question.marks, _answers(node))]
        for gap in question.gaps:
            assert any(answer.grade == 1 for answer in gap.answers)
            assert gap.type in ("number", "text") or len(gap.answers) > 1
        questions.append(question)
    return questions
