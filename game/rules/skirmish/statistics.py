"""Reads rolls and losses from a skirmish's events, for the statistics screen."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.luck import HITS, OTHER_ROLLS, Measure, RollResult, one_die, success_roll
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events import magic as mv
from game.rules.skirmish.grappling import grapple_chance
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Chance, Roll, totals
from game.rules.statistics import EventTally, Loss

DAMAGE = Measure("Pips on damage dice", "The dice of every hit, before doubling and armour.")
INITIATIVE = Measure("Initiative won", "An even chance in each turn.")


def _read(skirmish: Skirmish, event: Event) -> Iterator[RollResult | Loss]:
    yield from _rolls(skirmish, event)
    if isinstance(event, ev.Wounded | ev.Lost) and not (figure := skirmish[event.figure]).maker:
        left = max(0, figure.st - figure.wounds)
        if isinstance(event, ev.Lost):
            yield Loss(figure.side, left, figure.name)
        else:
            yield Loss(figure.side, min(left, event.damage))


def _rolls(skirmish: Skirmish, event: Event) -> Iterator[RollResult]:
    def against_dx(id: str, measure: Measure, roll: Roll) -> RollResult:
        chance = Chance(roll.needed, (), len(roll.dice)).success
        return success_roll(skirmish[id].side, measure, roll.is_success, chance)

    match event:
        case ev.Struck():
            yield against_dx(event.figure, HITS, event.roll)
        case ev.Loosed():
            for encounter in event.encounters:
                measure = HITS if encounter.figure == event.target else OTHER_ROLLS
                yield against_dx(event.figure, measure, encounter.roll)
        case ev.Shoved():
            yield against_dx(event.target, OTHER_ROLLS, event.roll)
        case ev.Tried() | mv.BridgeSmitten() | mv.SpellCast() if event.roll:
            yield against_dx(event.figure, OTHER_ROLLS, event.roll)
        case ev.Grappled() if event.dice:
            figure = skirmish[event.figure]
            yield success_roll(
                figure.side, OTHER_ROLLS, event.is_success, grapple_chance(figure, skirmish[event.target])
            )
        case mv.Doubted() if skirmish.is_under(skirmish[event.target], "illusion"):
            figure, ways = skirmish[event.figure], totals(len(event.dice))
            chance = Fraction(sum(ways[total] for total in ways if total <= figure.iq), sum(ways.values()))
            yield success_roll(figure.side, OTHER_ROLLS, sum(event.dice) <= figure.iq, chance)
        case ev.Wounded() if event.dice and event.by:
            yield from (one_die(skirmish[event.by].side, DAMAGE, die, range(1, 7)) for die in event.dice)
        case ev.InitiativeRolled():
            for side in skirmish.scenario.sides:
                yield success_roll(side.id, INITIATIVE, side.id == event.winner, Fraction(1, 2))


TALLY = EventTally("ST lost", (HITS, DAMAGE, INITIATIVE, OTHER_ROLLS), _read)
