"""One measured token's time on a clock: mostly gaps, then closed up, then cut into its parts."""

from itertools import accumulate
from typing import NamedTuple

from model.hardware.measurements import Measurement
from model.topics.decode import Result
from narration.figures import bandwidth, data, duration, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.emblems.anatomy import chip
from scenes.kit.emblems.profiling import stopwatch
from scenes.kit.emphasis import outline
from scenes.kit.labels import countdown, credit, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, log_lerp, part
from scenes.kit.peak_division import weights
from scenes.kit.plot import Axis
from scenes.kit.theme import BACKGROUND, HBM, INK, LINE, MATRIX_B, MUTED, ON_FILL, PANEL, READ, SMALL
from video.moment import Moment

TRACK = Box(330, 0, 1260, 130)
TOP, HOST_TOP, MIDDLE, AXIS_Y = 230, 440, 580, 820
COMPARED = 200, 425, 650  # the tops of three rows
KERNELS = (1, 4, 1, 1, 3, 1, 1, 9, 1, 5) * 2  # a sketch of their lengths
MARGIN = 1.02
CHIP, MODEL = Box(330, 390, 580, 290), Box(1020, 390, 480, 290)


class Token(NamedTuple):
    name: str
    size: float  # the bytes that it reads
    rest: float


def draw(c: Canvas, m: Moment, trial: Result, measured: Measurement) -> None:
    eager, compiled = (1 / measured.values[row] for row in ("eager", "compiled"))
    closed, near = m.cue("closed", 2), m.cue("budget", 1.6)
    span = log_lerp(eager, compiled, near) * MARGIN

    def bar(top: float, time: float, height: float = TRACK.height) -> Box:
        return Box(TRACK.left, top, time * (TRACK.width / span), height)

    def label(top: float, words: str, end: float, name: str) -> None:
        _label(c, bar(top, end), words, end, name)

    with c.fade(1 - m.cue("floor")):
        c.reuse(chip, CHIP)
        with c.appear(m.cue("clock")):
            c.text(measured.gpu, CHIP.at(0.5, 1, dy=56), READ, INK, "centre", font="bold")
        with c.appear(m.cue("their-model")):
            c.reuse(weights, MODEL)
            c.text(trial.shape.name, MODEL.at(0.5, 1, dy=56), READ, MATRIX_B, "centre", font="bold")
    _axis(c, span)
    with c.appear(m.cue("clock") * (1 - m.cue("timeline"))):
        stopwatch(c, (1640, 290), 110, 0.1 * m.cue("floor", 1) + 0.5 * m.cue("eager", 1.6))
    with c.appear(m.during("compile", "budget")):
        call = 'torch.compile(step, mode="reduce-overhead")'
        c.text(call, (STAGE.right, TOP + TRACK.height / 2), 38, INK, "right", font="mono")
    _credit(c, trial, measured)
    first, rise = TOP + 30 * near, MIDDLE - 50 * near
    with c.appear(m.cue("floor")):
        words = [(data(trial.read_weight_bytes), MATRIX_B), (" ÷ ", MUTED), (bandwidth(trial.bandwidth), HBM)]
        c.text(words, (TRACK.left, first - 36), READ)
    c.rect(bar(first, trial.step_time * m.cue("floor", 1)), MATRIX_B)
    with c.fade(m.cue("floor")):
        label(first, "at best", trial.step_time, "floor")

    opened, end = m.cue("timeline", 1), lerp(eager, compiled, closed)
    with c.fade(1 - opened):
        c.rect(bar(rise, eager * m.cue("eager", 1.6)), MUTED)
        with c.fade(m.cue("eager", delay=1.6)):
            slower = f"{number(eager / trial.step_time, 1)} times as long. Why?"
            c.text(slower, bar(rise, eager).centre, 56, BACKGROUND, "centre", font="bold", name="slower")
    with c.fade(part(closed, 0.7, 1) * (1 - m.cue("budget", 0.3))):
        was = TRACK._replace(top=MIDDLE, width=TRACK.width / MARGIN)
        c.line([was.at(1, 0), was.at(1, 1)], MUTED, 3, dash=8)
        c.text(f"was {duration(eager, 2)}", was.at(1, 0.5, 24), READ, MUTED)
        c.arrow([was.at(1, 0.5, -20), was.at(0.46, 0.5)], MUTED, 5)
    with c.fade(m.cue("eager", delay=1.2)):
        label(rise, "compiled" if closed > 0.5 else "the GPU" if opened > 0.5 else "measured", end, "real")
    with c.fade(opened * (1 - part(near, 0, 0.5))):
        with c.fade(1 - part(closed, 0.8, 1)):
            waste(c, bar(rise, end))
        _launches(c, m, bar(HOST_TOP, eager, 70), bar(rise, end), compiled / end)

    real = m.fact("achievable", float)
    with c.fade(part(near, 0.3, 0.8)):
        wide = Token("wide", trial.read_weight_bytes, m.fact("rest", float))
        _parts(c, bar(rise, compiled), wide, real, m.cue("reading", 1.2), m.cue("the-rest"))
    with c.appear(m.cue("real-pipe")):
        share = f"at {percent(real / trial.bandwidth, 2)} of the pipe"
        c.text(share, (TRACK.left + 170, rise - 36), READ, HBM)
    with c.appear(m.cue("such-as")):
        c.text("likely small kernels, and tails", bar(rise, compiled).at(1, 1, dy=44), READ, MUTED, "right")


