"""The skirmish events, except those of magic. The tags and field names are part of the save format."""

from game.rules.skirmish.events.combat import (
    Encounter,
    Feat,
    Fell,
    Grappled,
    Loosed,
    Lost,
    PulledDown,
    Shaken,
    Steadied,
    Struck,
    Tried,
    Weakened,
    Wounded,
)
from game.rules.skirmish.events.common import Secretive, without
from game.rules.skirmish.events.equipment import Dropped, Loaded, PickedUp, Readied, WeaponBroke
from game.rules.skirmish.events.movement import (
    DoorBattered,
    DoorBroken,
    DoorWorked,
    Escaped,
    Moved,
    PostureTaken,
    Pushed,
    Shoved,
    StepCause,
    Stepped,
    Turned,
)
from game.rules.skirmish.events.turn import (
    Arrived,
    Called,
    Committed,
    FirstChosen,
    InitiativeRolled,
    LotsDrawn,
    MovementBegan,
    OptionHeld,
    OptionTaken,
    PhaseBegan,
    TurnBegan,
)

__all__ = [
    "EVENT_TYPES", "Arrived", "Called", "Committed", "DoorBattered", "DoorBroken", "DoorWorked", "Dropped",
    "Encounter", "Escaped", "Feat", "Fell", "FirstChosen", "Grappled", "InitiativeRolled", "Loaded",
    "Loosed", "Lost", "LotsDrawn", "Moved", "MovementBegan", "OptionHeld", "OptionTaken", "PhaseBegan",
    "PickedUp", "PostureTaken", "PulledDown", "Pushed", "Readied", "Secretive", "Shaken", "Shoved",
    "Steadied", "StepCause", "Stepped", "Struck", "Tried", "TurnBegan", "Turned", "Weakened", "WeaponBroke",
    "Wounded", "without",
]  # fmt: skip

EVENT_TYPES = (
    TurnBegan, Arrived, InitiativeRolled, FirstChosen, PhaseBegan, MovementBegan, LotsDrawn, Called,
    OptionHeld, Committed, OptionTaken,
    Moved, Turned, Stepped, Shoved, Pushed, PostureTaken, Escaped,
    Readied, Dropped, WeaponBroke, PickedUp, Loaded,
    Struck, Loosed, Grappled, PulledDown, Tried,
    Wounded, Shaken, Steadied, Weakened, Fell, Lost,
    DoorWorked, DoorBattered, DoorBroken,
)  # fmt: skip
