"""One continuous picture from the whole chip down to a single warp, and the camera that travels it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box, zoom
from scenes.kit.motion import lerp, part
from scenes.kit.theme import ACTIVE, BACKGROUND, Colour
from scenes.kit.warp import Warp
from scenes.pictures.anatomy.die import MEMORY_GAP, MEMORY_WIDTH, Die, die_in
from scenes.pictures.anatomy.multiprocessor import (
    GREY,
    PARTITION,
    PARTITIONS,
    SM,
    Partition,
    nested,
    partition_box,
    placed,
    shell,
)
from video.drawing.shapes import HEIGHT, WIDTH
from video.moment import Moment

DIE_ROOM = STAGE.inset(MEMORY_WIDTH + MEMORY_GAP, 6)
AT_CHIP, AT_SM, AT_PARTITION, AT_WARP = range(4)
VISITED = 3  # the partition that the camera enters
NEIGHBOURS = 0.35
FLIGHT = 2.6  # seconds from one stop to the next


def veil(c: Canvas, left: float) -> None:
    """Dims all that is drawn so far. Fading it would let covered shapes show through."""
    c.rect(Box(0, 0, WIDTH, HEIGHT), BACKGROUND, radius=0, opacity=1 - left)


@cache
def _visited_sm(sms: int) -> Box:
    die = die_in(DIE_ROOM, sms)
    aim = die.chip.at(0.62, 0.22)
    return min(die.sms, key=lambda box: abs(box.centre[0] - aim[0]) + abs(box.centre[1] - aim[1]))


class Tour(NamedTuple):
    """`depth` runs from AT_CHIP to AT_WARP; between two stops the camera is on its way."""

    sms: int
    partition: Partition
    depth: float
    threads: float = 0  # how far the registers show the threads that hold them
    footer: float = 0  # the share of the stage's height to keep clear, at its foot

    @classmethod
    def of(cls, m: Moment, depth: float, threads: float = 0) -> "Tour":
        partition = Partition(
            m.fact("slots", int),
            m.fact("warp_size", int),
            m.fact("lanes", int | None),
            m.fact("tensor_cores", int),
        )
        return cls(m.fact("sms", int), partition, depth, threads)

    @property
    def die(self) -> Die:
        return die_in(DIE_ROOM, self.sms)

    @property
    def sm(self) -> Box:
        return _visited_sm(self.sms)

    @property
    def warp_slot(self) -> int:
        return self.partition.slots // 2

    def stops(self) -> list[Box]:
        partition = placed(partition_box(VISITED), SM, self.sm)
        warp = placed(self.partition.slot(self.warp_slot), PARTITION, partition)
        return [STAGE, self.sm.scaled(1.02), partition.scaled(1.02), warp]

    def view(self) -> Box:
        stop = min(int(self.depth), AT_PARTITION)
        view = zoom(self.stops()[stop], self.stops()[stop + 1], self.depth - stop)
        return view.scaled(1 / (1 - self.footer))._replace(top=view.top)

    @contextmanager
    def on_sm(self, c: Canvas) -> Iterator[None]:
        with c.camera(self.view()), nested(c, SM, self.sm):
            yield

    @contextmanager
    def on_partition(self, c: Canvas, index: int = VISITED) -> Iterator[None]:
        with self.on_sm(c), nested(c, PARTITION, partition_box(index)):
            yield

    def warp(self, c: Canvas) -> Warp:
        """The visited warp, where the camera now has it."""
        with self.on_partition(c):
            box = c.on_screen(self.partition.slot(self.warp_slot))
        return Warp(box, self.partition.warp_size, box.width / 224)

    def draw_chip(self, c: Canvas) -> None:
        with c.camera(self.view()), c.fade(self.depth < 1.5):
            self.die.frame(c)
            self.die.miniatures(c, self.threads, 1 - part(self.depth, 0.15, 0.45))
            self.die.memory(c)
        veil(c, lerp(1, NEIGHBOURS, part(self.depth, 0.3, 0.95)) * (1 - part(self.depth, 1, 1.5)))

    def draw(self, c: Canvas, lit: Mapping[str, float], rows: Mapping[int, Colour] | None = None) -> None:
        """`lit` greys the visited partition's parts, and `rows` colours its registers."""
        self.draw_chip(c)
        held = dict.fromkeys(range(self.partition.slots), GREY.mix(ACTIVE, self.threads))
        close, around = part(self.depth, 1.1, 1.6), 1 - part(self.depth, 1.5, 1.95)
        others = dict.fromkeys(("registers", "cores", "tensor"), 1 - close)
        with c.fade(part(self.depth, 0.05, 0.3)):
            with self.on_sm(c), c.fade(around):
                shell(c, 1 - close)
            for index in PARTITIONS:
                with self.on_partition(c, index):
                    if index == VISITED:
                        self.partition.draw(c, lit, rows or held)
                    else:
                        with c.fade(around):
                            self.partition.draw(c, others, held)

    def draw_warp(self, c: Canvas) -> None:
        """Near the last stop, the visited warp stands out from all else."""
        veil(c, lerp(1, 0.2, part(self.depth, 2.2, 2.9)))
        with c.fade(part(self.depth, 2, 2.3)):
            self.warp(c).draw(c, range(self.partition.warp_size), name="thread")
