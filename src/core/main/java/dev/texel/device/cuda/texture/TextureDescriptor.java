package dev.texel.device.cuda.texture;

import static dev.texel.device.cuda.driver.CudaConstants.CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TRSF_NORMALIZED_COORDINATES;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TRSF_READ_AS_INTEGER;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TRSF_SEAMLESS_CUBEMAP;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TRSF_SRGB;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_ADDRESS_MODE_BORDER;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_ADDRESS_MODE_CLAMP;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_ADDRESS_MODE_MIRROR;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_ADDRESS_MODE_WRAP;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_FILTER_MODE_LINEAR;
import static dev.texel.device.cuda.driver.CudaConstants.CU_TR_FILTER_MODE_POINT;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.texel.data.Float4;
import dev.texel.device.cuda.driver.CudaStruct;
import dev.texel.texture.Address;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** A {@link CudaStruct#TEXTURE} as a value. It compares bits, since a border colour may be any NaN, or an integer. */
record TextureDescriptor(List<Integer> words) {
    static TextureDescriptor of(View view) {
        UnitState state = view.state();
        Float4 border = state.border();
        try (Arena arena = Arena.ofConfined()) {
            CudaStruct texture = new CudaStruct(CudaStruct.TEXTURE, arena)
                    .setAll("addressMode", mode(state.addressX()), mode(state.addressY()), mode(state.addressZ()))
                    .set("filterMode", state.linear() ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT)
                    .set("flags", flags(view, state))
                    .set("mipmapFilterMode", state.mipLinear() ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT)
                    .set("mipmapLevelBias", floatToRawIntBits(state.lodBias()))
                    .set("minMipmapLevelClamp", floatToRawIntBits(state.minLod()))
                    .set("maxMipmapLevelClamp", floatToRawIntBits(state.maxLod()))
                    .setAll(
                            "borderColor",
                            floatToRawIntBits(border.x()),
                            floatToRawIntBits(border.y()),
                            floatToRawIntBits(border.z()),
                            floatToRawIntBits(border.w()));
            return new TextureDescriptor(
                    Arrays.stream(texture.bytes().toArray(JAVA_INT)).boxed().toList());
        }
    }

    private static int mode(Address address) {
        return switch (address) {
            case WRAP -> CU_TR_ADDRESS_MODE_WRAP;
            case CLAMP -> CU_TR_ADDRESS_MODE_CLAMP;
            case MIRROR -> CU_TR_ADDRESS_MODE_MIRROR;
            case BORDER -> CU_TR_ADDRESS_MODE_BORDER;
        };
    }

    private static int flags(View view, UnitState state) {
        return (view.returnsFloats() ? 0 : CU_TRSF_READ_AS_INTEGER)
                | (state.normalizedCoordinates() ? CU_TRSF_NORMALIZED_COORDINATES : 0)
                | (state.srgb() ? CU_TRSF_SRGB : 0)
                | (state.trilinearOptimization() ? 0 : CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION)
                | (state.seamless() && view.shape().isCube() ? CU_TRSF_SEAMLESS_CUBEMAP : 0);
    }

    MemorySegment toStruct(Arena arena) {
        return arena.allocateFrom(
                JAVA_INT, words.stream().mapToInt(Integer::intValue).toArray());
    }
}
