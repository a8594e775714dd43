"""From an option to the words of a scene."""

import re
from random import Random

from msgspec.structs import replace

from referee.games.story.moves import Scene
from referee.players.narrator.casting import fill
from referee.players.narrator.material import has_term, passages
from referee.players.narrator.memory import Appearance, Memory
from referee.players.narrator.options import Option
from referee.players.narrator.staging import is_same_moment, year_of
from referee.players.narrator.threads import Thread, as_thread
from referee.words.plurals import singular
from referee.words.slurs import is_slur


def tell(option: Option, memory: Memory, asks: bool, rng: Random) -> Scene:
    answer, setting = option.answer, option.setting
    slots = {"teller": source.teller_name, "doing": source.deed} if (source := option.source) else {}
    if answer.at == "elsewhere":
        slots["There"] = _there(option, memory, rng)
        setting = replace(setting, where=re.sub(r"^(?:in|on|at) ", "", slots["There"]))
    threads = threads_for(option)
    slots["thread"] = threads[0].phrase if threads else ""
    first, last = (answer.then, "") if option.follows_on else (answer.opens, answer.asks if asks else answer.goes_on)
    if threads and not any(is_in(thread, fill(f"{first} {last}", option.cast, **slots)) for thread in threads):
        if asks and answer.asks_about:
            last = answer.asks_about
        else:
            first += f" {answer.sentence_for(threads[0].kind)}"
    return Scene(fill(" ".join(f"{first} {last}".split()), option.cast, **slots), setting)


def threads_for(option: Option) -> list[Thread]:
    """The threads in play, as the story has them. The first can exist by then, and is nearest to the scene answered."""
    source, year = option.source.text if option.source else "", year_of(option.frame.when)
    threads = [as_thread(text) for text in option.frame.threads if not is_slur(text)]
    if around := option.answer.around:  # People elsewhere cannot know of what has only just come up.
        threads = threads[:1] if option.answer.at == "elsewhere" else threads
        threads = [thread for thread in threads if thread.is_one_of(around)]
    threads = [thread if thread.noun.kinds[0] in around else _as_known(thread) for thread in threads]
    is_here = option.answer.at != "elsewhere"
    return sorted(threads, key=lambda thread: (not thread.exists_in(year), is_here and not is_in(thread, source)))


def _as_known(thread: Thread) -> Thread:
    """The story has shown "a mug", so it is "the mug"."""
    is_counted = thread.kind == "object" and singular(thread.head) != thread.head and thread.phrase[0].islower()
    if re.match("an? ", thread.phrase) or (is_counted and not re.match(r"the |\w+['’]s ", thread.phrase)):
        return Thread(f"the {re.sub(r'^(?:an?|some) ', '', thread.phrase)}", thread.noun, thread.head)
    return thread


def is_in(thread: Thread, text: str) -> bool:
    """Whether the text has the main word of a thread that is a thing, or the whole of any other."""
    if thread.kind == "object" and thread.head:
        return has_term(singular(thread.head), text)
    return has_term(re.sub(r"^(?:an?|the) |[“”]", "", thread.phrase), text)


def _there(option: Option, memory: Memory, rng: Random) -> str:
    """Where the story has put the person, or else where the answer does, or else somewhere that says little."""
    away = option.cast.get("B")
    if isinstance(away, Appearance) and "{B}" in option.answer.opens:
        now = (seen for scene, seen in memory.appearances(away.person) if is_same_moment(scene, option.frame, memory))
        if known := [seen.whereabouts for seen in now if seen.whereabouts]:
            return known[-1]
    if option.answer.there:
        return fill(f" {option.answer.there}", option.cast)[1:]
    places = [line.text for line in passages("whereabouts")]
    used = {scene.told.frame.where for scene in memory.scenes}
    return rng.choice([place for place in places if place not in used] or places)
