"""The sentences that tie a scene to its story: the thread, and an echo of another scene."""

from referee.games.story.state import Frame, Told
from referee.knowledge.slurs import is_slur
from referee.players.narrator.motifs import Motif, elements, read_motif
from referee.players.narrator.page import Page
from referee.players.narrator.stage import Stage, year_of

_LIFETIME = 60  # Years after which a thing from another scene is a relic.


def with_thread(page: Page, threads: tuple[str, ...], stage: Stage) -> Stage | None:
    """The stage with one of the threads, by preference one that can be there and that the last scene left out."""
    motifs = [read_motif(thread) for thread in threads if not is_slur(thread)]
    if not motifs:
        return None
    begun = year_of(page.story.setup.moment)
    last = page.story.scenes[-1].text.lower() if page.story.scenes else ""
    page.rng.shuffle(motifs)
    return min(motifs, key=lambda motif: (not motif.exists_in(stage.year, begun), motif.bare in last)).on(stage, begun)


def thread_line(page: Page, frame: Frame, stage: Stage) -> str:
    threaded = with_thread(page, frame.threads, stage)
    return page.line("motifs", threaded) if threaded else ""


def echo_line(page: Page, frame: Frame, stage: Stage, but_not: str, needed: bool = False) -> str:
    """Takes up something from a human's scene since this teller's last, or from any scene if a link is `needed`."""
    story = page.story
    sources = [told for told in reversed(story.scenes[-len(story.seats) :]) if not story.seats[told.seat].is_ai]
    if needed:
        sources += reversed(story.scenes)
    for told in sources:
        found = elements(told.text, " ".join([but_not, frame.where or "", *frame.threads]))
        if not story.seats[told.seat].is_ai and not needed:
            found = [motif for motif in found if not _taken_up(motif, told, page)]
        for motif in sorted(found[:3], key=lambda motif: page.heard.count(motif.head) + page.rng.random()):
            echoed = motif.on(stage, year_of(told.frame.when)).having(_relation(told.frame, frame))
            if line := page.line("echoes", echoed) or page.line("motifs", echoed):
                return line
    return ""


def _taken_up(motif: Motif, source: Told, page: Page) -> bool:
    scenes = page.story.scenes
    return any(motif.bare in told.text for told in scenes[scenes.index(source) + 1 :])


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
