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
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** NIfTI-1 and NIfTI-2: volumes in a patient's coordinates. A pair of {@code .hdr} and {@code .img} is only read. */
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
        return headerBeside(input).isPresent() || NiftiReader.headerOf(input).isPresent();
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        Optional<String> name = headerBeside(input);
        InputFile file = name.isPresent() ? input.closeLater(input.openNeighbour(name.get())) : input;
        NiftiHeader fields =
                NiftiReader.headerOf(file).orElseThrow(() -> input.bad(name.orElseThrow() + " is not a NIfTI header"));
        return new NiftiReader(file, fields).open();
    }

    /** An {@code .img} is bare voxels, which only the name of its header gives away. */
    private static Optional<String> headerBeside(InputFile input) {
        return input.path().flatMap(path -> {
            String own = String.valueOf(path.getFileName());
            String name = own.replaceFirst("\\.img(?=(\\.gz)?$)", ".hdr").replaceFirst("\\.IMG$", ".HDR");
            return Optional.of(name).filter(_ -> !name.equals(own) && Files.exists(path.resolveSibling(name)));
        });
    }

    @Override
    public boolean holds(String extension, Header header) {
        return NiftiType.of(header.format())
                .filter(type -> type.channels == header.format().channels() || header.length(Dimension.CHANNEL) == 1)
                .isPresent();
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        Set<HeaderPart> kept =
                EnumSet.of(HeaderPart.SPACING, HeaderPart.PLACEMENT, HeaderPart.TIME_STEP, HeaderPart.LABELS);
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
