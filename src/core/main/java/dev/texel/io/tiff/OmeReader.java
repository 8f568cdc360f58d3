package dev.texel.io.tiff;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.w3c.dom.Element;

/** Opens OME-TIFF, from any of a dataset's files or from its companion. */
final class OmeReader {
    private final InputFile input;
    private final TiffFiles files;
    private final Element root;

    /** The UUID of the file that was opened, by which it is known even if it was renamed. */
    private final String ownUuid;

    /** The file that has the XML. */
    private final String master;

    private final Map<String, String> namesByUuid = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    private record OmeImage(Element element, OmePixels pixels, OmePlanes planes) {}

    private OmeReader(TiffFiles files, Element root, String ownUuid, String master) {
        this.input = files.own;
        this.files = files;
        this.root = root;
        this.ownUuid = ownUuid;
        this.master = master;
        for (Element element : OmeXml.descendants(root)) {
            if (element.getLocalName().equals("UUID") && element.hasAttribute("FileName")) {
                namesByUuid.put(element.getTextContent().strip(), element.getAttribute("FileName"));
                names.add(element.getAttribute("FileName"));
            }
        }
    }

    /** Returns nothing if the XML is not that of these pages, as when another program has changed them. */
    static Optional<Decoder> open(InputFile input, byte[] xml) throws IOException {
        TiffFiles files = new TiffFiles(input);
        Element root = OmeXml.parse(xml);
        String uuid = root.getAttribute("UUID");
        String master = OmeXml.child(root, "BinaryOnly")
                .map(element -> element.getAttribute("MetadataFile"))
                .orElse(TiffFiles.OWN);
        if (!master.equals(TiffFiles.OWN)) {
            root = OmeXml.parse(files.read(master, OmeReader::xmlOf));
        }
        return new OmeReader(files, root, uuid, master).open();
    }

    /** Returns a TIFF's description, or all of a companion file. */
    static byte[] xmlOf(InputFile input) throws IOException {
        if (TiffDirectory.isTiff(input)) {
            return TiffDirectory.first(input).layout();
        }
        input.requireWithinLimit("its XML", (double) input.size());
        return input.bytes(0, input.size());
    }

    private Optional<Decoder> open() throws IOException {
        List<OmeImage> images = images();
        if (images.isEmpty()) {
            return Optional.empty();
        }
        OmeImage picked = images.get(ImageChoice.index(input, images.size()));
        List<OmeImage> alike = input.settings().image().isPresent()
                ? List.of(picked)
                : images.stream().filter(it -> it.pixels.equals(picked.pixels)).toList();
        requireMembers(alike);
        OmePlanes.Run run = picked.planes.runs().getFirst();
        long directory = OmePlanes.directory(files, run, 0);
        Optional<Decoder> decoder = files.read(
                run.file(), file -> decoder(alike, TiffDirectory.first(file).at(directory)));
        if (decoder.isPresent()) {
            ImageChoice.leaveUnread(input, images.size() - alike.size(), images.size(), "images", images.size());
            noteUnlistedPages(images);
        }
        return decoder;
    }

    /** Returns the images that have pixels. */
    private List<OmeImage> images() throws IOException {
        List<OmeImage> images = new ArrayList<>();
        int samples =
                TiffDirectory.isTiff(input) ? (int) TiffDirectory.first(input).number(TiffTag.SAMPLES_PER_PIXEL, 1) : 1;
        int nextPage = 0;
        for (Element image : OmeXml.children(root, "Image")) {
            for (Element element : OmeXml.children(image, "Pixels")) {
                OmePixels pixels = OmePixels.of(image, element, samples);
                OmePlanes planes = new OmePlanes(element, pixels.axes(), nextPage, this::fileOf, files);
                if (planes.stored() > 0) {
                    images.add(new OmeImage(image, pixels, planes));
                    nextPage += (int) Math.min(planes.stored(), Integer.MAX_VALUE - nextPage);
                }
            }
        }
        return images;
    }

    private String fileOf(Element tiffData) throws IOException {
        Optional<Element> element = OmeXml.child(tiffData, "UUID");
        if (element.isEmpty()) {
            return master;
        }
        String uuid = element.get().getTextContent().strip();
        String name = OmeXml.attribute(element.get(), "FileName", namesByUuid.getOrDefault(uuid, ""));
        // Some writers give all of their files one UUID, which then tells nothing.
        boolean telling = !uuid.isEmpty() && namesByUuid.size() >= names.size();
        boolean onlyFile = ownUuid.isEmpty() && names.size() <= 1 && master.equals(TiffFiles.OWN);
        boolean sameName = input.path()
                .map(Path::getFileName)
                .filter(it -> it.toString().equals(name))
                .isPresent();
        if (TiffDirectory.isTiff(input) && ((telling && uuid.equals(ownUuid)) || onlyFile || sameName)) {
            return TiffFiles.OWN;
        }
        if (name.isEmpty()) {
            throw input.bad("it needs the file with the UUID %s, but does not give its name".formatted(uuid));
        }
        return name;
    }

