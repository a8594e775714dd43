"""Retelling the training scenes differently in each epoch, so that only the fault itself predicts a label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from referee.judge.story.links import shares_a_name
from referee.judge.story.scene_time import setting
from referee.knowledge.lexicon import lexicon
from tools.scene_corpus import LabelledScene

_LONGEST_SPLICE = 150  # In words.
_LONGEST_PAST = 70
_SHORTEST_HALF = 14
_PRONOUNS = (re.compile(r"\b(?:i|im|my|we|our)\b", re.I), re.compile(r"\byou\b", re.I))
_NOUN = re.compile(r"\b(?:an?|the|his|her|my|their|your) ([a-z]{3,})(?=[.,]| (?:and|in|on|to|with|is|was)\b)")
_PUNCTUATION = re.compile(r"""[,!?;"“”'’]|[.:](?!\d)""")


@dataclass(frozen=True)
class Variant:
    """A scene as it is taught once. `mentioned` says whether a thread or a link is there."""

    scene: LabelledScene
    mentioned: bool


class Reteller:
    """Varies scenes. With `long_pasts`, whole scenes serve as earlier ones, as in play; that is slower to learn."""

    def __init__(self, scenes: Sequence[LabelledScene], long_pasts: bool) -> None:
        self._pasts = [scene.text for scene in scenes if long_pasts and len(scene.text.split()) <= _LONGEST_PAST]
        self._threads = [scene.threads for scene in scenes if scene.threads]
        self._earlier = [scene.earlier[-1] for scene in scenes if scene.earlier]
        self._clean: dict[str, list[LabelledScene]] = defaultdict(list)
        for scene in scenes:
            if scene.label in ("clean", "thread", "link"):
                self._clean[scene.block].append(scene)

    def retold(self, scene: LabelledScene, dice: Random) -> Variant:
        variant = Variant(scene, _mentions(scene))
        if dice.random() < 0.15:
            variant = self._buried(variant, dice)
        if scene.threads:
            variant = self._other_threads(variant, dice)
        elif self._pasts and dice.random() < 0.25 and variant.scene is scene:
            variant = self._halved(variant, dice)
        else:
            variant = self._other_past(variant, dice)
        scene, roll = variant.scene, dice.random()
        if roll < 0.14:
            marked = scene.marked if roll < 0.05 else _PUNCTUATION.sub("", scene.marked)
            earlier = tuple(map(str.lower, scene.earlier))
            scene = replace(scene, marked=marked.lower(), earlier=earlier)
        if dice.random() < 0.04 and scene.label != "realism" and "date" not in scene.kind:
            scene = replace(scene, moment="")
        return replace(variant, scene=scene)

    def _buried(self, variant: Variant, dice: Random) -> Variant:
        """Put an innocent passage of the same set-up before or after the scene, unless it is a twin of it."""
        scene, words = variant.scene, set(variant.scene.text.lower().split())
        others = [
            other
            for other in self._clean[scene.block]
            if len(words & set(other.text.lower().split())) < 0.35 * len(words)
            and len(f"{scene.text} {other.text}".split()) <= _LONGEST_SPLICE
            and abs((setting(other.moment).year or 0) - (setting(scene.moment).year or 0)) <= 10
        ]
        if not others:
            return variant
        other = dice.choice(others)
        marked = " ".join(dice.sample([scene.marked, other.marked], 2))
        return Variant(replace(scene, marked=marked), variant.mentioned or _mentions(other))

    def _other_threads(self, variant: Variant, dice: Random) -> Variant:
        """Give the scene no thread, a stranger's, one more, or a plain noun of its own."""
        scene, foreign, roll = variant.scene, dice.choice(self._threads), dice.random()
        if roll < 0.04:
            return replace(variant, scene=replace(scene, threads=()))
        if any(thread.split()[-1].rstrip("s") in scene.text.lower() for thread in foreign):
            return variant
        if roll < 0.12:
            return Variant(replace(scene, threads=foreign), mentioned=False)
        if roll < 0.2:
            threads = scene.threads + foreign
            return replace(variant, scene=replace(scene, threads=tuple(dice.sample(threads, len(threads)))))
        if roll < 0.32 and scene.label != "thread":
            unmarked = re.sub(r"[{}]", "", scene.marked)
            nouns = [noun for noun in _NOUN.finditer(unmarked) if _is_a_thing(noun[1])]
            if nouns:
                noun = dice.choice(nouns)
                marked = f"{unmarked[: noun.start(1)]}{{{noun[1]}}}{unmarked[noun.end(1) :]}"
                article = "" if noun[1].endswith("s") else "an " if noun[1][0] in "aeiou" else "a "
                return Variant(replace(scene, marked=marked, threads=(article + noun[1],)), mentioned=True)
        return variant

    def _halved(self, variant: Variant, dice: Random) -> Variant:
        """Make a scene's innocent opening its earlier scene, to which the rest is linked by teller and topic."""
        scene = variant.scene
        marked = re.sub(r"[{}]", "", scene.marked)
        innocent = marked.partition("[[")[0]
        cuts = [stop.end() for stop in re.finditer(r"(?<=[a-z]{3})[.!?] ", innocent)]
        cuts = [cut for cut in cuts if min(len(marked[:cut].split()), len(marked[cut:].split())) >= _SHORTEST_HALF]
        if not cuts:
            return variant
        cut = dice.choice(cuts)
        return Variant(replace(scene, marked=marked[cut:], earlier=(marked[: cut - 1],)), mentioned=True)

    def _other_past(self, variant: Variant, dice: Random) -> Variant:
        """Give the scene no earlier one, a stranger's alone, or a stranger's as well."""
        scene, stranger, roll = variant.scene, dice.choice(self._earlier), dice.random()
        if self._pasts and dice.random() < 0.7:
            stranger = dice.choice(self._pasts)
        if roll < 0.1:
            return replace(variant, scene=replace(scene, earlier=()))
        # One "I" or "you" may be the other, so a stranger who says it too would be a link.
        same_voice = any(pronoun.search(stranger) and pronoun.search(scene.text) for pronoun in _PRONOUNS)
        if same_voice or shares_a_name(scene.text, [stranger], scene.place or ""):
            return variant
        alone = 0.42 if self._pasts else 0.27
        if roll < alone:
            return Variant(replace(scene, earlier=(stranger,)), mentioned=False)
        if roll < (0.5 if self._pasts else 0.35) and len(scene.earlier) == 1:
            return replace(variant, scene=replace(scene, earlier=tuple(dice.sample([*scene.earlier, stranger], 2))))
        return variant


def _mentions(scene: LabelledScene) -> bool:
    return scene.label not in ("thread", "link")


def _is_a_thing(noun: str) -> bool:
    entries = lexicon().entries(noun)
    return len(entries) == 1 and entries[0].is_concrete
