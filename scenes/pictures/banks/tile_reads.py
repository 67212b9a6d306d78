"""A read of the tile, under the line of code that makes it."""

from model.topics.banks import Result, Run
from scenes.kit.bank_row import flights
from scenes.kit.canvas import Canvas
from scenes.kit.code import code_panel, listing
from scenes.kit.grid import Grid
from scenes.kit.labels import brace
from scenes.kit.layout import STAGE, Box, zoom
from scenes.kit.motion import Point, part
from scenes.kit.theme import ACTIVE, BACKGROUND, HBM, INK, MUTED, READ, SHARED, STALL, Colour
from scenes.pictures.banks import bank_access
from scenes.pictures.banks.word_grid import WANTED, WordGrid, lines_of
from video.moment import Step

CODE_COLOURS = {
    "tile": SHARED,
    "data": SHARED,
    "quads": SHARED,
    "lane": ACTIVE,
    "x": ACTIVE,
    "in": HBM,
    "out": HBM,
}
CODE_AT = STAGE.at(0, 0, dy=2)
CODE_SIZE = 38
DECLARED = Box(230, 330, STAGE.right - 230, 590)
CLOSER = 3
CLOSE_VIEW = Box(160, STAGE.bottom - STAGE.height / CLOSER, STAGE.width / CLOSER, STAGE.height / CLOSER)
NUMBERED_LINES, NUMBERED_BANKS = 4, 3


def code(c: Canvas, part_name: str, at: Point = CODE_AT, name: str = "code") -> None:
    code_panel(c, listing("banks.cu", part_name), at, CODE_COLOURS, size=CODE_SIZE, name=name)


def declaration(c: Canvas, result: Result, padded: bool) -> None:
    """The tile's own line, with its padded length picked out."""
    (line,), length = listing("banks.cu", "tile"), str(result.row_length if padded else result.columns)
    colours = CODE_COLOURS | ({length: STALL} if length != str(result.columns) else {})
    code_panel(c, [line.replace(f"[{result.columns}];", f"[{length}];")], CODE_AT, colours, size=CODE_SIZE)


def tile_of(result: Result, shaded: float = 0, moved: float = 1) -> WordGrid:
    row = bank_access.bank_row(result, lines_of(result, part(moved, 0, 0.3)))
    return WordGrid(row, result, shaded, moved)


def as_declared(c: Canvas, result: Result) -> None:
    """The padded tile row by row, with one column marked. Where its words fall on the banks is not shown."""
    grid, spare = Grid(DECLARED, result.rows, result.row_length, 3), result.row_length - result.columns
    floats, padding = (
        grid.region(0, 0, result.rows, result.columns),
        grid.region(0, result.columns, result.rows, spare),
    )
    Grid(floats, result.rows, result.columns, 3).draw(c, SHARED, 0.3)
    Grid(padding, result.rows, spare, 3).draw(c, MUTED, 0.6)
    grid.light(c, ((request.row, request.column) for request in result.requests), ACTIVE)
    for box, words, colour in ((floats, f"{result.columns} floats", SHARED), (padding, f"+ {spare}", INK)):
        brace(c, box.at(0, 0, 2, -18), box.at(1, 0, -2, -18), colour)
        c.text(words, box.at(0.5, 0, dy=-50), READ, colour, "centre")
    c.text("column", DECLARED.at(0, 0.5, -14), READ, ACTIVE, "right")


def tile_read(c: Canvas, step: Step[Run], words: WordGrid, slow: int = 0, close: float = 0) -> None:
    """From `close` by, the first words, banks and lanes show their numbers."""
    if not close:
        _read(c, step, words, slow)
        bank_access.labels(c, words.row)
        return
    warp = bank_access.warp_of(words.result)
    with c.camera(zoom(STAGE, CLOSE_VIEW, close)):
        _read(c, step, words, slow)
        firsts = range(NUMBERED_BANKS)
        named = [(f"bank {bank}", c.on_screen(words.row.bank(bank))) for bank in firsts]
        named += [(f"lane {lane}", c.on_screen(warp.lane(lane))) for lane in firsts]
        cells = {
            word: c.on_screen(words.cell(word))
            for line in range(NUMBERED_LINES)
            for word in range(line * words.result.banks, line * words.result.banks + NUMBERED_BANKS)
        }
    c.rect(Box(0, 0, STAGE.right + STAGE.left, bank_access.CEILING - 2), BACKGROUND, radius=0)
    queued = {word for queue in step.before.queues for word in queue}
    queued |= {request.words[0] for request, t, _ in flights(step, slow) if t > 0.2}
    with c.fade(part(close, 0.9, 1)):
        for text, box in named:
            c.text(text, box.centre, READ, INK, "centre", font="bold")
        for word, box in cells.items():
            c.text(str(word), box.centre, 32, INK, "centre", plate=BACKGROUND if word in queued else None)
        c.text("words", cells[0].at(0, 0.5, -18), 32, MUTED, "right")


def _read(c: Canvas, step: Step[Run], words: WordGrid, slow: int) -> None:
    words.draw(c)
    words.mark(c, ACTIVE if words.shaded else WANTED)
    bank_access.queues_and_lanes(c, step, words.row, words.source, slow)


def remark(c: Canvas, text: str, at: Point, colour: Colour = INK, size: float = 52, name: str = "") -> None:
    """Words laid over the tile."""
    c.text(text, at, size, colour, font="bold", plate=BACKGROUND, name=name)
