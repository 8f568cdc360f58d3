package dev.texel.project;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Java that a reader is shown.
 *
 * @param line where the code starts in its file, from 1
 */
record Sample(Path file, int line, String code) {
    private static final Pattern FENCED =
            Pattern.compile("^ *```java\\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern SNIPPET = Pattern.compile("\\{@snippet\\s*(?:lang=\"?java\"?\\s*)?:[^\\n]*\\n");
    private static final Pattern TORNADO = Pattern.compile("Tornado[A-Z]\\w+[.( ]|TaskGraph|\\bTex\\.|ImageFloat");

    static List<Sample> inMarkdown(Path page) {
        String text = Project.read(page);
        return FENCED.matcher(text)
                .results()
                .map(block -> new Sample(page, lineAt(text, block.start(1)), block.group(1)))
                .toList();
    }

    static List<Sample> inJavadoc(Path source) {
        String text = Project.read(source).replaceAll("(?m)^ *\\*", "");
        return SNIPPET.matcher(text)
                .results()
                .map(tag -> new Sample(source, lineAt(text, tag.end()), toClosingBrace(text, tag.end())))
                .toList();
    }

    boolean needsTornado() {
        return file.toString().contains("tornado") || TORNADO.matcher(code).find();
    }

    boolean needsTomography() {
        return file.startsWith("src/ct") || file.endsWith("ct.md");
    }

    boolean needsSpark() {
        return file.startsWith("src/spark") || code.contains("Spark");
    }

    private static int lineAt(String text, int offset) {
        return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }

    private static String toClosingBrace(String text, int start) {
        int end = start;
        for (int depth = 1; depth > 0; end++) {
            depth += switch (text.charAt(end)) {
                case '{' -> 1;
                case '}' -> -1;
                default -> 0;
            };
        }
        return text.substring(start, end - 1);
    }
}
