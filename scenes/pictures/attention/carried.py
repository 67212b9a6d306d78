"""What a query carries from tile to tile, in small: the pinned curve, the sum and the output."""

import math
from collections.abc import Sequence

from model.topics.softmax import Run
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import Point
from scenes.kit.theme import BACKGROUND, INK, LINE, REGISTER
from scenes.pictures.attention.plane import Plane, chain, joints, output_arrow

WIDTH, HEIGHT = 310, 170
REACH, CURVE_POINTS = 3, 24


def carried(c: Canvas, run: Run, centres: Sequence[Point]) -> None:
    graph, bar, area = (Box.around(centre, WIDTH, HEIGHT) for centre in centres)
    result, weights = run.result, run.states[-1].terms
    c.line([graph.at(0, 1), graph.at(1, 1)], LINE)
    left = bar.left
    for score, weight in zip(result.values, weights, strict=True):
        across = 1 + (score - result.maximum) / REACH
        c.line([graph.at(across, 1), graph.at(across, 1 - weight)], REGISTER, 6)
        c.rect(Box(left, bar.centre[1] - 26, WIDTH * weight / result.sum, 52), REGISTER, BACKGROUND)
        left += WIDTH * weight / result.sum
    shares = (step / CURVE_POINTS for step in range(CURVE_POINTS + 1))
    c.line([graph.at(share, 1 - math.exp(REACH * (share - 1))) for share in shares], INK, 4)
    c.dot(graph.at(1, 0), 9, INK)
    points = joints(result.vectors, weights)
    plane = Plane.holding(area.inset(0, -15), points, 0)
    chain(c, plane, points)
    output_arrow(c, plane, points[-1], name="")


def named_column(c: Canvas, run: Run, x: float) -> None:
    """One above another, each with its symbol on its left."""
    centres = [(x, y) for y in (290, 530, 770)]
    carried(c, run, centres)
    for name, colour, (_, y) in zip("mℓO", (INK, REGISTER, REGISTER), centres, strict=True):
        c.text(name, (x - 250, y), 72, colour, "centre", font="bold")
