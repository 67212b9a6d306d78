"""The chapter's formulas, each in symbols and worked for one case."""

from scenes.kit.formula import Formula, Words
from scenes.kit.layout import STAGE
from scenes.kit.motion import Point
from scenes.kit.theme import ACTIVE, COMPUTE, SHARED, STALL

FIRST_LINE, SECOND_LINE = (STAGE.left, 180), (STAGE.left, 290)
DIVISOR_AT = 1230, 200
PLACE_AT = STAGE.centre[0] + 60, 180


def bank_rule(bank: str, word: str, banks: int, at: Point, name: str, lit: bool = True) -> Formula:
    return Formula(
        "{bank} = {word} thick mod thick {banks}",
        at,
        anchor="left",
        lit=lit,
        name=name,
        bank=Words(bank, SHARED),
        word=Words(word, ACTIVE),
        banks=Words(str(banks), SHARED),
    )


def busiest_bank(passes: int) -> Formula:
    return Formula(
        "{passes} = {most} = {answer}",
        SECOND_LINE,
        anchor="left",
        lit=False,
        name="count",
        passes=Words("passes", STALL),
        most="most different words in one bank",
        answer=Words(str(passes), STALL),
    )


def divisor(passes: str, stride: str, banks: int, name: str) -> Formula:
    return Formula(
        "{passes} = gcd({stride}, {banks})",
        DIVISOR_AT,
        80,
        name=name,
        passes=Words(passes, STALL),
        stride=Words(stride, ACTIVE),
        banks=Words(str(banks), SHARED),
    )


def exclusive_or(row: str, name: str) -> Formula:
    return Formula(
        "{place} = {column} xor {row}",
        PLACE_AT,
        72,
        name=name,
        place=Words("place", SHARED),
        column=Words("column"),
        row=Words(row, COMPUTE),
    )
