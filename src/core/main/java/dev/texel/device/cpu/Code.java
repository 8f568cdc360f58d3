package dev.texel.device.cpu;

import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;

/** What has been generated for a program. */
interface Code {
    /** Returns the routine for one of the worker threads. */
    Routine bind(RoutineArguments arguments, int worker);
}
