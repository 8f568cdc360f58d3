package dev.texel.ops;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.colour.CommonScale;
import dev.texel.ops.filter.Accumulation;
import dev.texel.ops.warp.AxisProjection;
import dev.texel.ops.warp.FrameRange;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A way to take all pixels along an axis to one. That axis goes from the result, and the others keep their order.
 * Values are added exactly or in double precision, in an order that depends on the size alone, and rounded once. A NaN
 * gives a NaN.
 *
 * <p>With straight alpha, each colour is first multiplied by its opacity, and the result is divided by its own. So
 * hidden colour never shows.
 *
 * {@snippet :
 * Image volume = Image.of(Format.GREY16, 512, 512, 100);
 * Operation overview = Projection.MAX.along(volume, Axis.Z);
 * }
 */
public enum Projection {
    /** The largest value of each channel. */
    MAX,
    /** The least value of each channel. */
    MIN,
    /** The mean. */
    MEAN,
    /** The sum. By default its type is a wider one, so that it does not saturate. Its opacity stops at opaque. */
    SUM;

    /** Returns the projection along x, y or z, in the source's type unless it is a sum. */
    public Operation along(Source source, Axis axis) {
        Source values = values(source);
        return along(
                values,
                axis,
                usualType(values.header(), Span.lengthOf(source.header().size(), axis)));
    }

    /** Returns the projection along x, y or z in a type. The numbers are not scaled. */
    public Operation along(Source source, Axis axis, Component type) {
        Source values = values(source);
        Header header = values.header();
        if (Span.indexOf(axis) >= Math.max(header.size().dimensions(), 2)) {
            throw missing(axis.name(), header);
        }
        return AxisProjection.of(values, axis, this, type);
    }

    /** Returns the projection along time, the channels or another dimension, in the source's type unless it is a sum. */
    public Operation along(Source source, Dimension dimension) {
        Source values = values(source);
        return along(
                values, dimension, usualType(values.header(), source.header().length(dimension)));
    }

    /** Returns the projection along a dimension in a type. Where no frames are channels, those within a pixel count. */
    public Operation along(Source source, Dimension dimension, Component type) {
        Source values = values(source);
        Header header = values.header();
        if (!header.has(dimension)) {
            if (dimension != Dimension.CHANNEL || header.format().channels() == 1) {
                throw missing(String.valueOf(dimension.letter()), header);
            }
            return AxisProjection.withinPixels(values, this, type);
        }
        int count = header.length(dimension);
        Header result = Accumulation.header(this, header.without(dimension), type);
        Accumulation accumulation =
                Accumulation.of(this, count, header.format().component(), result.format(), header.alpha());
        return Operation.of("project", result, chunk -> {
            int first = FrameRange.inSource(result, chunk.frame(), header);
            IntFunction<Chunk.Reader> input =
                    i -> chunk.withoutFusion().pixels(values, first + i * header.stride(dimension), chunk.region());
            return accumulation.across(count, input, count, chunk, result);
        });
    }

    private Source values(Source source) {
        Source values = CommonScale.values(List.of(source)).getFirst();
        // The largest or the smallest of some labels is one of them.
        boolean picksLabels = (this == MAX || this == MIN)
                && source.header().withLabels(false).equals(values.header());
        return picksLabels ? source : values;
    }

    private Component usualType(Header header, int count) {
        Component type = header.format().component();
        if (this != SUM) {
            return type;
        }
        if (type.isFloat()) {
            return type == Component.FLOAT64 ? type : Component.FLOAT32;
        }
        boolean fitsAnInt = type.bytes() <= 2 && count <= 1 << (Integer.SIZE - Byte.SIZE * type.bytes());
        return !fitsAnInt ? Component.INT64 : type.isSigned() ? Component.INT32 : Component.UINT32;
    }

    private static IllegalArgumentException missing(String axis, Header header) {
        return new IllegalArgumentException(
                "there is no axis %s to project along: the axes are %s".formatted(axis, header.axes()));
    }
}
