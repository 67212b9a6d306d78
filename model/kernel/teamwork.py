"""The instructions in which a warp's lanes work together: shuffles, votes and the MMA."""

import re
from collections.abc import Callable

import numpy as np

from model.kernel.arithmetic import REDUCTIONS
from model.kernel.numbers import Bits, Mask, Values, from_bits, halves, to_bits
from model.kernel.program import Step
from model.kernel.ptx import Operand, type_bytes
from model.kernel.threads import Threads
from model.mechanics.warps import LANES

Results = list[Bits]
LANE = np.arange(LANES)
GROUP, MEMBER = LANE // 4, LANE % 4


def _warps(threads: Threads, step: Step, operand: Operand, kind: str) -> Values:
    return from_bits(threads.read(operand, kind, step), kind).reshape(-1, LANES)


def _ballot(lanes: Mask) -> Bits:
    """The last axis, as the bits of a number."""
    return np.asarray((lanes.astype(np.uint64) << LANE.astype(np.uint64)).sum(-1))


def _peers(threads: Threads, step: Step, mask: Mask) -> Mask:
    """For each warp and lane, the active lanes that its member mask names."""
    named = _warps(threads, step, step.operands[-1], "u32")[:, :, None] >> LANE & 1
    return np.asarray(named.astype(bool) & mask.reshape(-1, 1, LANES))


def _shuffle(threads: Threads, step: Step, _: Mask) -> Results:
    values, by, limits = (_warps(threads, step, each, "s32") for each in step.operands[1:4])
    by, segment = by & 31, limits >> 8 & 31
    first = LANE & segment
    edge = first | limits & 31 & ~segment
    mode = step.choice("up", "down", "bfly", "idx")
    source = {"up": LANE - by, "down": LANE + by, "bfly": LANE ^ by, "idx": first | by & ~segment}[mode]
    inside = source >= edge if mode == "up" else source <= edge
    return [np.take_along_axis(values, np.where(inside, source, LANE), 1), inside]


def _vote(threads: Threads, step: Step, mask: Mask) -> Results:
    peers = _peers(threads, step, mask)
    ayes, voters = _ballot(peers & _warps(threads, step, step.operands[1], "pred")[:, None]), _ballot(peers)
    outcomes = {"ballot": ayes, "any": ayes > 0, "all": ayes == voters, "uni": (ayes == 0) | (ayes == voters)}
    return [outcomes[step.choice(*outcomes)]]


def _match(threads: Threads, step: Step, mask: Mask) -> Results:
    values, peers = _warps(threads, step, step.operands[1], step.types[0]), _peers(threads, step, mask)
    alike = _ballot(peers & (values[:, None] == values[:, :, None]))
    everyone = alike == _ballot(peers)
    return [alike] if step.choice("any") else [alike * everyone, everyone]


def _reduce(threads: Threads, step: Step, mask: Mask) -> Results:
    values, peers = _warps(threads, step, step.operands[1], step.types[0]), _peers(threads, step, mask)
    name = step.choice(*REDUCTIONS)
    absent = 0 if name in ("add", "xor") else values[:, :, None]
    return [to_bits(REDUCTIONS[name].reduce(np.where(peers, values[:, None], absent), -1), step.types[0])]


def _active(_: Threads, __: Step, mask: Mask) -> Results:
    return [_ballot(mask.reshape(-1, LANES)).repeat(LANES)]


def _elements(threads: Threads, step: Step, operand: Operand, kind: str) -> list[Values]:
    registers = [threads.read(str(each), kind, step) for each in operand]
    parts = [half for each in registers for half in halves(each)] if type_bytes(kind) == 2 else registers
    return [from_bits(each, kind).reshape(-1, LANES) for each in parts]


def _mma(threads: Threads, step: Step, _: Mask) -> Results:
    """The fragments lie as in the PTX manual. Sums are rounded once, which hardware need not do."""
    shape = next(filter(None, (re.fullmatch(r"m16n8k(4|8|16)", each) for each in step.words)), None)
    if not shape or len(step.types) != 4 or step.types[1] not in ("f16", "bf16", "tf32") or step.choice("sp"):
        raise step.unsupported()
    a, b, c = (
        _elements(threads, step, *each) for each in zip(step.operands[1:], step.types[1:], strict=True)
    )
    packed = 4 // type_bytes(step.types[1])
    left, right = np.zeros((len(c[0]), 16, int(shape[1]))), np.zeros((len(c[0]), int(shape[1]), 8))
    for at, values in enumerate(a):
        register, half = divmod(at, packed)
        left[:, GROUP + 8 * (register % 2), (MEMBER + 4 * (register // 2)) * packed + half] = values
    for at, values in enumerate(b):
        register, half = divmod(at, packed)
        right[:, (MEMBER + 4 * register) * packed + half, GROUP] = values
    product = left @ right
    sums = [
        to_bits(product[:, GROUP + 8 * (at // 2), 2 * MEMBER + at % 2] + each, step.types[0])
        for at, each in enumerate(c)
    ]
    return sums if step.types[0] == "f32" else [sums[at + 1] << 16 | sums[at] for at in (0, 2)]


TEAMWORK: dict[str, Callable[[Threads, Step, Mask], Results]] = {
    "shfl": _shuffle, "vote": _vote, "match": _match, "redux": _reduce, "activemask": _active, "mma": _mma,
}  # fmt: skip
