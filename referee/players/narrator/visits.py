"""A scene in a given place at a given moment: every turn of Here, a pivot of place, a period and an epilogue."""

from itertools import pairwise

from referee.games.story.state import Frame, Story, Told
from referee.players.narrator.atlas import town_in
from referee.players.narrator.circumstances import Circumstances, circumstances_at, in_place
from referee.players.narrator.material import mark, passages
from referee.players.narrator.page import Page, fill, person_in, sentences, sex_in, starring
from referee.players.narrator.weaving import echo_of, link_of, thread_of, weave, woven

_MOST_SEQUELS = 2


def tell_visit(page: Page, frame: Frame) -> str:
    """Goes on with the person whom this moment has already shown, or else brings in a new one."""
    circumstances = circumstances_of(page.story, frame)
    strands = [strand for strand in (thread_of(page, frame), echo_of(page, frame)) if strand]
    if resumed := _resume(page, frame, circumstances):
        beat, circumstances = resumed
        text = page.compose(beat, circumstances, [weave(page, circumstances, strand) for strand in strands])
        return _with_detail(page, circumstances, text, wanted=2)
    if not strands and "link" in frame.rules and (link := link_of(page, frame)):
        strands = [link]
    beat = page.opening("arcs", circumstances, strands).text
    return _with_detail(page, circumstances, woven(page, beat, circumstances, strands), wanted=4)


def tell_epilogue(page: Page, frame: Frame) -> str:
    town = town_in(frame.where or "")
    circumstances = circumstances_of(page.story, frame).having(
        page.story.rulebook.name, "closing", place=town.name if town else "the first place"
    )
    strand = thread_of(page, frame) or link_of(page, frame)
    line = page.line("motifs", circumstances | strand) if strand else ""
    return " ".join(fill(page.ranked("epilogues", circumstances)[0].text, circumstances.having(line=line)).split())


def circumstances_of(story: Story, frame: Frame) -> Circumstances:
    place = frame.where or _implied_place(story, frame)
    town = town_in(place)
    circumstances = circumstances_at(frame.when, frame.when.hour if frame.when else None, town.latitude if town else 45)
    if town and circumstances.year >= town.since:
        circumstances = circumstances.having(town.facts[0])
    return in_place(circumstances, place)


def _implied_place(story: Story, frame: Frame) -> str:
    """A pivot of place may hold on to a place that was never named, except in the scene that went there."""
    moves = [told.text for told in story.scenes if told.frame.pivot == "time"]
    return "".join(sentences(moves[-1])[:1]) if moves and frame.pivot == "place" else ""


def _with_detail(page: Page, circumstances: Circumstances, text: str, wanted: int) -> str:
    """A scene that has room opens with a look at the place."""
    return f"{page.line('details', circumstances)} {text}".strip() if len(sentences(text)) < wanted else text


def _resume(page: Page, frame: Frame, circumstances: Circumstances) -> tuple[str, Circumstances] | None:
    """The next beat for someone whom the co-narrator has shown at this moment, unless the table edited them out."""
    story = page.story
    here = [told for told in story.scenes if (told.frame.when, told.frame.where) == (frame.when, frame.where)]
    for told in reversed(here):
        if not story.seats[told.seat].is_ai:
            continue
        person = person_in(told.text)
        cast = starring(circumstances, *person) if person else circumstances
        beat = _next_beat(page, told) or (_sequel(page, told, cast) if len(here) <= _MOST_SEQUELS else None)
        if beat and sex_in(beat) in (None, person and person[0]):
            return beat, cast
    return None


def _next_beat(page: Page, told: Told) -> str | None:
    text = told.text.lower()
    steps = (step for arc in passages("arcs") for step in pairwise(arc.beats))
    return next((after for beat, after in steps if mark(beat) in text and not page.has_used(after)), None)


def _sequel(page: Page, told: Told, circumstances: Circumstances) -> str | None:
    """A vignette has no further beats, so it is given a cause or a consequence."""
    if not any(mark(vignette.text) in told.text.lower() for vignette in passages("vignettes")):
        return None
    return next(
        (sequel.text for sequel in page.ranked("sequels", circumstances) if not page.has_used(sequel.text)), None
    )
