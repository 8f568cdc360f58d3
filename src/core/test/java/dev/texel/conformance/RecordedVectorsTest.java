package dev.texel.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.Device;
import dev.texel.device.replay.RecordedCase;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RecordedVectorsTest {
    private static final List<String> FILES = List.of(
            "1d",
            "2d",
            "3d",
            "pitch2d",
            "1dlayered",
            "2dlayered",
            "large",
            "gather",
            "fetch",
            "mip1d",
            "mip2d",
            "mip3d",
            "miplayered",
            "cube",
            "cubelayered",
            "mipcube",
            "tables",
            "contrast");

    private static final List<Recording> RECORDINGS = new ArrayList<>();

    @BeforeAll
    static void readTheRecordings() throws IOException {
        for (String file : FILES) {
            RECORDINGS.add(Recording.resource(file + ".txt.gz"));
        }
    }

    @OnEveryDevice(except = "opencl")
    void everyProbeMatches(Device device) {
        assertAllMatch(replay(device, RECORDINGS, true), 141_052);
    }

    @Test
    void everyProbeMatchesWhenTheSamplerIsAConstant() {
        assertAllMatch(replay(TestDevices.shared("reference"), RECORDINGS, false), 141_052);
    }

    /** PoCL takes about a second for each kind of texture, so by default each file gives the cases of one kind. */
    @OnEveryDevice(except = {"reference", "cpu", "cuda"})
    void probesOfEveryFileMatch(Device device) {
        List<Recording> chosen = new ArrayList<>();
        for (Recording recording : RECORDINGS) {
            RecordedCase model =
                    recording.cases().get(37 * chosen.size() % recording.cases().size());
            chosen.add(recording.only(
                    other -> Boolean.getBoolean("texel.thorough") || kind(other).equals(kind(model))));
        }
        Tally tally = replay(device, chosen, true);
        assertThat(tally.examples()).isEmpty();
        assertThat(tally.probes()).isGreaterThan(1000);
    }

    @Test
    void theBuiltInSetHasEveryShapeAndFormatAndMatches() throws IOException {
        Recording builtIn = Recording.builtIn();

        assertThat(cells(List.of(builtIn))).isEqualTo(cells(RECORDINGS));
        assertThat(builtIn.replay(TestDevices.shared("reference")).examples()).isEmpty();
    }

    /** A case's name is that of its file, its format and a number. */
    private static Set<String> cells(List<Recording> recordings) {
        return recordings.stream()
                .flatMap(recording -> recording.cases().stream())
                .map(recorded -> recorded.name().replaceFirst("/[^/]*$", ""))
                .collect(Collectors.toSet());
    }

    private static List<Object> kind(RecordedCase c) {
        return List.of(
                c.shape(),
                c.format(),
                c.levels().size(),
                c.fetchKind(),
                c.state().readNormalized(),
                c.state().srgb());
    }

    private static Tally replay(Device device, List<Recording> recordings, boolean rebindable) {
        return recordings.stream()
                .map(recording -> recording.replay(device, rebindable))
                .reduce(Tally.NONE, Tally::plus);
    }

    private static void assertAllMatch(Tally tally, long probes) {
        assertThat(tally.examples()).as("%s", tally).isEmpty();
        assertThat(tally.probes()).isEqualTo(probes);
    }
}
