"""The Shadow's half of a watch: mustering, moving, and going home."""

from collections.abc import Iterator

from game.rules.expedition import contact, drums, paces, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition, Warband
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, cheapest
from game.rules.rule_set import Event

PATIENCE = 3  # the watches that a warband will go without news; after one more it goes home


# Mustering


def kind_fault(position: Expedition, id: str) -> str | None:
    """What keeps a kind of warband from being mustered anywhere."""
    scenario, horde = position.scenario, position.horde
    kind = scenario.kinds.get(id)
    if kind is None:
        return f"There is no kind of warband called {id!r}."
    if position.state.drums < kind.wakes_at:
        return f"It sleeps until the Drums reach {kind.wakes_at}."
    if kind.is_unique and (id in horde.beaten or any(band.kind == id for band in horde.bands)):
        return "There is only one."
    if horde.has_mustered:
        return "Only one warband can be mustered in a watch."
    if len(horde.bands) >= scenario.most_bands:
        return f"At most {scenario.most_bands} warbands can be abroad."
    if horde.coins < kind.cost:
        return f"It costs {kind.cost} coins, and the purse holds {horde.coins}."
    return None


def lair_fault(position: Expedition, kind: str, lair: str) -> str | None:
    scenario, horde = position.scenario, position.horde
    if lair not in scenario.sources(kind):
        return "It rises only at water." if scenario.kinds[kind].is_aquatic else "It comes only from a lair."
    hex = scenario.heart_of(lair)
    if any(band.hex == hex for band in horde.bands):
        return "Another warband stands there."
    if horde.quarry in scenario.ground.within(hex, 1):
        return "Nothing will come out with the Company at the door."
    return None


def muster(position: Expedition, id: str, lair: str) -> Iterator[Event]:
    scenario = position.scenario
    kind, hex = scenario.kinds[id], scenario.heart_of(lair)
    if position.party.hex in scenario.ground.within(hex, 1):
        yield ev.Balked(scenario.shadow, hex)
        yield from spotting.spot(position)
        return
    band = Warband(id=f"{id}-{position.horde.raised + 1}", kind=id, foes=kind.foes, hex=hex, has_moved=True)
    yield ev.Mustered(scenario.shadow, band)
    yield from drums.pay(position, -kind.cost)
    yield from spotting.look(position)


# Moving


def routes(position: Expedition, band: Warband) -> Routes:
    """Where a warband can go, its own hex included. If it can attack, the Company's hex is among them."""
    scenario, quarry = position.scenario, position.horde.quarry
    kind, zone = scenario.kinds[band.kind], scenario.ground.exits[quarry] if quarry else ()
    taken = {quarry, *(other.hex for other in position.horde.bands), *(zone if kind.is_shy else ())}

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        if hex == band.hex or hex not in zone:
            exits = scenario.ground.exits[hex]
            yield from ((to, 1) for to in exits if to not in taken and not scenario.has(to, "hallowed"))

    found = cheapest([band.hex], steps, kind.move)
    if quarry and not kind.is_shy and (beside := [hex for hex in zone if hex in found.cost]):
        nearest = min(beside, key=found.cost.__getitem__)
        found.cost[quarry], found.previous[quarry] = found.cost[nearest], nearest
    return found


def destinations(position: Expedition, band: Warband) -> list[Hex]:
    return [] if band.has_moved else [hex for hex in routes(position, band).cost if hex != band.hex]


def prowl_fault(position: Expedition, id: str, to: Hex) -> str | None:
    scenario = position.scenario
    band = next((band for band in position.horde.bands if band.id == id), None)
    if band is None:
        return f"There is no warband called {id!r}."
    if band.has_moved:
        return "That warband has done all that it can in this watch."
    if to in destinations(position, band):
        return None
    if to not in scenario.ground:
        return "Nobody can walk there."
    if scenario.has(to, "hallowed"):
        return "No warband will enter that place."
    if any(other.hex == to for other in position.horde.bands):
        return "A hex holds only one warband."
    if scenario.kinds[band.kind].is_shy and position.horde.quarry in scenario.ground.within(to, 1):
        return "They dare not come so near the Company."
    return (
        f"It moves {scenario.kinds[band.kind].move} hexes, and never through a warband or past the Company."
    )


def prowl(position: Expedition, id: str, to: Hex) -> Iterator[Event]:
    scenario, band, prey = position.scenario, position.horde.band(id), position.party.hex
    path, zone = routes(position, band).path(to), scenario.ground.exits[prey]
    if to == position.horde.quarry:
        path = path[:-1]
    stop = next((n for n, hex in enumerate(path) if n and hex in zone), len(path))
    is_shy, has_met = scenario.kinds[band.kind].is_shy, stop < len(path) or path[-1] in zone
    path = path[: stop + (not is_shy)]
    is_warned, is_hunted = band.hex in paces.lit(position), contact.is_hunted(position)

    yield ev.Prowled(scenario.shadow, id, path)
    exposed = scenario.ground.within(prey, paces.exposure(position))
    if has_met or any(hex in exposed for hex in path):
        yield from spotting.spot(position)
    if path[1:]:
        yield from spotting.overhear(position, position.horde.band(id))
    yield from spotting.look(position)
    if has_met and not is_shy:
        yield from contact.meet(position, position.horde.band(id), is_warned=is_warned, is_hunted=is_hunted)


# Going home


def has_news(position: Expedition, band: Warband) -> bool:
    """Whether the Company has been seen or heard within a warband's earshot in this watch."""
    earshot = position.scenario.ground.within(band.hex, position.scenario.kinds[band.kind].earshot)
    return any(trace.watch == position.state.turn and trace.hex in earshot for trace in position.horde.trail)


def listen(position: Expedition) -> Iterator[Event]:
    """As a watch ends. A warband that goes home gives back half its cost."""
    scenario = position.scenario
    for band in position.horde.bands:
        idle = 0 if has_news(position, band) else band.idle + 1
        if idle > PATIENCE:
            yield ev.Disbanded(scenario.shadow, band)
            yield from drums.pay(position, scenario.kinds[band.kind].cost // 2)
        elif idle != band.idle:
            yield ev.Listened(scenario.shadow, band.id, idle)
