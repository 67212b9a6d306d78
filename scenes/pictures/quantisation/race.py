"""Full-size and small weights race through one matrix."""

from model.topics.quant import Curve, Run
from narration.figures import data, duration, number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, part
from scenes.kit.theme import COMPUTE, HBM, INK, MATRIX_B, PANEL, READ
from scenes.pictures.quantisation.batch_curves import described, of_format
from scenes.pictures.quantisation.layer_clocks import slab

SLABS = (Box(STAGE.left + 6, 230, 300, 300), Box(STAGE.left + 6, 620, 300, 300))
OPENING = Box(180, 220, 700, 700)


def slabs(c: Canvas, full: Curve, narrow: Curve, squeezed: float, placed: float) -> None:
    """A copy of the weights comes down, and is squeezed."""
    first = OPENING.towards(SLABS[0], placed)
    slab(c, first, 1)
    with c.fade(clamp(squeezed * 4)):
        slab(c, SLABS[0].towards(SLABS[1], squeezed), lerp(1, 1 / narrow.compression, squeezed))
    for curve, box, shown in ((full, first, 1), (narrow, SLABS[1], part(squeezed, 0.7, 1))):
        with c.appear(shown):
            size = data(curve.weight_bytes + curve.scale_bytes)
            c.text(f"{described(curve)}: {size}", box.at(0, 0, -6, -40), READ, MATRIX_B)


def track(box: Box, row: int) -> Box:
    return Box(box.left, SLABS[row].top + 40, box.width, 140)


def race(c: Canvas, box: Box, trace: Run, run: float, longest: float, name: str) -> None:
    """Both formats start together, and each stops at its own time."""
    points = [of_format(trace.states[-1].points, each) for each in ("bf16", "w4a16")]
    users = plural(trace.params.batch, "user")
    c.text(users, box.at(1, 0, dy=-20), 56, INK, "right", font="bold", name=f"{name}:users")
    for row, point in enumerate(points):
        lane, elapsed = track(box, row), min(run * points[0].time, point.time)
        c.rect(lane, PANEL, radius=8)
        colour = HBM if point.bound == "hbm" else COMPUTE
        c.rect(lane._replace(width=lane.width * elapsed / longest), colour, radius=8)
        with c.fade(clamp(run * 10)):
            at = lane.at(0, 1, dy=54)
            c.text(duration(elapsed, 2), at, 48, colour, font="bold", name=f"{name}:{point.format}")
    with c.appear(part(run, 0.85, 1)):
        speedup = trace.result.speedup
        verdict = f"{number(speedup, 2)}× as fast" if speedup > 1 else "no faster"
        c.text(verdict, lane.at(1, 1, dy=54), 64, INK, "right", font="bold", name=f"{name}:verdict")
