"""What a counsel, a work or a gain is worth to a side, as so many per cent of its strength in one part."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.rules.campaign import carry_over, forces, routes
from game.rules.campaign.parts import PartGame
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Change, Counsel, Gain, Work
from game.rules.text import counted, listed

BOLDEST = 2
_ATTACK, _ARMOUR, _STRENGTH = 12, 14, 11  # a point of each, for a whole side
_LIGHT, _DRUMS = 2, 2
_LEANING = 3  # for each step of boldness, to a choice of that temper
_HONOUR, _WOUND = 5, 4


class Point(NamedTuple):
    """Something to be said for a choice, or against it."""

    value: int
    words: str


class Commander(NamedTuple):
    """Weighs choices for a side. A bold one prizes attack, and a wary one armour."""

    campaign: Campaign
    side: str
    boldness: int  # from −BOLDEST to BOLDEST

    def counsel(self, counsel: Counsel) -> list[Point]:
        supposed = routes.with_counsel(self.campaign, self.side, counsel.label)
        game = carry_over.scene(supposed)
        return [*(self._change(game, change) for change in counsel.changes), *self._arguments(counsel)]

    def work(self, work: Work) -> list[Point]:
        campaign, points = self.campaign, [*self._arguments(work)]
        for change in work.changes:
            parts = [(number, steps) for number, steps in self._ahead.items() if number in change.parts]
            each = [(self._change(campaign.scenario.part(n).scene, change), steps) for n, steps in parts]
            if each:
                words = min(each, key=lambda pair: pair[1])[0].words
                points.append(Point(_over_parts((point.value, steps) for point, steps in each), words))
        if work.heals:
            hurt = campaign.wounded
            words = f"{listed(hurt)} will be healed." if hurt else "No wound will be carried into a fight."
            points.append(Point(_WOUND * (len(hurt) + 1), words))
        if work.honours:
            points.append(Point(_HONOUR * work.honours, f"It gives {counted(work.honours, 'honour')}."))
        return points

    def gain(self, person: str, gain: Gain) -> Point:
        """It counts for more the more parts he is in, and for less the more that he already has."""
        campaign, shares, vital_in, titles = self.campaign, [], "", []
        for number, steps in self._ahead.items():
            part = campaign.scenario.part(number)
            for piece in forces.called(part.scene, self.side, [person]):
                is_vital = getattr(piece, "must_survive", False)
                vital_in = vital_in or (part.title if is_vital else "")
                safety = (self._bonus(0, gain.armour) + _STRENGTH * gain.strength) * (1 + is_vital)
                shares.append((self._bonus(gain.attack, 0) + safety, steps))
                titles.append(part.title)
        had = len(campaign.gains_of(person))
        value = _over_parts(shares) * 3 // (3 + had)
        if vital_in and gain.attack <= 0:
            return Point(value, f"If it comes to {vital_in}, all is lost with him.")
        use = "strike harder" if gain.attack > 0 else "last longer"
        where = "in the coming part" if titles[:1] == [campaign.part.title] else "in later parts"
        return Point(value, f"He will {use} {where}{'' if had else ', and has no gain yet'}.")

    @property
    def _ahead(self) -> dict[int, int]:
        return self.campaign.scenario.ahead(self.campaign.number)

    def _bonus(self, attack: int, armour: int) -> int:
        steps = 4 * BOLDEST
        return (
            _ATTACK * attack * (steps + self.boldness) + _ARMOUR * armour * (steps - self.boldness)
        ) // steps

    def _change(self, game: PartGame, change: Change) -> Point:
        scenario, everyone = self.campaign.scenario, forces.pieces(game, change.side)

        def share(names: tuple[str, ...]) -> int:
            some = forces.called(game, change.side, names)
            return 100 * forces.worth(game, some) // max(forces.worth(game, everyone), 1)

        value = self._bonus(change.attack, change.armour) * (share(change.who) if change.who else 100) // 100
        value += share(change.brings) - share(change.without) - change.weaker
        to_company = _LIGHT * change.light - _DRUMS * change.drums
        value = value if change.side == self.side else -value
        value += -to_company if scenario.seat(self.side) else to_company
        return Point(value, carry_over.change_words(scenario, game, change))

    def _arguments(self, choice: Counsel | Work) -> Iterator[Point]:
        yield from (Point(one.weight, one.words) for one in choice.reasons if self.campaign.allows(one))
        if choice.temper:
            liking = self.boldness * _LEANING * (1 if choice.temper == "bold" else -1)
            fit = "as this one is" if liking > 0 else "which this one is not"
            yield Point(liking, f"It suits a {choice.temper} captain, {fit}.")


def _over_parts(values: Iterable[tuple[int, int]]) -> int:
    """Of parts that are equally far ahead only one is played. A further one may never be."""
    by_steps: dict[int, list[int]] = {}
    for value, steps in values:
        by_steps.setdefault(steps, []).append(value)
    return sum(3 * sum(found) // len(found) // (3 + steps) for steps, found in by_steps.items())
