"""The clock of a cooperative game. It runs only while the table waits for the players."""

from collections.abc import Callable


class TeamClock:
    def __init__(self, allowed: float, used: float, time: Callable[[], float]) -> None:
        self._allowed = allowed
        self._left = allowed - used
        self._time = time
        self.deadline: float | None = None

    @property
    def left(self) -> float:
        return max(self._left if self.deadline is None else self.deadline - self._time(), 0)

    @property
    def used(self) -> float:
        return self._allowed - self.left

    def run(self) -> None:
        self.deadline = self._time() + self.left

    def stop(self) -> None:
        self._left, self.deadline = self.left, None
