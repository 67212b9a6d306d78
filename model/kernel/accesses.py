"""The instructions that load, store and copy."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from model.kernel.arithmetic import REDUCTIONS
from model.kernel.memory import REGION_BITS, WINDOWS, Bytes, Places, Region
from model.kernel.numbers import Bits, Mask, dtype_of, from_bits, to_bits
from model.kernel.program import Step
from model.kernel.ptx import SPACES, Address, Operand, type_bytes
from model.kernel.threads import Threads
from model.mechanics.warps import LANES

ATOMICS: dict[str, Callable[..., np.ndarray]] = {
    **REDUCTIONS,
    "exch": lambda _, new: new,
    "cas": lambda old, expected, new: np.asarray(np.where(old == expected, new, old)),
    "inc": lambda old, top: np.where(old >= top, 0, old + 1),
    "dec": lambda old, top: np.where((old == 0) | (old > top), top, old - 1),
}  # fmt: skip


class Access(NamedTuple):
    """What the threads of `mask` do together, in one space. `addresses` are every thread's."""

    step: Step
    space: str
    kind: str  # load, store, atomic or ldmatrix
    size: int
    addresses: Places
    mask: Mask
    made_up: bool  # the addresses depend on made-up data


class _Reached(NamedTuple):
    mask: Mask
    pool: Bytes
    places: Places
    holders: list[Region] | str  # the arrays touched, or the space


