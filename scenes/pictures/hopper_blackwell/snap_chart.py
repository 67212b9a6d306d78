"""Values as pins that snap to the lines of a number format, stretched by each block's scale."""

from collections.abc import Sequence
from typing import NamedTuple

from model.topics.block_scale import Block, Result, Run
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, stagger
from scenes.kit.theme import COMPUTE, INK, LINE, MATRIX_B, MUTED, PANEL
from video.moment import Step

CHART = Box(180, 280, 1380, 630)
CLOSEST_LINES = 4
CLOSEST_LABELS = 64
ROOM_FOR_A_SCALE = 600


class SnapChart(NamedTuple):
    """Shows values from `low` to `high`."""

    count_of_values: int
    low: float
    high: float

    def y(self, value: float) -> float:
        return CHART.bottom - CHART.height * clamp((value - self.low) / (self.high - self.low))

    def columns(self, first: int, stop: int) -> Box:
        pitch = CHART.width / self.count_of_values
        return CHART._replace(left=CHART.left + first * pitch, width=(stop - first) * pitch)

    def ground(self, c: Canvas, block: Block, place: int) -> None:
        area = self.columns(block.first, block.stop).inset(3, -12)
        c.rect(area, PANEL, radius=10, name=f"block:{place}")

    def grid(self, c: Canvas, block: Block, points: Sequence[float], scale: float, labelled: bool) -> None:
        """The lines that a block can hold. Labels, on the left, give what is stored."""
        area, line, label = self.columns(block.first, block.stop).inset(3, 0), -1e9, -1e9
        for side in (1, -1):
            for point in sorted((point for point in points if point * side >= 0), key=abs):
                y = self.y(point * scale)
                if not self.low <= point * scale <= self.high or (point and abs(y - line) < CLOSEST_LINES):
                    continue
                line = y
                c.line([(area.left, y), (area.right, y)], LINE, 2)
                if point == 0 or abs(y - label) >= CLOSEST_LABELS:
                    label = y
                    if labelled and (point or side > 0):
                        words = number(abs(point) * side)
                        c.text(words, (area.left - 16, y), 30, MUTED, "right")

    def scale(self, c: Canvas, block: Block, scale: float) -> None:
        area = self.columns(block.first, block.stop)
        if area.width >= ROOM_FOR_A_SCALE:
            words = [
                (f"{plural(block.stop - block.first, 'value')}, scale factor ", INK),
                (figure(scale), COMPUTE),
            ]
            c.text(words, area.at(0.5, 0, dy=-46), 36, anchor="centre", within=area.width - 16)

    def pins(self, c: Canvas, step: Step[Run], grown: float) -> None:
        """A hollow ring stays where a value was; the error between the two is hatched."""
        result = step.trace.result
        c.rect(Box(CHART.left, self.y(0) - 1.5, CHART.width, 3), LINE, radius=0, name="zero")
        for index, given in enumerate(result.values):
            value = lerp(step.before.values[index], step.after.values[index], step.eased)
            risen = stagger(grown, index, result.count)
            column = self.columns(index, index + 1)
            x, radius = column.centre[0], min(column.width * 0.3, 11)
            y, was, zero = self.y(value * risen), self.y(given * risen), self.y(0)
            snapped = index < step.before.snapped
            colour = MATRIX_B if snapped else INK
            c.rect(Box(x - radius / 6, min(y, zero), radius / 3, abs(y - zero)), colour, radius=0)
            waste(c, Box(x - 1.3 * radius, min(y, was), 2.6 * radius, abs(y - was)), radius=0)
            if snapped:
                c.dot((x, was), radius * 0.6, PANEL, INK)
            c.dot((x, y), radius, colour, name=f"pin:{index}")


def fitting(result: Result) -> SnapChart:
    """A view that holds zero and the values, before and after they snap."""
    held = [0, *result.values, *result.restored]
    margin = (max(held) - min(held)) * 0.03 or 1
    return SnapChart(result.count, min(held) - margin, max(held) + margin)


def figure(value: float) -> str:
    """Short whatever its size."""
    return number(value) if value == 0 or 1e-4 <= abs(value) < 1e7 else f"{value:.2e}"


def read_out(c: Canvas, row: int, value: str, label: str, name: str) -> None:
    """One of the figures to the right of the chart."""
    y, room = CHART.top + 30 + 200 * row, STAGE.right - CHART.right - 40
    c.text(value, (STAGE.right, y), 72, INK, "right", font="bold", within=room, name=name)
    c.text(label, (STAGE.right, y + 62), 32, MUTED, "right", within=room)
