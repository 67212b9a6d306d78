"""What the opening division counts, and what it should have counted."""

from scenes.kit import peak_division
from scenes.kit.canvas import Canvas
from scenes.kit.emblems.anatomy import chip
from scenes.kit.layout import Box
from scenes.kit.motion import part
from scenes.kit.peak_division import CHIP, unit
from scenes.kit.pipes import packets, pipe_walls, station_box
from scenes.kit.theme import COMPUTE, HBM, INK, LARGE, MATRIX_B
from video.drawing.glyphs import text_width

SMALL_CHIP = Box.around(CHIP.at(0.8, 0.5), 250, 125)


def sources(c: Canvas, recounted: float, phase: float) -> None:
    """The chip gives way to the pipe that feeds it, and operations to bytes."""
    with c.fade(part(recounted, 0.4, 1)):
        memory = Box.around(CHIP.at(0, 0.5, 40), 80, 220)
        pipe = Box(memory.right, CHIP.centre[1] - 26, SMALL_CHIP.at(0.1, 0)[0] - memory.right, 52)
        pipe_walls(c, pipe, "hbm")
        packets(c, pipe, HBM, phase)
        station_box(c, memory, "hbm")
    chip(c, CHIP.towards(SMALL_CHIP, recounted), memory=1 - recounted)
    c.reuse(peak_division.weights)
    for counted, colour, shown in (
        ("operations", COMPUTE, 1 - part(recounted, 0, 0.5)),
        ("bytes", HBM, part(recounted, 0.5, 1)),
    ):
        with c.fade(shown):
            unit(c, "top", f"{counted} a second", colour)
            unit(c, "bottom", f"{counted} a token", MATRIX_B)


def underline_operations(c: Canvas, drawn: float) -> None:
    """The word that is at fault, in both units."""
    for term in ("top", "bottom"):
        x, y = peak_division.UNITS[term]
        c.line([(x, y + 36), (x + text_width("operations", LARGE), y + 36)], INK, 7, drawn=drawn)
