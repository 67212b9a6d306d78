"""Weights along a line, one in each row, among the levels that they can be rounded to."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from model.topics.rounding import HIGHEST, LOWEST, Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp, lerp, part, pulse, stagger
from scenes.kit.theme import BACKGROUND, INK, LINE, MATRIX_B, MUTED, READ, STALL
from video.moment import Moment, Step

AREA = Box(STAGE.left + 20, 322, STAGE.width - 40, 536)
RADIUS = 11
GROUP_GAP = 26
ROOM_FOR_AN_INTEGER = 66
INTEGERS = range(LOWEST, HIGHEST + 1)


class Line(NamedTuple):
    """The stretch of the line that is in view, and how far its groups of rows have parted."""

    low: float
    high: float
    rows: int
    group: int
    parted: float = 0

    def x(self, value: float) -> float:
        return AREA.left + AREA.width * (value - self.low) / (self.high - self.low)

    def band(self, group: int) -> Box:
        return AREA.cell(group, 0, self.rows / self.group, 1, GROUP_GAP * self.parted)

    def point(self, row: int, value: float) -> Point:
        group, place = divmod(row, self.group)
        return self.x(value), self.band(group).at(0, (place + 0.5) / self.group)[1]

    def in_view(self, value: float) -> float:
        return clamp(min(self.x(value) - AREA.left, AREA.right - self.x(value)) / 16)


def axis(c: Canvas, line: Line) -> None:
    y = AREA.bottom + 12
    c.line([(AREA.left, y), (AREA.right, y)], LINE, 3)
    for value in range(math.ceil(line.low), math.floor(line.high) + 1):
        with c.fade(line.in_view(value)):
            c.line([(line.x(value), y), (line.x(value), y + 10)], LINE, 3)
            c.text(f"{value:.1f}".replace("-", "−"), (line.x(value), y + 36), 30, MUTED, "centre")


def levels(c: Canvas, line: Line, scales: Sequence[float], drawn: float, lit: float) -> None:
    """Each group's levels, with the first group's integers above them."""
    for place, integer in enumerate(INTEGERS):
        shown = stagger(drawn, place, len(INTEGERS))
        for group, scale in enumerate(scales):
            band, x = line.band(group), line.x(integer * scale)
            with c.fade(shown * line.in_view(integer * scale)):
                tone = LINE if integer else MUTED
                c.line([(x, band.top), (x, band.bottom)], tone, 2.5, name=f"level:{group}:{place}")
        room = line.x(scales[0]) - line.x(0)
        crowded = 1 if integer in (LOWEST, 0, HIGHEST) else clamp((room - ROOM_FOR_AN_INTEGER) / 8 + 1)
        with c.fade(shown * crowded * line.in_view(integer * scales[0])):
            at = line.x(integer * scales[0]), AREA.top - 30
            c.text(number(integer), at, READ, INK.mix(MATRIX_B, lit), "centre")


def gap(c: Canvas, line: Line, scale: float, words: str) -> None:
    """Between the levels of 0 and 1, over their integers."""
    start, end = ((line.x(value), AREA.top - 70) for value in (0, scale))
    brace(c, start, end, INK)
    c.text(words, ((start[0] + end[0]) / 2, start[1] - 34), 40, INK, "centre", name="gap")


def scales_at(step: Step[Run]) -> list[float]:
    firsts = range(0, step.trace.result.count, step.trace.params.group)
    return [lerp(step.before.scales[first], step.after.scales[first], step.eased) for first in firsts]


def weights(c: Canvas, line: Line, step: Step[Run], dropped: float) -> None:
    """A ring stays where each weight was, and what rounding lost is hatched."""
    scales = scales_at(step)
    for row, pair in enumerate(zip(step.before.weights, step.after.weights, strict=True)):
        weight, scale = lerp(*pair, step.eased), scales[row // line.group]
        snapped = 1 if step.at else stagger(step.t, row, line.rows, 0.5)
        level = _nearest(weight / scale, 0.1 * pulse(step.t) if step.at else 0) * scale
        spread = stagger(dropped, row, line.rows, 0.5)
        was, now = line.point(row, weight * spread), line.point(row, lerp(weight, level, snapped) * spread)
        with c.fade(line.in_view(weight)):
            if snapped:
                lost(c, was, now[0])
                c.dot(was, RADIUS - 4, BACKGROUND, MUTED)
            c.dot(now, RADIUS, MATRIX_B, name=f"weight:{row}")


def lost(c: Canvas, at: Point, x: float) -> None:
    waste(c, Box(min(at[0], x), at[1] - RADIUS / 2, abs(at[0] - x), RADIUS), radius=0)


def out_of_reach(c: Canvas, line: Line, values: Sequence[float], scale: float) -> None:
    for row, value in enumerate(values):
        lost(c, line.point(row, value), line.x(min(max(value, LOWEST * scale), HIGHEST * scale)))
    for across in (0.2, 0.8):
        c.text("out of reach", AREA.at(across, 0, dy=-40), 48, STALL, "centre")


def unused(c: Canvas, line: Line, values: Sequence[float], scale: float) -> None:
    used = [round(value / scale) for value in values]
    for integer in INTEGERS:
        if not min(used) <= integer <= max(used):
            with c.fade(line.in_view(integer * scale)):
                waste(c, Box(line.x(integer * scale) - 9, AREA.top, 18, AREA.height))
    for across in (0.18, 0.82):
        c.text("unused", AREA.at(across, 0, dy=-104), 44, STALL, "centre")


def ring(c: Canvas, at: Point, shown: float) -> None:
    size = lerp(110, 44, shown)
    c.rect(Box.around(at, size, size), stroke=INK, thickness=4, radius=size / 2, opacity=shown)


def damage(c: Canvas, m: Moment, line: Line, step: Step[Run], outlier: Point) -> None:
    """What the outlier has done, in figures."""
    with c.fade(m.cue("widen", delay=1.6) * (1 - m.cue("closer", 0.3))):
        c.text("outlier", (outlier[0] - 10, outlier[1] + 54), 44, INK, "centre", plate=BACKGROUND)
    with c.appear(m.during("collapsed", "groups")):
        words = f"{step.trace.states[2].zeros} of {line.rows} become zero"
        c.text(words, (AREA.left, 190), 64, INK, font="bold", name="zeros")
    with c.appear(m.cue("groups", delay=0.6)):
        words = f"average error: {number(step.blend(lambda state: state.error), 2)}"
        c.text(words, (AREA.left, 190), 64, STALL, font="bold", name="error")
    with c.appear(m.cue("closer", delay=1.8)):
        y = outlier[1]
        c.arrow([(STAGE.right - 90, y), (STAGE.right, y)], INK, 5)
        c.text("outlier", (STAGE.right - 104, y), 44, INK, "right", plate=BACKGROUND)
    for group, scale in enumerate(scales_at(step)):
        with c.fade(m.cue("part", delay=0.8) * (1 - m.cue("closer", 0.3))):
            at = line.band(group).at(0.62, 0.5)
            c.text(f"scale {scale:.2f}", at, 44, INK, "centre", plate=BACKGROUND, name=f"group-scale:{group}")


def _nearest(position: float, softness: float) -> float:
    """The nearest integer. While the levels move, a weight hops between two of them instead of jumping."""
    below = math.floor(position)
    return below + part(position - below, 0.5 - softness, 0.5 + softness) if softness else round(position)
