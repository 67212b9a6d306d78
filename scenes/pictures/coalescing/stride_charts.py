"""What a stride costs: the piles side by side, the bandwidth that they leave, and cycles in the cache."""

from collections.abc import Sequence

from model.hardware.measurements import Measurement, Row
from model.topics.coalescing import Run
from narration.figures import number
from scenes.kit.bank_row import queued_word
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import brace, credit_measured
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import arc, part, stagger
from scenes.kit.theme import ACTIVE, HBM, INK, LARGE, LINE, MUTED, READ, SHARED, STALL
from scenes.pictures.coalescing.sector_pile import crate, pile_place
from video.moment import Moment

PILES = Box(250, 330, STAGE.right - 250, 530)
PILED = 6  # how many of the strides
BARS = Box(250, 250, STAGE.right - 250, 570)
PAIR = Box(1410, 430, 430, 56)
HITS = Box(STAGE.left, 230, STAGE.width, 650)
ABOVE = 36  # from a pile or a bar to its figure


def _strides(c: Canvas, box: Box, runs: Sequence[Run], gap: float) -> list[Box]:
    slots = box.columns(len(runs), gap)
    c.line([box.at(0, 1, dy=6), box.at(1, 1, dy=6)], LINE, 2)
    c.text("stride", box.at(0, 1, -30, 44), 40, ACTIVE, "right")
    for run, slot in zip(runs, slots, strict=True):
        c.text(str(run.params.stride), slot.at(0.5, 1, dy=44), READ, ACTIVE, "centre", font="bold")
    return slots


def pile_top(runs: Sequence[Run], place: int) -> Box:
    result = runs[place].result
    return pile_place(PILES.columns(PILED, 60)[place], result.sectors - 1, result.lanes)


def piles(c: Canvas, m: Moment, runs: Sequence[Run]) -> None:
    for place, (run, slot) in enumerate(zip(runs, _strides(c, PILES, runs[:PILED], 60), strict=False)):
        result, top = run.result, pile_top(runs, place)
        with c.appear(stagger(m.ramp("count", 1.8), place, PILED), 40):
            for level, fetch in enumerate(result.fetches):
                crate(c, pile_place(slot, level, result.lanes), fetch.used)
            at = top.at(0.5, 0, dy=-ABOVE)
            c.text(str(result.sectors), at, LARGE, HBM, "centre", font="bold", name=f"count:{place}")
    with c.appear(m.cue("metric")):
        c.text("Nsight Compute:", (STAGE.left, 350), READ, MUTED)
        c.text("sectors per request", (STAGE.left, 410), 56, HBM, font="bold")
    with c.appear(m.cue("perfect")):
        c.text("perfect", pile_top(runs, 0).at(0.5, 0, dy=-100), LARGE, ACTIVE, "centre", font="bold")
    with c.appear(m.cue("worst")):
        full = [pile_top(runs, at) for at in range(PILED) if runs[at].result.sectors == runs[at].result.lanes]
        over = Box.spanning(*full).moved(0, -78)
        brace(c, over.at(0, 0), over.at(1, 0), STALL)
        c.text("the most there can be", over.at(0.5, 0, dy=-42), LARGE, STALL, "centre", font="bold")


