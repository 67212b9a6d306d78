"""The inside of an SM and of one of its partitions, each on a sheet of its own that nests in the last."""

import math
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple

from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.layout import Box
from scenes.kit.ruling import rule
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, IDLE, LINE, PANEL, REGISTER, SHARED, Colour

SM = Box(0, 0, 1200, 720)
PARTITIONS = range(4)
QUARTERS = Grid(Box(20, 20, 1160, 590), 2, 2, 16)
SHARED_MEMORY = Box(20, 626, 1160, 74)

PARTITION = Box(0, 0, 1440, 722)
SCHEDULER = Box(50, 104, 150, 580)
REGISTERS = Box(250, 104, 690, 580)
CORES = Box(1000, 104, 394, 300)
TENSOR_CORE = Box(1000, 494, 394, 190)
SLOT_GAP = 6
CORE_ROWS = 4
GREY = IDLE.mix(LINE, 0.3)  # a part that is not being spoken of: faint yellow or amber would be muddy


def nested(c: Canvas, sheet: Box, place: Box) -> AbstractContextManager[None]:
    """Draw on `sheet`, and have it land in `place`."""
    return c.shift(place.left, place.top, place.width / sheet.width)


def placed(box: Box, sheet: Box, place: Box) -> Box:
    """Where a box on `sheet` lands when that is drawn in `place`."""
    return Box(*(side * place.width / sheet.width for side in box)).moved(place.left, place.top)


def partition_box(index: int) -> Box:
    return QUARTERS.cell(*divmod(index, 2))


@cache
def _down_one_side(side: int, *parts: Box) -> Box:
    return Box.spanning(
        *(placed(each, PARTITION, partition_box(side + row)) for each in parts for row in (0, 2))
    )


def miniature(c: Canvas, place: Box, threads: float = 0, lit: float = 1) -> None:
    """An SM from afar, with each part where a closer look will find it."""
    c.rect(place, BACKGROUND, LINE, thickness=1.5, radius=place.width / 50)
    with nested(c, SM, place):
        for side in (0, 1):
            c.rect(_down_one_side(side, REGISTERS), GREY.mix(ACTIVE, threads), radius=0)
            c.rect(_down_one_side(side, CORES, TENSOR_CORE), GREY.mix(COMPUTE, lit), radius=0)
        c.rect(Box.around(QUARTERS.box.at(0.5, 0.52), QUARTERS.box.width, 70), BACKGROUND, radius=0)
        c.rect(SHARED_MEMORY, GREY.mix(SHARED, lit), radius=0)


class Partition(NamedTuple):
    """A warp is a row of the registers, and a counter in the scheduler."""

    slots: int
    warp_size: int
    cores: int | None  # None where the count is unpublished
    tensor_cores: int

    def slot(self, index: float) -> Box:
        return REGISTERS.cell(index, 0, self.slots, 1, SLOT_GAP)

    def counter(self, index: float) -> Box:
        return Box.around((SCHEDULER.centre[0], self.slot(index).centre[1]), 90, 12)

    def core_boxes(self) -> list[Box]:
        if not self.cores:
            return [CORES]
        across = math.ceil(self.cores / CORE_ROWS)
        return [CORES.cell(*divmod(core, across), CORE_ROWS, across, 14) for core in range(self.cores)]

    def draw(self, c: Canvas, lit: Mapping[str, float], warps: Mapping[int, Colour], name: str = "") -> None:
        """`lit` greys the parts that it names. `warps` colours the rows in use, each named NAME:SLOT."""
        c.rect(PARTITION, PANEL, LINE, radius=24)
        c.rect(SCHEDULER.inset(0, -10), stroke=LINE, radius=12)
        c.rect(
            REGISTERS.inset(-10), stroke=GREY.mix(REGISTER, lit.get("registers", 1)), thickness=3, radius=12
        )
        for index in range(self.slots):
            called = f"{name}:{index}" if name and index in warps else ""
            c.rect(self.slot(index), warps.get(index, GREY), radius=0, name=called)
            c.rect(self.counter(index), GREY)
        rule(c, Grid(REGISTERS, 1, self.warp_size), PANEL, 3)
        for core in self.core_boxes():
            c.rect(core, GREY.mix(COMPUTE, lit.get("cores", 1)), radius=8)
        colour = GREY.mix(COMPUTE, lit.get("tensor", 1))
        for core in TENSOR_CORE.rows(self.tensor_cores, 12):
            c.rect(core, PANEL, colour, radius=12)
            for place in core.inset(20, 0).columns(3, 30):
                side = min(place.width, core.height * 0.7)
                matrix = Box.around(place.centre, side, side)
                c.rect(matrix, colour, radius=0)
                rule(c, Grid(matrix, 3, 3), PANEL, 4)


def shell(c: Canvas, shared_lit: float = 1) -> None:
    """An SM without its partitions."""
    c.rect(SM, BACKGROUND, LINE, thickness=3, radius=24)
    c.rect(SHARED_MEMORY, PANEL.mix(SHARED, 0.12 * shared_lit), GREY.mix(SHARED, shared_lit), radius=10)
