"""People who grow, works, wounds and quotas, in Balin's Expedition."""

import pytest
from msgspec.structs import replace

from game.rules.campaign import carry_over, forces, routes
from game.rules.campaign.actions import Award, Build
from game.rules.campaign.events import Honoured
from game.rules.campaign.position import Awarded
from game.rules.expedition.position import Find
from game.rules.rule_set import Outcome
from game.rules.skirmish.position import Casualty
from tests.rules.campaign.forced import after, having, match_at, result, then

AXE = "Durin’s Axe"


def coming(campaign, counsel=""):
    return carry_over.next_game(routes.with_counsel(campaign, "dwarves", counsel))


def piece(game, name):
    [found] = forces.called(game, "dwarves", [name])
    return found


def ended(game, winner, **fields):
    return replace(game, state=replace(game.state, outcome=Outcome(winner, "clear", "."), **fields))


@pytest.fixture(scope="module")
def at_the_city(balin):
    return after(balin, result(), result(found=(AXE,)))


def test_a_gain_shows_at_every_scale(balin, at_the_city):
    def both(campaign, counsel=""):
        grown = campaign.copy()
        for gain in ("Lord of the colony", "Old campaigner", "First-forged axe"):
            Honoured(Awarded("Balin", gain)).apply(grown)
        return coming(campaign, counsel), coming(grown, counsel)

    for page in (after(balin, result("orcs")), after(balin, result())):
        old, new = (piece(game, "Balin") for game in both(page))
        gained = (new.weapon.damage - old.weapon.damage, new.protection - old.protection)
        assert (*gained, new.strength - old.strength, new.endurance - old.endurance) == (1, 1, 1, 1)
    on_hexes = [
        [game.scenario.figures["balin"] for game in both(after(balin, result()))],
        [piece(game, "Balin") for game in both(at_the_city, "Take the servants' stair")],
    ]
    for old, new in on_hexes:
        assert (new.dx - old.dx, new.hide - old.hide, new.st - old.st) == (1, 1, 2)
    plain, led = (game.scenario.units for game in both(at_the_city))
    changes = {
        (b.attack - a.attack, b.armour - a.armour, b.grade - a.grade) for a, b in zip(plain, led, strict=True)
    }
    assert changes == {(0, 0, 0), (1, 1, 0), (0, 0, 1)}


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Award("Flói", "Steady hand"), "Flói has fallen."),
        (Award("Gimli", "Doorpost"), "nobody called 'Gimli'"),
        (Award("Ori", "Doorpost"), "is open to Ori"),
        (Award("Frár", "Doorpost"), "is open to Frár"),
        (Award("Ori", AXE), "is open to Ori"),
        (Award("Frár", "Gate-warden"), "takes 2 honours, and you have 1"),
        (Build("Send to Erebor"), "takes 4 stores, and you have 2"),
        (Build("Press oil for lamps"), "No work called"),
        (Build("Post listeners"), "No work called"),
        (Build("Delve for mithril"), "No work called"),
    ],
)
def test_what_is_not_offered_or_cannot_be_paid_for_is_refused(balin, action, words):
    page = having(
        after(balin, result(fallen=("Flói",))), Award("Frár", "Doorpost"), Build("Press oil for lamps")
    )
    assert words in match_at(page).view().why_not(action)


def test_only_going_on_is_listed_without_an_actor_and_nothing_need_be_spent(at_the_city):
    match = match_at(at_the_city)
    assert {action.kind for action in match.view().actions()} == {"proceed"}
    assert match.view().actors() == [*at_the_city.living, "stores"]
    match.play(Build("Hold a feast"))
    assert (match.position.honours, match.position.stores("dwarves")) == (6, 4)
    match.undo()
    assert match.position.state == at_the_city.state


def test_an_item_has_one_bearer_and_is_lost_with_him(at_the_city):
    armed = having(at_the_city, Award("Lóni", AXE))
    assert match_at(armed).view().why_not(Award("Ori", AXE))
    bereft = then(armed, result(fallen=("Lóni",)))
    assert match_at(bereft).view().why_not(Award("Ori", AXE))
    assert [gain.name for name in bereft.living for gain in bereft.gains_of(name)] == []


def test_the_dead_bring_nothing_out_of_the_halls(balin):
    page = after(balin, result())
    game = coming(page)
    finds = (Find("durins-axe", "frar"), Find("mithril"), Find("torches"))

    def found(*fallen):
        living = tuple(hero for hero in game.state.party.heroes if hero.id not in fallen)
        party = replace(game.state.party, finds=finds, heroes=living)
        return forces.result(page, ended(game, "orcs", party=party, fallen=fallen)).found

    assert (found(), found("frar")) == ((AXE, "Mithril"), ("Mithril",))
    assert found(*(hero.id for hero in game.scenario.heroes)) == ()


def test_a_wound_lasts_one_part_unless_it_is_healed(balin):
    hurt = after(balin, result(wounded=("Balin",)))
    healed = having(hurt, Build("Open a house of healing"))
    whole = piece(coming(healed), "Balin")
    assert whole.endurance == whole.max_endurance
    assert piece(coming(hurt), "Balin").endurance == whole.endurance * 3 // 4
    assert then(hurt, result()).wounded == ()
    again = then(hurt, result(wounded=("Balin",)))
    assert piece(coming(again), "Balin").grade == 1
    assert piece(coming(again, "Take the servants' stair"), "Balin").wounds == 3


def test_the_senseless_live_if_the_field_is_won_and_a_deadly_part_spares_only_the_escaped(at_the_city):
    page = then(at_the_city, result())
    game = coming(page)
    ori, oin = piece(game, "Ori"), piece(game, "Óin")
    fates = {"casualties": (Casualty(ori.id, ori.hex, "unconscious"),), "escaped": (oin.id,)}
    won, lost = (forces.result(page, ended(game, winner, **fates)) for winner in ("dwarves", "orcs"))
    assert (won.fallen, won.wounded) == ((), ("Ori",))
    assert (lost.fallen, lost.wounded) == (("Balin", "Ori"), ())


def test_a_work_brings_pieces_that_otherwise_stay_away_and_raises_no_quota(at_the_city):
    plain, helped = (
        coming(then(page, result())) for page in (at_the_city, having(at_the_city, Build("Send to Erebor")))
    )
    assert [len(forces.called(game, "dwarves", ["Veteran"])) for game in (plain, helped)] == [0, 2]
    assert plain.scenario.side("dwarves").must_escape == helped.scenario.side("dwarves").must_escape


def test_quotas_are_scaled_to_the_survivors_and_the_orders_say_so(balin):
    whole, few = (coming(after(balin, result(fallen=dead))).scenario for dead in ((), ("Balin", "Flói")))
    assert few.goal == round(whole.goal * 5 / 6) < whole.goal
    assert all(f"worth {few.goal}" in side.orders and "3 of the 4 alive" in side.orders for side in few.sides)
    shares = []
    for dead in ((), ("Ori", "Óin", "Flói", "Frár")):
        game = coming(
            after(balin, result(), result("orcs", fallen=dead), result("orcs")), "Make for the West Gate"
        )
        quota, count = game.scenario.side("dwarves").must_escape, len(forces.pieces(game, "dwarves"))
        assert game.carry_over.aim(game.scenario, "dwarves").startswith(f"Get {quota} of the {count} out")
        shares.append((quota, count))
    (full_quota, full), (quota, count) = shares
    assert count == full - 4 and quota == round(full_quota * count / full) < full_quota
