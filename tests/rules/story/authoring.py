"""Scenarios for the story's tests: a template or a bundled file, with some TOML in place of its own story."""

import re
import shutil
from string import Template

from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.files import ASSETS, MAPS
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.story import StoryTold


def event(id, *lines):
    return "\n".join(["", "[[story]]", f'id = "{id}"', f'title = "Title of {id}"', *lines, ""])


def written(folder, base, added="", **changes):
    """`base` is "battle" or "skirmish" for a template, or an id. `changes` are pairs of old and new text."""
    if (template := ASSETS / "templates" / f"{base}.toml").exists():
        text = Template(template.read_text(encoding="utf-8")).substitute(id="own", title='"Own"')
        shutil.copy(template.with_suffix(".tmx"), folder / "own.tmx")
        for name in ("terrain.tsx", "terrain.png"):
            shutil.copy(MAPS / name, folder)
    else:
        text = (MAPS / f"{base}.toml").read_text(encoding="utf-8")
    text = re.split(r"^\[\[story\]\]", text, maxsplit=1, flags=re.MULTILINE)[0]
    for old, new in changes.values():
        assert old in text
        text = text.replace(old, new, 1)
    (path := folder / "own.toml").write_text(text + added, encoding="utf-8")
    return path


def played(path, seed=1, level="random", until=lambda match: False):
    scenario = load_scenario(path)
    match, player = Match.begin(rules_for(scenario), scenario, seed), computer(level, seed)
    while not match.outcome and not until(match):
        match.play(player.choose(match.view()))
    return match


def told(events):
    return [part.id for event in events for part in event.parts() if isinstance(part, StoryTold)]
