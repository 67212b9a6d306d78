"""The levels at which a large sum is gathered, and the square of scores that comes next."""

from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, stagger
from scenes.kit.theme import ACTIVE, DIM, HBM, IDLE, INK, LINE, MATRIX_A, MUTED, READ, REGISTER, SHARED
from scenes.pictures.reductions.add_tree import link
from video.moment import Moment

# Each level's cue, name and method, and the colour of what it makes.
LEVELS = (
    ("r-thread", "thread", "a running sum", REGISTER),
    ("r-warp", "warp", "shuffles", REGISTER),
    ("r-block", "block", "one barrier", SHARED),
    ("r-grid", "grid", "atomic adds", HBM),
)
FAN_IN, STRETCHES = 3, 6
FUNNEL = Box(STAGE.left + 400, 140, STAGE.width - 400, 780)
SQUARE = Grid(Box(STAGE.left + 20, 200, 720, 720), 10, 10, 6)
ROW, TILES_SEEN = 3, 4


def levels(c: Canvas, m: Moment) -> None:
    """With a block for each row, the last level goes, and each sum travels back."""
    below, apart = _level(0), m.cue("row-each", 0.9)
    for box in below:
        for turn in range(STRETCHES):
            c.rect(box.moved(0, -turn * (box.height + 5)), HBM, radius=2)
    for level, (cue, name, method, colour) in enumerate(LEVELS, 1):
        above, below, t = below, _level(level), m.cue(cue, 0.9)
        last = level == len(LEVELS)
        back = (
            0 if last else stagger(m.ramp("hand-back", 2.4), len(LEVELS) - 1 - level, len(LEVELS) - 1, 0.33)
        )
        with c.fade(1 - apart * last):
            for place, box in enumerate(above):
                path = link(box.at(0.5, 1), below[place * len(below) // len(above)].at(0.5, 0))
                c.line(path, MUTED, level + 0.5, drawn=t)
                c.arrow(path[::-1], INK, level + 2, drawn=back)
            with c.fade(lerp(DIM, 1, t)):
                y = below[0].centre[1]
                label = c.text(name, (STAGE.left, y), 52, ACTIVE, font="bold")
                c.text(method, (STAGE.left, y + 50), READ, INK)
                c.line([label.at(1, 0.5, 20), below[0].at(0, 0.5, -20)], LINE, 2, dash=8)
            for box in below:
                c.rect(box, colour, radius=4 + 2 * level, opacity=t)
    with c.fade(apart):
        for row, column in enumerate(FUNNEL.columns(FAN_IN)):
            c.rect(column._replace(top=FUNNEL.top - 12, height=650).inset(2, 0), stroke=ACTIVE, radius=12)
            c.text(f"row {row}", (column.right - 24, 740), READ, HBM, "right", font="bold")
    with c.appear(m.cue("hand-back")):
        c.text("a block for each row: one kernel", FUNNEL.at(0.5, 1, dy=-50), 56, INK, "centre", font="bold")


def square_of_scores(c: Canvas, m: Moment) -> None:
    size = int(SQUARE.rows)
    c.text("a square of scores", SQUARE.box.at(0, 0, dy=-44), READ + 4, INK, font="bold")
    seen = m.ramp("a-tile", 2.2)
    for row in range(size):
        with c.fade(1 if row == ROW else stagger(m.ramp("square", 1.6), abs(row - ROW), size)):
            for column in range(size):
                arrived = stagger(seen, column, TILES_SEEN, 0.25) * (column < TILES_SEEN)
                c.rect(SQUARE.cell(row, column), IDLE.mix(MATRIX_A, arrived * (row == ROW)), radius=6)
    c.rect(SQUARE.region(ROW, 0, 1, size).inset(-3), stroke=INK, thickness=3, radius=8)
    with c.fade(m.cue("unfinished")):
        for column in range(TILES_SEEN, size):
            c.text("?", SQUARE.cell(ROW, column).centre, 44, INK, "centre", font="bold")


def _level(level: int) -> list[Box]:
    """The array's lowest stretch is level 0, with an element for each thread."""
    count = FAN_IN ** (len(LEVELS) - max(level, 1))
    width, height = (
        min(FUNNEL.width / count * 0.75, 30 + 30 * max(level, 1)),
        36 + 10 * level if level else 22,
    )
    y = FUNNEL.top + 140 + (FUNNEL.height - 200) * level / len(LEVELS)
    return [Box.around((FUNNEL.at((place + 0.5) / count, 0)[0], y), width, height) for place in range(count)]
