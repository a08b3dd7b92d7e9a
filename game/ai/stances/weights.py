"""The weights that tell the levels of computer player apart. Shares are in hundredths."""

from typing import NamedTuple

from game.rules.stances.position import Fight, Stance


class Weights(NamedTuple):
    noise: int = 0  # how far it misjudges any choice
    is_plain: bool = False  # it neither spends Hope or Hate, nor picks engagements
    caution: int = 100  # what harm taken weighs against harm dealt
    hope_price: int = 60  # what a die must be worth in an even fight, for Hope to be spent on it
    focus: int = 0  # how far it rates an enemy's Endurance by the harm that the enemy deals
    wariness: int = 100  # what Endurance weighs against an action, when a hero may give ground
    rear_cost: int = 0  # what a hero must gain by going Rearward, since the rest then face more foes
    patience: int = 100  # what protecting and preparing a shot weigh against attacking
    thrift: int = 0  # the points of chance to hit that a die must add, for a foe to spend Hate on it
    looks_ahead: bool = False  # it allows for the other side's reply, and for the Hope that it will spend
    held_to: Stance | None = None  # for measuring how much stances matter

    def for_fight(self, fight: Fight) -> "Weights":
        """In an expedition the heroes need their Endurance and their Hope afterwards too."""
        if not fight.scenario.is_episode:
            return self
        return self._replace(caution=CAPTAIN.caution, hope_price=CAPTAIN.hope_price)


RECRUIT = Weights(noise=60, is_plain=True)
CAPTAIN = Weights()
GENERAL = Weights(
    caution=65, hope_price=10, focus=50, wariness=300, rear_cost=120, patience=50, thrift=14, looks_ahead=True
)
