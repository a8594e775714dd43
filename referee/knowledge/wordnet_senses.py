"""One sense of a word, as our index of WordNet keeps it."""

from msgspec import Struct

Ids = tuple[int, ...]
Words = tuple[str, ...]


class Sense(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """A synset. `category` is its lexicographer file, such as "noun.animal". Ids are read with `WordNet.sense`."""

    id: int
    words: Words
    definition: str
    category: str
    broader: Ids
    narrower: Ids
    parts: Ids
    wholes: Ids
    similar: Ids
    opposites: Ids
    derived: Words

    @property
    def name(self) -> str:
        return self.words[0]

    @property
    def is_noun(self) -> bool:
        return self.category.startswith("noun")
