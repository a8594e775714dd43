"""A scene at the story's moment in another town: every turn of Now, and a pivot of time."""

from random import Random

from referee.games.story.state import Frame, Story
from referee.players.narrator.atlas import Town, say_hour, towns, zone_in
from referee.players.narrator.circumstances import Circumstances, circumstances_at, kind_of_place, year_of
from referee.players.narrator.material import Passage, find_term
from referee.players.narrator.page import Page, sentences
from referee.players.narrator.weaving import echo_of, thread_of, woven

_TOWNS_TRIED = 12


def tell_elsewhere(page: Page, frame: Frame) -> tuple[str, str]:
    """The text of the scene, and where it is set."""
    strands = [strand for strand in (thread_of(page, frame), echo_of(page, frame)) if strand]
    page.rng.shuffle(strands)
    town, circumstances, vignette = _choose(page, frame, strands)
    kind = kind_of_place(vignette.label)[0]
    circumstances = circumstances.having(*(kind.tags if kind else ()))
    text = woven(page, vignette.text, circumstances, strands)
    if page.story.scenes and len(sentences(text)) < page.rng.choice((2, 2, 3, 3, 4)) and "{hour}" not in vignette.text:
        text = f"{page.line('hours', circumstances)} {text}".strip()
    return text, f"{vignette.label}, {town.name}"


def _choose(page: Page, frame: Frame, strands: list[Circumstances]) -> tuple[Town, Circumstances, Passage]:
    """The first new town that has an unused vignette for its hour."""
    options = []
    greenwich = _greenwich_hour(page.story, frame)
    for town in _new_towns(page, year_of(frame.when))[:_TOWNS_TRIED]:
        circumstances = _local_stage(frame, town, greenwich)
        vignette = page.opening("vignettes", circumstances, strands)
        options.append((town, circumstances, vignette))
        if not page.has_used(vignette.text):
            return options[-1]
    return options[0]


def _new_towns(page: Page, year: int) -> list[Town]:
    """Unvisited ones first, and of those the ones that stand in that year, among people not lately seen."""
    story = page.story
    visited = " ".join([page.heard, story.setup.place or "", *(told.frame.where or "" for told in story.scenes)])
    lately = " ".join(told.frame.where or "" for told in story.scenes[-6:])
    peoples = {town.facts[0] for town in towns() if town.name in lately}
    shuffled = page.rng.sample(towns(), len(towns()))
    unvisited = [town for town in shuffled if not find_term(town.name, visited)]
    return sorted(unvisited or shuffled, key=lambda town: (year < town.since, town.facts[0] in peoples))


def _local_stage(frame: Frame, town: Town, greenwich: int | None) -> Circumstances:
    hour = _hour_at_first(frame) if greenwich is None else (greenwich + town.zone) % 24
    circumstances = circumstances_at(frame.when, hour, town.latitude).having(hour=say_hour(hour))
    founded = ("town", *town.facts) if circumstances.year >= town.since else town.facts[1:]
    return circumstances.having("abroad", *founded, place=town.name_in(circumstances.year), town=town.name)


def _greenwich_hour(story: Story, frame: Frame) -> int | None:
    """None if no scene has shown the moment yet: its hour is then that of this scene's place."""
    first = next((told for told in story.scenes if told.frame.when == frame.when), None)
    if first is None:
        return None
    zone = zone_in(f"{first.frame.where or ''}. {first.text}")
    return _hour_at_first(frame) - (zone or 0)


def _hour_at_first(frame: Frame) -> int:
    """A moment with no hour is given one, the same in every scene."""
    if frame.when and frame.when.hour is not None:
        return frame.when.hour
    return Random(frame.when.label if frame.when else "").randint(9, 16)
