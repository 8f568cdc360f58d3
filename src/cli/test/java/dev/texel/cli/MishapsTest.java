package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.device.DeviceException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** What happens in the middle of a command's work. */
class MishapsTest extends CommandTest {
    @BeforeEach
    void writeInputs() throws IOException {
        for (int i = 0; i < 6; i++) {
            writeSix("in/" + i + ".pgm");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aLostDeviceIsReportedOnceAndEndsTheBatch(int jobs) {
        AtomicInteger begun = new AtomicInteger();
        Outcome outcome = copy("~in ~out --jobs " + jobs, () -> {
            if (begun.incrementAndGet() > 1) {
                throw DeviceException.fatal("the launch timed out");
            }
        });

        assertThat(outcome.endedWith(1)).contains("5 of 6 files not written", "the launch timed out");
        assertThat(begun).hasValueLessThanOrEqualTo(1 + jobs);
        assertThat(folder.resolve("out").toFile().list()).hasSize(1);
    }

    @Test
    void aLesserFailureOfTheDeviceCostsOneFile() {
        AtomicInteger begun = new AtomicInteger();
        Outcome outcome = copy("~in ~out", () -> {
            if (begun.incrementAndGet() == 1) {
                throw new DeviceException("too large");
            }
        });

        assertThat(outcome.err()).hasLineCount(2).contains("too large", "1 of 6 files failed");
        assertThat(folder.resolve("out").toFile().list()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.nhdr", "out.raw"})
    void aFileThatAppearsMeanwhileIsKept(String name) {
        Outcome outcome = copy("~in/0.pgm ~out.nhdr", () -> {
            try {
                writeText(name, "another program's");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(outcome.endedWith(1)).contains(name + " appeared");
        assertThat(folder.resolve(name)).hasContent("another program's");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", name);
    }

    /** Java cannot send SIGINT, but the JVM ends in the same way after SIGTERM. */
    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "it needs signals")
    void aSignalLeavesTheOldOutputAndNothingElse() throws IOException, InterruptedException {
        writeSix("out/old.nhdr");
        File out = folder.resolve("out").toFile();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = Stream.concat(
                        Stream.of(
                                java,
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Texel.class.getName()),
                        words(
                                "resize ~in/0.pgm ~out/old.nhdr --size 8000x8000 --memory 64K --device reference --overwrite"))
                .toList();
        Process texel = new ProcessBuilder(command).start();
        try {
            while (texel.isAlive() && out.list().length < 4) {
                Thread.sleep(10); // until both files have a draft
            }
            texel.toHandle().destroy();
            assertThat(texel.waitFor()).isEqualTo(128 + 15);
            assertThat(texel.getErrorStream()).isEmpty();
        } finally {
            texel.destroyForcibly();
        }

        assertThat(out.list()).containsExactlyInAnyOrder("old.nhdr", "old.raw");
        assertThat(values("out/old.nhdr")).containsExactly(1, 2, 3, 4, 5, 6);
    }

    /** Runs a command that copies images, and does something else whenever it reads pixels. */
    private Outcome copy(String line, Runnable mishap) {
        EachImageCommand command = new EachImageCommand() {
            @Override
            OperationFactory operationFactory(CommandContext context) {
                return (input, _) -> new Troubled(input, mishap);
            }
        };
        new CommandLine(command).parseArgs(words(line + " --device reference").toArray(String[]::new));
        return outcomeOf(Terminal.Audience.LOG, command::execute);
    }

    private record Troubled(Source input, Runnable mishap) implements Source {
        @Override
        public Header header() {
            return input.header();
        }

        @Override
        public void read(int frame, Region region, Image target) {
            mishap.run();
            input.read(frame, region, target);
        }
    }
}
