"""The bits of one register, and a working copy that is shifted, masked and turned back into a weight."""

from collections.abc import Sequence

from model.topics.dequant import Result, Run, State
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, along, arc, clamp, lerp, part, stagger
from scenes.kit.short_figure import figure
from scenes.kit.theme import INK, LINE, MATRIX_B, MUTED, PANEL, READ, REGISTER, Colour
from video.moment import Step

PACKED = Box(STAGE.left, 190, STAGE.width, 90)
WORKING = PACKED.moved(0, 180)
MASK = Box(STAGE.left, 472, STAGE.width, 56)
CHAIN = Box(STAGE.left, 690, STAGE.width, 170).columns(5, 170)
SHORT_CHAIN = Box(STAGE.left, 636, STAGE.width, 140).columns(3, 300)
NIBBLE_GAP = 32
TIMING = {"mask": (0.65, 1), "scale": (0, 0.5), "multiply-add": (0, 0.7)}  # when each result travels
REASONS = {"integer": "scale", "weight": "input"}  # what the operation after a box applies
OPERATIONS = ("start", "shift", "mask", "subtract", "scale", "multiply-add")


def nibble_box(row: Box, result: Result, index: float) -> Box:
    """Nibble 0 is on the right."""
    return row.cell(0, result.count - 1 - index, 1, result.count, NIBBLE_GAP)


def nibble_bits(bits: str, result: Result, index: int) -> str:
    end = len(bits) - index * result.nibble_bits
    return bits[end - result.nibble_bits : end]


def nibble(c: Canvas, box: Box, bits: str, lit: float, name: str = "", colour: Colour = REGISTER) -> None:
    for place, (bit, cell) in enumerate(zip(bits, box.columns(len(bits), 4), strict=True)):
        named = name and f"{name}:{place}"
        c.rect(
            cell,
            PANEL,
            LINE.tint(0.7).mix(colour, lit),
            thickness=2 + lit,
            radius=6,
            name=named and f"cell-{named}",
        )
        tone = MUTED.mix(INK, lit)
        c.text(bit, cell.centre, min(cell.height * 0.6, 44), tone, "centre", font="mono", name=named)


def worked(c: Canvas, step: Step[Run], summed: bool = True) -> None:
    """The whole picture. Unless the products are `summed`, it ends with the weight."""
    packed(c, step)
    working_copy(c, step)
    _arithmetic(c, step, CHAIN if summed else SHORT_CHAIN)


def filling(c: Canvas, result: Result, offset: float, packed_in: float) -> None:
    """Each integer becomes a code, whose bits rise into the register."""
    with c.fade(part(packed_in, 0, 0.3)):
        _title(c, result)
    c.text("the rounded weights", (STAGE.centre[0], 880), 44, MATRIX_B, "centre")
    for index, code in enumerate(result.nibbles):
        slot = nibble_box(PACKED, result, index)
        x, t = slot.centre[0], stagger(packed_in, result.count - 1 - index, result.count, 0.6)
        c.text(number(code - result.zero_point), (x, 770), 72, MATRIX_B, "centre", name=f"integer:{index}")
        c.arrow([(x, 710), (x, 500)], LINE, 4, drawn=offset)
        with c.fade(part(offset, 0.5, 1)):
            c.text(f"+ {result.zero_point}", (x + 16, 610), READ, MUTED)
            c.text(str(code), (x, lerp(640, 440, offset)), 72, REGISTER, "centre", name=f"stored:{index}")
        with c.fade(clamp(t * 5)):
            box = slot._replace(top=300).towards(slot, t)
            nibble(c, box, nibble_bits(result.bits, result, index), 1, f"packed:{index}")


def _title(c: Canvas, result: Result) -> None:
    c.text([("one register  ", REGISTER), (result.hex, MUTED)], PACKED.at(0, 0, dy=-34), READ)


def packed(c: Canvas, step: Step[Run]) -> None:
    result = step.trace.result
    _title(c, result)
    for index in range(result.count):
        lit = lerp(
            step.before.index in (index, None), step.after.index in (index, None), part(step.t, 0, 0.3)
        )
        nibble(
            c,
            nibble_box(PACKED, result, index),
            nibble_bits(result.bits, result, index),
            lit,
            f"packed:{index}",
        )


