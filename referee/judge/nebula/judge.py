"""The Nebula judge: it turns a move into claims, hears the sources on each, and weighs what they say."""

import threading
from functools import lru_cache

from referee.judge.nebula import declarations, house_rules, vocabulary
from referee.judge.nebula.clues.border import entry_at_home, is_out_of_place
from referee.judge.nebula.guesses import guesses
from referee.judge.nebula.one_sense import in_one_sense
from referee.judge.nebula.themes import Theme, read_theme
from referee.judge.nebula.weighing import weigh_border, weigh_pair
from referee.judge.nebula.word_facts import Sources
from referee.judge.questions import Claim, Operation, Question
from referee.judge.ruling import Opinion
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import Entry
from referee.knowledge.spaces import find_space


class NebulaJudge:
    """Gives opinions on the claims of a move, to any thread. It loads `sources`, or the usual ones, at need."""

    def __init__(self, sources: Sources | None = None) -> None:
        self._sources = sources
        self._gathering = threading.Lock()
        self._theme = lru_cache(maxsize=256)(self._read_theme)
        self.words_of_space = lru_cache(maxsize=256)(self._words_of_space)

    def prepare(self) -> Sources:
        """Fetches and builds what is missing, showing progress. What cannot be had is named once, and done without."""
        with self._gathering:
            self._sources = self._sources or Sources.gather()
            return self._sources

    def warm(self) -> None:
        """Loads whatever is slow, in silence, once the judge has been prepared."""
        if self._sources:
            self.hear(Question("sunder", "tree", ("leaf", "trunk")))

    def hear(self, question: Question) -> tuple[Opinion, ...]:
        """An opinion on each of the question's claims, and on whatever is wrong with its words taken together."""
        sources = self.prepare()
        if sources.vectors:
            typed = [question.word, *question.terms]
            sources.vectors.learn([word for word in typed if sources.word(word).is_rare], fetch=True)
        theme = self._theme(question.space) if question.space else None
        word = sources.word(question.word)
        pairs = [claim for claim in question.claims() if claim.relation != "fits"]
        opinions: list[Opinion | None] = []
        if pairs and pairs[0].relation == "holds":
            word, held = in_one_sense(word, question, theme)
            checks = (house_rules.too_many_kinds, house_rules.one_word_twice, house_rules.made_up)
            opinions += [*held, *(check(word, question) for check in checks)]
            if question.operation == "constellation" and all(opinion.probability >= 0.5 for opinion in held):
                opinions.insert(0, declarations.as_a_whole(word, question, theme))
        else:
            opinions += [weigh_pair(claim, word) for claim in pairs]
        for claim in question.claims()[len(pairs) :] if theme else ():
            assert theme
            new_word = word if claim.word == question.word else word.term(claim.word)
            opinions.append(weigh_border(claim, new_word, theme, in_a_move=question.operation != "fit"))
        return tuple(filter(None, opinions))

    def entry_at_home(self, word: str, space: str) -> Entry | None:
        return entry_at_home(self.prepare().word(word), self._theme(space))

    def guesses_ahead(self, secret: str, terms: tuple[str, ...], space: str) -> int:
        word = self.prepare().word(secret).as_in(self.entry_at_home(secret, space))
        return guesses(word, [word.term(term) for term in terms], self._theme(space)).ahead

    def hallmarks(self, word: str, space: str) -> tuple[str, ...]:
        return vocabulary.hallmarks(self.prepare().word(word).as_in(self.entry_at_home(word, space)))

    def is_out_of_place(self, entry: Entry, space: str) -> bool:
        return is_out_of_place(entry, self._theme(space))

    def is_rich(self, word: str, space: str) -> bool:
        return vocabulary.is_rich(lexicon(), self.entry_at_home(word, space), self._theme(space))

    def is_listed(self, word: str) -> bool:
        sources = self.prepare()
        return word in sources.lexicon or bool(sources.wordnet and word in sources.wordnet)

    def chance_of_fitting(self, word: str, entry: Entry | None, space: str) -> float:
        meaning = self.prepare().word(word).as_in(entry)
        return weigh_border(Claim("fits", word, space), meaning, self._theme(space), in_a_move=False).probability

    def _words_of_space(self, space_text: str) -> list[str]:
        """At least 40 words to deal in any Space, the best first."""
        space = find_space(space_text)
        words = list(space.words) if space else []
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
