"""A story at one keyboard: scenes, flags and what the AI tells. `commands` has the rest."""

import logging
from contextlib import suppress
from dataclasses import replace

from referee.cli.keyboard import Keyboard, Piped, Typing
from referee.cli.questions import ANSWERS, as_command, leave_on_quit, until_valid, yes_or_no
from referee.cli.screen import Ticker, say
from referee.cli.story.board import question, show_story, show_teller, show_told
from referee.cli.story.commands import StoryCommands
from referee.cli.story.help import command_names
from referee.cli.story.moments import say_understood
from referee.cli.table_loop import TableLoop
from referee.export.announcements import announce, announce_scene
from referee.export.story_wording import describe, task
from referee.games.seats import humans
from referee.games.story.moves import Correction, EarlyEnd, NewThread, Note, Period, Scene, ThreadRemoval, Title
from referee.games.story.state import Frame, Story, Told
from referee.storage.record import Move, RecordedMove
from referee.table import events
from referee.table.actions import Agree, AnswerQuestion, GoOn, KeepDraft, Propose
from referee.table.events import Event
from referee.table.story import StoryTable
from referee.table.table import Refereeing
from referee.table.views import ToChoose
from referee.table.waiting import Consent, Listening, Over, Turn, Vote, Waiting, Working

log = logging.getLogger(__name__)

_LONGEST_ANSWER = 14  # More words than this are a scene, and no answer to "when?" or "where?".
_SHORTEST_SCENE = 5  # So many words are no attempt at a vote, and as a sentence they are no moment or place.
_LONGEST_REPLY = 30  # More words than this may be a scene, and no answer to an AI's question.
_BEGIN_A_SCENE = ("/listen", "/editor", "/open", "/return", "/at", "/switch", "/pivot", "/develop")
_ASKS_FOR: dict[ToChoose | None, str] = {
    "moment or paper": "(when?) ",
    "when": "(when?) ",
    "where": "(where?) ",
    "pivot": "(pivot?) ",
}


