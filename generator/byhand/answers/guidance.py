"""How to type an answer. The examples are fixed, so that they tell nothing of the answer."""

from byhand.answers.labels import listing
from byhand.record.problem import LETTERS, Part
from byhand.writing.numbers import places_text


def is_lettered(part: Part) -> bool:
    """Whether the part is asked as multiple choice."""
    return part.typed in tuple(LETTERS) and part.shown.startswith(f"{part.typed}: ")


def _for_each(part: Part) -> str:
    names = [item.typed for item in part.items]
    if not names:
        return "for each"
    return "for " + (", ".join(names) if len(names) < 4 else f"each of {names[0]} to {names[-1]}")


def entry_help(part: Part) -> str:
    """One line of plain text."""
    if is_lettered(part):
        return "Type the letter of one option."
    each, options = _for_each(part), listing(part.options)
    decimals = f"exact or to {places_text(part.places or 0)}"
    sample = "13/97" if part.probability else "-47/9"
    # In one dimension a point is typed without brackets.
    in_brackets = part.typed.startswith("(") and "," in part.typed
    point = f"({sample}, ...)" if in_brackets else sample
    first = part.items[0].typed if part.items else "A"
    match part.type:
        case "number":
            return f"Type a number, {decimals}, such as {sample}."
        case "count":
            return "Type a whole number, such as 307."
        case "numbers" if part.open_ended:
            return f"Type the numbers in order with commas between, {decimals}: {sample}, ..."
        case "numbers":
            return f"Type a number {each} with commas between, {decimals}: {sample}, ..."
        case "point":
            return f"Type the point, {decimals}, such as {point}."
        case "points":
            return f"Type the values {each} with commas between, {decimals}: {point}, ..."
        case "assignment":
            return (
                f"Type a cluster number {each} with commas between, or sets: C1={{...}} C2={{...}}"
            )
        case "groups":
            return f"Type each group in braces, in any order: {{{first}, ...}} {{...}}"
        case "truths":
            return f"Type T or F {each}, in order; or name the true ones."
        case "selection":
            return f"Type each of {listing(part.items)} that applies, with commas between; or none."
        case "choice":
            return f"Type one of {options}."
        case "choices":
            return f"Type {options} {each}, with commas between."
        case "order":
            return f"Type all {len(part.options)} names from first to last, with commas between."
        case "line":
            return "Type an equation, such as 17x - 43y = 91."
        case "text":
            return "Answer in words, then compare with the model answer."
