"""Online softmax and FlashAttention."""

from collections.abc import Mapping

from manim import DOWN, UP, Circumscribe, FadeIn, Indicate, TransformFromCopy, VGroup, Write

from model.hardware.measurements import Measurement, Row
from model.topics import attention, softmax
from narration.figures import data, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, line_of, listing, lit_line
from scenes.kit.formula import Rewrite
from scenes.kit.labels import countdown, counter, credit, tag
from scenes.kit.layout import STAGE
from scenes.kit.mobjects import drawing, label, point
from scenes.kit.motion import lerp, part
from scenes.kit.roofline import Roof
from scenes.kit.theme import (
    BACKGROUND,
    COMPUTE,
    DIM,
    HBM,
    INK,
    MATRIX_A,
    MATRIX_B,
    MATRIX_V,
    MUTED,
    READ,
    REGISTER,
    SHARED,
)
from scenes.pictures.attention import big_square, costs, running_sum, sentence, tile_map
from scenes.pictures.attention import softmax_formulas as formulas
from scenes.pictures.attention.attention_traffic import traffic_bands
from scenes.pictures.attention.carried import carried, named_column
from scenes.pictures.attention.round_trips import in_the_way, round_trips
from scenes.pictures.attention.running_output import beside_ordinary, running_output
from scenes.pictures.attention.tile_close_up import Stages, close_up
from scenes.pictures.attention.tile_map import BESIDE_MAP, TileMap
from video.moment import Moment, Step

CODE_COLOURS = {
    "tile": SHARED, "q": MATRIX_A, "K": MATRIX_B, "V": MATRIX_V, "factor": COMPUTE,
    "sum": REGISTER, "out": REGISTER, "O": REGISTER,
}  # fmt: skip
CODE_LINES = {
    "load": "load(", "score": "score(", "max": "fmaxf(", "shrink": "expf(", "sum": "weigh(", "out": "blend(",
    "end": "store(",
}  # fmt: skip
CODE_AT, CODE_SIZE = (STAGE.left, 130), 38
TRIP_SECONDS = 2.2


