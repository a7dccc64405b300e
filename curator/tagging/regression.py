"""Logistic regression that starts from log-odds already known, which scikit-learn's cannot."""

import numpy as np
from scipy import linalg
from scipy.special import expit

from curator.tagging.arrays import Array

_MOST_STEPS = 30
_CLOSE_ENOUGH = 1e-3
_LONGEST_STEP = 2.0


def regress(table: Array, answers: Array, log_odds: Array, weights: Array | float = 1.0) -> Array:
    """The likeliest coefficients, each with a standard normal prior, by Newton's method.

    So a column's scale says how far it may move the log-odds.
    """
    table = table.astype(np.float64)
    coefficients = np.zeros(table.shape[1])
    for _ in range(_MOST_STEPS):
        chances = expit(log_odds + table @ coefficients)
        slope = table.T @ (weights * (answers - chances)) - coefficients
        scaled = table * np.sqrt(weights * chances * (1 - chances))[:, None]
        curvature = scaled.T @ scaled + np.eye(len(coefficients))
        step = linalg.cho_solve(linalg.cho_factor(curvature, check_finite=False), slope)
        longest = np.abs(table @ step).max(initial=0)
        coefficients += step / max(1, longest / _LONGEST_STEP)
        if longest < _CLOSE_ENOUGH:
            break
    return coefficients


class KernelFit:
    """The same for a Gaussian process, by Laplace's approximation.

    The log-odds of any case move by its kernel with the answered cases, times `coefficients`.
    """

    def __init__(self, kernel: Array, answers: Array, log_odds: Array, weights: Array) -> None:
        kernel = kernel.astype(np.float64)
        root = np.linalg.cholesky(kernel + 1e-3 * np.eye(len(kernel)))
        fitted = log_odds + root @ regress(root, answers, log_odds, weights)
        chances = expit(fitted)
        self.coefficients = (weights * (answers - chances)).astype(np.float32)
        noise = 1 / np.maximum(weights * chances * (1 - chances), 1e-6)
        self.inverse = np.linalg.inv(kernel + np.diag(noise))
        """The inverse of the kernel with each answer's noise added."""
        variance = 1 / np.diag(self.inverse) - noise
        self.left_out = fitted - variance * self.coefficients
        """Each case's log-odds as they would be without its own answer."""
