"""One warp at a branch, for any condition and paths of any length."""

import re

from manim import FadeIn, FadeOut

from model.topics.divergence import Run
from narration.figures import percent, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.labels import counter, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.own_code import OwnCode, as_typed
from scenes.kit.theme import ACTIVE, MUTED, STALL
from scenes.pictures.divergence import formulas
from scenes.pictures.divergence.cloth import SECOND
from scenes.pictures.divergence.weave import CLOTH, Weave, issued_so_far
from video.moment import Moment

ABOVE_CLOTH = 116
MOST_WARPS = 2


class DivergenceClip(ChapterScene):
    """What one branch costs one warp."""

    @painted("which-warp")
    def which_warp(self, c: Canvas, m: Moment) -> None:
        """The code in full, and the warp within its block."""
        _own_code(m.trace("branch", Run)).page(c, m.ramp("the-warp", 1.2))

    @painted("question", "run", "verdict", "short-path", "other-warps")
    def branch(self, c: Canvas, m: Moment) -> None:
        """The lanes vote on the test, and the warp issues each path that is taken."""
        step = m.step("branch", Run)
        result = step.trace.result
        weave = Weave(result, _under_the_test(c, step.trace))
        weave.program(c, "test", weave.newest(step), named=False)
        weave.cloth(c, issued_so_far(step))
        weave.tokens(c, m.ramp("vote", 1.4))
        with c.appear(m.during("ask", "share")):
            weave.counter(c, step.before.issued)
        with c.appear(m.cue("share", delay=0.4)):
            at = STAGE.right, weave.box.centre[1] - 30
            counter(c, percent(result.efficiency), "efficiency", at, size=68, name="efficiency")
        with c.fade(m.cue("run")):
            weave.skipped(c, "short: may be predicated" if m.says("short") and m.passed("short") else "")
        with c.fade(1 - m.cue("result", 0.3)):
            weave.number(c)
        y = weave.box.top - ABOVE_CLOTH / 2 - 14
        with c.appear(m.cue("vote")):
            votes = [
                (f"{result.then_lanes} yes", ACTIVE),
                (", ", MUTED),
                (f"{result.otherwise_lanes} no", SECOND),
            ]
            c.text(votes, (STAGE.left, y), 40, font="bold", name="votes")
        if not weave.to_scale:
            tag(c, "not to scale", (STAGE.right, y), anchor="right")
        with c.appear(m.cue("split", delay=0.3)):
            others = [f"warp {each.warp}: {each.then_lanes} yes" for each in result.split_warps[:MOST_WARPS]]
            more = ", …" * (len(result.split_warps) > MOST_WARPS)
            c.text(
                ", ".join(others) + more,
                (CLOTH.centre[0], y - 6),
                36,
                STALL,
                "centre",
                font="bold",
                name="other-warps",
            )

    @animated("verdict", "short-path", "other-warps")
    def the_sum(self) -> None:
        """Each band's count rises into the sum."""
        run = self.trace("branch", Run)
        weave = Weave(run.result, _under_the_test(Canvas(), run))
        size = 48 if run.result.issued < 10**5 else 40
        total = formulas.sum_in_figures(run, weave.box.at(0.5, 0, dy=-ABOVE_CLOTH / 2 - 18), size)
        self.wait_for("result")
        self.wait(0.2)  # while the lanes' numbers leave
        self.play(
            *(
                total.arriving(term, weave.band(parts[0]).centre, scale=1)
                for term, parts in formulas.PARTS.items()
            ),
            FadeIn(total.without(*formulas.PARTS)),
            run_time=0.8,
        )
        self.play(total.light("answer"))
        if self.says("split"):
            self.wait_for("split")
            self.play(FadeOut(total), run_time=0.3)


def _under_the_test(c: Canvas, run: Run) -> Box:
    """Writes the test, which may take several lines, and returns the room left for the slots."""
    top = _own_code(run).header(c).bottom + ABOVE_CLOTH
    return CLOTH._replace(top=top, height=CLOTH.bottom - top)


def _own_code(run: Run) -> OwnCode:
    params, place = run.params, run.result.place
    named = re.findall(r"\w+", " ".join([params.condition, *(value for _, value in place.defined)]))
    given = set(named) - {name for name, _ in place.defined}
    missing = run.result.lanes - len(place.threads)
    remarks = {
        f"block = {place.block_idx[0]}": "block" in given,
        f"random data, seed {params.seed}": "data" in given,
        f"{plural(missing, 'lane')} with no thread": missing,
    }
    return OwnCode.of(place, f"test = {as_typed(params.condition)};", remarks, ACTIVE)
