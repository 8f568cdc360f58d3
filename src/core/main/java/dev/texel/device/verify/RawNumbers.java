package dev.texel.device.verify;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.stream.Collectors.joining;

import dev.texel.data.Format;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Reads raw bytes as the elements of a format. */
public record RawNumbers(Format format, MemorySegment bytes) {
    /** The distance of equal elements. It is not 0, which is that of zeros with different signs. */
    static final double SAME = -1;

    long count() {
        return bytes.byteSize() / format.pixelBytes();
    }

    /** Returns the greatest magnitude among the finite numbers, or 0 if there are none. */
    public double largestMagnitude() {
        double largest = 0;
        for (long element = 0; element < count(); element++) {
            for (int channel = 0; channel < format.channels(); channel++) {
                double magnitude = Math.abs(get(element, channel).doubleValue());
                largest = Double.isFinite(magnitude) ? Math.max(largest, magnitude) : largest;
            }
        }
        return largest;
    }

    Number get(long element, int channel) {
        long at = element * format.storedChannels() + channel;
        return switch (format.component()) {
            case UINT8 -> Byte.toUnsignedInt(bytes.get(JAVA_BYTE, at));
            case INT8 -> bytes.get(JAVA_BYTE, at);
            case UINT16 -> Short.toUnsignedInt(bytes.getAtIndex(JAVA_SHORT_UNALIGNED, at));
            case INT16 -> bytes.getAtIndex(JAVA_SHORT_UNALIGNED, at);
            case UINT32 -> Integer.toUnsignedLong(bytes.getAtIndex(JAVA_INT_UNALIGNED, at));
            case INT32 -> bytes.getAtIndex(JAVA_INT_UNALIGNED, at);
            case INT64 -> bytes.getAtIndex(JAVA_LONG_UNALIGNED, at);
            case FLOAT16 -> Float.float16ToFloat(bytes.getAtIndex(JAVA_SHORT_UNALIGNED, at));
            case FLOAT32 -> bytes.getAtIndex(JAVA_FLOAT_UNALIGNED, at);
            case FLOAT64 -> bytes.getAtIndex(JAVA_DOUBLE_UNALIGNED, at);
        };
    }

    /** Returns the largest difference between the channels of an element here and in the other, or {@link #SAME}. */
    double distance(RawNumbers other, long element) {
        double largest = SAME;
        for (int channel = 0; channel < format.storedChannels(); channel++) {
            Number mine = get(element, channel);
            Number theirs = other.get(element, channel);
            // Unlike ==, Float.equals and Double.equals take any two NaNs as equal, and 0.0 and -0.0 as different.
            if (!mine.equals(theirs)) {
                double distance = Math.abs(mine.doubleValue() - theirs.doubleValue());
                largest = Math.max(largest, Double.isNaN(distance) ? Double.POSITIVE_INFINITY : distance);
            }
        }
        return largest;
    }

    String show(long element) {
        String channels = IntStream.range(0, format.channels())
                .mapToObj(c -> get(element, c).toString())
                .collect(joining(", "));
        return format.channels() == 1 ? channels : "(" + channels + ")";
    }
}
