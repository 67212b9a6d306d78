"""Bank conflicts."""

from manim import FadeIn, FadeOut, Write

from model.hardware.measurements import Row
from model.topic import Sweep
from model.topics.banks import Run
from narration.figures import plural
from scenes.kit.bank_row import BankRow
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.emphasis import outline
from scenes.kit.equation import Term, equation
from scenes.kit.formula import Rewrite
from scenes.kit.labels import brace, countdown, credit, waste
from scenes.kit.layout import STAGE, Box, zoom
from scenes.kit.memory_map import LEVELS, memory_map
from scenes.kit.mobjects import point
from scenes.kit.motion import lerp, log_lerp, part
from scenes.kit.theme import ACTIVE, BACKGROUND, DIM, INK, LARGE, MUTED, SHARED, STALL
from scenes.pictures.banks import bank_access, corner_turn, endings, formulas, pass_charts, pieces, the_rule
from scenes.pictures.banks.bank_clock import BankClock
from scenes.pictures.banks.tile_reads import as_declared, code, declaration, remark, tile_of, tile_read
from scenes.pictures.banks.word_cards import dealing
from scenes.pictures.banks.word_grid import WordGrid
from video.moment import Moment

BETWEEN = 1210, bank_access.TOP_LINE  # the declaration and the counter


