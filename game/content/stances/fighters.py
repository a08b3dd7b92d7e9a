"""Heroes, foes and their gear: the stock ones, and those that a file adds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector
from game.content.name_matching import fold
from game.content.schema import Schema, Text, choose, fill, read_toml
from game.files import ASSETS
from game.rules.stances.fighters import (
    MOST_RANK,
    Ability,
    Armour,
    Culture,
    Foe,
    Hero,
    Shield,
    Skill,
    Skills,
    Weapon,
    WeaponKind,
)
from game.rules.stances.scenario import MOST_FOES

Attribute = Annotated[int, Meta(ge=2, le=7)]
Rank = Annotated[int, Meta(ge=0, le=MOST_RANK)]
Small = Annotated[int, Meta(ge=0, le=30)]
Score = Annotated[int, Meta(ge=1, le=30)]
Numbers = dict[str, Annotated[int, Meta(ge=1, le=MOST_FOES)]]


class WeaponSchema(Schema, kw_only=True):
    name: Text
    kind: WeaponKind = "other"
    damage: Score
    injury: Score
    load: Small = 0


class ArmourSchema(Schema, kw_only=True):
    name: Text
    dice: Rank
    load: Small = 0


class ShieldSchema(Schema, kw_only=True):
    name: Text
    parry: Rank
    load: Small = 0


class HeroSchema(Schema, kw_only=True):
    name: Text
    culture: Culture = "man"
    emblem: str = ""
    strength: Attribute
    heart: Attribute
    wits: Attribute
    skills: dict[Skill, Rank] = field(default_factory=dict)
    weapon: str
    rank: Rank = 3
    bow: str = ""
    bow_rank: Rank = 3
    armour: str = ""
    helm: str = ""
    shield: str = ""


class AttackSchema(Schema, kw_only=True):
    name: Text
    rank: Rank
    damage: Score
    injury: Score


class FoeSchema(Schema, kw_only=True):
    name: Text
    emblem: str = "orc"
    level: Score
    endurance: Annotated[int, Meta(ge=1, le=500)]
    might: Annotated[int, Meta(ge=1, le=3)] = 1
    hate: Small
    parry: Small = 0
    armour: Rank = 0
    attack: AttackSchema
    ranged: AttackSchema | None = None
    large: bool = False
    abilities: tuple[Ability, ...] = ()


T = TypeVar("T", HeroSchema, FoeSchema, WeaponSchema, ArmourSchema, ShieldSchema)


class RosterSchema(Schema, kw_only=True):
    """The tables with which a file adds to the stock heroes, foes and gear."""

    heroes: dict[Text, HeroSchema] = field(default_factory=dict)
    foes: dict[Text, FoeSchema] = field(default_factory=dict)
    weapons: dict[Text, WeaponSchema] = field(default_factory=dict)
    armour: dict[Text, ArmourSchema] = field(default_factory=dict)
    shields: dict[Text, ShieldSchema] = field(default_factory=dict)


class Roster(NamedTuple):
    """Turns names into heroes, foes and gear. An unknown name is a ContentError."""

    form: RosterSchema

    def weapon(self, name: str) -> Weapon:
        return Weapon(**asdict(_named(name, self.form.weapons, "weapon")))

    def armour(self, name: str) -> Armour:
        return Armour(**asdict(_named(name, self.form.armour, "armour")))

    def shield(self, name: str) -> Shield:
        return Shield(**asdict(_named(name, self.form.shields, "shield")))

    def check(self, own: RosterSchema, slips: ErrorCollector) -> None:
        """Note what is wrong with the gear of each hero that a file adds, or whose weapons it replaces."""
        makers = {"weapon": self.weapon, "bow": self.weapon, "armour": self.armour, "helm": self.armour}
        for id, form in self.form.heroes.items():
            for key, make in (makers | {"shield": self.shield}).items():
                name = getattr(form, key)
                with slips.at("roster", *(("heroes", id, key) if id in own.heroes else ("weapons", name))):
                    made = make(name) if name or key == "weapon" else None
                    if isinstance(made, Weapon) and (made.kind == "bow") != (key == "bow"):
                        raise ContentError(
                            f'{form.name} has a weapon in the wrong hand. Only `bow` takes one of kind "bow".'
                        )

    def company(self, names: Iterable[str]) -> tuple[Hero, ...]:
        """The heroes under a key `heroes`, less any whose gear `check` finds to be missing."""
        slips, ids, heroes = ErrorCollector(), set(), []
        for number, name in enumerate(names):
            with slips.at("heroes", number):
                if (id := _id(name, self.form.heroes, "hero")) in ids:
                    raise ContentError(f"{self.form.heroes[id].name} is listed twice. Take one out.")
                ids.add(id)
                with suppress(ContentError):
                    heroes.append(self.hero(id))
        slips.settle()
        return tuple(heroes)

    def warband(self, name: str, numbers: Numbers) -> tuple[Foe, ...]:
        """The foes under a key `foes`."""
        slips = ErrorCollector()
        for kind in numbers:
            with slips.at("foes", kind):
                _id(kind, self.form.foes, "foe")
        with slips.at("foes"):
            if (count := sum(numbers.values())) > MOST_FOES:
                raise ContentError(f"{name} has {count} foes, and a fight holds {MOST_FOES}. Take some away.")
        slips.settle()
        return self.foes(Counter(numbers).elements())

    def hero(self, name: str) -> Hero:
        """A hero with full Endurance and Hope."""
        id = _id(name, self.form.heroes, "hero")
        form = self.form.heroes[id]
        hero = Hero(
            id=id,
            name=form.name,
            emblem=form.emblem or form.culture,
            culture=form.culture,
            strength=form.strength,
            heart=form.heart,
            wits=form.wits,
            skills=Skills(**{str(skill): rank for skill, rank in form.skills.items()}),
            weapon=self.weapon(form.weapon),
            rank=form.rank,
            bow=self.weapon(form.bow) if form.bow else None,
            bow_rank=form.bow_rank if form.bow else 0,
            armour=self.armour(form.armour) if form.armour else None,
            helm=self.armour(form.helm) if form.helm else None,
            shield=self.shield(form.shield) if form.shield else None,
            endurance=0,
            hope=0,
        )
        return replace(hero, endurance=hero.max_endurance, hope=hero.max_hope)

    def foes(self, names: Iterable[str]) -> tuple[Foe, ...]:
        """One foe for each name. Several of a kind are numbered."""
        kinds = [_id(name, self.form.foes, "foe") for name in names]
        foes = []
        for kind, count in Counter(kinds).items():
            foe = _foe(kind, self.form.foes[kind])
            numbered = (replace(foe, id=f"{kind}-{n}", name=f"{foe.name} {n}") for n in range(1, count + 1))
            foes += [foe] if count == 1 else list(numbered)
        return tuple(foes)


@cache
def _stock() -> RosterSchema:
    people = {name: read_toml(ASSETS / f"{name}.toml") for name in ("heroes", "foes")}
    return fill(RosterSchema, people | read_toml(ASSETS / "war-gear.toml"))


def roster(own: RosterSchema | None = None) -> Roster:
    """The stock heroes, foes and gear, with any that a file adds or replaces."""
    added = asdict(own or RosterSchema())
    return Roster(RosterSchema(**{key: stock | added[key] for key, stock in asdict(_stock()).items()}))


def _foe(kind: str, form: FoeSchema) -> Foe:
    attack, ranged = form.attack, form.ranged
    return Foe(
        id=kind,
        kind=kind,
        name=form.name,
        emblem=form.emblem,
        level=form.level,
        endurance=form.endurance,
        max_endurance=form.endurance,
        might=form.might,
        hate=form.hate,
        max_hate=form.hate,
        parry=form.parry,
        protection=form.armour,
        weapon=Weapon(attack.name, "other", attack.damage, attack.injury),
        rank=attack.rank,
        bow=Weapon(ranged.name, "bow", ranged.damage, ranged.injury) if ranged else None,
        bow_rank=ranged.rank if ranged else 0,
        is_large=form.large,
        abilities=form.abilities,
    )


def _named(name: str, table: Mapping[str, T], what: str) -> T:
    return table[_id(name, table, what)]


def _id(name: str, table: Mapping[str, T], what: str) -> str:
    """An author may write the id, or the name that the manual and the screen show."""
    if name in table:
        return name
    ids = {fold(it.name): id for id, it in table.items()} | {fold(id): id for id in table}
    return ids.get(fold(name)) or choose(name, table, what)
