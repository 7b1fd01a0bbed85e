"""Phrases that the terminal and the browser share."""

from collections import Counter

from byhand.study.memory import Result

VERDICTS = {
    "right": "Right.",
    "follows": "Accepted.",
    "wrong": "Not yet.",
    "unreadable": "That cannot be read, so it costs nothing.",
    "unfinished": "That is not the whole answer yet, so it costs nothing.",
    "repeated": "That is the same answer, so it is not counted again.",
}
ALL_RIGHT_SO_FAR = "Your values on the way are right, so the slip is in what you did with them."
FOLLOWS_ON_THE_WAY = "This follows from your earlier values, as you gave them."
FILL_IN_THE_REST = "Give the other entries too."
ENDINGS: dict[Result, str] = {
    "clean": "Solved at the first try.",
    "hinted": "Solved with a hint.",
    "missed": "This one will come back, so that you can get it unaided.",
}


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def right_of(right: int, answers: int) -> str:
    return f"{right:,} of {answers:,} right" if answers else "no answer yet"


def score_line(results: Counter[Result]) -> str:
    if not results:
        return "No problem answered yet"
    return f"{results['clean']} of {plural(results.total(), 'problem')} right at the first try"
