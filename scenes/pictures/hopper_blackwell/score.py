"""Measured speeds as bars whose full length is the roof."""

from model.hardware.measurements import Measurement
from narration.figures import number, percent, speed
from scenes.kit.canvas import Canvas
from scenes.kit.emphasis import outline
from scenes.kit.labels import credit_measured, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.theme import BACKGROUND, COMPUTE, INK, MUTED, ON_FILL, PANEL, READ
from scenes.pictures.hopper_blackwell.paces import Pace
from video.moment import Moment

BARS = Box(470, 270, 1370, 580)
RUNGS = {
    "tma": ("a plain kernel", "ours"),
    "specialised": ("a ring, two warps", "m-roles"),
    "paired": ("a cluster", "m-pairs"),
    "persistent": ("persistent", "m-rest"),
    "cublas": ("cuBLAS", "library"),
}


def ladder(c: Canvas, m: Moment, steps: int) -> list[Box]:
    """So many of our kernels, each growing from the one before, over cuBLAS."""
    timed, roof = m.fact("timed", Measurement), m.fact("top_speed", float)
    rows, bars, reached = [*list(RUNGS)[:steps], "cublas"], [], 0.0
    for band, row in zip(BARS.rows(len(rows), 150 / len(rows)), rows, strict=True):
        (label, cue), library = RUNGS[row], row == "cublas"
        grown, share = m.cue(cue, 1.4), timed.base_values[row] / roof
        bars.append(band._replace(width=band.width * lerp(0 if library else reached, share, grown)))
        reached = share
        c.rect(band, PANEL, radius=6)
        c.text(label, band.at(0, 0.5, -24), 40, INK, "right")
        with c.fade(clamp(grown * 4)):
            c.rect(bars[-1], MUTED if library else COMPUTE, radius=6)
        with c.fade(clamp(4 * grown - 3)):
            figure, ink = number(timed.values[row]), BACKGROUND if library else ON_FILL
            c.text(figure, bars[-1].at(1, 0.5, -24), 64, ink, "right", font="bold", name=f"measured:{row}")
    c.line([BARS.at(1, 0, dy=-40), BARS.at(1, 1, dy=20)], COMPUTE, 8, drawn=m.cue("the-roof", 1.6))
    words = f"the {timed.gpu}'s roof: {speed(roof)}"
    c.text(words, (STAGE.right, 190), 52, COMPUTE, "right", font="bold", name="roof")
    credit_measured(c, timed, titled=True)
    return bars


def opening(c: Canvas, m: Moment) -> None:
    name, peak, _, _ = m.fact("paces", tuple[Pace, ...])[0]
    ours, library = ladder(c, m, 1)
    outline(c, ours._replace(width=BARS.width), m.during("plain", "ours"))
    with c.fade(m.cue("the-roof", delay=1.6)):
        x = BARS.at(peak / m.fact("top_speed", float), 0)[0]
        c.line([(x, BARS.top - 50), (x, BARS.top - 6)], COMPUTE, 5)
        c.text(f"the {name}'s roof", (x, 190), READ, COMPUTE, "centre")
    with c.fade(m.cue("the-puzzle")):
        waste(c, ours._replace(left=ours.right + 6, width=library.right - ours.right - 6))


def closing(c: Canvas, m: Moment) -> None:
    *_, ours, library = ladder(c, m, len(RUNGS) - 1)
    speeds = m.fact("timed", Measurement).values
    with c.appear(m.cue("m-library")):
        words = f"{percent(speeds['persistent'] / speeds['cublas'], 2)} of cuBLAS"
        c.text(words, ours.at(1, 0.5, 30), 56, COMPUTE, font="bold", name="share")
    y = library.centre[1]
    c.arrow([(library.right + 16, y), (BARS.right - 16, y)], MUTED, 6, drawn=m.cue("short", 1.4))
