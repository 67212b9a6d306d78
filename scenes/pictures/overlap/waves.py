"""The whole chip's timeline, with a row for every few SMs."""

import math
from typing import NamedTuple

from model.hardware.measurements import Measurement
from model.topics.split_k import Run
from narration.figures import number, percent, plural
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Item, Over, Term, equation
from scenes.kit.labels import credit_measured, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    INK,
    LARGE,
    MATRIX_A,
    MUTED,
    ON_FILL,
    READ,
    REGISTER,
    STALL,
    Colour,
)
from video.moment import Moment

ROWS = Box(250, 310, 1590, 510)
RULE = STAGE.at(0.5, 0, dy=62)
OVER_TIMES, TIMES = ROWS._replace(top=150, height=360), ROWS._replace(top=590, height=270)
MOST_ROWS = 36
GAP = 6


class Chart(NamedTuple):
    sms: int
    length: float  # the time at the right edge
    box: Box = ROWS

    @property
    def group(self) -> int:
        """The SMs to a row: a power of two, so that the tiles fill whole rows."""
        return next((group for group in (1, 2, 4, 8) if self.sms <= MOST_ROWS * group), 16)

    def rows(self, sms: int) -> int:
        return math.ceil(sms / self.group)

    def x(self, time: float) -> float:
        return self.box.left + self.box.width * time / self.length

    def bar(self, row: int, start: float, end: float) -> Box:
        rows = self.rows(self.sms)
        band = self.box.cell(row, 0, rows, 1, min(self.box.height / rows / 4, 12))
        return band._replace(left=self.x(start), width=max(self.x(end) - self.x(start) - GAP, 0))

    def labels(self, c: Canvas) -> None:
        for sm, y in ((1, self.box.top + 16), (self.sms, self.box.bottom - 16)):
            c.text(f"SM {sm}", (self.box.left - 20, y), READ, INK, "right")
        if self.group > 1:
            for words, dy in (("one bar", -20), (f"is {self.group} SMs", 20)):
                c.text(words, self.box.at(0, 0.5, -20, dy), 32, MUTED, "right")
        c.text("time →", self.box.at(0, 1, -20, 40), 32, MUTED, "right")

    def wave(self, c: Canvas, blocks: int, start: float, end: float) -> None:
        for row in range(self.rows(self.sms)):
            if row < self.rows(blocks):
                c.rect(self.bar(row, start, end), COMPUTE, radius=4)
            else:
                waste(c, self.bar(row, start, end), radius=4)

    def waves(self, c: Canvas, blocks: int, each: float, now: float = math.inf) -> None:
        for wave in range(math.ceil(blocks / self.sms)):
            if wave * each < now:
                self.wave(c, blocks - wave * self.sms, wave * each, min((wave + 1) * each, now))

    def split(self, c: Canvas, run: Run, moved: float) -> None:
        """The tiles' long bars come apart, and their slices have `moved` so far to the idle rows."""
        count, each, tiles = run.params.splits, run.result.multiply_time, self.rows(run.result.tiles)
        for row in range(tiles, self.rows(self.sms)):
            waste(c, self.bar(row, 0, each * lerp(count, 1, clamp(2 * moved - 1))), radius=4)
        for row in range(tiles):
            with c.fade(clamp(moved * 4 - 3)):
                self.was(c, row, each, count * each)
            if not moved:
                c.rect(self.bar(row, 0, count * each), COMPUTE, radius=4)
                continue
            for piece in range(count):
                start, end = (
                    self.bar(row, piece * each, (piece + 1) * each),
                    self.bar(piece * tiles + row, 0, each),
                )
                c.rect(start.towards(end, stagger(moved, piece, count, 0.6)), COMPUTE, radius=4)

    def was(self, c: Canvas, row: int, start: float, end: float) -> None:
        c.rect(self.bar(row, start, end), stroke=MUTED, thickness=2, radius=4)

    def adding(self, c: Canvas, start: float, time: float) -> None:
        for row in range(self.rows(self.sms)):
            bar = self.bar(row, start, start + time)
            c.rect(bar._replace(width=self.x(start + time) - bar.left), REGISTER, radius=4)

    def marker(self, c: Canvas, time: float, colour: Colour = INK) -> None:
        x = self.x(time)
        c.line([(x, self.box.top - 10), (x, self.box.bottom + 10)], colour, 5, dash=12)

    def above(self, c: Canvas, time: float, words: str, colour: Colour, name: str) -> None:
        c.text(words, (self.x(time), self.box.top - 38), LARGE, colour, "right", font="bold", name=name)

    def below(self, c: Canvas, time: float, words: str, colour: Colour, name: str) -> None:
        c.text(words, (self.x(time), self.box.bottom + 40), LARGE, colour, "right", font="bold", name=name)


