package dev.texel.io.spi;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import java.io.IOException;

/** Writes a vector as text, with a number on each line. */
public final class NumberColumn {
    private NumberColumn() {}

    /** Floats are written as the doubles that they are, so that a reader of either type gets the same value. */
    public static void write(Buffer vector, OutputFile output) throws IOException {
        for (long i = 0; i < vector.length(); i++) {
            double value = vector instanceof Floats floats ? floats.get(i) : ((Doubles) vector).get(i);
            output.print(spell(value) + "\n");
        }
    }

    private static String spell(double value) {
        return Double.isNaN(value)
                ? "nan"
                : Double.toString(value).replace("Infinity", "inf").replace('E', 'e');
    }
}
