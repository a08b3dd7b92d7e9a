"""What the map tools show, checked against what the rules then allow."""

import pytest

from game import api as battle
from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.rules.battle.culvert import CulvertCollapsed
from game.rules.expedition import actions as expedition
from game.rules.expedition import paces
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.skirmish import actions as skirmish
from game.ui.battle.map_tools import BattleTools
from game.ui.expedition.map_tools import ExpeditionTools
from game.ui.play.tools.rule_set_interface import COMING
from game.ui.skirmish.map_tools import SkirmishTools
from tests.rules.battle.field import OPEN, WALL, Field, at, board, put
from tests.rules.expedition import positions
from tests.rules.skirmish import fight
from tests.rules.skirmish.fight import E, Fight, W, man


def threats(tools, view):
    return {zone.look: set(zone.who) for zone in tools(view.position, view.side).threats()}


def begin(name, seed=1):
    scenario = load_scenario(name)
    return Match.begin(rules_for(scenario), scenario, seed)


def listed(view, *kinds):
    return [action for actor in view.actors() for action in view.actions(actor) if isinstance(action, kinds)]


def test_a_battles_threats_hold_for_a_whole_siege():
    """Until a die or a gate changes things, the enemy can do all that was shown, and no more."""
    checked = (threats_checked_in_a_siege(seed) for seed in range(4))
    assert set().union(*checked) == {"fire", "move", "melee"}


def threats_checked_in_a_siege(seed):
    match, player, checked = begin("deeping-wall", seed), computer("captain", seed), set()
    shown = None
    while match.decision and match.position.state.turn < 7:
        view, before = match.view(), match.position.state
        if shown and before.phase == "fire":
            assert {fire.target for fire in listed(view, battle.Fire)} <= shown["shot"]
            checked.add("fire")
        elif shown and before.phase == "move":
            able = {move.to for move in listed(view, battle.Move, battle.Climb)}
            assert able <= shown["reach"]
            if not any(unit.has_moved for unit in before.units.values()) and not before.ladders:
                assert {hex for hex in shown["reach"] - able if not match.position.troops(hex)} <= {
                    *match.position.occupied,
                    *(hexside.between[1] for hexside in match.scenario.board.hexsides),
                }
            checked.add("move")
        elif shown and before.phase == "melee":
            assert {melee.target for melee in listed(view, battle.Melee)} <= shown["strike"]
            checked |= {"melee" for _ in listed(view, battle.Melee)}
        action = player.choose(view)
        if shown and before.phase == "fire":
            action = battle.EndPhase()
        kinds = {event.kind for event in match.play(action)}
        if "turn_began" in kinds:
            is_plain = kinds <= {"turn_began", "phase_began", "recovered", "arrived"}
            is_next = match.position.state.side != view.side
            shown = threats(BattleTools, view) if is_plain and is_next else None
        elif kinds & {"fought", "gate_taken", "gate_battered", "culvert_breached", "ladder_pushed"}:
            shown = None
    return checked


def test_a_wall_is_threatened_only_by_ladder_and_climbed_only_by_a_second_unit():
    def seen(**red):
        return threats(
            BattleTools, Field(WALL, red, {"man": put("spearmen", "0,6")}, side="blue").match.view()
        )

    top = at("2,3")
    assert top not in seen(orc=put("orcs", "2,2"))["strike"]
    alone = seen(orc=put("orcs", "2,2", has_ladder=True))
    assert top in alone["strike"] - alone["reach"]
    assert top in seen(orc=put("orcs", "2,2", has_ladder=True), mate=put("orcs", "2,2"))["reach"]


@pytest.mark.parametrize(("where", "is_threatened"), [("6,2", False), ("7,2", True)])
def test_a_collapsed_culvert_is_threatened_only_from_its_dry_side(where, is_threatened):
    red = {"orc": put("orcs", where, has_ladder=True, move=2)}
    field = Field(WALL, red, {"man": put("spearmen", "0,6")}, side="blue")
    CulvertCollapsed(at("6,3")).apply(field.battle)
    shown = threats(BattleTools, field.match.view())
    assert (at("6,3") in shown["strike"] | shown["reach"]) == is_threatened


@pytest.mark.parametrize(("until", "turns", "can_move"), [(3, 20, True), (4, 20, False), (0, 1, False)])
def test_only_those_who_will_be_fit_and_have_a_turn_left_threaten(until, turns, can_move):
    red = {"orc": put("orcs", "2,2", disrupted_until=until)}
    field = Field(OPEN, red, {"man": put("spearmen", "9,6")}, side="blue", turns=turns)
    assert (at("3,2") in threats(BattleTools, field.match.view())["reach"]) == can_move


