"""A few threads copy a tile, a row each: through their registers, past them, and in the loop's code."""

from collections.abc import Sequence

from scenes.kit.canvas import Canvas
from scenes.kit.code import LEADING, PADDING, code_panel, line_of, listing, lit_line
from scenes.kit.emphasis import outline
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    DIM,
    HBM,
    INK,
    LARGE,
    LINE,
    READ,
    REGISTER,
    SHARED,
    Colour,
)
from scenes.pictures.overlap.machine import SIDE, station
from video.moment import Moment

SOURCE, TARGET = Box(100, 190, 330, 330), Box(1490, 190, 330, 330)
REGISTERS = Box(795, 580, 330, 330)
CODE_AT, CODE_SIZE = (340, 220), 38
THIS, OTHER = Box(1550, 190, 280, 290), Box(1550, 570, 280, 290)
MEMORY = Box(1420, 190, 50, 670)
LANDING_ORDER = (1, 3, 0, 2)  # each thread's turn
CODE_COLOURS = {"buffer": SHARED, "start_copy": HBM, "compute": COMPUTE, "sum": REGISTER}


def two_routes(c: Canvas, loaded: float, stored: float, direct: float) -> None:
    """The rows stop in the threads' registers; then they go `direct`, and leave those free."""
    switched = clamp(direct * 6)
    for box, label, colour in ((SOURCE, "global memory", HBM), (TARGET, "shared memory", SHARED)):
        station(c, box, label, colour)
    station(c, REGISTERS, "registers", REGISTER)
    with c.fade(lerp(1, DIM, switched)):
        y = REGISTERS.centre[1]
        legs = (
            ("load", loaded, [SOURCE.at(0.5, 1, dy=16), (SOURCE.centre[0], y), (REGISTERS.left - 92, y)]),
            ("store", stored, [REGISTERS.at(1, 0.5, 16), (TARGET.centre[0], y), TARGET.at(0.5, 1, dy=16)]),
        )
        for (label, gone, route), x in zip(legs, (390, 1530), strict=True):
            c.arrow(route, LINE, 8, drawn=clamp(gone * 2))
            with c.fade(clamp(gone * 2)):
                c.text(label, (x, y + 54), LARGE, INK, "centre")
    c.arrow([SOURCE.at(1, 0.5, 16), TARGET.at(0, 0.5, -16)], HBM, 10, drawn=switched)
    c.text("threads", REGISTERS.at(0, 0, -60, -36), READ, ACTIVE, "centre", font="bold")
    for thread, (start, stop, end) in enumerate(zip(*map(_rows, (SOURCE, REGISTERS, TARGET)), strict=True)):
        down, up = (stagger(gone, thread, SIDE, 0.7) for gone in (loaded, stored))
        across = stagger(direct, LANDING_ORDER[thread], SIDE, 0.55)
        _thread(c, Box.around((REGISTERS.left - 48, stop.centre[1]), 62, 62))
        _row(c, start, HBM)
        with c.fade(1 - switched):
            _row(
                c, start.thrown(stop, down, -60).thrown(end, up, -60), HBM.mix(REGISTER, down).mix(SHARED, up)
            )
        _row(c, start.towards(end, across), SHARED if across == 1 else HBM)
        with c.fade(clamp(stored * 4) * (1 - switched)):
            _row(c, stop, REGISTER)
    with c.fade(clamp(direct * 4 - 3)):
        c.text("free for sums", REGISTERS.centre, LARGE, REGISTER, "centre", font="bold")


def name_the_steps(c: Canvas, m: Moment) -> None:
    for words, cue, x in (("before computing", "to-registers", 390), ("afterwards", "to-buffer", 1530)):
        with c.appear(m.cue(cue)):
            c.text(words, (x, 860), READ, INK, "centre")
    outline(c, REGISTERS, m.cue("parked"), REGISTER)
    with c.appear(m.cue("parked")):
        c.text("a whole tile, parked", (STAGE.centre[0], 440), 64, REGISTER, "centre", font="bold")


def name_the_route(c: Canvas, named: float, instruction: float) -> None:
    with c.appear(named):
        c.text("asynchronous copy", (STAGE.centre[0], 180), 56, INK, "centre", font="bold")
    with c.appear(instruction):
        c.text("cp.async", (STAGE.centre[0], 275), 64, HBM, "centre", font="mono")


