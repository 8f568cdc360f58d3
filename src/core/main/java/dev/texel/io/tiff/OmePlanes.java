package dev.texel.io.tiff;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.w3c.dom.Element;

/** Which page of which file has each plane of an image, as its TiffData elements say. */
final class OmePlanes {
    private final TiffFiles files;

    /** The runs, by the number of their first plane. */
    private final NavigableMap<Long, Run> runs = new TreeMap<>();

    /** Planes that follow one another both in the image and in a file. */
    record Run(String file, int firstPage, long count) {}

    /** Gives the file that a TiffData element means. */
    interface FileNames {
        String of(Element tiffData) throws IOException;
    }

    /**
     * Reads the elements.
     *
     * @param nextPage where an image that names no page starts
     */
    OmePlanes(Element pixels, List<TiffAxis> axes, int nextPage, FileNames names, TiffFiles files) throws IOException {
        this.files = files;
        long planes = files.own.axis("number of planes", (long) TiffAxis.planes(axes));
        List<Element> elements = OmeXml.children(pixels, "TiffData");
        if (elements.isEmpty() && TiffDirectory.isTiff(files.own)) {
            add(0, TiffFiles.OWN, nextPage, planes);
        }
        for (Element element : elements) {
            long first = 0;
            for (TiffAxis axis : axes) {
                int index = OmeXml.count(element, "First" + axis.letter(), 0);
                first = index < axis.length() ? Math.min(first * axis.length() + index, planes) : planes;
            }
            String file = names.of(element);
            String countName = element.hasAttribute("NumPlanes") ? "NumPlanes" : "PlaneCount";
            boolean all = !element.hasAttribute("IFD") && !element.hasAttribute(countName);
            int count = all ? files.directories(file).size() : OmeXml.count(element, countName, 1);
            add(first, file, OmeXml.count(element, "IFD", 0), Math.min(count, planes - first));
        }
    }

    /** An acquisition that was stopped has fewer pages than its XML promises. Other files are not opened to see. */
    private void add(long first, String file, int page, long count) throws IOException {
        long stored = file.equals(TiffFiles.OWN)
                ? Math.min(count, files.directories(file).size() - page)
                : count;
        if (stored > 0) {
            runs.put(first, new Run(file, page, stored));
        }
    }

    List<Run> runs() {
        return List.copyOf(runs.values());
    }

    /** Returns the number of planes that have a page. */
    long stored() {
        long count = 0;
        for (Map.Entry<Long, Run> run : runs.entrySet()) {
            Long next = runs.higherKey(run.getKey());
            count += Math.min(run.getValue().count, next == null ? Long.MAX_VALUE : next - run.getKey());
        }
        return count;
    }

    Optional<TiffPlane> find(long plane, int sample) throws IOException {
        Map.Entry<Long, Run> entry = runs.floorEntry(plane);
        if (entry == null || plane - entry.getKey() >= entry.getValue().count) {
            return Optional.empty();
        }
        Run run = entry.getValue();
        return Optional.of(new TiffPlane(run.file, directory(files, run, plane - entry.getKey()), 0, sample));
    }

    /** Returns where the directory of one of a run's pages is. */
    static long directory(TiffFiles files, Run run, long index) throws IOException {
        List<Long> directories = files.directories(run.file);
        long page = run.firstPage + index;
        if (page >= directories.size()) {
            throw files.own.bad("it needs page %,d of the file %s, which has %,d"
                    .formatted(page + 1, run.file, directories.size()));
        }
        return directories.get((int) page);
    }
}
