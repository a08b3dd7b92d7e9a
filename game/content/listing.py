"""How each rule set is offered to players: in the picker, in the manual, and as a template."""

from typing import NamedTuple

from game.rules.registry import find_all


class Template(NamedTuple):
    """Its scenario is `assets/templates/NAME.toml`, in which `$id` and `$title` are filled in."""

    label: str
    default_title: str
    # Its other files there, each with what follows the id in the name of its copy.
    files: tuple[tuple[str, str], ...] = ()
    parts: tuple[str, ...] = ()  # the rule sets whose templates are written beside it, as ID-NAME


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
