"""Made-up phone photos of handwriting: paper, pen, rules, desk, light, lens and sensor."""

import cv2
import numpy as np

_PAPERS = {"white": (245, 245, 242), "grey": (185, 185, 188), "yellow": (245, 228, 135)}
_PENS = {
    "black": (0.12, 0.12, 0.14),
    "blue": (0.2, 0.27, 0.68),
    "red": (0.85, 0.22, 0.25),
    "green": (0.2, 0.55, 0.35),
    "pencil": (0.62, 0.62, 0.64),
}
_RULE_COLOURS = ((0.62, 0.75, 0.93), (0.72, 0.72, 0.72), (0.85, 0.88, 0.92), (0.55, 0.58, 0.7))


def coverage_of(scan: bytes) -> np.ndarray:
    """Return how much of each pixel of a clean scan is covered with ink."""
    dark = 255 - cv2.imdecode(np.frombuffer(scan, np.uint8), cv2.IMREAD_COLOR).min(axis=2)
    full = np.percentile(dark[dark > 0.4 * dark.max()], 75)
    return ((dark - 8.0) / (full - 8)).clip(0, 1).astype(np.float32)


def photograph(
    ink: np.ndarray, random: np.random.Generator, digit_height: float, close: bool = False
) -> tuple[bytes, list[str]]:
    """Return a JPEG of an ink map on paper, and the names of the conditions that were drawn.

    A ``close`` photo is framed as the map is; otherwise the writing is somewhere on a sheet.
    """
    paper, pen = (str(random.choice(list(kinds))) for kinds in (_PAPERS, _PENS))
    rules = str(random.choice(["unruled", "ruled", "squared"]))
    light = str(random.choice(["even light", "soft shadow", "hard shadow", "dim light"]))
    on_desk = not close and random.random() < 0.3
    if not close:
        zoom = min(random.uniform(0.7, 2), 500 / ink.shape[1])
        ink, digit_height = _placed(ink, zoom, random), digit_height * zoom
    shape = ink.shape

    ink = ink * (1 - 0.35 * _clouds(shape, digit_height / 3, random))  # the pen's pressure
    if pen == "pencil":
        ink *= 1 - 0.4 * _clouds(shape, 2, random)
    scene = (1 - ink[..., None] * (1 - np.float32(_PENS[pen]))) * np.float32(_PAPERS[paper])
    scene *= (1 - 0.04 * _clouds(shape, 3, random))[..., None]
    if rules != "unruled":
        scene *= _rules(shape, digit_height, rules == "squared", random)
    for _ in range(random.integers(0, 9)):
        at = random.integers(0, shape[::-1]).tolist()
        radius = int(random.uniform(0, 0.025) * digit_height)
        cv2.circle(scene, at, radius, [random.uniform(40, 170)] * 3, -1)
    scene = _tilted(scene, on_desk, random) * _light(shape, light, random)
    conditions = [f"{paper} paper", f"{pen} ink", rules, light] + ["on a desk"] * on_desk
    return _exposed(scene, digit_height, random), conditions


def _placed(ink: np.ndarray, zoom: float, random: np.random.Generator) -> np.ndarray:
    ink = cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC).clip(0, 1)
    least = 0.08 * max(ink.shape)  # room to tilt
    return np.pad(ink, (least + random.uniform(0.1, 1.1, (2, 2)) * len(ink)).astype(int))


def _clouds(shape: tuple[int, ...], grain: float, random: np.random.Generator) -> np.ndarray:
    """Smooth noise from 0 to 1."""
    coarse = random.random([int(length / grain) + 2 for length in shape], np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC).clip(0, 1)


def _rules(
    shape: tuple[int, ...], digit_height: float, squared: bool, random: np.random.Generator
) -> np.ndarray:
    spacing = digit_height * (random.uniform(0.3, 0.9) if squared else random.uniform(0.5, 1.4))
    width = max(digit_height * random.uniform(0.01, 0.03), 0.8)

    def lines(positions: np.ndarray) -> np.ndarray:
        distance = abs((positions + random.uniform(0, spacing)) % spacing - spacing / 2)
        return (width / 2 + 0.5 - distance).clip(0, 1)

    rows, columns = np.indices(shape, np.float32)
    bend = random.normal(0, 0.006) * shape[1] * np.sin(columns / shape[1] * np.pi)
    cover = np.maximum(lines(rows + bend), lines(columns) * squared)
    return 1 - cover[..., None] * (1 - np.float32(random.choice(_RULE_COLOURS)))


def _tilted(scene: np.ndarray, on_desk: bool, random: np.random.Generator) -> np.ndarray:
    height, width = scene.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    zoom = random.uniform(0.7, 0.95) if on_desk else 1.05
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(-8, 8), zoom)
    moved = cv2.transform(corners[None], turn)[0] + random.normal(0, 0.015, (4, 2)) * [
        width,
        height,
    ]
    view = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
    if not on_desk:
        return cv2.warpPerspective(scene, view, (width, height), borderMode=cv2.BORDER_REFLECT)
    grain = cv2.resize(_clouds((height, width // 12), 3, random), (width, height))
    wood = np.float32(random.choice([(150, 105, 65), (45, 45, 50), (190, 160, 120)]))
    desk = wood * (1 - random.uniform(0, 0.4) * grain[..., None])
    return cv2.warpPerspective(
        scene, view, (width, height), desk, borderMode=cv2.BORDER_TRANSPARENT
    )


def _light(shape: tuple[int, ...], kind: str, random: np.random.Generator) -> np.ndarray:
    side = max(shape)
    light = 1 - random.uniform(0.05, 0.35) * _clouds(shape, side, random)
    if kind.endswith("shadow"):
        rows, columns = np.indices(shape, np.float32)
        angle, (row, column) = random.uniform(0, 2 * np.pi), random.uniform(0.2, 0.8, 2) * shape
        depth = (rows - row) * np.sin(angle) + (columns - column) * np.cos(angle)
        depth += 0.3 * side * (_clouds(shape, side / 3, random) - 0.5)
        softness = side * (0.008 if kind == "hard shadow" else random.uniform(0.03, 0.15))
        light *= 1 - random.uniform(0.25, 0.55) * (1 + np.tanh(depth / softness)) / 2
    if kind == "dim light":
        light *= random.uniform(0.3, 0.55)
    return light[..., None] * random.uniform(0.88, 1, 3).astype(np.float32)


def _exposed(scene: np.ndarray, digit_height: float, random: np.random.Generator) -> bytes:
    scene = cv2.GaussianBlur(scene, (0, 0), 0.3 + random.uniform(0, 0.012) * digit_height)
    scene += random.uniform(1, 6) * random.standard_normal((*scene.shape[:2], 1), np.float32)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(55, 95))]
    return cv2.imencode(".jpg", scene.clip(0, 255).astype(np.uint8)[..., ::-1], quality)[
        1
    ].tobytes()
