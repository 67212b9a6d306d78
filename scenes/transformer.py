"""A transformer layer."""

from manim import DOWN, FadeIn, FadeOut, Write

from model.hardware.measurements import Measurement
from model.mechanics.language_model import Shape
from model.topics.transformer import Kind, Result, Run
from narration.figures import bandwidth, data, duration, number, percent, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.emphasis import outline
from scenes.kit.formula import Rewrite
from scenes.kit.kernel_time import kernel_time
from scenes.kit.labels import credit, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import label, point
from scenes.kit.motion import clamp, lerp, part, stagger
from scenes.kit.roofline import mark_ridge
from scenes.kit.theme import COMPUTE, HBM, INK, LARGE, MATRIX_A, MATRIX_B, MATRIX_V, MUTED, READ
from scenes.pictures.transformer import (
    decoding,
    formulas,
    layer_memory,
    one_weight,
    shared_heads,
    split_keys,
    step_bytes,
    time_shares,
    tour_labels,
)
from scenes.pictures.transformer.layer import ACROSS, WHOLE, Diagram, close_up
from scenes.pictures.transformer.layer_roofline import AREA, LayerRoofline, draw_dot
from scenes.pictures.transformer.layer_row import ROW, layer_row, name_the_row
from scenes.pictures.transformer.token_costs import CROWD, READING, WRITING, cost, crossing
from video.moment import Moment, Step

MIDDLE = WHOLE.moved(0, 190)
FIRST_HALF, SECOND_HALF = close_up(80, 1.9, 125), close_up(925, 1.7, 156)
SMALL_LAYER = Box(270, 186, 0.38 * WHOLE.width, 0.38 * WHOLE.height)
LABEL_ROOM = 400  # between the small layer and the ridge
FOOT = STAGE.at(1, 1, dy=-26)


