"""Expeditions begun in the middle, in a plain tunnel or in Moria, with scripted dice."""

from functools import cache

import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.board import Area, Board
from game.rules.expedition import actions as do
from game.rules.expedition import spotting, turn
from game.rules.expedition.places import Site
from game.rules.expedition.position import Warband
from game.rules.expedition.rules import ExpeditionRules
from game.rules.hexes import Hex, Layout
from game.rules.match import Match
from game.rules.nesting import InnerGameClosed
from game.rules.refusals import Refusal
from game.rules.rule_set import Outcome, apply_events
from tests.rules.battle.field import ScriptedDice

RULES = ExpeditionRules()
CLEAR = 6  # on the hazard die
EYE, RUNE = 11, 12


@cache
def whole_long_dark():
    return load_scenario("long-dark")


def undealt(scenario):
    """With no gear, falls or deck: the listed hazards, and each place's first find."""
    sites = tuple(
        replace(site, search=site.search or (*site.finds, None)[0], finds=()) for site in scenario.sites
    )
    hazards = load_scenario(MAPS / "lessons" / "expedition.toml").hazards
    nothing = dict.fromkeys(("encounters", "candidates", "vital", "gear", "stores", "shut"), ())
    return replace(scenario, sites=sites, hazards=hazards, falls=0, **nothing)


@cache
def long_dark():
    return undealt(whole_long_dark())


@cache
def halls():
    return undealt(load_scenario(MAPS / "balin" / "halls.toml"))


@cache
def tunnel():
    """The Long Dark in one straight passage: a hall at 8 and 9, a lair at 14, and the way out at 24."""
    layout = Layout("y", "odd")
    areas = {"Hall": (8, 9), "Lair": (14,), "Gate": (24,)}
    board = Board(
        layout,
        (" ".join(["floor"] * 25),),
        areas=tuple(Area(name, tuple(map(at, cols))) for name, cols in areas.items()),
    )
    sites = (Site(name="Hall"), Site(name="Gate", traits=("hallowed",)))
    return replace(
        long_dark(), board=board, start=at(0), exit="Gate", lairs=("Lair",), sites=sites, maps={}, passages={}
    )


def with_hall(**fields):
    return replace(tunnel(), sites=(Site(name="Hall", **fields), *tunnel().sites[1:]))


def at(where):
    """A hex of the tunnel by its number, or a place of Moria by its name."""
    if isinstance(where, int):
        return Hex(where, 0)
    return long_dark().main_hex(where) if isinstance(where, str) else where


class ExpeditionGame:
    """`bands` are (kind, where). `party`, `horde` and `state` set fields of those parts."""

    def __init__(self, where, *bands, scenario=None, party=(), horde=(), **state):
        scenario = scenario or (tunnel() if isinstance(where, int) else long_dark())
        position = RULES.opening(scenario)
        position.change_party(hex=at(where), **dict(party))
        if site := position.site:
            position.change_party(visited=(site.name,))
        made = tuple(
            Warband(id=f"b{n}", kind=kind, foes=scenario.kinds[kind].foes, hex=at(hex))
            for n, (kind, hex) in enumerate(bands, 1)
        )
        position.change_horde(bands=made, raised=len(made), **dict(horde))
        position.state = replace(position.state, **state)
        apply_events(position, spotting.look(position))
        if position.state.phase == "company":
            position.change_horde(quarry=None, trail=position.horde.trail[:1])
        self.scenario, self.match = scenario, Match(RULES, position, ScriptedDice(0))

    def play(self, action, *dice):
        self.match.dice.script = dice
        self.match.play(action)
        assert not self.match.dice.script, "a scripted die was not rolled"
        return self.match.history[-1]

    def refuses(self, action, words):
        with pytest.raises(Refusal, match=words):
            self.match.play(action)

    def pass_watch(self):
        self.play(do.Rest())
        self.play(do.EndWatch())

    def roll(self, action, feat, die=1):
        """Play a test with that feat die, and every success die the same."""
        dice = int(self.match.view().odds(action).headline.split("d")[0])
        feats = 1 + any("favoured" in factor.effect for factor in self.match.view().odds(action).factors)
        return self.play(action, *[feat] * feats, *[die] * dice)

    position = property(lambda self: self.match.position)
    state = property(lambda self: self.match.position.state)
    party = property(lambda self: self.state.party)
    horde = property(lambda self: self.state.horde)
    point = property(lambda self: self.match.decision.name)


def at_the_tomb(kind="soldiers", **party):
    hex = at("Chamber of Mazarbul")
    game = ExpeditionGame(hex, (kind, long_dark().ground.exits[hex][0]), party=party, phase="shadow")
    game.play(do.Prowl("b1", hex))
    return game


def finish(game, winner):
    """End the open fight as it stands, and return the events that follow."""
    position = game.position
    position.inner.state.outcome = Outcome(winner, "clear", "")
    fight = position.state.scene
    return apply_events(position, [InnerGameClosed()]) + apply_events(
        position, turn.aftermath(position, fight, game.match.dice)
    )
