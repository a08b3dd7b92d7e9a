import pytest

from game.content.scenarios import load_scenario, read_scenario
from game.content.warnings import warnings_for
from game.files import BadFile
from tests.rules.story.authoring import event, written


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").splitlines()
    return max(number for number, line in enumerate(lines, 1) if line == text)


@pytest.mark.parametrize(
    ("base", "lines", "words"),
    [
        ("battle", ['falls = "The castelan"'], "Did you mean 'The castellan'?"),
        ("battle", ['enters = "The Hal"'], "Did you mean 'The Hall'?"),
        ("battle", ['gives = "The Hall"'], "no gate, door, culvert or bridge on the map called 'The Hall'"),
        ("battle", ['taken = "The Towr"'], "Did you mean 'The Tower'?"),
        ("battle", ["losses = 3", 'side = "orc"'], "Did you mean 'orcs'?"),
        ("battle", ["losses = 3"], "does not say whose"),
        ("battle", ["turn = 2", 'after = "frist"'], "no story event called 'frist'"),
        ("battle", ["turn = 2", 'after = "first"'], "cannot come after itself"),
        ("battle", ["turn = 2", 'alive = "Nobody"'], "no piece called 'Nobody'"),
        ("battle", ["turn = 2", 'reinforcements = "Orks"'], "Did you mean 'Orcs'?"),
        ("battle", ["turn = 2", 'points = { side = "man", amount = 1 }'], "no side called 'man'"),
        ("battle", ["turn = 2", 'ends = "drawn"'], "Did you mean 'draw'?"),
        ("battle", ["turn = 2", 'falls = "Orcs"'], "are both triggers"),
        ("battle", ["turn = 2", "count = 2"], "goes only with `falls`"),
        ("battle", ['falls = "The castellan"', "count = 2"], "no more than 1"),
        ("battle", ['falls = "The castellan"', 'side = "orcs"'], "is for the side 'men'"),
        ("battle", ['falls = "Orcs"', "from_turn = 4", "until_turn = 3"], "Make it later."),
        ("battle", ["turn = 2", 'unles = "first"'], "Did you mean `unless`?"),
        ("skirmish", ['gives = "The Dor"'], "Did you mean 'The Door'?"),
        ("skirmish", ['taken = "The Door"'], "the skirmish rules have no trigger `taken`. Use one of: turn,"),
        ("skirmish", ["turn = 2", 'points = { side = "orcs", amount = 1 }'], "have no effect `points`"),
        ("skirmish", ["turn = 2", 'side = "orcs"'], "a turn belongs to both sides"),
        ("long-dark", ["losses = 2", 'side = "shadow"'], "count no losses for 'shadow'"),
        ("second-hall", ['enters = "The Hall"'], "the stances rules have no trigger `enters`"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cure(tmp_path, base, lines, words):
    path = written(tmp_path, base, event("first", *lines))
    with pytest.raises(BadFile) as refusal:
        load_scenario(path)
    [problem] = refusal.value.problems
    assert problem.startswith(f"line {line_of(path, lines[-1])}: ") and words in problem


def test_every_fault_is_reported_at_once(tmp_path):
    epilogue = '[[epilogues]]\ntitle = "End"\nwinner = "elves"\ntold = ["a", "z"]\nfallen = ["Sauron"]\n'
    with pytest.raises(BadFile) as refusal:
        load_scenario(written(tmp_path, "battle", event("a") + event("a", "turn = 1") + epilogue))
    wanted = ("has no trigger", "two story events", "'elves'", "'z'", "'Sauron'")
    assert all(words in problem for words, problem in zip(wanted, refusal.value.problems, strict=True))


def test_names_match_in_any_letter_case(tmp_path):
    story = event("a", 'enters = "the hall"', 'who = "THE CASTELLAN"', 'side = "Men"')
    [entry] = load_scenario(written(tmp_path, "battle", story)).story
    assert (entry.name, entry.who, entry.side) == ("The Hall", "The castellan", "men")


@pytest.mark.parametrize(
    ("story", "words"),
    [
        (event("a", "turn = 1", 'picture = "no-such"'), "there is no picture called 'no-such'."),
        (event("a", "turn = 9"), "can never be told: the last turn is 8"),
        (event("a", "turn = 1") + event("b", "turn = 2", 'after = "a"', 'unless = "a"'), "rules it out"),
        ('[[epilogues]]\ntitle = "A"\n[[epilogues]]\ntitle = "B"\n', "fits every ending"),
    ],
)
def test_what_can_never_be_shown_is_warned_of(tmp_path, story, words):
    path = written(tmp_path, "battle", story)
    [warning] = warnings_for(path, read_scenario(path))
    assert warning.startswith("line ") and words in warning


@pytest.mark.parametrize(
    ("base", "side", "place", "words"),
    [
        ("battle", "orcs", "The Hal", "Did you mean 'The Hall'?"),
        ("battle", "men", "The Hall", "holds 'The Hall' already"),
        ("skirmish", "orcs", "The pasage", "Did you mean 'The passage'?"),
    ],
)
def test_a_place_that_wins_must_be_there_to_take(tmp_path, base, side, place, words):
    key = f'wins_by_taking = "{place}"'
    path = written(tmp_path, base, aim=(f'id = "{side}"', f'id = "{side}"\n{key}'))
    with pytest.raises(BadFile) as refusal:
        load_scenario(path)
    [problem] = refusal.value.problems
    assert problem.startswith(f"line {line_of(path, key)}: ") and words in problem
