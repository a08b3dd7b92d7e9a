"""What a person has selected, and what a click on each hex would do. It asks the rules, and draws nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial

from game.rules.battle import action_table, advance, deployment, fire, melee, movement
from game.rules.battle.action_button import MapButton
from game.rules.battle.advance import Advance
from game.rules.battle.deployment import Deploy
from game.rules.battle.entering_hexes import entry_fault
from game.rules.battle.fire import Fire
from game.rules.battle.group_move import March
from game.rules.battle.ladders import Climb, RaiseLadder
from game.rules.battle.melee import Melee
from game.rules.battle.melee_targets import obliged
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle, ids
from game.rules.battle.reminders import phase_reminders, phases_left, why_idle
from game.rules.battle.siege_towers import Dock
from game.rules.battle.terrain import Crossing
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance, neighbours
from game.rules.refusals import Reason
from game.rules.rule_set import Action
from game.rules.view import View
from game.ui.battle import marches
from game.ui.battle.aimed_work import likely_meant, most_promising
from game.ui.battle.dangers import Dangers
from game.ui.battle.marches import Goals, StandingMarches
from game.ui.battle.siege_work import aimed_work, choose_work, units_of
from game.ui.play.click_result import ClickResult

_OVER_A_WALL = (RaiseLadder, Climb, Dock)


class Controller:
    """Lasts for one decision: any action played makes a new one."""

    def __init__(
        self, view: View[Battle], play: Callable[[Action], object], standing: StandingMarches
    ) -> None:
        self.standing = standing
        self.view, self.battle, self.play = view, view.position, play
        self.phase = self.battle.state.phase
        self.offer = self.battle.state.opening  # of an advance
        self.actors = dict.fromkeys(view.actors()).keys()  # in order, and quick to search
        self.obliged = obliged(self.battle) if self.phase == "melee" and not self.offer else {}
        self.selected: list[Unit] = []
        self.proposal: Action | None = None  # shown with its odds, and awaiting a yes
        self.select(())
        if self.offer:
            self.propose(advance.largest_advance(self.battle))

    # The selection

    def select(self, units: Iterable[Unit]) -> None:
        self.selected, self.proposal = list(units), None
        self._click_results: dict[tuple[Hex, bool], ClickResult] = {}
        self._assaults: dict[Hex, Goals] = {}
        self._walkable: Mapping[Hex, float] = {}
        for name in ("stacks", "siege_work", "aims", "targets", "in_reach", "dangers"):
            self.__dict__.pop(name, None)

    def propose(self, action: Action) -> None:
        self.select(self.battle.state.units[id] for id in units_of(action))
        self.proposal = action

    def cancel(self) -> None:
        if not self.offer:
            self.select(())

    def able(self, units: Iterable[Unit]) -> list[Unit]:
        """Those with something to do, or with a standing march that a new order could replace."""
        marching = self.standing.goals if self.phase == "move" else {}
        return [unit for unit in units if unit.id in self.actors or unit.id in marching]

    def pick(self, unit: Unit) -> None:
        """Take one counter in or out. Out of a whole selected stack, the first pick is taken alone."""
        whole = self.able(self.battle.stack(unit.hex))
        if self.proposal is None and len(whole) > 1 and self.selected == whole:
            self.select([unit])
        else:
            self.toggle([unit])

    def toggle(self, units: list[Unit]) -> None:
        is_in = all(unit in self.selected for unit in units)
        chosen = [unit for unit in self.selected if unit not in units] + ([] if is_in else units)
        match self.proposal:
            case Advance():
                self.propose(Advance(ids(chosen)))
            case Fire(target=target) | Melee(target=target) if chosen:
                self.propose(self._attack_kind(ids(chosen), target))
            case _:
                self.select(chosen)

    @cached_property
    def stacks(self) -> list[Hex]:
        return list(dict.fromkeys(unit.hex for unit in self.selected))

    @property
    def candidates(self) -> list[Unit]:
        """The units that could be in what is proposed."""
        match self.proposal:
            case Advance() if self.offer:
                return self.battle.own(self.offer.units)
            case Fire(target=target) | Melee(target=target):
                able = (unit for unit in self.battle.army(self.view.side) if not self._fault(unit, target))
                return [unit for unit in able if unit.id in self.actors]
        return self.selected

    # What may be done

    @cached_property
    def siege_work(self) -> dict[Action, MapButton]:
        """The work on offer. In the Move phase, unless one stack is selected, only the ways over a wall."""
        if self.offer:
            return {}
        if self.phase == "setup" or (self.phase == "move" and len(self.stacks) == 1):
            return choose_work(self.view, self.selected)
        army = self.able(self.battle.army(self.view.side))
        if self.phase != "move":
            return choose_work(self.view, army)
        feet = [*(ladder.foot for ladder in self.battle.state.ladders), *self.battle.state.fallen_ladders]
        able = [
            unit for unit in self.selected or army if unit.has_ladder or unit.hit_points or unit.hex in feet
        ]
        waiting = choose_work(self.view, able)
        return {action: waiting[action] for action in waiting if isinstance(action, _OVER_A_WALL)}

    @cached_property
    def all_aims(self) -> dict[Action, MapButton]:
        """All the aimed work that anybody could do."""
        is_fighting = self.phase in ("fire", "melee") and not self.offer
        return aimed_work(self.view, self.able(self.battle.army(self.view.side))) if is_fighting else {}

    @cached_property
    def aims(self) -> dict[Action, MapButton]:
        """That of the selection."""
        chosen = set(ids(self.selected))
        return {action: work for action, work in self.all_aims.items() if units_of(action)[0] in chosen}

    @cached_property
    def in_reach(self) -> Collection[Hex]:
        """Where the selection may be set up, or may move."""
        if self.phase == "setup" and self.selected:
            return dict.fromkeys(deployment.party_places(self.battle, self.selected))
        if self.phase == "move" and len(self.stacks) == 1:
            routes = movement.reach(self.battle, self.selected)
            return movement.destinations(self.battle, self.selected, routes)
        return []

    def surroundings(self, units: Sequence[Unit]) -> set[Hex]:
        """The hexes in or next to the reach of the stacks of some selected units."""
        parties = marches.by_stack(units).values()
        reached = {hex for party in parties for hex in movement.reach(self.battle, party).cost}
        return reached.union(*map(neighbours, reached))

    @cached_property
    def targets(self) -> list[Hex]:
        """The hexes that the selection, or with none anybody, can attack."""
        return self._targets_of(ids(self.selected)) if self.selected else self.all_targets

    @cached_property
    def all_targets(self) -> list[Hex]:
        return self._targets_of(self.actors)

    def _targets_of(self, actors: Iterable[str]) -> list[Hex]:
        if self.phase not in ("fire", "melee") or self.offer:
            return []
        units = self.battle.state.units
        return action_table.attack_targets(self.battle, (units[id] for id in actors))

    @cached_property
    def dangers(self) -> Dangers:
        """What could strike the selection next turn, by the hex that it moves to."""
        return Dangers(self.battle, self.selected)

    def assault(self, hex: Hex) -> Goals:
        """Where the selection would go if it were ordered onto a wall hex; for any other hex, nowhere."""
        if hex not in self._assaults:
            is_wall = hex in self.battle.ground.by_walls or any(
                gate.inner == hex for gate in self.battle.state.gates
            )
            goals = (
                marches.assault_goals(
                    self.battle, self.selected, hex, self._ground_towards(hex), self.standing.goals
                )
                if is_wall
                else {}
            )
            self._assaults[hex] = goals
        return self._assaults[hex]

    def _ground_towards(self, wall: Hex) -> Mapping[Hex, float]:
        """A search that was not cut short has found all the ground, and serves for every wall."""
        if not 0 < len(self._walkable) < movement.MOST_SEARCHED:
            walker = max(self.selected, key=lambda unit: unit.is_foot)
            self._walkable = marches.open_ground(self.battle, walker, wall)
        return self._walkable

    @cached_property
    def rest_of_turn(self) -> list[Battle]:
        return [self.battle] if self.offer else phases_left(self.battle)

    @cached_property
    def reminders(self) -> list[str]:
        """What ending this phase would pass up."""
        return phase_reminders(self.battle)

    @property
    def yet_to_act(self) -> list[Unit]:
        """Those with something to do who have not yet moved."""
        army = [unit for unit in self.battle.army(self.view.side) if unit.id in self.actors]
        return [unit for unit in army if self.phase != "move" or not unit.has_moved]

    @property
    def newcomers(self) -> list[Unit]:
        """This turn's reinforcements, while they have yet to move."""
        return [unit for unit in self.yet_to_act if unit.arrives == self.battle.state.turn > 0]

    # Clicks

    def click_result(self, hex: Hex, is_adding: bool = False, pointed: Unit | None = None) -> ClickResult:
        """A click on a unit of the selected stack picks that unit out, or with Shift takes it in or out."""
        is_in_stack = self.stacks == [hex] and len(self.battle.stack(hex)) > 1 and not self.proposal
        if pointed and pointed.hex == hex and is_in_stack and self.able([pointed]):
            if is_adding:
                return ClickResult(partial(self.toggle, [pointed]))
            whole = self.able(self.battle.stack(hex))
            return ClickResult(partial(self.select, whole if self.selected == [pointed] else [pointed]))
        key = hex, is_adding
        if key not in self._click_results:
            self._click_results[key] = self._click_result(hex, is_adding)
        return self._click_results[key]

    def play_or_propose(self, action: Action) -> None:
        """Play an action at once, or if it rolls a die or is aimed, first show what would come of it."""
        if action != self.proposal and (action in self.all_aims or self.view.odds(action)):
            self.propose(action)
        else:
            self.play(action)

    def _click_result(self, hex: Hex, is_adding: bool) -> ClickResult:
        stack = self.battle.stack(hex)
        mine = [unit for unit in stack if unit.side == self.view.side]
        if self.offer:
            if hex == self.offer.hex and self.selected:
                return self._order(Advance(ids(self.selected)))
            able = [unit for unit in mine if unit.id in self.offer.units]
            if able:
                return ClickResult(partial(self.toggle, able))
            return ClickResult(refusal=self.view.why_not(EndPhase()))
        if not is_adding and (aiming := self._click_to_aim(hex, bool(mine))):
            return aiming
        if mine and (is_adding or (hex in self.stacks and self.proposal is None)):
            return self._click_to_select(mine, is_adding)
        if self.phase in ("setup", "move"):
            return self._click_to_move(hex, mine)
        if mine:
            joiners = [unit for unit in mine if unit in self.candidates]
            if isinstance(self.proposal, Fire | Melee) and joiners:
                return ClickResult(partial(self.toggle, joiners))
            return self._click_to_select(mine, False)
        if stack:
            return self._click_to_attack(hex)
        if self.selected and not self.proposal:
            return self._order(Move(ids(self.selected), hex))
        return ClickResult(self.cancel)

    def _order(self, action: Action) -> ClickResult:
        refusal = self.view.why_not(action)
        return ClickResult(refusal=refusal) if refusal else ClickResult(partial(self.play, action), action)

    def _click_to_aim(self, hex: Hex, is_mine: bool) -> ClickResult | None:
        """Aimed work has a click unless that could mean a volley, an attack or a change of selection."""
        proposal, is_attack = self.proposal, isinstance(self.proposal, Fire | Melee)
        if proposal in self.all_aims and self.all_aims[proposal].end == hex:
            return self._order(proposal)
        is_for_anyone = is_attack or not self.selected
        if hex in (self.all_targets if is_for_anyone else self.targets) or (is_mine and is_for_anyone):
            return None
        offers = self.all_aims if is_for_anyone else self.aims
        here = [action for action, work in offers.items() if work.end == hex != work.start]
        usual = [action for action in here if not offers[action].is_held_back]
        if action := most_promising(self.view, usual if is_for_anyone else usual or here):
            return ClickResult(partial(self.propose, action), action)
        for unit in () if is_mine or is_for_anyone else self.selected:
            meant = likely_meant(self.battle, unit, hex)
            if meant and (refusal := self.view.why_not(meant)):
                return ClickResult(refusal=refusal)
        return None

    def _click_to_select(self, stack: list[Unit], is_adding: bool) -> ClickResult:
        able, hex = self.able(stack), stack[0].hex
        if not able:
            likeliest = max(stack, key=lambda unit: (self.phase == "fire" and unit.fire, not unit.is_leader))
            return ClickResult(self.cancel, refusal=why_idle(self.battle, likeliest))
        if is_adding:
            return ClickResult(partial(self.toggle, able))
        if self.stacks != [hex]:
            return ClickResult(partial(self.select, able))
        return ClickResult(self.cancel)

    def _click_to_move(self, hex: Hex, mine: list[Unit]) -> ClickResult:
        """A click that could move the selection moves it. Otherwise, a click on friends selects them."""
        if not self.selected or (mine and len(self.stacks) > 1):
            return self._click_to_select(mine, False) if mine else ClickResult()
        if self.phase == "setup":
            click_result = self._order(Deploy(ids(self.selected), hex))
            return self._click_to_select(mine, False) if mine and click_result.refusal else click_result
        if len(self.stacks) > 1:
            return self._march(hex)
        click_result = self._order(Move(ids(self.selected), hex))
        if click_result.refusal and (by_ladder := self._by_ladder(hex)) and not (mine and by_ladder.refusal):
            return by_ladder
        if click_result.refusal and mine:
            is_near = hex in movement.reach(self.battle, self.selected).cost
            chosen = self._click_to_select(mine, False)
            return chosen._replace(refusal=click_result.refusal) if is_near else chosen
        return self._march(hex) if click_result.refusal and self._is_far(hex) else click_result

    def _is_far(self, hex: Hex) -> bool:
        """Whether a hex that one stack cannot move to now is one to march towards."""
        if (
            hex.level
            or distance(self.stacks[0], hex) < 2
            or hex in movement.reach(self.battle, self.selected).cost
        ):
            return False
        is_held = hex in self.battle.held(self.battle.enemy)
        return is_held or bool(self.assault(hex)) or not entry_fault(self.battle, self.selected, hex)

    def _march(self, hex: Hex) -> ClickResult:
        """A march stands until it arrives. Units that have had their move may still be given a new goal."""
        march = March(ids(self.selected), hex)
        if goals := self.assault(hex):
            return ClickResult(partial(self._begin_march, goals, None), march)
        refusal = self.view.why_not(march)
        if refusal and not all(unit.spent and unit.id in self.standing.goals for unit in self.selected):
            return ClickResult(refusal=refusal)
        goals = marches.formation_goals(self.selected, hex)
        return ClickResult(partial(self._begin_march, goals, None if refusal else march), march)

    def _begin_march(self, goals: Goals, first_move: March | None) -> None:
        self.standing.begin(goals, first_move)
        self.cancel()

    def _by_ladder(self, hex: Hex) -> ClickResult | None:
        """A click across a parapet raises a ladder, climbs one or docks a tower, or says why not."""
        for action, button in self.siege_work.items():
            if button.end == hex and isinstance(action, _OVER_A_WALL):
                return self._order(action)
        battle, unit = self.battle, max(self.selected, key=lambda unit: (unit.is_foot, unit.has_ladder))
        if battle.ladder(unit.hex, hex) or battle.ladder(hex, unit.hex):
            return self._order(Climb((unit.id,), hex))
        if battle.ground.crossings(unit.hex).get(hex) is not Crossing.UP:
            return None
        if tower := next((other for other in self.selected if "siege-tower" in other.abilities), None):
            return self._order(Dock(tower.id, hex))
        return self._order(RaiseLadder(unit.id, hex)) if unit.has_ladder else None

    def _click_to_attack(self, target: Hex) -> ClickResult:
        """The first click on an enemy shows the odds, and the second rolls."""
        if isinstance(self.proposal, Fire | Melee) and self.proposal.target == target:
            return self._order(self.proposal)
        chosen = [] if self.proposal else self.selected
        able = [unit for unit in chosen if not self._fault(unit, target)]
        if chosen and not able:
            return ClickResult(refusal=self._fault(chosen[0], target))
        action: Fire | Melee
        if self.phase == "fire":
            action = Fire(ids(able), target) if able else fire.volley(self.battle, target)
        elif able:
            bound = melee.bound_to(self.battle, target) if self.battle.troops(target) else []
            action = Melee(ids(dict.fromkeys(able + bound)), target)
        else:
            action = melee.all_in(self.battle, target)
        if not action.units:
            army = self.battle.army(self.view.side)
            is_fire = self.phase == "fire"
            nearest = min(
                army,
                key=lambda unit: (is_fire and not unit.is_archer, unit.is_leader, distance(unit.hex, target)),
            )
            return ClickResult(refusal=self.view.why_not(self._attack_kind((nearest.id,), target)))
        refusal = self.view.why_not(action)
        if refusal and (not self.battle.troops(target) or target in self.battle.state.attacked):
            return ClickResult(refusal=refusal)
        return ClickResult(partial(self.propose, action), None if refusal else action, refusal)

    def _attack_kind(self, units: tuple[str, ...], target: Hex) -> Fire | Melee:
        return Fire(units, target) if self.phase == "fire" else Melee(units, target)

    def _fault(self, unit: Unit, target: Hex) -> Reason | None:
        return (fire.shot_fault if self.phase == "fire" else melee.attacker_fault)(self.battle, unit, target)
