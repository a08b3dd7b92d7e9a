"""Play by file, between two players' folders."""

import base64
import json
import shutil

import pygame
import pytest
from msgspec.structs import replace

from game import api
from game.files import BadFile, read_text
from game.rules.expedition.events import Secret
from game.saves import play_by_file, save_folder
from game.saves.format import SavedGame, encode, new_game, plain_text, read_game
from game.saves.sealing import seal
from game.ui.menus.received_file import OpponentMovesReplay, ReceivedFileScreen
from game.ui.play.minimap_dots import public_dots
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
CAPTAIN = api.computer("captain", 3)


class Person(Desk):
    """Someone with a computer of their own, who takes the captain's advice."""

    def __init__(self, home, monkeypatch):
        self.home, self._monkeypatch = home, monkeypatch
        self.sit()
        super().__init__()

    def sit(self):
        self._monkeypatch.setenv("DEEPING_HOME", str(self.home))

    def begin(self, scenario, match=None):
        self.sit()
        self.app.play(SavedGame(match or api.new_game(scenario, 3), players=("human", "elsewhere")))
        self.settle()

    def drop(self, path):
        self.sit()
        self.send(pygame.DROPFILE, file=str(shutil.copy(path, self.home.parent)))
        self.frame()

    def accept(self, path):
        self.drop(path)
        self.key("return")
        self.click("To the game")

    def play_on(self, joining="Play it"):
        """Until the game must be sent. Returns the file."""
        while not (self.dialog or "").startswith("Send"):
            if self.dialog:
                self.click(joining if joining in self.buttons else "Go on")
            elif self.screen.session.can_act:
                self.screen.session.play(CAPTAIN.choose(self.screen.session.view))
            self.app.update(100)
            if self.dialog:
                self.frame()
        return self.app.dialogs[-1].path

    def _is_waiting(self):
        session = getattr(self.screen, "session", None)
        return super()._is_waiting() or (session.is_waiting and session.playback.is_idle)


@pytest.fixture
def pair(tmp_path, monkeypatch):
    return Person(tmp_path / "west", monkeypatch), Person(tmp_path / "east", monkeypatch)


def test_an_exchange_shows_each_only_what_their_side_witnessed(pair):
    sender, opener = pair
    sender.begin("long-dark")
    seen = 0
    for number in range(1, 5):
        path = sender.play_on()
        whole = sender.screen.session.root_match
        side = whole.decision.side
        assert path.parent == sender.home / "to-send"
        assert path.name.endswith(f"-00{number}-for-{save_folder.slug(whole.scenario.side(side).name)}.json")
        sender.click("Done")
        assert {"Hint", "Undo"}.isdisjoint(sender.buttons)
        assert sender.screen.session.viewer != side

        opener.drop(path)
        assert isinstance(opener.screen, ReceivedFileScreen)
        opener.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        replay_player, played = opener.screen.replay_player, []
        assert replay_player.frame.played == seen
        while isinstance(opener.screen, OpponentMovesReplay):
            session = replay_player.game_screen.session
            assert (session.playback.position.state.horde is None) == (side == whole.scenario.company)
            assert (session.playback.position.state.party is None) == (side == whole.scenario.shadow)
            played.append(replay_player.frame.played)
            opener.app.update(0.2)
        visible_steps = [
            n for n, step in enumerate(whole.history, 1) if n > seen and whole.events_seen_by(step, side)
        ]
        assert sorted({*played} - {seen}) == visible_steps

        opener.settle()
        session = opener.screen.session
        assert (session.can_act, session.viewer) == (True, side)
        events = [event for step in whole.history for event in step]
        known = [event for event in events if not isinstance(event, Secret) or event.side == side]
        assert len(known) < len(events)
        assert session.chronicle() == whole.rules.chronicle(whole.scenario, known)
        seen = len(whole.history)
        sender, opener = opener, sender


