"""The chapter's rooflines: traced beside the feed, stretched, seen close up, and raised."""

import math
from itertools import pairwise

from model.topic import Sweep
from model.topics.roofline import Run
from narration.figures import speed
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, arc, clamp, lerp, log_lerp, pulse, stagger, towards
from scenes.kit.plot import Axis, Plot
from scenes.kit.roofline import Roof, draw_axes, draw_roof, kernel_dot, mark_ridge, on_roof, shade_bounds
from scenes.kit.theme import COMPUTE, HBM, IDLE, INK, LARGE, MUTED, PANEL, READ, Colour
from scenes.pictures.roofline.feed import Feed
from video.moment import Moment

WIDE_FEED = Box(STAGE.left, 350, 1240, 540)
NARROW_FEED = WIDE_FEED._replace(width=660, height=480)
SIDE_PLOT = Box(880, 250, 950, 580)
WIDE_PLOT = Box(180, 200, 1640, 630)
RULE_PLOT = Box(180, 310, 1640, 520)


def whole(c: Canvas, plot: Plot, roof: Roof) -> None:
    shade_bounds(c, plot, roof)
    draw_axes(c, plot)
    draw_roof(c, plot, roof)


def gap(c: Canvas, start: Point, height: float, grown: float = 1) -> None:
    """The speed that a kernel at `start` goes without, up or down to this height on the sheet."""
    end = lerp(start[1], height, grown)
    waste(c, Box(start[0] - 14, min(start[1], end), 28, abs(end - start[1])))


def linear_plot(m: Moment, box: Box) -> Plot:
    """Even axes, on which the peak is level with the top of the feed's column."""
    last = m.trace("dial", Sweep[Run]).states[-1].result
    up = Axis(0, last.peak * SIDE_PLOT.height / NARROW_FEED.height / chart.TERA)
    marks = tuple(mark * chart.TERA for mark in up.ticks())
    return Plot(
        box,
        Axis(0, last.intensity, chart.ACROSS),
        Axis(0, up.high * chart.TERA, chart.UP, write=chart.teraflops, marks=marks),
    )


def traced_roof(c: Canvas, m: Moment, feed: Feed, intensity: float) -> None:
    """The column's level, carried across to a graph, draws the roofline."""
    plot, roof = linear_plot(m, SIDE_PLOT), Roof.of(m.trace("tiles", Run).result)
    shade_bounds(c, plot, roof, m.cue("the-slope"), m.cue("the-roof"))
    draw_axes(c, plot)
    point = on_roof(plot, roof, intensity)
    with c.fade(1 - m.cue("named")):
        level = feed.level(roof.height(intensity) / roof.peak)
        c.arrow([(level[0] + 12, level[1]), (level[0] + 60, level[1])], INK, 3)
        c.line([(plot.box.left, point[1]), point, (point[0], plot.box.bottom)], MUTED, 2, dash=8)
    beyond = clamp((intensity - roof.ridge) / (plot.x.high - roof.ridge))
    draw_roof(c, plot, roof, drawn=(clamp(intensity / roof.ridge) + beyond) / 2)
    kernel_dot(c, point, name="kernel")
    with c.appear(m.cue("named", delay=0.6)):
        c.text("the roofline", plot.box.at(0.5, 0, dy=-66), 68, INK, "centre", font="bold")
    slope, flat = (on_roof(plot, roof, share * roof.ridge) for share in (0.8, 1.5))
    for cue, words, at, colour, name in (
        ("the-slope", "memory bound", (slope[0] - 200, slope[1]), HBM, "verdict:slope"),
        ("the-roof", "compute bound", (flat[0], flat[1] + 50), COMPUTE, "verdict:roof"),
    ):
        with c.appear(m.cue(cue)):
            c.text(words, at, 40, colour, "centre", font="bold", name=name)
    mark_ridge(c, plot, roof, drawn=m.cue("the-ridge"))
    with c.appear(m.cue("the-ridge")):
        x, y = on_roof(plot, roof, roof.ridge)
        c.text("ridge", (x, y - 44), LARGE, INK, "centre", font="bold")


