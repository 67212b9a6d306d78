"""What the higher roof asks of memory, and what real kernels reach."""

from model.hardware.measurements import Measurement
from narration.figures import number, speed
from scenes.kit import roofline
from scenes.kit.canvas import Canvas
from scenes.kit.labels import credit_measured, waste
from scenes.kit.ladder import Ladder
from scenes.kit.layout import Box
from scenes.kit.motion import part
from scenes.kit.roofline import Roof
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, INK, MUTED, READ, STALL
from video.moment import Moment

RUNGS = {
    "async_copy": ("our loop", "rung-plain"),
    "swizzled": ("swizzled", "rung-swizzled"),
    "cublas": ("cuBLAS", "rung-cublas"),
}


def rising_roof(c: Canvas, m: Moment, low: Roof, high: Roof) -> None:
    plot = roofline.roofline_plot(Box(200, 200, 1600, 620), (low, high), (high.ridge * 6,))
    raised = m.cue("raise", 3.0)
    roof = low.towards(high, raised)
    plot.draw(c)
    roofline.draw_roof(c, plot, low, MUTED, thickness=3, name="old")
    roofline.draw_roof(c, plot, roof)
    for each, title, shown in (
        (low, "CUDA cores", 1 - m.cue("raise", 0.3) + part(raised, 0.9, 1)),
        (high, "tensor cores", part(raised, 0.9, 1)),
    ):
        with c.fade(shown):
            x, y = roofline.corners(plot, each)[-1]
            c.text(
                f"{title}: {speed(each.peak)}", (x, y + (36 if each is low else -46)), READ, COMPUTE, "right"
            )
    for each in (low, roof):
        roofline.mark_ridge(c, plot, each)
    near, far = (roofline.on_roof(plot, each, each.ridge)[0] for each in (low, roof))
    y = plot.box.bottom - 50
    c.text(f"ridge: {number(low.ridge)}", (near - 20, y), 44, INK, "right", name="ridge:low")
    c.arrow([(near + 8, y), (max(far - 8, near + 8), y)], HBM, 6)
    with c.fade(part(raised, 0.9, 1)):
        c.text(f"{number(high.ridge, 2)} FLOPs per byte", (far + 20, y), 40, INK, name="ridge:high")
    ridge = roofline.on_roof(plot, low, low.ridge)
    with c.fade(m.cue("hungry")):
        roofline.kernel_dot(c, ridge)
        c.text("no gain", (near - 30, ridge[1] - 44), 44, INK, "right", font="bold")
    with c.fade(m.cue("well-tiled")):
        x, y = roofline.on_roof(plot, high, high.ridge * 2)
        roofline.kernel_dot(c, (x, y))
        for line, words in enumerate(("a large GEMM,", "with L2's help")):
            c.text(words, (far + 24, y + 56 + 46 * line), READ, INK)


def measured(c: Canvas, m: Moment, timed: Measurement, peak: float) -> None:
    """One kernel without and with a swizzle, under the peak."""
    ladder, speeds = Ladder(Box(160, 220, 1600, 570), len(RUNGS), peak), timed.base_values
    ladder.floor(c)
    ladder.level(c, peak, f"the roof: {speed(peak)}")
    slow, roof = ladder.bar(0, speeds["async_copy"]), ladder.bar(0, peak)
    with c.fade(m.during("missing", "same-banks")):
        gap = roof._replace(height=slow.top - roof.top)
        waste(c, gap)
        c.rect(Box.around(slow.at(0.5, 0, dy=-32), 100, 56), BACKGROUND, radius=8)  # behind the bar's figure
        c.text("Where did the rest go?", gap.at(1, 0.5, 60), 64, INK, font="bold")
    for rung, (kernel, (label, cue)) in enumerate(RUNGS.items()):
        colour, digits = MUTED if kernel == "cublas" else COMPUTE, 2 + (rung > 0)
        ladder.rung(c, rung, speeds[kernel], label, m.cue(cue, 1.2), colour, name=kernel, digits=digits)
    with c.fade(m.cue("tripled")):
        c.text("with bank conflicts", slow.at(0.5, 1, dy=70), 32, STALL, "centre")
    with c.fade(m.cue("stops")):
        at = ladder.bar(1, speeds["swizzled"]).at(0.5, 1, dy=70)
        c.text("still stops to fetch", at, 32, STALL, "centre")
    credit_measured(c, timed, titled=True)
