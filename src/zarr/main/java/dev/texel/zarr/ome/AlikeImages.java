package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.StoreFormat;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.ZarrArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one dataset of the images of a collection that are like the first, as is done for an OME-TIFF. */
final class AlikeImages {
    private AlikeImages() {}

    /** @param lead the first image, as its own metadata has it */
    static Frames gather(
            Frames first, Node root, List<Multiscale> all, Multiscale.Level lead, StoreFormat.Settings settings)
            throws IOException {
        Header model = lead.header();
        // A group's further pyramids are other views of one image, and labels are of different things.
        boolean collection = Multiscale.of(root).isEmpty()
                && !root.ome("labels").isPresent()
                && !model.has(Dimension.POSITION)
                && (double) model.frames() * model.size().depth() * all.size() <= Integer.MAX_VALUE;
        List<ZarrArray> arrays = new ArrayList<>(first.arrays());
        List<String> names = new ArrayList<>(List.of(name(all.getFirst(), root)));
        List<Multiscale.Level> alike = new ArrayList<>(List.of(lead));
        for (Multiscale image : all.subList(1, collection ? all.size() : 1)) {
            Optional<Multiscale.Level> level = image.levels() > settings.level()
                    ? Optional.of(image.open(settings.level(), settings.axes(), _ -> {}))
                    : Optional.empty();
            if (level.isPresent()
                    && level.get().axes().equals(first.axes())
                    && isAlike(level.get().header(), model)) {
                arrays.add(level.get().array());
                names.add(name(image, root));
                alike.add(level.get());
            }
        }
        if (arrays.size() < all.size()) {
            settings.warnings()
                    .accept(("%,d of its %,d images are left out, as they differ from the first: "
                                    + "--image or FileOptions.withImage picks one of 0 to %d")
                            .formatted(all.size() - arrays.size(), all.size(), all.size() - 1));
        }
        return arrays.size() == 1
                ? first
                : new Frames(stacked(common(first.header(), alike), names, root), first.axes(), arrays, first.shared());
    }

    /** Returns the first image's header with only what is true of all. Their names become the positions'. */
    private static Header common(Header first, List<Multiscale.Level> images) {
        Stream<Metadata> remarks = images.stream()
                .flatMap(image -> image.remarks().stream())
                .filter(remark -> !(remark instanceof Remarks.Title))
                .distinct()
                .map(remark -> images.stream().allMatch(image -> image.remarks().contains(remark))
                        ? remark
                        : differing(remark.name()));
        Stream<Metadata> ofCollection = first.metadata().stream().filter(LeftBehind.class::isInstance);
        Header header = first.withMetadata(
                Stream.concat(ofCollection, remarks).distinct().toList());
        if (images.stream().map(AlikeImages::origin).distinct().count() == 1) {
            return header;
        }
        Header unplaced = header.plus(differing("the origin"));
        return header.geometry()
                .map(old -> {
                    double[] step = old.spacing();
                    return unplaced.withGeometry(Geometry.ofSpacing(step[0], step[1], step[2], old.unit())
                            .withGuessedZ(old.guessesZ()));
                })
                .orElse(unplaced);
    }

    private static String origin(Multiscale.Level image) {
        return Arrays.toString(image.header().geometry().map(Geometry::origin).orElse(new double[3]));
    }

    private static Metadata differing(String what) {
        return new LeftBehind(what + " of each position (--image N or FileOptions.withImage reads one with its own)");
    }

    /** The fields of a plate are known by their wells. */
    private static String name(Multiscale image, Node root) {
        return root.ome("plate").isPresent() ? image.node().folder().prefix().replaceFirst("/$", "") : image.name();
    }

    private static boolean isAlike(Header one, Header other) {
        return one.withoutGeometry().equals(other.withoutGeometry())
                && voxel(one).equals(voxel(other));
    }

    private static String voxel(Header header) {
        return header.geometry()
                .map(geometry -> Arrays.toString(geometry.spacing()) + geometry.unit())
                .orElse(Arrays.toString(new double[] {1, 1, 1}));
    }

    private static Header stacked(Header image, List<String> names, Node root) {
        Json noted = root.attributes().get(MeaningNote.KEY).get("pages");
        int pages = noted.isPresent() && !image.has(Dimension.PAGE) ? noted.integer(1, Integer.MAX_VALUE) : 1;
        Header header = image;
        Dimension named = Dimension.POSITION;
        if (pages > 1 && names.size() % pages == 0) {
            header = header.withLength(Dimension.PAGE, pages);
            named = pages == names.size() ? Dimension.PAGE : named;
        }
        int length = named == Dimension.PAGE ? pages : names.size() / (header.frames() / image.frames());
        header =
                header.withLength(named, length).withOrder("P" + (image.has(Dimension.PAGE) ? "" : "I") + image.axes());
        return names.stream().allMatch(String::isEmpty)
                ? header
                : header.withNames(
                        named,
                        IntStream.range(0, length)
                                .mapToObj(i -> names.get(i * (names.size() / length)))
                                .toList());
    }
}
