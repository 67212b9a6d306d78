"""The measured curve of speed against warps, beside the pipe whose filling explains it."""

import numpy as np

from model.hardware.measurements import Measurement
from narration.figures import bandwidth, data, percent
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Item, Over, Term, equation
from scenes.kit.labels import credit_measured
from scenes.kit.layout import STAGE, Box
from scenes.kit.pipes import PACKET_SECONDS, packets, pipe_walls
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import ACTIVE, HBM, INK, LARGE, MUTED, READ
from video.moment import Moment

CHART = Box(210, 250, 1030, 560)
PIPE = Box(1300, CHART.top, STAGE.right - 1300, CHART.height)
# The run that the point has reached after each cue, and the seconds that it takes to get there.
STOPS = ("few", "at_3", 0.8), ("more", "at_13", 4.0), ("topped", "at_31", 2.0), ("real", "at_100", 5.0)


def _least_warps(c: Canvas, m: Moment, least: float) -> None:
    held = Term(f"{data(m.fact('held_when_timed', float), 2)} in flight", HBM, name="least:held")
    each: list[Item] = [
        Term(f"{m.fact('timed_sms', int)} SMs", name="least:sms"),
        "×",
        Term(f"{m.fact('warp_size', int)} lanes", ACTIVE, name="least:lanes"),
        "×",
        Term(f"{m.fact('thread_bytes', int)} bytes", HBM, name="least:bytes"),
    ]
    c.text("Little's law, at the very best", CHART.at(0.57, 0.6), LARGE, INK, "centre", font="bold")
    warps = Term(f"{round(least)} warps", ACTIVE, m.cue("at-least"), name="least:warps")
    equation(c, [Over([held], each), "≈", warps], CHART.at(0.57, 0.81), 42)


def filling(c: Canvas, m: Moment) -> None:
    timed, slots = m.fact("crowded", Measurement), m.fact("crowded_slots", int)
    promised, least = m.fact("promised", float), m.fact("least_warps", float)
    warps = {name: (row.occupancy or 0) * slots for name, row in timed.rows.items()}
    runs = [(warps[name], speed) for name, speed in timed.base_values.items()]
    now = 0.0
    for cue, run, seconds in STOPS:
        now += (warps[run] - now) * m.cue(cue, seconds)
    speed = float(np.interp(now, *np.array([(0, 0), *runs]).T))

    across = Axis(0, slots, "warps on each SM", marks=tuple(range(8, slots + 1, 8)))
    plot = Plot(
        CHART, across, Axis(0, promised, write=lambda rate: f"{rate / 1e12:g} TB/s", marks=(0, 0.5e12, 1e12))
    )
    plot.draw(c)
    c.line([CHART.at(0, 0), PIPE.at(0, 0)], HBM, 3, dash=12)
    c.text(
        f"{bandwidth(promised)} promised", CHART.at(0, 0, dy=-44), LARGE, HBM, font="bold", name="promised"
    )
    c.line(plot.curve(runs), ACTIVE, 7)
    for point in plot.curve(runs):
        c.dot(point, 8, ACTIVE)
    x, y = plot.point(least, 0)
    c.line([(x, y), (x, CHART.top)], INK, 3, dash=10, drawn=m.cue("at-least", 1.0))
    with c.appear(m.cue("each-moves")):
        _least_warps(c, m, least)

    pipe_walls(c, PIPE, "hbm")
    c.text("main memory's pipe", PIPE.at(0.5, 1, dy=44), READ, HBM, "centre")
    if now:
        point = plot.point(now, speed)
        stream = Box(PIPE.left, point[1], PIPE.width, PIPE.bottom - point[1])
        packets(c, stream, HBM, m.loop(PACKET_SECONDS))
        c.line([point, stream.at(0, 0)], MUTED, 3, dash=8)
        c.dot(point, 16, INK)
    with c.appear(m.cue("real", delay=1.6)):
        words = f"{percent(m.fact('reached', float) / promised, 2)} full"
        c.text(words, PIPE.at(0.5, 0, dy=-60), 72, INK, "centre", font="bold", name="reached")
    credit_measured(c, timed)
