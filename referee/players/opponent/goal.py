"""A secret as something to plan for: the words that would make it up, and how far a sheet is from them."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from referee.players.opponent.web import Web

MOST_STARS = 60  # Each is one bit of an integer.
_DEPTH = 4
_OUT_OF_REACH = 6.0


class Goal:
    """What the planner aims for. `stars` hold for the secret. Of its broader `kinds`, a constellation may use one."""

    def __init__(self, web: Web, stars: Sequence[str], kinds: Collection[str], size: int) -> None:
        self.size = size
        self._web = web
        # All the kinds share one bit, so that they count once.
        self._bits = {star: 1 if star in kinds else 2 << number for number, star in enumerate(stars[:MOST_STARS])}
        marks = np.zeros(len(web.numbers), np.int64)
        for star, bit in self._bits.items():
            if star in web.numbers:
                marks[web.numbers[star]] = bit
        self._layers = [marks := web.one_sundering_back(marks) for _ in range(_DEPTH)]
        self._prices: dict[tuple[str, int], tuple[float, ...]] = {}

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

    def distance(self, words: Collection[str], pooled: int = 0) -> float:
        """About how many turns a sheet is from a constellation: 0 if it has one. `pooled` are a team's stars."""
        held = self.held(words) | pooled
        lacking = self.size - held.bit_count()
        if lacking <= 0:
            return 0.0
        prices = sorted(price for word in words for price in self.prices(word, held))
        return sum([*prices, *[_OUT_OF_REACH] * lacking][:lacking])

    def prices(self, word: str, held: int) -> tuple[float, ...]:
        """The turns that it takes to sunder a first, a second and a third new star out of a word."""
        if (word, held) not in self._prices:
            number = self._web.numbers.get(word)
            counts = [0 if number is None else (int(layer[number]) & ~held).bit_count() for layer in self._layers]
            first, second, third = (
                next((float(depth) for depth, count in enumerate(counts, 1) if count >= wanted), _OUT_OF_REACH)
                for wanted in (1, 2, 3)
            )
            if word in self._bits:  # Sundering a star loses it, so only a second one is a gain.
                self._prices[word, held] = (second + (second > 1) * first,)
            else:
                self._prices[word, held] = (0.6, 0.6, third + 1) if second == 1 else (first, second, third + 1)
        return self._prices[word, held]

    def promise(self, word: str, held: int) -> float:
        """How good it is to gain this word; lower is better."""
        if self._bits.get(word, 0) & ~held:
            return 0.0
        prices = self.prices(word, held)
        return prices[0] + prices[-1] / 10
