"""What the next scene must do, given what its teller chose."""

from dataclasses import replace

from referee.errors import IllegalMove
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Frame, Story
from referee.games.storytime import StoryTime


def frame(story: Story, setting: SceneSetting) -> Frame:
    """Where and when a scene is, and the rules that bind it. Raises IllegalMove if it may not be set so."""
    if story.phase != "scenes":
        framed = _epilogue(story, setting)
    elif story.rulebook.returns_to_moments:
        framed = _on_a_paper(story, setting)
    elif story.rulebook.has_periods and setting.paper is not None:
        framed = _in_a_period(story, setting, setting.paper)
    else:
        framed = _on_the_pivot(story, setting)
    return replace(framed, rules=tuple(rule for rule in framed.rules if rule not in story.checks_off))


def check_unwritten(story: Story, moment: StoryTime) -> None:
    """A moment goes on one paper only."""
    if (number := story.paper_with(moment)) is not None:
        raise IllegalMove(f'"{moment.label}" is already on paper {number + 1}.')


def _epilogue(story: Story, setting: SceneSetting) -> Frame:
    rules = story.rulebook.epilogue_rules
    places = {"the first place": story.scenes[0].frame.where if story.scenes else None, "the same place": story.place}
    threads = story.threads if "thread" in rules else ()
    return Frame(rules, setting.when, places.get(story.rulebook.epilogue_place), threads, epilogue=True)


def _on_a_paper(story: Story, setting: SceneSetting) -> Frame:
    rules = story.rulebook.rules(None, not story.scenes)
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


def _in_a_period(story: Story, setting: SceneSetting, paper: int) -> Frame:
    moment = _moment_on(story, paper)
    _check_token(story, "Developing a period")
    return Frame(("thread", "realism"), moment, setting.where, story.threads, paper=paper)


def _on_the_pivot(story: Story, setting: SceneSetting) -> Frame:
    chosen = None if story.rulebook.pivot else setting.pivot or story.pivot
    if not (pivot := story.rulebook.pivot or chosen):
        raise IllegalMove("The first scene picks a pivot: of place, or of time.")
    if story.pivot and pivot != story.pivot:
        _check_token(story, "Switching the pivot")
    when, where = (setting.when, story.place) if pivot == "place" else (story.moment, setting.where)
    return Frame(story.rulebook.rules(pivot, not story.scenes), when, where, story.threads, pivot=chosen)


def _moment_on(story: Story, paper: int) -> StoryTime:
    if not 0 <= paper < len(story.papers):
        written = f"Choose from 1 to {len(story.papers)}." if story.papers else "No paper has a moment on it yet."
        raise IllegalMove(f"There is no paper {paper + 1}. {written}")
    return story.papers[paper].moment


def _check_token(story: Story, action: str) -> None:
    if not story.tokens[story.turn]:
        raise IllegalMove(f"{action} costs a token, and {story.teller.name} has none.")
