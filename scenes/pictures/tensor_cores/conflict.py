"""One request of `ldmatrix`: a piece of each row of a tile, and the banks at which the pieces queue."""

from model.mechanics.bank_passes import BANKS
from model.topics.feeding import PIECE_BYTES, ROW_BYTES, Result
from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import brace, waste
from scenes.kit.layout import Box
from scenes.kit.motion import lerp, part, stagger
from scenes.kit.theme import BACKGROUND, INK, MATRIX_A, MUTED, READ, SHARED, STALL, Colour
from video.moment import Moment

TILE, QUEUES = Box(100, 270, 760, 500), Box(1060, 270, 760, 500)
TILE_PIECES = 2  # across one tile of A


def one_request(c: Canvas, m: Moment, plain: Result, swizzled: Result) -> None:
    rows, across = len(plain.places), ROW_BYTES // PIECE_BYTES
    tile, queues = Grid(TILE, rows, across, 6), Grid(QUEUES, rows, across, 6)
    moved, spread = m.cue("swizzle", 1.4), m.cue("spread-out", 1.4)
    tile.draw(c, MATRIX_A.tint(0.22), 1)
    with c.appear(m.cue("row-long")):
        brace(c, TILE.at(0, 0, dy=-26), TILE.at(1, 0, dy=-26))
        c.text(f"a row: {ROW_BYTES} bytes", TILE.at(0.5, 0, dy=-76), 44, INK, "centre", name="row-bytes")
    for place in range(across // TILE_PIECES):
        own = tile.region(0, place * TILE_PIECES, rows, TILE_PIECES)
        c.rect(own.inset(-2), stroke=INK, thickness=3, radius=6)
        c.text(f"tile {place}", own.at(0.5, 1, dy=40), READ, MATRIX_A, "centre")
    with c.fade(m.during("pieces", "swizzle")):
        c.text(f"← {PIECE_BYTES} bytes", tile.cell(0, 1).at(0, 0.5, 14), READ, INK, plate=BACKGROUND)
    c.text("A, in shared memory", TILE.at(0.5, 1, dy=106), 44, MUTED, "centre")
    banks = Box(QUEUES.left, QUEUES.bottom + 12, QUEUES.width, 44)
    for bank in banks.columns(BANKS, 4):
        c.rect(bank, SHARED, radius=3)
    c.text("the banks", QUEUES.at(0.5, 1, dy=106), 44, SHARED, "centre")
    for row, (here, there) in enumerate(zip(plain.places, swizzled.places, strict=True)):
        piece = tile.cell(row, lerp(here, there, moved))
        queued = queues.cell(row, here).towards(queues.cell(rows - 1, there), spread)
        gone = stagger(m.ramp("pile-up", 2.4), rows - 1 - row, rows)
        with c.fade(stagger(m.ramp("pieces", 1.2), row, rows)):
            for box in (piece, piece.towards(queued, gone)):
                c.rect(box, MATRIX_A, name=f"piece:{row}")
                c.text(str(row), box.centre, READ, BACKGROUND, "centre", font="bold")
    with c.fade(m.cue("pile-up", 0.6, 2.2) * (1 - part(spread, 0, 0.3))):
        idle = queues.region(rows - 1, 1, 1, across - 1)
        waste(c, idle)
        c.text("idle", idle.at(0.5, 0, dy=-40), 44, STALL, "centre")
        _passes(c, plain, STALL, "plain")
    with c.fade(part(spread, 0.7, 1)):
        _passes(c, swizzled, SHARED, "swizzled")


def _passes(c: Canvas, result: Result, colour: Colour, name: str) -> None:
    at = QUEUES.at(0.5, 0.3 if result.conflict > 1 else 0.68)
    c.text(plural(result.conflict, "pass"), at, 72, colour, "centre", font="bold", name=f"passes:{name}")
