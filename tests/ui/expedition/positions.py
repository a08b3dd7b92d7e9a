"""Set positions in Moria, for tests of the screen."""

from functools import cache

from game import api
from game.content.schema import parse_hex
from game.rules.dice import Dice
from game.rules.expedition.position import Contact, Sighting, Warband
from game.rules.match import Match
from tests.rules.expedition.positions import undealt


@cache
def _begun(scenario):
    return api.new_game(scenario, seed=1)


def game(arrange=lambda position: None, scenario="long-dark"):
    begun = _begun(scenario)
    position = begun.rules.opening(undealt(begun.scenario))
    arrange(position)
    return Match(begun.rules, position, Dice(1))


def at(position, name):
    return parse_hex(position.scenario.board, name)


def soldiers(position, name):
    return Warband(
        id="band", kind="soldiers", foes=position.scenario.kinds["soldiers"].foes, hex=at(position, name)
    )


def hunt(position):
    position.state.phase = "shadow"
    position.change_horde(coins=position.scenario.purse)


def meeting(position):
    band, here = soldiers(position, "13,15"), at(position, "12,15")
    seen = Sighting(band.kind, band.foes, band.hex, 1)
    position.change_party(hex=here, sightings=(seen,))
    position.change_horde(bands=(band,))
    position.state.contact = Contact(hex=here, bands=(seen,), first="company")
