"""The functions behind `import referee`. They use none of the user's settings or precedents, and no LLM."""

import secrets as randomness
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from os import PathLike
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from referee.games.nebula.typed_words import read_word
from referee.games.rulebooks import RULES, Rule, StoryRulebook, find_rulebook
from referee.games.seats import LEVELS, Level
from referee.games.storytime import read_time
from referee.judge.asking import lone_scene_question
from referee.judge.referee import Referee
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.judge.understanding import understand
from referee.players.ai_seats import seat_players
from referee.storage.settings import Polls
from referee.table.nebula import NebulaTable
from referee.table.opening import open_table, reopen_table
from referee.table.plans import NebulaPlan, Plan, StoryPlan
from referee.table.story import StoryTable
from referee.table.table import Refereeing
from referee.text import one_of, phrase


def rule_on(move: str, *, space: str | None = None, why: bool = False) -> Ruling:
    """Advise on a Nebula move, as it is typed at the table ("cottage -> walls + roof") or asked in plain words.

    With `why`, the findings make the fuller case.
    """
    ruling = _referee().rule(understand(_referee(), move, space).question)
    return replace(ruling, findings=tuple(finding for finding in ruling.findings if why or not finding.detail))


def check_scene(
    text: str,
    *,
    moment: str | None = None,
    place: str | None = None,
    threads: Sequence[str] = (),
    earlier: Sequence[str] = (),
    when: str | None = None,
) -> SceneRuling:
    """Check a scene for realism, and against whatever is given. `when` dates it without binding it to a moment."""
    return _referee().check(lone_scene_question(text, moment, _listed(threads), place, when, _listed(earlier)))


def new_table(
    game: str,
    players: Sequence[str],
    *,
    ai: Sequence[Level] = (),
    space: str | None = None,
    secrets: Sequence[str] = (),
    starts: Sequence[str] = (),
    cooperative: bool = False,
    moment: str | None = None,
    place: str | None = None,
    thread: str | None = None,
    checks_off: Sequence[Rule] = (),
    polls: Polls = "unanimous",
    seed: int | None = None,
    save: str | PathLike[str] | None = None,
) -> NebulaTable | StoryTable:
    """Open a table for "nebula", "now", "here" or "here-and-now". Without `save`, the game lives in memory alone."""
    rulebook = find_rulebook(game)
    seats = seat_players(_listed(players), [one_of(level, LEVELS, "level") for level in _listed(ai)])
    plan: Plan
    if isinstance(rulebook, StoryRulebook):
        when = read_time(moment, datetime.now()) if moment else None
        unchecked = tuple(one_of(rule, RULES, "check") for rule in _listed(checks_off))
        place, thread = place and phrase(place, "place"), thread and phrase(thread, "thread")
        plan = StoryPlan(rulebook, seats, when, place, thread, unchecked)
    else:
        dealt, given = (tuple(map(read_word, _listed(words))) for words in (secrets, starts))
        plan = NebulaPlan(seats, space and phrase(space, "Space"), dealt, given, cooperative=cooperative)
    seed = randomness.randbits(48) if seed is None else seed
    return open_table(plan, _refereeing(polls), seed, Path(save) if save else None)


def resume_table(save: str | PathLike[str], *, polls: Polls = "unanimous") -> NebulaTable | StoryTable:
    """Open a table that goes on with a saved game."""
    return reopen_table(Path(save), _refereeing(polls))


@cache
def _referee() -> Referee:
    return Referee()


def _refereeing(polls: Polls) -> Refereeing:
    return Refereeing(_referee(), polls=one_of(polls, get_args(Polls), "kind of poll"))


def _listed(texts: Sequence[str]) -> list[str]:
    """One text is a list of one, and not of its letters."""
    return [texts] if isinstance(texts, str) else list(texts)
