"""What has been chosen for a single fight, and the scenario that follows from it."""

from functools import cache

from msgspec.structs import replace

from game.ai.expedition.prospects import PROSPECTS, Prospect, prospect
from game.ai.levels import HUMAN
from game.content.expedition.whole_cast import with_whole_cast
from game.content.scenarios import read_scenario
from game.files import MAPS
from game.rules.expedition import single_fight
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.single_fight import SingleFight
from game.rules.skirmish.battlefields import Battlefield, Way
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.scenario import StanceScenario

_MORIA = MAPS / "long-dark.toml"
_COMPANIES = {
    "The Fellowship": (
        "gandalf",
        "aragorn",
        "boromir",
        "legolas",
        "gimli",
        "frodo",
        "sam",
        "merry",
        "pippin",
    ),
    "Balin’s folk": ("balin", "ori", "oin", "floi", "frar", "loni"),
    "The hobbits": ("frodo", "sam", "merry", "pippin"),
}


@cache
def _moria() -> ExpeditionScenario:
    scenario = read_scenario(_MORIA).scenario
    assert isinstance(scenario, ExpeditionScenario)
    return with_whole_cast(scenario)


class SetUp:
    """It is always a fight that can be fought."""

    on_map: SkirmishScenario
    on_diagram: StanceScenario

    def __init__(self) -> None:
        self.moria = scenario = _moria()
        heroes = tuple(hero.id for hero in scenario.heroes)
        self.companies = {"The five": heroes} | _COMPANIES
        self.warbands = {kind.name: kind.foes for kind in scenario.kinds.values() if not kind.is_shy}
        self.fight = SingleFight(place="", heroes=heroes, foes=())
        self.is_on_map = True
        self.players = HUMAN, "captain"
        self._has_own_foes = False

    @property
    def field(self) -> Battlefield:
        return single_fight.battlefield_of(self.moria, self.fight.place)

    @property
    def scenario(self) -> SkirmishScenario | StanceScenario:
        return self.on_map if self.is_on_map else self.on_diagram

    @property
    def prospect(self) -> Prospect:
        return prospect(self.on_diagram, is_on_map=self.is_on_map)

    def fault(self, **changes: object) -> str | None:
        return single_fight.fault(self.moria, replace(self.fight, **changes))

    def change(self, **changes: object) -> None:
        self.fight = replace(self.fight, **changes)
        self.on_map = single_fight.on_map(self.moria, self.fight)
        self.on_diagram = single_fight.on_diagram(self.moria, self.fight)

    def choose_foes(self, foes: tuple[str, ...]) -> None:
        self._has_own_foes = True
        self.change(foes=foes)

    def choose_way(self, seat: int, way: Way) -> None:
        ways = self.fight.ways
        self.change(ways=(ways[0], way) if seat else (way, ways[1]))

    def go_to(self, place: str) -> None:
        """The forces that the player has chosen come too, if they can."""
        self.fight = replace(self.fight, place=place, ways=("west", "east"))
        is_kept = self._has_own_foes and not self.fault()
        self.change(foes=self.fight.foes if is_kept else self._usual_foes())

    def _usual_foes(self) -> tuple[str, ...]:
        """Whatever lives in the place's pool, or else the warband that gives the most even fight."""

        def unevenness(foes: tuple[str, ...]) -> tuple[bool, int]:
            fight = single_fight.on_diagram(self.moria, replace(self.fight, foes=foes))
            looks = prospect(fight, is_on_map=self.is_on_map)
            is_native = self.moria.figures[foes[0]].is_aquatic
            return not is_native, abs(PROSPECTS.index(looks) - PROSPECTS.index("even"))

        return min((foes for foes in self.warbands.values() if not self.fault(foes=foes)), key=unevenness)
