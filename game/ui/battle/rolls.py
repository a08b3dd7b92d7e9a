"""The rolls on offer in a Fire or Melee phase, and the queue that puts them to the player in turn."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import groupby

from game.rules.battle import fire, melee
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.rule_set import Action
from game.ui.battle.aimed_work import TONE_WORTH, most_promising, promise
from game.ui.battle.controller import Controller
from game.ui.battle.siege_work import units_of
from game.ui.progress.waiter import Wait


def subject(controller: Controller, action: Action) -> object:
    """What a roll is aimed at, whichever units make it; but a unit is asked about aimed work only once."""
    if isinstance(action, Fire | Melee):
        return action.target
    if action in controller.all_aims:
        return units_of(action)
    work = controller.siege_work.get(action)
    return work and (action.kind, work.start, work.end)


def rolls_on_offer(controller: Controller, passed: Collection[object]) -> list[Action]:
    """Siege work, aimed work, and the fullest attack on each hex, best first, if it can do any good."""
    if controller.phase not in ("fire", "melee") or controller.offer:
        return []
    view, fullest = controller.view, fire.volley if controller.phase == "fire" else melee.all_in
    compulsory = {hex for hexes in controller.obliged.values() for hex in hexes}
    attacks: dict[Action, Fraction] = {}
    for target in controller.all_targets:
        action = fullest(controller.battle, target)
        odds = None if view.why_not(action) else view.odds(action)
        if odds and (target in compulsory or any(TONE_WORTH[face.tone] > 0 for face in odds.faces)):
            attacks[action] = promise(odds)
    offered = [
        *controller.siege_work,
        *_best_aims(controller),
        *sorted(attacks, key=attacks.__getitem__, reverse=True),
    ]
    return [action for action in offered if subject(controller, action) not in passed]


def _best_aims(controller: Controller) -> Iterator[Action]:
    """One for each unit."""
    usual = [action for action, work in controller.all_aims.items() if not work.is_held_back]
    for _, actions in groupby(usual, units_of):
        best = most_promising(controller.view, actions)
        if best and promise(controller.view.odds(best)) > 0:
            yield best


def roll_count(rolls: Iterable[Action]) -> int:
    """How many can be made in this order, when each uses up its units."""
    count, used = 0, set[str]()
    for units in map(units_of, rolls):
        count += not used.issuperset(units)
        used.update(units)
    return count


class RollQueue:
    """Puts a phase's rolls to the player one after another, each with its odds, for one press apiece."""

    def __init__(self, wait: Wait) -> None:
        self._wait = wait
        self.is_running = False
        self._phase: object = None
        self._passed: set[object] = set()
        self._listed: tuple[object, list[Action]] = (None, [])
        self._proposed_by: Controller | None = None

    def left(self, controller: Controller) -> list[Action]:
        if self._phase != (phase := (controller.battle.clock, controller.phase)):
            self._phase, self._passed, self.is_running = phase, set(), False
        if self._listed[0] != (key := (controller, len(self._passed))):
            self._listed = key, rolls_on_offer(controller, self._passed)
        return self._listed[1]

    def has_seen_all(self, controller: Controller) -> bool:
        """Whether the player has passed over every roll that is left, and so needs no reminder."""
        return not self.left(controller) and bool(self._passed)

    def start(self, controller: Controller) -> None:
        left = self.left(controller)
        self.is_running, self._proposed_by = bool(left), controller
        if left:
            controller.propose(left[0])
        else:
            controller.cancel()

    def stop(self) -> None:
        self.is_running = False

    def skip(self, controller: Controller, action: Action) -> None:
        self._passed.add(subject(controller, action))
        self.start(controller)

    def follow(self, controller: Controller) -> bool:
        """After a roll, propose the next. Returns whether anything changed."""
        if self._listed[0] != (controller, len(self._passed)):
            self._wait("Weighing the attacks", partial(self.left, controller))
        if is_due := self.is_running and controller is not self._proposed_by and not controller.offer:
            self.start(controller)
        self.is_running &= controller.proposal is not None
        return is_due
