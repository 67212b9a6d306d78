"""A transpose through shared memory: a small tile on its way, and then the cost of its row and its column."""

import math
from itertools import product

from model.topics.banks import Run
from narration.figures import plural
from scenes.kit.bank_row import queued_word
from scenes.kit.canvas import Canvas
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.emphasis import outline
from scenes.kit.grid import Grid
from scenes.kit.labels import tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, part, stagger, towards
from scenes.kit.theme import ACTIVE, HBM, IDLE, INK, LARGE, READ, SHARED, Colour
from scenes.pictures.banks.bank_access import passes_colour
from scenes.pictures.banks.tile_reads import CODE_COLOURS, code
from video.moment import Moment

SIDE = 8
SOURCE, TILE, RESULT = (Grid(Box(left, 410, 440, 440), SIDE, SIDE, 5) for left in (80, 700, 1400))
EARLY, LATE = (0, 3, 1, 6, 4), (7, 2, 5)  # the order in which the warps happen to finish
BARRIER = TILE.box.right + 130
RACED = 560


def through_the_tile(c: Canvas, m: Moment) -> None:
    lines = listing("banks.cu", "transpose")
    active = lit_line(m, lines, "= in[", {"sync": "__syncthreads", "turn": "out["})
    panel = code_panel(
        c, lines, (620, STAGE.top + 2), CODE_COLOURS, active=active, lit=m.cue("rows-in"), size=READ
    )
    tag(c, "shrunk to fit", (STAGE.right, panel.top + 30), anchor="right")
    with c.fade(1 - m.cue("barrier")):
        for line, words in enumerate(("Can the read and the", "write of a transpose", "both be coalesced?")):
            c.text(words, (STAGE.left, panel.top + 44 + 56 * line), LARGE, font="bold")
    for line, (cue, words) in enumerate(
        (("every-thread", "Every thread must arrive,"), ("never", "so none may skip it"))
    ):
        with c.appear(m.during(cue, "turn")):
            c.text(words, (STAGE.left, panel.top + 70 + 56 * line), 40, font="bold")
    for grid, name, place, colour in (
        (SOURCE, "in", "main memory", HBM),
        (TILE, "tile", "shared memory", SHARED),
        (RESULT, "out", "main memory", HBM),
    ):
        written = c.text(name, grid.box.at(0, 0, dy=-38), LARGE, colour, font="mono")
        c.text(place, written.at(1, 0.5, 24), READ, colour)
        grid.draw(c, IDLE, 0.7)
    arrived = {
        row: stagger(m.ramp("rows-in", 4.6), place, len(EARLY), 0.3) for place, row in enumerate(EARLY)
    }
    arrived |= {row: stagger(m.ramp("last", 3), place, len(LATE), 0.36) for place, row in enumerate(LATE)}
    for row, column in product(range(SIDE), repeat=2):
        c.rect(SOURCE.cell(row, column), _shade(HBM, row))
        if arrived[row] == 1:
            c.rect(TILE.cell(row, column), _shade(SHARED, row))
    for row, column in product(range(SIDE), repeat=2):
        if 0 < arrived[row] < 1:
            c.rect(SOURCE.cell(row, column).towards(TILE.cell(row, column), arrived[row]), ACTIVE)
    with c.fade(m.cue("barrier") * (1 - m.cue("turn"))):
        _waiting(c, m, arrived)
    for column in range(SIDE):
        rest = stagger(m.ramp("columns-out", 3.4, delay=2.4), column - 1, SIDE - 1, 0.35)
        _swing(c, column, rest if column else m.cue("columns-out", 2, delay=0.7))
    outline(c, TILE.region(0, 0, SIDE, 1), m.cue("columns-out"), ACTIVE)
    outline(c, SOURCE.region(0, 0, 1, SIDE), m.cue("rows-in"), ACTIVE)
    outline(c, RESULT.region(0, 0, 1, SIDE), m.cue("both-ways"), ACTIVE)
    for grid, cue, verdict in (
        (SOURCE, "read-well", "coalesced"),
        (RESULT, "both-ways", "coalesced"),
        (TILE, "on-chip", "the stride is here"),
    ):
        with c.appear(m.cue(cue)):
            colour = INK if grid is TILE else ACTIVE
            c.text(verdict, grid.box.at(0.5, 1, dy=46), LARGE, colour, "centre", font="bold")


