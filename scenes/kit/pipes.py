"""The memory levels joined by pipes whose widths are their bandwidths, all to one scale.

A stream's thickness is its bytes a second on that same scale, and every packet moves at the same speed.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from model.mechanics.levels import Timing
from narration.figures import bandwidth
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.memory_map import COLOURS, NAMES
from scenes.kit.motion import Point, clamp, lerp, log_lerp, part
from scenes.kit.theme import COMPUTE, IDLE, INK, LARGE, PANEL, READ, Colour
from video.drawing.glyphs import text_width

STATIONS = tuple(COLOURS)
PIPES = STATIONS[:-1]  # each is named after the level that it leaves
TITLES = NAMES | {"hbm": "Main memory", "smem": "L1 and shared"}
AXIS = 532
WIDEST = (360, 420, 500, 630)  # the last pipe in view
STATION_WIDTH, LEAST_STATION = 84, 150
PACKET_PITCH, PACKET_HEIGHT, PACKET_SHARE = 52, 26, 0.72
PACKET_SECONDS = 0.7  # to move on by one pitch


def rates(timing: Timing) -> dict[str, float]:
    return {use.level: use.rate for use in timing.levels}


def packets(c: Canvas, band: Box, colour: Colour, phase: float, name: str = "") -> None:
    """A stream that fills `band`, moving right by one packet as `phase` goes round."""
    c.rect(band, IDLE, radius=0, name=name)
    for row, lane in enumerate(band.rows(max(round(band.height / PACKET_HEIGHT), 1), 4)):
        for packet in range(-1, math.ceil(band.width / PACKET_PITCH)):
            start = band.left + (packet + (phase + row * 0.38) % 1) * PACKET_PITCH
            left, right = max(start, band.left), min(start + PACKET_PITCH * PACKET_SHARE, band.right)
            c.rect(lane._replace(left=left, width=right - left), colour, radius=3)


def pipe_walls(c: Canvas, box: Box, level: str, dash: float = 0) -> None:
    c.rect(box, PANEL, radius=0, name=f"pipe:{level}")
    for edge, side in ((0, -1), (1, 1)):
        if dash:
            c.line([box.at(0, edge, dy=2 * side), box.at(1, edge, dy=2 * side)], COLOURS[level], 3, dash=dash)
        else:
            wall = Box.around(box.at(0.5, edge, dy=2.5 * side), box.width, 3)
            c.rect(wall, COLOURS[level], radius=0, name=f"wall:{level}:{edge}")


def station_box(c: Canvas, box: Box, level: str) -> None:
    c.rect(box, PANEL, COLOURS[level], thickness=4, radius=14, name=f"level:{level}")


def station_title(c: Canvas, box: Box, level: str) -> None:
    half = text_width(TITLES[level], READ, "bold") / 2
    at = min(max(box.centre[0], STAGE.left + half), STAGE.right - half), box.top - 36
    c.text(TITLES[level], at, READ, COLOURS[level], "centre", font="bold", name=f"title:{level}")


class Pipes(NamedTuple):
    """The first `reach` pipes fill the stage, but for its top left. A fraction pulls back to the next."""

    limits: Mapping[str, float | None]
    reach: float = len(PIPES)

    @classmethod
    def of(cls, timing: Timing, reach: float = len(PIPES)) -> "Pipes":
        return cls({use.level: use.bandwidth for use in timing.levels}, reach)

    @property
    def full(self) -> dict[str, float]:
        """Streams that fill every published pipe."""
        return {level: limit or 0 for level, limit in self.limits.items()}

    def in_view(self, level: str) -> float:
        """Of the pipe that leaves it."""
        return clamp(self.reach - STATIONS.index(level))

    def _limit(self, index: int) -> float:
        """An unpublished pipe is sketched between the outermost two."""
        first, last = self.limits[PIPES[0]] or 1, self.limits[PIPES[-1]] or 1
        return self.limits[PIPES[index]] or log_lerp(first, last, index / (len(PIPES) - 1))

    @property
    def _widest(self) -> float:
        return lerp(WIDEST[math.floor(self.reach) - 1], WIDEST[math.ceil(self.reach) - 1], self.reach % 1)

    @property
    def scale(self) -> float:
        near, far = self._limit(math.floor(self.reach) - 1), self._limit(math.ceil(self.reach) - 1)
        return self._widest / log_lerp(near, far, self.reach % 1)

    def _left(self, index: int) -> float:
        return STAGE.left + index * (STAGE.width - STATION_WIDTH) / self.reach

    def pipe(self, level: str) -> Box:
        index = PIPES.index(level)
        height, left = min(self._limit(index) * self.scale, self._widest), self._left(index) + STATION_WIDTH
        return Box(left, AXIS - height / 2, self._left(index + 1) - left, height)

    def station(self, level: str) -> Box:
        index = STATIONS.index(level)
        joined = (
            self.pipe(pipe).height * clamp(4 * self.in_view(pipe) + (pipe != level))
            for pipe in PIPES[max(index - 1, 0) : index + 1]
        )
        height = max(max(joined) + 36, LEAST_STATION)
        return Box(self._left(index), AXIS - height / 2, STATION_WIDTH, height)

    def draw(self, c: Canvas, streams: Mapping[str, float], phase: float = 0, flowing: float = 1) -> None:
        """`streams` are in bytes a second."""
        for level in PIPES:
            pipe = self.pipe(level)
            with c.fade(clamp(3 * self.in_view(level))):
                pipe_walls(c, pipe, level, 0 if self.limits[level] else 8)
                if self.in_view(level) and flowing and streams.get(level):
                    with c.fade(flowing):
                        packets(c, self.band(level, streams[level]), COLOURS[level], phase, f"stream:{level}")
        for before, level in zip((STATIONS[0], *PIPES), STATIONS, strict=True):
            with c.fade(clamp(3 * self.in_view(before))):
                station_box(c, self.station(level), level)
            with c.fade(part(self.in_view(before), 0.8, 1)):
                station_title(c, self.station(level), level)

    def band(self, level: str, rate: float) -> Box:
        pipe = self.pipe(level)
        return Box.around(pipe.centre, pipe.width, min(rate * self.scale, pipe.height))

    def below(self, level: str) -> Point:
        return self.pipe(level).at(0.5, 1, dy=38)

    def caption(self, c: Canvas, level: str, text: str, name: str) -> None:
        """Under a pipe, as NAME:LEVEL."""
        with c.fade(part(self.in_view(level), 0.8, 1)):
            c.text(text, self.below(level), 40, COLOURS[level], "centre", font="bold", name=f"{name}:{level}")

    def caption_limit(self, c: Canvas, level: str) -> None:
        limit = self.limits[level]
        self.caption(c, level, bandwidth(limit) if limit else "unpublished", "limit")

    def arithmetic(self, c: Canvas, busy: float) -> None:
        """The last station as a gauge of the time for which it works."""
        gauge = self.station("compute").inset(10)
        working = Box(gauge.left, gauge.bottom - gauge.height * busy, gauge.width, gauge.height * busy)
        with c.fade(clamp(3 * self.in_view(PIPES[-1]))):
            waste(c, gauge._replace(height=working.top - gauge.top))
            c.rect(working, COMPUTE, name="working")

    def mark(self, c: Canvas, bound: str, label: str = "bottleneck") -> None:
        """Rings the bottleneck."""
        if bound == "compute":
            ring = self.station(bound).inset(-8)
            at = STAGE.right - text_width(label, LARGE, "bold") / 2, ring.bottom + 32
        else:
            ring = self.pipe(bound).inset(8, -14)
            at = ring.at(0.5, 1, dy=40)
        c.rect(ring, stroke=INK, thickness=6, radius=14)
        c.text(label, at, LARGE, INK, "centre", font="bold", name=f"bottleneck:{bound}")
