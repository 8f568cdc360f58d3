package dev.texel.data;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A colour look-up table: a curve for each channel, a cube of colours, or curves that shape the input of a cube.
 * Closing it closes its images.
 *
 * {@snippet :
 * Image ramp = Image.of(Format.FLOAT4, Size.of(2));
 * ramp.set(0, 0, Float4.all(1));
 * ColourTable negative = ColourTable.of(ColourTable.Stage.of(ramp));
 * }
 */
public final class ColourTable implements AutoCloseable {
    private final @Nullable Stage curves;
    private final @Nullable Stage cube;

    private ColourTable(@Nullable Stage curves, @Nullable Stage cube) {
        this.curves = curves;
        this.cube = cube;
    }

    /** Returns a table of curves alone, or of a cube alone. */
    public static ColourTable of(Stage stage) {
        return stage.isCube() ? new ColourTable(null, stage) : new ColourTable(stage, null);
    }

    /** Returns a table that applies curves, then a cube. */
    public static ColourTable of(Stage curves, Stage cube) {
        if (curves.isCube() || !cube.isCube()) {
            throw new IllegalArgumentException(
                    "curves have one dimension and a cube three, but their sizes are %s and %s"
                            .formatted(curves.entries().size(), cube.entries().size()));
        }
        return new ColourTable(curves, cube);
    }

    /** Returns the one-dimensional stage, which comes first. */
    public Optional<Stage> curves() {
        return Optional.ofNullable(curves);
    }

    /** Returns the three-dimensional stage, in which red runs along x, green along y and blue along z. */
    public Optional<Stage> cube() {
        return Optional.ofNullable(cube);
    }

    @Override
    public void close() {
        curves().ifPresent(stage -> stage.entries().close());
        cube().ifPresent(stage -> stage.entries().close());
    }

    /**
     * Output colours for evenly spaced inputs. Red, green and blue are x, y and z; w is not used.
     *
     * {@snippet :
     * Image entries = Image.of(Format.FLOAT4, 33, 33, 33);
     * ColourTable.Stage highRange = new ColourTable.Stage(entries, Float4.ZERO, Float4.all(16));
     * }
     *
     * @param entries a {@link Format#FLOAT4} image of one or three dimensions, each at least 2 long
     * @param min the input that the first entry is for
     * @param max the input that the last entry is for
     */
    public record Stage(Image entries, Float4 min, Float4 max) {
        /** Throws {@link IllegalArgumentException} unless the entries are as described and the domain is not empty. */
        public Stage {
            Size size = entries.size();
            boolean cube = size.dimensions() == 3 && size.height() > 1 && size.depth() > 1;
            if (!entries.format().equals(Format.FLOAT4) || size.width() < 2 || !(cube || size.dimensions() == 1)) {
                throw new IllegalArgumentException(
                        "a colour table needs %s entries in one or three dimensions, each at least 2 long, not %s"
                                .formatted(Format.FLOAT4, entries));
            }
            for (int c = 0; c < 3; c++) {
                if (!(min.get(c) < max.get(c) && Float.isFinite(max.get(c) - min.get(c)))) {
                    throw new IllegalArgumentException("a domain must rise and be finite, but channel %d's is %s to %s"
                            .formatted(c, min.get(c), max.get(c)));
                }
            }
        }

        /** Returns a stage for inputs from 0 to 1. */
        public static Stage of(Image entries) {
            return new Stage(entries, Float4.ZERO, Float4.all(1));
        }

        private boolean isCube() {
            return entries.size().dimensions() == 3;
        }
    }
}
