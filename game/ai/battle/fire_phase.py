"""Chooses the actions of a Fire phase: the archers are shared out, and the best volley is shot first."""

from game.ai.battle.allocation import Aim, Blow, allocate
from game.ai.battle.catapult_targets import choose_stone
from game.ai.battle.heroes import choose_deed
from game.ai.battle.posts import prizes
from game.ai.battle.situation import Situation
from game.ai.battle.targets import fire_gains
from game.ai.battle.threats import present_threats
from game.ai.player import Advice
from game.rules.battle import action_table, fire, tables
from game.rules.battle.culvert import Blast
from game.rules.battle.fire import Fire
from game.rules.battle.line_of_sight import sight
from game.rules.battle.position import Battle
from game.rules.battle.turn import EndPhase
from game.rules.hexes import Hex


def choose_fire(situation: Situation, combines_attacks: bool) -> Advice:
    battle = situation.battle
    for unit in situation.ours:
        if unit.has_blasting_fire and action_table.is_legal(battle, Blast(unit.id)):
            return Advice(Blast(unit.id), "Set off the blasting fire: it opens the wall for good.")
    if first := choose_deed(situation, is_last=False) or choose_stone(situation):
        return first
    blows: dict[Hex, list[Blow]] = {}
    for unit in situation.ours:
        for hex in fire.targets(battle, unit) if unit.fire else ():
            blows.setdefault(hex, []).append(
                Blow(unit.id, unit.fire, sight(battle.ground, unit.hex, hex).has_cover)
            )
    aims = _aims(situation, blows, tables.MOST_SHOOTERS if combines_attacks else 1)
    allocate(list(aims.values()))
    for hex, aim in sorted(aims.items(), key=lambda entry: -entry[1].value()):
        if aim.value() > 0:
            volley = Fire(tuple(blow.unit for blow in aim.blows), hex)
            return Advice(volley, _reason(battle, volley))
    return Advice(EndPhase(), "Hold your fire: no shot that is left could do any harm.")


def _aims(situation: Situation, blows: dict[Hex, list[Blow]], most_units: int) -> dict[Hex, Aim]:
    ours, ground = present_threats(situation, situation.side), prizes(situation)
    aims = {}
    for hex, possible in blows.items():
        cell, stack = situation.grid.cell[hex], situation.battle.stack(hex)
        profile = situation.values.profile(stack)
        gains = fire_gains(situation, cell, profile, ground[cell], ours)
        aims[hex] = Aim(profile.best_armour, profile.best_armour + 1, gains, most_units)
        aims[hex].possible = possible
    return aims


def _reason(battle: Battle, volley: Fire) -> str:
    attack = fire.build_attack(battle, battle.own(volley.units), volley.target)
    odds, troops = tables.COLUMNS[attack.column], battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Shoot at {troops[0].name} at {odds}: a second disruption destroys."
    if battle.ground.is_protected(attack.target):
        return f"Shoot at {troops[0].name} at {odds}, to clear the wall."
    return f"Shoot at {troops[0].name}: at {odds} it is the most telling volley."
