"""Two kernels' measured speeds against occupancy. Against the bytes asked for, they nearly agree."""

import math

from model.hardware.measurements import Measurement, Row
from model.topics import latency
from narration.figures import data, percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import countdown, credit_measured
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, lerp, stagger
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import ACTIVE, HBM, INK, LARGE, MUTED, READ, Colour
from video.moment import Moment

CHART = Box(250, 274, 1540, 506)
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
SPEED = Axis(0, 1.6e12, write=lambda rate: f"{rate / 1e12:g} TB/s", marks=(0, 0.5e12, 1e12, 1.5e12))
PLOT = Plot(CHART, Axis(0, 1, write=percent, marks=QUARTERS), SPEED)
KEY = 560, 150
KEY_PITCH = 560


def reading_kernel(c: Canvas, m: Moment) -> None:
    """Its speed, over one that would follow occupancy."""
    reads, timed = m.fact("reads", Measurement), m.cue("points")
    top, colour = reads.base_values["at_100"], INK.mix(MUTED, timed)
    _axes(c, PLOT, "occupancy")
    c.line(PLOT.curve([(0, 0), (1, top)]), colour, 4, drawn=m.cue("straight", 1.4), dash=14)
    with c.appear(m.cue("straight", delay=0.6)):
        c.text("if speed followed occupancy", PLOT.point(0.6, 0.5 * top), LARGE, colour)
    with c.fade(m.cue("lose-half") * (1 - timed)):
        x, y = PLOT.point(0.5, top / 2)
        c.dot((x, y), 16, INK)
        c.text("lose half", (x - 24, y - 46), 52, INK, "right", font="bold")
    with c.fade(m.cue("past")):
        least = m.fact("sm_floor", float)
        words = f"our minimum: {math.ceil(least / m.fact('warp_bytes', int))} warps"
        _upright(c, least / _asked_when_full(m), words, "fill:needed")
    _series(c, reads, m.ramp("points", 2.0), HBM)
    kept = f"keeps {reads.values['at_50'] / reads.values['at_100']:.0%}"
    _marked(c, _point(reads, reads.rows["at_50"]), m.cue("at-half"), kept, "half")
    with c.fade(timed):
        _credit(c, reads)


def two_kernels(c: Canvas, m: Moment) -> None:
    reads, triads = m.fact("reads", Measurement), m.fact("triads", Measurement)
    nearly, fewer, moved = m.fact("nearly", Row), m.fact("nearly_triad", Row), m.fact("numbers_moved", int)
    stretched, marks, full = m.cue("stretch", 2.6), 1 - m.cue("no-loss"), _asked_when_full(m)
    if m.passed("one-curve"):
        asked = Axis(0, full, write=lambda held: f"{held / 1000:g} kB", marks=(0, 4e3, 8e3, 12e3, 16e3))
        _axes(c, Plot(CHART, asked, SPEED), "bytes that one SM's warps load and store")
    else:
        _axes(c, PLOT, "occupancy")
    _series(c, reads, 1, HBM)
    with c.fade(1 - m.cue("rule-of-thumb", 0.4)):
        _key(c, 0, "a = x[i]", "one number: 8 bytes", HBM, 1, 1)
        _key(
            c,
            1,
            "z[i] = k * x[i] + y[i]",
            "three numbers: 24 bytes",
            ACTIVE,
            m.cue("rival"),
            m.cue("counted"),
        )
    _credit(c, reads)
    _series(c, triads, m.ramp("more-points", 2.0), ACTIVE, lerp(1, moved, stretched))
    start, knee = _point(reads, nearly), _point(triads, fewer)
    with c.fade(m.cue("nearly") * marks):
        c.dot(start, 18, INK)
        c.text(f"needs {nearly.label}", (start[0], start[1] + 64), 56, HBM, font="bold", name="nearly")
    with c.fade(marks):
        c.arrow(
            [start, (knee[0], start[1])], INK, 4, drawn=m.cue("a-third", 1.2) * (1 - m.cue("more-points"))
        )
        with c.fade(m.cue("a-third", delay=0.8)):
            c.text("a third of the warps", CHART.at(0.265, 0.28), READ, INK)
    with c.fade(m.cue("lower-top") * marks):
        tops = [_point(timed, timed.rows["at_100"]) for timed in (reads, triads)]
        c.rect(Box.spanning(*(Box.around(top, 52, 52) for top in tops)), stroke=INK, thickness=4, radius=26)
    _marked(c, knee, m.cue("knee") * marks, f"needs {fewer.label}", "knee")
    _marked(c, _point(triads, triads.rows["at_50"]), m.during("spared", "one-curve"), "loses nothing", "")
    with c.appear(m.during("g-ask", "bend")):
        c.text("How few warps will do?", CHART.at(0.03, 0.04), 56, ACTIVE, font="bold")
    countdown(c, m, "think", CHART.at(0.12, 0.32))
    with c.appear(m.cue("same-curve", delay=0.8) * (1 - m.cue("rule-of-thumb", 0.4))):
        c.text("bytes set the speed", CHART.at(0.03, 0.04), 60, INK, font="bold")
    least, enough = (m.fact(name, float) for name in ("sm_floor", "sm_enough"))
    with c.fade(m.cue("enough")):
        _upright(c, enough / full, f"near the top: {data(enough, 2)}", "sm_enough")
    with c.fade(m.cue("the-floor")):
        _upright(c, least / full, f"minimum: {data(least, 2)}", "sm_floor")
    left, right = CHART.at(least / full, 0.86, 16), CHART.at(enough / full, 0.86, -16)
    c.arrow([left, right], INK, 6, drawn=m.cue("well-above", 1.2))
    with c.appear(m.cue("well-above", delay=0.6)):
        c.text("aim well above", ((left[0] + right[0]) / 2, left[1] - 50), 52, INK, "centre", font="bold")


