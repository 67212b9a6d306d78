"""Serving a model."""

from manim import DOWN, RIGHT, FadeIn, Write

from model.hardware.measurements import Measurement
from model.mechanics.language_model import Shape
from model.topic import Sweep
from model.topics import memory, paging, speculation
from model.topics.decode import ELEMENT_BYTES, Result, Run
from narration.figures import bandwidth, large, number, percent
from scenes.kit import peak_division
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Rewrite
from scenes.kit.kernel_time import kernel_time
from scenes.kit.layout import STAGE, zoom
from scenes.kit.mobjects import label
from scenes.kit.motion import part
from scenes.kit.pipes import PACKET_SECONDS, PIPES, Pipes
from scenes.kit.theme import COMPUTE, HBM, INK, LARGE, MUTED, READ
from scenes.pictures.serving import (
    conversation,
    course_map,
    crowd,
    evidence,
    first_sum,
    formulas,
    guesses,
    journey,
    pages,
    token_cache,
    token_time,
    won_back,
)
from video.moment import Moment

# Each factor's cue, its terms, and what it counts.
FACTORS = (
    ("a-pair", ("pair",), "key, value"),
    ("numbers", ("a", "width"), "numbers"),
    ("each-size", ("b", "bytes"), "bytes"),
    ("all-layers", ("c", "layers"), "layers"),
    ("in-all", ("d", "total"), "a token"),
)
# Each bar of the promise: its trace, its cue, and the seconds that it grows for.
WAYS = ("token", "alone", 1.2), ("filled", "long-crowd", 1.2), ("brief", "short-crowd", 4)
LAST_RULE = (540, 230)


