"""The 22 options: which are open to a figure, and the action of holding one."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.skirmish.actions import Hold
from game.rules.skirmish.events import OptionHeld
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.large_figures import LARGE_FIGURES
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.spells import CASTING
from game.rules.skirmish.weapons import HANDS, MELEE_WEAPONS

ACTING = RuleId("skirmish-acting")
OPTION_CHOICE = RuleId("skirmish-option-choice")
OPTION_MOVES = RuleId("skirmish-option-moves")
HOLDING = RuleId("skirmish-holding")
GUARDING = RuleId("skirmish-guarding")
BEING_DOWN = RuleId("skirmish-being-down")
SHOOTING = RuleId("skirmish-shooting")
SHOT_POSTURE = RuleId("skirmish-shot-posture")
LAST_SHOT = RuleId("skirmish-last-shot")
DAGGERS = RuleId("skirmish-daggers")

Footing = Literal["disengaged", "engaged", "hand-to-hand"]
# How far a figure has moved. Each band gives up some options that the one before allows.
MoveBand = Literal["still", "one", "two", "half", "full"]
BANDS: tuple[MoveBand, ...] = ("still", "one", "two", "half", "full")
GUARDS: tuple[Letter, ...] = ("c", "k")


class Option(NamedTuple):
    letter: Letter
    footing: Footing
    band: MoveBand  # the furthest that a figure may have moved
    title: str
    text: str


class Card(NamedTuple):
    """An option in a figure's hand, and why it is closed, if it is."""

    option: Option
    fault: Reason | None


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

