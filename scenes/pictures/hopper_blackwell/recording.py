"""What one real SM did, from the times that its kernel stamped."""

from typing import NamedTuple

from model.hardware.measurements import Measurement
from narration.figures import duration, number
from scenes.kit.canvas import Canvas
from scenes.kit.emphasis import outline
from scenes.kit.labels import brace, credit_measured, waste
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    HBM,
    INK,
    LARGE,
    ON_FILL,
    PANEL,
    READ,
    REGISTER,
    STALL,
)
from video.moment import Moment

ALONE = Box(330, 290, 1510, 500)
BEFORE, AFTER = Box(330, 200, 1510, 280), Box(330, 590, 1510, 280)
LANES = {"loads": HBM, "tensor cores": COMPUTE, "epilogue": REGISTER}
TILES = 4
WHOLE, CLOSE = (0.0, 108.0), (48.5, 60.0)  # microseconds


class Tile(NamedTuple):
    first_load: float
    last_load: float
    first_mma: float
    summed: float
    written: float


def tiles_of(recorded: Measurement, kernel: str) -> list[Tile]:
    values = recorded.values
    return [Tile(*(values[f"{kernel}_{n + 1}_{mark}"] for mark in Tile._fields)) for n in range(TILES)]


class Chart(NamedTuple):
    box: Box
    window: tuple[float, float] = WHOLE

    def bar(self, lane: int, start: float, end: float) -> Box:
        """Cut to the window."""
        low, high = self.window
        left, right = (clamp((time - low) / (high - low)) * self.box.width for time in (start, end))
        top, height = ((0, 0.25), (0.28, 0.44), (0.75, 0.25))[lane]
        return Box(
            self.box.left + left, self.box.at(0, top)[1], max(right - left, 0), self.box.height * height
        )

    def draw(self, c: Canvas, tiles: list[Tile], played: float = 1, numbered: float = 1) -> None:
        now = played * WHOLE[1]
        for lane, (label, colour) in enumerate(LANES.items()):
            track = self.bar(lane, *WHOLE)
            c.rect(track, PANEL, radius=6)
            c.text(label, track.at(0, 0.5, -20), READ, colour, "right")
        for place, (free, tile) in enumerate(zip([0, *(each.summed for each in tiles)], tiles, strict=False)):
            # An MMA that is issued early queues behind those of the tile before.
            begun = max(tile.first_mma, free)
            waste(c, self.bar(1, free, min(begun, now)))
            spans = (tile.first_load, tile.last_load), (begun, tile.summed), (tile.summed, tile.written)
            for lane, ((start, end), colour) in enumerate(zip(spans, LANES.values(), strict=True)):
                c.rect(self.bar(lane, start, min(end, now)), colour, BACKGROUND, thickness=3, radius=6)
            with c.fade(numbered * (now > tile.summed)):
                at = self.bar(1, begun, tile.summed).centre
                c.text(f"tile {place + 1}", at, READ, ON_FILL, "centre", font="bold")


def one_kernel(c: Canvas, m: Moment) -> None:
    """Four tiles with a gap after each, and then one gap from close up."""
    recorded, near = m.fact("recorded", Measurement), m.cue("finishing", 2.2)
    tiles, far = tiles_of(recorded, "paired"), 1 - m.cue("finishing", 0.3)
    chart = Chart(ALONE, (lerp(WHOLE[0], CLOSE[0], near), lerp(WHOLE[1], CLOSE[1], near)))
    chart.draw(c, tiles, m.between("replay", "busy"), far)
    done, following = tiles[1:3]
    for cue, start, end, colour, shown in (
        ("busy", done.first_mma, done.summed, COMPUTE, far),
        ("stopped", done.summed, following.first_mma, STALL, 1),
    ):
        box = chart.bar(0, start, end)
        with c.appear(m.cue(cue) * shown):
            brace(c, box.at(0, 0, 3, -24), box.at(1, 0, -3, -24), INK)
            words = duration((end - start) * 1e-6, 2)
            c.text(words, box.at(0.5, 0, dy=-72), 56, colour, "centre", font="bold", name=cue)
    for cue, words, start, end, colour in (
        ("named", "write out", done.summed, done.written, REGISTER),
        ("new-block", "a new block", done.written, following.first_load, ACTIVE),
        ("first-load", "first load", following.first_load, following.first_mma, HBM),
    ):
        box, last = chart.bar(2, start, end), cue == "first-load"
        with c.appear(m.cue(cue)):
            brace(c, box.at(1, 1, -3, 24), box.at(0, 1, 3, 24), INK)
            at = box.at(0 if last else 0.5, 1, dy=58)
            c.text(words, at, LARGE, colour, "left" if last else "centre", font="bold")
    credit_measured(c, recorded, titled=True)


def both_kernels(c: Canvas, m: Moment) -> None:
    recorded = m.fact("recorded", Measurement)
    charts = (
        ("paired", "a block for each tile", BEFORE, 1),
        ("persistent", "one block, with two tiles of sums", AFTER, m.ramp("replay-new", 3)),
    )
    for kernel, title, box, played in charts:
        tiles = tiles_of(recorded, kernel)
        with c.fade(clamp(played * 8)):
            c.text(title, box.at(0, 0, dy=-38), LARGE, INK, font="bold")
            Chart(box).draw(c, tiles, played)
        with c.appear(m.cue("sooner")):
            at = Chart(box).bar(0, 0, tiles[-1].written).at(1, 0, dy=-38)
            words = f"{number(round(tiles[-1].written))} µs"
            c.text(words, at, 52, INK, "right", font="bold", name=f"ends:{kernel}")
    for done in tiles[:-1]:
        beside = (Chart(AFTER).bar(lane, done.summed, done.written) for lane in (1, 2))
        outline(c, Box.spanning(*beside), m.during("tucked", "sooner"))
    credit_measured(c, recorded, titled=True)
