"""Watches the warps, and counts what each line costs by the model's rules."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from model.kernel.accesses import Access
from model.kernel.machine_code import MachineCode
from model.kernel.memory import Places
from model.kernel.numbers import Mask
from model.kernel.program import Step
from model.kernel.requests import ABSENT, Request, costs_of
from model.kernel.threads import Threads
from model.mechanics.warps import LANES, Triple

MOST_PATTERNS = 512

WarpId = tuple[Triple, int]  # its block, and its place in it


class Site(NamedTuple):
    line: int
    space: str
    kind: str
    array: str  # that of the first active thread


@dataclass
class AccessCount:
    requests: int = 0
    cost: int = 0
    ideal: int = 0
    by_block: Counter[tuple[Triple, str]] = field(default_factory=Counter)  # "cost" and "ideal"
    made_up: bool = False
    merged: bool = False
    worst: dict[WarpId, Request] = field(default_factory=dict)  # each warp's most wasteful
    excess: dict[Triple, Places] = field(default_factory=dict)  # of those, by block
    # The requests that name each global address: for atomics in every block, and for loads in the first.
    repeats: Counter[int] = field(default_factory=Counter)


class Split(NamedTuple):
    active: tuple[bool, ...]
    taken: tuple[bool, ...]


@dataclass
class BranchCount:
    executed: int = 0
    divergent: int = 0
    jumps: bool = False  # the machine code has a real branch
    made_up: bool = False
    idle: int = 0  # the instructions that lanes sat out because of it
    splits: dict[WarpId, Split] = field(default_factory=dict)  # each warp's first


class _Judged(NamedTuple):
    access: Access
    whole: Request
    totals: AccessCount
    requests: int
    cost: int
    ideal: int


class Tally:
    def __init__(self, code: MachineCode) -> None:
        self._code = code
        self.accesses: dict[Site, AccessCount] = {}
        self.branches: dict[int, BranchCount] = {}
        self.blocks: list[Triple] = []
        self.patterns: Counter[Request] | None = Counter()  # in shared memory, unless there are too many
        self.slots = 0  # 32 for each instruction that a warp was issued
        self.early_exits: set[int] = set()
        self._last: dict[Step, tuple[Places, Places]] = {}
        self._judged: dict[Step, _Judged] = {}  # the latest of each, in this block
        self._split_at: Places = np.zeros(0, np.int64)

    def begin(self, threads: Threads) -> None:
        self.blocks.append(threads.index)
        self._judged.clear()
        self._split_at, self._last = np.zeros(len(threads.alive), np.int64), {}

    def issue(self, threads: Threads, count: int, mask: Mask) -> None:
        """A lane that sits out is charged to the last branch at which its warp split."""
        issued = mask.reshape(-1, LANES).any(1).repeat(LANES)
        self.slots += count * int(issued.sum())
        if mask is not threads.alive:
            lines, lanes = np.unique(self._split_at[issued & threads.alive & ~mask], return_counts=True)
            for line, idle in zip(lines.tolist(), lanes.tolist(), strict=True):
                if line in self.branches:
                    self.branches[line].idle += count * idle

    def branch(self, threads: Threads, step: Step, mask: Mask, taken: Mask) -> None:
        count = self.branches.setdefault(step.line, BranchCount())
        active, going = mask.reshape(-1, LANES), taken.reshape(-1, LANES)
        split = going.any(1) & (active & ~going).any(1)
        count.executed += int(active.any(1).sum())
        count.made_up |= threads.depends_on_made_up(step.guard)
        if warps := np.flatnonzero(split).tolist():
            count.divergent += len(warps)
            count.jumps |= self._code.jumps(step)
            self._split_at[split.repeat(LANES) & mask] = step.line
            for warp in (each for each in warps if (threads.index, each) not in count.splits):
                count.splits[threads.index, warp] = Split(
                    tuple(active[warp].tolist()), tuple(going[warp].tolist())
                )

    def barrier_after_exits(self, step: Step) -> None:
        self.early_exits.add(step.line)

    def access(self, threads: Threads, access: Access) -> None:
        step, space, size = access.step, access.space, self._code.widened.get(access.step, access.size)
        unseen = space == "const" or (space == "local" and not self._code.uses_local_memory)
        if unseen or step in self._code.absorbed:
            return
        judged = self._judged.get(step)
        if not judged or judged.access is not access:  # a loop often asks the same in every round
            addresses = np.where(access.mask, access.addresses & -size, ABSENT)
            if size > access.size and self._is_same_request(access, addresses):
                return
            kind = "store" if self._code.counts_lanes(step) else access.kind
            whole = Request(space, kind, size, addresses.tobytes())
            judged = self._judged[step] = self._judge(threads, access, whole)
        count = judged.totals
        count.requests += judged.requests
        count.cost += judged.cost
        count.ideal += judged.ideal
        count.by_block[threads.index, "cost"] += judged.cost
        count.by_block[threads.index, "ideal"] += judged.ideal
        count.made_up |= access.made_up
        self._note_repeats(count, judged.whole)

    def _judge(self, threads: Threads, access: Access, whole: Request) -> _Judged:
        array = threads.setting.array_at(whole.space, int(access.addresses[access.mask.argmax()]))
        kind = "load" if access.kind == "ldmatrix" else access.kind
        count = self.accesses.setdefault(Site(access.step.line, whole.space, kind, array.name), AccessCount())
        count.merged |= whole.size > access.size
        costs, ideals = costs_of(whole)
        # Of equally wasteful requests, the one with the most lanes is kept.
        excess = (LANES + 1) * (costs - ideals) + access.mask.reshape(-1, LANES).sum(1)
        worst = count.excess.setdefault(threads.index, np.zeros_like(excess))
        for warp in np.flatnonzero(excess > worst).tolist():
            worst[warp], count.worst[threads.index, warp] = excess[warp], whole.of_warp(warp)
        return _Judged(
            access, whole, count, int(np.count_nonzero(costs)), int(costs.sum()), int(ideals.sum())
        )

    def _note_repeats(self, count: AccessCount, whole: Request) -> None:
        if whole.space == "shared" and self.patterns is not None:
            self.patterns[whole] += 1
            self.patterns = self.patterns if len(self.patterns) <= MOST_PATTERNS else None
        if whole.space == "global" and (
            whole.kind == "atomic" or (whole.kind == "load" and not self.blocks[1:])
        ):
            ordered = np.sort(whole.addresses.reshape(-1, LANES))
            count.repeats.update(ordered[np.diff(ordered, prepend=ABSENT) > 0].tolist())

    def _is_same_request(self, access: Access, addresses: Places) -> bool:
        """ptxas may unroll a loop, and merge the loads of its rounds."""
        last, self._last[access.step] = self._last.get(access.step), (addresses, access.addresses)
        return bool(
            last and np.array_equal(last[0], addresses) and not np.array_equal(last[1], access.addresses)
        )
