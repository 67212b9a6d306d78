"""One lane's share of an MMA, register by register."""

from collections.abc import Mapping

from model.topics.mma import Result
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, part, stagger
from scenes.kit.number_cell import number_cell
from scenes.kit.theme import ACTIVE, IDLE, INK, MUTED, PANEL, READ
from scenes.kit.work_box import COLOURS, FACES, Face
from scenes.pictures.tensor_cores import lanes


def lane_close_up(c: Canvas, result: Result, box: Box, shown: Mapping[Face, float], lit: float) -> None:
    """The first lane's registers, with the numbers in them. Each flies out of its place in the warp."""
    c.rect(box, PANEL, ACTIVE, thickness=5, radius=16, name="close-up")
    c.text("one lane", box.at(0, 0.5, 30), 44, ACTIVE, font="bold")
    slots = Grid(Box(box.left + 320, box.top + 30, 1020, box.height - 60), 3, result.c.registers_per_lane, 24)
    for row, face in enumerate(FACES):
        operand, t = lanes.operand(result, face), shown[face]
        held = [operand.values[down][across] for down, across in operand.fragments[0]]
        count, band = operand.registers_per_lane, slots.region(row, 0, 1, slots.columns)
        each = len(held) // count
        c.text(face.upper(), band.at(0, 0.5, -30), 52, COLOURS[face], "right", font="bold")
        for register in range(count):
            gone, home = stagger(t, register, count, 0.6), slots.cell(row, register)
            c.rect(home, IDLE, MUTED, radius=14, name=f"register:{face}:{register}")
            slot = lanes.registers(result, 0, face, register, 1).towards(home.inset(10), gone)
            for order, cell in enumerate(slot.columns(each, 8 * gone)):
                c.rect(cell, COLOURS[face], opacity=clamp(gone * 9) * (gone < 1))
                with c.fade(part(gone, 0.8, 1)):
                    number_cell(
                        c, cell, held[register * each + order], COLOURS[face], 52, name=f"held:{face}"
                    )
        with c.fade(part(t, 0.5, 1)):
            c.text(f"{operand.bits} bits each", band.at(1, 0.5, 40), READ, MUTED)
        fragment = slots.region(row, 0, 1, count)
        c.rect(fragment.inset(-8), stroke=INK, thickness=4, radius=18, opacity=lit)