class FlashAttention(ChapterScene):
    """How a softmax that corrects itself keeps attention's scores on the chip."""

    @painted("thin", "culprit")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """Four thin matrices, and the square of scores between them."""
        real, built = m.trace("real", attention.Run), m.ramp("square", 2.0, 0.5)
        shown = [*(m.cue("thin", 0.9, 0.5 * place) for place in range(3)), m.cue("writes-one")]
        big_square.thin_matrices(c, real, shown, m.cue("long"), m.cue("square", 0.9))
        big_square.being_read(c, m.cue("reads-three", 1.2), 1 - m.cue("culprit"))
        big_square.built(c, real, built, m.cue("blame", 1.0))
        big_square.counters(c, real, m.cue("writes-one", delay=0.8), m.cue("square"), built)
        with c.appear(m.cue("vanish")):
            c.text(
                "never stored?", big_square.SQUARE.centre, 72, INK, "centre", font="bold", plate=BACKGROUND
            )

    @painted("tokens", "scoring", "blending")
    def one_token(self, c: Canvas, m: Moment) -> None:
        """The last token's query is scored against every key, and the shares blend the values."""
        sample, row = m.trace("tiny", attention.Run).result.sample, m.trace("at_once", softmax.Run).result
        narrowed = m.cue("blending", 0.9)
        sentence.tokens(c, m.ramp("line-up", 1.4, 0.3), narrowed)
        sentence.vectors(c, sample, m.ramp("queries", 1.2), m.ramp("keys", 1.2), m.cue("asker"), narrowed)
        with c.fade(lerp(1, DIM, m.during("asker", "blending"))):
            sentence.values(c, row, m.ramp("values", 1.4), narrowed)
        sentence.scores(
            c, row, m.ramp("score-row", 3.6), m.cue("best-match"), narrowed, m.cue("soften", 1.2, 0.3)
        )
        sentence.blend(
            c, row, m.ramp("fan", 1.0), m.cue("weigh", 1.5), m.ramp("blend", 2.4), m.cue("blended", 0.9, 0.4)
        )
        with c.fade(m.during("score-row", "blending")):
            tag(c, "made-up numbers", (STAGE.left, 165))

    @painted("all-rows", "formula")
    def every_token(self, c: Canvas, m: Moment) -> None:
        """The rows of scores make a square, which blends the values."""
        sample, row = m.trace("tiny", attention.Run).result.sample, m.trace("at_once", softmax.Run).result
        sentence.square(c, sample, row.values, m.ramp("all-tokens", 2.2, 0.6), m.ramp("f-softmax", 1.8))
        sentence.product(c, sample, m.cue("f-v"), m.cue("f-o"))
        sentence.name_the_parts(c, m)

    @animated("all-rows", "formula")
    def the_formula(self) -> None:
        """Each symbol of attention's formula comes out of its matrix."""
        at = (sentence.SQUARE.centre[0], 218)
        scores, whole = formulas.scores(at), formulas.attention(at)
        for term, box, colour in (("q", sentence.QUERIES, MATRIX_A), ("k", sentence.KEYS, MATRIX_B)):
            self.wait_for(f"f-{term}")
            self.play(formulas.out_of_matrix(scores, term, box, colour), run_time=0.55)
        self.wait_for("f-d")
        self.play(Write(scores.without("q", "k")))
        self.wait_for("f-softmax")
        softened = formulas.softened(at)
        self.play(Rewrite(scores, softened))
        self.wait_for("f-v")
        self.play(
            softened.animate.shift(whole.term("q").get_center() - softened.term("q").get_center()),
            formulas.out_of_matrix(whole, "v", sentence.VALUES, MATRIX_V),
            run_time=0.8,
        )
        self.wait_for("f-o")
        self.play(
            formulas.out_of_matrix(whole, "o", sentence.OUTPUT, REGISTER),
            FadeIn(whole.term("equals")),
            run_time=0.8,
        )

    @painted("no-room")
    def many_heads(self, c: Canvas, m: Moment) -> None:
        """Each head has a square, which grows with the square of the text."""
        real = m.trace("real", attention.Run)
        big_square.heads(c, real, m.cue("heads", 1.8), m.cue("how-many"), m.ramp("twice-as-long", 2.2))

    @painted("first-trip", "softmax-trips", "last-trip", "cure")
    def standard_attention(self, c: Canvas, m: Moment) -> None:
        """Three kernels send the scores out to memory and back, twice; or else they are fused."""
        reading, trips = m.ramp("read-inputs", 1.6), [m.ramp(f"trip-{each}", TRIP_SECONDS) for each in "abcd"]
        progress = [reading, reading, *trips, m.ramp("read-values", 1.2), m.ramp("write-output", 1.4)]
        round_trips(c, m.trace("real", attention.Run).result, progress, m.cue("fuse", 1.2))
        in_the_way(c, m.cue("one-tile", 1.6), m.cue("in-the-way"))

    @painted("on-the-slope")
    def on_the_slope(self, c: Canvas, m: Moment) -> None:
        """Standard attention on the roofline."""
        roof, result = _roof(m), m.trace("real", attention.Run).result
        costs.on_the_roofline(c, roof, result, m.cue("per-byte", 1.8), m.cue("the-ridge"), m.cue("is-bound"))
        costs.each_score(c, result, m.cue("its-flops"), m.cue("its-bytes"))

    @painted("obstacle", "exponential", "normalise", "divide-last")
    def ordinary_softmax(self, c: Canvas, m: Moment) -> None:
        """A whole row of scores gets its weights from one curve."""
        step = m.step("at_once", softmax.Run)
        result = step.trace.result
        running_sum.cards(c, step, face_up=True)
        with c.fade(1 - m.cue("curve")):
            running_sum.placing(c, step)
        running_sum.bare_graph(c, step, m.ramp("curve", 2.4, 1.0))
        running_sum.curve(c, result, result.maximum, m.cue("curve", 1.6), m.cue("pinned"))
        running_sum.sum_bar(c, step, m.trace("summing", softmax.Run))
        running_sum.point_at_maximum(c, result, m.cue("late"))

    @animated("exponential", "normalise", "divide-last")
    def weights_and_shares(self) -> None:
        """A weight is an exponential, pinned to the maximum; a share is a weight over the sum."""
        result = self.trace("at_once", softmax.Run).result
        unpinned, pinned, share = formulas.weight(False), formulas.weight(True), formulas.share()
        self.wait_for("curve")
        self.play(Write(unpinned), FadeIn(label("s is the score", (1290, 570), READ, MUTED, "left")))
        self.wait_for("pinned")
        self.play(Rewrite(unpinned, pinned))
        self.wait_for("weighs-one")
        peak = drawing(lambda c: c.dot(running_sum.peak(result, result.maximum), 11, INK))
        self.play(Indicate(peak, 2.4, REGISTER))
        self.remove(peak)
        self.wait_for("divide")
        self.play(
            FadeIn(share.without("w", "sum")),
            TransformFromCopy(pinned.term("w"), share.term("w")),
            share.arriving("sum", running_sum.SUM_LABEL, scale=1),
        )
        self.wait_for("cancels")
        self.play(FadeIn(label("the same for any m", (1290, 890), READ, MUTED, "left")), run_time=0.5)
        self.wait_for("can-wait")
        output = formulas.divided_last()
        self.play(Rewrite(share, output, run_time=2))
        self.wait_for("same-sum")
        self.play(Circumscribe(output.term("sum"), color=REGISTER))
        self.wait_for("late")
        self.play(pinned.light("m"))

    @painted(
        "first-block",
        "first-output",
        "shrink",
        "why",
        "repair",
        "carry-on",
        "shrink-again",
        "last-group",
        "same-answer",
    )
    def online_softmax(self, c: Canvas, m: Moment) -> None:
        """The curve slides to each new maximum, and the sum and the output shrink."""
        step, closer = m.step("pinning", softmax.Run), m.cue("same-answer", 1.4)
        running_sum.cards(c, step, forgotten=m.during("forget", "block-b"))
        aside = m.during("block-b", "repair", 0.6)
        with c.fade(1 - part(closer, 0, 0.4)):
            running_sum.graph(c, step, primed=m.passed("why") and not m.passed("repair"))
            running_sum.factor_on_graph(c, step, m.cue("same-factor"))
            with c.fade(lerp(1, DIM, aside)):
                running_sum.sum_bar(c, m.step("summing", softmax.Run))
        with c.fade(m.cue("first-output") * lerp(1, DIM, aside) * (1 - m.during("why", "repair", 0.6))):
            running_output(c, m.step("building", softmax.Run), closer)
        beside_ordinary(c, step.trace.result, closer, m.ramp("compare", 3.0), m.cue("overlay", 1.4))

    @animated("why")
    def the_factor(self) -> None:
        """The new weight splits into the old weight and a factor that has no score in it."""
        run = self.trace("pinning", softmax.Run)
        state = next(each for each in run.states if each.phase == "rescale")
        weight, gap, product = formulas.new_weight(), formulas.split_gap(), formulas.product()
        self.wait_for("new-weight")
        remark = label("m′ is the new maximum", (1490, 330), 30, MUTED, "left")
        self.play(weight.arriving("weight", running_sum.GRAPH.at(0.35, 0.8), scale=1), FadeIn(remark))
        self.wait_for("split")
        self.play(FadeIn(gap, shift=DOWN))
        self.wait_for("product")
        names = VGroup(
            label("old weight", size=READ, colour=REGISTER), label("factor", size=READ, colour=COMPUTE)
        )
        for name, term in zip(names, ("old", "gap"), strict=True):
            name.next_to(product.term(term), DOWN).align_to(point((0, 725)), UP)
        self.play(Rewrite(gap, product, keep=True, run_time=1.4))
        self.play(FadeIn(names))
        self.wait_for("no-score")
        self.play(Circumscribe(product.term("gap"), color=COMPUTE))
        self.play(FadeIn(formulas.worked_factor(state), shift=DOWN / 2))

    @animated("the-rule")
    def the_rule(self) -> None:
        """The rule of online softmax, beside the three things that it carries."""
        maximum, total, output, end = formulas.online_rule()
        run = self.trace("pinning", softmax.Run)
        icons = drawing(lambda c: carried(c, run, [(260, down) for down in formulas.RULE_LINES[:3]]))
        self.play(FadeIn(icons))
        self.wait_for("t-max")
        self.play(Write(maximum), run_time=0.9)
        self.wait_for("t-factor")
        self.play(
            Write(total.without("plus", "new")), Write(output.without("plus", "new", "v")), run_time=1.4
        )
        self.wait_for("t-new")
        self.play(Write(total.term("plus", "new")), Write(output.term("plus", "new", "v")), run_time=1.2)
        self.wait_for("t-carry")
        self.play(*(each.light("kept") for each in (maximum, total, output)), run_time=1)
        self.play(FadeIn(end, label("at the end", (260, formulas.RULE_LINES[-1]), 44, MUTED)))

    @painted("first-tile", "first-scores", "first-fold", "next-tiles", "row-end")
    def one_block(self, c: Canvas, m: Moment) -> None:
        """One block works along its row of tiles, beside a close-up of what it holds."""
        step, finished = m.step("desk", attention.Run), m.ramp("finish", 3.0)
        stages = Stages.at(step.t)
        if not step.at:
            cues = ("load-queries", "load-keys", "score-tile", "row-maxima", "to-weights", "fold")
            step, stages = Step(step.trace, 1, 0), Stages(*(m.cue(cue, 1.6) for cue in cues))
        tiles = TileMap.of(step.trace.result, tile_map.SMALL)
        tile_map.marching(c, tiles, step, part(finished, 0.9, 1), slide=0.2)
        c.text(plural(step.trace.params.n, "token"), tiles.box.at(0.5, 1, dy=50), READ, MUTED, "centre")
        close_up(c, tiles, step, stages, finished)

    @painted("code")
    def in_cuda(self, c: Canvas, m: Moment) -> None:
        """The loop's code."""
        lines = listing("attention.cu", "loop")
        active = lit_line(m, lines, "for (", {f"c-{cue}": piece for cue, piece in CODE_LINES.items()})
        code_panel(c, lines, CODE_AT, CODE_COLOURS, active=active, lit=m.cue("c-load"), size=CODE_SIZE)
        tag(c, "for reading: a thread for each query, no tensor cores", (STAGE.right, 160), anchor="right")

    @animated("code")
    def beside_the_code(self) -> None:
        """Each line's formula joins it."""
        lines = listing("attention.cu", "loop")
        inner = code_panel(Canvas(), lines, CODE_AT, size=CODE_SIZE).inset(-30, 20)
        for cue, piece in list(CODE_LINES.items())[1:]:
            self.wait_for(f"c-{cue}")
            row = inner.cell(line_of(lines, piece), 0, len(lines), 1)
            self.play(FadeIn(formulas.beside_code(row.at(1, 0.5), cue)), run_time=0.4)

    @painted("all-tiles")
    def all_blocks(self, c: Canvas, m: Moment) -> None:
        """A block for every row, and nothing stored but the thin matrices."""
        tile_map.all_blocks(c, TileMap.of(m.trace("desk", attention.Run).result), m.between("others"))
        tile_map.notes(
            c,
            [
                ("twice the text:", INK, m.cue("others", delay=1.5)),
                ("four times the tiles", COMPUTE, m.cue("others", delay=2.5)),
                ("twice the storage", HBM, m.cue("linear")),
            ],
        )

    @painted("causal")
    def causal(self, c: Canvas, m: Moment) -> None:
        """The tiles above the diagonal go."""
        result, skipped = m.trace("desk", attention.Run).result, m.ramp("skip", 2.0)
        tiles = TileMap.of(result)
        tile_map.causal(c, tiles, m.ramp("causal", 3.0, 1.0), skipped)
        tile_map.notes(c, [("causal: no later keys", INK, m.cue("backwards"))])
        with c.appear(part(skipped, 0.6, 1)):
            c.text("skipped", tiles.box.at(0.74, 0.2), 44, MUTED, "centre", plate=BACKGROUND)
            needed = f"{result.causal_pairs} of {result.pairs}"
            counter(c, needed, "tiles are left", (BESIDE_MAP, 600), INK, "centre", name="causal-tiles")

    @painted("recompute")
    def recomputing(self, c: Canvas, m: Moment) -> None:
        """A tile is made again, from its queries and keys."""
        tiles = TileMap.of(m.trace("desk", attention.Run).result)
        kept, remade = m.ramp("keep-totals", 1.2), m.cue("remake", 1.8)
        tile_map.remaking(c, tiles, m.ramp("recompute", 2.5, 0.5), kept, remade)
        tile_map.notes(
            c,
            [
                ("kept: m and ℓ for each query", REGISTER, kept),
                ("recomputation, from Q and K", INK, remade),
            ],
        )

    @painted("rereads")
    def rereading(self, c: Canvas, m: Moment) -> None:
        """Each row of tiles reads K and V from end to end."""
        step = m.step("rereading", attention.Run)
        tile_map.counting_reads(c, step, (BESIDE_MAP, 520))

    @painted("at-most", "at-least")
    def both_bounds(self, c: Canvas, m: Moment) -> None:
        """The standard traffic, over FlashAttention's two bounds."""
        result = m.trace("real", attention.Run).result
        traffic_bands(
            c, result, m.ramp("at-most", 2.0, 0.3), m.ramp("band-flash", 2.4), m.cue("band-cached", 2.2)
        )

    @painted("on-the-roof")
    def on_the_roof(self, c: Canvas, m: Moment) -> None:
        """Both bounds, on the roofline."""
        roof, real = _roof(m), m.trace("real", attention.Run)
        plot = costs.up_the_roofline(c, roof, real.result, m.cue("slides", 1.4), m.cue("crosses", 1.8))
        with c.appear(m.cue("in-practice")):
            costs.in_practice(c, plot, roof, m.fact("second_version", Measurement))
        with c.appear(m.cue("off-cores")):
            c.text("exponentials: no tensor cores", plot.box.at(1, 1, -30, -170), READ, INK, "right")

    @painted("question", "answer")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """Taller tiles, whose traffic is to be guessed."""
        step, usual, doubled = (
            m.step("taller", attention.Run),
            m.trace("desk", attention.Run),
            m.cue("double", 1.0),
        )
        for each, shown in ((Step(usual, 0, 0), 1 - doubled), (step, doubled)):
            with c.fade(shown):
                tile_map.marching(c, TileMap.of(each.trace.result), each)
        before, after = (f"moved, with tiles of {run.params.br} queries" for run in (usual, step.trace))
        counter(
            c, data(usual.result.flash), before, (BESIDE_MAP, 300), HBM, "centre", size=100, name="before"
        )
        with c.appear(doubled):
            moved = data(step.before.flash) if step.at else "?"
            counter(c, moved, after, (BESIDE_MAP, 560), INK, "centre", size=100, name="flash-bytes")
        c.text(f"for {plural(usual.params.n, 'token')}", (BESIDE_MAP, 190), READ, INK, "centre")
        countdown(c, m, "think", (BESIDE_MAP, 800))
        with c.appear(m.cue("limit")):
            c.text("taller tiles need more registers", (BESIDE_MAP, 800), 40, REGISTER, "centre")

    @painted("measured")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The paper's arithmetic, traffic and time."""
        changed = [m.cue(cue, 1.2) for cue in ("more-work", "less-traffic", "less-time")]
        costs.measured(c, m.fact("paper", Mapping[str, Row]), m.cue("measured", 3.0, 0.5), changed)
        credit(c, f"Measured, attention alone, forward and backward: {m.fact('paper_source', str)}")

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The tile loop, and all that each query carries through it."""
        step = m.step("again", attention.Run)
        tile_map.marching(c, TileMap.of(step.trace.result), step)
        with c.appear(m.cue("r-flash")):
            named_column(c, m.trace("pinning", softmax.Run), BESIDE_MAP + 110)

    @painted("next")
    def taking_turns(self, c: Canvas, m: Moment) -> None:
        """Loading and arithmetic, which never happen at once."""
        costs.taking_turns(c, m.between("turns", "gaps"), m.cue("gaps"))


def _roof(m: Moment) -> Roof:
    return Roof(m.fact("peak", float), m.fact("bandwidth", float))