class StoryLoop(TableLoop[StoryTable]):
    def __init__(self, table: StoryTable, keyboard: Keyboard, refereeing: Refereeing) -> None:
        super().__init__(table, keyboard, refereeing)
        self._commands = StoryCommands(table, keyboard, self.act)
        self._drawn: Story | None = None
        self._last_asked = ""
        self._ticker: Ticker | None = None
        self._has_heard_ai = False
        self._question_put: str | None = None
        table.audience = self._hear

    def draw(self, awaited: Waiting) -> None:
        story = self.table.view().story
        visible = replace(
            story, refused=(), corrections=(), title=None, scenes=tuple(replace(told, note="") for told in story.scenes)
        )
        if isinstance(awaited, Turn | Over) and visible != self._drawn and not self._question_to_put():
            self._drawn, self._last_asked = visible, ""
            show_story(story)
        if isinstance(awaited, Working) and awaited.on == "thinking" and self.refereeing.referee.llm:
            say(f"Waiting for {self.refereeing.referee.llm.model}...", "dim")  # A spinner would garble its words.
        if isinstance(awaited, Over):
            say(f"The story is told, in {len(story.scenes)} scenes.", "bold")
            self._ask_title(story)

    def ask(self, awaited: Waiting) -> None:
        if isinstance(awaited, Listening):
            self._ask_listener(awaited.missing[0])
        elif isinstance(awaited, Turn) and (asked := self._question_to_put()):
            self._ask_for_answer(awaited.seat, asked)
        elif isinstance(awaited, Turn):
            self._ask_teller(awaited.seat)

    def ask_consent(self, consent: Consent) -> None:
        if consent.missing == (consent.by,) and not self.keyboard.is_terminal:
            log.warning("That spends the last token, and so ends the story.")
            self.act(consent.by, Agree())
        elif self.table.seats[consent.by].is_ai and not self.keyboard.is_terminal:  # A script was never asked this.
            self.act(consent.missing[0], Agree(False))
        else:
            super().ask_consent(consent)

    def show_own(self, event: Event) -> None:
        match event:
            case events.Begun():
                say(
                    "\nType or paste your scene, or tell it aloud and press Enter. /help lists the commands."
                    + " With /listen, I write down what you say." * self.keyboard.is_terminal
                )
            case events.MomentSet(moment):
                say_understood(moment, self.table.view().story.rulebook)
            case events.Proposed(seat, Scene(text), frame=frame) if frame:
                self._show_ai_scene(Told(seat, text, frame))
            case events.Recorded(seat, played):
                self._show_recorded(seat, played)
            case events.TakenBack(played, undone=True) if played.replaces:
                say("What it replaced is back.")
            case events.Answered():
                say("That is now part of the scene.", "dim")
            case events.Dismissed(NewThread(replaces=kept)):
                say(f'"{kept}" stays a thread.')
            case events.Dismissed(move):
                say("The story goes on, and no token is lost." if isinstance(move, EarlyEnd) else "The scene stands.")

    def describe(self, move: Move) -> str:
        return describe(move)

    def consent_to(self, move: Move) -> str:
        if isinstance(move, EarlyEnd):
            return "do you agree to end the story now?"
        if isinstance(move, NewThread) and self.table.seats[move.seat].is_ai:
            return f'no paper is left. May {self.names[move.seat]} put "{move.thread}" in place of "{move.replaces}"?'
        left = "only the epilogue is" if isinstance(move, NewThread) else "your scene and the epilogue are all that is"
        return f"that spends the last token, and then {left} left. Spend it?"

    def doing(self, step: Working) -> str | None:
        if step.on == "thinking" and step.seat is not None and not self.refereeing.referee.llm:
            return f"{self.names[step.seat]} is thinking"
        return "Reading the scene" if step.on == "ruling" else None

    def other_keys(self) -> str:
        return ""

    def other_answer(self, vote: Vote, voter: int | None, line: str) -> bool:
        if voter is not None or vote.objection is not None:
            return False
        if isinstance(self.keyboard, Piped):  # The script may be older than the flag.
            log.warning("The line after the flag is no vote, so the scene stands, and that line is read next.")
            self.vote(vote, voter, stands=True)
            self.keyboard.put_back(line)
        elif len(line.split()) >= _SHORTEST_SCENE and not self.table.seats[vote.by].is_ai and line[0] != "/":
            self.act(vote.by, KeepDraft(line, None if vote.mover == vote.by else vote.mover))
            say(
                "That is no vote, so I have kept it as your new draft. Type n to go on with it, or y to let the first "
                "one stand.",
                "yellow",
            )
        else:
            return False
        return True

    def answer_typing(self) -> Typing:
        return Typing(recalled=False, paragraphs=True)

    def _ask_teller(self, seat: int) -> None:
        view = self.table.view(seat)
        if view.to_choose or not view.frame:
            asked = question(view.story, view.to_choose or "pivot")
        else:
            asked = f"{task(view.story, view.frame)}."
        self._say_once(f"{self.names[seat]}, {asked}", view.last_scene)
        choosing = view.to_choose if self.keyboard.is_terminal else None

        def keep(text: str) -> None:
            is_scene = not _is_command(text) and (not choosing or _is_a_scene(text))
            self.act(seat, KeepDraft(text if is_scene else view.draft if choosing else ""))

        typing = Typing(command_names(view.story.rulebook), "" if choosing else view.draft, keep, paragraphs=True)
        line = self.keyboard.line(f"{_ASKS_FOR.get(choosing, '')}{self.names[seat]}> ", typing)
        appended = line.removeprefix(view.draft).strip()
        if _is_command(line):
            self._commands.obey(seat, line, view.draft)
        elif (
            self.keyboard.is_terminal and "\n" not in appended and appended.partition(" ")[0] in typing.completions
        ):  # Typed after the draft.
            self.act(seat, KeepDraft(view.draft))
            self._commands.obey(seat, appended, view.draft)
        elif line.lower() in ANSWERS:
            self.act(seat, KeepDraft(view.draft))
            say("No vote is open. Tell your scene, or type /help.", "dim")
        elif choosing and _is_a_scene(line):
            self._last_asked = ""
            say("That reads like your scene, so I will keep it for you. First:")
        elif choosing:
            self._commands.choose(seat, choosing, line)
        elif (
            line
            or not (self.keyboard.is_terminal and view.story.phase == "epilogue")
            or yes_or_no(self.keyboard, "That ends the story for good. Was the epilogue told aloud?")
        ):
            self.act(seat, Propose(line))

    def _question_to_put(self) -> str | None:
        """An AI's question is put once, and never to a script."""
        asked = self.table.view().question
        return asked if self.keyboard.is_terminal and asked != self._question_put else None

    def _ask_for_answer(self, seat: int, asked: str) -> None:
        view = self.table.view(seat)
        self._say_once(f"{self.names[seat]}, answer that in a line, or press Enter to go on to your scene.", False)
        line = self.keyboard.line(
            f"(answer) {self.names[seat]}> ", Typing(command_names(view.story.rulebook), paragraphs=True)
        )
        if _is_command(line):
            if line.lower().split()[0] in _BEGIN_A_SCENE:
                self._question_put = asked
            self._commands.obey(seat, line, view.draft)
            return
        self._question_put = asked
        if as_command(line) in ("", "pass", "skip"):
            return
        self.act(seat, KeepDraft(line))
        if len(line.split()) > _LONGEST_REPLY and yes_or_no(self.keyboard, "Is that your own scene, and no answer?"):
            return
        self.act(seat, AnswerQuestion(line))
        self.act(seat, KeepDraft(view.draft))

    def _ask_title(self, story: Story) -> None:
        if not self.keyboard.is_terminal or story.title or not (seats := humans(story.seats)):
            return

        def ask() -> None:
            title = leave_on_quit(
                self.keyboard.line("Give it a title, or press Enter: ", Typing(recalled=False)), any_word=True
            )
            if title and title.lower() not in ANSWERS:
                self.act(seats[0], Propose(Title(title.removeprefix("/title "))))

        with suppress(EOFError, KeyboardInterrupt):
            until_valid(ask)

    def _ask_listener(self, seat: int) -> None:
        line = ""
        if self.keyboard.is_terminal:  # A script was never asked this, and takes the default.
            story = self.table.view().story
            told_by, teller = self.names[story.scenes[-1].seat], story.teller.name
            offer = f"take a thread from {told_by}'s scene with /thread TEXT, or press Enter to hear {teller}."
            self._say_once(f"{self.names[seat]}, {offer}", last_scene=False)
            line = self.keyboard.line(f"(listening) {self.names[seat]}> ", Typing(command_names(story.rulebook)))
        if _is_command(line):
            self._commands.obey(seat, line, "")
        elif as_command(line) in ("", "n", "no", "pass"):
            self.act(seat, GoOn())
        else:
            if _is_a_scene(line):
                self.act(seat, KeepDraft(line))
                say("I will keep that scene for your turn.")
            say("To spend a token, type /thread and its words. To go on, press Enter.", "yellow")

    def _say_once(self, asked: str, last_scene: bool) -> None:
        if asked != self._last_asked:
            if last_scene:
                say("With this scene the last token is spent, and only the epilogue follows.", "bold yellow")
            say(asked, "bold")
            self._last_asked = asked

    def _hear(self, frame: Frame, so_far: str) -> None:
        if so_far.strip() and not self._ticker:
            self._announce(frame)
            show_teller(self.table.view().story.teller, frame)
            self._ticker = Ticker()
        if self._ticker:
            self._ticker.show(so_far)

    def _show_ai_scene(self, told: Told) -> None:
        if not self._has_heard_ai and not self.refereeing.referee.llm:
            say(
                "\nWith no LLM on, the co-narrator composes its scenes from written material "
                "and from what it remembers of yours, which /cast shows.",
                "dim",
            )
        ticker, self._ticker = self._ticker, None
        is_shown = ticker and ticker.words == told.text.split()
        if ticker:
            say("" if is_shown else "\nThat draft is set aside.", "dim")
        else:
            self._announce(told.frame)
        if not is_shown:
            show_told(self.table.view().story, told)

    def _announce(self, frame: Frame) -> None:
        if announced := announce_scene(self.table.view().story, frame):
            say(f"\n{announced}")

    def _show_recorded(self, seat: int, played: RecordedMove) -> None:
        name, is_ai = self.names[seat], self.table.seats[seat].is_ai
        match played.move:
            case NewThread() | ThreadRemoval() | Period():
                say(announce(self.table.view().story, seat, played.move))
            case Correction() | Note() | Title():
                say("Noted.", "dim")
            case Scene() if played.replaces and played.stands:
                say(f"{name}'s scene now reads as you edited it.")
            case Scene("") if played.stands:
                say(
                    f"{name} told that scene aloud."
                    + " If not, /undo takes it back. /note keeps a line about it." * (not self.table.view().story.over)
                )
            case Scene() if is_ai and not self._has_heard_ai:
                self._has_heard_ai = True
                if played.stands and humans(self.table.seats):
                    say(
                        "Carry on to accept that scene, or type /another (or /another sadder), or /edit to change it.",
                        "dim",
                    )
            case Scene() if not (is_ai or played.stands):
                say(f"{name}, revise the scene, and tell it again." + " Ctrl-U clears it." * self.keyboard.is_terminal)


def _is_a_scene(text: str) -> bool:
    words = len(text.split())
    return words > _LONGEST_ANSWER or (words >= _SHORTEST_SCENE and text.endswith((".", "!", "?")))


def _is_command(line: str) -> bool:
    return (line.startswith("/") and "\n" not in line) or line.lower() in ("help", "undo", "quit")
