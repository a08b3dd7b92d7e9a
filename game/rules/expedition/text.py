"""Effects, places and warbands in a player's words, for the odds, the chronicle and the screen."""

from collections import Counter
from collections.abc import Iterable

from game.rules.board import mid_sentence
from game.rules.expedition.paces import SHORT_CUT
from game.rules.expedition.places import TRAITS, Choice, Effect, Encounter, Site
from game.rules.expedition.position import Contact, First
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.text import signed

_FIRSTS: dict[First, str] = {
    "company": "The heroes saw them first.",
    "shadow": "The heroes were taken by surprise.",
    "both": "Each side saw the other coming.",
    "neither": "They blundered into each other.",
}
_NEAR = 8  # a hex is told by a place no further off than this


def place_words(place: str) -> str:
    """A place as it reads inside a sentence.

    >>> [place_words(name) for name in ("The First Hall", "West Gate", "Durin's Bridge", "Bree")]
    ['the First Hall', 'the West Gate', "Durin's Bridge", 'Bree']
    """
    first, _, rest = place.partition(" ")
    is_bare = first == "The" or first.endswith(("'s", "’s")) or not rest
    return mid_sentence(place) if is_bare else f"the {place}"


def in_sentence(name: str) -> str:
    """The name of a warband or a treasure as it reads inside a sentence.

    >>> [in_sentence(name) for name in ("An old chart", "The Watcher", "Mithril")]
    ['an old chart', 'the Watcher', 'Mithril']
    """
    return "a" + name[1:] if name.startswith(("A ", "An ")) else mid_sentence(name)


def effect_words(scenario: ExpeditionScenario, effect: Effect) -> str:
    """Such as "light +3, wounds heal"."""
    amounts = (
        ("light", effect.light), ("Endurance", effect.endurance), ("Hope", effect.hope),
        ("Shadow", effect.shadow), ("fatigue", effect.fatigue), ("Drums", effect.drums),
    )  # fmt: skip
    others = (
        (effect.heals, "wounds heal"),
        (effect.slows, "the next move is halved"),
        (effect.hastens, f"the next move goes {SHORT_CUT} further"),
        (effect.noise, "noise"),
        (effect.charts, "every fall and find is known"),
        (effect.survey, "every warband is seen"),
        (effect.decoy, f"a false noise at {place_words(effect.decoy)}"),
    )
    words = [f"{name} {signed(amount)}" for name, amount in amounts if amount]
    words += [phrase for has, phrase in others if has]
    if effect.treasure:
        treasure = scenario.treasures[effect.treasure]
        words.insert(0, f"{treasure.name} ({treasure.words})")
    if effect.uses_up:
        words.append(f"uses up {in_sentence(scenario.treasures[effect.uses_up].name)}")
    return ", ".join(words) or "no harm"


def encounter_words(scenario: ExpeditionScenario, encounter: Encounter | Choice) -> str:
    gain, loss = effect_words(scenario, encounter.gain), effect_words(scenario, encounter.loss)
    if encounter.skill is None:
        return gain
    success = f" for {gain};" if encounter.gain != Effect() else ";"
    return f"test {encounter.skill.capitalize()}{success} on a failure {loss}"


def site_effects(scenario: ExpeditionScenario, site: Site, search: Encounter | None) -> list[str]:
    """All that a place does, a sentence for each thing. `search` is what is known to be found there."""
    lines = [TRAITS[trait] for trait in site.traits]
    if site.enter:
        lines.append(f"On first entering: {encounter_words(scenario, site.enter)}.")
    if search:
        lines.append(f"Search: {encounter_words(scenario, search)}.")
    elif site.finds:
        lines.append(f"Search: unknown until it is seen. {site.rumour}".strip())
    if site.worth:
        lines.append(f"A search claims it, for {site.worth} of the {scenario.goal} needed.")
    if site.name == scenario.exit:
        lines.append("It is the way out.")
    return lines


def foes_words(scenario: ExpeditionScenario, foes: Iterable[str]) -> str:
    """Such as "Orc chieftain, 3 × Orc guard"."""
    counts = Counter(scenario.foes[kind].name for kind in foes)
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())


def meeting_words(scenario: ExpeditionScenario, contact: Contact) -> str:
    """Who is met, and who saw whom."""
    foes = foes_words(scenario, (foe for band in contact.bands for foe in band.foes))
    return f"{foes}. {_FIRSTS[contact.first]}"


def whereabouts(scenario: ExpeditionScenario, hex: Hex) -> str:
    """Such as "at the First Hall", or "near King's Road"."""
    for other, steps in sorted(scenario.ground.within(hex, _NEAR).items(), key=lambda pair: pair[1]):
        if site := scenario.site_at.get(other):
            return f"{'near' if steps else 'at'} {place_words(site.name)}"
    return f"at {scenario.board.name(hex)}"
