"""What a design comes to on the field: a line of figures, and the card of one that is ready-made."""

from msgspec.structs import replace
from pygame import FRect

from game.content.manual_tables import notes
from game.rules.cast_abilities import ABILITY_NAMES, CastAbility
from game.rules.hexes import Hex
from game.rules.skirmish import abilities
from game.rules.skirmish.figure_design import Armoury, Design, build_figure
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import kit_modifiers
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.spells import SPELLS
from game.rules.text import capital, signed
from game.ui.skirmish import tokens
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.theme import BODY, SMALL, STRONG, TITLE

_PORTRAIT = 96
_LABEL = 90


def figure_of(design: Design, armoury: Armoury, side: str = "") -> Figure:
    """Gear that the armoury lacks is left off."""
    known = replace(
        design,
        weapons=tuple(id for id in design.weapons if id in armoury.weapons),
        armour=design.armour if design.armour in armoury.protections else "",
        shield=design.shield if design.shield in armoury.protections else "",
    )
    return build_figure(known, armoury, "", side, Hex(0, 0))


def adj_dx(figure: Figure, armoury: Armoury) -> int:
    return figure.dx + sum(amount for _, amount, _ in kit_modifiers(armoury, figure))


def scores(figure: Figure, armoury: Armoury) -> str:
    return f"ST {figure.st} · adjDX {adj_dx(figure, armoury)} · MA {figure.ma}"


def ability_words(ability: CastAbility) -> str:
    return f"{ABILITY_NAMES[ability]}. {abilities.TEXTS[ability]}"


def dx_words(figure: Figure, armoury: Armoury) -> str:
    """Such as "DX 12, mail −3", or nothing if its DX is unchanged."""
    changes = [f"{name.lower()} {signed(amount)}" for name, amount, _ in kit_modifiers(armoury, figure)]
    return ", ".join((f"DX {figure.dx}", *changes)) if changes else ""


def draw_card(canvas: Canvas, rect: FRect, scenario: SkirmishScenario, design: Design, side: str) -> None:
    armoury = scenario.armoury
    figure, x = figure_of(design, armoury, side), rect.x + _PORTRAIT + 24
    middle = rect.x + _PORTRAIT / 2 + 4, rect.y + _PORTRAIT / 2 + 4
    canvas.blit(tokens.token(scenario, figure, canvas.px(_PORTRAIT)), middle)
    canvas.text(design.name, (x, rect.y + 22), TITLE, width=rect.right - x)
    canvas.text(
        f"{scores(figure, armoury)} · IQ {figure.iq}",
        (x, rect.y + 54),
        STRONG._replace(size=16).in_(theme.GOLD),
    )
    canvas.text(dx_words(figure, armoury), (x, rect.y + 78), SMALL, width=rect.right - x)
    y = rect.y + _PORTRAIT + 22
    for label, words in _facts(design, armoury):
        if words:
            canvas.text(label, (rect.x, y + 9), SMALL)
            y = canvas.paragraph(words, (rect.x + _LABEL, y), BODY, rect.w - _LABEL) + 8


def _facts(design: Design, armoury: Armoury) -> list[tuple[str, str]]:
    weapons = (armoury.weapons[id] for id in design.weapons)
    worn = [armoury.protections[id] for id in (design.armour, design.shield) if id]
    stops = [f"{kind.name} (stops {kind.stops})" for kind in worn]
    nature = notes(
        (design.is_large, "large"),
        (design.is_aquatic, "never leaves the water"),
        (design.is_fireproof, "unharmed by fire"),
        (design.sees_in_dark, "sees in the dark"),
        (design.light, f"lights {design.light} hexes"),
    )
    return [
        ("Weapons", capital(", ".join(f"{weapon.name} ({weapon.damage})" for weapon in weapons) or "none")),
        (
            "Protection",
            capital(", ".join(stops + [f"hide (stops {design.hide})"] * bool(design.hide)) or "none"),
        ),
        *(("Ability", ability_words(id)) for id in design.abilities),
        ("Nature", nature and capital(nature)),
        ("Spells", ", ".join(SPELLS[id].name for id in design.spells)),
    ]
