"""Chooses the actions of a Melee phase: attacks, siege work in place of them, and advances."""

from collections.abc import Iterator

from game.ai.battle.allocation import Aim, Blow, allocate
from game.ai.battle.arrangement import Arrangement
from game.ai.battle.choices import staying
from game.ai.battle.heroes import choose_deed, choose_rally
from game.ai.battle.posts import ground_goals, prizes
from game.ai.battle.siege_work import siege_work
from game.ai.battle.situation import Situation
from game.ai.battle.targets import melee_gains
from game.ai.battle.threats import present_threats
from game.ai.player import Advice
from game.rules.battle import action_table, advance, charge, melee, melee_targets, tables, terror
from game.rules.battle.abilities import with_abilities
from game.rules.battle.advance import Advance
from game.rules.battle.burning import near_fires
from game.rules.battle.melee import Melee
from game.rules.battle.oil import Pour
from game.rules.battle.position import Battle, ids
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.hexes import Hex


def choose_melee(situation: Situation, combines_attacks: bool) -> Advice:
    battle = situation.battle
    if battle.state.opening:
        return _choose_advance(situation, battle.state.opening.hex)
    if first := choose_deed(situation, is_last=False) or choose_rally(situation):
        return first
    fighters = _in_action(battle, situation.ours)
    attacks = _attack_aims(situation, fighters, combines_attacks)
    # Each piece of siege work is an aim that needs one unit.
    work: dict[object, tuple[Aim, dict[str, Advice]]] = {}
    idle = [*with_abilities(battle, situation.ours), *near_fires(battle, situation.ours)]
    for unit in dict.fromkeys([*fighters, *idle]):
        for key, value, advice in siege_work(situation, unit):
            if action_table.is_legal(battle, advice.action):
                aim, orders = work.setdefault(key, (Aim(1, 1, [value] * len(tables.COLUMNS), 1), {}))
                aim.possible.append(Blow(unit.id, 1, False))
                orders[unit.id] = advice
    allocate([*attacks.values(), *(aim for aim, _ in work.values())])

    jobs = [(aim.value(), orders[blow.unit]) for aim, orders in work.values() for blow in aim.blows]
    for value, job in jobs:
        # Oil uses up the one attack that a hex takes.
        if isinstance(job.action, Pour) and (
            job.action.target not in attacks or value > attacks[job.action.target].value()
        ):
            return job
    for hex, aim in sorted(attacks.items(), key=lambda entry: -entry[1].value()):
        # An attack must include each obliged unit that has no other hex left.
        units = (
            (*(blow.unit for blow in aim.blows), *ids(melee.bound_to(battle, hex))) if aim.value() > 0 else ()
        )
        attack = Melee(tuple(dict.fromkeys(units)), hex)
        if units and action_table.is_legal(battle, attack):
            return Advice(attack, _reason(situation, attack))
    if jobs:
        return jobs[0][1]
    for hexes in melee_targets.obliged(battle).values():
        reason = "Attack, though the odds are poor: a unit in an enemy zone of control must."
        return Advice(melee.all_in(battle, hexes[0]), reason)
    done = Advice(EndPhase(), "End the turn: no attack that is left is worth its risk.")
    return choose_deed(situation, is_last=True) or done


def _attack_aims(situation: Situation, fighters: list[Unit], combines_attacks: bool) -> dict[Hex, Aim]:
    battle, ground = situation.battle, prizes(situation)
    targets = battle.held(battle.enemy).difference(battle.state.attacked)
    grades = {
        unit.hex: unit.grade
        for unit in sorted(situation.ours, key=lambda unit: unit.grade)
        if not unit.has_fought
    }
    aims: dict[Hex, Aim] = {}
    starts: dict[Hex, Hex] = {}
    for unit in sorted(fighters, key=lambda unit: -unit.attack):
        grade, is_daunted = grades.pop(unit.hex, 0), bool(terror.daunting(battle, [unit]))
        for hex in battle.ground.crossings(unit.hex):
            if hex not in targets or melee.attacker_fault(battle, unit, hex):
                continue
            if hex not in aims:
                profile, prize = situation.values.profile(battle.stack(hex)), ground[situation.grid.cell[hex]]
                gains = melee_gains(situation, situation.grid.cell[hex], profile, prize)
                aims[hex] = Aim(profile.armour, profile.armour + profile.troops, gains, len(fighters))
            if combines_attacks or starts.setdefault(hex, unit.hex) == unit.hex:
                strength = (
                    melee_targets.attack_of(battle, unit, hex) + charge.bonus(battle, unit, hex) + grade
                )
                is_sheltered = bool(melee_targets.shelter(battle, unit.hex, hex))
                aims[hex].possible.append(Blow(unit.id, strength, is_sheltered, unit.inspired, is_daunted))
    return aims


