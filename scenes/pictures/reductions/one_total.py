"""Two blocks adding their sums to one total in global memory: by a read and a write, or atomically."""

from model.topics.grid_sum import Run
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, ease, part
from scenes.kit.theme import ACTIVE, HBM, INK, LINE, MUTED, READ, REGISTER, STALL
from scenes.pictures.reductions.add_tree import carry, link, value_cell
from video.moment import Step

TOTAL = Box.around((STAGE.centre[0], 280), 300, 160)
BLOCKS = Box(STAGE.left, 520, STAGE.width, 270).columns(2, 160)


def blocks(c: Canvas, run: Run, summed: float) -> None:
    for block, (box, own) in enumerate(zip(BLOCKS, run.result.sums, strict=True)):
        c.rect(box, stroke=ACTIVE, thickness=4, radius=18)
        c.text(f"block {block}", box.at(0, 1, 28, -40), READ + 2, ACTIVE, font="bold")
        with c.appear(summed):
            value_cell(c, _register(block, 1), str(own), REGISTER, f"own:{block}")
            c.text("its sum", _register(block, 1).at(0.5, 1, dy=40), READ, REGISTER, "centre")


def sharing_a_row(c: Canvas, summed: float, aimed: float) -> None:
    """Each block takes a piece of the row, and has a way to the total."""
    for block, box in enumerate(BLOCKS):
        piece = Box(box.left, box.bottom + 70, box.width, 44)
        Grid(piece, 1, 16, 6).draw(c, HBM, 1)
        c.arrow([piece.at(0.5, 0, dy=-8), box.at(0.5, 1, dy=8)], HBM, 6, drawn=summed)
        c.arrow(_way_to_total(block), REGISTER, 5, drawn=aimed)
    c.text("the row", (STAGE.centre[0], BLOCKS[0].bottom + 92), READ, HBM, "centre")


def total(c: Canvas, step: Step[Run]) -> None:
    c.text("the total, in global memory", TOTAL.at(0.5, 0, dy=-44), 40, HBM, "centre", font="bold")
    value_cell(c, TOTAL, str(step.before.total), HBM, "total")


def racing(c: Canvas, step: Step[Run]) -> None:
    """Each state leaves its arrows, so that the last shows the whole race."""
    for index, state in enumerate(step.trace.states):
        gone = ease(step.position - index + 1)
        for block in state.actors:
            copy, own, result = (_register(block, place) for place in range(3))
            near = 0.1 + 0.55 * block
            if state.action == "read":
                carry(c, link(TOTAL.at(near, 1), copy.at(0.5, 0, dy=-6)), state.held[block], HBM, gone)
                with c.fade(part(gone, 0.8, 1)):
                    value_cell(c, copy, str(state.held[block]), REGISTER, f"copy:{block}")
            elif state.action == "add":
                with c.fade(gone):
                    for sign, pair in (("+", (copy, own)), ("=", (own, result))):
                        c.text(sign, Box.spanning(*pair).centre, 64, MUTED, "centre")
                    value_cell(c, result, str(state.held[block]), REGISTER, f"result:{block}")
            else:
                path = link(result.at(0.5, 0), TOTAL.at(near + 0.25, 1, dy=6))
                carry(c, path, state.held[block], REGISTER, gone)


def lost(c: Canvas, run: Run) -> None:
    words = f"should be {run.result.right_total}"
    c.text(words, TOTAL.at(1, 0.5, 50), 56, INK, font="bold", name="right-total")
    written = c.text(
        f"{run.result.lost} is lost", TOTAL.at(0, 0.5, -50), 56, STALL, "right", font="bold", name="lost"
    )
    waste(c, Box.around(written.at(0, 0.5, -60), 70, 70))


def in_turn(c: Canvas, step: Step[Run]) -> None:
    if step.at:
        terms = step.trace.states[0].total, *step.trace.result.sums[: step.at]
        c.text(" + ".join(map(str, terms)) + " =", TOTAL.at(0, 0.5, -40), 60, MUTED, "right", name="so-far")
    for index, state in enumerate(step.trace.states):
        for block in state.actors:
            path = _way_to_total(block)
            c.line(path, LINE, 3, dash=8)
            carry(c, path, step.trace.result.sums[block], REGISTER, ease(step.position - index + 1))


def _way_to_total(block: int) -> list[Point]:
    return link(_register(block, 1).at(0.5, 0), TOTAL.at(0.3 + 0.4 * block, 1, dy=6))


def _register(block: int, place: int) -> Box:
    return Box.around(BLOCKS[block].at(0.18 + 0.32 * place, 0, dy=110), 180, 120)
