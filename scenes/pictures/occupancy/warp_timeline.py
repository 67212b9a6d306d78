"""A row for each warp of one scheduler, cycle by cycle, over a row of what the scheduler issued."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from model.topics.latency import Run
from narration.figures import percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import counter, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp
from scenes.kit.theme import ACTIVE, BODY, COMPUTE, HBM, IDLE, INK, LINE, MUTED, READ, SMALL, STALL

COLOURS = {"load": HBM, "compute": COMPUTE}
WARPS = Box(270, 236, 1290, 520)
ISSUED = Box(270, 786, 1290, 86)
LEAST_LABELLED_ROW = 26
LEAST_SPLIT_CYCLE = 8  # pixels; narrower instructions are drawn as one bar


class Span(NamedTuple):
    status: str
    first: int
    end: int


@lru_cache(maxsize=64)
def _spans(run: Run) -> list[list[Span]]:
    """For each warp, and last for the scheduler, its stretches of doing one thing."""
    cycles = run.states[1:]
    rows: list[list[str]] = [[state.statuses[warp] for state in cycles] for warp in range(run.params.warps)]
    rows.append(["idle" if state.issuer is None else state.statuses[state.issuer] for state in cycles])
    return [list(_stretches(row)) for row in rows]


def _stretches(statuses: Sequence[str]) -> Iterator[Span]:
    first = 0
    for status, same in groupby(statuses):
        end = first + len(list(same))
        yield Span(status, first, end)
        first = end


class Timeline(NamedTuple):
    run: Run
    rows: int  # of slots in view
    stalls_hatched: bool = False  # for a few tall rows

    @property
    def labels_fit(self) -> bool:
        return WARPS.height / self.rows >= LEAST_LABELLED_ROW

    def row(self, warp: int) -> Box:
        return WARPS.cell(warp, 0, self.rows, 1, min(WARPS.height / self.rows * 0.16, 14))

    def during(self, row: Box, first: float, end: float) -> Box:
        cycle = row.width / self.run.states[-1].cycles
        return Box(row.left + first * cycle, row.top, (end - first) * cycle, row.height)

    def frame(self, c: Canvas, resident: float) -> None:
        """The slots, of which the first `resident` hold a warp, and the scheduler's empty row."""
        for slot in range(self.rows):
            row, here = self.row(slot), clamp(resident - slot)
            c.rect(
                row, ACTIVE.tint(0.16 * here), LINE.tint(0.5 * (1 - here)), thickness=1.5, name=f"slot:{slot}"
            )
            if self.labels_fit:
                with c.fade(here):
                    size = min(max(row.height * 0.8, SMALL), READ)
                    c.text(f"warp {slot}", row.at(0, 0.5, -18), size, ACTIVE, "right")
        c.rect(ISSUED.inset(-5), stroke=LINE, radius=8, name="cycles")
        c.text("scheduler", ISSUED.at(0, 0.5, -18), BODY, INK, "right", font="bold")
        c.text("clock cycles →", ISSUED.at(1, 1, dy=32), SMALL, MUTED, "right")

    def warp(self, c: Canvas, warp: int, now: float) -> None:
        self._draw(c, self.row(warp), _spans(self.run)[warp], now, f"warp:{warp}")

    def scheduler(self, c: Canvas, now: float) -> None:
        self._draw(c, ISSUED, _spans(self.run)[-1], now, "issued")

    def play(self, c: Canvas, now: float) -> None:
        self.frame(c, self.run.params.warps)
        for warp in range(self.run.params.warps):
            self.warp(c, warp, now)
        self.scheduler(c, now)
        last = self.run.states[-1].cycles
        x = self.during(ISSUED, 0, now).right
        with c.fade(clamp(min(now, last - now))):
            c.line([(x, WARPS.top - 8), (x, ISSUED.bottom + 8)], INK, 3)

    def drop(self, c: Canvas, warp: int, t: float) -> None:
        """A warp's instructions on their way down to the scheduler's row."""
        working = [span for span in _spans(self.run)[warp] if span.status in COLOURS]
        self._draw(c, self.row(warp).towards(ISSUED, t), working, self.run.states[-1].cycles, "falling")

    def _draw(self, c: Canvas, row: Box, spans: list[Span], now: float, name: str) -> None:
        split = self.during(row, 0, 1).width >= LEAST_SPLIT_CYCLE
        for status, first, end in spans:
            box, called = self.during(row, first, min(end, now)), f"{name}:{status}"
            if status in COLOURS and split:
                for cycle in range(first, min(end, int(now + 0.999))):
                    cell = self.during(row, cycle, min(cycle + 1, now))
                    c.rect(cell.inset(1, 0), COLOURS[status], radius=3, name=called)
            elif status in COLOURS:
                c.rect(box, COLOURS[status], radius=0, name=called)
            elif status == "idle":
                waste(c, box, radius=2, name=called)
            elif status == "waiting" and self.stalls_hatched:
                waste(c, box.inset(0, row.height * 0.34), radius=0, name=called)
            elif status == "waiting":
                c.rect(
                    box.inset(0, max(row.height * 0.42, row.height / 2 - 7)),
                    IDLE.mix(HBM, 0.7),
                    radius=0,
                    name=called,
                )


def legend(c: Canvas, stalls_hatched: bool = False) -> None:
    left, y = WARPS.at(0, 0, dy=-56)
    stalled = [] if stalls_hatched else [("stalled", HBM.tint(0.7), 6)]
    for label, colour, height in (("load", HBM, 30), *stalled, ("arithmetic", COMPUTE, 30)):
        c.rect(Box(left, y - height / 2, 30, height), colour)
        left = c.text(label, (left + 44, y), READ, MUTED).right + 56
    waste(c, Box(left, y - 15, 30, 30))
    c.text("stalled" if stalls_hatched else "no warp ready", (left + 44, y), READ, MUTED)


def idle_counter(c: Canvas, share: float) -> None:
    colour = STALL if share else INK
    written = percent(share, 2)
    size = min(96, 400 / len(written))
    counter(c, written, "of cycles idle", (STAGE.right, 810), colour, size=size, name="idle")


def empty_counter(c: Canvas, share: float) -> None:
    counter(c, percent(share, 2), "of slots empty", (STAGE.right, 590), ACTIVE, size=96, name="empty")
