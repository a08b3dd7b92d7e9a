"""An expedition's rolls and losses. The rolls of its fights are counted with its own."""

from collections.abc import Iterator

from game.rules.expedition import contact, encounters
from game.rules.expedition import events as ev
from game.rules.expedition.actions import Attempt
from game.rules.expedition.position import Expedition
from game.rules.luck import HITS, OTHER_ROLLS, Measure, RollResult, one_die, success_roll
from game.rules.rule_set import Event
from game.rules.skirmish.statistics import DAMAGE, INITIATIVE
from game.rules.stances.rolls import chance
from game.rules.stances.statistics import ARMOUR
from game.rules.statistics import EventTally, Loss

TESTS_PASSED = Measure(
    "Tests and hazards passed", "Skill tests, tries to slip away, and the die for the way."
)


def _read(position: Expedition, event: Event) -> Iterator[RollResult | Loss]:
    scenario = position.scenario
    match event:
        case ev.HazardRolled():
            faces = encounters.hazard_odds(position, position.party.pace).faces
            yield one_die(event.side, TESTS_PASSED, event.roll, [face.tone == "good" for face in faces])
        case ev.Attempted():
            if position.party.tests:
                pool = encounters.waiting_test(position, Attempt(event.spent_hope, event.choice))[1].pool
            else:
                pool = contact.slip_test(position, event.spent_hope)[1].pool
            yield success_roll(event.side, TESTS_PASSED, event.roll.is_success, chance(pool))
        case ev.Perished(hero=id):
            yield Loss(scenario.company, 1, position.party.hero(id).name)
        case ev.Regrouped(band=id):
            yield Loss(event.side, len(position.horde.band(id).foes) - len(event.foes))
        case ev.Disbanded(band=band, is_beaten=True):
            yield Loss(event.side, len(band.foes), scenario.kinds[band.kind].name)


TALLY = EventTally(
    "Heroes lost, and foes slain or scattered",
    (TESTS_PASSED, HITS, ARMOUR, DAMAGE, INITIATIVE, OTHER_ROLLS),
    _read,
)
