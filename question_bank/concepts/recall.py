"""A short answer in the student's own words, judged against a model answer."""

from byhand import kit
from byhand.kit import Shape, part

from .concept import Concept, Given, shapes_of
from .dealing import deal
from .items import Prompt, prompts

_LEAST_PROMPTS = 3


class Recall(Concept[Given]):
    headline = "answer"
    shapes = shapes_of(1, 1, 1)
    # That of the narrowest variant.
    pool = (_LEAST_PROMPTS, _LEAST_PROMPTS)

    @classmethod
    def bank(cls) -> dict[str, Prompt]:
        return prompts()

    @classmethod
    def deal(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> Given:
        piles = [list(prompts().values())] * shape.points
        return Given(tuple(item.id for item in deal(rng, piles, shape, revealed, _LEAST_PROMPTS)))

    @part("text", marks=lambda s: 3 * len(s.items))
    def answer(self) -> str:
        if len(self.items) == 1:
            return str(self.items[0].answer)
        lettered = zip(self.letters(), self.items, strict=True)
        return " ".join(f"({letter.typed}) {prompt.answer}" for letter, prompt in lettered)
