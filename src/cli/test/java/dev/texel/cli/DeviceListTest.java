package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceListTest extends CommandTest {
    @Test
    void theCpuAndOpenClShareAFileWithNoChangeOfBits() throws IOException {
        TestDevices.shared("opencl");
        double[] values =
                IntStream.range(0, 64 * 64).mapToDouble(i -> i * 7919 % 65_536).toArray();
        write("in.tif", Format.GREY16, Size.of(64, 64), values);
        run("rotate ~in.tif ~one.tif --angle 31").succeeded();
        assertThat(texel("rotate ~in.tif ~two.tif --angle 31 --device cpu,opencl --memory 8K --verify")
                        .succeeded())
                .containsPattern("identical bits: .* on cpu and opencl");
        assertThat(values("two.tif")).isEqualTo(values("one.tif"));
    }

    @Test
    void whatAVendorsFilterBeganIsNotResumedByTheModel() throws IOException {
        assumeFalse(TestDevices.shared("opencl").toString().contains("NVIDIA"), "NVIDIA's filter may be the model's");
        writeSix("a.png");
        texel("flip ~a.png ~own.zarr --device opencl").succeeded();
        assertThat(run("flip ~a.png ~own.zarr --resume").endedWith(1)).contains("cannot be resumed");
        texel("flip ~a.png ~exact.zarr --device opencl --exact").succeeded();
        assertThat(run("flip ~a.png ~exact.zarr --resume").endedWith(0)).contains("already whole");
    }

    @Test
    void aBatchUsesEveryDevice() throws IOException {
        writeSix("in/a.png");
        writeSix("in/b.png");
        assertThat(texel("rotate ~in ~out --angle 31 --device cpu,reference --verify")
                        .succeeded())
                .contains("on cpu match", "on reference match");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"conformance", "solve ~a.mtx ~x.txt --rhs ~b.txt", "multiply ~a.mtx ~y.txt --vector ~x.txt"})
    void aCommandForOneDeviceSaysSo(String line) {
        assertThat(texel(line + " --device all").endedWith(2)).contains("runs on one device");
    }
}