def _shade(colour: Colour, row: int) -> Colour:
    """Each row has its own, so that the result can be seen to be turned."""
    return colour.tint(lerp(0.95, 0.3, row / (SIDE - 1)))


def _waiting(c: Canvas, m: Moment, arrived: dict[int, float]) -> None:
    """Each warp stands at the barrier from when its row is in, until the last one's is."""
    opened = m.cue("last", 0.5, delay=3.3)
    ends = [(BARRIER, TILE.box.top - 8), (BARRIER, TILE.box.bottom + 8)]
    c.line(ends, INK, 8, drawn=m.cue("must-wait"), dash=12 * (opened > 0.5))
    for row, t in arrived.items():
        stand = Box(TILE.box.right + 24, TILE.cell(row, 0).top + 7, 90, 36)
        with c.fade(part(t, 0.8, 1)):
            with c.fade(1 - opened):
                waste(c, stand, radius=10)
            c.rect(stand.moved(126 * opened, 0), ACTIVE, radius=10, opacity=opened)
    c.text("warps", (BARRIER, TILE.box.top - 38), READ, ACTIVE, "centre")
    with c.appear(m.cue("its-barrier")):
        c.text("barrier", (BARRIER, TILE.box.bottom + 46), LARGE, INK, "centre", font="bold")


def _swing(c: Canvas, column: int, t: float) -> None:
    """A column of the tile turns a quarter, on its way to being a row of the result."""
    if not t:
        return
    start, end = TILE.region(0, column, SIDE, 1), RESULT.region(column, 0, 1, SIDE)
    (x, y), turn = towards(start.centre, end.centre, t), t * math.pi / 2
    for row in range(SIDE):
        cell = TILE.cell(row, column)
        reach = cell.centre[1] - start.centre[1]
        box = Box.around((x + reach * math.sin(turn), y + reach * math.cos(turn)), cell.width, cell.height)
        c.rect(box, ACTIVE.mix(_shade(HBM, row), part(t, 0.9, 1)))


def race(c: Canvas, m: Moment) -> None:
    column, row = m.step("race", Run).before, m.trace("row", Run)
    sides = (
        ("row", "park", "a row goes in", row.states[-1 if m.passed("row-in") else 0]),
        ("column", "fetch", "a column comes out", column),
    )
    for side, (name, line, title, state) in zip(STAGE.columns(2, 80), sides, strict=True):
        result = m.trace(name, Run).result
        grid = Grid(Box(side.left, side.bottom - RACED - 6, RACED, RACED), result.rows, result.columns)
        code(c, line, side.at(0, 0, dy=2), f"{name}-code")
        c.text(title, grid.box.at(0, 0, dy=-50), 48, SHARED)
        grid.draw(c, SHARED)
        for request in result.requests:
            colour = ACTIVE if request.lane in state.served else ACTIVE.tint(0.45)
            c.rect(grid.cell(request.row, request.column), colour, radius=3, name=f"{name}:{request.lane}")
        pile = grid.box._replace(left=grid.box.right + 50, width=side.right - grid.box.right - 50)
        colour = passes_colour(result, state.passes)
        passes = plural(state.passes, "pass")
        c.text(passes, pile.at(1, 0, dy=-50), 60, colour, "right", font="bold", name=f"{name}-time")
        for turn, brick in zip(range(state.passes), reversed(pile.rows(result.lanes, 3)), strict=False):
            queued_word(c, brick, turn)
