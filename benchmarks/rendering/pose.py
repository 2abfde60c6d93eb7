"""Where each point of a bent page falls in a photo."""

import math

import cv2
import numpy as np


class Pose:
    """The page is bent, leant away, turned and then framed so that the `needed` box is whole in the picture.

    Points are arrays whose last axis is x and y. Inside, the needed box is centred and at most 2 across.
    """

    def __init__(self, rng, needed, size, tilt, perspective, curl, crease, fill):
        left, top, right, bottom = needed
        self.centre = np.array([left + right, top + bottom]) / 2
        self.unit = max(right - left, bottom - top) / 2
        self.curl, self.crease = curl, crease
        self.curl_axis = _direction(rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.15))
        self.curl_shift = _direction(rng.uniform(0, math.tau))
        self.ripple_phase = rng.uniform(0, math.tau)
        self.crease_axis = _direction(rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.08))
        self.crease_at = rng.uniform(-0.5, 0.5)
        self.crease_shift = _direction(rng.uniform(0, math.tau))

        cos, sin = _direction(math.radians(tilt))
        # A phone is most often held nearer the foot of the page.
        lean = 0.2 * perspective * _direction(rng.gauss(-math.pi / 2, 1.0))
        self.matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [*lean, 1]])
        self.samples = np.stack(np.meshgrid(np.linspace(left, right, 15), np.linspace(top, bottom, 15)), axis=-1)
        seen = self.to_photo(self.samples).reshape(-1, 2)
        low, span = seen.min(axis=0), np.ptp(seen, axis=0)
        zoom = fill * min(size / span)
        x, y = (size - zoom * span) * (rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7)) - zoom * low
        self.matrix = np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ self.matrix

    def to_photo(self, points):
        flat = (points - self.centre) / self.unit
        return cv2.perspectiveTransform(flat + self._bend(flat), self.matrix)

    def to_page(self, points):
        bent = flat = cv2.perspectiveTransform(points, np.linalg.inv(self.matrix))
        for _ in range(8):  # The bend is gentle, so this converges.
            flat = bent - self._bend(flat)
        return flat * self.unit + self.centre

    def least_scale(self):
        """Pixels of the photo to one of the page, where and in the direction that the needed box is most squeezed."""
        here = self.to_photo(self.samples)
        steps = [self.to_photo(self.samples + step) - here for step in ((1, 0), (0, 1))]
        return float(np.linalg.norm(steps, axis=-1).min())

    def shading(self, points):
        """The light on points of the page, which the curl and the two faces of the crease catch differently."""
        flat = (points - self.centre) / self.unit
        past = flat @ self.crease_axis - self.crease_at
        face = 0.13 * np.tanh(past * 90) * np.exp(-np.abs(past) * 3)
        fold = 0.2 * np.exp(-((past * 90) ** 2))
        return (1 - self.crease * (face + fold)) * (1 - 0.13 * self.curl * self._lift(flat))

    def _lift(self, flat):
        return np.clip(flat @ self.curl_axis, 0, 1.4) ** 3

    def _bend(self, flat):
        ripple = np.sin(3.5 * flat @ self.curl_axis + 1.5 * flat @ self.curl_shift + self.ripple_phase)
        curl = self.curl * (0.075 * self._lift(flat) + 0.012 * ripple)
        crease = 0.03 * self.crease * np.exp(-4 * np.abs(flat @ self.crease_axis - self.crease_at))
        return curl[..., None] * self.curl_shift + crease[..., None] * self.crease_shift


def _direction(angle):
    return np.array([math.cos(angle), math.sin(angle)])
