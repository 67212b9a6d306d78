"""A stopwatch on a multiply, and the speed that it seems to show."""

from model.mechanics.levels import FP32_BYTES
from model.topics.timing import Run
from narration.figures import duration, number, speed
from scenes.kit import roofline
from scenes.kit.canvas import Canvas
from scenes.kit.code import code_panel, lit_line
from scenes.kit.emblems.profiling import stopwatch
from scenes.kit.layout import Box
from scenes.kit.motion import log_lerp, part
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import COMPUTE, INK, MATRIX_A, MATRIX_B, MUTED, PANEL, READ, REGISTER
from scenes.pictures.profiling.programs import COLOURS, PROGRAMS
from video.moment import Moment

READING = 1480, 810
MATRICES = Box(130, 560, 910, 250).columns(3, 80)
CHART = Box(220, 200, 800, 620)


def timed_multiply(c: Canvas, m: Moment, run: Run) -> None:
    lines = PROGRAMS["host"][:-1]
    active = lit_line(m, lines, "start", {"multiply": "@", "second-look": "end"})
    code_panel(c, lines, (130, 190), COLOURS, active=active, lit=m.cue("first-look"), size=52, width=910)
    for box, letter, sign, colour in zip(MATRICES, "cab", "=× ", (REGISTER, MATRIX_A, MATRIX_B), strict=True):
        c.rect(box, PANEL, colour, thickness=4, radius=8)
        c.text(letter, box.centre, 90, colour, "centre", font="mono")
        c.text(sign, box.at(1, 0.5, 40), 56, MUTED, "centre")
        with c.appear(m.cue("multiply", delay=1)):
            side = number(run.params.size)
            c.text(f"{side} × {side}", box.at(0.5, 1, dy=42), READ, colour, "centre")
    stopwatch(c, (READING[0], 480), 220, 0.04 * m.ramp("multiply", 0.3))
    with c.appear(m.cue("shows")):
        c.text(duration(run.result.reported), READING, 120, INK, "centre", font="bold", name="reported")


def above_the_roof(c: Canvas, m: Moment, run: Run, bandwidth: float) -> None:
    result = run.result
    roof, intensity = (
        roofline.Roof(result.peak, bandwidth),
        result.flops / (3 * FP32_BYTES * run.params.size**2),
    )
    across = Axis(roof.ridge / 20, max(intensity, roof.ridge) * 5, roofline.ACROSS, 10)
    up = Axis(roof.height(across.low), result.reported_speed * 2, roofline.UP, 10, roofline.teraflops)
    plot, soared = Plot(CHART, across, up), m.cue("soars", 2.2)
    roofline.shade_bounds(c, plot, roof)
    plot.draw(c)
    roofline.draw_roof(c, plot, roof)
    x, y = roofline.on_roof(plot, roof, intensity)
    c.text(f"FP32 roof: {speed(roof.peak)}", (CHART.right - 16, y + 52), READ, COMPUTE, "right")
    _, height = plot.point(intensity, log_lerp(roof.height(intensity), result.reported_speed, soared))
    c.line([(x, y), (x, height)], INK, 4, dash=10)
    with c.fade(part(soared, 0, 0.1)):
        roofline.kernel_dot(c, (x, height), radius=18)
    with c.appear(m.cue("times-over")):
        times = f"{number(result.reported_speed / roof.peak, 2)}×"
        c.text(times, (x - 36, (y + height) / 2), 100, INK, "right", font="bold", name="over")
    with c.appear(m.cue("really")):
        c.text("?", (x + 44, height), 90, INK, font="bold")
