"""What each event sounds like, and when in its animation."""

from game.rules.expedition import events as ev
from game.rules.rule_set import Event
from game.ui.play.sound_scheduler import DICE, Cue


def cues(event: Event) -> tuple[Cue, ...]:
    match event:
        case ev.Drummed(by=by) if by > 0:
            return (Cue("drums"),)
        case ev.Woke() | ev.Alarmed():
            return (Cue("drums"),)
        case ev.Met():
            return (Cue("horn"),)
        case ev.Paced() | ev.Prowled():
            return (Cue("steps"),)
        case ev.Attempted():
            return (DICE,)
    return ()
