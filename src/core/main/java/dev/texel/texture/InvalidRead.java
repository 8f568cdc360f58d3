package dev.texel.texture;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.memory.OnHost;
import java.util.Locale;

/**
 * A read that a texture cannot serve. The tests for these fold during compilation, so they cost a correct kernel
 * nothing. A wrong kernel is left with a call of {@link #refuse}, which runs on the host, where a message can be built.
 */
enum InvalidRead {
    FLOATS_IN_ELEMENT_MODE(
            "a texture of %s in ReadMode.ELEMENT has no scaled floats: read ints, or use ReadMode.SCALED"),
    NUMBERS_IN_SCALED_MODE("a texture that scales %s gives floats: read those, or use ReadMode.ELEMENT"),
    UNLIKE_TEXTURES("it picks between a texture of %s and one of another format or read mode: make them alike,"
            + " or read each in a branch of its own"),
    INTS_OF_OTHER_TYPE("a texture of %s does not hold ints: read floats or doubles, or use a codec"),
    INTERPOLATED_BITS("the filters PRECISE and CUBIC blend %s, and so give floats or doubles: read those, or a texel"),
    WIDE_BITS("three or four channels of %s fit neither ints nor a codec: read doubles"),
    GATHER("this texture of %s cannot gather: that takes the filter POINT or LINEAR, channels of at most 32 bits,"
            + " and no layers, mipmap or Storage.PITCHED");

    private final String message;

    InvalidRead(String message) {
        this.message = message;
    }

    @OnHost
    void refuse(Component component) {
        raise(message.formatted(component.name().toLowerCase(Locale.ROOT)));
    }

    @OnHost
    static void refuseCodec(Codec<?> codec, Format format) {
        raise("the codec's format is %s, but the texture's is %s".formatted(codec.format(), format));
    }

    private static void raise(String reason) {
        throw new IllegalArgumentException(reason);
    }
}
