package dev.texel.io;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Chooses among the kinds of store. They are looked for only once a folder, or an ending that no file has, turns up. */
final class StoreFormats {
    private StoreFormats() {}

    private static final class Services {
        static final List<StoreFormat> ALL =
                ServiceLoader.load(StoreFormat.class, StoreFormat.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();

        private Services() {}
    }

    static List<String> extensions() {
        return Services.ALL.stream().flatMap(kind -> kind.extensions().stream()).toList();
    }

    static Optional<String> extensionOf(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        return extensions().stream()
                .filter(ending -> name.endsWith("." + ending))
                .max(Comparator.comparingInt(String::length));
    }

    static boolean isStore(Path path) {
        return isZarr(path) || byContents(path).isPresent() || byName(path).isPresent();
    }

    /** Returns the kind of an input, if it is a store. */
    static Optional<StoreFormat> of(Path path) throws BadFileException {
        Optional<StoreFormat> kind = byContents(path);
        return kind.isPresent() || !Files.isDirectory(path) ? kind : named(path);
    }

    /** Returns the kind of store that an output's name asks for, if it asks for one. */
    static Optional<StoreFormat> named(Path path) throws BadFileException {
        Optional<StoreFormat> kind = byName(path);
        if (kind.isEmpty() && isZarr(path)) {
            throw new BadFileException(path, "Zarr needs dev.texel:texel-zarr on the class path or the module path");
        }
        return kind;
    }

    private static boolean isZarr(Path path) {
        return FileAccess.extension(path).equals("zarr");
    }

    private static Optional<StoreFormat> byContents(Path path) {
        return Files.isDirectory(path)
                ? Services.ALL.stream().filter(kind -> kind.recognizes(path)).findFirst()
                : Optional.empty();
    }

    private static Optional<StoreFormat> byName(Path path) {
        return FileFormats.extensionOf(path).isPresent()
                ? Optional.empty()
                : extensionOf(path)
                        .flatMap(ending -> Services.ALL.stream()
                                .filter(kind -> kind.extensions().contains(ending))
                                .findFirst());
    }

    /** A kind of store, as {@link ImageFile} takes it. */
    record AsFile(StoreFormat kind, StoreFormat.Settings settings) implements FileFormat {
        @Override
        public String name() {
            return kind.name();
        }

        @Override
        public List<String> extensions() {
            return kind.extensions();
        }

        @Override
        public boolean recognizes(InputFile input) {
            return input.path().filter(kind::recognizes).isPresent();
        }

        @Override
        public Decoder open(InputFile input) throws IOException {
            var _ = input.takeAxes(); // They are among the settings.
            return new AsDecoder(input.closeLater(kind.open(input.path().orElseThrow(), settings)));
        }
    }

    private record AsDecoder(StoreFormat.Store store) implements Decoder {
        @Override
        public Header header() {
            return store.header();
        }

        @Override
        public void read(int frame, Region region, PackedPixels target) throws IOException {
            store.read(frame, region, target.memory());
        }

        @Override
        public Size blockSize() {
            return store.blockSize();
        }

        @Override
        public Map<String, Object> storage() {
            return store.storage();
        }
    }
}
