package dev.texel.io;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Metadata;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritingHint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** A dataset on its way into a kind of file. */
record Export(FileFormats.Target target, Source source) {
    static Export of(Source source, Path file) throws BadFileException {
        FileFormats.Target target = FileFormats.named(file);
        FileFormats.requireHolds(file, target, source.header());
        Unread.refuseToReplace(file, source.header());
        return new Export(target, source);
    }

    void writeTo(OutputFile output) throws IOException {
        Header header = source.header();
        Set<HeaderPart> kept = target.format().keeps(target.extension(), header);
        for (HeaderPart part : HeaderPart.values()) {
            if (part.isIn(header) && !kept.contains(part)) {
                output.leaveOut(part.toString());
            }
        }
        for (Metadata entry : header.metadata()) {
            if (!(entry instanceof WritingHint) && !target.format().keeps(target.extension(), header, entry)) {
                output.leaveOut(entry.name());
            }
        }
        target.format()
                .write(
                        target.extension(),
                        new Payload(
                                source,
                                (from, sink) -> {
                                    Region all = Region.of(header.size());
                                    for (int frame = 0; frame < header.frames(); frame++) {
                                        for (int z = 0; z < all.depth(); z++) {
                                            Region slice = new Region(0, 0, z, all.width(), all.height(), 1);
                                            try (Image chunk = Image.of(header.format(), slice.sizeIn(header.size()))) {
                                                from.read(frame, slice, chunk);
                                                sink.write(frame, slice, chunk);
                                            }
                                        }
                                    }
                                },
                                1 << 26),
                        output);
    }
}
