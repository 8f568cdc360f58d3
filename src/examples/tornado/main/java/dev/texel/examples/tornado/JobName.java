package dev.texel.examples.tornado;

import java.util.Locale;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** The jobs that can be asked for, each of which makes its data from a grey picture. */
enum JobName {
    COPY(CopyJob::of),
    SUM(SumJob::of),
    REFERENCE(ReferenceJob::of),
    TILE(TileJob::of),
    TRANSPOSE_BYTES(TransposeBytesJob::of),
    MULTIPLY_DOUBLES(CodecJob::ofDoubles),
    MULTIPLY_INT128(CodecJob::ofInt128),
    ROTATE(RotateJob::of),
    TRANSPOSE(TransposeJob::of),
    SLICE(SliceJob::of),
    MULTIPLY(MultiplyJob::of),
    FUSION(FusionJob::of),
    CONVOLVE(ConvolveJob::of);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
    private final Function<ImageFloat, Job> maker;

    JobName(Function<ImageFloat, Job> maker) {
        this.maker = maker;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Job on(ImageFloat picture) {
        return maker.apply(picture);
    }
}
