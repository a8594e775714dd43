"""What has just happened at the table, in sentences for every screen."""

from referee.export.announcements import announce, announce_scene
from referee.export.story_wording import describe
from referee.games.nebula.moves import Draw, NebulaMove, as_typed
from referee.games.story.moves import Check, Correction, EarlyEnd, NewThread, Period, Scene, Skip, ThreadRemoval
from referee.storage.record import Move, RecordedMove
from referee.table import events
from referee.table.events import Event
from referee.table.nebula import NebulaTable
from referee.table.polls import poll_result
from referee.table.story import StoryTable


def say_move(move: Move) -> str:
    return as_typed(move) if isinstance(move, NebulaMove) else describe(move)


def news_of(event: Event, table: NebulaTable | StoryTable) -> str | None:
    """None for what the screens show anyway."""
    names = [seat.name for seat in table.seats]
    match event:
        case events.Dealt(extra):
            return f"The scraps are shuffled{', with two of the referee’s,' if extra else ''} and dealt."
        case events.StartGiven(seat, word):
            return f"{names[seat]} starts with {word}."
        case events.Proposed(seat, why=why) if why:
            return f"{names[seat]}: “{why}”"
        case events.Polled(in_favour, against) if in_favour + against:
            return poll_result(event)
        case events.Withdrawn(only_the_objection=True):
            return "The objection is withdrawn."
        case events.Withdrawn(move) if move:
            return f"Withdrawn: {say_move(move)}."
        case events.TakenBack(played):
            return f"Taken back: {'' if played.stands else 'the refusal of '}{say_move(played.move)}."
        case events.Dismissed(Draw() | EarlyEnd() | Check()):
            return "Not everyone agrees, so play goes on."
        case events.Dismissed(NewThread(replaces=kept)):
            return f"“{kept}” stays a thread."
        case events.PrecedentSet(precedent):
            return f"Remembered as a precedent: this table {precedent.describe()}."
        case events.MomentSet(moment) if moment.describe() != moment.label:
            return f"“{moment.label}” is understood as {moment.describe()}."
        case events.SeatChanged(seat, stand_in):
            changes = {None: "{} is back.", "ai": "An AI plays for {}.", "nobody": "Play goes on without {}."}
            return changes[stand_in].format(names[seat])
        case events.Mishap(text):
            return text
        case events.Recorded(seat, played) if isinstance(table, StoryTable):
            return _of_story_move(table, seat, played)
    return None


def _of_story_move(table: StoryTable, seat: int, played: RecordedMove) -> str | None:
    before, story = table.stories()[-2:]
    name = table.seats[seat].name
    match played.move:
        case NewThread() | ThreadRemoval() | Period():
            return announce(story, seat, played.move)
        case Scene() if played.stands and not played.replaces:
            said = [announce_scene(before, story.scenes[-1].frame)]
            if ruling := played.continuity:
                unchecked = ", ".join(ruling.unchecked)
                said += [unchecked and f"The referee has not checked: {unchecked}.", *ruling.notes]
            return " ".join(filter(None, said)) or None
        case Skip():
            return f"{name}'s turn is passed over."
        case Check(rule, on):
            return f"{name} switches the {rule} check {'on' if on else 'off'}."
        case Correction(subject):
            return f"{name} corrects what the co-narrator remembers{f' of {subject}' if subject else ''}."
    return None
