import msgspec

from game.rules.skirmish import actions as do
from tests.rules.skirmish.fight import HIT, MISS, Fight, W, man, wizard

WOLF = "conjured:1"
CREATURES = ("summon-wolf", "image", "illusion")


def known_to(side, fight):
    match = fight.match
    view = match.view(side)
    return (
        view.scenario,
        view.state,
        [match.rules.events_seen_by(step, side) for step in match.history],
        match.chronicle(side),
    )


def casting(*words, dice=HIT):
    fight = Fight(red=wizard("2,3"), blue=man("5,3", W)).calls("red")
    fight.do(do.Cast, "red", *words, dice=dice)
    return fight


def test_the_three_creatures_look_alike_through_upkeep_a_miss_and_a_doubt():
    seen, own = [], []
    for spell in CREATURES:
        fight = casting(spell, "", "4,3").next_turn().calls(WOLF)
        fight.do(do.Strike, WOLF, "blue", dice=MISS)
        fight.calls("blue")
        odds = fight.odds(do.Strike, "blue", WOLF), fight.odds(do.Disbelieve, "blue", WOLF)
        fight.do(do.Disbelieve, "blue", WOLF, dice=MISS)
        fight.next_turn().do(do.Release, "red", WOLF, "unknown")
        seen.append((known_to("blue", fight.next_turn()), odds))
        own.append(known_to("red", fight))
    assert seen[0] == seen[1] == seen[2]
    assert own[0] != own[1] != own[2]


def test_a_doubt_that_removes_nothing_tells_nothing():
    seen = []
    for spell, dice in (("summon-wolf", (1, 1, 1)), ("image", (1, 1, 1)), ("illusion", MISS)):
        fight = casting(spell, "", "4,3").calls("blue")
        fight.do(do.Disbelieve, "blue", WOLF, dice=dice)
        seen.append(known_to("blue", fight))
    assert seen[0] == seen[1] == seen[2]


def test_a_slain_illusion_dies_as_a_wolf_does():
    seen = []
    for spell in ("summon-wolf", "illusion"):
        fight = casting(spell, "", "4,3").calls("blue")
        fight.do(do.Strike, "blue", WOLF, dice=(*HIT, 6, 6))
        seen.append(known_to("blue", fight))
    assert seen[0] == seen[1]


def test_a_failed_spell_is_not_named():
    assert known_to("blue", casting("trip", "blue", dice=MISS)) == known_to(
        "blue", casting("dazzle", dice=MISS)
    )


def test_the_st_put_into_a_missile_is_not_told():
    weak, strong = (
        casting("lightning", "blue", None, len(damage), dice=(*HIT, *damage)) for damage in ((4,), (1, 1, 2))
    )
    assert known_to("blue", weak) == known_to("blue", strong)


def test_the_opponent_sees_wounds_but_no_spell_list_or_spent_st():
    fight = casting("dazzle")
    fight.skirmish.change("red", wounds=2)
    theirs, ours = (fight.match.view(side).position["red"] for side in ("blue", "red"))
    assert (theirs.st_left, ours.st_left) == (14, 11)
    assert b"lightning" not in msgspec.json.encode(known_to("blue", fight))
