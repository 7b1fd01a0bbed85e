"""One level for a whole quiz, as far as its questions can take it."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.papers.questions import Avoid, draw_questions
from byhand.papers.quiz import Quiz, Slot, adjusted, slots
from byhand.record.problem import Level


def _can_be_set(group: Sequence[Slot], quiz: Quiz, seed: int | str) -> bool:
    """Whether these questions have the parts that the quiz names, and data that suits them all."""
    question = group[0].question
    if not (question.data or question.ask or question.prompts or isinstance(question.marks, dict)):
        return True
    try:
        if question.data:
            from byhand.papers.groups import with_agreed_shapes

            group = with_agreed_shapes(group, quiz.settings.conventions, seed)
        draw_questions(group, quiz.settings, seed, Avoid(), ["1"])
    except InputError:
        return False
    return True


def at_level(
    quiz: Quiz, level: Level | None, bank: Bank, seed: int | str, notify: Callable[[str], None]
) -> Quiz:
    """Return the quiz at this level. A question that cannot be set at it keeps its own."""
    if not level:
        return quiz
    levelled = adjusted(quiz, level, choices=False)
    planned, kept = slots(levelled, bank, seed), list[str]()
    for _, neighbours in groupby(planned, lambda slot: slot.question.data or slot.id):
        if not _can_be_set(group := list(neighbours), quiz, seed):
            kept += [slot.id for slot in group]
    # The place in the quiz that each slot comes from.
    places = [place for place, listed in enumerate(quiz.questions) for _ in range(listed.count)]
    questions = list(levelled.questions)
    for place, slot in zip(places, planned, strict=True):
        if slot.id in kept:
            questions[place] = quiz.questions[place]
    if kept:
        notify(
            f"What the quiz asks in {', '.join(kept)} cannot be set at the level {level}, "
            "so it keeps the quiz's own level there."
        )
    return structs.replace(quiz, questions=tuple(questions))
