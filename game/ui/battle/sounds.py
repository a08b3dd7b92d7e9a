"""The sounds of each event, and when in its animation each is played."""

from game.rules.battle import advance, culvert, fire, gates, ladders, melee, movement
from game.rules.battle.burning import FireQuenched, FireStarted
from game.rules.battle.catapults import CatapultShot
from game.rules.battle.charge import Charged
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.deployment import Arrived
from game.rules.battle.events import SiegeRoll
from game.rules.battle.force_choices import ForcesChosen
from game.rules.battle.oil import LaddersBurnt, OilPoured
from game.rules.battle.rally import Rallied
from game.rules.battle.shoring import GateShored
from game.rules.battle.siege_towers import TowerDocked
from game.rules.battle.terror import Daunted
from game.rules.battle.uncertain_help import HelpAwaited
from game.rules.rule_set import Event
from game.ui.battle.ability_animations import LANDS
from game.ui.play.sound_scheduler import DICE, Cue

_CUES: dict[type, tuple[Cue, ...]] = {
    fire.Fired: (Cue("volley"), Cue("dice", 0.18)),
    melee.Fought: (DICE, Cue("steel", 0.17)),
    gates.GateBattered: (DICE, Cue("ram", 0.17)),
    culvert.CulvertBreached: (Cue("blast"),),
    ladders.LadderRaised: (Cue("ladder"),),
    ladders.LadderFell: (Cue("crash", 0.7),),
    CatapultShot: (Cue("catapult"), Cue("crash", LANDS)),
    OilPoured: (DICE, Cue("boil", 0.17)),
    TowerDocked: (Cue("ladder"), Cue("ram", 0.7)),
    GateShored: (Cue("hammer"),),
    FireQuenched: (Cue("boil"),),
    Charged: (Cue("hooves"),),
    Daunted: (Cue("shriek"),),
    Rallied: (Cue("cheer"),),
    HelpAwaited: (DICE,),
    ForcesChosen: (Cue("drums"),),
    **dict.fromkeys((FireStarted, LaddersBurnt), (Cue("fire"),)),
    Arrived: (Cue("horn"),),
    Destroyed: (Cue("fall"),),
    SiegeRoll: (DICE,),
    **dict.fromkeys((gates.GateBreached, culvert.CulvertCollapsed), (Cue("crash"),)),
    **dict.fromkeys((movement.Moved, advance.Advanced, ladders.LadderClimbed), (Cue("steps"),)),
}


def cues(event: Event) -> tuple[Cue, ...]:
    """Those of its own class, or else of its nearest base class."""
    return next((_CUES[kind] for kind in type(event).__mro__ if kind in _CUES), ())
