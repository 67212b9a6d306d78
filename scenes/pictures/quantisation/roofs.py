"""A batch on the roofline, and the roofs of newer GPUs."""

from collections.abc import Sequence

from narration.figures import plural, speed
from scenes.kit import roofline
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, part
from scenes.kit.plot import Axis, Plot
from scenes.kit.roofline import Roof
from scenes.kit.theme import COMPUTE, DIM, INK, MATRIX_A

AREA = Box(200, 190, 1620, 640)

Generation = tuple[str, float, float]  # a GPU's name, peak and bandwidth


def plot_of(roof: Roof) -> Plot:
    plot = roofline.roofline_plot(AREA, [roof], [1])
    return plot._replace(y=plot.y._replace(high=plot.y.high * 1.5))


def batch_on_roof(c: Canvas, roof: Roof, intensity: float, batch: int, placed: float, ridged: float) -> None:
    plot = plot_of(roof)
    roofline.shade_bounds(c, plot, roof, 1, 0)
    plot.draw(c)
    roofline.draw_roof(c, plot, roof)
    roofline.mark_ridge(c, plot, roof, drawn=ridged)
    x, y = roofline.on_roof(plot, roof, roof.ridge)
    with c.appear(ridged):
        c.text(f"ridge: {round(roof.ridge)}", (x + 24, y + 70), 48, INK, font="bold", name="ridge-at")
    x, y = roofline.on_roof(plot, roof, intensity)
    with c.fade(placed):
        roofline.kernel_dot(c, (x, y), MATRIX_A, 19)
        with c.fade(1 - ridged):
            c.text(
                plural(batch, "token"), (x + 10, y - 76), 48, MATRIX_A, "centre", font="bold", name="batch"
            )


def rising(c: Canvas, gpus: Sequence[Generation], raised: float, unfed: float) -> None:
    """On even axes, so that the rise is to scale."""
    roofs = [Roof(peak, bandwidth) for _, peak, bandwidth in gpus]
    plot = Plot(
        AREA,
        Axis(0, 3 * roofs[-1].ridge, roofline.ACROSS),
        Axis(0, 1.15 * roofs[-1].peak, f"{roofline.UP}, in BF16", write=roofline.teraflops),
    )
    plot.draw(c)
    for place, ((name, _, _), roof) in enumerate(zip(gpus, roofs, strict=True)):
        t = part(raised * (len(roofs) - 1) - place + 1, 0, 1) if place else 1
        now = roofs[max(place - 1, 0)].towards(roof, t)
        with c.fade(clamp(t * 5) * (1 if place == len(roofs) - 1 else 1 - (1 - 2 * DIM) * unfed)):
            roofline.draw_roof(c, plot, now, name=f"roof-{place}")
        with c.fade(part(t, 0.7, 1)):
            x, y = plot.point(plot.x.high, roof.peak)
            words = f"{name}: {speed(roof.peak)}"
            c.text(words, (x, y - 40), 44, COMPUTE, "right", name=f"peak:{place}")
    ends = [plot.point(1.5 * roofs[-1].ridge, roof.peak) for roof in (roofs[0], roofs[-1])]
    c.arrow([ends[0], (ends[1][0], ends[1][1] + 14)], INK, 6, drawn=unfed)
    with c.appear(unfed):
        c.text("can we feed it?", (ends[1][0] + 30, ends[1][1] + 130), 56, INK, font="bold")
