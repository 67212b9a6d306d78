"""One matrix multiply, from the obvious kernel to tiles within tiles."""

from manim import FadeIn, Write

from model.hardware.measurements import Measurement
from model.topic import Sweep
from model.topics import barriers, memory, occupancy
from model.topics.gemm import Run
from narration.figures import number, percent, speed
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Rewrite
from scenes.kit.labels import countdown, counter, credit_measured, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import lerp, log_lerp, part
from scenes.kit.pipes import PACKET_SECONDS, PIPES, Pipes, rates
from scenes.kit.theme import (
    BACKGROUND,
    COMPUTE,
    INK,
    LARGE,
    MATRIX_A,
    MATRIX_B,
    MUTED,
    READ,
    REGISTER,
    SHARED,
    STALL,
)
from scenes.kit.work_box import FACES
from scenes.pictures.gemm import (
    bench,
    evidence,
    feed,
    formulas,
    limits,
    nested,
    opening,
    race_lanes,
    solid,
    walk,
)
from scenes.pictures.gemm.kernels import outer_product, shared_kernel
from scenes.pictures.gemm.patches import APART, Patch, edge_sum
from video.moment import Moment

RACERS = Box(190, 220, 570, 570), Box(1160, 220, 570, 570)
LEFT_CORNER, LEFT_SIDE = (290, 290), 600
FEW_RUNGS = ("naive", "shared", "registers", "cublas"), Box(260, 220, 1400, 560)
ALL_RUNGS = tuple(evidence.NAMES), Box(80, 240, 1760, 540)


