"""The 22 options, and which are open to a figure."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.position import Skirmish

Footing = Literal["disengaged", "engaged", "hand-to-hand"]
# How far a figure has moved. Each band gives up some options that the one before allows.
Band = Literal["still", "one", "two", "half", "full"]
BANDS: tuple[Band, ...] = ("still", "one", "two", "half", "full")
GUARDS: tuple[Letter, ...] = ("c", "k")


class Option(NamedTuple):
    letter: Letter
    footing: Footing
    band: Band  # the furthest that a figure may have moved
    title: str
    text: str


class Card(NamedTuple):
    """An option in a figure's hand, and why it is closed, if it is."""

    option: Option
    fault: str | None


OPTIONS: dict[Letter, Option] = {
    option.letter: option
    for option in (
        Option("a", "disengaged", "full", "Move",
               "Go as far as your MA allows, and do nothing more."),
        Option("b", "disengaged", "half", "Charge attack",
               "Go up to half your MA, then strike, throw or grapple."),
        Option("c", "disengaged", "half", "Dodge",
               "Go up to half your MA. Anything shot or thrown at you rolls four dice."),
        Option("d", "disengaged", "half", "Drop",
               "Go up to half your MA, then kneel or lie flat."),
        Option("e", "disengaged", "two", "Ready new weapon",
               "Go up to two hexes. Sling your arms and take up others, carried or lying near."),
        Option("f", "disengaged", "one", "Missile attack",
               "Step one hex at most, get down if you like, and shoot."),
        Option("g", "disengaged", "two", "Stand up",
               "Get to your feet, or else crawl two hexes."),
        Option("h", "disengaged", "one", "Cast spell",
               "Step one hex at most, then try a spell."),
        Option("i", "disengaged", "one", "Disbelieve",
               "Step one hex at most, then try to see through an illusion."),
        Option("j", "engaged", "one", "Shift and attack",
               "Shift a hex if you like, then strike or throw."),
        Option("k", "engaged", "one", "Shift and defend",
               "Shift a hex if you like. Blows and thrown weapons roll four dice against you."),
        Option("l", "engaged", "still", "One last shot",
               "Stand still and loose the shot that you had ready. There is no second."),
        Option("m", "engaged", "one", "Change weapons",
               "Shift a hex if you like. Let your weapon fall and draw one for close work."),
        Option("n", "engaged", "one", "Disengage",
               "Shift a hex if you like, and step away when your turn to act comes."),
        Option("o", "engaged", "one", "Attempt HTH",
               "Shift a hex if you like, then leap on a foe with fists or a ready dagger."),
        Option("p", "engaged", "two", "Stand up",
               "Get to your feet, or else crawl without leaving your foes."),
        Option("q", "engaged", "still", "Pick up weapon",
               "Stand still, let your weapon fall and stoop for another. All round you is rear."),
        Option("r", "engaged", "one", "Cast spell",
               "Shift a hex if you like, then try a spell."),
        Option("s", "engaged", "one", "Disbelieve",
               "Shift a hex if you like, then try to see through an illusion."),
        Option("t", "hand-to-hand", "still", "HTH attack",
               "Strike a foe in your hex at +4, with fists or a ready dagger."),
        Option("u", "hand-to-hand", "still", "Draw dagger",
               "Get your dagger out, on three dice against DX."),
        Option("v", "hand-to-hand", "still", "Break free",
               "Get up and into an empty hex beside you, on four dice against DX."),
    )
}  # fmt: skip

_TOO_FAR: dict[Band, str] = {
    "still": "{} allows no move at all.",
    "one": "{} allows a move of one hex at most.",
    "two": "{} allows a move of two hexes at most.",
    "half": "{} allows a move of half the figure’s MA at most.",
}


def footing(skirmish: Skirmish, figure: Figure) -> Footing:
    """As it was when the figure's turn to move came, unless it is in hand-to-hand now."""
    if skirmish.is_grappling(figure):
        return "hand-to-hand"
    is_engaged = engagers(skirmish, figure) if figure.was_engaged is None else figure.was_engaged
    return "engaged" if is_engaged else "disengaged"


def band(figure: Figure, steps: int, cost: int) -> Band:
    """The band of a move of so many hexes and so much MA."""
    if steps < 2:
        return BANDS[steps]
    if 2 * cost > figure.ma and not figure.is_down:
        return "full"
    return "two" if steps == 2 else "half"


