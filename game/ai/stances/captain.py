"""The computer player for either side. The levels differ only in their `Weights`."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.player import Advice, Adviser
from game.ai.stances import action_values
from game.ai.stances.engagement_choice import choose_engagement
from game.ai.stances.intentions import foes_plan, heroes_plan
from game.ai.stances.line_up_choice import choose_line_up
from game.ai.stances.stance_choice import Choice, is_hopeless, plan, with_noise
from game.ai.stances.values import ROUT, Valuation
from game.ai.stances.weights import CAPTAIN, Weights
from game.rules.intention import Intention
from game.rules.odds import percent
from game.rules.rule_set import Action
from game.rules.stances import action_table, attacks, special_actions, wounds
from game.rules.stances import actions as do
from game.rules.stances.attack_outcomes import chances
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import Blow, Fight
from game.rules.stances.rolls import chance
from game.rules.view import View

_ONE_BLOW = 6  # Endurance
_SPECIAL_REASONS: dict[type[Action], str] = {
    do.IntimidateFoes: "Weary foes would spare the company more than one attack would win.",
    do.RallyComrades: "A rally would add more to the others’ attacks than this one is worth.",
    do.ProtectCompanion: "Turning the next blow from a companion is worth more than a guarded attack.",
    do.PrepareShot: "The shot is a poor one now, and taking aim would mend it.",
}


class Captain(Adviser):
    def __init__(self, seed: int, weights: Weights = CAPTAIN) -> None:
        self.seed, self.weights = seed, weights
        # A cache: the inputs of the last plan of stances, and that plan.
        self._plan_key: object = None
        self._plan: dict[str, Choice] = {}

    def advise(self, view: View[Fight]) -> Advice:
        """The plan goes with the order that settles the stances, and with the foes' first deed of a round."""
        fight, state = view.position, view.position.state
        match state.phase:
            case "company" | "warband":
                return choose_line_up(fight, self.seed)
            case "stances":
                return self._take_stance(fight)
            case "engage":
                return choose_engagement(fight, Valuation(fight, self.weights), self.weights)
            case "knockback" if state.blow:
                return _knockback(fight, state.blow, self.weights)
            case "tend":
                return _heal(fight)
            case "foes" if all(fight.footing(foe.id).actions == foe.might for foe in fight.foes):
                return self._act(fight)._replace(intention=self.intention(view))
        return self._act(fight)

    def intention(self, view: View[Fight]) -> Intention | None:
        fight = view.position
        if not (fight.heroes and fight.foes):
            return None
        if view.side == fight.scenario.players:
            return self._heroes_plan(fight)
        return foes_plan(fight, Valuation(fight, self.weights))

    def _heroes_plan(self, fight: Fight) -> Intention:
        """Outside the choice of stances, the heroes stay as they stand. In a volley they have none."""
        choices = {hero.id: Choice(fight.stance(hero.id), "") for hero in fight.heroes if fight.state.turn}
        if fight.state.phase == "stances":
            choices = self._stances(fight)
        return heroes_plan(fight, Valuation(fight, self.weights), choices)

    def _stances(self, fight: Fight) -> dict[str, Choice]:
        state = fight.state
        footings = [replace(footing, stance="open") for footing in state.footing.values()]
        key = state.turn, fight.heroes, fight.foes, footings, state.engagements, state.rally, state.is_afraid
        if self._plan_key != key:
            self._plan_key, self._plan = key, plan(fight, self.weights.for_fight(fight), self.seed)
        return self._plan

    def _take_stance(self, fight: Fight) -> Advice:
        changes = [
            (id, choice) for id, choice in self._stances(fight).items() if choice.stance != fight.stance(id)
        ]
        if not changes:
            return Advice(do.EndPhase(), "Every hero is in the right stance.", self._heroes_plan(fight))
        # A place at the rear must be left before another can take it.
        id, choice = min(changes, key=lambda change: change[1].stance == "rearward")
        return Advice(do.TakeStance(id, choice.stance), choice.reason.format(fight[id].name))

    def _act(self, fight: Fight) -> Advice:
        values, actors = Valuation(fight, self.weights), action_table.actors(fight)
        if fight.state.phase == "heroes":
            # Special actions help those who come after, so whoever is best at one goes first.
            skills = {special.stance: special.skill for special in special_actions.SPECIAL_ACTIONS.values()}
            actors.sort(key=lambda id: -fight.state.heroes[id].skill(skills[fight.stance(id)]))
        for id in actors:
            if advice := self._flight(fight, values, id):
                return advice
            options = list(self._options(fight, values, id))
            key = self.seed, fight.state.turn, id
            if options:
                _, action = max(options, key=lambda pair: with_noise(pair[0], self.weights, *key, pair[1]))
                action = self._boosted(fight, values, action)
                return Advice(action, _reason(fight, action))
        return Advice(do.EndPhase(), "Nobody at the rear has anything to do.")

    def _flight(self, fight: Fight, values: Valuation, id: str) -> Advice | None:
        is_lost = is_hopeless(fight, values) if id in fight.state.heroes else values.balance >= ROUT
        for flee in (do.Flee(id, boost=True), do.Flee(id)) if is_lost else ():
            if not action_table.fault(fight, flee):
                return Advice(flee, "The fight cannot be won, and the living can fight again.")
        return None

    def _options(self, fight: Fight, values: Valuation, id: str) -> Iterator[tuple[int, do.Deed]]:
        for attack in action_values.plain_attacks(fight, id):
            yield action_values.attack_value(fight, values, attack), attack
        if fight.state.phase == "heroes":
            for special in special_actions.of_stance(fight, id):
                share = (
                    self.weights.patience
                    if isinstance(special, do.ProtectCompanion | do.PrepareShot)
                    else 100
                )
                yield action_values.special_value(fight, values, special) * share // 100, special
        elif not action_table.fault(fight, do.Terrify(id)) and not self.weights.is_plain:
            yield action_values.fear_value(fight, values) * (fight.state.foes[id].hate > 2), do.Terrify(id)

    def _boosted(self, fight: Fight, values: Valuation, action: do.Deed) -> do.Deed:
        """The deed with Hope or Hate spent on it, if that is worth the price."""
        if self.weights.is_plain or isinstance(action, do.Terrify):
            return action
        fighter, boosted = fight[action.fighter], replace(action, boost=True)
        if isinstance(fighter, Foe):
            spare = (
                0 if _saves_hate(fight, fighter, action, self.weights) else action_values.spare_hate(fighter)
            )
            seizing = replace(action, seize=True)
            if spare > 0 and fight.footing(fighter.id).actions > 1 and not action_table.fault(fight, seizing):
                return seizing
            return boosted if spare > 0 else action
        gain = _worth(fight, values, boosted) - _worth(fight, values, action)
        return (
            boosted
            if fighter.hope and gain > _hope_price(fighter, values, self.weights.for_fight(fight))
            else action
        )


