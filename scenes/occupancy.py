"""Occupancy and hiding latency."""

from model.topics import latency, occupancy
from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.equation import Item, Term, equation
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import part
from scenes.kit.theme import COMPUTE, HBM, INK, PANEL, REGISTER, STALL
from scenes.pictures.occupancy import (
    formulas,
    occupancy_curve,
    recap,
    sm_tanks,
    warp_pipe,
)
from scenes.pictures.occupancy.enough_warps import warps_joining
from scenes.pictures.occupancy.full_sm import HEADLINE, SLOTS, empty_sm, full_sm
from scenes.pictures.occupancy.register_stairs import staircase
from scenes.pictures.occupancy.sm_tanks import TANKS, Tanks, block_card, blocks_landed
from scenes.pictures.occupancy.spill import spill
from scenes.pictures.occupancy.stall_on_use import stall_on_use, store_and_go
from scenes.pictures.occupancy.two_loads import two_loads
from video.moment import Moment

TWO_LOADS = Box(180, 480, 1660, 310)


class Occupancy(ChapterScene):
    """What limits the warps on an SM, and how many it takes to hide the wait for memory."""

    @painted("threads", "one-more", "slots")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """An SM's threads: one more register each, and half of them go."""
        full_sm(c, m)
        with c.appear(m.cue("named-occupancy")):
            c.text("occupancy", HEADLINE, 72, INK, "centre", font="bold")

    @animated("slots")
    def share_of_slots(self) -> None:
        """The slots, and the warps in them, become a fraction."""
        formulas.share_of_slots(self, self.trace("after", occupancy.Run).result)

    @painted("a-block", "its-needs", "first-block", "more-blocks", "no-room", "least")
    def blocks_landing(self, c: Canvas, m: Moment) -> None:
        """The SM's slots become the first of its tanks. Blocks pour in, until one would overflow."""
        step = m.step("kernel", occupancy.Run)
        result, tanks = step.trace.result, Tanks(TANKS, step.trace.result)
        shrunk = m.cue("tanks", 1.4)
        shown = dict.fromkeys(sm_tanks.COLOURS, m.cue("tanks", delay=1.2))
        shown |= {resource: m.cue(f"has-{resource}") for resource in ("registers", "smem")}
        shown |= dict.fromkeys(("blocks", "barriers"), m.cue("draws"))
        with c.fade(1 - shown["warps"]):
            empty_sm(c, result, SLOTS.towards(tanks.tank("warps"), shrunk))
        named = {resource: m.cue(f"c-{resource}") for resource in ("warps", "registers", "smem", "blocks")}
        with c.appear(m.cue("draws") * part(shrunk, 0.9, 1)):
            block_card(c, step.trace, named)
        tanks.play(c, step, shown)
        for (resource, lit), following in zip(
            named.items(), [*named.values(), m.cue("lands")][1:], strict=True
        ):
            rim, colour = tanks.tank(resource).inset(-sm_tanks.RIM), sm_tanks.COLOURS[resource]
            c.rect(rim, stroke=colour, thickness=10, radius=10, opacity=lit * (1 - following))
        with c.fade(1 - m.cue("lands")):
            c.text("What one SM has", sm_tanks.VERDICT, 56, INK, "centre", font="bold")
        with c.fade(1 - m.cue("least")):
            tanks.refuse(c, m.ramp("refused", 2.4))
        with c.appear(m.during("ran-out", "least")):
            sm_tanks.ran_out(c, result)
        with c.appear(m.cue("lands")):
            blocks_landed(c, step.before)
        tanks.allowances(c, m.ramp("rounded", 0.9), m.cue("t-min"))
        with c.appear(m.cue("t-min")):
            _least(c, result)
        tanks.outline_limiters(c, m.cue("named-limiter"))
        with c.appear(m.cue("named-limiter")):
            for resource in result.limiters:
                c.text(
                    "limiter",
                    tanks.tank(resource).centre,
                    40,
                    STALL,
                    "centre",
                    font="bold",
                    plate=PANEL,
                    name=f"limiter:{resource}",
                )

    @painted("climb", "edge", "pushed-out", "small-blocks")
    def stairs(self, c: Canvas, m: Moment) -> None:
        """Occupancy falls in steps as the blocks swell in the pool of registers."""
        staircase(c, m)

    @painted("compiler", "spill")
    def spilling(self, c: Canvas, m: Moment) -> None:
        """The compiler is held to fewer registers, and a value goes out to memory."""
        spill(c, m)

    @painted("far")
    def far_away(self, c: Canvas, m: Moment) -> None:
        """A warp carries on past its load, and stalls where it uses the number."""
        stall_on_use(c, m)

    @painted("saturated")
    def more_warps(self, c: Canvas, m: Moment) -> None:
        """Warps join until no cycle is idle."""
        warps_joining(c, m)

    @painted("true-scale", "one-load", "left-with")
    def streaming(self, c: Canvas, m: Moment) -> None:
        """An SM's warps keep its share of main memory's pipe full."""
        warp_pipe.sharing_the_pipe(c, m)

    @painted("measured")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """Speed rises with occupancy, ever more slowly."""
        occupancy_curve.reading_kernel(c, m)

    @painted("two-loads", "closed")
    def overlapping(self, c: Canvas, m: Moment) -> None:
        """A second load slides back in time, so that the two waits overlap."""
        colours = {"x[i]": HBM, "x[i + step]": HBM, "work": COMPUTE, "a": REGISTER, "b": REGISTER}
        lines = listing("occupancy.cu", "two-loads")
        active = lit_line(m, lines, "double a", {"load-b": "double b", "use-both": "sum +="})
        code_panel(c, lines, (TWO_LOADS.left, 160), colours, active=active, lit=m.cue("load-a"), size=46)
        single, paired = m.trace("alone", latency.Run), m.trace("in_pairs", latency.Run)
        two_loads(c, TWO_LOADS, single, paired, m.cue("overlap", 2.4), m.cue("to-land"))
        with c.appear(m.cue("named-ilp")):
            for words, y in (("instruction-level", 230), ("parallelism", 300)):
                c.text(words, (STAGE.right, y), 52, INK, "right", font="bold")
        with c.appear(m.cue("worth-it")):
            c.text(
                "more registers, fewer waits", TWO_LOADS.at(1, 0.23, -30), 44, REGISTER, "right", font="bold"
            )
        tag(c, "a sketch: real waits are far longer", STAGE.at(1, 1, dy=-26), anchor="right")

    @painted("stores")
    def storing(self, c: Canvas, m: Moment) -> None:
        """A store travels while its warp carries on."""
        store_and_go(c, m)

    @painted("how-few", "bend", "no-loss", "one-curve", "rule-of-thumb")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """A kernel that moves three numbers needs a third of the warps."""
        occupancy_curve.two_kernels(c, m)

    @painted("summary")
    def summing_up(self, c: Canvas, m: Moment) -> None:
        """The tanks that decide what fits, beside the pipe that decides what is needed."""
        recap.what_fits(c, m)

    @painted("next")
    def onward(self, c: Canvas, m: Moment) -> None:
        """A few large blocks take all the registers and shared memory."""
        recap.spending_it(c, m)


def _least(c: Canvas, result: occupancy.Result) -> None:
    """The smallest of what the tanks allow, each in its tank's colour."""
    allowed: list[Item] = []
    for limit in result.limits:
        if limit.blocks is not None:
            colour = sm_tanks.COLOURS[limit.resource]
            allowed += [",", Term(str(limit.blocks), colour, name=f"least:{limit.resource}")]
    answer = Term(plural(result.blocks, "block"), name="least:answer")
    equation(c, ["min(", *allowed[1:], ")", "=", answer], sm_tanks.VERDICT, 64)
