"""Activations with a column of outliers, whose size SmoothQuant shares with that column's weight."""

from collections.abc import Sequence

from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.emphasis import outline
from scenes.kit.equation import Item, Term, equation
from scenes.kit.labels import credit, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import part
from scenes.kit.theme import BACKGROUND, INK, LARGE, MATRIX_A, MATRIX_B, MUTED, READ, STALL, Colour
from video.moment import Moment

Matrix = Sequence[Sequence[float]]

TAME = ((0.6, -0.9, 1.0, 0.3), (-0.3, 0.7, 0.8, -1.0), (0.9, 0.2, 0.9, -0.5))
WEIGHTS = (0.5, -0.8, 0.2, 0.7)
WILD, FACTOR = 2, 10  # the column of outliers, and what it is divided by
HIGHEST = 127  # of INT8
INPUTS, INTEGERS = Box(250, 250, 680, 330), Box(1150, 250, 680, 330)
WEIGHT_ROW = Box(INPUTS.left, 700, INPUTS.width, 104)


def draw(c: Canvas, m: Moment, wildness: int) -> None:
    wild, calm = _scaled(TAME, wildness), _scaled(TAME, wildness / FACTOR)
    smoothed, spiked, divided = m.cue("smoothed", 1), m.cue("spike", 1), m.cue("divided", 1)
    c.text("activations", INPUTS.at(0, 0, dy=-50), LARGE, MATRIX_A, font="bold")
    for row, band in enumerate(INPUTS.rows(len(TAME), 8)):
        c.text(f"token {row + 1}", band.at(0, 0.5, -24), READ, MUTED, "right")
    if m.passed("divided"):
        _changing(c, INPUTS, wild, calm, divided, MATRIX_A)
    else:
        _changing(c, INPUTS, TAME, wild, spiked, MATRIX_A)
    outline(c, _column(INPUTS).inset(6), spiked)
    with c.appear(m.cue("crushed")):
        c.arrow([INPUTS.at(1, 0.5, 30), INTEGERS.at(0, 0.5, -30)], MUTED, 6)
        c.text("rounded to INT8", INTEGERS.at(0, 0, dy=-50), LARGE, INK, font="bold")
        _changing(c, INTEGERS, _rounded(wild), _rounded(calm), smoothed, MATRIX_A, crushed=1 - smoothed)
        for words, colour, shown in (
            ("only a few levels", STALL, 1 - part(smoothed, 0, 0.5)),
            ("far more levels", INK, part(smoothed, 0.5, 1)),
        ):
            with c.fade(shown):
                c.text(words, INTEGERS.at(0.5, 1, dy=50), LARGE, colour, "centre", font="bold")
    with c.appear(m.cue("smoothing")):
        c.text("weights", WEIGHT_ROW.at(0, 0.5, -24), READ, MATRIX_B, "right")
        _changing(c, WEIGHT_ROW, [WEIGHTS], _scaled([WEIGHTS], FACTOR), m.cue("multiplied", 1), MATRIX_B)
    for cue, box, sign, colour in (
        ("divided", INPUTS, "÷", MATRIX_A),
        ("multiplied", WEIGHT_ROW, "×", MATRIX_B),
    ):
        with c.appear(m.cue(cue)):
            at = _column(box).at(0.5, 1, dy=50)
            c.text(f"{sign} {FACTOR}", at, 52, colour, "centre", font="bold", name=cue)
    with c.appear(m.cue("unchanged")):
        before = _product(wild[0][WILD], WEIGHTS[WILD], "before")
        after = _product(calm[0][WILD], WEIGHTS[WILD] * FACTOR, "after")
        equation(c, [*before, "=", *after], (INTEGERS.centre[0], WEIGHT_ROW.centre[1] + 20), 72)
    tag(c, "made-up values", STAGE.at(0, 1, dy=-26))
    credit(c, "After Xiao et al., SmoothQuant")


def _scaled(matrix: Matrix, factor: float) -> Matrix:
    return [[value * (factor if column == WILD else 1) for column, value in enumerate(row)] for row in matrix]


def _rounded(matrix: Matrix) -> Matrix:
    scale = max(abs(value) for row in matrix for value in row) / HIGHEST
    return [[round(value / scale) for value in row] for row in matrix]


def _column(box: Box) -> Box:
    return box.cell(0, WILD, 1, len(WEIGHTS), 8)


def _product(activation: float, weight: float, name: str) -> list[Item]:
    return [
        Term(number(activation), MATRIX_A, name=f"{name}:activation"),
        "×",
        Term(number(weight), MATRIX_B, name=f"{name}:weight"),
    ]


def _changing(
    c: Canvas, box: Box, before: Matrix, after: Matrix, t: float, colour: Colour, crushed: float = 0
) -> None:
    """Each figure that differs fades out, and its successor in."""
    for row, pair in enumerate(zip(before, after, strict=True)):
        for column, (old, new) in enumerate(zip(*pair, strict=True)):
            cell, spoilt = box.cell(row, column, len(before), len(WEIGHTS), 8), crushed * (column != WILD)
            c.rect(cell, BACKGROUND, colour, radius=8)
            with c.fade(spoilt):
                waste(c, cell.inset(6))
            with c.fade(1 if old == new else abs(2 * t - 1)):
                c.text(
                    number(old if t < 0.5 else new),
                    cell.centre,
                    38,
                    INK,
                    "centre",
                    font="bold",
                    plate=BACKGROUND,
                )
