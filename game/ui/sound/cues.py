"""What each event sounds like, and when in its animation."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from game.rules.battle import events as battle
from game.rules.expedition import events as dark
from game.rules.ruleset import Event, P
from game.rules.skirmish import events as skirmish
from game.rules.skirmish import magic_events as magic
from game.rules.stances import events as stances
from game.ui.table.playback import Effect, Playback, Stage

# When many things happen at once, only the first of these is heard.
BY_WEIGHT = (
    *("blast", "horn", "crash", "drums", "ram", "spell", "steel", "volley", "arrow"),
    *("ladder", "door", "fall", "dice", "steps"),
)


class Cue(NamedTuple):
    sound: str
    share: float = 0  # of the animation, which goes before it


_DICE = Cue("dice")
_CUES: tuple[tuple[tuple[type[Event], ...], tuple[Cue, ...]], ...] = (
    ((battle.Fired,), (Cue("volley"), Cue("dice", 0.18))),
    ((battle.Fought, skirmish.Struck), (_DICE, Cue("steel", 0.17))),
    ((battle.GateBattered, skirmish.DoorBattered, magic.BridgeSmitten), (_DICE, Cue("ram", 0.17))),
    ((battle.CulvertBreached,), (Cue("blast"), Cue("dice", 0.18))),
    ((battle.LadderRaised,), (Cue("ladder"),)),
    ((battle.LadderFell,), (Cue("crash", 0.7),)),
    (
        (battle.GateBreached, battle.CulvertCollapsed, skirmish.DoorBroken, magic.BridgeBroken),
        (Cue("crash"),),
    ),
    ((battle.Arrived, dark.Met), (Cue("horn"),)),
    ((battle.Destroyed, skirmish.Lost, skirmish.Fell), (Cue("fall"),)),
    ((battle.Moved, battle.Advanced, battle.LadderClimbed, dark.Paced, dark.Prowled), (Cue("steps"),)),
    ((skirmish.DoorWorked,), (Cue("door"),)),
    ((magic.SpellCast, magic.Conjured, magic.Doubted), (Cue("spell"),)),
    ((stances.Terrified, dark.Woke, dark.Alarmed), (Cue("drums"),)),
    ((battle.LadderPushed, battle.CulvertUndermined, stances.Rolled, dark.Attempted), (_DICE,)),
    ((skirmish.InitiativeRolled, skirmish.Tried, skirmish.Shoved, skirmish.Grappled), (_DICE,)),
)


def cues(event: Event) -> tuple[Cue, ...]:
    match event:
        case skirmish.Moved(path=path) if path[1:]:
            return (Cue("steps"),)
        case skirmish.Loosed(spell=spell):
            return Cue("spell" if spell else "arrow"), _DICE
        case stances.Attacked(is_ranged=is_ranged):
            return _DICE, Cue("arrow") if is_ranged else Cue("steel", 0.27)
        case stances.Rallied(roll=roll) if roll.is_success:
            return _DICE, Cue("horn", 0.38)
        case dark.Drummed(by=by) if by > 0:
            return (Cue("drums"),)
    return next((sounds for kinds, sounds in _CUES if isinstance(event, kinds)), ())


class Score(Generic[P]):
    """Stages events for a playback, and notes their sounds. It is shown only what the screen may show."""

    def __init__(self, stage: Stage[P], is_animated: Callable[[], bool]) -> None:
        self._stage, self._is_animated = stage, is_animated
        self._effect: Effect | None = None
        self._coming: list[Cue] = []
        self._sudden: set[str] = set()

    def stage(self, position: P, coming: Sequence[Event]) -> Effect:
        effect = self._stage(position, coming)
        sounds = dict.fromkeys(cue for event in coming[: effect.events] for cue in cues(event))
        if effect.seconds and self._is_animated():
            self._effect, self._coming = effect, [*sounds]
            return effect
        self._sudden |= {cue.sound for cue in sounds}
        return Effect(events=effect.events)

    def due(self, playback: Playback[P]) -> list[str]:
        """The sounds to play now. What is skipped makes none, and all that takes no time makes one."""
        due = sorted(self._sudden, key=BY_WEIGHT.index)[:1]
        self._sudden.clear()
        if playback.effect is self._effect:
            due += [cue.sound for cue in self._coming if cue.share <= playback.progress]
            self._coming = [cue for cue in self._coming if cue.share > playback.progress]
        return due
