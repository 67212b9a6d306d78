"""The job that was timed, and its kernels' times against the floor."""

from model.hardware.measurements import Measurement
from narration.figures import duration, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import brace, credit_measured, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, part, stagger
from scenes.kit.theme import ACTIVE, BACKGROUND, HBM, IDLE, INK, MUTED, ON_FILL, REGISTER, STALL
from video.moment import Moment

ARRAY = Grid(Box(300, 250, 1340, 320), 8, 32, 6)
BARS = Box(620, 250, 1040, 570)
ROOM_ROWS = 22
LABELS = {
    "alone": "a thread for each row",
    "tree": "a thread for each number",
    "chains": "add alone, then the tree",
    "shuffles": "more alone, and shuffles",
    "pytorch": "PyTorch",
}
# The cue at which each bar of the ladder grows.
FAST = {
    "tree": "second-timing",
    "chains": "timed-chains",
    "shuffles": "timed-shuffles",
    "pytorch": "timed-pytorch",
}


def the_job(c: Canvas, m: Moment, timed: Measurement) -> None:
    rows, length = (number(timed.values[name]) for name in ("rows", "length"))
    for row in range(int(ARRAY.rows)):
        with c.fade(stagger(m.between("limits", "the-rows"), row, int(ARRAY.rows))):
            band = ARRAY.region(row, 0, 1, ARRAY.columns)
            Grid(band, 1, ARRAY.columns, 6).draw(c, HBM, 1)
            c.arrow([band.at(1, 0.5, 14), band.at(1, 0.5, 84)], MUTED, 3)
            c.rect(Box.around(band.at(1, 0.5, 130), 64, band.height), REGISTER, radius=6)
    c.text("sums", ARRAY.box.at(1, 0, 130, -70), 44, REGISTER, "centre", font="bold")
    tag(c, "shrunk to fit", ARRAY.box.at(1, 1, dy=44), anchor="right")
    with c.appear(m.cue("the-rows")):
        brace(c, ARRAY.box.at(0, 0, dy=-24), ARRAY.box.at(1, 0, dy=-24))
        c.text(f"{length} floats, of 4 bytes", ARRAY.box.at(0.5, 0, dy=-70), 48, INK, "centre", name="length")
        c.text(f"{rows} rows", ARRAY.box.at(0, 0.5, -24), 48, INK, "right", name="rows")


def first_attempt(c: Canvas, m: Moment, timed: Measurement, floor: float) -> None:
    """A few lone threads creep along their rows, over their time and the floor, to scale."""
    taken, crept = timed.base_values["alone"], m.ramp("slow-sum", 6.0)
    array = Grid(Box(STAGE.left, 150, STAGE.width, 250), 5, 40, 8)
    array.draw(c, HBM, 1)
    for row in range(int(array.rows)):
        c.dot(array.cell(row, 9 * crept).centre, 22, ACTIVE, BACKGROUND)
    reading, slow = (
        Box(STAGE.left, 530, STAGE.width * floor / taken, 80),
        Box(STAGE.left, 740, STAGE.width, 80),
    )
    c.text(f"the floor: {duration(floor)}", reading.at(0, 0, dy=-44), 52, HBM, font="bold", name="floor")
    c.rect(reading, HBM)
    with c.fade(m.cue("obvious", 0.3)):
        words = f"{LABELS['alone']}: {duration(taken, 2)}"
        c.text(words, slow.at(0, 0, dy=-44), 52, STALL, font="bold", name="first-attempt")
        _bar(c, slow._replace(width=slow.width * m.cue("obvious", 1.8)), reading.width)
    credit_measured(c, timed, titled=True)


def few_threads(c: Canvas, m: Moment, timed: Measurement, floor: float) -> None:
    """The first kernel's threads are one cell of the GPU's room, and the memory is as empty."""
    threads, room = timed.values["rows"], timed.values["threads"]
    cells = Grid(Box(STAGE.left, 230, STAGE.width, 480), ROOM_ROWS, round(room / threads / ROOM_ROWS), 4)
    cells.draw(c, IDLE, 1)
    with c.appear(m.cue("just-these")):
        c.rect(cells.cell(0, 0).inset(-2), ACTIVE, radius=3)
        words = f"one cell: {number(threads)} threads"
        c.text(words, cells.box.at(0, 0, dy=-56), 56, ACTIVE, font="bold", name="threads-at-first")
    with c.appear(m.cue("room-for")):
        words = f"room for about {number(room, 2)}"
        c.text(words, cells.box.at(1, 0, dy=-56), 56, INK, "right", name="room")
    pipe, share = Box(STAGE.left, 830, STAGE.width, 70), floor / timed.base_values["alone"]
    with c.fade(m.cue("trickle")):
        c.rect(pipe._replace(width=pipe.width * share), HBM)
        c.rect(pipe, stroke=HBM, thickness=3)
        words = f"main memory: {percent(share, 2)} of its peak"
        c.text(words, pipe.at(0, 0, dy=-44), 48, HBM, font="bold", name="trickle")


