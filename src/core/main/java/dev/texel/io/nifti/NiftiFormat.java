package dev.texel.io.nifti;

import dev.texel.data.Alpha;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** NIfTI-1 and NIfTI-2: volumes in a patient's coordinates. A pair is opened by its {@code .hdr}, and only read. */
public final class NiftiFormat implements WritableFormat {
    @Override
    public String name() {
        return "NIfTI";
    }

    @Override
    public List<String> extensions() {
        return List.of("nii", "nii.gz", "hdr");
    }

    @Override
    public List<String> writtenExtensions() {
        return List.of("nii", "nii.gz");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return NiftiReader.headerOf(input).isPresent();
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return new NiftiReader(input, NiftiReader.headerOf(input).orElseThrow()).open();
    }

    @Override
    public boolean holds(String extension, Header header) {
        return NiftiType.of(header.format())
                .filter(type -> type.channels == header.format().channels() || header.length(Dimension.CHANNEL) == 1)
                .isPresent();
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        Set<HeaderPart> kept = EnumSet.of(HeaderPart.SPACING, HeaderPart.PLACEMENT, HeaderPart.TIME_STEP);
        if (NiftiType.of(header.format()).filter(NiftiType::isColour).isEmpty()) {
            kept.add(HeaderPart.CALIBRATION);
        } else if (header.alpha() == Alpha.STRAIGHT) {
            kept.add(HeaderPart.ALPHA);
        }
        if (header.length(Dimension.POSITION) == 1 && header.length(Dimension.PAGE) == 1) {
            kept.add(HeaderPart.AXES);
        }
        return kept;
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return entry instanceof NiftiNote.Remarks;
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        new NiftiWriter(payload.header(), output).write(payload, extension.endsWith(".gz"));
    }
}