_FOOTING_WORDS = {"hand-to-hand": "in hand-to-hand"}
_TOO_FAR: dict[MoveBand, str] = {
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


def band(figure: Figure, steps: int, cost: int) -> MoveBand:
    """The band of a move of so many hexes and so much MA."""
    if steps < 2:
        return BANDS[steps]
    if 2 * cost > figure.ma and not figure.is_down:
        return "full"
    return "two" if steps == 2 else "half"


def hand(skirmish: Skirmish, figure: Figure) -> list[Card]:
    """Each option of a figure's footing. `movement.hand_after` gives the same for a move not yet made."""
    now = footing(skirmish, figure)
    offered = (option for option in OPTIONS.values() if option.footing == now)
    return [Card(option, _closed_fault(skirmish, figure, option)) for option in offered]


def fault(skirmish: Skirmish, figure: Figure, letter: Letter) -> Reason | None:
    """Why an option is closed to a figure."""
    option, now = OPTIONS[letter], footing(skirmish, figure)
    if option.footing != now:
        wanted, has = _FOOTING_WORDS.get(option.footing, option.footing), _FOOTING_WORDS.get(now, now)
        words = f"{option.title} is for a figure that is {wanted}, and {figure.name} is {has}."
        return Reason(words, OPTION_CHOICE)
    return _closed_fault(skirmish, figure, option)


def already_acted(figure: Figure) -> Reason:
    return Reason(f"{figure.name} has had its action this turn.", ACTING)


def _closed_fault(skirmish: Skirmish, figure: Figure, option: Option) -> Reason | None:
    letter = option.letter
    if figure.has_acted and letter != figure.option:
        return already_acted(figure)
    if figure.is_committed and figure.option and letter != figure.option:
        return Reason(f"{OPTIONS[figure.option].title} is final once it has been rolled against.", GUARDING)
    is_afoot = option.footing != "hand-to-hand"
    if is_afoot and figure.is_down and letter not in "fgp":
        return Reason("A figure that is down must stand up first.", BEING_DOWN)
    if (need := _NEEDS.get(letter)) and (lack := need(skirmish, figure)):
        return lack
    is_two_hexes = option.band == "two" and figure.steps <= 2
    is_beyond = BANDS.index(band(figure, figure.steps, figure.spent)) > BANDS.index(option.band)
    is_too_far = is_afoot and is_beyond and not is_two_hexes
    return Reason(_TOO_FAR[option.band].format(option.title), OPTION_MOVES) if is_too_far else None


def melee_weapon_fault(skirmish: Skirmish, figure: Figure) -> Reason | None:
    is_armed = skirmish.melee_weapon(figure)
    return None if is_armed else Reason("That needs a melee weapon ready.", MELEE_WEAPONS)


def _needs_hands(skirmish: Skirmish, figure: Figure) -> Reason | None:
    is_beast = skirmish.wields(figure, "natural")
    return Reason(f"{figure.name} has no use for weapons.", HANDS) if is_beast else None


def _needs_shot(skirmish: Skirmish, figure: Figure) -> Reason | None:
    weapon = skirmish.weapon(figure)
    if weapon is None or not weapon.is_missile:
        return Reason("That needs a missile weapon ready.", SHOOTING)
    if figure.has_shot_last:
        return Reason("The last shot has been loosed, and nobody reloads while engaged.", LAST_SHOT)
    if figure.reload:
        return Reason(f"The {weapon.name} is not loaded yet.", SHOOTING)
    return posture_fault(skirmish, figure, figure.posture)


def posture_fault(skirmish: Skirmish, figure: Figure, posture: str) -> Reason | None:
    if posture == "prone" and not skirmish.wields(figure, "crossbow"):
        return Reason("Only a crossbow can be shot lying down.", SHOT_POSTURE)
    if posture == "kneeling" and skirmish.wields(figure, "sling"):
        return Reason("A slinger must stand.", SHOT_POSTURE)
    return None


def _needs_down(skirmish: Skirmish, figure: Figure) -> Reason | None:
    return None if figure.is_down else Reason(f"{figure.name} is standing already.", BEING_DOWN)


def _needs_caster(skirmish: Skirmish, figure: Figure) -> Reason | None:
    if not figure.is_wizard:
        return Reason("Only a wizard casts spells.", CASTING)
    weapon = skirmish.weapon(figure)
    is_hindered = weapon and weapon.kind not in ("staff", "natural") and "secret-fire" not in figure.abilities
    if figure.shield or is_hindered:
        return Reason("A wizard casts with no shield ready, and no weapon but a staff.", CASTING)
    return None


def size_fault(skirmish: Skirmish, figure: Figure) -> Reason | None:
    return Reason("A large figure is too big for hand-to-hand.", LARGE_FIGURES) if figure.is_large else None


def spare_dagger(skirmish: Skirmish, figure: Figure) -> str | None:
    weapons = skirmish.scenario.armoury.weapons
    return next((id for id in figure.carried if id in weapons and weapons[id].kind == "dagger"), None)


def _needs_dagger(skirmish: Skirmish, figure: Figure) -> Reason | None:
    if skirmish.wields(figure, "dagger"):
        return Reason(f"{figure.name} has a dagger in hand already.", DAGGERS)
    return None if spare_dagger(skirmish, figure) else Reason(f"{figure.name} carries no dagger.", DAGGERS)


_NEEDS: dict[Letter, Callable[[Skirmish, Figure], Reason | None]] = {
    "e": _needs_hands, "f": _needs_shot, "g": _needs_down, "h": _needs_caster, "j": melee_weapon_fault,
    "k": melee_weapon_fault, "l": _needs_shot, "m": _needs_hands, "o": size_fault, "p": _needs_down,
    "q": _needs_hands, "r": _needs_caster, "u": _needs_dagger,
}  # fmt: skip


def holds(skirmish: Skirmish, figure: Figure) -> Iterator[Hold]:
    for option, closed in () if figure.has_acted else hand(skirmish, figure):
        if not closed and option.letter != figure.option:
            yield Hold(figure.id, option.letter)


def hold_fault(skirmish: Skirmish, figure: Figure, action: Hold) -> Reason | None:
    if action.option not in OPTIONS:
        return Reason("The options are lettered a to v.", OPTION_CHOICE)
    if figure.has_acted:
        return already_acted(figure)
    if figure.is_chosen and figure.option == action.option:
        return Reason(f"{figure.name} holds that option already.", HOLDING)
    return fault(skirmish, figure, action.option)


def resolve_hold(skirmish: Skirmish, figure: Figure, action: Hold, dice: Dice) -> Iterator[OptionHeld]:
    yield OptionHeld(figure.id, action.option, is_chosen=True)


def may_want_guard(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether an enemy has just come up to a figure that could usefully change to Defend or Dodge."""
    enemies = skirmish.enemies(figure)
    if figure.has_acted or figure.is_chosen or not any(figure.id in enemy.charged for enemy in enemies):
        return False
    can_be_shot = any(foe.is_wizard or (foe.weapon and not skirmish.melee_weapon(foe)) for foe in enemies)
    return not fault(skirmish, figure, "k") or (can_be_shot and not fault(skirmish, figure, "c"))
