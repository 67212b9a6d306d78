"""The measured kernels: in a race, on a ladder and under their roof."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from model.hardware.measurements import Measurement
from model.topics.gemm import Result
from narration.figures import number, speed
from scenes.kit import roofline
from scenes.kit.canvas import Canvas
from scenes.kit.emblems import banks
from scenes.kit.grid import Grid
from scenes.kit.labels import credit_measured
from scenes.kit.ladder import Ladder
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import arc, log_lerp, part
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import ACTIVE, COMPUTE, HBM, IDLE, INK, MUTED, READ, REGISTER, SHARED
from video.moment import Moment

NAMES = {
    "uncoalesced": "not\ncoalesced", "naive": "obvious\nkernel", "shared": "shared\ntiles",
    "registers": "register\ntiles", "vectorised": "vector\nloads", "warp_tiles": "warp\ntiles",
    "cublas": "cuBLAS",
}  # fmt: skip
CAUSE = Box(470, 170, 250, 250)
RACE_CELLS = 16


def racer(c: Canvas, box: Box, title: str, flops: float, done: float, told: float, name: str) -> None:
    """A result that is being filled in."""
    grid, (rows, rest) = Grid(box, RACE_CELLS, RACE_CELLS, 4), divmod(done * RACE_CELLS, 1)
    grid.draw(c, IDLE, 1)
    if rows:
        Grid(grid.region(0, 0, rows, RACE_CELLS), rows, RACE_CELLS, 4).draw(c, REGISTER, 1)
    grid.light(c, ((int(rows), column) for column in range(int(rest * RACE_CELLS))), REGISTER)
    c.text(title, box.at(0.5, 0, dy=-44), 44, INK, "centre", font="bold")
    with c.appear(told):
        c.text(
            speed(flops, 2), box.at(0.5, 1, dy=52), 52, COMPUTE, "centre", font="bold", name=f"racer:{name}"
        )


class Rungs(NamedTuple):
    timed: Measurement
    kernels: tuple[str, ...]
    box: Box

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.box, len(self.kernels), self.timed.base_values["cublas"])

    def bar(self, kernel: str) -> Box:
        return self.ladder.bar(self.kernels.index(kernel), self.timed.base_values[kernel])

    def draw(self, c: Canvas, grown: Mapping[str, float], inside: bool = False) -> None:
        """Those that are not in `grown` stand at their full height."""
        self.ladder.floor(c)
        c.text("speed, in TFLOP/s", (self.box.left, STAGE.top + 50), READ, MUTED)
        for rung, kernel in enumerate(self.kernels):
            t, colour = grown.get(kernel, 1), MUTED if kernel == "cublas" else COMPUTE
            flops = self.timed.base_values[kernel]
            digits = 3 if flops >= 10 * roofline.TERA else 2
            self.ladder.rung(
                c,
                rung,
                flops,
                NAMES[kernel],
                t,
                colour,
                name=kernel,
                digits=digits,
                inside=inside and colour == COMPUTE,
            )
        credit_measured(c, self.timed, titled=True)

    def gain(self, c: Canvas, slower: str, faster: str, drawn: float) -> None:
        start, end = self.bar(slower).at(0.5, 0, dy=-76), self.bar(faster).at(0.5, 0, -76, -56)
        path = arc(start, end, 50, -30)
        c.arrow(path, INK, 5, drawn=drawn)
        x, y = path[len(path) // 2]
        ratio = self.timed.base_values[faster] / self.timed.base_values[slower]
        with c.appear(drawn):
            c.text(f"× {number(ratio, 2)}", (x - 30, y - 56), 64, INK, "right", font="bold", name="gain")

    def ceiling(self, c: Canvas, limit: float, drawn: float) -> None:
        """What the SM's own pipe allows, at two single floats for each FMA."""
        y = self.ladder.bar(0, limit).top
        c.line([(STAGE.left, y), (self.box.right, y)], SHARED, 4, dash=12, drawn=drawn)
        with c.fade(drawn):
            for line, words in enumerate(("a quarter", f"of the peak: {number(limit / roofline.TERA, 2)}")):
                c.text(words, (STAGE.left, y - 76 + 44 * line), READ, SHARED, font="bold")