def hand(skirmish: Skirmish, figure: Figure) -> list[Card]:
    """Each option of a figure's footing. `movement.hand_after` gives the same for a move not yet made."""
    now = footing(skirmish, figure)
    return [Card(it, _closed(skirmish, figure, it)) for it in OPTIONS.values() if it.footing == now]


def fault(skirmish: Skirmish, figure: Figure, letter: Letter) -> str | None:
    """Why an option is closed to a figure."""
    option, now = OPTIONS[letter], footing(skirmish, figure)
    if option.footing != now:
        wanted, has = (it.replace("hand-to-hand", "in hand-to-hand") for it in (option.footing, now))
        return f"{option.title} is for a figure that is {wanted}, and {figure.name} is {has}."
    return _closed(skirmish, figure, option)


def _closed(skirmish: Skirmish, figure: Figure, option: Option) -> str | None:
    letter = option.letter
    if figure.has_acted and letter != figure.option:
        return f"{figure.name} has had its action this turn."
    if figure.is_committed and figure.option and letter != figure.option:
        return f"{OPTIONS[figure.option].title} is final once it has been rolled against."
    is_afoot = option.footing != "hand-to-hand"
    if is_afoot and figure.is_down and letter not in "fgp":
        return "A figure that is down must stand up first."
    if (need := _NEEDS.get(letter)) and (lack := need(skirmish, figure)):
        return lack
    is_two_hexes = option.band == "two" and figure.steps <= 2
    is_beyond = BANDS.index(band(figure, figure.steps, figure.spent)) > BANDS.index(option.band)
    return _TOO_FAR[option.band].format(option.title) if is_afoot and is_beyond and not is_two_hexes else None


def _melee_weapon(skirmish: Skirmish, figure: Figure) -> str | None:
    return None if skirmish.melee_weapon(figure) else "That needs a melee weapon ready."


def _hands(skirmish: Skirmish, figure: Figure) -> str | None:
    return f"{figure.name} has no use for weapons." if skirmish.wields(figure, "natural") else None


def _shot(skirmish: Skirmish, figure: Figure) -> str | None:
    weapon = skirmish.weapon(figure)
    if weapon is None or not weapon.is_missile:
        return "That needs a missile weapon ready."
    if figure.has_shot_last:
        return "The last shot has been loosed, and nobody reloads while engaged."
    if figure.reload:
        return f"The {weapon.name} is not loaded yet."
    return posture_fault(skirmish, figure, figure.posture)


def posture_fault(skirmish: Skirmish, figure: Figure, posture: str) -> str | None:
    if posture == "prone" and not skirmish.wields(figure, "crossbow"):
        return "Only a crossbow can be shot lying down."
    if posture == "kneeling" and skirmish.wields(figure, "sling"):
        return "A slinger must stand."
    return None


def _down(skirmish: Skirmish, figure: Figure) -> str | None:
    return None if figure.is_down else f"{figure.name} is standing already."


def _free_hands(skirmish: Skirmish, figure: Figure) -> str | None:
    if not figure.is_wizard:
        return "Only a wizard casts spells."
    if figure.shield or (
        figure.weapon and not skirmish.wields(figure, "staff") and not _hands(skirmish, figure)
    ):
        return "A wizard casts with no shield ready, and no weapon but a staff."
    return None


def _small(skirmish: Skirmish, figure: Figure) -> str | None:
    return "A large figure is too big for hand-to-hand." if figure.is_large else None


def spare_dagger(skirmish: Skirmish, figure: Figure) -> str | None:
    weapons = skirmish.scenario.armoury.weapons
    return next((id for id in figure.carried if id in weapons and weapons[id].kind == "dagger"), None)


def _sheathed_dagger(skirmish: Skirmish, figure: Figure) -> str | None:
    if skirmish.wields(figure, "dagger"):
        return f"{figure.name} has a dagger in hand already."
    return None if spare_dagger(skirmish, figure) else f"{figure.name} carries no dagger."


_NEEDS: dict[Letter, Callable[[Skirmish, Figure], str | None]] = {
    "e": _hands, "f": _shot, "g": _down, "h": _free_hands, "j": _melee_weapon, "k": _melee_weapon,
    "l": _shot, "m": _hands, "o": _small, "p": _down, "q": _hands, "r": _free_hands, "u": _sheathed_dagger,
}  # fmt: skip
