"""Names key presses, whatever the keyboard's layout.

Text input is off outside text fields, so a press tells only its place and its unshifted character.
"""

import sys
from string import ascii_lowercase

import pygame
from pygame import Event
from pygame.key import ScancodeWrapper

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE
# What is at each place on a US keyboard.
_US_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_US_SIGNS = {
    **dict(enumerate("1234567890", pygame.KSCAN_1)),
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
# Signs that are printed on an AZERTY key beside the character by which SDL knows it.
_AZERTY_SIGNS = {"6": "-", ";": "."}
# Where German, Nordic and French keyboards have the brackets, with AltGr or a Mac's Option.
_ALT_GR_SIGNS = {"5": "[", "6": "]", "8": "[", "9": "]", ")": "]"}
# Indexed by a key code, it gives that key's scancode in the present layout, or 0.
_SCANCODES = ScancodeWrapper(range(512))  # type: ignore[arg-type]


def names_of(event: Event) -> list[str]:
    """A key press as `Canvas.bind` may name it, best first: with Shift or Alt, or else without."""
    control = "ctrl+" if is_control(event.mod) else ""
    held = [f"{word}+" for word, mod in (("shift", pygame.KMOD_SHIFT), ("alt", _ALT)) if event.mod & mod]
    return [f"{word}{control}{name}" for name in _bare_names(event) for word in (*held, "")]


def is_control(mods: int) -> bool:
    """Command counts as Ctrl. Ctrl with Alt does not, since that is how Windows spells AltGr."""
    return bool(mods & _CONTROL) and not mods & _ALT


def is_held(scancode: int) -> bool:
    """Whether the key at a place is down, whatever it types."""
    return bool(tuple.__getitem__(pygame.key.get_pressed(), scancode))


def local_keys(text: str) -> str:
    """Words that name keys, as this computer's keyboard has them: on a Mac, Cmd stands for Ctrl."""
    return text.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else text


def _bare_names(event: Event) -> list[str]:
    """What is printed on the key, and then what a US keyboard has in its place."""
    name = pygame.key.name(event.key).replace("enter", "return")
    scancode = getattr(event, "scancode", pygame.KSCAN_UNKNOWN)
    if name in _US_LETTERS.values():
        return [name]
    if (letter := _US_LETTERS.get(scancode)) and not _SCANCODES[ord(letter)]:
        return [name, letter] if name else [letter]
    in_place = _US_SIGNS.get(scancode, "")
    if event.mod & _ALT:
        return [_ALT_GR_SIGNS.get(name) or in_place or name]
    is_azerty = _SCANCODES[pygame.K_a] == pygame.KSCAN_Q
    other = _AZERTY_SIGNS.get(name, in_place) if is_azerty else in_place
    return [*dict.fromkeys(filter(None, (name, other)))]
