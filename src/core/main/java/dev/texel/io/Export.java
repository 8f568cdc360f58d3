package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Source;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A dataset on its way into a kind of file. What the file cannot say of the numbers is applied to them, wherever
 * leaving it out would change what they mean. All else that is lost makes one warning.
 */
final class Export {
    private final FileFormats.Target target;
    private final List<String> changes = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();
    private Source source;

    /** Throws if the kind of file that a name asks for cannot hold the pixels. */
    Export(Source given, Path file) throws BadFileException {
        target = FileFormats.named(file);
        source = given;
        if (loses(HeaderPart.CALIBRATION)) {
            source = Colours.applyCalibration(source);
        }
        if (target.format().isForViewing()) {
            keepTheLook();
        } else if (source.header().isIndexed()
                && loses(HeaderPart.PALETTE)
                && target.format().hasPalettes()) {
            // TIFF's palettes cannot be transparent, but its colours can.
            source = Colours.applyPalette(source);
        }
        if (hasProfileOfOtherColours(source.header())) {
            leftOut.add("the colour profile, which is not for pixels of "
                    + source.header().format());
            source = Images.withHeader(source, source.header().withoutProfile());
        }
        FileFormats.requireHolds(file, target, source.header());
    }

    private void keepTheLook() {
        if (source.header().isIndexed() && loses(HeaderPart.PALETTE)) {
            source = Colours.applyPalette(source);
        }
        if (loses(HeaderPart.INVERSION)) {
            source = Colours.applyInversion(source);
        }
        if (loses(HeaderPart.WHITE)) {
            changes.add(
                    "this kind of file cannot say that white is %,.0f, so the numbers are stretched: TIFF would keep them"
                            .formatted(source.header().white().orElseThrow()));
            source = Colours.applyWhite(source);
        }
        if (source.header().alpha() == Alpha.PREMULTIPLIED) {
            source = Colours.withAlpha(source, Alpha.STRAIGHT);
        }
    }

    Header header() {
        return source.header();
    }

    void writeTo(OutputFile output, ChunkExecutor executor) throws IOException {
        changes.forEach(output::warn);
        leftOut.forEach(output::leaveOut);
        Stream.of(HeaderPart.values()).filter(this::loses).forEach(part -> output.leaveOut(part.toString()));
        for (Metadata entry : source.header().metadata()) {
            boolean matters = entry.role() == Metadata.Role.DESCRIPTION || entry.role() == Metadata.Role.COLOUR_SPACE;
            if (matters && !target.format().keeps(target.extension(), source.header(), entry)) {
                output.leaveOut(entry.name());
            }
        }
        // A result that waits in memory to be encoded takes no more than this beside the chunks.
        target.format().write(target.extension(), new Payload(source, executor::run, executor.memory() / 4), output);
    }

    private boolean loses(HeaderPart part) {
        return loses(target, source.header(), part);
    }

    static boolean loses(FileFormats.Target target, Header header, HeaderPart part) {
        return part.isIn(header)
                && !target.format().keeps(target.extension(), header).contains(part);
    }

    /** Tells whether the profile is for grey and the pixels have colour, or the reverse, which viewers would reject. */
    private static boolean hasProfileOfOtherColours(Header header) {
        int space = 16; // where an ICC header names its colour space
        boolean grey = header.format().channels() < 3 && header.palettes().isEmpty();
        return header.profile()
                .filter(icc ->
                        icc.length >= space + 4 && new String(icc, space, 4, ISO_8859_1).equals(grey ? "RGB " : "GRAY"))
                .isPresent();
    }
}