def _reason(situation: Situation, action: Melee) -> str:
    battle = situation.battle
    attack = melee_targets.build_attack(battle, battle.own(action.units), action.target)
    odds, troops = tables.COLUMNS[attack.column], battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Attack {troops[0].name} at {odds}: a second disruption destroys."
    if situation.is_held(situation.grid.cell[attack.target]):
        return f"Attack {troops[0].name} at {odds}, to crush the foothold."
    if attack.shelter:
        return f"Storm the defences at {odds}: {troops[0].name} must be shifted."
    return f"Attack {troops[0].name}: at {odds} it is the best blow left."


def _in_action(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those who can still fight and are next to the enemy, a gate or a tunnel, or at a ladder's top."""
    state = battle.state
    tops, outers = [ladder.top for ladder in state.ladders], [gate.outer for gate in state.gates]
    near = battle.beside(battle.enemy).union(tops, outers, *battle.ground.tunnels.values())
    return [unit for unit in units if unit.hex in near and not melee_targets.fighter_fault(unit)]


def _choose_advance(situation: Situation, hex: Hex) -> Advice:
    """Advance with all, with one, or not at all: whichever leaves the troops best placed."""
    battle, weights, cell = situation.battle, situation.weights, situation.grid.cell[hex]
    threats = present_threats(situation, situation.enemy)
    held = [region for region, is_held in zip(situation.regions.all, situation.holds, strict=True) if is_held]
    goals = ground_goals(situation, threats, held)
    everyone = [staying(situation, unit) for unit in situation.ours]
    numbers = {choices.unit.id: number for number, choices in enumerate(everyone)}
    is_inward = cell in situation.regions.of_cell and not situation.is_held(cell)
    for choices in everyone:
        is_sally = situation.is_held(choices.start) and not situation.is_held(cell)
        merit = weights.inward if is_inward else -weights.sally if is_sally else 0
        choices.merits[cell] = merit * situation.values.future // 100 * (not choices.unit.is_leader)
        choices.can_fight = False
    if is_inward and any(cell == inside for region in situation.regions.all for _, inside in region.entries):
        goals.add_post(
            cell,
            weights.wall_won * bool(situation.values.turns_left),
            "Advance, and win a footing inside the defences.",
        )
    arrangement = Arrangement(situation, goals, everyone, threats)
    best, best_value = Advance(()), arrangement.value()
    for action in dict.fromkeys(action for unit in situation.ours for action in _advances(situation, unit)):
        if action_table.is_legal(battle, action):
            for id in action.units:
                arrangement.place(numbers[id], cell)
            arrangement.face(arrangement.threats_now())
            if arrangement.value() > best_value:
                best, best_value = action, arrangement.value()
            arrangement.undo(0)
    if not best.units:
        return Advice(best, "Stand fast: these troops are better placed where they are.")
    return Advice(
        best, goals.posts[cell].reason if cell in goals.posts else "Advance, and hold the ground won."
    )


def _advances(situation: Situation, unit: Unit) -> Iterator[Advance]:
    """The rules' own suggestions, and the unit's whole stack."""
    offer = situation.battle.state.opening
    if offer and unit.id in offer.units and not unit.is_leader:
        yield from advance.advances(situation.battle, unit)
        yield Advance(
            tuple(other.id for other in situation.battle.stack(unit.hex) if other.id in offer.units)
        )
