package dev.texel.io.tiff;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.UnreadMetadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the axes of a TIFF that is not OME's, from what ImageJ, tifffile or MetaMorph says, or from its pages alone. */
final class TiffReader {
    private static final char IN_PIXEL = 'S';

    private final InputFile input;
    private final TiffSeries series;
    private final TiffDirectory tags;
    private final TiffPage first;
    private final Optional<ImageJDescription> imageJ;
    private final boolean arePages;

    private List<TiffAxis> axes;

    /** The letter of the axis that a page's samples lie along. */
    private char samples = IN_PIXEL;

    /** Whether all planes follow the first page's samples, whatever pages they have. */
    private boolean appended;

    private TiffReader(TiffSeries series, Optional<ImageJDescription> imageJ) throws IOException {
        this.input = series.first.input;
        this.series = series;
        this.tags = series.first;
        this.first = series.checkedFirstPage();
        this.imageJ = imageJ;
        // ITK, and so 3D Slicer, marks the slices of every volume as a document's pages.
        this.arePages = (tags.number(TiffTag.SUBFILE_TYPE, 0) & TiffSeries.PAGE) != 0
                && !tags.text(TiffTag.SOFTWARE).equals("InsightToolkit");
        this.axes = List.of(new TiffAxis(arePages ? 'I' : 'Z', series.directories.size()));
    }

    static Decoder open(TiffDirectory start) throws IOException {
        Optional<ImageJDescription> imageJ = ImageJDescription.of(start);
        List<TiffSeries> all;
        if (imageJ.isPresent() && isOneRun(start, imageJ.get())) {
            all = List.of(new TiffSeries(start));
            all.getFirst().directories.add(start.position);
        } else {
            all = TiffSeries.of(start);
        }
        TiffSeries series = all.get(ImageChoice.index(start.input, all.size()));
        int pages = all.stream().mapToInt(it -> it.directories.size()).sum();
        ImageChoice.leaveUnread(start.input, pages - series.directories.size(), pages, "pages", all.size());
        return new TiffReader(series, ImageJDescription.of(series.first)).decoder();
    }

    /**
     * Tells whether a stack's planes lie end to end before its second directory, as ImageJ has them. The directories
     * then need not be read, and past 4 GiB they cannot be.
     */
    private static boolean isOneRun(TiffDirectory start, ImageJDescription imageJ) throws IOException {
        TiffPage page = new TiffPage(start, false);
        double end = page.offset(0) + page.sampleBytes() * TiffAxis.planes(imageJ.axes(page, 1));
        if (!page.isUnpacked() || end == page.offset(0) + page.sampleBytes() || end > start.input.size()) {
            return false;
        } else if (start.word == Integer.BYTES && end >= TiffDialect.CLASSIC_LIMIT) {
            return true;
        }
        return start.next >= end
                && new TiffPage(start.at(start.next), false).offset(0) == page.offset(0) + page.sampleBytes();
    }

    private Decoder decoder() throws IOException {
        Optional<ArrayDescription> array = ArrayDescription.of(tags);
        if (imageJ.isPresent()) {
            adopt(imageJ.get().axes(first, series.directories.size()), true);
        } else if (tags.has(TiffTag.METAMORPH_PLANES) && series.directories.size() == 1) {
            adopt(List.of(MetaMorphTags.axis(tags)), true);
        } else if (array.isPresent()) {
            adopt(array.get());
        }
        Header header = describe(header());
        int perPage = samples == IN_PIXEL ? 1 : first.colours.channels();
        return new TiffDecoder(header, new TiffFiles(input), first, (frame, z) -> {
            int plane = (int) header.plane(frame, z);
            int page = plane / perPage;
            return Optional.of(new TiffPlane(
                    TiffFiles.OWN,
                    series.directories.get(appended ? 0 : page),
                    appended ? page * (long) first.sampleBytes() : 0,
                    samples == IN_PIXEL ? TiffPlane.ALL_SAMPLES : plane % perPage));
        });
    }

