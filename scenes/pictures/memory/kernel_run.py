"""A kernel's bytes flowing through the pipes."""

from collections.abc import Sequence

from model.topics.memory import Result, Run
from narration.figures import data
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.memory_map import COLOURS
from scenes.kit.pipes import PIPES, TITLES, Pipes, packets, pipe_walls
from scenes.kit.theme import HBM, INK, LARGE, MUTED, READ
from video.moment import Step

OUTER = len(PIPES) - 1  # the reach that shows the memories' pipes, and leaves out the registers'
MAGNIFIED = Box(STAGE.left + 20, 690, 460, 220)
GAUGES = Box(500, 250, 1330, 620)
KERNELS = {
    "vecadd": "The addition",
    "gemm1": "A multiply with no reuse",
    "gemm16": "A multiply that reuses shared memory",
    "gemm128": "A multiply that reuses registers",
    "tuned": "A tuned multiply",
}


def reach_for(result: Result) -> int:
    """As near as shows its bottleneck."""
    return len(PIPES) if result.bound == "compute" else OUTER


def title(c: Canvas, run: Run) -> None:
    c.text(KERNELS[run.params.kernel], (STAGE.left, 180), 56, font="bold", name="kernel")


def totals(c: Canvas, pipes: Pipes, step: Step[Run]) -> None:
    """The bytes so far, under each pipe."""
    for use, moved in zip(step.trace.result.levels, step.before.bytes, strict=True):
        if moved:
            pipes.caption(c, use.level, data(moved, 2), "moved")


def trickle(c: Canvas, pipes: Pipes, result: Result, phase: float) -> None:
    """Main memory's pipe, enlarged until its stream can be seen."""
    pipe = pipes.pipe("hbm").inset(110, -6)
    for side in (0, 1):
        c.line([pipe.at(side, 1), MAGNIFIED.at(side, 0, dy=-4)], MUTED, 2, dash=6)
    c.rect(pipe, stroke=MUTED)
    pipe_walls(c, MAGNIFIED, "hbm")
    depth = MAGNIFIED.height * (result.at("hbm").busy or 0)
    packets(c, Box.around(MAGNIFIED.centre, MAGNIFIED.width, depth), HBM, phase)
    c.text("a trickle, magnified", MAGNIFIED.at(1, 0.5, 30), READ, HBM, font="bold")


def gauges(c: Canvas, runs: Sequence[tuple[Run, float]]) -> None:
    """A row for each kernel, as far as it is shown. Each part is filled to the share of time it is busy."""
    parts = ("hbm", "l2", "smem", "compute")
    for part, column in zip(parts, GAUGES.columns(len(parts), 40), strict=True):
        c.text(TITLES[part], column.at(0.5, 0, dy=-60), 40, COLOURS[part], "centre", font="bold")
    for (run, shown), row in zip(runs, GAUGES.rows(len(runs), 80), strict=True):
        result = run.result
        busy = {"compute": result.compute_busy} | {use.level: use.busy for use in result.levels}
        c.text(
            KERNELS[run.params.kernel], (STAGE.left, row.centre[1]), LARGE, MUTED.mix(INK, shown), font="bold"
        )
        for part, box in zip(parts, row.columns(len(parts), 40), strict=True):
            pipe_walls(c, box, part, 8 * (busy[part] is None))
            stream = Box.around(box.centre, box.width * shown, box.height * (busy[part] or 0))
            c.rect(stream, COLOURS[part], radius=0)
            with c.fade(shown * (part == result.bound)):
                c.rect(box.inset(-10), stroke=INK, thickness=5, radius=12)
                c.text("bottleneck", box.at(0.5, 1, dy=38), READ, INK, "centre", font="bold")
