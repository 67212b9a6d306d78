"""Reductions."""

from manim import UP, Create, FadeIn, SurroundingRectangle, Write

from model.hardware.measurements import Measurement
from model.topics import grid_sum
from model.topics.reduction import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import LEADING, code_panel, line_of, listing
from scenes.kit.formula import Rewrite
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import label, point
from scenes.kit.motion import lerp, part, stagger
from scenes.kit.theme import ACTIVE, COMPUTE, HBM, INK, MUTED, READ, REGISTER, SHARED
from scenes.pictures.reductions import (
    bank_queues,
    block_life,
    formulas,
    instructions,
    lanes,
    one_total,
    recap,
    row_bars,
    thread_pair,
    timings,
)
from scenes.pictures.reductions.add_tree import Tree, thread_badge
from scenes.pictures.reductions.chain import chain
from scenes.pictures.reductions.large_sum import in_fixed_order, sweeping
from scenes.pictures.reductions.rounding import two_orders
from video.moment import Moment

CODE_COLOURS = {"v": SHARED, "t": ACTIVE, "s": COMPUTE, "x": REGISTER, "total": HBM}
CODE_WIDTH = 1240
WHOLE_TREE = Box(STAGE.left, 150, STAGE.width, 750)
FIRST_STEP = Box(STAGE.left, 250, STAGE.width, 1150)  # the same tree, with two rows filling the stage
BESIDE_RULE = Box(STAGE.left, 170, 900, 720)
OVER_CODE = Box(STAGE.left, 170, STAGE.width, 750)
BLOCK_TREE = Box(STAGE.left, 230, STAGE.width, 690)
FORMULAS = 1560  # the middle of the column beside the bars


