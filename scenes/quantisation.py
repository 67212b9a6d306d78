"""Quantisation."""

from manim import FadeIn, FadeOut

from model.hardware.measurements import Measurement
from model.topics import dequant, quant, rounding
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing
from scenes.kit.formula import Rewrite
from scenes.kit.labels import countdown, counter, credit, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, log_lerp, part, pulse
from scenes.kit.roofline import Roof
from scenes.kit.theme import COMPUTE, DIM, HBM, INK, MATRIX_A, MATRIX_B, MUTED, PANEL, READ, REGISTER
from scenes.pictures.quantisation import (
    accuracy,
    evidence,
    formulas,
    group_cost,
    levels,
    race,
    roofs,
    smoothing,
)
from scenes.pictures.quantisation import batch_curves as curves
from scenes.pictures.quantisation import layer_clocks as layer
from scenes.pictures.quantisation import packed_register as register
from scenes.pictures.quantisation.batch_curves import knee_of, of_format
from scenes.pictures.quantisation.format_chart import (
    arithmetic_line,
    chart,
    name_the_integer_line,
    name_the_line,
)
from scenes.pictures.quantisation.levels import Line
from video.moment import Moment

RACES = (Box(620, 230, 570, 690), Box(1250, 230, 590, 690))
NEAR, FAR = 1.75, 5.3  # half of the line that is in view, for the fitted gap and for too big a one
FIRST_GAP, TOO_FINE, TOO_COARSE = 0.15, 0.07, 0.62
WORKED_ROW = 5  # the weight whose rounding is written out
SEVERAL = 8
QUESTION = (
    ("INT8 has twice the bytes to load.", "guess"),
    ("Sketch its curve.", "same-slope"),
    ("Where does it win?", "at-largest"),
)


