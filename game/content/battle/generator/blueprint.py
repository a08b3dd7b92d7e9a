"""What a battle is before its armies are bought: who fights, where each side stands, and the timetable."""

from typing import NamedTuple

from game.content.battle.generator.chance import Chance
from game.content.battle.generator.data_files import folks
from game.content.battle.generator.plans import survey
from game.content.battle.generator.recipe import Recipe
from game.content.battle.generator.routes import DROPS
from game.content.battle.generator.site import Site, apart
from game.rules.hexes import Hex

_OUT_OF_BOWSHOT = 4
_CAMP_HEXES = (45, 100, 170)
_TURNS_OF_FIGHTING = (6, 9, 11)
_PACE = 3  # hexes of a march in a turn, over mixed ground


class Blueprint(NamedTuple):
    recipe: Recipe  # with both peoples named
    site: Site
    camp: list[Hex]  # the attacker's ground, from the front back
    ground: list[Hex]  # the defender's, likewise
    march: int  # steps from the camp to the first objective
    turns: int
    nightfall: int  # this and the rest are turns, or 0 for never
    dawn: int
    second_wave: int
    relief: int

    @property
    def relief_entry(self) -> Hex:
        """Where a way from behind comes on to the map, or else the keep."""
        site = self.site
        behind = site.steps([site.rear], lambda hex: site.is_ground(hex) and site.ward[hex] > 0)
        return next((hex for hex in behind if len(site.around[hex]) < 6), site.rear)


def make_blueprint(recipe: Recipe) -> Blueprint:
    site, chance = survey(recipe), Chance("setting", recipe.seed, recipe.kind, recipe.size)
    recipe, aim = _with_peoples(recipe), site.features[site.objectives[0]]
    walk = site.steps([site.gates[0].outer] if site.gates else [aim], site.is_ground)
    camp = _camp(site, walk)
    held = site.steps([aim], lambda hex: site.is_open(hex) and (site.ward[hex] > 0 or not site.gates))
    ground = sorted((hex for hex in held if site.ward[hex]), key=lambda hex: apart(hex, camp[0]))
    march = walk[camp[0]]
    turns = (
        _TURNS_OF_FIGHTING[recipe.scale]
        + (march + _PACE - 1) // _PACE
        + folks()[recipe.attacker].is_slow
        + (not site.gates)
    )
    light = chance.pick(((0, 0), (0, 0), (turns // 2 + 1, 0), (1, turns - 1)))
    nightfall, dawn = (0, 0) if recipe.kind == "hold" else light
    second_wave = chance.between(2, 3) * (chance.one_in(3) or recipe.scale > 0)
    # A small garrison that is all on its wall may never be got at, so a part of it always comes late.
    has_relief = chance.one_in(2) or (bool(site.gates) and not recipe.scale)
    relief = (chance.between(4, 5) + recipe.scale) * has_relief
    return Blueprint(recipe, site, camp, ground, march, turns, nightfall, dawn, second_wave, relief)


def _with_peoples(recipe: Recipe) -> Recipe:
    """A free people and an enemy of theirs, each as often as it is found on such ground."""
    chance = Chance("peoples", recipe.seed, recipe.kind, recipe.size)

    def dealt(is_attacker: bool, against: str) -> str:
        return chance.pick(
            [
                id
                for id, folk in folks().items()
                if not against or folk.is_free != folks()[against].is_free
                for _ in range((folk.storms if is_attacker else folk.holds)[recipe.kind])
            ]
        )

    defender = recipe.defender or dealt(False, recipe.attacker)
    return recipe._replace(attacker=recipe.attacker or dealt(True, defender), defender=defender)


def _camp(site: Site, walk: dict[Hex, int]) -> list[Hex]:
    """Out of bowshot of the defender's ground, and short of any bridge over a drop."""
    held = site.steps(hex for hex in site.hexes if site.ward[hex] and site.is_open(hex))

    def is_near_bank(hex: Hex) -> bool:
        return site.is_ground(hex) and not (site.terrain[hex] == "bridge" and site.touches(hex, DROPS))

    bank = site.steps([site.muster], is_near_bank)
    clear = [hex for hex in bank if held[hex] >= _OUT_OF_BOWSHOT and site.terrain[hex] != "stream"]
    front = min(clear, key=lambda hex: 2 * walk[hex] + bank[hex])
    camp = sorted(clear, key=lambda hex: apart(hex, front) + 6 * held[hex])
    return camp[: _CAMP_HEXES[site.scale]]
