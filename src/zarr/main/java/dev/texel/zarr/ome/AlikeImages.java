package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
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

/** Makes one dataset of the images of a collection that are like the first, as is done for an OME-TIFF. */
final class AlikeImages {
    private AlikeImages() {}

    /** @param model the first image's header, as its own metadata has it */
    static Frames gather(Frames first, Node root, List<Multiscale> all, Header model, StoreFormat.Settings settings)
            throws IOException {
        // A group's further pyramids are other views of one image, and labels are of different things.
        boolean collection = Multiscale.of(root).isEmpty()
                && !root.ome("labels").isPresent()
                && !model.has(Dimension.POSITION)
                && (double) model.frames() * model.size().depth() * all.size() <= Integer.MAX_VALUE;
        List<ZarrArray> arrays = new ArrayList<>(first.arrays());
        List<String> names = new ArrayList<>(List.of(name(all.getFirst(), root)));
        Header header = first.header();
        for (Multiscale image : all.subList(1, collection ? all.size() : 1)) {
            Optional<Multiscale.Level> level = image.levels() > settings.level()
                    ? Optional.of(image.open(settings.level(), settings.axes(), _ -> {}))
                    : Optional.empty();
            if (level.isPresent()
                    && level.get().axes().equals(first.axes())
                    && isAlike(level.get().header(), model)) {
                arrays.add(level.get().array());
                names.add(name(image, root));
                if (!level.get().header().geometry().equals(model.geometry()) && header.equals(first.header())) {
                    header = header.plus(new LeftBehind("the origins of all positions but the first"));
                }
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
                : new Frames(stacked(header, names, root), first.axes(), arrays, first.shared());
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
