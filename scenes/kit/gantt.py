"""A timeline: work on lanes, with the waits of one lane hatched. It fills, or slides into another."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from model.mechanics.schedule import Interval
from model.topics import overlap, pipeline, refill, split_k
from narration.figures import number, singular
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.plot import Axis
from scenes.kit.theme import BACKGROUND, INK, LINE, MUTED, PANEL, READ, SMALL, STALL, Colour
from video.moment import Step

Run = overlap.Run | pipeline.Run
RunStep = Step[overlap.Run] | Step[pipeline.Run]
Result = overlap.Result | pipeline.Result

LANE_GAP = 12
ROOM_FOR_A_NUMBER = 42
ROOM_FOR_AN_OUTLINE = 8
COUNTER_WIDTH = 190
ON_A_BAR = Colour.of("#000000", "#000000")  # the bars are bright in both themes


class Lane(NamedTuple):
    name: str  # the model's
    label: str
    colour: Colour
    weight: float = 1  # its height, against the other lanes'
    stacked: bool = False  # a row for each slot, as its spans overlap
    watched: bool = False  # its stalls are drawn


class _Bar(NamedTuple):
    box: Box
    lane: Lane
    tile: int | None  # None for a stall


def clock(step: RunStep | Step[split_k.Run] | Step[refill.Run]) -> float:
    """The model's time, running evenly from one state to the next."""
    return lerp(step.before.time, step.after.time, step.t)


def progress(span: Interval | split_k.Piece, now: float) -> float:
    return (
        1.0 if now >= span.end else 0.0 if now <= span.start else (now - span.start) / (span.end - span.start)
    )


