from itertools import count

import pygame
import pytest

from game.ui.map.paint.painting import Painting
from game.ui.map.thumbnail import Thumbnail


@pytest.fixture
def unpainted(monkeypatch):
    """Leaves the land blank, for tests of what is done on it. Painting is most of a frame's cost."""
    pygame.display.init()

    def draw(painting, target, origin, radius, pictures=(), **options):
        target.fill("black")
        for picture, area, blend in pictures:
            target.blit(picture, area.move(-origin[0], -origin[1]), special_flags=blend)
        return True

    monkeypatch.setattr(Painting, "draw", draw)
    monkeypatch.setattr(Thumbnail, "picture", lambda thumbnail, hurry: pygame.Surface(thumbnail.size))


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """A game begun from the picker has fresh dice, which would make its test a lottery."""
    seeds = count(1)
    monkeypatch.setattr("game.saves.format.secrets.randbits", lambda bits: next(seeds))
