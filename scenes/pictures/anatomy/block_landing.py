"""A block's warps flying into an SM and spreading over its partitions, on the SM's sheet."""

from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, stagger
from scenes.kit.ruling import rule
from scenes.kit.theme import ACTIVE, BACKGROUND, INK
from scenes.pictures.anatomy import multiprocessor as inside
from scenes.pictures.anatomy.multiprocessor import PARTITIONS

NEXT_BLOCK = Box(-556, 70, 440, 170)


def block_landing(c: Canvas, partition: inside.Partition, each: int, resident: int, t: float) -> None:
    """`resident` blocks of `each` warps have landed, and the next is `t` of the way there."""
    inside.shell(c)
    for index in PARTITIONS:
        here = range(index, resident * each, len(PARTITIONS))
        warps = {slot: ACTIVE.mix(INK, 0.45 * (warp // each % 2)) for slot, warp in enumerate(here)}
        with inside.nested(c, inside.PARTITION, inside.partition_box(index)):
            partition.draw(c, {"cores": 0, "tensor": 0}, warps, f"warp:{index}")
    for warp, source in enumerate(NEXT_BLOCK.rows(each, 6)):
        slot, index = divmod(resident * each + warp, len(PARTITIONS))
        place = inside.placed(partition.slot(slot), inside.PARTITION, inside.partition_box(index))
        flown = stagger(t, warp, each, 0.6)
        c.rect(source, ACTIVE, radius=0)
        colour = ACTIVE.mix(INK, 0.45 * (resident % 2))
        c.rect(source.towards(place, flown), colour, radius=0, opacity=clamp(flown * 8))
    rule(c, Grid(NEXT_BLOCK, 1, partition.warp_size), BACKGROUND)