class TransformerLayer(ChapterScene):
    """Why arithmetic limits a layer that reads a prompt, and memory one that writes a reply."""

    @painted("prompt", "reply")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """A crowd of tokens crosses the layer cheaply; a lone one costs far more."""
        layer = m.fact("plain", Result)
        most, alone = layer.decode_slowdown, 1 - m.cue("reply")
        with c.shift(-16 * alone, 150 * alone, 1 + 0.2 * alone):
            crossing(c, READING, f"reading {plural(layer.tokens, 'token')}", CROWD, m.cue("crowd", 1.6))
            cheap = f"{duration(layer.fused.time_per_token, 2)} a token"
            cost(c, READING, cheap, 1, most, m.ramp("cheap", 1), "cheap")
        with c.fade(m.cue("alone")):
            crossing(c, WRITING, "writing a reply", 1, m.cue("alone", 2.4))
        dear = f"{duration(layer.decode_fused.time, 2)} a token: {number(most, 2)} times as much"
        cost(c, WRITING, dear, most, most, m.between("dear", "wonder"), "dear")
        with c.fade(m.cue("cheap")):
            tag(c, f"best cases, for one fused layer of {m.fact('model_name', str)}", FOOT, anchor="right")

    @painted("stack")
    def the_model(self, c: Canvas, m: Moment) -> None:
        """The row of layers, and one of them drawn out of it."""
        layers, opened = m.fact("shape", Shape).layers, m.cue("opened", 1.8)
        row = ROW.moved(0, -240 * (1 - opened))
        frame = layer_row(c, layers, m.ramp("stack", 2.6), opened, row)
        name_the_row(c, row, m.fact("model_name", str), layers)
        with c.fade(clamp(5 * opened)):
            Diagram(m.trace("landing", Run), frame).draw(c)

    @painted("chain", "norm", "gemms", "others", "feed-forward", "gate", "most-weights")
    def the_layer(self, c: Canvas, m: Moment) -> None:
        """The residual path; then the camera travels along each half, and pulls back to the weights."""
        near, far = m.cue("norm", 1.4), m.cue("most-weights", 1.2)
        frame = WHOLE.towards(MIDDLE, m.cue("chain", 1.0)).towards(FIRST_HALF, near)
        frame = frame.towards(SECOND_HALF, m.cue("feed-forward", 1.8)).towards(WHOLE, far)
        diagram, whole = Diagram(m.trace("landing", Run), frame), 1 - m.during("enters", "reads")
        lit = {
            kernel: max(m.cue(cue, 1.3), (1 - near) * whole) for kernel, cue in tour_labels.ARRIVALS.items()
        }
        dropped = m.ramp("matrices", 2, delay=0.6)
        with c.fade(far):
            layer_memory.draw_memory(c)
        with c.fade(part(dropped, 0.7, 1)):
            for kernel in layer_memory.GEMMS:
                layer_memory.draw_stream(c, diagram, kernel, 1)
        with c.camera(STAGE):
            diagram.draw(c, lit)
            with c.fade(part(near, 0.6, 1)):
                diagram.draw_names(c, lit, lerp(LARGE, 32, far))
                with c.fade(1 - part(far, 0, 0.3)):
                    tour_labels.particulars(c, m, diagram)
            with c.fade(1 - part(near, 0, 0.3)):
                tour_labels.residual_path(c, m, diagram)
        layer_memory.draw_matrices(c, diagram, dropped)
        with c.appear(m.cue("mostly")):
            share = f"feed-forward: {percent(m.fact('feed_forward_share', float), 2)} of the weights"
            c.text(share, (1200, 896), 36, INK, "centre", font="bold", name="mostly")
            c.text(f"{data(diagram.trace.result.weight_bytes)} in all", (116, 896), READ, MATRIX_B)

    @painted("shared-heads")
    def sharing_heads(self, c: Canvas, m: Moment) -> None:
        """Many queries, and fewer keys and values."""
        cues = m.ramp("queries", 1.6), m.cue("share", 1.8), m.cue("grouped-named")
        shared_heads.draw(c, m.trace("landing", Run), *cues)

    @painted("trips", "flash", "one-line")
    def trips(self, c: Canvas, m: Moment) -> None:
        """Each kernel sends its result through memory, until they are fused."""
        step = m.step("joining", Run)
        diagram, kept = Diagram(step.trace), step.blend(lambda state: min(state.fusions, 1))
        layer_memory.draw_memory(c, "main memory")
        layer_memory.draw_cards(c, step, m.ramp("cut", 1.6))
        diagram.draw(c, masked=1 - m.during("trips", "skips", 1))
        diagram.draw_names(c)
        layer_memory.draw_trips(c, diagram, step, m.between("dipping", "spilling"))
        layer_memory.draw_scores(c, diagram, m.cue("spilling", 1.4) * (1 - kept))
        for kernels, shown in (
            (("residual1", "gelu", "residual2"), m.during("rides", "harder")),
            (("norm1", "norm2"), m.during("harder", "lifting")),
            (("qkv", "up"), m.during("host", "lifting")),
        ):
            for kernel in kernels:
                for box in (layer_memory.card(kernel), diagram.place(kernel).inset(-6)):
                    c.rect(box, stroke=INK, thickness=5, radius=10, opacity=shown)
        with c.fade(m.cue("spilling", delay=1)):
            moved = f"{data(step.blend(lambda state: state.layer.bytes))} moved for our prompt"
            at = layer_memory.MEMORY.at(1, 1, -30, -52)
            c.text(moved, at, 56, INK, "right", font="bold", name="moved")
            with c.fade(1 - part(kept, 0, 0.3)):
                c.text("counting the weights too", (at[0], at[1] - 56), 30, MUTED, "right")
        with c.fade(part(kept, 0.7, 1)):
            c.text(f"was {data(step.trace.result.bytes)}", (at[0], at[1] - 64), READ, MUTED, "right")

    @painted("first-two", "the-rest")
    def placing(self, c: Canvas, m: Moment) -> None:
        """Each kernel drops from the layer on to the roofline."""
        step = m.step("landing", Run)
        chart, shrunk = LayerRoofline(step), m.cue("first-two", 1.4)
        with c.fade(m.cue("first-two", delay=1)):
            chart.draw_roof(c, m.cue("first-two", 2, delay=1))
        ridge = chart.on_roof(chart.roof.ridge)[0]
        share = min((ridge - SMALL_LAYER.left - LABEL_ROOM) / SMALL_LAYER.width, 1)
        small = SMALL_LAYER._replace(width=SMALL_LAYER.width * share, height=SMALL_LAYER.height * share)
        diagram = Diagram(step.trace, WHOLE.towards(small, shrunk))
        placed = step.blend(lambda state: state.placed)
        diagram.draw(c, {kernel: max(clamp(placed - n), 1 - shrunk) for n, kernel in enumerate(ACROSS)})
        chart.draw_dots(c, lambda kernel: diagram.place(kernel).centre)
        chart.name_dots(c)
        for cue, words, colour, x in (
            ("on-roof", "compute bound", COMPUTE, (ridge + AREA.right) / 2),
            ("off-roof", "memory bound", HBM, ridge - 260),
        ):
            with c.appear(m.cue(cue)):
                c.text(words, (x, 720), 48, colour, "centre", font="bold", within=AREA.right - ridge - 30)

    @painted("rule")
    def two_clocks(self, c: Canvas, m: Moment) -> None:
        """A kernel's arithmetic and its bytes each take a time, and the longer counts."""
        grown = {"compute": m.cue("t-compute", 1.2), "hbm": m.cue("t-memory", 1.2)}
        time_shares.two_clocks(c, m.fact("plain", Result), grown, m.cue("t-max"))
        spoken = m.during("for-gemm", "for-attention"), m.cue("for-attention")
        for row, shown in zip(time_shares.CLOCKS.rows(2, 90), spoken, strict=True):
            outline(c, row.inset(-10)._replace(left=STAGE.left + 10, width=STAGE.width - 20), shown)

    @animated("rule")
    def the_rule(self) -> None:
        """Each fraction lights as its bars grow."""
        rule = kernel_time()
        self.play(Write(rule), run_time=0.9)
        for cue, terms in (
            ("t-compute", ("flops", "peak")),
            ("t-memory", ("bytes", "bandwidth")),
            ("t-max", ("time", "longer")),
        ):
            self.wait_for(cue)
            self.play(rule.light(*terms))

    @painted("shares", "culprit")
    def where_time_goes(self, c: Canvas, m: Moment) -> None:
        """Shares of the arithmetic stretch into shares of the time."""
        stretched, swollen = m.cue("to-time", 2.4), m.cue("swell")
        blamed: dict[Kind, float] = {"attention": m.cue("blame"), "element-wise": m.cue("slivers")}
        time_shares.shares(c, m.fact("plain", Result), stretched, swollen, blamed)
        meant = {time_shares.TIME: m.during("but-time", "hidden"), time_shares.WORK: m.cue("hidden")}
        for bar, shown in meant.items():
            c.rect(bar.inset(-8), stroke=INK, thickness=5, radius=10, opacity=shown)
        tag(c, "estimate", STAGE.at(0, 1, dy=-26))

    @painted("fused-roof")
    def fused(self, c: Canvas, m: Moment) -> None:
        """The small kernels climb into the GEMMs, and attention joins them on the roof."""
        chart = _sliding(c, m)
        result = chart.step.trace.result
        with c.appear(m.cue("at-peak")):
            times = f"{duration(result.time, 2)}  →  {duration(result.fused.time, 2)}"
            c.text(times, AREA.at(0.04, 0.1), 72, font="bold", name="gain")
            each = f"at best, for the prompt: {duration(result.fused.time_per_token, 2)} a token"
            c.text(each, AREA.at(0.04, 0.21), READ, MUTED)
        with c.appear(m.cue("prefill-named")):
            c.text("prefill", AREA.at(0.99, 0.34), 72, COMPUTE, "right", font="bold")

    @painted("one-at-a-time")
    def looping(self, c: Canvas, m: Moment) -> None:
        """Each token must come out before it can go in."""
        decoding.loop(c, m.between("looping", "loop-named"))
        with c.appear(m.cue("loop-named")):
            c.text("decode", (430, 680), 110, HBM, "centre", font="bold")
            c.text("one token at a time", (430, 780), LARGE, MUTED, "centre")

    @painted("again", "kv-cache", "cache-price")
    def caching(self, c: Canvas, m: Moment) -> None:
        """The triangle of scores gains one row, and only the keys and values are kept."""
        decoding.cached_triangle(c, m)
        outline(c, decoding.EARLIER, m.during("repeated", "cache-named"))

    @painted("halving", "slide", "bottom")
    def sliding(self, c: Canvas, m: Moment) -> None:
        """The fused kernels slide down the slope as the rows halve."""
        chart, idle = _sliding(c, m), m.cue("idle", 1.0)
        step, result = chart.step, chart.step.trace.result
        rows = step.blend(lambda state: state.tokens / result.tokens)
        with c.fade(1 - m.cue("bottom")):
            chart.draw_trail(c)
            mark_ridge(c, chart.plot, chart.roof, "ridge")
            c.rect(Box(250, 200, 110, 200), stroke=MUTED, radius=4)
            c.rect(Box(250, 200, 110, max(200 * rows, 4)), MATRIX_A, radius=2)
            c.text(plural(step.before.tokens, "row"), (390, 240), 72, MATRIX_A, font="bold", name="tokens")
            c.text("through the layer together", (390, 312), READ, MUTED)
        x, y = chart.on_roof(result.decode_fused.kernels[0].intensity)
        ridge = chart.on_roof(chart.roof.ridge)
        with c.appear(m.cue("halve", delay=2) * (1 - m.cue("keep-halving")) * (m.fact("shared_by", int) > 1)):
            c.text("attention moves right: late rows see more keys", (ridge[0] - 40, 770), READ, INK, "right")
        c.line([ridge, (x, ridge[1])], COMPUTE, 3, dash=10, drawn=m.cue("bottom", 1.2))
        c.arrow([(x, ridge[1]), (x, y - 30)], INK, 5, drawn=idle)
        with c.fade(idle):
            mark_ridge(c, chart.plot, chart.roof, f"ridge: {number(chart.roof.ridge, 2)}")
        with c.appear(idle):
            factor = f"÷ {number(chart.roof.ridge, 2)}"
            c.text(factor, (x - 30, ridge[1] + 110), 84, INK, "right", font="bold", name="below")
        with c.appear(m.cue("puzzle")):
            dear = f"× {number(result.decode_slowdown, 2)}"
            c.text(dear, (ridge[0] - 60, 690), 72, HBM, "right", font="bold", name="slowdown")
            c.text("the cost of a token, in our puzzle", (ridge[0] - 60, 765), READ, MUTED, "right")

    @painted("one-weight", "one-token")
    def one_weight(self, c: Canvas, m: Moment) -> None:
        """One weight's trip serves a crowd of tokens, and then just one."""
        thinned, gone = m.cue("leave", 1.4), 1 - m.cue("one-token", 0.5)
        fetched = m.cue("fetch", 1.4) * gone + m.cue("fetch-again", 1.4)
        served = m.ramp("serve", 1.6) * gone + m.ramp("fetch-again", 0.4, delay=1.4)
        one_weight.draw_weights(c)
        one_weight.draw_box(c, m.fact("seq", int), thinned, fetched, served)
        with c.appear(m.cue("per-byte")):
            c.text("a matrix times a vector: a GEMV", STAGE.at(0.5, 1, dy=-40), LARGE, INK, "centre")

    @animated("one-weight", "one-token")
    def work_per_byte(self) -> None:
        """One weight's FLOPs over its bytes, worked for the crowd and then for one token."""
        layer = self.fact("plain", Result)
        crowd, alone = (formulas.work_per_byte(each, layer.element_bytes) for each in (layer, layer.decode))
        many, one = formulas.quotient(layer), formulas.quotient(layer.decode)
        unit = label("intensity of one weight", (formulas.INTENSITY_X, 730), READ, MUTED)
        self.wait_for("fetch")
        self.play(crowd.arriving("moved", one_weight.MEMORY.centre, scale=1))
        self.wait_for("serve")
        self.play(FadeIn(crowd.without("moved"), target_position=point(one_weight.ROOM.centre)))
        self.wait_for("sharing")
        self.play(FadeIn(many, unit, shift=DOWN / 2))
        self.wait_for("leave")
        self.play(Rewrite(crowd, alone), FadeOut(many))
        self.wait_for("per-byte")
        self.play(FadeIn(one, shift=DOWN / 2))

    @painted("everything", "fewer-bytes")
    def reading_everything(self, c: Canvas, m: Moment) -> None:
        """Every weight and the whole cache pour into the layer, for one token."""
        diagram, weights, cache = (
            Diagram(m.trace("landing", Run)),
            m.ramp("all-weights", 2),
            m.cue("all-cache", 1),
        )
        layer_memory.draw_memory(c)
        with c.fade(1 - m.cue("fewer-bytes")):
            for place, kernel in enumerate(layer_memory.GEMMS):
                layer_memory.draw_stream(c, diagram, kernel, stagger(weights, place, len(layer_memory.GEMMS)))
            layer_memory.draw_stream(c, diagram, "attention", cache)
            diagram.draw(c)
            diagram.draw_names(c)
        result = diagram.trace.result
        layer_memory.draw_stores(c, result, clamp(4 * weights), m.cue("cache-size"))
        with c.appear(m.during("factors", "fewer-bytes")):
            factors = f"{number(result.tokens)} tokens × 2 × {number(result.key_width)}"
            c.text(f"cache: {factors} × {result.element_bytes} bytes", (166, 280), READ, MATRIX_V)

    @animated("fewer-bytes")
    def decode_time(self) -> None:
        """The two sizes rise out of memory, and are divided by the bandwidth."""
        layer = self.fact("plain", Result)
        figures = data(layer.weight_bytes), data(layer.kv_cache_bytes), bandwidth(layer.bandwidth)
        rule, divided = formulas.decode_time(*figures[:2]), formulas.decode_time(*figures)
        worked = formulas.decode_time(*figures, duration(layer.decode_fused.time))
        self.wait_for("floor")
        self.play(
            FadeIn(rule.without("weights", "cache")),
            rule.arriving("weights", layer_memory.WEIGHTS_AT, scale=1),
            rule.arriving("cache", layer_memory.CACHE_AT, scale=1),
            run_time=0.8,
        )
        self.wait_for("over")
        self.play(Rewrite(rule, divided), run_time=0.8)
        self.wait_for("comes-to")
        self.play(Rewrite(divided, worked))
        self.play(worked.light("answer"))

    @painted("split-keys")
    def splitting(self, c: Canvas, m: Moment) -> None:
        """The cache is cut up, so that every SM reads some."""
        split_keys.draw(c, m)

    @painted("question", "answer", "users")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """The bytes of one token, of several from one reply, and of one from each of several users."""
        step_bytes.three_cases(c, m)
        tag(c, "bytes read by one layer; estimated times", FOOT, anchor="right")

    @painted("real-gulf")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The opening picture again, with measured speeds."""
        measured = m.fact("gulf", Measurement)
        fast, slow = measured.values["prefill"], measured.values["decode"]
        most, read, wrote = fast / slow, m.ramp("timed-reading", 1.4), m.ramp("timed-writing", 2.4)
        crossing(c, READING, "prefill", CROWD, m.cue("real-gulf", 2.4, delay=0.6))
        crossing(c, WRITING, "decode", 1, part(wrote, 0, 1))
        cost(c, READING, f"{number(fast)} tokens a second", 1, most, read, "measured:prefill")
        cost(c, WRITING, f"{number(slow, 2)} tokens a second", most, most, wrote, "measured:decode")
        with c.appear(m.cue("its-gulf")):
            c.text(f"× {number(most, 2)}", (STAGE.right, 530), 84, INK, "right", font="bold", name="its-gulf")
        with c.appear(m.cue("so-wide")):
            c.text("time for a token", (STAGE.right, 456), READ, MUTED, "right")
        credit(c, f"Measured: {measured.title}; {measured.credit}")

    @painted("summary")
    def two_workloads(self, c: Canvas, m: Moment) -> None:
        """The same kernels, at both ends of the roofline."""
        trace = m.trace("thinning", Run)
        chart, result = LayerRoofline(Step(trace, 0, 0)), trace.result
        chart.draw_roof(c)
        flat = AREA._replace(left=(ridge := chart.on_roof(chart.roof.ridge)[0]), width=AREA.right - ridge)
        for cue, layer, name, advice, colour, at in (
            ("sum-prefill", result.fused, "prefill", "count the FLOPs", COMPUTE, flat.at(0.5, 0.3)),
            ("sum-decode", result.decode_fused, "decode", "count the bytes", HBM, AREA.at(0.18, 0.36)),
        ):
            for kernel in layer.kernels:
                draw_dot(c, chart.on_roof(kernel.intensity), kernel)
            with c.appear(m.cue(cue)):
                c.text(name, at, 84, colour, "centre", font="bold")
                c.text(advice, (at[0], at[1] + 84), 48, INK, "centre", within=flat.width - 30)

    @painted("next")
    def stacking_up(self, c: Canvas, m: Moment) -> None:
        """The layer shrinks back into its row, under the course's question."""
        layers, opened = m.fact("shape", Shape).layers, 1 - m.cue("next", 1.8, delay=0.6)
        row = ROW.moved(0, -120 * (1 - opened))
        frame = layer_row(c, layers, 1, opened, row)
        with c.fade(clamp(5 * opened)):
            Diagram(m.trace("landing", Run), frame).draw(c)
        name_the_row(c, row, m.fact("model_name", str), layers)
        with c.appear(m.cue("the-question")):
            c.text("How many tokens a second?", STAGE.at(0.5, 0.3), 96, INK, "centre", font="bold")


def _sliding(c: Canvas, m: Moment) -> LayerRoofline:
    chart = LayerRoofline(m.step("thinning", Run))
    chart.draw_roof(c)
    chart.draw_dots(c)
    chart.name_dots(c)
    return chart
