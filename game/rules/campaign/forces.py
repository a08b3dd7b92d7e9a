"""The forces of a part, whatever its rules: changing them before it, and counting them after it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from game.rules.battle.units import Unit
from game.rules.campaign.position import Result
from game.rules.campaign.scenario import CampaignScenario, Change
from game.rules.campaign.scenes import ExpeditionScene, PartScene
from game.rules.nesting import Scene
from game.rules.scenes import BattleScene, SkirmishScene, StanceScene
from game.rules.skirmish.figures import Figure
from game.rules.stances.people import Armour, Foe, Hero

_BEST_ARMOUR = 4
F = TypeVar("F", Hero, Foe)


def _armed_unit(unit: Unit, change: Change) -> Unit:
    if unit.is_leader or unit.is_ram:
        return unit
    armour = min(max(unit.armour + change.armour, 1), _BEST_ARMOUR)
    return replace(unit, attack=max(unit.attack + change.attack, 1), armour=armour)


def _armed_figure(figure: Figure, change: Change) -> Figure:
    return replace(figure, dx=max(figure.dx + change.attack, 1), hide=max(figure.hide + change.armour, 0))


def _armed_fighter(fighter: F, change: Change) -> F:
    weapon = replace(fighter.weapon, damage=max(fighter.weapon.damage + change.attack, 1))
    if isinstance(fighter, Foe):
        return replace(fighter, weapon=weapon, protection=max(fighter.protection + change.armour, 0))
    worn = fighter.armour or Armour("Padding", 0, 0)
    armour = replace(worn, dice=max(worn.dice + change.armour, 0)) if change.armour else fighter.armour
    return replace(fighter, weapon=weapon, armour=armour)


class _Kind(NamedTuple):
    """Where a rule set's scenario keeps each side's pieces, and what `attack` and `armour` are to them."""

    fields: tuple[str, str]
    arm: Callable[[Any, Change], Any]
    terms: tuple[str, str]


_KINDS: dict[type[Scene], _Kind] = {
    BattleScene: _Kind(("units", "units"), _armed_unit, ("attack", "armour")),
    SkirmishScene: _Kind(("figures", "figures"), _armed_figure, ("DX", "hits stopped")),
    StanceScene: _Kind(("heroes", "foes"), _armed_fighter, ("Damage", "armour dice")),
    ExpeditionScene: _Kind(("heroes", ""), _armed_fighter, ("Damage", "armour dice")),
}


def terms(scene: PartScene) -> tuple[str, str]:
    return _KINDS[type(scene)].terms


def _field(scene: Scene, side: str) -> str:
    return _KINDS[type(scene)].fields[scene.scenario.seat(scene.inner_side(side))]


def _pieces(scene: Scene, side: str) -> list[Any]:
    side, pieces = scene.inner_side(side), getattr(scene.scenario, _field(scene, side), ())
    return [piece for piece in pieces if getattr(piece, "side", side) == side]


def names(scene: PartScene, side: str) -> list[str]:
    return list(dict.fromkeys(piece.name for piece in _pieces(scene, side)))


def places(scene: PartScene) -> list[str]:
    """Those that a side can end the part holding."""
    if isinstance(scene, BattleScene):
        return [objective.name for objective in scene.scenario.objectives]
    return [it.name for it in scene.scenario.sites if it.worth] if isinstance(scene, ExpeditionScene) else []


def finds(scene: PartScene) -> list[str]:
    return [it.name for it in scene.scenario.treasures.values()] if isinstance(scene, ExpeditionScene) else []


def changed(scene: PartScene, change: Change) -> PartScene:
    """The scene with its scenario changed. A side is never left with nobody to fight."""
    scenario: Any = scene.scenario
    if own := _pieces(scene, change.side):
        field, arm = _field(scene, change.side), _KINDS[type(scene)].arm
        coming = [it for it in own if it.name not in change.without]
        if all(isinstance(it, Unit) and it.is_leader for it in coming):
            coming = own
        armed = {it.id: arm(it, change) if it.name in (change.who or (it.name,)) else it for it in coming}
        absent = {it.id for it in own} - armed.keys()
        pieces = tuple(armed.get(it.id, it) for it in getattr(scenario, field) if it.id not in absent)
        scenario = replace(scenario, **{field: pieces})
        if isinstance(scene, SkirmishScene):
            scenario = _with_fewer_to_escape(scenario, scene.inner_side(change.side), len(coming))
    if isinstance(scene, ExpeditionScene):
        light, drums = max(scenario.light + change.light, 1), max(scenario.drums + change.drums, 0)
        scenario = replace(scenario, light=light, drums=drums)
    if change.weaker:
        scenario = scene.rules.weakened(scenario, scene.inner_side(change.side), change.weaker)
    return replace(scene, scenario=scenario)


def _with_fewer_to_escape(scenario: Any, side: str, count: int) -> Any:
    sides = (
        replace(it, must_escape=min(it.must_escape, count)) if it.id == side else it for it in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))


def result(campaign: CampaignScenario, scene: Scene) -> Result:
    """What a part that has ended hands on."""
    state, outcome = scene.state, scene.state.outcome
    first, second = (side.id for side in campaign.sides)
    gone = _gone(scene)
    held: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    if isinstance(scene, BattleScene):
        held = tuple(name for name, side in state.holders.items() if side == scene.inner_side(first))
    elif isinstance(scene, ExpeditionScene):
        held = state.claimed
        found = tuple(dict.fromkeys(scene.scenario.treasures[it.treasure].name for it in state.party.finds))
    dead = {it.name for side in (first, second) for it in _pieces(scene, side) if it.id in gone}
    return Result(
        outcome=replace(outcome, winner=outcome.winner and scene.outer_side(outcome.winner)),
        losses=(_losses(scene, first, gone), _losses(scene, second, gone)),
        fallen=tuple(name for name in campaign.people if name in dead),
        held=held,
        found=found,
    )


def _gone(scene: Scene) -> set[str]:
    """The ids of the pieces that were lost."""
    state = scene.state
    if isinstance(scene, BattleScene):
        return set(state.lost)
    if isinstance(scene, SkirmishScene):
        return {casualty.figure for casualty in state.casualties}
    if isinstance(scene, ExpeditionScene):
        return set(state.fallen)
    return {it.id for it in (*state.heroes.values(), *state.foes.values()) if it.fate in ("dead", "lost")}


def _losses(scene: Scene, side: str, gone: set[str]) -> int:
    """In per cent: of worth in a battle, and otherwise by heads."""
    worth = {it.id: it.worth if isinstance(it, Unit) else 1 for it in _pieces(scene, side)}
    return 100 * sum(points for id, points in worth.items() if id in gone) // max(sum(worth.values()), 1)
