package dev.texel.cli;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses files that could be taken for the wrong part of a scan. Nothing in a picture says which part it is. */
final class ScanFiles {
    /** A scan has at least so many views. */
    private static final int FEWEST_VIEWS = 8;

    private ScanFiles() {}

    /** Where each file is to be a scan, a folder's lone pictures would be taken for sinograms. */
    static void requireNoViews(Path folder, FileOptions options) {
        long lone = FolderScan.images(List.of(folder), _ -> {}).stream()
                .filter(file -> isLonePicture(file, options))
                .limit(FEWEST_VIEWS)
                .count();
        UsageException.require(
                lone < FEWEST_VIEWS,
                "the pictures in %s may be views or sinograms: for views, give that one folder and a file as OUT; "
                                .formatted(folder)
                        + "for a result of each file, name the files, with a wildcard");
    }

    private static boolean isLonePicture(Path path, FileOptions options) {
        try (ImageFile file = Images.open(path, options.withWarnings(_ -> {}))) {
            return ViewStack.of(file).header().size().depth() == 1;
        } catch (BadFileException _) {
            return false; // It is reported when its turn comes.
        }
    }

    /** The shell hands all but the first file of {@code --flat flat_*.tif} to the inputs. */
    static void requireOneSeries(List<Path> views) {
        List<List<Path>> series = views.stream()
                .collect(Collectors.groupingBy(ScanFiles::unnumbered, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(files -> -files.size()))
                .toList();
        if (series.size() > 1 && series.getFirst().size() >= FEWEST_VIEWS) {
            throw new UsageException(("%s is not named like the view %s: if it is a view too, give --angles; "
                            + "--flat and --dark take one file or one folder, not a wildcard")
                    .formatted(series.get(1).getFirst(), series.getFirst().getFirst()));
        }
    }

    private static String unnumbered(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceAll("[0-9]+", "/");
    }

    /** A view is no field, and a field among the views would move all their angles. */
    static void requireApart(List<Path> views, List<Path> fields) throws BadFileException {
        Set<Destination.Place> taken = filesOf(fields).stream()
                .flatMap(file -> Destination.place(file).stream())
                .collect(Collectors.toSet());
        for (Path view : filesOf(views)) {
            UsageException.require(
                    Destination.place(view).filter(taken::contains).isEmpty(),
                    view + " would be both a view and a field: give the views, the flats and the darks a folder each");
        }
    }

    private static List<Path> filesOf(List<Path> sequences) throws BadFileException {
        List<Path> files = new ArrayList<>();
        for (Path path : sequences) {
            files.addAll(FolderScan.isFolder(path) ? Images.slicesIn(path) : List.of(path));
        }
        return files;
    }
}
