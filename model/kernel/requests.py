"""A request to memory, and what it costs: sectors of global memory, or passes of shared memory."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from model.kernel.memory import Places
from model.mechanics import bank_passes
from model.mechanics.bank_passes import BANK_BYTES, BANKS, PASS_BYTES
from model.mechanics.uneven import ceil_div
from model.mechanics.warps import LANES
from model.topics.coalescing import SECTOR_BYTES

ABSENT = -1  # the address of a lane that takes no part
KINDS: dict[str, bank_passes.Access] = {
    "load": "load",
    "store": "store",
    "atomic": "store",
    "ldmatrix": "ldmatrix",
}


class Request(NamedTuple):
    """Of one warp, or of several. Its addresses are packed, so that equal requests are judged once."""

    space: str
    kind: str
    size: int
    packed: bytes

    @property
    def addresses(self) -> Places:
        return np.frombuffer(self.packed, np.int64)

    def lanes(self) -> dict[int, int]:
        return {lane: address for lane, address in enumerate(self.addresses.tolist()) if address != ABSENT}

    def of_warp(self, warp: int) -> Self:
        return self._replace(packed=self.packed[8 * LANES * warp : 8 * LANES * (warp + 1)])

    def warps(self) -> Iterator[Self]:
        return map(self.of_warp, range(len(self.addresses) // LANES))

    def moved(self, addresses: Places) -> Self:
        return self._replace(packed=np.where(self.addresses == ABSENT, ABSENT, addresses).tobytes())

    def from_start(self) -> Self:
        """Moved by whole sectors, or whole words, which changes no cost."""
        unit = SECTOR_BYTES if self.space == "global" else max(self.size, BANK_BYTES)
        present = self.addresses[self.addresses != ABSENT]
        return self.moved(self.addresses - (present.min() & -unit)) if len(present) else self


def costs_of(request: Request) -> tuple[Places, Places]:
    """Each warp's sectors or passes, and the fewest that its bytes could take."""
    return _costs(request.from_start())


def parcels(request: Request) -> dict[int, tuple[int, int]]:
    """For each active lane of one warp: the sector or pass that serves it, from 0, and its byte of that."""
    lanes = request.lanes()
    if request.space == "global":
        sectors = sorted({address // SECTOR_BYTES for address in lanes.values()})
        return {lane: (sectors.index(at // SECTOR_BYTES), at % SECTOR_BYTES) for lane, at in lanes.items()}
    found: dict[int, tuple[int, int]] = {}
    for phase in bank_passes.phases(lanes, request.size, KINDS[request.kind]):
        before, words = (
            max((each + 1 for each, _ in found.values()), default=0),
            [lanes[lane] // BANK_BYTES for lane in phase],
        )
        queues = bank_passes.queues(words)
        for place, (lane, word) in enumerate(zip(phase, words, strict=True)):
            ahead = queues[word % BANKS].index(word)
            if request.kind == "atomic":  # updates of one word cannot share a pass
                ahead = sum(each % BANKS == word % BANKS for each in words[:place])
            found[lane] = before + ahead, lanes[lane] % PASS_BYTES
    return found


@lru_cache(2048)
def _costs(request: Request) -> tuple[Places, Places]:
    costs, ideals = np.array([_cost(warp.from_start()) for warp in request.warps()]).T
    return costs, ideals


@lru_cache(65536)
def _cost(warp: Request) -> tuple[int, int]:
    lanes, size = warp.lanes(), warp.size
    if warp.space == "shared":
        passes = len({each for each, _ in parcels(warp).values()})
        return passes, len(bank_passes.phases(lanes, size, KINDS[warp.kind]))
    wanted = set(lanes.values())
    if warp.space == "local":  # the threads' words are interleaved, so that a warp's lie together
        words = ((word, lane) for lane, address in lanes.items() for word in bank_passes.words(address, size))
        wanted, size = {word * PASS_BYTES + lane * BANK_BYTES for word, lane in words}, BANK_BYTES
    return len({address // SECTOR_BYTES for address in wanted}), ceil_div(len(wanted) * size, SECTOR_BYTES)
