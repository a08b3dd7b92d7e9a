"""The Shadow's half of a watch: mustering, moving, and going home."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import contact, drums, paces, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.passages import UNWALKABLE
from game.rules.expedition.places import HALLOWED
from game.rules.expedition.position import Expedition, Warband
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, cheapest
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event

SHADOWS_TURN = RuleId("shadows-turn")
MUSTERING = RuleId("mustering-a-warband")
LAIRS = RuleId("warband-lairs")
WARBAND_LIMITS = RuleId("warband-limits")
SHY_WARBANDS = RuleId("shy-warbands")
PATIENCE = 3  # the watches that a warband will go without news; after one more it goes home


# Mustering


def kind_fault(position: Expedition, id: str) -> Reason | None:
    """What keeps a kind of warband from being mustered anywhere."""
    scenario, horde = position.scenario, position.horde
    kind = scenario.kinds.get(id)
    if kind is None:
        return Reason(f"There is no kind of warband called {id!r}.", MUSTERING)
    if position.state.drums < kind.wakes_at:
        return Reason(f"It sleeps until the Drums reach {kind.wakes_at}.", MUSTERING)
    if kind.is_unique and (id in horde.beaten or any(band.kind == id for band in horde.bands)):
        return Reason("There is only one.", MUSTERING)
    if horde.has_mustered:
        return Reason("Only one warband a watch.", SHADOWS_TURN)
    if len(horde.bands) >= scenario.most_bands:
        return Reason(f"At most {scenario.most_bands} warbands can be abroad.", WARBAND_LIMITS)
    if horde.coins < kind.cost:
        return Reason(f"It costs {kind.cost} coins, and the purse holds {horde.coins}.", MUSTERING)
    return None


def lair_fault(position: Expedition, kind: str, lair: str) -> Reason | None:
    scenario, horde = position.scenario, position.horde
    if lair not in scenario.sources(kind):
        is_aquatic = scenario.kinds[kind].is_aquatic
        return Reason("It rises only at water." if is_aquatic else "It comes only from a lair.", LAIRS)
    hex = scenario.main_hex(lair)
    if any(band.hex == hex for band in horde.bands):
        return Reason("Another warband stands there.", WARBAND_LIMITS)
    if horde.quarry in position.ground.within(hex, 1):
        return Reason("Nothing will come out with the Company at the door.", LAIRS)
    return None


def musters(position: Expedition) -> Iterator[do.Muster]:
    kinds = (kind for kind in position.scenario.kinds if not kind_fault(position, kind))
    return (do.Muster(kind, lair) for kind in kinds for lair in position.scenario.sources(kind))


def muster_fault(position: Expedition, action: do.Muster) -> Reason | None:
    return kind_fault(position, action.kind) or lair_fault(position, action.kind, action.lair)


def muster(position: Expedition, action: do.Muster, dice: Dice) -> Iterator[Event]:
    scenario, id = position.scenario, action.kind
    kind, hex = scenario.kinds[id], scenario.main_hex(action.lair)
    if position.party.hex in position.ground.within(hex, 1):
        yield ev.MusterFailed(scenario.shadow, hex)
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
    kind, zone = scenario.kinds[band.kind], position.ground.exits[quarry] if quarry else ()
    taken = {quarry, *(other.hex for other in position.horde.bands), *(zone if kind.is_shy else ())}

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        if hex == band.hex or hex not in zone:
            exits = position.ground.exits[hex]
            yield from ((to, 1) for to in exits if to not in taken and not scenario.has(to, "hallowed"))

    found = cheapest([band.hex], steps, kind.move)
    if quarry and not kind.is_shy and (beside := [hex for hex in zone if hex in found.cost]):
        nearest = min(beside, key=found.cost.__getitem__)
        found.cost[quarry], found.previous[quarry] = found.cost[nearest], nearest
    return found


def destinations(position: Expedition, band: Warband) -> list[Hex]:
    return [] if band.has_moved else [hex for hex in routes(position, band).cost if hex != band.hex]


def prowls(position: Expedition, id: str) -> Iterator[do.Prowl]:
    return (do.Prowl(id, hex) for hex in destinations(position, position.horde.band(id)))


def prowl_fault(position: Expedition, action: do.Prowl) -> Reason | None:
    scenario, id, to = position.scenario, action.band, action.to
    band = next((band for band in position.horde.bands if band.id == id), None)
    if band is None:
        return Reason(f"There is no warband called {id!r}.", SHADOWS_TURN)
    if band.has_moved:
        return Reason("That warband has done all that it can in this watch.", SHADOWS_TURN)
    if to in destinations(position, band):
        return None
    if to not in position.ground:
        return UNWALKABLE
    if scenario.has(to, "hallowed"):
        return Reason("No warband will enter that place.", HALLOWED)
    if any(other.hex == to for other in position.horde.bands):
        return Reason("A hex holds only one warband.", WARBAND_LIMITS)
    if scenario.kinds[band.kind].is_shy and position.horde.quarry in position.ground.within(to, 1):
        return Reason("They dare not come so near the Company.", SHY_WARBANDS)
    move = scenario.kinds[band.kind].move
    return Reason(f"It moves {move} hexes, and never through a warband or past the Company.", WARBAND_LIMITS)


def prowl(position: Expedition, action: do.Prowl, dice: Dice) -> Iterator[Event]:
    scenario, id, company = position.scenario, action.band, position.party.hex
    band = position.horde.band(id)
    path, zone = routes(position, band).path(action.to), position.ground.exits[company]
    if action.to == position.horde.quarry:
        path = path[:-1]
    stop = next((n for n, hex in enumerate(path) if n and hex in zone), len(path))
    is_shy, has_met = scenario.kinds[band.kind].is_shy, stop < len(path) or path[-1] in zone
    path = path[: stop + (not is_shy)]
    is_warned, is_hunted = band.hex in paces.lit(position), contact.is_hunted(position)

    yield ev.Prowled(scenario.shadow, id, path)
    exposed = position.ground.within(company, paces.exposure(position))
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
    earshot = position.ground.within(band.hex, position.scenario.kinds[band.kind].earshot)
    return any(trace.watch == position.state.turn and trace.hex in earshot for trace in position.horde.trail)


def send_idle_home(position: Expedition) -> Iterator[Event]:
    """Count each warband's watches without news. One that goes home gives back half its cost."""
    scenario = position.scenario
    for band in position.horde.bands:
        idle = 0 if has_news(position, band) else band.idle + 1
        if idle > PATIENCE:
            yield ev.Disbanded(scenario.shadow, band)
            yield from drums.pay(position, scenario.kinds[band.kind].cost // 2)
        elif idle != band.idle:
            yield ev.IdleCounted(scenario.shadow, band.id, idle)
