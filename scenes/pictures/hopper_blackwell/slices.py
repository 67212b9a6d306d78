"""A tile with the slices of A and B that one step multiplies."""

from model.topics.pipeline import Result
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import Point
from scenes.kit.theme import BACKGROUND, IDLE, LARGE, MATRIX_A, MATRIX_B, REGISTER, Colour
from video.moment import Moment

A, B, TILE = Box(190, 450, 210, 420), Box(420, 220, 840, 210), Box(420, 450, 840, 420)
NOTES = Box(1370, 220, 470, 650)
CELL = 16  # numbers along the side of a drawn cell


def cells(c: Canvas, box: Box, colour: Colour, rows: int, columns: int, gap: float = 3) -> None:
    """Ruled, as that takes fewer shapes than a rectangle each."""
    c.rect(box, colour, radius=0)
    for row in range(1, rows):
        c.line([box.at(0, row / rows), box.at(1, row / rows)], BACKGROUND, gap)
    for column in range(1, columns):
        c.line([box.at(column / columns, 0), box.at(column / columns, 1)], BACKGROUND, gap)


def in_transit(c: Canvas, at: Point) -> None:
    """Both slices in small, as they travel along a pipe."""
    c.rect(Box(at[0] - 38, at[1] - 32, 24, 64), MATRIX_A)
    c.rect(Box(at[0] - 10, at[1] - 32, 48, 64), MATRIX_B)


def one_stage(c: Canvas, m: Moment, result: Result) -> None:
    rows, columns, depth = result.tile_m, result.tile_n, result.tile_k
    c.reuse(cells, TILE, IDLE.mix(REGISTER, m.cue("the-tile", 1)), rows // CELL, columns // CELL)
    c.text("the tile", TILE.at(0.5, 1, dy=30), 38, REGISTER, "centre", font="bold")
    slices = (("A", A, MATRIX_A, rows, depth, 0.35), ("B", B, MATRIX_B, depth, columns, 0.5))
    for name, box, colour, high, wide, across in slices:
        words, at = f"{name}: {high} × {wide}", box.at(across, 0, dy=-56)
        c.text(words, at, LARGE, colour, "centre", font="bold", name=f"slice:{name}")
        with c.fade(m.cue(f"slice-{name.lower()}")):
            c.reuse(cells, box, colour, high // CELL, wide // CELL)
