"""Draws the sheet of 24 generated maps for docs/generated.md."""

import pygame

from game.content.battle.generator.battles import scenario_of
from game.content.battle.generator.recipe import Recipe
from game.files import DOCS
from game.ui.screenshots import map_picture
from game.ui.widgets.theme import BACK

ACROSS, WIDTH, HEIGHT, GAP = 4, 318, 212, 4
SHRINK = 0.77  # so that the file is under 300 KB
COUNTS = {"fortress": 11, "hold": 7, "field": 6}
SIZES = ("medium", "small", "medium", "large")


def main() -> None:
    pygame.font.init()
    recipes = [
        Recipe(seed, kind, SIZES[seed % len(SIZES)])
        for kind, count in COUNTS.items()
        for seed in range(1, count + 1)
    ]
    sheet = pygame.Surface((ACROSS * (WIDTH + GAP), len(recipes) // ACROSS * (HEIGHT + GAP)))
    sheet.fill(BACK)
    for number, recipe in enumerate(recipes):
        row, column = divmod(number, ACROSS)
        picture = map_picture(scenario_of(recipe).board, (WIDTH, HEIGHT))
        sheet.blit(picture, (column * (WIDTH + GAP) + GAP // 2, row * (HEIGHT + GAP) + GAP // 2))
    pygame.image.save(pygame.transform.smoothscale_by(sheet, SHRINK), DOCS / "generated.jpg")


if __name__ == "__main__":
    main()
