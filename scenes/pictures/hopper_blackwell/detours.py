"""The data's way through an SM. Its detours through the threads straighten out, one by one."""

from itertools import pairwise

from scenes.kit.canvas import Canvas
from scenes.kit.emphasis import outline
from scenes.kit.labels import block
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import along, clamp, lerp
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    DIM,
    HBM,
    IDLE,
    INK,
    L2,
    LARGE,
    MATRIX_A,
    MATRIX_B,
    PANEL,
    READ,
    REGISTER,
    SHARED,
)
from scenes.pictures.hopper_blackwell.slices import cells, in_transit
from scenes.pictures.hopper_blackwell.stage_ring import tensor_core
from video.moment import Moment

Y, NAMES, PIPE = 630, 790, 84
THREADS = Box(200, 190, 1640, 190)
CROWD = THREADS._replace(width=700).inset(24, 44)
SOURCE = Box.around((110, Y), 60, 260)
TMA = Box.around((350, Y), 190, 170)
STAGE_BOX = Box.around((740, Y), 300, 240)
CORES = Box.around((1340, Y), 240, 240)
HELD, HOME = Box.around((1700, THREADS.centre[1]), 220, 150), Box.around((1700, Y), 260, 240)
THREAD = Box.around((STAGE_BOX.centre[0], THREADS.centre[1]), 84, 84)
REMARK = STAGE.at(0.5, 1, dy=-50)
WARPGROUP = 4  # rows of the crowd, each a warp


def draw(c: Canvas, m: Moment) -> None:
    alone = m.cue("one-thread", 1.6)
    with c.fade(1 - alone):
        c.rect(THREADS, PANEL, ACTIVE, thickness=4, radius=18)
        c.text("threads, and their registers", THREADS.at(0, 0, dy=-32), READ, ACTIVE, font="bold")
    outline(c, THREADS, m.during("untouched", "start-load"))
    _copying(c, m)
    _carrying(c, m)
    _holding(c, m)
    _stage(c, m)
    c.rect(CORES, PANEL, COMPUTE, thickness=4, radius=14)
    working = m.cue("job-carry", delay=2) - m.during("mbarriers", "reading") - m.cue("emptied")
    tensor_core(c, CORES.inset(16), IDLE.mix(COMPUTE, clamp(working)))
    c.text("tensor cores", (CORES.centre[0], NAMES), READ, COMPUTE, "centre")
    _starting(c, m, alone)
    with c.fade(m.cue("lamps")):
        _lamps(c, m)


def _copying(c: Canvas, m: Moment) -> None:
    c.rect(Box(SOURCE.right, Y - PIPE / 2, STAGE_BOX.left - SOURCE.right, PIPE), IDLE, radius=0)
    c.rect(SOURCE, L2, radius=10)
    c.text("L2 cache", (SOURCE.left, NAMES), READ, L2)
    with c.fade(m.cue("job-copy") * (1 - m.cue("unit"))):
        gone = m.ramp("job-copy", 3) + m.ramp("one-copy", 4) / 2 + 2 * m.ramp("all-copies", 4)
        c.reuse(_crumbs, Box(SOURCE.right + 6, Y - 36, STAGE_BOX.left - SOURCE.right - 30, 72), gone)
        for x in range(240, 481, 40):
            c.arrow([(x, THREADS.bottom + 6), (x, Y - PIPE / 2 - 6)], ACTIVE, 4, drawn=m.cue("job-copy"))
        c.text("copy", (510, 424), LARGE, INK, font="bold")
    for travelled in (m.ramp("order", 2.4), m.between("landing", "tripped")):
        with c.fade(clamp(12 * travelled * (1 - travelled))):
            in_transit(c, (lerp(SOURCE.right + 40, STAGE_BOX.left - 30, travelled), Y))
    with c.appear(m.cue("unit", 1, 0.4)):
        c.rect(TMA, BACKGROUND, radius=12)
        block(c, TMA, "TMA", HBM, size=56)


def _crumbs(c: Canvas, box: Box, t: float) -> None:
    columns = 14
    for place in range(3 * columns):
        row, column = divmod(place, columns)
        at = box.at((column + row / 3 + 6 * t) % columns / columns, (row + 0.5) / 3, 8)
        c.rect(Box.around(at, 16, 16), MATRIX_B if row else MATRIX_A, radius=2)