def quantised(c: Canvas, m: Moment, trial: Result, measured: Measurement) -> None:
    """The compiled token again; then what the envelope makes of fewer bytes, and what was measured."""
    real, rest, size = (m.fact(name, float) for name in ("achievable", "rest", "packed_bytes"))
    compiled, packed = 1 / measured.values["compiled"], 1 / measured.values["int4"]
    span, shrunk = compiled * MARGIN, m.cue("shrinks", 2)
    before, expected, after = (
        TRACK._replace(top=top, width=TRACK.width * time / span)
        for top, time in zip(COMPARED, (compiled, size / real + rest, packed), strict=True)
    )
    _axis(c, span)
    _credit(c, trial, measured)
    _parts(c, before, Token("wide", trial.read_weight_bytes, rest), real, 1, 1)
    _label(c, before, "16 bits", compiled, "wide")
    reading = before._replace(width=before.width * (1 - rest / compiled))
    outline(c, reading, m.during("fewer-bytes", "packed"))
    with c.fade(m.during("rounded", "shrinks")):
        c.text("4 bits", expected.at(0, 0.5, -24), 44, INK, "right", font="bold", name="packed-bits")
    outline(c, Box(before.right + 14, before.top, 256, before.height), m.during("had", "asked"))
    with c.fade(m.during("packed", "shrinks")):
        c.text(f"{data(size, 2)}: a third of the bytes", expected.at(0, 0.5, 40), 60, MATRIX_B, name="third")
    with c.fade(m.during("asked", "shrinks")):
        c.text("? ms", after.at(0, 0.3), 84, INK, font="bold")
    countdown(c, m, "think", after.at(1.5, 0.3))
    with c.fade(part(shrunk, 0.1, 0.4)):
        narrow = Token("narrow", lerp(trial.read_weight_bytes, size, shrunk), rest)
        _parts(c, before.towards(expected, shrunk), narrow, real, shrunk, m.cue("stays"))
    with c.fade(m.cue("we-say")):
        _label(c, expected, "predicted", size / real + rest, "expected")
    with c.fade(m.cue("really")):
        c.rect(after, MUTED)
        c.text("only the total was timed", after.centre, READ, BACKGROUND, "centre", font="bold")
        _label(c, after, "measured", packed, "packed")


