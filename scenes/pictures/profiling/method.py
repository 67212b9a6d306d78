"""A kernel's time against its floor, and the bytes that set a transpose's."""

from narration.figures import bandwidth, number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp
from scenes.kit.pipes import packets, pipe_walls, station_box
from scenes.kit.theme import HBM, IDLE, INK, LARGE, MATRIX_A, MUTED, READ, REGISTER

TRACK = Box(80, 760, 1500, 90)
MEMORY, CHIP = Box(200, 196, 700, 380), Box(1440, 196, 280, 380)
CELLS = 8


def milliseconds(seconds: float, digits: int = 3) -> str:
    return f"{number(seconds * 1e3, digits)} ms"


def time_bar(c: Canvas, track: Box, seconds: float, longest: float, name: str) -> None:
    """A kernel's time, with its figure at its end. `longest` fills the track."""
    bar = track._replace(width=track.width * seconds / longest)
    c.rect(bar, MUTED)
    c.text(milliseconds(seconds), bar.at(1, 0.5, 24), 52, INK, font="bold", name=name)


def floor_line(c: Canvas, track: Box, floor: float, longest: float, name: str = "floor") -> None:
    x = track.left + track.width * floor / longest
    c.line([(x, track.top - 48), (x, track.bottom + 12)], HBM, 5)
    c.text(
        f"floor: {milliseconds(floor, 2)}",
        (x + 16, track.top - 32),
        40,
        HBM,
        font="bold",
        name=name,
    )


def round_trip(c: Canvas, side: float, rate: float, read: float, written: float, phase: float) -> None:
    """A matrix leaves main memory by rows, and comes back by columns."""
    station_box(c, MEMORY, "hbm")
    station_box(c, CHIP, "compute")
    c.text("SMs", CHIP.centre, 56, INK, "centre", font="bold")
    source, result = (Box.around(MEMORY.at(across, 0.44), 260, 260) for across in (0.26, 0.74))
    for box, colour, done, title in ((source, MATRIX_A, read, "in"), (result, REGISTER, written, "out")):
        for line in range(CELLS):
            strip = box.rows(CELLS, 5)[line] if box is source else box.columns(CELLS, 5)[line]
            c.rect(strip, IDLE.mix(colour, clamp(2 * (done * CELLS - line))))
        c.text(f"{title}: {number(side)} × {number(side)}", box.at(0.5, 1, dy=40), READ, colour, "centre")
    pipe = Box(MEMORY.right, MEMORY.centre[1] - 60, CHIP.left - MEMORY.right, 120)
    pipe_walls(c, pipe, "hbm")
    for band, colour, done, way in zip(
        pipe.rows(2, 6), (MATRIX_A, REGISTER), (read, written), (1, -1), strict=True
    ):
        with c.fade(clamp(6 * done)):
            packets(c, band, colour, way * phase)
    with c.fade(clamp(6 * read)):
        c.text("read once →", pipe.at(0.5, 0, dy=-40), LARGE, MATRIX_A, "centre", font="bold")
    with c.fade(clamp(6 * written)):
        c.text("← written once", pipe.at(0.5, 1, dy=42), LARGE, REGISTER, "centre", font="bold")
    c.text(f"main memory: {bandwidth(rate)}", MEMORY.at(0.5, 0, dy=-36), READ, HBM, "centre")
