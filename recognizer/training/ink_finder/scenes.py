"""Turn a page of ink into a photo, a scan or a screenshot: its pen, light and camera.

The ranges are wider than life, so that real photos fall inside them. Colours are RGB from 0 to 1.
"""

import cv2
import numpy as np
from numpy.random import Generator

from recognizer.training.ink_finder.chance import Shape, axes, between, clouds, tinted, white_noise
from recognizer.training.ink_finder.pages import Page
from recognizer.training.ink_finder.paper import paper_of
from recognizer.training.ink_finder.surroundings import desk, thing_at_the_edge

_PEN_TINTS = np.array([(1, 1, 1), (1, 1, 0.95), (1, 0.9, 0.4), (0.2, 1, 0.95), (1, 0.55, 0.8)])
_PEN_TINT_SHARES = (0.3, 0.15, 0.35, 0.12, 0.08)
_SCANNED = 0.12


def photographed(page: Page, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return an 8-bit RGB photo, and the ink that can be seen in it."""
    ink, shape = page.ink, (page.ink.shape[0], page.ink.shape[1])
    scanned = random.random() < _SCANNED
    faint = random.random() < (0.1 if scanned else 0.35)
    strength = between(random, 0.13, 0.45) if faint else random.uniform(0.45, 1)
    scene = paper_of(page, strength, random, scanned)
    if scanned and random.random() < 0.5:
        scene *= 1 - tinted(strength * page.laid, _pen_tint(random))
    else:
        scene *= 1 - _pen(page.laid, strength, random)
    if random.random() < 0.06:  # chalk, or a dark theme
        scene = 1 - scene * random.uniform(0.65, 0.95, 3).astype(np.float32)
    for chance, layer in ((0.3, desk), (0 if scanned else 0.18, thing_at_the_edge)):
        if random.random() < chance:
            cover, colours = layer(shape, random)
            if random.random() < 0.5:
                cast = cv2.GaussianBlur(cover, (0, 0), between(random, 0.8, 5))
                scene *= cv2.merge([1 - random.uniform(0, 0.8) * cast] * 3)
            scene += cv2.merge([cover] * 3) * (colours - scene)
            ink = ink * (1 - cover)
    if not scanned:
        scene = _exposed(scene * _light(shape, random), page.pen, strength, random)
    return _saved(scene, random), ink


def _pen_tint(random: Generator) -> np.ndarray:
    if random.random() < 0.12:
        return random.permutation([1, *random.random(2)])
    return _PEN_TINTS[random.choice(len(_PEN_TINTS), p=_PEN_TINT_SHARES)]


def _pen(laid: np.ndarray, strength: float, random: Generator) -> np.ndarray:
    """The share of each colour of light that the writing takes away."""
    shape = (laid.shape[0], laid.shape[1])
    is_pencil = random.random() < (0.5 if strength < 0.45 else 0.15)
    pressure = 1 - random.uniform(0, 0.6) * clouds(shape, between(random, 5, 40), random)
    grain = clouds(shape, between(random, 1, 3), random)
    laid = laid * pressure * (1 - random.uniform(0, 0.6 if is_pencil else 0.25) * grain)
    tint = _PEN_TINTS[random.integers(2)] if is_pencil else _pen_tint(random)
    return tinted((1.1 * strength * laid).clip(0, 1), tint)


def _light(shape: Shape, random: Generator) -> np.ndarray:
    falloff = 1 - random.uniform(0, 0.4) * clouds(shape, between(random, 40, 300), random)
    light = tinted(falloff, random.uniform(0.85, 1, 3))
    for _ in range(random.choice(3, p=[0.5, 0.42, 0.08])):
        depth, _ = axes(shape, random.uniform(0, 2 * np.pi), random)
        reach = between(random, 20, 120)
        depth += reach * random.uniform(0, 1.2) * (clouds(shape, reach, random) - 0.5)
        if random.random() < 0.2:  # the shadow of a finger or a pen
            depth = between(random, 3, 30) - abs(depth)
        shadow = (1 + np.tanh(depth / between(random, 0.5, 20))) / 2
        if random.random() < 0.12:  # glare
            light *= 1 + tinted(shadow, np.full(3, random.uniform(0.1, 0.35)))
        else:  # another lamp may give a shadow another colour
            hue = random.uniform(random.choice([0.85, 0.45]), 1, 3)
            light *= 1 - tinted(shadow, random.uniform(0.15, 0.75) * hue)
    exposure = random.uniform(0.35, 0.7) if random.random() < 0.2 else random.uniform(0.7, 1.15)
    return light * (exposure / cv2.mean(light)[1] ** 0.7)


def _exposed(scene: np.ndarray, pen: float, pen_strength: float, random: Generator) -> np.ndarray:
    shape = (scene.shape[0], scene.shape[1])
    scene = cv2.GaussianBlur(scene, (0, 0), between(random, 0.3, min(0.5 + 0.35 * pen, 2)))
    # Noise stays below what would hide the writing altogether.
    most = max(0.2 * pen_strength * cv2.mean(scene)[1], 0.003)
    grain = min(between(random, 0.0015, 0.035), most)
    in_colour = random.random() < 0.3
    noise = [white_noise(shape, random) * grain for _ in range(3 if in_colour else 1)]
    scene += cv2.merge(noise if in_colour else noise * 3)
    if random.random() < 0.3:  # phones sharpen, which puts a pale halo round each stroke
        blurred: np.ndarray = cv2.GaussianBlur(scene, (0, 0), random.uniform(0.8, 2))
        scene += random.uniform(0.2, 1.2) * (scene - blurred)
    return scene


def _saved(scene: np.ndarray, random: Generator) -> np.ndarray:
    photo: np.ndarray = (scene * 255).clip(0, 255).astype(np.uint8)
    if random.random() < 0.1:
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if random.random() < 0.6:  # most photos are seen at a size that hides their compression
        return photo
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(50, 96))]
    jpeg = cv2.imencode(".jpg", cv2.cvtColor(photo, cv2.COLOR_RGB2BGR), quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
