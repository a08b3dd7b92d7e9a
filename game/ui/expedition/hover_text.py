"""What the inspector says of a hex: who is or was there, and the place."""

from collections.abc import Iterator

from game.rules.expedition import paces
from game.rules.expedition.places import Site
from game.rules.expedition.position import Expedition
from game.rules.expedition.text import site_effects
from game.rules.hexes import Hex
from game.ui.expedition import pieces, text
from game.ui.play.hover_card import HoverNote


def notes(position: Expedition, hex: Hex, picture_size: int) -> list[HoverNote]:
    """A place's story gives way to a warband, for want of room."""
    found, site = list(_occupants(position, hex, picture_size))[:1], position.scenario.site_at.get(hex)
    if site and found:
        return [*found, HoverNote(site.name, uses(position, site))]
    if site:
        return [HoverNote(site.name, site.text), HoverNote("What it does", uses(position, site))]
    if hex in pieces.falls(position):
        found.append(
            HoverNote("No way through", "The roof has fallen here. Nobody can pass, see or hear through it.")
        )
    if any(hex in position.scenario.board.area(area) for area in position.scenario.shut):
        found.append(HoverNote("No way back", "It has been shut behind the heroes."))
    if any(hex in position.scenario.hexes_of(lair) for lair in position.scenario.lairs):
        found.append(HoverNote("A lair", "Warbands are mustered here."))
    board = position.scenario.board
    for own in (own for own in board.own_terrains if own.name == board.terrain.get(hex)):
        words = (
            "It is walked like any passage." if own.is_passage else "Nobody can pass, see or hear through it."
        )
        found.append(HoverNote(own.name.capitalize(), words))
    return found


def uses(position: Expedition, site: Site) -> str:
    """What a place does, and what the view knows to have been done there."""
    party = position.state.party
    done = (
        (site.name in position.state.claimed, "claimed"),
        (party and site.name in party.visited, "entered"),
        (party and site.name in party.searched, "searched"),
        (party and site.name in party.camped, "rested in"),
    )
    past = ", ".join(words for has, words in done if has)
    field = position.scenario.battlefield(position.scenario.main_hex(site.name))
    ground = [f"In a fight: {field.board.caption}"] if field and field.board.caption else []
    return "\n".join(
        [
            *site_effects(position.scenario, site, position.search_at(site)),
            *ground,
            *[f"Already {past}."] * bool(past),
        ]
    )


def _occupants(position: Expedition, hex: Hex, size: int) -> Iterator[HoverNote]:
    scenario, state = position.scenario, position.state
    for band in state.horde.bands if state.horde else ():
        if band.hex == hex:
            kind = scenario.kinds[band.kind]
            words = f"{text.kind_words(scenario, kind, band.foes)} Hears news within {kind.earshot}."
            yield HoverNote(kind.name, words, pieces.band_token(scenario, band.kind, size))
    for seen in state.party.sightings if state.party else ():
        if seen.hex == hex:
            kind = scenario.kinds[seen.kind]
            words = text.kind_words(scenario, kind, seen.foes)
            if seen not in paces.in_sight(position):
                words += f" {seen.how.capitalize()} here {text.age(position, seen.watch)}; it may have moved."
            yield HoverNote(kind.name, words, pieces.band_token(scenario, seen.kind, size))
    for trace in pieces.traces(position):
        if trace.hex == hex and hex != pieces.company_hex(position):
            heading = "A noise" if trace.how == "heard" else "A sighting"
            yield HoverNote(heading, f"The heroes were {trace.how} here {text.age(position, trace.watch)}.")
