"""From opinions on single claims to advice on the whole move."""

import math
from collections.abc import Sequence

from referee.judge.ruling import Finding, Lean, Opinion, Ruling, Strictness

# Below this confidence a call is close, and the table should talk it over.
SURE = 0.8

# The odds of a move are multiplied by this: a lenient referee gives it the benefit of the doubt.
_BENEFIT: dict[Strictness, float] = {"lenient": 3.0, "normal": 1.0, "strict": 1 / 3}


def decide(opinions: Sequence[Opinion], strictness: Strictness = "normal") -> Ruling:
    """A move is as good as its weakest claim. An opinion of exactly 0 or 1 is beyond doubt at any strictness."""
    fair = _chance_that_all_hold([opinion.probability for opinion in opinions])
    fair = tilt(fair, _BENEFIT[strictness])
    lean: Lean = "approve" if fair >= 0.5 else "deny"
    confidence = round(max(fair, 1 - fair), 3)
    sure = confidence >= SURE
    return Ruling(lean if sure else "unsure", lean, confidence, _evidence(opinions, lean, sure))


def tilt(chance: float, factor: float) -> float:
    """The chance whose odds are `factor` times as good."""
    return chance * factor / (chance * factor + 1 - chance)


def _chance_that_all_hold(chances: list[float]) -> float:
    """The weakest claim, less a little for the next weakest: a player's claims tend to stand or fall together."""
    weakest, next_weakest, *_ = [*sorted(chances), 1.0, 1.0]
    return weakest * math.sqrt(next_weakest)


def _evidence(opinions: Sequence[Opinion], lean: Lean, sure: bool) -> tuple[Finding, ...]:
    """A close call shows both sides of each doubtful claim, and what settles the rest. A refusal's cause leads."""
    if lean == "deny":
        opinions = sorted(opinions, key=lambda opinion: opinion.probability >= 0.5)
    weakest = min((opinion.probability for opinion in opinions), default=1.0)
    findings: list[Finding] = []
    for opinion in opinions:
        in_doubt = not sure and (opinion.probability < SURE or opinion.probability == weakest)
        findings += opinion.findings if in_doubt else _settling(opinion)
    return tuple(dict.fromkeys(findings))


def _settling(opinion: Opinion) -> tuple[Finding, ...]:
    losing_side = "against" if opinion.probability >= 0.5 else "for"
    return tuple(finding for finding in opinion.findings if finding.side != losing_side) or opinion.findings
