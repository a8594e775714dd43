"""The teller's choices about the next scene: when, where, which paper and which pivot."""

import re
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from referee.cli.keyboard import Keyboard
from referee.cli.story.setup import ask_time, real_time
from referee.errors import BadInput
from referee.games.story.frames import frame
from referee.games.story.moves import Pivot, Setting
from referee.games.story.state import Frame, Story
from referee.games.storytime import StoryTime, read_time
from referee.text import phrase

_DATELINE = re.compile(r"(.{2,60}?):\s")


class Staging:
    """Nothing here is saved or spent until the scene is told."""

    def __init__(self, story: Story, keyboard: Keyboard) -> None:
        self.story = story
        self.setting = Setting(when=real_time()) if story.phase == "epilogue" else Setting()
        self._keyboard = keyboard
        self._left_unsaid = False

    def frame(self) -> Frame:
        return frame(self.story, self.setting)

    def question(self) -> str | None:
        """What is still to be chosen before the scene is told."""
        story, setting = self.story, self.setting
        if story.phase != "scenes" or story.game == "now" or setting.paper is not None:
            return None
        if story.game == "here":
            if setting.when or not story.scenes:
                return None
            ways = ["name a new moment"] * bool(story.blank_papers)
            ways += ["give the number of a paper to return to"] * any(paper.tokens for paper in story.papers)
            return f"when is your scene? {', or '.join(ways).capitalize()}."
        if not self._pivot:
            return "pick the pivot: type place (this place at any moment) or time (this moment in any place)."
        if self._left_unsaid or (setting.when if self._pivot == "place" else setting.where):
            return None
        asked = "in the same place, when" if self._pivot == "place" else "at the same moment, where"
        return f"{asked} is your scene? (Enter leaves it unsaid; /switch changes the pivot.)"

    def answer(self, text: str) -> None:
        """Take the answer to `question`."""
        if self.story.game == "here":
            self.open_or_return(text)
        elif not self._pivot:
            self.choose_pivot(text)
        elif text:
            self.locate(text)
        else:
            self._left_unsaid = True

    def open_or_return(self, text: str) -> None:
        self._only_in("here", "Only Here opens moments and returns to them.")
        paper = self._paper(text)
        self._choose(Setting(paper=paper) if paper is not None else Setting(when=self._time(text)))

    def return_to(self, text: str) -> None:
        self._only_in("here", "Only Here returns to a moment. In Here & Now, /develop a period.")
        self._choose(Setting(paper=self._named_paper(text)))

    def develop(self, text: str) -> None:
        self._only_in("here-and-now", "Only Here & Now has periods to develop.")
        self._choose(Setting(paper=0 if not text and len(self.story.papers) < 2 else self._named_paper(text)))

    def choose_pivot(self, text: str) -> None:
        self._only_in("here-and-now", "Only Here & Now has a pivot.")
        pivots: dict[str, Pivot] = {"place": "place", "p": "place", "time": "time", "t": "time", "moment": "time"}
        if not text and self._pivot:
            text = "time" if self._pivot == "place" else "place"
        pivot = pivots.get(text.lower().rpartition(" ")[2])
        if not pivot:
            raise BadInput("The pivot is of place or of time. Type one of those two words.")
        self._choose(Setting(pivot=pivot))

    def locate(self, text: str) -> None:
        """Say the one of when and where that the teller is free to choose."""
        if self.story.game == "here":
            self.open_or_return(text)
        elif self._pivot == "place" and self.setting.paper is None:
            self._choose(replace(self.setting, when=self._time(text)))
        else:
            self._choose(replace(self.setting, where=phrase(text, "place")))

    def assume(self, scene: str) -> None:
        """Choose for a piped scene that came with no choice: by a date that heads it ("1932: ..."), if one does."""
        if self.story.game == "here-and-now" and not self._pivot:
            self.choose_pivot("place")
        if (dated := _DATELINE.match(scene)) and self._pivot != "time":
            with suppress(BadInput):
                if read_time(dated[1], datetime.now(), self.story.moment).year is not None:
                    self.locate(dated[1])
        if self.story.game == "here" and self.question():
            still_open = [number for number, paper in enumerate(self.story.papers) if paper.tokens]
            unnamed = StoryTime(f"unnamed moment {len(self.story.papers) + 1}")
            self._choose(Setting(paper=still_open[-1]) if still_open else Setting(when=unnamed))
        self._left_unsaid = True

    @property
    def _pivot(self) -> Pivot | None:
        return self.setting.pivot or self.story.pivot

    def _choose(self, setting: Setting) -> None:
        if self.story.phase != "scenes":
            raise BadInput("The epilogue is set at the real time.")
        frame(self.story, setting)
        self.setting, self._left_unsaid = setting, False

    def _only_in(self, game: str, otherwise: str) -> None:
        if self.story.game != game:
            raise BadInput(otherwise)

    def _time(self, text: str) -> StoryTime:
        return ask_time(self._keyboard, text, self.story.moment)

    def _paper(self, text: str) -> int | None:
        """The paper that a digit names, or that has this moment on it. "The next day" is always a new one."""
        if number := re.fullmatch(r"(?:paper )?(\d)\.?", text.lower()):
            return int(number[1]) - 1
        with suppress(BadInput):
            meant = read_time(text, datetime.now(), self.story.moment).describe().casefold()
            moments = [paper.moment.describe().casefold() for paper in self.story.papers]
            return moments.index(meant) if meant in moments else None
        return None

    def _named_paper(self, text: str) -> int:
        paper = self._paper(text)
        if paper is None:
            raise BadInput("Give the number of one of the papers on the table.")
        return paper
