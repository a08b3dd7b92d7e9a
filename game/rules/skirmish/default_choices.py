"""Default options and actions, and when a figure is worth asking. Nothing here depends on a secret."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.hexes import Hex, distance
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import departures, melee, missiles, options
from game.rules.skirmish.action_table import TURN_ACTIONS, can, option_for, possible
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.events import OptionHeld
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.options import GUARDS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.terrain import Obstacles
from game.rules.skirmish.weapons import Damage

# A throw that needs less than this on the dice is not worth stopping the game for.
_FAIR_THROW = 8
# No default shoots with a greater chance than this of striking a friend.
_FAIR_RISK = Fraction(1, 10)
# A blow that is expected to do less than this is not worth lowering a guard for.
_FAIR_BLOW = Fraction(1, 5)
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
        return "p" if now == "engaged" else "f" if _has_fair_shot(skirmish, figure) else "g"
    if now == "engaged":
        if _has_fair_shot(skirmish, figure):
            return "l"
        if _needs_no_weapon(figure):
            return first_open("r", "j", "n")
        if not skirmish.melee_weapon(figure):
            return _option_when_caught_unarmed(skirmish, figure)
        if figure.is_wizard:
            return first_open("r", "j")
        return "k" if _are_blows_useless(skirmish, figure) else "j"
    if options.band(figure, figure.steps, figure.spent) == "full":
        return first_open("e", "a") if not figure.weapon and _arming(skirmish, figure) else "a"
    if can(skirmish, figure, do.Strike):
        return "b"
    if _has_fair_shot(skirmish, figure):
        return "f"
    if not _needs_no_weapon(figure) and _wants_to_rearm(skirmish, figure):
        return "e"
    return first_open("h", "c")


def _needs_no_weapon(figure: Figure) -> bool:
    """Most wizards would lose their spells by taking one up."""
    return figure.is_wizard and "secret-fire" not in figure.abilities


def _is_fair(skirmish: Skirmish, figure: Figure, action: Action) -> bool:
    """Whether an action is no shot, or one that hardly risks a friend."""
    if not isinstance(action, do.Shoot):
        return True
    if action.posture:
        return False
    return missiles.risk_to_friends(skirmish, missiles.shot(skirmish, figure, action)) <= _FAIR_RISK


def _has_fair_shot(skirmish: Skirmish, figure: Figure) -> bool:
    return any(_is_fair(skirmish, figure, shot) for shot in possible(skirmish, figure, do.Shoot))


def _are_blows_useless(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether it is engaged by a large enemy, and could hurt nobody to speak of."""
    if not any(enemy.is_large for enemy in engagers(skirmish, figure)):
        return False
    targets = (skirmish[strike.targets[0]] for strike in possible(skirmish, figure, do.Strike))
    return all(melee.blow(skirmish, figure, target).expected_damage < _FAIR_BLOW for target in targets)


def _option_when_caught_unarmed(skirmish: Skirmish, figure: Figure) -> Letter:
    """Changing weapons drops a bow, and stooping bares the back, so neither is done for a small gain."""
    drawn, taken = _arming(skirmish, figure, "m"), _arming(skirmish, figure, "q")
    held, carried, lying = (_heft(skirmish, way.weapon if way else "") for way in (figure, drawn, taken))
    threatened = fronts(skirmish, figure.side)
    steps = (step.targets[1] for step in possible(skirmish, figure, do.Disengage))
    can_step_clear = any(hex not in threatened and _is_safe_step(skirmish, figure, hex) for hex in steps)
    if figure.is_wizard and not (drawn or taken):
        return "n" if options.fault(skirmish, figure, "r") else "r"
    if figure.weapon and can_step_clear and not (drawn and carried > held):
        return "n"
    if taken and not (drawn and (figure.weapon or lying < 2 * carried)):
        return "q"
    return "m" if drawn else "n"


def _is_safe_step(skirmish: Skirmish, figure: Figure, hex: Hex) -> bool:
    return hex not in skirmish.fires and departures.way_out_by(skirmish, figure, hex) != "retreat"


