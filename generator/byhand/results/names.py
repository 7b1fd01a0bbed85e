"""Whether two ways of writing a name can be one person's."""

import unicodedata
from functools import lru_cache

# Letters whose stroke or ligature Unicode does not take apart, and marks that part no words.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys([*"'’‘`ʼʻ", *map(chr, range(0x300, 0x370))], "")
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Return the words of a name, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return tuple("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split())


def name_key(name: str) -> tuple[str, ...]:
    """Return something that is equal for one name in any order, case or accents."""
    return tuple(sorted(words_of(name)))


def run_together(words: tuple[str, ...]) -> set[str]:
    """Return a name's words with no spaces between, starting from each of them."""
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _shortens(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Tell whether each word of `short` is a word of `full`, or the initial of one."""
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        fits = [other for other in left if word in (other, other[0])]
        if not fits:
            return False
        left.remove(fits[0])
    return True


def agree(one: str, other: str) -> bool:
    """Tell whether two names can be one person's.

    A name may lose words, be cut to initials or lose its spaces. An empty name agrees with any.
    """
    a, b = words_of(one), words_of(other)
    return _shortens(a, b) or _shortens(b, a) or bool(run_together(a) & run_together(b))
