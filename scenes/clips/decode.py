"""Any language model on any GPU: whether it fits, one step through its layers, and its ceiling."""

from manim import RIGHT, FadeIn, Write

from model.topics.decode import Result, Run, State
from narration.figures import data, duration, large, number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Rewrite
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import clamp, lerp, part, stagger
from scenes.kit.theme import INK, MATRIX_A, MUTED, STALL
from scenes.pictures.serving import step_time
from scenes.pictures.serving.layer_stack import Stack
from scenes.pictures.serving.memory_tank import Tank
from scenes.pictures.serving.read_outs import CACHE, WEIGHTS, name_plate, read_out
from video.moment import Moment

MEMORY = Box(STAGE.left, 400, STAGE.width, 220)
ASKED, REMEDY = MEMORY._replace(height=90), MEMORY._replace(top=760, height=90)
MOST_GPUS = 64  # that are drawn one by one
FOOT = (STAGE.left, step_time.LEGEND_Y)


class DecodeClip(ChapterScene):
    """How many tokens a second a model can give."""

    @painted("question", "memory")
    def the_model(self, c: Canvas, m: Moment) -> None:
        """The layers rise, and are packed into memory beside the cache."""
        trace = _asked(c, m)
        result, stack, tank = trace.result, Stack(trace), _tank(m, MEMORY)
        count, packed, gone = len(stack.columns), m.cue("weights", 1.3), m.cue("memory", 0.3)
        with c.fade(1 - gone):
            stack.draw_labels(c)
            read_out(c, 2, "?", "tokens a second", MATRIX_A, "unknown")
            with c.appear(m.cue("count")):
                read_out(c, 0, large(result.parameters), "parameters", WEIGHTS, "parameters")
        with c.fade(packed):
            tank.draw_floor(c)
        if packed < 1:
            grown = [stagger(m.ramp("question", 2.6), index, count) for index in range(count)]
            stack.draw_packing(c, tank, grown, packed)
        tank.draw_contents(c, part(packed, 0.9, 1), m.cue("cache", 1))
        with c.fade(part(packed, 0.5, 1)):
            _capacity(c, m, tank)
            _sizes(c, m, result, tank)

    @painted("step")
    def one_step(self, c: Canvas, m: Moment) -> None:
        """A token passes under the layers, each is read, and the clock runs."""
        trace, step = _asked(c, m), m.step("token", Run)
        result, stack, now, spread = trace.result, Stack(trace), step.before, m.cue("step", 1.0)
        stack.draw_reading(c, _tank(m, MEMORY), spread, step.position)
        with c.fade(part(spread, 0.7, 1)):
            stack.draw_labels(c)
            stack.draw_token(c, step.position)
            _so_far(c, now)
            step_time.clock_bar(c, lerp(now.time, step.after.time, step.t) / result.step_time)
            if result.read_weight_bytes < result.weight_bytes:
                unread = data(result.weight_bytes - result.read_weight_bytes)
                c.text(f"{unread} of embeddings are only looked up, not read through", FOOT, 30, MUTED)
            _estimate(c)

    @painted("rule", "verdict")
    def the_answer(self, c: Canvas, m: Moment) -> None:
        """Under the formulas, what the step waits for; or else what would fit."""
        trace = _asked(c, m)
        result = trace.result
        if not result.fits:
            _no_room(c, m, trace)
            return
        _estimate(c)
        with c.fade(1 - m.cue("verdict", 0.3)):
            _so_far(c, trace.states[-1])
        step_time.clock_bar(c, 1)
        step_time.causes(c, result, m.cue("slowest", 1.0))
        with c.fade(1 - m.cue("slowest", 0.2)):
            memory = m.fact("memory_name", str)
            c.text(f"one step, reading from {memory}; launches and sampling are left out", FOOT, 30, MUTED)
        with c.appear(m.cue("each")):
            at = (STAGE.centre[0], 764)
            if trace.params.batch > 1:
                each = f"each sequence gets {large(result.sequence_tokens_per_second, 3)} a second"
                c.text(each, at, 44, MATRIX_A, "centre", font="bold", name="each")
            else:
                c.text("real software will be slower", at, 36, MUTED, "centre")

    @animated("rule", "verdict")
    def the_ceiling(self) -> None:
        """Words become figures, the figures a time, and the time a rate."""
        trace = self.trace("token", Run)
        result, known = trace.result, set()
        if not result.fits:
            return
        rule = step_time.rule(result)
        self.play(Write(rule), run_time=0.8)
        for cue in filter(self.says, ("bytes", "work", "time")):
            known.add(cue)
            self.wait_for(cue)
            # A lone fraction stays in words while they are said.
            if cue != "time" and not (result.limiting_bytes and result.limiting_flops):
                self.wait(min(1.2, self.seconds_until("time") / 2))
            worked = step_time.rule(result, known)
            self.play(Rewrite(rule, worked), run_time=0.7)
            rule = worked
        self.wait_for("verdict")
        self.play(rule.animate.shift(point(step_time.RAISED) - point(step_time.RULE)), run_time=0.4)
        ceiling = step_time.ceiling(result, trace.params.batch, self.fact("rate_unit", str))
        self.play(
            FadeIn(ceiling.without("time", "rate")),
            FadeIn(ceiling.term("time"), target_position=rule.term("time")),
            run_time=0.6,
        )
        self.wait_for("ceiling")
        self.play(FadeIn(ceiling.term("rate"), shift=RIGHT / 2), run_time=0.6)


