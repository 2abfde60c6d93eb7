"""Random choices that the drawing of samples makes all the time."""

import random
from math import exp, log


def sometimes(chance: float) -> bool:
    return random.random() < chance


def log_uniform(low: float, high: float) -> float:
    return exp(random.uniform(log(low), log(high)))
