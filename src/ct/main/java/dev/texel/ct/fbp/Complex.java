package dev.texel.ct.fbp;

/** A complex number in a kernel. */
record Complex(float re, float im) {
    static final Complex ZERO = new Complex(0, 0);

    Complex plus(Complex other) {
        return new Complex(re + other.re, im + other.im);
    }

    Complex minus(Complex other) {
        return new Complex(re - other.re, im - other.im);
    }

    Complex times(float factor) {
        return new Complex(re * factor, im * factor);
    }

    Complex timesI() {
        return new Complex(-im, re);
    }

    Complex timesConjugate(Complex other) {
        return new Complex(Math.fma(re, other.re, im * other.im), Math.fma(im, other.re, -re * other.im));
    }

    Complex plusProduct(Complex a, float b) {
        return new Complex(Math.fma(a.re, b, re), Math.fma(a.im, b, im));
    }

    Complex plusProduct(Complex a, Complex b) {
        return plusProduct(a, b.re).plusProduct(a.timesI(), b.im);
    }

    /** Returns the number that lies as far beyond this one as another lies before it. */
    Complex reflect(Complex other) {
        return new Complex(Math.fma(2, re, -other.re), Math.fma(2, im, -other.im));
    }
}
