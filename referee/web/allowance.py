"""How often someone may do something."""

import time

_MOST_KNOWN = 2000


class Allowance:
    """Each key may go `burst` times at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left: dict[str, tuple[float, float]] = {}

    def left(self, key: str) -> float:
        left, since = self._left.get(key, (self._burst, 0))
        return min(self._burst, left + (time.monotonic() - since) * self._per_second)

    def spend(self, key: str) -> bool:
        """Whether there was a go left."""
        if (left := self.left(key)) < 1:
            return False
        self._left.pop(key, None)
        self._left[key] = (left - 1, time.monotonic())
        if len(self._left) > _MOST_KNOWN:
            del self._left[next(iter(self._left))]
        return True
