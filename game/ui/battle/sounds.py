"""What each event sounds like, and when in its animation."""

from game.rules.battle import events as ev
from game.rules.rule_set import Event
from game.ui.play.sound_scheduler import DICE, Cue


def cues(event: Event) -> tuple[Cue, ...]:
    match event:
        case ev.Fired():
            return Cue("volley"), Cue("dice", 0.18)
        case ev.Fought():
            return DICE, Cue("steel", 0.17)
        case ev.GateBattered():
            return DICE, Cue("ram", 0.17)
        case ev.CulvertBreached():
            return Cue("blast"), Cue("dice", 0.18)
        case ev.LadderRaised():
            return (Cue("ladder"),)
        case ev.LadderFell():
            return (Cue("crash", 0.7),)
        case ev.GateBreached() | ev.CulvertCollapsed():
            return (Cue("crash"),)
        case ev.Arrived():
            return (Cue("horn"),)
        case ev.Destroyed():
            return (Cue("fall"),)
        case ev.Moved() | ev.Advanced() | ev.LadderClimbed():
            return (Cue("steps"),)
        case ev.LadderPushed() | ev.CulvertUndermined():
            return (DICE,)
    return ()
