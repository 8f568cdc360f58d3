package dev.texel.tornado;

/**
 * Words the error for {@link Tex} in a stock {@code TaskGraph}. None of Texel's code runs then, and all that TornadoVM
 * reports is the name of the first method that is too large to inline. So each fetch starts with one that is.
 */
final class UseTextureTaskGraph {

    /** Is never set. A constant would let a compiler drop the bulk. */
    static volatile boolean never;

    private UseTextureTaskGraph() {}

    static void andAddKernelsThatCallTexWithTextureTask() {
        if (never) {
            var _ = bulk64() & bulk64() & bulk64() & bulk64();
        }
    }

    private static boolean bulk64() {
        return bulk8() ^ bulk8() ^ bulk8() ^ bulk8() ^ bulk8() ^ bulk8() ^ bulk8() ^ bulk8();
    }

    private static boolean bulk8() {
        return never ^ never ^ never ^ never ^ never ^ never ^ never ^ never;
    }
}
