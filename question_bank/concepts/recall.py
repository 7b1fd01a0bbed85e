"""A short answer in the student's own words, judged against a model answer."""

from byhand import kit
from byhand.kit import part
from byhand.kit.bank_files import notation

from .concept import Concept, Given
from .dealing import Dealer
from .shapes import shapes_of


class Recall(Concept[Given]):
    headline = "answer"
    shapes = shapes_of(1, 1, 1)
    folders = ("prompts",)

    @classmethod
    def deal(cls, dealer: Dealer) -> Given:
        return Given(dealer.deal("prompts", dealer.shape.points))

    def _leads(self) -> list[str]:
        count = len(self.items)
        return [f"({letter.typed}) " for letter in kit.lettered(count)] if count > 1 else [""]

    def key_points(self) -> list[str]:
        led = zip(self._leads(), self.items, strict=True)
        return [lead + point for lead, prompt in led for point in prompt.key_points]

    def model_answer(self) -> str:
        led = zip(self._leads(), self.items, strict=True)
        return " ".join(lead + prompt.answer for lead, prompt in led)

    @part("text", marks=lambda s: 3 * len(s.items), key_points=key_points)
    def answer(self) -> str:
        """A value is the same for every course. The template shows it in the course's notation."""
        return notation({}, self.library.subjects).filled(self.model_answer())
