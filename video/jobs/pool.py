"""Local worker processes, which can be stopped at any moment and never outlive the program.

The standard pool shares one pipe between its workers, so one that dies half way through a message hangs
the rest, and it cannot be stopped without waiting. Here each worker has a pipe of its own.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import TypeVar, cast

from model.errors import MachineError

R = TypeVar("R")


class Pool:
    def __init__(self, size: int) -> None:
        # Forking saves importing everything again, but is safe only without other threads.
        forkable = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if forkable else multiprocessing.get_context("spawn")
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        for _ in range(size):
            ours, theirs = context.Pipe()
            with theirs:  # held by the worker alone, so that its death ends the pipe
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            self._processes.append(process)
            self._idle.put(ours)
        self._couriers = ThreadPoolExecutor(size)

    def submit(self, call: Callable[[], R]) -> Future[R]:
        # Pickled now: a courier would do it while this thread fills a film's memos.
        return cast("Future[R]", self._couriers.submit(self._carry, pickle.dumps(call)))

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        self._couriers.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    def _carry(self, task: bytes) -> object:
        worker = self._idle.get()
        try:
            worker.send_bytes(task)
            reply = worker.recv_bytes()
        except (EOFError, OSError):
            raise MachineError(
                "a worker process died, perhaps for lack of memory; finished work is cached, "
                "so run this again, with fewer --jobs if it recurs"
            ) from None
        finally:
            self._idle.put(worker)
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result


def _serve(parent: Connection) -> None:
    # Frames make millions of tuples and no cycles; collecting at the usual rate only rescans them.
    gc.freeze()
    gc.set_threshold(100_000)
    sys.setswitchinterval(0.0005)  # or the encoder's thread waits a frame's time for its turn
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()
    try:
        while True:
            parent.send_bytes(_perform(parent.recv_bytes()))
            gc.collect(1)  # the task's cycles: PyAV's filter graphs hold megabytes each
    except (EOFError, OSError):
        return  # the parent has gone


def _perform(task: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(task)(), None))
    except Exception as error:
        where = f"In a worker:\n{traceback.format_exc()}"
        error.add_note(where)
        try:
            reply = pickle.dumps((None, error))
            pickle.loads(reply)
        except Exception:
            reply = pickle.dumps((None, RuntimeError(where)))
        return reply


def _leave_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