class Reductions(ChapterScene):
    """How the pairing of threads with values decides what a sum costs."""

    @painted("why-scores", "why-softmax")
    def scores(self, c: Canvas, m: Moment) -> None:
        """Scores become exponentials, stack up into a sum, and shrink to shares of it."""
        row_bars.softmax_bars(c, m, m.trace("small", Run).result)

    @animated("why-scores", "why-softmax")
    def the_softmax(self) -> None:
        """Its formula grows out of the bars."""
        softmax = formulas.softmax((FORMULAS, 540))
        self.wait_for("exponentials")
        self.play(FadeIn(softmax.term("own"), target_position=point(row_bars.BARS.centre)), run_time=1.4)
        self.wait_for("divide")
        self.play(
            FadeIn(softmax.term("total"), target_position=point(row_bars.SUM.centre)),
            FadeIn(softmax.without("own", "total")),
        )
        self.wait_for("named-softmax")
        self.play(FadeIn(label("softmax", (FORMULAS, 350), 56, font="bold"), shift=0.2 * UP), run_time=0.5)

    @painted("why-norm")
    def rescaling(self, c: Canvas, m: Moment) -> None:
        """The opening's row, centred on its mean and divided by its spread."""
        row_bars.norm_bars(c, m, m.trace("small", Run).result)

    @animated("why-norm")
    def the_norm(self) -> None:
        """LayerNorm's formula holds two sums."""
        norm, mean, spread = formulas.layer_norm((FORMULAS, 400))
        self.wait_for("centre")
        self.play(FadeIn(norm.without("spread"), mean, target_position=point(row_bars.BARS.at(1, 0.4))))
        self.wait_for("squeeze")
        self.play(FadeIn(norm.term("spread"), spread), run_time=0.6)
        self.wait_for("the-sums")
        boxes = (
            SurroundingRectangle(each.term("total"), color=INK, buff=0.08, corner_radius=0.08)
            for each in (mean, spread)
        )
        self.play(*map(Create, boxes), run_time=0.7)
        self.wait_for("named-norm")
        self.play(FadeIn(label("LayerNorm", (FORMULAS, 230), 56, font="bold"), shift=0.2 * UP), run_time=0.5)

    @painted("limits")
    def the_job(self, c: Canvas, m: Moment) -> None:
        """The rows that were summed."""
        timings.the_job(c, m, m.fact("sums_timed", Measurement))

    @animated("limits")
    def reading_time(self) -> None:
        """Bytes over bandwidth."""
        rate = self.fact("sums_timed", Measurement).base_values["bandwidth"]
        floor = formulas.reading_time(self.fact("all_bytes", float), rate, (STAGE.centre[0], 780))
        self.wait_for("on-memory")
        self.play(FadeIn(floor, target_position=point(timings.ARRAY.box.centre), scale=0.3))

    @painted("slow-sum")
    def first_attempt(self, c: Canvas, m: Moment) -> None:
        """A thread for each row, against the floor."""
        timings.first_attempt(c, m, m.fact("sums_timed", Measurement), m.fact("floor", float))

    @painted("few-threads")
    def diagnosis(self, c: Canvas, m: Moment) -> None:
        """Too few threads to keep the memory busy."""
        timings.few_threads(c, m, m.fact("sums_timed", Measurement), m.fact("floor", float))

    @painted("first-timing")
    def second_attempt(self, c: Canvas, m: Moment) -> None:
        """A thread for each number, against the first kernel and the floor."""
        timings.second_attempt(c, m, m.fact("sums_timed", Measurement), m.fact("floor", float))

    @painted("second-timing", "last-timing")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The fast kernels, against the floor."""
        timings.ladder(c, m, m.fact("sums_timed", Measurement), m.fact("floor", float))

    @painted("numbers", "crowd")
    def one_by_one(self, c: Canvas, m: Moment) -> None:
        """One thread walks the numbers; a thread for each would only queue."""
        chain(c, m, m.trace("small", Run).result)

    @painted("pairs", "barrier", "again", "rule")
    def in_pairs(self, c: Canvas, m: Moment) -> None:
        """A few values add in pairs, with a barrier after each step."""
        step = m.step("small", Run)
        place = FIRST_STEP.towards(WHOLE_TREE, m.cue("again", 0.8)).towards(BESIDE_RULE, m.cue("rule", 1))
        tree = Tree(step.trace, place)
        with c.fade(m.during("wait-here", "again")):
            y = tree.cell(1, 0).bottom + 110
            c.line([(STAGE.left, y), (STAGE.right, y)], INK, 6, drawn=m.cue("wait-here"))
            c.text("barrier", (STAGE.centre[0], y + 60), 52, INK, "centre", font="bold")
            for thread in range(step.trace.params.n):
                arrived = m.cue("wait-here", 0.7, (0.9, 0, 1.4, 0.1)[thread % 4])
                thread_badge(c, (tree.cell(1, thread).centre[0], y - lerp(56, 36, arrived)), str(thread))
        tree.play(c, step)
        with c.appear(m.during("named-reduction", "rule")):
            c.text("a reduction", tree.cell(tree.last, 0).at(1, 0.5, 60, 20), 64, INK, font="bold")
        for row, state in enumerate(step.trace.states):
            with c.appear(stagger(m.ramp("halving", 1.6), row, tree.last + 1)):
                at = place.right + 70, tree.cell(row, 0).centre[1]
                share = step.trace.params.n // len(state.live)
                c.text(f"n / {share}" if row else "n", at, READ + 4, SHARED, "centre", name=f"left:{row}")

    @animated("rule")
    def the_rule(self) -> None:
        """Halving to one is solved for the steps, and worked for a whole block."""
        halved, rule, asked, worked = formulas.steps_rule(self.trace("large", Run), 1220)
        self.wait_for("halving")
        self.play(FadeIn(halved, target_position=point(BESIDE_RULE.at(1.08, 0.9))), run_time=1.2)
        self.wait_for("t-log")
        self.play(Rewrite(halved, rule, keep=True, run_time=1.5))
        self.wait_for("t-ours")
        self.play(Rewrite(rule, asked, keep=True))
        self.wait_for("t-answer")
        self.play(Rewrite(asked, worked, run_time=0.7))

    @painted("masked")
    def masked(self, c: Canvas, m: Moment) -> None:
        """A whole block's lanes, of which ever more are masked."""
        lanes.scattered_steps(c, m.step("divergent", Run))

    @painted("who-works")
    def packing(self, c: Canvas, m: Moment) -> None:
        """The adds slide into the first warp."""
        scattered, packed = m.trace("divergent", Run), m.trace("strided", Run)
        lanes.packing_steps(c, scattered, packed, m.ramp("pack", 2.6, 0.6), m.cue("spared"))

    @painted("collide", "at-scale")
    def queueing(self, c: Canvas, m: Moment) -> None:
        """As the lanes move apart, their words crowd onto ever fewer banks."""
        step = m.step("large", Run)
        before, t = (step.before, step.eased) if step.at else (step.trace.states[1], 0)
        after = step.after if step.at else before
        bank_queues.lanes_and_words(c, before, after, t, m.ramp("reading", 1.4))
        bank_queues.queues(c, before, after, t, min(step.position, 1))
        with c.appear(m.cue("queue")):
            bank_queues.verdict(c, before)
        with c.appear(m.cue("whole-warp")):
            words = f"{number(step.trace.params.n)} values, step {before.step}"
            c.text(words, (STAGE.right, 720), 52, MUTED, "right", name="deepest")

    @painted("fold", "fold-rest")
    def folding(self, c: Canvas, m: Moment) -> None:
        """The second half slides onto the first, again and again."""
        step, rest = m.step("small_folded", Run), m.passed("spread")
        tree = Tree(step.trace, WHOLE_TREE if rest else OVER_CODE)
        half = [tree.cell(0, index) for index in range(step.trace.params.n // 2, step.trace.params.n)]
        c.rect(
            Box.spanning(*half).inset(-14),
            stroke=COMPUTE,
            thickness=3,
            radius=18,
            opacity=m.cue("fold-line") * (not rest),
        )
        tree.play(c, step)
        for row in range(1, tree.last + 1):
            with c.fade(part(step.position - row, -0.2, 0)):
                tree.workers(c, row)
        with c.appear(m.cue("fold-line") * (not rest)):
            _code(c, "sequential", "+=")
        with c.appear(m.cue("fold-sum")):
            c.text("no scattered lanes", (STAGE.right - 30, 690), 56, ACTIVE, "right", font="bold")
            c.text("no bank conflicts", (STAGE.right - 30, 780), 56, SHARED, "right", font="bold")

    @painted("spread")
    def spreading(self, c: Canvas, m: Moment) -> None:
        """Neighbouring words fall straight into banks of their own."""
        state = m.trace("sequential", Run).states[1]
        bank_queues.lanes_and_words(c, state, state, 0, m.ramp("neighbours", 1.4))
        bank_queues.queues(c, state, state, 0, m.ramp("spread-go", 1.8))
        with c.appear(m.cue("no-queue")):
            bank_queues.verdict(c, state)

    @painted("round-trip", "shortcut")
    def one_add(self, c: Canvas, m: Moment) -> None:
        """One add through shared memory, and then with a shuffle."""
        run = m.trace("small_folded", Run)
        thread_pair.through_shared_memory(c, m, run)
        thread_pair.by_shuffle(c, m, run)
        with c.appear(m.cue("named-shuffle")):
            _code(c, "shuffle", size=48)

    @painted("shuffling", "meet")
    def shuffling(self, c: Canvas, m: Moment) -> None:
        """Each warp folds in its registers, and their sums meet once."""
        step = m.step("shuffle", Run)
        run = step.trace
        tree = Tree(run, BLOCK_TREE._replace(height=1030).towards(BLOCK_TREE, m.cue("meet", 1)))
        row = lanes.Lanes(run, BLOCK_TREE.moved(0, -30)._replace(height=20), 0)
        for warp in range(run.result.warps):
            c.rect(row.warp(warp).inset(3, 0), ACTIVE)
            c.text(f"warp {warp}", row.warp(warp).at(0.5, 0, dy=-36), READ + 2, ACTIVE, "centre", font="bold")
        tree.barriers(c, step.position, INK)
        tree.play(c, step)
        met = next(row for row, state in enumerate(run.states) if state.barrier)
        with c.appear(m.during("untouched", "meet")):
            for index in tree.values(met - 1):
                c.text(
                    "the warp's sum", tree.cell(met - 1, index).at(1, 0.5, 40, 10), 44, REGISTER, font="bold"
                )
        with c.appear(part(step.position, met - 0.3, met)):
            y = tree.barrier_height(met)
            c.text("one barrier", (STAGE.right, y + 44), 48, INK, "right", font="bold")
            c.text("through shared memory", (STAGE.left + 130, y + 44), 44, SHARED, font="bold")
        tree.ring_total(c, m.cue("finish", delay=1.1))

    @painted("saved")
    def what_is_saved(self, c: Canvas, m: Moment) -> None:
        """Both trees' instructions and barriers, laid out to be counted."""
        instructions.both_ways(c, m, m.trace("sequential", Run).result, m.trace("shuffle", Run).result)

    @painted("one-life", "guess")
    def one_life(self, c: Canvas, m: Moment) -> None:
        """One load, and then a whole tree."""
        block_life.one_block(c, m, m.trace("one_block", Run))

    @painted("many-values")
    def sweep(self, c: Canvas, m: Moment) -> None:
        """Threads add alone, and only then do their blocks fold."""
        sweeping(c, m, m.trace("small_folded", Run), m.fact("each_adds", int))

    @painted("fewer-trees")
    def fewer_trees(self, c: Canvas, m: Moment) -> None:
        """Several loads share one tree."""
        block_life.fewer_trees(c, m, m.trace("one_block", Run), m.fact("each_adds", int))

    @painted("block-sums", "lost-update")
    def racing(self, c: Canvas, m: Moment) -> None:
        """Two blocks read one total, and the second write wipes out the first."""
        step = m.step("racing", grid_sum.Run)
        one_total.blocks(c, step.trace, m.cue("own-sums"))
        with c.appear(m.cue("the-total")):
            one_total.total(c, step)
        with c.fade(1 - m.cue("lost-update")):
            one_total.sharing_a_row(c, m.cue("own-sums"), m.cue("the-total", 1.0, 0.4))
        with c.appear(m.during("no-barrier", "the-total")):
            c.text("no barrier spans blocks", (STAGE.centre[0], 440), 52, INK, "centre", font="bold")
        one_total.racing(c, step)
        with c.appear(m.cue("lost")):
            one_total.lost(c, step.trace)

    @painted("atomic")
    def taking_turns(self, c: Canvas, m: Moment) -> None:
        """Each block's sum goes to the total, and is added there."""
        step = m.step("atomic", grid_sum.Run)
        one_total.blocks(c, step.trace, 1)
        one_total.total(c, step)
        one_total.in_turn(c, step)
        with c.appear(m.cue("named-atomic")):
            c.text("atomic add", one_total.TOTAL.at(1, 0.5, 50), 60, INK, font="bold")
        with c.appear(m.cue("once")):
            _code(c, "atomic", size=46)

    @painted("float-order")
    def two_answers(self, c: Canvas, m: Moment) -> None:
        """The same floats, added in two orders."""
        two_orders(c, m, m.fact("floats", grid_sum.Rounding))

    @animated("float-order")
    def not_associative(self) -> None:
        """The two trees, in symbols."""
        self.wait_for("differ")
        self.play(Write(formulas.orders_differ((STAGE.centre[0], 860))), run_time=1.5)

    @painted("fixed-order")
    def second_kernel(self, c: Canvas, m: Moment) -> None:
        """Blocks finish in any order, into places of their own."""
        in_fixed_order(c, m, m.trace("small_folded", Run))

    @painted("summary", "one-kernel")
    def level_by_level(self, c: Canvas, m: Moment) -> None:
        """An array narrows through threads, warps and blocks to one total."""
        recap.levels(c, m)

    @painted("next")
    def too_many_scores(self, c: Canvas, m: Moment) -> None:
        """One row of a large square arrives a tile at a time."""
        recap.square_of_scores(c, m)

    @animated("next")
    def unfinished_sum(self) -> None:
        """Softmax, with part of its sum still to come."""
        share = formulas.unfinished((1370, 500))
        self.wait_for("a-tile")
        seen = point(recap.SQUARE.cell(recap.ROW, 1).centre)
        self.play(FadeIn(share.without("rest"), target_position=seen, scale=0.3), run_time=1.5)
        self.wait_for("unfinished")
        self.play(FadeIn(share.term("rest"), target_position=point(recap.SQUARE.cell(recap.ROW, 9).centre)))


def _code(c: Canvas, part: str, lit: str = "", size: float = READ) -> None:
    """At the foot of the stage, with the line that holds `lit` picked out."""
    lines = listing("reductions.cu", part)
    at = STAGE.centre[0] - CODE_WIDTH / 2, STAGE.bottom - len(lines) * size * LEADING - 40
    active = line_of(lines, lit) if lit else None
    code_panel(c, lines, at, CODE_COLOURS, active=active, size=size, width=CODE_WIDTH, name=f"code:{part}")
