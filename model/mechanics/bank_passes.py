"""The passes in which shared memory serves one warp-wide access."""

from collections.abc import Iterable, Mapping
from typing import Literal

BANKS = 32
BANK_BYTES = 4
PASS_BYTES = BANKS * BANK_BYTES
MATRIX_ROWS, MATRIX_ROW_BYTES = 8, 16  # of one matrix of ldmatrix, where a lane points at each row

Access = Literal["load", "store", "ldmatrix"]
Queues = tuple[tuple[int, ...], ...]


def words(address: int, size: int) -> tuple[int, ...]:
    return tuple(range(address // BANK_BYTES, (address + size - 1) // BANK_BYTES + 1))


def queues(wanted: Iterable[int]) -> Queues:
    """Each bank's distinct words, in order of arrival."""
    found: list[list[int]] = [[] for _ in range(BANKS)]
    for word in dict.fromkeys(wanted):
        found[word % BANKS].append(word)
    return tuple(map(tuple, found))


def depth(queued: Queues) -> int:
    return max(map(len, queued))


def phases(addresses: Mapping[int, int], size: int, access: Access) -> list[list[int]]:
    """The groups of active lanes that the banks serve one after another."""
    width = PASS_BYTES // max(size, BANK_BYTES)
    if access == "load" and any(_paired(addresses, distance) for distance in (1, 2)):
        width *= 2
    groups = ([lane for lane in addresses if lane // width == group] for group in range(BANKS))
    return [group for group in groups if group]


def passes(addresses: Mapping[int, int], size: int, access: Access = "load") -> int:
    """`addresses` are those of the active lanes."""
    return sum(
        depth(queues(word for lane in lanes for word in words(addresses[lane], size)))
        for lanes in phases(addresses, size, access)
    )


def matrix_passes(starts: Iterable[int]) -> int:
    """For one matrix of ldmatrix, whose rows start at these bytes."""
    return passes(dict(enumerate(starts)), MATRIX_ROW_BYTES, "ldmatrix")


def _paired(addresses: Mapping[int, int], distance: int) -> bool:
    return all(addresses.get(lane ^ distance, address) == address for lane, address in addresses.items())
