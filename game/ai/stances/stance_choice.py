"""Chooses the heroes' stances for a round."""

from typing import NamedTuple

from game.ai.stances.action_values import best_attack, danger, special_value
from game.ai.stances.engagement_choice import engage_as_expected
from game.ai.stances.values import Valuation
from game.ai.stances.weights import Weights
from game.rules.dice import draw
from game.rules.rule_set import apply_events
from game.rules.stances import engagement, hero_abilities, special_actions, stances
from game.rules.stances import events as ev
from game.rules.stances.actions import IntimidateFoes
from game.rules.stances.position import STANCES, Fight, Stance
from game.rules.stances.rolls import chance

# At or below this balance of strength the heroes give the fight up: sooner, in an expedition.
_HOPELESS, _HOPELESS_IN_AN_EPISODE = 15, 50
# With fewer rounds left than this, they begin to take risks.
_HASTE = 6
# From this balance of strength, they do not expect to spend Hope.
_EASY = 300
# What a point of Shadow from the Ring costs: more, where it will be carried on.
_SHADOW, _SHADOW_IN_AN_EPISODE = 40, 150
_Worths = dict[Stance, int]


class Choice(NamedTuple):
    stance: Stance
    reason: str
    intimidates: bool = False


_REASONS: dict[Stance, str] = {
    "forward": "{} gains more by the extra die than the foes do.",
    "open": "{} has too many blows to fear for Forward, and too much to give for Defensive.",
    "defensive": "{} stands to lose more than an attack would win.",
    "rearward": "{} is better off out of the foes’ reach.",
}


def with_noise(value: int, weights: Weights, *key: object) -> int:
    """The value with a seeded error of up to `weights.noise` per cent."""
    if not weights.noise:
        return value
    return value + abs(value) * (draw(2 * weights.noise + 1, *key) - weights.noise) // 100


def is_hopeless(fight: Fight, values: Valuation) -> bool:
    return values.balance <= (_HOPELESS_IN_AN_EPISODE if fight.scenario.is_episode else _HOPELESS)


def plan(fight: Fight, weights: Weights, seed: int) -> dict[str, Choice]:
    """A stance for each hero that can change. It does not depend on those that they hold now."""
    free = [hero.id for hero in fight.heroes if not fight.footing(hero.id).held_by]
    places = stances.rearward_places(fight)
    likely = _likely_position(fight, free)
    values = Valuation(likely, weights)
    if is_hopeless(fight, values):
        weakest = sorted(free, key=lambda id: fight[id].endurance)[:places]
        reason = "The fight is hopeless: get {} ready to flee."
        return {id: Choice("rearward" if id in weakest else "defensive", reason) for id in free}

    # Endurance saved is of no use once time has run out.
    rounds_left = fight.scenario.rounds - fight.state.turn
    weights = weights._replace(caution=weights.caution * min(rounds_left, _HASTE) // _HASTE)
    allowed = STANCES[:3] if weights.held_to in (None, "rearward") else (weights.held_to,)
    # A lord chooses first, since the others gain by sharing his stance.
    for id in (id for id in free if hero_abilities.has(fight[id], "lord")):
        likely.change_footing(
            id, stance=max(allowed, key=_worths(likely, values, id, weights, seed).__getitem__)
        )
    worths = {id: _worths(likely, values, id, weights, seed) for id in free}
    chosen = {id: max(allowed, key=worths[id].__getitem__) for id in free}
    if weights.looks_ahead and engagement.chooser(answered := _with_stances(fight, chosen)):
        engage_as_expected(likely := answered)
        worths = {id: _worths(likely, values, id, weights, seed) for id in free}
        chosen = {id: max(allowed, key=worths[id].__getitem__) for id in free}
    if weights.held_to == "rearward":
        chosen = dict.fromkeys(free, "open")
    gains = {id: worths[id]["rearward"] - weights.rear_cost - worths[id][chosen[id]] for id in free}
    for id in sorted(free, key=lambda id: -gains[id])[:places]:
        if weights.held_to == "rearward" or (gains[id] > 0 and not weights.held_to):
            chosen[id] = "rearward"
    choices = {id: Choice(stance, _REASONS[stance]) for id, stance in chosen.items()}
    for id in (id for id in free if chosen[id] == "defensive" and hero_abilities.has(fight[id], "ring")):
        if not fight.state.heroes[id].is_miserable:
            choices[id] = Choice("defensive", "Wearing the Ring will spare {} more than the Shadow costs.")
    if not weights.held_to and (bold := _intimidator(likely, values, chosen, worths, weights)):
        choices[bold] = Choice("forward", "From Forward, {} can intimidate the foes.", intimidates=True)
    return choices


def _with_stances(fight: Fight, chosen: dict[str, Stance]) -> Fight:
    """A copy in which some close stances have been taken and kept."""
    trial = fight.copy()
    apply_events(trial, [*(ev.StanceTaken(id, stance) for id, stance in chosen.items()), ev.StancesKept({})])
    return trial


def _likely_position(fight: Fight, free: list[str]) -> Fight:
    """The fight as it would be if everyone stood Open, with the default engagements."""
    likely = _with_stances(fight, dict.fromkeys(free, "open"))
    while side := engagement.chooser(likely):
        likely.state.side = side
        apply_events(likely, engagement.engage_by_default(likely))
    return likely


def _worths(likely: Fight, values: Valuation, id: str, weights: Weights, seed: int) -> _Worths:
    """For each stance, the best that the hero could do in it less what the hero would suffer."""
    worths = {}
    for stance in STANCES:
        trial = likely.copy()
        trial.change_footing(id, stance=stance)
        wears_ring = hero_abilities.wears_ring(trial, trial.state.heroes[id])
        trial.change_footing(id, is_unseen=wears_ring)
        loss = _danger_passed_on(trial, values, id) if stance == "rearward" else danger(trial, values, id)
        boost = weights.looks_ahead and values.balance < _EASY and trial.state.heroes[id].hope > 0
        gain = 0 if trial.footing(id).is_reeling else best_attack(trial, values, id, boost=boost)
        gain -= wears_ring * (_SHADOW_IN_AN_EPISODE if likely.scenario.is_episode else _SHADOW)
        key = seed, likely.state.turn, id, stance
        gain, loss = (with_noise(value, weights, *key, value) for value in (gain, loss))
        worths[stance] = gain - loss * weights.caution // 100
    return worths


def _danger_passed_on(trial: Fight, values: Valuation, id: str) -> int:
    """Release a hero's foes, and return what more the others would suffer from them."""
    others = [hero.id for hero in trial.close_heroes]
    before = sum(danger(trial, values, other) for other in others)
    trial.release(id)
    for foe in engagement.free_foes(trial) if others else ():
        ev.Engaged(min(others, key=lambda other: len(trial.opponents(other))), foe).apply(trial)
    return sum(danger(trial, values, other) for other in others) - before


def _intimidator(
    likely: Fight, values: Valuation, chosen: dict[str, Stance], worths: dict[str, _Worths], weights: Weights
) -> str | None:
    """The hero, if any, who would do better to step Forward and intimidate."""
    best, most = None, 0
    ready = [id for id in chosen if not likely.footing(id).is_reeling]
    for id in sorted(ready, key=lambda id: -chance(special_actions.trial(likely, IntimidateFoes(id)).pool))[
        :2
    ]:
        trial = likely.copy()
        trial.change_footing(id, stance="forward")
        worth = special_value(trial, values, IntimidateFoes(id)) - danger(trial, values, id)
        if (gain := worth * weights.caution // 100 - worths[id][chosen[id]]) > most:
            best, most = id, gain
    return best
