"""Neither side sees the other's choice of line-up before making its own."""

import pytest
from msgspec.structs import replace

from game.rules.match import Match
from game.rules.stances import actions as do
from game.rules.stances.scenario import Company, Warband
from tests.rules.stances.ring import RULES, foe, hero, scenario

COMPANIES = tuple(Company(name=ids, heroes=tuple(map(hero, ids))) for ids in ("ab", "cde"))
WARBANDS = tuple(Warband(name=ids, foes=tuple(map(foe, ids))) for ids in ("x", "yz"))


def having_chosen(company):
    match = Match.begin(RULES, scenario("", "", companies=COMPANIES, warbands=WARBANDS), 1)
    match.play(do.ChooseCompany(company))
    return match


def known_to_the_loremaster(match):
    view = match.view("lore")
    return view.state, view.step, match.events_seen_by(match.history[0], "lore"), match.chronicle("lore")


def test_the_loremaster_cannot_tell_which_company_was_chosen():
    first, second = having_chosen("ab"), having_chosen("cde")
    assert known_to_the_loremaster(first) == known_to_the_loremaster(second)
    assert list(first.view("heroes").state.heroes) == ["a", "b"] and first.has_secrets


def test_choosing_the_warband_shows_the_company_and_leaves_no_secret():
    match = having_chosen("cde")
    match.play(do.ChooseWarband("x"))
    assert list(match.view("lore").state.heroes) == ["c", "d", "e"] and not match.has_secrets
    assert match.chronicle("lore")[0].text == "cde: C, D and E."


def test_a_save_whose_secret_company_is_not_the_one_in_play_is_refused():
    match = having_chosen("ab")
    with pytest.raises(ValueError, match="chosen in secret"):
        RULES.restore(match.scenario, replace(match.position.state, secret_company="cde"))
