"""Short matches with the events that seeded games seldom reach."""

from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.scenario import Doorway
from tests.rules.skirmish.fight import HIT, MISS, E, Fight, W, at, board, man, troll, watcher, wizard

FAR, NEAR = man("9,3", W), man("3,3", W)


def played(fight, order):
    """The match after one order: an action's type, its fields, and the dice that it rolls."""
    kind, *fields, dice = order
    if kind not in (do.Move, do.Shove, do.Deploy):
        fight.calls("red")
    fight.match.opening = fight.skirmish.copy()
    fight.do(kind, *fields, dice=dice)
    return fight.match


def at_door():
    doorway = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),))
    land = board(". . . . . . .", doors=["2,0 3,0"])
    return Fight(land, terms={"doorways": (doorway,)}, red=man("2,0", E, "troll-club"), blue=man("5,0"))


def deploying():
    land, terms = board(". . . . . .", areas={"Camp": "0,0 1,0"}), {"red": {"area": "Camp", "deploys": True}}
    return Fight(land, terms=terms, red=man("0,0"), blue=man("5,0")).happen(ev.PhaseBegan("red", "start"))


def rare_matches():
    yield played(Fight(red=troll("4,3"), blue=man("5,3")), (do.Shove, "red", "blue", HIT))
    yield played(Fight(red=man("2,3"), blue=NEAR), (do.Strike, "red", "blue", (6, 6, 6)))
    yield played(Fight(red=man("2,3"), blue=man("3,3")), (do.Grapple, "red", "blue", (5,)))
    yield played(Fight(red=man("2,3", E, "broadsword dagger"), blue=FAR), (do.Ready, "red", "dagger", ()))
    yield played(Fight(red=man("2,3"), blue=FAR), (do.Drop, "red", "prone", ()))
    yield played(
        Fight(red=man("2,3"), blue=FAR).happen(ev.Dropped("red", "broadsword", at("2,3"))),
        (do.PickUp, "red", "2,3", "broadsword", ()),
    )
    pile = Fight(red=man("2,3", E, "", posture="prone"), blue=man("2,3", W, "", posture="prone"))
    yield played(pile, (do.BreakFree, "red", "2,2", (1, 1, 2, 2)))
    yield played(at_door(), (do.WorkDoor, "red", 0, "wedged", ()))
    yield played(at_door(), (do.Batter, "red", 0, (6, 6, 6)))
    bridge = Fight(board(". . = = . . ."), red=wizard("1,0"), blue=man("6,0"))
    yield played(bridge, (do.BreakBridge, "red", "2,0", HIT))
    yield played(Fight(red=man("2,3"), blue=FAR), (do.Disbelieve, "red", "blue", HIT))
    exit_hall = board(". . . . .", areas={"Out": "0,0"})
    escape = Fight(exit_hall, terms={"red_exit": "Out", "must_escape": 1}, red=man("1,0"), blue=man("4,0"))
    yield played(escape, (do.Move, "red", "0,0", ()))
    yield played(
        Fight(exit_hall, terms={"red": {"retreat": "Out"}}, red=man("1,0"), blue=man("4,0")),
        (do.Move, "red", "0,0", ()),
    )
    cut_off = board(". . C . .", areas={"Out": "0,0"})
    terms = {"red_exit": "Out", "must_escape": 1}
    yield played(Fight(cut_off, terms=terms, red=man("1,0"), blue=man("4,0")), (do.Move, "red", "0,0", ()))
    yield played(deploying(), (do.Deploy, "red", "1,0", ()))
    pool = Fight(board(". . W W W W"), red=watcher("4,0", W), blue=man("1,0"))
    yield played(pool, (do.Strike, "red", "blue", (*HIT, 1, 1, *MISS, 1)))
    held = Fight(red=man("2,3"), blue=troll("3,3", W, abilities=("grip",))).happen(ev.Seized("red", "blue"))
    yield played(held, (do.Strike, "red", "blue", (*HIT, 1, 1)))
    bearer, healer = man("3,2", abilities=("ring",)), man("4,2", abilities=("healer",))
    hewer = man("2,3", abilities=("cleave", "hamstring"))
    melee = Fight(red=hewer, red2=man("4,3"), blue=man("3,3", W, st=5), blue2=bearer, blue3=healer)
    yield played(melee, (do.Strike, "red", "blue", (*HIT, 2, 2, 2)))
    ring = Fight(red=hewer, blue=man("3,3", W, st=5), blue2=bearer).happen(ev.OptionHeld("blue2", "k", True))
    yield played(ring, (do.Strike, "red", "blue", (*HIT, 6, 6, 4, 4, 4, 4)))
    slinger = Fight(red=man("2,3", E, "sling", abilities=("distract",)), blue=FAR)
    yield played(slinger, (do.Shoot, "red", "blue", (*HIT, 1)))
    for spell, target, hex, subject in (("blur", "red", None, "red"), ("image", "", "4,3", "conjured:1")):
        fight = Fight(red=wizard("2,3"), blue=FAR)
        played(fight, (do.Cast, "red", spell, target, hex, HIT))
        fight.happen(ev.PhaseBegan("red", "review")).do(do.Release, "red", subject, spell)
        yield fight.skip_to("initiative").match
