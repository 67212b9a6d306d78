"""Two real kernels' times, which hold the same arithmetic."""

from model.hardware.measurements import Measurement
from narration.figures import duration, speed
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace, credit_measured, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, stagger
from scenes.kit.theme import BACKGROUND, COMPUTE, INK, LARGE, LINE, MUTED, READ, STALL
from video.moment import Moment

BARS = Box(270, 270, 1300, 440)
BURSTS = 12


def two_kernels(c: Canvas, m: Moment) -> None:
    """The second bar shrinks from the first's length."""
    one, two, needed = (m.fact(name, float) for name in ("one_stage", "two_stages", "at_peak"))
    rows = (
        ("before", one * m.cue("racing", 2), m.cue("racing"), m.cue("took")),
        (
            "after",
            lerp(one, two, m.cue("rewritten", 1.6, 0.6)),
            m.cue("rewritten"),
            m.cue("rewritten", delay=2.2),
        ),
    )
    for band, time, (label, drawn, shown, timed) in zip(BARS.rows(2, 70), (one, two), rows, strict=True):
        bar = band._replace(width=band.width * drawn / one)
        with c.fade(shown):
            c.text(label, band.at(0, 0.5, -28), LARGE, INK, "right")
            c.rect(bar, LINE, radius=8, opacity=1 - m.cue("needs", 1.6))
        with c.fade(timed):
            _time(c, m, bar, time, label)
        arithmetic = band._replace(width=band.width * needed / one)
        with c.fade(m.cue("needs", 1.6)):
            waste(c, bar._replace(left=arithmetic.right, width=bar.right - arithmetic.right))
        for place, burst in enumerate(arithmetic.columns(BURSTS)):
            lit = stagger(m.ramp("needs", 1.6), place, BURSTS)
            c.rect(burst, COMPUTE, BACKGROUND, thickness=4, radius=8, opacity=lit)
    with c.appear(m.cue("needs")):
        _at_peak(c, needed)
    with c.fade(m.cue("the-change")):
        y = BARS.bottom + 30
        c.arrow([(BARS.right, y), (BARS.at(two / one, 0)[0], y)], INK, 6, drawn=m.cue("the-change", 1.2))
    with c.appear(m.cue("to-close")):
        c.text("The same steps, in less time?", (STAGE.centre[0], 820), 64, INK, "centre", font="bold")
    credit_measured(c, m.fact("staged", Measurement), titled=True)


def what_is_left(c: Canvas, m: Moment) -> None:
    """The opening's bars again, with what the second stage won and what cuBLAS still loses."""
    one, two, library, needed = (
        m.fact(name, float) for name in ("one_stage", "two_stages", "library", "at_peak")
    )
    bands, unit = BARS._replace(height=570).rows(3, 90), BARS.width / one
    rows = (("before", one, "real-gain"), ("after", two, "real-gain"), ("cuBLAS", library, "even-cublas"))
    for band, (label, time, cue) in zip(bands, rows, strict=True):
        with c.fade(m.cue(cue)):
            c.text(label, band.at(0, 0.5, -28), LARGE, INK, "right")
            for burst in band._replace(width=needed * unit).columns(BURSTS):
                c.rect(burst, COMPUTE, BACKGROUND, thickness=4, radius=8)
            waste(c, band._replace(left=band.left + needed * unit, width=(time - needed) * unit))
            _time(c, m, band._replace(width=time * unit), time, label)
    _at_peak(c, needed)
    for band, start, end, words, colour, cue in (
        (bands[0], two, one, "won back", INK, "won-back"),
        (bands[1], needed, two, "still lost", STALL, "the-rest"),
    ):
        with c.appear(m.cue(cue)):
            brace(c, band.at(end / one, 1, dy=18), band.at(start / one, 1, dy=18), colour)
            c.text(words, band.at((start + end) / 2 / one, 1, dy=50), READ, colour, "centre", font="bold")
    credit_measured(c, m.fact("staged", Measurement), titled=True)


def _time(c: Canvas, m: Moment, bar: Box, time: float, label: str) -> None:
    c.text(duration(time, 2), bar.at(1, 0.5, 24, -24), 60, INK, font="bold", name=f"time:{label}")
    c.text(speed(m.fact("staged_work", float) / time), bar.at(1, 0.5, 24, 38), READ, MUTED)


def _at_peak(c: Canvas, needed: float) -> None:
    words = f"the arithmetic, at the tensor cores' peak: {duration(needed, 2)}"
    c.text(words, BARS.at(0, 0, dy=-54), LARGE, COMPUTE, font="bold", name="needed")
