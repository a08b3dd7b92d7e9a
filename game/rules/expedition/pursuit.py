"""What it costs to lose a fight on a map, from which a Company could otherwise walk away unhurt."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.expedition import effects
from game.rules.expedition import events as ev
from game.rules.expedition.places import Effect
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.rule_set import Event

_LEVELS = 3  # of the pursuers, each times its Might, for a point of Endurance


def toll(scenario: ExpeditionScenario, foes: Iterable[str]) -> int:
    """The Endurance that each hero loses."""
    return sum(scenario.foes[kind].level * scenario.foes[kind].might for kind in foes) // _LEVELS


def words(position: Expedition) -> str:
    """The most that it could cost, before any foe has fallen."""
    most = toll(position.scenario, (foe for band in position.contact.bands for foe in band.foes))
    return f"each hero loses up to {most} Endurance. One who runs out is wounded or, if wounded already, lost"


def pursue(
    position: Expedition, foes: Iterable[str], carried: Collection[str], dice: Dice
) -> Iterator[Event]:
    """Those who are `carried` off the field have paid already."""
    loss = toll(position.scenario, foes)
    overtaken = [hero for hero in position.party.heroes if hero.endurance <= loss and hero.id not in carried]
    yield from (ev.Perished(hero.id) for hero in overtaken if hero.wounds)
    yield from effects.apply_effect(position, "Pursued", Effect(endurance=-loss), dice)
    ids = [hero.id for hero in overtaken]
    yield from effects.change_heroes(
        position, lambda hero: replace(hero, wounds=1) if hero.id in ids else hero
    )
