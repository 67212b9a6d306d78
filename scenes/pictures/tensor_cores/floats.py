"""A float's fields, and what is lost when each is cut short."""

import math

from model.mechanics.float_formats import BF16, FP16, FP32, Fields, FloatFormat
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace
from scenes.kit.layout import Box
from scenes.kit.motion import Point, arc, lerp, part
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import IDLE, INK, LINE, MUTED, READ, REGISTER, STALL, Colour
from video.drawing.glyphs import text_width
from video.moment import Moment

# No level or operand is meant, so the fields take hues that the theme leaves free.
SIGN, EXPONENT, MANTISSA = MUTED, Colour.of("#FF8FA3", "#B82846"), Colour.of("#C7D7F5", "#55709F")
FIELD_COLOURS = SIGN, EXPONENT, MANTISSA
ON_A_FIELD = Colour.of("#0E1117", "#FFFFFF")
BITS, NUMBER_LINE = Box(160, 190, 1600, 90), Box(160, 760, 1600, 0)
POWERS, LAST_POWER = (1, 2, 4, 8), 2
FIRST_BITS, LAST_BITS, STEPS = 3, 5, 5  # of mantissa that are ruled, and the ticks that the example moves
EXAMPLE = 2 / 3
ROWS, ROW_PITCH = Box(240, 290, 960, 80), 230
SUMS = Box(200, 220, 900, 590)


def bit(c: Canvas, box: Box, digit: str, colour: Colour, size: float) -> None:
    c.rect(box, colour, radius=5)
    c.text(digit, box.centre, size, ON_A_FIELD, "centre", font="mono")


def _example(m: Moment) -> tuple[float, float]:
    """Where the marker is, and the number nearest to it: it doubles twice, then steps along its ticks."""
    doubled, stepped = LAST_POWER * m.ramp("the-exponent", 2.6, 0.8), STEPS * m.ramp("the-mantissa", 3.6, 0.6)
    power, steps = (int(each) + part(each % 1, 0.4, 1) for each in (doubled, stepped))
    ticks = 2**FIRST_BITS
    return 2**power * (1 + steps / ticks), 2 ** round(power) * (1 + round(steps) / ticks)


def fields(c: Canvas, m: Moment) -> None:
    """An FP32 number's bits, over its place on the number line."""
    value, held = _example(m)
    cells, start = BITS.columns(FP32.bits, 5), 0
    for name, digits, colour in zip(Fields._fields, FP32.fields(held), FIELD_COLOURS, strict=True):
        told, own = m.cue(f"the-{name}"), cells[start : start + len(digits)]
        start += len(digits)
        for cell, digit in zip(own, digits, strict=True):
            c.rect(cell, IDLE, radius=5)
            with c.fade(told):
                bit(c, cell, digit, colour, READ)
        with c.appear(told):
            field = Box.spanning(*own)
            brace(c, field.at(1, 1, dy=22), field.at(0, 1, dy=22), colour)
            c.text(name, field.at(0.5, 1, dy=62), 48, colour, "centre", font="bold")
    with c.appear(m.cue("the-exponent")):
        stored = int(FP32.fields(held).exponent, 2)
        words = f"e = {stored} − offset {FP32.bias} = {stored - FP32.bias}"
        c.text(words, (cells[5].left, BITS.bottom + 122), READ, EXPONENT, "centre", name="biased")
    with c.appear(m.cue("the-mantissa")):
        words = f"f = {held / 2 ** (stored - FP32.bias) - 1:g}"
        c.text(words, (cells[20].centre[0], BITS.bottom + 122), READ, MANTISSA, "centre", name="fraction")

    def at(place: float, dy: float = 0) -> Point:
        return NUMBER_LINE.at(place / POWERS[-1], 0, dy=dy)

    c.line([at(0), at(POWERS[-1])], LINE, 4)
    c.text("0", at(0, 84), READ, MUTED, "centre")
    finer = (LAST_BITS - FIRST_BITS) * m.ramp("more-bits", 2.8, 0.4)
    for bits in range(FIRST_BITS, LAST_BITS + 1):
        shown = (
            m.cue("the-mantissa")
            if bits == FIRST_BITS
            else part(finer, bits - FIRST_BITS - 1, bits - FIRST_BITS - 0.5)
        )
        reach = 30 - 8 * (bits - FIRST_BITS)
        with c.fade(shown):
            for low in POWERS[:-1]:
                for tick in range(1, 2**bits, 1 if bits == FIRST_BITS else 2):
                    place = low * (1 + tick / 2**bits)
                    c.line([at(place, -reach), at(place, reach)], MANTISSA, 3 if bits == FIRST_BITS else 2)
            ruled = Box.spanning(*cells[1 + FP32.exponent_bits :][:bits])
        if shown and (bits == LAST_BITS or finer <= bits - FIRST_BITS):
            c.rect(ruled.inset(-4, -8), stroke=INK, thickness=4, radius=8, opacity=shown)
    of_powers = MUTED.mix(EXPONENT, m.cue("the-exponent"))
    for halved in range(1, LAST_BITS):
        place = POWERS[0] / 2**halved
        c.line([at(place, -48), at(place, 48)], of_powers, 6 - halved)
    for low in POWERS:
        c.line([at(low, -48), at(low, 48)], of_powers, 6)
        c.text(str(low), at(low, 84), READ, of_powers, "centre", font="bold")
    with c.fade(m.cue("the-exponent")):
        low_end = min(value, POWERS[LAST_POWER])
        c.line([at(low_end, 128), at(2 * low_end, 128)], EXPONENT, 10)
    c.dot(at(value), 17, REGISTER)
    c.text(number(held), at(value, -96), 60, REGISTER, "centre", font="bold", name="float")


