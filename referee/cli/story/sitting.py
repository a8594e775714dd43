"""A story game, scene by scene."""

import difflib
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from referee.cli.advice import show_scene_ruling
from referee.cli.choices import one_of
from referee.cli.keyboard import Typing, while_they_type
from referee.cli.rulebook import show_rules
from referee.cli.screen import say, say_rows, waiting
from referee.cli.sitting import Room, Sitting
from referee.cli.story.board import show_scenes, show_story, show_told, task
from referee.cli.story.editor import write_in_editor
from referee.cli.story.help import command_names, commands
from referee.cli.story.staging import Staging
from referee.cli.story.threads import read_new_thread, read_thread
from referee.errors import BadInput
from referee.games.seats import humans
from referee.games.story.frames import frame
from referee.games.story.moves import RULES, Check, EarlyEnd, NewThread, Period, Scene, StoryMove, ThreadRemoval
from referee.games.story.state import Story
from referee.judge.asking import scene_question
from referee.table.game import Game
from referee.table.record import Entry
from referee.text import within_limit

if TYPE_CHECKING:
    from referee.cli.story.ai_seats import AiSeats

_LONGEST_ANSWER = 14  # More words than this are a scene, and no answer to "when?" or "where?".


class StorySitting(Sitting[Story]):
    def __init__(self, game: Game[Story], room: Room) -> None:
        super().__init__(game, room)
        self._staged: tuple[object, Staging] | None = None
        self._draft = ""
        self._last_asked = ""

    @property
    def story(self) -> Story:
        return self.game.state

    @property
    def staging(self) -> Staging:
        """The teller's choices last until the turn, or the end of the story, changes."""
        turn = (len(self.story.scenes), self.story.phase)
        if not self._staged or self._staged[0] != turn:
            self._staged = (turn, Staging(self.story, self.keyboard))
        self._staged[1].story = self.story
        return self._staged[1]

    @cached_property
    def ai(self) -> "AiSeats":
        from referee.cli.story.ai_seats import AiSeats

        return AiSeats(self)

    def begin(self) -> None:
        self.room.referee.continuity.prepare()
        while_they_type(self.keyboard, self.room.referee.continuity.warm)
        say("\nType or paste your scene, or tell it aloud and press Enter. /help lists the commands.")

    def show(self) -> None:
        if not self.story.teller.is_ai:
            show_story(self.story)
            self._last_asked = ""

    def finish(self) -> None:
        show_story(self.story)
        say(f"The story is told, in {len(self.story.scenes)} scenes.", "bold")

    def describe(self, entry: Entry) -> str:
        match entry.move:
            case NewThread(_, thread):
                return f'the thread "{thread}"'
            case ThreadRemoval(thread):
                return f'the removal of "{thread}"'
            case Check(rule):
                return f"the change to the {rule} check"
            case Scene(text):
                return f'the scene "{" ".join(text.split()[:6])}..."' if text else "a scene told aloud"
        return "the period" if isinstance(entry.move, Period) else "the early end"

    def by_human(self, position: int) -> bool:
        move, story = self.game.entries[position].move, self.game.states[position]
        return not self.seats[move.seat if isinstance(move, NewThread) else story.turn].is_ai

    def take_turn(self) -> None:
        if self.story.teller.is_ai:
            self.ai.take_turn(datetime.now())
            return
        question = self.staging.question()
        self._ask(question or f"{task(self.story, self.staging.frame())}.")
        answering = bool(question) and self.keyboard.is_terminal
        typing = Typing(command_names(self.story.game), "" if answering else self._draft, paragraphs=True)
        line = self.keyboard.line(f"{self.story.teller.name}> ", typing)
        if line.startswith("/") and "\n" not in line:
            self._obey(*line[1:].partition(" ")[::2])
        elif line.lower() in ("help", "undo", "quit"):
            self._obey(line, "")
        elif line.lower() in ("y", "n"):
            say("No vote is open. Tell your scene, or type /help.", "dim")
        elif answering and len(line.split()) > _LONGEST_ANSWER:
            self._draft, self._last_asked = line, ""
            say("I will keep that scene for you. First:")
        elif answering:
            self.staging.answer(line)
        else:
            self._tell_own(line)

    def tell(self, scene: Scene) -> bool:
        """Check a scene, let the table vote if it is flagged, and record it. Returns whether it stands."""
        framed = frame(self.story, scene.setting)
        ruling = None
        if within_limit(scene.text, "scene") and framed.rules:
            with waiting("Reading the scene"):
                ruling = self.room.referee.check(scene_question(self.story, framed, scene.text))
            show_scene_ruling(ruling, framed.rules)
        stands = not (ruling and ruling.flags) or self.vote(self.story.turn, lambda: False, {})
        self.game.play(Entry(scene, stands, continuity=ruling))
        if stands and len(humans(self.seats)) < len(self.seats):
            self.ai.listen()
        return stands

    def play(self, move: StoryMove) -> None:
        """Make a move that has no meaning to judge."""
        teller = self.story.teller.name
        self.game.play(Entry(move, stands=True))
        match move:
            case NewThread(seat, thread, replaces):
                instead = f' in place of "{replaces}"' if replaces else ""
                say(f'{self.seats[seat].name} makes "{thread}" a thread{instead}.')
            case ThreadRemoval(thread):
                say(f'{teller} removes the thread "{thread}".')
            case Period():
                say(f"{teller} writes down the moment on paper {len(self.story.papers)}, and takes its tokens.")

    def reopen(self, position: int) -> Scene:
        """Turn down the scene at this position after all, with everything since."""
        entry = self.game.entries[position]
        assert isinstance(entry.move, Scene)
        self.rewind(position)
        self.game.play(Entry(entry.move, stands=False, continuity=entry.continuity))
        return entry.move

    def told_at(self) -> list[int]:
        """The positions of the scenes that stand."""
        return [at for at, entry in enumerate(self.game.entries) if entry.stands and isinstance(entry.move, Scene)]

    def _ask(self, question: str) -> None:
        if question != self._last_asked:
            say(f"{self.story.teller.name}, {question}", "bold")
            self._last_asked = question

    def _tell_own(self, text: str) -> None:
        if self.staging.question():
            self.staging.assume(text)
        self._draft = text
        if self.tell(Scene(text, self.staging.setting)):
            self._draft = ""
        else:
            say("Revise the scene, and tell it again.")

    def _obey(self, command: str, text: str) -> None:
        story, staging, text = self.story, self.staging, text.strip()
        actions: dict[str, Callable[[], object]] = {
            "thread": lambda: self.play(read_new_thread(story, text, replacing=False)),
            "replace": lambda: self.play(read_new_thread(story, text, replacing=True)),
            "remove": lambda: self.play(ThreadRemoval(read_thread(story, text))),
            "period": lambda: self.play(Period()),
            "open": lambda: staging.open_or_return(text),
            "return": lambda: staging.return_to(text),
            "develop": lambda: staging.develop(text),
            "switch": lambda: staging.choose_pivot(text),
            "pivot": lambda: staging.choose_pivot(text),
            "at": lambda: staging.locate(text),
            "spark": lambda: self.ai.spark(staging),
            "another": lambda: self.ai.another(text),
            "edit": lambda: self.ai.edit(text),
            "editor": self._write_in_editor,
            "object": lambda: self._object(text),
            "check": lambda: self._switch_check(text),
            "undo": self._undo,
            "end": self._propose_end,
            "story": lambda: show_scenes(story),
            "table": self.show,
            "rules": lambda: show_rules(story.game),
            "help": lambda: say_rows(commands(story.game), indent="  "),
        }
        if command.lower() in ("quit", "exit", "q"):
            raise EOFError
        if command.lower() not in actions:
            likely = difflib.get_close_matches(f"/{command.lower()}", command_names(story.game), n=1)
            raise BadInput(f"There is no such command. {f'Did you mean {likely[0]}? ' if likely else ''}See /help.")
        actions[command.lower()]()

    def _undo(self) -> None:
        """A choice that is not yet a scene goes first."""
        if self.story.phase == "scenes" and self.staging.setting != Staging(self.story, self.keyboard).setting:
            say("Taken back: your choice for this scene.")
        else:
            self.undo()
        self._staged, self._draft = None, ""

    def _write_in_editor(self) -> None:
        if self.keyboard.is_terminal and (question := self.staging.question()):
            raise BadInput(f"First, {question}")
        if not (text := write_in_editor(self._draft)):
            raise BadInput("The page was left empty, so nothing was told.")
        say(text, lead="  ")
        self._tell_own(text)

    def _object(self, reason: str) -> None:
        if not self.story.scenes:
            raise BadInput("No scene has been told yet.")
        told = self.story.scenes[-1]
        show_told(self.story, told)
        say(f"Objection{f': {reason}' if reason else '.'}", "bold yellow")
        if self.vote(told.seat, lambda: True, {}):
            say("The scene stands.")
            return
        scene = self.reopen(self.told_at()[-1])
        if not self.story.teller.is_ai:
            self.staging.setting, self._draft = scene.setting, scene.text

    def _switch_check(self, text: str) -> None:
        words = text.lower().split()
        rules = [word for word in words if word not in ("on", "off")]
        if len(words) != 2 or len(rules) != 1:
            raise BadInput(f"Type /check off RULE or /check on RULE. The rules are: {', '.join(RULES)}.")
        self.play(Check(one_of(rules[0], RULES, "check"), on="on" in words))

    def _propose_end(self) -> None:
        if self.story.phase != "scenes":
            raise BadInput("Only the epilogue is left. Tell it, or press Enter to tell it aloud.")
        if self.all_agree(self.story.turn, "do you agree to end the story now?"):
            self.play(EarlyEnd())
        else:
            say("The story goes on, and no token is lost.")
