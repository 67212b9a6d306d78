"""The crowd of threads: one partition's share of it, and what a larger one was measured to gain."""

import math

from model.hardware.measurements import Measurement
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import credit_measured
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import ACTIVE, COMPUTE, INK, LARGE, MUTED, READ, Colour
from scenes.pictures.anatomy.chip_tour import Tour
from scenes.pictures.anatomy.multiprocessor import PARTITIONS
from video.moment import Moment

WARPS, CORES = Box(800, 210, 960, 470), Box(800, 770, 960, 56)
CHART = Box(190, 200, 1600, 600)


def _total(c: Canvas, count: int, words: str, y: float, colour: Colour, name: str) -> None:
    c.text(number(count), (330, y), 120, colour, "centre", font="bold", name=name)
    c.text(words, (330, y + 112), LARGE, MUTED, "centre")


def threads_and_cores(c: Canvas, m: Moment, tour: Tour) -> None:
    """The chip's threads against its cores, and one partition's share of each."""
    partition, copies = tour.partition, len(PARTITIONS) * tour.sms
    slots, lanes, cores = partition.slots, partition.warp_size, partition.cores or 1
    _total(c, slots * lanes * copies, "threads on the chip", 400, ACTIVE, "thread-count")
    with c.appear(m.cue("cores")):
        _total(c, cores * copies, "CUDA cores", 760, COMPUTE, "core-count")
        for core in CORES.columns(cores, 8):
            c.rect(core, COMPUTE, radius=8)
        c.text(f"its {cores} cores", CORES.at(0.5, 1, dy=44), 38, COMPUTE, "centre", font="bold")
    c.text(f"one partition: {slots} warps", WARPS.at(0.5, 0, dy=-40), 38, ACTIVE, "centre", font="bold")
    with c.fade(lerp(1, 0.35, m.cue("most"))):
        Grid(WARPS, slots, lanes, 5).draw(c, ACTIVE, 1)
    row = WARPS.rows(slots, 5)[slots // 3]
    with c.fade(m.cue("some")):
        Grid(row, 1, lanes, 5).draw(c, ACTIVE.mix(INK, 0.35), 1)
        c.text("ready", row.at(0, 0.5, -20), 38, INK, "right", font="bold")
        side = WARPS.right + 60
        c.arrow(
            [row.at(1, 0.5, 8), (side, row.centre[1]), (side, CORES.centre[1]), CORES.at(1, 0.5, 8)], INK, 5
        )


def measured_gain(c: Canvas, m: Moment) -> None:
    """Speed against warps, beside the line on which each warp adds as much as the first."""
    timed, slots = m.fact("crowded", Measurement), m.fact("crowded_slots", int)
    rows = list(timed.rows.values())
    runs = [((row.occupancy or 0) * slots, row.value / rows[0].value) for row in rows]
    told, level = (list(timed.rows).index(row) for row in ("at_13", "at_31"))
    top = math.ceil(runs[-1][1] * 1.2)
    plot = Plot(
        CHART,
        Axis(0, slots, "warps on each whole SM", marks=(runs[0][0], 8, round(runs[level][0]), 32, 48, slots)),
        Axis(
            0, top, "speed, against the first run", write=lambda gain: f"{number(gain)}×", marks=(1, 2, 4, 6)
        ),
    )
    plot.draw(c)
    hoped = m.cue("keep-adding", 1.2)
    c.line([plot.point(0, 0), plot.point(top * runs[0][0], top)], MUTED, 4, drawn=hoped, dash=12)
    with c.fade(hoped):
        x, y = plot.point(top * runs[0][0], top)
        c.text("if each warp added as much", (x + 24, y + 10), READ, MUTED)
    reached = m.cue("lone") + told * m.cue("several", 1.4) + (len(runs) - told - 1) * m.between("keep-adding")
    points = plot.curve(runs)
    for index, point in enumerate(points):
        shown = clamp(reached - index)
        c.line([points[max(index - 1, 0)], point], ACTIVE, 7, drawn=shown * (index > 0))
        c.dot(point, 11 * clamp(5 * shown - 4), INK)
    with c.appear(m.cue("several", delay=1.0)):
        x, y = points[told]
        c.text(f"{number(runs[told][1], 2)}×", (x + 34, y + 14), 56, INK, font="bold", name="gain")
    with c.appear(m.cue("flat")):
        c.line([points[level], (points[level][0], CHART.bottom)], INK, 3, dash=10)
        x, y = points[-2]
        c.text("more warps, hardly more speed", (x - 80, y + 100), 56, INK, "centre", font="bold")
    with c.fade(m.cue("timed")):
        credit_measured(c, timed)
