package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.opencl.ImageType;
import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The kind and the texel format of an OpenCL image. Testing a view against one allocates nothing. */
record ImageFormat(ImageType type, int order, int dataType) {
    private static final int NONE = 0;

    static ImageFormat of(View view) {
        return new ImageFormat(ImageType.of(view.shape()), order(view), dataType(view));
    }

    /** Returns the formats in which a device can sample one kind of image. */
    static List<ImageFormat> supported(OpenClContext context, ImageType type) {
        OpenClFunction call = OpenClFunction.GET_SUPPORTED_IMAGE_FORMATS;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment found = arena.allocate(JAVA_INT);
            context.api().call(call, context.handle(), Cl.MEM_READ_ONLY, objectType(type), 0, NULL, found);
            int count = found.get(JAVA_INT, 0);
            MemorySegment formats = arena.allocate(Cl.IMAGE_FORMAT, count);
            if (count > 0) {
                context.api().call(call, context.handle(), Cl.MEM_READ_ONLY, objectType(type), count, formats, NULL);
            }
            return formats.elements(Cl.IMAGE_FORMAT)
                    .map(format -> new ImageFormat(
                            type,
                            format.get(JAVA_INT, Cl.offset(Cl.IMAGE_FORMAT, "image_channel_order")),
                            format.get(JAVA_INT, Cl.offset(Cl.IMAGE_FORMAT, "image_channel_data_type"))))
                    .toList();
        }
    }

    boolean holds(View view) {
        return order == order(view) && dataType == dataType(view) && type == ImageType.of(view.shape());
    }

    private static int order(View view) {
        return view.channels() == 1 ? Cl.R : view.channels() == 2 ? Cl.RG : Cl.RGBA;
    }

    /** Kernels read all integer textures as unsigned, so narrow signed ones have no data type unless scaled. */
    private static int dataType(View view) {
        boolean scaled = view.state().readNormalized();
        return switch (view.component()) {
            case UINT8 -> scaled ? Cl.UNORM_INT8 : Cl.UNSIGNED_INT8;
            case UINT16 -> scaled ? Cl.UNORM_INT16 : Cl.UNSIGNED_INT16;
            case INT8 -> scaled ? Cl.SNORM_INT8 : NONE;
            case INT16 -> scaled ? Cl.SNORM_INT16 : NONE;
            case INT32, UINT32 -> scaled ? NONE : Cl.UNSIGNED_INT32;
            case FLOAT16 -> Cl.HALF_FLOAT;
            case FLOAT32 -> Cl.FLOAT;
            case INT64, FLOAT64 -> NONE;
        };
    }

    /** Returns the height of a view's image. The rows of a layered 1D texture are its layers. */
    static int height(View view) {
        return view.shape() == Shape.LAYERED_1D ? 1 : view.level(0).height();
    }

    /** Returns the number of slices or layers of a view's image. */
    static int depth(View view) {
        Memory memory = view.level(0);
        return view.shape() == Shape.LAYERED_1D ? memory.height() : memory.depth();
    }

    private static int objectType(ImageType type) {
        return switch (type) {
            case PLANE -> Cl.MEM_OBJECT_IMAGE2D;
            case LAYERS -> Cl.MEM_OBJECT_IMAGE2D_ARRAY;
            case VOLUME -> Cl.MEM_OBJECT_IMAGE3D;
        };
    }

    /** Returns this as a {@code cl_image_format}. */
    MemorySegment struct(Arena arena) {
        MemorySegment format = arena.allocate(Cl.IMAGE_FORMAT);
        format.set(JAVA_INT, Cl.offset(Cl.IMAGE_FORMAT, "image_channel_order"), order);
        format.set(JAVA_INT, Cl.offset(Cl.IMAGE_FORMAT, "image_channel_data_type"), dataType);
        return format;
    }

    /** Returns the {@code cl_image_desc} of an image of this kind. */
    MemorySegment description(ElementRange texels, Arena arena) {
        MemorySegment image = arena.allocate(Cl.IMAGE_DESC);
        image.set(JAVA_INT, Cl.offset(Cl.IMAGE_DESC, "image_type"), objectType(type));
        image.set(JAVA_LONG, Cl.offset(Cl.IMAGE_DESC, "image_width"), texels.width());
        image.set(JAVA_LONG, Cl.offset(Cl.IMAGE_DESC, "image_height"), texels.height());
        image.set(JAVA_LONG, Cl.offset(Cl.IMAGE_DESC, "image_depth"), type == ImageType.VOLUME ? texels.depth() : 0);
        image.set(
                JAVA_LONG, Cl.offset(Cl.IMAGE_DESC, "image_array_size"), type == ImageType.LAYERS ? texels.depth() : 0);
        return image;
    }
}
