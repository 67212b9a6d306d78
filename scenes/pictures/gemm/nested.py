"""Tiles within tiles: the result, a block's tile of it, and a thread's patch of that."""

from typing import NamedTuple

from model.mechanics.tiling import Tiling
from model.mechanics.uneven import ceil_div
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, log_lerp, towards
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    INK,
    MATRIX_A,
    MATRIX_B,
    MUTED,
    PANEL,
    READ,
    REGISTER,
    SHARED,
    Colour,
)

PANELS = tuple(Box(left, 290, 460, 460) for left in (110, 745, 1380))
ALONE = Box.around(STAGE.centre, 760, 760)
TITLES = "the result", "one block's tile", "one thread's patch"
MARKS = SHARED, ACTIVE  # round the tile, and round the patch
MOST_CUTS = 64
CHOSEN = 0.4, 0.6  # the piece that is opened, as shares down and across
EDGE, EDGE_GAP = 26, 14


class Nest(NamedTuple):
    """Into how many pieces a side is cut, at each level."""

    cuts: tuple[int, int, int]

    @classmethod
    def of(cls, tiling: Tiling) -> "Nest":
        return cls((min(ceil_div(tiling.size, tiling.bm), MOST_CUTS), tiling.bm // tiling.tm, tiling.tm))

    def piece(self, level: int, box: Box) -> Box:
        count = self.cuts[level]
        return box.cell(int(count * CHOSEN[0]), int(count * CHOSEN[1]), count, count)

    def square(self, c: Canvas, level: int, box: Box, ruled: float = 1) -> None:
        """Only what is on the stage, as it may be far larger."""
        left, top = max(box.left, STAGE.left), max(box.top, STAGE.top)
        seen = Box(left, top, min(box.right, STAGE.right) - left, min(box.bottom, STAGE.bottom) - top)
        count = self.cuts[level]
        pitch = box.width / count
        # Only a patch is solid, as only its cells are single accumulators.
        is_patch = level == len(MARKS)
        ground, ink, pen = (
            (REGISTER, BACKGROUND, pitch / 10) if is_patch else (PANEL, REGISTER, min(pitch / 9, 3))
        )
        c.rect(seen, ground, radius=0)
        c.rect(box, stroke=REGISTER, thickness=3, radius=0, opacity=box.width < 4 * STAGE.width)
        for line in range(1, count if pitch > 4 else 0):
            x, y = box.left + line * pitch, box.top + line * pitch
            if seen.left < x < seen.right:
                c.line([(x, seen.top), (x, seen.bottom)], ink, pen, drawn=ruled)
            if seen.top < y < seen.bottom:
                c.line([(seen.left, y), (seen.right, y)], ink, pen, drawn=ruled)

    def dive(self, c: Canvas, ruled: float, depth: float, apart: float) -> None:
        """The camera sinks to `depth`, from 0 to 1; then the three levels move `apart`, to their panels."""
        patch = self.piece(1, self.piece(0, ALONE))
        scale = log_lerp(1, ALONE.width / patch.width, depth)
        x, y = towards(patch.centre, ALONE.centre, depth)
        box = Box(
            x + (ALONE.left - patch.centre[0]) * scale,
            y + (ALONE.top - patch.centre[1]) * scale,
            ALONE.width * scale,
            ALONE.height * scale,
        )
        c.overflows = True
        for level, panel in enumerate(PANELS):
            shown = _shrunk(box, panel, apart)
            with c.fade(ruled if level else 1):
                self.square(c, level, shown, ruled)
            if level and shown.width < 4 * STAGE.width:
                with c.fade(ruled * clamp(shown.width / 8 - 1)):
                    _mark(c, shown, MARKS[level - 1])
            box = self.piece(level, box)
        with c.fade(clamp(apart * 10 - 9)):
            for level in (1, 2):
                self._opening(c, level)

    def panels(self, c: Canvas) -> None:
        """The tile and the patch, each joined to its place in the level before."""
        self.square(c, 0, PANELS[0])
        for level, mark in enumerate(MARKS, 1):
            self._opening(c, level)
            self.square(c, level, PANELS[level])
            _mark(c, PANELS[level], mark)

    def _opening(self, c: Canvas, level: int) -> None:
        source = self.piece(level - 1, PANELS[level - 1])
        for down in (0, 1):
            c.line([source.at(1, down), PANELS[level].at(0, down)], INK, 3)
        c.rect(source.inset(-5), MARKS[level - 1], INK, thickness=3, radius=0)


def caption(c: Canvas, level: int, detail: str = "") -> None:
    c.text(
        TITLES[level], PANELS[level].at(0.5, 1, dy=56), 40, INK, "centre", font="bold", name=f"title:{level}"
    )
    c.text(detail, PANELS[level].at(0.5, 1, dy=112), READ, MUTED, "centre")


def edges(c: Canvas, level: int, arrived: float) -> None:
    """What a level loads for one step along K."""
    box, away = PANELS[level], EDGE + EDGE_GAP + 60 * (1 - arrived)
    c.rect(Box(box.left - away, box.top, EDGE, box.height), MATRIX_A, opacity=arrived)
    c.rect(Box(box.left, box.top - away, box.width, EDGE), MATRIX_B, opacity=arrived)


def sweep(c: Canvas, level: int, t: float) -> None:
    """A band of FMAs that crosses the whole area."""
    box, start, end = PANELS[level], clamp(1.3 * t - 0.3), clamp(1.3 * t)
    c.rect(
        Box(box.left, box.top + start * box.height, box.width, (end - start) * box.height), COMPUTE, radius=0
    )


def _mark(c: Canvas, box: Box, colour: Colour) -> None:
    c.rect(box, stroke=colour, thickness=min(3 + box.width / 80, 9), radius=0)


def _shrunk(start: Box, end: Box, t: float) -> Box:
    """By equal factors, with its middle keeping pace."""
    side = log_lerp(start.width, end.width, t)
    share = (start.width - side) / (start.width - end.width) if t else 0
    return Box.around(towards(start.centre, end.centre, share), side, side)
