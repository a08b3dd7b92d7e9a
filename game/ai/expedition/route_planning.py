"""The Company's plan: what the rest of the way costs from each hex, with the places worth a detour."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from statistics import median_low

from game.ai.expedition.fight_estimate import threat_of
from game.ai.expedition.weights import HEX, Weights
from game.rules.dice import draw
from game.rules.expedition import encounters, paces
from game.rules.expedition.company_turn import rested
from game.rules.expedition.passages import FAR
from game.rules.expedition.places import Effect, Encounter, Site
from game.rules.expedition.position import Expedition, PaceName, Sighting
from game.rules.hexes import Hex

WATCH = 28  # what a watch spent standing still costs
DRUM = 4
NOISE = 8
_PRIZES_WEIGHED = 9
_MOST_DANGER = 400
_MOST_DETOUR = 6  # hexes of detour
_MARGIN = 12  # hexes, which is further than any pace goes
_LAIR_REACH, _LAIR_PENALTY = 4, 4


class RoutePlan:
    def __init__(self, position: Expedition, weights: Weights, seed: int) -> None:
        self.position, self.weights, self.seed = position, weights, seed
        self.scenario, self.party = position.scenario, position.party
        self.cost: dict[Hex, int] = {}
        self.aim: dict[Hex, str] = {}  # the next place on the way from each hex
        self._passing: dict[str, int] = {}  # what it is worth just to set foot in each place
        self.prize = ""  # the place to claim next
        exit, watches_left = self.scenario.exit, self.scenario.watches - position.state.turn
        self.hexes_left = self._steps(self.party.hex, exit) if exit else 2 * watches_left
        self._penalties = self._hex_penalties()
        self._theatre = self._ground_to_plan_on()
        if exit:
            self._plan_crossing()
        elif position.score < self.scenario.goal:
            self.prize, self.hexes_left = self._next_prize()
            self._spread(self.prize, dict.fromkeys(self.scenario.hexes_of(self.prize), 0))

    # What things are worth

    @property
    def light_price(self) -> int:
        """From little, with enough to creep all the way, to much, with too little even to march it."""
        short = self.hexes_left // 2 + 2 - self.party.light
        return 2 + max(0, min(20, 60 * short // max(8, self.hexes_left)))

    @property
    def haste(self) -> int:
        """What a hex is worth on top of `HEX`, as time runs short."""
        spare = self.scenario.watches - self.position.state.turn - self.hexes_left * 2 // 5
        return max(0, min(30, 3 * (4 - spare)))

    def danger(self, band: Sighting) -> int:
        if self.scenario.kinds[band.kind].is_shy or not self.weights.heeds_danger:
            return 0
        threat = threat_of(self.scenario, band.foes, self.party.heroes)
        return min(_MOST_DANGER // (1 + self.haste), 15 + 2 * threat)

    def effect_worth(self, effect: Effect) -> int:
        heroes = self.party.heroes
        worth = effect.light * (self.light_price + 2) - effect.drums * DRUM - effect.noise * NOISE
        worth += 2 * effect.hope - 3 * effect.shadow - 5 * effect.fatigue
        worth += (HEX + self.haste) * (3 * effect.hastens - 3 * effect.slows) // 2
        worth += sum(min(effect.endurance, hero.max_endurance - hero.endurance) for hero in heroes)
        worth += 20 * effect.heals * sum(hero.wounds for hero in heroes)
        worth += 8 * effect.survey + 15 * bool(effect.decoy) + self._chart_worth() * effect.charts
        if effect.treasure and all(find.treasure != effect.treasure for find in self.party.finds):
            worth += self._treasure_worth(effect.treasure)
        return worth - (self._treasure_worth(effect.uses_up) if effect.uses_up else 0)

    def _treasure_worth(self, id: str) -> int:
        treasure = self.scenario.treasures[id]
        arms = (4 * (treasure.damage + treasure.armour) - treasure.load) * (
            len(self.party.heroes) if treasure.shared else 1
        )
        uses = sum(choice.needs == id for one in self.scenario.encounters for choice in one.choices)
        ahead = 4 * arms + 20 * treasure.sight + 50 * treasure.muffles + 20 * treasure.guides
        ahead += 4 * treasure.mends + 30 * treasure.hides + 3 * uses + self._chart_worth() * treasure.charts
        return ahead * min(self.hexes_left + 10, 30) // 30 + treasure.light * (self.light_price + 2)

    def _chart_worth(self) -> int:
        return max(0, self.scenario.falls - len(self.party.falls)) * min(self.hexes_left, 40) // 4

    def encounter_worth(self, encounter: Encounter | None) -> int:
        if encounter is None:
            return 0
        gain, loss = self.effect_worth(encounter.gain), self.effect_worth(encounter.loss)
        return (2 * gain + loss) // 3 if encounter.skill else gain

    def find_worth(self, site: Site) -> int:
        """What a search would give. For a place not yet seen, the mean of what may be there."""
        if (known := self.position.search_at(site)) or not site.finds:
            return self.encounter_worth(known)
        return sum(map(self.encounter_worth, site.finds)) // len(site.finds)

    def search_worth(self, site: Site) -> int:
        if not paces.is_searchable(self.position, site):
            return 0
        return self.find_worth(site) - (DRUM + NOISE) * ("hushed" not in site.traits)

    def way_worth(self, pace: PaceName) -> int:
        """What the die for the way is worth, on average."""
        hazards, is_risky = self.scenario.hazards, paces.PACES[pace].is_risky
        listed = sum(2 * self.effect_worth(hazard.loss) // 3 for hazard in hazards if is_risky)
        drawn = encounters.meets_on(self.scenario, pace) - len(hazards) * is_risky
        each = -self.weights.hazard if is_risky else self.weights.discovery
        return (listed + max(0, drawn) * each) // encounters.HAZARD_DIE

    def rest_worth(self, *, is_long: bool) -> int:
        """Endurance counts for more in a hero who is low, and for less when the end is near."""
        worth = 0
        for old in self.party.heroes:
            new = rested(self.position, old, is_long=is_long)
            is_low = old.is_weary or 2 * old.endurance < old.max_endurance
            worth += (new.endurance - old.endurance) * (3 if is_low else 1) + old.fatigue - new.fatigue
            worth += 20 * (old.wounds - new.wounds) + new.hope - old.hope
        return worth * min(self.hexes_left, 12) // 12

    # The way

    def _hex_penalties(self) -> dict[Hex, int]:
        penalties = {hex: NOISE // 2 for hex in self.scenario.site_at if self.scenario.has(hex, "watched")}
        for lair in self.scenario.lairs if self.weights.heeds_danger else ():
            for hex in self.position.ground.within(self.scenario.main_hex(lair), _LAIR_REACH):
                penalties[hex] = penalties.get(hex, 0) + _LAIR_PENALTY
        for band in self.party.sightings:
            for hex in self.position.ground.within(band.hex, 1):
                penalties[hex] = penalties.get(hex, 0) + self.danger(band) // 3
        return penalties

    def _ground_to_plan_on(self) -> Container[Hex]:
        """On a large map, only what is not much further than the furthest place or warband."""
        scenario, ground = self.scenario, self.position.ground
        if ground.is_small:
            return scenario.board.terrain
        away = ground.within(self.party.hex)
        marks = (*scenario.site_at, *scenario.exits, *(band.hex for band in self.party.sightings))
        return ground.within(self.party.hex, max(away.get(hex, 0) for hex in marks) + _MARGIN)

    def _route_biases(self) -> dict[str, int]:
        """Bonuses that favour one region off the shortest way, less its dead ends, or none, by the seed."""
        scenario, ground = self.scenario, self.position.ground
        from_start, from_end = ground.within(scenario.start), ground.within(scenario.exits[0])
        regions: dict[str, dict[str, int]] = defaultdict(dict)
        for place in scenario.board.places:
            if place.name in scenario.site and place.hex in from_start:
                detour = from_start[place.hex] + from_end[place.hex] - from_end[scenario.start]
                regions[place.region][place.name] = detour
        off_route = [detours for detours in regions.values() if median_low(detours.values()) > _MOST_DETOUR]
        favoured = [{}, *off_route][draw(len(off_route) + 1, "whim", self.seed)]
        most = median_low(favoured.values() or [0]) + _MOST_DETOUR
        return {name: self.weights.route_bias for name, detour in favoured.items() if detour <= most}

    def _plan_crossing(self) -> None:
        """A place is worth visiting on the way to those nearer the end, so they are weighed first."""
        scenario, halt = self.scenario, WATCH + self.light_price + 3 * self.haste
        self._spread(scenario.exit, dict.fromkeys(scenario.exits, 0))
        away, biases = self.position.ground.within(scenario.exits[0]), self._route_biases()
        reachable = (site for site in scenario.sites if scenario.main_hex(site.name) in self.cost)
        sites = (site for site in reachable if site.name != scenario.exit)
        for site in sorted(sites, key=lambda site: away[scenario.main_hex(site.name)]):
            if site.name not in self.party.visited and not self.haste:
                passing = biases.get(site.name, 0) + self.encounter_worth(site.enter)
                self._passing[site.name] = max(0, passing + self.light_price * ("lit" in site.traits))
            rest = self.rest_worth(is_long=True) if paces.is_haven(self.position, site) else 0
            worth = max(0, self.search_worth(site) - halt, rest - halt) + self._passing.get(site.name, 0)
            hexes = (hex for hex in scenario.hexes_of(site.name) if hex in self.cost)
            self._spread(site.name, {hex: self.cost[hex] - worth for hex in hexes})

    def route(self) -> list[tuple[str, Hex]]:
        """The places that it means to make for, in order, and the hex that stands for each."""
        stops, hex = list[tuple[str, Hex]](), self.party.hex
        if aim := self.aim.get(hex):
            stops.append((aim, self.scenario.main_hex(aim)))
        if self.scenario.exit not in ("", aim):
            stops.append((self.scenario.exit, self.scenario.exits[0]))
        return stops

    def progress(self, path: Sequence[Hex]) -> int:
        """What a path gains: how much less the rest of the way costs, and what is met on it."""
        site_at, aim = self.scenario.site_at, self.aim[path[-1]]
        passed = {site_at[hex].name for hex in path if hex in site_at} - {aim}
        penalty = sum(self._penalties.get(hex, 0) for hex in path[1:])
        met = sum(self._passing.get(name, 0) for name in passed) - penalty
        return self.cost[path[0]] - self.cost[path[-1]] + met

    def _spread(self, place: str, costs: Mapping[Hex, int]) -> None:
        """Note every hex from which it is better to make for a place, given what its hexes cost."""
        scenario = self.scenario
        frontier = sorted((cost, hex) for hex, cost in costs.items())
        while frontier:
            so_far, here = heappop(frontier)
            if so_far < self.cost.get(here, FAR) and (place == scenario.exit or here not in scenario.exits):
                self.cost[here], self.aim[here] = so_far, place
                onward = so_far + HEX + self._penalties.get(here, 0)
                for there in self.position.ground.exits[here]:
                    if onward < self.cost.get(there, FAR) and there in self._theatre:
                        heappush(frontier, (onward, there))

    def _next_prize(self) -> tuple[str, int]:
        """The first place of the cheapest round that meets the goal, and the round's length in hexes."""
        scenario, prizes = self.scenario, self.position.unclaimed
        prizes.sort(key=lambda site: self._steps(self.party.hex, site.name) // site.worth)
        prizes = prizes[:_PRIZES_WEIGHED]
        visit_costs = {}
        for site in prizes:
            appeal = draw(2 * self.weights.route_bias, self.seed, site.name) + self.search_worth(site) // 2
            guarded = sum(self._penalties.get(hex, 0) for hex in scenario.hexes_of(site.name)) // 2
            visit_costs[site.name] = WATCH + guarded - appeal * site.worth // 6

        def rounds(hex: Hex, left: list[Site], wanted: int) -> Iterator[tuple[int, int, str]]:
            for site in left:
                steps, rest = self._steps(hex, site.name), [other for other in left if other is not site]
                then = (0, 0, "")
                if wanted > site.worth and rest:
                    then = best(scenario.main_hex(site.name), rest, wanted - site.worth)
                yield HEX * steps + visit_costs[site.name] + then[0], steps + 2 + then[1], site.name

        known: dict[tuple[Hex, tuple[str, ...]], tuple[int, int, str]] = {}

        def best(hex: Hex, left: list[Site], wanted: int) -> tuple[int, int, str]:
            key = hex, tuple(site.name for site in left)
            if key not in known:
                known[key] = min(rounds(hex, left, wanted))
            return known[key]

        _, hexes, name = best(self.party.hex, prizes, scenario.goal - self.position.score)
        return name, hexes

    def _steps(self, hex: Hex, place: str) -> int:
        away = self.position.ground.within(hex)
        return min(away.get(goal, FAR) for goal in self.scenario.hexes_of(place))
