"""The anatomy of a GPU."""

from manim import DOWN, RIGHT, FadeIn, FadeOut, TransformFromCopy, VGroup, Write

from model.topic import Sweep
from model.topics import decode, refill
from model.topics.launch import Run
from narration.figures import number, plural
from scenes.kit import peak_division
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.emblems.anatomy import chip
from scenes.kit.formula import Formula, Rewrite, Words
from scenes.kit.labels import tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import label, point
from scenes.kit.motion import clamp, lerp, part
from scenes.kit.theme import ACTIVE, BACKGROUND, COMPUTE, INK, MATRIX_B, MUTED, READ, REGISTER
from scenes.pictures.anatomy import (
    chipfuls,
    crowd,
    formulas,
    host_and_device,
    one_instruction,
    opening,
    refilling,
    taking_turns,
    thread_block,
    tour_labels,
    two_chips,
    warp_issue,
    waves,
)
from scenes.pictures.anatomy import multiprocessor as inside
from scenes.pictures.anatomy.block_landing import NEXT_BLOCK, block_landing
from scenes.pictures.anatomy.chip_tour import AT_CHIP, AT_SM, AT_WARP, FLIGHT, Tour, veil
from scenes.pictures.anatomy.die import die_in
from scenes.pictures.anatomy.multiprocessor import PARTITIONS
from video.moment import Moment

WAY_DOWN = "into-sm", "into-partition", "parts", "register-file", "rows", "into-warp"
FOOTER = Box(0, 756, 1920, 188)
LANDING_SM = inside.SM.moved(STAGE.right - inside.SM.width, 200)
LANDING_BLOCK = inside.placed(NEXT_BLOCK, inside.SM, LANDING_SM)


