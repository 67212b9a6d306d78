"""Memory coalescing."""

from manim import DOWN, PI, RIGHT, FadeIn, Rotate, Write

from model.hardware.measurements import Measurement, Row
from model.topic import Sweep
from model.topics.coalescing import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.emphasis import outline
from scenes.kit.formula import Rewrite
from scenes.kit.grid import Grid
from scenes.kit.labels import countdown, credit
from scenes.kit.layout import STAGE, Box, zoom
from scenes.kit.mobjects import drawing, label, point
from scenes.kit.motion import lerp
from scenes.kit.theme import ACTIVE, BACKGROUND, HBM, INK, LARGE
from scenes.pictures.coalescing import block_cut, formulas, matrix_reads, one_sector, stride_charts
from scenes.pictures.coalescing.captioned_load import code, nearest, played, remark, swept
from scenes.pictures.coalescing.loads_in_flight import loads_in_flight
from scenes.pictures.coalescing.point_fields import first_points, point_fields
from scenes.pictures.coalescing.sector_pile import crate, pile_place
from scenes.pictures.coalescing.wall_tour import close_view, first_lanes, wall_tour
from scenes.pictures.coalescing.warp_load import WarpLoad
from video.moment import Moment

BILL = Box(STAGE.left, 220, 660, 700)  # the pile, enlarged
SMALL_MATRIX = Grid(Box(200, 250, 620, 620), 6, 6, 10)
TRANSPOSED_BY = 900  # how far to the right the result lies


