package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;

/** Refuses a texture that the hardware cannot make, or would silently turn into another. */
final class TextureRules {
    private TextureRules() {}

    static void check(TexturePlan plan) {
        if (plan.sampler().readMode() == ReadMode.SRGB && plan.format().component() != Component.UINT8) {
            throw refusal("ReadMode.SRGB decodes uint8, not %s: use ReadMode.SCALED", plan.format());
        }
        if (plan.shape() == Shape.LINEAR) {
            checkBuffer(plan);
            return;
        }
        checkSize(plan);
        checkFilter(plan);
        if (plan.shape().isCube()) {
            checkCube(plan);
        } else if (plan.sampler().coordinates() == Coordinates.PIXEL) {
            checkPixelCoordinates(plan);
        }
    }

    private static void checkBuffer(TexturePlan plan) {
        if (!plan.sampler().equals(TextureReader.bufferSampler(plan.sampler().readMode()))) {
            throw refusal("a buffer is fetched by index, so it cannot take %s: use a Texture1D", plan.sampler());
        }
    }

    private static void checkSize(TexturePlan plan) {
        Shape shape = plan.shape();
        int axes = shape.coordinates() + (shape.isLayered() ? 1 : 0);
        if ((axes < 2 && plan.height() > 1) || (axes < 3 && plan.depth() > 1)) {
            throw refusal(
                    "an image of %s has too many axes for a %s%dD texture: use a layered texture, or one of more dimensions",
                    plan.size(), shape.isLayered() ? "layered " : "", shape.coordinates());
        }
        if (Math.max(plan.width(), Math.max(plan.height(), plan.depth())) > View.LONGEST_AXIS) {
            throw refusal(
                    "no device has textures longer than %,d, and the image is %s: split it, or read it with get",
                    View.LONGEST_AXIS, plan.size());
        }
    }

    private static void checkFilter(TexturePlan plan) {
        Sampler sampler = plan.sampler();
        boolean mipmapped = plan.backing() == Backing.MIPMAPPED_ARRAY;
        if (mipmapped || plan.shape().isCube()) {
            String kind = mipmapped ? "a mipmap" : "a cubemap";
            if (plan.needsSoftwareFilter()) {
                throw refusal("%s takes the filters POINT and LINEAR, not %s", kind, sampler.filter());
            }
            if (plan.isWide()) {
                throw refusal(
                        "%s's texel has at most 16 bytes, but %s has %d: split its channels",
                        kind, plan.format(), plan.format().pixelBytes());
            }
        }
        Component component = plan.format().component();
        boolean blends = sampler.filter() == Filter.LINEAR || (mipmapped && sampler.mipFilter() == MipFilter.LINEAR);
        if (blends && !plan.isScaled() && component != Component.FLOAT16 && component != Component.FLOAT32) {
            throw refusal(
                    "the hardware's linear filter cannot blend %s%s: use %sSampler.precise() or Sampler.point()",
                    plan.format(),
                    component.isScaled() ? " in ReadMode.ELEMENT" : "",
                    component.isScaled() ? "ReadMode.SCALED, " : "");
        }
    }

    private static void checkCube(TexturePlan plan) {
        boolean layered = plan.shape().isLayered();
        if (plan.width() != plan.height() || (layered ? plan.depth() % 6 != 0 : plan.depth() != 6)) {
            throw refusal(
                    "a cubemap's image is side x side x 6%s, not %s", layered ? " for each layer" : "", plan.size());
        }
        for (Address address : plan.addresses()) {
            if (address != Address.CLAMP && plan.sampler().cubeEdges() == CubeEdges.SEAMLESS) {
                throw refusal(
                        "a seamless cubemap has no use for Address.%s: add withCubeEdges(CubeEdges.PER_FACE)", address);
            }
        }
    }

    private static void checkPixelCoordinates(TexturePlan plan) {
        String fix = "add withCoordinates(Coordinates.NORMALIZED) and divide the coordinates by the size";
        if (plan.backing() == Backing.MIPMAPPED_ARRAY) {
            throw refusal("a mipmap cannot be read by pixel coordinates: %s", fix);
        }
        for (Address address : plan.addresses()) {
            if ((address == Address.WRAP || address == Address.MIRROR) && !plan.needsSoftwareFilter()) {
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
