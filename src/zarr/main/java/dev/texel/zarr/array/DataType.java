package dev.texel.zarr.array;

import dev.texel.data.Component;
import java.util.List;

/**
 * The type of an array's elements.
 *
 * @param name as in version 3
 * @param code as in version 2, without the byte order
 * @param component what holds it in an image
 */
public record DataType(String name, String code, Component component) {
    private static final List<DataType> ALL = List.of(
            new DataType("uint8", "u1", Component.UINT8),
            new DataType("int8", "i1", Component.INT8),
            new DataType("uint16", "u2", Component.UINT16),
            new DataType("int16", "i2", Component.INT16),
            new DataType("uint32", "u4", Component.UINT32),
            new DataType("int32", "i4", Component.INT32),
            new DataType("int64", "i8", Component.INT64),
            new DataType("float16", "f2", Component.FLOAT16),
            new DataType("float32", "f4", Component.FLOAT32),
            new DataType("float64", "f8", Component.FLOAT64),
            new DataType("bool", "b1", Component.UINT8),
            new DataType("uint64", "u8", Component.INT64));

    public static DataType of(Component component) {
        return ALL.stream()
                .filter(type -> type.component == component)
                .findFirst()
                .orElseThrow();
    }

    static DataType of(Json name) {
        String text = name.stringOr("");
        return ALL.stream()
                .filter(type -> text.equals(type.name) || text.matches("[<>|]" + type.code))
                .findFirst()
                .orElseThrow(() -> name.mustBe("a bool, an integer or a float of up to 64 bits"));
    }

    public int bytes() {
        return component.bytes();
    }

    /** Returns the bits of a fill value. Where version 2 gives none, it is 0. */
    long bits(Json fill) {
        return switch (fill.value()) {
            case null -> 0;
            case Boolean truth -> bits(truth ? 1.0 : 0.0);
            case Number number -> component.isFloat() ? bits(number.doubleValue()) : number.longValue();
            case String hex when hex.matches("0x\\p{XDigit}{1,16}") -> Long.parseUnsignedLong(hex.substring(2), 16);
            case String word
            when component.isFloat() && word.matches("NaN|[+-]?Infinity") -> bits(Double.parseDouble(word));
            default -> throw fill.mustBe("a value of " + name);
        };
    }

    private long bits(double value) {
        return switch (component) {
            case FLOAT16 -> Float.floatToFloat16((float) value);
            case FLOAT32 -> Float.floatToIntBits((float) value);
            case FLOAT64 -> Double.doubleToLongBits(value);
            default -> (long) value;
        };
    }
}
