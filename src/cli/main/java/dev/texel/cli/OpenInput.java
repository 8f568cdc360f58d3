package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.data.Source;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.Colours;
import org.jspecify.annotations.Nullable;

/**
 * An open file, and what an operation is given of it.
 *
 * @param blendsIndices whether its palette is passed off as a display table, so that indices count as numbers
 */
record OpenInput(ImageFile file, Source source, boolean blendsIndices) implements AutoCloseable {
    static OpenInput of(ImageFile file, InputOptions.@Nullable PaletteUse use) {
        Header header = file.header();
        if (use == InputOptions.PaletteUse.COLOURS && !header.palettes().isEmpty()) {
            return new OpenInput(file, Colours.applyPalette(file), false);
        }
        if (use == InputOptions.PaletteUse.INDICES && header.isIndexed()) {
            return new OpenInput(file, file.withHeader(marked(header, /* forDisplay= */ true)), true);
        }
        return new OpenInput(file, file, false);
    }

    /** Returns a result of this input, whose palette again says that the numbers are indices. */
    Source restore(Source result) {
        return blendsIndices ? Images.withHeader(result, marked(result.header(), /* forDisplay= */ false)) : result;
    }

    private static Header marked(Header header, boolean forDisplay) {
        return header.withPalettes(header.palettes().stream()
                .map(palette -> new Palette(palette.colours(), forDisplay))
                .toList());
    }

    @Override
    public void close() {
        file.close();
    }
}
