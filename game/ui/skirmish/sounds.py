"""The sound cues for each skirmish event."""

from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events import magic
from game.ui.play.sound_scheduler import DICE, Cue


def cues(event: Event) -> tuple[Cue, ...]:
    match event:
        case ev.Moved(path=path) if path[1:]:
            return (Cue("steps"),)
        case ev.Deployed() | ev.Withdrew():
            return (Cue("steps"),)
        case ev.Loosed(spell=spell):
            return Cue("spell" if spell else "arrow"), DICE
        case ev.Struck():
            return DICE, Cue("steel", 0.17)
        case ev.DoorBattered() | magic.BridgeSmitten():
            return DICE, Cue("ram", 0.17)
        case ev.DoorBroken() | magic.BridgeBroken():
            return (Cue("crash"),)
        case ev.Lost() | ev.Fell() | ev.Ducked():
            return (Cue("fall"),)
        case ev.DoorWorked():
            return (Cue("door"),)
        case magic.SpellCast() | magic.Conjured() | magic.Doubted() | ev.RingWorn():
            return (Cue("spell"),)
        case ev.InitiativeRolled() | ev.Tried() | ev.Shoved() | ev.Grappled():
            return (DICE,)
    return ()
