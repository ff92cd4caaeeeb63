"""Cut an object out of a photo with a plain background, and make it look like Fashion-MNIST.

Zalando trimmed each photo, scaled its longer edge to 28, sharpened, centred and negated it
(Xiao, Rasul and Vollgraf, 2017). Their images are also stretched to a peak of full white.
"""

import cv2
import numpy as np

from recognizer.ink.downsampling import SIDE, resized

_WORKING_SIDE = 320
_SURVEY_SIDE = 48  # the backdrop is smooth, so a thumbnail is enough to fit it
_LEAST_CONTRAST = 9  # in grey levels
_SHADOW = 0.2  # what is fainter than this share of the object's contrast is not part of it
_STRAY = 0.05  # nor is a separate piece with less than this share of its mass
_SHARPENING = 0.8


def cut_out(picture: np.ndarray) -> np.ndarray | None:
    """Return the object, light on black, or None where there is only background."""
    if (sample := _as_sample(picture)) is not None:
        return sample
    reduction = max(picture.shape[:2]) / _WORKING_SIDE
    small = resized(picture, _WORKING_SIDE) if reduction > 1 else picture
    contrast = _contrast(np.atleast_3d(small))
    if contrast is None:
        return None
    box = _bounds(contrast > 0)
    side = max(contrast[box].shape)
    if reduction > 1.5 and side < _WORKING_SIDE / 3:  # a small object deserves a closer look
        return cut_out(picture[_around(box, side / 3 + 2, reduction)])
    # A screenshot shows a sample as a solid square on a page.
    is_solid = np.median(_corners(resized(contrast[box], SIDE))) > contrast.max() / 2
    if is_solid and (sample := _as_sample(small[box])) is not None:
        return sample
    return contrast[box] / contrast.max()


