"""How far a scene is suspected of breaking a rule, and how far is far enough for a flag."""

from functools import cache

import msgspec
from msgspec import Struct

from referee import paths
from referee.judge.scenes import Flag, Rule

CALIBRATION = paths.DATA / "continuity" / "calibration.json"


class Suspicion(Struct, frozen=True):
    """The flag that would be raised, and the evidence for it as a logit."""

    score: float
    flag: Flag
    signs: dict[str, float] = msgspec.field(default_factory=dict)  # What was weighed, where weights are fitted.


class Calibration(Struct, frozen=True):
    """Chosen by tools/calibrate_continuity.py."""

    thresholds: dict[Rule, float]
    link_weights: dict[str, float]


@cache
def calibration() -> Calibration:
    return msgspec.json.decode(CALIBRATION.read_bytes(), type=Calibration)
