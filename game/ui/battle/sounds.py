"""The sounds of each event, and when in its animation each is played."""

from game.rules.battle import advance, culvert, fire, gates, ladders, melee, movement
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.deployment import Arrived
from game.rules.battle.events import SiegeRoll
from game.rules.rule_set import Event
from game.ui.play.sound_scheduler import DICE, Cue

_CUES: dict[type, tuple[Cue, ...]] = {
    fire.Fired: (Cue("volley"), Cue("dice", 0.18)),
    melee.Fought: (DICE, Cue("steel", 0.17)),
    gates.GateBattered: (DICE, Cue("ram", 0.17)),
    culvert.CulvertBreached: (Cue("blast"),),
    ladders.LadderRaised: (Cue("ladder"),),
    ladders.LadderFell: (Cue("crash", 0.7),),
    Arrived: (Cue("horn"),),
    Destroyed: (Cue("fall"),),
    SiegeRoll: (DICE,),
    **dict.fromkeys((gates.GateBreached, culvert.CulvertCollapsed), (Cue("crash"),)),
    **dict.fromkeys((movement.Moved, advance.Advanced, ladders.LadderClimbed), (Cue("steps"),)),
}


def cues(event: Event) -> tuple[Cue, ...]:
    """Those of its own class, or else of its nearest base class."""
    return next((_CUES[kind] for kind in type(event).__mro__ if kind in _CUES), ())
