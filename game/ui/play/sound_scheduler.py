"""Plays the sounds of each event at the right moment of its animation."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from game.rules.registry import find
from game.rules.rule_set import Event, P
from game.ui.play.playback import Animation, Animator, Playback

# When many things happen at once, only the first of these is heard.
BY_WEIGHT = (
    *("blast", "horn", "crash", "drums", "ram", "spell", "steel", "volley", "arrow"),
    *("ladder", "door", "fall", "dice", "steps"),
)


class Cue(NamedTuple):
    sound: str
    share: float = 0  # of the animation, which goes before it


DICE = Cue("dice")


def cues(rules: str, event: Event) -> tuple[Cue, ...]:
    """What an event sounds like, by its rule set's `sounds.py`."""
    own = find("ui", rules, "sounds:cues")
    return own(event) if own else ()


class SoundScheduler(Generic[P]):
    """Stages events for a playback, and notes their sounds. It is shown only what the screen may show."""

    def __init__(self, animate: Animator[P], is_animated: Callable[[], bool]) -> None:
        self._animate, self._is_animated = animate, is_animated
        self._effect: Animation | None = None
        self._coming: list[Cue] = []
        self._sudden: set[str] = set()

    def animate(self, position: P, coming: Sequence[Event]) -> Animation:
        effect = self._animate(position, coming)
        sounds = dict.fromkeys(
            cue for event in coming[: effect.events] for cue in cues(position.scenario.rules, event)
        )
        if effect.seconds and self._is_animated():
            self._effect, self._coming = effect, [*sounds]
            return effect
        self._sudden |= {cue.sound for cue in sounds}
        return Animation(events=effect.events)

    def due(self, playback: Playback[P]) -> list[str]:
        """The sounds to play now. What is skipped makes none, and all that takes no time makes one."""
        due = sorted(self._sudden, key=BY_WEIGHT.index)[:1]
        self._sudden.clear()
        if playback.effect is self._effect:
            due += [cue.sound for cue in self._coming if cue.share <= playback.progress]
            self._coming = [cue for cue in self._coming if cue.share > playback.progress]
        return due
