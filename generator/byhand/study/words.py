"""Phrases that the terminal and the browser share."""

from collections import Counter

from byhand.record.run import Settings
from byhand.study.memory import Result

_TOPIC_TITLES = {"lloyd": "Lloyd's algorithm", "kernel": "Kernel k-means", "own": "Own kinds"}

VERDICTS = {
    "right": "Right.",
    "follows": "Accepted.",
    "wrong": "Not yet.",
    "unreadable": "That cannot be read, so it costs nothing.",
}
ENDINGS: dict[Result, str] = {
    "clean": "Solved at the first try.",
    "hinted": "Solved with a hint.",
    "missed": "This one will come back, so that you can get it unaided.",
}


def topic_title(topic: str) -> str:
    return _TOPIC_TITLES.get(topic, topic.replace("-", " ").capitalize())


def course_title(name: str, settings: Settings) -> str:
    """A ready-made quiz that names no course goes by its own name."""
    return settings.course or topic_title(name)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def score_line(results: Counter[Result]) -> str:
    if not results:
        return "No problem answered yet"
    return f"{results['clean']} of {plural(results.total(), 'problem')} right at the first try"
