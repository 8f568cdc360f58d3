package dev.texel.io.npy;

import dev.texel.data.Header;
import dev.texel.io.spi.ArrayEncoder;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** NumPy's {@code .npy}: any image. */
public final class NpyFormat implements WritableFormat {
    @Override
    public String name() {
        return ".npy";
    }

    @Override
    public List<String> extensions() {
        return List.of("npy");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(NpyHeader.MAGIC);
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        NpyHeader array = NpyHeader.read(input);
        Optional<String> axes = input.takeAxes();
        String letters = axes.isPresent() ? axes.get() : NpyShape.guess(array, input);
        if (letters.length() != array.shape().size()) {
            throw array.wrongShape(
                    input, "the axes %s name %d: give one letter for each".formatted(letters, letters.length()));
        }
        var layout = new ArrayLayout(letters, array.shape());
        Header header = layout.header(array.type(), input);
        return array.decoder(
                axes.isPresent() ? header.plus(new NpyShape(letters, header.axes())) : header, layout, input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        return true;
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        // Whoever named the axes of the input knows those of the output.
        return NpyShape.inherited(header).isPresent() ? Set.of(HeaderPart.AXES) : Set.of();
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        Header header = payload.header();
        String letters = NpyShape.toWrite(header);
        NpyHeader.write(
                output,
                header.format().component(),
                ArrayLayout.of(letters, header).lengths());
        ArrayEncoder.write(payload, letters, output);
    }
}
