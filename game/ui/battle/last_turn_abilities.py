"""The lines of the enemy's last turn that tell of engines, abilities and deeds, in the chronicle's words."""

from collections.abc import Sequence
from itertools import takewhile

from game.rules.battle import breaches, burning, deeds, gates, ladders, oil, rally, shoring
from game.rules.battle.catapults import CatapultShot
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Destroyed, Disrupted, LeaderReduced
from game.rules.battle.engine_damage import EngineDamaged
from game.rules.battle.events import BattleEvent
from game.rules.battle.siege_towers import TowerDocked
from game.rules.rule_set import Event
from game.ui.play.turn_report import Deed

# For each event that begins a line: its weight, its emblem, and its label on the map.
LINES: dict[type, tuple[int, str, str]] = {
    CatapultShot: (48, "catapult", "stone"),
    oil.OilPoured: (55, "cauldron", "oil"),
    TowerDocked: (84, "siege-tower", "docked"),
    shoring.ShoringTried: (42, "beam", "shored"),
    burning.FireFought: (38, "bucket", "put out"),
    rally.RallyTried: (44, "banner", "rallied"),
    deeds.DeedUsed: (89, "star", "deed"),
}
_RESULTS = (
    *(Destroyed, Disrupted, LeaderReduced, EngineDamaged, rally.Rallied, deeds.Inspired, deeds.Renewed),
    *(
        breaches.WallBattered,
        breaches.WallBreached,
        gates.GateDamaged,
        gates.GateBreached,
        shoring.GateShored,
    ),
    *(burning.FireStarted, burning.FireQuenched, oil.LaddersBurnt, ladders.LadderFell, ladders.TowerFreed),
)
_IN_VAIN, _LOSS, _GREAT = 15, 72, 90


def line_for(log: ChronicleWriter, event: BattleEvent, later: Sequence[Event]) -> Deed:
    """One that came to nothing has no label."""
    weight, emblem, label = LINES[type(event)]
    results = [*takewhile(lambda result: isinstance(result, _RESULTS), later)]
    for told in (event, *results):
        assert isinstance(told, BattleEvent)
        told.tell(log)
    entry = log.entries[-1]
    if isinstance(event, CatapultShot) and event.aim == "roofs":
        emblem, label = "flame", "alight"
    if entry.weight == "routine":
        weight, label = _IN_VAIN, ""
    elif entry.weight == "great":
        weight = max(weight, _GREAT)
    elif any(isinstance(result, Destroyed) for result in results):
        weight = _LOSS
    text, detail = entry.text.removesuffix("."), entry.detail.removesuffix(".")
    return Deed(weight, emblem, text, detail, (entry.hex,) if entry.hex else (), label, weight >= _LOSS)


def merged(fruitless: list[Deed]) -> list[Deed]:
    """One line for all that came to nothing."""
    if len(fruitless) < 2:
        return fruitless
    detail, hexes = (
        ". ".join(deed.text for deed in fruitless),
        (hex for deed in fruitless for hex in deed.hexes),
    )
    return [
        Deed(
            _IN_VAIN,
            fruitless[0].emblem,
            f"{len(fruitless)} other tries came to nothing",
            detail,
            tuple(hexes),
        )
    ]
