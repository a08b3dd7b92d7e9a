"""Makes the sounds in assets/sounds, from ringing modes and filtered noise.

Run with `python build/sounds.py`, and name some sounds to make only those.
It needs sox, for the echo of the halls and for Ogg Vorbis.
"""

import math
import subprocess
import sys
from array import array
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

FOLDER = Path(__file__).parents[1] / "assets" / "sounds"
RATE = 22050
TAKES = 3
# The overtones of a free bar and of a drumskin, as multiples of the lowest.
BAR = (1, 2.756, 5.404, 8.933, 13.34)
SKIN = (1, 1.594, 2.136, 2.296, 2.653, 2.918)

Wave = list[float]


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(round(seconds * RATE))]


def mix(*parts: tuple[float, float, Wave]) -> Wave:
    """Each part begins at its time, with its peak at its level."""
    whole = [0.0] * max(round(start * RATE) + len(wave) for start, _, wave in parts)
    for start, level, wave in parts:
        gain = level / max(map(abs, wave))
        for index, sample in enumerate(wave, round(start * RATE)):
            whole[index] += gain * sample
    return whole


def ring(pitch: float, ratios: Sequence[float], decay: float, sag: float = 0) -> Wave:
    """A struck body. Higher modes die sooner, and a skin struck hard starts sharp by `sag`."""
    modes = [ratio for ratio in ratios if pitch * ratio < RATE * 0.45]
    clocks = [(t, math.tau * pitch * (t + sag * 0.05 * (1 - math.exp(-t / 0.05)))) for t in times(decay * 7)]
    return [
        sum(math.sin(turn * mode) * math.exp(-t * mode**0.6 / decay) / mode**0.5 for mode in modes)
        for t, turn in clocks
    ]


def hiss(rng: Random, start: float, end: float, sharpness: float, rise: float, seconds: float) -> Wave:
    """Noise through a band that slides from one pitch to another. It swells for `rise`, and then dies."""
    wave, last, before = [], 0.0, 0.0
    for t in times(seconds):
        turn = math.tau * start * (end / start) ** (t / seconds) / RATE
        hold = math.exp(-turn / (2 * sharpness))
        last, before = rng.uniform(-1, 1) * turn + 2 * hold * math.cos(turn) * last - hold**2 * before, last
        wave.append(last * ((t / rise) ** 2 if t < rise else math.exp(-7 * (t - rise) / (seconds - rise))))
    return wave


def knock(rng: Random, pitch: float, decay: float) -> Wave:
    """Wood or bone: a few dull modes, and the noise of the contact."""
    ratios = [ratio * rng.uniform(0.95, 1.05) for ratio in (1, 1.7, 2.6, 3.9)]
    contact = hiss(rng, min(5000, pitch * 6), min(4000, pitch * 3), 1.2, 0.001, decay * 3)
    return mix((0, 1, ring(pitch, ratios, decay)), (0, 0.6, contact))


def bounces(rng: Random, pitch: float, decay: float, gap: float, count: int) -> Wave:
    """Each bounce keeps the same share of the speed, so they come quicker and fainter."""
    keep = rng.uniform(0.68, 0.78)
    starts = [gap * (1 - keep**index) / (1 - keep) for index in range(count)]
    return mix(
        *((at, keep**n, knock(rng, pitch * rng.uniform(0.9, 1.15), decay)) for n, at in enumerate(starts))
    )


def dice(rng: Random) -> Wave:
    throws = ((0.045 * die, 1, bounces(rng, rng.uniform(1500, 2300), 0.006, 0.11, 8)) for die in range(2))
    return mix(*throws, (0, 0.4, bounces(rng, 320, 0.014, 0.11, 3)))


def steel(rng: Random) -> Wave:
    blades = ((0, 1, ring(rng.uniform(620, 980), BAR, rng.uniform(0.08, 0.14))) for _ in range(3))
    return mix(*blades, (0, 1.4, hiss(rng, 5200, 3000, 2, 0.001, 0.16)))


def arrow(rng: Random) -> Wave:
    string = ring(rng.uniform(125, 165), (1, 2, 3, 4, 5, 7), 0.045, 0.3)
    flight = hiss(rng, rng.uniform(3600, 4400), 1700, 6, 0.2, 0.5)
    return mix((0, 0.8, string), (0.02, 0.55, flight), (rng.uniform(0.33, 0.38), 1, knock(rng, 260, 0.018)))


def volley(rng: Random) -> Wave:
    return mix(*((rng.uniform(0, 0.04) + 0.035 * n, rng.uniform(0.5, 1), arrow(rng)) for n in range(4)))


def ram(rng: Random) -> Wave:
    timber = (0, 1, knock(rng, rng.uniform(62, 76), 0.16)), (0, 0.8, knock(rng, rng.uniform(170, 210), 0.06))
    return mix(*timber, (0.06, 0.14, bounces(rng, 900, 0.015, 0.07, 5)))


