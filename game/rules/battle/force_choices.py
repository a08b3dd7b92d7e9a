"""The choice of forces: at set-up a side picks one of a few additions to its army."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.deployment import entry_of
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle, ids
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, Event
from game.rules.text import listed

CHOOSING = RuleId("choice-of-forces")


class ChooseForces(Action, frozen=True):
    name: str


class ForcesChosen(BattleEvent, frozen=True, tag="forces_chosen"):
    """Of those that come, any that is not `placed` waits to enter."""

    side: str
    name: str
    leaving: tuple[str, ...]
    coming: tuple[str, ...]
    placed: tuple[tuple[str, Hex], ...] = ()

    def apply(self, battle: Battle) -> None:
        state, placed = battle.state, dict(self.placed)
        for id in self.leaving:
            if id in state.units:
                battle.remove(id)
        gone = (*self.leaving, *placed)
        state.waiting = tuple(id for id in (*state.waiting, *self.coming) if id not in gone)
        state.left_out = tuple(id for id in (*state.left_out, *self.leaving) if id not in self.coming)
        for id, hex in self.placed:
            battle.add(replace(battle.scenario.roster[id], hex=hex))

    def tell(self, log: ChronicleWriter) -> None:
        log.places |= dict(self.placed)
        log.add(
            f"{log.scenario.side(self.side).name} chose: {self.name}.", detail=f"{log.names(self.coming)}."
        )


def chosen(battle: Battle, side: str) -> str:
    """The name of a side's choice as it stands, if it has any."""
    units = (unit for unit in battle.scenario.units if unit.side == side and unit.choice)
    return next((unit.choice for unit in units if unit.id not in battle.state.left_out), "")


def candidates(battle: Battle) -> list[ChooseForces]:
    """They are listed only while the first is in force, so that a bot which takes one goes on."""
    choices = battle.scenario.choices_of(battle.state.side) if battle.state.phase == "setup" else []
    is_open = choices and chosen(battle, battle.state.side) == choices[0].name
    return [ChooseForces(choice.name) for choice in choices[1:]] if is_open else []


def check(battle: Battle, action: ChooseForces) -> None:
    offered = [choice.name for choice in battle.scenario.choices_of(battle.state.side)]
    if not offered:
        raise Refusal("This side has no choice of forces.", CHOOSING)
    if action.name not in offered:
        raise Refusal(f"The choices are {listed(f'“{name}”' for name in offered)}.", CHOOSING)
    if action.name == chosen(battle, battle.state.side):
        raise Refusal("Those forces are chosen already.", CHOOSING)


def resolve(battle: Battle, action: ChooseForces, dice: Dice) -> Iterator[Event]:
    side = battle.state.side
    army, old = [unit for unit in battle.scenario.units if unit.side == side], chosen(battle, side)
    coming = [unit for unit in army if unit.choice == action.name]
    event = ForcesChosen(side, action.name, ids(unit for unit in army if unit.choice == old), ids(coming))
    trial, placed = battle.copy(), []
    event.apply(trial)
    enemies = {unit.hex for unit in battle.army(battle.enemy)}
    for unit in coming:
        if not unit.arrives and (hex := entry_of(trial, unit, enemies)):
            trial.add(replace(unit, hex=hex))
            placed.append((unit.id, hex))
    yield replace(event, placed=tuple(placed))
