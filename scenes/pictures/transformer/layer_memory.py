"""Main memory under the layer: the trips between its kernels, and the weights and cache that they read."""

import math
from functools import partial
from itertools import pairwise

from model.topics.transformer import Result, Run, State
from narration.figures import data
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp, lerp, part, stagger
from scenes.kit.theme import BODY, HBM, INK, LINE, MATRIX_A, MATRIX_B, MATRIX_V, PANEL, READ, REGISTER
from scenes.pictures.transformer.layer import ACROSS, ROW, Diagram
from video.moment import Step

MEMORY = Box(STAGE.left, 690, STAGE.width, 236)
SHELF = Box(MEMORY.left + 36, MEMORY.top + 26, MEMORY.width - 72, 112)
SHELF_GAP = 36
EDGES = (100, 340, 535, 730, 868, 980, 1212, 1385, 1552, 1695, 1792)  # of the kernels' cards
CARD_TOP, CARD_BOTTOM, CARD_GAP = 586, 636, 6
LARGEST_SQUARE = 140
GEMMS = ("qkv", "output", "up", "down")
WEIGHTS_AT, CACHE_AT = (1000, 880), (200, 880)


def draw_memory(c: Canvas, name: str = "") -> None:
    c.rect(MEMORY, HBM.tint(0.1), HBM, thickness=3, radius=14, name="level:hbm")
    c.text(name, MEMORY.at(0, 1, 30, -40), READ, HBM)


def _joined(kernels: set[str], state: State) -> bool:
    return any(kernels <= {kernel.id, *kernel.absorbed} for kernel in state.layer.kernels)


def card(kernel: str) -> Box:
    place = list(ACROSS).index(kernel)
    return Box(EDGES[place], CARD_TOP, EDGES[place + 1] - EDGES[place], CARD_BOTTOM - CARD_TOP).inset(
        CARD_GAP, 0
    )


def draw_cards(c: Canvas, step: Step[Run], cut: float) -> None:
    """A numbered one under each kernel. When two are fused, a wider card covers both."""
    t = step.eased
    for state, shown, numbered in ((step.before, 1, 1 - part(t, 0, 0.5)), (step.after, t, part(t, 0.5, 1))):
        for place, kernel in enumerate(state.layer.kernels):
            box = Box.spanning(*map(card, (kernel.id, *kernel.absorbed)))
            fused = kernel.absorbed or (kernel.kind == "attention" and state.fusions)
            with c.fade(shown * stagger(cut, place, len(ACROSS))):
                c.rect(box, PANEL, REGISTER if fused else LINE, thickness=3, radius=10)
                with c.fade(numbered):
                    c.text(str(place + 1) if place else "kernel 1", box.centre, BODY, INK, "centre")


def draw_trips(c: Canvas, diagram: Diagram, step: Step[Run], travelled: float) -> None:
    """Down with each result, and straight back up, until its two kernels are joined."""
    trips = list(pairwise(ACROSS))
    for place, (earlier, later) in enumerate(trips):
        x, t = EDGES[place + 1], clamp(travelled * len(trips) - place)
        lifted = step.blend(partial(_joined, {earlier, later}))
        side = _side(diagram, sum(band for band, _ in diagram.bands(earlier)) / ROW)
        result = Box(x - side / 2, SHELF.top, side, side)
        with c.fade(1 - lifted):
            y = lerp(result.top - 4, CARD_BOTTOM + 20, lifted)
            c.arrow([(x - 13, CARD_BOTTOM + 4), (x - 13, y)], HBM, 6, drawn=part(t, 0, 0.5))
            c.arrow([(x + 13, y), (x + 13, CARD_BOTTOM + 4)], HBM, 6, drawn=part(t, 0.5, 1))
            c.rect(result._replace(top=y + 4), MATRIX_A, opacity=part(t, 0.3, 0.6), name=f"trip:{earlier}")


def _score_rows(diagram: Diagram) -> float:
    """All the heads' scores for one token, in rows of d_model numbers."""
    params = diagram.trace.params
    return params.heads * params.seq / params.d_model


