"""The credit for a measurement that names what was measured."""

from model.hardware.measurements import Measurement
from scenes.kit.canvas import Canvas
from scenes.kit.labels import credit


def credit_for(c: Canvas, timed: Measurement) -> None:
    credit(c, f"Measured: {timed.title}, {timed.gpu}, {timed.credit}")
