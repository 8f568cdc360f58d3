package dev.texel.compiler.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The definitions in {@code soft-float.cl}, which does IEEE 754 arithmetic in integers. */
final class SoftFloat {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/");
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** The name of a macro, a struct or a function, where it is defined. */
    private static final Pattern NAME = Pattern.compile("(?<=#define )\\w+|(?<=} )\\w+(?=;)|\\w+(?=\\([^()]*\\) \\{)");

    private static final List<Definition> DEFINITIONS = read();

    private record Definition(String name, String text, List<String> words) {
        static Stream<Definition> in(String text) {
            String code = COMMENT.matcher(text).replaceAll("");
            List<String> words =
                    WORD.matcher(code).results().map(MatchResult::group).toList();
            Matcher name = NAME.matcher(code);
            return name.find() ? Stream.of(new Definition(name.group(), text.strip(), words)) : Stream.empty();
        }
    }

    private SoftFloat() {}

    /** Returns the code of some functions and of all that they use, in an order that compiles. */
    static List<String> codeFor(Set<String> functions) {
        Set<String> needed = new HashSet<>(functions);
        List<String> code = new ArrayList<>();
        for (Definition definition : DEFINITIONS.reversed()) {
            if (needed.contains(definition.name)) {
                needed.addAll(definition.words);
                code.add(definition.text);
            }
        }
        return code.reversed();
    }

    private static List<Definition> read() {
        try (InputStream file = requireNonNull(SoftFloat.class.getResourceAsStream("soft-float.cl"))) {
            String text = new String(file.readAllBytes(), UTF_8).replace("\r", "");
            return Stream.of(text.split("\n\n")).flatMap(Definition::in).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