def _upright(c: Canvas, share: float, words: str, name: str) -> None:
    c.line([CHART.at(share, 0), CHART.at(share, 1)], INK, 4, dash=10)
    c.text(words, CHART.at(share, 0, dy=-44), 52, INK, "centre", font="bold", name=name)


def _asked_when_full(m: Moment) -> int:
    """The bytes that an SM full of the reading kernel's warps asks for."""
    result = m.trace("reading", latency.Run).result
    return result.slots * result.schedulers * m.fact("warp_bytes", int)


def _axes(c: Canvas, plot: Plot, across: str) -> None:
    plot.draw(c)
    c.text(across, CHART.at(0.5, 1, dy=80), READ, INK, "centre")
    c.text("speed", (STAGE.left, CHART.top - 50), READ, INK)


def _credit(c: Canvas, timed: Measurement) -> None:
    credit_measured(c, timed)


def _key(c: Canvas, place: int, code: str, words: str, colour: Colour, shown: float, told: float) -> None:
    x, y = KEY[0] + place * KEY_PITCH, KEY[1]
    with c.appear(shown):
        c.text(code, (x, y), 46, colour, font="mono")
    with c.appear(told):
        c.text(words, (x, y + 50), READ, MUTED)


def _point(timed: Measurement, row: Row, stretch: float = 1) -> Point:
    unit = timed.base_values["at_100"] / timed.values["at_100"]
    return PLOT.point((row.occupancy or 0) * stretch, row.value * unit)


def _series(c: Canvas, timed: Measurement, drawn: float, colour: Colour, stretch: float = 1) -> None:
    """What is stretched past the axis is cut off."""
    points = [_point(timed, row, stretch) for row in timed.rows.values()]
    inside = [at for at in points if at[0] <= CHART.right + 1]
    line = list(inside)
    if len(inside) < len(points):
        (x, y), (far_x, far_y) = inside[-1], points[len(inside)]
        line.append((CHART.right, lerp(y, far_y, (CHART.right - x) / (far_x - x))))
    c.line(line, colour, 6 if stretch == 1 else 4, drawn=drawn)
    for place, at in enumerate(inside):
        with c.fade(stagger(drawn, place, len(points), 0.1)):
            c.dot(at, 12, colour)


def _marked(c: Canvas, at: Point, shown: float, words: str, name: str) -> None:
    x, y = at
    with c.fade(shown):
        c.line([at, (x, CHART.bottom)], INK, 3, dash=8)
        c.dot(at, 18, INK)
        c.text(words, (x + 16, y - 60), 56, INK, "right", font="bold", name=name)
