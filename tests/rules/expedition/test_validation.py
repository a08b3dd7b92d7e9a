import pytest
from msgspec.structs import replace

from game.rules.expedition import actions as do
from game.rules.expedition.places import Effect, Encounter
from game.rules.expedition.position import Contact, Find, Sighting, Trace
from tests.rules.expedition.positions import RULES, ExpeditionGame, at, long_dark, tunnel

HEROES = long_dark().heroes


def band(**fields):
    return replace(ExpeditionGame(1, ("soldiers", 20)).horde.bands[0], **fields)


@pytest.mark.parametrize(
    ("part", "fields", "words"),
    [
        ("state", {"party": None}, "missing"),
        ("state", {"turn": 31}, "watch 31"),
        ("state", {"drums": -1}, "below nothing"),
        ("state", {"claimed": ("Bree",)}, "no place called"),
        ("state", {"fallen": ("gimli",)}, "each once"),
        (
            "state",
            {"contact": Contact(hex=at(1), bands=(Sighting("troll", (), at(2), 1),), first="both")},
            "contact",
        ),
        ("party", {"hex": at(40)}, "nobody can walk"),
        ("party", {"hex": at(20)}, "shares the Company"),
        ("party", {"light": -1}, "below nothing"),
        ("party", {"heroes": tuple(replace(hero, endurance=0) for hero in HEROES)}, "no state to walk"),
        ("party", {"heroes": tuple(replace(hero, rank=99) for hero in HEROES)}, "impossible figures"),
        ("party", {"finds": (Find("ring"),)}, "no treasure"),
        ("party", {"tests": (Encounter(title="T"),)}, "no skill"),
        ("party", {"tests": (Encounter(title="T", skill="awe", loss=Effect(decoy="Bree")),)}, "no place"),
        ("horde", {"coins": 999}, "purse"),
        ("horde", {"quarry": at(2)}, "seen where it is not"),
        ("horde", {"trail": ()}, "no trail"),
        ("horde", {"trail": (Trace(at(1), 2, "heard"),)}, "has not been"),
        ("state", {"noise": Trace(at(1), 2, "heard")}, "has not been"),
        ("party", {"sightings": (Sighting("troll", ("cave-troll",), at(9), 2),)}, "has not been"),
        ("horde", {"bands": (band(), band(id="b2")), "raised": 2}, "share an id or a hex"),
        ("horde", {"bands": (band(kind="dragon"),)}, "no kind"),
        ("horde", {"bands": (band(foes=()),)}, "1 to 14 foes"),
        ("scenario", {"exit": "Bree"}, "no area"),
        ("scenario", {"exit": "", "goal": 3}, "worth 0"),
        ("scenario", {"start": at(24)}, "no way leads"),
    ],
)
def test_an_impossible_position_is_refused(part, fields, words):
    position = ExpeditionGame(1, ("soldiers", 20)).position
    scenario, state = position.scenario, position.state
    RULES.restore(scenario, state)
    if part == "scenario":
        scenario = replace(scenario, **fields)
    else:
        state = replace(
            state, **(fields if part == "state" else {part: replace(getattr(state, part), **fields)})
        )
    with pytest.raises(ValueError, match=words):
        RULES.restore(scenario, state)


def test_a_fight_must_belong_to_its_contact():
    game = ExpeditionGame(5, ("soldiers", 8))
    game.play(do.Creep(at(7)))
    game.play(do.GiveBattle())
    RULES.restore(tunnel(), game.state)
    with pytest.raises(ValueError, match="without a contact"):
        RULES.restore(tunnel(), replace(game.state, contact=None))


def test_a_handicap_weakens_only_the_side_that_is_given_it():
    whole = long_dark()
    company, shadow = (RULES.with_handicap(whole, side, 50) for side in ("company", "shadow"))
    assert (company.light, company.heroes[0].endurance) == (whole.light // 2, HEROES[0].endurance // 2)
    assert shadow.foes["balrog"].endurance == whole.foes["balrog"].endurance // 2
    assert (company.foes, shadow.heroes) == (whole.foes, whole.heroes)
    for scenario in (company, shadow):
        RULES.restore(scenario, RULES.opening(scenario).state)
