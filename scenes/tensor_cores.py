"""Tensor cores: one instruction that does a whole box of FMAs."""

from manim import FadeIn, Write

from model.hardware.measurements import Measurement
from model.mechanics.bank_passes import BANK_BYTES, BANKS
from model.topics.feeding import Run as Supply
from model.topics.mma import Cell, Pace, Result, Run
from narration.figures import number, speed
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.labels import countdown, counter, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import clamp, lerp, part
from scenes.kit.roofline import Roof
from scenes.kit.theme import ACTIVE, COMPUTE, DIM, INK, MATRIX_A, MATRIX_B, MUTED, READ, REGISTER
from scenes.kit.work_box import COLOURS, FACES
from scenes.pictures.tensor_cores import (
    conflict,
    floats,
    formulas,
    fragments,
    lanes,
    layers,
    opening,
    pace,
    reuse,
    roofs,
    supply,
)
from scenes.pictures.tensor_cores.lane_close_up import lane_close_up
from scenes.pictures.tensor_cores.opening import box_in
from video.moment import Moment

CLOSE_UP = Box(STAGE.left, 170, STAGE.width, 540)
BESIDE_CODE = Box(1170, 200, 660, 660)
RECAP = Box(660, 150, 600, 600)


class TensorCores(ChapterScene):
    """How a warp multiplies whole matrices in one instruction."""

    @painted("two")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """The work of an FMA beside that of a tensor core's instruction."""
        opening.two_instructions(c, m, m.fact("result", Result))

    @painted("whole-block", "whose", "faces")
    def the_box(self, c: Canvas, m: Moment) -> None:
        """A corner of a GEMM's box, with a tile on each face."""
        result = m.fact("result", Result)
        opening.in_miniature(c, m, result)
        with c.appear(m.cue("whose")):
            lanes.whose(c, result)
        with c.appear(m.cue("named-mma")):
            c.text("MMA", (1440, 610), 96, INK, "centre", font="bold")
            c.text("matrix multiply-accumulate", (1440, 710), 44, MUTED, "centre")

    @animated("faces")
    def the_rule(self) -> None:
        """Each letter leaves its face."""
        box, rule = box_in(opening.ROOM, self.fact("result", Result)), formulas.accumulate((1440, 390))
        for face in FACES:
            self.wait_for(f"face-{face}")
            signs = [Write(rule.without(*FACES))] * (face == "c")
            self.play(
                FadeIn(rule.term(face), target_position=point(box.centre_of(face))), *signs, run_time=0.9
            )

    @painted("rods")
    def one_read(self, c: Canvas, m: Moment) -> None:
        """A read for each cube becomes one read for a whole rod."""
        reuse.rods(c, m, m.fact("result", Result))

    @painted("volume")
    def faces_and_volume(self, c: Canvas, m: Moment) -> None:
        """The faces that go in, against the reads that FMAs would make."""
        reuse.faces_and_volume(c, m, m.fact("result", Result))

    @animated("volume")
    def the_counts(self) -> None:
        """Both leave the box as they are named."""
        result, source = self.fact("result", Result), point(reuse.EXPLODED.centre)
        for cue, rule in (
            ("t-inputs", formulas.inputs((reuse.READS.left, 250), result)),
            ("t-total", formulas.volume((reuse.READS.left, 390), result)),
        ):
            self.wait_for(cue)
            self.play(FadeIn(rule, target_position=source, scale=0.3), run_time=0.8)

    @painted("no-room")
    def spread_over_the_warp(self, c: Canvas, m: Moment) -> None:
        """The faces are laid flat, and break up into the lanes' registers."""
        result, flat = m.fact("result", Result), m.ramp("unfold", 1.6, 0.3)
        with c.fade(part(flat, 0.8, 1)):
            fragments.dealing(c, result, m.ramp("dealt", 3.4))
        with c.fade(1 - part(flat, 0.85, 1)):
            fragments.unfolding(c, result, box_in(reuse.EXPLODED, result), part(flat, 0, 0.8))

    @painted("close-up")
    def inside_one_lane(self, c: Canvas, m: Moment) -> None:
        """The first lane's registers, with the numbers in them."""
        result = m.fact("result", Result)
        c.reuse(lanes.full, result)
        lane = lanes.lane_box(result, 0)
        c.polygon([lane.at(0, 0), CLOSE_UP.at(0.01, 1), CLOSE_UP.at(0.3, 1), lane.at(1, 0)], ACTIVE.tint(0.4))
        shown = {face: m.ramp(f"own-{face}", 1.3) for face in FACES}
        lane_close_up(c, result, CLOSE_UP, shown, m.cue("named"))
        with c.appear(m.cue("named")):
            for face, row in zip(FACES, CLOSE_UP.inset(18).rows(len(FACES)), strict=True):
                c.text(f"{face.upper()}'s fragment", row.at(0, 0.5, 1362, -48), 44, INK, font="bold")

    @painted("gather-first", "gather-rest")
    def gathering(self, c: Canvas, m: Moment) -> None:
        """Each lane's pairs fly to their places, the first one slowly."""
        step = m.step("mma", Run)
        fragments.gathering(c, step)
        fragments.loader(c, m.cue("loader", 1.2))

    @painted("first-layer", "all-layers")
    def multiplying(self, c: Canvas, m: Moment) -> None:
        """The tiles fold into the box, which fills a layer at a time."""
        step, folded = m.step("mma", Run), m.ramp("first-layer", 1.8, 0.2)
        c.reuse(lanes.full, step.trace.result)
        with c.fade(part(folded, 0.75, 1)):
            layers.filling(c, step)
            layers.count(c, step)
        layers.folding(c, step.trace.result, folded)
        layers.one_sum(c, step, m.fact("example", Cell), m.ramp("every-sum", 1.4))

    @painted("hand-back")
    def handing_back(self, c: Canvas, m: Moment) -> None:
        """Only the accumulators are written, so A can serve the next box too."""
        result, kept = m.fact("result", Result), m.cue("kept")
        c.reuse(lanes.full, result)
        layers.next_box(c, result, kept, m.ramp("next-box", 1.8))
        layers.handing_back(c, result, m.ramp("back", 1.8))
        with c.appear(m.cue("back")):
            c.text("C: updated", (1200, 380), 60, REGISTER, font="bold")
        with c.appear(kept):
            spans = [("A", MATRIX_A), (" and ", INK), ("B", MATRIX_B), (": unchanged", INK)]
            c.text(spans, (1200, 500), 60, font="bold")

    @painted("cycles", "speed", "larger")
    def racing(self, c: Canvas, m: Moment) -> None:
        """Each works on the same box, for as long as one MMA takes."""
        result, rates = m.fact("raced", Result), m.fact("pace", Pace)
        race = rates.mma_cycles * m.ramp("mma-runs", 3.6, 0.6)
        first = rates.fma_cycles * m.ramp("fma-runs", 1.6, 0.6)
        elapsed = race if m.passed("mma-runs") else first
        rest = (rates.mma_cycles - rates.fma_cycles) * m.between("meanwhile", "this-far")
        pace.racer(c, result, rates, 0, first + rest)
        pace.racer(c, result, rates, 1, race)
        with c.fade(m.during("fma-runs", "speed")):
            counter(c, number(int(elapsed)), "cycles", (960, 440), INK, "centre", size=170, name="clock")
        with c.appear(m.cue("larger")):
            tag(c, "with its largest instruction", (960, 730), anchor="centre")
        with c.appear(m.cue("the-peaks")):
            low, high = (speed(peak) for peak in m.fact("roofs", tuple[float, ...]))
            c.text("the whole chip's roof", (960, 590), READ, MUTED, "centre")
            c.text(f"{low} → {high}", (960, 655), 40, COMPUTE, "centre", font="bold", name="roofs")

    @animated("speed")
    def the_gain(self) -> None:
        """The work comes from the box, and the time from its strip."""
        rule = formulas.gain((960, 400), self.fact("raced", Result), self.fact("pace", Pace))
        self.wait_for("t-work")
        work = FadeIn(rule.term("work"), target_position=point(pace.TRACKS[1].centre))
        self.play(work, FadeIn(rule.without("work", "time", "gain")), run_time=0.7)
        self.wait_for("t-time")
        self.play(
            FadeIn(rule.term("time"), target_position=point(pace.TRACKS[1].at(0.5, 1.14))), run_time=0.7
        )
        self.wait_for("t-gain")
        self.play(Write(rule.term("gain")), run_time=0.6)

    @painted("like-for-like")
    def two_steps(self, c: Canvas, m: Moment) -> None:
        """What short numbers gain alone, and what they gain in the box."""
        pace.like_for_like(c, m, (*m.fact("format_peaks", tuple[float, ...]), m.fact("tf32_peak", float)))

    @painted("three-sources")
    def multipliers(self, c: Canvas, m: Moment) -> None:
        """A multiplier of long numbers, and the short ones that fit in its room."""
        pace.long_multiplication(c, m)

    @painted("fields", "finer")
    def a_float(self, c: Canvas, m: Moment) -> None:
        """The exponent jumps between powers of two, and the mantissa steps between them."""
        floats.fields(c, m)
        with c.appear(m.cue("leading")):
            floats.multiplied(c, (1600, 510))

    @animated("fields", "finer")
    def its_value(self) -> None:
        """Each factor drops from its field."""
        rule = formulas.a_float((960, 510))
        for field, across in (("sign", 0.02), ("exponent", 0.16), ("mantissa", 0.64)):
            self.wait_for(f"the-{field}")
            signs = [FadeIn(rule.without("sign", "exponent", "mantissa"))] * (field == "mantissa")
            source = point(floats.BITS.at(across, 2.2))
            self.play(FadeIn(rule.term(field), target_position=source), *signs, run_time=0.8)

    @painted("half", "brain")
    def formats(self, c: Canvas, m: Moment) -> None:
        """Two ways to cut FP32 short."""
        floats.formats(c, m)

    @painted("sums")
    def a_long_sum(self, c: Canvas, m: Moment) -> None:
        """A short accumulator sticks."""
        floats.long_sum(c, m)

    @painted("feeding")
    def the_ridge(self, c: Canvas, m: Moment) -> None:
        """The roof rises, and its ridge slides out."""
        low, high = (
            Roof(peak, m.fact("roof_bandwidth", float)) for peak in m.fact("roofs", tuple[float, ...])
        )
        roofs.rising_roof(c, m, low, high)

    @painted("one-load", "one-pipe")
    def no_reuse(self, c: Canvas, m: Moment) -> None:
        """One MMA's loads are short enough, until four tensor cores queue for them."""
        run, others = m.trace("one_each", Supply), m.ramp("four-cores", 2.4, 0.8)
        result, warps = run.result, m.cue("its-passes", 1.0) + (run.result.tensor_cores - 1) * others
        supply.loads(c, run, result.cycles, warps)
        with c.fade(m.during("its-rate", "four-cores")):
            rate = f"({BANKS} banks × {BANK_BYTES} bytes)"
            words = f"{result.input_bytes} bytes ÷ {rate} = {result.warp_passes} cycles"
            supply.load_time(c, result.cycles, result.warp_passes, words, "one")
        with c.fade(m.cue("all-loads")):
            words = f"{result.tensor_cores} × {result.warp_passes} = {result.load_cycles} cycles"
            supply.load_time(c, result.cycles, result.load_cycles, words, "all")
        for core in range(result.tensor_cores):
            with c.fade(m.cue("four-cores") if core else 1):
                worked = clamp(2 * (warps - core) - 1) if core else m.cue("its-work", 1.0)
                supply.work(c, run, core, worked, m.cue("starving"))
        with c.fade(m.during("both-tiles", "one-pipe")):
            supply.first_mma(c, run, m.trace("on_a100", Run).result, m.cue("its-bytes"), m.cue("its-work"))
        with c.fade(m.during("next-load", "one-pipe")):
            supply.next_load(c, run, m.cue("next-load", 1.0))
        with c.appear(m.cue("starving")):
            supply.verdict(c, run)

    @painted("how-many")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """Each warp now loads many tiles."""
        tiles = m.ramp("load-a", 0.9), m.ramp("load-b", 0.9)
        supply.one_step(c, m.trace("reusing", Supply), *tiles, m.ramp("holds", 1.8))
        with c.appear(m.cue("ask")):
            c.text("How busy now?", (supply.PIPE.centre[0], 865), 64, INK, "centre", font="bold")
        countdown(c, m, "think", (1760, 855))

    @painted("every-pair")
    def pairing(self, c: Canvas, m: Moment) -> None:
        """The tiles that were loaded, and every box that they make."""
        result, loaded = m.trace("on_a100", Run).result, m.fact("loaded", Cell)
        reuse.every_pair(c, result, loaded, reuse.TABLE, (1, 1), m.ramp("meet", 2.4))
        reuse.one_cell(c, result, m.cue("one-box", 1.2))
        for face, count, y in zip(FACES, loaded, (220, 300), strict=False):
            words = f"{count} tiles of {face.upper()}"
            c.text(words, (1450, y), 52, COLOURS[face], "centre", font="bold", name=f"loaded:{face}")
        with c.appear(m.cue("price")):
            held = m.trace("reusing", Supply).result.mmas * result.c.values_per_lane
            c.text(
                f"{held} accumulators in each lane", (1450, 560), 44, REGISTER, "centre", name="accumulators"
            )

    @animated("every-pair")
    def the_pairs(self) -> None:
        """The count comes out of the table."""
        rule = formulas.pairs((1450, 440), *self.fact("loaded", Cell))
        self.wait_for("reveal")
        self.play(FadeIn(rule, target_position=point(reuse.TABLE.centre), scale=0.3), run_time=0.8)

    @painted("keeps-up")
    def with_reuse(self, c: Canvas, m: Moment) -> None:
        """The tensor cores are full, and the pipe half empty."""
        run = m.trace("reusing", Supply)
        result = run.result
        supply.loads(c, run, result.cycles, result.tensor_cores)
        supply.load_time(c, result.cycles, result.load_cycles, f"{result.load_cycles} cycles", "reused")
        for core in range(result.tensor_cores):
            supply.work(c, run, core, m.between("keeps-up", "never-stop"), 0)
        with c.appear(m.cue("never-stop")):
            supply.verdict(c, run)
        with c.fade(m.cue("rests")):
            c.text("free", supply.PIPE.at(0.75, 0.5), 48, INK, "centre")

    @painted("code")
    def in_code(self, c: Canvas, m: Moment) -> None:
        """Each loop builds its part of the table."""
        lines = listing("tensor_cores.cu", "step")
        active = lit_line(m, lines, "load_a", {"code-b": "load_b", "code-c": "mma("})
        colours = {"mma": COMPUTE} | {str(face): COLOURS[face] for face in FACES}
        code_panel(c, lines, (STAGE.left, 230), colours, active=active, lit=m.cue("code-a"), size=44)
        tiles = m.ramp("code-a", 0.8), m.ramp("code-b", 0.8)
        result, loaded = m.trace("on_a100", Run).result, m.fact("loaded", Cell)
        reuse.every_pair(c, result, loaded, BESIDE_CODE, tiles, m.ramp("code-c", 2.0))

    @painted("starved", "tripled")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """That loop as measured, and then with a swizzle."""
        roofs.measured(c, m, m.fact("kernels_timed", Measurement), m.trace("reusing", Supply).result.peak)

    @painted("same-banks", "cured")
    def at_the_banks(self, c: Canvas, m: Moment) -> None:
        """One request queues at the same banks, until the rows are swizzled."""
        conflict.one_request(c, m, *(m.trace(name, Supply).result for name in ("conflicted", "reusing")))

    @painted("explained")
    def with_conflicts(self, c: Canvas, m: Moment) -> None:
        """The loads stretch, and the tensor cores wait again."""
        run, stretched = m.trace("conflicted", Supply), m.cue("stretch", 1.6)
        result = run.result
        supply.loads(c, run, result.cycles, result.tensor_cores, lerp(1 / result.conflict, 1, stretched))
        with c.fade(part(stretched, 0.7, 1)):
            before = result.load_cycles // result.conflict
            words = f"{result.conflict} × {before} = {number(result.load_cycles)} cycles"
            supply.load_time(c, result.cycles, result.load_cycles, words, "conflicted")
        for core in range(result.tensor_cores):
            supply.work(c, run, core, m.cue("stretch", 1.0, 1.6), m.cue("stretch", 0.6, 2.6))
        with c.appear(m.cue("stretch", delay=2.6)):
            supply.verdict(c, run)
        with c.appear(m.cue("allowed")):
            supply.against(c, run, m.fact("kernels_timed", Measurement).base_values["async_copy"])

    @painted("hopper")
    def generations(self, c: Canvas, m: Moment) -> None:
        """The table grows into one instruction."""
        reuse.generations(
            c, m.trace("on_a100", Run).result, m.fact("loaded", Cell), m.cue("grow-hopper", 2.4)
        )

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The lanes' fragments become the faces of the box, which open as it fills."""
        result, opened = m.fact("result", Result), m.cue("r-volume", 1.0)
        box = box_in(RECAP.towards(RECAP.scaled(0.68).moved(0, 30), opened), result)
        with c.fade(lerp(DIM, 1, m.cue("r-lanes"))):
            c.reuse(lanes.full, result)
        box.far_edges(c)
        if not opened:
            box.wire(c)
            fragments.onto_the_faces(c, result, box, m.between("r-faces", "r-volume"))
            return
        box.slice(0, result.k * m.cue("r-volume", 1.8, 0.5)).solid(c)
        box.moved(rows=-7.5 * opened).draw_face(c, "b", MATRIX_B)
        box.moved(columns=-12 * opened).draw_face(c, "a", MATRIX_A)
        box.moved(columns=10 * opened, k=8 * opened).draw_face(c, "c", REGISTER)

    @painted("next")
    def between_the_multiplies(self, c: Canvas, m: Moment) -> None:
        """A row that many threads must add up."""
        opening.whole_rows(c, m, m.fact("result", Result))
