"""Story time: moments as people say them, from billions of years ago to the far future."""

from referee.games.storytime.reading import read_time
from referee.games.storytime.value import AmbiguousDate, StoryTime

__all__ = ["AmbiguousDate", "StoryTime", "read_time"]