class BankConflicts(ChapterScene):
    """Why a column of shared memory is slower than a row."""

    @painted("transpose", "barrier", "turn")
    def turning_the_corner(self, c: Canvas, m: Moment) -> None:
        """Rows travel into a tile, the warps wait for the last, and columns swing out as rows."""
        corner_turn.through_the_tile(c, m)

    @painted("race")
    def puzzle(self, c: Canvas, m: Moment) -> None:
        """The same tile twice; the column's pile of passes grows on."""
        corner_turn.race(c, m)

    @painted("inside")
    def inside_shared_memory(self, c: Canvas, m: Moment) -> None:
        """From the home diagram into shared memory, which splits into banks."""
        shared, split = LEVELS["smem"], m.ramp("split", 1.6)
        with c.camera(zoom(STAGE, shared.inset(-20), m.cue("zoom", 1.4))):
            with c.fade(1 - part(split, 0, 0.3)):
                memory_map(c, m.fact("memory_name", str), {"smem": 1})
            whole = c.on_screen(shared)
        count, banks = m.fact("banks", int), bank_access.BANKS
        spread = whole.towards(banks._replace(top=260, height=banks.bottom - 260), part(split, 0.3, 1))
        row = BankRow(spread, count, gap=lerp(0, 10, part(split, 0.2, 1)))
        with c.fade(part(split, 0, 0.3)):
            row.draw(c)
        with c.appear(m.cue("called-banks")):
            row.number(c)
            at = spread.at(0.5, 0, dy=-70)
            c.text(plural(count, "bank"), at, 68, SHARED, "centre", font="bold", name="banks")

    @painted("deal", "wrap", "one-word")
    def dealing_words(self, c: Canvas, m: Moment) -> None:
        """Words are dealt round the banks like cards, and a warp takes one from each."""
        dealing(c, m, m.trace("row", Run).result)

    @painted("row-tile")
    def the_whole_tile(self, c: Canvas, m: Moment) -> None:
        """The dealt rows flatten as more come, until the tile stands on the banks."""
        result, piled = m.trace("row", Run).result, m.cue("row-tile", 2.4, delay=0.6)
        lines = log_lerp(4, result.rows, piled)
        row, picked = bank_access.bank_row(result, lines), m.cue("bank-column")
        WordGrid(row, result, lines=int(lines)).draw(c)
        bank = lerp(0, result.banks // 4, m.cue("bank-column", 1.8, delay=0.6))
        column = Box.spanning(row.bank(bank), row.slot(bank, result.rows - 1))
        row.draw(c)
        c.rect(column, SHARED, opacity=0.5 * picked)
        outline(c, column, picked)
        first_row = Box.spanning(row.slot(0, 0), row.slot(result.banks - 1, 0))
        c.rect(first_row, SHARED, INK, opacity=m.during("row-length", "bank-column"))
        bank_access.warp_of(result).draw(c, ())
        bank_access.labels(c, row)
        declaration(c, result, False)
        with c.fade(part(piled, 0.9, 1)):
            for line in (0, result.rows - 1):
                c.text(
                    f"row {line}", row.slot(0, line).at(0, 0.5, -18, 14 if line else -6), 32, MUTED, "right"
                )

    @painted("row-first", "row-rest")
    def reading_a_row(self, c: Canvas, m: Moment) -> None:
        """Each lane's word is on a bank of its own."""
        self._read(c, m, "row", m.cue("row-first", 1.2, 0.5) - m.cue("row-rest", 1))

    @painted("column-first", "column-rest", "drain", "conflict")
    def reading_a_column(self, c: Canvas, m: Moment) -> None:
        """Every word queues on one bank while the others idle."""
        row = self._read(c, m, "column", m.cue("column-first", 1.2, 0.5) - m.cue("pull-back", 1))
        step = m.step("column", Run)
        result, queue = step.trace.result, step.before.queues[0]
        beside = row.slot(0, result.degree * 0.6).at(1, 0, 50)
        with c.fade(m.cue("column-all") * (len(queue) > 1)):
            remark(c, f"{max(len(queue) - 1, 0)} waiting", beside, STALL, name="waiting")
        with c.appear(m.during("idle", "conflict")):
            start, end = row.slot(1, 0).at(0.2, 0), row.slot(result.banks - 1, 0).at(1, 0)
            brace(c, start, end, INK)
            remark(c, f"{result.banks - result.banks_used} banks idle", (880, end[1] - 50), name="idle")
        with c.fade(m.cue("total")):
            whole = Box.spanning(row.slot(0, 0), row.slot(0, result.degree - 1))
            c.rect(whole, BACKGROUND)
            waste(c, whole)
        with c.appear(m.cue("different")):
            remark(c, "different words, one bank", (beside[0], beside[1] + 70), size=48)
        with c.appear(m.cue("named")):
            remark(c, f"{result.degree}-way bank conflict", (beside[0], beside[1] - 30), STALL, 80, "verdict")
        with c.appear(m.cue("in-l1")):
            remark(c, "the L1 cache has the same banks", (beside[0], beside[1] + 210), SHARED, 48)

    @painted("same-word", "broadcast")
    def reading_one_word(self, c: Canvas, m: Moment) -> None:
        """All lanes want one word, which is read once."""
        row = self._read(c, m, "broadcast", 0)
        asking, word = len(m.step("broadcast", Run).before.requested), row.slot(0, 0)
        outline(c, word, m.cue("all-ask"))
        with c.fade(bool(asking) * (1 - m.cue("fan-out", 0.3))):
            remark(c, f"one word, wanted by {plural(asking, 'lane')}", word.at(1, 0, 40, -50), name="asking")
        with c.appear(m.cue("fan-out", delay=2)):
            remark(c, f"broadcast: one read, {asking} copies", word.at(1, 0, 40, -70), ACTIVE, 72, "copies")

    def _read(self, c: Canvas, m: Moment, name: str, close: float) -> BankRow:
        step = m.step(name, Run)
        words = tile_of(step.trace.result)
        tile_read(c, step, words, m.fact("slow", int) * (name != "broadcast"), close)
        code(c, name)
        if step.before.passes:
            bank_access.pass_counter(c, step)
        return words.row

    @painted("which-bank")
    def counting_round(self, c: Canvas, m: Moment) -> None:
        """One word finds its bank."""
        the_rule.one_remainder(c, m, m.trace("example", Run).result)

    @painted("try-stride", "how-many")
    def finding_banks(self, c: Canvas, m: Moment) -> None:
        """A strided warp's words queue."""
        the_rule.strided_warp(c, m, m.step("strided", Run))

    @animated("which-bank", "try-stride", "how-many")
    def the_rule(self) -> None:
        """A bank is a remainder, worked for one word; then the rule for passes."""
        example, strided = self.trace("example", Run).result, self.trace("strided", Run).result
        (word,), (bank,) = example.requests[0].words, example.requests[0].banks
        rule = formulas.bank_rule("bank", "word", example.banks, formulas.FIRST_LINE, "rule", lit=False)
        self.play(Write(rule), run_time=0.9)
        for term in ("bank", "word", "banks"):
            self.wait_for(f"t-{term}")
            self.play(rule.light(term))
        self.wait_for("example")
        worked = formulas.bank_rule(str(bank), str(word), example.banks, formulas.SECOND_LINE, "worked")
        self.play(Rewrite(rule, worked, keep=True))
        self.wait_for("try-stride")
        self.play(FadeOut(worked), run_time=0.4)

        self.wait_for("how-many")
        passes = formulas.busiest_bank(strided.passes)
        self.play(FadeIn(passes.without("answer")), run_time=0.5)
        for term in ("passes", "most"):
            self.wait_for(f"t-{term}")
            self.play(passes.light(term))
        self.wait_for("t-answer")
        queue = the_rule.strided_row(strided).slot(0, strided.degree - 1)
        self.play(FadeIn(passes.term("answer"), target_position=point(queue.centre)), run_time=0.8)
        self.play(passes.light("answer"))

    @painted("clock", "odd-clock")
    def hopping(self, c: Canvas, m: Moment) -> None:
        """Two strides hop round a clock of banks: the even one comes back early."""
        runs = m.trace("hops", Sweep[Run]).states
        for side, run, cue in zip(STAGE.columns(2, 40), runs, ("even-hops", "odd-hops"), strict=True):
            (x, y), result, stride = side.at(0.5, 0.5, dy=4), run.result, run.params.stride
            with c.fade(1 if cue == "even-hops" else lerp(DIM, 1, m.cue("odd-clock"))):
                BankClock((x, y), 268).draw(c, result, m.ramp(cue, 4.6))
                c.text(
                    f"stride {stride}", (x, y - 70), 56, ACTIVE, "centre", font="bold", name=f"hop:{stride}"
                )
            with c.appear(m.cue(cue, delay=4.2)):
                colour = bank_access.passes_colour(result, result.passes)
                used, passes = plural(result.banks_used, "bank"), plural(result.passes, "pass")
                c.text(used, (x, y + 4), LARGE, SHARED, "centre", name=f"used:{stride}")
                c.text(passes, (x, y + 76), 56, colour, "centre", font="bold", name=f"laps:{stride}")

    @painted("every-stride", "divisor", "gcd", "odd")
    def every_stride(self, c: Canvas, m: Moment) -> None:
        """The clock at each stride in turn, beside a stack of passes for each."""
        pass_charts.passes_by_stride(c, m, m.step("strides", Sweep[Run]))

    @animated("divisor", "gcd", "odd")
    def the_divisor(self) -> None:
        """One clock's stride, banks and queue fly up into a formula, which then holds for any stride."""
        runs, place = self.trace("strides", Sweep[Run]).states, self.fact("worked_stride", int) - 1
        result = runs[place].result
        worked = formulas.divisor(str(result.passes), str(runs[place].params.stride), result.banks, "divides")
        sources = {
            "stride": pass_charts.STRIDE_AT,
            "banks": pass_charts.CLOCK.centre,
            "passes": pass_charts.stride_bar(runs, place).centre,
        }
        self.wait_for("g-largest")
        self.play(Write(worked.without(*sources)), run_time=0.8)
        for term, source in sources.items():
            self.wait_for(f"g-{term}")
            self.play(FadeIn(worked.term(term), target_position=point(source)), run_time=0.6)
        self.wait_for("g-rule")
        self.play(Rewrite(worked, formulas.divisor("passes", "stride", result.banks, "gcd")))

    @painted("pad", "padded-read")
    def padding(self, c: Canvas, m: Moment) -> None:
        """A spare word on each row slides a column across the banks."""
        step = m.step("padded", Run)
        result = step.trace.result
        tile_read(c, step, tile_of(result, m.cue("pad"), m.cue("slide", 4.5)))
        declaration(c, result, m.passed("declare"))
        with c.appear(m.cue("named-padding")):
            c.text("padding", BETWEEN, 56, MUTED, "centre", font="bold")
        with c.appear(m.cue("padded-read")):
            bank_access.pass_counter(c, step)

    @painted("question", "answer")
    def predicting(self, c: Canvas, m: Moment) -> None:
        """Another padding, to think about before its words are laid on the banks."""
        step = m.step("guess", Run)
        result = step.trace.result
        with c.fade(1 - m.cue("answer", 0.4)):
            as_declared(c, result)
        with c.fade(m.cue("answer", 0.4, delay=0.3)):
            tile_read(c, step, tile_of(result, 1, m.cue("answer", 2.4, delay=0.7)))
        declaration(c, result, True)
        with c.appear(m.during("its-stride", "answer")):
            remark(c, f"stride {result.row_length}: how many passes?", (440, 620), size=84, name="guess")
        countdown(c, m, "think", (1770, bank_access.TOP_LINE + 10))
        with c.appear(m.cue("reveal")):
            stride = Term(str(result.row_length), ACTIVE, name="answer:stride")
            banks = Term(str(result.banks), SHARED, name="answer:banks")
            passes = Term(str(result.passes), STALL, name="answer:passes")
            equation(c, ["gcd(", stride, ",", banks, ")", "=", passes], BETWEEN, 60)
        with c.appear(m.cue("answer", delay=0.3)):
            bank_access.pass_counter(c, step)

    @painted("no-room", "rotate", "xor", "one-row", "swizzled-read")
    def swizzling(self, c: Canvas, m: Moment) -> None:
        """The padding goes, words join into pieces, and each row is shuffled instead."""
        step, followed, joined = m.step("pieces", Run), m.fact("followed_row", int), m.cue("joined", 0.8)
        result, padded = step.trace.result, m.trace("by_one", Run).result
        with c.fade(1 - joined):
            pieces.out_of_line(c, m, padded, result)
        with c.fade(joined):
            pieces.shuffled(c, m, result, followed)
        with c.fade(1 - m.cue("rotate", 0.3)):
            declaration(c, padded, True)
        pieces.row_names(c, m, result, followed)
        row, raised = BankRow(bank_access.BANKS, result.banks, pieces.QUEUED), pieces.raised_row(result)
        bank_access.queues_and_lanes(
            c, step, row, lambda request, word: raised.slot(word % result.banks, request.row)
        )
        bank_access.labels(c, row)
        with c.appear(m.cue("its-name") * (1 - m.cue("swizzled-read", 0.3))):
            c.text("swizzle", (STAGE.left, bank_access.TOP_LINE), 68, SHARED, font="bold")
        with c.appear(m.cue("swizzled-read", delay=0.5)):
            code(c, "swizzled", name="swizzled-code")
            pieces.whole_warp(c, m, m.trace("wide_warp", Run).result, step.before.passes)

    @animated("xor", "one-row")
    def the_exclusive_or(self) -> None:
        """A piece's place, in symbols and then in bits."""
        result, line = self.trace("pieces", Run).result, self.fact("followed_row", int)
        rule = formulas.exclusive_or(f"(row mod {result.columns})", "xor")
        any_row = rule.copy()
        self.wait_for("x-place")
        self.play(Write(rule.without("column", "row")), run_time=0.6)
        raised = pieces.raised_row(result)
        column = result.requests[0].column
        sources = {"column": pieces.piece(raised, result, line, column), "row": raised.slot(-1, line)}
        for term, source in sources.items():
            self.wait_for(f"x-{term}")
            self.play(FadeIn(rule.term(term), target_position=point(source.centre)), run_time=0.6)
        self.wait_for("in-bits")
        one_row = formulas.exclusive_or(pieces.bits(line, result), "mask")
        self.play(Rewrite(rule, one_row))
        self.wait_for("each-row")
        self.play(Rewrite(one_row, any_row))

    @painted("measured", "limits")
    def against_hardware(self, c: Canvas, m: Moment) -> None:
        """The rule's passes beside measured times."""
        runs, rows = m.trace("timed", Sweep[Run]).states, m.fact("timed_rows", tuple[Row, ...])
        pass_charts.passes_against_times(c, m, runs, rows)
        credit(c, f"Measured: {m.fact('timed_credit', str)}")

    @painted("summary")
    def recap(self, c: Canvas, m: Moment) -> None:
        """The three layouts, each with its passes."""
        endings.three_layouts(c, m)

    @painted("next")
    def only_so_much(self, c: Canvas, m: Moment) -> None:
        """Larger tiles leave room for fewer blocks."""
        endings.crowded_out(c, m)
