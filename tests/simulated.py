"""Simulated students who fill answer sheets in, and the scanners and phones that copy them.

Everything follows from a seed. Lengths are millimetres.
"""

import io
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from byhand.formats.answer_sheets.filling import filled, fitting, spelled
from byhand.formats.answer_sheets.layout import frame_of, set_out
from byhand.record.answer_sheets import NO

STYLES = ("fill", "scribble", "tick", "cross")
# The reader was never tuned on these.
OTHER_STYLES = ("slash", "blob", "loops", "bars")
# What a student may do to a part. After the last four, no reading but a doubt is right.
UPSETS = (
    *("erased", "erased only", "faint", "crossed out", "crossed out only", "circled", "stray"),
    *("double", "unbubbled", "half bubbled", "first unbubbled"),
)
MUST_DOUBT = UPSETS[-4:]


def printed(path, index, dpi):
    with pdfium.PdfDocument(path) as document:
        return document[index].render(dpi / 72, grayscale=True).to_numpy().squeeze().copy()


class Pen(NamedTuple):
    style: str
    is_pencil: bool
    darkness: float
    width: float
    # How large its marks are beside a bubble, and how far from the centre they fall.
    size: float
    wobble: float


def some_pen(rng, style=None, is_pencil=None):
    is_pencil = rng.random() < 0.45 if is_pencil is None else is_pencil
    return Pen(
        style or rng.choice(STYLES, p=(0.45, 0.25, 0.15, 0.15)),
        is_pencil,
        rng.uniform(0.55, 0.8) if is_pencil else rng.uniform(0.68, 0.97),
        rng.uniform(0.4, 0.7) if is_pencil else rng.uniform(0.3, 0.55),
        rng.uniform(0.85, 1.15),
        rng.uniform(0.08, 0.25),
    )


class Sheet:
    """A printed page to write on. Places are in the sheet's frame."""

    def __init__(self, image, dpi, frame, rng):
        self.image, self.scale, self.rng = image.copy(), dpi / 25.4, rng
        self.origin = (np.array(image.shape[::-1]) / self.scale - (frame.width, frame.height)) / 2

    def _lay(self, layer, corner, pen, smudge=0):
        ink = layer.astype(np.float32) / 255 * pen.darkness * self.rng.uniform(0.9, 1.05)
        if pen.is_pencil:
            grain = self.rng.normal(1, 0.16, [int(n / self.scale * 8) + 1 for n in layer.shape])
            ink *= cv2.resize(grain.astype(np.float32), layer.shape[::-1])
        if smudge:
            ink = cv2.GaussianBlur(ink, (0, 0), smudge * self.scale)
        left, top = corner
        patch = self.image[top : top + len(ink), left : left + ink.shape[1]]
        patch[:] = patch * (1 - np.clip(ink[: len(patch), : patch.shape[1]], 0, 1))

    def draw(self, strokes, pen, smudge=0):
        strokes = [(np.asarray(stroke) + self.origin) * self.scale for stroke in strokes]
        points, room = np.vstack(strokes), 2 * self.scale
        corner = np.maximum(points.min(0) - room, 0).astype(int)
        # Drawn at twice the size, since a line's width must be whole pixels.
        layer = np.zeros(2 * (points.max(0) + room - corner).astype(int)[::-1], np.uint8)
        lines = [np.rint((stroke - corner) * 16).astype(np.int32) for stroke in strokes]
        cv2.polylines(layer, lines, False, 255, round(2 * pen.width * self.scale), shift=3)
        self._lay(cv2.resize(layer, None, fx=0.5, fy=0.5), corner, pen, smudge)

    def mark(self, centre, radius, pen, smudge=0):
        rng, reach = self.rng, radius * pen.size * self.rng.uniform(0.9, 1.1)
        if pen.style == "fill":
            turns = np.linspace(0, 1, 120)
            angles = turns * 2 * np.pi * radius / pen.width * rng.uniform(1.1, 1.6)
            strokes = [np.c_[np.cos(angles), np.sin(angles)] * 0.9 * turns[:, None]]
        elif pen.style == "scribble":
            heights = np.linspace(-0.8, 0.8, rng.integers(5, 10))
            strokes = [np.c_[np.sqrt(1 - heights**2) * (-1) ** np.arange(len(heights)), heights]]
        elif pen.style == "tick":
            strokes = [np.array([(-0.7, -0.05), (-0.2, 0.6), (0.3, -0.3), (1.05, -1.15)])]
        elif pen.style == "slash":
            strokes = [np.array([(-0.75, 0.8), (0, 0), (0.75, -0.8)])]
        elif pen.style == "blob":
            strokes = [rng.uniform(-0.5, 0.5, (14, 2))]
        elif pen.style == "loops":
            angles = np.linspace(0, rng.uniform(15, 25), 60)
            strokes = [0.5 * np.c_[np.cos(angles) + np.linspace(-1, 1, 60), 1.3 * np.sin(angles)]]
        elif pen.style == "bars":
            strokes = [np.array([(-0.8, y), (0.8, y)]) for y in (-0.5, 0, 0.5)]
        else:
            strokes = [np.array([(-0.85, way), (0, 0), (0.85, -way)]) for way in (-0.85, 0.85)]
        angle = rng.uniform(0, np.pi) if pen.style == "scribble" else rng.normal(0, 0.18)
        turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        centre, shake = centre + rng.normal(0, pen.wobble, 2), 0.03 if pen.style == "fill" else 0.1
        self.draw(
            [centre + (s + rng.normal(0, shake, s.shape)) @ turn * reach for s in strokes],
            pen,
            smudge,
        )

    def write(self, text, corner, box, pen):
        centre = corner + np.array([box.x + box.width / 2, box.y + box.height / 2])
        centre += self.rng.normal(0, 0.3, 2)
        for place, character in enumerate(text):
            middle = centre + np.array([3.2 * (place - (len(text) - 1) / 2), 0])
            shape = np.array(_GLYPHS.get(character, _GLYPHS["8"]), float).reshape(-1, 2)
            shape = (shape - (1, 2) + self.rng.normal(0, 0.1, shape.shape)) * pen.size
            self.draw([middle + shape], pen)


