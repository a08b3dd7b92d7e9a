"""The computer as the Company: its pace, its Hope, and whether to fight."""

from collections.abc import Iterator
from typing import Any

from game.ai.expedition.fight_estimate import threat_of
from game.ai.expedition.route_planning import DRUM, NOISE, RoutePlan
from game.ai.expedition.weights import HEX, Weights
from game.ai.player import Advice
from game.rules.dice import draw
from game.rules.expedition import action_table, contact, encounters, paces
from game.rules.expedition import actions as do
from game.rules.expedition.passages import FAR
from game.rules.expedition.places import Effect
from game.rules.expedition.position import Expedition, PaceName
from game.rules.expedition.text import place_words
from game.rules.hexes import Hex
from game.rules.stances.rolls import PendingRoll, chance
from game.rules.view import View

_HOPE = 3  # what a point of Hope is worth to a hero who has plenty
_BLINDNESS = 5
_DEADLY = 90  # the threat at which a map, with a way out of it, is better than the diagram
_WHY: dict[PaceName, str] = {
    "march": "March for {}: the ground gained is worth the noise.",
    "creep": "Creep towards {}: there is light enough, and nothing will hear.",
    "grope": "Grope towards {}: it spares the light.",
    "search": "Search: what is here is worth a watch and the noise.",
    "rest": "Rest: the Company needs its strength more than the time.",
}


class CompanyPlayer:
    def __init__(self, view: View[Any], weights: Weights, seed: int) -> None:
        self.view, self.weights, self.seed = view, weights, seed
        self.position: Expedition = view.position
        self.plan = RoutePlan(self.position, weights, seed)

    def advise(self) -> Advice:
        match action_table.decision_name(self.position):
            case "test":
                return self._test()
            case "contact":
                return self._contact()
        turn, errors = self.position.state.turn, self.weights.max_error + 1
        scores = [(worth + draw(errors, self.seed, turn, move.pace), move) for worth, move in self.options()]
        action = max(scores, key=lambda scored: scored[0])[1]
        aim = self.plan.aim.get(self.position.party.hex, "")
        if isinstance(action, do.Journey) and action.to not in self.position.scenario.hexes_of(aim):
            aim = self.plan.aim[action.to]
        return Advice(action, _WHY[action.pace].format(place_words(aim)))

    def options(self) -> Iterator[tuple[int, do.PaceAction]]:
        """Every way to spend the watch, with its worth."""
        position, plan, site = self.position, self.plan, self.position.site
        here = position.party.hex
        if site and not paces.pace_fault(position, "search"):
            is_prize = plan.prize == site.name
            worth = FAR if is_prize else plan.encounter_worth(site.search)
            yield worth - self._cost("search", here), do.Search()
        is_long = site is not None and paces.is_haven(position, site)
        yield plan.rest_worth(is_long=is_long) - self._cost("rest", here), do.Rest()
        hex_worth = HEX + plan.haste + plan.light_price // 3
        routes = {pace: paces.routes(position, pace) for pace in do.JOURNEYS}
        for action in self.view.actions(action_table.COMPANY):
            assert isinstance(action, do.Journey)
            gain = plan.progress(routes[action.pace].path(action.to)) * hex_worth // HEX
            is_out = action.to in position.scenario.exits
            yield FAR if is_out else gain - self._cost(action.pace, action.to), action

    def _cost(self, pace: PaceName, end: Hex) -> int:
        position, plan = self.position, self.plan
        scenario, price = position.scenario, paces.cost_of(position, pace, end)
        is_known = bool(paces.in_sight(position)) or position.state.shown_in == position.state.turn
        is_known |= scenario.has(end, "watched") and pace != "grope"
        cost = price.light * plan.light_price + price.drums * DRUM + NOISE * (price.is_loud and not is_known)
        cost -= plan.effect_worth(Effect(fatigue=price.fatigue))
        if price.is_risky:
            losses = sum(plan.effect_worth(hazard.loss) for hazard in scenario.hazards)
            risk = -losses // encounters.HAZARD_DIE
            cost += risk * (2 if price.is_lit else 4) // 3 + _BLINDNESS * (1 if price.is_lit else 2)
        for band in position.party.sightings:
            steps, is_behind = scenario.ground.distance(band.hex, end), plan.cost[band.hex] > plan.cost[end]
            if steps <= scenario.kinds[band.kind].move + 1 and (is_behind or not paces.PACES[pace].hexes):
                cost += plan.danger(band) // (1 + position.state.turn - band.watch)
        return cost

    def _test(self) -> Advice:
        position = self.position
        test, (hero, plain) = position.party.tests[0], encounters.waiting_test(position, False)
        stake = self.plan.effect_worth(test.gain) - self.plan.effect_worth(test.loss)
        if hero.hope > hero.shadow + 4:
            hopeful = encounters.waiting_test(position, True)[1]
            if stake * (_percent(hopeful) - _percent(plain)) >= 100 * _HOPE:
                return Advice(do.Attempt(True), "Spend Hope: enough hangs on this roll.")
        return Advice(do.Attempt(), "Keep your Hope for a greater need.")

    def _contact(self) -> Advice:
        position, plan = self.position, self.plan
        foes = [foe for band in position.contact.bands for foe in band.foes]
        threat, here = threat_of(position.scenario, foes, position.party.heroes), position.party.hex
        if self.weights.heeds_danger and (hexes := contact.slip_hexes(position)):
            to = min(hexes, key=plan.cost.__getitem__)
            has_hope = not encounters.hope_fault(position, do.SlipAway(to, spends_hope=True))
            success = _percent(contact.slip_test(position, has_hope)[1])
            is_onward = plan.cost[to] < plan.cost[here]
            if (is_onward and success + threat >= 70) or threat >= 2 * _DEADLY:
                slip = do.SlipAway(to, has_hope)
                return Advice(slip, "Slip away: a fight would cost more than failing to.")
        if threat >= _DEADLY and not self.view.why_not(on_map := do.GiveBattle(on_map=True)):
            return Advice(on_map, "Fight on the map: it is easier to get out than to kill them.")
        return Advice(do.GiveBattle(), "Fight: there is no better way past them.")


def _percent(trial: PendingRoll) -> int:
    return int(100 * chance(trial.pool))
