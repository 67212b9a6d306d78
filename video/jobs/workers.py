"""Shares tasks out between local processes and, if there is one, a cluster."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Generic, NamedTuple, Protocol

from model.errors import MachineError
from video.jobs.pool import Pool, R

MOST_DEFAULT_JOBS = 8  # each may load the voice, at about 500 MB
CHECK_EVERY_SECONDS = 5

Progress = Callable[[str, float, float], None]  # what is being done, how much of it is, and out of how much


class Task(NamedTuple, Generic[R]):
    call: Callable[[], R]  # must pickle
    cost: float
    portable: bool = False  # needs nothing from this machine's disk


class Cluster(Protocol):
    def submit(self, call: Callable[[], R]) -> Future[R]: ...

    def check(self) -> None: ...


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_JOBS)


class Workers:
    def __init__(self, jobs: int, progress: Progress, cluster: Cluster | None = None) -> None:
        self.jobs, self._progress, self._cluster = jobs, progress, cluster
        self._pool: Pool | None = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool = None

    def run(self, doing: str, tasks: Sequence[Task[R]]) -> Iterator[tuple[int, R]]:
        """Each task's place and result, as it finishes. The longest go first, so that none is left alone.

        Each run has new processes, so that what the voice and each chapter hold in memory never adds up.
        """
        done, total = 0.0, sum(task.cost for task in tasks)
        order = sorted(range(len(tasks)), key=lambda place: -tasks[place].cost)
        places = {self._submit(tasks[place]): place for place in order}
        if tasks:
            self._progress(doing, 0, total)
        while places:
            finished, _ = wait(places, CHECK_EVERY_SECONDS, FIRST_COMPLETED)
            if self._cluster and not finished:
                self._cluster.check()
            for future in finished:
                place = places.pop(future)
                yield place, self._result(future, tasks[place])
                done += tasks[place].cost
                self._progress(doing, done, total)
        self._stop()

    def _result(self, future: Future[R], task: Task[R]) -> R:
        lost = future.cancelled() or type(future.exception()).__module__.startswith(
            ("distributed", "concurrent")
        )
        if self._cluster and task.portable and lost:
            raise MachineError("the cluster gave up on a task; finished work is cached, so run this again")
        return future.result()

    def _submit(self, task: Task[R]) -> Future[R]:
        if self._cluster and task.portable:
            return self._cluster.submit(task.call)
        self._pool = self._pool or Pool(self.jobs)
        return self._pool.submit(task.call)
