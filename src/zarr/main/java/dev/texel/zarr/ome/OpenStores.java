package dev.texel.zarr.ome;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Knows which stores this process is reading, since a reader of a store that is replaced would get a mixture. */
public final class OpenStores {
    private static final Map<Object, Path> OPEN = Collections.synchronizedMap(new WeakHashMap<>());

    private OpenStores() {}

    static void add(Object reader, Path realPath) {
        OPEN.put(reader, realPath);
    }

    static void remove(Object reader) {
        OPEN.remove(reader);
    }

    /** Tells whether a store is open that is this folder, lies in it, or holds it. */
    public static boolean overlap(Path realPath) {
        synchronized (OPEN) {
            return OPEN.values().stream().anyMatch(open -> open.startsWith(realPath) || realPath.startsWith(open));
        }
    }
}
