"""The thread rule. Word forms and synonyms find the thread's words, and the cross-encoder hears their sense."""

from collections.abc import Iterable, Sequence

from referee.judge.scenes import Flag
from referee.judge.story.scene_words import content_words, dictionary, forms, phrases
from referee.judge.story.suspicion import Suspicion
from referee.knowledge.lexicon import lexicon

# Logits by which exact knowledge speaks for a mention.
_OWN_WORDS = 1.0
_SYNONYM = 2.0


def suspect_thread(text: str, threads: Sequence[str], mention: float) -> Suspicion:
    """How far a scene seems to lack its thread.

    `mention` is the cross-encoder's logit that one of the threads is there.
    """
    named = " or ".join(f"“{thread}”" for thread in threads)
    reason, support = f"The scene does not seem to mention {named}.", 0.0
    if synonym := _first_found(text, (other for thread in threads for other in _synonyms(thread))):
        reason, support = f"“{synonym}” does not seem to stand for {named} here.", _SYNONYM
    elif own := own_words(text, threads):
        reason, support = f"“{own}” seems to be used in another sense than the thread {named}.", _OWN_WORDS
    else:
        for thread in threads:
            if associate := _first_found(text, _associates(thread)):
                reason = f"The scene has “{associate}”, which is related to “{thread}” but is no mention of it."
    return Suspicion(-mention - support, Flag("thread", "", reason))


def own_words(text: str, threads: Sequence[str]) -> str | None:
    """The text's form of a thread's last word, if the text has all the words of that thread."""
    for thread in threads:
        found = [_first_found(text, [word]) for word in content_words(thread)]
        if found and all(found):
            return found[-1]
    return None


def _first_found(text: str, terms: Iterable[str]) -> str | None:
    wanted = {form for term in terms for form in forms(term)}
    return next((phrase for phrase in phrases(text) if forms(phrase) & wanted), None)


def _synonyms(thread: str) -> list[str]:
    others = [other for entry in lexicon().entries(thread) for other in entry.same]
    if known := dictionary():
        others += known.synonyms(thread, senses=1)
    return [other for other in others if not forms(other) & forms(thread)]


def _associates(thread: str) -> list[str]:
    return [term for entry in lexicon().entries(thread) for term in entry.terms("like", "near")]
