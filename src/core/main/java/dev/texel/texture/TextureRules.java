package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;

/** Refuses a texture that the hardware cannot make, or would silently turn into another. */
final class TextureRules {
    private TextureRules() {}

    static void check(TexturePlan layout) {
        if (layout.sampler().readMode() == ReadMode.SRGB && layout.format().component() != Component.UINT8) {
            throw refusal("ReadMode.SRGB decodes uint8, not %s: use ReadMode.SCALED", layout.format());
        }
        if (layout.shape() == Shape.LINEAR) {
            checkBuffer(layout);
            return;
        }
        checkSize(layout);
        checkFilter(layout);
        if (layout.shape().isCube()) {
            checkCube(layout);
        } else if (layout.sampler().coordinates() == Coordinates.PIXEL) {
            checkPixelCoordinates(layout);
        }
    }

    private static void checkBuffer(TexturePlan layout) {
        if (!layout.sampler()
                .equals(TextureReader.bufferSampler(layout.sampler().readMode()))) {
            throw refusal("a buffer is fetched by index, so it cannot take %s: use a Texture1D", layout.sampler());
        }
    }

    private static void checkSize(TexturePlan layout) {
        Shape shape = layout.shape();
        int axes = shape.coordinates() + (shape.isLayered() ? 1 : 0);
        if ((axes < 2 && layout.height() > 1) || (axes < 3 && layout.depth() > 1)) {
            throw refusal(
                    "an image of %s has too many axes for a %s%dD texture: use a layered texture, or one of more dimensions",
                    layout.size(), shape.isLayered() ? "layered " : "", shape.coordinates());
        }
        if (Math.max(layout.width(), Math.max(layout.height(), layout.depth())) > View.LONGEST_AXIS) {
            throw refusal(
                    "no device has textures longer than %,d, and the image is %s: split it, or read it with get",
                    View.LONGEST_AXIS, layout.size());
        }
    }

    private static void checkFilter(TexturePlan layout) {
        Sampler sampler = layout.sampler();
        boolean mipmapped = layout.backing() == Backing.MIPMAPPED_ARRAY;
        if (mipmapped || layout.shape().isCube()) {
            String kind = mipmapped ? "a mipmap" : "a cubemap";
            if (layout.isInterpolated()) {
                throw refusal("%s takes the filters POINT and LINEAR, not %s", kind, sampler.filter());
            }
            if (layout.isWide()) {
                throw refusal(
                        "%s's texel has at most 16 bytes, but %s has %d: split its channels",
                        kind, layout.format(), layout.format().pixelBytes());
            }
        }
        Component component = layout.format().component();
        boolean blends = sampler.filter() == Filter.LINEAR || (mipmapped && sampler.mipFilter() == MipFilter.LINEAR);
        if (blends && !layout.isScaled() && component != Component.FLOAT16 && component != Component.FLOAT32) {
            throw refusal(
                    "the hardware's linear filter cannot blend %s%s: use %sSampler.precise() or Sampler.point()",
                    layout.format(),
                    component.isScaled() ? " in ReadMode.ELEMENT" : "",
                    component.isScaled() ? "ReadMode.SCALED, " : "");
        }
    }

    private static void checkCube(TexturePlan layout) {
        boolean layered = layout.shape().isLayered();
        if (layout.width() != layout.height() || (layered ? layout.depth() % 6 != 0 : layout.depth() != 6)) {
            throw refusal(
                    "a cubemap's image is side x side x 6%s, not %s", layered ? " for each layer" : "", layout.size());
        }
        for (Address address : layout.addresses()) {
            if (address != Address.CLAMP && layout.sampler().cubeEdges() == CubeEdges.SEAMLESS) {
                throw refusal(
                        "a seamless cubemap has no use for Address.%s: add withCubeEdges(CubeEdges.PER_FACE)", address);
            }
        }
    }

    private static void checkPixelCoordinates(TexturePlan layout) {
        String fix = "add withCoordinates(Coordinates.NORMALIZED) and divide the coordinates by the size";
        if (layout.backing() == Backing.MIPMAPPED_ARRAY) {
            throw refusal("a mipmap cannot be read by pixel coordinates: %s", fix);
        }
        for (Address address : layout.addresses()) {
            if ((address == Address.WRAP || address == Address.MIRROR) && !layout.isInterpolated()) {
                throw refusal(
                        "the hardware turns Address.%s into CLAMP with pixel coordinates: %s, or use Sampler.precise()",
                        address, fix);
            }
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency of the module
    private static IllegalArgumentException refusal(String message, Object... values) {
        return new IllegalArgumentException(message.formatted(values));
    }
}
