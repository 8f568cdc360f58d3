/*
 * IEEE 754 arithmetic in integers, for devices that lack some of it. An f64 is the bits of a binary64 in a ulong. An
 * f32 is a float, whose subnormal values the hardware may take for zero. Rounding is to nearest, with ties to even.
 *
 * SoftFloat.java cuts this file at its blank lines, and gives a kernel only the definitions that it needs. So each
 * comes after those that it uses, and holds no blank line. The long ones are not inlined, to keep builds quick.
 */

/* A finite number: digits * 2^scale. If it is inexact, it has at least 55 digits, and the last is 1. */
typedef struct { ulong digits; int scale; int negative; } Unpacked;

typedef struct { ulong high; ulong low; } Wide;

#define F64_SIGN 0x8000000000000000UL

#define F64_INFINITY 0x7ff0000000000000UL

#define F64_NAN 0x7ff8000000000000UL

#define F64_FRACTION 0x000fffffffffffffUL

#define F64_ONE 0x3ff0000000000000UL

static ulong f64_abs(ulong a) {
    return a & ~F64_SIGN;
}

static ulong f64_negate(ulong a) {
    return a ^ F64_SIGN;
}

static int f64_exponent(ulong a) {
    return (int) (a >> 52 & 0x7ff) - 1023;
}

static bool f64_is_finite(ulong a) {
    return f64_abs(a) < F64_INFINITY;
}

static bool f64_is_nan(ulong a) {
    return f64_abs(a) > F64_INFINITY;
}

/* Tells whether a number is finite and not zero. */
static bool f64_is_ordinary(ulong a) {
    return f64_abs(a) - 1 < F64_INFINITY - 1;
}

/* Shifts right, and sets the last bit if any other was lost. That is all that rounding needs to know of them. */
static ulong sticky_shift(ulong a, int count) {
    const int n = min(count, 63);
    return a >> n | ((a & ((1UL << n) - 1)) != 0);
}

static Wide wide_sticky_shift(Wide a, int count) {
    Wide shifted = a;
    if (count >= 64) {
        shifted.high = 0;
        shifted.low = sticky_shift(a.high, count - 64) | (a.low != 0);
    } else if (count > 0) {
        shifted.high = a.high >> count;
        shifted.low = a.high << (64 - count) | sticky_shift(a.low, count);
    }
    return shifted;
}

/* Returns the bits, less the sign, of the nearest number in the format with this many bits of fraction and this bias. */
static ulong nearest_magnitude(Unpacked a, int fraction, int bias) {
    if (a.digits == 0) return 0;
    const int zeros = (int) clz(a.digits);
    const int field = a.scale + 63 - zeros + bias;
    if (field > 2 * bias) return (ulong) (2 * bias + 1) << fraction;
    const ulong quarters = sticky_shift(a.digits << zeros, 61 - fraction + max(1 - field, 0));
    /* The leading digit adds one to the exponent's field, and so does a carry out of the rounding. */
    return ((ulong) max(field - 1, 0) << fraction) + ((quarters + 1 + (quarters >> 2 & 1)) >> 2);
}

static ulong f64_pack(Unpacked a) {
    return (ulong) a.negative << 63 | nearest_magnitude(a, 52, 1023);
}

static float f32_pack(Unpacked a) {
    return as_float((uint) a.negative << 31 | (uint) nearest_magnitude(a, 23, 127));
}

/* Puts the leading digit at bit 62, which leaves room for a carry above, and ten zeros below. */
static Unpacked f64_unpack(ulong a) {
    const int exponent = f64_exponent(a);
    const ulong digits = (a & F64_FRACTION) | (exponent > -1023 ? 1UL << 52 : 0);
    const int shift = (int) clz(digits) - 1;
    const Unpacked x = {digits << shift, max(exponent, -1022) - 52 - shift, (int) (a >> 63)};
    return x;
}

static ulong f64_from_long(long a) {
    const Unpacked x = {a < 0 ? -(ulong) a : (ulong) a, 0, a < 0};
    return f64_pack(x);
}

static ulong f64_from_int(int a) {
    const ulong size = a < 0 ? -(uint) a : (uint) a;
    const int zeros = (int) clz(size);
    return a == 0 ? 0 : (a < 0 ? F64_SIGN : 0) | (((ulong) (1085 - zeros) << 52) + (size << (zeros - 11)));
}

