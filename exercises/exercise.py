"""What an exercise is, whatever it is printed on. In a paragraph, backticks mark code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random

from model.gpu import Gpu
from model.quantity import real
from narration.figures import number, singular

DIGITS = 3  # of an answer that is not a count
WORKING_DIGITS = 4
ROUNDING_TOLERANCE = 0.01
# Enough for rounding at every step, but less than the 7% between a GB and a GiB.
ESTIMATE_TOLERANCE = 0.03
TABLE_COLUMNS = 16


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Table:
    """Each row starts with its label."""

    rows: tuple[tuple[str, ...], ...]


Block = str | Code | Table


@dataclass(frozen=True)
class Amount:
    """`tolerance` is a share of the value. A count has none."""

    value: float
    unit: str = ""
    tolerance: float = 0

    @property
    def margin(self) -> float:
        return self.value * self.tolerance

    def __str__(self) -> str:
        written = number(float(self.value), DIGITS) if self.tolerance else number(self.value)
        about = "about " * (self.tolerance == ESTIMATE_TOLERANCE)
        unit = singular(self.unit) if written == "1" else self.unit
        return f"{about}{written}{' ' * (unit not in ('', '%', '×'))}{unit}"


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    right: str

    def __str__(self) -> str:
        return self.right


@dataclass(frozen=True)
class Part:
    """One question, worth one mark."""

    ask: str
    answer: Amount | Choice
    working: Sequence[Block]


@dataclass(frozen=True)
class Exercise:
    title: str  # of its kind
    setting: Sequence[Block]
    parts: Sequence[Part]


# Draws one variant, or None if the numbers that it drew would make a poor exercise.
Kind = Callable[[Gpu, Random], Exercise | None]


@dataclass(frozen=True)
class Subject:
    """A topic's exercises on one GPU. With the `rules` and `figures`, each can be solved by itself."""

    title: str
    kinds: Sequence[Kind]  # the easiest first
    rules: Sequence[str]
    figures: Mapping[str, str] = field(default_factory=dict)


def rounded(value: float, unit: str) -> Amount:
    return Amount(value, unit, ROUNDING_TOLERANCE)


def percentage(share: float) -> Amount:
    return rounded(100 * share, "%")


def estimate(value: float, unit: str) -> Amount:
    return Amount(value, unit, ESTIMATE_TOLERANCE)


def figure(value: float) -> str:
    """A given or a step of the working, with a digit more than the answer needs."""
    # 3.0746 gets another, or it would be seen to round to 3.08 beside an answer of 3.07.
    texts = (number(value, digits) for digits in count(WORKING_DIGITS))
    return next(text for text in texts if number(real(text), DIGITS) == number(float(value), DIGITS))


def tables(rows: Mapping[str, Iterable[int]]) -> list[Table]:
    """Long rows, cut to the width of a page."""
    cells = {label: [str(each) for each in row] for label, row in rows.items()}
    return [
        Table(tuple((label, *row[first : first + TABLE_COLUMNS]) for label, row in cells.items()))
        for first in range(0, max(map(len, cells.values())), TABLE_COLUMNS)
    ]


def runs(paragraph: str) -> list[tuple[str, bool]]:
    """Its pieces, and whether each is code."""
    return [(text, place % 2 == 1) for place, text in enumerate(paragraph.split("`")) if text]