def _saves_hate(fight: Fight, foe: Foe, action: do.Deed, weights: Weights) -> bool:
    """Whether a die would add too little now, for a foe that is likely to keep its Hate for later."""
    is_losing_it = foe.endurance <= _ONE_BLOW or (
        "craven" in foe.abilities and fight.footing(foe.id).is_weary
    )
    if not weights.thrift or is_losing_it or not isinstance(action, do.Attack):
        return False
    plain, boosted = (
        chance(attacks.trial(fight, replace(action, boost=boost)).pool) for boost in (False, True)
    )
    return 100 * (boosted - plain) < weights.thrift


def _hope_price(hero: Hero, values: Valuation, weights: Weights) -> int:
    """Hope costs more when little is left above Shadow, and when the fight can be won without it."""
    spare = hero.hope - hero.shadow
    price = weights.hope_price * (8 if spare == 1 else 2 if 1 < spare < 4 else 1)
    return price * max(100, values.balance) ** 2 // 100**2


def _worth(fight: Fight, values: Valuation, action: do.Deed) -> int:
    if isinstance(action, special_actions.SpecialAction):
        return action_values.special_value(fight, values, action)
    assert isinstance(action, do.Attack)
    return action_values.attack_value(fight, values, action)


def _heal(fight: Fight) -> Advice:
    heals = (do.Heal(hero.id, wounds.dying(fight)[0], hero.hope > hero.shadow + 1) for hero in fight.heroes)
    heal = max(heals, key=lambda heal: chance(wounds.healing(fight, heal).pool))
    return Advice(heal, f"{fight[heal.fighter].name} is the best healer standing.")


def _knockback(fight: Fight, blow: Blow, weights: Weights) -> Advice:
    hero, values = fight.state.heroes[blow.hero], Valuation(fight, weights)
    if blow.damage >= hero.endurance:
        return Advice(do.GiveGround(hero.id), f"The full blow would put {hero.name} down.")
    champion = max(fight.foes, key=lambda foe: foe.endurance)
    action = values.loss(champion.id, values.offence[hero.id]) // 100
    saved = values.loss(hero.id, blow.damage - wounds.halved(blow.damage))
    if saved * weights.wariness > action * 100 and not is_hopeless(fight, values):
        return Advice(do.GiveGround(hero.id), f"The Endurance is worth more than {hero.name}’s next action.")
    return Advice(do.StandFirm(hero.id), f"{hero.name}’s next action is worth more than the Endurance.")


def _reason(fight: Fight, action: do.Deed) -> str:
    if isinstance(action, do.Attack):
        ways = chances(attacks.profile_of(fight, action))
        point = "Hope" if action.fighter in fight.state.heroes else "Hate"
        spending = f", with a point of {point}" if action.boost or action.seize else ""
        return f"The attack that does most harm: {percent(1 - ways.share(ways.miss))} to hit{spending}."
    return _SPECIAL_REASONS.get(type(action), "Fear would cost the heroes more than one attack.")