_GLYPHS = {
    "0": (1, 0, 0, 1, 0, 3, 1, 4, 2, 3, 2, 1, 1, 0),
    "1": (1, 0, 1, 4),
    "2": (0, 1, 1, 0, 2, 1, 0, 4, 2, 4),
    "3": (0, 0, 2, 1, 1, 2, 2, 3, 0, 4),
    "4": (1.5, 4, 1.5, 0, 0, 3, 2, 3),
    "5": (2, 0, 0, 0, 0, 2, 2, 2.5, 1.5, 4, 0, 4),
    "6": (2, 0, 0, 2, 0, 4, 2, 4, 2, 2, 0, 2.5),
    "7": (0, 0, 2, 0, 0.5, 4),
    "8": (2, 0, 0, 0.5, 2, 3.5, 0, 4, 2, 0),
    "9": (2, 2, 0, 1.5, 1, 0, 2, 0.5, 1.5, 4),
    ".": (1, 3.5, 1.1, 3.6),
    "/": (2, 0, 0, 4),
    "-": (0, 2, 2, 2),
}


def _some_entries(rng, asked, panels):
    """The key, a named mistake, or whatever the bubbles allow; perhaps with blanks."""
    chance, fields = rng.random(), asked.form.fields
    entries = fitting(asked, panels[0])
    if chance < 0.06:
        return [""] * len(fields)
    if chance < 0.5 and panels[0].holds == "number":
        digits = ["".join(map(str, rng.integers(0, 10, rng.integers(1, 4)))) for _ in fields]
        ends = ("", "", ".5", ".07", "/3", "/41") if asked.form.style == "number" else ("",)
        entries = ["-" * (rng.random() < 0.2) + own + rng.choice(ends) for own in digits]
        # A minus sign takes a box, so a number that fills the grid has none.
        entries = [own[-len(panels[0].boxes) :] for own in entries]
        if not panels[0].has_sign:
            entries = [own[: len(panels[0].boxes)] for own in digits]
    elif chance < 0.5:
        options = ([o.typed for o in field.options] or ["x", ""] for field in fields)
        entries = [str(rng.choice(own)) for own in options]
    return [entry * (rng.random() > 0.03) for entry in entries]


