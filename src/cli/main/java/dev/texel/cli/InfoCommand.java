package dev.texel.cli;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.jr.ob.JSON;

@Command(
        name = "info",
        header = "Prints what a file's header says, and reads no pixels.",
        footer = {"  texel info embryo.ome.tif", "  texel info scans/ --json"})
final class InfoCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Images. A folder stands for the images in it.")
    List<Path> files = List.of();

    @Option(
            names = "--json",
            order = 1,
            description = "Print a JSON object for one input, or an array of them for a folder or several.")
    boolean json;

    @Mixin
    InputOptions reading = new InputOptions();

    @Override
    void run(Terminal terminal) {
        reading.check();
        // No pixels are held, so no size is too large.
        FileOptions options =
                FileOptions.defaults().withMaxBytes(Long.MAX_VALUE).withWarnings(terminal::warn);
        List<InputPaths> inputs = reading.find(files, terminal);
        List<Map<String, @Nullable Object>> all = new ArrayList<>();
        for (InputPaths paths : inputs) {
            try (OpenInput input = reading.open(paths, options, Optional.empty())) {
                all.add(HeaderFacts.of(
                        paths.name(),
                        input.file().kind(),
                        input.restore(input.source()).header()));
                all.getLast().putAll(input.file().storage());
                if (!json) {
                    terminal.say((all.size() > 1 ? System.lineSeparator() : "") + table(all.getLast()));
                }
            } catch (BadFileException failure) {
                terminal.fail("", failure);
            } catch (RuntimeException failure) {
                terminal.fail(paths.name() + ": ", failure);
            }
        }
        boolean several =
                reading.sequence ? inputs.size() > 1 : files.size() > 1 || FolderScan.isFolder(files.getFirst());
        if (json && (several || !all.isEmpty())) {
            terminal.say(toJson(several ? all : all.getFirst()));
        }
    }

    /** It is ASCII, so that it is valid whatever the terminal's encoding. */
    private static String toJson(Object facts) {
        return JSON.builder(JsonFactory.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build())
                .enable(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
                .build()
                .asString(facts);
    }

    private static String table(Map<String, @Nullable Object> facts) {
        List<String> lines = new ArrayList<>();
        facts.forEach((name, value) -> {
            if (value != null && !value.equals(false) && !value.equals(List.of())) {
                boolean isMatrix = value instanceof List<?> rows && rows.getFirst() instanceof List;
                List<?> rows = isMatrix ? (List<?>) value : List.of(value);
                for (int i = 0; i < rows.size(); i++) {
                    lines.add("%-18s %s".formatted(i == 0 ? name.replace('_', ' ') : "", text(rows.get(i))));
                }
            }
        });
        return String.join(System.lineSeparator(), lines);
    }

    private static String text(Object value) {
        return switch (value) {
            case Double number -> OptionValues.brief(number);
            case List<?> items -> items.stream().map(InfoCommand::text).collect(Collectors.joining(", "));
            case Map<?, ?> parts ->
                parts.entrySet().stream()
                        .map(part -> part.getKey() + " " + text(part.getValue()))
                        .collect(Collectors.joining(", "));
            default -> Terminal.escaped(value.toString());
        };
    }
}
