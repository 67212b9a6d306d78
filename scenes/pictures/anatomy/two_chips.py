"""How long a fetch takes, and a sketch of how a CPU and a GPU spend their area in the face of it."""

from model.mechanics.uneven import ceil_div
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import stagger
from scenes.kit.ruling import fill_first, rule
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, HBM, IDLE, L2, LINE, MUTED, PANEL, READ, Colour
from video.moment import Moment

CORES, GPU_ROWS, GPU_COLUMNS = 4, 8, 6
CYCLE, CYCLE_COLUMNS = 44, 40


def add_and_fetch(c: Canvas, m: Moment) -> None:
    """A square for each cycle."""
    for fact, cue, seconds, top, words, colour in (
        ("add_cycles", "an-add", 0.8, 240, "one add", COMPUTE),
        ("fetch_cycles", "a-fetch", 2.6, 420, "one fetch from memory", HBM),
    ):
        cycles = m.fact(fact, int)
        rows = ceil_div(cycles, CYCLE_COLUMNS)
        grid = Grid(Box(STAGE.left, top, CYCLE * CYCLE_COLUMNS, CYCLE * rows), rows, CYCLE_COLUMNS, 0)
        passed = round(cycles * m.ramp(cue, seconds))
        fill_first(c, grid, passed, colour)
        rule(c, grid, BACKGROUND, 8)
        with c.appear(m.cue(cue)):
            words = f"{words}: {number(cycles)} cycles"
            c.text(words, (STAGE.left, top - 50), 56, colour, font="bold", name=fact)
    tag(c, "round figures", (STAGE.right, 906), anchor="right")


def cpu(c: Canvas, box: Box, helpers: float, units: float, labelled: float) -> None:
    """`helpers` lights the caches and the guessing, and `units` the arithmetic."""

    def helper(place: Box, words: str, colour: Colour) -> None:
        c.rect(place, IDLE.mix(colour.tint(0.22), helpers), IDLE.mix(colour, helpers), radius=box.width / 90)
        with c.fade(helpers * labelled):
            c.text(words, place.centre, READ, colour, "centre", font="bold")

    gap = box.width / 80
    c.rect(box, PANEL, LINE, thickness=3, radius=2 * gap)
    whole = Grid(box.inset(1.5 * gap), 5, 2, gap)
    helper(whole.region(2, 0, 1, 2), "cache", L2)
    for core in range(CORES):
        place = whole.region(core // 2 * 3, core % 2, 2, 1)
        c.rect(place, BACKGROUND, LINE, radius=gap)
        parts = Grid(place.inset(gap), 2, 4, gap)
        helper(parts.region(0, 0, 1, 3), "guessing", MUTED)
        helper(parts.region(1, 0, 1, 4), "cache", L2)
        c.rect(parts.cell(0, 3), IDLE.mix(COMPUTE, units), radius=gap)


def gpu(c: Canvas, box: Box, units: float, room: float) -> None:
    """Beside each piece of arithmetic is room for threads, as in an SM."""
    gap = box.width / 80
    c.rect(box, PANEL, LINE, thickness=3, radius=2 * gap)
    rows = box.inset(1.5 * gap).rows(GPU_ROWS + 1, gap)
    c.rect(rows.pop(GPU_ROWS // 2), L2.tint(0.22), L2, radius=gap / 2)
    c.text("cache", box.centre, READ, L2, "centre", font="bold")
    for place, row in enumerate(rows):
        for unit in row.columns(GPU_COLUMNS, gap):
            threads, arithmetic = unit.columns(2, 4)
            c.rect(threads, IDLE.mix(ACTIVE, stagger(room, place, len(rows), 0.6)))
            c.rect(arithmetic, COMPUTE if stagger(units, place, len(rows), 0.6) > 0.5 else IDLE)


def two_bets(c: Canvas, m: Moment) -> None:
    """The CPU, and then the GPU beside it."""
    left, right = (side._replace(top=220, height=640) for side in STAGE.columns(2, 80))
    left = left.moved((STAGE.width - left.width) / 2 * (1 - m.cue("gpu-chip", 1.0)), 0)
    cpu(c, left, m.cue("helpers"), m.cue("cpu-units"), 1)
    c.text("CPU", left.at(0, 0, dy=-38), 52, font="bold")
    with c.fade(m.cue("gpu-chip", delay=0.7)):
        gpu(c, right, m.ramp("gpu-units", 1.2), m.ramp("gpu-room", 1.2))
        c.text("GPU", right.at(0, 0, dy=-38), 52, font="bold")
    for cue, at, words, colour in (
        ("cpu-units", left.at(1, 0, dy=-36), "a little arithmetic", COMPUTE),
        ("gpu-units", right.at(1, 0, dy=-36), "arithmetic", COMPUTE),
        ("gpu-room", right.at(1, 0, -250, -36), "room for threads", ACTIVE),
    ):
        with c.fade(m.cue(cue)):
            c.text(words, at, 40, colour, "right")
    tag(c, "a sketch, not to scale", (STAGE.right, 906), anchor="right")
