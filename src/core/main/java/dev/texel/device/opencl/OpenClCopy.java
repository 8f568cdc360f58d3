package dev.texel.device.opencl;

import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.DeviceCopy;
import dev.texel.device.spi.Teardown;
import dev.texel.texture.unit.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Some memory in an OpenCL buffer, with its rows end to end, and the images that textures read it through. */
final class OpenClCopy extends DeviceCopy {
    private final OpenClBackend backend;
    private final OpenClAllocator.Block block;
    private final long offset;
    private final List<TextureImage> images = new ArrayList<>(0);

    /** A second copy, in the layout of a texture. */
    private static final class TextureImage {
        final ImageFormat format;
        final ElementRange texels;
        final OpenClAllocator.Block block;
        long version;

        TextureImage(ImageFormat format, ElementRange texels, OpenClAllocator.Block block, long version) {
            this.format = format;
            this.texels = texels;
            this.block = block;
            this.version = version;
        }
    }

    OpenClCopy(OpenClBackend backend, Memory memory, OpenClAllocator.Block block, long offset) {
        super(backend, memory);
        this.backend = backend;
        this.block = block;
        this.offset = offset;
    }

    MemorySegment buffer() {
        return block.handle();
    }

    long offset() {
        return offset;
    }

    long rowPitch() {
        return whole().width() * elementBytes();
    }

    long slicePitch() {
        return rowPitch() * whole().height();
    }

    long bytes() {
        return slicePitch() * whole().depth();
    }

    /** Returns the image for a texture over this copy, refreshed if the contents have changed since. */
    MemorySegment image(View view) {
        for (int i = 0; i < images.size(); i++) {
            TextureImage image = images.get(i);
            if (image.format.holds(view) && image.texels.depth() == ImageFormat.depth(view)) {
                if (image.version != version()) {
                    Api.check(
                            OpenClFunction.ENQUEUE_COPY_BUFFER_TO_IMAGE, tryCopyTo(image.block.handle(), image.texels));
                    image.version = version();
                }
                return image.block.handle();
            }
        }
        return newImage(view).block.handle();
    }

    private TextureImage newImage(View view) {
        ImageFormat format = ImageFormat.of(view);
        ElementRange texels =
                new ElementRange(0, 0, 0, whole().width(), ImageFormat.height(view), ImageFormat.depth(view));
        try (Arena arena = Arena.ofConfined()) {
            OpenClAllocator.Block made = backend.allocator.image(
                    bytes(),
                    format.struct(arena),
                    format.description(texels, arena),
                    image -> tryCopyTo(image, texels));
            images.add(new TextureImage(format, texels, made, version()));
            backend.counters().textures.incrementAndGet();
            return images.getLast();
        }
    }

    private int tryCopyTo(MemorySegment image, ElementRange texels) {
        int status = backend.commands.tryCopyToImage(buffer(), offset, image, texels);
        backend.counters().copiedBytes.addAndGet(status == 0 ? bytes() : 0);
        return status;
    }

    @Override
    protected void copyIn(MemorySegment host, ElementRange part) {
        long start = part.z() * slicePitch() + part.y() * rowPitch() + part.x() * elementBytes();
        ElementRange bytes = new ElementRange(0, 0, 0, part.width() * elementBytes(), part.height(), part.depth());
        long span = (part.depth() - 1) * slicePitch() + (part.height() - 1) * rowPitch() + bytes.width();
        MemorySegment from = host.asSlice(start, span);
        // In an adopted buffer the offset can make a row cross a multiple of the pitch, which drivers may refuse. The
        // bytes between the rows are current on the host too, so the whole span is written instead.
        if (span == bytes.elements() || offset != 0) {
            backend.commands.write(buffer(), offset + start, from);
        } else {
            backend.commands.writeRows(buffer(), start, from, bytes, rowPitch(), slicePitch());
        }
    }

    @Override
    protected void copyOut(MemorySegment host) {
        backend.commands.read(buffer(), offset, host);
    }

    @Override
    protected void clear() {
        backend.commands.zero(buffer(), offset, bytes());
    }

    @Override
    protected void free() {
        Teardown teardown = new Teardown();
        backend.counters().textures.addAndGet(-images.size());
        images.forEach(image -> teardown.attempt(() -> backend.allocator.release(image.block)));
        images.clear();
        teardown.attempt(() -> backend.removeFromPools(this));
        teardown.attempt(() -> backend.allocator.release(block));
        teardown.finish();
    }
}
