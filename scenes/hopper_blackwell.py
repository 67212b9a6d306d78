"""Hopper and Blackwell. The machine is a B200's, whichever GPU is chosen."""

from manim import FadeIn, Write

from model.topic import Sweep
from model.topics import pipeline
from narration.figures import number, size
from scenes.kit.canvas import Canvas, Spans
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.emblems import attention, gemm, reductions, transformer
from scenes.kit.emphasis import outline
from scenes.kit.labels import countdown
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import lerp
from scenes.kit.theme import ACTIVE, COMPUTE, HBM, INK, LARGE, MUTED, PANEL, READ, REGISTER, SHARED, STALL
from scenes.pictures.hopper_blackwell import (
    cluster,
    crew,
    detours,
    formulas,
    paces,
    recording,
    score,
    slices,
    sm,
    stage_rows,
    staging,
    waves,
)
from scenes.pictures.hopper_blackwell.pose import Pose, pose_of
from video.moment import Moment

CODE_COLOURS = {"ring": SHARED, "tma_load": HBM, "start_mma": COMPUTE, "sum": REGISTER}


class HopperBlackwell(ChapterScene):
    """One SM, whose tensor cores are kept waiting less and less."""

    @painted("starved")
    def a_high_roof(self, c: Canvas, m: Moment) -> None:
        """The old kernel and cuBLAS, under the roof."""
        score.opening(c, m)

    @painted("one-stage")
    def one_step(self, c: Canvas, m: Moment) -> None:
        """A tile, and the two slices that one step adds to it."""
        slices.one_stage(c, m, _tile(m))

    @animated("one-stage")
    def a_stages_size(self) -> None:
        """Each slice's bytes drop into the sum."""
        a, b, total = formulas.stage_size(self.fact("slice_a", int), self.fact("slice_b", int))
        for cue, row, box in (("slice-a", a, slices.A), ("slice-b", b, slices.B)):
            self.wait_for(cue)
            self.play(FadeIn(row, target_position=point(box.centre)), run_time=0.8)
        self.wait_for("stage-size")
        self.play(Write(total), run_time=0.6)

    @painted("two-chips", "same-pause")
    def the_same_pause(self, c: Canvas, m: Moment) -> None:
        """A pause that one GPU hardly notices takes much of the other's time."""
        paces.paces(c, m, _tile(m))

    @painted("three-jobs", "by-hand", "the-copier", "operands", "the-cores", "crowd-gone", "mbarriers")
    def handing_over(self, c: Canvas, m: Moment) -> None:
        """The hardware takes each of the threads' three jobs, and leaves them two signals to watch."""
        tile = _tile(m)
        detours.draw(c, m)
        copies = f"{number(tile.thread_copies)} copies"
        division = [
            (size(tile.stage_bytes), SHARED),
            (f" ÷ {tile.copy_bytes} bytes = ", INK),
            (copies, ACTIVE),
        ]
        _remark(c, division, m.during("all-copies", "unit"), "copies")
        fewer = [
            (f"{number(tile.thread_copies)} small copies → ", MUTED),
            (f"{tile.tma_copies} big ones", HBM),
        ]
        _remark(c, fewer, m.during("order", "operands"), "orders")
        _remark(c, [("the instruction: ", MUTED), ("wgmma", COMPUTE)], m.during("grouped", "the-cores"))
        unrelated = [("Tensor Memory", REGISTER), (" is no part of the ", MUTED), ("TMA", HBM)]
        _remark(c, unrelated, m.cue("own-home", delay=2) * (1 - m.cue("untouched")))
        _remark(
            c, [("the instruction: ", MUTED), ("tcgen05.mma", COMPUTE)], m.during("one-thread", "mbarriers")
        )
        _remark(c, [("two mbarriers", SHARED)], m.cue("lamps"))

    @painted("first-loads", "growing", "ring-rule")
    def more_stages(self, c: Canvas, m: Moment) -> None:
        """The gaps in the tensor cores' row close, as stages are added."""
        runs = m.trace("deepening", Sweep[pipeline.Run]).states
        grown = sum(m.cue(cue, 1.8) for cue in ("two-stages", "three-stages", "four-stages"))
        load, multiply = runs[0].params.load, runs[0].params.mma
        now = load * m.ramp("a-load", 2.4) + multiply * m.ramp("a-multiply", 0.9)
        now = lerp(now, stage_rows.LENGTH, m.ramp("in-turn", 3))
        stage_rows.draw(c, runs, grown, now, labelled=1 - m.cue("t-step"))
        stage_rows.first_step(c, m, runs[0])
        with c.appear(m.during("big-stage", "two-stages")):
            times = m.fact("plain_depth", int) // _tile(m).tile_k
            c.text(
                f"the real kernel's stage is {times} times this size", (STAGE.right, 190), READ, INK, "right"
            )
        stage_rows.one_instant(c, m, runs[-1])

    @animated("ring-rule")
    def the_rule(self) -> None:
        """The two times rise from their bars, and their ratio is the loads in flight."""
        run = self.trace("deepening", Sweep[pipeline.Run]).states[-1]
        rule = formulas.in_flight(
            self.fact("latency", float), self.fact("new_step", float), run.params.stages
        )
        for term, box in zip(("load", "step"), stage_rows.followed(run), strict=True):
            self.wait_for(f"t-{term}")
            self.play(rule.arriving(term, box.centre, scale=1), run_time=0.8)
        self.wait_for("t-answer")
        self.play(Write(rule.without("load", "step", "use")), run_time=0.8)
        self.wait_for("in-use")
        self.play(Write(rule.term("use")), run_time=0.6)

    @painted("the-ring")
    def a_ring(self, c: Canvas, m: Moment) -> None:
        """The stages turn between the TMA and the tensor cores."""
        step = m.step("overlapped", pipeline.Run)
        pose, stage, room = pose_of(step), size(_tile(m).stage_bytes), size(m.fact("ring_room", int))
        _whole(c, m, pose)
        with c.fade(m.cue("own-lamps")):
            sm.lamps(c, pose)
        words = f"{step.trace.params.stages} × {stage}, in {room}"
        c.text(words, (STAGE.left, sm.Y + sm.RING.outer + 32), READ, SHARED)

    @painted("one-manager", "roles")
    def two_jobs(self, c: Canvas, m: Moment) -> None:
        """An empty stage is left unfilled, until the thread's jobs are parted."""
        _whole(c, m, staging.neglected(m))
        with c.fade(m.during("neglected", "producer")):
            c.line(sm.RING.rim(-0.37, -0.13, 1.04), STALL, 8)
            c.text("nobody refills it", (sm.RING.centre[0], 190), LARGE, STALL, "centre", font="bold")
        with c.appear(m.cue("specialised")):
            c.text("warp specialisation", (sm.RING.centre[0], 215), 60, INK, "centre", font="bold")

    @painted("code")
    def in_code(self, c: Canvas, m: Moment) -> None:
        """The producer's and the consumer's loops, under the parts that they drive."""
        consuming, shrunk = m.cue("c-full"), m.cue("code", 1)
        pose = staging.flowing(m.ramp("c-multiply", 5))
        with c.shift(345 * shrunk, 45 * shrunk, lerp(1, 0.64, shrunk)):
            sm.draw(c, m, pose, detail=0)
            crew.draw(c, m)
        roles = (
            ("producer", {"c-load": "tma_load("}, m.cue("c-empty") * (1 - consuming)),
            ("consumer", {"c-multiply": "start_mma(", "c-free": "signal_when_done("}, consuming),
        )
        for side, (role, moves, light) in zip(STAGE.columns(2, 40), roles, strict=True):
            lines = listing("hopper_blackwell.cu", role)
            active, at = lit_line(m, lines, "wait(", moves), (side.left, 650)
            with c.appear(m.cue("code", delay=0.7)):
                code_panel(
                    c, lines, at, CODE_COLOURS, active=active, lit=light, size=38, width=side.width, name=role
                )

    @painted("roles-measured")
    def specialised(self, c: Canvas, m: Moment) -> None:
        """The second kernel's bar grows from the first's."""
        plain, *_ = score.ladder(c, m, 2)
        outline(c, plain, m.during("ahead", "rebuilt"))

    @painted("hungry")
    def every_sm(self, c: Canvas, m: Moment) -> None:
        """The stages take in more than main memory can give."""
        cluster.appetite(c, m)

    @painted("neighbours", "halves")
    def a_pair(self, c: Canvas, m: Moment) -> None:
        """Two SMs each load half of the slice that both need."""
        cluster.pair(c, m)

    @painted("recorded", "finishing")
    def a_real_sm(self, c: Canvas, m: Moment) -> None:
        """The recording shows a gap after every tile."""
        recording.one_kernel(c, m)

    @painted("more-hands", "no-room")
    def one_accumulator(self, c: Canvas, m: Moment) -> None:
        """The tensor cores wait for the epilogue, whoever runs it."""
        pose = pose_of(m.step("held_up", pipeline.Run))
        asking = m.during("see-loaded", "no-room")
        if m.passed("see-loaded"):
            pose = staging.draining(pose, m.ramp("see-loaded", 3))
        _whole(c, m, pose._replace(waiting=pose.waiting and m.passed("no-room")))
        with c.fade(m.during("stay", "no-room")):
            crew.queue(c, m.ramp("stay", 4))
        with c.appear(m.during("persistent", "no-room")):
            c.text("a persistent kernel", (sm.RING.centre[0], 160), LARGE, INK, "centre", font="bold")
        outline(c, sm.STAGES, m.during("see-loaded", "asked"))
        with c.fade(asking):
            c.rect(sm.CORES.inset(8), PANEL, radius=10)
        with c.fade(m.during("asked", "no-room")):
            c.text("?", sm.CORES.centre, 150, INK, "centre", font="bold")
        countdown(c, m, "think", (sm.CORES.centre[0], 850))
        with c.fade(m.cue("occupied")):
            outline(c, sm.HOME, 1, STALL)
            c.text("still occupied", sm.HOME.at(0.5, 0, dy=-52), LARGE, STALL, "centre", font="bold")

    @painted("second-accumulator")
    def two_accumulators(self, c: Canvas, m: Moment) -> None:
        """The next tile starts in the other half of Tensor Memory."""
        held = staging.draining(pose_of(m.step("held_up", pipeline.Run)), 1)
        _whole(c, m, staging.released(held, m.ramp("gaps-close", 4)))
        with c.fade(m.cue("half-full")):
            for half, word in zip(sm.HOME.columns(2), ("next", "last"), strict=True):
                c.text(word, half.at(0.5, 0, dy=-40), LARGE, REGISTER, "centre", font="bold")

    @painted("recorded-again")
    def all_at_once(self, c: Canvas, m: Moment) -> None:
        """The recordings from before and after."""
        recording.both_kernels(c, m)

    @painted("measured")
    def every_rung(self, c: Canvas, m: Moment) -> None:
        """The last kernel comes close to cuBLAS."""
        score.closing(c, m)

    @painted("under-the-roof")
    def what_is_left(self, c: Canvas, m: Moment) -> None:
        """Slow tiles and a part-filled wave keep the kernel below the roof."""
        waves.draw(c, m)

    @painted("summary")
    def who_does_what(self, c: Canvas, m: Moment) -> None:
        """Three crews, and the room between them."""
        _whole(c, m, staging.both_ends(4 * m.between("r-copy", "r-room")))
        outline(c, crew.PRODUCER, m.during("r-copy", "r-order"))
        outline(c, crew.CONSUMER, m.during("r-order", "r-write"))
        outline(c, crew.WRITERS, m.during("r-write", "r-room"))
        for room, colour in ((sm.STAGES, SHARED), (sm.HOME, REGISTER)):
            with c.appear(m.cue("r-room")):
                c.text("spare room", room.at(0.5, 0, dy=-44), LARGE, colour, "centre", font="bold")

    @painted("next")
    def the_kernels(self, c: Canvas, m: Moment) -> None:
        """The kinds of kernel gather round a layer."""
        kinds = (("GEMM", gemm.emblem), ("reduction", reductions.emblem), ("attention", attention.emblem))
        moved = m.cue("assemble", 1.2)
        spread, gathered = Box(80, 320, 1760, 350).columns(3, 90), Box(340, 150, 345, 750).rows(3, 30)
        for place, ((label, emblem), start, end) in enumerate(zip(kinds, spread, gathered, strict=True)):
            box = start.towards(end, moved)
            with c.appear(m.cue("next", delay=0.8 * place)):
                c.reuse(emblem, box)
                at = lerp(start.centre[0], 190, moved), lerp(start.bottom + 60, end.centre[1], moved)
                c.text(label, at, LARGE, INK, "centre")
        with c.appear(m.cue("assemble", delay=1)):
            c.reuse(transformer.emblem, Box(880, 205, 960, 640))
            c.arrow([(740, 525), (850, 525)], INK, 8)


def _tile(m: Moment) -> pipeline.Result:
    return m.trace("finale", pipeline.Run).result


def _remark(c: Canvas, words: Spans, shown: float, name: str = "") -> None:
    with c.appear(shown):
        c.text(words, detours.REMARK, 56, anchor="centre", font="bold", name=name)


def _whole(c: Canvas, m: Moment, pose: Pose) -> None:
    sm.draw(c, m, pose)
    crew.draw(c, m)
