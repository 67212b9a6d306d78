"""Runs one block. Its threads go through each instruction together, and the furthest behind go first."""

from collections import Counter

import networkx as nx
import numpy as np

from model.kernel.accesses import Accesses
from model.kernel.arithmetic import KNOWN_WORDS, OPERATIONS, calculate, source_types
from model.kernel.memory import WINDOWS
from model.kernel.numbers import Bits, Mask, from_bits
from model.kernel.program import Program, Step
from model.kernel.ptx import type_bytes
from model.kernel.tally import Tally
from model.kernel.teamwork import TEAMWORK
from model.kernel.threads import Threads

MOST_ROUNDS = 17_000  # of one loop, in a row
MOST_IN_ALL = 70_000  # of an inner one
MOST_STEPS = 3_000_000
NO_EFFECT = ("membar", "fence", "prefetch", "prefetchu", "nanosleep")
MEMORY = {
    "ld": Accesses.load, "ldu": Accesses.load, "st": Accesses.store, "atom": Accesses.atomic,
    "red": Accesses.atomic, "cp": Accesses.copy, "ldmatrix": Accesses.load_matrices,
}  # fmt: skip


class Machine:
    def __init__(self, program: Program, threads: Threads, tally: Tally) -> None:
        self._program, self._threads, self._tally = program, threads, tally
        self._accesses = Accesses(threads, tally.access)
        self._ready: dict[tuple[float, int], Mask] = {(0, 0): threads.alive}  # by rank and run
        self._waiting: dict[int, Mask] = {}  # at the barrier that ends each run
        self._went_past = np.zeros_like(threads.alive)
        self._rounds: Counter[int] = Counter()
        self._entered: Counter[int] = Counter()  # its rounds when each loop was last entered
        self.steps = 0

    def run(self) -> None:
        with np.errstate(all="ignore"):
            while self._ready or self._waiting:
                if not self._ready:
                    self._release()
                first = min(self._ready)
                self._run(first[1], self._ready.pop(first))

    def _run(self, number: int, mask: Mask) -> None:
        threads, run = self._threads, self._program.runs[number]
        mask = threads.alive if np.array_equal(mask, threads.alive) else mask
        self.steps += len(run.steps)
        self._tally.issue(threads, len(run.steps), mask)
        if self._waiting and any(step.opcode in MEMORY for step in run.steps):
            after = (nx.descendants(self._program.graph, each) for each in self._waiting)
            self._went_past |= mask & any(number in each for each in after)
        for step in run.steps:
            chosen = mask & from_bits(threads.read(step.guard, "pred", step), "pred") if step.guard else mask
            if step.opcode in ("bra", "ret", "exit"):
                mask = self._branch(number, step, mask, chosen)
            elif step.opcode in ("bar", "barrier") and not step.choice("warp"):
                mask = self._wait(number, step, mask, chosen)
            elif chosen is mask or chosen.any():
                self._do(step, chosen)
        if run.goes_on:
            self._send(number, number + 1, mask)

    def _branch(self, number: int, step: Step, mask: Mask, taken: Mask) -> Mask:
        if step.guard:
            self._tally.branch(self._threads, step, mask, taken)
        if (target := self._program.runs[number].target) is not None:
            self._send(number, target, taken)
        return mask & ~taken

    def _send(self, source: int, target: int, mask: Mask) -> None:
        if not mask.any():
            return
        program = self._program
        rank: float = program.ranks[target]
        if rank <= program.ranks[source]:
            rank = program.loop_ends.get(target, program.ranks[source]) + 0.5  # the others finish the round
            self._rounds[target] += 1
            rounds = self._rounds[target]
            if (
                rounds - self._entered[target] > MOST_ROUNDS
                or rounds > MOST_IN_ALL
                or self.steps > MOST_STEPS
            ):
                looping = next(each.steps[-1] for each in program.runs[source::-1] if each.steps)
                raise looping.fault(
                    f"this loop is still going after {rounds - 1:,} rounds; "
                    "it is endless, or the problem is too large to follow"
                )
        else:
            self._entered[target] = self._rounds[target]
        self._ready[rank, target] = mask | self._ready.get((rank, target), False)

    def _wait(self, number: int, step: Step, mask: Mask, chosen: Mask) -> Mask:
        plain = step.choice("sync") and len(step.operands) == 1
        if step.choice("cluster") or not (plain or (step.choice("red") and len(step.operands) == 3)):
            raise step.unsupported()
        if chosen.any():
            self._waiting[number] = chosen | self._waiting.get(number, False)
        return mask & ~chosen

    def _release(self) -> None:
        """Threads that have simply returned count as arrived, as they do on a GPU."""
        threads, (number, mask) = self._threads, self._waiting.popitem()
        step = self._program.runs[number].steps[-1]
        missing = next(iter(self._waiting.values()), self._went_past & ~mask)
        if missing.any():
            raise step.fault(f"{threads.name_of(int(missing.argmax()))} never reaches this barrier")
        if (threads.alive & ~mask).any():
            self._tally.barrier_after_exits(step)
        if step.choice("red"):
            votes = from_bits(threads.read(step.operands[2], "pred", step), "pred")[mask]
            outcome = {"popc": votes.sum(), "and": votes.all(), "or": votes.any()}[step.words[-1]]
            self._write(step, [np.full(len(mask), outcome)], mask)
        self._went_past[:] = False
        self._send(number, number + 1, mask)

    def _do(self, step: Step, mask: Mask) -> None:
        try:
            if step.opcode in MEMORY:
                MEMORY[step.opcode](self._accesses, step, mask)
            elif step.opcode not in (*NO_EFFECT, "bar"):
                self._write(step, self._results(step, mask), mask)
        except (LookupError, TypeError, ValueError):  # its operands or types are none of the forms known here
            raise step.unsupported() from None

    def _results(self, step: Step, mask: Mask) -> list[Bits]:
        threads, opcode, sources = self._threads, step.opcode, step.operands[1:]
        if opcode in OPERATIONS and KNOWN_WORDS.issuperset(step.words):
            kinds = source_types(step)
            result = calculate(
                step, [threads.read(each, kinds[at], step) for at, each in enumerate(sources)], kinds
            )
            if isinstance(step.operands[0], tuple) and len(sources) > 2:
                raise step.unsupported()
            return [result, result ^ 1] if opcode == "setp" else [result]
        if opcode == "mov" and not step.words:
            return self._move(step)
        if opcode == "cvta" and not step.choice("param", "shared::cluster"):
            address, window = threads.read(sources[0], "u64", step), WINDOWS.get(step.words[-1], 0)
            return [address - window if step.choice("to") else address + window]
        if opcode in TEAMWORK:
            return TEAMWORK[opcode](threads, step, mask)
        who = threads.name_of(int(mask.argmax()))
        if opcode == "trap" or step.operands == ("__assertfail",):
            raise step.fault(f"an assertion fails in {who}")
        if opcode == "call":
            raise step.fault(
                f"the call of {step.operands[0]} is not supported: it is recursive, indirect or external"
            )
        raise step.unsupported()

    def _move(self, step: Step) -> list[Bits]:
        """A list in braces is the pieces of one value, lowest first."""
        (target, source), kind = step.operands, step.types[0]
        pieces = [source] if isinstance(source, str) else list(map(str, source))
        width, whole = 8 * type_bytes(kind), np.zeros_like(self._threads.numbers, np.uint64)
        for at, piece in enumerate(pieces):
            size = width // len(pieces)
            whole |= (self._threads.read(piece, kind, step) & 2**size - 1) << at * size
        count = 1 if isinstance(target, str) else len(target)
        return [whole >> at * width // count for at in range(count)]

    def _write(self, step: Step, results: list[Bits], mask: Mask) -> None:
        target, made_up = step.operands[0], self._threads.depends_on_made_up(*step.operands[1:], step.guard)
        for name, bits in zip([target] if isinstance(target, str) else target, results, strict=False):
            self._threads.write(str(name), bits.ravel().astype(np.uint64, copy=False), mask, made_up)
