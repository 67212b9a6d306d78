"""One SM's innermost pipe: the floats that it brings in a cycle, and the CUDA cores that they feed."""

import math
from typing import NamedTuple

from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp
from scenes.kit.pipes import pipe_walls, station_box
from scenes.kit.theme import COMPUTE, IDLE, INK, LARGE, MATRIX_A, MATRIX_B, SHARED
from video.moment import Moment

CORES = Box(1280, 240, 540, 540)
PIPE = Box(380, CORES.top, 870, CORES.height)
STORE = Box(STAGE.left, PIPE.top - 18, PIPE.left - STAGE.left, PIPE.height + 36)
HEADLINE = PIPE.at(0.5, 0, dy=-66)
ABREAST, CYCLES = 2, 5  # columns of floats in one cycle's batch, and batches in the pipe
CYCLE_SECONDS = 1.4


def reads(c: Canvas, each: float, at: Point, before: str = "") -> None:
    words = f"{before}{plural(each, 'read')} for each FMA"
    c.text(words, at, 56, INK, "centre", font="bold", name="per-fma")


class Sm(NamedTuple):
    floats: int
    cores: int

    def light(self, c: Canvas, box: Box, each: float, lit: float) -> int:
        """The cores, of which as many work as the pipe can feed at `each` reads an FMA. Returns that many."""
        side, fed = math.isqrt(self.cores), min(round(self.floats / each), self.cores)
        for core in range(self.cores):
            column, row = divmod(core, side)
            cell = box.cell(row, column, side, side, box.width / 60)
            if core < fed:
                c.rect(cell, IDLE.mix(COMPUTE, clamp(lit * fed - core)), radius=6)
            else:
                c.rect(cell, IDLE, radius=6, opacity=1 - lit)
                with c.fade(lit):
                    waste(c, cell)
        return fed

    def draw(self, c: Canvas, m: Moment, each: float, counted: float, lit: float, renamed: float = 0) -> None:
        """The store is the L1 cache, until it is `renamed` shared memory."""
        carried = min(round(self.cores * each), self.floats)
        pipe_walls(c, PIPE, "smem")
        self._batches(c, carried, m.loop(CYCLE_SECONDS))
        with c.appear(counted):
            words = f"{carried} floats a cycle"
            c.text(words, PIPE.at(0.5, 1, dy=56), 48, SHARED, "centre", font="bold", name="carried")
        station_box(c, STORE, "smem")
        with c.fade(abs(1 - 2 * renamed)):
            for word, dy in zip(
                ("shared", "memory") if renamed > 0.5 else ("L1", "cache"), (-30, 30), strict=True
            ):
                c.text(word, STORE.at(0.5, 0.5, dy=dy), 52, SHARED, "centre", font="bold")
        fed = self.light(c, CORES, each, lit)
        c.text("one SM's CUDA cores", CORES.at(0.5, 0, dy=-66), LARGE, COMPUTE, "centre")
        with c.appear(lit):
            words = f"{fed} of {self.cores} fed"
            c.text(words, CORES.at(0.5, 1, dy=56), 48, COMPUTE, "centre", font="bold", name="fed")

    def _batches(self, c: Canvas, carried: int, phase: float) -> None:
        """Pairs of a float from A and one from B, end to end, which fill the pipe's width from below."""
        rows, pitch = self.floats // ABREAST, PIPE.width / CYCLES
        side, length = PIPE.height / rows, pitch / ABREAST
        for batch in range(-1, CYCLES):
            for place in range(carried):
                row, column = divmod(place, ABREAST)
                start = PIPE.left + (batch + phase) * pitch + column * length
                left, right = max(start, PIPE.left), min(start + length - 4, PIPE.right)
                if left < right:
                    cell = Box(left, PIPE.bottom - (row + 1) * side + 2, right - left, side - 4)
                    c.rect(cell, MATRIX_B if column else MATRIX_A, radius=4)
