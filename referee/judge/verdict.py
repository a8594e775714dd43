"""From opinions on single claims to advice on the whole move."""

import math
from collections.abc import Sequence

from referee.judge.ruling import Finding, Lean, Opinion, Ruling, Strictness

# Below this confidence a call is close, and the table should talk it over.
SURE = 0.8
_BEST_GUESS = 0.79

# The odds of a move are multiplied by this: a lenient referee gives it the benefit of the doubt.
_BENEFIT: dict[Strictness, float] = {"lenient": 3.0, "normal": 1.0, "strict": 1 / 3}


def decide(opinions: Sequence[Opinion], strictness: Strictness = "normal") -> Ruling:
    """A move is as good as its weakest claim. An opinion of exactly 0 or 1 is beyond doubt at any strictness."""
    fair = chance_that_all_hold([opinion.probability for opinion in opinions])
    fair = tilt(fair, _BENEFIT[strictness])
    lean: Lean = "approve" if fair >= 0.5 else "deny"
    confidence = round(max(fair, 1 - fair), 3)
    if _rests_on_a_guess(opinions, lean):
        confidence = min(confidence, _BEST_GUESS)
    sure = confidence >= SURE
    rivals = tuple(rival for opinion in opinions for rival in opinion.rivals)
    return Ruling(lean if sure else "unsure", lean, confidence, _evidence(opinions, lean, sure), rivals)


def tilt(chance: float, factor: float) -> float:
    """The chance whose odds are `factor` times as good."""
    return chance * factor / (chance * factor + 1 - chance)


def chance_that_all_hold(chances: list[float]) -> float:
    """The weakest claim, less a little for the next weakest: a player's claims tend to stand or fall together."""
    weakest, next_weakest, *_ = [*sorted(chances), 1.0, 1.0]
    return weakest * math.sqrt(next_weakest)


def _rests_on_a_guess(opinions: Sequence[Opinion], lean: Lean) -> bool:
    """The referee is sure only on evidence: for every claim of a fair move, or against one of an unfair move."""
    if lean == "approve":
        return any(opinion.is_guess for opinion in opinions)
    return all(opinion.is_guess for opinion in opinions if opinion.probability < 0.5)


def _evidence(opinions: Sequence[Opinion], lean: Lean, sure: bool) -> tuple[Finding, ...]:
    """A close call shows both sides of each doubtful claim, and what settles the rest. A refusal's cause leads."""
    if lean == "deny":
        opinions = sorted(
            opinions, key=lambda opinion: (opinion.probability >= 0.5, opinion.probability < 0.5 and opinion.is_guess)
        )
    weakest = min((opinion.probability for opinion in opinions), default=1.0)
    findings: list[Finding] = []
    for opinion in opinions:
        in_doubt = not sure and (opinion.is_guess or opinion.probability < SURE or opinion.probability == weakest)
        findings += opinion.findings if in_doubt else _settling(opinion)
    if not sure and all(finding.side == "for" or finding.detail for finding in findings) and opinions:
        claim = min(opinions, key=lambda opinion: opinion.probability).claim
        doubted = claim.word if claim.relation == "fits" else claim.other
        findings.append(Finding("guess", f"The referee is least sure of “{doubted}”."))
    return tuple(sorted(dict.fromkeys(findings), key=lambda finding: finding.detail))


def _settling(opinion: Opinion) -> tuple[Finding, ...]:
    losing_side = "against" if opinion.probability >= 0.5 else "for"
    return tuple(finding for finding in opinion.findings if finding.side != losing_side) or opinion.findings
