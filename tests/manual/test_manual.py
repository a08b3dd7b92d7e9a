import pytest

from game.files import DOCS
from game.manual import pages
from game.manual.citations import concordance, patterns, rule_for
from game.manual.places import PAGES, Place, slug
from game.manual.search import search
from game.manual.tables import with_tables
from game.rules.battle import tables
from game.ui.reference.diagrams import DIAGRAMS
from tests.manual import sayings

every_chapter = pytest.mark.parametrize("chapter", PAGES)


def headings(chapter):
    return [it.heading for it in pages.chapter(chapter)]


def blocks():
    return [block for name in PAGES for section in pages.chapter(name) for block in section.blocks]


@every_chapter
def test_the_tables_in_a_page_are_those_of_the_data(chapter):
    page = (DOCS / PAGES[chapter]).read_text(encoding="utf-8")
    assert page == with_tables(page), "run PYTHONPATH=. python build/write_manual.py"


def test_a_table_follows_a_change_in_the_data(monkeypatch):
    monkeypatch.setitem(tables.MOVE_COST, "woods", 5)
    assert "| woods | 5 | all | yes |" in with_tables("<!-- table: battle.terrain -->\n| old |\n")


def test_each_diagram_is_in_the_manual_once_and_has_its_file():
    shown = sorted(it.diagram for it in blocks() if isinstance(it, pages.Figure))
    assert shown == sorted(DIAGRAMS) == sorted(it.stem for it in (DOCS / "diagrams").iterdir())


def test_links_lead_to_headings():
    links = [run.link for it in blocks() if isinstance(it, pages.Paragraph) for run in it.text if run.link]
    assert Place("skirmish", "arms") in links
    assert [it for it in links if it.heading and slug(pages.section(it).heading) != it.heading] == []


@every_chapter
def test_what_is_quoted_stands_under_its_heading(chapter):
    assert len(set(headings(chapter))) == len(headings(chapter))
    assert {*concordance(chapter).rules, *concordance(chapter).decisions.values()} <= {*headings(chapter)}
    places = dict.fromkeys(place for _, place in patterns(chapter))
    assert [it for it in places if not any(it.quote in text for text in pages.section(it).passages)] == []


@every_chapter
def test_every_refusal_and_modifier_in_the_source_has_a_rule(chapter):
    said = sayings.in_source(chapter)
    lost = [text for text in said if not rule_for(text, chapter)]
    assert said and lost == [], f"quote the rule for each in assets/manual/{chapter}.toml"


@pytest.mark.parametrize("scenario", ["deeping-wall", "mazarbul", "second-hall", "long-dark"])
def test_every_decision_refusal_and_modifier_in_play_has_a_rule(scenario):
    decisions, said = sayings.in_play(scenario, seed=1, steps=200)
    assert [(rules, name) for rules, name in decisions if name not in concordance(rules).decisions] == []
    assert len(said) > 10 and [words for rules, words in said if not rule_for(words, rules)] == []


@pytest.mark.parametrize(
    ("chapter", "words", "heading", "quote"),
    [
        ("battle", "Behind the parapet: armour +1 each", "Fortifications", "Parapet"),
        ("battle", "Spearmen ×2: armour 4", "Melee", "total armour"),
        ("battle", "In the tunnel: armour +1", "The culvert", "Troops inside"),
        ("battle", "Nothing to undo. The turn has passed.", "Turns and undoing", "undone"),
        ("skirmish", "From the rear: +4", "Modifiers", "from the rear"),
        ("skirmish", "From the rear: a 6 is rolled again", "Hand-to-hand", "roll again"),
        ("skirmish", "Mail: -3", "Modifiers", "armour and shield"),
        ("stances", "Afraid: ill-favoured", "Abilities of foes", "For 2 Hate"),
        ("expedition", "Stealth: 2d", "Dice", "success die"),
        ("expedition", "Orc soldiers: −1d", "Contact", "Slip away"),
        ("playing", "The battleaxe needs ST 15.", "Arms", "starting ST"),
    ],
)
def test_words_that_are_alike_lead_to_their_own_rules(chapter, words, heading, quote):
    rule = rule_for(words, chapter)
    assert rule.heading == heading and quote in rule.quote


def test_other_words_have_no_rule():
    assert rule_for("Saved as “Dawn”.", "battle") is None


def test_search_puts_headings_and_the_game_in_hand_first():
    assert search("LADD", "battle")[0].place[:2] == ("battle", "Ladders")
    assert search("armour", "skirmish")[0].place.chapter == "skirmish"
    assert "Orc Cunning" in search("cunning orc", "playing")[0].excerpt
    assert search("attacker's next", "battle")[0].place.heading == "Combat results"
    assert search("ladder zzz", "battle") == search("  ", "battle") == search("[\\", "battle") == []