class Serving(ChapterScene):
    """How fast a GPU really runs a language model, for one user and for a crowd."""

    @painted("promise", "wrong-sum")
    def the_first_sum(self, c: Canvas, m: Moment) -> None:
        """The chip and the weights of the opening division; then the pipe between them."""
        first_sum.sources(c, m.cue("recount", 1.2), 3 * m.between("recount"))
        first_sum.underline_operations(c, m.during("struck", "recount", 0.7))
        with c.appear(m.cue("the-promise")):
            peak_division.unit(c, "rate", "tokens a second")

    @animated("promise", "wrong-sum")
    def counting_again(self) -> None:
        """The opening division returns, and is set up again in bytes."""
        one = self.fact("one", Result)
        old = peak_division.peak_division(one.peak, one.flops)
        self.play(Write(old.without("top", "bottom", "rate")), run_time=0.8)
        self.wait_for("the-peak")
        self.play(old.arriving("top", peak_division.CHIP.centre, scale=1), run_time=0.6)
        self.wait_for("the-flops")
        self.play(old.arriving("bottom", peak_division.WEIGHTS.centre, scale=1))
        self.wait_for("the-promise")
        self.play(FadeIn(old.term("rate"), shift=RIGHT / 2))
        self.wait_for("struck")
        self.play(old.light("top", "bottom"))
        self.wait_for("recount")
        self.play(Rewrite(old, formulas.bytes_in_words()))

    @painted("one-token", "bytes")
    def one_token(self, c: Canvas, m: Moment) -> None:
        """A token passes the layers, and each pours down the pipe."""
        journey.draw(c, m.step("token", Run), m.cue("picked"), m.between("all-bytes"))

    @animated("bytes")
    def the_time(self) -> None:
        """The count and the pipe become a time."""
        time = formulas.token_time(self.fact("one", Result))
        self.wait_for("all-bytes")
        self.play(time.arriving("bytes", journey.COUNTER, scale=1))
        self.wait_for("the-pipe")
        self.play(
            time.arriving("bandwidth", journey.PIPE.centre, scale=1),
            FadeIn(time.without("bytes", "bandwidth", "time")),
        )
        self.wait_for("takes")
        self.play(FadeIn(time.term("time"), shift=RIGHT / 2))

    @painted("ceiling")
    def the_second_sum(self, c: Canvas, m: Moment) -> None:
        """The same sources, now counted in bytes."""
        first_sum.sources(c, m.cue("new-top", 1.0), 8 * m.between("new-top"))
        peak_division.unit(c, "rate", "tokens a second")

    @animated("ceiling")
    def the_answer(self) -> None:
        """The opening division turns into the true one."""
        one = self.fact("one", Result)
        old, new = peak_division.peak_division(one.peak, one.flops), formulas.bytes_division(one)
        asked = formulas.bytes_division(one, answered=False)
        self.play(FadeIn(old), run_time=0.5)
        self.wait_for("new-top")
        self.play(Rewrite(old, asked), run_time=0.6)
        self.wait_for("new-bottom")
        self.play(asked.light("bottom"))
        self.wait_for("new-rate")
        self.play(Rewrite(asked, new))
        self.play(new.light("rate", run_time=0.9))

    @painted("per-token")
    def one_tokens_cache(self, c: Canvas, m: Moment) -> None:
        """One token's key and value, in one layer and then in all."""
        cues = m.cue("all-layers"), m.ramp("unshared", 1.6)
        token_cache.one_token(c, m.fact("shape", Shape), *cues)

    @animated("per-token")
    def the_product(self) -> None:
        """Each factor arrives with what it counts."""
        product = formulas.token_cache(self.fact("shape", Shape))
        for cue, terms, words in FACTORS:
            note = label(words, (0, formulas.NOTES_Y), READ, MUTED).match_x(product.term(terms[-1]))
            self.wait_for(cue)
            self.play(FadeIn(product.term(*terms), note, shift=DOWN / 4), run_time=0.5)

    @painted("growing")
    def growing(self, c: Canvas, m: Moment) -> None:
        """The cache grows beside the weights."""
        conversation.growing(c, m.step("growth", Sweep[Run]), m.during("size", "slowed"), m.cue("slowed"))

    @painted("idle")
    def a_second_user(self, c: Canvas, m: Moment) -> None:
        """Two replies share one reading of the weights."""
        conversation.two_users(c, m.step("crowd", Sweep[Run]), m.cue("once"), m.cue("extra"))

    @painted("more-users", "limit", "full")
    def the_crowd(self, c: Canvas, m: Moment) -> None:
        """The total bends away from a straight line, towards a limit."""
        crowd.climbing(c, m, m.trace("long", Run).result, m.trace("filled", Run))

    @painted("reserved")
    def reserving(self, c: Canvas, m: Moment) -> None:
        """Each conversation holds a whole row, and uses little of it."""
        pages.reserved(c, m, m.trace("reserving", paging.Run))

    @painted("pages", "join")
    def in_pages(self, c: Canvas, m: Moment) -> None:
        """The pages close up, and a table finds them again. Then they change hands."""
        pages.paged(c, m, m.step("paged", paging.Run))

    @painted("guesses", "agree")
    def guessing(self, c: Canvas, m: Moment) -> None:
        """Guesses are checked together, and kept up to the first mistake."""
        guesses.checking(c, m)

    @painted("speculative")
    def the_yield(self, c: Canvas, m: Moment) -> None:
        """The chances add up to the tokens of one step."""
        c.text("speculative decoding", (STAGE.left, 170), 64, INK, font="bold")
        guesses.chances(c, m.step("guessing", speculation.Run), m.ramp("chance", 2.6))
        with c.appear(m.cue("draft")):
            c.text("on average, before the small model's time", STAGE.at(0, 1, 20, -70), LARGE, MUTED)

    @painted("timed", "launches", "graph", "budget")
    def against_the_clock(self, c: Canvas, m: Moment) -> None:
        """A measured token, beside the least that it could take."""
        token_time.draw(c, m, m.trace("trial", Run).result, m.fact("fast", Measurement))

    @painted("envelope")
    def the_envelope(self, c: Canvas, m: Moment) -> None:
        """The rule, with its two fitted numbers."""
        evidence.envelope(c, m.cue("envelope", 2, delay=0.6))
        evidence.the_rule(c, m, m.fact("fullness", float), m.fact("rest", float))

    @painted("question", "answer")
    def in_four_bits(self, c: Canvas, m: Moment) -> None:
        """The reading shrinks, and the rest does not."""
        token_time.quantised(c, m, m.trace("trial", Run).result, m.fact("fast", Measurement))

    @painted("ours")
    def our_own(self, c: Canvas, m: Moment) -> None:
        """The envelope for this GPU, over the course's three answers."""
        one, fullness = m.fact("one", Result), m.fact("fullness", float)
        evidence.envelope(c, 1)
        weights = f"{large(one.read_weight_bytes / ELEMENT_BYTES, 2)} × {one.weight_bits} bits"
        with c.appear(m.cue("our-model")):
            evidence.given(c, 0, one.shape.name, weights, "own-model")
        with c.appear(m.cue("our-pipe")):
            evidence.given(c, 1, f"{percent(fullness, 2)} of our pipe's", bandwidth(one.bandwidth), "own-gpu")
        lit = [m.cue("corrected", delay=0.5 * nth) for nth in range(3)]
        evidence.the_sum(c, one, fullness * one.bandwidth, m.fact("own_rest", float), lit)
        for x, cue, figure, words in (
            (420, "was-promised", number(m.fact("promised", float), 2), "by the FLOPs"),
            (960, "was-allowed", number(one.tokens_per_second, 3), "by the bytes"),
            (1480, "expect", number(m.fact("own", float), 2), "tokens a second, estimated"),
        ):
            with c.appear(m.cue(cue)):
                evidence.verdict(c, x, figure, words, cue, final=cue == "expect")
                if cue != "was-promised":
                    c.arrow([(x - 310, 780), (x - 190, 780)], MUTED, 5)

    @painted("clocked")
    def the_test(self, c: Canvas, m: Moment) -> None:
        """The envelope against a measurement that it was not fitted to."""
        ceiling = m.trace("target", Run).result.tokens_per_second
        evidence.clocked(c, m, m.fact("served", Measurement), ceiling, m.fact("foretold", float))

    @painted("several")
    def several_users(self, c: Canvas, m: Moment) -> None:
        """What a small batch was measured to gain."""
        evidence.several(c, m, m.fact("served", Measurement))

    @painted("won-back")
    def how_much_is_won_back(self, c: Canvas, m: Moment) -> None:
        """Three ceilings, as shares of the promise."""
        ways = [won_back.Way(name, m.trace(name, Run), m.cue(cue, seconds)) for name, cue, seconds in WAYS]
        won_back.draw(c, m.fact("promised", float), ways, m.cue("per-token-bytes"))
        with c.appear(m.cue("no-prompts")):
            c.text("decode only", (won_back.BARS.left, 180), LARGE, MUTED)

    @painted("to-bytes", "to-bandwidth", "to-peak", "whole")
    def the_course(self, c: Canvas, m: Moment) -> None:
        """Every chapter's picture, at its own term of the sum."""
        course_map.draw(c, m)

    @painted("summary")
    def one_idea(self, c: Canvas, m: Moment) -> None:
        """The camera dives into the pipes, which carry a token's weights."""
        dived, one = m.cue("one-idea", 1.6), m.fact("one", Result)
        with c.fade(1 - part(dived, 0.5, 0.9)), c.camera(zoom(STAGE, course_map.AT_PIPES, dived)):
            course_map.draw(c, m)
        pipes = Pipes.of(m.trace("levels", memory.Run).result)
        with c.fade(part(dived, 0.7, 1)):
            pipes.draw(c, dict.fromkeys(PIPES, one.bandwidth), m.loop(PACKET_SECONDS))
            pipes.arithmetic(c, one.flops / one.step_time / one.peak)
        with c.appear(m.cue("cheap")):
            c.text("arithmetic is cheap", STAGE.at(1, 1, dy=-28), 52, COMPUTE, "right", font="bold")
        with c.appear(m.cue("dear")):
            c.text("moving numbers is dear", STAGE.at(0, 1, dy=-140), 52, HBM, font="bold")
        with c.fade(m.cue("which-pipe")):
            pipes.mark(c, "hbm", "full")

    @animated("summary")
    def the_one_rule(self) -> None:
        """The rule for any kernel lights a last time."""
        rule = kernel_time(LAST_RULE, 64, ">=")
        self.wait_for("new-gpu")
        self.play(FadeIn(rule), run_time=0.6)
        for cue, terms in (
            ("count-flops", ("flops", "peak")),
            ("count-bytes", ("bytes", "bandwidth")),
            ("which-pipe", ("time", "longer")),
        ):
            self.wait_for(cue)
            self.play(rule.light(*terms))