def the_loop(c: Canvas, m: Moment) -> None:
    """Each thread steps down the code as its own row lands, and they gather at the barrier."""
    lines = listing("overlap.cu", "loop")
    moves = {
        "c-barrier": "__syncthreads",
        "c-load": "(t+1)",
        "c-compute": "compute(",
    }
    active = lit_line(m, lines, "wait_for", moves)
    code_panel(c, lines, CODE_AT, CODE_COLOURS, active=active, lit=m.cue("c-wait"), size=CODE_SIZE)
    landing, onwards = (
        m.between("c-own", "c-all"),
        2 * m.cue("c-load") + m.cue("c-compute"),
    )
    landed = [stagger(landing, turn, SIDE, 0.3) for turn in LANDING_ORDER]
    waits = line_of(lines, "wait_for")
    c.text("threads", (STAGE.left + 116, _line_y(waits + onwards) - 70), READ, ACTIVE, "centre", font="bold")
    with c.fade(m.cue("c-barrier") * (1 - m.cue("c-load", 0.3))):
        c.line([(STAGE.left, _line_y(waits + 1.55)), (CODE_AT[0] - 24, _line_y(waits + 1.55))], INK, 8)
    for thread, share in enumerate(landed):
        y = _line_y(waits + clamp(share * 4 - 3) + onwards)
        _thread(c, Box.around((STAGE.left + 26 + 60 * thread, y), 48, 48))
    _buffers(c, m, landed)
    notes = (
        ("each waits for its own row", "c-wait", "c-all"),
        ("every row has landed", "c-all", "c-free"),
        ("nobody still reads the other buffer", "c-free", "c-load"),
    )
    for words, start, end in notes:
        with c.appear(m.cue(start, delay=0.3) * (1 - m.cue(end, 0.3))):
            c.text(words, (CODE_AT[0], 825), 52, INK, font="bold")
    with c.appear(m.cue("c-compute")):
        c.text(
            [("copy", HBM), (" and ", INK), ("compute", COMPUTE), (" at once", INK)],
            (CODE_AT[0], 825),
            52,
            font="bold",
        )
    tag(c, "block shrunk to fit", (STAGE.left, 905))


def _buffers(c: Canvas, m: Moment, landed: Sequence[float]) -> None:
    c.rect(MEMORY, HBM, radius=12)
    c.text("global memory", MEMORY.at(0.5, 1, dy=44), READ, HBM, "centre", font="bold")
    for box, label in ((THIS, "this buffer"), (OTHER, "the other")):
        station(c, box, label, SHARED)
    outline(c, OTHER, m.during("c-free", "c-load"))
    outline(c, THIS, m.cue("c-compute"), COMPUTE)
    refilled, reading = (SIDE - 1) * m.between("c-load"), m.between("c-compute")  # one row is still to come
    y = OTHER.centre[1]
    c.arrow([(MEMORY.right, y), (OTHER.left - 8, y)], HBM, 10, drawn=m.cue("c-load"))
    for thread, (this, other) in enumerate(zip(_rows(THIS), _rows(OTHER), strict=True)):
        with c.fade(1 - m.cue("c-free", 1.2)):
            _row(c, other, LINE)
        _arriving(c, this, clamp(landed[thread] / 0.75))
        for cell in other.columns(SIDE, 8):
            c.rect(cell.inset(2), stroke=HBM, thickness=3, radius=6, opacity=m.cue("c-load"))
        _arriving(
            c, other, clamp(1.02 * refilled - LANDING_ORDER[thread]) * (LANDING_ORDER[thread] < SIDE - 1)
        )
        for place, cell in enumerate(this.columns(SIDE, 8)):
            c.rect(cell, COMPUTE, radius=6, opacity=stagger(reading, place, SIDE))


def _arriving(c: Canvas, place: Box, t: float) -> None:
    if t:
        _row(
            c,
            Box.around((MEMORY.centre[0], place.centre[1]), 40, 20).towards(place, t),
            SHARED if t == 1 else HBM,
        )


def _line_y(line: float) -> float:
    return CODE_AT[1] + 0.7 * PADDING + (line + 0.5) * CODE_SIZE * LEADING


def _rows(box: Box) -> list[Box]:
    return box.inset(20).rows(SIDE, 8)


def _row(c: Canvas, box: Box, colour: Colour) -> None:
    for cell in box.columns(SIDE, min(8, box.width / 30)):
        c.rect(cell, colour, radius=6)


def _thread(c: Canvas, box: Box) -> None:
    c.rect(box, ACTIVE, BACKGROUND, radius=10)
