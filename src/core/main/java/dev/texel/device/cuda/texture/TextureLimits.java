package dev.texel.device.cuda.texture;

import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE1D_LAYERED_LAYERS;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE1D_LAYERED_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE1D_LINEAR_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE1D_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_GATHER_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_GATHER_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_LAYERS;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_PITCH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE2D_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE3D_DEPTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE3D_HEIGHT;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURE3D_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_WIDTH;
import static dev.texel.device.cuda.driver.DeviceAttribute.TEXTURE_ALIGNMENT;
import static dev.texel.device.cuda.driver.DeviceAttribute.TEXTURE_PITCH_ALIGNMENT;

import dev.texel.data.memory.Memory;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.PitchedMemory;
import dev.texel.device.spi.TextureLimit;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;

/** Which textures a GPU can hold. A check that passes allocates nothing. */
public record TextureLimits(Gpu gpu) implements TextureLimit.Table {
    /** A buffer's header is a multiple of this long. A margin of larger texels would seldom fit it. */
    private static final int HEADER_ALIGNMENT = Long.BYTES;

    public void require(View view) {
        TextureLimit.require(view, this);
    }

    @Override
    public String deviceName() {
        return gpu.info().name();
    }

    @Override
    public int valueOf(TextureLimit limit) {
        return gpu.get(
                switch (limit) {
                    case BUFFER_LENGTH -> MAXIMUM_TEXTURE1D_LINEAR_WIDTH;
                    case WIDTH_1D -> MAXIMUM_TEXTURE1D_WIDTH;
                    case MIPMAPPED_WIDTH_1D -> MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH;
                    case LAYERED_WIDTH_1D -> MAXIMUM_TEXTURE1D_LAYERED_WIDTH;
                    case LAYERS_1D -> MAXIMUM_TEXTURE1D_LAYERED_LAYERS;
                    case WIDTH_2D -> MAXIMUM_TEXTURE2D_WIDTH;
                    case HEIGHT_2D -> MAXIMUM_TEXTURE2D_HEIGHT;
                    case MIPMAPPED_WIDTH_2D -> MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH;
                    case MIPMAPPED_HEIGHT_2D -> MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT;
                    case LAYERED_WIDTH_2D -> MAXIMUM_TEXTURE2D_LAYERED_WIDTH;
                    case LAYERED_HEIGHT_2D -> MAXIMUM_TEXTURE2D_LAYERED_HEIGHT;
                    case LAYERS_2D -> MAXIMUM_TEXTURE2D_LAYERED_LAYERS;
                    case WIDTH_3D -> MAXIMUM_TEXTURE3D_WIDTH;
                    case HEIGHT_3D -> MAXIMUM_TEXTURE3D_HEIGHT;
                    case DEPTH_3D -> MAXIMUM_TEXTURE3D_DEPTH;
                    case CUBE_SIDE -> MAXIMUM_TEXTURECUBEMAP_WIDTH;
                    case LAYERED_CUBE_SIDE -> MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH;
                    case CUBE_LAYERS -> MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS;
                });
    }

    /** Only a plain 2D array, of a limited size, can be made for gathering. */
    public boolean canGather(View view) {
        return view.shape() == Shape.PLAIN_2D
                && view.backing() != Backing.MIPMAPPED_ARRAY
                && view.level(0).width() <= gpu.get(MAXIMUM_TEXTURE2D_GATHER_WIDTH)
                && view.level(0).height() <= gpu.get(MAXIMUM_TEXTURE2D_GATHER_HEIGHT);
    }

    /** Tells whether the texture unit can read such texels from pitched memory. */
    boolean canBePitched(Shape shape, CudaCopy copy) {
        return shape == Shape.PLAIN_2D
                && copy.pitched().pitch() <= gpu.get(MAXIMUM_TEXTURE2D_LINEAR_PITCH)
                && copy.whole().width() <= gpu.get(MAXIMUM_TEXTURE2D_LINEAR_WIDTH)
                && copy.whole().height() <= gpu.get(MAXIMUM_TEXTURE2D_LINEAR_HEIGHT);
    }

    /** Tells whether a view of another runtime's buffer has rows that the texture unit could read where they lie. */
    public boolean suitsMargin(View view) {
        Memory memory = view.level(0);
        return view.canReadPastMargin()
                && memory.elementBytes() <= HEADER_ALIGNMENT
                && (view.shape() == Shape.LINEAR
                        || memory.width() * memory.elementBytes() % gpu.get(TEXTURE_PITCH_ALIGNMENT) == 0);
    }

    /** Tells whether linear or pitched memory is aligned as the texture unit needs, or can be with a margin. */
    boolean isAligned(View view, CudaCopy copy) {
        PitchedMemory region = copy.pitched();
        return region.address() % (view.hasMargin() ? copy.elementBytes() : gpu.get(TEXTURE_ALIGNMENT)) == 0
                && (view.shape() == Shape.LINEAR || region.pitch() % gpu.get(TEXTURE_PITCH_ALIGNMENT) == 0);
    }
}
