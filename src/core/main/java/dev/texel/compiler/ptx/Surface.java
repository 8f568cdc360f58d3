package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;

import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.BitSet;
import java.util.List;

/**
 * The kinds of CUDA array that a kernel can write. The texture unit reads a volume or layers only from an array, which
 * is a second copy of the image. A kernel that is given that array as a surface repeats each store there, so that
 * nothing has to be copied before the next kernel samples it.
 */
public enum Surface {
    VOLUME("3d"),
    LAYERS("a2d");

    final String geometry;

    Surface(String geometry) {
        this.geometry = geometry;
    }

    /** Returns the memory slots that a program writes as volumes, and only in ways that a surface can repeat. */
    static List<Integer> slotsOf(Program program) {
        BitSet stored = new BitSet();
        BitSet others = new BitSet();
        Statement.visit(program.body(), statement -> {
            if (statement instanceof Statement.Store store && store.location().hasSlot()) {
                Location at = store.location();
                at.memory().slots().forEach((suits(program, at) ? stored : others)::set);
            } else if (statement instanceof Statement.AtomicAdd add
                    && add.location().hasSlot()) {
                add.location().memory().slots().forEach(others::set);
            }
        });
        stored.andNot(others);
        return stored.stream().boxed().toList();
    }

    private static boolean suits(Program program, Location at) {
        int bytes = program.elementBytes(at);
        return at.memory().isFixed()
                && !(at.z() instanceof Value.Constant)
                && Integer.bitCount(bytes) == 1
                && bytes <= WIDEST_STORE;
    }

    /** Puts a place in the order that {@code sust} takes it. Its fourth number is not used. */
    List<String> coordinates(String bytesAlongRow, String y, String z) {
        return this == VOLUME ? List.of(bytesAlongRow, y, z, z) : List.of(z, bytesAlongRow, y, y);
    }
}
