"""kernels.py DIR: times NumPy, SciPy, statsmodels and pandas. It leaves its series and its design in DIR, for the others."""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import fft, linalg, signal
from statsmodels.tsa.stattools import acovf

FOLDER = Path(sys.argv[1])
AR2 = [1, -0.5, 0.3]


def measure(workload, peer, work, wording, runs=3):
    """Prints the least time of a few runs, with the answer put into wording."""
    least = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        answer = work()
        least = min(least, time.perf_counter() - start)
        if least > 1.5:
            break
    print(workload, peer, f"{least:.4f}", wording.format(answer), sep="\t", flush=True)


def centred(x, length):
    """Returns x less its mean, with zeros up to length."""
    padded = np.zeros(length)
    np.subtract(x, x.mean(), out=padded[: len(x)])
    return padded


def by_dots(x, lags):
    x, n = x - x.mean(), len(x)
    return np.array([x[: n - k] @ x[k:] for k in range(lags + 1)]) / n


def by_fft(x, lags):
    size = fft.next_fast_len(len(x) + lags, True)
    transform = fft.rfft(x - x.mean(), size)
    return fft.irfft(transform.real**2 + transform.imag**2, size)[: lags + 1] / len(x)


def by_blocked_fft(x, lags):
    """Sums the spectra of blocks that fit in the processor's cache, and transforms back once."""
    size = max(2048, 1 << (8 * lags).bit_length())
    step = size - lags
    blocks = -(-len(x) // step)
    windows = np.lib.stride_tricks.sliding_window_view(centred(x, blocks * step + lags), size)[::step]
    batch = max(1, 65536 // size)
    spectrum = 0
    for i in range(0, blocks, batch):
        some = windows[i : i + batch]
        spectrum = spectrum + (fft.rfft(some[:, :step], size).conj() * fft.rfft(some)).sum(0)
    return fft.irfft(spectrum, size)[: lags + 1] / len(x)


def by_gemm(x, lags):
    """Each lag is the sum of a diagonal of two Gram matrices."""
    width = max(lags, 64)
    blocks = -(-len(x) // width)
    rows = centred(x, blocks * width).reshape(blocks, width)
    gram = np.hstack([rows.T @ rows, rows[:-1].T @ rows[1:]])
    return np.array([gram.trace(k) for k in range(lags + 1)]) / len(x)


def by_statsmodels(x, lags):
    return acovf(x, nlag=lags, fft=False)


def innovation_variance(method, x, lags):
    gamma = method(x, lags)
    return gamma[0] - linalg.solve_toeplitz(gamma[:-1], gamma[1:]) @ gamma[1:]


def autocovariance(rng, n, lags):
    x = signal.lfilter([1], AR2, rng.standard_normal(n))
    x.tofile(FOLDER / f"x{lags}.bin")
    for peer, method, runs in [
        ("numpy dot per lag", by_dots, 3),
        ("scipy FFT", by_fft, 3),
        ("scipy blocked FFT", by_blocked_fft, 3),
        ("numpy GEMM", by_gemm, 3),
        ("statsmodels acovf", by_statsmodels, 1),
    ]:
        measure(f"acov-{lags}", peer, partial(innovation_variance, method, x, lags), "sigma2={:.12f}", runs)


def levinson(gamma):
    """Returns the innovation variance of each order, for each column of autocovariances."""
    coef, variance = np.zeros_like(gamma[1:]), np.empty_like(gamma)
    variance[0] = gamma[0]
    for k in range(len(coef)):
        reflection = (gamma[k + 1] - (coef[:k] * gamma[k:0:-1]).sum(0)) / variance[k]
        coef[:k] -= reflection * coef[:k][::-1]
        coef[k] = reflection
        variance[k + 1] = variance[k] * (1 - reflection * reflection)
    return variance


def order_study(n=10_000, replicates=2000, lags=10, burn_in=200, batch=20):
    rng = np.random.default_rng(2)
    gamma = np.empty((lags + 1, replicates))
    for i in range(0, replicates, batch):
        x = signal.lfilter([1], AR2, rng.standard_normal((batch, n + burn_in)))[:, burn_in:]
        x -= x.mean(1, keepdims=True)
        for k in range(lags + 1):
            gamma[k, i : i + batch] = np.vecdot(x[:, : n - k], x[:, k:]) / n
    fit, orders = n / 2 * np.log(levinson(gamma)), np.arange(lags + 1)[:, None]
    penalties = [2, 2 * np.log(np.log(n)), np.log(n)]
    return [float(((fit + orders / 2 * d).argmin(0) == 2).mean()) for d in penalties]


def blocked_qr(x, y, rows=2000):
    blocks = [np.linalg.qr(np.column_stack([x[i : i + rows], y[i : i + rows]]), "r") for i in range(0, len(y), rows)]
    r = np.linalg.qr(np.vstack(blocks), "r")
    return linalg.solve_triangular(r[:-1, :-1], r[:-1, -1])


def least_squares(rng):
    x = rng.standard_normal((10**6, 20))
    y = x @ np.arange(1, 21) / 10 + rng.standard_normal(10**6)
    x.T.tofile(FOLDER / "X.bin")
    y.tofile(FOLDER / "y.bin")
    first = "b1={0[0]:.12f}"
    measure("ols-normal", "numpy Cholesky", lambda: linalg.cho_solve(linalg.cho_factor(x.T @ x), x.T @ y), first)
    measure("ols-stable", "numpy lstsq", lambda: np.linalg.lstsq(x, y)[0], first)
    measure("ols-stable", "numpy blocked QR", lambda: blocked_qr(x, y), first)


def main():
    rng = np.random.default_rng(1)
    autocovariance(rng, 10**7, 50)
    autocovariance(rng, 10**6, 1000)
    measure("order-study", "numpy batched", order_study, "AIC,HQ,BIC={}")
    least_squares(rng)
    measure("csv", "pandas C engine", lambda: pd.read_csv(FOLDER / "big.csv"), "{0.shape}", runs=1)


if __name__ == "__main__":
    main()
