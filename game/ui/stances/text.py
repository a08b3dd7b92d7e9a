"""The labels, tips and summaries of the stance screen."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances import engagement, foe_abilities, hero_abilities, special_actions
from game.rules.stances import events as ev
from game.rules.stances.chronicle import PURCHASES, times
from game.rules.stances.fighters import Foe, Hero, Weapon
from game.rules.stances.position import STANCES, Fight, Phase
from game.rules.stances.scenario import StanceScenario
from game.rules.text import capital, counted, listed
from game.ui.play.dialogs import ScoreRow
from game.ui.stances.layout import Ring
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

CONTROLS = (
    ("Take a stance", "Drag a hero to a circle, or click a stance on the hero’s card"),
    ("Engage", "Drag one of yours onto an enemy, or click one and then the other"),
    ("Stand back", "Drag a foe to the outer circle"),
    ("Attack", "Enter rolls what the panel shows; or click a target, and again to roll"),
    ("Spend Hope or Hate", "D, for a die"),
    ("Next to act", "Tab"),
    ("All attack", "Ctrl+Enter"),
)
PHASES: dict[Phase, str] = {
    "company": "Company", "warband": "Foes", "volley": "Volley", "stances": "Stances", "engage": "Engagement",
    "heroes": "Heroes act", "foes": "Foes act", "knockback": "Knockback", "tend": "Healing",
}  # fmt: skip


class RingWords(NamedTuple):
    name: str
    summary: str
    tip: str


RINGS: dict[Ring, RingWords] = {
    "forward": RingWords(
        "Forward",
        "+1d to hit and to be hit",
        "+1d to attack, and +1d to close attacks on the hero. May Intimidate Foes.",
    ),
    "open": RingWords("Open", "sword or bow", "Attacks as normal, close or ranged. May Rally Comrades."),
    "defensive": RingWords(
        "Defensive",
        "−1d to be hit",
        "−1d to attack for each foe on the hero, and −1d to close attacks on the hero."
        " May Protect a Companion, or flee by a roll.",
    ),
    "rearward": RingWords(
        "Rearward",
        "",
        "Only shoots, and is only shot at. May Prepare a Shot, or flee freely. Needs two close heroes.",
    ),
    "back": RingWords(
        "Standing back", "", "Unengaged foes. One that stands back shoots at any hero, or may flee."
    ),
}
ICONS: dict[do.Icons, tuple[str, str]] = {
    "best": ("Best", "Success icons buy whatever does most harm, once the dice are seen."),
    "heavy": ("Heavy", "Heavy Blow: each icon adds Strength, or a foe’s level, to the damage."),
    "pierce": ("Pierce", "Pierce: icons raise the feat die to 10 if they can, for a piercing blow."),
    "fend": ("Fend", "Fend Off: each icon adds to the hero’s Parry for this round."),
    "thrust": ("Thrust", "Shield Thrust: one icon gives the foe −1d for this round."),
}


class Mark(NamedTuple):
    """A condition: its name, and the pip that shows it on the diagram."""

    name: str
    emblem: str
    colour: Colour


def lasting_conditions(fighter: Hero | Foe, is_wearied: bool = False) -> list[Mark]:
    """The conditions that a hero carries from one fight to the next. A foe is wearied only by a hero."""
    is_weary = fighter.is_weary if isinstance(fighter, Hero) else is_wearied
    conditions = (
        (fighter.wounds, Mark(times("Wounded", fighter.wounds), "drop", theme.RED)),
        (is_weary, Mark("Weary", "kneel", (120, 104, 70))),
        (isinstance(fighter, Hero) and fighter.is_miserable, Mark("Miserable", "eye", (96, 70, 140))),
    )
    return [mark for holds, mark in conditions if holds]


def marks(fight: Fight, id: str) -> Iterator[Mark]:
    fighter, footing, state = fight[id], fight.footing(id), fight.state
    is_hero = isinstance(fighter, Hero)
    is_rallied = is_hero and STANCES.index(footing.stance) < max(state.rally, state.next_rally)
    conditions = (
        *((True, mark) for mark in lasting_conditions(fighter, footing.is_weary)),
        (footing.held_by, Mark("Seized", "fist", theme.RED)),
        (footing.is_reeling, Mark("Gave ground", "boot", (120, 104, 70))),
        (footing.is_unseen, Mark("Wears the Ring", "rune", (150, 116, 30))),
        (is_hero and foe_abilities.is_afraid(fight, id), Mark("Afraid", "skull", (96, 70, 140))),
        (is_rallied, Mark("Rallied", "banner", theme.GREEN)),
        (footing.protected, Mark(f"Protected −{footing.protected}d", "shield", (60, 104, 160))),
        (footing.aim, Mark(f"Aiming +{footing.aim}d", "bow", theme.GREEN)),
        (footing.fended, Mark(f"Parry +{footing.fended}", "sword", (60, 104, 160))),
        (footing.is_thrust, Mark("Thrust −1d", "shield", (120, 104, 70))),
        (footing.is_distracted, Mark(f"Distracted −{hero_abilities.DISTRACTION}d", "sling", (120, 104, 70))),
        (not is_hero and hero_abilities.bars_the_way(fight, id), Mark("Barred −1d", "staff", (60, 104, 160))),
    )
    return (mark for holds, mark in conditions if holds and fighter.is_fighting)


def condition(fight: Fight, id: str) -> str:
    fate = fight[id].fate
    return ", ".join(mark.name for mark in marks(fight, id)) if fate == "fighting" else fate.capitalize()


def sheet(fighter: Hero | Foe) -> str:
    """All of a fighter's statistics, in a few lines."""
    weapons = ((fighter.weapon, fighter.rank), (fighter.bow, fighter.bow_rank))
    arms = [_weapon_line(weapon, rank) for weapon, rank in weapons if weapon]
    endurance = f"Endurance {fighter.endurance} of {fighter.max_endurance}"
    armour = f"Armour {fighter.protection}d"
    if isinstance(fighter, Foe):
        figures = f"Level {fighter.level} · Parry +{fighter.parry} · {armour}"
        points = f"{endurance} · Hate {fighter.hate} of {fighter.max_hate}"
        return "\n".join([figures, might(fighter), points, *arms, *abilities(fighter)])
    skills = (*(special.skill for special in special_actions.SPECIAL_ACTIONS.values()), "healing")
    lines = [
        f"Strength {fighter.strength} · Heart {fighter.heart} · Wits {fighter.wits}",
        f"{endurance}, Weary at {fighter.load}",
        f"Hope {fighter.hope} of {fighter.max_hope}, Miserable at {fighter.shadow}",
        f"Parry {fighter.parry} · {armour}",
    ]
    ranks = ", ".join(f"{skill.capitalize()} {getattr(fighter.skills, skill)}" for skill in skills)
    return "\n".join([*lines, *arms, ranks, *abilities(fighter)])


