"""Default options and actions, and when a figure is worth asking. Nothing here depends on a secret."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.hexes import distance
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import departures, melee, missiles, options
from game.rules.skirmish.action_table import TURN_ACTIONS, can, option_for, possible
from game.rules.skirmish.events import OptionHeld
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.options import GUARDS
from game.rules.skirmish.position import Skirmish

# A throw that needs less than this on the dice is not worth stopping the game for.
_FAIR_THROW = 8
# Being able to do one of these is no reason in itself to ask a figure. Any other action in the table is.
_NO_REASON_TO_ASK = (
    do.Throw, do.DrawDagger, do.BreakFree, do.Cast, do.BreakBridge, do.Disengage, do.Drop, do.Stand, do.Ready,
    do.PickUp, do.Guard, do.Pass,
)  # fmt: skip
_REASONS_TO_ASK = tuple(kind for kind in TURN_ACTIONS if kind not in _NO_REASON_TO_ASK)


def default_option(skirmish: Skirmish, figure: Figure) -> Letter:
    now = options.footing(skirmish, figure)

    def first_open(*letters: Letter) -> Letter:
        allowed = (letter for letter in letters if not options.fault(skirmish, figure, letter))
        return next(allowed, letters[-1])

    if now == "hand-to-hand":
        return first_open("u", "t")
    if figure.is_down:
        return "p" if now == "engaged" else "f" if can(skirmish, figure, do.Shoot) else "g"
    if now == "engaged":
        if can(skirmish, figure, do.Shoot):
            return "l"
        needs_weapon = not figure.is_wizard and not skirmish.melee_weapon(figure)
        if needs_weapon and (arming := _arming(skirmish, figure)):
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


def hold_default(skirmish: Skirmish, figure: Figure) -> Iterator[Event]:
    """A figure holds the obvious option, unless it is bound to another or its player chose one still open."""
    if figure.has_acted or figure.is_committed:
        return
    if figure.is_chosen and figure.option and not options.fault(skirmish, figure, figure.option):
        return
    option = default_option(skirmish, figure)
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
    is_idle_attack = not figure.is_chosen and (figure.option == "b" or is_left_alone)
    if figure.option not in ("a", "c") and not is_idle_attack:
        return True
    if figure.is_wizard and not options.fault(skirmish, figure, "h"):
        return True
    if figure.option == "a" and options.fault(skirmish, figure, "b"):
        return False
    if can(skirmish, figure, *_REASONS_TO_ASK):
        return True
    targets = (skirmish[throw.targets[0]] for throw in possible(skirmish, figure, do.Throw))
    return any(missiles.throw(skirmish, figure, target).chance.needed >= _FAIR_THROW for target in targets)


def default_action(skirmish: Skirmish) -> Action:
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
    for action in possible(skirmish, figure, do.BreakBridge):
        if _drops_a_foe(skirmish, action):
            return action
    kinds = [kind for kind in _DEFAULT_KINDS if option_for(skirmish, figure, kind) == figure.option]
    if figure.option in ("h", "r") and not figure.is_chosen:
        kinds = [do.Strike]
    for kind in kinds:
        if found := list(possible(skirmish, figure, kind)):
            return max(found, key=lambda action: _rank(skirmish, figure, action))
    if figure.option in GUARDS and figure.is_chosen:
        return do.Guard(figure.id)
    barred = (batter for batter in possible(skirmish, figure, do.Batter) if _is_barred(skirmish, batter))
    return next(barred, do.Guard(figure.id) if figure.option in GUARDS else do.Pass(figure.id))


def _drops_a_foe(skirmish: Skirmish, action: do.FigureAction) -> bool:
    assert isinstance(action, do.BreakBridge)
    there = skirmish.at(action.hex)
    return any(figure.hex == action.hex and figure.side != skirmish.state.side for figure in there)


def _is_barred(skirmish: Skirmish, action: do.FigureAction) -> bool:
    """Whether the enemy has wedged the door, so that nothing but blows will open it."""
    assert isinstance(action, do.Batter)
    return skirmish.state.doors[action.door].wedged_by not in ("", skirmish.state.side)


# Throwing a weapon away, casting a spell and working a door are never obvious.
_DEFAULT_KINDS: tuple[type[Action], ...] = (
    do.Strike, do.Shoot, do.Grapple, do.DrawDagger, do.BreakFree, do.Disbelieve, do.Disengage, do.Drop,
    do.Stand,
)  # fmt: skip


def _rank(skirmish: Skirmish, figure: Figure, action: Action) -> tuple[Fraction | int, ...]:
    match action:
        case do.Strike(target=id):
            return melee.blow(skirmish, figure, skirmish[id]).expected_damage, -skirmish[id].st_left
        case do.Shoot(target=id):
            shot = missiles.shot(skirmish, figure, action)
            friends = sum(other.side == figure.side for other, _ in shot.in_the_way)
            return action.posture is None, -friends, shot.expected_damage, -len(shot.path)
        case do.Disengage(to=hex) | do.BreakFree(to=hex):
            stays = departures.way_out_by(skirmish, figure, hex) != "retreat"
            return hex not in skirmish.fires, stays, -len(fronts(skirmish, figure.side).get(hex, ()))
        case do.Grapple(target=id) | do.Disbelieve(target=id):
            return -distance(figure.hex, skirmish[id].hex), -skirmish[id].st_left
    return ()


def _arming(skirmish: Skirmish, figure: Figure, option: Letter | None = None) -> do.Ready | do.PickUp | None:
    """The way to the heaviest other weapon that a figure could have in hand."""
    weapons = skirmish.scenario.armoury.weapons
    kinds = [kind for kind in (do.Ready, do.PickUp) if option in (None, option_for(skirmish, figure, kind))]
    ways = (way for way in possible(skirmish, figure, *kinds) if isinstance(way, do.Ready | do.PickUp))

    def weight(way: do.Ready | do.PickUp) -> tuple[int, bool]:
        damage = weapons[way.weapon].damage
        return 7 * damage.dice + 2 * damage.plus, bool(way.shield)

    return max((way for way in ways if way.weapon not in ("", figure.weapon)), key=weight, default=None)