def _upset(sheet, upset, pen, corner, panel, fill):
    """Does it to one panel, and returns the marks that are still to be made as usual."""
    rng, radius, centres = sheet.rng, panel.radius, list(fill.centres)
    if upset.endswith("bubbled"):
        return {"half bubbled": centres[:-1], "first unbubbled": centres[1:]}.get(upset, [])
    if upset in ("faint", "circled"):
        centre = centres.pop(rng.integers(len(centres)))
    else:
        is_alone = upset.endswith("only") or upset == "stray"
        lines = [x for x in panel.lines if is_alone != bool({*x.centres} & {*centres})]
        spare = [centre for line in lines for centre in line.centres if centre not in centres]
        centre = spare[rng.integers(len(spare))]
    centre = corner + centre
    if upset.startswith("erased"):
        rubbed = pen._replace(is_pencil=True, darkness=rng.uniform(0.05, 0.3))
        sheet.mark(centre, radius, rubbed, smudge=rng.uniform(0.15, 0.5))
    elif upset == "faint":
        sheet.mark(centre, radius, pen._replace(is_pencil=True, darkness=rng.uniform(0.2, 0.4)))
    elif upset == "circled":
        angles = np.linspace(0, 6.5, 30) + rng.uniform(0, 6)
        ring = np.c_[np.cos(angles), np.sin(angles)] * radius * rng.uniform(1, 1.6)
        sheet.draw([centre + rng.normal(0, 0.2, 2) + ring], pen)
    elif upset == "stray":
        way = np.array([np.cos(angle := rng.uniform(0, np.pi)), np.sin(angle)])
        ends = [way * -rng.uniform(9, 25), way * rng.uniform(9, 25)]
        sheet.draw([centre + rng.normal(0, 0.4, 2) + ends], pen)
    else:
        sheet.mark(centre, radius, pen)
    if upset.startswith("crossed"):
        arms = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * rng.uniform(1.4, 2) * radius
        sheet.draw(centre + arms + rng.normal(0, 0.25, arms.shape), pen)
    return centres


def _without_noes(panel, fill):
    """Those who skip the boxes skip the "No" of a tick too."""
    noes = [line.centres[-1] for line in panel.lines if NO in line.means]
    return fill._replace(centres=[centre for centre in fill.centres if centre not in noes])


def _can_do(upset, panel, fill, writes):
    marked = [line for line in panel.lines if {*line.centres} & {*fill.centres}]
    if upset.endswith("bubbled"):
        return writes and len(fill.written) > (upset == "half bubbled")
    if upset in ("faint", "circled"):
        return bool(marked)
    if upset.endswith("only") or upset == "stray":
        return len(marked) < len(panel.lines)
    return any(line.means[1:] for line in marked)


class Truth(NamedTuple):
    """What a student meant by a part: the cell, or None for words that a person must read."""

    text: str | None
    fields: int
    upset: str = ""
    # Whether nothing that the sheet asks for is left out: no row, no number and no writing.
    is_complete: bool = True


