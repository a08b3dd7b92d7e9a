"""Contact between the sides: which warbands join, who is surprised, slipping away and falling back."""

from collections.abc import Iterable, Iterator, Sequence

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import discovery, drums, encounters, paces, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.places import TREASURES
from game.rules.expedition.position import Contact, Expedition, First, Sighting, Warband
from game.rules.hexes import Hex
from game.rules.odds import Odds
from game.rules.pathfinding import Routes, cheapest
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish.battlefields import Battlefield, Way
from game.rules.stances.fighters import Hero
from game.rules.stances.rolls import HOPE, Modifier, PendingRoll, odds_of, roll
from game.rules.stances.scenario import MOST_FOES

CONTACT = RuleId("expedition-contact")
SLIPPING_AWAY = RuleId("slipping-away")
JOINING = 2  # warbands this near the Company join a fight
SLIP = 2  # hexes
VOLLEYS: dict[First, int] = {"company": 2, "shadow": 2, "both": 1, "neither": 0}
_SLIPPING = "Slipping away"


def bands_beside(position: Expedition, hex: Hex) -> list[Warband]:
    """The warbands whose zones a hex is in, seen or not."""
    around, kinds = position.ground.exits[hex], position.scenario.kinds
    bands = (band for band in position.horde.bands if band.hex in around and not kinds[band.kind].is_shy)
    return sorted(bands, key=lambda band: band.hex)


def scatter(position: Expedition, path: Sequence[Hex]) -> Iterator[Event]:
    """Remove the shy warbands beside the Company's path, each with a noise."""
    scenario = position.scenario
    passed = {near for hex in path for near in position.ground.within(hex, 1)}
    for band in sorted(position.horde.bands, key=lambda band: band.hex):
        if scenario.kinds[band.kind].is_shy and band.hex in passed:
            yield ev.Disbanded(scenario.shadow, band, is_beaten=True)
            yield ev.Scattered(band.kind, band.hex)
            yield ev.Heard(band.hex)


def is_hunted(position: Expedition) -> bool:
    """Whether the Shadow has seen the Company in this watch or the last."""
    last_watch = position.state.turn - 1
    return any(trace.how == "seen" and trace.watch >= last_watch for trace in position.horde.trail)


def meet(position: Expedition, band: Warband, *, is_warned: bool, is_hunted: bool) -> Iterator[Event]:
    """The flags say whether each side had seen the other before the move that brought them together."""
    scenario, hex = position.scenario, position.party.hex
    near, bands = position.ground.within(hex, JOINING), [band]
    others = [other for other in position.horde.bands if other.hex in near and other.id != band.id]
    for other in sorted(others, key=lambda other: (near[other.hex], other.hex)):
        foes = sum(len(member.foes) for member in (*bands, other))
        if foes <= MOST_FOES and not scenario.has(hex, "narrow"):
            bands.append(other)

    edge = paces.sight(position) - paces.exposure(position)
    first: First
    if scenario.has(hex, "vantage"):
        first = "company"
    elif is_warned or edge > 0:
        first = "both" if is_hunted or edge < 0 else "company"
    else:
        first = "shadow" if is_hunted or edge < 0 else "neither"
    seen = tuple(spotting.sighting(position, member) for member in bands)
    yield ev.Met(Contact(hex=hex, bands=seen, first=first, ways=_ways(position, bands)))


def _ways(position: Expedition, bands: list[Warband]) -> tuple[Way, ...]:
    """The way by which the Company came onto its battlefield, and then each warband's."""
    party, board = position.party, position.scenario.board
    if not (field := battlefield(position, party.hex, bands)):
        return ()

    def way_from(hex: Hex, *, but: Way | None = None) -> Way:
        level: Way = "east" if 2 * (hex.q - party.hex.q) + hex.r - party.hex.r > 0 else "west"
        climb: Way = "south" if hex.r > party.hex.r else "north"
        is_climb = hex.r != party.hex.r and any(
            board.kinds[board.terrain[at]].climb for at in (hex, party.hex)
        )
        return climb if is_climb and climb in field.ways and climb != but else level

    theirs = [way_from(band.hex) for band in bands]
    if party.came_from is None:
        return field.way_on(theirs[0]), *theirs
    return way_from(party.came_from, but=None if party.came_from == bands[0].hex else theirs[0]), *theirs


def battlefield(position: Expedition, hex: Hex, bands: Iterable[Warband | Sighting]) -> Battlefield | None:
    """That of the Company's hex, unless something has risen from the water near by."""
    kinds = position.scenario.kinds
    return position.scenario.battlefield(
        next((band.hex for band in bands if kinds[band.kind].is_aquatic), hex)
    )


