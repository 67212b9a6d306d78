"""The chapter's chart, to which the formats are added one at a time."""

from collections.abc import Mapping

from model.topics.quant import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE
from scenes.kit.motion import towards
from scenes.kit.plot import Plot
from scenes.kit.theme import COMPUTE
from scenes.pictures.quantisation import batch_curves as curves
from video.moment import Moment


def chart(
    c: Canvas, m: Moment, trace: str, earlier: Mapping[str, float], shown: float = 1, read: float = 1
) -> Plot:
    """The earlier formats' whole curves, and this one's as far as it has been played."""
    step, largest = curves.from_first_batch(m.step(trace, Run)), m.fact("largest", int)
    with c.fade(shown * read):
        curves.read_out(c, step)
    result, name = step.trace.result, step.trace.params.format
    plot, reached = curves.plot_of(result, largest), curves.batch_at(step)
    if earlier and name != curves.INTEGER:
        curves.saving(c, plot, result, name, reached)
    curves.axes(c, plot)
    for each, opacity in {**earlier, name: shown}.items():
        with c.fade(opacity):
            curves.curve(c, plot, result, each, reached if each == name else largest)
        with c.fade(opacity if each == name else 1):
            curves.curve_label(c, plot, result, each)
    curves.dots(c, plot, step, {name: shown})
    return plot


def arithmetic_line(c: Canvas, plot: Plot, run: Run, lowered: float = 0) -> None:
    """The time that the arithmetic alone takes, `lowered` from 16-bit floats to integers."""
    ends = zip(*(curves.line_ends(plot, run, each) for each in ("bf16", curves.INTEGER)), strict=True)
    c.line([towards(start, end, lowered) for start, end in ends], COMPUTE, 3)


def name_the_line(c: Canvas, plot: Plot, run: Run) -> None:
    start, end = curves.line_ends(plot, run, "bf16")
    x, y = towards(start, end, 0.88)
    c.text("the arithmetic line", (x - 50, y - 20), 48, COMPUTE, "right", font="bold")


def name_the_integer_line(c: Canvas, plot: Plot, run: Run, faster: float) -> None:
    _, y = curves.line_ends(plot, run, curves.INTEGER)[0]
    c.text("INT8:", (STAGE.right, y - 96), 44, COMPUTE, "right", font="bold")
    words = f"{number(faster, 2)}× as fast"
    c.text(words, (STAGE.right, y - 40), 44, COMPUTE, "right", font="bold", name="peak-rate")
