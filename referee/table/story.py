"""A table that plays Now, Here or Here & Now."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from referee.errors import BadInput, IllegalMove, NotAllowed, RefereeError
from referee.games.seats import Seat
from referee.games.story import rules
from referee.games.story.frames import frame
from referee.games.story.moves import (
    Check,
    Correction,
    EarlyEnd,
    NewThread,
    Note,
    Period,
    Remark,
    Scene,
    SceneSetting,
    Skip,
    StoryMove,
    ThreadRemoval,
    Title,
)
from referee.games.story.state import Audience, Story, StorySetup
from referee.games.storytime import read_time
from referee.judge.asking import scene_question
from referee.judge.scenes import SceneRuling
from referee.knowledge.sentences import sentence_spans
from referee.players.ai_seats import make_narrator
from referee.storage.game import Game, new_game
from referee.storage.record import Move, RecordedMove
from referee.table import actions, events
from referee.table.actions import Action, SetScene
from referee.table.plans import StoryPlan
from referee.table.scene_choices import SceneChoices, still_to_choose, with_choice, with_defaults
from referee.table.table import Pending, Refereeing, Table, Who
from referee.table.views import StoryView
from referee.table.waiting import Consent, Flagged, Listening, Over, Turn, Vote, Waiting, Working
from referee.text import harmless, phrase, within_limit

if TYPE_CHECKING:
    from referee.players.narrator import CoNarrator

_NO_QUESTION = "no question"  # Only an AI seat's scene can be answered, and a stand-in tells in a human's.


class StoryTable(Table[Story]):
    """A story, from its first scene to its epilogue. `audience` hears an LLM's scene as it grows."""

    def __init__(self, game: Game[Story], refereeing: Refereeing) -> None:
        super().__init__(game.state.rulebook, game.state.seats, refereeing)
        self.audience: Audience = lambda frame, text: None
        self._started = game
        self._choices: dict[int, SceneChoices] = {}  # By the number of scenes told, as is the next.
        self._have_listened: dict[int, set[int]] = defaultdict(set)
        self._chosen_after = 0  # How many moves were in force when the teller last chose.
        self._before_period = (-1, self._choices, 0)  # A period's position, and the two above as it found them.
        self._ai_listeners: list[int] = []
        self._wish = ""  # For the scene that an AI is to tell afresh.

    @classmethod
    def begin(cls, plan: StoryPlan, refereeing: Refereeing, seed: int, path: Path | None = None) -> "StoryTable":
        """A new story, whose record is kept at `path`."""
        rulebook = plan.rulebook
        moment = plan.moment if "moment" in rulebook.needs else read_time("the present", datetime.now())
        if not moment:
            raise BadInput(f"The set-up of {rulebook.title} lacks its moment.")
        place = plan.place if "place" in rulebook.needs else None
        setup = StorySetup(rulebook.name, plan.seats, moment, place, plan.thread if rulebook.has_threads else None)
        table = cls(new_game(setup, seed, path), refereeing)
        for rule in plan.checks_off:
            table._record(Check(rule, on=False), 0, None)
        return table

    def view(self, seat: Who = None) -> StoryView:
        story, choices, number = self._story, self._chosen, self._number(seat)
        framed, last_scene = None, False
        with suppress(IllegalMove):
            last_scene = rules.apply(story, Scene("", choices.setting)).phase == "epilogue"
            framed = frame(story, choices.setting)
        draft = "" if number is None else self._game.drafts.get(self.seats[number].name, "")
        to_choose = still_to_choose(story, choices)
        return StoryView(
            self._version,
            self.seats,
            self._waiting(),
            story,
            choices.setting,
            to_choose,
            framed,
            last_scene,
            draft,
            self._open_question(),
            absent=dict(self._absent),
            own_last_move=self._own_last_move(number),
        )

    def stories(self) -> list[Story]:
        """The story at the start, and after each move."""
        return list(self._game.states)

    def spark(self, seat: Who) -> str:
        """An idea for the teller who is stuck, and another each time."""
        view = self.view(seat)
        if not isinstance(view.waiting, Turn) or view.waiting.seat != self._number(seat):
            raise self._not_now(view.waiting)
        if view.to_choose or not view.frame:
            raise BadInput("I will have an idea once the scene is set.")
        return self._narrator.spark(view.story, view.frame)

    def oracle(self, question: str) -> str:
        """Yes or no to a question about the story, by the odds."""
        if not question.strip():
            raise BadInput("Ask something that yes or no can answer, like this: /ask is the door locked? likely")
        return self._narrator.oracle(self._story, phrase(question, "note"))

    def cast(self) -> dict[str, list[str]]:
        """What the co-narrator remembers of the story, under headings."""
        return self._narrator.recall(self._story)

    def read_correction(self, text: str) -> Correction:
        """The move that puts its memory right, from words such as "Peter is dead". Raises BadInput."""
        return self._narrator.read_correction(self._story, text)

    def ai_scene(self, of: int | None = None) -> tuple[int, str]:
        """The seat and the text of the scene that `Retell` would change, with any edit that is kept as a draft."""
        position, scene = self._latest_ai_scene(of)
        story = self._game.states[position]
        return story.turn, self._game.drafts.get(story.teller.name) or scene.text

    def warm(self) -> None:
        super().warm()
        if any(seat.is_ai for seat in self.seats):
            self._narrator.warm()

    def rematch(self) -> StoryPlan:
        opening = list(takewhile(lambda played: isinstance(played.move, Check) and not played.by, self._game.moves))
        checks_off = self._game.states[len(opening)].checks_off
        return StoryPlan(self._story.rulebook, self.seats, checks_off=tuple(sorted(checks_off)))

    @property
    def _story(self) -> Story:
        return self._game.state

    @cached_property
    def _narrator(self) -> "CoNarrator":
        return make_narrator(self._referee, self._game.header.seed, lambda framed, text: self.audience(framed, text))

    @property
    def _chosen(self) -> SceneChoices:
        """The teller's choices, for as long as the story allows them."""
        story = self._story
        if story.phase != "scenes":
            return SceneChoices(SceneSetting(when=read_time("now", datetime.now())))
        with suppress(IllegalMove, KeyError):
            frame(story, self._choices[len(story.scenes)].setting)
            return self._choices[len(story.scenes)]
        return SceneChoices()

    def _choose(self, choices: SceneChoices) -> None:
        self._choices, self._chosen_after = {len(self._story.scenes): choices}, len(self._game.moves)

    def _next(self) -> Waiting:
        story = self._story
        listeners = rules.listeners(story)
        if ai := [seat for seat in self._ai_listeners if seat in listeners and self._is_played_by_ai(seat)]:
            return Working("listening", ai[0])
        if not story.teller.is_ai and not (self._is_played_by_ai(story.turn) and story.phase == "scenes"):
            return Turn(story.turn)
        done = self._have_listened[len(story.scenes)]
        missing = tuple(seat for seat in self._playing() if seat in listeners and seat not in done)
        return Listening(missing) if missing else Working("thinking", story.turn)

    def _keep_draft(self, seat: int, draft: actions.KeepDraft) -> None:
        owner = self.seats[seat if draft.of is None else self.ai_scene(draft.of)[0]]
        self._game.drafts[owner.name] = harmless(draft.text)

    def _act_in_game(self, seat: int, action: Action, awaited: Waiting) -> None:
        is_teller = awaited == Turn(seat)
        match action:
            case actions.Propose(Title(text)) if isinstance(awaited, Turn | Listening | Over):
                self._record(Title(phrase(text, "title")), seat, seat)
            case actions.Propose(Note(text)) if isinstance(awaited, Turn | Listening | Over):
                self._record(Note(phrase(text, "note")), seat, seat)
            case actions.PutToTable() if isinstance(awaited, Flagged) and seat == awaited.seat and self._pending:
                self._put_to_table(self._pending, awaited.advice)
            case _ if not isinstance(awaited, Turn | Listening):
                raise self._not_now(awaited)
            case actions.GoOn() if isinstance(awaited, Listening) and seat in awaited.missing:
                self._have_listened[len(self._story.scenes)].add(seat)
            case SetScene() if is_teller:
                self._set_scene(with_choice(self._story, self._chosen, action))
            case actions.Propose(str(text)) if is_teller:
                self._tell(seat, harmless(text).strip())
            case actions.Propose(Period(moment)) if is_teller:
                self._write_period(seat, Period(moment))
            case actions.Propose(ThreadRemoval() as removal) if is_teller:
                self._spend(seat, removal)
            case actions.Propose(NewThread(maker, thread, replaces)):
                if maker != seat:
                    raise NotAllowed("A player spends only their own tokens.")
                self._spend(seat, NewThread(seat, phrase(thread, "thread"), replaces))
                self._have_listened[len(self._story.scenes)].add(seat)
            case actions.Propose(Check(on=False) as change) if self._own_screens:
                self._ask_others(seat, change)
            case actions.Propose(Check() | Correction() as change):
                self._record(change, seat, seat)
            case actions.Propose(EarlyEnd() as end):
                if self._story.phase != "scenes":
                    raise IllegalMove("Only the epilogue is left. Tell it, or press Enter to tell it aloud.")
                self._ask_others(seat, end)
            case actions.Object(reason):
                self._object(seat, reason)
            case actions.Retell(text, of, wish):
                self._retell(seat, text, of, wish and phrase(wish, "wish"))
            case actions.AnswerQuestion(text):
                self._answer(seat, harmless(text).strip())
            case _:
                raise self._not_now(awaited)

    def _set_scene(self, choices: SceneChoices) -> None:
        if (
            (when := choices.setting.when)
            and when != self._chosen.setting.when
            and (when.year or not choices.left_unsaid)
        ):
            self._events.append(events.MomentSet(when))
        self._choose(choices)

    def _tell(self, seat: int, text: str) -> None:
        self._keep_draft(seat, actions.KeepDraft(text))
        within_limit(text, "scene")
        if still_to_choose(self._story, self._chosen):
            self._set_scene(with_defaults(self._story, self._chosen, text))
        frame(self._story, self._chosen.setting)
        self._pending = Pending(Scene(text, self._chosen.setting), seat, seat)

    def _write_period(self, seat: int, period: Period) -> None:
        """Write down the moment of the coming scene, which the period itself may set."""
        story, choices = self._story, self._chosen
        if period.moment and story.rulebook.has_periods and story.phase == "scenes":
            choices = with_choice(story, choices, SetScene(period.moment))
        before = (len(self._game.moves), self._choices, self._chosen_after)
        self._record(Period(choices.setting.when or story.moment), seat, seat)
        self._before_period, self._choices = before, {len(story.scenes): choices}

    def _spend(self, seat: int, move: NewThread | ThreadRemoval) -> None:
        """Make a move with a token, but ask first if it is the story's last."""
        if rules.tokens_left(rules.apply(self._story, move)):
            self._record(move, seat, seat)
        else:
            self._question = Consent(move, seat, missing=(seat,))

    def _scenes_back(self) -> list[tuple[int, Scene]]:
        """The scenes that stand, with their positions among the moves, the latest first."""
        moves = reversed(list(enumerate(self._game.moves)))
        return [(at, played.move) for at, played in moves if played.stands and isinstance(played.move, Scene)]

    def _latest_ai_scene(self, of: int | None) -> tuple[int, Scene]:
        """An AI player's last scene, as long as no human has told one since."""
        for position, scene in self._scenes_back():
            story = self._game.states[position]
            if not story.teller.is_ai:
                break
            if of in (None, story.turn):
                return position, scene
        raise BadInput("That works on a scene that an AI player has just told. For your own, use /undo or /editor.")

    def _in_place_of(self, position: int, scene: Scene, by: int) -> Pending:
        return Pending(scene, self._game.states[position].turn, by, replaces=len(self._game.moves) - position)

    def _object(self, seat: int, reason: str) -> None:
        if not self._story.scenes:
            raise BadInput("No scene has been told yet.")
        self._open_vote(self._in_place_of(*self._scenes_back()[0], seat), None, objection=harmless(reason))

    def _retell(self, seat: int, text: str | None, of: int | None, wish: str) -> None:
        position, scene = self._latest_ai_scene(of)
        teller = self._game.states[position].turn
        if text is None:
            self._settle(self._in_place_of(position, scene, seat), stands=False)
            self._wish = wish
        else:
            self._keep_draft(seat, actions.KeepDraft(text, teller))
            edited = Scene(within_limit(harmless(text).strip(), "scene"), scene.setting)
            self._pending = self._in_place_of(position, edited, seat)

    def _open_question(self) -> str | None:
        story = self._story
        if story.over or not story.scenes or not story.seats[story.scenes[-1].seat].is_ai:
            return None
        text = story.scenes[-1].text
        return text[slice(*sentence_spans(text)[-1])] if text.endswith("?") else None

    def _answer(self, seat: int, answer: str) -> None:
        """An answer may speak of any time or place, so the referee is not asked."""
        if not self._open_question():
            raise BadInput("No question is open. To change an AI's scene, use /edit.")
        if not answer:
            raise BadInput("Give the answer too, like this: /answer That he is sorry.")
        position, scene = self._scenes_back()[0]
        sentence = answer[0].upper() + answer[1:] + "." * answer[-1].isalnum()
        answered = Scene(within_limit(f"{scene.text} {sentence}", "scene"), scene.setting)
        self._settle(self._in_place_of(position, answered, seat), stands=True, keeps_later_moves=True)
        self._events[:] = [events.Answered(seat)]

    def _work(self, step: Working) -> None:
        assert step.seat is not None
        try:
            if step.on == "standing in":
                self._choices = {}
                self._record(Skip(), step.seat, step.seat)
            elif step.on == "thinking":
                wish = self._wish if self.seats[step.seat].is_ai else _NO_QUESTION
                self._play_ai(step.seat, self._narrator.turn(self._as_it_is_played(), datetime.now(), wish))
            else:
                self._ai_listeners.remove(step.seat)
                if thread := self._narrator.listen(self._as_it_is_played(), step.seat):
                    self._play_ai(step.seat, thread)
        except IllegalMove as error:  # Asking again would only bring the same move.
            raise RefereeError(f"The co-narrator broke a rule: {error} The story so far is saved.") from error

    def _as_it_is_played(self) -> Story:
        """The story, with an AI in each seat that has been handed to one."""
        story = self._story
        seats = (
            Seat(seat.name, seat.level or "medium") if self._is_played_by_ai(number) else seat
            for number, seat in enumerate(self.seats)
        )
        return replace(story, setup=structs.replace(story.setup, seats=tuple(seats)))

    def _play_ai(self, seat: int, move: StoryMove) -> None:
        if isinstance(move, Scene):
            self._events.append(events.Proposed(seat, move, frame=frame(self._story, move.setting)))
            self._pending, self._wish = Pending(move, seat, seat), ""
        elif isinstance(move, NewThread) and move.replaces and (owners := self._owners_present(move.replaces)):
            self._question = Consent(move, seat, owners)
        else:
            self._record(move, seat, seat)

    def _owners_present(self, thread: str) -> tuple[int, ...]:
        return tuple(seat for seat in self._story.owners_of(thread) if seat in self._playing())

    def _advise(self, pending: Pending) -> None:
        story, scene = self._game.states[-1 - pending.replaces], pending.move
        assert isinstance(scene, Scene)
        framed, ruling = frame(story, scene.setting), None
        if scene.text and framed.rules:
            ruling = self._referee.check(scene_question(story, framed, scene.text))
            self._events.append(events.Advised(ruling, framed.rules))
        if not (ruling and ruling.flags):
            self._settle(pending, stands=True, continuity=ruling)
        elif self._own_screens and pending.by in self._playing():
            self._question = Flagged(scene, pending.by, ruling)
        else:
            self._open_vote(pending, ruling)

    def _put_to_table(self, pending: Pending, ruling: SceneRuling) -> None:
        """A teller who is the only human has then decided."""
        self._open_vote(pending, ruling)
        if isinstance(vote := self._question, Vote) and self._playing() == [pending.by]:
            self._vote(vote, {pending.by: True}, actions.DecideForTable(True))

    def _decided(self, pending: Pending, vote: Vote, stands: bool, polled: bool) -> None:
        if vote.objection is not None and stands:
            self._dismiss_objection(vote, polled)
            return
        scene = pending.move
        assert isinstance(scene, Scene)
        self._settle(pending, stands, continuity=vote.advice, votes=self._named(vote.votes), polled=polled)
        if vote.objection is not None and not self.seats[vote.mover].is_ai:
            self._keep_draft(vote.mover, actions.KeepDraft(scene.text))
            self._choose(SceneChoices(scene.setting))
            self._chosen_after = 0

    def _settle(self, pending: Pending, stands: bool, keeps_later_moves: bool = False, **details: object) -> None:
        """Record a scene. One that replaces another takes back the moves made since, but for what was only remarked."""
        teller = self.seats[pending.mover]
        since = self._game.moves[len(self._game.moves) - pending.replaces :][1:]
        self._record(pending.move, pending.mover, pending.by, stands, replaces=pending.replaces, **details)
        for played in since:
            if isinstance(played.move, Remark) or keeps_later_moves:
                with suppress(IllegalMove):  # A note may have been on the scene that is gone.
                    self._game.play(RecordedMove(played.move, played.stands))
                    self._events.remove(events.TakenBack(played))
        if stands or teller.is_ai:
            self._game.drafts.pop(teller.name, None)
        if stands:
            self._choices.pop(len(self._story.scenes) - 1, None)
            self._have_listened.pop(len(self._story.scenes), None)
            self._ai_listeners = list(filter(self._is_played_by_ai, range(len(self.seats))))

    def _undo(self, seat: int, awaited: Waiting) -> None:
        """Take back the teller's choices, if they are the latest act."""
        acts = (position for position, _ in self._human_acts() if self._changed_story(position))
        has_chosen = self._story.phase == "scenes" and self._chosen.setting != SceneSetting()
        if awaited == Turn(seat) and has_chosen and next(acts, -1) < self._chosen_after:
            self._choices = {}
            self._events.append(events.Withdrawn(None))
            return
        scenes = len(self._story.scenes)
        super()._undo(seat, awaited)
        if undone := [event.played.move for event in self._events if isinstance(event, events.TakenBack)]:
            self._ai_listeners = []
            self._have_listened.clear()
            if scenes != len(self._story.scenes):
                self._choices = {}
            elif self._before_period[0] == len(self._game.moves) and isinstance(undone[-1], Period):
                _, self._choices, self._chosen_after = self._before_period

    def _human_acts(self) -> Iterator[tuple[int, int]]:
        """A move that was kept past the scene before it is no act of its own. Nobody is named as having made it."""
        moves = self._game.moves
        first_named = next((position for position, played in enumerate(moves) if played.by), len(moves))
        return (act for act in super()._human_acts() if moves[act[0]].by or act[0] < first_named)

    def _changed_story(self, position: int) -> bool:
        played = self._game.moves[position]
        return played.stands or bool(played.replaces)

    def _likely_author(self, state: Story, move: Move) -> int | None:
        return self._mover(state, move)

    def _mover(self, state: Story, move: Move) -> int:
        return move.seat if isinstance(move, NewThread) else state.turn
