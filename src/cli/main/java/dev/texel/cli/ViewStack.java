package dev.texel.cli;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import java.util.Arrays;
import java.util.stream.Stream;

/** Pictures that their file calls pages, time points or the like, taken for the views of a scan, which lie along z. */
record ViewStack(Source pictures, Dimension dimension, Header header) implements Source {
    /** Some programs call any stack's pages channels. So few are more likely a sinogram's own. */
    private static final int MOST_CHANNELS = 4;

    /** Returns a source with its views along z. A volume and a lone picture are that already. */
    static Source of(Source source) {
        Header header = source.header();
        Size size = header.size();
        return Stream.of(Dimension.PAGE, Dimension.TIME, Dimension.POSITION, Dimension.CHANNEL)
                .filter(dimension -> size.depth() == 1
                        && header.length(dimension) > (dimension == Dimension.CHANNEL ? MOST_CHANNELS : 1))
                .findFirst()
                .<Source>map(dimension -> new ViewStack(
                        source,
                        dimension,
                        header.without(dimension)
                                .withSize(Size.of(size.width(), size.height(), header.length(dimension)))))
                .orElse(source);
    }

    @Override
    public void read(int frame, Region region, Image target) {
        Header from = pictures.header();
        int first = Arrays.stream(Dimension.values())
                .filter(header::has)
                .mapToInt(other -> header.index(frame, other) * from.stride(other))
                .sum();
        Region part = new Region(region.x(), region.y(), 0, region.width(), region.height(), 1);
        try (Image picture = Image.of(header.format(), part.width(), part.height())) {
            for (int z = 0; z < region.depth(); z++) {
                pictures.read(first + (region.z() + z) * from.stride(dimension), part, picture);
                target.paste(picture, 0, 0, z);
            }
        }
    }

    @Override
    public Size blockSize() {
        return pictures.blockSize();
    }

    @Override
    public String toString() {
        return pictures.toString();
    }
}
