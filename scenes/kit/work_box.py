"""A matrix multiply as a solid: M × N × K cubes, one for each FMA, with A, B and C on its faces.

    box = WorkBox.fitted(STAGE.inset(400, 60), 16, 8, 16)
    box.draw(c)                   # three solid faces
    box.glass(c)                  # or only their rulings, to look inside
    box.slice(4, 2).solid(c)      # any part is a box too

C is the front face, A the left one and B the top, and k runs from the back to the front. Unfolded and seen
head on, A lies to the left of C and B above it. There is no perspective, so equal cubes look equal.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import Point, lerp, log_lerp, towards
from scenes.kit.theme import BACKGROUND, COMPUTE, LINE, MATRIX_A, MATRIX_B, READ, REGISTER, Colour

Face = Literal["a", "b", "c"]
Side = Literal["m", "n", "k"]
Triple = tuple[float, float, float]  # down the rows, across the columns, and along k

FACES: tuple[Face, ...] = ("a", "b", "c")
COLOURS: Mapping[Face, Colour] = {"a": MATRIX_A, "b": MATRIX_B, "c": REGISTER}
YAW, PITCH = 0.62, 0.42  # radians; between 0 and a right angle, all three faces are seen
FINEST = 7  # pixels between ruled lines, below which they are left out
LIGHT = Colour.of("#FFFFFF", "#FFFFFF")  # solids are shaded towards white, as a darkened yellow is olive
SHADES: Mapping[Face, float] = {"a": 0.28, "b": 0.55, "c": 0}


class View(NamedTuple):
    """A camera, which puts the point `focus` at `centre` on the sheet, with a cube `unit` pixels wide."""

    centre: Point
    unit: float
    focus: Triple = (0, 0, 0)
    yaw: float = YAW
    pitch: float = PITCH

    def at(self, row: float, column: float, k: float) -> Point:
        down, across, near = row - self.focus[0], column - self.focus[1], k - self.focus[2]
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x = across * cos + near * sin
        y = down * math.cos(self.pitch) + (near * cos - across * sin) * math.sin(self.pitch)
        return self.centre[0] + x * self.unit, self.centre[1] + y * self.unit

    def towards(self, other: "View", t: float) -> "View":
        """Zooming by equal factors, so that the move looks even."""
        if t in (0, 1):
            return other if t else self
        unit = log_lerp(self.unit, other.unit, t)
        zooms = not math.isclose(self.unit, other.unit)
        share = (1 / unit - 1 / self.unit) / (1 / other.unit - 1 / self.unit) if zooms else t
        row, column, k = (
            lerp(here, there, share) for here, there in zip(self.focus, other.focus, strict=True)
        )
        turn = lerp(self.yaw, other.yaw, t), lerp(self.pitch, other.pitch, t)
        return View(towards(self.centre, other.centre, t), unit, (row, column, k), *turn)


class WorkBox(NamedTuple):
    """Sides may be fractions while it grows. With `fold` at 0, A and B lie flat in the plane of C."""

    view: View
    m: float
    n: float
    k: float
    start: Triple = (0, 0, 0)  # its top left corner at the back
    fold: float = 1

    @classmethod
    def fitted(
        cls,
        room: Box,
        m: float,
        n: float,
        k: float,
        *,
        yaw: float = YAW,
        pitch: float = PITCH,
        fold: float = 1,
    ) -> "WorkBox":
        """As large as `room` allows, and in the middle of it."""
        return cls(View((0, 0), 1, yaw=yaw, pitch=pitch), m, n, k, fold=fold).filling(room)

    def filling(self, room: Box) -> "WorkBox":
        """With the camera moved so that it fills `room`. Give a part's `view` to the whole, to zoom in."""
        view = self.view._replace(centre=(0, 0), unit=1, focus=self.middle)
        seen = self._replace(view=view).bounds
        unit = min(room.width / seen.width, room.height / seen.height)
        centre = room.centre[0] - seen.centre[0] * unit, room.centre[1] - seen.centre[1] * unit
        return self._replace(view=view._replace(centre=centre, unit=unit))

    def turned(self, yaw: float) -> "WorkBox":
        """By so many radians more."""
        return self._replace(view=self.view._replace(yaw=self.view.yaw + yaw))

    @property
    def middle(self) -> Triple:
        return self.start[0] + self.m / 2, self.start[1] + self.n / 2, self.start[2] + self.k / 2

    @property
    def bounds(self) -> Box:
        return Box.spanning(*(Box(*corner, 0, 0) for face in FACES for corner in self.face(face)))

    def at(self, row: float, column: float, k: float) -> Point:
        """Counted from this box's own corner."""
        return self.view.at(self.start[0] + row, self.start[1] + column, self.start[2] + k)

    def part(self, start: Triple, sides: Triple) -> "WorkBox":
        return WorkBox(self.view, *sides, self.moved(*start).start)

    def moved(self, rows: float = 0, columns: float = 0, k: float = 0) -> "WorkBox":
        return self._replace(start=(self.start[0] + rows, self.start[1] + columns, self.start[2] + k))

    def slice(self, k: float, depth: float = 1) -> "WorkBox":
        """All of C's area, for these steps along k."""
        return self.part((0, 0, k), (self.m, self.n, depth))

    def rod(self, face: Face, row: float, column: float) -> "WorkBox":
        """The cubes that use one number of A or B, or that add to one of C."""
        if face == "a":
            return self.part((row, 0, column), (1, self.n, 1))
        if face == "b":
            return self.part((0, column, row), (self.m, 1, 1))
        return self.part((row, column, 0), (1, 1, self.k))

    def shape(self, face: Face) -> tuple[float, float]:
        """That matrix's rows and columns."""
        return (self.m, self.k) if face == "a" else (self.k, self.n) if face == "b" else (self.m, self.n)

    def on(self, face: Face, row: float, column: float) -> Point:
        """A point of a matrix, by its own rows and columns."""
        out, back = math.cos(self.fold * math.pi / 2), math.sin(self.fold * math.pi / 2)
        if face == "a":
            return self.at(row, (column - self.k) * out, self.k + (column - self.k) * back)
        if face == "b":
            return self.at((row - self.k) * out, column, self.k + (row - self.k) * back)
        return self.at(row, column, self.k)

    def patch(
        self, face: Face, row: float, column: float, rows: float = 1, columns: float = 1
    ) -> list[Point]:
        """The corners of some cells of a matrix, for `c.polygon`."""
        ends = (row, column), (row, column + columns), (row + rows, column + columns), (row + rows, column)
        return [self.on(face, *end) for end in ends]

    def face(self, face: Face) -> list[Point]:
        return self.patch(face, 0, 0, *self.shape(face))

    def centre_of(self, face: Face) -> Point:
        rows, columns = self.shape(face)
        return self.on(face, rows / 2, columns / 2)

    def draw(self, c: Canvas, every: Triple = (1, 1, 1), *, name: str = "face") -> None:
        """The matrices, named NAME:a, b and c, and ruled after `every` so many rows, columns and steps."""
        for face in FACES:
            self.draw_face(c, face, COLOURS[face], every, name=f"{name}:{face}")

    def solid(
        self, c: Canvas, colour: Colour = COMPUTE, every: Triple = (1, 1, 1), *, name: str = ""
    ) -> None:
        """Its cubes, in one colour. Of several solids, draw the lowest, rightmost and farthest first."""
        for face in FACES:
            self.draw_face(c, face, colour.mix(LIGHT, SHADES[face]), every, name=name and f"{name}:{face}")

    def draw_face(
        self, c: Canvas, face: Face, colour: Colour, every: Triple = (1, 1, 1), *, name: str = ""
    ) -> None:
        c.polygon(self.face(face), colour, BACKGROUND, name=name)
        self.rule(c, face, BACKGROUND, every)

    def glass(self, c: Canvas, every: Triple = (1, 1, 1), strength: float = 0.45) -> None:
        """The faces as rulings alone. Draw it over whatever is inside."""
        for face in FACES:
            with c.fade(strength):
                self.rule(c, face, COLOURS[face], every, 1.5)
            outline(c, self.face(face), COLOURS[face])

    def far_edges(self, c: Canvas) -> None:
        """The three edges that the faces hide. Draw them before whatever is inside."""
        for end in ((0, self.n, 0), (self.m, 0, 0), (self.m, self.n, self.k)):
            c.line([self.at(self.m, self.n, 0), self.at(*end)], LINE, 2)

    def wire(self, c: Canvas, colour: Colour = LINE, thickness: float = 3) -> None:
        """The nine edges that face the camera."""
        for face in FACES:
            outline(c, self.face(face), colour, thickness)

    def rule(
        self, c: Canvas, face: Face, colour: Colour, every: Triple = (1, 1, 1), thickness: float = 2
    ) -> None:
        rows, columns = self.shape(face)
        down, across = WorkBox(self.view, *every).shape(face)
        for row in self._rulings(rows, down):
            c.line([self.on(face, row, 0), self.on(face, row, columns)], colour, thickness)
        for column in self._rulings(columns, across):
            c.line([self.on(face, 0, column), self.on(face, rows, column)], colour, thickness)

    def pieces(self, sides: Triple) -> Iterator["WorkBox"]:
        """Cut into equal parts, in the order in which to draw them."""
        rows, columns, depths = (
            range(round(whole / side)) for whole, side in zip(self[1:4], sides, strict=True)
        )
        for deep, column, row in product(depths, reversed(columns), reversed(rows)):
            yield self.part((row * sides[0], column * sides[1], deep * sides[2]), sides)

    def measure(
        self, c: Canvas, side: Side, text: str, colour: Colour, *, size: float = READ, name: str = ""
    ) -> None:
        """A label outside the folded box: M on its right, N under C, and K under A."""
        if side == "m":
            x, y = self.at(self.m / 2, self.n, self.k)
            c.text(text, (x + 0.5 * size, y), size, colour, name=name)
        elif side == "n":
            x, y = self.at(self.m, self.n / 2, self.k)
            c.text(text, (x, y + size), size, colour, name=name)
        else:
            x, y = self.at(self.m, 0, self.k / 2)
            c.text(text, (x - 0.3 * size, y + size), size, colour, "right", name=name)

    def _rulings(self, side: float, step: float) -> list[float]:
        count = math.ceil(side / step - 1e-6) if step * self.view.unit >= FINEST else 0
        return [step * line for line in range(1, count)]


def corners(box: Box) -> list[Point]:
    """In the order of a `patch`, so that one can `morph` into the other."""
    return [box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)]


def morph(start: list[Point], end: list[Point], t: float) -> list[Point]:
    return [towards(here, there, t) for here, there in zip(start, end, strict=True)]


def outline(c: Canvas, points: list[Point], colour: Colour, thickness: float = 3, *, name: str = "") -> None:
    c.line([*points, points[0]], colour, thickness, name=name)