static ulong f64_from_float(float a) {
    const ulong sign = (ulong) (as_uint(a) >> 31) << 63;
    const ulong size = as_uint(a) & 0x7fffffff;
    if (size >= 0x7f800000) return sign | (size > 0x7f800000 ? F64_NAN : F64_INFINITY) | size << 29;
    const int shift = max((int) clz(size) - 40, 0);
    return size == 0 ? sign : sign | ((size << (29 + shift)) + ((ulong) (1023 - 127 - shift) << 52));
}

static float f64_to_float(ulong a) {
    if (f64_is_finite(a)) return f32_pack(f64_unpack(a));
    return as_float((uint) (a >> 63) << 31 | (f64_is_nan(a) ? 0x7fc00000 : 0x7f800000) | ((uint) (a >> 29) & 0x7fffff));
}

static long f64_to_long(ulong a) {
    const int exponent = f64_exponent(a);
    if (exponent < 0 || f64_is_nan(a)) return 0;
    if (exponent >= 63) return a >> 63 ? LONG_MIN : LONG_MAX;
    const long size = (a << 11 | 1UL << 63) >> (63 - exponent);
    return a >> 63 ? -size : size;
}

static int f64_to_int(ulong a) {
    return convert_int_sat(f64_to_long(a));
}

/* Returns an integer that is ordered as the number is. Both zeros give 0. */
static long f64_rank(ulong a) {
    return a >> 63 ? -(long) f64_abs(a) : (long) a;
}

static bool f64_are_ordered(ulong a, ulong b) {
    return !f64_is_nan(a) && !f64_is_nan(b);
}

static bool f64_equal(ulong a, ulong b) {
    return f64_are_ordered(a, b) && f64_rank(a) == f64_rank(b);
}

static bool f64_less(ulong a, ulong b) {
    return f64_are_ordered(a, b) && f64_rank(a) < f64_rank(b);
}

static bool f64_less_or_equal(ulong a, ulong b) {
    return f64_are_ordered(a, b) && f64_rank(a) <= f64_rank(b);
}

/* A NaN wins, and -0 is below +0. */
static ulong f64_min(ulong a, ulong b) {
    return f64_equal(a, b) ? a | b : f64_less(a, b) || f64_is_nan(a) ? a : b;
}

static ulong f64_max(ulong a, ulong b) {
    return f64_equal(a, b) ? a & b : f64_less(b, a) || f64_is_nan(a) ? a : b;
}

/* Rounds to a whole number, away from zero or towards it. */
static ulong f64_whole(ulong a, bool away) {
    const int exponent = f64_exponent(a);
    if (exponent >= 52) return a;
    if (exponent < 0) return (a & F64_SIGN) | (away && f64_abs(a) != 0 ? F64_ONE : 0);
    const ulong part = F64_FRACTION >> exponent;
    return (a + (away ? part : 0)) & ~part;
}

static ulong f64_floor(ulong a) {
    return f64_whole(a, a >> 63 != 0);
}

static ulong f64_ceil(ulong a) {
    return f64_whole(a, a >> 63 == 0);
}

static ulong f64_rint(ulong a) {
    const int exponent = f64_exponent(a);
    if (exponent >= 52) return a;
    if (exponent < 0) return f64_whole(a, exponent == -1 && (a & F64_FRACTION) != 0);
    const ulong part = F64_FRACTION >> exponent;
    return (a + (part >> 1) + (a >> (52 - exponent) & 1)) & ~part;
}

/*
 * Where an operand is zero, infinite or NaN, the size of the others often does not matter. The hardware then has the
 * answer, given a float that is the same for those three, and 1 or -1 for anything else.
 */
static float f64_stand_in(ulong a) {
    return f64_is_ordinary(a) ? as_float((uint) (a >> 63) << 31 | 0x3f800000)
        : as_float((uint) (a >> 32) & 0xff800000 | (f64_is_nan(a) ? 0x400000 : 0));
}

/* Adds finite numbers without rounding, so that the sum may be packed in either format. */
static Unpacked f64_sum(ulong a, ulong b) {
    const bool swap = f64_abs(a) < f64_abs(b);
    Unpacked x = f64_unpack(swap ? b : a);
    const Unpacked y = f64_unpack(swap ? a : b);
    const ulong aligned = sticky_shift(y.digits, x.scale - y.scale);
    x.digits = x.negative == y.negative ? x.digits + aligned : x.digits - aligned;
    if (x.digits == 0) x.negative &= y.negative;
    return x;
}

