"""Checks a scenario and a saved state, so that an impossible one is refused on loading."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple, replace

from game.rules.stances import action_table, engagement, hero_abilities, rounds, stances, wounds
from game.rules.stances.fighters import MOST_RANK, Fighter, Foe, Hero
from game.rules.stances.position import STANCES, Fight
from game.rules.stances.scenario import MOST_FOES, MOST_HEROES, MOST_VOLLEYS, StanceScenario

# Far above any real figure, and low enough that exact odds stay quick.
_MOST_DICE = 12
_MOST_POINTS = 1000
_MOST_FENDED = 100


def faults(fight: Fight) -> Iterator[str]:
    """Each check may take for granted those before it, so read only the first fault."""
    yield from _scenario_faults(fight.scenario)
    yield from _line_up_faults(fight)
    yield from _footing_faults(fight)
    yield from _engagement_faults(fight)
    yield from _sequence_faults(fight)


def _scenario_faults(scenario: StanceScenario) -> Iterator[str]:
    companies = [company.heroes for company in scenario.companies] or [scenario.heroes]
    warbands = [warband.foes for warband in scenario.warbands] or [scenario.foes]
    if (scenario.heroes and scenario.companies) or (scenario.foes and scenario.warbands):
        yield "a side has both its fighters and a choice of them"
    if scenario.players == scenario.loremaster or scenario.rounds < 1:
        yield "a fight needs two sides and at least one round"
    if not all(1 <= len(heroes) <= MOST_HEROES for heroes in companies):
        yield f"a company has 1 to {MOST_HEROES} heroes"
    if not all(1 <= len(foes) <= MOST_FOES for foes in warbands):
        yield f"a warband has 1 to {MOST_FOES} foes"
    volleys = (scenario.volleys, *(warband.volleys for warband in scenario.warbands))
    if not all(0 <= count <= MOST_VOLLEYS for count in volleys):
        yield f"a fight has at most {MOST_VOLLEYS} volleys"
    yield from _duplicates([company.name for company in scenario.companies])
    yield from _duplicates([warband.name for warband in scenario.warbands])
    for heroes in companies:
        for foes in warbands:
            yield from _duplicates([fighter.id for fighter in (*heroes, *foes)])
    line_ups: list[Sequence[Hero | Foe]] = [*companies, *warbands]
    for fighters in line_ups:
        for fighter in fighters:
            yield from _fighter_faults(fighter)
            if not fighter.is_fighting:
                yield f"{fighter.name} begins out of the fight"


def _duplicates(names: Sequence[str]) -> Iterator[str]:
    yield from (f"{name!r} is listed twice" for name, count in Counter(names).items() if count > 1)


def _fighter_faults(fighter: Hero | Foe) -> Iterator[str]:
    ranks = [fighter.rank, fighter.bow_rank]
    points = [fighter.endurance, fighter.parry, *astuple(fighter.weapon)[2:]]
    points += astuple(fighter.bow)[2:] if fighter.bow else ()
    if isinstance(fighter, Hero):
        ranks += astuple(fighter.skills)
        points += [fighter.hope, fighter.shadow, fighter.fatigue, fighter.load]
        points += [fighter.strength, fighter.heart, fighter.wits]
        is_sound = fighter.hope <= fighter.max_hope
    else:
        points += [fighter.hate, fighter.level, fighter.max_endurance, fighter.max_hate]
        is_sound = fighter.hate <= fighter.max_hate and 1 <= fighter.might <= MOST_RANK
        is_sound &= fighter.max_endurance > 0
    if not (
        is_sound
        and fighter.id
        and fighter.endurance <= fighter.max_endurance
        and 0 <= fighter.protection <= _MOST_DICE
        and all(0 <= rank <= MOST_RANK for rank in ranks)
        and all(0 <= figure <= _MOST_POINTS for figure in points)
    ):
        yield f"{fighter.name} has impossible figures"
    endurance, taken, left = fighter.endurance, fighter.wounds, wounds.wounds_left(fighter)
    if min(taken, left) < 0 or (fighter.is_fighting and not (endurance and left)):
        yield f"{fighter.name} cannot be {fighter.fate} with {endurance} Endurance and {taken} wounds"
    if isinstance(fighter, Foe) and fighter.fate not in ("fighting", "dead", "fled"):
        yield f"{fighter.name} is a foe, and cannot be {fighter.fate}"


def _line_up_faults(fight: Fight) -> Iterator[str]:
    scenario, state = fight.scenario, fight.state
    companies = (scenario.heroes, *(company.heroes for company in scenario.companies))
    warbands = (scenario.foes, *(warband.foes for warband in scenario.warbands))
    everyone: dict[str, Hero | Foe] = {**state.heroes, **state.foes}
    if _fixed_figures(state.heroes.values()) not in map(_fixed_figures, companies):
        yield "the heroes are not those of the scenario"
    hidden = [company.heroes for company in scenario.companies if company.name == state.secret_company]
    if state.secret_company and (
        state.phase != "warband" or _fixed_figures(state.heroes.values()) not in map(_fixed_figures, hidden)
    ):
        yield "the company that was chosen in secret is not the one in play"
    if _fixed_figures(state.foes.values()) not in map(_fixed_figures, warbands):
        yield "the foes are not those of the scenario"
    if any(id != fighter.id for id, fighter in everyone.items()) or everyone.keys() != state.footing.keys():
        yield "the lists of heroes and foes disagree"
    for fighter in everyone.values():
        yield from _fighter_faults(fighter)


def _fixed_figures(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Fighters in the order of their ids, without all that a fight can change."""
    by_id = sorted(fighters, key=lambda fighter: fighter.id)
    return [replace(fighter, endurance=0, wounds=0, fate="fighting", **_points(fighter)) for fighter in by_id]