class Gantt(NamedTuple):
    """`box` is the bars' area. Leave 200 on its left for the labels and 50 below for the axis."""

    box: Box
    lanes: tuple[Lane, ...]
    length: float  # the time at its right edge
    numbered: bool = True  # bars carry their tile's number
    name: str = ""
    counted: tuple[str, ...] = ("time", "waiting")  # its counters

    def x(self, time: float) -> float:
        return self.box.left + self.box.width * time / self.length

    def band(self, name: str) -> Box:
        place = [lane.name for lane in self.lanes].index(name)
        weights = [lane.weight for lane in self.lanes]
        unit = (self.box.height + LANE_GAP) / sum(weights)
        top = self.box.top + unit * sum(weights[:place])
        return Box(self.box.left, top, self.box.width, unit * weights[place] - LANE_GAP)

    def place(self, interval: Interval) -> Box:
        left = self.x(interval.start)
        return self.band(interval.lane)._replace(left=left, width=self.x(interval.end) - left)

    def frame(self, c: Canvas, axis: bool = True) -> None:
        for lane in self.lanes:
            band = self.band(lane.name)
            c.rect(band, PANEL, radius=6, name=f"{self.name}track:{lane.name}")
            c.text(
                lane.label, band.at(0, 0.5, -20), READ, lane.colour, "right", name=f"{self.name}lane-label"
            )
        for time in Axis(0, self.length).ticks() if axis else ():
            x, y = self.x(time), self.box.bottom
            c.line([(x, y + 4), (x, y + 14)], LINE, 2)
            c.text(number(time), (x, y + 34), SMALL, MUTED, "centre")

    def fill(self, c: Canvas, result: Result, now: float = math.inf, ahead: float = 0) -> None:
        """The schedule up to `now`, and what is to come at the opacity `ahead`."""
        for key, bar in self._bars(result).items():
            if ahead and bar.box.right > self.x(now):
                planned = bar.box._replace(width=min(bar.box.width, self.box.right - bar.box.left))
                c.rect(planned, LINE, BACKGROUND, opacity=ahead * (bar.tile is not None))
            shown = bar.box._replace(width=min(bar.box.width, self.x(now) - bar.box.left))
            self._draw(c, key, bar._replace(box=shown))

    def slide(self, c: Canvas, before: Result, after: Result, t: float) -> None:
        """`t` of the way between two schedules of the same work."""
        here, there = self._bars(before), self._bars(after)
        for key, bar in (here | there).items():
            start, end = (bars[key].box if key in bars else _closed(bars, key) for bars in (here, there))
            self._draw(c, key, bar._replace(box=start.towards(end, t)))

    def bar(self, c: Canvas, box: Box, lane: Lane, tile: int, name: str = "") -> None:
        outline = BACKGROUND if min(box.width, box.height) > ROOM_FOR_AN_OUTLINE else None
        c.rect(box, lane.colour, outline, thickness=3, radius=6, name=name)
        if self.numbered and min(box.width, box.height) > ROOM_FOR_A_NUMBER:
            c.text(str(tile + 1), box.centre, READ, ON_A_BAR, "centre", font="bold", within=box.width - 6)

    def playhead(self, c: Canvas, now: float) -> None:
        box = Box(self.x(now) - 1.5, self.box.top - 10, 3, self.box.height + 16)
        c.rect(box, INK, radius=1, name=f"{self.name}playhead")

    def counters(self, c: Canvas, time: float, stalled: float) -> None:
        """The time and the watched lane's waiting, between the bars and the edge of the stage."""
        figures = {"time": (time, "ticks", INK), "waiting": (stalled, "ticks waiting", STALL)}
        for label, row in zip(self.counted, self.box.rows(len(self.counted)), strict=True):
            value, caption, colour = figures[label]
            x, y = STAGE.right, row.centre[1] - 16
            name = f"{self.name}{label}"
            c.text(number(value), (x, y), 76, colour, "right", font="bold", within=COUNTER_WIDTH, name=name)
            c.text(
                singular(caption) if value == 1 else caption,
                (x, y + 54),
                28,
                MUTED,
                "right",
                name=f"{name}-label",
            )

    def play(self, c: Canvas, step: RunStep, ahead: float = 0) -> None:
        self.fill(c, step.trace.result, clock(step), ahead)
        self.playhead(c, clock(step))
        self.counters(c, step.before.time, step.before.stalled_time)

    def compare(self, c: Canvas, runs: Sequence[Run], position: float) -> None:
        """Whole runs, one sliding into the next as `position` goes from 0 to the last one's index."""
        first = min(int(position), len(runs) - 2)
        before, after, t = runs[first], runs[first + 1], clamp(position - first)
        self.slide(c, before.result, after.result, t)
        start, end = before.states[-1], after.states[-1]
        self.playhead(c, lerp(start.time, end.time, t))
        self.counters(
            c, _counting(start.time, end.time, t), _counting(start.stalled_time, end.stalled_time, t)
        )

    def _draw(self, c: Canvas, key: tuple[int, str], bar: _Bar) -> None:
        if bar.tile is None:
            waste(c, bar.box, name=f"{self.name}stall:{key[0]}:{key[1]}")
        else:
            self.bar(c, bar.box, bar.lane, bar.tile, f"{self.name}span:{bar.lane.name}:{key[0]}")

    def _bars(self, result: Result) -> dict[tuple[int, str], _Bar]:
        """A span's key is its index. A stall's is that of the span it delays, with its cause."""
        lanes = {lane.name: lane for lane in self.lanes}
        watched = {lane.name for lane in self.lanes if lane.watched}
        bars: dict[tuple[int, str], _Bar] = {}
        for stall in (stall for stall in result.stalls if stall.lane in watched):
            delayed = next(
                index
                for index, span in enumerate(result.spans)
                if span.lane == stall.lane and span.start >= stall.end
            )
            bars[delayed, stall.cause] = _Bar(self.place(stall), lanes[stall.lane], None)
        rows = 1 + max(span.slot for span in result.spans if span.lane == self.lanes[0].name)
        for index, span in enumerate(result.spans):
            if lane := lanes.get(span.lane):
                box = self.place(span)
                bars[index, ""] = _Bar(
                    box.cell(span.slot, 0, rows, 1) if lane.stacked else box, lane, span.tile
                )
        return bars


def _counting(start: float, end: float, t: float) -> float:
    """From one figure to another, in whole ticks if both are whole."""
    value = lerp(start, end, t)
    return value if start % 1 or end % 1 else round(value)


def _closed(bars: dict[tuple[int, str], _Bar], key: tuple[int, str]) -> Box:
    """Where a stall that this schedule lacks would open."""
    return bars[key[0], ""].box._replace(width=0)
