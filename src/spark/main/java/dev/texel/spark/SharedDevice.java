package dev.texel.spark;

import dev.texel.device.Device;
import dev.texel.device.Filtering;
import dev.texel.ops.ChunkExecutor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * An executor process's device, with the memory that its chunks hand on. Jobs that overlap, as a batch's do, share it.
 * Each closes it once, and the last frees it.
 */
final class SharedDevice implements AutoCloseable {
    private static final Map<Key, SharedDevice> OPEN = new HashMap<>();

    final Device device;
    final ChunkExecutor executor;
    private final Key key;
    private int users;

    private record Key(String name, Filtering filtering, Optional<String> gpu) {}

    private SharedDevice(Key key, Device device) {
        this.key = key;
        this.device = device;
        this.executor = ChunkExecutor.on(device).keepingMemory();
    }

    static SharedDevice open(TaskSettings settings, Optional<String> gpu) {
        synchronized (OPEN) {
            SharedDevice shared = OPEN.computeIfAbsent(
                    new Key(settings.device(), settings.filtering(), gpu),
                    key -> new SharedDevice(key, settings.open(gpu)));
            shared.users++;
            return shared;
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users > 0) {
                return;
            }
            OPEN.remove(key);
        }
        try (device) {
            executor.releaseMemory();
        }
    }
}
