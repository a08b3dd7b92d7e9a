"""Generated battles: their codes, their files, and what every map must have."""

import ast
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest

from game.cli import main
from game.content.battle import generator
from game.content.battle.generator.battles import generate
from game.content.battle.generator.data_files import folks, roles, tales
from game.content.battle.generator.plans import PLANS, plan_name, survey
from game.content.battle.generator.recipe import KINDS, LAST_SEED, PEOPLES, SHORT_SEEDS, Recipe
from game.content.errors import ContentError
from game.content.scenarios import load_scenario, read_scenario
from game.content.warnings import warnings_for
from game.rules.battle.terrain import Damage

EVERY_PLAN = [Recipe(seed, kind, "small") for kind in KINDS for seed in range(len(PLANS[kind]))]
# A code must give these very files on every system. Renew them only for a change that is meant.
PINNED = {
    Recipe(1, "fortress", "small"): ("6fda211a39fd", "ab116a84d7aa"),
    Recipe(2, "hold", "medium"): ("a52f914e0e09", "3a3f29d9216e"),
    Recipe(3, "field", "small", 2, "rohan", "mordor"): ("076ac6ec151a", "30e3da808248"),
}


@pytest.fixture
def run(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["deeping", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code

    return run


@pytest.mark.parametrize("recipe", PINNED, ids=lambda recipe: recipe.code)
def test_one_code_gives_one_battle(recipe):
    files = generate(Recipe.from_code(recipe.code))
    texts = files.map_text, files.scenario_text("pinned")
    assert tuple(sha256(text.encode()).hexdigest()[:12] for text in texts) == PINNED[recipe]


def test_the_generator_has_no_fractions():
    for path in Path(generator.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not isinstance(getattr(node, "value", None), float), path.name
            if isinstance(getattr(node, "op", None), ast.Div):
                assert isinstance(node.right, ast.JoinedStr | ast.Constant) or path.name == "battles.py"
                assert not isinstance(getattr(node.right, "value", ""), int), path.name


@pytest.mark.parametrize("recipe", EVERY_PLAN, ids=plan_name)
def test_every_plan_makes_a_sound_battle(recipe, tmp_path):
    path = generate(recipe).write(tmp_path, "trial")
    loaded = read_scenario(path)
    scenario, board = loaded.scenario, loaded.scenario.board
    assert warnings_for(path, loaded) == []
    assert len(scenario.objectives) >= 3 and len(scenario.story) >= 8 and len(board.labels) >= 3
    assert "$" not in path.read_text("utf-8")
    gates = [side.between for side in board.hexsides if side.kind == "gate"]
    attackers = [unit for unit in scenario.units if unit.side != scenario.garrison]
    if recipe.kind == "field":
        assert not board.hexsides
    else:
        assert gates and any(unit.is_ram for unit in attackers) and any(unit.has_ladder for unit in attackers)
        assert ("floor" in board.terrain.values()) == (recipe.kind == "hold")
        ground = scenario.ground(Damage())
        assert all(len(ground.inner_mouths(tunnel)) == 1 for tunnel in ground.tunnels)
    if recipe.kind == "fortress":
        assert any(board.terrain[outer] == "road" for outer, _ in gates)
    has_fire = any(unit.has_blasting_fire for unit in attackers)
    assert ("Blasting fire" in scenario.briefing) == has_fire == ("blast" in scenario.story_by_id)


def test_larger_fortresses_have_more_wards():
    sites = [survey(Recipe(1, "fortress", size)) for size in ("small", "medium")]
    assert [max(site.ward.values()) for site in sites] == [1, 2]
    assert "inner_gate" in sites[1].objectives


def test_difficulty_changes_only_the_attackers():
    easy, hard = (generate(Recipe(4, "fortress", "small", step)) for step in (-4, 4))

    def counters(files, seat):
        side = files.scenario["sides"][seat]["id"]
        return sum(len(force["at"]) for force in files.scenario["forces"] if force["side"] == side)

    assert easy.map_text == hard.map_text
    assert counters(easy, 0) < counters(hard, 0) and counters(easy, 1) == counters(hard, 1)


def test_the_data_covers_every_plan_and_people_and_no_two_roles_share_a_name():
    assert {plan.__name__ for plans in PLANS.values() for plan in plans} == set(tales().plans)
    assert list(folks()) == list(PEOPLES[1:])
    names = [name for role in roles().values() for name in role.names]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    "recipe",
    [Recipe(0), Recipe(LAST_SEED, "field", "large", -1, "moria", "dwarves"), Recipe(9, defender="rohan")],
)
def test_a_code_comes_back_however_it_is_typed(recipe):
    typed = f" {recipe.code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')} "
    assert Recipe.from_code(typed) == recipe


def test_every_slip_of_one_sign_or_one_pair_is_refused():
    code = Recipe(SHORT_SEEDS - 1, "field", "large").code.replace("-", "")
    assert len(code) == 8
    slips = [
        code[:n] + sign + code[n + 1 :] for n in range(8) for sign in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ?"
    ]
    slips += [code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(7)]
    for slip in {*slips, "", code[1:], f"0{code}", code * 999} - {code}:
        with pytest.raises(ContentError, match="is not a code"):
            Recipe.from_code(slip)


def test_new_writes_a_battle_once_and_its_code_writes_the_same(run, home, capsys):
    title = 'The "$5" Wall'
    assert run("new", title, "--random", "--seed", "7", "--kind", "Hold", "--size", "small") == 0
    code = Recipe(7, "hold", "small").code
    assert code in capsys.readouterr().out and load_scenario("the-5-wall").title == title
    assert run("new", "Twin", "--code", code) == 0
    first, twin = (home / "scenarios" / id / id for id in ("the-5-wall", "twin"))
    assert first.with_suffix(".tmx").read_bytes() == twin.with_suffix(".tmx").read_bytes()
    before = twin.with_suffix(".toml").read_text("utf-8")
    assert (
        tomllib.loads(before)["forces"]
        == tomllib.loads(first.with_suffix(".toml").read_text("utf-8"))["forces"]
    )
    assert run("new", "Twin", "--random", "--kind", "field", "--size", "small") == 2
    assert twin.with_suffix(".toml").read_text("utf-8") == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--seed 3", "Add --random"),
        ("--random --seed -1", "no such seed"),
        ("--random --kind fortres", "fortress"),
        ("--random --rules skirmish", "no generator"),
        ("--code 0000-2TQH", "a letter or figure is wrong"),
        ("--code 0000-2TQG --size large", "without them"),
    ],
)
def test_new_refuses_what_cannot_be_generated(run, home, capsys, options, words):
    assert run("new", "Trial", *options.split()) == 2
    assert words in capsys.readouterr().err and not (home / "scenarios").exists()
