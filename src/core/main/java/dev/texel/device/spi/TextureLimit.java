package dev.texel.device.spi;

import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.View;

/** CUDA's limits on the size of a texture, each with its value on the hardware that the model was measured on. */
public enum TextureLimit {
    BUFFER_LENGTH("length of a buffer texture", 1 << 28),
    WIDTH_1D("width of a 1D texture", 131_072),
    MIPMAPPED_WIDTH_1D("width of a 1D mipmap", 32_768),
    LAYERED_WIDTH_1D("width of a layer", 32_768),
    LAYERS_1D("number of layers", 2048),
    WIDTH_2D("width of a 2D texture", 131_072),
    HEIGHT_2D("height of a 2D texture", 65_536),
    MIPMAPPED_WIDTH_2D("width of a 2D mipmap", 32_768),
    MIPMAPPED_HEIGHT_2D("height of a 2D mipmap", 32_768),
    LAYERED_WIDTH_2D("width of a layer", 32_768),
    LAYERED_HEIGHT_2D("height of a layer", 32_768),
    LAYERS_2D("number of layers", 2048),
    WIDTH_3D("width of a 3D texture", 16_384),
    HEIGHT_3D("height of a 3D texture", 16_384),
    DEPTH_3D("depth of a 3D texture", 16_384),
    CUBE_SIDE("side of a cubemap", 32_768),
    LAYERED_CUBE_SIDE("side of a cubemap", 32_768),
    CUBE_LAYERS("number of layers, at 6 a cube,", 2046);

    private final String subject;
    private final int modelled;

    /** A GPU's own values. */
    public interface Table {
        String deviceName();

        int valueOf(TextureLimit limit);
    }

    TextureLimit(String subject, int modelled) {
        this.subject = subject;
        this.modelled = modelled;
    }

    public int modelled() {
        return modelled;
    }

    /** Throws a {@link DeviceException} if a GPU cannot hold a texture. Passing allocates nothing. */
    public static void require(View view, Table gpu) {
        Memory memory = view.level(0);
        boolean mipmapped = view.backing() == Backing.MIPMAPPED_ARRAY;
        switch (view.shape()) {
            case LINEAR -> BUFFER_LENGTH.require(memory.width(), gpu);
            case PLAIN_1D -> (mipmapped ? MIPMAPPED_WIDTH_1D : WIDTH_1D).require(memory.width(), gpu);
            case PLAIN_2D -> {
                (mipmapped ? MIPMAPPED_WIDTH_2D : WIDTH_2D).require(memory.width(), gpu);
                (mipmapped ? MIPMAPPED_HEIGHT_2D : HEIGHT_2D).require(memory.height(), gpu);
            }
            case PLAIN_3D -> {
                WIDTH_3D.require(memory.width(), gpu);
                HEIGHT_3D.require(memory.height(), gpu);
                DEPTH_3D.require(memory.depth(), gpu);
            }
            case LAYERED_1D -> {
                LAYERED_WIDTH_1D.require(memory.width(), gpu);
                LAYERS_1D.require(memory.height(), gpu);
            }
            case LAYERED_2D -> {
                LAYERED_WIDTH_2D.require(memory.width(), gpu);
                LAYERED_HEIGHT_2D.require(memory.height(), gpu);
                LAYERS_2D.require(memory.depth(), gpu);
            }
            case CUBE -> CUBE_SIDE.require(memory.width(), gpu);
            case LAYERED_CUBE -> {
                LAYERED_CUBE_SIDE.require(memory.width(), gpu);
                CUBE_LAYERS.require(memory.depth(), gpu);
            }
        }
    }

    private void require(long value, Table gpu) {
        if (value > gpu.valueOf(this)) {
            throw new DeviceException("the %s is %d, and the limit of %s is %d: split the data among several textures"
                    .formatted(subject, value, gpu.deviceName(), gpu.valueOf(this)));
        }
    }
}
