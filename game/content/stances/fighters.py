"""Builds heroes, foes and their gear by name: the stock ones, and those that a scenario adds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from game.content import cast
from game.content.errors import ContentError, ErrorCollector
from game.content.name_matching import choose, fold
from game.content.schema import FORMAT, decode_table, from_schema
from game.content.stances.schema import (
    ArmourSchema,
    FoeSchema,
    HeroSchema,
    Numbers,
    RosterSchema,
    ShieldSchema,
    WeaponSchema,
)
from game.rules.stances.fighters import Armour, Foe, Hero, Shield, Skills, Weapon
from game.rules.stances.scenario import MOST_FOES

T = TypeVar("T", HeroSchema, FoeSchema, WeaponSchema, ArmourSchema, ShieldSchema)


class Roster(NamedTuple):
    """Turns names into heroes, foes and gear. An unknown name is a ContentError."""

    form: RosterSchema

    def weapon(self, name: str) -> Weapon:
        return Weapon(**asdict(_named(name, self.form.weapons, "weapon")))

    def armour(self, name: str) -> Armour:
        return Armour(**asdict(_named(name, self.form.armour, "armour")))

    def shield(self, name: str) -> Shield:
        return Shield(**asdict(_named(name, self.form.shields, "shield")))

    def check(self, own: RosterSchema, errors: ErrorCollector) -> None:
        """Note what is wrong with the gear of each hero that a file adds, or whose weapons it replaces."""
        makers = {"weapon": self.weapon, "bow": self.weapon, "armour": self.armour, "helm": self.armour}
        for id, hero in self.form.heroes.items():
            for key, make in (makers | {"shield": self.shield}).items():
                name = getattr(hero, key)
                with errors.catch(
                    "roster", *(("heroes", id, key) if id in own.heroes else ("weapons", name))
                ):
                    made = make(name) if name or key == "weapon" else None
                    if isinstance(made, Weapon) and (made.kind == "bow") != (key == "bow"):
                        cure = 'Only `bow` takes one of kind "bow".'
                        raise ContentError(f"{hero.name} has a weapon in the wrong hand. {cure}")

    def company(self, names: Iterable[str]) -> tuple[Hero, ...]:
        """The heroes under a key `heroes`, less any whose gear `check` finds to be missing."""
        errors, ids, heroes = ErrorCollector(), set(), []
        for number, name in enumerate(names):
            with errors.catch("heroes", number):
                if (id := _id(name, self.form.heroes, "hero")) in ids:
                    raise ContentError(f"{self.form.heroes[id].name} is listed twice. Take one out.")
                ids.add(id)
                with suppress(ContentError):
                    heroes.append(self.hero(id))
        errors.raise_if_any()
        return tuple(heroes)

    def warband(self, name: str, numbers: Numbers) -> tuple[Foe, ...]:
        """The foes under a key `foes`."""
        errors = ErrorCollector()
        for kind in numbers:
            with errors.catch("foes", kind):
                _id(kind, self.form.foes, "foe")
        with errors.catch("foes"):
            if (count := sum(numbers.values())) > MOST_FOES:
                raise ContentError(f"{name} has {count} foes, and a fight holds {MOST_FOES}. Take some away.")
        errors.raise_if_any()
        return self.foes(Counter(numbers).elements())

    def hero(self, name: str) -> Hero:
        """A hero with full Endurance and Hope."""
        id = _id(name, self.form.heroes, "hero")
        schema = self.form.heroes[id]
        hero = from_schema(
            Hero,
            schema,
            id=id,
            emblem=schema.emblem or schema.culture,
            skills=Skills(**{str(skill): rank for skill, rank in schema.skills.items()}),
            weapon=self.weapon(schema.weapon),
            bow=self.weapon(schema.bow) if schema.bow else None,
            bow_rank=schema.bow_rank if schema.bow else 0,
            armour=self.armour(schema.armour) if schema.armour else None,
            helm=self.armour(schema.helm) if schema.helm else None,
            shield=self.shield(schema.shield) if schema.shield else None,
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


def roster(own: RosterSchema | None = None, format: int = FORMAT) -> Roster:
    """The cast and its gear as a scenario of some format knows them, with any that it adds or replaces."""
    added = asdict(own or RosterSchema())
    return Roster(RosterSchema(**{key: stock | added[key] for key, stock in asdict(_stock(format)).items()}))


@cache
def _stock(format: int) -> RosterSchema:
    tables = cast.gear_tables("stances")
    tables["heroes"] = {id: _hero_table(id, hero, tables["weapons"]) for id, hero in cast.heroes().items()}
    tables["foes"] = {id: _foe_table(id, monster) for id, monster in cast.monsters().items()}
    known = {heading: cast.as_in_format(format, "stances", heading, tables[heading]) for heading in tables}
    return decode_table(RosterSchema, known)


def _hero_table(id: str, hero: cast.Member, weapons: dict[str, cast.Table]) -> cast.Table:
    """A hero fights with the first of its hand weapons that counts on the diagram, and its first bow."""
    usable = [weapon for weapon in hero.weapons if weapon in weapons]
    hands = {"bow" if weapons[weapon]["kind"] == "bow" else "weapon": weapon for weapon in reversed(usable)}
    worn = {"armour": hero.armour, "helm": hero.helm, "shield": hero.shield}
    person = {"name": hero.name, "emblem": id, "culture": hero.people, "abilities": hero.abilities}
    return hero.figures["stances"] | person | hands | worn


def _foe_table(id: str, monster: cast.Member) -> cast.Table:
    table: cast.Table = monster.figures["stances"] | {"name": monster.name, "emblem": id}
    for key in (key for key in ("attack", "ranged") if key in table):
        attack = table[key] = dict(table[key])
        attack["name"] = cast.gear()["weapons"][attack.pop("weapon")].name
    return table | {"large": monster.is_large, "abilities": monster.abilities}


def _foe(kind: str, schema: FoeSchema) -> Foe:
    attack, ranged = schema.attack, schema.ranged
    return from_schema(
        Foe,
        schema,
        id=kind,
        kind=kind,
        max_endurance=schema.endurance,
        max_hate=schema.hate,
        protection=schema.armour,
        weapon=Weapon(attack.name, "other", attack.damage, attack.injury),
        rank=attack.rank,
        bow=Weapon(ranged.name, "bow", ranged.damage, ranged.injury) if ranged else None,
        bow_rank=ranged.rank if ranged else 0,
    )


def _named(name: str, table: Mapping[str, T], what: str) -> T:
    return table[_id(name, table, what)]


def _id(name: str, table: Mapping[str, T], what: str) -> str:
    """An author may write the id, or the name that the manual and the screen show."""
    if name in table:
        return name
    ids = {fold(entry.name): id for id, entry in table.items()} | {fold(id): id for id in table}
    return ids.get(fold(name)) or choose(name, table, what)
