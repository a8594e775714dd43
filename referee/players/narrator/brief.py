"""What an LLM is told before it writes a scene: the memory, the latest scenes and its task."""

from referee.games.story.state import Frame, Story
from referee.knowledge.llm import prompts
from referee.players.narrator.memory import Memory, Person
from referee.players.narrator.situations import situations_in
from referee.players.narrator.staging import is_same_moment
from referee.text import joined

_MOST_LISTED = 8
_SCENES_QUOTED = 3


def brief(story: Story, memory: Memory, framed: Frame, wish: str) -> prompts.Messages:
    people = (_say_person(memory, person) for person in memory.people[-_MOST_LISTED:])
    set_up = [scene for scene in memory.scenes if scene.by_human and scene.text][-1:]
    facts: dict[str, object] = {
        "people": list(people),
        "things": [thing.label for thing in memory.things[-_MOST_LISTED:]],
        "open": [one.fact for scene in set_up for one in situations_in(scene, memory)],
        "mood": memory.mood,
        "scenes so far": [],
        "your scene": _task(story, memory, framed) + [f"The players wish: {wish}"] * bool(wish),
    }
    told = [
        f"{caption}: {told.text}" if (caption := _when(told.frame, story)) else told.text
        for told in story.scenes
        if told.text
    ]
    facts["scenes so far"] = prompts.latest_that_fit(told[-_SCENES_QUOTED:], prompts.room_left("narrate", facts))
    return prompts.messages("narrate", facts)


def _when(framed: Frame, story: Story) -> str:
    return framed.when.label if framed.when and story.rulebook.pivot != "time" else ""


def _say_person(memory: Memory, person: Person) -> str:
    is_dead = any(seen.presence == "dead" for _, seen in memory.appearances(person))
    facts = [f"{person.of.label}'s {person.role}"] if person.of and person.is_named else []
    facts += [seen.whereabouts for _, seen in memory.appearances(person) if seen.whereabouts][-1:] + ["dead"] * is_dead
    return ", ".join([person.label, *facts])


def _task(story: Story, memory: Memory, framed: Frame) -> list[str]:
    when = framed.when.describe() if framed.when else "a time of your choice"
    at_that_time = [seen for scene in memory.scenes if is_same_moment(scene, framed, memory) for seen in scene.people]
    shown = list(dict.fromkeys(seen.person.label for seen in at_that_time if seen.presence == "here"))[-_MOST_LISTED:]
    if framed.epilogue:
        task = [f"End the story: describe {framed.where or 'its first place'} as it is at {when}."]
    elif framed.paper is None and (story.rulebook.pivot or framed.pivot) == "time":
        barred = {seen.person.label for seen in at_that_time if seen.presence != "away" or not seen.is_sure}
        away = list(
            dict.fromkeys(seen.person.label for seen in reversed(at_that_time) if seen.person.label not in barred)
        )[:2]
        # A small model brings along whoever is named here, even after "not", so those who are on stage are not named.
        subject = joined(away, "or") or "a new character, such as an old friend or a relative of these people"
        task = [f"Leave the last scene and its people. Write only about {subject}, who is alone in another place."]
        task += [f'It is that very moment ({when}). Begin with "In", the new place, and who is there.']
    else:
        task = [f"It is {when}, in this place: {framed.where or 'that of the last scene'}. Do not leave it."]
        if shown:
            task.append(f"Show what {joined(shown, 'or')} does next.")
        elif story.scenes:
            task.append("Show a cause or a consequence of the last scene, through one of its people or things.")
    return task + [f"Mention {joined(framed.threads[-3:], 'or')}."] * ("thread" in framed.rules)