class Accesses:
    def __init__(self, threads: Threads, observe: Callable[[Threads, Access], None]) -> None:
        self._threads, self._observe = threads, observe
        # Each step's latest in shared memory, with its register: in a loop, that is often the same array.
        self._latest: dict[Step, tuple[Bits, Access, _Reached]] = {}

    def load(self, step: Step, mask: Mask) -> None:
        names, source, kind = _listed(step.operands[0]), step.operands[1], step.types[0]
        size = type_bytes(kind)
        if step.choice("param") and isinstance(source, Address):
            self._load_parameter(step, mask, names, source)
            return
        for reached in self._reach(step, source, "load", size * len(names), mask):
            cells, made_up = reached.pool.view(dtype_of(kind)), self._is_made_up(reached, source)
            for place, name in enumerate(names):
                self._threads.write(
                    name, _spread(cells[reached.places // size + place], reached.mask), reached.mask, made_up
                )

    def store(self, step: Step, mask: Mask) -> None:
        threads, (target, source), kind = self._threads, step.operands[:2], step.types[0]
        values, size = [threads.read(each, kind, step) for each in _listed(source)], type_bytes(kind)
        if step.choice("param") and isinstance(target, Address):
            for at in range(size * len(values)):
                byte, key = values[at // size] >> 8 * (at % size) & 255, (target.base, target.offset + at)
                threads.passed[key] = np.where(mask, byte, threads.passed.get(key, byte))
            threads.made_up |= {target.base} if threads.depends_on_made_up(source) else set()
            return
        for reached in self._reach(step, target, "store", size * len(values), mask):
            for place, bits in enumerate(values):
                reached.pool.view(f"u{size}")[reached.places // size + place] = bits[reached.mask]
            self._taint(reached, threads.depends_on_made_up(source))

    def atomic(self, step: Step, mask: Mask) -> None:
        """Threads that share an address take their turns in order."""
        threads, kind = self._threads, step.types[0]
        target, *sources = step.operands[step.opcode == "atom" :]
        if not (operation := step.choice(*ATOMICS)):
            raise step.unsupported()
        size = type_bytes(kind)
        for reached in self._reach(step, target, "atomic", size, mask):
            cells, where = reached.pool.view(f"u{size}"), reached.places // size
            given = [threads.read(each, kind, step)[reached.mask] for each in sources]
            old = np.zeros(len(where), np.uint64)
            for turn in _turns(where):
                old[turn] = cells[where[turn]]
                cells[where[turn]] = _combined(operation, kind, [each[turn] for each in (old, *given)])
            self._taint(reached, threads.depends_on_made_up(target, *sources))
            if step.opcode == "atom":
                made_up = self._is_made_up(reached, target)
                threads.write(str(step.operands[0]), _spread(old, reached.mask), reached.mask, made_up)

    def copy(self, step: Step, mask: Mask) -> None:
        """cp.async lands at once, so its waits have nothing to do."""
        if step.words[0] != "async" or step.choice("bulk", "mbarrier"):
            raise step.unsupported()
        if not step.choice("ca", "cg"):
            return
        target, source, whole, *rest = step.operands
        size = int(str(whole))
        wanted = from_bits(self._threads.read(rest[0] if rest else whole, "u32", step), "u32")
        if rest and (step.choice("L2::cache_hint") or str(rest[0]).lstrip("!").startswith("%p")):
            raise step.unsupported()
        data, made_up = np.zeros((len(mask), size), np.uint8), False
        for reached in self._reach(step, source, "load", size, mask & (wanted > 0), "global"):
            data[reached.mask] = reached.pool[reached.places[:, None] + np.arange(size)]
            made_up = self._is_made_up(reached, source)
        data *= np.arange(size) < wanted[:, None]
        for reached in self._reach(step, target, "store", size, mask, "shared"):
            reached.pool[reached.places[:, None] + np.arange(size)] = data[mask]
            self._taint(reached, made_up)

    def load_matrices(self, step: Step, mask: Mask) -> None:
        """Eight lanes point at the rows of each matrix, and every lane gets a pair of its numbers."""
        if not step.choice("m8n8"):
            raise step.unsupported()
        names, lane = _listed(step.operands[0]), self._threads.numbers % LANES
        for reached in self._reach(step, step.operands[1], "ldmatrix", 16, mask & (lane < 8 * len(names))):
            rows = np.zeros((len(mask), 8), np.uint16)
            rows[reached.mask] = reached.pool.view(np.uint16)[reached.places[:, None] // 2 + np.arange(8)]
            for place, name in enumerate(names):
                matrices = rows.reshape(-1, 4, 8, 8)[:, place]
                pairs = (matrices.swapaxes(1, 2) if step.choice("trans") else matrices).copy().view(np.uint32)
                self._threads.write(
                    name, pairs.ravel().astype(np.uint64), mask, self._is_made_up(reached, "")
                )

    def _load_parameter(self, step: Step, mask: Mask, names: tuple[str, ...], source: Address) -> None:
        threads, kind, size = self._threads, step.types[0], type_bytes(step.types[0])
        given = threads.setting.parameters.get(source.base)
        if source.base.startswith("%"):
            raise step.fault("an argument is indexed at run time, which is not supported")
        for place, name in enumerate(names):
            bits = np.zeros(len(mask), np.uint64)
            for byte, at in enumerate(
                range(source.offset + place * size, source.offset + (place + 1) * size)
            ):
                bits |= (
                    threads.passed.get((source.base, at), np.uint64(0))
                    if given is None
                    else np.uint64(given[at])
                ) << np.uint64(8 * byte)
            threads.write(
                name, bits.astype(dtype_of(kind)).astype(np.uint64), mask, source.base in threads.made_up
            )

    def _reach(
        self, step: Step, operand: Operand, kind: str, size: int, mask: Mask, space: str = ""
    ) -> Iterator[_Reached]:
        """Once for each space that the threads point into."""
        if not isinstance(operand, Address):
            raise step.unsupported()
        threads, space = self._threads, space or step.choice(*SPACES)
        base, made_up = threads.read(operand.base, "u64", step), operand.base in threads.made_up
        latest = self._latest.get(step)
        if latest and latest[0] is base and latest[1].mask is mask and latest[1].space == space:
            yield latest[2]
            self._observe(threads, latest[1])
            return
        addresses = base.astype(np.int64) + operand.offset
        if space:
            parts = [
                (space, addresses.astype(np.int32).astype(np.int64) if space in WINDOWS else addresses, mask)
            ]
        else:
            inside = {name: (addresses + (1 << 59)) >> 60 == start >> 60 for name, start in WINDOWS.items()}
            parts = [(name, addresses - WINDOWS[name], mask & each) for name, each in inside.items()]
            parts.append(("global", addresses, mask & ~inside["shared"] & ~inside["local"]))
        for part in (each for each in parts if each[2].any()):
            access = Access(step, part[0], kind, size, part[1], part[2], made_up)
            self._refuse(access, access.addresses & size - 1 != 0, f"is not aligned to its {size} bytes")
            reached = self._on_chip(access) if access.space in WINDOWS else self._global(access)
            if space == "shared":
                self._latest[step] = base, access, reached
            yield reached
            self._observe(threads, access)

    def _on_chip(self, access: Access) -> _Reached:
        threads, addresses, mask = self._threads, access.addresses, access.mask
        size = threads.setting.sizes[access.space]
        hint = "; give its dynamic size with --smem" * (access.space == "shared" and not size)
        outside = (addresses < 0) | (addresses + access.size > size)
        self._refuse(access, outside, f"is outside the {size:,} bytes of {access.space} memory{hint}")
        if access.space == "shared":
            return _Reached(mask, threads.shared, addresses[mask], "shared")
        return _Reached(
            mask, threads.local, (addresses + threads.numbers * threads.local_stride)[mask], "local"
        )

    def _global(self, access: Access) -> _Reached:
        memory, numbers, regions = self._threads.setting.memory, access.addresses >> REGION_BITS, []
        for number in np.unique(numbers[access.mask]).tolist():
            if not (region := memory.region_of(number << REGION_BITS)):
                self._refuse(access, numbers == number, "is in no array")
                continue
            if region.data is not None:
                offsets, size = access.addresses - region.start, len(region.data)
                outside = (numbers == number) & ((offsets < 0) | (offsets + access.size > size))
                self._refuse(access, outside, f"is outside the {size:,} bytes of {region.name}")
            regions.append(region)
        return _Reached(access.mask, memory.pool, memory.places(access.addresses[access.mask]), regions)

    def _refuse(self, access: Access, wrong: Mask, why: str) -> None:
        if (wrong & access.mask).any():
            who = self._threads.name_of(int(np.argmax(wrong & access.mask)))
            cause = "; the address depends on made-up data, so give real data as --arg NAME=@FILE.npy"
            raise access.step.fault(f"the {access.kind} by {who} {why}{cause * access.made_up}")

    def _is_made_up(self, reached: _Reached, address: Operand) -> bool:
        holders, threads = reached.holders, self._threads
        held = (
            holders in threads.made_up if isinstance(holders, str) else any(each.made_up for each in holders)
        )
        return held or threads.depends_on_made_up(address)

    def _taint(self, reached: _Reached, made_up: bool) -> None:
        if isinstance(reached.holders, str):
            self._threads.made_up |= {reached.holders} if made_up else set()
            return
        for region in reached.holders:
            region.made_up |= made_up


def _listed(operand: Operand) -> tuple[str, ...]:
    return (operand,) if isinstance(operand, str) else tuple(map(str, operand))


def _spread(values: np.ndarray, mask: Mask) -> Bits:
    bits = np.zeros(len(mask), np.uint64)
    bits[mask] = values.astype(np.uint64)
    return bits


def _turns(where: Places) -> Iterator[Places]:
    """Groups of threads, none of which share a place."""
    order = np.argsort(where, kind="stable")
    turn = np.arange(len(where)) - np.searchsorted(where[order], where[order])
    return (order[turn == each] for each in range(turn.max() + 1))


def _combined(operation: str, kind: str, given: list[Bits]) -> Bits:
    if kind.endswith("x2"):
        low, high = (_combined(operation, kind[:-2], [each >> by for each in given]) for by in (0, 16))
        return high << 16 | low
    return to_bits(ATOMICS[operation](*(from_bits(each, kind) for each in given)), kind)
