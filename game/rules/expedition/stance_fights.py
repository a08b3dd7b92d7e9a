"""Turns a contact into a stance fight on the combat diagram, and carries the result back."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.expedition import events as ev
from game.rules.expedition.contact import VOLLEYS, battlefield
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import meeting_words, whereabouts
from game.rules.hexes import Hex
from game.rules.rule_set import Event, Side
from game.rules.stances.fighters import Foe
from game.rules.stances.position import StanceState
from game.rules.stances.scenario import NO_BOARD, StanceScenario
from game.rules.story_entries import Epilogue
from game.rules.text import capital


class Enemy(NamedTuple):
    """A foe in a fight, and the hex of its warband."""

    foe: Foe
    hex: Hex


def enemies(position: Expedition) -> list[Enemy]:
    """The foes in contact. Several of a kind are numbered."""
    listed = [(kind, band.hex) for band in position.contact.bands for kind in band.foes]
    total, seen, found = Counter(kind for kind, _ in listed), Counter[str](), []
    for kind, hex in listed:
        seen[kind] += 1
        foe = position.scenario.foes[kind]
        name = f"{foe.name} {seen[kind]}" if total[kind] > 1 else foe.name
        found.append(Enemy(replace(foe, id=f"{kind}-{seen[kind]}", name=name), hex))
    return found


def survivors(position: Expedition, gone: Collection[str]) -> dict[Hex, tuple[str, ...]]:
    """What is left of each warband in contact, without the foes that have some ids."""
    left = [(foe.kind, hex) for foe, hex in enemies(position) if foe.id not in gone]
    return {band.hex: tuple(kind for kind, hex in left if hex == band.hex) for band in position.contact.bands}


def epilogues(scenario: ExpeditionScenario, picture: str) -> tuple[Epilogue, ...]:
    """How a fight ends at either scale, before the picture of its place."""
    won = "It is quiet again. Those who were struck down are looked to, and the way on is open."
    lost = "There is no way through. Any who can still stand take up whom they can, and fall back."
    return (
        Epilogue(title="The way is clear", text=won, picture=picture, winner=scenario.company),
        Epilogue(title="Driven back", text=lost, picture=picture),
    )


def stance_scenario(position: Expedition) -> StanceScenario:
    scenario, contact = position.scenario, position.contact
    where, field = whereabouts(scenario, contact.hex), battlefield(position, contact.hex, contact.bands)
    orders = (
        "Beat them, or flee. Each hero who gets away carries off one who is down.",
        "Bring down the heroes, or drive them back.",
    )
    first, second = (
        Side(id=side.id, name=side.name, colour=side.colour, badge=side.badge, orders=words)
        for side, words in zip(scenario.sides, orders, strict=True)
    )
    return StanceScenario(
        id=f"{scenario.id}-fight",
        title=f"The fight {where}",
        summary=meeting_words(scenario, contact),
        sides=(first, second),
        board=NO_BOARD,
        heroes=position.party.heroes,
        foes=tuple(enemy.foe for enemy in enemies(position)),
        volleys=VOLLEYS[contact.first],
        foes_shoot_first=contact.first == "shadow",
        setting=capital(where),
        backdrop=field.id if field else "",
        epilogues=epilogues(scenario, field.id if field else "passage"),
        is_episode=True,
    )


def carry_back(position: Expedition, fight: StanceState) -> Iterator[Event]:
    """The heroes as the fight left them. One who was down, and lives, gets up with 1 Endurance.

    After a defeat each hero who got away carries off one of the fallen, wounded:
    the vital first, and then the least hurt.
    """
    living = [hero for hero in fight.heroes.values() if hero.fate not in ("dead", "lost")]
    fallen = [hero for hero in fight.heroes.values() if hero.fate == "lost"]
    fallen.sort(key=lambda hero: (hero.id not in position.scenario.vital, hero.wounds))
    living += [replace(hero, endurance=1, wounds=1) for hero in fallen[: len(living)]]
    yield from (ev.Perished(id) for id in fight.heroes if all(hero.id != id for hero in living))
    heroes = (
        replace(hero, fate="fighting", endurance=max(1, hero.endurance), wounds=min(1, hero.wounds))
        for hero in living
    )
    yield ev.HeroesChanged(position.scenario.company, tuple(heroes))
