"""Published times of a branch and of an uneven loop, each beside its picture; and the lowered roof."""

from model.hardware.measurements import Measurement
from model.topics import divergence, loops
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.labels import credit_measured, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.measured_pair import BAR, PICTURE, measured_pair
from scenes.kit.motion import lerp, towards
from scenes.kit.theme import BACKGROUND, COMPUTE, DIM, HBM, INK, LINE, MUTED, READ, STALL
from scenes.pictures.divergence.cloth import cloth
from scenes.pictures.divergence.lists import depth, hanging
from video.moment import Moment

CHART = Box(STAGE.left, 200, STAGE.width, 640)
ROOFLINE = Box(200, 190, 1560, 660)


def timed_branch(c: Canvas, m: Moment) -> None:
    timed, grown = m.fact("timed", Measurement), (m.cue("whole-time", 0.8), m.cue("split-time", 1.6))
    rows, labels = (timed.rows["whole"], timed.rows["split"]), ("warps agree", "warps split")
    longest = m.trace("race", divergence.Run).result.issued
    boxes = measured_pair(c, CHART, rows, labels, grown, m.cue("branch-gain"))
    for box, name, shown in zip(boxes, ("agreeing", "race"), grown, strict=True):
        result = m.trace(name, divergence.Run).result
        with c.fade(lerp(DIM, 1, shown)):
            cloth(c, box.cell(longest - result.issued, 0, longest, 1), result, result.issued, name="timed")
    with c.appear(m.cue("branch-gain")):
        words = f"{number(m.fact('branch_gain', float))}× as long"
        c.text(words, boxes[1].at(0, 1, CHART.width, -BAR - 62), 72, INK, "right", font="bold", name="gain")
    credit_measured(c, timed)


def timed_loop(c: Canvas, m: Moment) -> None:
    timed, grown = m.fact("timed", Measurement), (m.cue("mixed-time", 1.0), m.cue("sorted-time", 0.8))
    mixed, ordered, sort = (timed.rows[name] for name in ("mixed", "sorted", "sort"))
    left = CHART.left + PICTURE + 60
    scale = (CHART.right - left) / (ordered.value + sort.value)
    chart = CHART._replace(width=left - CHART.left + mixed.value * scale)
    boxes = measured_pair(c, chart, (mixed, ordered), ("mixed", "sorted"), grown, 0)
    run = m.trace("lists", loops.Run)
    loop = run.result.loops[0]
    alike = [round(loop.mean)] * len(loop.lengths)  # among millions, sorted neighbours hardly differ
    for box, lengths, shown in zip(boxes, (loop.lengths, alike), (grown[0], m.cue("levelled")), strict=True):
        with c.fade(lerp(DIM, 1, shown)):
            hanging(c, run, box, lengths, max(lengths), "timed")
    mean = depth(run, boxes[0], loop.mean)
    c.line([mean.at(0, 1), mean.at(1, 1)], INK, 5, drawn=m.cue("half"))
    with c.appear(m.cue("sorted-time")):
        words = f"{number(m.fact('loop_gain', float), 2)}× as fast"
        c.text(words, (left, CHART.bottom - BAR - 120), 60, INK, font="bold", name="gain")
    extra = Box(left + ordered.value * scale + 4, CHART.bottom - BAR, sort.value * scale - 4, BAR)
    waste(c, extra._replace(width=extra.width * m.cue("sort-time", 1.4)), radius=8)
    with c.appear(m.cue("sort-time")):
        words = f"+ {number(sort.value)} {sort.unit} to sort"
        c.text(words, extra.at(1, 0, dy=-44), 44, STALL, "right", name="sort")
    credit_measured(c, timed)


def lowered_roof(c: Canvas, m: Moment) -> None:
    foot, ridge, lowered = ROOFLINE.at(0, 1), ROOFLINE.at(0.55, 0.1), m.cue("lowers", 1.4)
    corner = towards(ridge, foot, 0.26 * lowered)
    waste(c, Box(corner[0], ridge[1], ROOFLINE.right - corner[0], corner[1] - ridge[1]))
    above = (corner[0] - 4, ridge[1] - 4)
    c.polygon([(corner[0] - 4, corner[1]), above, (ridge[0], above[1]), corner], BACKGROUND)
    c.line([corner, ridge, (ROOFLINE.right, ridge[1])], MUTED, 3, dash=10)
    c.line([ROOFLINE.at(0, 0), foot, ROOFLINE.at(1, 1)], LINE, 3)
    c.line([foot, corner], HBM, 10)
    c.line([corner, (ROOFLINE.right, corner[1])], COMPUTE, 10)
    c.text("speed", ROOFLINE.at(0, 0, dy=-34), READ, MUTED, "centre")
    c.text("intensity", ROOFLINE.at(1, 1, dy=40), READ, MUTED, "right")
    tag(c, "a sketch", ROOFLINE.at(0, 1, dy=46))
    for at, name, fate, colour, shown in (
        ((ROOFLINE.at(0.74, 0)[0], corner[1]), "compute bound", "slower", COMPUTE, lowered),
        (towards(foot, ridge, 0.42), "memory bound", "often no slower", HBM, m.cue("waits")),
    ):
        c.dot(at, 26, BACKGROUND)
        c.dot(at, 18, INK)
        c.text(name, (at[0] + 4, at[1] + 70), 44, colour, font="bold")
        with c.appear(shown):
            c.text(fate, (at[0] + 4, at[1] + 126), 44, INK)
    with c.appear(m.cue("own-loads")):
        x, y = towards(foot, ridge, 0.42)
        c.text("unless its paths wait for loads in turn", (x + 360, y + 128), READ, MUTED)
    with c.appear(m.cue("model")):
        at = towards(foot, ridge, 0.09)
        c.dot(at, 18, INK)
        c.text("our language model", (at[0] + 56, at[1] + 8), 44, INK, font="bold")
