"""The `--army` option of `play` and `simulate`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from game.rules.rule_set import Scenario

COMPUTER = "computer"

army_option = click.option(
    "--army",
    "armies",
    multiple=True,
    metavar="SIDE=NAME",
    help="In a battle, a side's kept army, or `computer` to have one bought. May be given for each side.",
)


def with_named_armies(scenario: "Scenario", options: Sequence[str], seed: int) -> "Scenario":
    from game.content.errors import ContentError
    from game.content.name_matching import choose
    from game.rules.refusals import Refusal
    from game.rules.registry import find
    from game.saves.kept_armies import ARMIES

    if not options:
        return scenario
    with_armies = find("content", scenario.rules, "armies:with_armies")
    if with_armies is None:
        raise click.BadParameter(f"no army is bought under the {scenario.rules} rules.", param_hint="--army")
    armies: dict[str, Mapping[str, int] | str] = {}
    try:
        for option in options:
            side, _, name = option.partition("=")
            if not name:
                raise ContentError(f"{option!r} names no army. Write SIDE=NAME, or SIDE={COMPUTER}.")
            side = choose(side, (side.id for side in scenario.sides), "side")
            people = getattr(scenario.side(side), "people", "")
            if name.lower() == COMPUTER or not people:
                armies[side] = COMPUTER
            else:
                kept = {army.name: army.items for army in ARMIES.read().armies if army.people == people}
                armies[side] = kept[choose(name, kept, f"kept army of the people {people!r}")]
        mustered: Scenario = with_armies(scenario, armies, seed)
    except (ContentError, Refusal) as error:
        raise click.BadParameter(str(error), param_hint="--army") from error
    return mustered