# Slipping away


def slip_routes(position: Expedition) -> Routes:
    """Zones do not stop it, and it may go through the warbands in contact, but through no other."""
    exits, met = position.known_ground.exits, [band.hex for band in position.contact.bands]
    start, others = position.party.hex, [seen.hex for seen in paces.in_sight(position) if seen.hex not in met]
    return cheapest([start], lambda hex: ((to, 1) for to in exits[hex] if to not in others), SLIP)


def slip_hexes(position: Expedition) -> list[Hex]:
    taken = [position.party.hex, *(band.hex for band in position.contact.bands)]
    is_surprised = position.contact.first == "shadow"
    return [] if is_surprised else [hex for hex in slip_routes(position).cost if hex not in taken]


def slips(position: Expedition) -> list[do.SlipAway]:
    return [do.SlipAway(hex, spends_hope) for hex in slip_hexes(position) for spends_hope in (False, True)]


def slip_fault(position: Expedition, action: do.SlipAway) -> Reason | None:
    if position.contact.first == "shadow":
        return Reason("The Company has been surprised, and cannot slip away.", SLIPPING_AWAY)
    if action.to not in slip_hexes(position):
        return Reason(f"The Company can slip only to an empty hex within {SLIP} steps.", SLIPPING_AWAY)
    return encounters.hope_fault(position.party.heroes, action.spends_hope)


def slip_test(position: Expedition, spends_hope: bool) -> tuple[Hero, PendingRoll]:
    contact = position.contact
    modifiers = [
        Modifier(position.scenario.kinds[band.kind].name, SLIPPING_AWAY, -1) for band in contact.bands
    ]
    modifiers += [Modifier("Not yet seen", SLIPPING_AWAY, 1)] * (contact.first != "both")
    modifiers += [Modifier("On the march", SLIPPING_AWAY, -1)] * (position.party.pace == "march")
    modifiers += [Modifier(one.name, TREASURES, one.hides) for one in position.treasures if one.hides]
    return encounters.best_roller(position.party.heroes, "stealth", *modifiers, *[HOPE] * spends_hope)


def slip_odds(position: Expedition, action: do.SlipAway) -> Odds:
    hero, trial = slip_test(position, action.spends_hope)
    detail = f"{hero.name} leads. The Eye adds {drums.PER_EYE} to the Drums."
    return odds_of(trial, _SLIPPING, "Caught: the foes shoot first", "Away without a fight", detail=detail)


def slip(position: Expedition, action: do.SlipAway, dice: Dice) -> Iterator[Event]:
    """An unseen warband or fall, in the hex that it makes for, stops it whatever it rolls."""
    hero, trial = slip_test(position, action.spends_hope)
    rolled = roll(trial.pool, dice)
    yield ev.Attempted(position.scenario.company, _SLIPPING, hero.id, rolled, action.spends_hope)
    yield from drums.add(position, drums.PER_EYE * rolled.is_eye)
    is_barred = action.to not in position.ground or any(
        band.hex == action.to for band in position.horde.bands
    )
    if not rolled.is_success or is_barred:
        yield ev.Caught()
        return
    path = slip_routes(position).path(action.to)
    yield from end_contact(position, "slipped", {band.hex: band.foes for band in position.contact.bands})
    yield ev.Withdrew(position.scenario.company, path, path[-2])
    yield from discovery.see_finds(position, dice)


# Parting


def end_contact(position: Expedition, how: ev.Parting, left: dict[Hex, tuple[str, ...]]) -> Iterator[Event]:
    """`left` has the foes that remain of each warband in contact."""
    shadow, met = position.scenario.shadow, [band.hex for band in position.contact.bands]
    for band in position.horde.bands:
        if left.get(band.hex):
            yield ev.Regrouped(shadow, band.id, left[band.hex])
        elif band.hex in met:
            yield ev.Disbanded(shadow, band, is_beaten=True)
    yield ev.Parted(how)


def fall_back(position: Expedition, met: Contact) -> Iterator[Event]:
    """Move a hex further from the warbands in contact, if one is free, and make a noise."""
    ground, here = position.ground, position.party.hex
    taken = [band.hex for band in position.horde.bands]
    free = [hex for hex in (here, *ground.exits[here]) if hex not in taken]
    to = max(free, key=lambda hex: min(ground.distance(band.hex, hex) for band in met.bands))
    if to != here:
        yield ev.Withdrew(position.scenario.company, (here, to), here)
    yield ev.Heard(to)
