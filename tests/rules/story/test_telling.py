import json

import pytest

from game.content.scenarios import load_scenario
from game.files import BadFile
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.culvert import CulvertBreached
from game.rules.battle.gates import GateBreached
from game.rules.battle.movement import Moved
from game.rules.battle.turn import EndPhase
from game.rules.battle.victory import score
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.rule_set import Concede, apply_events
from game.rules.skirmish import events as skirmish_events
from game.rules.skirmish.events.magic import BridgeBroken
from game.rules.story import StoryTold, epilogue_for, milestones
from game.rules.story_telling import with_story
from game.saves.format import SavedGame, decode, encode
from game.simulation import Series, report, summary
from tests.harness import Trial
from tests.rules.story.authoring import event, played, told, written


class Game:
    """A position to which a test applies events of its own choice."""

    def __init__(self, path):
        self.scenario = load_scenario(path)
        self.rules = rules_for(self.scenario)
        self.position = self.rules.opening(self.scenario)

    def tells(self, *events):
        return told(apply_events(self.position, with_story(self.rules.story_rules, self.position, events)))

    def path(self, *cells):
        return tuple(self.scenario.board.layout.hex(*cell) for cell in cells)


def test_falls_counts_namesakes_and_losses_count_worth(tmp_path):
    story = event("one", 'falls = "Orcs"') + event("two", 'falls = "Orcs"', "count = 2")
    game = Game(written(tmp_path, "battle", story + event("many", "losses = 13", 'side = "orcs"')))
    assert game.scenario.roster["orcs-1"].worth == 6
    assert game.tells(Destroyed(("spearmen-1", "spearmen-2", "spearmen-3"))) == []
    assert game.tells(Destroyed(("orcs-1",))) == ["one"]
    assert game.tells(Destroyed(("orcs-2",))) == ["two"]
    assert game.tells(Destroyed(("uruk-hai-1", "uruk-hai-2"))) == ["many"]


def test_conditions_choose_among_events_with_one_trigger(tmp_path):
    story = (
        event("led", 'falls = "Orcs"', 'alive = "Orc chieftain"')
        + event("leaderless", 'falls = "Orcs"', 'unless = "led"')
        + event("then", 'falls = "Orcs"', 'after = "leaderless"')
        + event("late", 'falls = "Orcs"', "from_turn = 5")
        + event("early", 'falls = "Uruk-hai"', "until_turn = 4")
    )
    path = written(tmp_path, "battle", story)
    assert Game(path).tells(Destroyed(("orcs-1", "uruk-hai-1"))) == ["led", "early"]
    game = Game(path)
    game.position.state.turn = 5
    assert game.tells(Destroyed(("leader-1", "orcs-1", "uruk-hai-1"))) == ["leaderless", "then", "late"]


def test_entering_is_coming_in_from_outside(tmp_path):
    story = event("wall", 'enters = "wall"') + event("him", 'enters = "The Gate"', 'who = "The castellan"')
    game = Game(written(tmp_path, "battle", story))

    def moves(id, *cells):
        return game.tells(Moved((id,), game.path(*cells), 1))

    assert moves("spearmen-2", (7, 6), (8, 6)) == []
    assert moves("leader-2", (8, 6), (8, 7)) == []
    assert moves("leader-2", (8, 7), (8, 6), (9, 6)) == ["wall", "him"]


@pytest.mark.parametrize("base", ["helms-deep", "mazarbul", "durins-bridge"])
def test_all_that_is_said_to_give_can_give(tmp_path, base):
    plain = Game(written(tmp_path, base))
    board, names = plain.scenario.board, plain.rules.story_rules.subjects(plain.scenario, "gives")
    ids = [str(number) for number in range(len(names))]
    story = "".join(event(id, f'gives = "{name}"') for id, name in zip(ids, names, strict=True))
    game = Game(written(tmp_path, base, story))
    hexes = {
        kind: [hex for hex in board.terrain if board.terrain[hex] == kind] for kind in ("culvert", "bridge")
    }
    if base == "helms-deep":
        unit = next(iter(game.position.state.units))
        events = [GateBreached(*side.between) for side in board.hexsides if side.kind == "gate"]
        events += (CulvertBreached(unit, hex, 1, 0, "-") for hex in hexes["culvert"])
    else:
        events = [*map(skirmish_events.DoorBroken, range(len(game.scenario.doorways)))]
        events += map(BridgeBroken, hexes["bridge"][:1])
    assert ids and sorted(game.tells(*events)) == sorted(ids)


