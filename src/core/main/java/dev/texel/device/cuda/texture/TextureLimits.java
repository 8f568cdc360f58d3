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
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.PitchedMemory;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;

/** Which textures a GPU can hold. A check that passes allocates nothing. */
public record TextureLimits(Gpu gpu) {
    private static final int FACES = 6;

    public void require(View view) {
        Memory memory = view.level(0);
        long width = memory.width();
        boolean mipmapped = view.backing() == Backing.MIPMAPPED_ARRAY;
        switch (view.shape()) {
            case LINEAR -> require("length of a buffer texture", width, MAXIMUM_TEXTURE1D_LINEAR_WIDTH);
            case PLAIN_1D ->
                require(
                        "width of a 1D texture",
                        width,
                        mipmapped ? MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH : MAXIMUM_TEXTURE1D_WIDTH);
            case PLAIN_2D -> {
                require(
                        "width of a 2D texture",
                        width,
                        mipmapped ? MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH : MAXIMUM_TEXTURE2D_WIDTH);
                require(
                        "height of a 2D texture",
                        memory.height(),
                        mipmapped ? MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT : MAXIMUM_TEXTURE2D_HEIGHT);
            }
            case PLAIN_3D -> {
                require("width of a 3D texture", width, MAXIMUM_TEXTURE3D_WIDTH);
                require("height of a 3D texture", memory.height(), MAXIMUM_TEXTURE3D_HEIGHT);
                require("depth of a 3D texture", memory.depth(), MAXIMUM_TEXTURE3D_DEPTH);
            }
            case LAYERED_1D -> {
                require("width of a layer", width, MAXIMUM_TEXTURE1D_LAYERED_WIDTH);
                require("number of layers", memory.height(), MAXIMUM_TEXTURE1D_LAYERED_LAYERS);
            }
            case LAYERED_2D -> {
                require("width of a layer", width, MAXIMUM_TEXTURE2D_LAYERED_WIDTH);
                require("height of a layer", memory.height(), MAXIMUM_TEXTURE2D_LAYERED_HEIGHT);
                require("number of layers", memory.depth(), MAXIMUM_TEXTURE2D_LAYERED_LAYERS);
            }
            case CUBE -> require("side of a cubemap", width, MAXIMUM_TEXTURECUBEMAP_WIDTH);
            case LAYERED_CUBE -> {
                require("side of a cubemap", width, MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH);
                require(
                        "number of layers, at " + FACES + " a cube,",
                        memory.depth(),
                        MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS);
            }
        }
    }

    private void require(String what, long value, DeviceAttribute limit) {
        if (value > gpu.get(limit)) {
            throw new DeviceException("the %s is %d, and the limit of %s is %d: split the data among several textures"
                    .formatted(what, value, gpu.info().name(), gpu.get(limit)));
        }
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

    /** Tells whether linear or pitched memory is aligned as the texture unit needs. */
    boolean isAligned(Shape shape, PitchedMemory region) {
        return region.address() % gpu.get(TEXTURE_ALIGNMENT) == 0
                && (shape == Shape.LINEAR || region.pitch() % gpu.get(TEXTURE_PITCH_ALIGNMENT) == 0);
    }
}
