"""A close-up of one thread: a cell for each of its registers, in the rows in which they are handed out."""

from typing import NamedTuple

from model.mechanics.uneven import ceil_div
from model.topics.occupancy import Result
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import Box
from scenes.kit.motion import clamp
from scenes.kit.theme import ACTIVE, INK, PANEL, REGISTER
from scenes.pictures.occupancy.sm_tanks import RIM


class ThreadRegisters(NamedTuple):
    """They stack from the bottom of `box`, which has room for `most`."""

    box: Box
    result: Result
    most: int

    @property
    def across(self) -> int:
        return self.result.register_granule // self.result.lanes

    def cell(self, register: int) -> Box:
        rows, (row, column) = ceil_div(self.most, self.across), divmod(register, self.across)
        return self.box.inset(4).cell(rows - 1 - row, column, rows, self.across, 5)

    def draw(self, c: Canvas, count: float) -> None:
        c.rect(self.box.inset(-RIM), PANEL, ACTIVE, thickness=3, radius=10)
        for register in range(int(count + 0.999)):
            box = self.cell(register).scaled(clamp(count - register))
            c.rect(box, REGISTER, name=f"register:{register}")

    def extra(self, c: Canvas, box: Box) -> None:
        """The one register too many, wherever it is."""
        c.rect(box, INK, REGISTER, thickness=4)

    def unused(self, c: Canvas, count: int) -> None:
        """The rest of the last row."""
        for register in range(count, count + -count % self.across):
            waste(c, self.cell(register), name=f"unused:{register}")
