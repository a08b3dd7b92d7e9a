"""The manual's picture of the combat diagram, with a hero in each stance."""

from game.content.stances.fighters import roster
from game.rules.rule_set import Side
from game.rules.stances import rounds
from game.rules.stances.position import STANCES
from game.rules.stances.scenario import NO_BOARD, StanceScenario
from game.ui.stances.diagram import Diagram
from game.ui.stances.layout import lay_out
from game.ui.widgets.canvas import Canvas

HEIGHT = 500
_SIDES = Side(id="heroes", name="Heroes", colour="#2f6b4f"), Side(id="foes", name="Foes", colour="#6a2a22")
# Room that the diagram would leave for cards on both sides and for a prompt below.
_SPARE = (400, 40)


def circles(canvas: Canvas) -> None:
    stock = roster()
    heroes = tuple(map(stock.hero, ("gimli", "aragorn", "boromir", "legolas")))
    foes = stock.foes([*["orc-soldier"] * 3, "cave-troll", "goblin-archer"])
    scenario = StanceScenario(id="", title="", sides=_SIDES, board=NO_BOARD, heroes=heroes, foes=foes)
    fight = rounds.opening(scenario)
    for hero, stance in zip(heroes, STANCES, strict=True):
        fight.change_footing(hero.id, stance=stance)
    pairs = (0, 0), (0, 1), (1, 2), (2, 3)
    fight.state.engagements = tuple((heroes[hero].id, foes[foe].id) for hero, foe in pairs)
    layout = lay_out(fight)
    diagram = Diagram(canvas, canvas.rect.inflate(_SPARE).move_to(y=0), fight, layout.places)
    diagram.draw_hall()
    diagram.draw_floor(layout)
    diagram.draw_labels(lambda: None)
    diagram.draw_engagements()
    for id in layout.places:
        diagram.draw_token(id)


DIAGRAMS = (circles,)