def test_a_story_changes_no_play_and_has_its_lines_in_the_chronicle(tmp_path):
    plain = played(written(tmp_path, "battle"))
    story = event("men", "turn = 2", 'side = "men"') + event("orcs", 'arrives = "Orcs"', 'text = "More."')
    match = played(written(tmp_path, "battle", story))
    assert [tuple(one for one in step if not told([one])) for step in match.history] == plain.history
    assert match.position.state.told == ("orcs", "men")
    entries = match.chronicle("men")
    assert [entry for entry in entries if not entry.text.startswith("Title")] == plain.chronicle("men")
    where = {entry.text: index for index, entry in enumerate(entries)}
    assert entries[where["Title of men"] - 1].text == "Turn 2 · The Garrison"
    assert where["Turn 2 · The Besiegers"] < where["Title of orcs"] < where["Turn 2 · The Garrison"]
    assert entries[where["Title of orcs"]].detail == "More."
    arrival = next(one for one in milestones(plain) if one.kind == "arrives")
    assert (arrival.turn, arrival.name, arrival.side, arrival.is_named) == (2, "Orcs", "orcs", False)
    assert told(match.history[arrival.step]) == ["orcs"]


def test_an_order_that_tells_a_story_cannot_be_undone(tmp_path):
    path = written(tmp_path, "battle", event("out", 'enters = "wall"', 'side = "men"'))
    match = played(path, until=lambda match: match.position.state.told)
    assert [one.kind for one in match.history[-1]] == ["moved", "story"] and not match.undoable


def test_points_reinforcements_and_the_end(tmp_path):
    story = (
        event("gift", "turn = 2", 'points = { side = "men", amount = 7 }')
        + event("call", "turn = 3", 'reinforcements = "gate wardens"')
        + event("end", "turn = 5", 'ends = "men"')
        + '[[epilogues]]\ntitle = "Lost"\nwinner = "orcs"\n'
        + '[[epilogues]]\ntitle = "Unheard"\nuntold = ["call"]\n'
        + '[[epilogues]]\ntitle = "Mourned"\nfallen = ["The castellan"]\n'
        + '[[epilogues]]\ntitle = "Won"\ndegree = "decisive"\ntold = ["end"]\nalive = ["The castellan"]\n'
    )
    scenario = load_scenario(written(tmp_path, "battle", story))
    match = Match.begin(rules_for(scenario), scenario, 1)
    assert epilogue_for(match.position) is None
    conceded = match.copy()
    conceded.play(Concede("orcs"))
    assert epilogue_for(conceded.position).title == "Unheard"
    while not match.outcome:
        match.play(EndPhase())
    assert [(one.turn, one.name) for one in milestones(match) if one.kind == "arrives"][1:] == [
        (3, "Gate wardens")
    ]
    assert (score(match.position, "men").story, score(match.position, "orcs").story) == (7, 0)
    assert score(match.position, "men").total == 27
    assert (match.position.state.turn, match.outcome.winner, match.outcome.reason) == (
        5,
        "men",
        "Title of end.",
    )
    assert epilogue_for(match.position).title == "Won"


def test_a_figure_waits_for_its_story_event(tmp_path):
    match = played(
        written(tmp_path, "skirmish", event("call", "turn = 2", 'reinforcements = "Orc"')),
        until=lambda match: match.position.state.turn > 2,
    )
    came = [(one.turn, one.name) for one in milestones(match) if one.kind == "arrives"]
    assert came[:3] == [(2, "Orc 1"), (2, "Orc 2"), (2, "Orc 3")]


@pytest.mark.parametrize("base", ["battle", "skirmish", "second-hall", "long-dark"])
def test_a_game_that_its_story_ends_passes_the_harness(tmp_path, base):
    story = event("first", "turn = 1") + event("last", "turn = 2", 'ends = "draw"')
    trial = Trial(load_scenario(written(tmp_path, base, story)), 1, audit_every=10)
    counts = trial.run()
    assert (counts["story"], trial.match.outcome.degree) == (2, "draw")