class Anatomy(ChapterScene):
    """The course's question; the chip, down to a warp; why it holds a crowd, and how a grid supplies one."""

    @painted("token", "weights", "operations", "division")
    def the_model(self, c: Canvas, m: Moment) -> None:
        """Tokens come out of the weights, which then take their place in the opening division."""
        opening.model(c, m)
        with c.appear(m.cue("division", delay=0.6)):
            chip(c, peak_division.CHIP)
            c.text(
                m.fact("gpu_name", str), peak_division.CHIP.at(0.5, 0, dy=-40), 38, INK, "centre", font="bold"
            )
        with c.appear(m.cue("short-numbers")):
            words = f"on {m.fact('weight_bits', int)}-bit numbers"
            c.text(words, peak_division.CHIP.at(0.5, 1, dy=40), READ, MUTED, "centre")
        for cue, term, words, colour in (
            ("peak", "top", "operations a second", COMPUTE),
            ("peak", "bottom", "operations a token", MATRIX_B),
            ("rate", "rate", "tokens a second", INK),
        ):
            with c.appear(m.cue(cue)):
                peak_division.unit(c, term, words, colour)

    @animated("operations", "division")
    def the_division(self) -> None:
        """One weight's two operations become a token's, and the peak is divided by those."""
        result = self.trace("one_token", decode.Run).result
        one, each = formulas.one_weight(), formulas.per_token(result.flops)
        division = peak_division.peak_division(result.peak, result.flops)
        notes = VGroup(
            *(
                label(words, (0, 870), READ, MUTED).match_x(each.term(term))
                for term, words in (
                    ("used", "weights used"),
                    ("two", "each"),
                    ("bottom", "operations a token"),
                )
            )
        )
        self.wait(0.9)
        self.play(FadeIn(one.term("weight"), shift=1.5 * RIGHT), run_time=0.6)
        self.wait_for("two-each")
        self.play(Write(one.without("weight")), run_time=1.2)
        self.wait_for("per-token")
        self.play(
            each.arriving("used", opening.MODEL_ASIDE.centre, scale=1),
            TransformFromCopy(one.term("times", "plus"), each.term("two")),
            FadeIn(each.without("used", "two", "bottom"), notes[:2]),
        )
        self.play(FadeIn(each.term("bottom"), notes[2], shift=0.4 * RIGHT), run_time=0.6)
        self.wait_for("division")
        self.play(FadeOut(one, notes, each.without("bottom")), run_time=0.4)
        self.play(each.term("bottom").animate.move_to(division.term("bottom")))
        self.wait_for("peak")
        self.play(division.arriving("top", peak_division.CHIP.centre, scale=1))
        self.wait_for("divide")
        self.play(Write(division.without("top", "bottom", "rate")), run_time=0.6)
        self.wait_for("rate")
        self.play(Write(division.term("rate")), run_time=0.8)

    @painted("doubt")
    def the_doubt(self, c: Canvas, m: Moment) -> None:
        """The promised speed shrinks to a sliver."""
        opening.doubt(c, m)

    @painted("chip")
    def a_crowd_of_copies(self, c: Canvas, m: Moment) -> None:
        """The chip builds up, and copies of a kernel scatter over it."""
        die = die_in(STAGE.inset(380, 100), m.fact("sms", int))
        die.frame(c)
        for sm, place in enumerate(die.sms):
            start = die.from_centre(sm) * 0.65
            grown = part(m.ramp("chip", 2.4), start, start + 0.35)
            inside.miniature(c, place.scaled(lerp(0.3, 1, grown)), lit=1 - m.cue("code"))
        opening.kernel_and_threads(c, m, die)

    @painted("slow-fetch")
    def the_wait(self, c: Canvas, m: Moment) -> None:
        """The cycles of an add, and those of a fetch."""
        two_chips.add_and_fetch(c, m)

    @painted("cpu-chip", "gpu-chip")
    def two_bets(self, c: Canvas, m: Moment) -> None:
        """A CPU beside a GPU."""
        two_chips.two_bets(c, m)

    @painted("count", "around")
    def the_die(self, c: Canvas, m: Moment) -> None:
        """The SMs are counted; then the memory and the cache around them."""
        tour = Tour.of(m, AT_CHIP)
        tour.die.frame(c)
        with c.fade(m.cue("around", delay=0.4)):
            tour.die.memory(c, m.between("memory"))
        tour_labels.counted_sms(c, m, tour)
        tour_labels.around_the_sms(c, m, tour)
        tag(c, "schematic", (STAGE.left, 904))

    @painted(*WAY_DOWN, "together", "scheduler", "waiting", "multiply", "whole")
    def there_and_back(self, c: Canvas, m: Moment) -> None:
        """The camera flies down to an SM, a partition and a warp, and back out."""
        # It sets off once the last shot has faded, or the chip would fade out and in with it.
        down = (
            m.cue("to-sm", FLIGHT + 0.4, delay=0.6) + m.cue("to-partition", FLIGHT) + m.cue("to-warp", FLIGHT)
        )
        up = m.cue("back", 2.0, delay=0.5) + m.cue("x-partitions", 2.0) + m.cue("x-sms", FLIGHT)
        tour = Tour.of(m, down - up, m.cue("into-warp", 1.0))._replace(footer=0.23 * m.cue("multiply"))
        alone = m.during("together", "back", 0.6)
        if alone < 1:
            tour_labels.on_the_way(c, m, tour)
        if alone:
            veil(c, 1 - alone)
            warp = tour.warp(c)
            warp = warp._replace(
                box=warp.box.towards(one_instruction.WARP, m.during("together", "back", 0.8))
            )
            warp.draw(c, range(warp.lanes))
            one_instruction.adding(c, m, warp)
        with tour.on_partition(c), c.fade(m.during("pick", "multiply")):
            warp_issue.scheduler(c, tour.partition, m.cue("issue"), m.cue("stall"), m.between("switch"))
            warp_issue.feeding(c, tour.partition, m.between("issue"))
        with c.fade(m.cue("multiply")):
            tour_labels.counted_threads(c, m, tour)
            c.rect(FOOTER, BACKGROUND, radius=0)

    @animated("multiply", "whole")
    def head_count(self) -> None:
        """Each factor drops out of the picture, and their product is the chip's threads."""
        nouns = {
            "warp_size": "threads",
            "slots": "warps",
            "partitions": "partitions",
            "sms": "SMs",
            "capacity": "threads at once",
        }
        product = formulas.head_count({name: self.fact(name, int) for name in nouns}, FOOTER.at(0.5, 0.36))
        signs = [VGroup(), *sorted(product.without(*nouns), key=lambda sign: sign.get_x())]
        cues = "x-warp", "x-slots", "x-partitions", "x-sms", "x-total"
        picture = point(STAGE.at(0.5, 0.4))
        for cue, sign, (name, noun) in zip(cues, signs, nouns.items(), strict=True):
            figure = product.term(name)
            under = label(noun, FOOTER.at(0.5, 0.76), READ, MUTED).match_x(figure)
            self.wait_for(cue)
            self.play(FadeIn(figure, target_position=picture), FadeIn(VGroup(sign, under)), run_time=0.8)
            self.play(product.light(name))

    @painted("one-warp", "gap-question", "gap-answer", "race")
    def filling_the_gap(self, c: Canvas, m: Moment) -> None:
        """One warp leaves the cores idle, and others take up the slack."""
        taking_turns.timeline(c, m)

    @painted("crowd")
    def mostly_waiting(self, c: Canvas, m: Moment) -> None:
        """One partition's warps, of which one is ready for its cores."""
        crowd.threads_and_cores(c, m, Tour.of(m, AT_CHIP))

    @painted("kernel", "block", "index", "spare")
    def the_kernel(self, c: Canvas, m: Moment) -> None:
        """A kernel's one thread grows into a block, and the blocks line up along the array."""
        lines = listing("anatomy.cu", "kernel")
        active = lit_line(m, lines, "c[i] =", {"index": "int i =", "spare": "if (i < n)"})
        colours = host_and_device.COLOURS | {"blockIdx.x": ACTIVE, "blockDim.x": ACTIVE, "c": REGISTER}
        lit = m.during("a-pair", "block") + m.cue("index")
        box = code_panel(c, lines, (236, 128), colours, active=active, lit=lit, size=40)
        with c.fade(m.cue("language")):
            c.text("in CUDA, __global__ marks a kernel", box.at(1, 1, -28, -44), READ, MUTED, "right")
        thread_block.thread_to_block(c, m)
        with c.fade(m.cue("index", delay=0.5)):
            thread_block.along_the_array(c, m)

    @animated("index", "spare")
    def finding_its_pair(self) -> None:
        """The rule for a thread's index drops out of the code, and each name turns into its figure."""
        figures = {
            "block": self.fact("example_block", int),
            "size": self.trace("grid", Run).params.threads,
            "thread": self.fact("shown_thread", int),
            "answer": self.fact("shown_index", int),
        }
        said: dict[str, int] = {}
        shown = formulas.thread_index(said)
        self.wait(0.8)
        self.play(FadeIn(shown, shift=2.5 * DOWN), run_time=0.8)
        for term, figure in figures.items():
            if term != "answer":
                self.wait_for(f"t-{term}")
            self.wait(0.5)
            said[term] = figure
            before, shown = shown, formulas.thread_index(said)
            self.play(Rewrite(before, shown, run_time=0.7))
        self.wait_for("spare")
        self.play(FadeOut(shown), run_time=0.4)
        self.wait_for("guard")
        self.play(FadeIn(label("if (i < n)", formulas.INDEX, 72, font="mono"), shift=2 * DOWN))

    @painted("copy")
    def copying(self, c: Canvas, m: Moment) -> None:
        """The arrays cross from the host to the device."""
        host_and_device.copying(c, m)

    @painted("launch")
    def launching(self, c: Canvas, m: Moment) -> None:
        """One line of the host's code makes the whole grid."""
        host_and_device.launching(c, m, m.trace("grid", Run))

    @painted("lands", "shared", "fills")
    def landing(self, c: Canvas, m: Moment) -> None:
        """Blocks land on one SM until it is full."""
        step, tour = m.step("one_sm", Run), Tour.of(m, AT_SM)
        each, resident = step.trace.result.warps_per_block, step.before.resident[0]
        with inside.nested(c, inside.SM, LANDING_SM):
            block_landing(c, tour.partition, each, resident, step.t)
            tour_labels.the_store(c, m)
        c.text(f"a block: {each} warps", LANDING_BLOCK.at(0, 0, dy=-44), 38, ACTIVE, font="bold")
        words = f"one SM, holding {plural(resident, 'block')}"
        c.text(words, LANDING_SM.at(0.5, 0, dy=-44), 48, INK, "centre", font="bold", name="blocks")

    @animated("fills")
    def room_for_blocks(self) -> None:
        """The SM's warps, over a block's, are the blocks that fit."""
        share = Formula(
            "frac({room}, {each}) = {fit}",
            STAGE.at(0, 1, dy=-230),
            72,
            "left",
            name="fits",
            room=Words(plural(self.fact("slots", int) * self.fact("partitions", int), "warp"), ACTIVE),
            each=Words(plural(self.trace("one_sm", Run).result.warps_per_block, "warp"), ACTIVE),
            fit=number(self.fact("per_sm", int)),
        )
        self.wait_for("room")
        self.play(share.arriving("room", LANDING_SM.at(0, 0.75), scale=1), run_time=0.8)
        self.wait_for("no-room")
        self.play(
            share.arriving("each", LANDING_BLOCK.centre, scale=1),
            FadeIn(share.without("room", "each", "fit")),
            run_time=0.7,
        )
        self.play(FadeIn(share.term("fit"), shift=0.3 * RIGHT), run_time=0.5)

    @painted("first-wave")
    def one_wave(self, c: Canvas, m: Moment) -> None:
        """Blocks leave the grid until every place is taken."""
        step = m.step("grid", Run)
        result = step.trace.result
        waves.launch(c, step)
        words = f"one wave: {result.sms} × {result.blocks_per_sm} = {plural(result.blocks_per_wave, 'block')}"
        waves.over_the_die(c, words, m.cue("named-wave"), "wave")
        c.text(f"a stripe is {result.sms} blocks", (STAGE.left, 900), READ, MUTED, plate=BACKGROUND)

    @painted("next-waves")
    def place_by_place(self, c: Canvas, m: Moment) -> None:
        """Each of one SM's places is refilled as soon as it is free."""
        refilling.one_sm(c, m.step("stream", refill.Run))

    @painted("tail")
    def the_tail(self, c: Canvas, m: Moment) -> None:
        """The chip drains."""
        step = m.step("stream", refill.Run)
        refilling.draining(c, step, m.cue("named-tail"))
        waves.block_count(c, step.before.running, "running")
        waves.over_the_die(c, "the tail", m.cue("named-tail"), "named-tail")
        with c.appear(m.cue("named-tail")):
            waste(c, Box(STAGE.left, 400, 90, 70))
            c.text("an idle SM", (STAGE.left + 114, 435), READ, MUTED)

    @painted("heavy")
    def heavy_blocks(self, c: Canvas, m: Moment) -> None:
        """One block to an SM fills the chip, and one more is offered."""
        step = m.step("exact_grid", Run)
        waves.blocks_on_die(c, step)
        words = f"{step.trace.params.blocks} blocks on {step.trace.result.sms} SMs"
        waves.over_the_die(c, words, m.cue("exactly"), "exactly")
        chipfuls.one_more(c, m.cue("one-each"), m.cue("one-more"))

    @painted("sawtooth", "cure")
    def growing_grid(self, c: Canvas, m: Moment) -> None:
        """The share of the chip's time that is used, a sawtooth as the grid grows."""
        chipfuls.sawtooth(c, m.step("growth", Sweep[Run]), m.during("doubled", "cure", 0.3))

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The camera pulls back from a warp to a block, and on to the chip."""
        tour = Tour.of(m, AT_WARP - 2 * m.cue("r-warp", 2.6, delay=0.4) - m.cue("r-chip", 2.0), 1)
        tour = tour._replace(footer=0.14)
        tour.draw(c, {})
        tour.draw_warp(c)
        with c.fade(m.during("r-sm", "r-chip")):
            for index in PARTITIONS:
                with tour.on_partition(c, index):
                    rows = m.trace("grid", Run).result.warps_per_block // len(PARTITIONS)
                    c.rect(Box.spanning(*map(tour.partition.slot, range(rows))), ACTIVE.mix(INK, 0.6), INK)
        with c.camera(tour.view()):
            tour.die.sweep(c, clamp(m.between("r-chip") * 2.2 - 1.2))
        c.rect(Box(0, 830, 1920, 114), BACKGROUND, radius=0)
        for words, x, shown in (
            ("threads in a warp", 80, 1),
            ("→ warps in a block", 680, part(tour.depth, 1.5, 1.1)),
            ("→ blocks in a grid", 1310, part(tour.depth, 0.3, 0)),
        ):
            with c.fade(shown):
                c.text(words, (x, 886), 60, INK, font="bold")

    @painted("crowd-measured")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """More warps bring more speed, until they do not."""
        crowd.measured_gain(c, m)

    @painted("next")
    def onward(self, c: Canvas, m: Moment) -> None:
        """A partition of stalled warps, at the end of a thin line from memory."""
        warp_issue.starving(c, m, Tour.of(m, AT_CHIP).partition)