def horn(rng: Random) -> Wave:
    """A note and then its fifth. The lips scoop up to each, and brass grows brighter as it grows louder."""
    low = rng.uniform(130, 150)

    def note(pitch: float, seconds: float) -> Wave:
        wave, turn = [], 0.0
        for t in times(seconds):
            turn += math.tau * pitch * (1 - 0.07 * math.exp(-t / 0.05) + 0.003 * math.sin(t * 31)) / RATE
            breath = math.sin(math.pi / 2 * min(1, t / 0.09, (seconds - t) / 0.2))
            wave.append(breath * sum(math.sin(turn * n) * (0.72 * breath) ** (n - 1) for n in range(1, 13)))
        return wave

    return mix((0, 0.75, note(low, 0.55)), (0.42, 1, note(low * 1.5, rng.uniform(1.0, 1.3))))


def drums(rng: Random) -> Wave:
    pitch, gap = rng.uniform(58, 70), rng.uniform(0.38, 0.46)
    beat = mix((0, 1, ring(pitch, SKIN, 0.22, 0.5)), (0, 0.3, hiss(rng, 500, 200, 1, 0.002, 0.12)))
    return mix((0, 0.8, beat), (gap, 1, beat))


def ladder(rng: Random) -> Wave:
    lift = hiss(rng, 500, 900, 3, 0.2, 0.45)
    return mix((0, 0.2, lift), (0.3, 1, bounces(rng, rng.uniform(210, 270), 0.028, 0.09, 4)))


def crash(rng: Random) -> Wave:
    """Timber and stone coming down."""
    starts = [rng.uniform(0, 0.8) ** 2 for _ in range(16)]
    pieces = ((at, 1 - at, knock(rng, rng.uniform(120, 700), 0.03)) for at in starts)
    return mix((0, 1.2, hiss(rng, 260, 90, 0.8, 0.01, 1.2)), *pieces)


def blast(rng: Random) -> Wave:
    roar = (0, 1, hiss(rng, 900, 50, 0.6, 0.004, 2.2)), (0, 0.8, ring(48, SKIN[:3], 0.25, 1.5))
    return mix(*roar, (0.4, 0.3, crash(rng)))


def door(rng: Random) -> Wave:
    """A hinge sticks and slips, faster as the door swings, and then the door meets its frame."""
    pitch = rng.uniform(480, 640)
    slips = (
        (0.4 * (n / 30) ** 0.7, rng.uniform(0.15, 0.3), ring(pitch + 4 * n, BAR, 0.005)) for n in range(30)
    )
    return mix(*slips, (0.45, 1, knock(rng, rng.uniform(95, 120), 0.06)))


def spell(rng: Random) -> Wave:
    root = rng.uniform(620, 760)
    steps = enumerate((1, 1.2, 1.5, 1.8, 2.4, 3))
    chimes = ((0.06 * n, 0.5, ring(root * step, (1, 1.006, 2.76), 0.13)) for n, step in steps)
    return mix((0, 0.6, hiss(rng, 700, 5000, 4, 0.3, 0.8)), *chimes)


def fall(rng: Random) -> Wave:
    body = (0, 1, knock(rng, rng.uniform(80, 100), 0.045)), (0.11, 0.5, knock(rng, 120, 0.03))
    return mix(*body, (0.03, 0.2, bounces(rng, 2400, 0.012, 0.05, 5)))


def steps(rng: Random) -> Wave:
    treads = (hiss(rng, rng.uniform(300, 420), 160, 1.2, 0.008, 0.12) for _ in range(2))
    return mix(*((0.15 * n, 1 - 0.3 * n, tread) for n, tread in enumerate(treads)))


def page(rng: Random) -> Wave:
    crinkles = ((rng.uniform(0.02, 0.3), 0.4, hiss(rng, 4500, 3500, 1.5, 0.002, 0.02)) for _ in range(9))
    sweep = hiss(rng, 1600, 3800, 0.9, 0.2, 0.5)
    return mix((0, 0.7, sweep), *crinkles, (0.33, 0.6, hiss(rng, 700, 400, 1, 0.01, 0.12)))


def catapult(rng: Random) -> Wave:
    """The rope creaks as it tightens, the arm swings, and it strikes the crossbar."""
    pitch = rng.uniform(240, 320)
    creaks = ((0.4 * (n / 18) ** 1.2, 0.25, ring(pitch + 7 * n, BAR, 0.007)) for n in range(18))
    swing = (0.42, 0.4, hiss(rng, 400, 1500, 2, 0.14, 0.5))
    return mix(*creaks, swing, (0.56, 1, bounces(rng, rng.uniform(100, 130), 0.04, 0.08, 3)))


def boil(rng: Random) -> Wave:
    bubbles = (
        (rng.uniform(0, 0.6), rng.uniform(0.2, 0.5), ring(rng.uniform(300, 900), (1,), 0.018, -0.6))
        for _ in range(24)
    )
    pour, steam = hiss(rng, 500, 900, 1.5, 0.15, 0.9), hiss(rng, 4200, 5600, 1.2, 0.2, 1.3)
    return mix((0, 0.7, pour), *bubbles, (0.3, 0.8, steam))


