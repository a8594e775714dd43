"""A thread for slow work, so that no screen waits for a ruling or an LLM."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """Does one job at a time. Unlike a pool's, its thread does not keep the program from ending.

    When no job is waiting it calls `idle`, which returns the seconds until it is to be called again.
    """

    def __init__(self, idle: Callable[[], float | None] = lambda: None) -> None:
        self._idle = idle
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    async def do(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.submit(work))

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def job() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._jobs.put(job)
        return future

    def stop(self) -> None:
        """End after the jobs that are waiting."""
        self._jobs.put(None)

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=self._idle() if self._jobs.empty() else None)
            except Empty:
                continue
            if job is None:
                return
            job()