static __attribute__((noinline)) ulong f64_add(ulong a, ulong b) {
    if (f64_is_finite(a) && f64_is_finite(b)) return f64_pack(f64_sum(a, b));
    return f64_from_float(f64_stand_in(a) + f64_stand_in(b));
}

static ulong f64_subtract(ulong a, ulong b) {
    return f64_add(a, f64_negate(b));
}

static __attribute__((noinline)) ulong f64_multiply(ulong a, ulong b) {
    if (!f64_is_ordinary(a) || !f64_is_ordinary(b)) return f64_from_float(f64_stand_in(a) * f64_stand_in(b));
    const Unpacked x = f64_unpack(a);
    const Unpacked y = f64_unpack(b);
    const Unpacked product = {
        mul_hi(x.digits, y.digits) | (x.digits * y.digits != 0), x.scale + y.scale + 64, x.negative ^ y.negative};
    return f64_pack(product);
}

static __attribute__((noinline)) ulong f64_fma(ulong a, ulong b, ulong c) {
    if (!f64_is_ordinary(a) || !f64_is_ordinary(b)) return f64_add(f64_multiply(a, b), c);
    if (!f64_is_ordinary(c)) return f64_is_finite(c) ? f64_multiply(a, b) : c;
    const Unpacked x = f64_unpack(a);
    const Unpacked y = f64_unpack(b);
    const Unpacked z = f64_unpack(c);
    /* Both terms end in zeros, so aligning them loses digits only where too few can cancel for that to show. */
    const Wide product = {mul_hi(x.digits, y.digits), x.digits * y.digits};
    const Wide addend = {z.digits >> 1, 0};
    const int scale = max(x.scale + y.scale, z.scale - 63);
    const Wide p = wide_sticky_shift(product, scale - (x.scale + y.scale));
    const Wide q = wide_sticky_shift(addend, scale - (z.scale - 63));
    const bool swap = p.high < q.high || (p.high == q.high && p.low < q.low);
    const Wide large = swap ? q : p;
    const Wide small = swap ? p : q;
    Wide sum;
    if ((x.negative ^ y.negative) == z.negative) {
        sum.low = large.low + small.low;
        sum.high = large.high + small.high + (sum.low < large.low);
    } else {
        sum.low = large.low - small.low;
        sum.high = large.high - small.high - (large.low < small.low);
    }
    if ((sum.high | sum.low) == 0) return 0;
    const int excess = 64 - (int) clz(sum.high);
    const Unpacked result = {
        wide_sticky_shift(sum, excess).low, scale + excess, swap ? z.negative : x.negative ^ y.negative};
    return f64_pack(result);
}

/*
 * Long division, 19 bits at a time, since GPUs have no divider for longs. Floats guess each group of bits, even on
 * hardware that errs by a few ulps. The remainder is exact, so the next group makes up for a poor guess.
 */
static __attribute__((noinline)) ulong f64_divide(ulong a, ulong b) {
    if (!f64_is_ordinary(a) || !f64_is_ordinary(b)) return f64_from_float(f64_stand_in(a) / f64_stand_in(b));
    const Unpacked x = f64_unpack(a);
    const Unpacked y = f64_unpack(b);
    const long divisor = y.digits >> 10;
    const float inverse = 0x1p19f / (float) (int) (divisor >> 26);
    long remainder = x.digits >> 10;
    long quotient = 0;
    for (int step = 0; step < 3; step++) {
        const long guess = (int) ((float) (int) (remainder >> 26) * inverse);
        remainder = ((ulong) remainder << 19) - (ulong) guess * divisor;
        quotient = (quotient << 19) + guess;
    }
    for (; remainder < 0; remainder += divisor) quotient--;
    for (; remainder >= divisor; remainder -= divisor) quotient++;
    const Unpacked result = {quotient | (remainder != 0), x.scale - y.scale - 57, x.negative ^ y.negative};
    return f64_pack(result);
}

