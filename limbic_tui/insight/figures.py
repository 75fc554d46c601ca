"""The statistics behind the reports: intervals for shares, and whether a forecast has proved itself."""

import math

Z = 1.96
ALPHA = 0.05  # the chance that any of a family of forecasts with no skill is ever trusted
MAX_EXPONENT = 60  # far past the line, and safe from overflow
STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)  # of its money that each gambler risks on one forecast


class Track:
    """An e-process against "this forecast is no better than its base rate", valid however often it is read.

    As in `measure.holdout.evidence`, gamblers make bets that are at best fair while that holds, so by Ville's
    inequality they reach 1/α with a chance of at most α. That one needs a randomised holdout, and a forecast has none.
    Each of `among` forecasts gets an equal part of α.
    """

    def __init__(self, among: int) -> None:
        self._line = math.log(among / ALPHA)
        self._wealth = [0.0] * len(STAKES)  # logarithms

    def score(self, gain: float, worst: float) -> None:
        """`gain` is how much better it did than the base rate, and `worst` the most that it stood to lose."""
        if worst > 0:
            self._wealth = [w + math.log1p(stake * gain / worst) for w, stake in zip(self._wealth, STAKES, strict=True)]

    @property
    def proven(self) -> bool:
        return sum(math.exp(min(wealth - self._line, MAX_EXPONENT)) for wealth in self._wealth) >= len(STAKES)


def wilson(part: float, whole: float, z: float = Z) -> tuple[float, float]:
    """An interval for a share, 95% by default. It stays wide for few cases, so 3 of 3 is not taken for mastery."""
    if whole <= 0:
        return 0.0, 1.0
    middle, spread = part + z * z / 2, z * math.sqrt(max(part * (whole - part) / whole, 0) + z * z / 4)
    return max((middle - spread) / (whole + z * z), 0.0), min((middle + spread) / (whole + z * z), 1.0)


def apart(one: tuple[int, int], other: tuple[int, int]) -> int:
    """1 if the second share lies clearly above the first, -1 if clearly below, and 0 if their intervals meet."""
    (low, high), (other_low, other_high) = wilson(*one), wilson(*other)
    return (other_low > high) - (other_high < low)
