"""Warp divergence."""

from manim import FadeIn, Write

from model.topic import Sweep
from model.topics import loops
from model.topics.divergence import Run
from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Formula, Rewrite
from scenes.kit.labels import brace, tag
from scenes.kit.layout import STAGE
from scenes.kit.motion import Point, lerp
from scenes.kit.theme import BACKGROUND, DIM, READ
from scenes.pictures.divergence import cheap_branches, dissent, evidence, fork, formulas, lists, one_branch
from scenes.pictures.divergence.cloth import SECOND
from scenes.pictures.divergence.issuing import issuing
from scenes.pictures.divergence.question import switches
from scenes.pictures.divergence.regrouping import regrouping
from scenes.pictures.divergence.turns import taking_turns
from scenes.pictures.divergence.weave import CLOTH, Weave
from video.moment import Moment

OVER_THE_CLOTH = CLOTH.at(0.5, 0, dy=-98)


class WarpDivergence(ChapterScene):
    """What a warp pays when its lanes disagree, when that matters, and how to pay less."""

    @painted("two-groups")
    def two_warps(self, c: Canvas, m: Moment) -> None:
        """One warp's lanes all walk down one path, and the other's split."""
        fork.forks(c, m)

    @painted("race")
    def racing(self, c: Canvas, m: Moment) -> None:
        """The same work for every thread takes one warp twice as long."""
        fork.race(c, m)

    @painted("issue")
    def one_for_all(self, c: Canvas, m: Moment) -> None:
        """Every instruction goes to the whole warp."""
        issuing(c, m)

    @painted("test", "first-path", "masked", "second-path", "rejoin")
    def both_paths(self, c: Canvas, m: Moment) -> None:
        """A split warp issues each path in turn, under its active mask."""
        one_branch.taking_both(c, m)

    @painted("efficiency")
    def lit_area(self, c: Canvas, m: Moment) -> None:
        """The lit cells, within all the cells."""
        one_branch.lit_share(c, m)

    @animated("efficiency")
    def the_efficiency(self) -> None:
        """The two areas leave the picture, and their fraction is the efficiency."""
        result, area = self.trace("below", Run).result, one_branch.AREA
        self._share(
            formulas.share_in_words("lit", "whole", (1520, 350)),
            formulas.share_in_figures(result.active_slots, result.slots, (1520, 570), "share"),
            {"top": ("t-working", area.at(0.2, 0.3)), "bottom": ("t-slots", area.at(1, 0.5))},
            "t-share",
        )

    @painted("one-lane", "more-lanes")
    def changing_sides(self, c: Canvas, m: Moment) -> None:
        """Lanes change sides one by one, and the count stays on a plateau."""
        step = m.step("dissent", Sweep[Run])
        result = (step.after if step.t > 0.5 else step.before).result
        dissent.opening_paths(c, step, m.during("jumps", "just-one", 0.3))
        with c.appear(m.cue("none")):
            verb = "says" if result.otherwise_lanes == 1 else "say"
            saying = f"{plural(result.otherwise_lanes, 'lane')} {verb} no"
            c.text(saying, (STAGE.left, 160), 44, SECOND, name="saying-no")
        c.text(f"{result.issued} issued", dissent.PLOT.at(0, 0, -16, -110), 72, font="bold", name="issued")
        dissent.plateau(c, step)

    @painted("sum", "sum-here")
    def adding_paths(self, c: Canvas, m: Moment) -> None:
        """Each part of the code lights as it is added."""
        run = m.trace("rule", Run)
        test = " ".join(run.params.condition.split())
        weave = Weave(run.result)
        weave.program(c, test)
        weave.tokens(c)
        weave.cloth(c, run.result.issued)
        weave.skipped(c)
        for term, parts in formulas.PARTS.items():
            added, colour = m.cue(f"t-{term}"), formulas.COLOURS[term]
            for box in (box for box in map(weave.band, parts) if box.height):
                c.rect(box.inset(-1), BACKGROUND, radius=0, opacity=lerp(1 - DIM, 0, added))
                brace(c, box.at(1, 0, 24, 2), box.at(1, 1, 24, -2), colour, drawn=added)
                words = ("always",) if term == "common" else ("if any lane", "takes it")
                for line, each in enumerate(words if box.height > 2 * READ else words[:1]):
                    with c.appear(added):
                        c.text(
                            each, box.at(1, 0.5, 42, 44 * line - 22 * (box.height > 2 * READ)), READ, colour
                        )
        if not weave.to_scale:
            tag(c, "not to scale", (STAGE.left, 200))

    @animated("sum", "sum-here")
    def the_rule(self) -> None:
        """Each band's symbol rises into the sum, which turns into this warp's figures."""
        run = self.trace("rule", Run)
        size = 68 if run.result.issued < 10**4 else 48
        rule, weave = formulas.sum_in_symbols(OVER_THE_CLOTH, size), Weave(run.result)
        self.wait(self.seconds_until("t-common") / 3)  # while the last picture's read-outs leave
        self.play(Write(rule.without(*formulas.PARTS)), run_time=self.seconds_until("t-common") / 2)
        for term, parts in formulas.PARTS.items():
            self.wait_for(f"t-{term}")
            self.play(rule.arriving(term, weave.band(parts[0]).centre, scale=1))
        self.wait_for("figures")
        worked = formulas.sum_in_figures(run, OVER_THE_CLOTH, size)
        self.play(Rewrite(rule, worked), run_time=min(1, self.seconds_until("t-answer")))
        self.wait_for("t-answer")
        self.play(worked.light("answer"))

    @painted("short")
    def predication(self, c: Canvas, m: Moment) -> None:
        """A short branch becomes two guarded instructions, issued even when the lanes agree."""
        cheap_branches.predicated(c, m)

    @painted("guard")
    def the_guard(self, c: Canvas, m: Moment) -> None:
        """Of all an array's warps, only the last one splits."""
        cheap_branches.guarded(c, m)

    @painted("loops", "loop-cost")
    def uneven_loop(self, c: Canvas, m: Moment) -> None:
        """Lanes drop out of a loop; then their steps level out to the mean."""
        lists.one_loop(c, m)

    @animated("loop-cost")
    def mean_over_max(self) -> None:
        """The two levels leave the picture, and their fraction is the efficiency."""
        run = self.trace("lists", loops.Run)
        loop = run.result.loops[0]
        deepest, mean = (lists.depth(run, lists.ONE_WARP, each).at(1, 1) for each in (loop.trips, loop.mean))
        self._share(
            formulas.share_in_words("mean", "max", (1580, 410)),
            formulas.share_in_figures(loop.mean, loop.trips, (1580, 750), "loop"),
            {"bottom": ("t-max", deepest), "top": ("t-mean", mean)},
            "t-ratio",
        )

    @painted("mixed", "regroup", "grouped")
    def sorting(self, c: Canvas, m: Moment) -> None:
        """Two warps trade jobs, until one has the quick ones and the other the slow."""
        lists.sorting(c, m)

    @painted("many-counters", "same-sum")
    def volta(self, c: Canvas, m: Moment) -> None:
        """The two paths take turns, so a lane that reads another's number must wait for it."""
        taking_turns(c, m)

    @painted("two-switches", "cases-present")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """Two switches share out the same work, and put different numbers of cases in a warp."""
        switches(c, m)

    @painted("timed-branch")
    def a_timed_branch(self, c: Canvas, m: Moment) -> None:
        """The opening puzzle, measured."""
        evidence.timed_branch(c, m)

    @painted("timed-loop")
    def a_timed_loop(self, c: Canvas, m: Moment) -> None:
        """Uneven loops measured before and after sorting, and the sort itself."""
        evidence.timed_loop(c, m)

    @painted("waiting")
    def in_proportion(self, c: Canvas, m: Moment) -> None:
        """The roof comes down, and a kernel on the slope stays where it was."""
        evidence.lowered_roof(c, m)

    @painted("summary", "next")
    def recap(self, c: Canvas, m: Moment) -> None:
        """Even and odd items part company, and their reads spread out."""
        regrouping(c, m)

    def _share(
        self, words: Formula, worked: Formula, sources: dict[str, tuple[str, Point]], cue: str
    ) -> None:
        """Each of the fraction's terms comes from its place in the picture, on its own cue."""
        for term, (said, source) in sources.items():
            self.wait_for(said)
            self.play(words.arriving(term, source, scale=1), run_time=0.7)
        self.play(FadeIn(words.without(*sources)), run_time=0.3)
        self.wait_for(cue)
        self.play(Rewrite(words, worked, keep=True))
        self.play(worked.light("answer"))
