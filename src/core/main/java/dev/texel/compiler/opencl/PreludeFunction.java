package dev.texel.compiler.opencl;

import java.util.Locale;

/**
 * The functions of OpenCL C that a printed kernel may call. {@code $NAME} stands for the function's name, {@code $T}
 * for a type, and {@code $U} for the unsigned type of the same width.
 */
enum PreludeFunction {
    FAIL("""
            typedef struct { volatile int site; volatile int stop; long index; long limit; } Failure;

            /* The first index to fail claims the record. */
            static void $NAME(global Failure *record, int site, long index, long limit) {
                if (atomic_cmpxchg(&record->site, 0, site + 1) == 0) {
                    record->index = index;
                    record->limit = limit;
                }
            }
            """),
    JAVA_MIN("""
            /* A NaN wins, and -0 is below +0. */
            static $T $NAME($T a, $T b) {
                return a == b ? as_$T(as_$U(a) | as_$U(b)) : a < b || a != a ? a : b;
            }
            """),
    JAVA_MAX("""
            /* A NaN wins, and +0 is above -0. */
            static $T $NAME($T a, $T b) {
                return a == b ? as_$T(as_$U(a) & as_$U(b)) : a > b || a != a ? a : b;
            }
            """),
    NARROWED("""
            /* Without the volatile, a compiler may narrow the preceding operation to an inexact float one. */
            static float $NAME(double a) {
                volatile double wide = a;
                return (float) wide;
            }
            """),
    /** OpenCL only recommends that a NaN saturate to 0. */
    INT_OF("""
            static int $NAME($T a) {
                return a == a ? convert_int_sat(a) : 0;
            }
            """),
    LONG_OF("""
            static long $NAME($T a) {
                return a == a ? convert_long_sat(a) : 0;
            }
            """),
    /** Written out because {@code vstore_half} needs memory, and leaves a NaN's bits to the vendor. */
    TO_HALF("""
            static int $NAME(float a) {
                const uint size = as_uint(a) & 0x7fffffff;
                const uint bits = size > 0x7f800000 ? 0x7e00 | (size >> 13 & 0x3ff)
                    : size >= 0x477ff000 ? 0x7c00
                    : size < 0x38800000 ? (uint) rint(fabs(a) * 0x1p24f)
                    : (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13;
                return bits | (as_uint(a) >> 16 & 0x8000);
            }
            """),
    FROM_HALF("""
            static float $NAME(uint a) {
                const uint size = a & 0x7fff;
                const uint bits = size < 0x400 ? as_uint(size * 0x1p-24f)
                    : (size << 13) + (size < 0x7c00 ? 0x38000000 : 0x70000000);
                return as_float(bits | (a & 0x8000) << 16);
            }
            """),
    ADD_LONG("""
            /* Atomics on longs are optional. Nobody reads the sum meanwhile, so its halves can be added apart. */
            static void $NAME(volatile global uint *halves, ulong a) {
                const uint before = atomic_add(halves, (uint) a);
                const uint high = (uint) (a >> 32) + (before + (uint) a < before);
                if (high != 0) atomic_add(halves + 1, high);
            }
            """),
    ADD_LOCAL_LONG(ADD_LONG.code().replace("global", "local")),
    SAFE_COORDINATE("""
            /* OpenCL leaves NaN and huge coordinates undefined. Returns a safe one that reads the same texels. */
            static float $NAME(float a, float reach) {
                if (!(fabs(a) >= FLT_MIN)) return 0;
                if (reach > 0) return clamp(a, -reach, reach);
                return fabs(a) < 0x1p24f ? a - 2 * floor(a * 0.5f) : 0;
            }
            """),
    MASK_CHANNELS("""
            /* A missing alpha reads as 1 in OpenCL, and must read as 0. */
            static int4 $NAME(int4 texel, int channels) {
                return (int4) (texel.x, channels > 1 ? texel.y : 0, channels > 2 ? texel.z : 0, channels > 3 ? texel.w : 0);
            }
            """);

    private final String code;

    PreludeFunction(String code) {
        this.code = code;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String code() {
        return code;
    }
}