def sit(record, paper, images, dpi, rng, pen=None, upsets=(), rate=0.0, id=""):
    """Fills in a paper's printed pages. Returns them, and the truth by column heading."""
    pen, writes, pages, truths = pen or some_pen(rng), rng.random() < 0.85 or rate == 1, [], {}
    frame = frame_of(record)
    for image, items in zip(images, set_out(record, paper), strict=True):
        pages.append((sheet := Sheet(image, dpi, frame, rng)).image)
        for asked, group in groupby(items, lambda item: item.asked):
            corners, panels = zip(
                *((np.array([x.x, x.y]), x.drawn.panel) for x in group), strict=True
            )
            heading = f"{asked.problem.id}.{asked.part.name}" if asked else "id"
            if panels[0].holds == "writing":
                words = str(rng.integers(10 ** rng.integers(1, 8))) * (rng.random() < 0.7)
                sheet.write(words, corners[0], panels[0].boxes[0], pen)
                truths[heading] = Truth(None if words else "", 1, is_complete=bool(words))
                continue
            entries = _some_entries(rng, asked, panels) if asked else [id]
            fills = filled(asked, panels, entries) if asked else [spelled(panels[0], id)]
            if not writes:
                fills = list(map(_without_noes, panels, fills))
            upset, victim = "", rng.integers(len(panels))
            if asked and rng.random() < rate:
                upset = str(rng.choice(upsets))
                upset *= _can_do(upset, panels[victim], fills[victim], writes)
            for number, (corner, panel, fill) in enumerate(
                zip(corners, panels, fills, strict=True)
            ):
                centres = fill.centres
                if upset and number == victim:
                    centres = _upset(sheet, upset, pen, corner, panel, fill)
                for centre in centres:
                    sheet.mark(corner + centre, panel.radius, pen)
                for character, box in zip(fill.written * writes, panel.boxes, strict=False):
                    sheet.write(character, corner, box, pen)
            text = asked.form.text(entries) if asked else id
            has_ticks = NO in panels[0].lines[-1].means
            is_complete = (any if has_ticks else all)(entries)
            is_complete &= writes or not (has_ticks or panels[0].boxes)
            truths[heading] = Truth(text, len(entries), upset, is_complete)
    return pages, truths


MISHAPS = ("streak", "gap", "blot", "stain", "glare", "corner", "slip", "smear", "reverse", "dirt")


def spoiled(rng, image, dpi, mishap):
    """Something that befalls a page before or as it is copied."""
    (height, width), mm, image = image.shape, dpi / 25.4, image.copy()
    x, y = int(rng.uniform(0.1, 0.9) * width), int(rng.uniform(0.25, 0.7) * height)
    side = image if rng.random() < 0.5 else image.T
    at = int(rng.uniform(0.1, 0.7) * len(side))
    if mishap == "streak":
        # Dirt on the glass of a feeder.
        band = side[at : at + int(rng.uniform(0.15, 1.5) * mm) + 1]
        band[:] = np.minimum(band, rng.integers(0, 190))
    elif mishap == "gap":
        side[at : at + int(rng.uniform(0.3, 5) * mm)] = 255
    elif mishap == "slip":
        # The feeder lets the page jump.
        side[at:] = np.roll(side, int(rng.uniform(3, 7) * rng.choice((-1, 1)) * mm), 0)[at:]
    elif mishap == "corner":
        cv2.circle(image, (rng.choice((0, width)), rng.choice((0, height))), int(29 * mm), 255, -1)
    elif mishap == "reverse":
        # The other side shows through.
        back = cv2.GaussianBlur(image[:, ::-1], (0, 0), 0.3 * mm) / 255
        image = _bytes(image * (1 - rng.uniform(0.05, 0.25) * (1 - back)))
    elif mishap == "dirt":
        for spot in rng.integers(0, (width, height), (500, 2)):
            cv2.circle(image, spot, int(rng.uniform(0.05, 0.45) * mm), int(rng.integers(150)), -1)
    else:
        reach = rng.uniform(1, 6) if mishap == "blot" else rng.uniform(5, 30)
        mask = cv2.circle(np.zeros(image.shape, np.float32), (x, y), int(reach * mm), 1, -1)
        mask = cv2.blur(mask, [int((4 if mishap == "glare" else 0.4) * mm)] * 2)
        other = {
            "blot": lambda: 30,
            "stain": lambda: image * rng.uniform(0.5, 0.9),
            "glare": lambda: 255 - (255 - image) * rng.uniform(0, 0.5),
            "smear": lambda: cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 1) * mm),
        }[mishap]()
        image = _bytes(image * (1 - mask) + other * mask)
    return image


