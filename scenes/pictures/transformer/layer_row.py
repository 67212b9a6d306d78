"""The model as a row of layers, one of which is drawn large."""

from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import stagger
from scenes.kit.theme import INK, LARGE, LINE, MATRIX_A, MATRIX_B
from scenes.pictures.transformer.layer import WHOLE

ROW = Box(STAGE.left + 30, 700, STAGE.width - 100, 130)
OPENED = 0.4  # how far along the row


def layer_row(c: Canvas, layers: int, built: float, opened: float, row: Box) -> Box:
    """Returns the frame of the layer that grows out of it."""
    c.arrow([row.at(0, 0.5, -30), row.at(1, 0.5, 70)], MATRIX_A, 12, drawn=built)
    boxes = row.columns(layers, 14)
    for place, box in enumerate(boxes):
        c.rect(box, MATRIX_B, radius=8, opacity=stagger(built, place, layers, 0.2))
    chosen = boxes[int(OPENED * layers)]
    frame = Box.around(chosen.centre, chosen.width, chosen.width * WHOLE.height / WHOLE.width)
    frame = frame.towards(WHOLE, opened)
    with c.fade(opened):
        c.rect(chosen.inset(-4), stroke=INK, thickness=4, radius=10)
        for side in (0, 1):
            c.line([chosen.at(side, 0, dy=-4), frame.at(side, 1)], LINE, 2.5)
    return frame


def name_the_row(c: Canvas, row: Box, model: str, layers: int) -> None:
    words = f"{model}: {plural(layers, 'layer')}"
    c.text(words, row.at(0.5, 1, dy=56), LARGE, MATRIX_B, "centre", font="bold", name="layers")
