"""What the scores cost: on the roofline, and as measured."""

from collections.abc import Mapping, Sequence

from model.hardware.measurements import Measurement, Row
from model.topics.attention import Result
from narration.figures import number
from scenes.kit import roofline
from scenes.kit.canvas import Canvas
from scenes.kit.labels import credit, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, log_lerp
from scenes.kit.plot import Plot
from scenes.kit.roofline import Roof
from scenes.kit.theme import COMPUTE, HBM, INK, MUTED, READ

GRAPH = Box(200, 190, 1620, 640)
TURNS = Box(400, 330, STAGE.right - 400, 380)
TURNS_SHOWN = 6


def on_the_roofline(
    c: Canvas, roof: Roof, result: Result, placed: float, ridged: float, bound: float
) -> None:
    intensity = result.standard_intensity
    plot = roofline.roofline_plot(GRAPH, [roof], [intensity / 4])
    roofline.shade_bounds(c, plot, roof, bound, 0)
    plot.draw(c)
    roofline.draw_roof(c, plot, roof)
    roofline.mark_ridge(c, plot, roof, drawn=ridged)
    x, y = roofline.on_roof(plot, roof, roof.ridge)
    with c.appear(ridged):
        c.text(f"ridge: about {number(roof.ridge, 2)}", (x + 24, y + 70), 38, INK)
    x, y = roofline.on_roof(plot, roof, log_lerp(plot.x.low, intensity, placed))
    with c.fade(clamp(placed * 4)):
        roofline.kernel_dot(c, (x, y))
    with c.fade(clamp(placed * 4 - 3)):
        c.text("standard attention", (x - 40, y - 96), 44, INK, "right", font="bold")
        c.text(f"about {number(intensity, 2)} FLOPs a byte", (x - 40, y - 40), 38, INK, "right")
    with c.appear(bound):
        c.text("memory bound", (x - 20, GRAPH.bottom - 70), 44, HBM, "centre", font="bold")


def each_score(c: Canvas, result: Result, flops: float, trips: float) -> None:
    moved = result.score_trips * result.element_bytes
    with c.appear(flops):
        words = f"each score: 2 GEMMs × {result.score_flops // 2} × 2 = {2 * result.score_flops} FLOPs"
        c.text(words, GRAPH.at(0, 0, 240, -40), 38, COMPUTE)
    with c.appear(trips):
        words = f"{result.score_trips} trips × {result.element_bytes} = {moved} bytes"
        c.text(words, GRAPH.at(1, 0, dy=-40), 38, HBM, "right")


def up_the_roofline(c: Canvas, roof: Roof, result: Result, fused: float, cached: float) -> Plot:
    """The same FLOPs over fewer bytes: first with no cache, then with a perfect one."""
    standard, least, most = result.standard_intensity, result.flash_intensity, result.compulsory_intensity
    plot = roofline.roofline_plot(GRAPH, [roof], [standard / 4, most * 2])
    roofline.shade_bounds(c, plot, roof, 1 - cached, cached)
    plot.draw(c)
    roofline.draw_roof(c, plot, roof)
    roofline.mark_ridge(c, plot, roof)
    for name, words, start, end, t in (
        ("standard", "standard", standard, standard, 1.0),
        ("fused", "fused, no cache", standard, least, fused),
        ("cached", "perfect cache", least, most, cached),
    ):
        x, y = roofline.on_roof(plot, roof, log_lerp(start, end, t))
        with c.fade(clamp(4 * t)):
            roofline.kernel_dot(c, (x, y))
        with c.fade(clamp(4 * t - 3)):
            places = {
                "standard": (x + 340, y + 110),
                "fused": (x - 30, y - 50),
                "cached": (plot.box.right, y - 56),
            }
            c.text(
                f"{words}: {number(end, 2)} a byte", places[name], 44, INK, "right", name=f"intensity:{name}"
            )
    with c.appear(cached):
        c.text("compute bound", plot.box.at(1, 1, -30, -70), 44, COMPUTE, "right", font="bold")
    return plot


def in_practice(c: Canvas, plot: Plot, roof: Roof, timed: Measurement) -> None:
    """The measured shares of the roof, as a band beneath it."""
    least, most = timed.values["least"], timed.values["most"]
    (left, top), (_, bottom) = (plot.point(roof.ridge, roof.peak * share / 100) for share in (most, least))
    band = Box(left, top, plot.box.right - left, bottom - top)
    c.rect(band, INK.tint(0.3), INK)
    lines = f"measured on an {timed.gpu}:", f"{number(least)}% to {number(most)}% of its roof"
    for line, words in enumerate(lines):
        c.text(words, band.at(1, 1, -30, 44 + 50 * line), 38, INK, "right", font="bold")
    credit(c, f"Measured: {timed.credit}")


def measured(c: Canvas, paper: Mapping[str, Row], grown: float, changed: Sequence[float]) -> None:
    """Each of FlashAttention's bars starts level with the standard method's."""
    pairs = [("1×", f"{number(paper['flash_arithmetic'].value)}×", paper["flash_arithmetic"].value)]
    for before, after in ((paper["standard"], paper["flash"]), (paper["standard_time"], paper["flash_time"])):
        written = (f"{number(row.value)} {row.unit}" for row in (before, after))
        pairs.append((next(written), next(written), after.value / before.value))
    titles = {"arithmetic": COMPUTE, "bytes moved": HBM, "time": INK}
    columns = Box(STAGE.left, 340, STAGE.width, 470).columns(len(pairs), 110)
    for (title, colour), (old, new, ratio), column, t in zip(
        titles.items(), pairs, columns, changed, strict=True
    ):
        with c.fade(grown):
            c.text(title, (column.centre[0], 160), 48, colour, "centre", font="bold")
        for bar, name, figure, height, shown in zip(
            column.columns(2, 40), ("standard", "FlashAttention"), (old, new),
            (grown, log_lerp(1, ratio, t)), (grown, clamp(t * 5)), strict=True,
        ):  # fmt: skip
            box = Box(bar.left, bar.bottom - bar.height * height, bar.width, bar.height * height)
            with c.fade(shown):
                c.rect(box, INK.tint(0.3) if name == "standard" else colour)
                c.text(name, bar.at(0.5, 1, dy=36), 32, MUTED, "centre")
                c.text(figure, box.at(0.5, 0, dy=-36), 44, INK, "centre", name=f"paper:{title}:{name}")


def taking_turns(c: Canvas, run: float, gaps: float) -> None:
    """A sketch of one block's loop: loading above, arithmetic below."""
    loading, computing = TURNS.rows(2, 60)
    for lane, words, colour in ((loading, "loading", HBM), (computing, "arithmetic", COMPUTE)):
        c.text(words, (STAGE.left, lane.centre[1]), 48, colour, font="bold")
    for turn in range(TURNS_SHOWN):
        lane, colour = (computing, COMPUTE) if turn % 2 else (loading, HBM)
        slot, t = lane.cell(0, turn, 1, TURNS_SHOWN, 8), clamp(run * TURNS_SHOWN - turn)
        c.rect(slot._replace(width=slot.width * t), colour, radius=8)
        if not turn % 2:
            with c.fade(gaps):
                waste(c, slot._replace(top=computing.top), radius=8)
                c.text("waiting", (slot.centre[0], computing.bottom + 40), READ, MUTED, "centre")
    c.arrow([TURNS.at(0, 0, dy=-60), TURNS.at(1, 0, dy=-60)], MUTED)
    c.text("time, in one block", TURNS.at(0, 0, dy=-100), READ, MUTED)
    tag(c, "sketch", STAGE.at(1, 1, dy=-28), anchor="right")