def test_a_battles_sight_names_what_blocks_and_what_covers():
    land = board(". . w . .", ". . . . .", "W W W W W")
    field = Field(land, {"orc": put("orcs", "0,0")}, {"man": put("spearmen", "0,2")})
    tools = BattleTools(field.battle, "red")
    blocked, covered = tools.line(at("0,0"), at("4,0")), tools.line(at("0,0"), at("1,2"))
    assert (blocked.stop, blocked.words) == (at("2,0"), "Out of sight: the woods at 2,0 is in the way.")
    assert covered.words == "In sight, 2 hexes off. Cover from the parapet at 1,2: armour +1."
    hidden, cover = tools.sight(at("0,0"))
    assert [hidden.holds(at(name)) for name in ("2,0", "3,0", "1,2")] == [False, True, False]
    assert [cover.holds(at(name)) for name in ("1,1", "1,2")] == [False, True]
    assert not field.battle.ground.sights


def test_what_is_to_come_says_when_and_where():
    match = begin("helms-deep")
    coming = [row for row in BattleTools(match.position, "").rows() if row.section == COMING]
    waiting = [match.scenario.roster[id] for id in match.position.state.waiting]
    assert sum(int(row.name.partition("×")[2] or 1) for row in coming) == len(waiting) > 0
    for unit in waiting:
        assert any(row.hex == unit.hex and f"Turn {unit.arrives} " in row.state for row in coming)


@pytest.mark.parametrize("name", ["arena", "durins-bridge"])
def test_a_skirmishs_threats_hold_when_the_enemy_moves(name):
    match, player, checked = begin(name), computer("recruit", 1), 0
    while match.decision and match.position.state.turn < 6:
        view = match.view()
        action = player.choose(view)
        is_handing_over = view.state.phase == "move" and view.side == view.state.first
        if is_handing_over and action == skirmish.EndPhase():
            kinds = {event.kind for event in match.play(action)}
            if "turned" not in kinds and match.view().side != view.side:
                own = {hex for figure in match.position.figures_of(match.view().side) for hex in figure.hexes}
                assert threats(SkirmishTools, view)["reach"] == own | {
                    move.to for move in listed(match.view(), skirmish.Move)
                }
                checked += 1
        else:
            match.play(action)
    assert checked


@pytest.mark.parametrize(
    ("weapon", "attack", "look"),
    [
        ("broadsword", skirmish.Strike, "strike"),
        ("halberd", skirmish.Strike, "strike"),
        ("longbow", skirmish.Shoot, "shot"),
    ],
)
def test_a_figure_can_really_attack_just_the_hexes_shown(weapon, attack, look):
    land = fight.board(". . . . . . . . . # .")

    def duel(col):
        return Fight(land, red=man(f"{col},0", W, weapons=""), blue=man("0,0", E, weapon, st=14))

    def can_attack(col, to):
        trial = duel(col).blue_moves()
        if not trial.may(skirmish.Move, "blue", f"{to},0"):
            return False
        trial.do(skirmish.Move, "blue", f"{to},0")
        return trial.calls("blue").may(attack, "blue", "red")

    able = {col: any(can_attack(col, to) for to in range(9)) for col in (3, 6, 7, 8, 10)}
    assert able == {
        col: fight.at(f"{col},0") in threats(SkirmishTools, duel(col).match.view())[look] for col in able
    }
    assert len(set(able.values())) == 2


def test_a_skirmishs_sight_names_pillars_and_figures():
    tools = SkirmishTools(Fight(fight.board(". . . . O ."), red=man("0,0"), blue=man("2,0")).skirmish, "red")
    eye = fight.at("0,0")
    assert tools.line(eye, fight.at("3,0")).words == "In sight, 3 hexes off. A missile must first miss Blue."
    assert tools.line(eye, fight.at("5,0")).words == "Out of sight: the pillar at 4,0 is in the way."


def test_the_company_is_warned_only_of_warbands_that_it_has_seen():
    kind = next(id for id, kind in positions.tunnel().kinds.items() if not kind.is_shy)
    near, both = positions.ExpeditionGame(5, (kind, 8)), positions.ExpeditionGame(5, (kind, 8), (kind, 20))
    shown = threats(ExpeditionTools, near.match.view())
    assert shown == threats(ExpeditionTools, both.match.view())
    assert not any(threats(ExpeditionTools, positions.ExpeditionGame(5, (kind, 20)).match.view()).values())
    near.play(expedition.Rest())
    prowls = {prowl.to for prowl in listed(near.match.view(), expedition.Prowl)}
    assert positions.at(5) in prowls <= shown["reach"] | shown["strike"]
    assert max(prowls) == max(shown["reach"])


def test_the_shadow_is_shown_how_far_the_company_can_have_gone():
    game = positions.ExpeditionGame(0)
    game.play(expedition.Hasten(positions.at(4)), 6)
    shown = set().union(*threats(ExpeditionTools, game.match.view()).values())
    game.play(expedition.EndWatch())
    assert {hasten.to for hasten in listed(game.match.view(), expedition.Hasten)} | {positions.at(4)} == shown


def test_a_light_shows_what_the_company_would_see_there():
    zones = ExpeditionTools(positions.ExpeditionGame(0).match.view().position, "").sight(positions.at(12))
    lit = {hex for hex in positions.tunnel().board.terrain if any(zone.holds(hex) for zone in zones)}
    assert lit == set(paces.lit(positions.ExpeditionGame(12).position))
