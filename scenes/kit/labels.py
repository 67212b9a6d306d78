"""Counters, call-outs, braces, credits and the countdown of "pause and predict"."""

import math

from model.hardware.measurements import Measurement
from narration.figures import singular
from scenes.kit.canvas import ANCHORS, Anchor, Canvas, Spans
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp
from scenes.kit.theme import BACKGROUND, BODY, INK, LINE, MUTED, PANEL, SMALL, STALL, Colour
from video.drawing.glyphs import text_width
from video.moment import Moment

THINKING_SECONDS = 3


def counter(
    c: Canvas, value: str, label: str, at: Point, colour: Colour = INK, anchor: Anchor = "right", *,
    size: float = 120, name: str = "",
) -> None:  # fmt: skip
    """A large figure, centred on the height of `at`, over what it counts."""
    c.text(value, at, size, colour, anchor, font="bold", name=name)
    c.text(singular(label) if value == "1" else label, (at[0], at[1] + size * 0.46 + 26), 30, MUTED, anchor)


def panel(c: Canvas, box: Box, outline: Colour | None = None, *, name: str = "") -> None:
    c.rect(box, PANEL, outline, radius=16, name=name)


def block(c: Canvas, box: Box, label: str, colour: Colour, *, size: float = BODY, name: str = "") -> None:
    """A part of the machine: a tinted, outlined box with its name in the middle."""
    c.rect(box, colour.tint(0.14), colour, thickness=3, radius=12, name=name)
    c.text(label, box.centre, size, colour, "centre", font="bold", within=box.width - 16)


def waste(c: Canvas, box: Box, *, radius: float = 4, name: str = "") -> None:
    """Bright stripes on nothing: time, bytes or lanes that did no work."""
    c.rect(box, stroke=STALL, thickness=1.5, radius=radius, hatched=True, name=name)


def callout(
    c: Canvas, text: str | Spans, target: Point, at: Point, colour: Colour = INK, *, size: float = 30
) -> None:
    """A label at `at`, on the side away from `target`, with a line to it."""
    side = 1 if at[0] >= target[0] else -1
    c.line([target, (at[0] - side * 12, at[1])], colour, 2)
    c.text(text, at, size, colour, "left" if side > 0 else "right")


def brace(c: Canvas, start: Point, end: Point, colour: Colour = MUTED, *, drawn: float = 1) -> None:
    """A square bracket. Going left to right, its ends point down; swap them to turn it over."""
    length = math.dist(start, end) or 1
    dx, dy = (start[1] - end[1]) / length * 10, (end[0] - start[0]) / length * 10
    c.line([(start[0] + dx, start[1] + dy), start, end, (end[0] + dx, end[1] + dy)], colour, 2.5, drawn=drawn)


def tag(c: Canvas, text: str, at: Point, colour: Colour = MUTED, anchor: Anchor = "left") -> Box:
    """A small outlined remark, such as "estimate", "pseudocode" or "shrunk to fit"."""
    width = text_width(text, SMALL) + 32
    box = Box(at[0] - width * ANCHORS[anchor], at[1] - 22, width, 44)
    c.rect(box, BACKGROUND, colour, radius=22)
    c.text(text, box.centre, SMALL, colour, "centre")
    return box


def credit(c: Canvas, text: str) -> None:
    """The source of a measurement, at the foot of the stage."""
    c.text(text, STAGE.at(1, 1, dy=-18), SMALL, MUTED, "right", within=STAGE.width)


def credit_measured(c: Canvas, timed: Measurement, *, titled: bool = False) -> None:
    credit(c, f"Measured: {f'{timed.title}, ' * titled}{timed.gpu}, {timed.credit}")


def countdown(c: Canvas, m: Moment, cue: str, at: Point) -> None:
    """A ring that runs down from `cue`, which ends the question; give its beat `pause = 3.3`."""
    left = 1 - m.ramp(cue, THINKING_SECONDS)
    turns = (step / 60 * math.tau for step in range(61))
    ring = [(at[0] + 56 * math.sin(turn), at[1] - 56 * math.cos(turn)) for turn in turns]
    with c.fade(m.cue(cue, 0.3) * clamp(left * 12)):
        c.line(ring, LINE.tint(0.4), 8)
        c.line(ring, INK, 8, drawn=left)
        c.text(str(math.ceil(left * THINKING_SECONDS)), at, 54, INK, "centre", font="bold", name="countdown")