/* A float gives about 21 bits of the root, and two of Newton's steps, on exact remainders, extend that to 56. */
static __attribute__((noinline)) ulong f64_sqrt(ulong a) {
    if (!f64_is_ordinary(a) || a >> 63) return a > F64_SIGN ? F64_NAN : a;
    const Unpacked x = f64_unpack(a);
    const int odd = x.scale & 1;
    ulong square = x.digits >> (10 - odd);
    const float estimate = sqrt((float) (int) (square >> 24) * 0x1p24f);
    const float slope = 0.5f / estimate;
    ulong root = (int) estimate;
    for (int bits = 14; bits <= 15; bits++) {
        /* The terms overflow, but their difference is small, so it is right. */
        const float error = (float) (long) (square - root * root);
        root = (root << bits) + (long) (int) (error * slope * (bits == 14 ? 0x1p14f : 2.0f));
        square <<= 2 * bits;
    }
    while ((long) (square - root * root) < 0) root--;
    while (square - root * root > 2 * root) root++;
    const Unpacked result = {root | (square != root * root), (x.scale + 10 - odd - 58) / 2, 0};
    return f64_pack(result);
}

/* A binary64 has more than twice the digits of a float, so rounding twice gives what rounding once would. */
static __attribute__((noinline)) float f32_divide(float a, float b) {
    return f64_to_float(f64_divide(f64_from_float(a), f64_from_float(b)));
}

static __attribute__((noinline)) float f32_sqrt(float a) {
    return f64_to_float(f64_sqrt(f64_from_float(a)));
}

static __attribute__((noinline)) float f32_fma_in_integers(float a, float b, float c) {
    const ulong product = f64_multiply(f64_from_float(a), f64_from_float(b));
    const ulong addend = f64_from_float(c);
    return f64_is_finite(product) && f64_is_finite(addend) ? f32_pack(f64_sum(product, addend))
        : f64_stand_in(product) + f64_stand_in(addend);
}

/* Zeros and floats from 2^-40 up have sums and products that are multiples of 2^-126, and so are never subnormal. */
static bool f32_is_small(float a) {
    return (as_uint(a) & 0x7fffffff) - 1 < as_uint(0x1p-40f) - 1;
}

static float f32_negate(float a) {
    return as_float(as_uint(a) ^ 0x80000000);
}

static float f32_abs(float a) {
    return as_float(as_uint(a) & 0x7fffffff);
}

static float f32_add(float a, float b) {
    return f32_is_small(a) || f32_is_small(b) ? f32_fma_in_integers(a, 1.0f, b) : a + b;
}

static float f32_subtract(float a, float b) {
    return f32_add(a, f32_negate(b));
}

static float f32_multiply(float a, float b) {
    return f32_is_small(a) || f32_is_small(b) ? f32_fma_in_integers(a, b, as_float(0x80000000)) : a * b;
}

static float f32_fma(float a, float b, float c) {
    return f32_is_small(a) || f32_is_small(b) || f32_is_small(c) ? f32_fma_in_integers(a, b, c) : fma(a, b, c);
}

/* Returns an integer that is ordered as the number is. Both zeros give 0. */
static int f32_rank(float a) {
    return as_int(a) < 0 ? -(as_int(a) & 0x7fffffff) : as_int(a);
}

static bool f32_equal(float a, float b) {
    return a == a && b == b && f32_rank(a) == f32_rank(b);
}

static bool f32_less(float a, float b) {
    return a == a && b == b && f32_rank(a) < f32_rank(b);
}

static bool f32_less_or_equal(float a, float b) {
    return a == a && b == b && f32_rank(a) <= f32_rank(b);
}

static float f32_min(float a, float b) {
    return as_float(f32_equal(a, b) ? as_uint(a) | as_uint(b) : f32_less(a, b) || a != a ? as_uint(a) : as_uint(b));
}

static float f32_max(float a, float b) {
    return as_float(f32_equal(a, b) ? as_uint(a) & as_uint(b) : f32_less(b, a) || a != a ? as_uint(a) : as_uint(b));
}

/* Replaces a small float by a normal one that lies between the same whole numbers. */
static float f32_raised(float a) {
    return as_float(as_uint(a) | (f32_is_small(a) ? 0x800000 : 0));
}

static float f32_floor(float a) {
    return floor(f32_raised(a));
}

static float f32_ceil(float a) {
    return ceil(f32_raised(a));
}

static float f32_rint(float a) {
    return rint(f32_raised(a));
}
