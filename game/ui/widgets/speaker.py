"""Plays the sounds in assets/sounds."""

import random
from collections.abc import Callable
from threading import Thread
from time import monotonic

import pygame
from pygame.mixer import Sound

from game.files import ASSETS

SOUNDS = ASSETS / "sounds"
_RATE, _BUFFER, _CHANNELS = 44100, 1024, 4
# Seconds in which a sound is not played again, so that quick animation is not noisy.
_REPEAT_GAP = 0.15


class Speaker:
    """Silent until it is opened, and for good if there is no sound device."""

    def __init__(self, volume: Callable[[], int]) -> None:
        self.error = ""
        self._volume = volume
        self._loading: Thread | None = None
        self._variants: dict[str, list[Sound]] = {}
        self._quiet_until: dict[str, float] = {}

    def open(self) -> None:
        """Only the first call does anything. The sounds are read in the background."""
        if self._loading or self.error:
            return
        try:
            pygame.mixer.init(_RATE, buffer=_BUFFER)
        except pygame.error:
            self.error = "No sound device was found when the game began."
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        self._loading = Thread(target=self._load)
        self._loading.start()

    def close(self) -> None:
        if self._loading:
            self._loading.join()
            self._variants = {}
            pygame.mixer.quit()

    def play(self, name: str) -> None:
        """Play one of a sound's variants, never the same one twice running."""
        variants = self._variants.get(name)
        if not variants or not self._volume() or monotonic() < self._quiet_until.get(name, 0):
            return
        self._quiet_until[name] = monotonic() + _REPEAT_GAP
        variants.append(variants.pop(random.randrange(max(1, len(variants) - 1))))
        # The ear hears ratios, so equal steps of the setting are not equal steps of the level.
        variants[-1].set_volume((self._volume() / 100) ** 1.5)
        variants[-1].play()

    def _load(self) -> None:
        for path in sorted(SOUNDS.glob("*.ogg")):
            self._variants.setdefault(path.stem.rpartition("-")[0], []).append(Sound(path))
