"""One kernel's traffic through the memory levels."""

from model.topics.memory import Run
from narration.figures import duration
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, painted
from scenes.kit.layout import STAGE
from scenes.kit.motion import lerp
from scenes.kit.pipes import PACKET_SECONDS, PIPES, Pipes, rates
from scenes.kit.theme import LARGE, MUTED
from scenes.pictures.memory.kernel_run import reach_for, title, totals
from video.moment import Moment


class MemoryClip(ChapterScene):
    """Which level holds a kernel back."""

    @painted("question", "pipes", "flow", "verdict")
    def traffic(self, c: Canvas, m: Moment) -> None:
        """The pipes are laid, the kernel's bytes flow, and the bottleneck is ringed."""
        step, begun = m.step("run", Run), m.cue("flow")
        result = step.trace.result
        reach = lerp(1, len(PIPES), m.cue("question", 3.0))
        pipes = Pipes.of(result, lerp(reach, reach_for(result), m.cue("nearer", 1.4)))
        pipes.draw(c, rates(result), m.loop(PACKET_SECONDS) if begun else 0, begun)
        title(c, step.trace)
        for level in pipes.limits:
            with c.fade(m.cue("widths", delay=0.5 * PIPES.index(level)) * (1 - m.cue("flow", 0.2))):
                pipes.caption_limit(c, level)
        with c.fade(begun):
            pipes.arithmetic(c, result.compute_busy)
            with c.fade(m.cue("flow", 0.2, 0.2) * (1 - m.cue("verdict"))):
                totals(c, pipes, step)
        with c.fade(m.cue("result")):
            pipes.mark(c, result.bound)
            time = c.text(duration(result.time, 2), (STAGE.left, 290), 80, font="bold", name="time")
            c.text("estimated", time.at(1, 0.62, 24), LARGE, MUTED)
