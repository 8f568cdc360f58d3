package dev.texel.io;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A file's planes, under the letters that the user gave to its axes.
 *
 * @param from the file's own letters, for those axes outside a plane that are kept
 * @param to the new letter of each
 */
record Relabelled(Decoder file, Header header, String from, String to) implements Decoder {
    /** Returns a file with these axes, or throws if they do not fit it. */
    static Decoder of(Decoder file, String axes, InputFile input) throws FileRefusedException {
        Header old = file.header();
        String own = old.axes().replaceAll("[YXS]", "");
        // Many call the colours of a pixel C.
        String plane = old.format().channels() > 1 ? "Y?X[SC]?$" : "Y?XS?$";
        String asked = axes.replaceFirst(plane, "");
        if (asked.matches(".*[YXS].*") || (!axes.contains("Y") && old.size().height() > 1)) {
            throw misfit(old, axes, "name the slowest first, and end with YX", input);
        }
        if (asked.equals(own)) {
            return file;
        }
        String longer = ArrayLayout.of(own, old).squeezed().letters();
        String from = asked.length() == own.length() ? own : longer;
        String to = asked.length() == from.length() ? asked : longer;
        // A stack that says nothing of itself may hold several axes, and only their lengths could tell them apart.
        boolean unknown = own.equals("Z") && longer.equals("Z") && asked.length() > 1;
        if (unknown || !asked.replaceAll("[^-" + to + "]", "").equals(to)) {
            throw misfit(old, axes, "give one letter for each axis that is longer than 1", input);
        }
        return new Relabelled(file, header(old, asked, from, to, input), from, to);
    }

    private static FileRefusedException misfit(Header header, String axes, String advice, InputFile input) {
        return input.bad("the axes %s do not fit the file's, which are %s: %s"
                .formatted(axes, ArrayLayout.of(header.axes(), header), advice));
    }

    /** Names and palettes stay with their planes, if the new axis can have them. */
    private static Header header(Header old, String asked, String from, String to, InputFile input) {
        var lengths = new ArrayLayout(to, ArrayLayout.of(from, old).lengths());
        Size size = old.size();
        int dimensions = asked.contains("Z") ? 3 : Math.min(size.dimensions(), 2);
        Header header = old.withSize(new Size(dimensions, size.width(), size.height(), lengths.length('Z')));
        for (Dimension dimension : Dimension.values()) {
            header = header.without(dimension);
        }
        for (char letter : asked.replace("Z", "").toCharArray()) {
            header = header.withLength(ArrayLayout.dimension(letter), lengths.length(letter));
        }
        List<String> lost = new ArrayList<>();
        for (Dimension dimension : Dimension.values()) {
            int place = from.indexOf(dimension.letter());
            if (place >= 0 && to.charAt(place) != 'Z') {
                header = header.withNames(ArrayLayout.dimension(to.charAt(place)), old.names(dimension));
            } else if (!old.names(dimension).isEmpty()) {
                lost.add("the names along " + dimension.letter());
            }
        }
        List<Palette> palettes = from.indexOf('C') == to.indexOf('C')
                ? old.palettes()
                : old.palettes().stream().distinct().toList();
        if (palettes.size() > 1 && from.indexOf('C') != to.indexOf('C')) {
            lost.add("the channels' palettes");
            palettes = List.of();
        }
        if (!lost.isEmpty()) {
            input.warn("the new axes leave out " + String.join(" and ", lost));
        }
        return header.withOrder(asked).withPalettes(palettes);
    }

    @Override
    public Size blockSize() {
        Size block = file.blockSize();
        return keepsZ() ? block : Size.of(block.width(), block.height());
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        int depth = keepsZ() ? region.depth() : 1;
        for (int z = 0; z < region.depth(); z += depth) {
            int ownFrame = 0;
            int ownZ = 0;
            for (int i = 0; i < from.length(); i++) {
                int index =
                        to.charAt(i) == 'Z' ? region.z() + z : header.index(frame, ArrayLayout.dimension(to.charAt(i)));
                if (from.charAt(i) == 'Z') {
                    ownZ = index;
                } else {
                    ownFrame += index * file.header().stride(ArrayLayout.dimension(from.charAt(i)));
                }
            }
            Region part = new Region(region.x(), region.y(), ownZ, region.width(), region.height(), depth);
            file.read(ownFrame, part, target.slice(z, region.depth() / depth));
        }
    }

    private boolean keepsZ() {
        return from.indexOf('Z') == to.indexOf('Z');
    }
}
