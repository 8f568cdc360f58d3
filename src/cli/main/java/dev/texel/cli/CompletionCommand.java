package dev.texel.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Prints a script that completes commands and options in bash and zsh.",
        footer = "  source <(texel completion)")
final class CompletionCommand extends Subcommand {
    @Override
    void run(Terminal terminal) {
        terminal.say(AutoComplete.bash("texel", Texel.parser()));
    }
}
