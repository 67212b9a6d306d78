"""One SM's pipeline: loads fill a ring of stages, which turns past the tensor cores into accumulators."""

from typing import NamedTuple

from model.topics.pipeline import Run
from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.gantt import Gantt, Lane
from scenes.kit.labels import waste
from scenes.kit.layout import Box
from scenes.kit.motion import Point, lerp
from scenes.kit.packing import squares
from scenes.kit.ring import Ring
from scenes.kit.theme import COMPUTE, HBM, IDLE, LARGE, MUTED, PANEL, READ, REGISTER, SHARED, STALL, Colour
from scenes.pictures.hopper_blackwell.pose import Pose, pose_of
from video.moment import Step

LANES = (
    Lane("load", "loads", HBM, 1.7, stacked=True),
    Lane("mma", "MMAs", COMPUTE, watched=True),
    Lane("epilogue", "epilogue", REGISTER, 0.8),
)
TIMELINE = Box(260, 630, 1370, 250)
CORE_SIDE = 4  # cells
STATUS_COLOURS = {"loading": HBM, "full": SHARED, "reading": COMPUTE}
LEGEND = {"loading": HBM, "full": SHARED, "in use": COMPUTE}


def timeline(length: float) -> Gantt:
    return Gantt(TIMELINE, LANES, length, numbered=False, counted=("waiting",))


def tensor_core(c: Canvas, box: Box, colour: Colour) -> None:
    for cell in range(CORE_SIDE**2):
        c.rect(box.cell(*divmod(cell, CORE_SIDE), CORE_SIDE, CORE_SIDE, 6), colour)


class Machine(NamedTuple):
    """Laid out along the line at `y`."""

    y: float
    radius: float

    @property
    def ring(self) -> Ring:
        return Ring((810, self.y), 0.56 * self.radius, self.radius)

    @property
    def source(self) -> Box:
        return Box.around((110, self.y), 60, 1.4 * self.radius)

    @property
    def copier(self) -> Box:
        return Box.around((330, self.y), 170, 130)

    @property
    def cores(self) -> Box:
        return Box.around((1260, self.y), 200, 200)

    @property
    def home(self) -> Box:
        return Box.around((1580, self.y), 260, 1.4 * self.radius)

    def draw(self, c: Canvas, step: Step[Run], copier: str) -> None:
        pose, results = pose_of(step), self.source.moved(1700, 0)
        self._pipe(c, self.source.right, self.ring.at(0.5, 1)[0] - 8, HBM, pose.loads)
        c.rect(self.source, HBM, radius=10)
        c.text("main memory", self.source.at(0, 0, dy=-34), READ, HBM)
        c.rect(self.copier, PANEL, HBM, thickness=4, radius=14)
        c.text(copier, self.copier.centre, LARGE, HBM, "centre", font="bold", within=150)
        self._pipe(c, self.ring.at(0, 1)[0] + 8, self.home.left, SHARED, pose.multiplies)
        self._cores(c, pose)
        self._pipe(c, self.home.right, results.left, REGISTER, pose.epilogues)
        self._accumulators(c, pose, step.trace.result.accumulator_home)
        c.rect(results, HBM, radius=10)
        self._stages(c, pose)

    def _pipe(self, c: Canvas, left: float, right: float, colour: Colour, packets: tuple[float, ...]) -> None:
        c.rect(Box(left, self.y - 30, right - left, 60), IDLE, radius=0)
        for travelled in packets:
            c.rect(Box.around((lerp(left + 18, right - 18, travelled), self.y), 36, 50), colour, radius=6)

    def _cores(self, c: Canvas, pose: Pose) -> None:
        draw_cores(c, self.cores, pose)
        if pose.waiting:
            c.text("waiting", self.cores.at(0.5, 1, dy=36), READ, STALL, "centre", font="bold")
        c.text("tensor cores", self.cores.at(0.5, 0, dy=-34), READ, COMPUTE, "centre")

    def _stages(self, c: Canvas, pose: Pose) -> None:
        ring = self.ring
        draw_stages(c, ring, pose)
        count = plural(len(pose.stages), "stage")
        c.text(count, ring.centre, 40, SHARED, "centre", font="bold", within=1.8 * ring.inner, name="stages")
        c.text("shared memory", _moved(ring.at(0.75, 1), 0, -34), READ, SHARED, "centre")
        for row, (label, colour) in enumerate(LEGEND.items()):
            swatch = Box.around(_moved(ring.at(0.5, 1), -150, self.radius - 100 + 42 * row), 26, 26)
            c.rect(swatch, colour)
            c.text(label, swatch.at(1, 0.5, 12), 30, MUTED)

    def _accumulators(self, c: Canvas, pose: Pose, kept_in: str) -> None:
        home, count = self.home, len(pose.sums)
        c.rect(home, PANEL, REGISTER, thickness=4, radius=14, name="home")
        c.text("accumulators", home.at(0.5, 0, dy=-34), READ, REGISTER, "centre")
        c.text(f"in {kept_in}", home.at(0.5, 1, dy=36), READ, REGISTER, "centre", font="bold")
        inner = home.inset(18)
        cells = squares(inner, count) if count > 2 else inner.rows(2, 14)[:count]
        for slot, (place, level) in enumerate(zip(cells, pose.sums, strict=True)):
            cell = place if count > 1 else Box.around(home.centre, place.width, place.height)
            draw_sum(c, cell, level, slot)


OVER_A_TIMELINE = Machine(392, 204)


def draw_cores(c: Canvas, box: Box, pose: Pose) -> None:
    c.rect(box, PANEL, COMPUTE, thickness=4, radius=14)
    if pose.waiting:
        waste(c, box.inset(14), name="starved")
    else:
        tensor_core(c, box.inset(16), COMPUTE if pose.multiplies else IDLE)


def draw_stages(c: Canvas, ring: Ring, pose: Pose) -> None:
    for slot, (status, level) in enumerate(pose.stages):
        start, end = ((slot + edge - pose.turned) / len(pose.stages) for edge in (-0.5, 0.5))
        c.polygon(ring.sector(start, end), PANEL, SHARED)
        if status != "empty":
            filled = ring.sector(start, end, lerp(0.06, 1, level))
            c.polygon(filled, STATUS_COLOURS[status], name=f"stage:{slot}")


def draw_sum(c: Canvas, cell: Box, level: float, slot: int) -> None:
    height = cell.height * level
    c.rect(cell, IDLE, radius=6, name=f"accumulator:{slot}")
    c.rect(cell._replace(top=cell.bottom - height, height=height), REGISTER, name=f"sum:{slot}")


def _moved(at: Point, dx: float, dy: float) -> Point:
    return at[0] + dx, at[1] + dy
