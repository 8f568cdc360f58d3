package dev.texel.io;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.FileSettings;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.UnreadMetadata;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Numbered files as one dataset. The first and the last are checked at once, and each other when it is read.
 *
 * @param counted the axes along which the files lie
 * @param slice the header of the first file
 */
record SliceSequence(
        Header header, Size blockSize, ArrayLayout counted, Header slice, SlicePool pool, List<Path> afterGaps)
        implements Decoder {

    static ImageFile open(Path name, SliceNames names, FileOptions options) throws IOException {
        List<Path> files = names.files();
        Optional<String> asked = options.settingsFor(name).axes();
        int counters = names.lengths().size();
        Optional<String> letters =
                asked.filter(axes -> axes.matches("[^YXS]{" + counters + "}.*")).map(it -> it.substring(0, counters));
        SlicePool.Opener opener =
                opener(files, options, asked.map(it -> it.substring(letters.isEmpty() ? 0 : counters)));
        if (files.size() > 1 && isPartOfFirst(files, options)) {
            return Images.open(files.getFirst(), options);
        }
        ImageFile first = opener.open(0);
        try {
            if (letters.isEmpty() && (counters > 1 || asked.isPresent())) {
                throw new FileRefusedException(("the files' names count along %s: name those axes first with --axes or"
                                + " FileOptions.withAxes, and then a file's own, as in %s")
                        .formatted(names.lengths(), example(counters, first.header())));
            }
            var counted = new ArrayLayout(
                    letters.orElseGet(() -> example(1, first.header()).substring(0, 1)), names.lengths());
            var pool = first.input().closeLater(new SlicePool(index -> matching(opener.open(index), first)));
            Header header;
            try (var last = pool.lend(files.size() - 1)) {
                Header end = last.file().header();
                header = placed(stacked(common(first.header(), end), counted), end, counted);
            }
            Header guarded = header.plus(
                    new Unread(files.stream().map(Path::toAbsolutePath).toList(), "the file is one slice of " + name));
            return first.as(
                    name,
                    new SliceSequence(guarded, first.blockSize(), counted, first.header(), pool, names.afterGaps()));
        } catch (IOException | RuntimeException | Error e) {
            first.close();
            throw e;
        }
    }

    /** Tells whether the first file gathers the others by itself, as an OME-TIFF does. */
    private static boolean isPartOfFirst(List<Path> files, FileOptions options) throws BadFileException {
        FileSettings quiet = options.withWarnings(_ -> {}).settingsFor(files.getFirst());
        try (ImageFile first = ImageFile.open(files.getFirst(), options, withAxes(quiet, Optional.empty()))) {
            return files.stream().skip(1).allMatch(first.input()::names);
        } catch (BadFileException _) {
            return false; // it may need its axes, and otherwise fails again in a moment
        }
    }

    /** What all slices are warned of is said once. */
    private static SlicePool.Opener opener(List<Path> files, FileOptions options, Optional<String> axes) {
        Set<String> said = ConcurrentHashMap.newKeySet();
        return index -> {
            FileSettings settings = withAxes(options.settingsFor(files.get(index)), axes);
            return ImageFile.open(files.get(index), options, settings.withWarnings(warning -> {
                if (said.add(warning)) {
                    settings.warnings().accept(warning);
                }
            }));
        };
    }

    private static FileSettings withAxes(FileSettings settings, Optional<String> axes) {
        return axes.map(settings::withAxes).orElseGet(settings::withoutAxes);
    }

    /** Returns the likeliest axes: pictures make a volume, and volumes a movie. */
    private static String example(int counters, Header slice) {
        String own = ArrayLayout.of(slice.axes(), slice).squeezed().letters().replaceAll("[YXS]", "");
        String free = "ZTPIC".replaceAll("[-" + own + "]", "") + "Z".repeat(counters);
        return new StringBuilder(free.substring(0, counters)).reverse() + own + "YX";
    }

    /** ImageJ's label of a lone plane passes for its channel's name, but one that changes is only that slice's. */
    private static Header common(Header first, Header last) {
        return first.names(Dimension.CHANNEL).equals(last.names(Dimension.CHANNEL))
                ? first
                : first.withNames(Dimension.CHANNEL, List.of()).plus(new UnreadMetadata("the labels of the slices"));
    }

    private static Header stacked(Header slice, ArrayLayout counted) throws FileRefusedException {
        Header header = slice;
        Size size = slice.size();
        if (counted.count() * slice.frames() * size.depth() > Integer.MAX_VALUE
                || ArrayLayout.of(counted.letters(), slice).count() > 1) {
            throw new FileRefusedException("files of %s cannot be stacked along %s".formatted(slice, counted));
        }
        for (char letter : counted.letters().toCharArray()) {
            header = letter == 'Z'
                    ? header.withSize(Size.of(size.width(), size.height(), counted.length('Z')))
                    : header.withLength(ArrayLayout.dimension(letter), counted.length(letter));
        }
        return header.withOrder(counted.letters() + slice.axes());
    }

    /** Slices that say where they lie give the step along z too. */
    private static Header placed(Header header, Header last, ArrayLayout counted) {
        Geometry first = header.geometry().orElse(null);
        Geometry end = last.geometry().orElse(null);
        if (first == null || end == null || counted.length('Z') == 1) {
            return header;
        } else if (Arrays.equals(first.origin(), end.origin())) {
            // A print resolution says nothing of z. As in a TIFF of such pages, a voxel is as deep as it is wide.
            double[] step = first.spacing();
            boolean printed = first.unit().matches("inch|cm") && step[2] == 1;
            return printed
                    ? header.withGeometry(
                            first.withSpacing(step[0], step[1], step[0]).withGuessedZ(true))
                    : header;
        }
        double[] matrix = first.matrix();
        for (int row = 0; row < 3; row++) {
            matrix[4 * row + 2] = (end.origin()[row] - first.origin()[row]) / (counted.length('Z') - 1);
        }
        // A stage that only drifted sideways says nothing of z.
        double across = 0;
        for (int row = 0; row < 3; row++) {
            across += matrix[4 * row + 2] * first.direction()[3 * row + 2];
        }
        boolean usable = end.world() == first.world() && end.unit().equals(first.unit()) && Math.abs(across) > 1e-9;
        return usable ? header.withGeometry(Geometry.of(first.world(), first.unit(), matrix)) : header;
    }

    private static ImageFile matching(ImageFile file, ImageFile first) throws BadFileException {
        Header one = file.header();
        Header other = first.header();
        Optional<String> difference = Stream.of(
                        differ("size or type", shape(one), shape(other)),
                        differ("calibration", one.calibration(), other.calibration()),
                        differ("white", one.white(), other.white()),
                        differ("sense of black and white", one.isInverted(), other.isInverted()),
                        differ("alpha", one.alpha(), other.alpha()),
                        differ(
                                "palette",
                                one.isIndexed() ? one.palettes() : List.of(),
                                other.isIndexed() ? other.palettes() : List.of()))
                .flatMap(Optional::stream)
                .findFirst();
        if (difference.isPresent()) {
            file.close();
            throw new BadFileException(
                    file.name(),
                    "this slice (%s) differs in its %s from the first, %s".formatted(one, difference.get(), first));
        }
        return file;
    }

    private static Object shape(Header header) {
        return List.of(header.format(), ArrayLayout.of("PITCZYX", header));
    }

    private static Optional<String> differ(String what, Object one, Object other) {
        return one.equals(other) ? Optional.empty() : Optional.of(what);
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        long index = region.z() * counted.stride('Z');
        int ownFrame = 0;
        for (Dimension dimension : Dimension.values()) {
            int point = header.index(frame, dimension);
            index += point * counted.stride(dimension.letter());
            ownFrame += counted.has(dimension.letter()) ? 0 : point * slice.stride(dimension);
        }
        int files = counted.has('Z') ? region.depth() : 1;
        Region part =
                counted.has('Z') ? new Region(region.x(), region.y(), 0, region.width(), region.height(), 1) : region;
        for (int z = 0; z < files; z++) {
            try (var loan = pool.lend((int) (index + z * counted.stride('Z')))) {
                loan.file().read(ownFrame, part, target.slice(z, files));
            }
        }
    }
}
