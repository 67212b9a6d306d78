"""One warp's access to global memory, for any stride, index, offset or element size."""

from manim import FadeIn

from model.topics.coalescing import Run
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.emphasis import outline
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.own_code import OwnCode, element
from scenes.kit.theme import ACTIVE, BACKGROUND, HBM, INK, MUTED, READ, SMALL, STALL
from scenes.pictures.coalescing import formulas
from scenes.pictures.coalescing.warp_load import WarpLoad, inactive
from video.moment import Moment, Step

ABOVE_LANES = 140  # room for a fraction


class CoalescingClip(ChapterScene):
    """The sectors that one warp's load fetches, or its store writes."""

    @painted("which-warp")
    def which_warp(self, c: Canvas, m: Moment) -> None:
        """The code in full, and the warp within its block."""
        _own_code(m.trace("load", Run)).page(c, m.ramp("the-warp", 1.2))

    @painted("parts", "question", "ask", "fetch", "verdict", "other-parts", "unaligned")
    def load(self, c: Canvas, m: Moment) -> None:
        """The lanes' requests fall into sectors, which then fly to the pile."""
        step = m.step("load", Run)
        result = step.trace.result
        load, y = _code_and_layout(c, step.trace)
        load.furniture(c, memory="")
        load.wall.addresses(c)
        load.play(c, step)
        outline(c, load.warp.box, m.during("lanes", "sector"))
        with c.fade(m.during("sector", "ask")):
            first = load.wall.sector(load.wall.lines[0] * result.sectors_per_line)
            outline(c, first)
            c.text(f"one sector: {result.sector_bytes} bytes", first.at(0, 0, dy=-40), READ)
        with c.fade(m.cue("ask")):
            load.counter(c, step.before.sectors)
        _latest_request(c, step, load.warp.box._replace(top=y, height=0))
        if not load.wall.unbroken:
            c.text(
                "untouched lines are left out",
                load.wall.box.at(1, 0, dy=-24),
                SMALL,
                MUTED,
                "right",
                plate=BACKGROUND,
            )
        outline(c, load.piled(result.sectors), m.during("result", "share"))
        if not result.elements_aligned:
            with c.appear(m.cue("warning")):
                tag(c, f"{step.trace.params.access}s are not aligned to their size", (STAGE.left, y), STALL)

    @animated("verdict", "other-parts", "unaligned")
    def its_efficiency(self) -> None:
        """The bytes fetched rise from the pile and the bytes wanted from the warp, to make a fraction."""
        run = self.trace("load", Run)
        load, y = _code_and_layout(Canvas(), run)
        share = formulas.in_figures(run.result, (load.warp.box.right, y))
        self.wait_for("result")
        self.play(
            FadeIn(share.without("useful", "fetched", "gives", "share")),
            share.arriving("fetched", load.place(run.result.sectors - 1).centre, scale=1),
        )
        self.wait_for("uses")
        self.play(share.arriving("useful", load.warp.box.centre, scale=1), run_time=0.7)
        self.wait_for("share")
        self.play(FadeIn(share.term("gives", "share")), run_time=0.4)
        self.play(share.light("share"))


def _code_and_layout(c: Canvas, run: Run) -> tuple[WarpLoad, float]:
    """Draws the code. Returns the layout below it, and the height of the free line between the two."""
    top = _own_code(run).header(c).bottom
    return WarpLoad.of(run.result, top=top + ABOVE_LANES)._replace(ties=0), top + ABOVE_LANES / 2


def _latest_request(c: Canvas, step: Step[Run], line: Box) -> None:
    """Where the newest request went."""
    state, result = step.after if step.after.phase == "request" else step.before, step.trace.result
    if state.lane is not None:
        request = result.requests[state.requests - 1]
        sectors = " and ".join(number(result.fetches[place].sector) for place in request.sectors)
        spans = [(f"lane {request.lane}", ACTIVE), (f"  →  byte {number(request.address)}  →  ", INK)]
        c.text([*spans, (f"sector {sectors}", HBM)], line.at(0, 0), READ, within=line.width, name="read-out")


def _own_code(run: Run) -> OwnCode:
    params, result = run.params, run.result
    part = f"first {result.load_bytes} of " * (result.loads > 1)
    remarks = {
        "store": params.access == "store",
        f"{part}{plural(params.elem_bytes, 'byte')} each": True,
        f"starting at byte {number(params.offset)}": params.offset,
        f"{plural(len(inactive(result)), 'lane')} inactive": inactive(result),
    }
    code = element(params.index or f"lane * {params.stride}")
    return OwnCode.of(result.place, code, remarks, HBM, params.active)
