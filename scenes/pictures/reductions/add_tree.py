"""A reduction as rows of values, with time running down and two links into every add."""

from typing import NamedTuple

from model.topics.reduction import Run
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import Point, along, clamp, lerp, part
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, INK, LINE, MUTED, PANEL, REGISTER, SHARED, Colour
from video.moment import Step

MOST_NUMBERED = 16
WIDEST_CELL, TALLEST_CELL = 150, 104
LEAST_CURVED_PITCH = 12
CURVE_POINTS = 16
BADGE = 29


def value_cell(c: Canvas, box: Box, figure: str, colour: Colour, name: str = "", size: float = 0) -> None:
    c.rect(box, PANEL, colour, thickness=4, radius=10, name=name)
    size = size or min(box.height * 0.62, box.width * 0.45)
    c.text(figure, box.centre, size, INK, "centre", name=name and f"figure:{name}")


def link(start: Point, end: Point) -> list[Point]:
    """Leaves and lands steeply, so that both ends can be told from their neighbours'."""
    shares = (point / CURVE_POINTS for point in range(CURVE_POINTS + 1))
    return [(lerp(start[0], end[0], part(t, 0, 1)), lerp(start[1], end[1], t)) for t in shares]


def carry(c: Canvas, path: list[Point], value: int, colour: Colour, gone: float) -> None:
    """A value that rides the tip of its arrow."""
    c.arrow(path, colour, 5, drawn=gone)
    with c.fade(part(gone, 0, 0.1) * (1 - part(gone, 0.85, 1))):
        value_cell(c, Box.around(along(path, gone), 120, 84), str(value), colour)


def thread_badge(c: Canvas, at: Point, text: str) -> None:
    c.dot(at, BADGE, ACTIVE)
    c.text(text, at, 38, BACKGROUND, "centre", font="bold")


class Tree(NamedTuple):
    """`held_in` colours every cell, in place of the memory that the run keeps it in."""

    run: Run
    box: Box
    figures: bool = True
    held_in: Colour | None = None

    @property
    def pitch(self) -> float:
        return self.box.width / self.run.params.n

    @property
    def numbered(self) -> bool:
        return self.figures and self.run.params.n <= MOST_NUMBERED

    @property
    def last(self) -> int:
        return len(self.run.states) - 1

    def cell(self, row: int, index: float) -> Box:
        height = min(self.box.height / (self.last + 1) * 0.6, TALLEST_CELL, max(self.pitch * 1.3, 18))
        width = min(self.pitch * 0.84, WIDEST_CELL)
        top = self.box.top + (self.box.height - height) * row / self.last
        return Box(self.box.left + (index + 0.5) * self.pitch - width / 2, top, width, height)

    def values(self, row: int) -> dict[int, int]:
        state = self.run.states[row]
        published = {move.target: move.value for move in state.moves}
        return published or {index: state.values[index] for index in state.live}

    def colour(self, row: int) -> Colour:
        in_registers = self.run.params.kind == "shuffle" and self.run.states[row].operation != "publish"
        return self.held_in or (REGISTER if in_registers else SHARED)

    def row(self, c: Canvas, row: int, named: bool = True) -> None:
        for index, value in self.values(row).items():
            self._cell(c, self.cell(row, index), value, row, f"value:{row}:{index}" * named)

    def play(self, c: Canvas, step: Step[Run]) -> None:
        self.growing(c, step.position)

    def growing(self, c: Canvas, position: float) -> None:
        """The rows as far as `position`, whose fraction is the next step under way."""
        row, t = int(position), position % 1
        if t:
            self.links(c, row + 1, t)
        c.reuse(_grown, self, row)
        if t:
            self._arriving(c, row + 1, t)

    def barrier_height(self, row: int) -> float:
        cell = self.cell(row, 0)
        return cell.bottom + min((self.cell(1, 0).top - self.cell(0, 0).bottom) * 0.2, 20)

    def barriers(self, c: Canvas, position: float, colour: Colour) -> None:
        """A line under each step that ends in one. Draw them before the tree."""
        for row, state in enumerate(self.run.states):
            if state.barrier:
                ends = [(x, self.barrier_height(row)) for x in (self.box.left, self.box.right)]
                c.line(ends, colour, 4, drawn=part(position - row, -0.3, 0), name=f"barrier:{row}")

    def workers(self, c: Canvas, row: int) -> None:
        """Under each of a step's sums, the thread that makes it."""
        for add in self.run.states[row].adds:
            cell, name = self.cell(row, add.target), f"worker:{row}:{add.target}"
            tab = Box(cell.left - 2, cell.bottom - 12, cell.width + 4, 40)
            c.rect(tab, ACTIVE, radius=8)
            c.text(f"thread {add.thread}", tab.centre, 28, BACKGROUND, "centre", font="bold", name=name)

    def ring_total(self, c: Canvas, shown: float) -> None:
        c.rect(self.cell(self.last, 0).inset(-7), stroke=INK, thickness=4, radius=14, opacity=shown)

    def links(self, c: Canvas, row: int, t: float) -> None:
        state, gone = self.run.states[row], part(t, 0, 0.85)
        thickness = 4 if self.numbered else 2 if self.pitch >= LEAST_CURVED_PITCH else 1
        kept, added = (
            (self.colour(row), COMPUTE) if self.numbered else (LINE, LINE if thickness == 1 else MUTED)
        )
        for index in self.values(row) if state.adds else ():
            c.line(self._path(row, index, index), kept, thickness, drawn=gone)
        for source, target in self._journeys(row):
            c.line(self._path(row, source, target), added, thickness, drawn=gone, name=f"link:{row}")

    def _journeys(self, row: int) -> list[tuple[int, int]]:
        state = self.run.states[row]
        if state.operation == "collect":
            return [(move.target, move.target) for move in state.moves]
        return [(add.source, add.target) for add in state.adds] + [
            (move.source, move.target) for move in state.moves
        ]

    def _path(self, row: int, source: int, target: int) -> list[Point]:
        start, end = self.cell(row - 1, source).at(0.5, 1), self.cell(row, target).at(0.5, 0)
        return link(start, end) if source != target and self.pitch >= LEAST_CURVED_PITCH else [start, end]

    def _arriving(self, c: Canvas, row: int, t: float) -> None:
        above = self.values(row - 1)
        kept = [(index, index) for index in self.values(row) if self.run.states[row].adds]
        with c.fade(clamp(t * 12)):
            for source, target in (*kept, *self._journeys(row)):
                start, end = self.cell(row - 1, source), self.cell(row, target)
                gone = part(t, 0, 0.35 if source == target else 0.85)  # a partner is there to be landed on
                moved = Box.around(along(link(start.centre, end.centre), gone), start.width, start.height)
                self._cell(c, moved, above[source], row - 1)
        with c.fade(part(t, 0.8, 1)):
            self.row(c, row, named=False)

    def _cell(self, c: Canvas, box: Box, value: int, row: int, name: str = "") -> None:
        if self.numbered:
            value_cell(c, box, str(value), self.colour(row), name)
        else:
            c.rect(box, self.colour(row), radius=min(box.width / 5, 6), name=name)


def _grown(c: Canvas, tree: Tree, last: int) -> None:
    for row in range(1, last + 1):
        tree.links(c, row, 1)
    for row in range(last + 1):
        tree.row(c, row)
