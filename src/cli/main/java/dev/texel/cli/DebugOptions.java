package dev.texel.cli;

import picocli.CommandLine.Option;

/** The options that verify a device's results and show its code. */
final class DebugOptions {
    @Option(
            names = "--verify",
            order = 52,
            description = "Compare every bit with the reference device, and fail if they differ.")
    boolean verify;

    @Option(names = "--print-kernel", order = 53, description = "Show the generated code.")
    boolean printKernel;
}