    private void requireMembers(List<OmeImage> images) throws IOException {
        Set<String> members = new HashSet<>(Set.of(TiffFiles.OWN));
        for (OmeImage image : images) {
            for (OmePlanes.Run run : image.planes.runs()) {
                if (members.add(run.file()) && !Files.exists(input.neighbour(run.file()))) {
                    throw input.bad("it needs the file %s, which is missing".formatted(run.file()));
                }
            }
        }
        if (members.size() > 1) {
            input.keepIntact("it is one of the %,d files of a dataset".formatted(members.size()));
        }
    }

    private void noteUnlistedPages(List<OmeImage> images) throws IOException {
        if (!TiffDirectory.isTiff(input)) {
            return;
        }
        BitSet listed = new BitSet();
        images.stream()
                .flatMap(image -> image.planes.runs().stream())
                .filter(run -> run.file().equals(TiffFiles.OWN))
                .forEach(run -> listed.set(run.firstPage(), run.firstPage() + (int) run.count()));
        List<Long> directories = files.directories(TiffFiles.OWN);
        TiffDirectory first = TiffDirectory.first(input);
        if (first.has(TiffTag.SUB_DIRECTORIES) || listed.nextClearBit(0) < directories.size()) {
            input.passOver(TiffSeries.LESSER_PAGES);
        }
        int unlisted = 0;
        for (int page = listed.nextClearBit(0); page < directories.size(); page = listed.nextClearBit(page + 1)) {
            unlisted += TiffSeries.isPicture(first.at(directories.get(page))) ? 1 : 0;
        }
        if (unlisted > 0) {
            input.leaveUnread("%,d of its pages are left out, as its OME-XML does not list them".formatted(unlisted));
        }
    }

    private Optional<Decoder> decoder(List<OmeImage> images, TiffDirectory tags) throws IOException {
        TiffPage first = new TiffPage(tags, false);
        OmePixels pixels = images.getFirst().pixels;
        if (first.orientation.width() != pixels.width() || first.orientation.height() != pixels.height()) {
            return Optional.empty();
        }
        int channels = first.colours.channels();
        long outer = pixels.axes().stream().filter(it -> it.length() > 1).count() + (images.size() > 1 ? 1 : 0);
        boolean split = channels > 4
                || DoubtfulColours.axesOfPlanes(input, first, outer).isPresent();
        int perPage = split ? channels : 1;
        List<TiffAxis> axes = new ArrayList<>(List.of(new TiffAxis('P', images.size())));
        axes.addAll(pixels.axes());
        if (split) {
            // The samples of a page lie within all other axes.
            TiffAxis listed = axes.remove(TiffAxis.letters(axes).indexOf('C'));
            axes.add(new TiffAxis('C', listed.length() * perPage));
        }
        Format format = new Format(first.colours.component(), channels / perPage);
        Header header = describe(TiffAxis.header(format, first.size(), axes, input), images, tags, first);
        List<OmePlanes> planes = images.stream().map(OmeImage::planes).toList();
        return Optional.of(new TiffDecoder(header, files, first, (frame, z) -> {
            int channel = header.index(frame, Dimension.CHANNEL);
            long plane = 0;
            for (TiffAxis axis : pixels.axes()) {
                int time = header.index(frame, Dimension.TIME);
                plane = plane * axis.length()
                        + (axis.letter() == 'Z' ? z : axis.letter() == 'T' ? time : channel / perPage);
            }
            return planes.get(header.index(frame, Dimension.POSITION))
                    .find(plane, perPage > 1 ? channel % perPage : TiffPlane.ALL_SAMPLES);
        }));
    }

    private Header describe(Header bare, List<OmeImage> images, TiffDirectory tags, TiffPage first) throws IOException {
        OmePixels pixels = images.getFirst().pixels;
        long planes = (long) (TiffAxis.planes(pixels.axes()) * images.size());
        long missing =
                planes - images.stream().mapToLong(it -> it.planes.stored()).sum();
        if (missing > 0) {
            input.warn("%,d of its %,d planes were never stored, and are read as zeros".formatted(missing, planes));
        }
        Header header = DoubtfulColours.describe(PageMeaning.describe(bare, tags, first), tags, first, input);
        header = TexelNote.describe(pixels.describe(header, first.colours), tags);
        List<Element> elements = images.stream().map(OmeImage::element).toList();
        List<String> titles =
                elements.stream().map(it -> it.getAttribute("Name")).toList();
        if (titles.size() > 1 && !String.join("", titles).isEmpty()) {
            header = header.withNames(Dimension.POSITION, titles);
        }
        return OmeNotes.of(root, elements, header).map(header::plus).orElse(header);
    }
}