def fitted(image: np.ndarray) -> np.ndarray:
    """Scale the longer side to fill the square, sharpen, and centre the shorter side."""
    if image.shape == (SIDE, SIDE):
        return image
    small = resized(image, SIDE)
    blurred = cv2.GaussianBlur(small, (3, 3), 1, borderType=cv2.BORDER_REPLICATE)
    sharp = np.maximum(small + _SHARPENING * (small - blurred), 0)
    margins = [((SIDE - length + 1) // 2, (SIDE - length) // 2) for length in sharp.shape]
    return np.pad(sharp / sharp.max(), margins)


def _as_sample(picture: np.ndarray) -> np.ndarray | None:
    """Undo the enlarging or negating of an image that is in Fashion-MNIST's form already."""
    height, width = picture.shape[:2]
    if min(height, width) < SIDE or abs(height - width) > 0.02 * width:
        return None
    # However the pixels were enlarged, their centres kept their values.
    centres = np.atleast_3d(cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_LINEAR))
    if np.ptp(centres, axis=2).max() > _LEAST_CONTRAST:
        return None
    sample = centres[..., 0]
    if np.sort(_corners(sample))[1] > 127:
        sample = 255 - sample
    # A larger picture might be a plain grey photo, so it is held to a stricter test.
    haze, faintest = (20, 0) if height == SIDE else (5, 8)
    darkest, second, third, _ = np.sort(_corners(sample)).tolist()
    reach = max(sample[_bounds(sample > darkest + faintest)].shape)
    is_framed = second <= haze and third <= 127 and reach >= SIDE - 3
    return sample / np.float32(255) if is_framed and sample.max() > 215 else None


def _contrast(picture: np.ndarray) -> np.ndarray | None:
    """Return how far each pixel of the object is from the backdrop's colour, and 0 elsewhere."""
    backdrop = _backdrop(picture)
    difference = picture - backdrop
    # Where less light falls, the same cloth differs less from the backdrop.
    light = backdrop.mean(axis=2).clip(0) + 20
    contrast = np.sqrt((difference**2).mean(axis=2)) * (light.mean() / light)

    smooth = cv2.medianBlur(contrast, 3)
    grain = np.percentile(_edge(smooth), 25)
    floor = max(_LEAST_CONTRAST, 4 * grain)
    if not (smooth > 1.5 * floor).any():
        return None
    clear = smooth[smooth > floor]
    # Weighting by contrast keeps a wide, faint shadow from passing for the object's own shade.
    shade = np.quantile(clear, 0.3, weights=clear, method="inverted_cdf")
    found = _without_strays(np.where(smooth > max(floor, _SHADOW * shade), smooth, 0))
    return np.where(found, np.maximum(contrast, smooth / 2), 0).astype(np.float32)


def _backdrop(picture: np.ndarray) -> np.ndarray:
    """Return the picture as it would be without the object: a smooth surface for each colour.

    The surface starts as the colour in the corners. It bends to take in the edges of the picture,
    then whatever else is near it, so it follows uneven light but not the step up to the object.
    """
    survey = cv2.resize(picture, (_SURVEY_SIDE, _SURVEY_SIDE), interpolation=cv2.INTER_AREA)
    survey = np.atleast_3d(survey).astype(np.float64)
    colours = survey.reshape(_SURVEY_SIDE**2, -1)
    on_edge = np.pad(np.zeros((_SURVEY_SIDE - 2,) * 2), 1, constant_values=1).ravel()
    ys, xs = np.mgrid[-1 : 1 : _SURVEY_SIDE * 1j, -1 : 1 : _SURVEY_SIDE * 1j].reshape(2, -1)

    start = _likeliest_corner(survey)
    surface = np.zeros_like(colours)
    rounds = [(1, 40, on_edge), (2, 25, on_edge), (2, 15, on_edge), (3, 10, on_edge)]
    for degree, tolerance, where in [*rounds, (4, 8, 1), (4, 6, 1), (5, 6, 1), (5, 5, 1)]:
        misfit = colours - start - surface
        weights = where * np.exp(-(misfit**2).mean(axis=1) / tolerance**2)
        terms = np.stack([xs**i * ys**j for i in range(degree + 1) for j in range(degree + 1 - i)])
        weighted = terms * weights
        stiffness = 0.3 * np.eye(len(terms))  # where nothing is known, the surface stays as it is
        surface += terms.T @ np.linalg.solve(weighted @ terms.T + stiffness, weighted @ misfit)
    coarse = (start + surface).reshape(survey.shape).astype(np.float32)
    return np.atleast_3d(cv2.resize(coarse, picture.shape[1::-1]))


def _likeliest_corner(picture: np.ndarray) -> np.ndarray:
    """Return the colour of the corner that is most like the others, and unlike the middle."""
    corners, third = _corners(picture), len(picture) // 3
    middle = np.median(picture[third:-third, third:-third], axis=(0, 1))
    distances = np.abs(corners[:, None] - [*corners, middle]).sum(axis=2)
    return corners[np.argmin(distances @ [1, 1, 1, 1, -1])]


def _without_strays(contrast: np.ndarray) -> np.ndarray:
    """Return the main piece and its large neighbours, but not what intrudes from the edge."""
    found = contrast > 0
    gap = 2 * round(max(found.shape) / 100) + 1  # a faint strap may break in two
    _, pieces = cv2.connectedComponents(cv2.dilate(found.astype(np.uint8), np.ones((gap, gap))))
    mass = np.bincount(pieces.ravel(), contrast.ravel())
    kept = mass > _STRAY * mass.max()
    kept[_edge(pieces)] = False
    kept[mass.argmax()] = True
    return found & kept[pieces]


def _bounds(found: np.ndarray) -> tuple[slice, slice]:
    left, top, width, height = cv2.boundingRect(found.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def _around(box: tuple[slice, slice], margin: float, scale: float) -> tuple[slice, ...]:
    return tuple(
        slice(round(max(span.start - margin, 0) * scale), round((span.stop + margin) * scale))
        for span in box
    )


def _corners(image: np.ndarray) -> np.ndarray:
    return image[[0, 0, -1, -1], [0, -1, 0, -1]]


def _edge(image: np.ndarray) -> np.ndarray:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
