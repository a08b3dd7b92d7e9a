"""The selection and the proposed action during one decision, and what a click would do."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.ai.stances.action_values import attack_value, plain_attacks
from game.ai.stances.values import Valuation
from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances import attacks, wounds
from game.rules.stances.position import Fight
from game.rules.stances.rolls import chance
from game.rules.view import View
from game.ui.play.click_result import ClickResult
from game.ui.stances.layout import Ring


class Controller:
    def __init__(self, view: View[Fight], play: Callable[[Action], object]) -> None:
        self.view, self.fight, self.play = view, view.position, play
        self.phase = self.fight.state.phase
        self.actors = view.actors()
        self.selected = ""
        self.proposal: Action | None = None
        self.options: list[Action] = []  # of whoever is selected
        if self.actors and self.phase == "tend":
            heals = (do.Heal(id, wounds.dying(self.fight)[0]) for id in self.actors)
            self.select(max(heals, key=lambda heal: chance(wounds.healing(self.fight, heal).pool)).fighter)
        elif self.actors and self.phase != "stances":
            self.select(next(filter(self.default_action, self.actors), self.actors[0]))

    @property
    def is_acting(self) -> bool:
        return self.phase in ("volley", "heroes", "foes")

    def select(self, id: str) -> None:
        self.selected, self.options = id, self.view.actions(id) if id else []
        self.proposal = self.default_action(id) if id else None

    def select_next(self) -> None:
        after = self.actors.index(self.selected) + 1 if self.selected in self.actors else 0
        self.select(self.actors[after % len(self.actors)])

    def propose(self, action: Action) -> None:
        if isinstance(action, do.FighterAction) and action.fighter != self.selected:
            self.select(action.fighter)
        self.proposal = action

    def cancel(self) -> None:
        self.select("" if self.phase == "stances" else self.selected)

    def default_action(self, id: str) -> Action | None:
        """The action first proposed for a fighter: as a rule its best attack, with nothing spent."""
        if self.phase == "tend":
            return do.Heal(id, wounds.dying(self.fight)[0])
        if not self.is_acting:
            return None
        value = partial(attack_value, self.fight, Valuation(self.fight))
        return max(plain_attacks(self.fight, id), key=value, default=None)

    def deeds(self) -> list[Action]:
        """One of each kind of thing that the selected may do, aimed as the proposal is if it can be."""
        aim = getattr(self.proposal, "target", None)
        kinds: dict[str, Action] = {}
        for action in self.options:
            if isinstance(action, do.Deed | do.StandBack):
                known = kinds.setdefault(kind_of(action), action)
                if getattr(action, "target", "") == aim != getattr(known, "target", ""):
                    kinds[kind_of(action)] = action
        return list(kinds.values())

    def varied(self, **changes: object) -> Action | None:
        """The proposal with something changed, if it has such a thing and the rules allow it."""
        if self.proposal is None or not all(hasattr(self.proposal, name) for name in changes):
            return None
        action = replace(self.proposal, **changes)
        return None if self.view.why_not(action) else action

    def click_result(self, id: str | None, ring: Ring | None) -> ClickResult:
        """What a click would do on a fighter, or on the floor of a circle."""
        if id is None:
            return self.placing_result(self.selected, ring) if self.selected and ring else ClickResult()
        if id != self.selected and (varied := self.varied(target=id)):
            return self._offer(varied)
        if self.fight.side_of(id) != self.view.side:
            return self.aiming_result(self.selected, id) if self.selected else ClickResult()
        if id in self.actors:
            return ClickResult(partial(self.select, id))
        probe = do.TakeStance(id, "open") if self.phase == "stances" else do.Flee(id)
        is_waiting = self.phase in ("stances", "heroes", "foes")
        return ClickResult(refusal=self.view.why_not(probe) if is_waiting else None)

    def placing_result(self, id: str, ring: Ring) -> ClickResult:
        """The result of putting a fighter in a circle."""
        if self.phase == "stances" and ring not in ("back", self.fight.stance(id)):
            return self._order(do.TakeStance(id, ring))
        return self._order(do.StandBack(id)) if self.phase == "engage" and ring == "back" else ClickResult()

    def aiming_result(self, id: str, enemy: str) -> ClickResult:
        """The result of pointing a fighter at an enemy."""
        if self.phase == "engage":
            return self._order(do.Engage(id, enemy))
        if not self.is_acting:
            return ClickResult()
        attack = do.Attack(id, enemy, bool(attacks.weapon_fault(self.fight, id, False)))
        return ClickResult(refusal=why) if (why := self.view.why_not(attack)) else self._offer(attack)

    def _offer(self, action: Action) -> ClickResult:
        """A first click shows the odds, and a second rolls."""
        return ClickResult(partial(self.play if action == self.proposal else self.propose, action), action)

    def _order(self, action: Action) -> ClickResult:
        why = self.view.why_not(action)
        return ClickResult(refusal=why) if why else ClickResult(partial(self.play, action), action)


def kind_of(action: Action | None) -> str:
    """Tells apart the deeds that have a button each."""
    return "shoot" if getattr(action, "ranged", False) else action.kind if action else ""
