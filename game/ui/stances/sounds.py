"""What each event sounds like, and when in its animation."""

from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.ui.play.sound_scheduler import DICE, Cue


def cues(event: Event) -> tuple[Cue, ...]:
    match event:
        case ev.Attacked(is_ranged=is_ranged):
            return DICE, Cue("arrow") if is_ranged else Cue("steel", 0.27)
        case ev.Rallied(roll=roll) if roll.is_success:
            return DICE, Cue("horn", 0.38)
        case ev.Terrified() | ev.Despaired():
            return (Cue("drums"),)
        case ev.Cleaved():
            return (Cue("steel"),)
        case ev.Rolled():
            return (DICE,)
    return ()
