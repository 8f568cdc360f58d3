package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher with a Java that only logs its arguments. {@code scripts/check-dist} runs it with the real one. */
@EnabledOnOs(
        value = {OS.LINUX, OS.MAC},
        disabledReason = "the launcher needs bash")
class LauncherTest {
    private static final Path DIST = Path.of("src/cli/main/dist");

    @TempDir
    Path home;

    @BeforeEach
    void install() throws IOException {
        assumeTrue(Files.exists(DIST), "the source tree is not in the working folder");
        for (String name : List.of("bin/texel", "lib/find-java.sh", "lib/start-up.sh")) {
            Files.createDirectories(home.resolve(name).getParent());
            Files.copy(DIST.resolve(name), home.resolve(name));
        }
        Files.createFile(home.resolve("lib/texel.jar"));
        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"25\"\n");
        Path java = Files.writeString(home.resolve("bin/java"), """
                #!/usr/bin/env bash
                echo "$*" >>"$JAVA_HOME/log"
                last=${!#}
                [[ $* != *AOTMode=create* ]] || echo classes >"${last#-XX:AOTCache=}"
                """);
        assertThat(java.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void theCacheIsMadeOnceAndWithoutMachineCode() throws IOException, InterruptedException {
        List<String> first = launch();
        assertThat(first).hasSize(3);
        assertThat(first.get(1)).contains("AOTMode=create", "-XX:-AOTAdapterCaching", "-XX:-AOTStubCaching");
        assertThat(first.getLast()).contains("-XX:AOTCache=");
        assertThat(launch()).containsExactly(first.getLast());
    }

    @Test
    void aCacheThatAnotherLauncherMadeIsNotUsed() throws IOException, InterruptedException {
        String before = launch().getLast();
        Files.writeString(home.resolve("lib/start-up.sh"), "# another version\n", StandardOpenOption.APPEND);
        assertThat(launch())
                .hasSize(3)
                .last()
                .asString()
                .contains("-XX:AOTCache=")
                .isNotEqualTo(before);
    }

    /** Returns the arguments of each Java that one start runs. */
    private List<String> launch() throws IOException, InterruptedException {
        Path log = home.resolve("log");
        Files.deleteIfExists(log);
        ProcessBuilder launcher =
                new ProcessBuilder("bash", home.resolve("bin/texel").toString());
        launcher.environment().put("JAVA_HOME", home.toString());
        launcher.environment().put("TEXEL_CACHE", home.resolve("cache").toString());
        assertThat(launcher.start().waitFor()).isZero();
        return Files.readAllLines(log);
    }
}
