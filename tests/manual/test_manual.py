"""The manual's tables, diagrams, links and search."""

import pytest

from game.files import DOCS
from game.manual import markdown
from game.manual.chapters import ManualLocation, pages, slug
from game.manual.search import search
from game.manual.tables import with_tables
from game.rules.terrains import TERRAINS, Terrain
from game.ui.manual.diagrams import diagrams

every_chapter = pytest.mark.parametrize("chapter", pages())


def headings(chapter):
    return [section.heading for section in markdown.chapter(chapter)]


def blocks():
    return [block for name in pages() for section in markdown.chapter(name) for block in section.blocks]


@every_chapter
def test_the_tables_in_a_page_are_those_of_the_data(chapter):
    page = (DOCS / pages()[chapter]).read_text(encoding="utf-8")
    assert page == with_tables(page), "run PYTHONPATH=. python build/write_manual.py"


def test_a_table_follows_a_change_in_the_data(monkeypatch):
    monkeypatch.setitem(TERRAINS, "woods", Terrain("woods", cost=5, blocks_sight=True))
    assert "| woods | 5 | all | yes |" in with_tables("<!-- table: battle.terrain -->\n| old |\n")


def test_each_diagram_is_in_the_manual_once_and_has_its_file():
    shown = sorted(block.diagram for block in blocks() if isinstance(block, markdown.DiagramBlock))
    assert shown == sorted(diagrams()) == sorted(path.stem for path in (DOCS / "diagrams").iterdir())


def test_links_lead_to_headings():
    links = [
        run.link
        for block in blocks()
        if isinstance(block, markdown.Paragraph)
        for run in block.text
        if run.link
    ]
    assert ManualLocation("skirmish", "arms") in links
    assert [
        link for link in links if link.heading and slug(markdown.section(link).heading) != link.heading
    ] == []


@every_chapter
def test_no_two_headings_of_a_chapter_are_alike(chapter):
    assert len(set(headings(chapter))) == len(headings(chapter))


def test_search_puts_headings_and_the_game_in_hand_first():
    assert search("LADD", "battle")[0].location[:2] == ("battle", "Ladders")
    assert search("armour", "skirmish")[0].location.chapter == "skirmish"
    assert "Orc Cunning" in search("cunning orc", "playing")[0].excerpt
    assert search("attacker's next", "battle")[0].location.heading == "Combat results"
    assert search("ladder zzz", "battle") == search("  ", "battle") == search("[\\", "battle") == []