def splitting(c: Canvas, m: Moment) -> None:
    """A few long bars become one wave of short ones, and a sum."""
    whole, run = m.trace("whole", Run).result, m.trace("split", Run)
    split, chart = run.result, Chart(whole.sms, whole.time)
    chart.labels(c)
    chart.split(c, run, m.ramp("shorten", 3.0))
    chart.adding(c, split.multiply_time, split.reduce_time * m.cue("add-up"))
    with c.appear(m.cue("unsplit")):
        chart.marker(c, whole.time, MUTED)
        chart.above(c, whole.time, "whole tiles end here", INK, "")
    with c.appear(m.cue("shorten", delay=2.4)):
        words = f"{plural(run.params.splits, 'slice')}, side by side"
        c.text(words, ROWS.at(0, 0, dy=-38), LARGE, COMPUTE, font="bold", name="slices")
        ends = [ROWS.at(1, 0.42, -16), (chart.x(split.time) + 24, ROWS.at(0, 0.42)[1])]
        c.arrow(ends, INK, 6, drawn=m.cue("shorten", 1.0, 2.4))
        c.text("time saved, at best", ROWS.at(1, 0.42, -40, -46), LARGE, INK, "right")
    with c.appear(m.cue("add-up")):
        at = chart.x(split.multiply_time), ROWS.bottom + 44
        c.text("adding up the partial tiles", at, LARGE, REGISTER, font="bold")
    with c.appear(m.cue("pays")):
        c.text("for long sums, and few tiles", ROWS.at(1, 0.65, -40), 56, INK, "right", font="bold")
    tag(c, "estimate", STAGE.at(1, 0, dy=30), anchor="right")


def one_slice_more(c: Canvas, m: Moment) -> None:
    """The blocks left over have the chip to themselves, and end long after the coarser cut did."""
    split, run = m.trace("split", Run), m.trace("over", Run)
    result, judged = run.result, m.cue("verdict", 0.4)
    chart, each = Chart(result.sms, result.multiply_time), result.multiply_time / result.waves
    count: list[Item] = [
        Term(plural(result.tiles, "tile"), REGISTER, name="count:tiles"),
        "×",
        Term(plural(run.params.splits, "slice"), MATRIX_A, name="count:slices"),
        "=",
        Term(plural(result.blocks, "block"), ACTIVE, m.cue("count"), name="count:blocks"),
    ]
    chart.labels(c)
    chart.waves(c, result.blocks, each, each * (m.ramp("first-wave", 1.6) + m.ramp("second-wave", 1.6)))
    with c.fade(1 - judged):
        equation(c, count, RULE, 68)
        for wave, (which, blocks) in enumerate((("first", result.sms), ("second", result.tail)), 1):
            with c.appear(m.cue(f"{which}-wave", delay=1.0)):
                chart.above(c, wave * each, plural(blocks, "block"), ACTIVE, f"wave:{which}")
        with c.appear(m.cue("second-wave", delay=1.6)):
            chart.below(c, 2 * each, f"{result.tail_idle} idle", STALL, "idle-count")
    with c.appear(m.cue("second-wave", delay=2.4)):
        c.text("wave quantisation", ROWS.at(0.8, 0.55), LARGE, STALL, "centre", font="bold", plate=BACKGROUND)
    with c.appear(m.cue("one-slice")):
        before = split.result.multiply_time
        chart.marker(c, before)
        chart.below(c, before, f"{plural(split.params.splits, 'slice')} ended here", INK, "rival")
    with c.appear(m.cue("longer")):
        finer, coarser = (
            Over(
                [Term("1", name=f"{name}:one")],
                [Term(number(cut.params.splits), MATRIX_A, name=f"{name}:slices")],
            )
            for name, cut in (("finer", run), ("coarser", split))
        )
        waves = Term(plural(result.waves, "wave"), COMPUTE, name="finer:waves")
        equation(c, [waves, "×", finer, ">", coarser], (RULE[0], 205), 64)


def even_spread(c: Canvas, m: Moment) -> None:
    """The last wave levels out over every SM; the measured gain is a little less."""
    result, timed = m.trace("timed", Run).result, m.fact("stream_k", Measurement)
    chart, levelled, full = Chart(result.sms, result.waves, OVER_TIMES), m.cue("even", 2.0), result.waves - 1
    even = result.tiles / result.sms
    chart.labels(c)
    chart.waves(c, full * result.sms, 1)
    for row in range(chart.rows(result.sms)):
        end = lerp(full + (row < chart.rows(result.tail)), even, levelled)
        with c.fade(1 - levelled):
            waste(c, chart.bar(row, end, result.waves), radius=4)
        with c.fade(levelled * (row < chart.rows(result.tail))):
            chart.was(c, row, end, result.waves)
        c.rect(chart.bar(row, full, end), COMPUTE, radius=4)
    speedup = timed.values["speedup"]
    times = (
        (
            "before",
            result.waves,
            f"{result.tiles} whole tiles: {result.waves} waves",
            "m-whole",
            "waves:whole",
        ),
        ("ideal", even, f"spread evenly: {number(even, 2)} waves", "even", "waves:even"),
        ("real", result.waves / speedup, f"measured: {percent(speedup - 1, 2)} faster", "m-timed", "gained"),
    )
    for band, (label, time, words, cue, name) in zip(TIMES.rows(len(times), 20), times, strict=True):
        bar = band._replace(width=chart.x(lerp(result.waves, time, m.cue(cue, 2.0))) - band.left - GAP)
        ideal = label == "ideal"
        with c.fade(m.cue(cue)):
            c.text(label, band.at(0, 0.5, -20), READ, INK, "right")
            c.rect(bar, None if ideal else COMPUTE, COMPUTE, thickness=3, radius=6)
            c.text(words, bar.at(0, 0.5, 24), LARGE, COMPUTE if ideal else ON_FILL, font="bold", name=name)
    with c.fade(m.cue("even", delay=2.0)):
        x = chart.x(even) - GAP
        c.line([(x, OVER_TIMES.bottom), (x, TIMES.top)], MUTED, 3, dash=10)
    credit_measured(c, timed, titled=True)