def _four_floats(c: Canvas, box: Box) -> None:
    load = Box.around(box.centre, box.width, box.width / 4 + 12)
    c.rect(load, stroke=INK, thickness=4, radius=10)
    for cell in load.inset(12).columns(4, 6):
        c.rect(cell, ACTIVE)


CAUSES: Mapping[str, tuple[Callable[[Canvas, Box], None], str]] = {
    "vectorised": (_four_floats, "four floats a load"),
    "warp_tiles": (banks.emblem, "kinder to the banks"),
}


def cause(c: Canvas, rungs: Rungs, kernel: str) -> None:
    """The earlier chapter's idea from which this rung comes, and an arrow to the rung."""
    (draw, title), (x, y) = CAUSES[kernel], rungs.bar(kernel).at(0.5, 0, dy=-64)
    draw(c, CAUSE)
    c.text(title, CAUSE.at(0.5, 1, dy=34), READ, INK, "centre")
    c.arrow([(CAUSE.right + 10, 200), (x, 200), (x, y)], INK, 4)


def _roofs(tuned: Result, tensor_peak: float, wide: float) -> tuple[Plot, roofline.Roof, roofline.Roof]:
    """The plot, the FP32 roof and the tensor cores', for which a `wide` plot has room."""
    bandwidth = tuned.at("hbm").bandwidth
    assert bandwidth
    low, high = roofline.Roof(tuned.peak, bandwidth), roofline.Roof(tensor_peak, bandwidth)
    across = Axis(
        low.ridge / 4,
        log_lerp(low.ridge * 10, high.ridge * 4, wide),
        "FLOPs for each byte from main memory",
        10,
    )
    up = Axis(
        low.height(across.low), log_lerp(low.peak, high.peak, wide) * 1.5, roofline.UP, 10, roofline.teraflops
    )
    return Plot(Box(200, 200, 1600, 590), across, up), low, high


def under_the_roof(c: Canvas, m: Moment, timed: Measurement, tuned: Result, tensor_peak: float) -> None:
    plot, low, high = _roofs(tuned, tensor_peak, m.cue("tensor-rest", 1.4))
    reached, higher, halved = timed.base_values["warp_tiles"], m.cue("higher", 1.4), m.cue("halved", 1.4)
    plot.draw(c)
    roofline.draw_roof(c, plot, high, drawn=higher, name="higher")
    roofline.draw_roof(c, plot, low, drawn=m.cue("tensor-first", 1.4))
    for roof, name, shown in ((low, "FP32", 1), (high, "tensor cores", higher)):
        with c.fade(shown):
            x, y = roofline.corners(plot, roof)[-1]
            c.text(f"{name}: {speed(roof.peak)}", (x, y - 38), READ, COMPUTE, "right")
    here, shorter = (plot.point(tuned.intensity * times, reached) for times in (1, 2))
    with c.appear(m.cue("placed")):
        roofline.kernel_dot(c, here)
        words = f"our kernel: {speed(reached)}"
        c.text(words, (here[0] - 20, here[1] + 56), READ, INK)
        notes = (
            f"its tuned tile is {tuned.tiling.bm} × {tuned.tiling.bn}",
            "all loads counted, as if none were cached",
        )
        with c.fade(1 - m.cue("tensor-rest", 0.3)):
            for line, note in enumerate(notes):
                c.text(note, (here[0] - 20, here[1] + 104 + 42 * line), 32, MUTED)
    c.arrow(
        [(here[0], here[1] - 22), roofline.on_roof(plot, low, tuned.intensity)],
        INK,
        4,
        drawn=m.cue("capped"),
    )
    c.arrow([(here[0] + 24, here[1]), (shorter[0] - 22, shorter[1])], HBM, 4, drawn=halved)
    with c.fade(part(halved, 0.6, 1)):
        roofline.kernel_dot(c, shorter, HBM)
        c.text("half the bytes", (shorter[0] + 30, shorter[1]), READ, HBM)
    credit_measured(c, timed, titled=True)
