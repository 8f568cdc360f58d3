package dev.texel.zarr.service;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.io.StoreFormat;
import dev.texel.ops.ChunkExecutor;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.codec.Zstd;
import dev.texel.zarr.ome.ZarrStore;
import dev.texel.zarr.write.Draft;
import dev.texel.zarr.write.StoreStart;
import dev.texel.zarr.write.StoreWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Zarr, as the service that {@link dev.texel.io.Images} finds. */
public final class ZarrFormat implements StoreFormat {
    @Override
    public String name() {
        return "Zarr";
    }

    @Override
    public List<String> extensions() {
        return List.of("ome.zarr", "zarr");
    }

    @Override
    public boolean recognizes(Path folder) {
        return Draft.holds(folder) || Node.isIn(folder);
    }

    @Override
    public Store open(Path folder, Settings settings) throws IOException {
        if (Draft.holds(folder.toRealPath())) {
            throw new IOException(
                    "the store is unfinished: to complete it, run what wrote it again, with --resume or FileOptions.withResume");
        }
        return ZarrStore.open(folder, settings);
    }

    @Override
    public void checkWritable(Path folder, Settings settings) throws IOException {
        StoreStart.check(folder, settings);
        Zstd.loadAhead();
    }

    @Override
    public Header write(Source source, Path folder, ChunkExecutor executor, Settings settings) throws IOException {
        return StoreWriter.writeAll(folder, source, executor, settings);
    }
}
