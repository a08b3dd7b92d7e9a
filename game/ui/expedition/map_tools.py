"""The sight, threat and force-list tools and the minimap dots, from sightings and traces alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from game.rules.expedition import paces, warbands
from game.rules.expedition.paces import PACES, in_sight
from game.rules.expedition.position import Expedition, Horde, PaceName, Party, Sighting, Warband
from game.rules.expedition.text import foes_words, whereabouts
from game.rules.hexes import Hex
from game.rules.pathfinding import cheapest
from game.ui.play.tools.rule_set_interface import (
    COMING,
    GONE,
    PRESENT,
    ForceRow,
    MapTools,
    Sightline,
    Zone,
    close_threats,
    distance_text,
    threat,
)
from game.ui.stances.art import medallion
from game.ui.stances.text import lasting_conditions
from game.ui.widgets.sprites import rgb


class ExpeditionTools(MapTools[Expedition]):
    sight_tip = "What a light in a hex would show, and from where it would be seen."
    threat_tip = "Where the enemy that you know of can be after its next move."

    def can_look_from(self, hex: Hex) -> bool:
        return hex in self.position.ground

    def _company_at(self, hex: Hex, pace: PaceName) -> Expedition:
        """The Company somewhere, with a light unless it gropes, and such finds as the viewer knows of."""
        supposed, party = self.position.copy(), self.position.state.party
        finds, falls = (party.finds, party.falls) if party else ((), self.position.horde.falls)
        supposed.state.party = Party(
            hex=hex, light=1, heroes=(), pace=pace, is_lit=pace != "grope", finds=finds, falls=falls
        )
        return supposed

    def sight(self, eye: Hex) -> list[Zone]:
        near, far = (paces.lit(self._company_at(eye, pace)) for pace in ("march", "creep"))
        return [
            Zone("lit", "Shown by a light", near.__contains__),
            Zone("dim", "If creeping or resting", lambda hex: hex in far and hex not in near),
        ]

    def line(self, eye: Hex, to: Hex) -> Sightline:
        exits = self.position.ground.exits
        routes = cheapest([eye], lambda hex: ((neighbour, 1) for neighbour in exits[hex]))
        if to not in routes.cost:
            return Sightline((eye, to), "Light goes by the passages, and none leads there.", to)
        steps, path = routes.cost[to], routes.path(to)
        supposed = {PACES[pace].title: self._company_at(eye, pace) for pace in PACES}

        def when(reach: Callable[[Expedition], int]) -> str:
            found = [title for title, position in supposed.items() if steps <= reach(position)]
            return "always" if len(found) == len(PACES) else ", ".join(found) or "never"

        words = (
            f"{distance_text(steps)} by the passages.\nThe heroes see it: {when(paces.sight)}.\n"
            f"It sees the heroes: {when(paces.exposure)}."
        )
        furthest = max(map(paces.sight, supposed.values()))
        return Sightline(path, words, path[furthest + 1] if steps > furthest else None, is_straight=False)

    def threats(self) -> list[Zone]:
        is_company = self.side == self.position.scenario.company
        return self._warband_threats() if is_company else self._company_threats()

    def _warband_threats(self) -> list[Zone]:
        position, scenario = self.position, self.position.scenario
        reached, struck, rumoured = (defaultdict[Hex, list[str]](list) for _ in range(3))
        for seen in position.party.sightings:
            kind, move = scenario.kinds[seen.kind], cache(partial(self._prowl, seen))
            if seen in paces.in_sight(position):
                beside = {to for hex in move(seen.hex) for to in position.ground.exits[hex]}
                found = [(reached, move(seen.hex)), (struck, set() if kind.is_shy else beside)]
            else:
                found = [(rumoured, _spread(move, seen.hex, position.state.turn - seen.watch + 1))]
            for zone, hexes in found:
                for hex in hexes:
                    zone[hex].append(kind.name)
        return [*close_threats(reached, struck), threat("rumour", "By one out of sight", rumoured)]

    def _prowl(self, seen: Sighting, start: Hex) -> set[Hex]:
        supposed = self.position.copy()
        supposed.state.horde = Horde(coins=0, trail=(), falls=self.position.party.falls)
        return {*warbands.routes(supposed, Warband(id="", kind=seen.kind, foes=seen.foes, hex=start)).cost}

    def _company_threats(self) -> list[Zone]:
        horde, name = self.position.horde, [self.position.scenario.sides[0].name]
        march = cache(lambda hex: {*paces.routes(self._company_at(hex, "march"), "march").cost})
        if horde.quarry:
            return [threat("reach", "Enemy can reach", dict.fromkeys(march(horde.quarry), name))]
        last = horde.trail[-1]
        hexes = _spread(march, last.hex, self.position.state.turn - last.watch + 1)
        return [threat("rumour", "From the last trace", dict.fromkeys(hexes, name))]

    def rows(self) -> Iterator[ForceRow]:
        scenario, state = self.position.scenario, self.position.state
        company, shadow = scenario.sides
        living = {hero.id: hero for hero in state.party.heroes} if state.party else {}
        for hero in (living.get(hero.id, hero) for hero in self.position.company):
            share = hero.endurance / hero.max_endurance if hero.id in living else 0
            picture = partial(medallion, rgb(company.colour), hero.emblem, False, share)
            if hero.id in state.fallen:
                yield ForceRow(company.id, GONE, hero.name, "Lost", picture)
            elif state.party:
                ills = "".join(f", {ailment.name.lower()}" for ailment in lasting_conditions(hero))
                words = f"Endurance {hero.endurance} of {hero.max_endurance}, Hope {hero.hope}{ills}"
                yield ForceRow(company.id, PRESENT, hero.name, words, picture, state.party.hex)
            elif state.horde:
                last = state.horde.trail[-1]
                words = f"Last {last.how} {whereabouts(scenario, last.hex)}, in watch {last.watch}"
                yield ForceRow(company.id, PRESENT, hero.name, words, picture, last.hex)
        for section, id, words, hex in self._warbands():
            picture = partial(medallion, rgb(shadow.colour), scenario.kinds[id].emblem, True, 0)
            yield ForceRow(shadow.id, section, scenario.kinds[id].name, words, picture, hex)

    def _warbands(self) -> Iterator[tuple[str, str, str, Hex | None]]:
        scenario, state = self.position.scenario, self.position.state
        for band in state.horde.bands if state.horde else ():
            words = f"{foes_words(scenario, band.foes)} · {whereabouts(scenario, band.hex)}"
            yield PRESENT, band.kind, f"{words}, has moved" if band.has_moved else words, band.hex
        for seen in state.party.sightings if state.party else ():
            is_in_sight = seen in paces.in_sight(self.position)
            when = "In sight" if is_in_sight else f"{seen.how.capitalize()} in watch {seen.watch}"
            yield PRESENT, seen.kind, f"{when} · {foes_words(scenario, seen.foes)}", seen.hex
        for id, kind in sorted(scenario.kinds.items(), key=lambda pair: pair[1].wakes_at):
            if kind.wakes_at > state.drums:
                where = "rises at water" if kind.is_aquatic else "comes from any lair"
                yield COMING, id, f"Wakes at Drums {kind.wakes_at} · {where}", None
        for id in state.horde.beaten if state.horde else ():
            yield GONE, id, "Beaten", None


def _spread(move: Callable[[Hex], Iterable[Hex]], start: Hex, moves: int) -> set[Hex]:
    """Where so many moves could lead."""
    return {*cheapest([start], lambda hex: ((to, 1) for to in move(hex)), moves).cost}


def dots(position: Expedition) -> list[tuple[Hex, str]]:
    party, horde, scenario = position.state.party, position.state.horde, position.scenario
    bands = horde.bands if horde else in_sight(position) if party else ()
    heroes = party.hex if party else horde.quarry if horde else None
    found = [(band.hex, scenario.shadow) for band in bands]
    return [(heroes, scenario.company), *found] if heroes else found


TOOLS = ExpeditionTools
