package dev.texel.compiler;

import dev.texel.compiler.front.TranslatedKernel;
import dev.texel.compiler.ir.Listing;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.opencl.HiddenNegations;
import dev.texel.compiler.pass.BlockTrimming;
import dev.texel.compiler.pass.ClampRemoval;
import dev.texel.compiler.pass.DeadCode;
import dev.texel.compiler.pass.IfConversion;
import dev.texel.compiler.pass.IntegerNetworks;
import dev.texel.compiler.pass.LoopPolls;
import dev.texel.compiler.pass.Privatization;
import dev.texel.compiler.pass.RangeChecks;
import dev.texel.compiler.pass.SlotNumbering;
import dev.texel.compiler.pass.ThreadCoarsening;
import dev.texel.compiler.ptx.HiddenZeros;
import java.util.List;
import java.util.Map;

/**
 * The passes of each kind of device, in the order in which they run. With {@code -Dtexel.printPasses=true} the program
 * is printed on standard error after each.
 *
 * <p>The CPU's vector code generator then rewrites a program in ways that no longer mean the same for one index alone.
 * It orders those steps itself, as a printer does, and reports each to {@link #after}.
 */
public enum Pipeline {
    CPU,
    CUDA,
    OPENCL;

    /** Runs the passes that every kernel gets. The caller reads what {@code checks} and {@code slots} have noted. */
    List<Statement> lower(String task, TranslatedKernel kernel, RangeChecks checks, SlotNumbering slots) {
        List<Statement> body = after("translating task \"" + task + "\"", kernel.body());
        body = after("DeadCode", DeadCode.remove(body));
        body = after("BlockTrimming", BlockTrimming.apply(body));
        body = after("IfConversion", IfConversion.apply(body));
        body = after("RangeChecks", checks.remove(body));
        body = after("DeadCode", DeadCode.remove(body));
        // That may have emptied a branch, whose condition is then dead in turn.
        body = after("DeadCode", DeadCode.remove(body));
        body = after("IntegerNetworks", IntegerNetworks.apply(body));
        if (this == CUDA || this == OPENCL) {
            body = after("LoopPolls", LoopPolls.apply(body, checks));
            // NVIDIA's OpenCL driver has the same assembler as CUDA, and all vendors are given the same code.
            body = after("HiddenZeros", HiddenZeros.apply(body, kernel.captures()::argumentFor));
        }
        if (this == OPENCL) {
            body = after("HiddenNegations", HiddenNegations.apply(body, kernel.captures()::argumentFor));
        }
        body = after("SlotNumbering", slots.rewrite(body));
        return body;
    }

    /** Returns the variant of a lowered program in which each thread computes a tile of indices. */
    public Program tile(Program program, Tile tile) {
        List<Statement> body = after("ThreadCoarsening", ThreadCoarsening.apply(program, tile));
        body = after("DeadCode", DeadCode.remove(body));
        return program.withBody(body);
    }

    /** Returns the variant of a tiled program in which each block adds to bins of its own. */
    public Program privatize(Program tiled, List<Privatization.Bins> buffers, Tile block, Tile repeats) {
        Program grouped = Privatization.apply(tiled, buffers, block, repeats);
        return grouped.withBody(after("Privatization", grouped.body()));
    }

    /**
     * Returns the variant of a lowered program for the tiles in which some clamps do nothing.
     *
     * @param unclamped for each of those clamps, the operand that it lets through
     */
    public Program interior(Program program, Map<Value, Value> unclamped) {
        List<Statement> body = after("ClampRemoval", ClampRemoval.apply(program.body(), unclamped));
        body = after("DeadCode", DeadCode.remove(body));
        return program.withBody(body);
    }

    /** Returns what a pass has made, and prints it if that was asked. */
    public List<Statement> after(String pass, List<Statement> body) {
        if (Boolean.getBoolean("texel.printPasses")) {
            System.err.print("== " + this + ", after " + pass + "\n" + Listing.of(body));
        }
        return body;
    }
}
