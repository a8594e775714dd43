"""Saying when and where a scene is set."""

import re

from referee.games.story.state import Frame
from referee.games.storytime import StoryTime


def say_time(time: StoryTime) -> str:
    """Say a moment. In the players' own words, with the date beside them if they do not show it ("the next day")."""
    typed = time.label.replace(",", "").lower()
    if time.year is None or str(abs(time.year)) in typed or re.search(r" ago\b|illion|thousand", typed):
        return time.label
    return time.describe() if time.label in time.describe() else f"{time.label} ({time.describe()})"


def caption(frame: Frame) -> str:
    parts = ["epilogue" if frame.epilogue else None, frame.where, say_time(frame.when) if frame.when else None]
    return "; ".join(part for part in parts if part)
