"""A block at work: two slices in shared memory, and a thread for each accumulator of its tile."""

from itertools import product
from typing import NamedTuple

from model.mechanics.march import March, MarchState
from model.topics.gemm import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, pulse, stagger
from scenes.kit.number_cell import ink_on, number_cell
from scenes.kit.theme import ACTIVE, BACKGROUND, INK, PANEL, READ, REGISTER, SHARED
from scenes.kit.work_box import COLOURS, Face, WorkBox, corners, morph, outline
from scenes.pictures.gemm import solid
from video.moment import Moment, Step

COPIED = 0.45  # the share of a step by which its slices have arrived
SIDE, GAP = 330, 56
TILE = Box(1490, 545, SIDE, SIDE)
SHELVES: dict[Face, Box] = {"a": TILE.moved(-SIDE - GAP, 0), "b": TILE.moved(0, -SIDE - GAP)}


class Work(NamedTuple):
    """The step that leads to `state`."""

    march: March
    state: MarchState

    def piece(self, box: WorkBox) -> WorkBox:
        """Its part of the box."""
        rows, columns, depth = self.state.rows, self.state.columns, self.state.depth
        assert rows and columns and depth
        sides = rows[1] - rows[0], columns[1] - columns[0], depth[1] - depth[0]
        return box.part((rows[0], columns[0], depth[0]), sides)

    def cubes(self, c: Canvas, box: WorkBox, used: float) -> None:
        """The tile's FMAs so far, with a share of this step's `used`."""
        piece = self.piece(box)
        if depth := piece.start[2] + piece.k * used:
            piece.part((0, 0, -piece.start[2]), (piece.m, piece.n, depth)).solid(c)

    def value(self, face: Face, row: int, column: int) -> int:
        """One number of its slice of A or B."""
        rows, columns, depth = self.state.rows, self.state.columns, self.state.depth
        assert rows and columns and depth
        if face == "a":
            return self.march.a[rows[0] + row][depth[0] + column]
        return self.march.b[depth[0] + row][columns[0] + column]

    def window(self, box: WorkBox, face: Face) -> WorkBox:
        """The piece, moved out to where its `face` lies on the box's."""
        piece = self.piece(box)
        row, column, k = piece.start
        return piece.moved(*{"a": (0, -column, 0), "b": (-row, 0, 0), "c": (0, 0, box.k - piece.k - k)}[face])

    def mark(self, c: Canvas, box: WorkBox, face: Face) -> None:
        window = self.window(box, face)
        if face == "c":
            outline(c, window.face("c"), ACTIVE, 7, name="window:c")
        else:
            window.draw_face(c, face, COLOURS[face], name=f"window:{face}")


def _grid(box: Box, side: int) -> Grid:
    return Grid(box, side, side, 5)


def frame(c: Canvas) -> None:
    left, top = (box.inset(-14) for box in SHELVES.values())
    for shelf in (left, top):
        c.rect(shelf, PANEL, SHARED, thickness=5, radius=14)
    at = left.centre[0] - 20, top.centre[1]
    c.text("shared", (at[0], at[1] - 26), 44, SHARED, "centre", font="bold")
    c.text("memory", (at[0], at[1] + 26), 44, SHARED, "centre", font="bold")
    c.arrow([(at[0], at[1] + 70), (at[0], left.top - 14)], SHARED, 4)
    c.arrow([(at[0] + 110, at[1]), (top.left - 14, at[1])], SHARED, 4)


def threads(c: Canvas, work: Work, sums: MarchState) -> None:
    """With the accumulators as they stand in `sums`."""
    side = work.march.tiling.bm
    assert work.state.rows and work.state.columns
    top, left = work.state.rows[0], work.state.columns[0]
    for row, column in product(range(side), repeat=2):
        cell = _grid(TILE, side).cell(row, column)
        c.rect(cell, ACTIVE, radius=10)
        number_cell(
            c, cell.inset(5), sums.c[top + row][left + column], REGISTER, 28, name=f"sum:{row}:{column}"
        )
    c.text("accumulators", TILE.at(0.5, 1, dy=34), READ, INK, "centre")


def slice_on_shelf(c: Canvas, work: Work, face: Face, box: WorkBox | None, flown: float) -> None:
    """Its numbers fly from the `box` one by one; with none, they only appear."""
    side = work.march.tiling.bm
    for place, (row, column) in enumerate(product(range(side), repeat=2)):
        home = _grid(SHELVES[face], side).cell(row, column)
        cell = corners(home)
        t = stagger(flown, place, side**2, 0.6)
        with c.fade(clamp(t * 10) if box else t):
            shape = morph(work.window(box, face).patch(face, row, column), cell, t) if box else cell
            c.polygon(shape, COLOURS[face], BACKGROUND)
            if t == 1:
                c.text(
                    number(work.value(face, row, column)), home.centre, 30, ink_on(COLOURS[face]), "centre"
                )


def serving(c: Canvas, work: Work, used: float) -> None:
    """For each k in turn, a column of A runs along the rows of threads, and a row of B down their columns."""
    side = work.march.tiling.bm
    k, t = divmod(used * work.march.k_slice, 1)
    a, b, tile = (_grid(box, side) for box in (*SHELVES.values(), TILE))
    with c.fade(clamp(3 * pulse(used))):
        c.rect(a.region(0, k, side, 1), stroke=INK, thickness=6)
        c.rect(b.region(k, 0, 1, side), stroke=INK, thickness=6)
    with c.fade(clamp(3 * pulse(t))):
        for line in range(side):
            across = a.cell(line, k).towards(tile.cell(line, side - 1), t)
            down = b.cell(k, line).towards(tile.cell(side - 1, line), t)
            c.dot(across.centre, 15, COLOURS["a"], BACKGROUND)
            c.dot(down.centre, 15, COLOURS["b"], BACKGROUND)


def one_thread_each(c: Canvas, side: int, place: int) -> None:
    """A thread, and the two numbers that it brought."""
    for box in (*SHELVES.values(), TILE):
        c.rect(_grid(box, side).cell(*divmod(place, side)), stroke=INK, thickness=7, radius=8)


def marching(c: Canvas, m: Moment, step: Step[Run]) -> None:
    """The first slices arrive on their cues, and later ones within their step."""
    march, box = step.trace.result.march, solid.whole(step.trace.params.size)
    work = Work(march, step.after if step.position else step.trace.states[1])
    if not step.at:
        flown, used = [m.ramp(f"slice-{face}", 2.2) for face in "ab"], step.t
    else:
        t = step.t or 1
        flown, used = [clamp(t / COPIED)] * 2, clamp((t - COPIED) / (1 - COPIED))
    box.far_edges(c)
    work.cubes(c, box, used)
    box.glass(c, strength=solid.GLASS)
    solid.letters(c, box)
    solid.sides(c, box)
    with c.fade(m.cue("slice-a")):
        frame(c)
    with c.fade(m.cue("one-tile")):
        work.mark(c, box, "c")
        threads(c, work, step.before)
    for face, t in zip(SHELVES, flown, strict=True):
        if step.at and step.t:
            with c.fade(1 - clamp(t * 4)):
                slice_on_shelf(c, work, face, None, 1)
        with c.fade(m.cue(f"slice-{face}", 0.3)):
            work.mark(c, box, face)
        slice_on_shelf(c, work, face, box, t)
    serving(c, work, used)
    with c.fade(m.during("one-each", "shared-next")):
        one_thread_each(c, march.tiling.bm, round(m.ramp("one-each", 2.4) * (march.tiling.bm + 2)))