def test_the_openers_screens_are_the_same_whatever_the_senders_secret(pair, tmp_path):
    """The Company's first hex is its secret: two that make the same noise look alike to the Shadow."""
    opening = api.new_game("long-dark", 2)
    view, by_news = opening.view(), {}
    for action in view.actions("company"):
        match = opening.copy()
        match.play(action)
        if match.decision.side != view.side:
            news = repr(match.events_seen_by(match.history[0], match.decision.side))
            by_news.setdefault(news, {})[match.position.party.hex] = match
    twins = [*max(by_news.values(), key=len).values()]
    one, other = twins[0], twins[-1]
    assert one.position.state.party.hex != other.position.state.party.hex
    pictures = []
    for match in (one, other):
        pair[0].begin("", match)
        opener = Person(tmp_path / f"home{len(pictures)}", pair[1]._monkeypatch)
        opener.drop(pair[0].play_on())
        pictures.append([])
        for name in ("I play the Shadow", "End", "To the game"):
            opener.press(opener.where(name))
            opener.frame(0)
            pictures[-1].append(pygame.image.tobytes(opener.surface, "RGB"))
    assert pictures[0] == pictures[1]


def test_the_sender_is_warned_off_their_own_file(pair):
    sender, _ = pair
    sender.begin("long-dark")
    path, company = sender.play_on(), sender.screen.session.viewer
    assert public_dots(read_game(path))[1] == []
    sender.drop(path)
    assert "You sent this file yourself" in sender.screen.warning
    sender.click("I play the Shadow")
    assert (sender.dialog, type(sender.screen)) == ("Is it yours?", ReceivedFileScreen)
    sender.key("escape")
    sender.key("return")
    assert (sender.screen.session.viewer, sender.play_on()) == (company, path)


def test_a_file_that_has_been_answered_says_so_and_continue_goes_on_waiting(pair):
    sender, opener = pair
    sender.begin("deeping-wall")
    opener.accept(first := sender.play_on())
    answer = opener.play_on()
    opener.drop(first)
    assert "answered this file already" in opener.screen.warning
    opener.click("Back", "Continue")
    assert opener.play_on() == answer


def test_a_stand_in_lets_the_other_play_a_whole_fight_without_a_file(pair):
    match = api.new_game("long-dark", 3)
    while not match.position.inner:
        match.play(CAPTAIN.choose(match.view()))
    sender, opener = pair
    sender.begin("", match)
    path = sender.play_on("Leave it to the computer")
    assert read_game(path).post.stand_ins
    opener.accept(path)
    answer = read_game(opener.play_on())
    assert (answer.match.position.inner, answer.post.stand_ins) == (None, ())


def test_a_stand_in_outside_any_fight_lasts_for_the_turn(pair):
    sender, opener = pair
    sender.begin("second-hall")
    path = sender.play_on()
    turn = sender.match.position.state.turn
    sender.click("Let the captain play my side for the rest of this turn")
    opener.accept(path)
    answer = read_game(opener.play_on())
    assert (answer.match.position.state.turn, answer.post.stand_ins) == (turn + 1, ())


def test_the_ending_is_sent_once_and_needs_no_answer(pair):
    sender, opener = pair
    sender.begin("long-dark")
    sender.click("Menu", "Concede", "Concede")
    opener.accept(sender.play_on())
    assert [dialog.title[:7] for dialog in opener.app.dialogs] == ["Victory"]


def test_the_picker_seats_one_person_here_for_one_elsewhere():
    desk = Desk()
    desk.click("New game")
    first, second = (side.name for side in desk.screen.list.chosen.scenario.sides)
    desk.click(f"{second}: By file")
    assert desk.screen.sides.players == ["human", "elsewhere"]
    desk.click(f"{first}: By file")
    assert desk.screen.sides.players == ["elsewhere", "human"]


def test_the_menu_sends_a_side_away_and_warns_before_taking_it_back(pair):
    desk, match = pair[1], api.new_game("deeping-wall", 3)
    while match.position.state.turn < 2:
        match.play(CAPTAIN.choose(match.view()))
    side = match.scenario.side(match.decision.side)
    desk.app.play(SavedGame(match))
    desk.settle()
    desk.click("Menu", f"{side.name}: By file", "Resume")
    assert 0 < read_game(desk.play_on()).post.seen < len(match.history)
    desk.click("Done", "Menu", f"{side.name}: Person")
    assert desk.dialog == "Take their side?"
    desk.click("Take it", "Resume")
    assert b'"post"' not in encode(desk.screen.session.game)