def stretching(c: Canvas, linear: Plot, logs: Plot, roof: Roof, t: float) -> tuple[Point, Point, Point]:
    """The roofline between even axes and logarithmic ones, over rulings that slide. Returns its corners."""
    box = linear.box
    ends = zip(chart.corners(linear, roof), chart.corners(logs, roof), strict=True)
    foot, ridge, end = (towards(*pair, t) for pair in ends)
    for start, stop, fill in ((foot, ridge, HBM.tint(0.12)), (ridge, end, PANEL)):
        c.polygon([start, stop, (stop[0], box.bottom), (start[0], box.bottom)], fill)
    with c.fade(clamp(6 * t)):
        for before, after, upright in ((linear.x, logs.x, True), (linear.y, logs.y, False)):
            for value in _multiples(after, range(1, 10)):
                if (share := lerp(before.share(value), after.share(value), t)) <= 1:
                    across = [box.at(0, 1 - share), box.at(1, 1 - share)]
                    c.line([box.at(share, 0), box.at(share, 1)] if upright else across, IDLE, 2)
    for plot, shown in ((linear, 1 - 2.5 * t), (logs, 2.5 * t - 1.5)):
        with c.fade(clamp(shown)):
            draw_axes(c, plot)
    c.line([foot, ridge], HBM, 7)
    c.line([ridge, end], COMPUTE, 7)
    return foot, ridge, end


def tenfold_steps(c: Canvas, plot: Plot, t: float) -> None:
    ticks = [plot.box.at(plot.x.share(value), 1, dy=-8) for value in plot.x.ticks()]
    for step, (start, end) in enumerate(pairwise(ticks)):
        shown = stagger(t, step, len(ticks) - 1, 0.6)
        c.arrow(arc(start, end, 44), INK, 4, drawn=shown)
        with c.fade(shown):
            at = (start[0] + end[0]) / 2, start[1] - 88
            c.text("× 10", at, LARGE, INK, "centre", font="bold", plate=PANEL, name=f"tenfold:{step}")


def close_up(plot: Plot, roof: Roof, low: float, high: float, t: float, depth: float = 1) -> Plot:
    """On the way to the slope between two intensities, and to `depth` times below its foot."""
    x = plot.x._replace(low=log_lerp(plot.x.low, low, t), high=log_lerp(plot.x.high, high, t))
    floor = log_lerp(plot.y.low, roof.height(low) / depth, t)
    y = plot.y._replace(low=floor, high=max(log_lerp(plot.y.high, roof.height(high), t), roof.height(x.high)))
    if t < 0.8:
        return Plot(plot.box, x, y)
    return Plot(plot.box, *(axis._replace(marks=tuple(_multiples(axis, (1, 2, 5)))) for axis in (x, y)))


def _multiples(axis: Axis, factors: range | tuple[int, ...]) -> list[float]:
    """Of each power of ten, as far as the axis holds them."""
    powers = range(math.floor(math.log10(axis.low)), math.ceil(math.log10(axis.high)))
    values = (factor * 10.0**power for power in powers for factor in factors)
    return [value for value in values if axis.low <= value <= axis.high]


def roof_label(c: Canvas, plot: Plot, roof: Roof, label: str, colour: Colour, dy: float = 38) -> None:
    x, y = chart.corners(plot, roof)[2]
    c.text(
        f"{label}: {speed(roof.peak)}",
        (x - 12, y + dy),
        READ,
        colour,
        "right",
        plate=PANEL if dy > 0 else None,
    )


def two_roofs(c: Canvas, m: Moment, plot: Plot, raised: float) -> Roof:
    """The CUDA cores' roof, dashed, under one that is `raised` towards the tensor cores'."""
    plain = Roof.of(m.trace("tiles", Run).result)
    roof = plain.towards(Roof.of(m.trace("tensor", Run).result), raised)
    shade_bounds(c, plot, roof)
    draw_axes(c, plot)
    with c.fade(lerp(1, 0.8, raised)):
        draw_roof(c, plot, plain, MUTED, dash=10, thickness=4, name="plain")
    roof_label(c, plot, plain, "CUDA cores", MUTED)
    draw_roof(c, plot, roof)
    return roof


def ripple(c: Canvas, at: Point, t: float) -> None:
    with c.fade(pulse(t)):
        c.dot(at, 20 + 60 * t, None, INK)
