"""What the shared harness needs for skirmishes: invariants, players who get to grips, and a secret."""

from msgspec.structs import replace

from game.ai.player import RandomPlayer
from game.content.scenarios import load_scenario
from game.rules.dice import draw
from game.rules.hexes import distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import movement, options
from game.rules.skirmish.default_choices import default_action
from game.rules.skirmish.events.magic import Vanished
from game.rules.skirmish.facing import fronts
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import SkirmishRules


def faults(skirmish):
    scenario, state = skirmish.scenario, skirmish.state
    fresh = SkirmishRules().restore(scenario, state)
    if state.turn > scenario.turns:
        yield "the game is endless: it has passed its last turn"
    if _derived(skirmish) != _derived(fresh):
        yield "the cache of who is where is stale"
    for figure in state.figures.values():
        weapon = skirmish.weapon(figure)
        if weapon and (weapon.st > figure.st or (weapon.hands == 2 and figure.shield)):
            yield f"{figure.id} holds more than it can"
        if figure.spent > figure.ma:
            yield f"{figure.id} has gone beyond its MA"
        if figure.is_weak != (figure.st_left <= 3):
            yield f"{figure.id} is weak at the wrong ST"
        if skirmish.is_grappling(figure) and (
            figure.shield or (weapon and weapon.kind not in ("dagger", "natural"))
        ):
            yield f"{figure.id} is armed in hand-to-hand"
        if len(set(figure.hexes)) != len(figure.hexes) or any(
            distance(figure.hex, hex) > 2 for hex in figure.tail
        ):
            yield f"{figure.id} has come apart"
        if figure.maker and figure.maker not in skirmish:
            yield f"{figure.id} has outlasted its maker"
    if state.phase == "act" and not state.outcome:
        acting = skirmish[state.acting]
        if (
            not acting.has_acted
            and not acting.is_committed
            and options.fault(skirmish, acting, acting.option)
        ):
            yield f"{acting.id} holds a closed option"


def _derived(skirmish: Skirmish):
    first = next(iter(skirmish.state.figures.values()), None)
    reach = first and movement.reach(skirmish, first)
    threats = [fronts(skirmish, side.id) for side in skirmish.scenario.sides]
    return skirmish.occupants, threats, reach, skirmish.ground.terrain, skirmish.fires, skirmish.bodies


class Brawler(RandomPlayer):
    """Marches on its exit or its enemy and does the obvious, with a random action now and then."""

    def choose(self, view):
        skirmish, state = view.position, view.state
        if draw(4, "brawler", self.seed, view.step) == 0:
            return super().choose(view)
        own = skirmish.figures_of(view.side)
        if state.phase == "move" and own:
            goals = view.scenario.exits[view.side] or [enemy.hex for enemy in skirmish.enemies(own[0])]
            march = goals and do.March(tuple(figure.id for figure in own), goals[0])
            if march and not view.why_not(march):
                return march
        if state.phase == "act":
            for action in view.actions(state.acting):
                if type(action) in (do.Batter, do.BreakBridge) or getattr(action, "state", "") == "open":
                    return action
        return default_action(skirmish)


def conjuring_ground(spells):
    """The arena with one wizard, the first side's, who knows just two spells and has ST to spare."""
    arena = load_scenario("arena")

    def prepared(figure):
        if figure.is_wizard and figure.side == arena.sides[0].id:
            return replace(figure, st=200, dx=15, spells=spells)
        return replace(figure, is_wizard=False, spells=())

    return replace(arena, figures=tuple(map(prepared, arena.figures)))


class Conjurer(Brawler):
    """Keeps its wizard still, and casts one spell whenever it has fewer than two creatures."""

    def __init__(self, seed, spell):
        super().__init__(seed)
        self.spell = spell

    def choose(self, view):
        action = super().choose(view)
        wizard = next((figure for figure in view.position.figures_of(view.side) if figure.is_wizard), None)
        if wizard is None:
            return action
        if view.state.phase == "move" and not movement.why_stuck(view.position, wizard):
            return do.Move(wizard.id, wizard.hex)
        casts = [
            cast for cast in view.actions(wizard.id) if type(cast) is do.Cast and cast.spell == self.spell
        ]
        if casts and sum(bool(figure.maker) for figure in view.state.figures.values()) < 2:
            return casts[draw(len(casts), self.seed, view.step)]
        return do.Pass(wizard.id) if type(action) is do.Cast else action


def recast(action, spell, other):
    return replace(action, spell=other) if getattr(action, "spell", "") == spell else action


def is_found_out(step):
    return any(type(event) is Vanished and event.cause in ("touched", "disbelieved") for event in step)


def all_that_is_seen(match, side):
    view = match.view(side)
    ids = list(view.state.figures)

    def listed():
        return [view.actions(actor) for actor in (None, *ids)]

    def aimed():
        creatures = [id for id in ids if view.state.figures[id].maker]
        kinds = (do.Strike, do.Shoot, do.Throw, do.Grapple, do.Disbelieve)
        return [kind(view.state.acting, id) for kind in kinds for id in creatures]

    return {
        "view": lambda: (view.scenario, view.state, view.decision, view.step, match.undoable),
        "events": lambda: match.rules.events_seen_by(match.history[-1], side),
        "log": lambda: match.chronicle(side) if view.step % 10 == 0 else None,
        "legal actions": lambda: (view.actors(), listed()),
        "refusals and odds": lambda: [view.why_not(attack) or view.odds(attack) for attack in aimed()],
    }
