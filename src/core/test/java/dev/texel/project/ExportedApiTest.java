package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportedApiTest {
    private static final Path RECORD = Path.of("src/core/test/exported-api.txt");
    private static final String REWRITE = "texel.rewriteApi";
    private static final Pattern OWN_TYPE = Pattern.compile("dev\\.texel\\.[\\w.$]*\\w");

    @BeforeEach
    void needsTheSources() {
        Project.assumePresent();
    }

    @Test
    void isAsRecorded() throws IOException {
        assertRecorded(types(), RECORD, "ExportedApiTest");
    }

    static void assertRecorded(Stream<Class<?>> types, Path record, String test) throws IOException {
        List<String> now = types.flatMap(type -> shortened(Signatures.of(type))).toList();
        if (Boolean.getBoolean(REWRITE)) {
            Files.write(record, now);
        }
        assertThat(record)
                .as("The API has changed. If on purpose: scripts/test -Dtest=%s -D%s", test, REWRITE)
                .hasContent(String.join("\n", now));
    }

    @Test
    void mentionsOnlyExportedTypes() {
        List<String> exported = types().map(Class::getName).toList();
        Stream<String> leaks = types().flatMap(type -> Signatures.of(type).stream())
                .filter(line -> !OWN_TYPE.matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .allMatch(exported::contains));
        assertThat(leaks).isEmpty();
    }

    @Test
    void hasAnExampleForEachType() {
        assertThat(Project.exportedTypes())
                .filteredOn(type ->
                        Sample.inJavadoc(Project.sourceOf(type.getName())).isEmpty())
                .as("exported types with no {@snippet}")
                .isEmpty();
    }

    private static Stream<Class<?>> types() {
        return Project.exportedTypes().stream().flatMap(Signatures::withNested);
    }

    /** Leaves packages to the heading. */
    private static Stream<String> shortened(List<String> lines) {
        return Stream.concat(
                Stream.of(lines.getFirst()),
                lines.stream().skip(1).map(line -> line.replaceAll("\\b([a-z]+\\.)+(?=[A-Z@])", "")));
    }
}
