"""The earlier interface of the types, until its last callers have moved."""

from functools import partial
from typing import Any

_EXACT = {"number", "numbers", "point", "points", "matrix", "direction"}
_PICKS = {"assignment", "groups", "truths", "selection", "choice", "choices", "order"}
_WHOLE = {"number", "count", "direction", "groups", "choice", "line", "expression", "text"}


class Older:
    is_exact = picks_clusters = False
    usual_items = ""

    def __init_subclass__(cls) -> None:
        name = cls.__name__.lower()
        cls.is_exact = name in _EXACT
        cls.picks_clusters = name in ("choice", "assignment", "groups")
        by_point = ("numbers", "assignment", "groups", "choices", "truths", "selection")
        cls.usual_items = "rows" if name == "points" else "points" * (name in by_point)

    def __getattr__(self: Any, name: str) -> Any:
        from byhand.answers import closeness, options
        from byhand.answers.asked import Asked
        from byhand.answers.expression import sampled

        if name.startswith("_") or name == "part":
            raise AttributeError(name)
        part, type = self.part, self.part.type

        def asked(key: Any) -> Any:
            made = Asked.__new__(Asked)
            vars(made).update(part=part, type=self, key=key, is_lettered=False)
            vars(made).update(value_form=self.form(key))
            return made

        known = {
            "is_numeric": type not in (*_PICKS, "text"),
            "is_scalar": type in ("number", "count"),
            "in_words": type == "text",
            "can_be_guessed": type in _PICKS,
            "is_yes_or_no": type in ("truths", "selection"),
            "has_entries": type not in _WHOLE,
            "shares_marks": type == "truths",
            "takes_options": type not in ("text", "choice", "truths", "selection"),
            "prepared": lambda typed: asked([[1]]).prepared(typed),
            "workable": lambda answer, key: asked(key).workable(answer),
            "is_near": partial(closeness.is_near, part),
            "is_rounding_of": partial(closeness.is_rounding_of, part),
            "is_misrounded": partial(closeness.is_misrounded, part),
            "right_entries": self.compare,
            "share": lambda answer, value: asked(value).share(answer, value),
            "entry_names": lambda key: asked(key).entry_names,
            "as_a_slip": partial(options.as_a_slip, part),
            "typed_rounded": lambda v: x if (x := self.typed(v, True)) != self.typed(v) else "",
            "measured": lambda value: [x if x is None else float(x) for x in sampled(part, value)],
            "bounds": lambda key: None,
            "is_plausible": lambda v, key, bounds: options.can_be_offered(asked(key), v, bounds),
            "as_options": lambda values: options.as_options(asked(values[0]), values),
        }
        if name not in known:
            raise AttributeError(name)
        return known[name]
