"""Searches for the best arrangement of a whole Move phase. Nothing in one rolls a die."""

from game.ai.battle.arrangement import IDLE, Arrangement
from game.ai.battle.reply import cost_of_reply
from game.ai.battle.search import Search

BOLD_START = 40  # the percentage of its caution with which the search begins
NOISE = 300


def arrange(arrangement: Arrangement, passes: int, rebuilds: int, combines_attacks: bool) -> None:
    """A lone unit never dares to go forward, so the search begins boldly and then draws back."""
    search, everyone = Search(arrangement, combines_attacks), list(range(len(arrangement.at)))
    caution = arrangement.caution
    best, kept = 0, -1
    for number in range(passes):
        arrangement.caution = caution if number or passes == 1 else caution * BOLD_START // 100
        arrangement.refresh()
        search.take_up_duties()
        search.build_attacks(list(search.attackers))
        if not number:
            arrangement.aim_archers()
        search.place_units(everyone)
        arrangement.caution = caution
        arrangement.face(arrangement.threats_now())
        if kept < 0 or arrangement.value() > best:
            best, kept = arrangement.value(), len(arrangement.journal)
    arrangement.undo(kept)
    arrangement.face(arrangement.threats_now())
    best = considered_value(arrangement) if rebuilds else 0
    for _ in range(rebuilds):
        best = _rebuild(search, best)


def considered_value(arrangement: Arrangement) -> int:
    """The value, with part of the danger taken from playing the enemy's reply out."""
    weights = arrangement.situation.weights
    if not (weights.trusts_reply and arrangement.caution):
        return arrangement.value()
    reply = cost_of_reply(arrangement) * weights.reply // 100
    return arrangement.value() + (arrangement.danger() - reply) * weights.trusts_reply // 100


def _rebuild(search: Search, before: int) -> int:
    """Undo the arrangement round one unit, build it again in another order, and keep the better."""
    arrangement = search.arrangement
    threats, mark = arrangement.threats, len(arrangement.journal)
    front = [cell for cell in arrangement.at if threats.exposure(cell).approaches] or arrangement.at
    centre = front[search.random(len(front))]
    near = arrangement.grid.within(centre, 1 + search.random(3))
    units = [unit for unit, cell in enumerate(arrangement.at) if cell in near]
    style = search.random(4)
    for unit in units:
        choices = arrangement.choices[unit]
        cell = arrangement.at[unit]
        if (
            style == 0
            and choices.start != cell
            and arrangement.profile_with(choices.start, [unit], arrangement.codes[unit]).fits
        ):
            cell = choices.start
        arrangement.place(unit, cell, IDLE)
    search.noise = NOISE
    targets = [cell for cell, able in search.attackers.items() if any(unit in units for unit, _ in able)]
    order = sorted([(search.random(1000), cell) for cell in targets])
    caution = arrangement.caution
    if style == 1:
        arrangement.caution = caution * search.random(60) // 100 + 1
    elif style == 2:
        arrangement.caution = caution * (130 + search.random(120)) // 100
    arrangement.refresh()
    if style:
        search.place_units(units)
    for _, cell in order[:4]:
        search.build_attack(cell)
    arrangement.caution = caution
    arrangement.refresh()
    search.noise = 0
    changed = list(dict.fromkeys([unit for unit, _, _ in arrangement.journal[mark:]]))
    search.place_units(changed)
    arrangement.face(arrangement.threats_now())
    if (after := considered_value(arrangement)) > before:
        return after
    arrangement.undo(mark)
    arrangement.face(threats)
    return before
