"""The moves and commands of Nebula, as `help` lists them."""

from referee.games.nebula.notation import EXAMPLES
from referee.judge.understanding import EXAMPLE

MOVES = (
    (EXAMPLES["sunder"], "or: cottage -> walls + roof"),
    (EXAMPLES["absorb"], "or: hero + armour -> knight"),
    (EXAMPLES["invert"], "its opposite; once a game"),
    (EXAMPLES["transmute"], "larger or smaller; once a game"),
    (EXAMPLES["comet"], "take another player's word; once a game"),
    (EXAMPLES["declare"], "win, if they make up your secret"),
    (EXAMPLE, "ask in your own words; free, also at a vote"),
    ("halo roof, unhalo roof", "free; also after a move: ...; halo roof"),
)
COMMANDS = {
    "why": "the fuller case for the last ruling",
    "secret": "see yours again (secret NAME, out of turn)",
    "hint": "a nudge; ask again for a move",
    "pass": "let your turn go",
    "undo": "take back the last move or vote",
    "table": "show the sheets again",
    "rules": "the rules on one screen",
    "draw": "propose a draw",
    "resign": "leave the game for good",
    "quit": "stop for now; every move is saved",
}