class Quantisation(ChapterScene):
    """How weights are rounded to a few bits, and why that speeds up only a small batch."""

    @painted("faster", "no-faster")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """The weights are squeezed, and race the originals for one user and for many."""
        runs, many = [m.trace(name, quant.Run) for name in ("small", "large")], m.cue("no-faster", 1.4)
        squeezed, placed = m.cue("squeeze", 1.6, 0.9), m.cue("squeeze", 0.9)
        race.slabs(c, m.fact("full", quant.Curve), m.fact("narrow", quant.Curve), squeezed, placed)
        with c.appear(m.cue("faster", delay=2.5) * (1 - m.cue("squeeze"))):
            sides = f"{number(runs[0].result.inputs)} × {number(runs[0].result.outputs)} weights"
            c.text(sides, race.OPENING.at(1, 0.5, 60), 76, INK, within=880, name="sides")
        small, large = (of_format(run.states[-1].points, "bf16").time for run in runs)
        with c.fade(m.cue("squeeze", delay=2.2)):
            first = Box.spanning(*RACES).towards(RACES[0], many)
            race.race(c, first, runs[0], m.ramp("race-small", 2.2), lerp(small, large, many), "small")
            tag(c, "estimate", (RACES[0].left, 150))
        with c.appear(m.cue("no-faster", delay=1.2)):
            race.race(c, RACES[1], runs[1], m.ramp("race-large", 2.0), large, "large")
        with c.appear(m.cue("freed")):
            c.text("freed", race.SLABS[1].at(0.63, 0.5), 56, INK, "centre", font="bold")
        around = Box(RACES[1].left - 24, 160, RACES[1].width + 44, 756)
        c.rect(around, stroke=INK, thickness=4, radius=16, opacity=m.cue("why"))

    @painted("loading", "idle", "fewer-bits")
    def one_token(self, c: Canvas, m: Moment) -> None:
        """Loading takes far longer than one token's arithmetic, and shrinks with the weights."""
        narrowed, narrow = m.cue("narrow", 2.0), m.fact("narrow", quant.Curve)
        wide, small = m.trace("bf16", quant.Run).result, m.trace("small", quant.Run).result
        layer.described_trip(c, m, narrowed)
        layer.lone_token(c, m.cue("idle"))
        loaded = m.ramp("load-clock", 2.4)
        with c.fade(clamp(loaded * 10)):
            loading = lerp(wide.memory_time, small.memory_time, narrowed) * loaded
            layer.clocks(c, loading, wide.compute_time, wide.memory_time, m.ramp("compute-clock", 3.0))
        with c.appear(m.cue("named")):
            words = f"quantised to {narrow.weight_bits} bits"
            c.text(words, (STAGE.right, 810), 72, MATRIX_B, "right", font="bold", name="quantised")

    @painted("foot", "ridge", "at-the-ridge")
    def on_the_roofline(self, c: Canvas, m: Moment) -> None:
        """One token is at the foot of the slope, and a batch climbs it."""
        full = m.fact("full", quant.Curve)
        batch = log_lerp(1, knee_of(full), m.between("climb", "arrive"))
        loading, arithmetic = _clocks(m, batch)
        roof = Roof(full.peak, m.fact("bandwidth", float))
        intensity = roof.ridge * arithmetic / loading
        roofs.batch_on_roof(c, roof, intensity, round(batch), m.cue("at-foot"), m.cue("arrive"))
        with c.appear(m.cue("foot", delay=0.5) * (1 - m.passed("fewer-bits"))):
            flops, size = _per_weight(m.fact("weight_flops", int), m.fact("weight_bytes", int))
            c.text([(flops, COMPUTE), (" for ", MUTED), (size, HBM)], (270, 290), 72, name="per-weight")

    @animated("ridge", "at-the-ridge")
    def the_intensity(self) -> None:
        """The twos cancel, and leave the batch."""
        each = _per_weight(self.fact("weight_flops", int), self.fact("weight_bytes", int))
        whole = formulas.intensity(*each, cancelled=False)
        self.wait_for("two-bytes")
        self.play(FadeIn(whole.without("flops", "batch")), run_time=0.8)
        self.wait_for("two-flops")
        roof = Roof(self.fact("full", quant.Curve).peak, self.fact("bandwidth", float))
        token = roofs.plot_of(roof).point(1, roof.height(1))
        self.play(FadeIn(whole.term("flops")), whole.arriving("batch", token, scale=1))
        self.wait_for("cancel")
        self.play(Rewrite(whole, formulas.intensity(*each, cancelled=True), run_time=1.4))

    @painted("levels", "too-fine", "too-coarse", "scale", "snap", "outlier", "groups", "closer")
    def choosing_levels(self, c: Canvas, m: Moment) -> None:
        """The levels are fitted to the weights, stretched by an outlier, and then fitted to each group."""
        step = m.step("example", rounding.Run)
        start, _, spoilt, _ = step.trace.states
        finer, coarser, fitted = m.cue("finer", 1.6), m.cue("coarser", 1.8), m.cue("fit", 3.0)
        half, widened = lerp(lerp(NEAR, FAR, coarser), NEAR, fitted), m.cue("widen", 2.0)
        high = log_lerp(lerp(half, max(spoilt.weights) + 0.4, widened), NEAR, m.cue("closer", 2.2))
        line = _line(step.trace)._replace(low=-half, high=high, parted=m.cue("part", 1.2))
        tried = FIRST_GAP * (1 + 0.25 * pulse(m.ramp("free", 2.0)))
        tried = lerp(lerp(tried, TOO_FINE, finer), TOO_COARSE, coarser)
        scales = [lerp(tried, scale, fitted) for scale in levels.scales_at(step)]
        levels.axis(c, line)
        levels.levels(c, line, scales, m.ramp("ticks", 1.4), m.during("keep-code", "outlier"))
        with c.fade(part(finer, 0.5, 1) * (1 - part(coarser, 0, 0.15))):
            levels.out_of_reach(c, line, start.weights, scales[0])
        with c.fade(part(coarser, 0.8, 1) * (1 - part(fitted, 0, 0.1))):
            levels.unused(c, line, start.weights, TOO_COARSE)
        levels.weights(c, line, step, m.ramp("drop", 2.0))
        with c.fade(m.cue("free") * (1 - m.cue("outlier"))):
            levels.gap(c, line, scales[0], "scale factor" if m.passed("scale-named") else "gap")
        largest = step.trace.result.largest
        at = line.point(largest, step.blend(lambda state: state.weights[largest]))
        levels.ring(c, at, m.during("fit", "snap") + m.during("widen", "closer", 0.3))
        worked = line.point(WORKED_ROW, start.weights[WORKED_ROW])
        levels.ring(c, worked, m.during("one-weight", "keep-code"))
        with c.fade(1 - m.cue("too-fine")):
            tag(c, "made-up weights", (STAGE.right, 160), anchor="right")
        levels.damage(c, m, line, step, at)

    @animated("scale", "snap", "outlier")
    def scale_and_rounding(self) -> None:
        """The scale comes from the largest weight, and another weight is divided by it."""
        run = self.trace("example", rounding.Run)
        line, state, largest = _line(run), run.states[1], run.result.largest
        scale = formulas.scale(state.weights[largest], run.result.highest)
        weight, gap, integer = (each[WORKED_ROW] for each in (state.weights, state.scales, state.integers))
        rounded, above = formulas.rounding(weight, gap, int(integer)), levels.AREA.top - 30
        self.wait_for("gap")
        self.play(
            FadeIn(scale.term("s")),
            scale.arriving("largest", line.point(largest, state.weights[largest]), scale=1),
        )
        self.wait_for("over")
        last = line.x(state.weights[largest]), above
        self.play(
            FadeIn(scale.without("s", "largest", "highest")),
            scale.arriving("highest", last, scale=1),
            run_time=0.7,
        )
        self.wait_for("one-weight")
        self.play(rounded.arriving("weight", line.point(WORKED_ROW, weight), scale=1), run_time=0.7)
        self.play(
            FadeIn(rounded.without("weight", "gap", "integer")),
            FadeIn(rounded.term("gap"), target_position=scale.term("gap")),
            run_time=0.7,
        )
        self.wait_for("to-integer")
        self.play(rounded.arriving("integer", (line.x(integer * gap), above), scale=1), run_time=0.6)
        self.wait_for("outlier")
        self.play(FadeOut(scale), FadeOut(rounded), run_time=0.6)

    @painted("codes")
    def a_group(self, c: Canvas, m: Moment) -> None:
        """One scale is shared out among a group's weights."""
        result, bits = m.trace("small", quant.Run).result, m.fact("narrow", quant.Curve).weight_bits
        shown = m.ramp("codes", 2.5)
        group_cost.group(c, result, bits, shown, m.cue("shared-scale"), m.ramp("share-out", 2.0))

    @animated("codes")
    def the_cost(self) -> None:
        """The bits that a weight costs."""
        result, bits = self.trace("small", quant.Run).result, self.fact("narrow", quant.Curve).weight_bits
        cost = formulas.cost(bits, 8 * result.bytes_per_scale, result.group)
        self.wait_for("share-out")
        self.play(
            cost.arriving("scale", (300, 780), scale=1),
            cost.arriving("group", (120, 164), scale=1),
            cost.arriving("bits", (430, 164), scale=1),
        )
        self.play(FadeIn(cost.without("scale", "group", "bits")))

    @painted("methods")
    def the_price(self, c: Canvas, m: Moment) -> None:
        """A real model's marks, before and after."""
        accuracy.exam(c, m, m.fact("exam", Measurement), m.fact("chance", int))

    @painted("pack")
    def packing(self, c: Canvas, m: Moment) -> None:
        """The last group's integers fill one register."""
        result = m.trace("last_group", dequant.Run).result
        register.filling(c, result, m.cue("offset", 1.4), m.ramp("packing", 2.2))

    @painted("mask")
    def unpacking(self, c: Canvas, m: Moment) -> None:
        """One code is shifted down, masked, centred and scaled."""
        register.worked(c, m.step("last_group", dequant.Run), summed=False)
        with c.appear(m.cue("mask-a")):
            c.text("the mask", register.MASK.at(0.3, 1, dy=34), READ, INK, "centre")
        colours = {"word": REGISTER, "weight": MATRIX_B}
        code_panel(
            c, listing("quantisation.cu", "unpack"), (STAGE.left, 812), colours, size=38, width=STAGE.width
        )

    @painted("use")
    def fused(self, c: Canvas, m: Moment) -> None:
        """Only small weights cross the pipe."""
        widened = m.cue("widened", 1.6)
        narrow, full = (m.fact(name, quant.Curve).weight_bits for name in ("narrow", "full"))
        with c.shift(0, 60):
            layer.trip(c, narrow / full, m.loop(0.7), "one GEMM kernel")
            layer.in_a_register(c, widened)
            for bits, where, x, shown in (
                (full, "only here", 1300, widened),
                (narrow, "in the pipe", layer.PIPE.centre[0], m.cue("never")),
            ):
                with c.appear(shown):
                    c.arrow([(x, 680), (x, 510)], MUTED, 4)
                    counter(
                        c, f"{bits} bits", where, (x, 740), MATRIX_B, "centre", size=80, name=f"bits:{bits}"
                    )

    @painted("together", "catch-up")
    def batching(self, c: Canvas, m: Moment) -> None:
        """The batch grows until arithmetic catches up with loading."""
        knee = knee_of(m.fact("full", quant.Curve))
        batch = round(
            lerp(lerp(1, min(SEVERAL, knee), m.ramp("more", 2.0)), knee, m.between("doubling", "level"))
        )
        layer.described_trip(c, m, 0)
        layer.tokens(c, batch, knee, m.ramp("serves", 1.8))
        at = layer.ARITHMETIC.at(1, 0, dy=-42)
        c.text(plural(batch, "token"), at, 56, MATRIX_A, "right", font="bold", name="batch")
        layer.clocks(c, *_clocks(m, batch), max(_clocks(m, knee)))
        ends = [layer.LOADING.at(1, 0, 6, -14), layer.COMPUTING.at(1, 1, 6, 10)]
        c.line(ends, INK, 5, drawn=m.cue("level"))

    @painted("first-curve")
    def full_size_curve(self, c: Canvas, m: Moment) -> None:
        """Time against batch for full-size weights: flat, then climbing."""
        plot, full, run = chart(c, m, "bf16", {}), m.fact("full", quant.Curve), m.trace("bf16", quant.Run)
        x, y = plot.point(knee_of(full), full.times[0])
        with c.appear(m.cue("flat")):
            c.text("memory bound", ((plot.box.left + x) / 2, y + 70), 56, HBM, "centre", font="bold")
        with c.fade(m.cue("climbs")):
            arithmetic_line(c, plot, run)
            name_the_line(c, plot, run)
        with c.appear(m.cue("climbing")):
            c.text("compute", (STAGE.right, y + 20), 56, COMPUTE, "right", font="bold")
            c.text("bound", (STAGE.right, y + 90), 56, COMPUTE, "right", font="bold")

    @painted("second-curve", "merged")
    def small_weights_curve(self, c: Canvas, m: Moment) -> None:
        """Small weights start lower, and run into the same line."""
        run = m.trace("w4a16", quant.Run)
        result, plot = run.result, chart(c, m, "w4a16", {"bf16": 1}, m.cue("lower"), 1 - m.cue("merged"))
        with c.fade(1 - m.cue("merged")):
            arithmetic_line(c, plot, run)
            name_the_line(c, plot, run)
        full, narrow = m.fact("full", quant.Curve), m.fact("narrow", quant.Curve)
        curves.quarters(c, plot, result, m.cue("less-bytes", 1.2), m.cue("less-batch", 1.2))
        fades, gone = f"fades from {narrow.knee}", f"gone near {m.fact('rough_knee', int)}"
        for curve, cue, words in ((narrow, "knee", fades), (full, "gone", gone)):
            x, y = plot.point(knee_of(curve), curve.times[result.batches.index(knee_of(curve))])
            to = (x + 130, min(y + 70, plot.box.bottom - 34)) if cue == "knee" else (x - 70, y - 100)
            curves.ring(c, (x, y), words, to, m.cue(cue), cue)

    @painted("integers", "question", "answer", "names")
    def integer_curve(self, c: Canvas, m: Moment) -> None:
        """Integers lower the arithmetic line, and their curve crosses the smallest weights'."""
        run, moved = m.trace("w8a8", quant.Run), m.cue("faster-slope", 1.8)
        earlier = {"bf16": lerp(1, DIM, m.cue("eight")), "w4a16": 1}
        plot = chart(c, m, "w8a8", earlier, m.cue("answer"), 1 - m.cue("names"))
        with c.fade(m.cue("integers", delay=0.5) * (1 - m.cue("cross"))):
            arithmetic_line(c, plot, run, moved)
        with c.appear(moved * (1 - m.cue("answer"))):
            faster = m.fact("integer", quant.Curve).peak / m.fact("full", quant.Curve).peak
            name_the_integer_line(c, plot, run, faster)
        for row, (words, cue) in enumerate(QUESTION):
            with c.appear(m.during(cue, "answer")):
                c.text(words, plot.box.at(0, 0, 34, 20 + 56 * row), 44, INK)
        countdown(c, m, "think", (STAGE.centre[0], 180))
        crossing = m.fact("crossing", quant.Crossing)
        x, y = plot.point(crossing.batch, crossing.time)
        with c.fade(1 - m.cue("names")):
            curves.ring(
                c,
                (x, y),
                f"cross at {m.fact('rough_crossing', int)}",
                (x + 90, y + 110),
                m.cue("cross"),
                "cross",
            )
        for name, cue in (("w4a16", "w4"), ("w8a8", "w8")):
            with c.appear(m.cue(cue)):
                at = curves.curve_label(Canvas(), plot, run.result, name).at(1, 0.5, 24)
                weights, inputs = name.upper().split("A")
                c.text([(weights, MATRIX_B), (f"A{inputs}", MATRIX_A)], at, 44, font="bold")
        with c.appear(m.cue("activations")):
            legend = [("W: weights", MATRIX_B), ("    A: activations, or inputs", MATRIX_A)]
            c.text(legend, plot.box.at(0, 0.1, 34), 48)

    @painted("wild-inputs", "smoothing")
    def the_catch(self, c: Canvas, m: Moment) -> None:
        """A column of outliers leaves the rest few levels, until it is scaled down."""
        smoothing.draw(c, m, m.fact("wildness", int))

    @painted("limits", "measured", "short-of-ideal")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The ideal speed-up at each batch, over a whole model's."""
        run, served = m.trace("w4a16", quant.Run), m.fact("served", Measurement)
        evidence.ideal(c, run, served, m.ramp("modelled", 5), m.during("left-out", "measured"))
        with c.fade(m.cue("marlin") * (1 - m.cue("measured", 0.4))):
            evidence.one_matrix(c, run, served, m.fact("one_matrix", Measurement))
        evidence.measured(c, served, m.cue("reported"), m.ramp("holds", 2.0), m.cue("fades"))
        evidence.legend(c, m.cue("measured", delay=0.8))
        evidence.shortfall(c, run, served, m.cue("shortfall", 1.0), m.cue("fades", 1.0))
        with c.fade(m.cue("measured", delay=0.4)):
            credit(c, f"Llama 2 7B with Marlin, {served.gpu}: {served.credit}, quoted second-hand")

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The curves, with what wins on each side of their crossing."""
        result, largest = m.trace("w8a8", quant.Run).result, m.fact("largest", int)
        plot = curves.plot_of(result, largest)
        box, x = plot.box, plot.point(m.fact("crossing", quant.Crossing).batch, 1)[0]
        for region, cue, colour, fill, words in (
            (box._replace(width=x - box.left), "r-small", HBM, HBM.tint(0.1), "fewest bits win"),
            (Box(x, box.top, box.right - x, box.height), "r-large", COMPUTE, PANEL, "fast arithmetic wins"),
        ):
            c.rect(region, fill, radius=0, opacity=m.cue(cue))
            with c.appear(m.cue(cue)):
                c.text(
                    words, region.at(0.5, 0, dy=-96), 60, colour, "centre", font="bold", within=region.width
                )
        curves.axes(c, plot)
        small, large = m.during("r-small", "r-large"), m.during("r-large", "r-end")
        for name, dimmed in (("bf16", m.cue("r-small")), ("w4a16", large), ("w8a8", small)):
            with c.fade(lerp(1, 0.4, dimmed)):
                curves.curve(c, plot, result, name, largest)
            curves.curve_label(c, plot, result, name)

    @painted("next")
    def higher_roofs(self, c: Canvas, m: Moment) -> None:
        """The roof rises with each generation."""
        roofs.rising(
            c, m.fact("generations", tuple[roofs.Generation, ...]), m.ramp("raise", 3.0), m.cue("unfed", 1.2)
        )


def _per_weight(flops: int, size: int) -> tuple[str, str]:
    return f"{flops} FLOPs", f"{size} bytes"


def _line(run: rounding.Run) -> Line:
    return Line(-NEAR, NEAR, run.result.count, run.params.group)


def _clocks(m: Moment, batch: float) -> tuple[float, float]:
    """Loading and arithmetic with full-size weights. Both are straight lines in the batch."""
    one, two = (of_format(state.points, "bf16") for state in m.trace("bf16", quant.Run).states[1:3])
    return lerp(one.memory_time, two.memory_time, batch - 1), one.compute_time * batch
