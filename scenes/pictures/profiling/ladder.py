"""The transpose's four times against its floor, with the reading that led from each to the next."""

from model.hardware.measurements import Measurement
from narration.figures import number, percent
from scenes.kit import labels
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import part
from scenes.kit.theme import BACKGROUND, INK, LARGE, MUTED, PANEL, READ, STALL
from scenes.pictures.profiling.method import floor_line, milliseconds
from video.moment import Moment

RUNGS = {"stretches": "gap", "in_turn": "second-rung", "tiled": "third-rung", "padded": "fourth-rung"}
READING_CUES = "first-gain", "second-gain", "same-conflict"
TRACKS = Box(440, 220, 1160, 640)
HEIGHT = 88


def credit(c: Canvas, steps: Measurement) -> None:
    labels.credit(c, f"Measured: a class at the {steps.credit}, from students' notes; its card is assumed")


def draw(c: Canvas, m: Moment, steps: Measurement) -> None:
    given, floor = steps.base_values, m.fact("steps_floor", float)
    longest = given["stretches"]
    scale, pitch = TRACKS.width / longest, (TRACKS.height - HEIGHT) / (len(RUNGS) - 1)
    bars = [
        Box(TRACKS.left, TRACKS.top + index * pitch, given[key] * scale, HEIGHT)
        for index, key in enumerate(RUNGS)
    ]
    for bar, (key, cue) in zip(bars, RUNGS.items(), strict=True):
        _rung(c, bar, steps, key, m.cue(cue, 1))
    for step, (bar, cue) in enumerate(list(zip(bars, RUNGS.values(), strict=True))[1:], 1):
        with c.fade(1 - m.cue(cue, 0.2)):
            c.text(f"step {step}", bar.at(0, 0.5, -24), READ, MUTED, "right")
            c.rect(bar._replace(width=TRACKS.width), PANEL)
    floor_x = TRACKS.left + floor * scale
    readings = (
        f"{percent(given['stretches_share'])} wasted: load and store",
        f"{percent(given['in_turn_share'])} wasted: the store",
        "bank conflicts",
    )
    for index, (bar, words, cue) in enumerate(zip(bars, readings, READING_CUES, strict=False)):
        y = bar.bottom + (pitch - HEIGHT) / 2
        with c.appear(m.cue(cue)):
            c.arrow([(260, y - 44), (260, y + 44)], MUTED, 5)
            c.text(words, (floor_x + 24, y), 40, STALL, font="bold", name=f"reading:{index}")
    with c.appear(m.cue("its-own")):
        floor_line(c, TRACKS, floor, longest, "steps-floor")
    with c.fade(m.during("above", "first-gain")):
        times = f"{number(given['stretches'] / floor, 2)} times the floor"
        c.text(times, (1020, 354), 60, STALL, "centre", font="bold", name="over-floor")
    with c.appear(m.cue("in-all")):
        gain = f"{number(given['stretches'] / given['padded'], 2)}× as fast"
        c.text(gain, (STAGE.right, 730), 110, INK, "right", font="bold", name="gain")
    with c.fade(m.cue("still-above")):
        rest = bars[-1]._replace(left=floor_x + 3, width=bars[-1].right - floor_x - 3)
        c.rect(rest, BACKGROUND, radius=0)
        labels.waste(c, rest)
    with c.appear(m.cue("still-above", delay=2)):
        words = f"{percent(1 - floor / given['padded'], 2)} of it is above the floor"
        c.text(words, rest.at(1, 0.5, 270), LARGE, STALL, font="bold", name="still-above")
    credit(c, steps)


def _rung(c: Canvas, bar: Box, steps: Measurement, key: str, grown: float) -> None:
    shown = bar._replace(width=bar.width * grown)
    with c.fade(part(grown, 0, 0.3)):
        c.text(steps.rows[key].label, bar.at(0, 0.5, -24), LARGE, INK, "right", font="bold")
        c.rect(shown, MUTED, name=f"bar:{key}")
    with c.fade(part(grown, 0.7, 1)):
        seconds = steps.base_values[key]
        words = milliseconds(seconds, 3 if key == "stretches" else 2)
        c.text(words, shown.at(1, 0.5, 24), 52, INK, font="bold", name=f"rung:{key}")
