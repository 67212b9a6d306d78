"""The memory hierarchy."""

import math

from model.mechanics.in_flight import InFlight
from model.topics.memory import Run, Store
from narration.figures import duration, large, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import highlighted, listing
from scenes.kit.equation import Term, equation
from scenes.kit.labels import brace, countdown, credit, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.memory_map import COLOURS, LEVELS, SM, memory_map
from scenes.kit.motion import clamp, lerp, part, stagger
from scenes.kit.pipes import PACKET_SECONDS, PIPES, Pipes, rates, station_box
from scenes.kit.theme import (
    BACKGROUND,
    COMPUTE,
    DIM,
    HBM,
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
from scenes.pictures.memory import formulas, jobs, journey, long_pipe, reuse
from scenes.pictures.memory.busy_times import FINISH, ROWS, WIDE_BARS, busy_times, finish_line
from scenes.pictures.memory.filling import filling
from scenes.pictures.memory.kernel_run import OUTER, gauges, title, totals, trickle
from scenes.pictures.memory.level_sizes import level_sizes
from video.moment import Moment

LONGEST_BAR = 1540
OWNERS = {"l2": "for every SM", "smem": "for this SM", "registers": "for one thread"}
SHORT_TRIPS = 5


class MemoryLevels(ChapterScene):
    """The way from memory to the arithmetic, and which level on it sets a kernel's time."""

    @painted("two-jobs", "race", "waiting")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """Two jobs race, and the far smaller one spends its time waiting."""
        add, multiply, ratio = (
            m.trace("add", Run).result,
            m.trace("tuned", Run).result,
            m.fact("work_ratio", int),
        )
        longest, side = max(add.time, multiply.time), number(m.fact("side", int))
        pitch = LONGEST_BAR * multiply.compute_time / longest / (ratio / jobs.WORK_ROWS)
        for result, squares, top, cue, words, size, icon in (
            (
                add,
                1,
                136,
                "first-job",
                "Add two arrays",
                f"{large(add.elements)} numbers each",
                jobs.arrays_added,
            ),
            (
                multiply,
                ratio,
                530,
                "second-job",
                "Multiply two matrices",
                f"{side} × {side}",
                jobs.matrices_multiplied,
            ),
        ):
            with c.fade(lerp(DIM, 1, m.cue(cue))):
                c.text(words, (STAGE.left, top + 34), 56, font="bold")
                c.text(size, (STAGE.left, top + 100), READ, MUTED)
                icon(c, Box(760, top, 540, 126), m.ramp(cue, 2.0))
            track = Box(STAGE.left + 6, top + 156, LONGEST_BAR * result.time / longest, 186)
            run = min(m.ramp("go", 4.0) * longest / result.time, 1)
            laid = m.cue("more-work", 1.6) if squares > 1 else m.cue("first-job", delay=1.0)
            bar = jobs.time_bar(
                c, track, result, squares, pitch=pitch, laid=laid, run=run, idle=m.cue("idle")
            )
            with c.appear(m.cue("more-work")):
                at = STAGE.right, top + 62.0
                c.text(f"{squares}× arithmetic", at, LARGE, COMPUTE, "right", font="bold", name=f"work:{cue}")
            with c.fade(clamp(run * 10 - 9)):
                at = track.at(1, 0.5, 28)
                c.text(duration(result.time, 2), at, 56, font="bold", name=f"time:{cue}")
            if result is add:
                with c.fade(m.during("wonder", "idle")):
                    c.text("?", bar.centre, 110, INK, "centre", font="bold")
                with c.appear(m.cue("starved")):
                    words = f"{percent(m.fact('idle', float), 2)} idle"
                    c.text(words, bar.centre, 52, STALL, "centre", font="bold", plate=BACKGROUND, name="idle")
        with c.fade(m.cue("go")):
            tag(c, "estimates", (STAGE.right, 906), anchor="right")

    @painted("main", "inner", "last")
    def the_way_in(self, c: Canvas, m: Moment) -> None:
        """The chip unfolds, and one number travels from main memory to the arithmetic."""
        reached, unfolded = {level: m.cue(f"at-{level}", 1.0) for level in LEVELS}, m.ramp("unfold", 2.0)
        with c.shift(0, journey.RAISED):
            with c.fade(part(unfolded, 0.7, 0.95)):
                memory_map(c, journey.MAIN_MEMORY, reached)
            journey.unfolding(c, unfolded)
            with c.appear(m.cue("global")):
                c.text("global memory", LEVELS["hbm"].at(0, 0, dy=-44), 42, HBM, font="bold")
                c.text("DRAM", LEVELS["hbm"].at(0.5, 1, dy=40), READ, HBM, "centre")
            for level, owner in OWNERS.items():
                with c.appear(reached[level]):
                    c.text(owner, LEVELS[level].at(0.5, 1, dy=40), READ, COLOURS[level], "centre")
            c.rect(SM.inset(-4), stroke=INK, thickness=4, radius=20, opacity=m.during("an-sm", "at-smem"))
            with c.fade(reached["hbm"]):
                journey.token(c, journey.hopped(list(LEVELS), sum(reached[level] for level in OWNERS)))

    @painted("sizes", "on-chip", "weights")
    def sizes(self, c: Canvas, m: Moment) -> None:
        """What each level holds, as squares to scale."""
        level_sizes(c, m)

    @painted("latency", "pipe-hbm", "trips", "crowd", "little", "threads")
    def the_long_pipe(self, c: Canvas, m: Moment) -> None:
        """The longest trip opens into a pipe, which one thread cannot fill and a crowd can."""
        flight = m.fact("flight", InFlight)
        long_pipe.round_trips(c, m)
        with c.fade(m.during("named-latency", "pipe-hbm")):
            long_pipe.legend(c)
        with c.fade(m.during("trip-hbm", "pipe-hbm")):
            credit(c, f"Measured: {flight.latency_source}")
        with c.fade(m.cue("length") * flight.borrowed):
            tag(c, f"the {flight.latency_gpu}'s latency", (STAGE.right, 884), anchor="right")
        with c.appear(m.cue("law")):
            c.text("Little's law", (STAGE.left, formulas.LAW[1]), 60, font="bold")
        with c.fade(m.cue("t-held")):
            room, (x, y) = 100 * m.cue("law"), long_pipe.PIPE.centre
            c.rect(Box.around((x, y), 480 + room, 110), BACKGROUND, radius=16)
            c.text("bytes in flight", (x - room / 2, y), 56, HBM, "centre", font="bold")

    @animated("pipe-hbm", "trips", "crowd", "little", "threads")
    def littles_law(self) -> None:
        """The pipe's sides multiply into its area, and the figures become the law."""
        formulas.littles_law(self, self.fact("flight", InFlight))

    @painted("half-full", "measured")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """A point climbs the measured curve, as the pipe beside it fills to the same height."""
        filling(c, m)

    @painted("pipe-l2", "pipe-registers")
    def widths(self, c: Canvas, m: Moment) -> None:
        """The camera pulls back over each wider pipe."""
        add = m.trace("add", Run).result
        pipes = Pipes.of(add, 1 + sum(m.cue(f"open-{level}", 2.0) for level in PIPES[1:]))
        pipes.draw(c, pipes.full, m.loop(PACKET_SECONDS))
        pipes.arithmetic(c, 1)
        for level in pipes.limits:
            pipes.caption_limit(c, level)
        for store in (m.fact("l2", Store), m.fact("smem", Store)):
            with c.fade(part(pipes.in_view(store.level), 0.8, 1) * (1 - m.cue("open-registers", 0.3))):
                if store.speedup:
                    at, words = pipes.pipe(store.level).at(0.5, 0, dy=-44), f"× {number(store.speedup, 2)}"
                    c.text(words, at, 52, INK, "centre", font="bold", name=f"wider:{store.level}")
        tag(c, "widths to scale, but not lengths", (STAGE.left, 906))
        if m.fact("l2_status", str) == "spec":
            with c.fade(part(pipes.in_view("l2"), 0.8, 1)):
                c.text("on paper", pipes.pipe("l2").at(0.5, 1, dy=88), READ, MUTED, "centre")
        with c.fade(m.cue("ratio")):
            start, end = pipes.pipe("hbm").at(0.7, 0, dy=-16), (pipes.station("registers").left - 70, 260)
            c.arrow([start, (start[0], end[1]), end], INK, 5, drawn=m.cue("ratio", 1.2))
            words = f"× {number(m.fact('register_ratio', float), 2)}"
            c.text(words, ((start[0] + end[0]) / 2, 190), 96, INK, "centre", font="bold", name="ratio")

    @painted("add-code")
    def one_addition(self, c: Canvas, m: Moment) -> None:
        """Two floats rise into the addition, and one falls out."""
        add, (line,) = m.trace("add", Run).result, listing("memory.cu", "add")
        colours = {"a[i]": MATRIX_A, "b[i]": MATRIX_B, "c[i]": REGISTER, "+": COMPUTE}
        code = c.text(highlighted(line, colours), STAGE.at(0.5, 0.1), 120, anchor="centre", font="mono")
        memory = Box(code.left - 40, 560, code.width + 60, 200)
        station_box(c, memory, "hbm")
        c.text("Main memory", memory.at(0.5, 1, dy=-40), READ, HBM, "centre", font="bold")
        for array, cue, delay in (("a", "loads", 0), ("b", "loads", 0.4), ("c", "stores", 0)):
            x = code.left + code.width * (line.index(f"{array}[") + 2) / len(line)
            t, loaded = m.cue(cue, 1.0, delay), cue == "loads"
            ends = [(x, 545), (x, 385)] if loaded else [(x, 300), (x, 545)]
            c.arrow(ends, MUTED, 5, drawn=t)
            with c.fade(part(t, 0.7, 1)):
                c.text("load" if loaded else "store", (x + 28, 470), LARGE, MUTED)
            with c.fade(1 if loaded else clamp(5 * t)):
                value = Box.around((x, lerp(625, 330, t if loaded else 1 - t)), 260, 60)
                for byte in value.columns(add.elem_bytes, 6):
                    c.rect(byte, colours[f"{array}[i]"], radius=8)
        with c.appear(m.cue("per-add")):
            words = f"{number(add.hbm_bytes_per_element)} bytes for one add"
            c.text(words, STAGE.at(0.5, 0.91), 72, INK, "centre", font="bold", name="per-add")

    @painted("add-runs", "add-bound")
    def adding(self, c: Canvas, m: Moment) -> None:
        """One thin stream, which fills the narrowest pipe."""
        step = m.step("add", Run)
        pipes = Pipes.of(step.trace.result, OUTER)
        pipes.draw(c, rates(step.trace.result), m.loop(PACKET_SECONDS), m.cue("add-flows"))
        with c.fade(1 - m.cue("add-bound")):
            title(c, step.trace)
            totals(c, pipes, step)
        with c.fade(m.cue("add-judged")):
            pipes.mark(c, step.trace.result.bound)

    @animated("add-bound")
    def time_to_add(self) -> None:
        """The full pipe's bytes and bandwidth fly up, and their quotient is the addition's time."""
        add = self.trace("add", Run).result
        formulas.time_to_add(self, add, Pipes.of(add, OUTER))

    @painted("matrices", "same-row")
    def reusing(self, c: Canvas, m: Moment) -> None:
        """A row and a column make one result, and the same row makes all its neighbours."""
        across = m.cue("neighbour") + (reuse.SIDE - 2) * m.cue("neighbours", 2.0)
        reuse.product(c, m.cue("row"), m.cue("column"), across, m.cue("matrices", delay=1.0))
        with c.fade(m.during("dot", "small-runs")):
            x, y = formulas.DOT_PRODUCT
            brace(c, (x + 620, y + 76), (x - 470, y + 76), INK)
            c.text("dot product", (x + 75, y + 124), 52, INK, "centre", font="bold")
        reuse.uses(c, m.ramp("every", 1.6))
        with c.appear(m.cue("every")):
            words = f"one number, {number(m.fact('side', int))} uses"
            c.text(words, STAGE.at(0.5, 0.94), 64, INK, "centre", font="bold", name="uses")
        tag(c, "shrunk to fit", (STAGE.left, 906))

    @animated("matrices")
    def dot_product(self) -> None:
        """Each pair leaves its row and column for the sum."""
        formulas.dot_product(self)

    @painted("keep-close")
    def keeping_close(self, c: Canvas, m: Moment) -> None:
        """A number makes the long trip once, and its copies make the short one."""
        fetched, copied = m.cue("fetch", 2.2), m.ramp("short-trips", 2.0)
        inner = m.cue("short-trips")
        with c.shift(0, journey.RAISED):
            lit = {"hbm": 1, "l2": 1, "smem": 1, "registers": inner, "compute": inner}
            memory_map(c, journey.MAIN_MEMORY, lit)
            start, store, end = (LEVELS[level].centre[0] for level in ("hbm", "smem", "compute"))
            c.arrow([(start, 866), (store, 866)], HBM, 8, drawn=fetched)
            with c.fade(clamp(2 * fetched - 1)):
                c.text("one long trip", (600, 936), LARGE, HBM, "centre", font="bold")
            for trip in range(SHORT_TRIPS):
                t, y = stagger(copied, trip, SHORT_TRIPS), 738 + 16 * trip
                c.arrow([(store, y), (end, y)], SHARED, 3, drawn=t)
                with c.fade(clamp(8 * min(t, 1 - t))):
                    journey.token(c, journey.hopped(["smem", "registers", "compute"], 2 * t))
            with c.fade(inner):
                c.text("many short trips", ((store + end) / 2, 936), LARGE, SHARED, "centre", font="bold")
            journey.token(c, journey.hopped(["hbm", "l2", "smem"], 2 * fetched))

    @painted("small-runs")
    def multiplying(self, c: Canvas, m: Moment) -> None:
        """With nothing kept, the same stream crosses every pipe."""
        step, fmas = m.step("plain", Run), m.fact("fmas", int)
        result, pipes = step.trace.result, Pipes.of(step.trace.result, OUTER)
        pipes.draw(c, rates(result), m.loop(PACKET_SECONDS), m.cue("small-flows"))
        title(c, step.trace)
        totals(c, pipes, step)
        with c.appear(m.cue("t-fmas")):
            work = Term(f"{large(fmas, 2)} FMAs", COMPUTE, name="fmas")
            each = Term(f"{number(result.at('smem').bytes / fmas)} bytes", HBM, name="per-fma")
            equation(c, [work, "×", each], (STAGE.left, 800), 72, "left")
            side = number(m.fact("side", int))
            c.text(f"{side} × {side} results, {side} FMAs each", (STAGE.left, 884), READ, MUTED)

    @painted("each-level", "longest")
    def busy_bars(self, c: Canvas, m: Moment) -> None:
        """Each stream becomes a bar of time, and the longest sets the finish line."""
        result, tipped = m.trace("plain", Run).result, m.cue("tip", 1.2)
        pipes = Pipes.of(result, OUTER)
        if tipped < 1:
            with c.fade(1 - part(tipped, 0, 0.4)):
                pipes.draw(c, rates(result), m.loop(PACKET_SECONDS))
        for busy in busy_times(result):
            bar, shown = busy.bar(result.time), m.cue("t-compute") if busy.part == "compute" else tipped
            if busy.part == "compute":
                c.rect(bar._replace(width=bar.width * shown), COMPUTE, radius=0)
            else:
                start = pipes.band(busy.part, rates(result)[busy.part])
                c.rect(start.towards(bar, tipped), COLOURS[busy.part], radius=0, opacity=clamp(5 * tipped))
            with c.fade(part(shown, 0.6, 1)):
                busy.title(c)
                with c.fade(m.cue("t-time")):
                    busy.figure(c, busy.past(bar, result.time, 0))
        with c.appear(m.cue("t-half", delay=0.8)):
            words = f"{large(result.peak)} operations a second, at 2 for each FMA"
            c.text(words, (STAGE.left, ROWS.bottom + 26), READ, COMPUTE)
        finish_line(c, FINISH, m.cue("t-longest"))

    @animated("each-level", "longest")
    def the_rule(self) -> None:
        """Bytes over bandwidth, worked for each level; then the greatest of those times."""
        formulas.slowest_part(self, self.trace("plain", Run).result)

    @painted("patch")
    def enough_uses(self, c: Canvas, m: Moment) -> None:
        """Each pipe's bar is cut into lengths of the arithmetic's, of which only one may stay."""
        result, aimed = m.trace("plain", Run).result, m.cue("target")
        *pipes, arithmetic = busy_times(result)
        goal = arithmetic.bar(result.time, 1)
        c.text("To keep up, each number fetched needs", (STAGE.left, 180), 56, font="bold")
        c.rect(goal, COMPUTE, radius=0)
        arithmetic.title(c)
        words = f"the target: {duration(arithmetic.time, 2)}"
        c.text(words, goal.at(1, 0.5, 30), LARGE, COMPUTE, font="bold", name="busy:compute")
        with c.fade(m.cue("outer", delay=1.6)):
            drawn = m.fact("register_ratio", float)
            words = f"the registers' × {number(drawn, 2)} becomes × {number(drawn * 2 / 3, 2)}"
            c.text(f"An FMA fetches only 2 of its 3 floats, so {words}", (STAGE.left, 252), READ, MUTED)
        for busy in pipes:
            cue, delay = ("tuning", 0) if busy.part == "smem" else ("outer", 1.6 * (busy.part == "l2"))
            busy.title(c)
            busy.spared(c, result.time, arithmetic.time, m.cue(cue, 1.6, delay))
        finish_line(c, goal.right, aimed)

    @painted("large-runs")
    def tuned(self, c: Canvas, m: Moment) -> None:
        """The stream swells until it feeds the arithmetic."""
        run, swollen = m.trace("tuned", Run), m.cue("swells", 2.4)
        pipes = Pipes.of(run.result, OUTER + swollen)
        pipes.draw(c, rates(run.result), m.loop(PACKET_SECONDS))
        pipes.arithmetic(c, run.result.compute_busy)
        title(c, run)
        with c.fade(part(swollen, 0.8, 1) * (run.result.bound != "hbm")):
            trickle(c, pipes, run.result, m.loop(PACKET_SECONDS))
        with c.fade(m.cue("large-judged")):
            pipes.mark(c, run.result.bound)

    @painted("bar-question", "bar-answer")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """The longest bar shrinks only with the answer, and the finish line stops at the next."""
        run, speed_up = m.trace("posed", Run), m.fact("speed_up", int)
        result, revealed, finish = run.result, m.cue("reveal", 2.4), 0.0
        left = m.fact("posed_after", float) / result.time
        for busy in busy_times(result):
            sped = busy.part == result.bound
            now = busy._replace(time=lerp(busy.time, busy.time / speed_up, revealed * sped))
            bar = now.bar(result.time, 1)
            finish = max(finish, bar.right)
            c.rect(bar, COLOURS[busy.part], radius=0)
            busy.title(c)
            end = lerp(busy.past(bar, result.time, 1), lerp(WIDE_BARS, FINISH, left), revealed)
            now.figure(c, max(bar.right, end))
            with c.fade(m.during("widen", "reveal") * sped):
                words = f"÷ {speed_up}"
                c.text(words, bar.centre, 52, INK, "centre", font="bold", plate=BACKGROUND, name="speed-up")
        finish_line(c, finish, 1)
        c.text("finish line", (finish, ROWS.top - 46), LARGE, INK, "centre", font="bold")
        if run.params.kernel == "gemm1":
            c.text("If L2 catches most repeats", (STAGE.left, 180), 56, font="bold")
        else:
            title(c, run)
        with c.appear(m.cue("next-bar")):
            gain = f"{number(1 / left, 2)}× as fast"
            c.text(gain, (STAGE.right, 180), 84, INK, "right", font="bold", name="gain")
        countdown(c, m, "think", (1400, 200))

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """How full each part is, for each of the two jobs."""
        cues = {"add": "r-add", "tuned": "r-large"}
        gauges(c, [(m.trace(name, Run), m.cue(cue, 1.0)) for name, cue in cues.items()])

    @painted("next")
    def one_number(self, c: Canvas, m: Moment) -> None:
        """The two jobs stand at the ends of a scale, with an unknown kernel between them."""
        scale = Box.around(STAGE.at(0.5, 0.56), STAGE.width, 28)
        sway = math.sin(math.tau * m.between("for-memory")) * 0.3
        knob, drawn = Box.around(scale.at(0.5 - sway, 0.5), 200, 200), m.cue("next", 1.2)
        for side, colour, cue, words, job, icon in (
            (0, HBM, "for-memory", "memory", "the addition", jobs.arrays_added),
            (1, COMPUTE, "for-arithmetic", "arithmetic", "the multiply", jobs.matrices_multiplied),
        ):
            half = Box.around(scale.at(side + (0.5 - side) * drawn / 2, 0.5), scale.width / 2 * drawn, 28)
            c.rect(half, colour)
            place = Box(lerp(STAGE.left + 50, STAGE.right - 560, side), 290, 540, 140)
            icon(c, place, 1)
            c.text(job, place.at(0.5, 0, dy=-64), 52, INK, "centre", font="bold")
            with c.appear(m.cue(cue)):
                c.text("waiting for", scale.at(side, 0.5, dy=150), LARGE, MUTED, "right" if side else "left")
                c.text(
                    words, scale.at(side, 0.5, dy=230), 88, colour, "right" if side else "left", font="bold"
                )
        with c.fade(m.cue("one-number")):
            c.rect(knob, BACKGROUND, INK, thickness=8, radius=100)
            c.text("?", knob.centre, 140, INK, "centre", font="bold")
