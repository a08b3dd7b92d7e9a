"""`NextSiege`: the battle that a run's next rung comes to, and the points for its replacements."""

from collections import Counter
from functools import cached_property

from game.ai.levels import HUMAN
from game.content.battle.armies.allowance import Allowance, allowance
from game.content.battle.armies.buying import buy
from game.content.battle.armies.counters import units_of
from game.content.battle.armies.lists import Purchase, people
from game.content.battle.armies.muster import faults, with_units
from game.content.battle.generator.battles import scenario_of
from game.content.battle.generator.blueprint import make_blueprint
from game.content.battle.generator.forces import task_for
from game.content.battle.generator.recipe import SHORT_SEEDS, Recipe
from game.record.battle.ladder import ladder
from game.record.battle.veterans import promoted
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.saves.format import SavedGame, new_game
from game.saves.record_file import Run, Soldier

_ARMY_NAME = "The army of the run"


class NextSiege:
    """The map and the enemy depend on the run's seed alone, so a stronger army meets no stronger foe."""

    def __init__(self, run: Run) -> None:
        self.run, self.people = run, people(run.people)
        self.rung = ladder().rungs[len(run.sieges)]
        peoples = ("", run.people) if run.seat else (run.people, "")
        recipe = Recipe(self._draw(SHORT_SEEDS, "map"), self.rung.kind, self.rung.size, 0, *peoples)
        enemy = self.rung.enemy[run.seat]
        self.base = scenario_of(recipe, (enemy, 100) if run.seat else (100, enemy))
        self.side = self.base.sides[run.seat].id
        full = allowance(self.base, self.side)
        assert full, "each side of a generated battle can buy its army"
        unfit = tuple(
            arm for arm in task_for(make_blueprint(recipe), not run.seat).barred if arm != "leaders"
        )
        self.full = full._replace(task=full.task._replace(barred=unfit))

    @cached_property
    def veterans(self) -> list[Soldier]:
        """The longest serving first. A kind that is no longer in the list stays behind."""
        known = (soldier for soldier in self.run.veterans if soldier.kind in self.people.recruits)
        return sorted(known, key=lambda soldier: -soldier.sieges)

    @property
    def least(self) -> Purchase:
        return Counter(soldier.kind for soldier in self.veterans)

    @property
    def fallen_heroes(self) -> list[str]:
        fallen = {kind for siege in self.run.sieges for kind in siege.fallen}
        return [id for id, recruit in self.people.recruits.items() if recruit.is_unique and id in fallen]

    @property
    def unreplaced(self) -> int:
        """Points of the last siege's losses."""
        fallen = Counter(
            kind for siege in self.run.sieges[-1:] for kind in siege.fallen if kind in self.people.recruits
        )
        return self.people.cost(fallen) * ladder().unreplaced // 100

    @property
    def bounty(self) -> int:
        return sum(
            self.full.points * ladder().bounties[siege.grade - 1] // 100 for siege in self.run.sieges[-1:]
        )

    @cached_property
    def purse(self) -> int:
        """The points for replacements and stores. A veteran costs no more than a recruit."""
        lacking = self.full.points - self.people.cost(self.least) - self.unreplaced
        return max(lacking, self.full.points * ladder().least_purse // 100) + self.bounty

    @property
    def allowed(self) -> Allowance:
        """For the whole army, with its veterans."""
        own = {self.people.recruits[id].name for id in self.least}
        task = self.full.task._replace(present=self.full.task.present - own)
        return self.full._replace(points=self.people.cost(self.least) + self.purse, task=task)

    @cached_property
    def army(self) -> Purchase:
        """As the player has chosen it, or until then as the computer would."""
        allowed, chosen = self.allowed, self.run.army
        has_veterans = all(chosen.get(id, 0) >= count for id, count in self.least.items())
        if has_veterans and not any(faults(allowed, chosen)):
            return chosen
        dead = {self.people.recruits[id].name for id in self.fallen_heroes}
        task = allowed.task._replace(present=allowed.task.present | dead)
        return buy(self.people, allowed.points, task, self._draw(10**6, "army"), self.least).army

    def muster(self, army: Purchase) -> tuple[BattleScenario, list[tuple[Soldier, Unit]]]:
        """The battle with that army in it, and who each of its counters is. Raises `Refusal`."""
        soldiers: list[Soldier] = []
        for id in self.people.recruits:
            veterans = [soldier for soldier in self.veterans if soldier.kind == id]
            soldiers += (*veterans, *[Soldier(id)] * (army.get(id, 0) - len(veterans)))
        fresh = zip(units_of(self.people, army), soldiers, strict=True)
        units = [promoted(unit, soldier.sieges) for unit, soldier in fresh]
        scenario = with_units(self.base, self.side, units, _ARMY_NAME)
        return scenario, list(zip(soldiers, scenario.units[len(scenario.units) - len(units) :], strict=True))

    def game(self) -> tuple[SavedGame, dict[str, Soldier]]:
        """The siege, and its soldiers by their units' ids. Beginning it again gives the same dice."""
        scenario, roll = self.muster(self.army)
        players = (self.run.level, HUMAN) if self.run.seat else (HUMAN, self.run.level)
        return new_game(scenario, self._draw(2**32, "dice"), players), {unit.id: one for one, unit in roll}

    def _draw(self, count: int, purpose: str) -> int:
        return draw(count, "run", purpose, self.run.seed, len(self.run.sieges))