class Coalescing(ChapterScene):
    """Why a load costs the sectors that it touches, not the floats that it wants."""

    @painted("two-reads", "race")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """A row and a column side by side, each with the pile that comes down its pipe."""
        matrix_reads.race(c, m)

    @painted("one-float", "whole-sector")
    def a_whole_sector(self, c: Canvas, m: Moment) -> None:
        """A thread asks for one float, and its whole sector makes the trip."""
        one_sector.fetched(c, m, m.trace("column", Run).result.fetches[0].used)

    @painted("warp", "wall")
    def warp_over_memory(self, c: Canvas, m: Moment) -> None:
        """A warp above a wall of memory, with a float, a sector and a line picked out."""
        code(c, "neighbours")
        wall_tour(c, m, m.trace("row", Run).result)

    @painted("row-first", "row-rest", "row-fetch")
    def neighbours(self, c: Canvas, m: Moment) -> None:
        """From close by, two lanes share a sector. Then the whole warp does, and nothing is wasted."""
        step, slow = m.step("row", Run), m.fact("slow", int)
        load, close = WarpLoad.of(step.trace.result), m.cue("row-first", 1.4, 0.5) - m.cue("row-rest", 1.2)
        with c.camera(zoom(STAGE, close_view(load), close)):
            load.furniture(c)
            load.play(c, step, slow)
            first_lanes(c, load, slow)
        code(c, "neighbours")
        load.counter(c, step.before.sectors)
        with c.appear(m.cue("named")):
            remark(c, "coalesced", ACTIVE, "verdict")

    @painted("stride-ask", "stride-fetch")
    def a_stride(self, c: Canvas, m: Moment) -> None:
        """A strided load, whose gaps are fetched too."""
        step = m.step("strided", Run)
        code(c, "stride")
        load = played(c, step, ties=0.2)
        for request in step.trace.result.requests[step.before.requests :]:
            cell = next(load.wall.pieces(request.address, step.trace.result.load_bytes))
            c.rect(
                cell, stroke=ACTIVE, thickness=3, opacity=m.cue("stride-ask", delay=0.5 + request.lane / 20)
            )
        with c.appear(m.cue("a-stride")):
            remark(c, f"stride = {number(step.trace.params.stride)}", name="stride")

    @painted("rule", "rule-here")
    def the_bill(self, c: Canvas, m: Moment) -> None:
        """The pile, enlarged. Its wanted bytes slide together, to show their share."""
        result = m.trace("strided", Run).result
        for level, fetch in enumerate(result.fetches):
            place = pile_place(BILL, level, result.sectors)
            crate(c, place, fetch.used, f"pile:{level}", packed=m.cue("t-useful", 1.2))
        with c.appear(m.cue("t-sectors")):
            words = f"{result.sectors} × {result.sector_bytes} bytes fetched"
            c.text(words, BILL.at(0.5, 0, dy=-50), LARGE, HBM, "centre", font="bold", name="bill")

    @animated("rule", "rule-here")
    def the_rule(self) -> None:
        """Efficiency as a fraction that grows out of the pile, in words and then in figures."""
        result, rule = self.trace("strided", Run).result, formulas.efficiency()
        self.wait_for("t-share")
        self.play(Write(rule.without("useful", "sectors", "each")), run_time=0.5)
        for term, source in (("useful", BILL.at(0.1, 0.5)), ("sectors", BILL.at(0.5, 0))):
            self.wait_for(f"t-{term}")
            self.play(rule.arriving(term, source, scale=1), run_time=0.8)
        self.wait_for("t-size")
        self.play(rule.arriving("each", BILL.at(0.8, 0), scale=1), run_time=0.8)
        worked, answer = formulas.worked(result), formulas.answered(result)
        self.wait_for("figures")
        self.play(Rewrite(rule, worked, keep=True))
        self.wait_for("paid")
        answer.term("gives", "share").set_opacity(0)
        self.play(Rewrite(worked, answer))
        self.wait_for("rated")
        self.play(answer.term("gives", "share").animate.set_opacity(1), run_time=0.5)
        self.play(answer.light("share"))

    @painted("wider", "floor")
    def wider_strides(self, c: Canvas, m: Moment) -> None:
        """The pile grows with the stride, until each lane has a sector to itself."""
        step = m.step("strides", Sweep[Run])
        code(c, "stride")
        load = swept(c, step, ties=0)
        remark(c, f"stride = {nearest(step).params.stride}", name="stride")
        outline(c, load.wall.sector(0), m.during("one-in", "further"))
        outline(c, load.warp.box, m.cue("all-alone"))

    @painted("count", "per-request")
    def every_pile(self, c: Canvas, m: Moment) -> None:
        """The piles of several strides, side by side."""
        stride_charts.piles(c, m, m.trace("doublings", Sweep[Run]).states)

    @animated("count", "per-request")
    def the_count(self) -> None:
        """The first pile gives the formula its slope, and the tallest its limit."""
        runs = self.trace("doublings", Sweep[Run]).states
        rising, capped = (formulas.sector_count(runs[0].result, each) for each in (False, True))
        first, tallest = (point(stride_charts.pile_top(runs, place).centre) for place in (0, 3))
        self.wait_for("t-slope")
        self.play(Write(rising.without("slope")), FadeIn(rising.term("slope"), target_position=first))
        self.wait_for("t-cap")
        capped.term("cap").set_opacity(0)
        self.play(Rewrite(rising, capped), run_time=0.7)
        cap = capped.term("cap")
        self.play(FadeIn(cap.copy().set_opacity(1), target_position=tallest), run_time=0.8)

    @painted("shift")
    def misaligned(self, c: Canvas, m: Moment) -> None:
        """The read slides along by one float, and tips into one more sector."""
        step = m.step("shifts", Sweep[Run])
        code(c, "shift" if m.passed("nudge") else "neighbours")
        load = swept(c, step)
        extra = load.wall.sector(nearest(step).result.fetches[-1].sector)
        outline(c, extra, m.cue("spill"))
        with c.appear(m.cue("spill")):
            c.text("one more sector", extra.at(0, 1, 10, 56), LARGE, INK, font="bold", plate=BACKGROUND)

    @painted("order")
    def any_order(self, c: Canvas, m: Moment) -> None:
        """The lanes cross over to read backwards, and touch the same sectors."""
        code(c, "reversed" if m.passed("reverse") else "neighbours")
        swept(c, m.step("orders", Sweep[Run]), ties=0.9)
        with c.appear(m.cue("reverse", delay=3)):
            remark(c, "the same sectors", name="reversed")

    @painted("wide")
    def a_vector_load(self, c: Canvas, m: Moment) -> None:
        """Wider elements make a taller pile, with no waste in it."""
        step = m.step("vector", Sweep[Run])
        code(c, "vector" if m.passed("vectors") else "neighbours")
        load, result = swept(c, step, ties=0), nearest(step).result
        with c.appear(m.cue("its-name")):
            remark(c, "vector load", ACTIVE)
        with c.appear(m.cue("vectors", delay=2.4)):
            last = next(load.wall.pieces(result.requests[-1].address, result.load_bytes))
            outline(c, last)
            text = f"one lane: {result.load_bytes} bytes"
            c.text(
                text,
                last.at(1, 1, -10, 56),
                LARGE,
                INK,
                "right",
                font="bold",
                plate=BACKGROUND,
                name="element",
            )
        outline(c, load.piled(result.sectors), m.cue("solid"))

    @painted("in-flight")
    def filling_the_pipe(self, c: Canvas, m: Moment) -> None:
        """The same warps fill a pipe with vector loads, and leave it mostly empty without."""
        loads_in_flight(c, m, m.trace("vector", Sweep[Run]).states)

    @painted("stores")
    def scattering(self, c: Canvas, m: Moment) -> None:
        """A strided store, which touches a sector for each lane."""
        step = m.step("scatter", Run)
        code(c, "store")
        played(c, step, ties=0)
        remark(c, f"stride = {step.trace.params.stride}", name="stride")

    @painted("cut")
    def cutting_a_block(self, c: Canvas, m: Moment) -> None:
        """A small block is counted row by row, and its rows pair up into warps."""
        block_cut.cut_into_warps(c, m, [run.result.place for run in m.trace("warps", Sweep[Run]).states])

    @painted("lie")
    def a_wide_block(self, c: Canvas, m: Moment) -> None:
        """In a block as wide as a warp, each row is one."""
        block_cut.a_row_is_a_warp(c, m, m.fact("lanes", int))

    @painted("column-ask", "column-fetch")
    def down_a_column(self, c: Canvas, m: Moment) -> None:
        """Each lane takes its own row of a matrix, and so its own sector."""
        code(c, "first-column")
        step = m.step("column", Run)
        wall = played(c, step, ties=0).wall
        row = m.cue("stored", 3) * (len(wall.lines) - 1)
        outline(c, wall.box.cell(row, 0, len(wall.lines), 1, 3).inset(0, 2), m.during("stored", "column-go"))
        with c.appear(m.cue("own-row")):
            remark(c, f"stride = {step.trace.params.stride}", name="stride")

    @painted("limits", "next-door")
    def in_the_cache(self, c: Canvas, m: Moment) -> None:
        """Fetched sectors in a cache, where later loads may find their spare bytes."""
        code(c, "column")
        remark(c, "x picks the row")
        matrix_reads.next_door(c, m, m.trace("column", Run).result)

    @painted("cached")
    def hits_take_time(self, c: Canvas, m: Moment) -> None:
        """A row and a column, timed when both are in the cache."""
        stride_charts.cycles_in_the_cache(c, m, m.fact("hits", Measurement))

    @painted("swap")
    def along_a_row(self, c: Canvas, m: Moment) -> None:
        """The indices swap, and the warp turns to lie along a row."""
        code(c, "row" if m.passed("swap-code") else "column")
        load = swept(c, m.step("turned", Sweep[Run]), ties=0.3)
        with c.appear(m.cue("swap-code")):
            remark(c, "x picks the column")
        outline(c, load.piled(m.trace("row", Run).result.sectors), m.cue("few"))
        with c.appear(m.cue("moral")):
            at = load.wall.box.centre
            c.text("the last index follows x", at, 72, ACTIVE, "centre", font="bold", plate=BACKGROUND)
        with c.appear(m.cue("contiguous")):
            at = load.wall.box.at(0.5, 0.5, dy=110)
            c.text("contiguous: stored row after row", at, LARGE, INK, "centre", plate=BACKGROUND)

    @painted("question")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """The struct, the line that reads it, and the first few points, with no sectors marked."""
        code(c, "point", STAGE.at(0, 0, dy=10), 44, "struct")
        with c.appear(m.cue("first-field")):
            code(c, "points", STAGE.at(0.54, 0, dy=10), 44)
        first_points(c, m.trace("guess", Run), m.ramp("fields", 1.6), m.ramp("first-field", 1.6))
        with c.appear(m.cue("how-many")):
            c.text("How many sectors?", (STAGE.left, 820), 84, INK, font="bold")
        countdown(c, m, "think", (1740, 820))

    @painted("answer")
    def array_of_structs(self, c: Canvas, m: Moment) -> None:
        """The points in memory, with the warp's requests on every first field."""
        step = m.step("guess", Run)
        code(c, "points")
        point_fields(c, played(c, step, ties=0).wall, step.trace, step.before.requests)
        with c.appear(m.cue("structs")):
            remark(c, "array of structs")

    @painted("separate")
    def struct_of_arrays(self, c: Canvas, m: Moment) -> None:
        """Each field moves to its own array, and the pile shrinks."""
        code(c, "separate" if m.passed("apart") else "points")
        step, guess = m.step("split", Sweep[Run]), m.trace("guess", Run)
        point_fields(c, swept(c, step, ties=0).wall, guess, guess.result.lanes, step.at + step.eased)
        remark(c, "struct of arrays" if m.passed("apart") else "array of structs")

    @painted("measured", "best-case")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The bandwidth that the rule leaves at each stride, filled in by a measurement."""
        runs, rows = m.trace("doublings", Sweep[Run]).states, m.fact("stride_rows", tuple[Row, ...])
        stride_charts.bandwidths(c, m, runs, rows)
        credit(c, f"Measured: {m.fact('stride_credit', str)}")

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The opening puzzle again, with its sectors showing."""
        matrix_reads.summary(c, m)

    @animated("transpose")
    def turning_over(self) -> None:
        """A copy of a small matrix turns over about its diagonal."""
        matrix = drawing(_shaded_rows)
        turned, (left, top) = matrix.copy(), SMALL_MATRIX.box.at(0.5, 0, dy=-64)
        self.add(matrix, label("a matrix", (left, top), 56, HBM))
        self.wait(0.6)
        self.play(turned.animate.shift(TRANSPOSED_BY / 100 * RIGHT), run_time=1.2)
        self.wait_for("flip")
        name = label("its transpose", (left + TRANSPOSED_BY, top), 56, HBM, font="bold")
        self.play(Rotate(turned, PI, axis=RIGHT + DOWN), FadeIn(name), run_time=2.4)

    @painted("both")
    def no_good_way(self, c: Canvas, m: Moment) -> None:
        """Either the read or the write goes down a column."""
        matrix_reads.either_way(c, m)


def _shaded_rows(c: Canvas) -> None:
    side = int(SMALL_MATRIX.rows)
    for row in range(side):
        colour = HBM.tint(lerp(0.85, 0.25, row / (side - 1))) if row else ACTIVE
        SMALL_MATRIX.light(c, ((row, column) for column in range(side)), colour)
