package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.texture.TextureReader.SamplePoint;
import dev.texel.texture.filter.Stencil;
import dev.texel.texture.unit.SamplerFlag;
import dev.texel.texture.unit.Shape;

/** The sampling that the hardware lacks: the filters precise and cubic, and point for pixels wider than a texel. */
final class SoftwareFilter {
    private final TexelReader texelReader;
    private final Format format;
    private final ReadMode readMode;
    private final Shape shape;
    private final Filter filter;
    private final SamplerFlag normalized;
    private final int width;
    private final int height;
    private final int depth;

    SoftwareFilter(TexturePlan plan, TexelReader texelReader) {
        this.texelReader = texelReader;
        this.format = plan.format();
        this.readMode = plan.sampler().readMode() == ReadMode.SRGB ? ReadMode.SRGB : ReadMode.SCALED;
        this.shape = plan.shape();
        this.filter = plan.sampler().filter();
        this.normalized = new SamplerFlag(plan.sampler().coordinates() == Coordinates.NORMALIZED, plan.isRebindable());
        this.width = plan.width();
        this.height = plan.height();
        this.depth = plan.depth();
    }

    /** Works in float if that holds every texel exactly, and else in double. */
    Float4 floats(SamplePoint at) {
        Component component = format.component();
        if (component.bytes() > 2 && component != Component.FLOAT32) {
            Double4 exact = doubles(at);
            return new Float4((float) exact.x(), (float) exact.y(), (float) exact.z(), (float) exact.w());
        }
        Float4 sum = volume(inFloat(at.x(), width), inFloat(at.y(), height), inFloat(at.z(), depth), at.layer());
        int divisor = RawTexel.divisor(format, readMode);
        return divisor == 1
                ? sum
                : new Float4(sum.x() / divisor, sum.y() / divisor, sum.z() / divisor, sum.w() / divisor);
    }

    Double4 doubles(SamplePoint at) {
        double x = pixels(at.x(), width);
        double y = pixels(at.y(), height);
        double z = pixels(at.z(), depth);
        if (filter == Filter.POINT) {
            return texelReader
                    .read((int) Math.floor(x), (int) Math.floor(y), (int) Math.floor(z), at.layer())
                    .doubles();
        }
        return volume(Stencil.OfDouble.at(x), Stencil.OfDouble.at(y), Stencil.OfDouble.at(z), at.layer());
    }

    private Stencil.OfFloat inFloat(float coordinate, int size) {
        return Stencil.OfFloat.at(normalized.isOn() ? coordinate * size : coordinate);
    }

    private double pixels(float coordinate, int size) {
        return normalized.isOn() ? (double) coordinate * size : coordinate;
    }

    private <T> T volume(Stencil<T> x, Stencil<T> y, Stencil<T> z, int layer) {
        if (shape != Shape.PLAIN_3D) {
            return shape.coordinates() == 1 ? row(x, layer) : plane(x, y, 0, layer);
        }
        T near = plane(x, y, z.cell(), 0);
        T far = plane(x, y, z.cell() + 1, 0);
        return filter == Filter.CUBIC
                ? z.cubic(plane(x, y, z.cell() - 1, 0), near, far, plane(x, y, z.cell() + 2, 0))
                : z.linear(near, far);
    }

    private <T> T row(Stencil<T> x, int layer) {
        T left = inRow(x, 0, layer);
        T right = inRow(x, 1, layer);
        return filter == Filter.CUBIC
                ? x.cubic(inRow(x, -1, layer), left, right, inRow(x, 2, layer))
                : x.linear(left, right);
    }

    private <T> T inRow(Stencil<T> x, int offset, int layer) {
        return x.value(texelReader.read(x.cell() + offset, 0, 0, layer));
    }

    private <T> T plane(Stencil<T> x, Stencil<T> y, int z, int layer) {
        if (filter == Filter.CUBIC) {
            Rows<T> upper = cubicRows(x, y.cell() - 1, z, layer);
            Rows<T> lower = cubicRows(x, y.cell() + 1, z, layer);
            return y.cubic(upper.first(), upper.second(), lower.first(), lower.second());
        }
        RawTexel[] quad = texelReader.readQuad(x.cell(), y.cell(), z, layer);
        return y.linear(x.linear(x.value(quad[0]), x.value(quad[1])), x.linear(x.value(quad[2]), x.value(quad[3])));
    }

    private <T> Rows<T> cubicRows(Stencil<T> x, int y, int z, int layer) {
        RawTexel[] left = texelReader.readQuad(x.cell() - 1, y, z, layer);
        RawTexel[] right = texelReader.readQuad(x.cell() + 1, y, z, layer);
        return new Rows<>(
                x.cubic(x.value(left[0]), x.value(left[1]), x.value(right[0]), x.value(right[1])),
                x.cubic(x.value(left[2]), x.value(left[3]), x.value(right[2]), x.value(right[3])));
    }

    /** Two neighbouring rows, each blended along x. */
    private record Rows<T>(T first, T second) {}
}
