"""The text of the hover card: the terrain under the pointer, its fortifications, and each unit there."""

from collections.abc import Iterator
from functools import partial

from game.rules.battle import breaches, burning, deeds, tables
from game.rules.battle.abilities import ABILITIES
from game.rules.battle.fire import fire_range
from game.rules.battle.melee_targets import climber
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.text import capital, counted
from game.ui.battle import counters
from game.ui.map.map_pane import MapPane
from game.ui.play.hover_card import PICTURE, HoverNote
from game.ui.widgets.canvas import Canvas


def unit_summary(battle: Battle, unit: Unit) -> str:
    if unit.is_leader:
        lines = [f"+{unit.grade} in melee; his troops take no D"]
    else:
        lines = [f"Attack {unit.attack}, armour {unit.armour}"]
    reach = fire_range(battle, unit)
    night = " by night" if reach < unit.range else ""
    fire = f"Fire {unit.fire}, range {reach}{night}, " if unit.fire else ""
    lines.append(fire + (f"{unit.points_left} of {unit.move} MP" if unit.spent else f"{unit.move} MP"))
    if state := ", ".join(conditions(battle, unit)):
        lines.append(capital(state))
    lines += [f"{ABILITIES[ability].title}: {ABILITIES[ability].summary}" for ability in unit.abilities]
    if unit.deed:
        lines.append(f"“{unit.deed.name}” {deeds.summary(unit.deed)}")
    if unit.price:
        lines.append(f"Price if lost: {unit.price} points")
    return "\n".join(lines)


def conditions(battle: Battle, unit: Unit) -> Iterator[str]:
    if unit.is_disrupted:
        turn, seat = divmod(unit.disrupted_until, 2)
        yield f"disrupted until {mid_sentence(battle.scenario.sides[seat].name)}’s turn {turn} ends"
    if any(climber(battle, ladder) == unit for ladder in battle.state.ladders if ladder.foot == unit.hex):
        yield "on the ladder"
    printed = battle.scenario.roster[unit.id]
    for is_so, words in (
        (unit.hit_points > 0, f"{unit.hit_points} of {printed.hit_points} hit points"),
        (unit.is_docked, "docked"),
        (unit.is_charging, "charging"),
        (unit.inspired > 0, f"attacks {counted(unit.inspired, 'column')} higher"),
        (printed.deed != unit.deed, "deed done"),
        (unit.has_ladder, "carries a ladder"),
        (unit.has_blasting_fire, "carries blasting fire"),
        (unit.has_fired, "has fired"),
        (unit.has_fought, "has fought"),
    ):
        if is_so:
            yield words


def _terrain_notes(battle: Battle, hex: Hex) -> Iterator[str]:
    ground, state, scenario = battle.ground, battle.state, battle.scenario
    terrain, cost = ground.terrain.get(hex), ground.cost(hex)
    yield "No unit can enter." if cost is None else f"{cost} MP to enter."
    if hex.level:
        yield "Armour +1. No fire enters or leaves."
    elif cost and not ground.cost(hex, on_foot=False):
        yield "Foot and leaders only."
    if terrain == "stream":
        yield f"Attack is {tables.STREAM_ATTACK} here, and foot archers cannot fire."
    if terrain in ground.blocks_sight:
        yield "Blocks sight."
    if hex in state.collapsed:
        yield "The tunnel has fallen in. Nobody crosses the stream sides, and the parapet gives no armour."
    elif terrain == "tower":
        yield "Armour +1. Entered by arch, gate or ladder; no zone of control reaches in or out."
    elif ground.is_protected(hex):
        yield "Armour +1 against attacks from outside."
    if hex.below in ground.tunnels:
        yield "Orc Cunning opens the tunnel beneath. It can be collapsed from the inner stream hex."
    for gate in state.gates:
        if hex in (gate.outer, gate.inner):
            holder = scenario.side(gate.holder).name
            held = f"{gate.points} of {scenario.full_gate(gate.inner)} points, controlled by {holder}"
            yield f"Gate: {held if gate.points else 'breached'}."
    is_plain_wall = terrain == "wall" and all(gate.inner != hex for gate in state.gates)
    if is_plain_wall and any("catapult" in unit.abilities for unit in scenario.units):
        points = f"Wall: {breaches.wall_points(battle, hex)} of {tables.WALL_POINTS} points."
        yield "No stone can break it." if breaches.wall_fault(battle, hex) else points
    for blaze in state.fires:
        if blaze.hex == hex:
            scores = (
                f"Burning: {tables.FIRE_POINTS} points a turn for the besieger, until turn {blaze.until}."
            )
            yield scores if hex in burning.burning(battle) else "Burnt out."
    if hex in state.fallen_ladders:
        yield "A felled ladder lies here."
    for objective in scenario.objectives:
        if objective.hex == hex:
            side = state.holders.get(objective.name)
            holder = scenario.side(side).name if side else "nobody"
            each_turn = f", and {objective.points_per_turn} a turn" if objective.points_per_turn else ""
            yield f"Worth {objective.points} points{each_turn}; held by {holder}."


def notes(canvas: Canvas, pane: MapPane, battle: Battle, hex: Hex) -> list[HoverNote]:
    heading = pane.heading(hex, "tunnel" if hex.level else battle.ground.terrain[hex])
    picture = partial(counters.counter, battle.scenario, size=canvas.px(PICTURE))
    units = [HoverNote(unit.name, unit_summary(battle, unit), picture(unit)) for unit in battle.stack(hex)]
    return [HoverNote(heading, " ".join(_terrain_notes(battle, hex))), *units]
