"""How far a scene is suspected of breaking a rule, and how far is far enough for a flag."""

from functools import cache

import msgspec
from msgspec import Struct

from referee import paths
from referee.judge.scenes import Flag, Rule

THRESHOLDS = paths.DATA / "continuity" / "thresholds.json"


class Suspicion(Struct, frozen=True):
    """The flag that would be raised, and the evidence for it as a logit."""

    score: float
    flag: Flag

    @property
    def is_raised(self) -> bool:
        return self.score > thresholds()[self.flag.rule]


@cache
def thresholds() -> dict[Rule, float]:
    """Chosen by tools/calibrate_continuity.py."""
    return msgspec.json.decode(THRESHOLDS.read_bytes(), type=dict[Rule, float])
