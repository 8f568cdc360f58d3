package dev.texel.compiler.opencl;

import java.util.List;

/**
 * Prints a body with barriers as a loop over its phases, with one barrier in it. OpenCL requires that every work-item
 * of a group reaches each barrier, even one that has failed. So each tells the others when it ends, and all leave
 * together.
 */
final class OpenClPhases {
    /** How a work-item that has failed leaves its phase. */
    static final String LEAVE = "goto meet;";

    /**
     * Even and odd turns have a flag each, since one work-item may end in the next turn before another has read the
     * flag of this one.
     */
    private static final String LOOP = """
            local int ended[2];
            if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) ended[0] = ended[1] = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            int turn = 1;
            do {
                turn ^= 1;
                switch ($NEXT) {
            $CASES    }
                meet:
                if ($NEXT < 0) atomic_or(&ended[turn], 1);
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            } while (!ended[turn]);
            if ($NEXT >= 0) $STRANDED;
            """;

    private OpenClPhases() {}

    /**
     * Returns the lines of the loop.
     *
     * @param next the variable with the number of the next phase
     * @param stranded what a work-item does that waits at a barrier when another has ended
     */
    static List<String> print(List<List<String>> phases, String next, String stranded) {
        StringBuilder cases = new StringBuilder();
        for (int phase = 0; phase < phases.size(); phase++) {
            cases.append("case %d: {\n%s} break;"
                    .formatted(phase, String.join("\n", phases.get(phase)).indent(4))
                    .indent(4));
        }
        return LOOP.replace("$NEXT", next)
                .replace("$STRANDED", stranded)
                .replace("$CASES", cases)
                .lines()
                .toList();
    }
}
