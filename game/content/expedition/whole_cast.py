"""Opens an expedition to every hero and monster of the cast, for single fights on its map."""

from msgspec.structs import replace

from game.content import cast
from game.content.schema import FORMAT
from game.content.skirmish.figure_types import cast_designs
from game.content.stances.fighters import roster
from game.rules.expedition.scenario import ExpeditionScenario


def with_whole_cast(scenario: ExpeditionScenario) -> ExpeditionScenario:
    """The scenario must be of the latest format, to have their gear."""
    known = roster(None, FORMAT)
    return replace(
        scenario,
        candidates=known.company(cast.heroes()),
        foes={foe.kind: foe for foe in known.foes(cast.monsters())},
        figures=cast_designs(),
    )
