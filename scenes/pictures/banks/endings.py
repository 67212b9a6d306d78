"""The chapter's close: the three layouts, and the room that tiles take."""

from itertools import product

from model.topics.banks import Result, Run
from narration.figures import plural
from scenes.kit.bank_row import BankRow, queued_word
from scenes.kit.canvas import Canvas
from scenes.kit.labels import tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, part
from scenes.kit.theme import ACTIVE, BACKGROUND, DIM, INK, LINE, MUTED, PANEL, READ, SHARED, STALL
from scenes.pictures.banks.bank_access import passes_colour
from scenes.pictures.banks.pieces import piece
from scenes.pictures.banks.word_grid import WordGrid, lines_of
from video.moment import Moment

TANK = Box(200, 230, 660, 680)
BLOCKS, FITTING = 6, 2  # with small tiles, and with huge ones


def three_layouts(c: Canvas, m: Moment) -> None:
    cases = (
        ("column", "r-column", "plain"),
        ("by_one", "r-pad", "padded"),
        ("pieces", "r-swizzle", "swizzled"),
    )
    for side, (name, cue, label) in zip(STAGE.columns(3, 70), cases, strict=True):
        result = m.trace(name, Run).result
        lines = result.columns if name == "pieces" else lines_of(result)
        row = BankRow(Box(side.left, 780, side.width, 24), result.banks, 540 / lines, 2)
        with c.fade(lerp(DIM, 1, m.cue(cue))):
            c.text(label, side.at(0, 0, dy=60), 48, SHARED)
            _banks(c, row, result)
            (_pieces if name == "pieces" else _words)(c, row, result)
        with c.appear(m.cue(cue)):
            colour = passes_colour(result, result.passes)
            passes = plural(result.passes, "pass")
            written = c.text(passes, (side.left, 874), 68, colour, font="bold", name=f"recap:{name}")
            if name == "pieces":
                c.text("per eight lanes", (written.right + 24, 882), READ, INK)


def _banks(c: Canvas, row: BankRow, result: Result) -> None:
    row.draw(c, lambda bank: any(bank in request.banks for request in result.requests))


def _words(c: Canvas, row: BankRow, result: Result) -> None:
    words = WordGrid(row, result)
    words.draw(c)
    for request in result.requests:
        queued_word(c, words.element(request.row, request.column), request.levels[0])


def _pieces(c: Canvas, row: BankRow, result: Result) -> None:
    wanted = {divmod(request.element, result.columns) for request in result.requests}
    for line, place in product(range(result.columns), repeat=2):
        c.rect(piece(row, result, line, place), ACTIVE if (line, place) in wanted else SHARED.tint(0.22))


def crowded_out(c: Canvas, m: Moment) -> None:
    """Tiles swell in one SM's shared memory, and the blocks that no longer fit must wait."""
    swollen = m.cue("huge", 2.4)
    inside = TANK.inset(10)
    height = inside.height / lerp(BLOCKS, FITTING + 0.3, swollen)
    c.rect(TANK, PANEL)
    c.line([TANK.at(0, 0), TANK.at(0, 1), TANK.at(1, 1), TANK.at(1, 0)], LINE, 4)
    c.text("one SM's shared memory", TANK.at(0.5, 0, dy=-60), 48, SHARED, "centre", font="bold")
    c.line([TANK.at(0, 0, -30), TANK.at(1, 0, 30)], INK, 4, dash=12, drawn=m.cue("so-much"))
    for block in range(BLOCKS):
        # A block leaves just as its tile would rise above the brim.
        out = part((block + 1) * height / inside.height, 1, 1.22)
        top = max(inside.bottom - (block + 1) * height, inside.top)
        tile = Box(inside.left, top, inside.width, inside.bottom - block * height - top).inset(0, 4)
        c.rect(tile, SHARED.tint(0.55), SHARED, radius=8, opacity=1 - out)
        home = Box.around((TANK.right + 130, max(tile.centre[1], inside.top)), 190, 70)
        queued = Box(1380, 400 + (block - FITTING) * 110, 260, 84)
        if out < 1:
            c.rect(home.thrown(queued, out, 40), ACTIVE, radius=12)
        else:
            waste(c, queued, radius=12)
        with c.fade(1 - part(out, 0, 0.1)):
            c.text("block", home.centre, READ, BACKGROUND, "centre", font="bold")
            c.text("its tile", tile.centre, READ, INK, "centre")
    with c.appear(m.cue("fewer")):
        c.text("no room to move in", (1510, 330), 48, STALL, "centre", font="bold")
    tag(c, "schematic", STAGE.at(1, 1, dy=-30), MUTED, "right")