def test_a_file_name_is_safe_whatever_the_scenario_calls_things():
    scenario = api.new_game("deeping-wall").scenario
    sides = tuple(replace(side, name="../CON: Ñ*") for side in scenario.sides)
    game = new_game(replace(scenario, title="..\\a/b", sides=sides), 1, ("human", "elsewhere"))
    assert play_by_file.send(game) == play_by_file.outbox() / f"a-b-{game.id[:4]}-001-for-con.json"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["elsewhere"] * 2}, "nobody could play"),
        ({"post": {"is_sent": True}}, "needs a `number`"),
    ],
)
def test_an_impossible_file_is_refused(tmp_path, change, cause):
    file = json.loads(encode(SavedGame(api.new_game("deeping-wall"))))
    (path := tmp_path / "bad.json").write_text(json.dumps(file | change), encoding="utf-8")
    with pytest.raises(BadFile, match=cause):
        read_game(path)


def test_neither_a_sent_file_nor_the_saves_of_a_game_by_file_can_be_read_by_eye(pair):
    sender, opener = pair
    sender.begin("long-dark")
    opener.accept(sent := sender.play_on())
    files = [sent, *(opener.home / "saves").iterdir(), *(sender.home / "saves").iterdir()]
    assert len(files) > 2
    for path in files:
        file = json.loads(path.read_bytes())
        assert file.keys() == {"format", "rules", "about", "sealed"}
        packed = base64.b64decode(file["sealed"])
        assert b"party" not in packed and b"seed" not in packed
        assert read_game(path).match.position.state.party.hex


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda sealed: sealed[:400], "cut short"),
        (lambda sealed: sealed[:100] + sealed[104:], "changed"),
        (lambda sealed: "é", "ASCII"),
        (lambda sealed: seal(bytes(50_000_001)), "more than 50,000,000 bytes"),
        (lambda sealed: seal(b"[]"), "not a whole Deeping save"),
    ],
)
def test_a_sealed_file_that_has_been_damaged_is_refused(change, cause):
    path = play_by_file.send(SavedGame(api.new_game("deeping-wall"), players=("human", "elsewhere")))
    file = json.loads(path.read_bytes())
    path.write_text(json.dumps(file | {"sealed": change(file["sealed"])}), encoding="utf-8")
    with pytest.raises(BadFile, match=cause):
        read_game(path)


def test_the_dice_of_a_turn_belong_to_the_computer_that_plays_it(pair, tmp_path, monkeypatch):
    sender, opener = pair
    match = api.new_game("helms-deep", 3)
    while match.position.state.turn < 5 or match.decision.side != match.scenario.sides[1].id:
        match.play(api.computer("random", 3).choose(match.view()))
    sender.begin("", match)
    sent = sender.play_on()

    def answer(person):
        person.drop(sent)
        person.press(person.where("I play " + match.scenario.sides[1].name))
        person.app.play(person.screen.game)
        return read_game(person.play_on()).match.history

    first = answer(opener)
    assert first == answer(opener)
    # Other dice can fall the same way by chance, but not on a dozen computers.
    assert any(answer(Person(tmp_path / f"spy{number}", monkeypatch)) != first for number in range(12))
    key = json.loads((opener.home / "dice-key.json").read_bytes())["key"]
    assert not any(key in plain_text(read_text(path), path) for path in opener.home.glob("*/*.json"))


def test_a_game_begun_afresh_has_files_of_its_own(pair):
    sender, opener = pair
    sender.begin("deeping-wall")
    opener.accept(first := sender.play_on())
    opener.play_on()
    sender.sit()
    sender.click("Done")
    sender.key("ctrl+r")
    sender.click("Begin afresh")
    opener.drop(second := sender.play_on())
    assert first != second and first.exists()
    assert "answered" not in opener.screen.warning
