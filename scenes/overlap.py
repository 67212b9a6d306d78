"""Overlap, from double buffering to Stream-K."""

from itertools import pairwise

from manim import RIGHT, FadeIn, Write

from model.mechanics.schedule import Span
from model.topics import overlap, pipeline, split_k
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.emphasis import outline
from scenes.kit.formula import Rewrite
from scenes.kit.gantt import Gantt, clock
from scenes.kit.labels import brace, countdown, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import clamp, lerp, stagger
from scenes.kit.theme import COMPUTE, DIM, HBM, INK, LARGE, MATRIX_B, MUTED, READ, REGISTER
from scenes.pictures.overlap import copies, evidence, formulas, loaf, long_pipe, machine, partial_tiles, waves
from scenes.pictures.overlap.sm_rows import ROWS, Rows
from video.moment import Moment, Step

TALL_TIMELINE = Box(250, 540, 1590, 300)
HIGH_TIMELINE = Box(260, 220, 1580, 220)
LOW_TIMELINE = Box(260, 560, 1580, 310)
FIX_UP = 36  # pixels
FOLLOWED = 3  # a tile from the steady state


class Overlap(ChapterScene):
    """How buffers, split-K and Stream-K keep the arithmetic from waiting."""

    @painted("racing", "gaps")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """A real kernel gets faster without doing less."""
        evidence.two_kernels(c, m)

    @painted("machine", "first-tile", "taking-turns")
    def one_buffer(self, c: Canvas, m: Moment) -> None:
        """Tiles pass through one buffer, so loading and computing take turns."""
        step, chart, recorded = m.step("one", overlap.Run), _timeline(m), m.cue("a-timeline", 1.0)
        with c.shift(0, 140 * (1 - recorded)):
            machine.machine(c, step)
            outline(c, machine.BUFFERS, m.during("a-buffer", "a-timeline") + m.cue("same-buffer"))
        with c.appear(clamp(2 * recorded - 1)):
            tag(c, "made-up ticks", STAGE.at(1, 0, dy=30), anchor="right")
            chart.frame(c)
            chart.play(c, step)

    @painted("second-buffer", "swapping")
    def two_buffers(self, c: Canvas, m: Moment) -> None:
        """One buffer fills while the other is used."""
        step, chart = m.step("two", overlap.Run), _timeline(m)
        machine.machine(c, step, m.cue("add-buffer", 0.9))
        chart.frame(c)
        chart.play(c, step)
        with c.appear(m.cue("doubled")):
            c.text("double buffering", (STAGE.right, 160), 56, INK, "right", font="bold")

    @painted("by-registers", "async")
    def past_the_registers(self, c: Canvas, m: Moment) -> None:
        """A tile stops in the registers, and then does not."""
        direct = m.between("direct", "cp-async")
        copies.two_routes(c, m.ramp("to-registers", 1.6), m.ramp("to-buffer", 1.8), direct)
        with c.fade(1 - m.cue("async", 0.4)):
            copies.name_the_steps(c, m)
        copies.name_the_route(c, m.cue("direct"), m.cue("cp-async"))

    @painted("code", "refill")
    def in_code(self, c: Canvas, m: Moment) -> None:
        """Threads step through the double-buffered loop."""
        copies.the_loop(c, m)

    @painted("closing")
    def closing_the_gaps(self, c: Canvas, m: Moment) -> None:
        """The loads slide under the computing as a second stage goes in."""
        chart, closed = _timeline(m, counted="time"), m.cue("close", 3.2)
        runs = [m.trace(name, overlap.Run) for name in ("one", "two")]
        finished = Step(runs[1], len(runs[1].states) - 1, 0)
        machine.machine(c, finished, m.cue("close"), "stage" if m.passed("a-stage") else "buffer")
        outline(c, machine.BUFFERS, m.cue("a-stage"))
        chart.frame(c)
        chart.compare(c, runs, closed)
        with c.appear(m.cue("a-pipeline")):
            c.text("a pipeline", (STAGE.right, 160), 56, INK, "right", font="bold")

    @painted("real-gain")
    def back_to_the_kernel(self, c: Canvas, m: Moment) -> None:
        """The real kernel closes only part of its gap."""
        evidence.what_is_left(c, m)

    @painted("latency", "pace")
    def one_tile(self, c: Canvas, m: Moment) -> None:
        """One tile's whole journey, and then the time between two tiles."""
        run = m.trace("two", overlap.Run)
        length = lerp(m.trace("one", overlap.Run).result.total, run.result.total, m.cue("latency", 1.2))
        chart = machine.timeline(run, length, TALL_TIMELINE)._replace(numbered=False)
        load, compute = _followed(run)
        chart.frame(c, axis=False)
        for span in (load, compute):
            at = chart.x((span.start + span.end) / 2), chart.box.bottom + 44
            with c.fade(m.during("its-load" if span is load else "its-work", "pace")):
                colour = HBM if span is load else COMPUTE
                c.text(plural(round(span.end - span.start, 6), "tick"), at, READ, colour, "centre")
        chart.fill(c, run.result, 0, ahead=DIM)
        with c.fade(1 - m.during("follow", "pace")):
            chart.fill(c, run.result)
        for span, lane in zip((load, compute), chart.lanes, strict=False):
            with c.fade(m.during("follow", "pace")):
                chart.bar(c, chart.place(span), lane, span.tile)
        y = chart.box.top - 20
        with c.fade(m.during("no-shorter", "pace")):
            brace(c, (chart.x(load.start), y), (chart.x(compute.end), y), INK)
            c.line([(chart.x(compute.end), y), chart.place(compute).at(1, 0)], INK, 2.5, dash=8)
            c.text("latency", (chart.x((load.start + compute.end) / 2), y - 36), LARGE, INK, "centre")
        ends, y = [span.end for span in run.result.spans if span.lane == "compute"], chart.box.bottom + 26
        for place, (start, end) in enumerate(pairwise(ends)):
            with c.appear(stagger(m.ramp("finishes", 2), place, len(ends) - 1)):
                brace(c, (chart.x(end) - 4, y), (chart.x(start) + 4, y), INK)
                c.text(number(end - start), (chart.x((start + end) / 2), y + 36), 38, INK, "centre")

    @animated("latency", "pace")
    def the_pace(self) -> None:
        """The two times rise from their bars. Their sum bounds the latency, but no longer the throughput."""
        run = self.trace("two", overlap.Run)
        chart, wait = machine.timeline(run, run.result.total, TALL_TIMELINE), formulas.latency()
        for term, span in zip(("load", "work"), _followed(run), strict=True):
            self.wait_for(f"its-{term}")
            risen = wait.arriving(term, chart.place(span).centre, scale=1)
            self.play(risen, run_time=0.6)
        self.wait_for("no-shorter")
        self.play(Write(wait.without("load", "work")), run_time=0.8)
        summed, slowest = formulas.throughput(False), formulas.throughput(True)
        self.wait_for("t-period")
        self.play(Rewrite(wait, summed, keep=True), run_time=1)
        self.wait_for("t-slowest")
        self.play(Rewrite(summed, slowest), run_time=1.2)
        self.play(Write(formulas.pace(run).next_to(slowest, buff=0.26, coor_mask=RIGHT)), run_time=0.7)

    @painted("far-away")
    def a_long_pipe(self, c: Canvas, m: Moment) -> None:
        """One load at a time leaves a long pipe mostly empty."""
        run, pour = m.trace("singly", pipeline.Run), m.trace("deep", pipeline.Run).params.issue
        long_pipe.long_pipe(c, run, m.between("far-away"), run.params.stages, pour)

    @painted("in-flight")
    def loads_in_flight(self, c: Canvas, m: Moment) -> None:
        """More stages keep more loads in it."""
        before, run = m.trace("singly", pipeline.Run), m.trace("deep", pipeline.Run)
        stages = lerp(before.params.stages, run.params.stages, m.cue("several"))
        long_pipe.long_pipe(c, run, m.between("several"), stages, run.params.issue)
        with c.appear(m.cue("t-stages")):
            long_pipe.stages_needed(c, run)

    @painted("full-pipe")
    def a_full_pipe(self, c: Canvas, m: Moment) -> None:
        """Spare stages do nothing for a pipe that is full."""
        before, run = m.trace("deep", pipeline.Run), m.trace("choked", pipeline.Run)
        stages = lerp(before.params.stages, run.params.stages, m.cue("no-help"))
        width = lerp(1, before.params.issue / run.params.issue, m.cue("full-pipe", 0.6))
        long_pipe.long_pipe(c, run, m.between("thin-pipe"), stages, run.params.issue, width)
        with c.appear(m.cue("t-pour")):
            long_pipe.slowest_step(c, run)

    @painted("matrices")
    def a_thin_multiply(self, c: Canvas, m: Moment) -> None:
        """A box with a small face and a long K."""
        loaf.introduce(c, m.trace("whole", split_k.Run), m.cue("long-sum", 1.8), m.cue("output"))
        with c.appear(m.cue("training")):
            c.text("in training, K can count tokens", (STAGE.right, 895), LARGE, INK, "right")

    @painted("one-each")
    def whole_tiles(self, c: Canvas, m: Moment) -> None:
        """Each tile's whole length goes to one SM, and the other SMs idle."""
        whole, aside = m.trace("whole", split_k.Run), m.cue("one-each", 0.9)
        box = loaf.loaf(whole, loaf.WHOLE_STAGE.towards(loaf.BESIDE_THE_CHIP, aside))
        if aside < 1:
            box.draw(c, loaf.BY_TILE)
        with c.fade(aside**6):
            loaf.deal(c, box, whole, 0, m.between("placed", "whole-go"), m.cue("whole-go"))
        with c.appear(m.cue("whole-go")):
            loaf.count_the_idle(c, whole.result.tail_idle)
        with c.appear(m.cue("more-work")):
            c.text("Where is there more work?", (STAGE.left, 190), 64, INK, font="bold")
        loaf.shortened(c)

    @painted("loaf")
    def like_a_loaf(self, c: Canvas, m: Moment) -> None:
        """The box is cut across K."""
        split, parted = m.trace("split", split_k.Run), m.cue("part", 1.8)
        box = loaf.loaf(split, loaf.WHOLE_STAGE, parted)
        for piece in loaf.slices(box, split.params.splits, parted) if parted else [box]:
            piece.draw(c, loaf.BY_TILE)
        with c.appear(parted):
            words = plural(split.params.splits, "slice")
            c.text(words, (STAGE.right, 200), 84, INK, "right", font="bold", name="slices")
        loaf.shortened(c)

    @painted("pieces")
    def a_sum_in_pieces(self, c: Canvas, m: Moment) -> None:
        """One tile's slices each give a whole tile, and those add up."""
        picked, lifted = m.cue("pieces", 0.6), m.cue("pieces", 1.6, delay=0.7)
        split = m.trace("split", split_k.Run)
        partial_tiles.partial_tiles(c, split, picked, lifted, m.ramp("partial", 2.2), m.ramp("total", 4))

    @animated("pieces")
    def the_sum(self) -> None:
        """Each slice's product drops into the sum."""
        count = self.trace("split", split_k.Run).params.splits
        total, places = formulas.sum_of_slices(count), partial_tiles.places(count)
        sources = {"1": places[0], "2": places[1], "n": places[-1]}
        self.wait_for("total")
        for key, box in sources.items():
            self.play(
                FadeIn(total.term(f"a{key}", f"b{key}"), target_position=point(box.centre)), run_time=0.8
            )
        self.play(Write(total.without(*(letter + key for key in sources for letter in "ab"))))

    @painted("slicing")
    def slicing(self, c: Canvas, m: Moment) -> None:
        """Every tile's slices fly to SMs of their own."""
        split = m.trace("split", split_k.Run)
        box = loaf.loaf(split, loaf.BESIDE_THE_CHIP, 1)
        loaf.count_the_idle(c, split.result.sms - loaf.deal(c, box, split, 1, m.ramp("deal", 3.6), 1))
        with c.appear(m.cue("deal")):
            words = (
                f"{split.result.tiles} tiles × {split.params.splits} slices = {split.result.blocks} blocks"
            )
            c.text(words, (STAGE.left, 835), 52, INK, font="bold", name="dealt")
        with c.appear(m.cue("split-named")):
            c.text("split-K", (STAGE.left, 190), 84, INK, font="bold")
        loaf.shortened(c)

    @painted("one-wave", "wave-rule")
    def one_wave(self, c: Canvas, m: Moment) -> None:
        """A few long blocks become one wave of short ones, which are then added up."""
        waves.splitting(c, m)

    @painted("question")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """The loaf is cut again, with one more slice."""
        split, over = m.trace("split", split_k.Run), m.trace("over", split_k.Run)
        closed, opened = m.cue("question", 0.7), m.cue("recut", 1.2)
        box = loaf.loaf(split, loaf.BESIDE_THE_CHIP, 1)
        for piece in loaf.slices(box, (over if opened else split).params.splits, opened or 1 - closed):
            piece.draw(c, loaf.BY_TILE)
        loaf.chip(c, over.result.sms, set(), 0)
        with c.appear(opened):
            words = f"{over.result.tiles} tiles, {over.params.splits} slices each"
            c.text(words, (STAGE.left, 190), 64, INK, font="bold", name="recut")
        with c.appear(m.during("singly", "which")):
            c.text("one block at a time", (loaf.CHIP.centre[0], 868), LARGE, MUTED, "centre")
        with c.appear(m.cue("which")):
            words = f"sooner than with {split.params.splits}, or later?"
            c.text(words, (STAGE.left, 870), 56, INK, font="bold", name="rival")
        countdown(c, m, "think", (loaf.CHIP.centre[0], 868))

    @painted("answer", "verdict")
    def the_tail(self, c: Canvas, m: Moment) -> None:
        """The blocks left over take a second wave, and two shorter waves take longer than one."""
        waves.one_slice_more(c, m)

    @painted("small-case")
    def a_small_tail(self, c: Canvas, m: Moment) -> None:
        """A few tiles on a few SMs, the last running alone."""
        step = m.step("small", split_k.Run)
        rows = Rows.of(step.trace)
        rows.frame(c)
        for piece in step.trace.result.pieces:
            with c.fade(DIM):
                c.rect(rows.at(piece).inset(3), stroke=INK, radius=8)
        rows.play(c, step.trace.result, clock(step))

    @painted("sharing", "level")
    def sharing_out(self, c: Canvas, m: Moment) -> None:
        """The tiles join into a ribbon, which is cut into equal lengths."""
        small, streamed = m.trace("small", split_k.Run), m.trace("streamed", split_k.Run)
        rows = Rows.of(small)
        rows.frame(c)
        rows.ribbon(c, small, streamed, m.ramp("join", 2.0), m.cue("mark", 1.0), m.ramp("share", 2.8))
        with c.appear(m.cue("ribboned")):
            c.text("Stream-K", ROWS.at(0, 0, dy=-44), 56, INK, font="bold")
        with c.fade(m.cue("level")):
            rows.marker(c, streamed.result.multiply_time, "the multiplying ends")
            c.text("a block for each SM: a persistent kernel", ROWS.at(1, 0, dy=-44), LARGE, MUTED, "right")
        adding = ROWS._replace(left=rows.x(streamed.result.multiply_time) + 6, width=FIX_UP * m.cue("fix-up"))
        c.rect(adding, REGISTER)
        with c.appear(m.cue("fix-up")):
            c.text("adding up", adding.at(1, 0.46, 24), LARGE, REGISTER, font="bold")
            tag(c, "not to scale", adding.at(1, 0.56, 24))
        cut = [piece for piece in streamed.result.pieces if piece.k_end - piece.k_start < streamed.params.k]
        for place, halves in enumerate(zip(cut[::2], cut[1::2], strict=True)):
            with c.fade(stagger(m.ramp("seams", 2), place, len(cut) // 2)):
                for piece in halves:
                    rows.piece(c, rows.at(piece), piece.tile, colour=REGISTER)
                first, second = map(rows.at, halves)
                y = (first.bottom + second.top) / 2
                c.line(
                    [first.at(0.5, 1), (first.centre[0], y), (second.centre[0], y), second.at(0.5, 0)],
                    REGISTER,
                    5,
                )
        with c.appear(m.during("not-streams", "level")):
            c.text("unrelated to CUDA streams", ROWS.at(0, 0, 300, -44), 48, MUTED)

    @painted("measured")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """What Stream-K should gain, and what it did."""
        waves.even_spread(c, m)

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """Both kinds of gap, before and after."""
        one, two = (m.trace(name, overlap.Run).result for name in ("one", "two"))
        chart = _timeline(m, HIGH_TIMELINE)
        chart.frame(c, axis=False)
        chart.slide(c, one, two, m.cue("r-buffer", 1.8))
        whole, split = m.trace("whole", split_k.Run).result, m.trace("split", split_k.Run)
        chip = waves.Chart(whole.sms, whole.time, LOW_TIMELINE)
        chip.labels(c)
        chip.split(c, split, m.ramp("r-split", 2.0))
        for words, cue, box, end in (
            ("Load ahead", "r-buffer", HIGH_TIMELINE, chart.x(two.total)),
            ("Cut it finer", "r-split", LOW_TIMELINE, chip.x(split.result.time)),
        ):
            with c.appear(m.cue(cue)):
                c.text(words, box.at(0, 0, dy=-48), 56, INK, font="bold")
            y = box.centre[1]
            c.arrow([(box.right, y), (end + 30, y)], INK, 6, drawn=m.cue(cue, delay=2.0))

    @painted("next")
    def the_long_load(self, c: Canvas, m: Moment) -> None:
        """With a long load, the arithmetic waits whatever we overlap, until the weights shrink."""
        heavy, light = m.trace("heavy", overlap.Run), m.trace("light", overlap.Run)
        chart, shrunk = machine.timeline(heavy, heavy.result.total, TALL_TIMELINE), m.cue("fewer-bytes", 2)
        chart.frame(c, axis=False)
        chart.slide(c, heavy.result, light.result, shrunk)
        outline(c, chart.band("load"), m.during("the-longer", "fewer-bytes"))
        was = TALL_TIMELINE._replace(top=220, height=230)
        weights = was._replace(width=was.width * lerp(1, light.params.load / heavy.params.load, shrunk))
        with c.fade(shrunk**4):
            c.line([was.at(0, 0), was.at(1, 0), was.at(1, 1), was.at(0, 1)], MATRIX_B, 3, dash=12)
            c.text("← fewer bytes", weights.at(1, 0.5, 50), 72, INK, font="bold")
        c.text("the weights", weights.at(0, 0, dy=-44), LARGE, MATRIX_B, font="bold")
        for row in weights.rows(4, 6):
            for weight in row.columns(12, 6):
                c.rect(weight, MATRIX_B)


def _timeline(m: Moment, box: Box = machine.TIMELINE, counted: str = "waiting") -> Gantt:
    one = m.trace("one", overlap.Run)
    return machine.timeline(one, one.result.total, box, counted=counted)


def _followed(run: overlap.Run) -> list[Span]:
    return [span for span in run.result.spans if span.tile == FOLLOWED and span.lane != "store"]
