package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads a format whose frames can only be decoded whole. It keeps none in memory: a frame that is asked for a second
 * time goes to a {@link Spool}, so it is decoded at most twice.
 */
public final class WholeFrameDecoder implements Decoder {
    private static final long MAX_BLANK_PIXELS = 1 << 26;

    private final InputFile input;
    private final Header header;
    private final FrameCodec codec;
    private final ReentrantLock lock = new ReentrantLock();
    private final BitSet seen = new BitSet();
    private final BitSet spooled = new BitSet();
    private @Nullable Spool spool;

    /** Stores every pixel of a frame. It is called by one thread at a time. */
    public interface FrameCodec {
        void decode(int frame, PackedPixels target) throws IOException;
    }

    /** Throws if a frame is past the size limit. */
    public WholeFrameDecoder(InputFile input, Header header, FrameCodec codec) throws FileRefusedException {
        input.requireWithinLimit(Header.of(header.format(), header.size()));
        this.input = input;
        this.header = header;
        this.codec = codec;
    }

    /** Returns the decoder of a file of which only the first picture can be read, or throws if another was picked. */
    public static Decoder ofFirstPicture(InputFile input, Header header, PackedPixels.Action codec)
            throws FileRefusedException {
        if (input.settings().image().orElse(0) > 0) {
            throw input.bad("only the first picture of this kind of file can be read, so pick no other");
        }
        return new WholeFrameDecoder(input, header, (_, target) -> codec.accept(target));
    }

    /**
     * Throws if a picture is both large and more than its file could fill. This is for formats that may leave a part
     * of a picture blank, so that a few bytes can claim any size.
     */
    public static void requirePlausible(InputFile input, int width, int height, int pixelsPerByte)
            throws FileRefusedException {
        if ((long) width * height > Math.max(MAX_BLANK_PIXELS, input.size() * pixelsPerByte)) {
            throw input.bad("the header claims %d x %d pixels, which %,d bytes cannot hold"
                    .formatted(width, height, input.size()));
        }
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public Size blockSize() {
        return header.size();
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        Spool kept;
        lock.lock();
        try {
            if (!spooled.get(frame)) {
                decode(frame, region, target);
                return;
            }
            kept = spool();
        } finally {
            lock.unlock();
        }
        kept.planes().read(frame, region, target);
    }

    private void decode(int frame, Region region, PackedPixels target) throws IOException {
        Region all = Region.of(header.size());
        if (region.equals(all)) {
            codec.decode(frame, target);
            return;
        }
        try (Image whole = Image.of(header.format(), header.size())) {
            PackedPixels.lend(whole::overwrite, header.format(), pixels -> codec.decode(frame, pixels));
            MemorySegment memory = target.memory();
            try (Image part = Image.wrap(header.format(), region.sizeIn(header.size()), memory)) {
                whole.read(0, region, part);
            }
            if (seen.get(frame)) {
                PackedPixels.read(whole, pixels -> spool().planes().write(frame, all, pixels));
                spooled.set(frame);
            }
            seen.set(frame);
        }
    }

    private Spool spool() throws IOException {
        if (spool == null) {
            spool = input.closeLater(Spool.in(Spool.TEMPORARY_FOLDER, header));
        }
        return spool;
    }
}
