"""How each rule set is offered to players: in the picker, in the manual, and as a template."""

from typing import NamedTuple

from game.rules.registry import find_all


class Template(NamedTuple):
    """Its files are `assets/templates/NAME.toml` and `NAME.tmx`."""

    label: str
    default_title: str


class Listing(NamedTuple):
    """A rule set's `content/NAME/__init__.py` has one, as `LISTING`."""

    order: int
    group: str  # its heading in the picker
    manual_page: str  # in docs/
    template: Template | None = None


def listings() -> dict[str, Listing]:
    """By the rule set's name, in order."""
    return dict(sorted(find_all("content", ":LISTING").items(), key=lambda entry: entry[1].order))


def templates() -> dict[str, Template]:
    return {rules: listing.template for rules, listing in listings().items() if listing.template}
