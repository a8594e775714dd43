"""Where the three games differ most: what the next scene must do, given what its teller chose."""

from dataclasses import replace

from referee.errors import IllegalMove
from referee.games.story.moves import Pivot, Rule, Setting
from referee.games.story.state import Frame, Story, StoryGame
from referee.games.storytime import StoryTime


def rules_of(game: StoryGame, pivot: Pivot | None, opening: bool) -> tuple[Rule, ...]:
    """The rules that bind an ordinary scene."""
    if game == "here":
        return ("place", "realism") if opening else ("place", "link", "realism")
    return ("place" if game == "here-and-now" and pivot == "place" else "moment", "thread", "realism")


def frame(story: Story, setting: Setting) -> Frame:
    """Raises IllegalMove if the teller may not set a scene so."""
    if story.phase != "scenes":
        framed = _epilogue(story, setting)
    elif story.game == "now":
        framed = Frame(rules_of("now", None, not story.scenes), story.setup.moment, setting.where, story.threads)
    elif story.game == "here":
        framed = _here(story, setting)
    else:
        framed = _here_and_now(story, setting)
    return replace(framed, rules=tuple(rule for rule in framed.rules if rule not in story.checks_off))


def check_unwritten(story: Story, moment: StoryTime) -> None:
    """A moment goes on one paper only."""
    for number, paper in enumerate(story.papers, 1):
        if paper.moment.describe().casefold() == moment.describe().casefold():
            raise IllegalMove(f'"{moment.label}" is already on paper {number}.')


def _epilogue(story: Story, setting: Setting) -> Frame:
    if story.game == "now":
        first_place = story.scenes[0].frame.where if story.scenes else None
        return Frame(("realism",), setting.when, first_place, epilogue=True)
    if story.game == "here":
        return Frame(("place", "realism"), setting.when, story.place, epilogue=True)
    return Frame(("thread", "realism"), setting.when, None, story.threads, epilogue=True)


def _here(story: Story, setting: Setting) -> Frame:
    rules = rules_of("here", None, not story.scenes)
    if not story.scenes:
        if setting.when or setting.paper is not None:
            raise IllegalMove("The opening scene shows the place in the present, and uses no paper.")
        return Frame(rules, story.setup.moment, story.place)
    if setting.paper is not None:
        moment = _moment_on(story, setting.paper)
        if not story.papers[setting.paper].tokens:
            raise IllegalMove(f"Paper {setting.paper + 1} ({moment.label}) has no tokens left, so it is closed.")
        return Frame(rules, moment, story.place, paper=setting.paper)
    if not setting.when:
        raise IllegalMove("A scene opens a new moment or returns to one on a paper.")
    if not story.blank_papers:
        raise IllegalMove("No blank paper is left for a new moment. Return to a paper that has tokens.")
    check_unwritten(story, setting.when)
    return Frame(rules, setting.when, story.place, paper=len(story.papers))


def _here_and_now(story: Story, setting: Setting) -> Frame:
    if setting.paper is not None:
        moment = _moment_on(story, setting.paper)
        _check_token(story, "Developing a period")
        return Frame(("thread", "realism"), moment, setting.where, story.threads, paper=setting.paper)
    pivot = setting.pivot or story.pivot
    if not pivot:
        raise IllegalMove("The first scene picks a pivot: of place, or of time.")
    if story.pivot and pivot != story.pivot:
        _check_token(story, "Switching the pivot")
    when, where = (setting.when, story.place) if pivot == "place" else (story.moment, setting.where)
    return Frame(rules_of(story.game, pivot, not story.scenes), when, where, story.threads, pivot=pivot)


def _moment_on(story: Story, paper: int) -> StoryTime:
    if not 0 <= paper < len(story.papers):
        written = f"Choose from 1 to {len(story.papers)}." if story.papers else "No paper has a moment on it yet."
        raise IllegalMove(f"There is no paper {paper + 1}. {written}")
    return story.papers[paper].moment


def _check_token(story: Story, action: str) -> None:
    if not story.tokens[story.turn]:
        raise IllegalMove(f"{action} costs a token, and {story.teller.name} has none.")
