"""Brackets round a piece of TeX."""


def bracketed(text: str) -> str:
    """Round brackets, which grow if there is a fraction between them."""
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"
