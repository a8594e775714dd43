"""The commands of the story games."""

from referee.games.rulebooks import StoryRulebook

_REPLACE = ("/replace [NAME:] OLD with NEW", "put a thread in place of another")
_OF_LISTENERS = (
    ("/thread [NAME:] TEXT", "add a thread; NAME pays, or else the player at the prompt"),
    _REPLACE,
    ("/remove THREAD", "spend a token to remove one; its number or a word will do"),
    ("/at PLACE", "say where your scene is, for the export"),
)
_OF_MOMENTS = (("/open MOMENT", "set your scene at a new moment"), ("/return N", "set it at the moment on paper N"))
_OF_PERIODS = (
    ("/switch", "change the pivot, for a token; /pivot place or time picks the first"),
    ("/at TEXT", "say when, or where, your scene is"),
    ("/thread [NAME:] TEXT", "take a blank paper and its tokens, and add a thread"),
    _REPLACE,
    ("/period [MOMENT]", "take a blank paper, and write down your scene's moment"),
    ("/develop N", "spend a token to tell of the period on paper N"),
)
_OF_ALL = (
    ("/spark", "an idea, if you are stuck"),
    ("/ask QUESTION [likely]", "yes or no, by the odds: likely, unlikely, very likely..."),
    ("/cast [CORRECTION]", "what is remembered; /cast Peter is dead puts it right"),
    ("/listen, /editor", "tell the scene to the microphone; write it in your $EDITOR"),
    ("/object [WHY]", "put the last scene to the table"),
    ("/another [WISH]", "have the AI's last scene told afresh: sadder, about Peter"),
    ("/edit, /answer TEXT", "change the AI's last scene, or answer its question"),
    ("/note TEXT, /title TEXT", "keep a line on a scene told aloud; name the story"),
    ("/check off RULE", "silence one check; /check on RULE brings it back"),
    ("/undo", "take back the last thing done"),
    ("/story, /table, /rules", "show the scenes, the table, the rules"),
    ("/end", "propose to end the story now"),
    ("/quit", "stop for now; every scene is saved"),
)


def commands(rulebook: StoryRulebook) -> tuple[tuple[str, str], ...]:
    return (
        _OF_LISTENERS * rulebook.listeners_take_threads
        + _OF_MOMENTS * rulebook.returns_to_moments
        + _OF_PERIODS * rulebook.has_periods
        + _OF_ALL
    )


def command_names(rulebook: StoryRulebook) -> list[str]:
    return ["/help", *(word.rstrip(",") for usage, _ in commands(rulebook) for word in usage.split() if word[0] == "/")]
