package dev.texel.zarr.ome;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.zarr.array.Json;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a header says and OME has no words for. It lies under an attribute of its own, which other programs pass over. */
public final class MeaningNote {
    public static final String KEY = "texel";

    private MeaningNote() {}

    /** Returns the note of a header, which is empty for most. */
    public static Map<String, @Nullable Object> of(Header header) {
        Map<String, @Nullable Object> note = Json.object();
        if (header.format().channels() > 1) {
            note.put("samples", header.format().channels());
        }
        if (header.alpha() != Alpha.NONE) {
            note.put("alpha", header.alpha().name());
        }
        if (!header.holdsLabels()
                && !header.white().equals(header.format().component().white())) {
            note.put("white", header.white().isPresent() ? header.white().getAsDouble() : "none");
        }
        if (header.isInverted()) {
            note.put("inverted", true);
        }
        if (!header.palettes().stream()
                .allMatch(palette -> ChannelColours.of(palette).isPresent())) {
            note.put("palettes", header.palettes().stream().map(MeaningNote::of).toList());
        }
        return note;
    }

    private static Object of(Palette palette) {
        String colours = palette.colours().stream()
                .map(colour -> "%04x%04x%04x%04x".formatted(colour.x(), colour.y(), colour.z(), colour.w()))
                .collect(Collectors.joining());
        return Json.object("display", palette.isForDisplay(), "rgba16", colours);
    }

    /** Returns how many neighbours along C make a pixel. Another program may since have changed that axis. */
    static int samples(Json note, int channels) {
        int samples = note.get("samples").isPresent() ? note.get("samples").integer(1, 4) : 1;
        return channels % samples == 0 ? samples : 1;
    }

    /** Returns a header with what a note says, or throws {@link IllegalArgumentException} if that does not fit it. */
    static Header describe(Header plain, Json note) {
        Header header = plain.withInverted(note.get("inverted").is(true));
        if (note.get("alpha").isPresent() && header.format().channels() > 1) {
            header = header.withAlpha(Alpha.valueOf(note.get("alpha").string()));
        }
        Json white = note.get("white");
        if (white.isPresent()) {
            header = white.is("none") ? header.withoutWhite() : header.withWhite(white.number());
        }
        return note.get("palettes").isPresent()
                ? header.withPalettes(note.get("palettes").items().stream()
                        .map(MeaningNote::palette)
                        .toList())
                : header;
    }

    private static Palette palette(Json entry) {
        var numbers = ByteBuffer.wrap(
                        HexFormat.of().parseHex(entry.get("rgba16").string()))
                .asCharBuffer();
        List<Int4> colours = new ArrayList<>();
        while (numbers.remaining() >= 4) {
            colours.add(new Int4(numbers.get(), numbers.get(), numbers.get(), numbers.get()));
        }
        return new Palette(colours, entry.get("display").is(true));
    }
}
