package dev.texel.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code texel} command. */
@Command(
        name = "texel",
        description =
                "Transforms pictures, volumes and matrices on the GPU's texture unit, or on the CPU with the same bits.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = Texel.Version.class,
        footer = {
            "",
            "Examples:",
            "  texel rotate photo.jpg turned.png --angle 30 --verify",
            "  texel resize *.jpg small/ --scale 0.25",
            "  texel deskew raw.ome.tif straight.ome.tif --angle 32.45",
            "  texel rotate --help",
            "",
            "Exit status: 0 for success, 1 for a failure, 2 for wrong usage."
        })
public final class Texel {
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            InfoCommand.class,
            RotateCommand.class,
            TransformCommand.Affine.class,
            TransformCommand.Perspective.class,
            RemapCommand.class,
            UndistortCommand.class,
            ResizeCommand.class,
            TransposeCommand.class,
            FlipCommand.class,
            CropCommand.class,
            DeskewCommand.class,
            ResampleCommand.class,
            BlurCommand.class,
            ProjectCommand.class,
            StackCommand.class,
            LutCommand.class,
            ConvertCommand.class,
            DiffCommand.class,
            ReconstructCommand.class,
            RadiographCommand.class,
            MultiplyCommand.class,
            SolveCommand.class,
            DevicesCommand.class,
            ConformanceCommand.class,
            CompletionCommand.class);

    private Texel() {}

    /** Runs the command, and exits with its status. */
    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT); // the words are English, and options take a decimal point
        System.exit(run(Terminal.system(), args));
    }

    static int run(Terminal terminal, String... args) {
        return run(terminal, new LocalWriter(), args);
    }

    static int run(Terminal terminal, ResultWriter writer, String... args) {
        if (args.length > 0 && args[0].equals("help")) {
            return args.length == 1 ? run(terminal, "--help") : run(terminal, args[1], "--help");
        }
        // Reading a command's annotations takes time, so where one is named the others are left out.
        List<Class<? extends Subcommand>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        return parser(named.isEmpty() ? COMMANDS : named)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((wrong, _) -> misuse(terminal, wrong))
                .setExecutionStrategy(parsed -> Objects.requireNonNullElseGet(
                        CommandLine.executeHelpRequest(parsed), () -> execute(terminal, writer, parsed)))
                .execute(args);
    }

    static CommandLine parser() {
        return parser(COMMANDS);
    }

    private static CommandLine parser(List<Class<? extends Subcommand>> commands) {
        CommandLine parser = new CommandLine(new Texel());
        commands.forEach(parser::addSubcommand);
        parser.getSubcommands().values().forEach(command -> summarize(command.getCommandSpec()));
        return parser.registerConverter(Path.class, WorkingFolder::resolve)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false) // a file's name may start with @
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(24);
    }

    /** Gives a command a synopsis that lists only its operands and required options. */
    private static void summarize(CommandSpec command) {
        StringJoiner synopsis = new StringJoiner(" ", command.qualifiedName() + " ", "");
        for (PositionalParamSpec operand : command.positionalParameters()) {
            String label = operand.paramLabel();
            String operands = operand.isMultiValue() && !operand.hideParamSyntax() ? label + "..." : label;
            synopsis.add(operand.required() ? operands : "[" + operands + "]");
        }
        command.options().stream()
                .filter(OptionSpec::required)
                .forEach(option -> synopsis.add(option.names()[0] + "=" + option.paramLabel()));
        command.usageMessage().customSynopsis(synopsis.add("[OPTIONS]").toString());
    }

    private static int execute(Terminal terminal, ResultWriter writer, CommandLine.ParseResult parsed) {
        CommandLine chosen = parsed.asCommandLineList().getLast();
        if (!(chosen.getCommand() instanceof Subcommand command)) {
            chosen.usage(terminal.err());
            return ExitCode.USAGE;
        }
        try {
            // An empty path means the current folder, so an unset variable for OUT would overwrite the input.
            UsageException.require(!parsed.originalArgs().contains(""), "an argument is empty");
            writer.admit(command, chosen.getParseResult());
            command.writer = writer;
            return command.execute(terminal);
        } catch (UsageException wrong) {
            throw new ParameterException(chosen, wrong.getMessage());
        }
    }

    private static int misuse(Terminal terminal, ParameterException wrong) {
        String hint = "see " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help";
        if (wrong instanceof UnmatchedArgumentException unknown
                && !unknown.getSuggestions().isEmpty()) {
            hint = "did you mean " + unknown.getSuggestions().getFirst() + "?";
        }
        terminal.complain(reason(wrong) + " (" + hint + ")");
        return ExitCode.USAGE;
    }

    /** Picocli would list an enum's constants as Java spells them. */
    private static String reason(ParameterException wrong) {
        if (wrong.getArgSpec() instanceof OptionSpec option && option.type().isEnum() && wrong.getValue() != null) {
            String names = Arrays.stream(option.type().getEnumConstants())
                    .map(constant ->
                            constant.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .collect(Collectors.joining(", "));
            return "%s must be one of %s, not '%s'".formatted(option.longestName(), names, wrong.getValue());
        }
        return String.valueOf(wrong.getMessage()).replaceFirst("^Error: ", "");
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Texel.class.getPackage().getImplementationVersion();
            return new String[] {"texel " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
