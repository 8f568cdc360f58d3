package dev.texel.spark;

import java.io.Serial;
import java.io.Serializable;
import java.util.TreeSet;

/** What tasks tell the driver of their work. It is no record, since Kryo, which Spark may be set to use, takes none. */
final class WorkDone implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    final TreeSet<String> executors = new TreeSet<>();
    final TreeSet<String> devices = new TreeSet<>();
    final TreeSet<String> warnings = new TreeSet<>();
    long verified;

    synchronized void add(WorkDone other) {
        executors.addAll(other.executors);
        devices.addAll(other.devices);
        verified += other.verified;
    }

    synchronized void noteGraph(String device, long elementsVerified) {
        devices.add(device);
        verified += elementsVerified;
    }
}
