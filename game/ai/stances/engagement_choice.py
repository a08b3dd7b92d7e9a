"""Chooses who engages whom, for either side."""

from game.ai.player import Advice
from game.ai.stances.action_values import spare_hate
from game.ai.stances.values import ROUT, Valuation
from game.ai.stances.weights import CAPTAIN, Weights
from game.rules.dice import Dice
from game.rules.rule_set import apply_events
from game.rules.stances import action_table, engagement, hero_abilities
from game.rules.stances import actions as do
from game.rules.stances.position import Fight


def choose_engagement(fight: Fight, values: Valuation, weights: Weights) -> Advice:
    if weights.is_plain:
        return Advice(do.EndPhase(), "Let each find a place.")
    if fight.state.side == fight.scenario.players:
        return _for_heroes(fight, values)
    return _for_foes(fight, values, weights)


def engage_as_expected(fight: Fight) -> None:
    """Make on a trial position all the engagements that two captains would."""
    values = Valuation(fight)
    apply_events(fight, engagement.engage_forced(fight))
    while side := engagement.chooser(fight):
        fight.state.side = side
        action = choose_engagement(fight, values, CAPTAIN).action
        apply_events(fight, action_table.ACTIONS[type(action)].resolve(fight, action, Dice(0)))
        apply_events(fight, engagement.engage_forced(fight))


def _for_heroes(fight: Fight, values: Valuation) -> Advice:
    """The hardest hitter chooses first."""
    pairs = engagement.pairings(fight)
    hero = fight[max((hero for hero, _ in pairs), key=values.offence.__getitem__)]
    offered = [foe for other, foe in pairs if other == hero.id]
    dreaded = [foe for foe in offered if "fear" in fight[foe].abilities]
    if dreaded and hero_abilities.has(hero, "secret-fire"):
        return Advice(do.Engage(hero.id, dreaded[0]), f"Only {hero.name} can bar its way.")
    foe = max(offered, key=lambda foe: values.attack(fight, do.Attack(hero.id, foe)))
    return Advice(do.Engage(hero.id, foe), f"This is where {hero.name} can do most harm.")


def _for_foes(fight: Fight, values: Valuation, weights: Weights) -> Advice:
    """The greatest foe goes first, and archers last."""
    pairs, foes = engagement.pairings(fight), fight.state.foes
    foe = min(
        dict.fromkeys(foe for _, foe in pairs),
        key=lambda id: (engagement.is_archer(foes[id]), len(fight.opponents(id)), -foes[id].level),
    )
    if foe in engagement.may_stand_back(fight):
        if values.balance >= ROUT and not foes[foe].is_large:
            return Advice(do.StandBack(foe), "The fight is lost, and only a foe at the back can flee.")
        if engagement.is_archer(foes[foe]):
            return Advice(do.StandBack(foe), "It shoots better than it fights.")

    def worth(hero: str) -> int:
        if not weights.looks_ahead:
            return values.attack(fight, do.Attack(foe, hero))
        # An engagement outlasts the round, and a hero who is mobbed will change stance.
        later = fight.copy()
        later.change_footing(hero, stance="open", is_unseen=False)
        attack = do.Attack(foe, hero, boost=spare_hate(foes[foe]) > 0)
        return values.attack(fight, attack) + values.attack(later, attack)

    hero = max((hero for hero, other in pairs if other == foe), key=worth)
    return Advice(do.Engage(foe, hero), f"Blows on {fight[hero].name} will tell most.")
