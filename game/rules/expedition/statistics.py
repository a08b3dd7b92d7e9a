"""An expedition's rolls and losses. The rolls of its fights are counted with its own."""

from collections.abc import Iterator

from game.rules.expedition import contact, encounters
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.luck import FEATS, HITS, Measure, RollResult, one_die, trial
from game.rules.rule_set import Event
from game.rules.skirmish.statistics import DAMAGE, INITIATIVE
from game.rules.stances.rolls import chance
from game.rules.stances.statistics import ARMOUR
from game.rules.statistics import EventTally, Loss

ROAD = Measure("Tests and hazards passed", "Skill tests, tries to slip away, and the die for the way.")


def _read(position: Expedition, event: Event) -> Iterator[RollResult | Loss]:
    scenario = position.scenario
    match event:
        case ev.HazardRolled():
            faces = encounters.hazard_odds(position, position.party.pace).faces
            yield one_die(event.side, ROAD, event.roll, [face.tone == "good" for face in faces])
        case ev.Attempted():
            test = encounters.waiting_test if position.party.tests else contact.slip_test
            pool = test(position, event.spent_hope)[1].pool
            yield trial(event.side, ROAD, event.roll.is_success, chance(pool))
        case ev.Perished(hero=id):
            yield Loss(scenario.company, 1, position.party.hero(id).name)
        case ev.Regrouped(band=id):
            yield Loss(event.side, len(position.horde.band(id).foes) - len(event.foes))
        case ev.Disbanded(band=band, is_beaten=True):
            yield Loss(event.side, len(band.foes), scenario.kinds[band.kind].name)


TALLY = EventTally(
    "Heroes lost, and foes slain or scattered", (ROAD, HITS, ARMOUR, DAMAGE, INITIATIVE, FEATS), _read
)
