"""The chip's cores, all at work for the peak, and nearly all idle under three lines of code."""

from model.topics.roofline import Chain
from narration.figures import number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace, counter, tag
from scenes.kit.layout import STAGE, Box, zoom
from scenes.kit.motion import clamp, lerp, part
from scenes.kit.theme import COMPUTE, INK, LARGE, PANEL
from scenes.pictures.roofline import chain
from scenes.pictures.roofline.cores import Cores
from video.moment import Moment

ONE_CORE, SKETCHED_CORES = 740, 64  # its side in pixels; an SM's cores, where they are not known
TWINKLES = 8


def starved_cores(c: Canvas, m: Moment) -> None:
    separate, per_sm = m.fact("separate", Chain), m.fact("sm_cores", int | None)
    cores, away = Cores(m.fact("sms", int), per_sm or SKETCHED_CORES), m.cue("fill", 2.6)
    core, working, drained = cores.middle, m.cue("each-core", 1.6), m.cue("drain", 1.6)
    near = Box.around(core.centre, *(side * core.width / ONE_CORE for side in STAGE[2:]))
    with c.camera(zoom(near, STAGE, away)):
        with c.fade(clamp(8 * away)):
            cores.draw(c, working - drained)
        with c.fade(1 - working):
            c.rect(core, PANEL, COMPUTE, thickness=lerp(6, 4, away), radius=core.width / 20)
        if drained:
            share = separate.peak_share * lerp(1, m.fact("fusion_gain", float), m.cue("faster", 1.5))
            turn, t = divmod(m.loop(TWINKLES) * TWINKLES, 1)
            for seed, shown in ((turn, 1 - part(t, 0.6, 1)), ((turn + 1) % TWINKLES, part(t, 0.6, 1))):
                with c.fade(drained * shown):
                    cores.scatter(c, share, int(seed))
    with c.fade(1 - m.cue("fill", 0.3)):
        c.text("one CUDA core", STAGE.at(0.5, 0.14), 52, COMPUTE, "centre", font="bold")
        for cue, dx in (("one-times", -136), ("one-plus", 142)):
            with c.appear(m.cue(cue)):
                c.text("1 FLOP", STAGE.at(0.5, 0.61, dx), 48, COMPUTE, "centre", name=f"flop:{cue}")
        with c.appear(m.cue("both")):
            brace(c, STAGE.at(0.5, 0.69, 240), STAGE.at(0.5, 0.69, -240), INK)
            c.text("1 FMA = 2 FLOPs", STAGE.at(0.5, 0.78), 60, INK, "centre", font="bold", name="fma")
    with c.appear(m.during("format", "starved")):
        c.text("the peak, for FP32", (STAGE.right - 60, 330), LARGE, COMPUTE, "right")
    with c.fade(away * (not per_sm)):
        tag(c, "sketch", (STAGE.left, 900))
    with c.appear(m.cue("job")):
        chain.three_lines(c, (330, 126), 46)
    with c.appear(drained):
        counter(
            c,
            percent(separate.peak_share, 2),
            "of the peak",
            (960, 230),
            COMPUTE,
            "centre",
            name="of-peak",
        )
    with c.appear(m.cue("faster")):
        gain = f"× {number(m.fact('fusion_gain', float), 2)} ?"
        c.text(gain, (1260, 230), 120, INK, font="bold", name="promised")