def might(foe: Foe) -> str:
    return f"Might {foe.might}: {counted(foe.might, 'attack')} a round; dies of {counted(foe.might, 'wound')}"


def abilities(fighter: Hero | Foe) -> list[str]:
    """A paragraph for each ability: its name and all that it does."""
    if isinstance(fighter, Foe):
        return [
            f"\n{ABILITY_NAMES[ability]}: {foe_abilities.WORDS[ability]}" for ability in fighter.abilities
        ]
    return [
        f"\n{ABILITY_NAMES[ability]}: {hero_abilities.WORDS[ability].text}" for ability in fighter.abilities
    ]


def gist(fighter: Hero | Foe) -> str:
    """What sets a fighter apart, in a few words for its card."""
    if isinstance(fighter, Hero):
        return " · ".join(hero_abilities.WORDS[ability].gist for ability in fighter.abilities)
    attacks = [counted(fighter.might, "attack")] if fighter.might > 1 else ["Shoots"] if fighter.bow else []
    return " · ".join([*attacks, *map(capital, fighter.abilities)])


def _weapon_line(weapon: Weapon, rank: int) -> str:
    return f"{capital(weapon.name)} {rank}d: Damage {weapon.damage}, Injury {weapon.injury}"


def label(fight: Fight, action: Action) -> str:
    """An action in a word or three, for a button."""
    match action:
        case do.Attack():
            shoot = "Fireball" if hero_abilities.is_fireball(fight, action) else "Shoot"
            return shoot if action.ranged else "Attack"
        case do.IntimidateFoes() | do.RallyComrades() | do.ProtectCompanion() | do.PrepareShot():
            special = special_actions.SPECIAL_ACTIONS[type(action)]
            return special.spell if special_actions.is_spell(fight, action) else special.name.split()[0]
        case do.TakeStance():
            return f"Go {RINGS[action.stance].name}"
        case do.EndPhase() if fight.state.phase == "engage":
            return "Pair them off" if engagement.free_heroes(fight) else "Place the rest"
        case do.EndPhase():
            return "Join battle" if fight.state.phase == "stances" else "Hold fire"
        case do.ChooseCompany() | do.ChooseWarband():
            return "Choose"
        case do.Terrify():
            return "Strike fear"
    return action.kind.replace("_", " ").capitalize()


def spending(fight: Fight, action: Action | None) -> str:
    """What a point of Hope or Hate would buy for an action."""
    if isinstance(action, do.FighterAction) and action.fighter in fight.state.foes:
        return "Spend 1 Hate: +1d"
    if isinstance(action, do.Attack) and hero_abilities.has(fight[action.fighter], "secret-fire"):
        return f"Lightning, for 1 Hope: +1d, +{hero_abilities.LIGHTNING_DAMAGE} Damage"
    return "Spend 1 Hope: +1d"


def verdict(event: ev.Rolled) -> str:
    """The result of a roll, in a word or two."""
    roll = event.roll
    match event:
        case ev.Pierced():
            return "The armour holds" if roll.is_success else "Wounded!"
        case ev.Attacked(bought=bought) if roll.is_success:
            return f"Hit, with {listed(PURCHASES[use] for use in dict.fromkeys(bought))}" if bought else "Hit"
        case ev.Attacked():
            return "Miss"
        case ev.Tended():
            return "Saved" if roll.is_success else "Too late"
    return _SUCCESSES.get(type(event), "Success") if roll.is_success else "Failed"


_SUCCESSES: dict[type[ev.Rolled], str] = {
    ev.Intimidated: "Intimidated",
    ev.Rallied: "Rallied",
    ev.Protected: "Protected",
    ev.ShotPrepared: "Shot prepared",
    ev.FlightTried: "Away",
}


def aims(scenario: StanceScenario) -> str:
    return (
        "A side with nobody still fighting is beaten. "
        f"If foes are left after round {scenario.rounds}, the heroes must fall back."
    )


def tallies(fight: Fight) -> list[ScoreRow]:
    heroes, foes = fight.state.heroes.values(), fight.state.foes.values()

    def row(label: str, *fates: str) -> ScoreRow:
        first, second = (str(sum(fighter.fate in fates for fighter in side)) for side in (heroes, foes))
        return ScoreRow(label, (first, second), "fighting" in fates)

    return [
        row("Dead or lost", "dead", "lost"),
        row("Down", "down", "dying"),
        row("Fled", "fled"),
        row("Still fighting", "fighting"),
    ]
