"""The continuity referee: checks a scene of Now, Here or Here & Now, with no LLM."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from referee.errors import StillDownloading, Unavailable
from referee.judge.scenes import RULES, Rule, SceneQuestion, SceneRuling
from referee.judge.story.links import LINKED, plainly_linked, recalled, suspect_link
from referee.judge.story.narration import suspect_words
from referee.judge.story.repeated_places import repeated_place_note
from referee.judge.story.scene_time import setting, years_of
from referee.judge.story.suspicion import Suspicion
from referee.judge.story.threads import suspect_thread
from referee.judge.story.two_places import two_places_note
from referee.knowledge import embeddings
from referee.knowledge.cross_encoder import CROSS_ENCODER, read_scene, statement
from referee.knowledge.language import is_english
from referee.knowledge.lexicon import lexicon
from referee.knowledge.torch_models import lack_of_torch, usable_folder
from referee.knowledge.wordnet import wordnet
from referee.text import as_it_stands, visible

log = logging.getLogger(__name__)


class StoryJudge:
    """Checks scenes. It is cheap to make: sources are loaded when first needed, or by `warm`."""

    def __init__(self) -> None:
        self._lacking: dict[str, str] = {}  # Sources that failed once are not tried for every scene.
        self._awaited: str | None = None  # What is said of a model that this scene had to do without.

    def prepare(self) -> None:
        """Fetch and index what is missing. What cannot be had is warned of, and its rules go unchecked."""
        sources: dict[str, Callable[[], object]] = {
            "cross-encoder": lambda: usable_folder(CROSS_ENCODER),
            "embeddings": lambda: lack_of_torch() or embeddings.MODEL.folder(),
            "wordnet": wordnet,
            "lexicon": lexicon,
        }
        for name, fetch in sources.items():
            with self._trying(name):
                fetch()

    def warm(self) -> None:
        """Load the models, once any download of them has ended. Any thread may do so, and nothing is printed."""
        if CROSS_ENCODER.once_arrived():
            _rehearse()

    def check(self, question: SceneQuestion) -> SceneRuling:
        rules = [rule for rule in RULES if rule in question.rules]
        self._awaited = None
        found = self.suspicions(replace(question, text=visible(question.text)))
        raised = [found[rule].flag for rule in rules if rule in found and found[rule].is_raised]
        flags = [replace(flag, quote=as_it_stands(flag.quote, question.text)) for flag in raised]
        notes = (note(question.text, question.simultaneous) for note in (repeated_place_note, two_places_note))
        unchecked = tuple(rule for rule in rules if rule not in found)
        return SceneRuling(tuple(flags), unchecked, tuple(filter(None, (*notes, self._awaited))))

    def suspicions(self, question: SceneQuestion) -> dict[Rule, Suspicion]:
        """The evidence against each rule that can be checked, before any threshold."""
        found: dict[Rule, Suspicion] = {}
        if not question.text.strip() or not is_english(question.text):
            return found
        earlier: list[str] = []
        if "link" in question.rules and question.earlier:
            if plainly_linked(question):
                found["link"] = LINKED
            elif "embeddings" not in self._lacking:
                with self._trying("embeddings"):
                    earlier = recalled(question)
        if "cross-encoder" not in self._lacking:
            with self._trying("cross-encoder"):
                found |= self._read(question, earlier)
        return found

    def _read(self, question: SceneQuestion, earlier: list[str]) -> dict[Rule, Suspicion]:
        """The model knows a statement in the manner of Now and one in that of Here, so some scenes are read twice."""
        year = years_of(setting(question.moment))
        threads = question.threads if "thread" in question.rules else ()
        place = question.place if "place" in question.rules else None
        found: dict[Rule, Suspicion] = {}
        reading = None
        if threads or "moment" in question.rules:
            reading = read_scene(question.text, statement(year, threads=threads))
            if threads:
                found["thread"] = suspect_thread(question.text, threads, reading.mention)
            if "moment" in question.rules:
                found["moment"] = suspect_words("moment", question, reading)
        if place or earlier:
            reading = read_scene(question.text, statement(year, question.place, earlier=earlier))
            if place:
                found["place"] = suspect_words("place", question, reading)
            if earlier:
                found["link"] = suspect_link(question, reading.mention)
        if "realism" in question.rules:
            found["realism"] = suspect_words("realism", question, reading or read_scene(question.text, statement(year)))
        return found

    @contextmanager
    def _trying(self, source: str) -> Iterator[None]:
        try:
            yield
        except StillDownloading as error:
            self._awaited = str(error)
        except Unavailable as error:
            if str(error) not in self._lacking.values():
                log.warning("%s", error)
            self._lacking[source] = str(error)


def _rehearse() -> None:
    # The first check meets the same error and reports it, where this thread would write over the players' typing.
    with suppress(Exception):
        read_scene("The kettle sings.", statement(None))
        is_english("Kettles sing merrily, doors shut, nobody stirs yet.")
        if embeddings.MODEL.once_arrived():
            embeddings.run_model(["The kettle sings."])
