"""The computer as the Company: its pace, its Hope, and whether to fight."""

from collections.abc import Iterator
from typing import Any

from game.ai.expedition.company_choice import choose_company
from game.ai.expedition.fight_estimate import threat_of
from game.ai.expedition.plan_words import describe_company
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
from game.rules.intention import Intention
from game.rules.stances.rolls import PendingRoll, chance
from game.rules.view import View

_HOPE = 3  # what a point of Hope is worth to a hero who has plenty
_LAST_HOPE = 20
_DEADLY = 90  # the threat at which a fight is more likely lost than won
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
        if self.weights.chooses_company and (advice := choose_company(self.plan)):
            return advice
        turn, errors = self.position.state.turn, self.weights.max_error + 1
        scores = [(worth + draw(errors, self.seed, turn, move.pace), move) for worth, move in self.options()]
        action = max(scores, key=lambda scored: scored[0])[1]
        aim = self.plan.aim.get(self.position.party.hex, "")
        if isinstance(action, do.Journey) and action.to not in self.position.scenario.hexes_of(aim):
            aim = self.plan.aim[action.to]
        return Advice(action, _WHY[action.pace].format(place_words(aim)), self.intention())

    def intention(self) -> Intention:
        return describe_company(self.plan)

    def options(self) -> Iterator[tuple[int, do.PaceAction]]:
        """Every way to spend the watch, with its worth."""
        position, plan, site = self.position, self.plan, self.position.site
        here = position.party.hex
        if site and not paces.pace_fault(position, "search"):
            is_prize = plan.prize == site.name
            worth = FAR if is_prize else plan.find_worth(site)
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
        cost -= plan.way_worth(pace) * (1 if price.is_lit else 2)
        cost += self.weights.blindness * (1 if price.is_lit else 2) * price.is_risky
        for band in position.party.sightings:
            steps, is_behind = (
                self.position.ground.distance(band.hex, end),
                plan.cost[band.hex] > plan.cost[end],
            )
            if steps <= scenario.kinds[band.kind].move + 1 and (is_behind or not paces.PACES[pace].hexes):
                cost += plan.danger(band) // (1 + position.state.turn - band.watch)
        return cost

    def _test(self) -> Advice:
        position, test = self.position, self.position.party.tests[0]
        attempts = [action for action in self.view.actions() if isinstance(action, do.Attempt)]

        def score(action: do.Attempt) -> int:
            error = draw(self.weights.max_error + 1, self.seed, test.title, action.choice)
            return self._attempt_worth(action) + 100 * error

        action = max(attempts, key=score)
        why = (
            "Spend Hope: enough hangs on this roll."
            if action.spends_hope
            else "Keep your Hope for a greater need."
        )
        if test.choices:
            choice = encounters.chosen(position, action)
            why = f"{choice.label}: it promises most.{f' {why}' if choice.skill else ''}"
        return Advice(action, why)

    def _attempt_worth(self, action: do.Attempt) -> int:
        """In hundredths."""
        choice = encounters.chosen(self.position, action)
        gain, loss = self.plan.effect_worth(choice.gain), self.plan.effect_worth(choice.loss)
        if not choice.skill:
            return 100 * gain
        hero, trial = encounters.waiting_test(self.position, action)
        hope = _HOPE if hero.hope > hero.shadow + 4 else _LAST_HOPE
        return _percent(trial) * gain + (100 - _percent(trial)) * loss - 100 * hope * action.spends_hope

    def _contact(self) -> Advice:
        position, plan = self.position, self.plan
        foes = [foe for band in position.contact.bands for foe in band.foes]
        threat, here = threat_of(position.scenario, foes, position.party.heroes), position.party.hex
        if self.weights.heeds_danger and (hexes := contact.slip_hexes(position)):
            to = min(hexes, key=lambda hex: plan.cost.get(hex, FAR))
            has_hope = not encounters.hope_fault(position.party.heroes, spends_hope=True)
            success = _percent(contact.slip_test(position, has_hope)[1])
            is_onward = plan.cost[to] < plan.cost[here]
            if (is_onward and success + threat >= self.weights.slips_at) or threat >= 2 * _DEADLY:
                return Advice(
                    do.SlipAway(to, has_hope), "Slip away: a fight would cost more than failing to."
                )
        return self.fight(threat)

    def fight(self, threat: int) -> Advice:
        """Which way to fight."""
        if not self.view.why_not(on_map := do.GiveBattle(on_map=True)):
            if threat >= self.weights.takes_map_at:
                return Advice(on_map, "Fight on the map: it is easier to get past them than to kill them.")
            if self.position.contact.first == "company" and self.weights.uses_ground:
                return Advice(on_map, "Fight on the map: you can choose your ground, and they cannot.")
        return Advice(do.GiveBattle(), "Fight: there is no better way past them.")


def _percent(trial: PendingRoll) -> int:
    return int(100 * chance(trial.pool))
