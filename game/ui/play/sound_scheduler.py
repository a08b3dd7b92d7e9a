"""Plays the sounds of each event at the right moment of its animation."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from game.rules.registry import find
from game.rules.rule_set import Event, P
from game.ui.play.playback import Animation, Animator, Playback

# When many things happen at once, only the first of these is heard.
BY_PRIORITY = (
    *("blast", "horn", "shriek", "crash", "drums", "ram", "catapult", "boil", "fire", "cheer", "spell"),
    *("steel", "volley", "arrow", "ladder", "hammer", "door", "fall", "dice", "hooves", "steps"),
)


class Cue(NamedTuple):
    sound: str
    share: float = 0  # the fraction of the animation that passes before it plays


DICE = Cue("dice")


def cues(rules: str, event: Event) -> tuple[Cue, ...]:
    """What an event sounds like, by its rule set's `sounds.py`."""
    own = find("ui", rules, "sounds:cues")
    return own(event) if own else ()


class SoundScheduler(Generic[P]):
    """Wraps an animator and queues each event's sounds. It gets only events that the screen may show."""

    def __init__(self, animate: Animator[P], is_animated: Callable[[], bool]) -> None:
        self._animate, self._is_animated = animate, is_animated
        self._animation: Animation | None = None
        self._coming: list[Cue] = []
        self._instant: set[str] = set()

    def animate(self, position: P, coming: Sequence[Event]) -> Animation:
        animation = self._animate(position, coming)
        events = coming[: animation.events]
        sounds = dict.fromkeys(cue for event in events for cue in cues(position.scenario.rules, event))
        sounds = dict.fromkeys(Cue(*sound) for sound in animation.sounds) or sounds
        if animation.seconds and self._is_animated():
            self._animation, self._coming = animation, [*sounds]
            return animation
        self._instant |= {cue.sound for cue in sounds}
        return Animation(events=animation.events)

    def due(self, playback: Playback[P]) -> list[str]:
        """The sounds to play now. What is skipped makes none, and all that takes no time makes one."""
        due = sorted(self._instant, key=BY_PRIORITY.index)[:1]
        self._instant.clear()
        if playback.animation is self._animation:
            due += [cue.sound for cue in self._coming if cue.share <= playback.progress]
            self._coming = [cue for cue in self._coming if cue.share > playback.progress]
        return due
