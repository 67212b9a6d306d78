"""A YUV frame that follows a series of pictures by repainting and converting only the tiles that change."""

import math
from functools import cache
from typing import cast

import numpy as np
from av import VideoFrame
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from video.drawing.colour import Theme
from video.drawing.painter import Painter, Pixels
from video.drawing.shapes import HEIGHT, WIDTH, Picture, Shape, bounds

TILE = 32
_SIDES = (TILE, TILE // 2, TILE // 2)
TALLEST_BLOCK = 4  # in tiles
MOST_REMEMBERED = 30_000
ANTIALIASING = 1.5  # pixels that ink may spread

Indices = NDArray[np.intp]


class Screen:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self._width, self._height = width, height
        self._rows, self._columns = math.ceil(height / TILE), math.ceil(width / TILE)
        self._scale = np.array([width / WIDTH, height / HEIGHT] * 2)
        self._scratch = np.zeros((self._rows * TILE, self._columns * TILE, 4), np.uint8)
        self._painter = Painter(self._scratch, width, height, theme)
        self._planes = [np.zeros((self._rows * side, self._columns * side), np.uint8) for side in _SIDES]
        self._forget()

    def _forget(self) -> None:
        self._numbers: dict[Shape, int] = {}
        self._tiles = np.empty(
            (0, 4), np.intp
        )  # for each numbered shape: left, top, right, bottom (exclusive)
        self._shown: Indices | None = None

    def show(self, picture: Picture) -> bool:
        """Bring the frame up to `picture`; False if it already was."""
        if len(self._numbers) > MOST_REMEMBERED:
            self._forget()
        numbers = self._number(picture)
        dirty = self._dirty_tiles(numbers)
        self._shown = numbers
        if not dirty.any():
            return False
        rows, columns = np.flatnonzero(dirty.any(1)).tolist(), np.flatnonzero(dirty.any(0)).tolist()
        around = columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]
        x, y, width, height = (edge * TILE for edge in around)
        touching = np.flatnonzero(_count_within(dirty, self._tiles[numbers])).tolist()
        # Only the dirty tiles of the scratch image come out right, and only they are taken from it.
        self._painter.paint((picture[place] for place in touching), (x, y, width, height))
        for block in _blocks(dirty):
            self._convert(*block)
        return True

    def planes(self) -> list[Pixels]:
        """Y, U and V: BT.709, limited range."""
        return [
            plane[: self._height * side // TILE, : self._width * side // TILE]
            for plane, side in zip(self._planes, _SIDES, strict=True)
        ]

    def _number(self, picture: Picture) -> Indices:
        known = self._numbers
        before = len(known)
        numbers = np.array([known.setdefault(item, len(known)) for item in picture], np.intp)
        if len(known) > before:
            fresh = {int(numbers[place]): picture[place] for place in np.flatnonzero(numbers >= before)}
            boxes = np.array([bounds(item) for item in fresh.values()]) * self._scale
            tiles = (boxes + np.array([-1, -1, 1, 1]) * ANTIALIASING) // TILE + np.array([0, 0, 1, 1])
            tiles = np.clip(tiles, 0, [self._columns, self._rows] * 2).astype(np.intp)
            self._tiles = np.concatenate([self._tiles, tiles])
        return numbers

    def _dirty_tiles(self, numbers: Indices) -> NDArray[np.bool_]:
        shown = self._shown
        if shown is None:
            return np.ones((self._rows, self._columns), bool)
        total = len(self._numbers)
        changed = np.bincount(shown, minlength=total) != np.bincount(numbers, minlength=total)
        stayed, staying = shown[~changed[shown]], numbers[~changed[numbers]]
        changed[stayed[stayed != staying]] = True  # the same shapes in another order
        return _covered(self._tiles[changed], self._rows, self._columns)

    def _convert(self, left: int, top: int, right: int, bottom: int) -> None:
        pixels = self._scratch[top * TILE : bottom * TILE, left * TILE : right * TILE]
        converted = _converter(*pixels.shape).reformat(
            VideoFrame.from_numpy_buffer(pixels, "bgra"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            src_color_range=ColorRange.JPEG,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # so that a block's colour owes nothing to its neighbours
            threads=1,
        )
        for plane, source, side in zip(self._planes, converted.planes, _SIDES, strict=True):
            plane[top * side : bottom * side, left * side : right * side] = plane_pixels(source)


@cache
def _converter(*_size: int) -> VideoReformatter:
    """One for each size of block, as setting one up costs more than using it."""
    return VideoReformatter()


def _blocks(dirty: NDArray[np.bool_]) -> list[list[int]]:
    """The dirty tiles as rectangles: runs along a row, joined with equal runs just above."""
    rows, edges = np.nonzero(np.diff(dirty, axis=1, prepend=False, append=False))
    blocks: list[list[int]] = []
    latest: dict[tuple[int, int], list[int]] = {}
    for row, left, right in zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True):
        block = latest.get((left, right))
        if block and block[3] == row and row - block[1] < TALLEST_BLOCK:
            block[3] += 1
        else:
            blocks.append([left, row, right, row + 1])
            latest[left, right] = blocks[-1]
    return blocks


def plane_pixels(plane: VideoPlane) -> Pixels:
    """A writable view of one of a PyAV frame's planes."""
    return np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]


def _covered(boxes: Indices, rows: int, columns: int) -> NDArray[np.bool_]:
    """Each box marks only its corners, and running sums fill it in."""
    left, top, right, bottom = boxes.T
    corners = np.zeros((rows + 1, columns + 1), np.intp)
    np.add.at(corners, (np.r_[top, bottom], np.r_[left, right]), 1)
    np.add.at(corners, (np.r_[top, bottom], np.r_[right, left]), -1)
    return corners.cumsum(0).cumsum(1)[:rows, :columns] > 0


def _count_within(marked: NDArray[np.bool_], boxes: Indices) -> Indices:
    sums = np.zeros((marked.shape[0] + 1, marked.shape[1] + 1), np.intp)
    sums[1:, 1:] = marked.cumsum(0).cumsum(1)
    left, top, right, bottom = boxes.T
    counts: Indices = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return counts
