"""The roofline."""

from manim import FadeIn, FadeOut, Write

from model.topics import decode
from model.topics.roofline import Run
from narration.figures import number
from scenes.kit import peak_division
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Rewrite
from scenes.kit.layout import STAGE
from scenes.pictures.roofline import (
    busy_bars,
    cached,
    deriving,
    evidence,
    formulas,
    fusion,
    growing_tile,
    opening,
    recap,
    tensor_roof,
)
from scenes.pictures.roofline.deriving import BYTE_COUNT, FLOP_COUNT
from scenes.pictures.roofline.feed import Feed
from scenes.pictures.roofline.growing_tile import RESULTS
from scenes.pictures.roofline.roofs import RULE_PLOT, WIDE_FEED
from scenes.pictures.roofline.tensor_roof import MODEL, ONE_WEIGHT
from video.moment import Moment

TILE_FORMULA = 940, 215


class RooflineModel(ChapterScene):
    """How the work done on each byte sets a kernel's top speed."""

    @painted("flop", "flat-out", "starved", "promise")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """The camera pulls back from one core to all of them. Three lines of code leave nearly all idle."""
        opening.starved_cores(c, m)

    @animated("flop", "flat-out", "starved")
    def the_peak(self) -> None:
        """An FMA's two operations; then cores, FLOPs and clock multiply into the peak."""
        fma = formulas.fma(STAGE.at(0.5, 0.44))
        self.play(Write(fma))
        self.play(fma.light("a", "b", "c"))
        for cue, term in (("one-times", "times"), ("one-plus", "plus")):
            self.wait_for(cue)
            self.play(fma.light(term), run_time=0.4)
        self.wait_for("fill")
        self.play(FadeOut(fma, scale=0.5), run_time=0.3)
        peak, at = self.trace("tiles", Run).result.peak, (960, 240)
        per_sm, clock = self.fact("sm_cores", int | None), self.fact("clock", float | None)
        if per_sm and clock:
            product = formulas.peak_product(self.fact("sms", int) * per_sm, clock, peak, at)
            self.wait(max(self.seconds_until("each-core") - 0.7, 0.1))
            for cue, term in (("each-core", "cores"), ("ticks", "each"), ("the-peak", "clock")):
                self.play(product.arriving(term, (960, 660)), run_time=0.6)
                self.wait_for(cue)
            self.play(FadeIn(product.without("cores", "each", "clock")))
        else:
            self.wait_for("the-peak")
            self.play(FadeIn(product := formulas.peak_alone(peak, at)))
        self.wait_for("starved")
        self.play(FadeOut(product), run_time=0.4)

    @painted("two-ends")
    def two_ends(self, c: Canvas, m: Moment) -> None:
        """Last chapter's pipes fade, and their two ends become the feed."""
        deriving.two_ends(c, m)

    @painted("one-add", "one-flop", "ratio")
    def one_addition(self, c: Canvas, m: Moment) -> None:
        """Two floats travel in and one travels out, as FLOPs and bytes are counted."""
        deriving.one_addition(c, m)

    @animated("ratio")
    def intensity(self) -> None:
        """The two counts fly into a fraction."""
        add, moved, at = self.trace("add", Run).result, self.fact("add_bytes", int), (360, 235)
        counts = formulas.intensity(1, moved, at, 76)
        for cue, term, source in (("r-flops", "flops", FLOP_COUNT), ("r-bytes", "bytes", BYTE_COUNT)):
            self.wait_for(cue)
            self.play(counts.arriving(term, source), run_time=0.7)
        self.play(FadeIn(counts.without("flops", "bytes")))
        self.wait_for("r-value")
        self.play(Rewrite(counts, formulas.intensity(1, moved, at, 76, number(add.intensity, 2))))

    @painted("slots", "dial-one", "dial-up", "dial-past", "named")
    def filling_slots(self, c: Canvas, m: Moment) -> None:
        """Each byte fills more of the slots, and their level traces the roofline."""
        deriving.filling_slots(c, m)

    @animated("slots")
    def comparing_rates(self) -> None:
        """The rates leave the arithmetic and the pipe, and their quotient counts the slots."""
        limits, feed, at = self.trace("tiles", Run).result, Feed(WIDE_FEED), (200, 225)
        quotient = formulas.two_rates(limits, at)
        self.wait_for("dividing")
        self.play(quotient.arriving("peak", feed.column.at(0.5, 0)))
        self.play(
            quotient.arriving("bandwidth", feed.pipe.at(0.5, 0)),
            FadeIn(quotient.without("peak", "bandwidth")),
        )
        self.wait_for("ruled")
        self.play(Rewrite(quotient, formulas.two_rates(limits, at, number(limits.ridge))))

    @painted("two-limits", "ridge-rule", "logs")
    def two_limits(self, c: Canvas, m: Moment) -> None:
        """The two limits cross at the ridge; then the axes stretch."""
        deriving.two_limits(c, m)

    @animated("two-limits", "ridge-rule", "logs")
    def the_rule(self) -> None:
        """The names of the slope and the roof rise into the rule, and then are set equal."""
        slope = formulas.limit("{i} times {b}", RULE_PLOT.at(0.13, 0.45))
        flat = formulas.limit("{p}", RULE_PLOT.at(0.85, 0.06))
        for cue, name in (("t-intensity", slope), ("t-peak", flat)):
            self.wait_for(cue)
            self.play(Write(name))
        self.wait_for("t-min")
        rule = formulas.limit("{top} = min({i} times {b}, thick {p})", STAGE.at(0.5, 0, dy=76))
        self.play(
            *(FadeIn(rule.term(name), target_position=slope.term(name)) for name in "ib"),
            FadeIn(rule.term("p"), target_position=flat),
            FadeIn(rule.without("i", "b", "p")),
        )
        self.add(rule)

        at = RULE_PLOT.at(0.77, 0.6)
        equal, solved = formulas.limit("{i} times {b} = {p}", at), formulas.limit("{i} = {p} / {b}", at)
        worked = formulas.ridge_worked(self.trace("add", Run).result, at)
        for cue, old, new in (
            ("t-equal", rule, equal),
            ("t-ridge", equal, solved),
            ("t-rates", solved, worked),
        ):
            self.wait_for(cue)
            self.play(Rewrite(old, new, keep=old is rule))
        self.wait_for("t-slots")
        self.play(worked.light("answer"))
        self.wait_for("logs")
        self.play(FadeOut(worked), FadeOut(slope), FadeOut(flat), run_time=0.7)

    @painted("sweep")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """A measured kernel follows the line."""
        evidence.rising_intensity(c, m)

    @painted("solved")
    def at_the_foot(self, c: Canvas, m: Moment) -> None:
        """The three lines find their place, far under the peak."""
        fusion.at_the_foot(c, m)

    @painted("trips", "fused")
    def fusing(self, c: Canvas, m: Moment) -> None:
        """One element goes down to memory between kernels, until they are joined."""
        fusion.counted_trips(c, m)

    @painted("fused-point")
    def moving_up(self, c: Canvas, m: Moment) -> None:
        """Close up on the slope, fewer bytes carry the point right, and so up."""
        fusion.moving_up(c, m)

    @painted("multiply", "tile-one", "tile-two", "tile-four", "quarter", "tile-rest")
    def growing_a_tile(self, c: Canvas, m: Moment) -> None:
        """A tile doubles, and its point climbs the slope."""
        growing_tile.doubling(c, m)

    @animated("tile-one", "tile-two", "tile-four", "quarter", "tile-rest")
    def a_quarter_of_the_side(self) -> None:
        """One step's FLOPs and bytes, for three tiles and then for any."""
        run = self.trace("tiles", Run)
        size, shown = run.result.elem_bytes, formulas.one_step(run.states[0], TILE_FORMULA)
        self.wait_for("count-one")
        self.play(
            shown.arriving("flops", RESULTS.at(0.25, 0.25)),
            shown.arriving("bytes", RESULTS.at(0.1, 0.25)),
            FadeIn(shown.without("flops", "bytes")),
        )
        for cue, new in (
            ("use-two", formulas.one_step(run.states[1], TILE_FORMULA)),
            ("use-four", formulas.one_step(run.states[2], TILE_FORMULA)),
            ("any-side", formulas.any_tile(size, TILE_FORMULA)),
            ("a-quarter", formulas.any_tile(size, TILE_FORMULA, solved=True)),
        ):
            self.wait_for(cue)
            self.play(Rewrite(shown, new))
            shown = new

    @painted("caches", "ceiling")
    def which_bytes(self, c: Canvas, m: Moment) -> None:
        """The cache moves a tile's point right, and shared memory's own slope holds it down."""
        cached.two_slopes(c, m)

    @painted("tensor-roof", "same-slope", "token")
    def higher_roof(self, c: Canvas, m: Moment) -> None:
        """Tensor cores raise the roof, and the language model is found far below it."""
        tensor_roof.one_token(c, m)

    @animated("token")
    def one_weight(self) -> None:
        """A weight's bytes and FLOPs leave the model."""
        flops, size = self.fact("weight_flops", int), self.fact("weight_size", int)
        ratio = formulas.intensity(flops, size, MODEL.at(1, 0.15, 40), 52, number(flops / size))
        for term in ("bytes", "flops"):
            self.wait_for(f"weight-{term}")
            self.play(ratio.arriving(term, ONE_WEIGHT), run_time=0.8)
        self.wait_for("token-point")
        self.play(FadeIn(ratio.without("bytes", "flops")))

    @painted("where-it-went")
    def the_opening_again(self, c: Canvas, m: Moment) -> None:
        """The chip and the weights of the course's first division, which now counts bytes."""
        tensor_roof.opening_again(c, m)

    @animated("where-it-went")
    def the_true_division(self) -> None:
        """The peak over a token's FLOPs becomes the bandwidth over its bytes."""
        limits, fetched = self.trace("token", Run).result, self.fact("token_bytes", float)
        promise = peak_division.peak_division(limits.peak, self.trace("model", decode.Run).result.flops)
        allowed = formulas.true_division(limits.bandwidth, fetched, self.fact("most_tokens", float))
        self.wait_for("from-peak")
        self.play(FadeIn(promise))
        self.wait_for("its-bytes")
        self.play(FadeOut(promise), run_time=0.4)
        self.play(allowed.arriving("bottom", peak_division.WEIGHTS.centre))
        self.wait_for("its-rate")
        self.play(allowed.arriving("top", peak_division.CHIP.at(1, 0.5)))
        self.wait_for("to-slope")
        self.play(FadeIn(allowed.without("top", "bottom")))

    @painted("question", "answer")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """The kernel starts under the old roof, which rises only with the answer."""
        tensor_roof.question(c, m)

    @painted("third-case", "latency-bound")
    def below_the_line(self, c: Canvas, m: Moment) -> None:
        """A measured kernel with too few threads."""
        evidence.too_few_threads(c, m)

    @painted("nsight")
    def profiling(self, c: Canvas, m: Moment) -> None:
        """A kernel visits the three places, and the profiler's bars follow it."""
        busy_bars.profiled(c, m)

    @painted("summary", "next")
    def summing_up(self, c: Canvas, m: Moment) -> None:
        """What to do in each place. Then the roof turns out to be a warp, whose lanes part."""
        recap.three_places(c, m)
