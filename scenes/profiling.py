"""Timing a kernel, reading its profile, and fixing what the profile shows."""

from collections.abc import Mapping

from manim import FadeIn, Write

from model.hardware.measurements import Measurement
from model.topics import banks, coalescing, gemm
from model.topics.timing import Run
from narration.figures import duration
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.code import code_panel, listing, lit_line
from scenes.kit.formula import Rewrite
from scenes.kit.labels import counter
from scenes.kit.layout import STAGE, Box
from scenes.kit.mobjects import point
from scenes.kit.motion import lerp, log_lerp
from scenes.kit.pipes import PACKET_SECONDS
from scenes.kit.theme import COMPUTE, HBM, INK, LARGE, MUTED, READ, SHARED, STALL
from scenes.kit.work_box import COLOURS, FACES, WorkBox, outline
from scenes.pictures.profiling import (
    accesses,
    dealing,
    endings,
    excess,
    formulas,
    gaps,
    ladder,
    lanes,
    method,
    opening,
    question,
    repeats,
    report,
    throughput,
    warps,
)
from scenes.pictures.profiling.lanes import Lanes
from scenes.pictures.profiling.programs import NEW_EVENT
from scenes.pictures.profiling.report import PICTURE
from video.moment import Moment

READ_PIPES, FIX_PIPES = Box(820, 375, 1020, 440), Box(330, 205, 1260, 420)
MARGIN = 1.12  # of a timeline, beyond its last call


