"""A tile of accumulators, with the column of A and the row of B that one step along K loads."""

import math
from itertools import product
from typing import NamedTuple

from model.topics.gemm import Result, Run
from scenes.kit.canvas import Canvas, Spans
from scenes.kit.layout import Box
from scenes.kit.motion import Point, clamp, pulse, stagger
from scenes.kit.number_cell import number_cell
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, INK, MATRIX_A, MATRIX_B, MUTED, REGISTER
from video.moment import Step

APART = 1.3  # cells from the first accumulator back to its edge


class Patch(NamedTuple):
    """Its sides may be fractions while it grows."""

    corner: Point
    pitch: float
    rows: float
    columns: float

    @property
    def box(self) -> Box:
        return Box(*self.corner, self.columns * self.pitch, self.rows * self.pitch)

    def cell(self, row: float, column: float) -> Box:
        x, y = self.corner
        return Box(x + column * self.pitch, y + row * self.pitch, self.pitch, self.pitch).inset(
            self.pitch / 24
        )

    def area(self, c: Canvas, worked: float = 0, name: str = "") -> None:
        """FMAs sweep across it, as far as `worked`."""
        rows, columns = math.ceil(self.rows), math.ceil(self.columns)
        for row, column in product(range(rows), range(columns)):
            cell = self.cell(row, column).scaled(min(self.rows - row, self.columns - column, 1))
            colour = REGISTER.mix(COMPUTE, stagger(worked, row + column, rows + columns - 1, 0.25))
            c.rect(cell, colour, radius=self.pitch / 12, name=name and f"{name}:area")

    def edges(self, c: Canvas, arrived: float = 1, name: str = "") -> None:
        away = -APART - 0.6 * (1 - arrived)
        for side, colour in ((self.rows, MATRIX_A), (self.columns, MATRIX_B)):
            for place in range(math.ceil(side)):
                cell = self.cell(place, away) if colour == MATRIX_A else self.cell(away, place)
                cell = cell.scaled(min(side - place, 1))
                c.rect(cell, colour, radius=self.pitch / 12, opacity=arrived, name=name and f"{name}:edge")

    def owner(self, c: Canvas) -> None:
        c.rect(self.box.inset(-self.pitch / 14), stroke=ACTIVE, thickness=6, radius=self.pitch / 8)


def block_of_patches(c: Canvas, box: Box, side: int, split: float) -> None:
    """`side` threads a side, whose one accumulator each becomes as many again."""
    for row, column in product(range(side), repeat=2):
        cell = box.cell(row, column, side, side, 12)
        c.rect(cell, ACTIVE, radius=12)
        inner = cell.inset(9)
        c.rect(inner, BACKGROUND, radius=6)
        patch = Patch(inner.at(0, 0), inner.width / side, 1 + (side - 1) * split, 1 + (side - 1) * split)
        patch.area(c)


def times_table(c: Canvas, patch: Patch, step: Step[Run], read_a: float, read_b: float) -> None:
    """The first outer product, in figures: each pair of numbers slides in to meet."""
    march, side = step.trace.result.march, int(patch.rows)
    for place in range(side):
        with c.fade(read_a):
            cell = patch.cell(place, -APART - 0.6 * (1 - read_a))
            number_cell(c, cell, march.a[place][0], MATRIX_A, 52, name=f"column:{place}")
        with c.fade(read_b):
            cell = patch.cell(-APART - 0.3 * (1 - read_b), place)
            number_cell(c, cell, march.b[0][place], MATRIX_B, 52, name=f"row:{place}")
    met = {
        cell: stagger(step.position, place, side**2, 0.2)
        for place, cell in enumerate(product(range(side), repeat=2))
    }
    for (row, column), t in met.items():
        state = step.trace.states[t == 1]
        number_cell(
            c, patch.cell(row, column), state.c[row][column], REGISTER, 52, name=f"product:{row}:{column}"
        )
    for (row, column), t in met.items():
        with c.fade(clamp(4 * pulse(t))):
            for source, colour in (
                (patch.cell(row, -APART), MATRIX_A),
                (patch.cell(-APART, column), MATRIX_B),
            ):
                c.dot(source.towards(patch.cell(row, column), t).centre, 22, colour, BACKGROUND)


def edge_sum(result: Result) -> Spans:
    sides = (str(result.tiling.tm), MATRIX_A), (" + ", MUTED), (str(result.tiling.tn), MATRIX_B)
    return [*sides, (f" = {result.patch_inputs} reads, {result.patch_multiply_adds} FMAs", INK)]
