package dev.texel.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * An object on its way to the executors, as bytes, which any of Spark's serializers can carry. Java cannot serialize a
 * {@link Path}, so each goes as its absolute URI.
 */
final class Parcel<T extends Serializable> implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    /** Those of providers that came with the application's jars, by scheme and authority. Java does not list them. */
    private static final Map<String, FileSystem> FILE_SYSTEMS = new HashMap<>();

    private final byte[] bytes;

    private record Address(URI uri) implements Serializable {}

    Parcel(T contents) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (Packer out = new Packer(buffer)) {
            out.writeObject(contents);
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(
                    "the recipe captures a %s, which cannot be sent to the executors: make it inside the recipe"
                            .formatted(e.getMessage()),
                    e);
        }
        this.bytes = buffer.toByteArray();
    }

    @SuppressWarnings("unchecked") // It was packed as one.
    T unpack() throws IOException {
        try (Unpacker in = new Unpacker(new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(
                    "the executors lack the class %s: give its jar to spark-submit".formatted(e.getMessage()), e);
        }
    }

    /** Spark puts the application's jars in a task's context loader. */
    private static ClassLoader application() {
        return Thread.currentThread().getContextClassLoader();
    }

    private static Path find(URI uri) throws IOException {
        try {
            return Path.of(uri);
        } catch (FileSystemNotFoundException _) {
            synchronized (FILE_SYSTEMS) {
                String key = uri.getScheme() + "://" + uri.getAuthority();
                FileSystem system = FILE_SYSTEMS.get(key);
                if (system == null || !system.isOpen()) {
                    system = FileSystems.newFileSystem(uri, Map.of(), application());
                    FILE_SYSTEMS.put(key, system);
                }
                return system.provider().getPath(uri);
            }
        }
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            return object instanceof Path path ? new Address(path.toUri()) : object;
        }
    }

    private static final class Unpacker extends ObjectInputStream {
        Unpacker(InputStream in) throws IOException {
            super(in);
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(type.getName(), false, application());
            } catch (ClassNotFoundException _) {
                return super.resolveClass(type);
            }
        }

        @Override
        protected Object resolveObject(Object object) throws IOException {
            return object instanceof Address address ? find(address.uri()) : object;
        }
    }
}