def _side(diagram: Diagram, rows: float) -> float:
    """Of a square whose area is its bytes, on a scale at which the scores fit."""
    return min(ROW, LARGEST_SQUARE / math.sqrt(_score_rows(diagram))) * math.sqrt(rows)


def draw_scores(c: Canvas, diagram: Diagram, spilled: float) -> None:
    """Plain attention's square, on its way out to memory."""
    inside, side = diagram.place("attention"), _side(diagram, _score_rows(diagram))
    out = Box(ACROSS["attention"] - 8 - side / 2, SHELF.top, side, side)
    with c.fade(clamp(5 * spilled)):
        waste(c, inside.towards(out, spilled), name="scores")
    with c.fade(part(spilled, 0.8, 1)):
        c.text("scores", (out.centre[0], MEMORY.bottom - 40), READ, anchor="centre")
        for dx, ends in ((-18, 1), (18, -1)):
            x = out.centre[0] + dx
            c.arrow([(x, CARD_BOTTOM + 4), (x, out.top - 4)][::ends], HBM, 6)


def shelved(result: Result) -> dict[str, Box]:
    """Each GEMM's weights and attention's cache, side by side, as wide as their bytes."""
    sizes = dict(zip(GEMMS, (result.element_bytes * a * b for a, b in result.matrices), strict=True))
    sizes = {kernel: sizes.get(kernel, result.kv_cache_bytes) for kernel in ("qkv", "attention", *GEMMS[1:])}
    scale = (SHELF.width - SHELF_GAP * len(GEMMS)) / sum(sizes.values())
    boxes, left = {}, SHELF.left
    for kernel, size in sizes.items():
        boxes[kernel] = SHELF._replace(left=left, width=size * scale)
        left += size * scale + SHELF_GAP
    return boxes


def draw_matrices(c: Canvas, diagram: Diagram, dropped: float) -> None:
    """Each falls out of its GEMM, and is labelled with its bytes."""
    result = diagram.trace.result
    for place, (kernel, (inputs, outputs)) in enumerate(zip(GEMMS, result.matrices, strict=True)):
        t, box = stagger(dropped, place, len(GEMMS), 0.6), shelved(result)[kernel]
        with c.fade(part(t, 0.8, 1)):
            size = data(result.element_bytes * inputs * outputs)
            c.text(size, box.at(0.5, 1, dy=24), BODY, MATRIX_B, "centre")
        c.rect(diagram.place(kernel).towards(box, t), MATRIX_B, opacity=clamp(4 * t), name=f"store:{kernel}")


def draw_stores(c: Canvas, result: Result, weights: float, cache: float) -> None:
    for kernel, box in shelved(result).items():
        c.rect(box, MATRIX_B if kernel in GEMMS else MATRIX_V, name=f"store:{kernel}")
    for shown, at, colour, size, name in (
        (weights, WEIGHTS_AT, MATRIX_B, result.weight_bytes, "weights"),
        (cache, CACHE_AT, MATRIX_V, result.kv_cache_bytes, "KV cache"),
    ):
        with c.fade(shown):
            c.text(f"{data(size)} of {name}", at, 44, colour, font="bold", name=f"size:{name}")


def draw_stream(c: Canvas, diagram: Diagram, kernel: str, flowed: float) -> None:
    """A store pours up into the kernel that reads it."""
    box, mouth = shelved(diagram.trace.result)[kernel], diagram.place(kernel).inset(0, 14)
    colour = MATRIX_B if kernel in GEMMS else MATRIX_V

    def edge(side: int) -> list[Point]:
        (x, y), (to_x, to_y) = box.at(side, 0), mouth.at(0.15 + 0.7 * side, 0.75)
        shares = (flowed * point / 20 for point in range(21))
        return [(lerp(x, to_x, part(t, 0, 0.8)), lerp(y, to_y, t)) for t in shares]

    with c.fade((0.35 if kernel in GEMMS else 0.8) * (flowed > 0)):
        c.polygon([*edge(0), *edge(1)[::-1]], colour)
