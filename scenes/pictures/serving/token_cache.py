"""The keys and values that one token leaves behind."""

from model.mechanics.language_model import Shape
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import lerp, stagger
from scenes.kit.theme import BACKGROUND, BODY, DIM, IDLE, LINE, MATRIX_B, MATRIX_V, MUTED, READ
from scenes.kit.token_card import token_card

STACKS = Box(330, 410, 1500, 500)


def one_token(c: Canvas, shape: Shape, layered: float, unshared: float) -> None:
    """A key and a value in each layer, beside what unshared heads would add."""
    sharing = shape.heads // shape.kv_heads
    places = STACKS.columns(sharing, 24)
    column = places[0]
    with c.fade(lerp(DIM, 1, layered)):
        _pair(c, column)
    _pair(c, column.rows(shape.layers)[0])
    _rule_layers(c, column, shape.layers)
    c.text([("key   ", MATRIX_B), ("value", MATRIX_V)], column.at(0.5, 0, dy=-32), BODY, anchor="centre")
    token_card(c, Box.around((190, column.centre[1]), 190, 96), "cat")
    c.text("one token", (190, column.centre[1] - 84), READ, MUTED, "centre")
    for nth, place in enumerate(places[1:]):
        with c.fade(stagger(unshared, nth, sharing - 1)):
            c.rect(place, stroke=LINE, thickness=3)
            for row in place.rows(shape.layers)[1:]:
                c.line([row.at(0, 0), row.at(1, 0)], IDLE, 2)
    with c.fade(unshared):
        at = Box.spanning(*places[1:]).at(0.5, 0, dy=-32)
        c.text("not needed, because heads share them", at, READ, MUTED, "centre")


def _pair(c: Canvas, box: Box) -> None:
    for half, colour in zip(box.columns(2, 6), (MATRIX_B, MATRIX_V), strict=True):
        c.rect(half, colour, radius=2)


def _rule_layers(c: Canvas, box: Box, layers: int) -> None:
    for row in box.rows(layers)[1:]:
        c.line([row.at(0, 0), row.at(1, 0)], BACKGROUND, min(3, row.height / 4))
