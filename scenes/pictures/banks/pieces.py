"""The tile's first rows in pieces of 16 bytes: put out of line by padding, or shuffled by a swizzle."""

from functools import lru_cache
from itertools import product

from model.topics.banks import Result
from narration.figures import plural
from scenes.kit.bank_row import BankRow
from scenes.kit.canvas import Canvas
from scenes.kit.emphasis import outline
from scenes.kit.labels import brace
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, part, pulse, stagger
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, DIM, INK, MUTED, READ, SHARED, STALL
from scenes.pictures.banks.bank_access import BANKS, LANES, TOP_LINE
from scenes.pictures.banks.word_grid import FAINTEST, STRONGEST, WordGrid
from video.moment import Moment

PITCH, QUEUED = 60, 44  # of the tile's rows, and of the words that queue under them


def raised_row(result: Result) -> BankRow:
    return BankRow(BANKS.moved(0, -PITCH + 4), result.banks, PITCH)


def piece(row: BankRow, result: Result, line: int, place: int) -> Box:
    return _piece(row, result.banks // result.columns, line, place)


@lru_cache(maxsize=256)
def _piece(row: BankRow, span: int, line: int, place: int) -> Box:
    return Box.spanning(row.slot(place * span, line), row.slot((place + 1) * span - 1, line))


def bits(value: int, result: Result) -> str:
    return f"{value:0{(result.columns - 1).bit_length()}b}"


def out_of_line(c: Canvas, m: Moment, padded: Result, wide: Result) -> None:
    """Each padded row's first 16 bytes, against the places at which a vector load may start."""
    row, span = raised_row(wide), wide.banks // wide.columns
    words = WordGrid(row, padded, 0, 1 - m.cue("rotate", 1.4), wide.columns)
    words.draw(c)
    with c.fade(1 - m.cue("rotate", 0.3)):
        for place in range(wide.columns):
            left = piece(row, wide, 0, place).left - 2
            top = piece(row, wide, wide.columns - 1, place).top - 14
            c.line([(left, BANKS.top - 8), (left, top)], INK, 3, drawn=m.cue("multiple"))
            with c.fade(m.cue("multiple")):
                c.text(str(place * wide.lane_bytes), (left + 12, BANKS.top - 30), 32, INK)
        with c.fade(m.cue("multiple")):
            c.text("byte", (BANKS.left - 18, BANKS.top - 30), 32, INK, "right")
        for line in range(wide.columns):
            load = Box.spanning(words.element(line, 0), words.element(line, span - 1))
            aligned = padded.tile[line][0] % span == 0
            with c.fade(stagger(m.ramp("astray", 1.8), line, wide.columns) if line else m.cue("a-vector")):
                c.rect(load, ACTIVE if aligned else BACKGROUND, ACTIVE if aligned else STALL, thickness=3)
                verdict = "aligned" if aligned else "misaligned"
                c.text(verdict, load.centre, 32, BACKGROUND if aligned else STALL, "centre", font="bold")
        with c.appear(m.cue("a-vector")):
            c.text("a vector load at the start of each row", (STAGE.right, TOP_LINE), 48, ACTIVE, "right")


def shuffled(c: Canvas, m: Moment, result: Result, followed: int) -> None:
    """Each piece carries its column's number. The `followed` row moves first, and alone."""
    row, side, wanted = raised_row(result), result.columns, result.requests[0].column
    alone, undone = m.during("one-row", "each-row"), m.cue("instead", 1.6)
    rotated = m.cue("rotating", 2.4) * (1 - undone)
    picked = max(m.cue("follow"), m.cue("a-column", 0.4) * (1 - undone))
    for line, column in product(range(side), repeat=2):
        t = (
            m.cue("swap", 1.8)
            if line == followed
            else stagger(m.ramp("each-row", 2.6, 0.4), line, side, 0.45)
        )
        place = result.tile[line][column] % side
        start, end = _rotated(row, result, line, column + line * rotated), piece(row, result, line, place)
        box = start.thrown(end, t, (place - column) * (12 if line == followed else 0))
        lit = picked * (column == wanted)
        fill = SHARED.tint(lerp(STRONGEST, FAINTEST, column / (side - 1))).mix(ACTIVE.tint(0.7), lit)
        with c.fade(lerp(1, DIM, max(alone * (line != followed), picked - lit))):
            c.rect(box, fill, SHARED.mix(ACTIVE, lit), radius=8, name=f"piece:{line}:{column}")
        moving = pulse(t) * (place != column)
        shown = 1 if line == followed else (1 - alone) * (1 - part(moving, 0, 0.2))
        with c.fade(shown * lerp(1, 0.44, picked - lit) * (box.width > end.width / 2)):
            c.text(str(column), box.centre, 38, INK, "centre", font="bold")
    with c.fade(m.during("flips", "each-row")):
        for column in range(side):
            _flipped(c, piece(row, result, followed, column), column, followed, result, m.cue("flipped"))
        y = piece(row, result, followed, 0).centre[1]
        c.text("from", (BANKS.left - 18, y - PITCH - 16), READ, INK, "right")
        with c.fade(m.cue("flipped")):
            c.text("to", (BANKS.left - 18, y + PITCH + 16), READ, INK, "right")
    with c.fade(m.during("span", "one-row")):
        first = piece(row, result, 0, 0).moved(0, 10)
        brace(c, first.at(1, 1), first.at(0, 1), INK)
        c.text(f"{result.lane_bytes} bytes", first.at(0.5, 1, dy=24), 32, INK, "centre")
    with c.appear(m.cue("rotating") * (1 - m.cue("xor", 0.3))):
        c.text("one column of pieces, with each row rotated", (STAGE.left, TOP_LINE), 52, ACTIVE, font="bold")
    with c.appear(m.during("x-place", "one-row")):
        c.text("before the swizzle", (STAGE.right, BANKS.top - 30), READ, INK, "right")
    was = Box.spanning(piece(row, result, 0, wanted), piece(row, result, side - 1, wanted))
    outline(c, was.inset(4), m.during("follow", "piece-ask"), ACTIVE)


def _rotated(row: BankRow, result: Result, line: int, place: float) -> Box:
    """A piece that slides off the end of its row comes back at the start."""
    place %= result.columns
    first, second = piece(row, result, line, 0), piece(row, result, line, 1)
    over = max(place - (result.columns - 1), 0)
    box = first.moved((second.left - first.left) * (min(place, result.columns - 1) if over < 0.5 else 0), 0)
    return Box.around(box.centre, box.width * abs(1 - 2 * over), box.height)


def whole_warp(c: Canvas, m: Moment, result: Result, first: int) -> None:
    """The lanes in their groups. The count of the `first` group's passes is the same for each."""
    size = result.lanes // result.phases
    for phase, group in enumerate(LANES.columns(result.phases, 4)):
        x, y = group.at(0.5, 0, dy=-44)
        with c.fade(stagger(m.ramp("whole-warp", 1.6), phase, result.phases) if phase else first):
            c.text(f"lanes {phase * size}–{(phase + 1) * size - 1}:", (x + 50, y), READ, ACTIVE, "right")
            c.text(plural(first, "pass"), (x + 64, y), READ, INK, name="" if phase else "passes")
            for lane in group.columns(size, 4) if phase else ():
                c.rect(lane, ACTIVE, radius=6)
            brace(c, group.at(0, 0, 4, -16), group.at(1, 0, -4, -16), INK)
    with c.appear(m.cue("whole-warp", delay=0.4)):
        passes = plural(result.passes, "pass")
        c.text(passes, (STAGE.right, TOP_LINE), 68, INK, "right", font="bold", name="whole-warp")
    for line, (cue, words) in enumerate((("no-conflict", "no conflict"), ("stays-aligned", "all aligned"))):
        with c.appear(m.cue(cue)):
            c.text(words, (1280, TOP_LINE - 22 + 46 * line), READ, ACTIVE, "centre")


def _flipped(c: Canvas, box: Box, column: int, line: int, result: Result, flipped: float) -> None:
    """Above a place, its own bits; below it, those of the place that its piece goes to."""
    mask = bits(line, result)
    for value, dy, shown in ((column, -PITCH - 16, 1), (column ^ line, PITCH + 16, flipped)):
        digits = zip(bits(value, result), mask, strict=True)
        spans = [(digit, COMPUTE if int(flip) else INK) for digit, flip in digits]
        with c.fade(shown):
            written = c.text(
                spans, box.at(0.5, 0.5, dy=dy), 38, anchor="centre", font="mono", plate=BACKGROUND
            )
            for digit, flip in zip(written.columns(len(mask)), mask, strict=True):
                c.line([digit.at(0.1, 1), digit.at(0.9, 1)], COMPUTE, 4, drawn=int(flip))


def row_names(c: Canvas, m: Moment, result: Result, followed: int) -> None:
    """In words at first, and in bits once those matter."""
    row = raised_row(result)
    for line in range(result.columns):
        at = BANKS.left - 18, row.slot(0, line).centre[1]
        in_bits = m.passed("in-bits" if line == followed else "each-row") and not m.passed("swizzled-read")
        digits = [(digit, COMPUTE if int(digit) else MUTED) for digit in bits(line, result)]
        with c.fade(1 if line == followed else 1 - m.cue("one-row") + m.cue("each-row", delay=0.5)):
            if in_bits:
                c.text(digits, at, READ, anchor="right", font="mono")
            else:
                c.text(f"row {line}", at, 32, MUTED, "right")