def _asked(c: Canvas, m: Moment) -> Run:
    trace = m.trace("token", Run)
    name_plate(c, trace)
    return trace


def _estimate(c: Canvas) -> None:
    tag(c, "estimate", STAGE.at(1, 0, dy=98), anchor="right")


def _so_far(c: Canvas, now: State) -> None:
    read_out(c, 0, data(now.weight_bytes), "of weights read", WEIGHTS, "weights-read")
    read_out(c, 1, data(now.kv_bytes), "of cache read", CACHE, "cache-read")
    read_out(c, 2, duration(now.time) if now.time else "0 s", "on the clock, at best", INK, "clock")


def _tank(m: Moment, box: Box) -> Tank:
    """On a scale that has room for all the GPUs that may be drawn."""
    result, gpus = m.fact("result", Result), m.fact("gpus_needed", int)
    span = max(m.fact("needed", int), result.memory_size)
    if m.fact("remedy", str) == "gpus" and gpus <= MOST_GPUS:
        span = gpus * result.memory_size
    return Tank(box, span, result.memory_size, result.weight_bytes, result.kv_bytes)


def _capacity(c: Canvas, m: Moment, tank: Tank) -> None:
    with c.fade(m.cue("fit")):
        tank.draw_excess(c)
    tank.draw_walls(c)
    size = f"the GPU's memory: {data(tank.size)}"
    c.text(size, tank.box.at(0, 0, dy=-32), 36, INK, name="capacity")


def _sizes(c: Canvas, m: Moment, result: Result, tank: Tank) -> None:
    """Just under the tank, however tall it is."""
    spare = result.memory_size - result.weight_bytes - result.kv_bytes
    with c.shift(0, 1.2 * (tank.box.bottom - MEMORY.bottom)):
        read_out(c, 0, data(result.weight_bytes), "of weights", WEIGHTS, "weights")
        with c.appear(m.cue("cache")):
            read_out(c, 1, data(result.kv_bytes), "of KV cache", CACHE, "cache")
        with c.appear(m.cue("fit")):
            if result.fits:
                read_out(c, 2, "fits", f"{data(spare)} to spare", INK, "fit")
            else:
                read_out(c, 2, "does not fit", f"{data(-spare)} too much", STALL, "fit")
    with c.appear(m.cue("fit")):
        c.text("activations and the software need room too", FOOT, 30, MUTED)


def _no_room(c: Canvas, m: Moment, trace: Run) -> None:
    """What was asked for, over the nearest thing that fits."""
    result, shown = trace.result, m.cue("remedy", 1.2)
    asked = _tank(m, MEMORY.towards(ASKED, m.cue("verdict", 1.0)))
    asked.draw_floor(c)
    asked.draw_contents(c)
    _capacity(c, m, asked)
    _sizes(c, m, result, asked)
    fitting, gpus = asked._replace(box=REMEDY), 1
    match m.fact("remedy", str):
        case "batch":
            words = f"a batch of {number(result.largest_batch)} would fit"
            fitting = fitting._replace(cache=result.kv_bytes // trace.params.batch * result.largest_batch)
        case "bits":
            weights = result.fitting_weight_bytes or 0
            words = f"{result.fitting_bits}-bit layers would fit: {data(weights)} of weights"
            fitting = fitting._replace(weights=weights)
        case "context":
            room = result.memory_size - result.weight_bytes
            words, fitting = f"room for {data(room)} of cache", fitting._replace(cache=room)
        case _:
            gpus = m.fact("gpus_needed", int)
            words = f"it would take at least {plural(gpus, 'GPU')}"
    with c.fade(clamp(shown * 2)):
        drawn = gpus if gpus <= MOST_GPUS else 0
        if drawn:
            fitting.draw_floor(c, drawn)
        fitting.draw_contents(c)
        fitting.draw_walls(c, drawn)
        c.text(words, REMEDY.at(0, 0, dy=-32), 36, INK, font="bold", name="remedy")
