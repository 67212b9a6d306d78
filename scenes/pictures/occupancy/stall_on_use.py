"""A warp steps down its code. It stalls where it uses a load, and never for a store."""

from scenes.kit.canvas import Canvas
from scenes.kit.code import LEADING, PADDING, code_panel, line_of, listing, lit_line
from scenes.kit.labels import block, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp
from scenes.kit.pipes import STATION_WIDTH, pipe_walls, station_box
from scenes.kit.theme import ACTIVE, COMPUTE, HBM, INK, LARGE, PANEL, READ, REGISTER, STALL
from video.moment import Moment

CODE_AT, CODE_SIZE = (480, 160), 56
PIPE = Box(STAGE.left + STATION_WIDTH, 620, 1450, 200)
LANDING = Box(PIPE.right + 30, PIPE.top, STAGE.right - PIPE.right - 30, PIPE.height)
STILL_TO_GO = 0.75  # the answer has not come when the beat ends, so that the stall stays in view


def stall_on_use(c: Canvas, m: Moment) -> None:
    lines = listing("occupancy.cu", "one-load")
    active = lit_line(m, lines, "x[i]", {"carries-on": "i +=", "needs-it": "work(a)"})
    colours = {"x[i]": HBM, "work": COMPUTE, "a": REGISTER}
    panel = code_panel(c, lines, CODE_AT, colours, active=active, size=CODE_SIZE)
    _warp(c, active)
    notes = (("x[i]", "request", "asks", HBM), ("i +=", "carries-on", "carries on", INK))
    for piece, cue, words, colour in notes:
        with c.appear(m.cue(cue)):
            c.text(words, (panel.right + 40, _line_y(line_of(lines, piece))), 52, colour, font="bold")
    with c.fade(m.cue("needs-it", delay=0.6)):
        y = _line_y(line_of(lines, "work(a)"))
        said = c.text("stalls here", (panel.right + 40, y), 52, STALL, font="bold")
        waste(c, Box(said.right + 30, y - 30, STAGE.right - said.right - 30, 60))
    _pipe(c)
    c.text("still empty", LANDING.at(1, 1, dy=56), READ, REGISTER, "right", font="bold")
    trip = PIPE.inset(30, 52)
    c.arrow([trip.at(1, 0), trip.at(0, 0)], ACTIVE, 8, drawn=m.ramp("request", 4.0))
    back = lerp(0, STILL_TO_GO, m.between("needs-it"))
    c.line([trip.at(0, 1), trip.at(1, 1)], HBM, 8, drawn=back)
    with c.fade(m.cue("needs-it")):
        c.rect(Box.around(trip.inset(30, 0).at(back, 1), 90, 56), HBM)
    with c.appear(m.cue("reply")):
        c.text("hundreds of cycles", PIPE.at(0.5, 0, dy=-50), LARGE, INK, "centre", font="bold")


def store_and_go(c: Canvas, m: Moment) -> None:
    """The warp is past its store while the number is still on its way."""
    lines = listing("occupancy.cu", "store")
    active = lit_line(m, lines, "y[i]", {"goes-on": "i +="})
    panel = code_panel(c, lines, CODE_AT, {"y[i]": HBM, "a": REGISTER}, active=active, size=CODE_SIZE)
    _warp(c, active)
    for line, (cue, words, colour) in enumerate((("sends", "sends", HBM), ("goes-on", "does not wait", INK))):
        with c.appear(m.cue(cue)):
            c.text(words, (panel.right + 40, _line_y(line)), 52, colour, font="bold")
    _pipe(c)
    trip, gone = PIPE.inset(60, 0), STILL_TO_GO * m.between("sends")
    with c.fade(m.cue("sends")):
        c.line([trip.at(1, 0.5), trip.at(0, 0.5)], HBM, 8, drawn=gone)
        c.rect(Box.around(trip.at(1 - gone, 0.5), 90, 56), HBM)
    with c.appear(m.cue("travels")):
        c.text("a store is bytes in flight, too", PIPE.at(0.5, 0, dy=-70), 56, INK, "centre", font="bold")


def _warp(c: Canvas, line: float) -> None:
    block(c, Box.around((CODE_AT[0] - 170, _line_y(line)), 260, 70), "a warp", ACTIVE, size=LARGE)


def _pipe(c: Canvas) -> None:
    pipe_walls(c, PIPE, "hbm")
    station_box(c, Box(STAGE.left, PIPE.top - 14, STATION_WIDTH, PIPE.height + 28), "hbm")
    c.text("main memory", (STAGE.left, PIPE.bottom + 56), READ, HBM, font="bold")
    c.rect(LANDING, PANEL, REGISTER, thickness=4, radius=14)
    c.text("a", LANDING.centre, 84, REGISTER, "centre", font="mono")


def _line_y(line: float) -> float:
    return CODE_AT[1] + 0.7 * PADDING + (line + 0.5) * CODE_SIZE * LEADING