def test_an_expeditions_secrets_are_told_to_one_side(tmp_path):
    plain = load_scenario(written(tmp_path, "long-dark"))
    story = "".join(event(f"in{n}", f'enters = "{site.name}"') for n, site in enumerate(plain.sites))
    story += event("scouts", 'arrives = "Goblin scouts"') + event("echo", "turn = 15", 'after = "scouts"')
    story += event("open", "turn = 2") + event("end", "turn = 16", 'ends = "draw"')
    trial = Trial(load_scenario(written(tmp_path, "long-dark", story)), 1, audit_every=3)
    trial.run()
    match = trial.match
    places = {id for id in match.position.state.told if id.startswith("in")}
    known = {"company": {"open", "end", *places}, "shadow": {"open", "end", "scouts", "echo"}}
    assert places
    for side, ids in known.items():
        assert set(match.view(side).state.told) == ids
        assert {id for step in match.history for id in told(match.events_seen_by(step, side))} == ids
        lines = {entry.text for entry in match.chronicle(side) if entry.text.startswith("Title")}
        assert lines == {match.outcome.reason, *(f"Title of {id}" for id in ids)}
    assert {one.kind for one in milestones(match)} >= {"enters", "arrives"}
    assert not {one.kind for one in milestones(match, "company", "shadow")} & {"enters", "arrives"}


def test_an_event_cannot_turn_on_the_secrets_of_both_sides(tmp_path):
    story = event("a", 'arrives = "Goblin scouts"') + event("b", 'enters = "Dimrill Gate"', 'after = "a"')
    with pytest.raises(BadFile, match="turns on a secret of each side"):
        load_scenario(written(tmp_path, "long-dark", story))


def test_simulate_counts_the_story_of_a_campaign_and_of_its_parts(tmp_path):
    written(tmp_path, "battle", event("over", "turn = 1", 'ends = "men"'))
    sides = "".join(f'[[sides]]\nid = "{id}"\nname = "{id}"\n' for id in ("orcs", "men"))
    parts = '[[parts]]\nscenario = "own.toml"\nstory = "Again."\n' * 2
    text = f'rules = "campaign"\ntitle = "Two"\nmap = "own.tmx"\n{sides}{parts}'
    text += '[[endings]]\ntitle = "End"\nwords = "Done."\n'
    (path := tmp_path / "two.toml").write_text(text + event("second", "turn = 2"), encoding="utf-8")
    scenario = load_scenario(path)
    games = [report(Series(scenario, ("random", "random"), save_to=tmp_path), 1)]
    assert summary(scenario, games, 0)["counts"]["story"] == 3
    saved = tmp_path / "two-1.json"
    assert decode(saved.read_text(encoding="utf-8"), saved).match.position.state.told == ("second",)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda file: file["history"][-1].append({"event": "story", "id": "z"}), "no story event 'z'"),
        (lambda file: file["history"][-1].append({"event": "story", "id": "a"}), "told twice"),
        (lambda file: file["history"][-1].append({"event": "story", "id": "b", "side": "men"}), "wrong side"),
        (
            lambda file: file["history"][-1].append({"event": "story", "id": "b", "hex": [99, 0, 0]}),
            "off the map",
        ),
        (lambda file: file["opening"].update(told=["b"]), "told before it began"),
        (lambda file: file["state"].update(told=["b"]), "does not lead to its present state"),
        (lambda file: file["scenario"]["story"][1].update(id="a"), "an id of their own"),
        (lambda file: file["scenario"]["story"][1].update(after="z"), "no story event called 'z'"),
        (lambda file: file["scenario"]["story"][1].update(ends="elves"), "no side called 'elves'"),
    ],
)
def test_a_save_with_an_impossible_story_is_refused(tmp_path, change, words):
    path = written(tmp_path, "battle", event("a", "turn = 1") + event("b", "turn = 8"))
    match = played(path, until=lambda match: match.position.state.told)
    text = encode(SavedGame(match)).decode()
    assert StoryTold("a") in decode(text, path).match.history[-1]
    change(file := json.loads(text))
    with pytest.raises(BadFile, match=words):
        decode(json.dumps(file), path)
