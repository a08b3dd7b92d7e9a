"""Fights with the events that a seeded game between captains may not reach."""

from game.rules.stances import actions as do
from game.rules.stances.rolls import EYE, RUNE
from tests.rules.stances.ring import Ring, foe, hero


def rare_matches():
    specials = Ring("abcd", "xyzwv").stand(a="forward", c="defensive", d="rearward")
    specials.play(do.StandBack("w")).play(do.StandBack("v"))
    specials.play(do.IntimidateFoes("a")).play(do.RallyComrades("b"))
    yield specials.play(do.ProtectCompanion("c", "a")).play(do.PrepareShot("d")).match

    yield Ring("a", "x").join(a="defensive").play(do.Flee("a"), RUNE).match

    abilities = Ring("a", [foe("x", abilities=("fear", "grip"), might=2)]).join().until("foes")
    yield abilities.play(do.Terrify("x")).play(do.Attack("x", "a", seize=True), 9, 5, 5, 5).match

    knockback = Ring([hero("a", endurance=3)], "x").join().until("foes")
    yield knockback.play(do.Attack("x", "a"), 9, 5, 5, 5).play(do.GiveGround("a")).stand().match

    gripped = Ring("a", [foe("x", abilities=("grip",))]).join().until("foes")
    gripped.play(do.Attack("x", "a", seize=True), 9, 5, 5, 5)
    yield gripped.stand().play(do.Attack("a", "x"), 9, 5, 5, 5).match

    yield with_a_dying_hero().play(do.Heal("b", "a"), RUNE).match

    heroes = [hero("a", abilities=("flame", "cleave")), hero("b", abilities=("distract",))]
    signatures = Ring(heroes, ["x", "y", foe("z", endurance=1)]).join()
    signatures.play(do.Attack("b", "y", ranged=True), 9, 5, 5).play(do.Attack("a", "x"), 9, 5, 5, 5)
    yield signatures.until("stances").join().play(do.Attack("a", "z"), 9, 5, 5, 5).match

    bearer = Ring([hero("a", abilities=("ring",), endurance=1), "b"], "x").join(a="defensive").until("foes")
    yield (
        bearer.play(do.Attack("x", "b"))
        .until("stances")
        .join(a="open")
        .until("foes")
        .play(do.Attack("x", "a"), 9, 5, 5, 5)
        .match
    )

    healer = Ring([hero("a", abilities=("healer",))], "x").join().until("foes")
    yield healer.play(do.Attack("x", "a"), 9, 5, 5, 5).join().play(do.RallyComrades("a"), 9, 5, 5).match


def with_a_dying_hero():
    ring = Ring([hero("a", wounds=1), "b"], [foe("x", endurance=1)]).join().until("foes")
    return ring.play(do.Attack("x", "a"), EYE).stand().play(do.Attack("b", "x"), RUNE)
