"""What light, a lens, a copier and compression do to a page."""

import random
from random import randint, uniform

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.ink import ink_of
from training.chance import log_uniform, sometimes


def spoilt(colours: Array, height: float, is_photo: bool) -> Array:
    """`height` is that of the capitals. The picture itself may have had them much smaller."""
    size = colours.shape[1::-1]
    shrink = min(log_uniform(8, 40) / height, 1)
    small = cv2.resize(colours, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    if is_photo:
        for _ in range(randint(1, 12) * sometimes(0.2)):
            speck = randint(0, small.shape[1]), randint(0, small.shape[0])
            cv2.circle(small, speck, round(height * shrink * uniform(0, 0.1)), [randint(0, 150)] * 3, -1, cv2.LINE_AA)
        blur = height * shrink * random.triangular(0.01, 0.09, 0.025)
        light = np.random.uniform(uniform(0.4, 1), 1, (randint(1, 4), randint(1, 4))).astype(np.float32)
        light = cv2.resize(light, small.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        if sometimes(0.25):
            # The edge of a shadow.
            light *= np.where(cv2.blur(light, (3, 3)) < np.median(light), uniform(0.5, 0.9), 1).astype(np.float32)
            light = cv2.blur(light, (randint(3, 40),) * 2)
        glare = uniform(0, 0.35)
        seen = cv2.GaussianBlur(small, (0, 0), blur * uniform(0.7, 1.2), sigmaY=blur * uniform(0.7, 1.2))
        grain = cv2.randn(np.empty_like(light), 0, random.triangular(1, 9, 2))
        tint = np.array([1, uniform(0.9, 1), uniform(0.75, 1)], np.float32) * (1 - glare)
        small = ((seen * tint + 220 * glare) * light[..., None] + grain[..., None]).clip(0, 255).astype(np.uint8)
        if sometimes(0.06) and height * shrink > 14:
            # A copier keeps only black and white.
            small = cv2.cvtColor(np.uint8(255 * (ink_of(small) < uniform(0.35, 0.55))), cv2.COLOR_GRAY2RGB)
    if sometimes(0.7 if is_photo else 0.25):
        small = cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, randint(40, 95)])[1], 1)
    return cv2.resize(small, size, interpolation=cv2.INTER_CUBIC)
