package dev.texel.texture.unit;

/** The weights of a quad: integers that add up to the quad's share of 256. */
record Weights(int w00, int w10, int w01, int w11) {
    static final int WHOLE = 256;

    /** Divides a share by the fractions {@code a} of x and {@code b} of y. */
    static Weights of(int share, int a, int b) {
        int right = part(share, a);
        int left = share - right;
        int w11 = part(right, b);
        int w00 = part(left, WHOLE - b);
        return new Weights(w00, right - w11, left - w00, w11);
    }

    /** The same for the share 256, with one multiplication. */
    static Weights ofWhole(int a, int b) {
        int w11 = part(a, b);
        int w01 = b - w11;
        return new Weights(WHOLE - a - w01, a - w11, w01, w11);
    }

    static int part(int share, int fraction) {
        return (share * fraction + 128) >> 8;
    }

    int get(int tap) {
        return switch (tap) {
            case 0 -> w00;
            case 1 -> w10;
            case 2 -> w01;
            default -> w11;
        };
    }
}
