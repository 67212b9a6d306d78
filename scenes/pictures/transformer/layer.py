"""The layer: a residual path and two halves, joined by bands as thick as a token's row is long."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from model.topics.transformer import Kernel, Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp, lerp, part
from scenes.kit.theme import (
    BACKGROUND,
    DIM,
    IDLE,
    INK,
    MATRIX_A,
    MATRIX_B,
    MATRIX_V,
    PANEL,
    READ,
    SHARED,
    Colour,
)

# Places are those of the whole layer, when it spans the stage.
WHOLE = Box(STAGE.left, 140, STAGE.width, 450)
PATH_Y, BRANCH_Y = 200, 440
ACROSS = {
    "norm1": 250, "qkv": 425, "attention": 640, "output": 800, "residual1": 925,
    "norm2": 1125, "up": 1295, "gelu": 1475, "down": 1625, "residual2": 1755,
}  # fmt: skip
FORKS = {"norm1": 130, "norm2": 1015}  # where each half leaves the path
ROW = 34  # the thickness of a row of d_model numbers
STEP, LIP, BAND_GAP, ADD = 84, 24, 5, 34
BAND = MATRIX_A.tint(0.62)
FAINT = 0.32
MASK_SIDE = 5

Lit = Mapping[str, float]
ALL: Lit = dict.fromkeys(ACROSS, 1)


class Diagram(NamedTuple):
    """`frame` is where the whole layer is drawn. For a close-up, it is larger than the stage."""

    trace: Run
    frame: Box = WHOLE

    @property
    def scale(self) -> float:
        return self.frame.width / WHOLE.width

    def at(self, x: float, y: float) -> Point:
        return self.frame.left + (x - WHOLE.left) * self.scale, self.frame.top + (y - WHOLE.top) * self.scale

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        return Box.around(self.at(x, y), width * self.scale, height * self.scale)

    def bands(self, kernel: str) -> list[tuple[float, Colour]]:
        """What a kernel hands on: the thickness of each part."""
        result, unit = self.trace.result, ROW / self.trace.params.d_model
        keys, wide = result.key_width * unit, result.feed_forward * unit
        parts = {
            "qkv": [(ROW, BAND), (keys, MATRIX_B), (keys, MATRIX_V)],
            "up": [(wide, BAND), (wide, BAND)],
            "gelu": [(wide, BAND)],
        }
        return parts.get(kernel, [(ROW, BAND)])

    def thickness(self, kernel: str) -> float:
        return sum(band + BAND_GAP for band, _ in self.bands(kernel)) - BAND_GAP

    def place(self, kernel: str) -> Box:
        if kernel.startswith("residual"):
            return self.box(ACROSS[kernel], PATH_Y, 2 * ADD, 2 * ADD)
        tallest = max(STEP, *self._mouths(kernel))
        return self.box(ACROSS[kernel], BRANCH_Y, STEP * (1.15 if kernel == "attention" else 1), tallest)

    def draw(self, c: Canvas, lit: Lit = ALL, masked: float = 1) -> None:
        """Each kernel lights as its input reaches it. `masked` greys the scores of later tokens."""
        self._path(c)
        for earlier, later in pairwise(["", *ACROSS]):
            self._feed(c, earlier, later, lit)
        for kernel in self.trace.result.kernels:
            self._step(c, kernel, lerp(FAINT, 1, part(lit[kernel.id], 0.3, 0.6)), masked)

    def draw_names(self, c: Canvas, lit: Lit = ALL, size: float = 32) -> None:
        for kernel in self.trace.result.kernels:
            if not kernel.id.startswith("residual"):
                with c.fade(lerp(DIM, 1, lit[kernel.id])):
                    colour = MATRIX_B if kernel.kind == "gemm" else INK
                    c.text(kernel.label, self.place(kernel.id).at(0.5, 0, dy=-size), size, colour, "centre")

    def draw_length(self, c: Canvas, kernel: str) -> None:
        """Under the band that leaves a kernel, the numbers in each token's row."""
        result, row = self.trace.result, number(self.trace.params.d_model)
        keys, wide, later = number(result.key_width), number(result.feed_forward), dict(pairwise(ACROSS))
        spans = {
            "qkv": [(f"Q {row}   ", MATRIX_A), (f"K {keys}   ", MATRIX_B), (f"V {keys}", MATRIX_V)],
            "up": [(f"2 × {wide}", MATRIX_A)],
            "gelu": [(wide, MATRIX_A)],
        }.get(kernel, [(row, MATRIX_A)])
        left, right = self.place(kernel), self.place(later[kernel])
        x, y = (left.right + right.left) / 2, self.at(0, BRANCH_Y + self.thickness(kernel) / 2)[1]
        x, y = {"qkv": (x, right.bottom + 20), "up": (x, y + 14), "gelu": (x + 20, y + 24)}.get(
            kernel, (x, y)
        )
        c.text(spans, (x, y + 36), READ, anchor="centre")

    def draw_gating(self, c: Canvas, bent: float) -> None:
        """Names the two wide rows, and draws the gate's curve where it enters the product."""
        x, half = (ACROSS["up"] + ACROSS["gelu"]) / 2, self.thickness("up") / 4
        for side, name in ((-1, "gate"), (1, "signal")):
            c.text(name, self.at(x, BRANCH_Y + side * half), READ, INK, "centre", font="bold")
        inputs = [step / 4 for step in range(-16, 11)]
        curve = [(each, each / (1 + math.exp(-each))) for each in inputs]
        origin = ACROSS["gelu"] + 2, BRANCH_Y - 0.75 * half
        c.line(
            [self.at(origin[0] + 7.5 * a - 4, origin[1] - 13 * b + 4) for a, b in curve], INK, 6, drawn=bent
        )

    def _mouths(self, kernel: str) -> tuple[float, float]:
        earlier = {later: each for each, later in pairwise(["", *ACROSS])}[kernel]
        return self.thickness(earlier) + LIP, self.thickness(kernel) + LIP

    def _path(self, c: Canvas) -> None:
        start, neck = self.at(WHOLE.left, PATH_Y), self.at(WHOLE.right - 44, PATH_Y)
        band = Box(start[0], start[1] - ROW * self.scale / 2, neck[0] - start[0] + 1, ROW * self.scale)
        c.rect(band, MATRIX_A, radius=0)
        head = [self.at(WHOLE.right - 44, PATH_Y + dy) for dy in (-ROW, ROW)] + [self.at(WHOLE.right, PATH_Y)]
        c.polygon(head, MATRIX_A)

    def _feed(self, c: Canvas, earlier: str, later: str, lit: Lit) -> None:
        """What joins the path flows before its kernel lights; any other band, once it has been made."""
        bends = later in FORKS or later.startswith("residual")
        flowed = part(lit[later], 0, 0.5) if bends else part(lit[earlier], 0.5, 1)
        for index, (start, whole, colour) in enumerate(self._pieces(earlier, later)):
            grown = clamp(flowed * 2 - index) if bends else flowed
            c.rect(whole, IDLE, radius=0)
            c.rect(start.towards(whole, grown), colour, radius=0)

    def _pieces(self, earlier: str, later: str) -> Iterator[tuple[Box, Box, Colour]]:
        """The straight parts of the way into a kernel, each with the edge from which it grows."""
        left = FORKS.get(later) or ACROSS[earlier] + STEP / 2 - 1
        right = ACROSS[later] - (STEP / 2 - 1) * (not later.startswith("residual"))
        drop = BRANCH_Y - PATH_Y
        if later in FORKS:
            down = self.box(left, (PATH_Y + BRANCH_Y + ROW) / 2, ROW, drop)
            yield down._replace(height=0), down, BAND
        top = BRANCH_Y - self.thickness(earlier) / 2
        for thickness, colour in self.bands(earlier):
            band = self.box((left + right) / 2, top + thickness / 2, right - left, thickness)
            yield band._replace(width=0), band, colour
            top += thickness + BAND_GAP
        if later.startswith("residual"):
            up = self.box(right, (PATH_Y + BRANCH_Y + ROW) / 2, ROW, drop)
            yield up._replace(top=up.bottom, height=0), up, BAND

    def _step(self, c: Canvas, kernel: Kernel, strength: float, masked: float) -> None:
        box, ink, pen = self.place(kernel.id), INK.tint(strength), max(3 * self.scale, 2)
        if kernel.id.startswith("residual"):
            c.rect(box, BACKGROUND, ink, thickness=pen, radius=box.width / 2)
            c.line([box.at(0.25, 0.5), box.at(0.75, 0.5)], ink, 1.5 * pen)
            c.line([box.at(0.5, 0.25), box.at(0.5, 0.75)], ink, 1.5 * pen)
        elif kernel.kind == "gemm":
            c.polygon(self._funnel(kernel.id), MATRIX_B.tint(strength), BACKGROUND)
        elif kernel.id == "gelu":
            c.polygon(self._funnel(kernel.id), PANEL, ink)
            sign = Box.around(box.centre, box.width / 2.4, box.width / 2.4)
            for side in (0, 1):
                c.line([sign.at(side, 0), sign.at(1 - side, 1)], ink, 1.5 * pen)
        else:
            c.rect(box, PANEL, ink, thickness=2, radius=10 * self.scale)
            inside = Box.around(box.centre, box.height * 0.74, box.height * 0.74)
            if kernel.kind == "attention":
                _scores(c, inside, ink, masked)
            else:
                _folding(c, inside, SHARED.tint(strength))

    def _funnel(self, kernel: str) -> list[Point]:
        (taken, given), x = self._mouths(kernel), ACROSS[kernel]
        corners = (-1, -taken), (1, -given), (1, given), (-1, taken)
        return [self.at(x + side * STEP / 2, BRANCH_Y + mouth / 2) for side, mouth in corners]


def close_up(left: float, scale: float, top: float) -> Box:
    """The frame that puts this place at the stage's top left corner."""
    x, y = STAGE.left - (left - WHOLE.left) * scale, STAGE.top - (top - WHOLE.top) * scale
    return Box(x, y, WHOLE.width * scale, WHOLE.height * scale)


def _scores(c: Canvas, box: Box, ink: Colour, masked: float) -> None:
    for row in range(MASK_SIDE):
        for column in range(MASK_SIDE):
            cell = box.cell(row, column, MASK_SIDE, MASK_SIDE, box.width / 26)
            c.rect(cell, ink.mix(IDLE, masked * (column > row)), radius=1)


def _folding(c: Canvas, box: Box, colour: Colour) -> None:
    for row in range(3):
        for column in range(4 >> row):
            c.rect(box.cell(row, column, 3, 4, box.width / 12), colour, radius=2)