def hammer(rng: Random) -> Wave:
    pitch, gap = rng.uniform(260, 330), rng.uniform(0.2, 0.25)
    return mix(*((gap * n, rng.uniform(0.75, 1), knock(rng, pitch * 1.04**n, 0.022)) for n in range(4)))


def hooves(rng: Random) -> Wave:
    """Two horses, with three beats to a stride."""
    stride = rng.uniform(0.31, 0.35)
    beats = [
        (lag + stride * n + 0.075 * foot, level * (0.6 + 0.2 * foot) * (1 - abs(n - 1.5) / 4))
        for lag, level in ((0, 1), (0.11, 0.45))
        for n in range(4)
        for foot in range(3)
    ]
    return mix(*((at, level, knock(rng, rng.uniform(130, 210), 0.016)) for at, level in beats))


def voice(rng: Random, pitch: float, vowel: Sequence[float], seconds: float, roughness: float) -> Wave:
    """A cry that rises and falls. The mouth strengthens the overtones that lie near the vowel's pitches."""
    overtones = [n for n in range(1, 20) if pitch * n < RATE * 0.35]
    gains = [(n, sum(1 / (1 + ((pitch * n - peak) / (peak / 6)) ** 2) for peak in vowel)) for n in overtones]
    wave, turn, waver = [], 0.0, 0.0
    for t in times(seconds):
        swell = math.sin(math.pi * (t / seconds) ** 0.6)
        waver = 0.995 * waver + rng.uniform(-0.1, 0.1)
        turn += math.tau * pitch * (0.78 + 0.26 * swell + roughness * waver) / RATE
        wave.append(swell * sum(gain * math.sin(turn * n) for n, gain in gains))
    return wave


def cheer(rng: Random) -> Wave:
    throats = (voice(rng, rng.uniform(150, 270), (720, 1200), rng.uniform(0.9, 1.3), 0.05) for _ in range(12))
    return mix(
        *((rng.uniform(0, 0.2), 0.4, cry) for cry in throats), (0, 0.7, hiss(rng, 800, 1100, 2, 0.4, 1.7))
    )


def shriek(rng: Random) -> Wave:
    pitch = rng.uniform(1050, 1300)
    cries = ((0, 1, voice(rng, pitch * step, (1400, 3000), 1.2, 0.035)) for step in (1, 1.06, 1.41))
    return mix(*cries, (0, 0.8, hiss(rng, 3600, 2200, 4, 0.25, 1.4)))


def fire(rng: Random) -> Wave:
    crackles = (
        (rng.uniform(0.2, 1.4), rng.uniform(0.15, 0.6), hiss(rng, 3800, 2200, 1.5, 0.001, 0.015))
        for _ in range(30)
    )
    return mix((0, 1, hiss(rng, 180, 700, 0.8, 0.25, 1.5)), *crackles)


# Each sound's peak in decibels, and how much of a hall is heard round it. Four at once seldom clip.
SOUNDS: dict[Callable[[Random], Wave], tuple[int, int]] = {
    dice: (-11, 0), steel: (-9, 25), arrow: (-11, 0), volley: (-10, 0), ram: (-5, 45), horn: (-11, 80),
    drums: (-5, 90), ladder: (-10, 15), crash: (-8, 40), blast: (-4, 60), door: (-9, 40), spell: (-13, 60),
    fall: (-11, 15), steps: (-21, 0), page: (-17, 0), catapult: (-7, 25), boil: (-12, 10), hammer: (-11, 30),
    hooves: (-10, 10), cheer: (-12, 55), shriek: (-16, 80), fire: (-10, 10),
}  # fmt: skip


def write(path: Path, wave: Wave, peak: int, hall: int) -> None:
    source = ["-t", "f32", "-r", str(RATE), "-c", "1", "-"]
    echo = f"pad 0.02 {0.05 + hall / 90}" + (f" reverb {hall} 60" if hall else "")
    effects = f"highpass 30 {echo} reverse fade h {0.04 + hall / 150} reverse norm {peak}".split()
    samples = array("f", mix((0, 0.25, wave))).tobytes()
    subprocess.run(["sox", "-R", *source, "-C", "2", path, *effects], input=samples, check=True)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    makers = {make.__name__: make for make in SOUNDS}
    if unknown := [name for name in sys.argv[1:] if name not in makers]:
        sys.exit(f"There is no sound {unknown[0]}. Choose from {', '.join(makers)}.")
    for make in map(makers.__getitem__, sys.argv[1:] or makers):
        peak, hall = SOUNDS[make]
        for take in range(1, TAKES + 1):
            name = f"{make.__name__}-{take}"
            write(FOLDER / f"{name}.ogg", make(Random(name)), peak, hall)
