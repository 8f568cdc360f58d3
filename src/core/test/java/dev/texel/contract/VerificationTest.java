package dev.texel.contract;

import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import java.util.Random;

/** What {@code verify} finds, and what it leaves behind. */
class VerificationTest {
    @OnEveryDevice
    void aGraphThatWorksInPlaceEndsAsAfterOneRun(Device device) {
        Ints values = ramp(100);
        Task triple = Task.fill(values, i -> 3 * values.get(i));

        Verification found = device.verify(Graph.of(triple, triple));

        assertThat(found.isIdentical()).isTrue();
        assertThat(found.compared()).isEqualTo(200);
        assertThat(found.toString()).startsWith("identical bits: 200 elements on " + device.name());
        assertThat(values.toArray()).isEqualTo(ints(100, i -> 9 * i));
    }

    @OnEveryDevice
    void aSampleIsComparedButAllOfTheTaskRuns(Device device) {
        Ints values = ramp(50_000);

        Verification found = device.verify(Graph.of(Task.fill(values, i -> values.get(i) + 1)), 100);

        found.requireIdentical();
        assertThat(found.toString()).contains("100 sampled elements");
        assertThat(values.toArray()).isEqualTo(ints(50_000, i -> i + 1));
    }

    @OnEveryDevice
    void twoIndicesThatWriteOneElementAreARaceEvenIfTheyAgree(Device device) {
        Ints out = Ints.allocate(10);

        Verification found = device.verify(Graph.of(Task.forEach(10, i -> out.set(i == 7 ? 2 : i, 1))
                .named("clash")));

        assertThatThrownBy(found::requireWithinBound)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Task \"clash\" has a race", "index 2", "index 7", "writes element 2");
    }

    @OnEveryDevice
    void anIndexThatReadsWhatAnotherWritesIsARace(Device device) {
        Ints values = ramp(10);

        Verification found = device.verify(Graph.of(Task.fill(values, i -> values.get(i == 4 ? 5 : i))));

        assertThat(found.isIdentical()).isFalse();
        assertThat(found.toString()).contains("has a race", "index 4", "index 5", "element 5", "reads");
    }

    @OnEveryDevice(except = "reference")
    void theFirstTaskAndIndexThatDifferAreNamedWithMathSinAsTheCause(Device device) {
        double awkward = new Random(1)
                .doubles(1_000_000, 0, 100)
                .filter(x -> Math.sin(x) != Maths.sin(x))
                .findFirst()
                .orElseThrow();
        Image angles = Image.of(Format.DOUBLE, 5, 4);
        Image sines = Image.like(angles);
        angles.setDouble(3, 1, awkward);
        angles.setDouble(1, 2, awkward);
        Task ours = Task.fill4(sines, (x, y) -> Double4.all(Maths.sin(angles.getDouble(x, y))));
        Task theirs = Task.fill4(sines, (x, y) -> Double4.all(Math.sin(angles.getDouble(x, y))));

        Verification found = device.verify(Graph.of(ours, theirs.named("second"), theirs.named("third")));

        assertThat(found.differing()).isEqualTo(4);
        assertThat(found.largestDifference()).isEqualTo(Math.abs(Math.sin(awkward) - Maths.sin(awkward)));
        assertThat(found.toString()).contains("task \"second\", at index (3, 1)", "calls Math.sin", "of Maths instead");
    }

    @OnEveryDevice
    void atLeastOneIndexMustBeChecked(Device device) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> device.verify(Graph.of(), 0))
                .withMessage("at least 1 index must be checked, not 0");
    }
}
