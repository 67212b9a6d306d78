"""The three lines at the foot of the slope, and how far up it fusion takes them."""

from model.topics.roofline import Chain, Run
from narration.figures import number, percent
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.code import code_panel
from scenes.kit.labels import counter
from scenes.kit.motion import clamp, towards
from scenes.kit.roofline import Roof, kernel_dot, on_roof
from scenes.kit.theme import COMPUTE, HBM, INK, LARGE, MUTED
from scenes.pictures.roofline import chain, roofs
from scenes.pictures.roofline.roofs import WIDE_PLOT
from video.moment import Moment


def at_the_foot(c: Canvas, m: Moment) -> None:
    separate, roof = m.fact("separate", Chain), Roof.of(m.trace("tiles", Run).result)
    plot = chart.roofline_plot(WIDE_PLOT, [roof], [separate.intensity / 1.5])
    roofs.whole(c, plot, roof)
    code = chain.three_lines(c, (WIDE_PLOT.right - 420, 480), 56)
    (x, y), ridge = on_roof(plot, roof, separate.intensity), on_roof(plot, roof, roof.ridge)
    found, measured = m.cue("found", 1.2), m.cue("that-share", 1.0)
    c.line([ridge, (x, ridge[1])], COMPUTE, 3, drawn=measured, dash=10)
    roofs.gap(c, (x, y), ridge[1], measured)
    c.arrow([code.at(0, 0.85, -16), (x + 50, y + 4)], MUTED, 4, drawn=found)
    with c.fade(clamp(3 * found - 2)):
        kernel_dot(c, (x, y), name="kernel")
    with c.appear(measured):
        share, at = percent(separate.peak_share, 2), (x + 44, ridge[1] + 90)
        counter(c, share, "of the peak", at, COMPUTE, "left", size=96, name="of-peak")


def counted_trips(c: Canvas, m: Moment) -> None:
    result = m.trace("tiles", Run).result
    moved = chain.trips(c, m, result.separate, result.elem_bytes)
    counter(c, str(moved), "bytes an element", (1670, 570), HBM, "centre", size=170, name="moved")
    with c.fade(m.cue("fewer", delay=0.6)):
        c.text(f"was {result.separate.bytes}", (1670, 430), LARGE, MUTED, "centre", name="was")


def moving_up(c: Canvas, m: Moment) -> None:
    result = m.trace("tiles", Run).result
    roof, before, after = Roof.of(result), result.separate.intensity, result.fused.intensity
    far = chart.roofline_plot(WIDE_PLOT, [roof], [before / 1.5])
    plot = roofs.close_up(far, roof, before / 1.4, after * 1.9, m.cue("fused-point", 1.2, delay=0.3))
    roofs.whole(c, plot, roof)
    start, end = on_roof(plot, roof, before), on_roof(plot, roof, after)
    corner, across, up = (end[0], start[1]), m.cue("rightwards", 0.9), m.cue("upwards", 1.0)
    c.arrow([start, (corner[0] - 8, corner[1])], HBM, 6, drawn=across)
    c.arrow([corner, (end[0], end[1] + 22)], COMPUTE, 6, drawn=up)
    kernel_dot(c, start, MUTED)
    kernel_dot(c, towards(towards(start, corner, across), end, up), name="kernel")
    with c.fade(across):
        words = f"{result.separate.bytes} → {result.fused.bytes} bytes"
        c.text(words, ((start[0] + end[0]) / 2, start[1] + 50), 48, HBM, "centre", font="bold", name="fall")
    with c.fade(up):
        at, gain = (end[0] + 36, (start[1] + end[1]) / 2), number(m.fact("fusion_gain", float), 2)
        counter(c, f"× {gain}", "the speed", at, COMPUTE, "left", size=110, name="promised")
    with c.appear(m.cue("compiler")):
        code = code_panel(c, chain.COMPILED, (220, 200), chain.SIGNS, size=36, name="compiled")
    with c.appear(m.cue("triton")):
        c.text("→ one Triton kernel", code.at(0, 1, 20, 40), 40, INK, font="bold")
