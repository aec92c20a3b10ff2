"""SUPERCOP's stabilized quartiles."""

from collections.abc import Sequence


def stabilized_quartile(samples: Sequence[float], which: int) -> float:
    """The mean of the sorted samples within an eighth of quartile 1, 2 or 3, each counted eight times."""
    count = len(samples)
    start, end = (2 * which - 1) * count, (2 * which + 1) * count
    total = 0.0
    for index, sample in enumerate(sorted(samples)):
        total += sample * max(0, min(end, 8 * index + 8) - max(start, 8 * index))
    return total / (end - start)


def middle(samples: Sequence[float]) -> float:
    return stabilized_quartile(samples, 2)
