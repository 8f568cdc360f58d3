package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.GuestVerifier;
import dev.texel.device.guest.Picture3;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.verify.Comparison;
import dev.texel.device.verify.Comparison.Verdict;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test plays another runtime, which owns the context and keeps each picture after a header. */
class OpenClSessionTest {
    private static final long HEADER = 56;

    private final OpenClContext owner = OpenClContext.create(Rig.hardware());
    private final Commands commands = new Commands(owner);
    private final Picture3 in = new Picture3().set(1, 2, 3, 4, 5, 6);
    private final Picture3 out = new Picture3();
    private final Map<Object, MemorySegment> buffers = Map.of(in, allocate(in), out, allocate(out));
    private final GuestTask task = in.mirrorInto(out);
    private final GuestSession session = new GuestSession(
            new OpenClGuest(
                    owner.handle().address(),
                    owner.hardware().id.address(),
                    DeviceSettings.defaults(),
                    commands::finish),
            Picture3::describe,
            picture -> new GuestSession.BufferOffset(bufferOf(picture).address(), HEADER));

    private MemorySegment allocate(Picture3 picture) {
        long bytes = HEADER + picture.bytes.byteSize();
        MemorySegment buffer = owner.api()
                .create(OpenClFunction.CREATE_BUFFER, owner.handle(), Cl.MEM_READ_WRITE, bytes, MemorySegment.NULL);
        commands.write(buffer, HEADER, picture.bytes);
        return buffer;
    }

    private MemorySegment bufferOf(Object picture) {
        return Objects.requireNonNull(buffers.get(picture));
    }

    @AfterEach
    void release() {
        session.close();
        buffers.values().forEach(buffer -> owner.api().call(OpenClFunction.RELEASE_MEM_OBJECT, buffer));
        owner.release();
    }

    @Test
    void copiesIntoATextureOnlyWhatHasChanged() {
        session.run(task, Set.of());
        long once = session.statistics().copiedBytes();
        session.run(task, Set.of());
        assertThat(session.statistics().copiedBytes()).isPositive().isEqualTo(once);

        commands.write(bufferOf(in), HEADER, in.set(7, 8, 9, 1, 2, 3).bytes);
        session.run(task, Set.of(in));
        commands.read(bufferOf(out), HEADER, out.bytes);
        assertThat(out.toArray()).containsExactly(1, 2, 3, 7, 8, 9);
    }

    @Test
    void theVerifierFindsAStaleTextureAndRestoresTheHost() {
        try (GuestVerifier verifier = new GuestVerifier(Picture3::describe, Set.of())) {
            assertThat(verifier.predict(session, task, session.madeOf(task))).isEmpty();
            session.run(task, Set.of());
            assertThat(verifier.compareExactly(session, task))
                    .isEqualTo(new Comparison(Verdict.IDENTICAL, 6, 0, 0, ""));

            commands.write(bufferOf(in), HEADER, new Picture3().set(1, 2, 3, 4, 8, 6).bytes);
            assertThat(verifier.predict(session, task, session.madeOf(task))).isEmpty();
            session.run(task, Set.of());
            assertThat(verifier.compareExactly(session, task))
                    .isEqualTo(new Comparison(
                            Verdict.DIFFERENT, 6, 1, 3, "channel 1 at (0, 0) of the Picture3 is 5.0, not 8.0"));
            assertThat(verifier.compareWithin(session, Set.of(out), 3 / 8.0).verdict())
                    .isEqualTo(Verdict.WITHIN_BOUND);
            assertThat(verifier.compareWithin(session, Set.of(out), 0.37).verdict())
                    .isEqualTo(Verdict.DIFFERENT);
        }
        assertThat(in.toArray()).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void theVerifierNoticesABufferThatDoesNotHoldWhatWasUploaded() {
        in.set(0);
        try (GuestVerifier verifier = new GuestVerifier(Picture3::describe, Set.of())) {
            assertThatThrownBy(() -> verifier.download(session, Set.of(in))).hasMessageContaining("not laid out");
        }
    }
}
