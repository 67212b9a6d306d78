"""A GPU's chip: its true count of SMs around the L2 cache. The arrangement is schematic."""

import math
from functools import cache
from typing import NamedTuple

from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, part, pulse, towards
from scenes.kit.theme import ACTIVE, HBM, L2, LINE, PANEL
from scenes.pictures.anatomy.multiprocessor import (
    PARTITION,
    PARTITIONS,
    REGISTERS,
    SM,
    miniature,
    partition_box,
    placed,
)

RIM = 18
CACHE_BAND = 62
GAP = 0.11  # between SMs, as a share of their pitch
RAGGED = 0.91  # how much smaller the SMs may be drawn for the sake of a full last row
MEMORY_WIDTH = 180
MEMORY_GAP = 46
WIRES = 9


class Die(NamedTuple):
    chip: Box
    cache: Box
    sms: tuple[Box, ...]
    columns: int

    def frame(self, c: Canvas, cache_lit: float = 1) -> None:
        c.rect(self.chip, PANEL, LINE, thickness=3, radius=20, name="chip")
        c.rect(self.cache, L2.tint(0.2), L2, radius=8, opacity=cache_lit, name="cache")

    def miniatures(self, c: Canvas, threads: float = 0, lit: float = 1) -> None:
        c.reuse(_miniatures, self.sms, threads, lit)

    def from_centre(self, sm: int) -> float:
        """0 in the middle of the chip and 1 at its corners, for ripples."""
        middle = self.chip.centre
        return math.dist(self.sms[sm].centre, middle) / math.dist(self.chip.at(0, 0), middle)

    def scatter(self, c: Canvas, source: Box, t: float) -> None:
        """Copies of `source` fly out to the registers of every SM, and stay."""
        for sm, place in enumerate(self.sms if t else ()):
            for index in PARTITIONS:
                start = self.from_centre(sm) * 0.3 + index * 0.12
                flown = part(t, start, start + 0.34)
                home = placed(placed(REGISTERS, PARTITION, partition_box(index)), SM, place)
                box = Box.around(source.centre, 44, 30).towards(home, flown)
                c.rect(box, ACTIVE, radius=0, opacity=clamp(6 * flown))

    def sweep(self, c: Canvas, t: float) -> None:
        """A wave of work crosses the SMs from left to right."""
        for place in self.sms:
            start = (place.left - self.chip.left) / self.chip.width * 0.55
            c.rect(place, ACTIVE, opacity=clamp(2 * pulse(part(t, start, start + 0.45))))

    def memory_banks(self) -> list[Box]:
        reach, height = MEMORY_GAP + MEMORY_WIDTH / 2, self.chip.height * 0.8
        centres = self.chip.at(0, 0.5, -reach), self.chip.at(1, 0.5, reach)
        return [Box.around(centre, MEMORY_WIDTH, height) for centre in centres]

    def memory(self, c: Canvas, flow: float = 0) -> None:
        """The memory on either side, wired to the chip. As `flow` rises, data runs in along the wires."""
        for side, bank in enumerate(self.memory_banks()):
            for wire in range(WIRES):
                start = bank.at(1 - side, (wire + 1) / (WIRES + 1))
                end = self.chip.at(side, 0)[0], start[1]
                c.line([start, end], HBM.tint(0.7), 4)
                if 0 < flow < 1:
                    c.dot(towards(start, end, (flow * 6 + wire * 0.37) % 1), 8 * clamp(5 * pulse(flow)), HBM)
            c.rect(bank, HBM.tint(0.16), HBM, thickness=3, radius=12)


def _miniatures(c: Canvas, places: tuple[Box, ...], threads: float, lit: float) -> None:
    for place in places:
        miniature(c, place, threads, lit)


@cache
def die_in(room: Box, sms: int) -> Die:
    """The largest die that fits, in the middle of `room`."""
    tallness = (1 - GAP) * SM.height / SM.width + GAP

    def pitch_for(columns: int) -> float:
        down = (room.height - 2 * RIM - CACHE_BAND) / math.ceil(sms / columns) / tallness
        return min((room.width - 2 * RIM) / columns, down)

    columns = max(range(1, sms + 1), key=lambda count: pitch_for(count) * (RAGGED if sms % count else 1))
    rows, pitch = math.ceil(sms / columns), pitch_for(columns)
    gap, upper = pitch * GAP, math.ceil(rows / 2)
    inner = Box.around(room.centre, columns * pitch - gap, rows * pitch * tallness + CACHE_BAND - gap)
    first = Box(inner.left, inner.top, pitch - gap, pitch * tallness - gap)
    places = tuple(
        first.moved(column * pitch, row * pitch * tallness + CACHE_BAND * (row >= upper))
        for row, column in (divmod(sm, columns) for sm in range(sms))
    )
    band = Box(inner.left, inner.top + upper * pitch * tallness, inner.width, CACHE_BAND - gap)
    return Die(inner.inset(-RIM), band, places, columns)
