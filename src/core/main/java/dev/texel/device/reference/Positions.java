package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Space;
import java.util.function.LongFunction;

/** Words places in row-major order as the coordinates that a user knows. */
public final class Positions {
    private Positions() {}

    /** Names one of the parts that a space's work is shared out in: a work-group if it has those, else an index. */
    public static String part(Space space, long position) {
        return space instanceof Space.Groups all
                ? "work-group " + coordinates(position, all.groups())
                : "index " + coordinates(position, space);
    }

    static String item(Space.Groups space, int position) {
        return "item " + coordinates(position, space.items());
    }

    public static String element(Memory memory, long position) {
        return element(memory, position, "");
    }

    /** Names an element, and then says whose it is, unless the memory has its own names. */
    public static String element(Memory memory, long position, String whose) {
        LongFunction<String> names = memory.elementNames();
        return names != null
                ? names.apply(position)
                : "element " + coordinates(position, memory.width(), memory.height(), memory.depth()) + whose;
    }

    private static String coordinates(long position, Space space) {
        return coordinates(position, space.extent(0), space.extent(1), space.extent(2));
    }

    private static String coordinates(long position, long width, long height, long depth) {
        long row = position / width;
        if (depth > 1) {
            return "(%d, %d, %d)".formatted(position % width, row % height, row / height);
        }
        return height > 1 ? "(%d, %d)".formatted(position % width, row) : Long.toString(position);
    }
}
