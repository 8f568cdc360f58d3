package dev.texel.bench;

import boofcv.abst.distort.FDistort;
import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.border.BorderType;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.ImageBase;
import boofcv.struct.image.InterleavedU8;
import dev.texel.data.Format;
import dev.texel.data.SparseMatrix;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import nu.pattern.OpenCV;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.ejml.sparse.csc.mult.MatrixVectorMult_DSCC;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;

/** The libraries that a Java programmer would pick on the CPU. Each uses as many threads as the {@code cpu} device. */
final class JavaPeers {
    private static final int THREADS =
            Integer.getInteger("texel.threads", Runtime.getRuntime().availableProcessors());

    private JavaPeers() {}

    static boolean hasOpenCv() {
        return OpenCV.class.getResource("/nu/pattern/opencv") != null;
    }

    static Trial rotateWithOpenCv(Format format, int side) {
        OpenCV.loadLocally();
        Core.setNumThreads(THREADS);
        boolean floats = format.equals(Format.FLOAT);
        Mat in = new Mat(side, side, floats ? CvType.CV_32FC1 : CvType.CV_8UC4);
        Mat out = new Mat();
        Core.randu(in, 0, floats ? 1 : 256);
        Mat turn = Imgproc.getRotationMatrix2D(new Point((side - 1) / 2.0, (side - 1) / 2.0), 30, 1);
        return Trial.ofPeer(() -> Imgproc.warpAffine(in, out, turn, in.size(), Imgproc.INTER_LINEAR));
    }

    static Trial rotateWithBoofCv(Format format, int side) {
        BoofConcurrency.setMaxThreads(THREADS);
        ImageBase<?> in = format.equals(Format.FLOAT) ? floats(side) : bytes(side);
        FDistort rotation = new FDistort(in, in.createSameShape())
                .rotate(Math.toRadians(30))
                .border(BorderType.ZERO);
        return Trial.ofPeer(rotation::apply);
    }

    /**
     * EJML stores a matrix by columns, so its product with the transpose walks memory as the others do by rows. Both
     * products are timed, and the faster counts.
     */
    static Trial multiplyWithEjml(SparseMatrix matrix) {
        DMatrixSparseCSC transposed = new DMatrixSparseCSC(matrix.columns(), matrix.rows());
        transposed.col_idx = matrix.rowStarts().toArray();
        transposed.nz_rows = matrix.columnIndices().toArray();
        transposed.nz_values = matrix.values().toArray();
        transposed.nz_length = transposed.nz_values.length;
        DMatrixSparseCSC plain = CommonOps_DSCC.transpose(transposed, null, null);
        double[] x =
                IntStream.range(0, matrix.columns()).mapToDouble(Noise::unit).toArray();
        double[] y = new double[matrix.rows()];
        return new Trial(
                () -> Math.min(
                        Trial.wallClock(() -> MatrixVectorMult_DSCC.mult(plain, x, 0, y, 0)),
                        Trial.wallClock(() -> MatrixVectorMult_DSCC.mult(x, 0, transposed, y, 0))),
                () -> {});
    }

    private static GrayF32 floats(int side) {
        GrayF32 image = new GrayF32(side, side);
        for (int i = 0; i < image.data.length; i++) {
            image.data[i] = Noise.unit(i);
        }
        return image;
    }

    private static InterleavedU8 bytes(int side) {
        InterleavedU8 image = new InterleavedU8(side, side, 4);
        new SplittableRandom(1).nextBytes(image.data);
        return image;
    }
}
