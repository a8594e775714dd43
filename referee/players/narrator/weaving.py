"""What ties a scene to its story: a thread, and an echo of another scene. Each is a strand: facts and slots."""

from dataclasses import replace

from referee.games.story.state import Frame, Told
from referee.players.narrator.circumstances import Circumstances, year_of
from referee.players.narrator.elements import elements_of
from referee.players.narrator.motifs import Motif, read_motif
from referee.players.narrator.page import Page, has_motif, person_in
from referee.words.slurs import is_slur

_LIFETIME = 60  # Years after which a thing from another scene is a relic.
_BY_PERSON = 0.3  # The share of links to the co-narrator's own scenes that go by a person and not by a thing.


def thread_of(page: Page, frame: Frame) -> Circumstances | None:
    """One of the threads, by preference one that can exist by then and that the last scene left out."""
    motifs = [read_motif(thread) for thread in frame.threads if not is_slur(thread)]
    if not motifs:
        return None
    year, begun = year_of(frame.when), year_of(page.story.setup.moment)
    last = page.story.scenes[-1].text.lower() if page.story.scenes else ""
    page.rng.shuffle(motifs)
    return min(motifs, key=lambda motif: (not motif.exists_in(year, begun), motif.bare in last)).at(year, begun)


def echo_of(page: Page, frame: Frame) -> Circumstances | None:
    """Something from a human's latest scene that nobody has taken up yet."""
    story = page.story
    for back, told in enumerate(reversed(story.scenes[-len(story.seats) :])):
        if not story.seats[told.seat].is_ai:
            since = " ".join(later.text for later in story.scenes[len(story.scenes) - back :])
            if echo := _thing_from(told, page, frame, but_not=since):
                return echo
    return None


def link_of(page: Page, frame: Frame) -> Circumstances | None:
    """A thing from any earlier scene, or one of the co-narrator's own people. Scenes of the same moment come first."""
    story = page.story
    shuffled = page.rng.sample(story.scenes, len(story.scenes))
    for told in sorted(shuffled, key=lambda told: (told.frame.when != frame.when, story.seats[told.seat].is_ai)):
        person = person_in(told.text) if story.seats[told.seat].is_ai else None
        thing = _thing_from(told, page, frame)
        relation = _relation(told.frame, frame)
        if person and relation != "elsewhere" and (not thing or page.rng.random() < _BY_PERSON):
            return Circumstances(year_of(frame.when), frozenset({"kin", relation}), {"other": person[1]})
        if thing:
            return thing
    return None


def woven(page: Page, beat: str, circumstances: Circumstances, strands: list[Circumstances]) -> str:
    """A new person's scene. If the beat is built around the first strand, only the others need a sentence."""
    circumstances = page.cast(beat, circumstances)
    if has_motif(beat):
        circumstances, strands = circumstances.having(**strands[0].slots), strands[1:]
    return page.compose(beat, circumstances, [weave(page, circumstances, strand) for strand in strands], introduce=True)


def weave(page: Page, circumstances: Circumstances, strand: Circumstances | None) -> str:
    """A sentence that works the thread, the echo or the link into the scene."""
    if strand is None:
        return ""
    both = circumstances | strand
    if any(not page.has_used(echo.text) for echo in page.ranked("echoes", both)):
        return page.line("echoes", both)
    return page.line("motifs", both) or page.line("echoes", both)


def _thing_from(told: Told, page: Page, frame: Frame, but_not: str = "") -> Circumstances | None:
    found = elements_of(told, page.story, " ".join([but_not, frame.where or "", *frame.threads]))

    def staleness(motif: Motif) -> float:
        return page.heard.count(motif.head) + found.index(motif) / 2 + page.rng.random()

    if not found:
        return None
    motif = min(found, key=staleness)
    echo = motif.at(year_of(frame.when), year_of(told.frame.when)).having("echo", _relation(told.frame, frame))
    # A thing that is only talked about would hardly be heard as an echo.
    return replace(echo, facts=echo.facts - {"topic"})


def _relation(source: Frame, frame: Frame) -> str:
    """How the new scene stands to the one that it echoes."""
    if source.where != frame.where or frame.where is None:
        return "elsewhere"
    if source.when == frame.when:
        return "meanwhile"
    years = year_of(frame.when) - year_of(source.when)
    if years == 0:
        return "elsewhere"
    return "earlier" if years < 0 else "later" if years < _LIFETIME else "long-after"
