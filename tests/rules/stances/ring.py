"""Small fights between plain heroes and foes, with scripted dice."""

from game.rules.dice import Dice
from game.rules.match import Match
from game.rules.rule_set import Side
from game.rules.stances import actions as do
from game.rules.stances import attacks, rounds
from game.rules.stances.fighters import Foe, Hero, Skills, Weapon
from game.rules.stances.rules import StanceRules
from game.rules.stances.scenario import NO_BOARD, StanceScenario

RULES = StanceRules()
SWORD, BOW = Weapon("sword", "sword", 4, 16, 2), Weapon("bow", "bow", 3, 14, 2)
SIDES = Side(id="heroes", name="The Heroes", colour="#2f6b4f"), Side(id="lore", name="The Loremaster")


def hero(id, **changes):
    """TN 14 for everything, and Parry 18."""
    skills = Skills(awe=2, enhearten=2, athletics=2, scan=2, healing=2)
    figures = {"strength": 6, "heart": 6, "wits": 6, "skills": skills, "endurance": 26, "hope": 5}
    arms = {"weapon": SWORD, "rank": 3, "bow": BOW, "bow_rank": 2}
    return Hero(id=id, name=id.title(), culture="man", **figures | arms | changes)


def foe(id, **changes):
    figures = {"kind": "orc", "level": 3, "endurance": 12, "max_endurance": 99, "hate": 3, "max_hate": 9}
    arms = {"weapon": Weapon("knife", "other", 3, 16), "rank": 3, "bow": BOW, "bow_rank": 2, "protection": 2}
    return Foe(id=id, name=id.title(), **figures | arms | changes)


def scenario(heroes, foes, **terms):
    """Each side is a string of one-letter ids, or a list of ids and fighters."""
    heroes = tuple(hero(entry) if isinstance(entry, str) else entry for entry in heroes)
    foes = tuple(foe(entry) if isinstance(entry, str) else entry for entry in foes)
    return StanceScenario(
        id="ring", title="Ring", sides=SIDES, board=NO_BOARD, heroes=heroes, foes=foes, **terms
    )


class LoadedDice(Dice):
    """Rolls its script, and after that shows 1, which fails every roll."""

    script: tuple[int, ...] = ()

    def roll(self, sides=6):
        die, *rest = self.script or (1,)
        self.script, self.rolled = tuple(rest), self.rolled + 1
        return die


class Ring:
    def __init__(self, heroes, foes, **terms):
        self.match = Match(RULES, RULES.opening(scenario(heroes, foes, **terms)), LoadedDice(0))

    @property
    def fight(self):
        return self.match.position

    @property
    def state(self):
        return self.fight.state

    @property
    def at(self):
        return self.state.side, self.state.phase

    @property
    def actors(self):
        return "".join(self.match.view().actors())

    def play(self, action, *dice):
        self.match.dice.script = dice
        self.match.play(action)
        assert not self.match.dice.script, "fewer dice were rolled than the test scripted"
        RULES.restore(self.fight.scenario, self.state)
        return self

    def why_not(self, action):
        return self.match.view().why_not(action)

    def odds(self, action):
        return self.match.view().odds(action)

    def pool(self, *attack, **how):
        assert not self.why_not(do.Attack(*attack, **how))
        return attacks.trial(self.fight, do.Attack(*attack, **how)).pool

    def stand(self, **stances):
        """Take stances and keep them."""
        for id, stance in stances.items():
            self.play(do.TakeStance(id, stance))
        return self.play(do.EndPhase())

    def join(self, **stances):
        """Take stances, and let everyone find a place."""
        self.stand(**stances)
        while self.state.phase == "engage":
            self.play(do.EndPhase())
        return self

    def until(self, phase):
        """Everyone misses until a phase comes."""
        while self.state.phase != phase:
            view = self.match.view()
            self.play(view.actions()[0] if view.actions() else view.actions(rounds.actors(self.fight)[0])[0])
        return self
