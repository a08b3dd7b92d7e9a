import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from game.content import cast
from game.content.scenarios import load_scenario
from game.content.schema import FORMAT
from game.content.skirmish.figure_types import build_design, cast_designs, stock_armoury, stock_types
from game.content.stances.fighters import roster
from game.files import MAPS, BadFile
from game.rules.cast_abilities import HeroAbility
from game.ui.widgets.sprites import has_portrait

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_format_1_has_the_stock_figures_that_were_released_with_it():
    known, armoury = roster(format=1), stock_armoury(1)
    found = {
        "heroes": {id: known.hero(id) for id in known.form.heroes},
        "foes": {foe.id: foe for foe in known.foes(known.form.foes)},
        "types": {id: build_design(id, type, armoury) for id, type in stock_types(1).items()},
        "weapons": armoury.weapons,
        "protections": armoury.protections,
        "stance_weapons": {id: known.weapon(id) for id in known.form.weapons},
        "stance_armour": {id: known.armour(id) for id in known.form.armour},
        "stance_shields": {id: known.shield(id) for id in known.form.shields},
    }
    released = json.loads((FIXTURES / "stock-format-1.json").read_bytes())
    for heading, entries in found.items():
        shape = dict[str, type(next(iter(entries.values())))]
        assert entries == msgspec.convert(released[heading], shape)


@pytest.mark.parametrize(
    ("line", "frodo"),
    [
        ("", ("dagger", "", 3, ())),
        ("format = 1", ("dagger", "", 3, ())),
        ("format = 2", ("sting", "mithril-coat", 0, ("ring",))),
    ],
)
def test_a_scenario_s_format_says_what_a_stock_name_means(tmp_path, line, frodo):
    text = (FIXTURES / "scenarios/format-1-skirmishes/mazarbul.toml").read_text(encoding="utf-8")
    stored_map = (FIXTURES / "scenarios/format-1-skirmishes/mazarbul.tmx").as_posix()
    text = text.replace("format = 1", line).replace('"mazarbul.tmx"', json.dumps(stored_map))
    (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
    figure = load_scenario(tmp_path / "fight.toml").roster["frodo-1"]
    assert (figure.weapon, figure.armour, figure.hide, figure.abilities) == frodo


@pytest.mark.parametrize("id", cast.members())
def test_a_member_has_one_name_picture_gear_and_ability_at_both_scales(id):
    known, design, armoury = roster(format=FORMAT), cast_designs()[id], stock_armoury(FORMAT)
    fighter = known.hero(id) if id in cast.heroes() else known.foes([id])[0]
    assert (fighter.name, fighter.emblem, fighter.abilities) == (design.name, id, design.abilities)
    assert design.emblem == id and has_portrait(id)
    assert fighter.weapon.name in map(armoury.name, design.weapons)
    if id in cast.heroes():
        worn = [item.name for item in (fighter.armour, fighter.shield) if item]
        assert worn == [armoury.name(item) for item in (design.armour, design.shield) if item]
        assert not fighter.bow or fighter.bow.name in map(armoury.name, design.weapons)


def test_each_hero_has_an_ability_of_its_own():
    assert tuple(ability for hero in cast.heroes().values() for ability in hero.abilities) == get_args(
        HeroAbility
    )


def test_a_battle_takes_a_hero_from_the_cast_and_may_give_other_figures():
    gandalf = next(unit for unit in load_scenario("helms-deep").roster.values() if unit.name == "Gandalf")
    assert (gandalf.emblem, gandalf.grade, gandalf.deed.name) == ("gandalf", 3, "The Secret Fire")
    assert (gandalf.price, cast.heroes()["gandalf"].figures["battle"]["price"]) == (10, 15)


def test_a_misspelt_member_of_the_cast_is_refused_with_its_line(tmp_path):
    text = (
        (MAPS / "great-gate.toml").read_text(encoding="utf-8").replace('cast = "gandalf"', 'cast = "gandolf"')
    )
    (tmp_path / "gate.toml").write_text(text, encoding="utf-8")
    line = text.splitlines().index('cast = "gandolf"') + 1
    with pytest.raises(BadFile, match=f"line {line}: .*Did you mean 'gandalf'"):
        load_scenario(tmp_path / "gate.toml")
