/** Computes a dataset on Apache Spark's executors, and writes it as OME-Zarr. Start from {@link dev.texel.spark.SparkExecutor}. */
@NullMarked
package dev.texel.spark;

import org.jspecify.annotations.NullMarked;