    /** Takes the axes that a description states, if the file has their planes. */
    private void adopt(List<TiffAxis> stated, boolean mayBeAppended) throws IOException {
        double planes = TiffAxis.planes(stated);
        int pages = series.directories.size();
        if (planes == pages) {
            axes = stated;
        } else if (pages == 1 && mayBeAppended && first.isUnpacked()) {
            input.requireBytes(first.offset(0), first.sampleBytes() * planes);
            axes = stated;
            appended = true;
        } else if (pages == 1 && mayBeAppended) {
            input.leaveUnread(
                    "it speaks of %,.0f planes, but lists only one, which is all that is read".formatted(planes));
        } else {
            warnOfGuess("it speaks of %,.0f planes, but has %,d, so its axes are not known".formatted(planes, pages));
        }
    }

    private void adopt(ArrayDescription array) throws IOException {
        Optional<ArrayDescription.Layout> layout = array.layout(first);
        if (layout.isEmpty()) {
            warnOfGuess("its pages are not the rows and columns of the array that it describes");
            return;
        }
        List<TiffAxis> stated = new ArrayList<>(layout.get().outer());
        double planes = TiffAxis.planes(stated);
        if (planes > 1 && series.directories.size() > planes && series.directories.size() % planes == 0) {
            stated.addFirst(new TiffAxis('P', (long) (series.directories.size() / planes)));
        }
        TiffAxis inPage = new TiffAxis(layout.get().samples(), first.colours.channels());
        if (ArrayDescription.isNamed(inPage, false) && !TiffAxis.letters(stated).contains("" + inPage.letter())) {
            samples = inPage.letter();
        }
        List<TiffAxis> all = new ArrayList<>(stated);
        if (samples != IN_PIXEL) {
            all.add(inPage);
        }
        List<TiffAxis> named = ArrayDescription.named(all, arePages);
        // A writer that adds a page at a time describes each as an array of its own.
        if (!stated.isEmpty() && !named.isEmpty()) {
            adopt(named.subList(0, stated.size()), array.isTruncated());
        }
        if (all.size() > 1 && !named.equals(all)) {
            warnOfGuess("not all of its axes are named, and they are taken to be " + TiffAxis.letters(axes) + "YX");
        }
    }

    private void warnOfGuess(String warning) {
        if (input.settings().axes().isEmpty()) {
            input.warn(warning + ": --axes or FileOptions.withAxes says what they are");
        }
    }

    private Header header() throws IOException {
        List<TiffAxis> all =
                new ArrayList<>(axes.stream().filter(it -> it.length() > 1).toList());
        int channels = first.colours.channels();
        Optional<String> asked = DoubtfulColours.axesOfPlanes(input, first, all.size());
        if (asked.isPresent()) {
            for (int i = 0; i < all.size(); i++) {
                all.set(i, new TiffAxis(asked.get().charAt(i), all.get(i).length()));
            }
            samples = asked.get().charAt(all.size());
        } else if (channels > 4 && samples == IN_PIXEL) {
            samples = 'C';
        }
        if (samples != IN_PIXEL) {
            // Channels of several samples each are all channels.
            boolean joins = !all.isEmpty() && all.getLast().letter() == samples;
            all.add(new TiffAxis(samples, channels * (joins ? all.removeLast().length() : 1)));
            if (TiffAxis.letters(all).indexOf(samples) < all.size() - 1) {
                throw input.bad("both its pages and their %d samples are channels: name the axes with --axes"
                        .formatted(channels));
            }
        }
        Format format = new Format(first.colours.component(), samples == IN_PIXEL ? channels : 1);
        return TiffAxis.header(format, first.size(), all, input);
    }

    private Header describe(Header bare) throws IOException {
        Header header = DoubtfulColours.describe(PageMeaning.describe(bare, tags, first), tags, first, input);
        if (imageJ.isPresent()) {
            header = ImageJMetadata.of(tags).describe(imageJ.get().describe(header, tags, first), imageJ.get());
        } else if (tags.has(TiffTag.METAMORPH_PLANES)) {
            header = MetaMorphTags.describe(header, tags);
        } else if (ArrayDescription.of(tags).filter(ArrayDescription::hasMore).isPresent()) {
            header = header.plus(new UnreadMetadata("the notes in tifffile's description"));
        }
        return TexelNote.describe(header, tags);
    }
}
