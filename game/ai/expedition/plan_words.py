"""Each side's plan, in sentences and as arrows on the map."""

from collections.abc import Sequence
from itertools import pairwise

from game.ai.expedition.route_planning import RoutePlan
from game.ai.expedition.tracking import Tracker
from game.rules.expedition.position import Warband
from game.rules.expedition.text import in_sentence, place_words, whereabouts
from game.rules.intention import Intention, Thrust
from game.rules.text import counted, listed

_SHORT_OF_LIGHT = 10  # the price of light at which it is worth a word


def describe_company(plan: RoutePlan) -> Intention:
    scenario, party, stops = plan.scenario, plan.party, plan.route()
    sentences = [f"Make for {', and then '.join(place_words(name) for name, _ in stops)}."] if stops else []
    if feared := [
        in_sentence(scenario.kinds[seen.kind].name) for seen in party.sightings if plan.danger(seen)
    ]:
        sentences.append(f"Keep clear of {listed(dict.fromkeys(feared))}, or meet them with eyes open.")
    if plan.haste:
        sentences.append("Time is short: turn aside for nothing.")
    elif plan.light_price >= _SHORT_OF_LIGHT:
        sentences.append(
            "The light will not last a creep all the way: march where it is safe, and look for more."
        )
    else:
        sentences.append("There is light enough to go quietly.")
    hexes = [party.hex, *(hex for _, hex in stops)]
    return Intention(
        tuple(sentences), tuple(Thrust("attack", *leg) for leg in pairwise(hexes) if leg[0] != leg[1])
    )


def describe_shadow(tracker: Tracker, fighters: Sequence[Warband], wanted: str) -> Intention:
    """`wanted` is the kind of warband for which it is saving, if any."""
    position, scenario = tracker.position, tracker.position.scenario
    meetings = {band.hex: tracker.meeting_hex(band.hex, scenario.kinds[band.kind].move) for band in fighters}
    sentences = []
    if meetings:
        where = whereabouts(scenario, next(iter(meetings.values())))
        sentences.append(f"Bring {counted(len(meetings), 'warband')} against them {where}.")
    if wanted:
        sentences.append(f"Save the coins for {in_sentence(scenario.kinds[wanted].name)}.")
    trace = position.horde.trail[-1]
    if position.horde.quarry:
        sentences.append("They are in sight.")
    else:
        sentences.append(
            f"They were last {trace.how} {whereabouts(scenario, trace.hex)}, in watch {max(1, trace.watch)}."
        )
    thrusts = (Thrust("hold" if start == end else "attack", start, end) for start, end in meetings.items())
    return Intention(tuple(sentences), tuple(thrusts))