def working_copy(c: Canvas, step: Step[Run]) -> None:
    result, state = step.trace.result, step.after
    shifting = state.operation == "shift" and step.t > 0
    if state.index is None or (shifting and step.t < 0.3):
        with c.fade(1 - part(step.t, 0, 0.2)):
            _at_rest(c, result, step.before)
    if shifting and state.index is not None:
        _shifting(c, result, state.index, step.t)
    elif state.operation == "mask" and step.t:
        for index in range(result.count):
            cleared = step.t > 0.3 + 0.35 * (1 - index / result.count)
            bits = nibble_bits((state if cleared else step.before).bits, result, index)
            nibble(c, nibble_box(WORKING, result, index), bits, index == 0)
    elif state.index is not None:
        _at_rest(c, result, state)
    masked = _reached(step, "mask", 0, 0.25)
    with c.appear(masked, 24):
        for index in range(result.count):
            bits = nibble_bits(result.mask_bits, result, index)
            nibble(c, nibble_box(MASK, result, index), bits, 1, colour=INK)
    with c.fade(part(step.t, 0.3, 0.45) if shifting else state.index is not None):
        words = f"a copy, shifted right by {state.shift}" if state.shift else "a copy"
        label = c.text(words, WORKING.at(0, 0, dy=-34), READ, MUTED)
    with c.fade(masked):
        c.text(", then masked", label.at(1, 0.5), READ, INK)


def _arithmetic(c: Canvas, step: Step[Run], chain: Sequence[Box]) -> None:
    """From the code to the sum, a box for each result."""
    params, result = step.trace.params, step.trace.result
    state = step.before if step.after.operation == "shift" else step.after
    links = (
        ("code", state.nibble, "mask", f"− {result.zero_point}"),
        ("integer", state.centred, "subtract", f"× {figure(params.scale)}"),
        ("weight", state.weight, "scale", f"× {figure(params.inputs[state.index or 0])}"),
        ("product", state.product, "multiply-add", "add"),
    )
    source = nibble_box(WORKING, result, 0)
    for place, (label, value, operation, onward) in enumerate(links[: len(chain)]):
        box, done = chain[place], _reached(step, operation, *TIMING.get(operation, (0, 1)))
        colour = MATRIX_B if label in ("integer", "weight") else REGISTER
        c.text(label, box.at(0.5, 0, dy=-32), READ, MUTED, "centre")
        c.rect(box, PANEL, LINE.mix(colour, done), thickness=3, radius=14)
        if place + 1 < len(chain):
            between = box._replace(left=box.right, width=chain[place + 1].left - box.right)
            c.arrow([between.at(0, 0.5, 14), between.at(1, 0.5, -14)], LINE.mix(INK, done), 4)
            c.text(onward, between.at(0.5, 0.5, dy=-40), 38, INK, "centre", within=between.width - 14)
            c.text(REASONS.get(label, ""), between.at(0.5, 0.5, dy=40), READ, MUTED, "centre")
        if value is not None and done:
            leaving = step.after.operation == "shift"
            at = (
                box.centre
                if leaving
                else along(arc(source.centre, box.centre, -40 if not place else 0), done)
            )
            with c.fade(done if leaving else part(done, 0.3, 0.6) if place else clamp(done * 8)):
                _result(c, label, value, at, box, colour)
        source = box
    if len(chain) > len(links):
        _total(c, step, chain[-1])


def _total(c: Canvas, step: Step[Run], box: Box) -> None:
    total = (step.after if step.t > 0.8 else step.before).sum
    c.text("sum", box.at(0.5, 0, dy=-32), READ, MUTED, "centre")
    c.rect(box, PANEL, REGISTER, thickness=3, radius=14)
    _result(c, "sum", total, box.centre, box, REGISTER)


def _result(c: Canvas, label: str, value: float, at: Point, box: Box, colour: Colour) -> None:
    room = box.width - 24
    c.text(figure(value), at, 60, colour, "centre", font="bold", within=room, name=f"result:{label}")


def _reached(step: Step[Run], operation: str, start: float, end: float) -> float:
    """How far an operation has been done for the weight in hand, if it takes that part of its step."""
    before, after = (
        OPERATIONS.index(state.operation) >= OPERATIONS.index(operation)
        for state in (step.before, step.after)
    )
    return lerp(before, after, part(step.t, start, end) if after else part(step.t, 0, 0.3))


def _at_rest(c: Canvas, result: Result, state: State) -> None:
    for index in range(result.count):
        box = nibble_box(WORKING, result, index)
        if state.index is None:
            c.rect(box, stroke=LINE.tint(0.6), radius=6)
        else:
            nibble(c, box, nibble_bits(state.bits, result, index), index == 0, f"working:{index}")


def _shifting(c: Canvas, result: Result, wanted: int, t: float) -> None:
    """A copy drops from the register and slides right; zeros come in as the low bits fall off."""
    row, slid = PACKED.towards(WORKING, part(t, 0.05, 0.35)), wanted * part(t, 0.4, 1)
    for index in range(result.count + wanted):
        place = index - slid
        bits = nibble_bits(result.bits, result, index) if index < result.count else "0" * result.nibble_bits
        with c.fade(clamp(1 + 2 * place) * clamp(1 + 2 * (result.count - 1 - place))):
            nibble(c, nibble_box(row, result, place), bits, index == wanted)
