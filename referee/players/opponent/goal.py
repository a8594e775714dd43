"""A secret as something to plan for: the words that would make it up, and how far a sheet is from them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

import numpy as np

from referee.players.opponent.web import Web, key_of

MOST_STARS = 60  # Each is one bit of an integer.
_DEPTH = 7
_OUT_OF_REACH = 8.0


class Goal:
    """What the planner aims for. `stars` hold for the secret. Of its broader `kinds`, a constellation may use one.

    `are_telling` says whether some stars point to the secret.
    """

    def __init__(
        self,
        web: Web,
        stars: Sequence[str],
        kinds: Collection[str],
        size: int,
        are_telling: Callable[[list[str]], bool],
    ) -> None:
        self.size = size
        self._web = web
        # All the kinds share one bit, so that they count once.
        self._bits = {
            star: 1 if key_of(star) in kinds else 2 << number for number, star in enumerate(stars[:MOST_STARS])
        }
        self._is_telling = cache(
            lambda held: are_telling([star for star, bit in self._bits.items() if bit & held & ~1])
        )
        self._completing = cache(self._completing_stars)
        marks = np.zeros(len(web.numbers), np.int64)
        for star, bit in self._bits.items():
            if star in web.numbers:
                marks[web.numbers[star]] = bit
        self._layers = web.within_reach(marks, _DEPTH)
        self.prices = cache(self._prices)
        self.promise = cache(self._promise)
        self.distance = cache(self._distance)

    def is_star(self, word: str) -> bool:
        return word in self._bits

    def stars_among(self, words: Iterable[str]) -> list[str]:
        """The stars that can be declared together, surest first."""
        among = set(words)
        chosen: dict[int, str] = {}
        for star, bit in self._bits.items():
            if star in among:
                chosen.setdefault(bit, star)
        return list(chosen.values())

    def held(self, words: Iterable[str]) -> int:
        held = 0
        for word in words:
            held |= self._bits.get(word, 0)
        return held

    def _distance(self, words: tuple[str, ...], pooled: int = 0) -> float:
        """About how many turns a sheet is from a constellation: 0 if it has one. `pooled` are a team's stars."""
        held = self.held(words) | pooled
        lacking = self.size - held.bit_count()
        completing = self._completing(held)
        if lacking <= 0 and completing is None:
            return 0.0
        prices = [*sorted([price for word in words for price in self.prices(word, held)]), *[_OUT_OF_REACH] * self.size]
        *first, last = prices[: max(lacking, 1)]
        if completing:
            last = max(last, min((self.prices(word, held | ~completing)[0] for word in words), default=_OUT_OF_REACH))
        return sum(first) + last

    def _completing_stars(self, held: int) -> int | None:
        """The stars that would make those held point to the secret, or None if they do already."""
        if held & ~1 and self._is_telling(held):
            return None
        with_them = held if held.bit_count() >= self.size - 1 else 0
        return sum({bit for bit in self._bits.values() if bit & ~held & ~1 and self._is_telling(with_them | bit)})

    def _prices(self, word: str, held: int) -> tuple[float, ...]:
        """The turns that it takes to get a first, a second and a third new star out of a word."""
        number = self._web.numbers.get(word)
        counts = [0 if number is None else (int(layer[number]) & ~held).bit_count() for layer in self._layers]
        first, second, third = (
            next((float(depth) for depth, count in enumerate(counts, 1) if count >= wanted), _OUT_OF_REACH)
            for wanted in (1, 2, 3)
        )
        if word in self._bits:  # Sundering a star loses it, so only a second one is a gain.
            return (second + (second > 1) * first,)
        return (0.6, 0.6, third + 1) if second == 1 else (first, second, third + 1)

    def _promise(self, word: str, held: int) -> float:
        """How good it is to gain this word; lower is better."""
        if self._bits.get(word, 0) & ~held:
            return 0.0
        prices = self.prices(word, held)
        return prices[0] + prices[-1] / 10