def multiplied(c: Canvas, at: Point) -> None:
    words = f"1 + {FP32.mantissa_bits} = {FP32.mantissa_bits + 1} digits"
    c.text(words, at, 48, MANTISSA, "centre", name="multiplied")


def formats(c: Canvas, m: Moment) -> None:
    """Each format is cut from a copy of FP32's bits, with its precision and its range beside it."""
    to_come = sum(1 - m.cue(f"cut-{form.name.lower()}", 0.8) for form in (FP16, BF16))
    with c.shift(0, ROW_PITCH / 2 * to_come - 30):
        _table(c, m)


def _table(c: Canvas, m: Moment) -> None:
    head = ROWS.top - 60
    c.text("exponent", (ROWS.left + 150, head), READ, EXPONENT, "centre", font="bold")
    c.text("mantissa", (ROWS.left + 300, head), READ, MANTISSA, font="bold")
    c.text("two thirds is", (1250, head), READ, MANTISSA, font="bold")
    c.text("largest", (1840, head), READ, EXPONENT, "right", font="bold")
    for row, form in enumerate((FP32, FP16, BF16)):
        key = form.name.lower()
        t, precise, reach = (
            m.cue(f"{what}-{key}", 1.6 if what == "cut" else 0.6) if row else 1
            for what in ("cut", "digits", "range")
        )
        if t:
            strip = ROWS.moved(0, ROW_PITCH * row * part(t, 0, 0.5))
            _strip(c, strip, form, part(t, 0.5, 1))
            with c.appear(precise):
                _precision(c, form, (1250, strip.centre[1]))
            with c.appear(reach):
                c.text(_largest(form), (1840, strip.centre[1]), 44, INK, "right", name=f"largest:{key}")
    _remarks(c, m)


def _remarks(c: Canvas, m: Moment) -> None:
    half, brain = (ROWS.moved(0, ROW_PITCH * row) for row in (1, 2))
    with c.fade(m.cue("training")):
        c.rect(
            Box.spanning(*brain.columns(FP32.bits, 3)[1 : 1 + BF16.exponent_bits]).inset(-5),
            stroke=INK,
            thickness=5,
            radius=8,
        )
    with c.appear(m.cue("overflow")):
        c.text("then infinity", (1840, half.bottom + 16), READ, STALL, "right")


