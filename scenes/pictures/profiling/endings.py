"""The transpose before and after, the method in one picture, and the tuned GEMM's own floor."""

from collections.abc import Mapping

from model.hardware.measurements import Measurement
from model.topics import coalescing, gemm
from narration.figures import speed, work
from scenes.kit.canvas import Canvas
from scenes.kit.labels import credit_measured, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp
from scenes.kit.theme import COMPUTE, HBM, INK, MUTED, SHARED
from scenes.pictures.profiling import method
from scenes.pictures.profiling.excess import pile
from scenes.pictures.profiling.throughput import bar
from video.moment import Moment

Report = Mapping[str, float]


def before_and_after(c: Canvas, m: Moment, before: Report, after: Report, floor: float) -> None:
    judged, longest, times = m.cue("useful", 1), before["duration"], Box(900, 290, 680, 450)
    versions = (
        ("tiled", before, "was", SHARED, "bank conflicts"),
        ("padded", after, "is-now", HBM, "needed bytes"),
    )
    for index, (title, run, cue, colour, work_done) in enumerate(versions):
        track = times._replace(top=times.top + 340 * index, height=110)
        c.text(title, (STAGE.left, track.centre[1]), 56, INK, font="bold")
        busy = track._replace(left=330, width=460)
        bar(c, busy, "Memory", INK.mix(colour, judged), run["memory"], m.cue(cue), title)
        method.time_bar(c, track, run["duration"], longest, f"took:{title}")
        with c.appear(judged):
            c.text(f"busy with {work_done}", busy.at(0, 1, dy=46), 40, colour, font="bold")
    with c.fade(judged):
        method.floor_line(c, times, floor, longest)


def summary(c: Canvas, m: Moment, steps: Measurement, floor: float) -> None:
    """The method, with a picture from the case for each part."""
    track, took = Box(80, 280, 1500, 80), steps.base_values["stretches"]
    c.rect(track, stroke=MUTED, thickness=3)
    now = lerp(took, steps.base_values["in_turn"], m.cue("r-again", 1.2, 0.3))
    method.time_bar(c, track, now, took, "method-time")
    with c.appear(m.cue("r-floor")):
        method.floor_line(c, track, floor, took, "steps-floor")
        c.text("work out the floor", track.at(0, 0, dy=-110), 52, INK, font="bold")
    with c.appear(m.cue("r-pipe")):
        c.text("read the counters", (80, 450), 52, INK, font="bold")
        column = m.trace("down_column", coalescing.Run).result
        pile(c, Box(80, 510, 420, 380), column, column, 1, 0)
    with c.appear(m.cue("r-change")):
        c.arrow([(540, 700), (700, 700)], INK, 7)
        c.text("change one thing", (740, 450), 52, INK, font="bold")
        row = m.trace("by_row", coalescing.Run).result
        c.rect(Box(740, 510, 420, 380).inset(-4), stroke=MUTED, thickness=2)
        pile(c, Box(740, 510, 420, 380), column, row, 1, m.ramp("r-change", 1.6, 0.4))
    with c.appear(m.cue("r-again")):
        c.arrow([(1200, 700), (1500, 700), (1500, track.bottom + 20)], INK, 7)
        c.text("measure again", (1200, 760), 52, INK, font="bold")


def tuned_gemm(c: Canvas, m: Moment, timed: Measurement, tuned: gemm.Result) -> None:
    """Its measured time, against the time that its FLOPs take at the roof."""
    flops, track = tuned.tiling.flops, Box(140, 430, 1400, 170)
    took, floor, judged = flops / timed.base_values["warp_tiles"], flops / tuned.peak, m.cue("its-floor", 1)
    needed = track._replace(width=track.width * floor / took)
    c.rect(track, COMPUTE, opacity=1 - m.cue("a-third", 1))
    with c.fade(m.cue("a-third", 1)):
        waste(c, track._replace(left=needed.right, width=track.width - needed.width))
    c.text("our tuned GEMM", track.at(0, 0, dy=-50), 52, INK, font="bold")
    c.text(method.milliseconds(took, 2), track.at(1, 0.5, 24), 52, INK, font="bold", name="gemm-took")
    with c.fade(judged):
        c.rect(needed, COMPUTE)
        c.line([needed.at(1, 0, dy=-150), needed.at(1, 1, dy=90)], INK, 5)
        words = f"floor: {work(flops)} ÷ {speed(tuned.peak)} = {method.milliseconds(floor, 2)}"
        c.text(words, needed.at(1, 0, dy=-190), 52, INK, "centre", font="bold", name="gemm-floor")
    c.arrow([needed.at(1, 1, dy=70), needed.at(0.1, 1, dy=70)], COMPUTE, 10, drawn=m.cue("lower", 1))
    with c.appear(m.cue("lower", delay=0.5)):
        c.text(
            "a higher roof lowers the floor", needed.at(0.55, 1, dy=140), 48, COMPUTE, "centre", font="bold"
        )
    credit_measured(c, timed)