def _carrying(c: Canvas, m: Moment) -> None:
    straight = m.cue("direct", 2.2)
    top = lerp(THREADS.centre[1], Y, straight)
    route = [STAGE_BOX.at(1, 0.5), (970, Y), (970, top), (1140, top), (1140, Y), CORES.at(0, 0.5)]
    for leg in pairwise(route):
        c.rect(Box.spanning(*(Box.around(end, PIPE, PIPE) for end in leg)), IDLE, radius=0)
    with c.fade(m.cue("job-carry") * (1 - m.cue("mbarriers"))):
        in_transit(c, along(route, lerp(0.04, 0.5, m.cue("job-carry", 2))))
    with c.fade(m.during("reading", "emptied")):
        in_transit(c, along(route, lerp(0.1, 0.9, m.between("reading", "emptied"))))
    with c.fade(m.cue("job-carry") * (1 - m.cue("direct", 0.4))):
        c.text("carry", (1205, 440), LARGE, INK, font="bold")


def _holding(c: Canvas, m: Moment) -> None:
    housed = m.cue("own-home", 2)
    sums = HELD.towards(HOME, housed)
    with c.fade(m.cue("job-hold")):
        c.line([CORES.at(1, 0.5), (sums.centre[0], Y), sums.centre], IDLE, PIPE / 2)
        c.rect(sums, PANEL, REGISTER, thickness=4, radius=14)
        c.reuse(cells, sums.inset(16), REGISTER, 4, 6)
        with c.fade(1 - m.cue("own-home", 0.4)):
            c.text("hold", (1735, 440), LARGE, INK, font="bold")
            c.text("the sums", HELD.at(0, 0.5, -24), READ, REGISTER, "right")
    with c.appear(m.cue("own-home", delay=1.8)):
        c.text("Tensor Memory", (HOME.centre[0], NAMES), READ, REGISTER, "centre")


def _stage(c: Canvas, m: Moment) -> None:
    level = (
        m.ramp("job-copy", 2.5)
        - m.cue("by-hand")
        + m.ramp("all-copies", 4)
        - m.cue("unit")
        + m.cue("order", 0.5, 2)
        - m.cue("mbarriers")
        + m.between("landing", "tripped")
        - m.cue("emptied")
    )
    c.rect(STAGE_BOX, PANEL, SHARED, thickness=5, radius=14)
    inner = STAGE_BOX.inset(16)
    filled = inner._replace(
        top=inner.bottom - inner.height * clamp(level), height=inner.height * clamp(level)
    )
    c.rect(filled._replace(width=inner.width / 3 - 4), MATRIX_A)
    c.rect(filled._replace(left=inner.at(1 / 3, 0)[0], width=inner.width * 2 / 3), MATRIX_B)
    with c.fade(m.during("corner", "operands")):
        for across in (0, 1 / 3):
            c.dot(inner.at(across, 0), 12, INK, BACKGROUND)
        c.text("corners", STAGE_BOX.at(0.4, 0, dy=-28), READ, INK, "centre")
    c.text("shared memory", (STAGE_BOX.centre[0], NAMES), READ, SHARED, "centre")


def _starting(c: Canvas, m: Moment, alone: float) -> None:
    """The crowd, and then the one thread that is left of it."""
    with c.fade(1 - alone):
        c.reuse(cells, CROWD, ACTIVE, WARPGROUP, 32, 4)
    with c.fade(m.during("grouped", "the-cores")):
        outline(c, CROWD, 1)
        c.arrow(
            [CROWD.at(1, 0.5, 20), (CORES.centre[0], CROWD.centre[1]), CORES.at(0.5, 0, dy=-8)], ACTIVE, 7
        )
        c.text("a warpgroup", CROWD.at(1, 0.5, 50, -38), LARGE, ACTIVE, font="bold")
    for unit, cue, words in ((TMA, "start-load", "load!"), (CORES, "start-multiply", "multiply!")):
        x, y = unit.centre[0], lerp(THREADS.bottom + 6, THREAD.centre[1], alone)
        with c.fade(lerp(1, DIM, m.cue("lamps"))):
            way = [(lerp(x, THREAD.centre[0], alone), y), (x, y), unit.at(0.5, 0, dy=-8)]
            c.arrow(way, ACTIVE, 7, drawn=m.cue(cue))
        with c.fade(m.cue(cue)):
            side = -1 if unit is TMA else 1
            c.text(words, (x + 24 * side, 445), LARGE, ACTIVE, "right" if side < 0 else "left", font="bold")
    with c.fade(alone):
        c.rect(THREAD, ACTIVE, radius=12)
        c.text("one thread", THREAD.at(0.5, 0, dy=-40), LARGE, ACTIVE, "centre", font="bold")


def _lamps(c: Canvas, m: Moment) -> None:
    for word, side, lit in (("full", -1, m.during("tripped", "emptied")), ("empty", 1, m.cue("emptied"))):
        at = STAGE_BOX.at(0.5, 0, 60 * side, -60)
        c.line([THREAD.at(0.5, 1), at], SHARED, 3, dash=10)
        c.dot(at, 32, IDLE.mix(SHARED, lit), INK)
        c.text(word, (at[0] + 50 * side, at[1]), LARGE, SHARED, "right" if side < 0 else "left", font="bold")