class Profiling(ChapterScene):
    """How to find out what limits a kernel of your own."""

    @painted("stopwatch")
    def a_quick_timing(self, c: Canvas, m: Moment) -> None:
        """Three lines, and a hand that hardly moves."""
        opening.timed_multiply(c, m, m.trace("hasty", Run))

    @painted("impossible")
    def through_the_roof(self, c: Canvas, m: Moment) -> None:
        """The kernel's point leaves the roofline."""
        opening.above_the_roof(c, m, m.trace("hasty", Run), m.fact("bandwidth", float))

    @animated("impossible")
    def the_division(self) -> None:
        """The stopwatch's reading goes under the work."""
        run = self.trace("hasty", Run)
        rule = formulas.apparent_speed((1460, 390), run.params.size, run.result.reported)
        self.wait_for("t-flops")
        self.play(Write(rule.without("time")), run_time=0.6)
        self.wait_for("t-time")
        self.play(FadeIn(rule.term("time"), target_position=point(opening.READING)), run_time=0.6)
        self.wait_for("t-speed")
        self.play(Write(formulas.comes_to((1460, 610), run.result.reported_speed)), run_time=0.8)

    @painted("queue", "asking", "blame")
    def only_the_asking(self, c: Canvas, m: Moment) -> None:
        """The timeline pulls back from the launch to the whole kernel."""
        step = m.step("hasty", Run)
        result, pulled = step.trace.result, m.cue("pull-back", 4)
        rows = Lanes(step, log_lerp(2.6 * result.reported, MARGIN * result.end, pulled))
        rows.draw(c, (m.cue("the-host"), m.cue("enqueue", 0.3), m.cue("the-device")))
        rows.measure(c, lanes.HOST, m.cue("moves-on", delay=1))
        lanes.program(c, step, None if m.passed("innocent") else 3)
        lanes.reading(c, result, m.cue("moves-on", delay=1), "on the host's clock")
        with c.appear(m.during("named-launch", "pull-back")):
            c.text("asynchronous launch", lanes.HOST.at(0.6, 0.5), 52, INK, font="bold")
            rows.route(c)
        with c.appear(m.during("true-time", "innocent")):
            words = f"{duration(result.kernel_time, 2)} of work"
            c.text(words, lanes.DEVICE.at(0.7, 0.5), LARGE, COMPUTE, "centre", font="bold", name="work")
        with c.appear(m.cue("blamed")):
            c.text("print gets the blame", lanes.HOST.at(0.5, 0, dy=-44), LARGE, STALL, "centre", font="bold")

    @painted("synchronise")
    def waiting_twice(self, c: Canvas, m: Moment) -> None:
        """The host waits before each reading."""
        step, honest = m.step("waiting", Run), m.cue("honest", delay=0.4)
        rows = Lanes(step, MARGIN * step.trace.result.end)
        rows.draw(c)
        rows.measure(c, lanes.HOST, honest)
        lanes.point_out_waits(c, step.trace.result, lanes.program(c, step), m.during("both", "first-wait"))
        lanes.reading(c, step.trace.result, honest, "on the host's clock")

    @painted("events")
    def markers(self, c: Canvas, m: Moment) -> None:
        """Two events queue with the kernel, and are stamped by the device."""
        step, named = m.step("marked", Run), m.cue("named-events")
        rows = Lanes(step, MARGIN * step.trace.result.end)
        rows.draw(c)
        rows.measure(c, lanes.DEVICE, named)
        lanes.program(c, step, further=named)
        lanes.reading(c, step.trace.result, named, "between two CUDA events")
        with c.appear(named):
            c.text(NEW_EVENT, (STAGE.right, 456), READ, INK, "right", font="mono")

    @painted("warm-up")
    def many_runs(self, c: Canvas, m: Moment) -> None:
        """The first run is dropped, and the rest are sorted."""
        repeats.runs(c, m)

    @painted("cache")
    def a_warm_cache(self, c: Canvas, m: Moment) -> None:
        """The data stays in L2 from one run to the next."""
        repeats.cache(c, m)

    @painted("systems", "fewer")
    def idle_gaps(self, c: Canvas, m: Moment) -> None:
        """Short kernels slide together."""
        gaps.timeline(c, m, m.trace("many", Run).result, m.trace("few", Run).result)

    @painted("command")
    def replaying(self, c: Canvas, m: Moment) -> None:
        """The counters are read as the kernel is replayed."""
        report.replays(c, m.ramp("replays", 4.5), m.cue("flushes"))

    @painted("forbidding")
    def old_friends(self, c: Canvas, m: Moment) -> None:
        """The report, and the pictures behind its lines."""
        report.page(c, _report(m), m.ramp("forbidding", 3))
        with c.fade(1 - m.cue("pictures", 0.4)):
            report.kernel(c, Box(840, 400, 980, 240), m.ramp("a-transpose", 4))
            c.text("NVIDIA's tiled transpose", (1330, 250), 56, INK, "centre", font="bold")
            c.text(f"on an {_report(m).gpu}", (1330, 320), 44, MUTED, "centre")
        report.pictures(c, m.ramp("pictures", 2.6))

    @painted("speed-of-light")
    def two_bars(self, c: Canvas, m: Moment) -> None:
        """Two lines become two bars."""
        shown = _read(c, m, compute="compute-bar", memory="memory-bar")
        for top, key, colour in ((450, "compute", COMPUTE), (700, "memory", INK)):
            track = PICTURE._replace(top=top, height=120, width=PICTURE.width - 30)
            throughput.bar(c, track, key.title(), colour, _report(m).base_values[key], shown[key], key)
        c.line([(track.right + 14, 290), (track.right + 14, track.bottom + 16)], INK, 5, dash=12)
        with c.appear(m.cue("speed-of-light", delay=1.2)):
            c.text("speed of light: 100%", (track.right - 10, 310), READ, INK, "right", font="bold")

    @painted("lanes")
    def every_lane(self, c: Canvas, m: Moment) -> None:
        """The warp's row is fully lit."""
        _read(c, m, threads="lanes")
        box, active = Box(PICTURE.left, 250, PICTURE.width, 620), int(_report(m).values["threads"])
        warps.lit_rows(c, box, active, m.ramp("lit-row", 1.6), m.cue("split"))

    @painted("occupancy")
    def the_tanks(self, c: Canvas, m: Moment) -> None:
        """What fits, and what was there."""
        shown = _read(c, m, theoretical="fits", achieved="there")
        warps.two_tanks(c, Box(PICTURE.left, 290, PICTURE.width, 590), _report(m).base_values, shown)

    @painted("which-pipe")
    def three_pipes(self, c: Canvas, m: Moment) -> None:
        """Each line fills its pipe."""
        shown = _read(c, m, hbm="dram", l2="level-two", smem="level-one")
        throughput.pipes(c, READ_PIPES, _report(m).base_values, m.loop(PACKET_SECONDS), shown)
        throughput.ring(c, READ_PIPES, "smem", m.cue("fullest"))

    @painted("stalls")
    def why_they_wait(self, c: Canvas, m: Moment) -> None:
        """The gap between two instructions fills with its causes."""
        told = _read(c, m, scoreboard="scoreboard", throttle="throttle")
        warps.waits(c, PICTURE, _report(m).values, told, m.ramp("stalls", 2.5))

    @painted("sectors")
    def four_sectors(self, c: Canvas, m: Moment) -> None:
        """A warp's floats fill whole sectors."""
        _read(c, m, load_sectors="sectors", sectors="sectors")
        row = m.trace("by_row", coalescing.Run).result
        accesses.sectors(c, Box(PICTURE.left, 330, PICTURE.width, 540), row, m.ramp("land", 2))
        with c.appear(m.cue("perfect")):
            words = f"{row.sectors} sectors, and none wasted"
            c.text(words, PICTURE.at(0.5, 0.78), 56, HBM, "centre", font="bold", name="whole")

    @painted("wavefronts")
    def one_bank(self, c: Canvas, m: Moment) -> None:
        """A warp's words pile up on one bank."""
        _read(c, m, wavefronts="counted", requests="divide")
        column = m.trace("unpadded", banks.Run).result
        accesses.bank_queue(c, Box(PICTURE.left, 280, PICTURE.width, 610), column, m.ramp("pile-up", 1.8))
        with c.appear(m.cue("pile-up", delay=1.4)):
            c.text("passes for each load", (1370, 660), LARGE, STALL, "centre", font="bold")
        with c.appear(m.cue("the-line")):
            code_panel(c, listing("profiling.cu", "fetch"), (1000, 280), {"tile": SHARED}, size=40)

    @animated("wavefronts")
    def the_ratio(self) -> None:
        """The two lines become a fraction."""
        counted = self.fact("report", Measurement).values
        rule = formulas.passes_a_load((1370, 510), counted["wavefronts"], counted["requests"])
        self.wait_for("divide")
        arrivals = (
            FadeIn(rule.term(key), target_position=point(report.LIFTED.at(0.9, 0.5 + line)))
            for line, key in enumerate(("wavefronts", "requests"))
        )
        self.play(Write(rule.without("wavefronts", "requests", "passes")), *arrivals, run_time=1.4)
        self.wait_for("pile-up")
        self.play(Write(rule.term("passes")), run_time=1)

    @painted("price", "question", "answer")
    def how_long(self, c: Canvas, m: Moment) -> None:
        """The passes' time shrinks, and main memory's does not."""
        question.times(c, m, _report(m))
        report.credit(c, _report(m))

    @animated("price")
    def the_price(self) -> None:
        """A count of passes becomes a time."""
        given, seconds = self.fact("report", Measurement).base_values, self.fact("passing", float)
        rule = formulas.time_of_passes((960, 255), given["wavefronts"], given["sms"], given["clock"], seconds)
        self.wait_for("t-passes")
        self.play(Write(rule.without("rate", "time")), run_time=0.7)
        self.wait_for("t-rate")
        self.play(Write(rule.term("rate")), run_time=0.8)
        self.wait_for("t-passing")
        self.play(Write(rule.term("time")), run_time=0.6)

    @painted("pad")
    def padding(self, c: Canvas, m: Moment) -> None:
        """The tile's column leans over all the banks."""
        column, padded = (m.trace(name, banks.Run).result for name in ("unpadded", "padded"))
        box, spread = Box(260, 290, 1000, 660), m.ramp("pad-it", 2.6, 0.8)
        accesses.padded_tile(c, box, column, padded, spread)
        lines = listing("profiling.cu", "padded" if m.passed("pad-it") else "plain")
        code_panel(c, lines, (box.left, 140), {"+ 1": SHARED}, size=48, width=box.width, name="declared")
        c.text("banks", box.at(1, 1, 20, -74), READ, SHARED, font="bold")
        passes = (padded if spread > 0.8 else column).passes
        counter(c, str(passes), "passes for each load", (1580, 500), INK, "centre", size=160, name="passes")

    @painted("floor")
    def there_and_back(self, c: Canvas, m: Moment) -> None:
        """The bytes that any transpose must move."""
        given, done = _report(m).base_values, (m.ramp("read-once", 1.6), m.ramp("write-once", 1.6))
        method.round_trip(c, given["side"], given["bandwidth"], *done, m.loop(PACKET_SECONDS))

    @animated("floor")
    def the_floor(self) -> None:
        """The bytes come from the matrices, and the bandwidth from their pipe."""
        given, rule = self.fact("report", Measurement).base_values, formulas.floor_rule()
        self.wait_for("t-bytes")
        arrives = FadeIn(rule.term("bytes"), target_position=point(method.MEMORY.centre))
        self.play(Write(rule.without("bytes", "bandwidth")), arrives, run_time=0.7)
        self.wait_for("t-bandwidth")
        self.play(
            FadeIn(rule.term("bandwidth"), target_position=point(method.MEMORY.at(0.6, 0))), run_time=0.7
        )
        self.wait_for("t-figures")
        figures = formulas.floor_figures(given["side"], given["bandwidth"], self.fact("floor", float))
        self.play(Rewrite(rule, figures))

    @painted("again")
    def measuring(self, c: Canvas, m: Moment) -> None:
        """The pipes and the time, before the padding and after it."""
        before, after, drained = _report(m).base_values, _second(m), m.cue("drains", 2.2)
        busy = {level: lerp(before[level], after[level], drained) for level in throughput.WIDTHS}
        throughput.pipes(c, FIX_PIPES, busy, m.loop(PACKET_SECONDS))
        throughput.ring(c, FIX_PIPES, "smem", 1 - drained)
        throughput.ring(c, FIX_PIPES, "hbm", m.cue("new-limit"))
        longest, floor = before["duration"], m.fact("floor", float)
        c.rect(method.TRACK, stroke=MUTED, thickness=3)
        with c.fade(drained):
            was = f"was {method.milliseconds(longest)}"
            c.text(was, method.TRACK.at(1, 0.5, 24), READ, MUTED, name="was")
        method.time_bar(c, method.TRACK, lerp(longest, after["duration"], drained), longest, "took")
        method.floor_line(c, method.TRACK, floor, longest)
        report.credit(c, _report(m))

    @painted("busy")
    def busy_or_useful(self, c: Canvas, m: Moment) -> None:
        """Two equal bars, beside two unequal times."""
        endings.before_and_after(c, m, _report(m).base_values, _second(m), m.fact("floor", float))
        report.credit(c, _report(m))

    @painted("case")
    def a_slow_kernel(self, c: Canvas, m: Moment) -> None:
        """The first transpose, and its time."""
        dealing.first_look(c, m, _steps(m).base_values)
        ladder.credit(c, _steps(m))

    @painted("gap", "first-gain", "second-gain", "third-gain", "stop")
    def the_ladder(self, c: Canvas, m: Moment) -> None:
        """Each version's time, and the reading that led to the next."""
        ladder.draw(c, m, _steps(m))

    @painted("excess", "half-mended")
    def two_piles(self, c: Canvas, m: Moment) -> None:
        """The profiler's finding, over the sectors of the store and of the load."""
        excess.draw(c, m, _steps(m))
        ladder.credit(c, _steps(m))

    @animated("excess")
    def both_wasteful(self) -> None:
        """The piles give the profiler's share."""
        self._share_wasted("stretched", "agrees")

    @painted("stretches", "in-turn")
    def sharing_a_row(self, c: Canvas, m: Moment) -> None:
        """The lanes walk along the row, far apart and then together."""
        dealing.redealt(c, m)

    @animated("half-mended")
    def one_wasteful(self) -> None:
        """And again, once the load is mended."""
        self._share_wasted("by_row", "store-left")

    def _share_wasted(self, load: str, cue: str) -> None:
        results = [self.trace(name, coalescing.Run).result for name in ("down_column", load)]
        rule = formulas.wasted_share(excess.SHARE_AT, results)
        self.wait_for(cue)
        self.play(Write(rule.without("share")), run_time=0.8)
        self.play(Write(rule.term("share")), run_time=0.5)

    @painted("tile")
    def turning_the_corner(self, c: Canvas, m: Moment) -> None:
        """The second change."""
        report.kernel(c, Box(360, 560, 1200, 280), m.ramp("through", 4.5))
        lines = listing("profiling.cu", "tiled")
        active, shown = lit_line(m, lines, "= in[", {"rows-out": "out["}), m.cue("through")
        code_panel(
            c,
            lines,
            (360, 136),
            {"tile": SHARED},
            active=active,
            lit=shown,
            size=42,
            width=1200,
            name="tiled",
        )

    @painted("summary")
    def the_method(self, c: Canvas, m: Moment) -> None:
        """The loop that was gone round three times."""
        endings.summary(c, m, _steps(m), m.fact("steps_floor", float))

    @painted("tuned")
    def the_tuned_gemm(self, c: Canvas, m: Moment) -> None:
        """Its time, against its floor."""
        endings.tuned_gemm(c, m, m.fact("kernels_timed", Measurement), m.trace("real_tuned", gemm.Run).result)

    @painted("next")
    def a_whole_box(self, c: Canvas, m: Moment) -> None:
        """An outer product thickens into a box."""
        side = m.trace("real_tuned", gemm.Run).result.tiling.tm
        box = WorkBox.fitted(Box(400, 150, 800, 750), side, side, side).turned(0.12 * m.between("next"))
        piece = box.slice(0, lerp(1, side, m.cue("whole-box", 1.4)))
        box.far_edges(c)
        piece.solid(c)
        for face in FACES:
            with c.fade(m.cue("built-in") * (face != "c")):
                piece.draw_face(c, face, COLOURS[face])
            outline(c, box.face(face), COLOURS[face])
        with c.appear(m.cue("whole-box")):
            c.text("one instruction?", (1270, 525), 64, INK, font="bold")


def _steps(m: Moment) -> Measurement:
    return m.fact("steps", Measurement)


def _report(m: Moment) -> Measurement:
    return m.fact("report", Measurement)


def _second(m: Moment) -> Mapping[str, float]:
    return m.fact("second_report", Measurement).base_values


def _read(c: Canvas, m: Moment, **cues: str) -> dict[str, float]:
    """Lifts each of these lines out of the report on its cue. Returns how far its picture has followed."""
    report.read(c, _report(m), {key: m.cue(cue, 0.8) for key, cue in cues.items()})
    return {key: m.cue(cue, 0.9, 0.4) for key, cue in cues.items()}
