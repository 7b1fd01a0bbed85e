"""Functions that all the subject's templates may call."""

from byhand.maths.matrices import scaled

__all__ = ["scaled"]