def second_attempt(c: Canvas, m: Moment, timed: Measurement, floor: float) -> None:
    """The tree's time under the first kernel's, to scale, and then magnified."""
    slow, taken = timed.base_values["alone"], timed.base_values["tree"]
    first, closer = Box(STAGE.left, 230, STAGE.width, 70), m.cue("closer", 1.4)
    small = Box(STAGE.left, 440, STAGE.width * taken / slow, 70)
    for bar, kernel, cue in ((first, "alone", "first-timing"), (small, "tree", "timed-tree")):
        with c.fade(m.cue(cue)):
            words = f"{LABELS[kernel]}: {duration(timed.base_values[kernel], 2)}"
            c.text(words, bar.at(0, 0, dy=-44), 52, INK, font="bold", name=f"time:{kernel}")
            _bar(c, bar, STAGE.width * floor / slow)
    with c.appear(m.cue("recipe")):
        c.text("with the folding tree, and atomics", (STAGE.right, small.top - 44), 44, MUTED, "right")
    large = small.towards(Box(STAGE.left, 660, STAGE.width, 110), closer)
    with c.fade(clamp(4 * closer)):
        for side in (0, 1):
            c.line([small.at(side, 1), large.at(side, 0)], MUTED, 2)
        _bar(c, large, large.width * floor / taken)
    with c.appear(part(closer, 0.8, 1)):
        c.text(f"the floor: {duration(floor)}", large.at(0, 1, dy=50), 48, HBM, font="bold", name="floor")
        c.text("as long again", large.at(1, 1, dy=50), 48, STALL, "right", font="bold")
    credit_measured(c, timed, titled=True)


def ladder(c: Canvas, m: Moment, timed: Measurement, floor: float) -> None:
    """The fast kernels, to one scale."""
    unit = BARS.width / timed.base_values["tree"]
    for row, (kernel, cue) in zip(BARS.rows(len(FAST), 60), FAST.items(), strict=True):
        taken, grown = timed.base_values[kernel], m.cue(cue, 1.2)
        bar = row._replace(width=taken * unit * grown)
        with c.fade(clamp(4 * grown)):
            c.text(LABELS[kernel], bar.at(0, 0.5, -28), 42, INK, "right")
            _bar(c, bar, floor * unit)
        with c.fade(part(grown, 0.8, 1)):
            words = duration(taken, 2 if kernel == "tree" else 3)
            c.text(words, bar.at(1, 0.5, 16), 44, INK, font="bold", name=f"time:{kernel}")
        if kernel == "chains":
            with c.fade(m.cue("share")):
                words = f"{percent(floor / taken, 2)} of the peak"
                c.text(words, bar.at(0, 0.5, 24), 44, ON_FILL, font="bold", name="share")
            with c.appear(m.cue("fewer")):
                ends = [(BARS.right, row.top - 30), (bar.right + 6, row.top - 30)]
                c.arrow(ends, INK, 6, drawn=m.cue("fewer", 0.9))
                c.text("fewer trees", (STAGE.right, row.top + 24), 52, INK, "right", font="bold")
        if kernel == "shuffles":
            with c.appear(m.cue("slight")):
                saved = percent(1 - taken / timed.base_values["chains"], 2)
                c.text(f"only {saved} less", (STAGE.right, row.centre[1]), 44, INK, "right", name="slight")
    with c.fade(m.during("first-again", "last-timing")):
        _far_slower(c, timed, floor * unit, m.cue("first-again", 1.5))
    x = BARS.left + floor * unit
    c.line([(x, BARS.top - 20), (x, BARS.bottom + 20)], INK, 3, dash=10)
    c.text(f"the floor: {duration(floor)}", (x, BARS.top - 58), 48, HBM, "centre", font="bold", name="floor")
    credit_measured(c, timed, titled=True)


def _far_slower(c: Canvas, timed: Measurement, needed: float, grown: float) -> None:
    """The first kernel also added alone. Its bar would run far off the stage."""
    row = BARS.rows(len(FAST), 60)[2].moved(0, 40)
    c.text(
        f"add alone, {number(timed.values['rows'])} threads",
        row.at(0, 0.5, -28),
        42,
        INK,
        "right",
        name="rows",
    )
    _bar(c, row._replace(width=(STAGE.right - row.left) * grown), needed)
    with c.fade(part(grown, 0.8, 1)):
        words = f"on to {duration(timed.base_values['alone'], 2)} →"
        c.text(words, (STAGE.right, row.bottom + 44), 44, STALL, "right", font="bold", name="time:alone")


def _bar(c: Canvas, bar: Box, needed: float) -> None:
    c.rect(bar._replace(width=min(bar.width, needed)), HBM)
    if bar.width > needed:
        waste(c, bar._replace(left=bar.left + needed, width=bar.width - needed))