def _strip(c: Canvas, strip: Box, form: FloatFormat, cut: float) -> None:
    cells, own, whole = strip.columns(FP32.bits, 3), form.fields(EXAMPLE), FP32.fields(EXAMPLE)
    lost, point = FP32.exponent_bits - form.exponent_bits, 1 + FP32.exponent_bits
    places = range(lost, lost + 1), range(1 + lost, point), range(point, point + form.mantissa_bits)
    with c.fade(1 - cut):
        colours = [colour for digits, colour in zip(whole, FIELD_COLOURS, strict=True) for _ in digits]
        for cell, colour in zip(cells, colours, strict=True):
            c.rect(cell, colour, radius=5)
    for place, digits, colour in zip(places, own, FIELD_COLOURS, strict=True):
        for index, digit in zip(place, digits, strict=True):
            c.rect(cells[index], colour, radius=5)
            with c.fade(cut):
                bit(c, cells[index], digit, colour, 28)
        if colour != SIGN:
            with c.fade(cut):
                under = Box.spanning(*(cells[index] for index in place)).at(0.5, 1, dy=32)
                c.text(f"{len(place)} bits", under, READ, colour, "centre")
    with c.fade(cut):
        c.text(form.name, (80, strip.centre[1]), 48, INK, font="bold")


def _precision(c: Canvas, form: FloatFormat, at: Point) -> None:
    """The wrong digits are small and grey."""
    written = f"{form.nearest(EXAMPLE):.8f}"
    right = next(place for place, digit in enumerate(written) if digit != f"{EXAMPLE:.12f}"[place])
    c.text(written[:right], at, 44, INK, font="bold", name=f"third:{form.name.lower()}")
    c.text(written[right:], (at[0] + text_width(written[:right], 44, "bold") + 3, at[1] + 4), 32, MUTED)


def _largest(form: FloatFormat) -> str:
    power = int(math.log10(form.largest))
    raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return number(form.largest) if power < 6 else f"{number(form.largest / 10**power, 2)} × 10{raised}"


def long_sum(c: Canvas, m: Moment) -> None:
    """A sum of ones, in a short accumulator and a long one."""
    stuck = BF16.sticks_at
    marks = tuple(range(0, 2 * stuck + 1, stuck // 2))
    plot = Plot(SUMS, Axis(0, 2 * stuck, "ones added", marks=marks), Axis(0, 2 * stuck, "total", marks=marks))
    plot.draw(c)
    added = stuck * (m.between("count-up", "stuck") + m.ramp("stuck", 3.0))
    on = lerp(stuck, 2 * stuck, m.cue("carries-on", 2.0))
    c.line(plot.curve([(stuck, stuck), (on, on)]), REGISTER, 8, drawn=m.cue("carries-on", 0.1))
    with c.fade(m.cue("carries-on", 0.5, 1.6)):
        c.text(FP32.name, plot.point(1.55 * stuck, 1.8 * stuck), 48, REGISTER, "right", font="bold")
    total = min(added, stuck)
    c.line(plot.curve([(0, 0), (total, total), (added, total)]), INK, 8)
    c.dot(plot.point(added, total), 14, INK)
    with c.appear(m.cue("count-up")):
        c.text(f"BF16 total: {int(total)}", (1520, 290), 60, INK, "centre", font="bold", name="total")
    with c.fade(m.cue("stuck", delay=2.0)):
        c.text(BF16.name, plot.point(1.7 * stuck, 0.84 * stuck), 48, INK, "centre", font="bold")
    line = Box(1240, 660, 560, 0)
    with c.appear(m.cue("rounded")):
        c.line([line.at(0, 0), line.at(1, 0)], LINE, 4)
        for offset in (-2, -1, 0, 2):
            x, y = line.at((offset + 2) / 4, 0)
            c.line([(x, y - 26), (x, y + 26)], MANTISSA, 5)
            c.text(str(stuck + offset), (x, y + 64), READ, MANTISSA, "centre")
        here, between = line.at(0.5, 0, dy=-40), line.at(0.75, 0, dy=-40)
        c.arrow(arc(here, between, 70), INK, 4, drawn=m.cue("rounded", 0.8, 0.4))
        c.text("+ 1", line.at(0.625, 0, dy=-150), READ, INK, "centre")
        c.dot(line.at(0.75, 0), 12, None, MUTED)
        back = [line.at(0.75, 0, dy=116), line.at(0.5, 0, dy=116)]
        c.arrow(back, STALL, 5, drawn=m.cue("rounded", 0.8, 1.4))
        with c.fade(m.cue("rounded", 0.5, 1.8)):
            c.text("rounded back", line.at(0.625, 0, dy=166), READ, STALL, "centre")
