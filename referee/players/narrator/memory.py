"""What the co-narrator remembers of a story: its people, places, things and mood, scene by scene."""

from dataclasses import dataclass, field

from referee.games.story.state import Told


@dataclass(eq=False)
class Person:
    """Someone of the story. `label` is what to call them: "Peter", "Ilse's son" or "the old fisherman".

    `role` is what they are to `of`, or else what they are: "son", "fisherman".
    """

    label: str
    is_named: bool = False
    role: str = ""
    of: "Person | None" = None
    sex: str = "x"


@dataclass
class Appearance:
    """A person in one scene: "here", "left", "away" or "dead". Those who are away may have known `whereabouts`."""

    person: Person
    presence: str
    is_sure: bool = True
    is_close: bool = False
    whereabouts: str | None = None
    age: str = "adult"


@dataclass(frozen=True)
class Thing:
    """Something that a scene is about. Its `state` is "seen", "hidden" (left in the place) or "absent"."""

    label: str
    head: str
    kind: str
    state: str = "seen"


@dataclass(eq=False)
class Remembered:
    """One scene. `text` is empty if nothing could be read. `is_peopled` also counts crowds and passers-by."""

    number: int
    told: Told
    teller_name: str
    by_human: bool
    text: str = ""
    people: list[Appearance] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    town: str | None = None
    spot: str | None = None
    mood: str = "plain"
    deed: str = ""  # What the first of its people does: "letting the phone ring".
    is_peopled: bool = False
    teller: Person | None = None  # The "I" of a scene in the first person.

    def who_is(self, *presences: str) -> list[Appearance]:
        return [seen for seen in self.people if seen.presence in presences]


@dataclass
class Memory:
    """`forgotten` are the labels and the situations that a player has struck out."""

    scenes: list[Remembered] = field(default_factory=list)
    forgotten: set[str] = field(default_factory=set)

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(seen.person for scene in self.scenes for seen in scene.people))

    @property
    def things(self) -> list[Thing]:
        """Each as it was last seen."""
        return list({thing.head: thing for scene in self.scenes for thing in scene.things}.values())

    @property
    def mood(self) -> str:
        """That of the humans' latest scene, but a grave one is felt for two scenes more."""
        moods = [scene.mood for scene in self.scenes if scene.by_human and scene.text]
        return "grave" if "grave" in moods[-3:] else moods[-1] if moods else "plain"

    def appearances(self, person: Person) -> list[tuple[Remembered, Appearance]]:
        return [(scene, seen) for scene in self.scenes for seen in scene.people if seen.person is person]
