"""An MMA's three tiles laid flat, with pairs of numbers travelling between them and the lanes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from model.topics.mma import Result, Run
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import block, counter
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, stagger
from scenes.kit.theme import ACTIVE, BACKGROUND, IDLE, INK, MUTED, PANEL, READ, SHARED
from scenes.kit.work_box import COLOURS, FACES, Face, WorkBox, corners, morph
from scenes.pictures.tensor_cores import lanes
from video.moment import Step

TOP, CELL = 200, 33
RIGHT_EDGES: Mapping[Face, float] = {"a": 680, "b": 1062, "c": 1444}
NOTES = Box(1510, 250, 330, 500)


class Pair(NamedTuple):
    """Two neighbouring numbers of one lane: their register, and their rows and columns in the tile."""

    face: Face
    home: Box
    cells: tuple[int, int, int, int]  # row, column, rows and columns


def grid(result: Result, face: Face) -> Grid:
    values = lanes.operand(result, face).values
    rows, columns = len(values), len(values[0])
    return Grid(Box(RIGHT_EDGES[face] - columns * CELL, TOP, columns * CELL, rows * CELL), rows, columns, 3)


def pairs(result: Result, lane: int) -> Iterator[Pair]:
    for face in FACES:
        held = lanes.operand(result, face)
        fragment, each = held.fragments[lane], 2 * held.registers_per_lane / held.values_per_lane
        for order, (first, second) in enumerate(zip(fragment[::2], fragment[1::2], strict=True)):
            cells = *first, second[0] - first[0] + 1, second[1] - first[1] + 1
            yield Pair(face, lanes.registers(result, lane, face, order * each, each), cells)


def place(result: Result, pair: Pair) -> Box:
    return grid(result, pair.face).region(*pair.cells)


def frames(c: Canvas, result: Result) -> None:
    for face in FACES:
        cells = grid(result, face)
        c.rect(cells.box.inset(-5), PANEL, COLOURS[face], radius=6, name=f"matrix:{face}")
        cells.draw(c, IDLE, 1)
        label = [(face.upper(), COLOURS[face]), (f"  {cells.rows} × {cells.columns}", MUTED)]
        c.text(label, cells.box.at(0, 0, dy=-36), READ, font="bold")
    for sign, face in zip("×+", FACES, strict=False):
        c.text(sign, (RIGHT_EDGES[face] + 55, grid(result, "b").box.centre[1]), 56, MUTED, "centre")


def unfolding(c: Canvas, result: Result, box: WorkBox, flat: float) -> None:
    """The tiles, `flat` of the way from the faces of the box to their places in a row."""
    for face in FACES:
        cells = grid(result, face)
        c.polygon(morph(box.face(face), corners(cells.box), flat), COLOURS[face])
        rows, columns = int(cells.rows), int(cells.columns)
        rulings = [(row, 0, 0, columns) for row in range(1, rows)]
        for row, column, down, across in rulings + [(0, column, rows, 0) for column in range(1, columns)]:
            ends = (row, column), (row + down, column + across)
            folded = [box.on(face, *end) for end in ends]
            laid = [cells.box.at(right / columns, low / rows) for low, right in ends]
            c.line(morph(folded, laid, flat), BACKGROUND, 2)


def dealing(c: Canvas, result: Result, t: float) -> None:
    """The tiles break up into pairs, which drop into the lanes."""
    frames(c, result)
    for face in FACES:
        grid(result, face).draw(c, COLOURS[face], 1)
    lanes.empty(c, result)
    for face in FACES:
        way = [
            grid(result, face).box.at(0.5, 1, dy=10),
            (grid(result, face).box.centre[0], lanes.LANES.top - 4),
        ]
        c.arrow(way, COLOURS[face], 6, drawn=t)
    lanes.letters(c, result)
    for lane in reversed(range(result.lanes)):
        gone = stagger(t, lane, result.lanes, 0.35)
        if gone == 1:
            lanes.holding(c, result, lane)
            continue
        for pair in pairs(result, lane):
            c.rect(place(result, pair).towards(pair.home, gone), COLOURS[pair.face], radius=3)


def gathering(c: Canvas, step: Step[Run]) -> None:
    """The first lane travels alone, and stays tied to its places until the others set off."""
    result, gathered = step.trace.result, step.before.lanes_gathered
    position = min(step.position, result.lanes)
    frames(c, result)
    c.reuse(lanes.full, result)
    for lane in range(result.lanes):
        if gone := clamp((position - lane - 1) / min(max(lane, 1), 5) + 1):
            _copies(c, result, lane, gone, clamp(2 - position) * (lane == 0))
    with c.fade(clamp(position - 1)):
        for box in (lanes.lane_box(result, 0), *(place(result, pair) for pair in pairs(result, 0))):
            c.rect(box.inset(-2), stroke=INK, thickness=6, radius=6)
    at = NOTES.at(0.5, 0, dy=30)
    counter(c, str(gathered), "lanes placed", at, ACTIVE, "centre", size=110, name="gathered")


def _copies(c: Canvas, result: Result, lane: int, t: float, tied: float) -> None:
    moving = list(pairs(result, lane))
    for order, pair in enumerate(moving):
        gone = stagger(t, order, len(moving), 0.6)
        box, colour = pair.home.towards(place(result, pair), gone), COLOURS[pair.face]
        with c.fade(0.7 * tied):
            c.line([pair.home.centre, box.centre], colour, 2)
        c.rect(box, colour, radius=3, name=f"pair:{pair.face}:{lane}" * (t == 1))


def loader(c: Canvas, t: float) -> None:
    """The instruction that fills the registers in this pattern."""
    store = Box(NOTES.left, 470, NOTES.width, 100)
    with c.appear(clamp(2 * t)):
        block(c, store, "shared memory", SHARED, size=READ)
        c.text("ldmatrix", store.at(0, 1, 76, 100), 44, INK, font="mono")
    c.arrow([store.at(0, 1, 44, 8), (store.left + 44, lanes.LANES.top - 10)], SHARED, 8, drawn=t)


def onto_the_faces(c: Canvas, result: Result, box: WorkBox, t: float, only: Face | None = None) -> None:
    """Every lane's pairs, on their way from its registers to the faces of the box."""
    for lane in range(result.lanes):
        gone = stagger(t, lane, result.lanes, 0.4)
        for pair in pairs(result, lane) if gone else ():
            if only in (None, pair.face):
                ends = corners(pair.home), box.patch(pair.face, *pair.cells)
                c.polygon(morph(*ends, gone), COLOURS[pair.face], BACKGROUND)
