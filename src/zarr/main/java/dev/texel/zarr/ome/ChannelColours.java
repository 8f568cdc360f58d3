package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.zarr.array.Json;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Converts between OME's colour of a channel and a display table, which runs from black to that colour. */
public final class ChannelColours {
    public static final String WHITE = "FFFFFF";

    private static final int STEPS = 256;
    private static final int WIDEN = 257;

    private ChannelColours() {}

    static Palette ramp(String colour) {
        int rgb = HexFormat.fromHexDigits(colour);
        return new Palette(
                IntStream.range(0, STEPS)
                        .mapToObj(i -> new Int4(part(rgb >> 16, i), part(rgb >> 8, i), part(rgb, i), 0xffff))
                        .toList(),
                /* isForDisplay= */ true);
    }

    private static int part(int full, int step) {
        return Math.round((full & 0xff) * step / 255f) * WIDEN;
    }

    /** Returns the colour of a table that is such a ramp, to within the rounding of 8 bits. */
    public static Optional<String> of(Palette palette) {
        List<Int4> colours = palette.colours();
        Int4 top = colours.getLast();
        boolean ramp = palette.isForDisplay()
                && IntStream.range(0, colours.size()).allMatch(i -> {
                    double share = (double) i / (colours.size() - 1);
                    Int4 colour = colours.get(i);
                    return Math.abs(colour.x() - top.x() * share) <= 2 * WIDEN
                            && Math.abs(colour.y() - top.y() * share) <= 2 * WIDEN
                            && Math.abs(colour.z() - top.z() * share) <= 2 * WIDEN;
                });
        return ramp
                ? Optional.of("%02X%02X%02X".formatted(top.x() >> 8, top.y() >> 8, top.z() >> 8))
                : Optional.empty();
    }

    /** Returns a header with the names and the colours of OME's channels, if there is one for each of its own. */
    static Header describe(Header header, List<Json> channels, int samples) {
        if (channels.size() != header.length(Dimension.CHANNEL) * samples || channels.isEmpty()) {
            return header;
        }
        List<Json> own = IntStream.range(0, channels.size() / samples)
                .mapToObj(i -> channels.get(i * samples))
                .toList();
        List<String> names = own.stream()
                .map(channel -> channel.get("label"))
                // Some writers give a wavelength as a number.
                .map(label -> label.value() instanceof Number number ? number.toString() : label.stringOr(""))
                .map(name -> samples > 1 ? name.replaceFirst("(^|, )(red|grey)$", "") : name)
                .toList();
        Header named = names.stream().allMatch(String::isEmpty) ? header : header.withNames(Dimension.CHANNEL, names);
        List<String> colours = own.stream()
                .map(channel ->
                        channel.get("color").stringOr("").replaceFirst("^#", "").toUpperCase(Locale.ROOT))
                .map(colour -> colour.matches("\\p{XDigit}{6}") ? colour : WHITE)
                .toList();
        return header.format().channels() > 1 || colours.stream().allMatch(WHITE::equals)
                ? named
                : named.withPalettes(colours.stream().map(ChannelColours::ramp).toList());
    }
}