class MatrixMultiply(ChapterScene):
    """Why tiles within tiles make a matrix multiply fast."""

    @painted("nested")
    def diving_in(self, c: Canvas, m: Moment) -> None:
        """From the result down to one thread's patch; then all three, side by side."""
        apart = m.cue("side-by-side", 2.2, 0.5)
        with c.fade(m.cue("nested", 1.0)):
            _nest(m).dive(c, m.cue("cut", 1.2), m.cue("dive", 2.8), apart)
        for level in range(len(nested.PANELS)):
            with c.appear(m.cue("side-by-side", 0.5, 2.6 + 0.3 * level)):
                nested.caption(c, level)

    @painted("race")
    def racing(self, c: Canvas, m: Moment) -> None:
        """Two kernels fill the same result."""
        timed = m.fact("ladder", Measurement)
        slow, fast = timed.base_values["naive"], timed.base_values["cublas"]
        clock = m.between("obvious", "why")
        evidence.racer(
            c, RACERS[0], "the obvious kernel", slow, clock * slow / fast, m.cue("obvious"), "naive"
        )
        evidence.racer(c, RACERS[1], "cuBLAS", fast, clock, m.cue("go"), "cublas")
        with c.appear(m.cue("go")):
            counter(c, f"{round(fast / slow)}×", "as fast", STAGE.at(0.5, 0.45), INK, "centre", name="gain")
        credit_measured(c, timed, titled=True)

    @painted("dot", "box", "dot-sum", "rod")
    def the_box(self, c: Canvas, m: Moment) -> None:
        """Three matrices fold into a box, whose volume is the work and whose faces are the data."""
        side = m.trace("walk", Run).params.size
        if (inside := m.cue("inside", 0.8)) < 1:
            with c.fade(1 - inside):
                opening.matrices(c, m, side)
        with c.fade(inside):
            opening.inside(c, m, side)
        with c.appear(m.during("full-count", "rod")):
            opening.counts(c, m.trace("big", Run).result.tiling)

    @animated("dot")
    def the_dot_product(self) -> None:
        """Each symbol comes from its row, column or cell."""
        rule = formulas.dot_product(STAGE.at(0.5, 0.87))
        self.wait_for("a-row")
        arrivals = (
            FadeIn(rule.term(face), target_position=point(solid.IN_A_ROW[face].centre)) for face in FACES
        )
        self.play(Write(rule.without(*FACES)), *arrivals, run_time=1.2)

    @animated("box")
    def the_fma(self) -> None:
        """What one cube does, term by term."""
        rule = formulas.one_fma((1400, 560))
        for face, cue in zip(FACES, ("from-a", "from-b", "to-c"), strict=True):
            self.wait_for(cue)
            signs = [Write(rule.without(*FACES))] * (face == "c")
            self.play(FadeIn(rule.term(face), target_position=point(solid.ROOM.centre)), *signs, run_time=0.7)

    @animated("dot-sum")
    def volume_and_surface(self) -> None:
        """Both leave the box as they are named."""
        for cue, rule in (
            ("volume", formulas.volume((1110, 300))),
            ("surface", formulas.surface((1110, 600))),
        ):
            self.wait_for(cue)
            self.play(FadeIn(rule, target_position=point(solid.ROOM.centre), scale=0.3), run_time=0.9)

    @painted("naive-setup", "naive-first")
    def walking(self, c: Canvas, m: Moment) -> None:
        """One thread walks its rod; then one in another warp does the same."""
        step = m.step("walk", Run)
        card = walk.neighbours(c, m, step)
        with c.appear(m.cue("two-loads")):
            feed.reads(c, step.trace.result.reads_per_multiply_add, card.at(0.5, 0, dy=-62))

    @painted("naive-rest")
    def the_full_pipe(self, c: Canvas, m: Moment) -> None:
        """One cycle's floats feed a quarter of the cores."""
        sm, each = _sm(m), m.trace("big_naive", Run).result.reads_per_multiply_add
        sm.draw(c, m, each, m.cue("a-pass", 1.2), m.cue("feeds", 1.6))
        feed.reads(c, each, feed.HEADLINE)
        with c.appear(m.cue("a-quarter")):
            words = f"at most {speed(m.fact('ceiling', float), 2)}"
            c.text(words, feed.CORES.at(0.5, 1, dy=116), 44, INK, "centre", font="bold", name="ceiling")

    @painted("shared-first", "shared-next")
    def shared_tiles(self, c: Canvas, m: Moment) -> None:
        """Slices leave the faces of the box for shared memory, and the block multiplies them there."""
        step = m.step("tiled", Run)
        bench.marching(c, m, step)

    @painted("shared-code")
    def shared_code(self, c: Canvas, m: Moment) -> None:
        """The kernel's lines light as the block starts on its next tile."""
        shared_kernel(c, m, m.step("tiled", Run))

    @painted("two-warps", "early-read", "early-write")
    def without_a_barrier(self, c: Canvas, m: Moment) -> None:
        """The fast warp's work slides past where a barrier stood."""
        step = m.step("racing", Sweep[barriers.Run])
        with c.fade(m.cue("writes")):
            race_lanes.memory(c, step)
        race_lanes.barrier_lines(c, step)
        for warp, cue in enumerate(("fast", "slow")):
            with c.appear(m.cue(cue)):
                race_lanes.lane(c, step, warp)
        race_lanes.reads(c, step, m.cue("reads"))
        with c.appear(m.cue("reads", delay=1.0)):
            race_lanes.sums(c, step)
        with c.appear(m.during("stale", "early-write")):
            c.text("too early", (610, 610), READ, STALL, "centre", font="bold")
        with c.appear(m.cue("clobber")):
            c.text("overwritten too soon", (1170, 340), READ, STALL, font="bold")
        race_lanes.blame(c, 0, m.during("bad-sum", "early-write"))
        race_lanes.blame(c, 1, m.cue("either-way"))
        with c.appear(m.cue("named-race")):
            c.text("race condition", (1270, 610), 48, STALL, font="bold")

    @painted("shared-rest")
    def fewer_requests(self, c: Canvas, m: Moment) -> None:
        """The bytes that are asked of global memory collapse."""
        naive, shared = (m.trace(name, Run).result for name in ("big_naive", "big_shared"))
        limits.requests(c, naive, shared, m.ramp("fall", 2.4))
        tag(
            c,
            f"matrices of side {number(naive.tiling.size)}",
            limits.REQUESTS.at(1, 1, dy=56),
            anchor="right",
        )
        with c.appear(m.cue("so-fast")):
            asked = f"{number(naive.loaded_bytes / shared.loaded_bytes, 2)}× as fast?"
            c.text(
                asked, limits.REQUESTS.centre, 110, INK, "centre", font="bold", plate=BACKGROUND, name="asked"
            )

    @painted("small-gain", "relief")
    def first_rungs(self, c: Canvas, m: Moment) -> None:
        """What shared tiles gain, and then register tiles."""
        rungs = evidence.Rungs(m.fact("ladder", Measurement), *FEW_RUNGS)
        grown = {
            "shared": m.cue("only"),
            "registers": m.cue("the-jump", 5.0),
            "cublas": m.cue("far-off", 1.4),
        }
        rungs.ceiling(c, m.fact("ceiling", float), m.cue("the-ceiling", 1.2))
        rungs.draw(c, grown, inside=True)
        for words, at, shown in (
            ("likely from fewer misses,", (340, 340), m.during("likely", "relief")),
            ("and some vector loads", (340, 390), m.during("joining", "relief")),
            ("likely still held back by copies and barriers", (560, 230), m.cue("pauses")),
        ):
            with c.appear(shown):
                c.text(words, at, READ, INK)
        with c.fade(1 - m.cue("relief", 0.4)):
            rungs.gain(c, "naive", "shared", m.cue("only", delay=0.5))
        rungs.gain(c, "shared", "registers", m.cue("the-jump", delay=4.8))

    @painted("same-pipe")
    def the_same_pipe(self, c: Canvas, m: Moment) -> None:
        """Only the store's name changes."""
        each = m.trace("big_shared", Run).result.reads_per_multiply_add
        _sm(m).draw(c, m, each, 1, 1, renamed=m.cue("one-pipe", 1.0))
        with c.appear(m.cue("still-two")):
            feed.reads(c, each, feed.HEADLINE, "still ")
        c.rect(feed.CORES.inset(-14), stroke=INK, thickness=6, radius=14, opacity=m.cue("unmoved"))

    @painted("fed")
    def every_core(self, c: Canvas, m: Moment) -> None:
        """With patches, fewer floats feed all the cores."""
        before, after = (m.trace(name, Run).result.reads_per_multiply_add for name in ("big_shared", "big"))
        eased = m.cue("eased", 2.4)
        each = log_lerp(before, after, eased)
        _sm(m).draw(c, m, each, 1, 1, renamed=1)
        feed.reads(c, after if eased == 1 else round(each, 2), feed.HEADLINE)
        with c.appear(m.cue("to-spare", delay=0.6)):
            c.text("to spare", feed.PIPE.at(0.5, 0.25), 52, MUTED, "centre")

    @painted("registers-first", "registers-code")
    def one_patch(self, c: Canvas, m: Moment) -> None:
        """Every thread gets a patch, and one of them makes an outer product."""
        outer_product(c, m, m.step("outer", Run))

    @painted("layers")
    def two_orders(self, c: Canvas, m: Moment) -> None:
        """The same box, filled by rods and by layers."""
        side = m.trace("big", Run).result.tiling.tm
        rods, layers = (solid.whole(side, Box(left, 150, 680, 680)) for left in (180, 1060))
        for box, fill, cue, title, share in (
            (rods, solid.filled_by_rods, "by-rods", "dot products: rod by rod", 0.32),
            (layers, solid.filled_by_layers, "by-layers", "outer products: layer by layer", 4 / 7),
        ):
            box.far_edges(c)
            with c.fade(m.cue(cue, 0.3)):
                fill(c, box, m.between(cue) * share)
                c.text(title, (box.bounds.centre[0], 884), 44, INK, "centre", font="bold")
            box.glass(c, strength=0)

    @painted("registers-rest")
    def growing(self, c: Canvas, m: Moment) -> None:
        """A patch doubles, and its reads for each FMA halve."""
        step = m.step("patches", Sweep[Run])
        side, result = step.blend(lambda run: run.result.tiling.tm), step.before.result
        pitch = (LEFT_SIDE + 100) / (side + APART)
        patch = Patch((190 + APART * pitch, 190 + APART * pitch), pitch, side, side)
        patch.area(c, m.ramp("t-area", 1.0), "grown")
        patch.edges(c, 1, "grown")
        c.text("R", (150, patch.box.centre[1]), 48, MATRIX_A, "centre")
        c.text("R", (patch.box.centre[0], 158), 48, MATRIX_B, "centre")
        with c.appear(m.cue("t-square")):
            c.text(f"R = {result.tiling.tm}", (1400, 580), 56, MUTED, "centre", name="side")
            feed.reads(c, result.reads_per_multiply_add, (1400, 670))
        with c.appear(m.cue("named-tiling")):
            c.text("register tiling", (1400, 830), 60, REGISTER, "centre", font="bold")

    @animated("registers-rest")
    def the_reads(self) -> None:
        """The edges fly over the area, and the fraction cancels."""
        rule, cancelled = (formulas.reads((1010, 340), solved) for solved in (False, True))
        self.wait_for("t-edges")
        edges = (("a", (290, 680)), ("b", (680, 290)))
        flights = (FadeIn(rule.term(face), target_position=point(source)) for face, source in edges)
        self.play(FadeIn(rule.without("area", "a", "b")), *flights, run_time=0.7)
        self.wait_for("t-area")
        self.play(FadeIn(rule.term("area"), target_position=point((680, 680))), run_time=0.6)
        self.wait_for("t-square")
        self.play(Rewrite(rule, cancelled, run_time=0.8))

    @painted("room")
    def out_of_room(self, c: Canvas, m: Moment) -> None:
        """One more doubling overfills a thread's registers."""
        real, doubled = (m.trace(name, Run).result.tiling.tm for name in ("big", "doubled"))
        side = lerp(real, doubled, m.cue("once-more", 1.8))
        patch = _left_patch(side)
        patch.area(c)
        patch.edges(c)
        limits.register_gauge(c, side**2, 2 * side, m.fact("most_registers", int), m.cue("at-most"))

    @painted("independent")
    def few_warps(self, c: Canvas, m: Moment) -> None:
        """Few warps fit, but each has a stream of FMAs that need not wait."""
        patch = _left_patch(m.trace("big", Run).result.tiling.tm)
        patch.area(c, m.ramp("no-waits", 4.0))
        patch.edges(c)
        patch.owner(c)
        with c.appear(m.cue("no-waits")):
            c.text("all independent", patch.box.centre, 52, INK, "centre", font="bold", plate=BACKGROUND)
        with c.appear(m.cue("costly")):
            words = f"{m.trace('a100_slots', occupancy.Run).params.regs} registers a thread"
            c.text(words, (1410, 170), READ, REGISTER, "centre", font="bold")
        limits.warp_slots(c, m.trace("a100_slots", occupancy.Run).result, m.ramp("few-warps", 1.2))

    @painted("question", "answer")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """Two patches of equal area; then their edges, and the cores that each feeds."""
        sm = _sm(m)
        for name, corner, cue, shape, told, lit in (
            ("outer", (200, 230), "question", "square", "square-edges", m.cue("all-fed", 1.0)),
            ("strip", (200, 730), "the-oblong", "oblong", "oblong-edges", m.cue("oblong-edges", 1.0, 2.6)),
        ):
            result = m.trace(name, Run).result
            patch = Patch(corner, 62, result.tiling.tm, result.tiling.tn)
            cores = Box.around((1480, 330 if shape == "square" else 700), 300, 300)
            with c.appear(m.cue(cue)):
                patch.area(c)
            patch.edges(c, m.cue(told))
            with c.appear(m.cue(told)):
                at = patch.box.at(1, 0.5, 60) if shape == "square" else patch.box.at(0, 1, dy=64)
                words = edge_sum(result)
                c.text(words, at, 52, font="bold", name=f"{shape}:reads")
            with c.fade(m.cue("ask")):
                fed = sm.light(c, cores, result.reads_per_multiply_add, lit)
                count = str(fed) if lit == 1 else "?"
                c.text(count, cores.at(1, 0.5, 36), 96, COMPUTE, font="bold", name=f"{shape}:fed")
        with c.fade(m.cue("ask")):
            c.text("cores fed", (1480, 900), LARGE, COMPUTE, "centre")
        with c.appear(m.during("ask", "answer")):
            c.text(
                f"{sm.floats} floats a cycle", (900, 290), 52, SHARED, "centre", font="bold", name="floats"
            )
        countdown(c, m, "think", (900, 450))

    @painted("measured", "gaps", "tuned")
    def the_ladder(self, c: Canvas, m: Moment) -> None:
        """Every measured kernel, beside the pictures of the chapters that explain the last two."""
        timed = m.fact("ladder", Measurement)
        rungs = evidence.Rungs(timed, *ALL_RUNGS)
        told = ("uncoalesced", *evidence.CAUSES)
        grown = {each: m.cue(f"rung-{each.replace('_', '-')}", 1.0) for each in told}
        rungs.draw(c, grown)
        with c.fade(1 - m.cue("gaps", 0.4)):
            rungs.gain(c, "uncoalesced", "naive", m.cue("rung-uncoalesced", delay=1.4))
        for kernel, until in zip(evidence.CAUSES, ("rung-warp-tiles", "tuned"), strict=True):
            with c.fade(part(grown[kernel], 0.4, 1) * (1 - m.cue(until, 0.4))):
                evidence.cause(c, rungs, kernel)
        with c.appear(m.cue("the-gap")):
            share = percent(timed.base_values["warp_tiles"] / timed.base_values["cublas"], 2)
            c.text(
                f"{share} of cuBLAS",
                (rungs.bar("warp_tiles").right, 190),
                84,
                COMPUTE,
                "right",
                font="bold",
                name="reached",
            )
        rungs.gain(c, "shared", "registers", m.cue("same-ideas", 1.0))

    @painted("summary")
    def tiles_within_tiles(self, c: Canvas, m: Moment) -> None:
        """The opening picture, with what each level loads and where it keeps it."""
        tiling = m.trace("big", Run).result.tiling
        _nest(m).panels(c)
        sides = {"C": tiling.size, "block tile": tiling.bm, "thread tile": tiling.tm}
        for level, (name, side) in enumerate(sides.items()):
            nested.caption(c, level, f"{name}: {number(side)} × {number(side)}")
        for level, cue, store, colour in (
            (1, "r-block", "shared memory", SHARED),
            (2, "r-thread", "registers", REGISTER),
        ):
            nested.edges(c, level, m.cue(cue, 1.0))
            with c.appear(m.cue(cue, 1.0)):
                c.text(
                    f"edges in {store}",
                    nested.PANELS[level].at(0.5, 0, dy=-84),
                    40,
                    colour,
                    "centre",
                    font="bold",
                )
            nested.sweep(c, level, m.ramp("r-area", 1.8, 1.0))

    @painted("tensor-first", "tensor-rest")
    def under_the_roof(self, c: Canvas, m: Moment) -> None:
        """Fewer bytes move the kernel along its roof, but not up."""
        timed, tuned = m.fact("ladder", Measurement), m.trace("a100_tuned", Run).result
        evidence.under_the_roof(c, m, timed, tuned, m.fact("a100_tensor_peak", float))

    @painted("next")
    def which_pipe(self, c: Canvas, m: Moment) -> None:
        """A multiply's streams, which are then hidden."""
        tiled, hidden = m.trace("a100_pipes", memory.Run).result, m.cue("your-own")
        pipes = Pipes.of(tiled, len(PIPES) - 1)
        pipes.draw(c, rates(tiled), m.loop(PACKET_SECONDS) if hidden < 1 else 0, 1 - hidden)
        with c.fade(m.during("was-full", "your-own")):
            pipes.mark(c, tiled.bound)
        with c.appear(hidden):
            c.text("Your own kernel", (STAGE.left, 180), 56, font="bold")
            for level in PIPES[:-1]:
                pipe = pipes.pipe(level)
                size = min(lerp(72, 140, m.cue("find-out")), pipe.height * 1.3)
                c.text("?", pipe.centre, size, INK, "centre", font="bold")


def _sm(m: Moment) -> feed.Sm:
    return feed.Sm(m.fact("floats", int), m.fact("cores", int))


def _nest(m: Moment) -> nested.Nest:
    return nested.Nest.of(m.trace("big", Run).result.tiling)


def _left_patch(side: float) -> Patch:
    return Patch(LEFT_CORNER, LEFT_SIDE / side, side, side)
