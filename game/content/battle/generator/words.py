"""Names a battle's places, and picks the lines of `story.toml` that are true of it."""

from collections.abc import Iterable, Iterator, Sequence
from string import Template
from typing import Any

from game.content.battle.generator.blueprint import Blueprint
from game.content.battle.generator.chance import Chance
from game.content.battle.generator.data_files import Table, folks, roles, tales
from game.content.battle.generator.forces import Counter
from game.content.battle.generator.plans import plan_name
from game.rules.board import mid_sentence
from game.rules.text import capital, listed

LOSSES_TOLD_AT = 60  # percent of the break point


def place_names(blueprint: Blueprint) -> dict[str, str]:
    """By role, in the defender's tongue. The role "place" is the stronghold or, in the field, the country."""
    recipe, folk = blueprint.recipe, folks()[blueprint.recipe.defender]
    chance = Chance("names", *recipe[:3])
    stems = chance.shuffled(folk.stems)
    names = {
        role: Template(chance.pick(roles()[role].names)).substitute(stem=stems[number % len(stems)])
        for number, role in enumerate(("country", *blueprint.site.features))
    }
    country, parts = names.pop("country"), folk.halls if recipe.kind == "hold" else folk.strongholds
    return {"place": country if recipe.kind == "field" else "".join(map(chance.pick, parts)), **names}


class Teller:
    """A line is left out if it uses a word that this battle lacks, or `needs` one."""

    def __init__(
        self, blueprint: Blueprint, names: dict[str, str], armies: Sequence[Sequence[Counter]]
    ) -> None:
        self._chance = Chance("story", *blueprint.recipe[:3])
        self._exact: dict[str, str | int] = {**names, **_facts(blueprint, armies)}
        prizes = [names[role] for role in blueprint.site.objectives]
        self._exact |= {f"prize{number}": name for number, name in enumerate(prizes, 1)}
        if heart := names.get("keep") or names.get("seat"):
            self._exact["heart"] = heart
        self._words = {key: mid_sentence(str(value)) for key, value in self._exact.items()}
        self._words["prizes"] = listed(map(mid_sentence, prizes))
        self._words |= {capital(key): capital(word) for key, word in self._words.items()}
        self._plan = tales().plans[plan_name(blueprint.recipe)]
        self._causes = folks()[blueprint.recipe.attacker].causes

    def head(self) -> Table:
        """The title, summary and briefing."""
        plan = self._filled(self._plan)
        lines = self._true([{"id": "cause", "text": self._causes}, *tales().briefing])
        cause, *rest = (line["text"] for line in lines)
        briefing = f"{cause} {plan['text']}\n\n{' '.join(rest)}"
        return {"title": plan["title"], "summary": plan["summary"], "briefing": briefing}

    def orders(self) -> list[str]:
        return [line["text"] for line in self._true(tales().orders)]

    def story(self) -> list[Table]:
        return list(self._true(tales().story))

    def epilogues(self, story: list[Table]) -> list[Table]:
        ids = {entry["id"] for entry in story}
        endings = (
            line
            for line in tales().epilogues
            if ids.issuperset(line.get("told", []) + line.get("untold", []))
        )
        return list(self._true(endings))

    def _true(self, lines: Iterable[Table]) -> Iterator[Table]:
        """Of the lines with one id, the first that is true."""
        told = set()
        for line in lines:
            if line.get("id") not in told and all(word in self._words for word in line.get("needs", ())):
                try:
                    yield self._filled(line)
                except KeyError:
                    continue
                told.add(line.get("id", ""))

    def _filled(self, line: Table) -> Table:
        def filled(key: str, value: Any) -> Any:
            if key in ("text", "title") and isinstance(value, list):
                value = self._chance.pick(value)
            if isinstance(value, list):
                return [filled(key, item) for item in value]
            if isinstance(value, str) and key not in ("text", "title", "summary") and value.startswith("$"):
                return self._exact[value[1:]]
            return Template(value).substitute(self._words) if isinstance(value, str) else value

        return {key: filled(key, value) for key, value in line.items() if key != "needs"}


def break_point(counters: Sequence[Counter], is_attacker: bool) -> int:
    return sum(unit.worth for _, unit in counters) * (80 if is_attacker else 95) // 100


def _facts(blueprint: Blueprint, armies: Sequence[Sequence[Counter]]) -> dict[str, str | int]:
    """The words that lines may use, besides the names of places. Those that do not apply are missing."""
    recipe, site = blueprint.recipe, blueprint.site
    facts: dict[str, str | int] = {
        recipe.kind: True,
        "walls": bool(site.gates),
        "quarter": site.quarter,
        "turns": blueprint.turns,
        "last_turn_but_one": blueprint.turns - 1,
        "night": blueprint.nightfall == 1,
        "nightfall": blueprint.nightfall * (blueprint.nightfall > 1),
        "dawn": blueprint.dawn,
    }
    for side, id, counters in zip(("attacker", "defender"), recipe[-2:], armies, strict=True):
        folk = folks()[id]
        facts |= {side: id, f"{side}_chief": counters[0].unit.name}
        facts[f"{side}_losses"] = break_point(counters, side == "attacker") * LOSSES_TOLD_AT // 100
        facts |= {f"{side}_{key}": word for key, word in folk.words.items()}
    attackers = [unit for _, unit in armies[0]]
    if any(counter.is_late for counter in armies[0]):
        facts["second_wave"] = blueprint.second_wave
    if late := next((counter.force for counter in armies[1] if counter.is_late), None):
        facts |= {"relief": late["name"], "relief_from": late["turn"], "relief_by": late["latest"]}
        facts["relief_road"] = len(site.around[blueprint.relief_entry]) < 6
    facts["cunning"] = folks()[recipe.attacker].cunning
    facts["blasting_fire"] = any(unit.has_blasting_fire for unit in attackers)
    facts["catapults"] = any("catapult" in unit.abilities for unit in attackers)
    facts["siege_tower"] = any("siege-tower" in unit.abilities for unit in attackers)
    return {key: fact for key, fact in facts.items() if fact}