def _noisy(rng, image, strength):
    tile = rng.normal(0, strength, (509, 521)).astype(np.float32)
    height, width = image.shape
    return image + np.tile(tile, (height // 509 + 1, width // 521 + 1))[:height, :width]


def _bytes(image):
    return np.clip(image, 0, 255).astype(np.uint8)


def scanned(rng, image, dpi, mode="grey", turn=None, shrink=None, skew=2.5):
    """Through a printer that may shrink the page, and a feeder that skews and stretches it."""
    height, width = image.shape
    shrink = shrink or (rng.uniform(0.88, 0.97) if rng.random() < 0.4 else 1)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-skew, skew), shrink)
    matrix[1] *= rng.uniform(0.992, 1.008)
    matrix[:, 2] += rng.normal(0, 1, 2) * dpi / 25.4
    image = cv2.warpAffine(image, matrix, (width, height), borderValue=255)
    for _ in range(rng.integers(0, 40)):
        at = int(rng.integers(width)), int(rng.integers(height))
        cv2.circle(image, at, int(rng.uniform(0.03, 0.16) * dpi / 25.4), int(rng.integers(120)), -1)
    black, white, gamma = rng.uniform(5, 50), rng.uniform(225, 262), rng.uniform(0.85, 1.3)
    tones = (black + (white - black) * np.linspace(0, 1, 256) ** gamma).astype(np.float32)
    image = cv2.GaussianBlur(cv2.LUT(image, tones), (0, 0), rng.uniform(0.04, 0.09) * dpi / 25.4)
    image = _noisy(rng, image, rng.uniform(1, 6))
    image = np.rot90(image, rng.choice((0, 0, 2, 2, 1, 3)) if turn is None else turn)
    if mode == "black and white":
        return Image.fromarray(image > white * rng.uniform(0.6, 0.75))
    if mode == "colour":
        return Image.merge("RGB", [Image.fromarray(_bytes(image * x)) for x in (1, 0.97, 0.9)])
    return Image.fromarray(_bytes(image))


def photographed(rng, image, size=(2448, 3264), slant=0.0):
    """Curled, at an angle, on a table, under uneven light and the phone's own shadow.

    With a `slant`, one side is further from the phone, and is shorter by that share.
    """
    (height, width), (across, down) = image.shape, size
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    span = np.array([width, height]) * down / height * rng.uniform(0.72, 0.86)
    seen = corners - 0.5 + rng.uniform(-0.055, 0.055, (4, 2))
    if slant:
        far = rng.integers(4)
        seen[[far, (far + 1) % 4], far % 2] *= 1 - slant
    seen = seen * span + (across / 2, down / 2)
    back = cv2.getPerspectiveTransform(np.float32(seen), corners)
    x, y = np.meshgrid(*((np.arange(side // 16) + 0.5) * 16 for side in size))
    u, v = cv2.perspectiveTransform(np.dstack([x, y]), back).transpose(2, 0, 1)
    curl = rng.normal(0, 0.003, 4)
    u, v = (
        u + curl[0] * np.sin(np.pi * v) + curl[1] * np.sin(np.pi * u),
        v + curl[2] * np.sin(np.pi * u) + curl[3] * np.sin(1.5 * np.pi * v) / 2,
    )
    maps = [cv2.resize(np.float32(own), size) for own in (u * width, v * height)]
    image = cv2.remap(image, *maps, cv2.INTER_LINEAR, borderValue=int(rng.integers(30, 200)))
    light = 1 - rng.uniform(0, 0.35) * np.hypot(u - rng.random(), v - rng.random()) / 1.4
    edge = (u - rng.random()) * np.cos(angle := rng.uniform(0, 7)) + (v - 0.5) * np.sin(angle)
    light *= 1 - rng.uniform(0, 0.5) * (1 + np.tanh(edge / rng.uniform(0.005, 0.05))) / 2
    image = (20 + 0.85 * np.float32(image)) * cv2.resize(np.float32(light), size)
    image = _noisy(rng, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.7, 1.6) * down / 3264), 4)
    return Image.fromarray(_bytes(np.rot90(image, rng.integers(4))))


def resaved(image, factor, how=Image.Resampling.BOX):
    """A scan as a mail program or a PDF compressor leaves it, before it is saved again."""
    size = [round(side * factor) for side in image.size]
    return image.convert("L").resize(size, how)


def compressed(image, quality):
    image.save(file := io.BytesIO(), "JPEG", quality=int(quality))
    return file.getvalue()
