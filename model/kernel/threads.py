"""One block's threads: their registers, and the shared and local memory that is theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod

import numpy as np

from model.kernel.memory import Bytes, GlobalMemory, Region
from model.kernel.numbers import Bits, Mask, literal
from model.kernel.program import Step
from model.kernel.ptx import Operand
from model.mechanics.uneven import round_up
from model.mechanics.warps import LANES, Triple

NUMBERED_SPECIALS = ("%envreg", "%clock", "%pm")


@dataclass
class Setting:
    """What all the blocks of a launch have in common."""

    grid: Triple
    block: Triple
    memory: GlobalMemory = field(default_factory=GlobalMemory)
    symbols: dict[str, int] = field(default_factory=dict)  # each variable's address in its own space
    parameters: dict[str, Bytes] = field(default_factory=dict)
    arrays: dict[str, list[Region]] = field(default_factory=lambda: {"shared": [], "local": []})
    sizes: dict[str, int] = field(default_factory=lambda: {"shared": 0, "local": 0})
    dynamic_smem: int = 0

    def array_at(self, space: str, address: int) -> Region:
        """The address must have been found to be in bounds."""
        if space in self.arrays:
            return next(each for each in self.arrays[space][::-1] if each.start <= address)
        region = self.memory.region_of(address)
        assert region
        return region


class Threads:
    """A last warp that is not full has threads that are never `alive`."""

    def __init__(self, setting: Setting, index: Triple) -> None:
        self.setting, self.index = setting, index
        count = prod(setting.block)
        self.numbers = np.arange(round_up(count, LANES))
        self.alive: Mask = self.numbers < count
        self.made_up: set[str] = set()  # registers, and spaces, that depend on made-up data
        self.shared: Bytes = _zeros(setting.sizes["shared"])
        self.local_stride = len(_zeros(setting.sizes["local"]))
        self.local: Bytes = _zeros(self.local_stride * len(self.numbers))
        self.passed: dict[tuple[str, int], Bits] = {}  # the bytes of calls' arguments and results
        self._registers = {name: self._whole(value) for name, value in self._given().items()}
        self._literals: dict[tuple[str, str], Bits] = {}

    def read(self, operand: Operand, kind: str, step: Step) -> Bits:
        if not isinstance(operand, str):
            raise step.unsupported()
        if operand in self._registers:
            return self._registers[operand]
        if operand[0] == "!":
            return self.read(operand[1:], kind, step) ^ 1
        if (operand, kind) not in self._literals:
            self._literals[operand, kind] = self._whole(self._constant(operand, kind, step))
        return self._literals[operand, kind]

    def write(self, name: str, bits: Bits, mask: Mask, made_up: bool) -> None:
        everyone = mask is self.alive
        old = None if everyone else self._registers.get(name)
        self._registers[name] = bits if old is None else np.where(mask, bits, old)
        if made_up:
            self.made_up.add(name)
        elif everyone:
            self.made_up.discard(name)

    def depends_on_made_up(self, *operands: Operand) -> bool:
        names = (name for each in operands for name in ([each] if isinstance(each, str) else each))
        return any(isinstance(name, str) and name.lstrip("!") in self.made_up for name in names)

    def name_of(self, thread: int) -> str:
        shape = self.setting.block
        place = thread % shape[0], thread // shape[0] % shape[1], thread // (shape[0] * shape[1])
        return f"thread {place} of block {self.index}"

    def _whole(self, value: Bits | np.ndarray | int) -> Bits:
        return np.broadcast_to(value, self.numbers.shape).astype(np.uint64)

    def _constant(self, text: str, kind: str, step: Step) -> Bits:
        name, _, offset = text.partition("+")
        try:
            if name in self.setting.symbols:
                return literal(str(self.setting.symbols[name] + int(offset or 0)), "u64")
            return literal(text, kind)
        except ValueError:
            if text.startswith(NUMBERED_SPECIALS) or (text.startswith("%") and not text[-1].isdigit()):
                raise step.fault(
                    f"{step.name} reads the special register {text}, which is not supported"
                ) from None
            return np.zeros(1, np.uint64)  # compilers do read registers that nothing has written

    def _given(self) -> Mapping[str, np.ndarray | int]:
        (across, down, _), number, lane = self.setting.block, self.numbers, self.numbers % LANES
        triples: dict[str, Sequence[np.ndarray | int]] = {
            "tid": (number % across, number // across % down, number // (across * down)),
            "ntid": self.setting.block,
            "ctaid": self.index,
            "nctaid": self.setting.grid,
        }
        given: dict[str, np.ndarray | int] = {
            f"%{name}.{axis}": each[at] for name, each in triples.items() for at, axis in enumerate("xyz")
        }
        below = (1 << lane) - 1
        masks = {"eq": below + 1, "lt": below, "le": 2 * below + 1, "ge": ~below, "gt": ~(2 * below + 1)}
        given |= {f"%lanemask_{name}": mask for name, mask in masks.items()}
        sizes = {"WARP_SZ": LANES, "%dynamic_smem_size": self.setting.dynamic_smem}
        return given | sizes | {"%laneid": lane, "%warpid": number // LANES}


def _zeros(size: int) -> Bytes:
    return np.zeros(round_up(size, 16), np.uint8)
