package dev.texel.device.reference;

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

/** The numbers in some raw bytes. */
public record RawNumbers(Format format, MemorySegment bytes) {
    public Number get(long element, int channel) {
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

    /** Returns how far an element is from its twin, or -1 if they are the same. Boxes equate NaNs, and tell zeros apart. */
    public double distance(RawNumbers other, long element) {
        double largest = -1;
        for (int channel = 0; channel < format.storedChannels(); channel++) {
            Number mine = get(element, channel);
            Number theirs = other.get(element, channel);
            if (!mine.equals(theirs)) {
                double distance = Math.abs(mine.doubleValue() - theirs.doubleValue());
                largest = Math.max(largest, Double.isNaN(distance) ? Double.POSITIVE_INFINITY : distance);
            }
        }
        return largest;
    }

    public String show(long element) {
        String channels = IntStream.range(0, format.channels())
                .mapToObj(c -> get(element, c).toString())
                .collect(joining(", "));
        return format.channels() == 1 ? channels : "(" + channels + ")";
    }
}
