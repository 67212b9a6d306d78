"""One step of a tiled matrix multiply: two thin slices are loaded, and feed a whole square of results."""

import math
from typing import NamedTuple

from model.topics.roofline import Run, State
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, log_lerp
from scenes.kit.theme import BACKGROUND, COMPUTE, IDLE, LARGE, MATRIX_A, MATRIX_B, REGISTER
from video.moment import Step

DEPTH = 3  # slices of A and B in view
THINNEST_SLICE = 40
GAP = 18
FEWEST_CELLS = 6
THINNEST_CELL = 5


class TileStep(NamedTuple):
    """A corner of C, with A on its left and B above. It takes in more cells to hold the tile.

    `room` is C's when the slices are thinnest. Until then, it gives way so that their cells are square.
    """

    room: Box
    tile: float

    @classmethod
    def playing(cls, room: Box, step: Step[Run]) -> "TileStep":
        return cls(room, log_lerp(step.before.tile, step.after.tile, step.eased))

    @property
    def _cells(self) -> float:
        return max(FEWEST_CELLS, self.tile + math.sqrt(self.tile))

    @property
    def _slice(self) -> float:
        return max((self.room.width + DEPTH * THINNEST_SLICE) / (self._cells + DEPTH), THINNEST_SLICE)

    @property
    def results(self) -> Box:
        given = DEPTH * (self._slice - THINNEST_SLICE)
        return self.room.inset(given / 2).moved(given / 2, given / 2)

    @property
    def cell(self) -> float:
        return self.results.width / self._cells

    @property
    def square(self) -> Box:
        return self.results._replace(width=self.tile * self.cell, height=self.tile * self.cell)

    @property
    def a(self) -> Box:
        return self.results._replace(
            left=self.results.left - GAP - DEPTH * self._slice, width=DEPTH * self._slice
        )

    @property
    def b(self) -> Box:
        return self.results._replace(
            top=self.results.top - GAP - DEPTH * self._slice, height=DEPTH * self._slice
        )

    def slices(self, depth: float = DEPTH - 1) -> tuple[Box, Box]:
        side = self.square.width
        return (
            Box(self.a.left + depth * self._slice, self.a.top, self._slice, side),
            Box(self.b.left, self.b.top + depth * self._slice, side, self._slice),
        )

    def draw(self, c: Canvas, depth: float = DEPTH - 1, loaded: float = 1, lit: float = 1) -> None:
        for box in (self.a, self.b, self.results):
            c.rect(box, IDLE)
        for first, last, colour in zip(self.slices(0), self.slices(), (MATRIX_A, MATRIX_B), strict=True):
            c.rect(Box.spanning(first, last), colour.tint(0.55), opacity=loaded)
        for box, colour, name in zip(self.slices(depth), (MATRIX_A, MATRIX_B), "ab", strict=True):
            c.rect(box, colour, opacity=loaded, name=f"slice:{name}")
        c.rect(self.square, REGISTER, opacity=lit, name="tile")
        self._rule(c)
        c.text("A", self.a.at(0.3, 0, dy=-32), LARGE, MATRIX_A, "centre", font="bold")
        c.text("B", self.b.at(0, 0.2, -22), LARGE, MATRIX_B, "right", font="bold")

    def wires(self, c: Canvas, drawn: float) -> None:
        """A line from each loaded number through the results that use it. Each crossing is an FMA."""
        count, (a, b) = round(self.tile), self.slices()
        for place in range(count if drawn else 0):
            row, column = a.cell(place, 0, count, 1).centre, b.cell(0, place, 1, count).centre
            last = self.square.cell(count - 1, count - 1, count, count).centre
            for start, end in ((row, (last[0], row[1])), (column, (column[0], last[1]))):
                c.line([start, end], BACKGROUND, 5, drawn=drawn)
                c.dot(start, 8, BACKGROUND)
        for place in range(count if drawn else 0):
            for across in range(count):
                at = self.square.cell(place, across, count, count).centre
                c.dot(at, 20 * clamp(4 * drawn - 3), COMPUTE, BACKGROUND)

    def caption(self, c: Canvas, state: State) -> None:
        words = f"tile {state.tile} × {state.tile}"
        c.text(words, self.results.at(0.5, 1, dy=48), 48, REGISTER, "centre", font="bold", name="side")

    def _rule(self, c: Canvas) -> None:
        across, down = Box.spanning(self.a, self.results), Box.spanning(self.b, self.results)
        thickness = min(self.cell / 5, 4)
        with c.fade(clamp(self.cell / THINNEST_CELL - 0.4)):
            for line in range(1, int(self.results.width / self.cell) + 1):
                offset = line * self.cell
                c.line([across.at(0, 0, dy=offset), across.at(1, 0, dy=offset)], BACKGROUND, thickness)
                c.line([down.at(0, 0, offset), down.at(0, 1, offset)], BACKGROUND, thickness)
        for line in range(1, DEPTH):
            c.line([self.a.at(line / DEPTH, 0), self.a.at(line / DEPTH, 1)], BACKGROUND, 4)
            c.line([self.b.at(0, line / DEPTH), self.b.at(1, line / DEPTH)], BACKGROUND, 4)
