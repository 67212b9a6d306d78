"""The obvious kernel: threads that each walk one rod of the box, loading for themselves."""

from model.topics.gemm import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.labels import panel, waste
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, part
from scenes.kit.number_cell import number_cell
from scenes.kit.theme import ACTIVE, BACKGROUND, INK, MUTED, READ, REGISTER, STALL
from scenes.kit.work_box import COLOURS, Face, WorkBox, corners, morph
from scenes.pictures.gemm import solid
from video.moment import Moment, Step

ROW, COLUMN, OTHER_COLUMN = 5, 4, 8
CARD = Box(980, 375, 860, 310)
CELL = 120
LANDED = 0.55  # the share of a step by which its loads have arrived


def places(card: Box) -> dict[Face, Box]:
    across: dict[Face, float] = {"a": 0.125, "b": 0.385, "c": 0.85}
    return {face: Box.around(card.at(share, 0.5), CELL, CELL) for face, share in across.items()}


def rod(c: Canvas, box: WorkBox, step: Step[Run], column: int) -> None:
    """The FMAs done so far."""
    if done := step.at + part(step.t, LANDED, 1):
        box.part((ROW, column, 0), (1, 1, done)).solid(c, name=f"rod:{column}")


def marks(c: Canvas, box: WorkBox, step: Step[Run], column: int) -> None:
    """A thread's result, and the numbers that it is loading."""
    c.polygon(box.patch("c", ROW, column), REGISTER, ACTIVE)
    if step.position:
        cube = _cube(step, column)
        for face in COLOURS:
            cell = solid.cell_of(box, face, cube)
            ends = [box.part(cube, (1, 1, 1)).bounds.centre, solid.middle(cell)]
            c.line(ends, COLOURS[face], 3)
            if face != "c":
                c.polygon(cell, COLOURS[face], BACKGROUND)


def thread(
    c: Canvas, card: Box, box: WorkBox, step: Step[Run], column: int, title: str, repeat: float
) -> None:
    """Its registers. Its load from A is marked as a `repeat`."""
    march, cells, cube = step.trace.result.march, places(card), _cube(step, column)
    panel(c, card, ACTIVE)
    c.text(title, card.at(0, 0, 28, 42), READ, ACTIVE, font="bold")
    with c.fade(repeat):
        waste(c, cells["a"].inset(-16), radius=14)
    before = cells["b"].towards(cells["c"], 0.5)
    for sign, left, right in (
        ("×", cells["a"], cells["b"]),
        ("+", cells["b"], before),
        ("=", before, cells["c"]),
    ):
        c.text(sign, left.towards(right, 0.5).centre, 56, INK, "centre")
    earlier, now = step.trace.states[cube[2]], step.after if step.t >= LANDED else step.before
    c.text(number(earlier.c[ROW][column]), before.centre, 50, REGISTER, "centre", name=f"earlier:{column}")
    c.text("so far", before.at(0.5, 1, dy=50), READ, MUTED, "centre")
    number_cell(c, cells["c"], now.c[ROW][column], REGISTER, 50, name=f"sum:{column}")
    values: dict[Face, int] = {"a": march.a[ROW][cube[2]], "b": march.b[cube[2]][column]}
    for face, value in values.items():
        c.rect(cells[face], stroke=COLOURS[face], radius=12)
        if 0 < step.t < LANDED:
            flying = morph(solid.cell_of(box, face, cube), corners(cells[face]), part(step.t, 0, LANDED))
            c.polygon(flying, COLOURS[face])
        elif step.position:
            number_cell(c, cells[face], value, COLOURS[face], 50, name=f"{face}:{column}")
    with c.fade(1 - clamp(2 * repeat)):
        c.text("from A", cells["a"].at(0.5, 1, dy=50), READ, COLOURS["a"], "centre")
    with c.fade(clamp(2 * repeat - 1)):
        c.text("a repeat", cells["a"].at(0.5, 1, dy=50), READ, STALL, "centre")
    c.text("from B", cells["b"].at(0.5, 1, dy=50), READ, COLOURS["b"], "centre")


def _cube(step: Step[Run], column: int) -> solid.Cube:
    return ROW, column, max(step.at - (not step.t), 0)


def neighbours(c: Canvas, m: Moment, step: Step[Run]) -> Box:
    """Returns the first thread's card."""
    joined = m.cue("neighbour", 1.0)
    box = solid.whole(step.trace.params.size)
    box.far_edges(c)
    for column, shown in ((OTHER_COLUMN, joined), (COLUMN, 1)):
        with c.fade(shown):
            rod(c, box, step, column)
    box.glass(c, strength=solid.GLASS)
    solid.letters(c, box)
    solid.sides(c, box)
    card = CARD.moved(0, -135 * joined)
    with c.fade(clamp(joined * 3 - 2)):
        marks(c, box, step, OTHER_COLUMN)
        thread(c, CARD.moved(0, 215), box, step, OTHER_COLUMN, "a thread of another warp", m.cue("repeat"))
    marks(c, box, step, COLUMN)
    thread(c, card, box, step, COLUMN, "one thread", 0)
    with c.appear(m.cue("named-sum")):
        c.text("accumulator", places(card)["c"].at(0.5, 1, dy=50), READ, REGISTER, "centre", font="bold")
    return card
