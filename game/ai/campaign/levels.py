"""The computer's choices between parts, the same at every level. Each part has its own rules' players."""

from collections.abc import Sequence
from typing import Any

from game.ai.campaign.values import BOLDEST, Commander, Point
from game.ai.player import Advice, Adviser
from game.rules.campaign.actions import Award, Build, Proceed
from game.rules.dice import draw
from game.rules.text import counted
from game.rules.view import View

_STORE = 4  # what one is worth, in a work that gives them
_STORE_KEPT = 2  # and in hand, while another page may follow
_SCALE = 100  # so that values for each store or honour stay whole


class Steward(Adviser):
    """Builds, then awards, then takes a counsel. Its seed sets only how bold it is."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def advise(self, view: View[Any]) -> Advice:
        boldness = draw(2 * BOLDEST + 1, "boldness", self._seed, view.side) - BOLDEST
        commander = Commander(view.position, view.side, boldness)
        actions = [action for actor in view.actors() for action in view.actions(actor)]
        return (
            _best_work(commander, [action for action in actions if isinstance(action, Build)])
            or _best_gain(commander, [action for action in actions if isinstance(action, Award)])
            or _best_counsel(commander)
        )


def _best_work(commander: Commander, builds: Sequence[Build]) -> Advice | None:
    """The one that gives most for each store, of those that give more than keeping the stores would."""
    campaign, weighed = commander.campaign, []
    keeping = (
        _STORE_KEPT if any(route.to for route in campaign.part.routes) or not campaign.part.routes else 0
    )
    for build in builds:
        work = campaign.scenario.work[build.work]
        points = commander.work(work)
        if work.cost < 0:
            points.append(Point(-work.cost * _STORE, f"It brings in {counted(-work.cost, 'store')}."))
        if (total := _total(points)) > max(work.cost, 0) * keeping:
            weighed.append(
                (
                    total * _SCALE // max(work.cost, 1),
                    Advice(build, f"{work.name} is the best use of stores. {_why(points)}"),
                )
            )
    return _first_of_the_best(weighed)


def _best_gain(commander: Commander, awards: Sequence[Award]) -> Advice | None:
    weighed = []
    for award in awards:
        gain = commander.campaign.scenario.gain[award.gain]
        value, words = commander.gain(award.person, gain)
        if value > 0:
            advice = Advice(award, f"{gain.name}, for {award.person}. {words}")
            weighed.append((value * _SCALE // max(gain.cost, 1), advice))
    return _first_of_the_best(weighed)


def _best_counsel(commander: Commander) -> Advice:
    counsels = commander.campaign.counsels_for(commander.side)
    if len(counsels) < 2:
        return Advice(Proceed(next(iter(counsels), "")), "There is nothing more to choose.")
    points = {label: commander.counsel(counsel) for label, counsel in counsels.items()}
    best, second, *_ = sorted(points, key=lambda label: -_total(points[label]))
    worst = min(points[second], default=Point(0, ""))
    if worst.value < 0 and not any(one.value > 0 for one in points[best]):
        return Advice(Proceed(best), f"{best}. The other way costs more. {worst.words}")
    return Advice(Proceed(best), f"{best}. {_why(points[best])}")


def _total(points: Sequence[Point]) -> int:
    return sum(point.value for point in points)


def _why(points: Sequence[Point]) -> str:
    """The two strongest points in favour."""
    strongest = sorted((point for point in points if point.value > 0), reverse=True)[:2]
    return " ".join(point.words for point in strongest) or "Nothing else is better."


def _first_of_the_best(weighed: Sequence[tuple[int, Advice]]) -> Advice | None:
    return max(weighed, key=lambda pair: pair[0])[1] if weighed else None


def player(level: str, seed: int) -> Steward:
    return Steward(seed)
