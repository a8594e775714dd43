"""The /commands of the story games, turned into actions for the table."""

import difflib
import logging
from collections.abc import Callable

from referee.cli.keyboard import Keyboard, Typing
from referee.cli.questions import as_command, leave_on_quit
from referee.cli.rulebook import show_rules
from referee.cli.screen import say, say_rows, waiting
from referee.cli.story.board import question, show_scenes, show_story, show_told
from referee.cli.story.editor import EditorFailed, write_in_editor
from referee.cli.story.help import command_names, commands
from referee.cli.story.moments import ask_time, warn_if_a_moment
from referee.errors import BadInput
from referee.games.rulebooks import RULES
from referee.games.story.moves import Check, EarlyEnd, Note, Period, ThreadRemoval, Title
from referee.games.story.notation import read_new_thread, read_paper, read_pivot, read_thread
from referee.games.story.state import Story
from referee.table.actions import Action, AnswerQuestion, KeepDraft, Object, Propose, Retell, SetScene, Undo
from referee.table.scene_choices import free_to_choose
from referee.table.story import StoryTable
from referee.table.views import ToChoose
from referee.table.waiting import Turn
from referee.text import one_of

log = logging.getLogger(__name__)


class StoryCommands:
    def __init__(self, table: StoryTable, keyboard: Keyboard, act: Callable[[int, Action], None]) -> None:
        self._table = table
        self._keyboard = keyboard
        self._act = act

    def obey(self, seat: int, line: str, draft: str) -> None:
        """Carry out a command for the seat whose prompt it was typed at. `draft` is the text that stood there."""
        command, _, text = line.removeprefix("/").partition(" ")
        command, text, story = leave_on_quit(command.lower()), text.strip(), self._story
        with_text: dict[str, Callable[[int, str], None]] = {
            "thread": lambda seat, text: self._new_thread(seat, text, replacing=False),
            "replace": lambda seat, text: self._new_thread(seat, text, replacing=True),
            "remove": lambda seat, text: self._act(seat, Propose(ThreadRemoval(read_thread(story, text)))),
            "period": self._period,
            "open": self._open,
            "return": self._return,
            "develop": self._develop,
            "switch": self._pivot,
            "pivot": self._pivot,
            "at": self._at,
            "another": self._another,
            "answer": lambda seat, text: self._act(seat, AnswerQuestion(text)),
            "ask": lambda seat, text: say(self._table.oracle(text), "cyan"),
            "cast": self._cast,
            "note": lambda seat, text: self._act(seat, Propose(Note(text))),
            "title": lambda seat, text: self._act(seat, Propose(Title(text))),
            "edit": self._edit,
            "object": self._object,
            "check": self._switch_check,
        }
        alone: dict[str, Callable[[], None]] = {
            "spark": lambda: self._spark(seat),
            "editor": lambda: self._write_in_editor(seat, draft),
            "listen": lambda: self._listen(seat, draft),
            "undo": lambda: self._act(seat, Undo()),
            "end": lambda: self._act(seat, Propose(EarlyEnd())),
            "story": lambda: show_scenes(story),
            "table": lambda: show_story(story),
            "rules": lambda: show_rules(story.rulebook),
            "help": lambda: say_rows(commands(story.rulebook), indent="  "),
        }
        if command in with_text:
            with_text[command](seat, text)
        elif command in alone:
            if text:
                log.warning('/%s takes nothing after it, so "%s" is ignored.', command, text[:80])
            alone[command]()
        else:
            likely = difflib.get_close_matches(f"/{command}", command_names(story.rulebook), n=1)
            raise BadInput(f"There is no such command. {f'Did you mean {likely[0]}? ' if likely else ''}See /help.")

    def choose(self, seat: int, what: ToChoose, text: str) -> None:
        """Take the teller's answer to what is theirs to choose."""
        if what == "pivot":
            self._act(seat, SetScene(pivot=read_pivot(text)))
        elif what == "moment or paper" and (paper := read_paper(self._story, text)) is not None:
            self._act(seat, SetScene(paper=paper))
        elif what == "moment or paper" or (what == "when" and text):
            self._act(seat, SetScene(when=ask_time(self._keyboard, text, self._story.moment)))
        else:
            self._act(seat, SetScene(where=text or None))
            warn_if_a_moment(text)

    @property
    def _story(self) -> Story:
        return self._table.view().story

    def _new_thread(self, seat: int, text: str, replacing: bool) -> None:
        thread = read_new_thread(self._story, text, replacing, seat)
        self._act(thread.seat, Propose(thread))

    def _period(self, seat: int, text: str) -> None:
        story, moment = self._story, None
        if text and story.rulebook.has_periods:
            if free_to_choose(story, self._table.view().setting) == "when":
                moment = ask_time(self._keyboard, text, story.moment)
            else:
                log.warning('Only a pivot of place leaves the moment to you, so "%s" is ignored.', text[:80])
        self._act(seat, Propose(Period(moment)))

    def _open(self, seat: int, text: str) -> None:
        if not self._story.rulebook.returns_to_moments:
            raise BadInput("Only Here opens moments and returns to them.")
        self.choose(seat, "moment or paper", text)

    def _return(self, seat: int, text: str) -> None:
        if not self._story.rulebook.returns_to_moments:
            raise BadInput("Only Here returns to a moment. In Here & Now, /develop a period.")
        self._act(seat, SetScene(paper=self._named_paper(text)))

    def _develop(self, seat: int, text: str) -> None:
        if not self._story.rulebook.has_periods:
            raise BadInput("Only Here & Now has periods to develop.")
        self._act(seat, SetScene(paper=0 if not text and len(self._story.papers) < 2 else self._named_paper(text)))

    def _named_paper(self, text: str) -> int:
        if (paper := read_paper(self._story, text)) is None:
            raise BadInput("Give the number of one of the papers on the table.")
        return paper

    def _pivot(self, seat: int, text: str) -> None:
        if self._story.rulebook.pivot:
            raise BadInput("Only Here & Now has a pivot.")
        if not text and (pivot := self._table.view().setting.pivot or self._story.pivot):
            text = "time" if pivot == "place" else "place"
        self.choose(seat, "pivot", text)

    def _at(self, seat: int, text: str) -> None:
        free = free_to_choose(self._story, self._table.view().setting)
        if not text:
            raise BadInput("Say when or where the scene is, like this: /at the harbour, or /at May 1975.")
        self.choose(seat, "where" if free == "pivot" else free, text)

    def _ai_called(self, name: str) -> int | None:
        seats = [number for number, seat in enumerate(self._table.seats) if seat.name.casefold() == name.casefold()]
        if name and not seats:
            raise BadInput(f'Nobody is called "{name[:30]}". Type the command alone, or with an AI player\'s name.')
        return seats[0] if seats else None

    def _another(self, seat: int, text: str) -> None:
        """An AI player's name may come first, and the rest is a wish."""
        name, _, rest = text.partition(" ")
        is_named = any(one.is_ai and one.name.casefold() == name.rstrip(":,").casefold() for one in self._table.seats)
        self._act(seat, Retell(of=self._ai_called(name.rstrip(":,")), wish=rest) if is_named else Retell(wish=text))

    def _cast(self, seat: int, text: str) -> None:
        with waiting("Going over the story"):
            correction = self._table.read_correction(text) if text else None
            cast = self._table.cast()
        if correction:
            self._act(seat, Propose(correction))
            is_about_someone = correction.trait not in ("mood", "forgotten")
            if is_about_someone and not any(line.startswith(correction.subject) for line in cast.get("People", ())):
                say(f"{correction.subject} is new to me, and now in the cast. If that is a slip, type /undo.", "yellow")
        elif cast:
            say_rows([(heading, "\n".join(lines)) for heading, lines in cast.items()])
            say(
                "If I have it wrong: /cast Peter is dead (or alive, here, in Hamburg, a woman, a child, "
                "called Piet), /cast forget the nurse, /cast mood is grave.",
                "dim",
            )
        else:
            say("I remember nothing yet. I read scenes that are typed in English, and notes on those told aloud.")

    def _edit(self, seat: int, name: str) -> None:
        teller, draft = self._table.ai_scene(self._ai_called(name))

        def keep(text: str) -> None:
            self._act(seat, KeepDraft(text, teller))

        text = self._keyboard.line("Edit the scene> ", Typing(draft=draft, keep=keep, paragraphs=True))
        told = next(scene.text for scene in reversed(self._story.scenes) if scene.seat == teller)
        if text in ("", told) or (self._keyboard.is_terminal and as_command(text) in ("undo", "quit")):
            keep("")
            say("The scene is left as it was.")
            leave_on_quit(text)
        else:
            self._act(seat, Retell(text, teller))

    def _object(self, seat: int, reason: str) -> None:
        self._act(seat, Object(reason))
        show_told(self._story, self._story.scenes[-1])
        say(f"Objection{f': {reason}' if reason else '.'}", "bold yellow")

    def _switch_check(self, seat: int, text: str) -> None:
        words = text.lower().split()
        rules = [word for word in words if word not in ("on", "off")]
        if len(words) != 2 or len(rules) != 1:
            raise BadInput(f"Type /check off RULE or /check on RULE. The rules are: {', '.join(RULES)}.")
        self._act(seat, Propose(Check(one_of(rules[0], RULES, "check"), on="on" in words)))

    def _spark(self, seat: int) -> None:
        if self._table.view().to_choose and not self._keyboard.is_terminal:
            self._act(seat, SetScene())
        with waiting("Going over the story"):
            spark = self._table.spark(seat)
        say(f"A spark: {spark}", "cyan")

    def _check_scene_is_set(self) -> None:
        view = self._table.view()
        if self._keyboard.is_terminal and view.to_choose:
            raise BadInput(f"First, {question(view.story, view.to_choose)}")

    def _listen(self, seat: int, draft: str) -> None:
        """What is heard is added to the draft, where the teller can put it right."""
        from referee.cli.story.microphone import listen
        from referee.judge.hints import hints_from

        view = self._table.view()
        if view.waiting != Turn(seat):
            raise BadInput("Only the teller can be heard. Go on to your scene first.")
        self._check_scene_is_set()
        heard = listen(self._keyboard, hints_from(view.story, view.frame))
        self._act(seat, KeepDraft(f"{draft} {heard}".strip()))
        say("This is what I heard. Put it right, and press Enter to tell it.", "dim")

    def _write_in_editor(self, seat: int, draft: str) -> None:
        self._check_scene_is_set()
        try:
            with self._keyboard.lent():
                text = write_in_editor(draft)
        except EditorFailed as failure:
            self._act(seat, KeepDraft(failure.saved))
            raise
        self._act(seat, KeepDraft(text))
        if not text:
            raise BadInput("The page was left empty, so nothing was told.")
        say(text, lead="  ")
        self._act(seat, Propose(text))
