package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.ExifField;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Xmp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** The tags of a dataset's pages, but for those that say where and how the samples are stored. */
final class PageFields {
    private final Header header;
    private final TiffDialect dialect;
    private final OutputFile output;
    private final boolean keepsCaption;
    private final List<TiffField> shared = new ArrayList<>();
    private final List<TiffField> ofFirst = new ArrayList<>();
    private final TexelNote note = new TexelNote();

    /** The header's planes are in the dialect's order. */
    PageFields(Header header, TiffDialect dialect, OutputFile output) throws IOException {
        this.header = header;
        this.dialect = dialect;
        this.output = output;
        addSamples();
        addColours();
        // ImageJ's description names the unit. Elsewhere the tags serve the programs that read no description.
        header.geometry()
                .map(geometry -> dialect == TiffDialect.IMAGEJ ? geometry : TiffResolution.inTagsUnit(geometry))
                .filter(TiffResolution::holds)
                .ifPresent(geometry -> shared.addAll(TiffResolution.fields(geometry)));
        Xmp.packet(header, Integer.MAX_VALUE, output)
                .ifPresent(packet -> ofFirst.add(new TiffField(TiffTag.XMP.code, TiffField.BYTE, packet)));
        String caption = header.metadata(Exif.class)
                .map(exif -> UTF_8.decode(exif.values(TiffTag.DESCRIPTION.code))
                        .toString()
                        .trim())
                .orElse("");
        this.keepsCaption = dialect == TiffDialect.PLAIN && !PageMeaning.givesAxes(caption);
        if (!caption.isEmpty() && (dialect == TiffDialect.ARRAY || (dialect == TiffDialect.PLAIN && !keepsCaption))) {
            output.leaveOut("the description");
        }
        switch (dialect) {
            case PLAIN -> {}
            case IMAGEJ -> ofFirst.addAll(ImageJWriter.fields(header, caption, output));
            case OME -> ofFirst.add(TiffField.text(TiffTag.DESCRIPTION, OmeWriter.text(header, caption, output)));
            case ARRAY -> {
                ofFirst.add(TiffField.text(TiffTag.DESCRIPTION, ArrayDescription.text(header)));
                note.addAxes(header);
            }
        }
        if (dialect != TiffDialect.OME || OmeWriter.significantBits(header).isEmpty()) {
            note.addWhite(header);
        }
        note.field().ifPresent(ofFirst::add);
    }

    /** Returns the EXIF tags, for directories of their own at a position. */
    Exif.InTiff exif(boolean bigTiff, long position) {
        return header.metadata(Exif.class)
                .map(exif -> exif.inTiff(header, TiffField.ORDER, bigTiff, position, output))
                .orElse(new Exif.InTiff(List.of(), new byte[0]));
    }

    List<TiffField> of(int page, Exif.InTiff exif) {
        List<TiffField> fields = new ArrayList<>(shared);
        if (page == 0) {
            fields.addAll(ofFirst);
            exif.fields().stream()
                    .filter(field -> keepsCaption || field.tag() != TiffTag.DESCRIPTION.code)
                    .filter(field -> isDescriptive(field.tag()))
                    .map(PageFields::inTiff)
                    .forEach(fields::add);
        }
        int pages = header.length(Dimension.PAGE);
        if (pages > 1 && dialect != TiffDialect.OME) {
            fields.add(TiffField.longs(TiffTag.SUBFILE_TYPE, TiffSeries.PAGE));
        }
        if (pages > 1 && pages <= 0xffff && dialect == TiffDialect.PLAIN) {
            fields.add(TiffField.shorts(TiffTag.PAGE_NUMBER, page, pages));
        }
        return fields;
    }

    /** A JPEG's block can have any tag, and one that says how a TIFF is laid out would mislead its readers. */
    private static boolean isDescriptive(int code) {
        return Arrays.stream(TiffTag.values())
                .noneMatch(tag -> tag.code == code
                        && !Set.of(TiffTag.DESCRIPTION, TiffTag.MAKE, TiffTag.SOFTWARE)
                                .contains(tag));
    }

    /** EXIF has a type for UTF-8, which TIFF's readers know as ASCII alone. */
    private static TiffField inTiff(ExifField field) {
        int type = TiffField.valueBytes(field.type()) == 0 ? TiffField.ASCII : field.type();
        return new TiffField(field.tag(), type, field.bytes(TiffField.ORDER));
    }

    private void addSamples() {
        Format format = header.format();
        shared.add(TiffField.longs(TiffTag.WIDTH, header.size().width()));
        shared.add(TiffField.longs(TiffTag.HEIGHT, header.size().height()));
        shared.add(TiffField.shorts(TiffTag.SAMPLES_PER_PIXEL, format.channels()));
        shared.add(TiffField.shorts(TiffTag.PLANAR_CONFIGURATION, 1));
        shared.add(forEachSample(TiffTag.BITS_PER_SAMPLE, 8 * format.component().bytes()));
        shared.add(forEachSample(TiffTag.SAMPLE_FORMAT, TiffColours.sampleFormat(format.component())));
        if (format.channels() % 2 == 0) {
            shared.add(TiffField.shorts(TiffTag.EXTRA_SAMPLES, TiffColours.EXTRA_SAMPLES.indexOf(header.alpha())));
        }
    }

    private TiffField forEachSample(TiffTag tag, int value) {
        return TiffField.shorts(
                tag,
                LongStream.generate(() -> value)
                        .limit(header.format().channels())
                        .toArray());
    }

    private void addColours() {
        int photometric = header.isInverted() ? TiffColours.WHITE_IS_ZERO : TiffColours.BLACK_IS_ZERO;
        if (header.format().channels() > 2) {
            photometric = TiffColours.RGB;
        } else if (ColourMaps.fitsPage(header)) {
            photometric = TiffColours.PALETTE;
            Palette palette = header.palettes().getFirst();
            int size = header.format().component().scale() + 1;
            shared.add(ColourMaps.field(palette, size));
            note.addPurpose(palette, size);
        } else if (dialect == TiffDialect.IMAGEJ
                && header.palettes().size() == 1
                && dialect.keeps(HeaderPart.PALETTE, header)) {
            shared.add(ColourMaps.field(header.palettes().getFirst(), ColourMaps.LUT_SIZE));
        }
        shared.add(TiffField.shorts(TiffTag.PHOTOMETRIC, photometric));
        header.profile()
                .ifPresent(icc -> shared.add(new TiffField(TiffTag.ICC_PROFILE.code, TiffField.UNDEFINED, icc)));
    }
}