def _credit(c: Canvas, trial: Result, measured: Measurement) -> None:
    credit(c, f"Measured: {trial.shape.name}, one user, {measured.gpu}; {measured.credit}")


def _label(c: Canvas, row: Box, words: str, time: float, name: str) -> None:
    c.text(words, row.at(0, 0.5, -24), READ, INK, "right", font="bold")
    c.text(duration(time, 2), row.at(1, 0.5, 24), 60, INK, font="bold", name=f"took:{name}")


def _axis(c: Canvas, span: float) -> None:
    c.line([(TRACK.left, AXIS_Y), (TRACK.right, AXIS_Y)], LINE, 2.5)
    for time in Axis(0, span * 1e3).ticks():
        x = TRACK.left + TRACK.width * time / span / 1e3
        c.line([(x, AXIS_Y), (x, AXIS_Y + 10)], LINE, 2.5)
        c.text(number(time), (x, AXIS_Y + 34), SMALL, MUTED, "centre")
    c.text("ms, for a token", (TRACK.right + 30, AXIS_Y), 28, MUTED)


def _launches(c: Canvas, m: Moment, host: Box, device: Box, busy: float) -> None:
    """Each kernel waits for its launch, until one launch stands for them all."""
    replayed, closed, asked = m.cue("replay", 1.2), m.cue("closed", 2), m.cue("host")
    widths = [device.width * busy * each / sum(KERNELS) for each in KERNELS]
    gap = device.width * (1 - busy) / len(KERNELS)
    calls = host.columns(len(KERNELS), 8)
    for nth, (call, width, before) in enumerate(
        zip(calls, widths, accumulate(widths, initial=0), strict=False)
    ):
        kernel = device._replace(left=device.left + before + gap * (nth + 1), width=width)
        c.rect(kernel, MATRIX_B, BACKGROUND, thickness=1, radius=0)
        with c.fade(asked):
            launch = call.towards(calls[0], replayed)
            c.rect(launch, INK)
            c.line([launch.at(0.5, 1, dy=4), kernel.at(0.5, 0, dy=-4)], LINE, 2)
    with c.fade(asked):
        c.text("the host", host.at(0, 0.5, -24), READ, INK, "right", font="bold")
        with c.fade(1 - part(replayed, 0, 0.4)):
            c.text("launches", host.at(1, 0.5, 24), READ, MUTED)
    with c.appear(part(replayed, 0.7, 1) * m.cue("graph-named")):
        c.text("one launch: a CUDA graph", calls[0].at(1, 0.5, 30), 56, INK, font="bold")
    with c.fade(1 - closed):
        tag(c, "a sketch: there are far more kernels", (TRACK.right, device.bottom + 50), anchor="right")


def _parts(c: Canvas, whole: Box, token: Token, rate: float, read: float, left: float) -> None:
    """The reading, at the rate that the pipe really gives, and what that leaves."""
    time = token.size / rate
    reading = whole._replace(width=whole.width * time / (time + token.rest))
    rest = whole._replace(left=reading.right + 3, width=whole.right - reading.right - 3)
    c.rect(whole, MUTED)
    c.rect(reading._replace(width=reading.width * read), MATRIX_B)
    with c.fade(part(read, 0.6, 1)):
        size = data(token.size, 3 if token.size > 1e10 else 2)
        c.text(size, reading.at(0, 0, dy=-36), READ, MATRIX_B)
        c.text(
            duration(time, 2), reading.centre, 48, ON_FILL, "centre", font="bold", name=f"{token.name}:read"
        )
    with c.fade(left):
        c.rect(rest, PANEL, INK, thickness=3)
        c.text(
            duration(token.rest, 2),
            rest.centre,
            48,
            INK,
            "centre",
            font="bold",
            name=f"{token.name}:rest",
        )
        c.text("the rest", rest.at(1, 0, dy=-36), READ, INK, "right")
