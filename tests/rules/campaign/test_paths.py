"""Every path through Balin's Expedition, with results that are given, and all that is read on the way."""

import re

import pytest

from game.rules.campaign import carry_over, forces, routes, text_fitting, works
from game.rules.campaign.events import Built
from game.rules.story_entries import is_called
from tests.rules.campaign.forced import after, result, then

DELVE = "Delve for mithril"
# Words that speak of Balin as dead, and those that may be said of anyone who is.
OF_A_DEAD_BALIN = re.compile(r"Balin's (tomb|name)|Balin a tomb|Balin dead|no Balin|laid Balin|Balin died")
OF_THE_DEAD = re.compile(
    rf"{OF_A_DEAD_BALIN.pattern}|Balin's \w+|Ori's \w+|carried Balin"
    r"|Balin (would have to keep|has the mountain)|bury Balin|in memory of .*"
    r"|Óin had always said that a house should have two doors\. They"
)


def walk(campaign):
    """Each page and ending, whoever wins, with nobody lost, the leader, or all who were there."""
    yield campaign
    if campaign.state.outcome:
        return
    if DELVE in [work.name for work in works.offered(campaign, "dwarves")] and not campaign.fallen:
        delving = campaign.copy()
        Built(DELVE).apply(delving)
        yield from walk(delving)
    counsels = campaign.counsels_for("dwarves").values()
    for label in ["", *(counsel.label for counsel in counsels if counsel.instead)]:
        chosen = routes.with_counsel(campaign, "dwarves", label)
        if label:
            yield chosen
        there = tuple(name for name in chosen.living if name in forces.names(chosen.part.scene, "dwarves"))
        is_vital = any(getattr(one, "must_survive", 0) for one in forces.pieces(chosen.part.scene, "dwarves"))
        results = [result(), result("orcs", fallen=there)]
        if not chosen.part.is_deadly:
            results.append(result("orcs"))
        elif chosen.part.scene.scenario.side("dwarves").exit:
            results.append(result("orcs", fallen=there[1:]))
        results += [result(fallen=there[:1])] * (not is_vital and len(there) > 1 and not campaign.fallen)
        for one in results:
            yield from walk(then(campaign, one, label))


@pytest.fixture(scope="module")
def pages(balin):
    """One for each text that can be read with the same people alive."""
    found = {}
    for page in walk(after(balin)):
        text = page.state.outcome.reason if page.state.outcome else text_fitting.story(page)
        found.setdefault((text, frozenset(page.fallen)), page)
    return [(text, page) for (text, _), page in found.items()]


def test_every_part_and_ending_is_reached_within_an_evening(balin, pages):
    ends = [page for _, page in pages if page.state.outcome]
    assert {page.part.title for _, page in pages} == {part.title for part in balin.parts}
    assert {routes.ending_reached(page) for page in ends} == set(balin.endings)
    assert {2, 3, 4, 5} <= {page.state.turn for page in ends} <= {2, 3, 4, 5, 6}
    assert max([part.scene.noun for part in page.parts_begun].count("a battle") for page in ends) == 2


def speaks_wrongly(text, page):
    of_the_living = OF_THE_DEAD.sub("", text)
    return (
        [name for name in page.fallen if name in of_the_living]
        or ("Balin" in page.living and OF_A_DEAD_BALIN.findall(text))
        or re.findall(r"[{}]|\w+ nobody[,.]", text.replace("to nobody.", "").replace("kept nobody.", ""))
    )


def test_no_page_has_the_dead_alive_or_the_living_dead(pages):
    assert len(pages) > 100
    assert [text for text, page in pages if speaks_wrongly(text, page)] == []


def test_lamps_burn_for_five_years_only_after_three_victories(pages):
    lit = [page for text, page in pages if "five years" in text.lower()]
    assert lit and all(
        [one.outcome.winner for one in page.state.results].count("dwarves") == 3 for page in lit
    )


def test_each_part_opens_without_the_dead_and_does_not_tell_of_them_as_alive(pages):
    coming = {(page.number, frozenset(page.fallen)): page for _, page in pages if not page.state.outcome}
    for page in coming.values():
        game = carry_over.next_game(page)
        names, scenario = forces.names(game, "dwarves"), game.scenario
        assert not set(names) & set(page.fallen)
        game.rules.restore(scenario, game.state)
        for entry in (*scenario.story, *scenario.epilogues):
            is_story = entry in scenario.story
            needs = [entry.name, entry.alive] if is_story else [*entry.fallen, *entry.alive]
            people = [name for name in needs if name in page.scenario.people]
            if all(any(is_called(name, wanted) for name in names) for wanted in people):
                assert not speaks_wrongly(f"{entry.title} {entry.text}", page), (page.part.title, entry.title)


def test_there_is_a_tomb_only_when_balin_is_dead(pages):
    for _, page in pages:
        places = [place.name for place in page.part.scene.scenario.board.places]
        assert "The tomb" not in places or "Balin" in page.fallen