def bandwidths(c: Canvas, m: Moment, runs: Sequence[Run], rows: Sequence[Row]) -> None:
    """The rule gives shares, so its outlines are scaled to the first measurement."""
    slots, timed = _strides(c, BARS, runs, 40), m.ramp("timings", 1.6)
    c.text(f"useful bandwidth, in {rows[0].unit}", STAGE.at(0, 0, dy=30), LARGE)
    tops = []
    for place, (run, row, slot) in enumerate(zip(runs, rows, slots, strict=True)):
        grown = stagger(timed, place, len(runs))
        rule = _bar(slot, run.result.efficiency * stagger(m.ramp("predicted", 2), place, len(runs)))
        bar = _bar(slot.inset(16, 0), row.value / rows[0].value * grown)
        c.rect(bar, HBM)
        c.rect(rule, stroke=INK, thickness=3)
        tops.append(rule)
        with c.fade(part(grown, 0.6, 1)):
            at = slot.centre[0], min(rule.top, bar.top) - ABOVE
            c.text(number(row.value), at, 40, HBM, "centre", font="bold", name=f"measured:{place}")
        if place and run.result.sectors > runs[place - 1].result.sectors:
            with c.fade(halved := m.cue("halving", 0.5, delay=0.6 * (place - 1))):
                start, end = tops[-2].at(1, 0, -20, -ABOVE), rule.at(0.4, 0, dy=-2 * ABOVE)
                c.arrow(arc(start, end, (end[1] - start[1]) / 5 + 12, 24), MUTED, 3, drawn=halved)
    level = [top for top, run in zip(tops, runs, strict=True) if run.result.sectors == run.result.lanes]
    with c.appear(m.cue("level")):
        flat = Box.spanning(*level)
        brace(c, flat.at(0, 0, 130, -100), flat.at(1, 0, dy=-100))
        c.text("a sector for every lane", flat.at(0.5, 0, 65, -140), 40, INK, "centre")
    _key(c, m.cue("predicted"), m.cue("timings"))
    with c.appear(m.cue("pairs")):
        used = runs[-1].result.fetches[0].used
        wanted, partner = PAIR.columns(2, 12)
        crate(c, wanted, used)
        crate(c, wanted.towards(partner, m.cue("pairs", 1, 0.5)), [False] * len(used))
        c.text("some GPUs fetch pairs", PAIR.at(0, 0.5, -24), 40, STALL, "right")


def cycles_in_the_cache(c: Canvas, m: Moment, hits: Measurement) -> None:
    """A row and a column of the matrix, each beside a brick for every cycle that its load takes."""
    lanes, most = m.fact("lanes", int), hits.values["stride_32"]
    reads = ("row", "stride_1", 0.4), ("column", "stride_32", 2.4)
    for band, (name, key, seconds) in zip(HITS.rows(2, 50), reads, strict=True):
        matrix, cycles = band._replace(width=band.height), hits.values[key]
        Grid(matrix, lanes, lanes, 1).draw(c, SHARED, 0.3)
        c.rect(matrix.cell(0, 0, *((lanes, 1) if name == "row" else (1, lanes))), ACTIVE, radius=2)
        track = Box(matrix.right + 60, band.top + 130, band.width - matrix.width - 60, 130)
        c.text(f"a {name}", track.at(0, 0, dy=-64), 56, ACTIVE, font="bold")
        grown = m.ramp(f"hit-{name}", seconds)
        for cycle, brick in enumerate(track.columns(round(most), 6)[: round(cycles * grown)]):
            queued_word(c, brick, cycle)
        with c.appear(part(grown, 0.8, 1)):
            words = f"{number(cycles)} cycles"
            c.text(words, track.at(0, 0, 320, -64), 56, INK, font="bold", name=f"cycles:{name}")
    with c.appear(m.cue("held-up")):
        c.text("how long one warp's load keeps the L1 cache busy", STAGE.at(0, 0, dy=30), LARGE, SHARED)
    with c.appear(m.cue("no-bytes")):
        c.text("no bytes are wasted here,", HITS.at(1, 0.5, dy=25), 48, INK, "right")
    with c.appear(m.cue("still-slow")):
        c.text("but time still is", HITS.at(1, 0.5, dy=89), 48, STALL, "right", font="bold")
    credit_measured(c, hits)


def _bar(slot: Box, share: float) -> Box:
    return Box(slot.left, slot.bottom - slot.height * share, slot.width, slot.height * share)


def _key(c: Canvas, predicted: float, timed: float) -> None:
    swatch = Box(1130, 250, 70, 44)
    with c.appear(predicted):
        c.rect(swatch, stroke=INK, thickness=3)
        c.text("our rule: first bar × efficiency", swatch.at(1, 0.5, 24), 40)
    with c.appear(timed):
        c.rect(swatch.moved(0, 74), HBM)
        c.text("measured", swatch.at(1, 0.5, 24, 74), 40, HBM)
