"""A heavy kernel's waves as a row of chips, with a square for each SM, and the share of them that is used."""

import math
from collections.abc import Iterator

from model.topic import Sweep
from model.topics.launch import Run
from narration.figures import number, percent, plural
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.ruling import rule
from scenes.kit.theme import ACTIVE, IDLE, INK, LINE, MUTED, PANEL, READ
from scenes.pictures.anatomy.die import die_in
from scenes.pictures.anatomy.multiprocessor import miniature
from scenes.pictures.anatomy.waves import DIE_ROOM
from video.moment import Step

CHART = Box(STAGE.left + 110, 490, STAGE.width - 150, 350)
OVER_CHART = Box(CHART.left, 140, CHART.width, 220)


def _cells(box: Box, sms: int) -> Grid:
    columns = die_in(DIE_ROOM, sms).columns
    return Grid(box.inset(box.width / 40), math.ceil(sms / columns), columns, 0)


def _runs(grid: Grid, start: int, stop: int) -> Iterator[Box]:
    """The cells from one to another in reading order, as at most three boxes."""
    columns = int(grid.columns)
    while start < stop:
        row, column = divmod(start, columns)
        rows = 1 if column else max((stop - start) // columns, 1)
        across = min(columns - column, stop - start)
        yield grid.region(row, column, rows, across)
        start += rows * across


def _chipful(c: Canvas, box: Box, sms: int, blocks: int, wave: int) -> None:
    cells = _cells(box, sms)
    c.rect(box, PANEL, LINE, radius=12)
    c.rect(cells.cell(0, 0), IDLE, radius=0, name=f"square:{wave}")
    for run in _runs(cells, blocks, sms):
        c.rect(run, PANEL, radius=0)
    for run in _runs(cells, 0, blocks):
        c.rect(run, ACTIVE, radius=0, name=f"chipful:{wave}")
    rule(c, cells, PANEL, box.width / 110)
    for run in _runs(cells, blocks, sms):
        waste(c, run.inset(1.5), radius=0)


def sawtooth(c: Canvas, step: Step[Sweep[Run]], doubled: float) -> None:
    """The curve so far, under a chip for each wave."""
    runs, sms = step.trace.states, step.before.result.sms
    most, blocks = runs[-1].result.waves * sms, round(step.blend(lambda run: run.params.blocks))
    waves = math.ceil(blocks / sms)
    for wave, box in enumerate(OVER_CHART.columns(runs[-1].result.waves)[:waves]):
        _chipful(c, box.inset(10, 0), sms, min(blocks - wave * sms, sms), wave)
    with c.fade(doubled):
        c.text("twice the time", OVER_CHART.at(0.43, 0.5), 60, INK, font="bold")
    for share in (0, 0.5, 1):
        c.line([CHART.at(0, 1 - share), CHART.at(1, 1 - share)], IDLE if share else LINE, 2)
        c.text(percent(share), CHART.at(0, 1 - share, -16), 32, MUTED, "right")
    for run in (run for run in runs if run.result.tail_use == 1):
        c.text(number(run.params.blocks), CHART.at(run.params.blocks / most, 1, dy=30), 32, MUTED, "centre")
    c.text("blocks in the grid", CHART.at(0.5, 1, dy=70), 32, MUTED, "centre")
    points = [CHART.at(run.params.blocks / most, 1 - run.result.use) for run in runs[: step.at + 1]]
    use = step.blend(lambda run: run.result.use)
    points.append(CHART.at(step.blend(lambda run: run.params.blocks) / most, 1 - use))
    c.polygon([CHART.at(0, 1), *points, (points[-1][0], CHART.bottom)], ACTIVE.tint(0.22))
    c.line(points, ACTIVE, 6)
    for run, at in zip(runs[: step.at + 1], points, strict=False):
        if run.result.tail_blocks == 1 < run.result.waves:
            c.text(percent(run.result.use, 2), (at[0] + 14, at[1] + 34), READ, INK)
    c.dot(points[-1], 11, INK, name="now")
    spans = [(f"{plural(blocks, 'block')}: ", INK)]
    spans.append((f"{percent(blocks / (waves * sms), 2)} of the chip's time is used", ACTIVE))
    c.text(spans, (CHART.left, 425), 52, font="bold", name="read-out")


def one_more(c: Canvas, busy: float, asked: float) -> None:
    """Beside the full chip, one of its SMs drawn large, and a block that has no place."""
    box = Box(STAGE.left, 260, 440, 264)
    with c.appear(busy):
        miniature(c, box, threads=1)
        c.text("one block fills an SM", box.at(0, 0, dy=-42), 44, ACTIVE, font="bold")
    with c.appear(asked):
        spare = Box.around((box.centre[0], 790), 96, 60)
        c.rect(spare, ACTIVE, radius=0)
        c.arrow([spare.at(1, 0.5, 24), (box.right + 30, spare.centre[1])], INK, 6)
        c.text("one more?", spare.at(0.5, 0, dy=-64), 64, INK, "centre", font="bold")
