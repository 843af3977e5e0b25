"""Ratios of times that were measured side by side, round after round."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# Student's t for a two-sided 95% interval, by degrees of freedom. Between two entries the wider one is used.
T_95 = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 9: 2.26, 11: 2.20, 15: 2.13, 30: 2.04}


@dataclass(frozen=True)
class Ratio:
    """Each round's own ratio, so that what slows a whole round cancels out."""

    log: float
    variance: float = 0  # of `log`
    freedom: float = 0

    @staticmethod
    def of(times: Sequence[float], base_times: Sequence[float]) -> "Ratio":
        logs = [math.log(time / base) for time, base in zip(times, base_times, strict=True)]
        variance = statistics.variance(logs) / len(logs) if len(logs) > 1 else 0
        return Ratio(statistics.mean(logs), variance, len(logs) - 1)

    @staticmethod
    def mean_of(ratios: Sequence["Ratio"]) -> "Ratio":
        """Geometric, with Welch's interval. That is for these very suites, not for suites at large."""
        log = statistics.mean(ratio.log for ratio in ratios)
        variance = sum(ratio.variance for ratio in ratios)
        if not variance or not all(ratio.freedom for ratio in ratios):
            return Ratio(log)
        freedom = variance**2 / sum(ratio.variance**2 / ratio.freedom for ratio in ratios)
        return Ratio(log, variance / len(ratios) ** 2, freedom)

    @property
    def value(self) -> float:
        return math.exp(self.log)

    @property
    def interval(self) -> tuple[float, float] | None:
        if not self.freedom:
            return None
        t = T_95[max((freedom for freedom in T_95 if freedom <= self.freedom), default=1)]
        margin = math.exp(t * math.sqrt(self.variance))
        return self.value / margin, self.value * margin

    def __str__(self) -> str:
        return f"{self.value:.2f}" + (" ({:.2f} to {:.2f})".format(*self.interval) if self.interval else "")
