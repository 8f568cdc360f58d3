package dev.texel.texture;

import static dev.texel.data.Component.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Doubles;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import org.junit.jupiter.api.Test;

class TextureReferenceTest {
    private static final TextureReference<Texture2D> SLOT =
            TextureReference.of("source", Texture2D.class, Format.FLOAT, ReadMode.ELEMENT);

    @OnEveryDevice
    void rebindingAndNewSamplersCompileNothing(Device device) {
        Doubles out = Doubles.allocate(2);
        Graph graph = Graph.of(Task.fill(
                out,
                i -> i == 0
                        ? SLOT.get().sample(1.25f, 0.5f)
                        : SLOT.get().texel4(-1, 0).x()));
        SLOT.bind(Texture2D.of(Pictures.of(FLOAT32, Size.of(2, 1), 4, 8), Sampler.point()));
        device.run(graph);
        assertThat(out.toArray()).containsExactly(8, 4);
        long compilations = device.statistics().compilations();

        SLOT.setSampler(Sampler.linear().withAddress(Address.BORDER).withBorder(Float4.all(3)));
        device.run(graph);
        assertThat(out.toArray()).containsExactly(7, 3);

        SLOT.unbind();
        assertThatThrownBy(() -> device.run(graph)).hasMessageContaining("texture reference \"source\" is not bound");

        Sampler tiled = Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.WRAP);
        SLOT.bind(Texture2D.of(Pictures.of(FLOAT32, Size.of(4, 1), 10, 20, 30, 40), tiled, Storage.PITCHED));
        device.run(graph);
        assertThat(out.toArray()).containsExactly(15, 40);
        assertThat(device.statistics().compilations()).isEqualTo(compilations);
    }

    @OnEveryDevice
    void aSlotThatWasNeverBoundIsAClearError(Device device) {
        var slot = TextureReference.of("x", BufferTexture.class, Format.DOUBLE, ReadMode.ELEMENT);
        Doubles out = Doubles.allocate(2);
        Graph graph = Graph.of(Task.fill(out, i -> slot.get().fetchDouble(1 - i)));

        assertThatThrownBy(() -> device.run(graph))
                .hasMessageContaining("\"x\" is not bound")
                .hasMessageNotContaining("HostCall");

        slot.bind(BufferTexture.of(Doubles.of(0.1, 0.2)));
        device.run(graph);
        assertThat(out.toArray()).containsExactly(0.2, 0.1);
    }

    @Test
    void whatWouldNeedOtherCodeIsRefusedAndChangesNothing() {
        var slot = TextureReference.of("photo", Texture2D.class, Format.GREY8, ReadMode.SCALED);
        Image grey = Image.of(Format.GREY8, 2, 2);
        assertThatIllegalStateException().isThrownBy(() -> slot.setSampler(Sampler.point()));
        assertThat(slot.isBound()).isFalse();
        slot.bind(Texture2D.of(grey, Sampler.point()));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> slot.bind(Texture2D.of(Image.of(Format.FLOAT, 2, 2), Sampler.point())))
                .withMessage("texture reference \"photo\" holds uint8, not float32");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> slot.setSampler(Sampler.point().withReadMode(ReadMode.ELEMENT)))
                .withMessageContaining("withReadMode(ReadMode.SCALED)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> slot.setSampler(Sampler.cubic()))
                .withMessageContaining("CUBIC");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> slot.setSampler(Sampler.point().withAddress(Address.WRAP)))
                .withMessageContaining("NORMALIZED");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> slot.bind(Texture2D.layered(grey, Sampler.point())))
                .withMessageContaining("layers");
        assertThat(slot.get().sampler()).isEqualTo(Sampler.point());
    }
}
