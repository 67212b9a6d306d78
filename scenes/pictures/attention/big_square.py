"""The square of scores at full size: beside the thin matrices, and once for each head."""

from model.topics.attention import Run
from narration.figures import data, large, number
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import brace, counter, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, part, stagger
from scenes.kit.theme import HBM, IDLE, INK, LINE, MATRIX_A, MATRIX_B, MATRIX_V, READ, REGISTER, STALL

COLOURS = {"Q": MATRIX_A, "K": MATRIX_B, "V": MATRIX_V, "O": REGISTER}
SQUARE = Box(440, 220, 700, 700)
CELLS = 16
AT_FIRST = SQUARE._replace(left=330, width=900, height=640).columns(len(COLOURS), 130)
TO_SCALE = {"Q": 150, "K": 240, "V": 330, "O": 1230}
HEAD = Box(330, 560, 360, 360)
HEADS_SKETCHED = 6


def thin_matrices(c: Canvas, run: Run, shown: list[float], measured: float, to_scale: float) -> None:
    """Wide enough to see at first; then to scale, on either side of the square."""
    width = max(SQUARE.width * run.params.d / run.params.n, 4)
    for wide, (name, x), t in zip(AT_FIRST, TO_SCALE.items(), shown, strict=True):
        box = wide.towards(SQUARE._replace(left=x - width / 2, width=width), to_scale)
        with c.appear(t):
            Grid(box, CELLS, 1, 4 * (1 - to_scale)).draw(c, COLOURS[name], 1)
            c.text(name, box.at(0.5, 0, dy=-46), 52, COLOURS[name], "centre", font="bold")
    first = AT_FIRST[0]
    with c.fade(measured * (1 - part(to_scale, 0, 0.3))):
        brace(c, first.at(0, 1, -26), first.at(0, 0, -26))
        counter(c, number(run.params.n), "tokens", first.at(0, 0.45, -50), size=56, name="tokens")
        words = f"{number(run.params.d)} numbers of {run.result.element_bytes} bytes"
        c.text(words, first.at(0, 1, dy=44), READ, INK)


def being_read(c: Canvas, drawn: float, shown: float) -> None:
    """A frame grows round the three that go in."""
    first, _, last, _ = AT_FIRST
    frame = first.towards(Box.spanning(first, last), drawn).inset(-12)
    c.rect(frame, stroke=HBM, thickness=5, radius=12, opacity=clamp(drawn * 4) * shown)


def built(c: Canvas, run: Run, grown: float, blamed: float) -> None:
    grid = Grid(SQUARE, CELLS, CELLS)
    for row in range(CELLS):
        for column in range(CELLS):
            cell = grid.cell(row, column).scaled(stagger(grown, row + column, 2 * CELLS - 1, 0.25))
            c.rect(cell, INK.tint(0.45), opacity=1 - blamed)
    with c.fade(blamed):
        waste(c, SQUARE)
    with c.appear(clamp(grown * 2 - 1)):
        side = number(run.params.n)
        c.text(f"{side} × {side} scores", SQUARE.at(0.5, 0, dy=-46), 38, STALL, "centre", font="bold")


def counters(c: Canvas, run: Run, needed: float, moved: float, grown: float) -> None:
    """The bytes that are `needed`, over those that are `moved`, which rise as the square is `grown`."""
    least, most = run.result.compulsory, run.result.standard
    with c.appear(needed):
        counter(c, data(least), "in and out", (STAGE.right, 370), HBM, size=110, name="in-and-out")
    with c.appear(moved):
        counter(c, data(lerp(least, most, grown)), "moved", (STAGE.right, 660), STALL, size=110, name="moved")
        tag(c, "estimate", (STAGE.right, 820), anchor="right")


def heads(c: Canvas, run: Run, spread: float, counted: float, doubled: float) -> None:
    """A stack of squares in depth. Twice the text makes each one four of its old self."""
    side = HEAD.width * lerp(1.6, 1, part(doubled, 0, 0.4)) * 0.9
    grown = part(doubled, 0.4, 1)
    front = Box(HEAD.left, HEAD.bottom - side * (1 + grown), side * (1 + grown), side * (1 + grown))
    for behind in range(HEADS_SKETCHED - 1, -1, -1):
        depth = behind * spread
        c.rect(front.moved(44 * depth, -26 * depth), IDLE.tint(1 - 0.13 * depth), LINE, thickness=3)
    own = Box(front.left, front.bottom - side, side, side)
    Grid(own, CELLS, CELLS, 2).draw(c, INK, 0.5)
    for across, up in ((1, 0), (0, 1), (1, 1)):
        with c.fade(clamp(grown * 4)):
            Grid(own.moved(across * side * grown, -up * side * grown).inset(3), CELLS, CELLS, 2).draw(
                c, INK, 0.3
            )
    with c.fade(spread):
        c.text("heads", front.at(0, 0, 70, -100), 44, INK, "right", font="bold")
    for times, shown, top in ((1, counted, 700), (2, grown, 380)):
        with c.appear(shown):
            tokens = run.params.n * times
            label = f"scores in each, for {number(tokens)} tokens"
            counter(c, large(tokens**2), label, (STAGE.right, top), size=88, name=f"scores:{times}")
