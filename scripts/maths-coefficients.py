#!/usr/bin/env python3
"""Prints the polynomials and constants of dev.texel.kernel.maths. Needs mpmath.

Each polynomial interpolates, at Chebyshev nodes, what is left of a function once its leading terms are taken out.
Coefficients are printed highest first, as Horner's rule takes them.
"""
from mpmath import atan, atanh, chebyfit, cos, exp, log, mp, mpf, pi, sin, sqrt, tan, workprec

mp.prec = 1400
FLOAT, DOUBLE = 24, 53


def rounded(value, bits):
    with workprec(bits):
        return +value


def literal(value, bits):
    digits, exponent = float(rounded(value, bits)).hex().split("p")
    return f"{digits.rstrip('0')}p{int(exponent)}{'f' if bits == FLOAT else ''}"


def fit(name, bits, function, interval, terms):
    with workprec(300):
        coefficients, error = chebyfit(function, interval, terms, error=True)
    print(f"{name}{bits}", *(literal(c, bits) for c in coefficients), f"# error 2^{float(log(error, 2)):.1f}")


def split(name, bits, value, parts):
    pieces = []
    for _ in range(parts):
        pieces.append(rounded(value - sum(pieces), bits))
    print(f"{name}{bits}", *(literal(piece, bits) for piece in pieces))


def of_square(function):
    return lambda z: function(sqrt(z))


TINY = mpf(2) ** -60
ANGLES = [TINY, 0.795**2]
RATIOS = [TINY, 0.1716**2]
for bits, sine, cosine, exponential, arc in ((FLOAT, 4, 3, 6, 9), (DOUBLE, 7, 6, 11, 14)):
    fit("sin", bits, of_square(lambda x: (sin(x) - x) / x**3), ANGLES, sine)
    fit("cos", bits, of_square(lambda x: (cos(x) - 1 + x**2 / 2) / x**4), ANGLES, cosine)
    fit("exp", bits, lambda x: (exp(x) - 1 - x) / x**2, [-0.3467, 0.3466], exponential)
    fit("atan", bits, of_square(lambda x: (atan(x) - x) / x**3), [TINY, 1 if bits == FLOAT else 0.25], arc)
    split("halfPi", bits, pi / 2, 3)
    split("twoOverPi", bits, 2 / pi, 1)
    split("ln2", bits, log(2), 2)
    split("log2e", bits, 1 / log(2), 1)
    split("twoThirds", bits, mpf(2) / 3, 2)
fit("tan", FLOAT, of_square(lambda x: (tan(x) - x) / x**3), ANGLES, 7)
fit("log", FLOAT, lambda x: (log(1 + x) - x + x**2 / 2) / x**3, [-0.2929, 0.4143], 9)
fit("atanh", FLOAT, of_square(lambda s: 2 * (atanh(s) - s - s**3 / 3) / s**5), RATIOS, 4)
fit("atanh", DOUBLE, of_square(lambda s: 2 * (atanh(s) - s - s**3 / 3 - s**5 / 5) / s**7), RATIOS, 8)
split("twoFifths", DOUBLE, mpf(2) / 5, 2)
split("log10e", DOUBLE, 1 / log(10), 2)
print("words", *(f"0x{int(2 / pi * 2 ** (64 * word)) % 2**64:016X}L" for word in range(1, 20)))
