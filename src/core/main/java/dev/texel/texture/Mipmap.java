package dev.texel.texture;

import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;

/**
 * An image and its ever smaller copies. Each level is half the size of the one before, rounded down but at least 1.
 * Levels are ordinary images: fill them with {@code Mipmaps.generate}, with your own tasks, or on the host.
 *
 * {@snippet :
 * Mipmap mipmap = Mipmap.of(Image.of(Format.RGBA8, 256, 128));
 * Texture2D texture = Texture2D.of(mipmap, Sampler.linear().withCoordinates(Coordinates.NORMALIZED));
 * Float4 blurred = texture.lod(2.5f).sample4(0.5f, 0.5f);
 * }
 */
public final class Mipmap {
    private final List<Image> levels;

    private Mipmap(List<Image> levels) {
        this.levels = List.copyOf(levels);
    }

    /** Returns an image with new levels of zeros, down to a single texel. */
    public static Mipmap of(Image finest) {
        return chain(finest, finest.size().dimensions());
    }

    /** Returns the same for an image whose last axis counts layers or cube faces, and so does not shrink. */
    public static Mipmap layered(Image finest) {
        if (finest.size().dimensions() == 1) {
            throw new IllegalArgumentException(finest + " has no axis for layers: use Mipmap.of");
        }
        return chain(finest, finest.size().dimensions() - 1);
    }

    /** Returns a mipmap of your own levels, the finest first, with or without layers. It may stop at any level. */
    public static Mipmap of(List<Image> levels) {
        if (levels.isEmpty()) {
            throw new IllegalArgumentException("a mipmap needs at least one level");
        }
        Image finest = levels.getFirst();
        int axes = finest.size().dimensions();
        boolean layered = axes > 1 && levels.size() > 1 && !levels.get(1).size().equals(size(finest.size(), axes, 1));
        Mipmap mipmap = new Mipmap(levels);
        mipmap.requireHalving(layered ? axes - 1 : axes);
        return mipmap;
    }

    /** Returns the levels, the finest first. */
    public List<Image> levels() {
        return levels;
    }

    private static Mipmap chain(Image finest, int axes) {
        List<Image> levels = new ArrayList<>(List.of(finest));
        for (int level = 1; level < mostLevels(finest.size(), axes); level++) {
            levels.add(Image.of(finest.format(), size(finest.size(), axes, level)));
        }
        return new Mipmap(levels);
    }

    /** Throws unless the levels have one format, and halve along this many axes and no other. */
    void requireHalving(int axes) {
        Image finest = levels.getFirst();
        int most = mostLevels(finest.size(), axes);
        if (levels.size() > most) {
            throw new IllegalArgumentException("a %dD mipmap of %s has at most %d levels, not %d"
                    .formatted(axes, finest.size(), most, levels.size()));
        }
        for (int level = 1; level < levels.size(); level++) {
            Size size = size(finest.size(), axes, level);
            Image image = levels.get(level);
            if (!image.size().equals(size) || !image.format().equals(finest.format())) {
                throw new IllegalArgumentException(
                        "level %d of a %dD mipmap of %s must be %s, %s, but is %s; Mipmap.layered keeps the last axis"
                                .formatted(level, axes, finest.size(), size, finest.format(), image));
            }
        }
    }

    private static int mostLevels(Size finest, int axes) {
        int sides = finest.width() | (axes > 1 ? finest.height() : 0) | (axes > 2 ? finest.depth() : 0);
        return Integer.SIZE - Integer.numberOfLeadingZeros(sides);
    }

    private static Size size(Size finest, int axes, int level) {
        return new Size(
                finest.dimensions(),
                Math.max(finest.width() >> level, 1),
                Math.max(finest.height() >> (axes > 1 ? level : 0), 1),
                Math.max(finest.depth() >> (axes > 2 ? level : 0), 1));
    }

    @Override
    public String toString() {
        return "Mipmap[%d levels of %s]".formatted(levels.size(), levels.getFirst());
    }
}
