"""The two bars with which Nsight Compute opens, for a kernel anywhere under the roofline."""

from model.topics.roofline import Run
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.labels import panel, tag
from scenes.kit.layout import Box
from scenes.kit.motion import log_lerp
from scenes.kit.roofline import Roof, kernel_dot
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, IDLE, INK, LINE, MUTED, READ, SMALL
from scenes.pictures.roofline import roofs
from video.moment import Moment


def profiled(c: Canvas, m: Moment) -> None:
    roof = Roof.of(m.trace("tiles", Run).result)
    plot = chart.roofline_plot(Box(180, 200, 830, 630), [roof], [roof.ridge / 20, roof.ridge * 8])
    roofs.whole(c, plot, roof)
    sunk = m.cue("beneath", 1.0)
    intensity = roof.ridge * 7 ** (2 * m.cue("on-flat", 1.0) - 1 - sunk)
    reached = roof.height(intensity) * log_lerp(0.9, 0.12, sunk)
    with c.fade(m.cue("bars")):
        kernel_dot(c, at := plot.point(intensity, reached), name="kernel")
        c.text("any kernel", (at[0] + 10, at[1] + 70), READ, INK, "centre", plate=BACKGROUND)
    roofs.ripple(c, at, m.ramp("on-slope", 1.0))
    _bars(c, Box(1100, 200, 740, 630), roof, intensity, reached, m.cue("bars", 1.2))


def _bars(c: Canvas, box: Box, roof: Roof, intensity: float, speed: float, grown: float) -> None:
    panel(c, box, LINE)
    c.text("Nsight Compute", box.at(0, 0, 40, 64), 56, INK, font="bold")
    c.text("each bar shows its busiest part", box.at(0, 0, 40, 126), 32, MUTED)
    rows = Box(box.left + 40, box.top + 180, box.width - 80, box.height - 260).rows(2, 30)
    for row, label, colour, share in (
        (rows[0], "Compute (SM)", COMPUTE, speed / roof.peak),
        (rows[1], "Memory", HBM, speed / intensity / roof.bandwidth),
    ):
        track = Box(row.left, row.top + 60, row.width, row.height - 60)
        c.text(label, row.at(0, 0, dy=24), READ + 4, colour, font="bold")
        c.rect(track, IDLE)
        c.rect(track._replace(width=track.width * share * grown), colour, name=f"busy:{label}")
    for side, words in ((0, "idle"), (1, "flat out")):
        c.text(words, rows[1].at(side, 1, dy=34), SMALL + 4, MUTED, "right" if side else "left")
    tag(c, "sketch", box.at(1, 0, -24, 0), anchor="right")
