"""Classes as the options of a part, and as the names in a list."""

from byhand import kit


def class_options(labels: kit.ClassList) -> list[kit.Label]:
    return [kit.Label(label, labels.printed(label)) for label in labels.classes]


def class_items(labels: kit.ClassList) -> list[kit.Label]:
    """Names for a list that has an entry for each class."""
    return [
        kit.Label(f"class {label}", f"class {labels.printed(label)}") for label in labels.classes
    ]


def class_of_interest(labels: kit.ClassList) -> int:
    """The place of the class that a question asks about: the one called 1, or else the last."""
    classes = labels.classes
    return classes.index("1") if "1" in classes else len(classes) - 1
