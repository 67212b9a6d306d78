"""A ring of stages between the TMA and the tensor cores, whose sums are in Tensor Memory."""

from scenes.kit.canvas import Canvas
from scenes.kit.labels import block
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.ring import Ring
from scenes.kit.theme import (
    BACKGROUND,
    COMPUTE,
    HBM,
    IDLE,
    INK,
    L2,
    ON_FILL,
    PANEL,
    READ,
    REGISTER,
    SHARED,
    STALL,
)
from scenes.pictures.hopper_blackwell.pose import Pose
from scenes.pictures.hopper_blackwell.slices import in_transit
from scenes.pictures.hopper_blackwell.stage_ring import draw_cores, draw_stages, draw_sum
from video.moment import Moment

Y = 590
SOURCE, RESULTS = (Box.around((x, Y), 50, 260) for x in (105, 1815))
TMA = Box.around((280, Y), 190, 170)
RING = Ring((750, Y), 96, 280)
STAGES = Box.around(RING.centre, 2 * RING.outer - 12, 2 * RING.outer - 12)
CORES = Box.around((1260, Y), 240, 240)
HOME = Box.around((1560, Y), 260, 240)
NAMES = 750  # the line of the parts' names
STATUS_WORDS = {
    "empty": ("empty", INK),
    "loading": ("loading", INK),
    "full": ("full", ON_FILL),
    "reading": ("in use", ON_FILL),
}


def draw(c: Canvas, m: Moment, pose: Pose, detail: float = 1) -> None:
    """`detail` is the opacity of the words."""
    _pipes(c, pose)
    for end in (SOURCE, RESULTS):
        c.rect(end, L2, radius=10)
    c.rect(TMA, BACKGROUND, radius=12)
    block(c, TMA, "TMA", HBM, size=56)
    _at_work(c, pose, detail)
    _sums(c, m, pose)
    with c.fade(detail):
        c.text("L2 cache", (SOURCE.left, NAMES), READ, L2)
        c.text("shared memory", (RING.centre[0], Y + RING.outer + 32), READ, SHARED, "centre")
        c.text("tensor cores", (CORES.centre[0] - 10, NAMES), READ, COMPUTE, "centre")
        c.text("Tensor Memory", (HOME.centre[0] + 14, NAMES), READ, REGISTER, "centre")
        c.text("L2", (RESULTS.right, NAMES), READ, L2, "right")


def lamps(c: Canvas, pose: Pose) -> None:
    """Each stage's two mbarriers, and their key."""
    for slot, (status, _) in enumerate(pose.stages):
        for side, lit in ((-1, status in ("full", "reading")), (1, status == "empty")):
            at = RING.at((slot - pose.turned + 0.33 * side) / len(pose.stages), 0.8)
            c.dot(at, 14, INK if lit else BACKGROUND, INK)
    y = Y + RING.outer + 32
    c.dot((CORES.left, y), 14, INK, INK)
    c.text("an mbarrier, lit when set", (CORES.left + 36, y), READ, INK)


def _pipes(c: Canvas, pose: Pose) -> None:
    inlet, outlet = RING.at(0.5, 1)[0], RING.at(0, 1)[0]
    for left, right in ((SOURCE.right, inlet - 8), (outlet + 8, RESULTS.left)):
        c.rect(Box(left, Y - 42, right - left, 84), IDLE, radius=0)
    for travelled in pose.loads:
        in_transit(c, (lerp(SOURCE.right + 40, inlet - 48, travelled), Y))
    for travelled in pose.multiplies:
        in_transit(c, (lerp(outlet + 50, CORES.centre[0], travelled), Y))
    for travelled in pose.epilogues:
        c.rect(Box.around((lerp(HOME.right + 22, RESULTS.left - 22, travelled), Y), 40, 64), REGISTER)


def _at_work(c: Canvas, pose: Pose, detail: float) -> None:
    """The ring and the tensor cores."""
    if pose.was:
        _at_work(c, pose.was, 0)
    with c.fade(pose.settled):
        draw_stages(c, RING, pose)
        draw_cores(c, CORES, pose)
    with c.fade(detail * clamp(3 * pose.settled - 2)):
        if pose.waiting:
            c.text("waiting", CORES.centre, READ, STALL, "centre", font="bold", plate=BACKGROUND)
        for slot, (status, _) in enumerate(pose.stages):
            word, colour = STATUS_WORDS[status]
            at, plate = (
                RING.at((slot - pose.turned) / len(pose.stages)),
                BACKGROUND if status == "loading" else None,
            )
            c.text(word, at, READ, colour, "centre", font="bold", plate=plate)


def _sums(c: Canvas, m: Moment, pose: Pose) -> None:
    c.rect(HOME, PANEL, REGISTER, thickness=4, radius=14, name="home")
    inner = HOME.inset(16)
    halves, parted = inner.columns(2, 14), m.cue("half-full", 1.2)
    for slot, level in enumerate(pose.sums):
        with c.fade(parted if slot else 1):
            draw_sum(c, halves[0] if slot else inner.towards(halves[1], parted), level, slot)
