"""The back of an envelope, and its predictions against measured speeds."""

from collections.abc import Sequence

from model.hardware.measurements import Measurement
from model.topics.decode import Result
from narration.figures import bandwidth, data, duration, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Item, Over, Term, equation
from scenes.kit.labels import credit_measured
from scenes.kit.layout import Box
from scenes.kit.motion import lerp, part
from scenes.kit.theme import HBM, INK, LARGE, LINE, MATRIX_A, MATRIX_B, MUTED, PANEL, READ
from video.moment import Moment

ENVELOPE = Box(160, 135, 1600, 560)
SUM_AT = ENVELOPE.at(0.5, 0.72)
VERDICT_Y = 790
SPEEDS = Box(480, 210, 1160, 550)
USERS = Box(100, 290, 1720, 150)


def envelope(c: Canvas, drawn: float) -> None:
    c.rect(ENVELOPE, PANEL, MUTED, thickness=4, radius=18)
    flap = [ENVELOPE.at(0, 0, 8, 8), ENVELOPE.at(0.5, 0.44), ENVELOPE.at(1, 0, -8, 8)]
    c.line(flap, LINE, 4, drawn=drawn)


def given(c: Canvas, side: int, title: str, figure: str, name: str) -> None:
    """In a corner beside the flap."""
    (x, y), colour = ENVELOPE.at(side, 0.33, 50 - 100 * side), (MATRIX_B, HBM)[side]
    c.text(title, (x, y), READ, MUTED, "right" if side else "left")
    c.text(figure, (x, y + 56), LARGE, colour, "right" if side else "left", font="bold", name=name)


def the_sum(c: Canvas, result: Result, rate: float, rest: float, lit: Sequence[float]) -> None:
    """`lit` brings in the division, the rest and the total. `rate` is what the pipe really gives."""
    size = result.read_weight_bytes
    top = Term(data(size), MATRIX_B, name="own:bytes")
    bottom = Term(bandwidth(rate, 2), HBM, name="own:rate")
    items: list[Item] = [
        Over([top], [bottom]),
        "+",
        Term(duration(rest, 2), name="own:rest"),
        "≈",
        Term(duration(size / rate + rest), name="own:time"),
    ]
    for count, shown, later in zip((1, 3, 5), lit, (*lit[1:], 0), strict=True):
        with c.fade(shown * (later < 1)):
            equation(c, items[:count], (SUM_AT[0] - 480, SUM_AT[1]), 80, "left")


def verdict(c: Canvas, x: float, figure: str, words: str, name: str, final: bool) -> None:
    at = x, VERDICT_Y - 10
    c.text(figure, at, 96 if final else 72, MATRIX_A if final else MUTED, "centre", font="bold", name=name)
    c.text(words, (x, VERDICT_Y + 72), READ, INK if final else MUTED, "centre")


def the_rule(c: Canvas, m: Moment, fullness: float, rest: float) -> None:
    """In words, with its two fitted numbers pointed out."""
    divided, added = m.cue("divide"), m.cue("add-rest")
    bottom: list[Item] = [
        Term(percent(fullness, 2), INK, divided, name="rule:share"),
        "×",
        Term("bandwidth", HBM, divided),
    ]
    items: list[Item] = [
        Term("time"),
        "≈",
        Over([Term("bytes", MATRIX_B, divided)], bottom),
        "+",
        Term(duration(rest, 2), INK, added, name="rule:rest"),
    ]
    boxes = equation(c, items, SUM_AT, 80)
    with c.appear(m.cue("fitted")):
        words = c.text(
            "fitted to one team's timings", (SUM_AT[0] + 60, VERDICT_Y + 30), 64, INK, "centre", font="bold"
        )
        c.text(
            "the rest changes with the layers, and the software", words.at(0.5, 1, dy=40), READ, INK, "centre"
        )
        c.arrow([words.at(0.2, 0, dy=-16), (boxes[2].left + 90, SUM_AT[1] + 110)], INK, 5)
        c.arrow([words.at(0.9, 0, dy=-16), (boxes[4].centre[0], SUM_AT[1] + 60)], INK, 5)


def clocked(c: Canvas, m: Moment, served: Measurement, ceiling: float, foretold: float) -> None:
    """The measured speed runs up to the envelope's mark."""
    measured, run = served.values["one"], m.between("running", "clocked-at")
    rows = SPEEDS.rows(3, 70)
    for row, (words, rate, digits, colour, grown, name) in zip(
        rows,
        (
            ("the ceiling", ceiling, 3, HBM, m.cue("clocked", 1), "ceiling"),
            ("our envelope", foretold, 2, INK, m.cue("set-up", 1.4), "envelope"),
            ("measured", measured, 2, MATRIX_A, run, "measured"),
        ),
        strict=True,
    ):
        bar = row._replace(width=row.width * grown * rate / ceiling)
        c.text(words, row.at(0, 0.5, -30), 52, colour, "right", font="bold")
        c.rect(bar, colour if name == "measured" else colour.tint(0.2), colour, thickness=4, radius=6)
        with c.appear(m.cue("clocked-at") if name == "measured" else part(grown, 0.8, 1)):
            c.text(number(rate, digits), bar.at(1, 0.5, 28), 84, colour, font="bold", name=f"speed:{name}")
    x = SPEEDS.left + SPEEDS.width * foretold / ceiling
    c.line([(x, rows[1].bottom), (x, SPEEDS.bottom + 20)], INK, 4, dash=10, drawn=m.cue("set-up", delay=1.4))
    c.text("tokens a second, for one user", SPEEDS.at(0, 0, dy=-50), LARGE, MUTED)
    with c.appear(m.cue("falls-short")):
        share = percent(1 - m.fact("shortfall", float), 2)
        words = f"one program, llama.cpp, fell {share} short on an A100 80 GB (XiongjieDai)"
        c.text(words, SPEEDS.at(0, 1, dy=76), READ, INK)
    credit_measured(c, served, titled=True)


def several(c: Canvas, m: Moment, served: Measurement) -> None:
    """Each place is as long as one user's speed."""
    users, gain = int(served.values["users"]), served.values["gain"]
    unit, crowd = USERS.width / users, USERS.moved(0, 340)
    c.text("one user", USERS.at(0, 0, dy=-50), 56, INK, font="bold")
    c.rect(USERS._replace(width=unit), MATRIX_A, radius=0)
    alone = f"about {number(served.values['one'], 2)} tokens a second"
    c.text(alone, USERS.at(0, 0.5, unit + 30), LARGE, INK, name="speed:measured")
    with c.fade(m.cue("at-once")):
        c.text(f"{users} users, in all", crowd.at(0, 0, dy=-50), 56, INK, font="bold", name="at-once")
        c.rect(crowd._replace(width=unit * lerp(1, gain, m.cue("gained", 1.4))), MATRIX_A, radius=0)
        for place in crowd.columns(users):
            c.rect(place, stroke=INK, thickness=3, radius=0)
    with c.appear(m.cue("gained", delay=1)):
        at = crowd.at(gain / users, 0, dy=-60)
        c.text(f"× {number(gain)}", at, 84, MATRIX_A, "centre", font="bold", name="batch-gain")
    with c.appear(m.cue("allowed")):
        allowed = m.fact("allowed_gain", float)
        x = crowd.at(allowed / users, 0)[0]
        c.line([(x, crowd.top), (x, crowd.bottom + 70)], HBM, 6)
        words = f"the bytes allow × {number(allowed, 2)}"
        c.text(words, (x - 20, crowd.bottom + 50), LARGE, HBM, "right", name="allowed-gain")
    credit_measured(c, served, titled=True)
