"""A student, as a roster lists them and a paper names them."""

from typing import NamedTuple


class Student(NamedTuple):
    id: str
    name: str
