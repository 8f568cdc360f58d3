package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentationTest {
    private static final Pattern LINK = Pattern.compile("(?:]\\(|<img[^>]* src=\")(?![a-z]+:)([^)\"\\s]+)");

    @BeforeEach
    void needsTheSources() {
        Project.assumePresent();
    }

    @Test
    void samplesCompile() throws IOException {
        assertThat(SampleCompiler.errors(
                        samples(sample -> !sample.needsTornado() && !sample.needsSpark() && !sample.needsTomography())))
                .isEmpty();
    }

    @Test
    void aWrongSampleIsFoundAtItsLine(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("page.md"), """
                ```java
                Image image = Image.of(Format.GREY8, 2, 2);
                int side = image.width();
                ```
                ```java
                static int twice(int n) { return 2 * n; }
                ```
                ```java
                long side = twice(image.height());
                image.shine();
                ```
                """);
        assertThat(SampleCompiler.errors(List.of(Sample.inMarkdown(page))))
                .singleElement()
                .asString()
                .startsWith(page + ":10: ")
                .contains("shine");
    }

    @Test
    void relativeLinksResolve() {
        assertThat(Project.pages().stream().flatMap(DocumentationTest::brokenLinks))
                .isEmpty();
    }

    static List<List<Sample>> samples(Predicate<Sample> wanted) {
        Stream<List<Sample>> pages = Project.pages().stream().map(Sample::inMarkdown);
        Stream<List<Sample>> snippets = Stream.of(Project.MAIN, Path.of("src/tornado/main"))
                .flatMap(folder -> Project.files(folder, ".java").stream())
                .flatMap(source -> Sample.inJavadoc(source).stream())
                .map(List::of);
        return Stream.concat(pages, snippets)
                .map(samples -> samples.stream().filter(wanted).toList())
                .filter(samples -> !samples.isEmpty())
                .toList();
    }

    private static Stream<String> brokenLinks(Path page) {
        return LINK.matcher(prose(page).replaceAll("`[^`\\n]*`", ""))
                .results()
                .map(link -> link.group(1))
                .filter(link -> !resolves(page, link.split("#", 2)))
                .map(link -> page + ": " + link);
    }

    private static boolean resolves(Path page, String[] fileAndAnchor) {
        Path target = fileAndAnchor[0].isEmpty()
                ? page
                : page.resolveSibling(fileAndAnchor[0]).normalize();
        return !target.startsWith("..")
                && Files.exists(target)
                && (fileAndAnchor.length == 1 || anchors(target).contains(fileAndAnchor[1]));
    }

    /** Returns the headings' anchors, as GitHub makes them. */
    private static List<String> anchors(Path page) {
        return prose(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("^#+ +|[^\\p{L}\\d _-]", "")
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String prose(Path page) {
        return Project.read(page).replaceAll("(?s)```.*?```", "");
    }
}