def _wants_to_rearm(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether it has empty hands, or could take back its own dropped weapon in place of a poorer."""
    if not figure.weapon:
        return _arming(skirmish, figure) is not None
    own = _first_weapon(skirmish, figure)
    if _heft(skirmish, own) <= _heft(skirmish, figure.weapon):
        return False
    way = _arming(skirmish, figure)
    return isinstance(way, do.PickUp) and way.weapon == own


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
        if _drops_a_foe(skirmish, action) and not _strands_a_friend(skirmish, figure, action.targets[0]):
            return action
    kinds = [kind for kind in _DEFAULT_KINDS if option_for(skirmish, figure, kind) == figure.option]
    if figure.option in ("h", "r") and not figure.is_chosen:
        kinds = [do.Strike]
    for kind in kinds:
        found = list(possible(skirmish, figure, kind))
        sound = [action for action in found if _is_sound(skirmish, figure, action)]
        if found := sound or (found if figure.is_chosen and not figure.has_acted else []):
            return max(found, key=lambda action: _rank(skirmish, figure, action))
    if figure.option in GUARDS and figure.is_chosen:
        return do.Guard(figure.id)
    barred = (batter for batter in possible(skirmish, figure, do.Batter) if _is_barred(skirmish, batter))
    return next(barred, do.Guard(figure.id) if figure.option in GUARDS else do.Pass(figure.id))


def _is_sound(skirmish: Skirmish, figure: Figure, action: Action) -> bool:
    """Whether an action is fit to be the default for an option that the player did not choose."""
    if isinstance(action, do.Disengage):
        return _is_safe_step(skirmish, figure, action.to)
    return _is_fair(skirmish, figure, action)


def _strands_a_friend(skirmish: Skirmish, figure: Figure, bridge: Hex) -> bool:
    """Whether breaking a bridge hex would cut any of a side off from its exit."""
    scenario, broken = skirmish.scenario, skirmish.state.broken
    before, after = (
        scenario.ground(Obstacles(broken=hexes)).distances(scenario.exits[figure.side])
        for hexes in (broken, (*broken, bridge))
    )
    return any(
        friend.hex in before and friend.hex not in after for friend in skirmish.figures_of(figure.side)
    )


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
            return _harm(melee.blow(skirmish, figure, skirmish[id]))
        case do.Shoot(target=id):
            shot = missiles.shot(skirmish, figure, action)
            risk = max(_FAIR_RISK, missiles.risk_to_friends(skirmish, shot))
            return action.posture is None, -risk, *_harm(shot), -len(shot.path)
        case do.Disengage(to=hex) | do.BreakFree(to=hex):
            threats = len(fronts(skirmish, figure.side).get(hex, ()))
            room = min(distance(hex, enemy.hex) for enemy in skirmish.enemies(figure) or [figure])
            return _is_safe_step(skirmish, figure, hex), -threats, not skirmish.ground.brinks(hex), room
        case do.Grapple(target=id) | do.Disbelieve(target=id):
            return -distance(figure.hex, skirmish[id].hex), -skirmish[id].st_left
    return ()


def _harm(attack: Attack) -> tuple[Fraction, int]:
    """The share of its target's remaining ST that an attack should take, so that the wounded are finished."""
    return attack.expected_damage / attack.target.st_left, -attack.target.st_left


def _heft(skirmish: Skirmish, weapon: str) -> int:
    """Twice a weapon's average damage."""
    damage = skirmish.scenario.armoury.weapons[weapon].damage if weapon else Damage(0)
    return 7 * damage.dice + 2 * damage.plus


def _first_weapon(skirmish: Skirmish, figure: Figure) -> str:
    return skirmish.scenario.roster.get(figure.id, figure).weapon


def _arming(skirmish: Skirmish, figure: Figure, option: Letter | None = None) -> do.Ready | do.PickUp | None:
    """The way to the weapon that a figure came with, or else to the heaviest other that it could have."""
    own = _first_weapon(skirmish, figure)
    kinds = [kind for kind in (do.Ready, do.PickUp) if option in (None, option_for(skirmish, figure, kind))]
    ways = (way for way in possible(skirmish, figure, *kinds) if isinstance(way, do.Ready | do.PickUp))

    def weight(way: do.Ready | do.PickUp) -> tuple[bool, int, bool]:
        return way.weapon == own, _heft(skirmish, way.weapon), bool(way.shield)

    return max((way for way in ways if way.weapon not in ("", figure.weapon)), key=weight, default=None)
