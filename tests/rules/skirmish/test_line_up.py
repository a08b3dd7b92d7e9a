import pytest
from msgspec.structs import replace

from game.content import cast
from game.content.scenarios import load_scenario
from game.content.skirmish.bundled_battlefields import bundled_battlefields
from game.rules.refusals import Refusal
from game.rules.skirmish import validation
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.line_up import on_map, with_line_up
from game.rules.skirmish.turn import opening

ARENA = load_scenario("arena")
READY = {design.emblem: design for design in ARENA.ready_made}


def test_the_arena_offers_the_whole_cast():
    assert READY.keys() >= cast.members().keys()


def test_namesakes_on_opposite_sides_are_told_apart_for_as_long_as_there_are_two():
    both = with_line_up(with_line_up(ARENA, "east", [READY["gimli"]]), "west", [READY["gimli"]])
    assert [figure.name for figure in both.figures] == ["Gimli 1", "Gimli 2"]
    assert [figure.name for figure in with_line_up(both, "west", [READY["sam"]]).figures] == ["Sam", "Gimli"]


def test_a_hero_cannot_be_altered():
    with pytest.raises(Refusal, match="Gandalf: "):
        with_line_up(ARENA, "west", [replace(READY["gandalf"], st=19)])


def test_a_built_figure_has_the_eyes_of_its_race():
    designs = [Design(name=race, race=race, st=12, dx=12, iq=8) for race in ("man", "dwarf")]
    assert [figure.sees_in_dark for figure in with_line_up(ARENA, "west", designs).figures[:2]] == [
        False,
        True,
    ]


def test_full_line_ups_with_monsters_stand_on_every_map_and_come_home():
    designs = [READY["cave-troll"], READY["balrog"], *[READY["gimli"]] * 6]
    crowded = with_line_up(with_line_up(ARENA, "west", designs), "east", designs)
    for field in (*bundled_battlefields(), None):
        crowded = on_map(ARENA, crowded.figures, field)
        skirmish = opening(crowded)
        assert not list(validation.faults(crowded, skirmish.state))
        assert len(skirmish.occupants) == 2 * (3 + 3 + 6), crowded.title
    assert (crowded.board, crowded.story) == (ARENA.board, ARENA.story)


def test_a_fight_with_its_own_figures_keeps_its_own_map():
    home = replace(ARENA, allows_designs=False)
    with pytest.raises(Refusal, match="its own figures"):
        on_map(home, home.figures, bundled_battlefields()[0])
