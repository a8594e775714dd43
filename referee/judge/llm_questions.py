"""The yes-or-no questions that an LLM is asked: one for each claim of a move, and one for each rule of a scene."""

import tomllib
from functools import cache
from typing import Any

from referee import paths
from referee.games.rulebooks import Rule
from referee.judge.questions import Claim
from referee.judge.scenes import SceneQuestion
from referee.knowledge.llm.prompts import MOST_BYTES, Messages, as_json, latest_that_fit, shortened

_ROOM_FOR_SCENE = MOST_BYTES - 2000  # The rest is for the question, the set-up and the latest earlier scene.
_ROOM_FOR_EARLIER = 1200


def about_claim(claim: Claim) -> Messages:
    """Yes means that it holds."""
    question = _wording()["claims"][claim.relation].format(word=as_json(claim.word), other=as_json(claim.other))
    return _asking(f"{question} {_wording()['yes_or_no']}")


def about_rule(scene: SceneQuestion, rule: Rule) -> Messages:
    """Yes means that it is broken, or else kept if it `asks_for_a_presence`."""
    question = (_wording()["faults"] | _wording()["presences"])[rule].format(
        place=as_json(scene.place),
        moment=as_json(scene.moment or "any time"),
        threads=" or ".join(map(as_json, scene.threads)),
        earlier=as_json(latest_that_fit(scene.earlier, _ROOM_FOR_EARLIER)),
    )
    text = as_json(shortened(scene.text, _ROOM_FOR_SCENE))
    return _asking(f"Scene: {text}\n\n{question} {_wording()['yes_or_no']}")


def for_a_quote(scene: SceneQuestion, rule: Rule) -> Messages:
    """What follows a Yes about a rule."""
    said = [{"role": "assistant", "content": "Yes."}, {"role": "user", "content": _wording()["quote"]}]
    return [*about_rule(scene, rule), *said]


def asks_for_a_presence(rule: Rule) -> bool:
    return rule in _wording()["presences"]


def askable_rules(scene: SceneQuestion) -> list[Rule]:
    """An absence cannot be told from a scene that had to be shortened."""
    whole = shortened(scene.text, _ROOM_FOR_SCENE) == scene.text
    lacking = {"place": not scene.place, "thread": not (scene.threads and whole), "link": not (scene.earlier and whole)}
    return [rule for rule in scene.rules if not lacking.get(rule)]


def _asking(question: str) -> Messages:
    return [{"role": "system", "content": _wording()["instructions"]}, {"role": "user", "content": question}]


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((paths.PROMPTS / "questions.toml").read_text(encoding="utf-8"))
