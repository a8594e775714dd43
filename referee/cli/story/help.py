"""The commands of the story games."""

from referee.games.story.state import StoryGame

_THREAD = ("/thread [NAME:] TEXT", "add a thread; NAME pays, or else the player whose turn it is")
_REPLACE = ("/replace [NAME:] OLD with NEW", "put a thread in place of another")
_OF_EACH: dict[StoryGame, tuple[tuple[str, str], ...]] = {
    "now": (
        _THREAD,
        _REPLACE,
        ("/remove THREAD", "spend a token to remove one"),
        ("/at PLACE", "say where your scene is, for the keepsake"),
    ),
    "here": (("/open MOMENT", "set your scene at a new moment"), ("/return N", "set it at the moment on paper N")),
    "here-and-now": (
        ("/switch", "change the pivot, for a token; /pivot place or time picks the first"),
        ("/at TEXT", "say when, or where, your scene is"),
        ("/thread [NAME:] TEXT", "take a blank paper and its tokens, and add a thread"),
        _REPLACE,
        ("/period", "take a blank paper, and write down the moment"),
        ("/develop N", "spend a token to tell of the period on paper N"),
    ),
}
_OF_ALL = (
    ("/spark", "an idea, if you are stuck"),
    ("/editor", "write the scene in your $EDITOR"),
    ("/object [WHY]", "put the last scene to the table"),
    ("/another, /edit", "have the AI's last scene told afresh, or change it"),
    ("/check off RULE", "silence one check; /check on RULE brings it back"),
    ("/undo", "take back the last thing done"),
    ("/story, /table, /rules", "show the scenes, the table, the rules"),
    ("/end", "propose to end the story now"),
    ("/quit", "stop for now; every scene is saved"),
)


def commands(game: StoryGame) -> tuple[tuple[str, str], ...]:
    return _OF_EACH[game] + _OF_ALL


def command_names(game: StoryGame) -> list[str]:
    return ["/help", *(word.rstrip(",") for usage, _ in commands(game) for word in usage.split() if word[0] == "/")]
