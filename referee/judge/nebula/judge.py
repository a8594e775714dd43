"""The Nebula judge: it turns a move into claims, hears the sources on each, and weighs what they say."""

import threading
from contextlib import suppress
from functools import lru_cache

from referee.errors import Unavailable
from referee.judge.nebula import house_rules, reasons, vocabulary
from referee.judge.nebula.clues import strengths
from referee.judge.nebula.clues.border import border_clues
from referee.judge.nebula.clues.pairs import pair_clues
from referee.judge.nebula.themes import Theme, read_theme
from referee.judge.nebula.word_facts import Sources
from referee.judge.questions import Claim, Operation, Question
from referee.judge.ruling import Finding, Opinion
from referee.judge.verdict import tilt
from referee.knowledge import embeddings
from referee.knowledge.lexicon import lexicon
from referee.knowledge.networks import clue_weights
from referee.knowledge.requirements import REQUIREMENTS
from referee.knowledge.spaces import find_space
from referee.words.slurs import is_slur

# The clue weights are trained on even odds. But most terms hold, since one bad term is enough to spoil a move,
# and most words belong in a Space, above all those that come up in a move.
_ODDS_OF_HOLDING = 4.0
_ODDS_OF_FITTING = 2.0
_ODDS_OF_FITTING_IN_A_MOVE = 16.0
# A move's advice does not dwell on the Space when its words fit as plainly as this.
_PLAINLY_FITS = 0.9
# A claim about a word that no source knows stays a close call.
_UNKNOWN_WORD = (0.42, 0.65)
# So does a term of a word with no entry, if only the embeddings speak for it: they know rare words poorly.
_HUNCH = 0.75
# No source is beyond doubt; only the table is.
_MOST_CERTAIN = 0.995


class NebulaJudge:
    """Gives opinions on the claims of a move, to any thread. It loads `sources`, or the usual ones, at need."""

    def __init__(self, sources: Sources | None = None) -> None:
        self._sources = sources
        self._gathering = threading.Lock()
        self._theme = lru_cache(maxsize=256)(self._read_theme)

    def prepare(self) -> Sources:
        """Fetches and builds what is missing, showing progress. What cannot be had is named once, and done without."""
        with self._gathering:
            self._sources = self._sources or Sources.gather()
            return self._sources

    def warm(self) -> None:
        """Loads whatever is slow and already on the disk, in silence."""
        if self._sources or all(requirement.ready() for requirement in REQUIREMENTS):
            self.hear(Question("sunder", "tree", ("leaf", "trunk")))
            if embeddings.MODEL.on_disk():
                with suppress(Unavailable):  # The first ruling that needs the model says so.
                    embeddings.encode(["tree"])

    def hear(self, question: Question) -> tuple[Opinion, ...]:
        """An opinion on each of the question's claims, and one more if it uses several broader kinds."""
        sources = self.prepare()
        if sources.vectors:
            sources.vectors.learn([question.word, *question.terms])
        opinions = [self._opinion(claim, question.operation) for claim in question.claims()]
        if opinions and opinions[0].claim.relation == "holds":
            opinions += filter(None, [house_rules.too_many_kinds(sources, question)])
        return tuple(opinions)

    def words_of_space(self, space_text: str) -> list[str]:
        """At least 40 words to deal in any Space, the best first."""
        space = find_space(space_text)
        words = [word for word in space.words if vocabulary.is_concrete(lexicon(), word)] if space else []
        if len(words) < vocabulary.ENOUGH_WORDS:
            listed = {self.prepare().word(word).key for word in words}
            more = vocabulary.words_of_theme(self.prepare(), self._theme(space_text))
            words += [word for word in more if self.prepare().word(word).key not in listed]
        return words

    def is_playable(self, word: str) -> bool:
        return vocabulary.is_playable(self.prepare(), word)

    def spelling_suggestion(self, word: str) -> str | None:
        return vocabulary.spelling_suggestion(self.prepare(), word)

    def better_terms(self, operation: Operation, word: str) -> list[str]:
        return vocabulary.better_terms(self.prepare(), operation, word)

    def likely_terms(self, word: str) -> list[str]:
        return vocabulary.likely_terms(self.prepare(), word)

    def broader_kinds(self, word: str) -> set[str]:
        return set(self.prepare().word(word).kinds)

    def _read_theme(self, text: str) -> Theme:
        return read_theme(self.prepare(), text)

    def _opinion(self, claim: Claim, operation: Operation) -> Opinion:
        sources = self.prepare()
        if opinion := house_rules.ruled_out(sources, claim):
            return opinion
        is_border = claim.relation == "fits"
        chance, findings = self._weigh_border(claim, operation) if is_border else self._weigh_pair(claim)
        words = (claim.word,) if is_border else (claim.word, claim.other)
        if unknown := [word for word in words if not sources.word(word).is_known]:
            chance = min(max(chance, _UNKNOWN_WORD[0]), _UNKNOWN_WORD[1])
            findings = tuple(map(self._unknown_word, unknown))
        chance = min(max(chance, 1 - _MOST_CERTAIN), _MOST_CERTAIN)
        return Opinion(claim, chance, tuple(finding for finding in findings if not is_slur(finding.text)))

    def _weigh_pair(self, claim: Claim) -> tuple[float, tuple[Finding, ...]]:
        sources = self.prepare()
        word, term = sources.word(claim.word), sources.word(claim.other)
        clues = pair_clues(word, term)
        chance = clue_weights(claim.relation).weigh(strengths(clues))
        if claim.relation == "holds":
            chance = min(tilt(chance, _ODDS_OF_HOLDING), house_rules.ceiling(word, term))
        findings = reasons.pair_reasons(sources, claim, clues, chance)
        is_hunch = findings[0].source in ("embeddings", "network") and not sources.word(claim.word).entries
        return min(chance, _HUNCH) if is_hunch and claim.relation == "holds" else chance, findings

    def _weigh_border(self, claim: Claim, operation: Operation) -> tuple[float, tuple[Finding, ...]]:
        theme = self._theme(claim.other)
        clues = border_clues(self.prepare().word(claim.word), theme)
        chance = clue_weights("fits").weigh(strengths(clues))
        chance = tilt(chance, _ODDS_OF_FITTING if operation == "fit" else _ODDS_OF_FITTING_IN_A_MOVE)
        if operation != "fit" and chance >= _PLAINLY_FITS:
            return chance, ()
        return chance, reasons.border_reasons(claim, theme, clues, chance)

    def _unknown_word(self, word: str) -> Finding:
        suggestion = vocabulary.spelling_suggestion(self.prepare(), word)
        question = f" Did you mean “{suggestion}”?" if suggestion else ""
        return Finding("spelling", f"None of the referee's dictionaries knows “{word}”.{question}")
