"""Feats: reading them, and judging them."""

import pytest
from msgspec.structs import replace

from game.content.battle.generator.battles import generate
from game.content.battle.generator.recipe import KINDS, Recipe
from game.content.scenario_files import list_files
from game.content.scenarios import read_scenario
from game.content.toml_file import TomlFile
from game.files import BadFile
from game.record.battle.generated import generated_subject
from game.rules.feats import Feat
from tests.record.games import begun, ended, loaded
from tests.rules.campaign.forced import after, balins_expedition, result
from tests.rules.story.authoring import written


def test_every_bundled_scenario_has_feats_for_both_sides():
    for file in list_files():
        table = TomlFile.read(file.path).table
        assert {feat["side"] for feat in table["feats"]} == {side["id"] for side in table["sides"]}


@pytest.mark.parametrize(
    ("terms", "is_done"),
    [
        ({}, True),
        ({"seat": 0}, False),
        ({"degree": "clear"}, True),
        ({"degree": "decisive"}, False),
        (
            {"told": ("blast",), "untold": ("stair",), "fallen": ("Gamling",), "alive": ("Uruk captain",)},
            True,
        ),
        ({"untold": ("blast",)}, False),
        ({"alive": ("Gamling",)}, False),
        ({"by_turn": 5}, True),
        ({"by_turn": 4}, False),
        ({"most_losses": 100}, True),
        ({"most_losses": 0}, False),
        ({"ending": "The Dawn"}, False),
    ],
)
def test_a_feat_is_a_win_that_meets_all_its_terms(terms, is_done):
    gamling = next(unit.id for unit in loaded().scenario.units if unit.name == "Gamling")
    position = ended(begun(("human", "human")), "rohan", told=["blast"], lost=[gamling]).match.position
    position.state.turn = 5
    assert replace(Feat(id="a", title="A", seat=1), **terms).is_done(position) == is_done


def feat(*lines):
    return "\n".join(["", "[[feats]]", 'id = "a"', 'title = "A"', *lines, ""])


def test_an_authors_feat_is_read_in_any_letter_case(tmp_path):
    path = written(tmp_path, "deeping-wall", feat('side = "ROHAN"', 'alive = ["gamling"]', "by_turn = 6"))
    assert read_scenario(path).feats == (Feat(id="a", title="A", seat=1, alive=("Gamling",), by_turn=6),)


def test_each_mistake_in_feats_is_reported_with_its_line(tmp_path):
    added = feat('side = "rohn"', 'alive = ["Gamlin"]') + feat('side = "rohan"', 'ending = "Dawn"')
    with pytest.raises(BadFile) as caught:
        read_scenario(written(tmp_path, "deeping-wall", added))
    problems = caught.value.problems
    assert all(problem.startswith("line ") for problem in problems)
    for words in ("'rohan'", "'Gamling'", "two feats have the id 'a'", "no named endings"):
        assert any(words in problem for problem in problems), words


@pytest.mark.parametrize("kind", KINDS)
def test_the_general_feats_name_only_events_that_a_generated_battle_has(kind):
    recipe = Recipe(3, kind, "small")
    named = {id for feat in generated_subject(recipe).feats for id in (*feat.told, *feat.untold)}
    assert named
    assert named <= {entry["id"] for entry in generate(recipe).scenario["story"]}


def test_a_campaigns_feat_can_ask_for_an_ending_and_for_its_people():
    six = tuple(person.name for person in balins_expedition().roster)
    campaign = after(balins_expedition(), result(), result("orcs", fallen=six))
    feat = Feat(id="a", title="A", seat=1, fallen=("Balin",), ending="Not a Word")
    assert feat.is_done(campaign)
    assert not replace(feat, ending="Turned Back").is_done(campaign)
    assert not replace(feat, alive=("Ori",)).is_done(campaign)