def _points(fighter: Fighter) -> dict[str, int]:
    """The points that a fighter can spend or gain in a fight, all at nothing."""
    if not isinstance(fighter, Hero):
        return {"hate": 0}
    return {"hope": 0, "shadow": 0} if hero_abilities.has(fighter, "ring") else {"hope": 0}


def _footing_faults(fight: Fight) -> Iterator[str]:
    state = fight.state
    for id, footing in state.footing.items():
        fighter = fight[id]
        acting_side = fight.scenario.loremaster if state.blow else state.side
        may_act = fighter.is_fighting and fight.side_of(id) == acting_side
        may_act &= state.phase in ("volley", "heroes", "foes", "knockback")
        if not 0 <= footing.actions <= may_act * (fighter.might if isinstance(fighter, Foe) else 1):
            yield f"{fighter.name} cannot have {footing.actions} actions left"
        are_dice_sound = 0 <= footing.aim <= _MOST_DICE and 0 <= footing.protected <= _MOST_DICE
        if not (are_dice_sound and 0 <= footing.fended <= _MOST_FENDED):
            yield f"{fighter.name} has impossible bonuses"
        if (footing.stance != "open" or footing.held_by) if isinstance(fighter, Foe) else footing.stands_back:
            yield f"{fighter.name} is in a place that belongs to the other side"
        if footing.is_unseen and not (hero_abilities.has(fighter, "ring") and footing.stance == "defensive"):
            yield f"{fighter.name} cannot be wearing the Ring"
        if footing.is_guarded if isinstance(fighter, Foe) else footing.is_distracted:
            yield f"{fighter.name} has a condition that belongs to the other side"
        if footing.held_by and (id, footing.held_by) not in state.engagements:
            yield f"{fighter.name} is held by nobody in reach"


def _engagement_faults(fight: Fight) -> Iterator[str]:
    state = fight.state
    heroes, foes = {hero.id for hero in fight.heroes}, {foe.id for foe in fight.foes}
    if len(set(state.engagements)) < len(state.engagements) or (state.engagements and not state.turn):
        yield "the engagements are impossible"
    for hero, foe in state.engagements:
        if hero not in heroes or foe not in foes:
            yield f"{hero!r} and {foe!r} are engaged, and are not a hero and a foe who are both fighting"
        if fight.footing(foe).stands_back or (fight.stance(hero) == "rearward" and state.phase != "stances"):
            yield f"{fight[hero].name} and {fight[foe].name} are engaged, but out of each other’s reach"
    crowded = (hero for hero in fight.heroes if not engagement.has_room(fight, hero.id))
    yield from (f"too many foes are on {hero.name}" for hero in crowded)
    if state.phase in ("stances", "engage") and len(stances.rearward(fight)) > stances.rearward_places(fight):
        yield "too many heroes are Rearward"


def _sequence_faults(fight: Fight) -> Iterator[str]:
    scenario, state = fight.scenario, fight.state
    sides, blow = (scenario.players, scenario.loremaster), state.blow
    if state.side not in sides or (state.outcome and state.outcome.winner not in (None, *sides)):
        yield "it names a side that is not in the scenario"
    counters = (
        (state.turn, scenario.rounds),
        (state.volleys, MOST_VOLLEYS),
        (state.reached, rounds.LAST),
        (state.rally, len(STANCES) - 1),
        (state.next_rally, len(STANCES) - 1),
    )
    if state.eyes < 0 or not all(0 <= count <= most for count, most in counters):
        yield "its count of rounds, volleys, rallies or Eyes is impossible"
    if (blow is not None) != (state.phase == "knockback"):
        yield "a blow waits outside a knockback, or a knockback has no blow"
    fighting = [hero.id for hero in fight.heroes]
    if blow and not (blow.hero in fighting and blow.damage > 0 and blow.phase in ("volley", "foes")):
        yield "the blow that waits is impossible"
    if not state.outcome and not _is_playable(fight):
        yield f"nobody can play on in the {state.phase} phase"


def _is_playable(fight: Fight) -> bool:
    state, scenario = fight.state, fight.scenario
    is_heroes_turn = state.side == scenario.players
    match state.phase:
        case "company":
            return is_heroes_turn and not state.heroes and bool(scenario.companies) and not state.turn
        case "warband":
            can_choose = bool(scenario.warbands and fight.heroes)
            return can_choose and not (is_heroes_turn or state.foes or state.turn)
        case "tend":
            return is_heroes_turn and bool(fight.heroes and wounds.dying(fight)) and not fight.foes
    is_volley = (state.blow.phase if state.blow else state.phase) == "volley"
    if not (fight.heroes and fight.foes) or is_volley != bool(state.volleys) or is_volley == bool(state.turn):
        return False
    match state.phase:
        case "stances" | "knockback":
            return is_heroes_turn
        case "engage":
            return engagement.chooser(fight) == state.side
        case "volley":
            return bool(shooters := action_table.actors(fight)) and all(fight[id].bow for id in shooters)
    return is_heroes_turn == (state.phase == "heroes") and bool(action_table.actors(fight))
