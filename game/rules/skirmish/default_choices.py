"""What a player would most likely do, so that it takes no click or one. Nothing here depends on a secret."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.hexes import distance
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import melee, missiles, options
from game.rules.skirmish.action_table import DEEDS, can, option_for, possible
from game.rules.skirmish.events import OptionHeld
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.options import GUARDS
from game.rules.skirmish.position import Skirmish

# A throw that needs less than this on the dice is not worth stopping the game for.
_FAIR_THROW = 8


def obvious_option(skirmish: Skirmish, figure: Figure) -> Letter:
    now = options.footing(skirmish, figure)

    def first_open(*letters: Letter) -> Letter:
        return next((it for it in letters if not options.fault(skirmish, figure, it)), letters[-1])

    if now == "hand-to-hand":
        return first_open("u", "t")
    if figure.is_down:
        return "p" if now == "engaged" else "f" if can(skirmish, figure, do.Shoot) else "g"
    if now == "engaged":
        if can(skirmish, figure, do.Shoot):
            return "l"
        if (
            not figure.is_wizard
            and not skirmish.melee_weapon(figure)
            and (arming := _arming(skirmish, figure))
        ):
            return "m" if isinstance(arming, do.Ready) else "q"
        return first_open("r", "j", "n")
    if options.band(figure, figure.steps, figure.spent) == "full":
        return first_open("e", "a") if not figure.weapon and _arming(skirmish, figure) else "a"
    if can(skirmish, figure, do.Strike):
        return "b"
    if can(skirmish, figure, do.Shoot):
        return "f"
    if not figure.weapon and not figure.is_wizard and _arming(skirmish, figure):
        return "e"
    return first_open("h", "c")


def hold_obvious(skirmish: Skirmish, figure: Figure) -> Iterator[Event]:
    """A figure holds the obvious option, unless it is bound to another or its player chose one still open."""
    if figure.has_acted or figure.is_committed:
        return
    if figure.is_chosen and figure.option and not options.fault(skirmish, figure, figure.option):
        return
    option = obvious_option(skirmish, figure)
    if option != figure.option or figure.is_chosen:
        yield OptionHeld(figure.id, option)


def is_worth_asking(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether a figure whose turn to act has come has more to weigh than dropping or changing its arms."""
    if figure.has_acted:
        return can(skirmish, figure, do.Shoot)
    if figure.is_committed or (figure.is_chosen and figure.option == "a"):
        return False
    if figure.option in ("g", "p"):
        return can(skirmish, figure, do.Stand, do.Shoot)
    is_left_alone = figure.option == "j" and not engagers(skirmish, figure)
    if not (
        figure.option in ("a", "c") or (not figure.is_chosen and (figure.option == "b" or is_left_alone))
    ):
        return True
    if figure.is_wizard and not options.fault(skirmish, figure, "h"):
        return True
    if figure.option == "a" and options.fault(skirmish, figure, "b"):
        return False
    if can(skirmish, figure, do.Strike, do.Shoot, do.Grapple, do.Disbelieve, do.WorkDoor, do.Batter):
        return True
    throws = (it for it in possible(skirmish, figure, do.Throw) if isinstance(it, do.Throw))
    return any(
        missiles.throw(skirmish, figure, skirmish[it.target]).chance.needed >= _FAIR_THROW for it in throws
    )


def obvious_action(skirmish: Skirmish) -> Action:
    """One legal action for any decision: for an acting figure, the best use of the option that it holds."""
    state = skirmish.state
    if state.phase == "start":
        return do.Begin()
    if state.phase == "initiative":
        return do.ChooseFirst(skirmish.scenario.enemy(state.side))
    if state.phase != "act":
        return do.EndPhase()
    figure = skirmish[state.acting]
    if figure.option in ("e", "m", "q"):
        return _arming(skirmish, figure, figure.option) or do.Pass(figure.id)
    if plunge := next(
        (it for it in possible(skirmish, figure, do.BreakBridge) if _drops_a_foe(skirmish, it)), None
    ):
        return plunge
    kinds = [kind for kind in DEEDS if kind in _PLAIN and option_for(skirmish, figure, kind) == figure.option]
    if figure.option in ("h", "r") and not figure.is_chosen:
        kinds = [do.Strike]
    for kind in kinds:
        if found := list(possible(skirmish, figure, kind)):
            return max(found, key=lambda action: _merit(skirmish, figure, action))
    if figure.option in GUARDS and figure.is_chosen:
        return do.Guard(figure.id)
    barred = (it for it in possible(skirmish, figure, do.Batter) if _is_barred(skirmish, it))
    return next(barred, do.Guard(figure.id) if figure.option in GUARDS else do.Pass(figure.id))


def _drops_a_foe(skirmish: Skirmish, action: do.FigureAction) -> bool:
    assert isinstance(action, do.BreakBridge)
    return any(it.hex == action.hex and it.side != skirmish.state.side for it in skirmish.at(action.hex))


def _is_barred(skirmish: Skirmish, action: do.FigureAction) -> bool:
    """Whether the enemy has wedged the door, so that nothing but blows will open it."""
    assert isinstance(action, do.Batter)
    return skirmish.state.doors[action.door].wedged_by not in ("", skirmish.state.side)


# Throwing a weapon away, casting a spell and working a door are never obvious.
_PLAIN = (
    do.Strike, do.Shoot, do.Grapple, do.DrawDagger, do.BreakFree, do.Disbelieve, do.Disengage, do.Drop,
    do.Stand,
)  # fmt: skip


def _merit(skirmish: Skirmish, figure: Figure, action: Action) -> tuple[Fraction | int, ...]:
    match action:
        case do.Strike(target=id):
            return melee.blow(skirmish, figure, skirmish[id]).expected_damage, -skirmish[id].st_left
        case do.Shoot(target=id):
            shot = missiles.shot(skirmish, figure, action)
            friends = sum(it.side == figure.side for it, _ in shot.in_the_way)
            return action.posture is None, -friends, shot.expected_damage, -len(shot.path)
        case do.Disengage(to=hex) | do.BreakFree(to=hex):
            return hex not in skirmish.fires, -len(fronts(skirmish, figure.side).get(hex, ()))
        case do.Grapple(target=id) | do.Disbelieve(target=id):
            return -distance(figure.hex, skirmish[id].hex), -skirmish[id].st_left
    return ()


def _arming(skirmish: Skirmish, figure: Figure, option: Letter | None = None) -> do.Ready | do.PickUp | None:
    """The way to the heaviest other weapon that a figure could have in hand."""
    weapons = skirmish.scenario.armoury.weapons
    kinds = [it for it in (do.Ready, do.PickUp) if option in (None, option_for(skirmish, figure, it))]
    ways = [
        it
        for it in possible(skirmish, figure, *kinds)
        if isinstance(it, do.Ready | do.PickUp) and it.weapon not in ("", figure.weapon)
    ]

    def weight(way: do.Ready | do.PickUp) -> tuple[int, bool]:
        damage = weapons[way.weapon].damage
        return 7 * damage.dice + 2 * damage.plus, bool(way.shield)

    return max(ways, key=weight, default=None)
