package dev.texel.spark;

import java.util.Locale;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/**
 * The {@code texel} command under {@code spark-submit}, and the main class of the jar {@code all}.
 *
 * {@snippet :
 * SparkCommand.main(new String[] {"deskew", "embryo.ome.tif", "straight.ome.zarr", "--angle", "32.45"});
 * }
 */
public final class SparkCommand {
    private SparkCommand() {}

    /** Runs the command, and exits with its status if it fails. */
    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT); // as the command does by itself
        int status;
        try (SparkCluster cluster = new SparkCluster(() -> new SparkContext(settings()))) {
            status = cluster.run(args);
        }
        // On YARN, a driver that exits by itself counts as failed, even with 0.
        if (status != 0) {
            System.exit(status);
        }
    }

    private static SparkConf settings() {
        // Spark otherwise keeps the records of 1,000 stages, and a batch has several for each file.
        return new SparkConf()
                .setIfMissing("spark.ui.retainedStages", "20")
                .setIfMissing("spark.ui.retainedJobs", "20");
    }
}
