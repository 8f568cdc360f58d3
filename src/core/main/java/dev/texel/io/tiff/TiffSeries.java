package dev.texel.io.tiff;

import dev.texel.data.Component;
import dev.texel.data.Size;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pages of a file that are alike, and so make one image. */
final class TiffSeries {
    /** The bits of the subfile type that mark a preview and a mask. */
    private static final int NOT_A_PICTURE = 0b101;

    /** The bit of the subfile type that marks a page of a document. */
    static final int PAGE = 0b10;

    static final String LESSER_PAGES = "its previews, masks or smaller levels are not read";

    final TiffDirectory first;
    final List<Long> directories = new ArrayList<>();

    private boolean meaningsDiffer;
    private double samples;

    /** What pages must share. tifffile describes each array at its first page, and two of those may differ. */
    private record Likeness(Size size, Component type, int channels, String array) {}

    TiffSeries(TiffDirectory first) {
        this.first = first;
    }

    /** Returns a file's images. Previews, masks and a pyramid's smaller levels are none, unless there is no other. */
    static List<TiffSeries> of(TiffDirectory start) throws IOException {
        var sorter = new Sorter(ArrayDescription.isIn(start));
        start.forEachPage(page -> {
            sorter.offer(page);
            for (long position : page.numbers(TiffTag.SUB_DIRECTORIES)) {
                if (position != 0) {
                    sorter.offer(page.at(position));
                }
            }
        });
        if (sorter.series.isEmpty()) {
            sorter.add(start);
        }
        return List.copyOf(sorter.series.values());
    }

    static boolean isPicture(TiffDirectory page) throws IOException {
        return (page.number(TiffTag.SUBFILE_TYPE, 0) & NOT_A_PICTURE) == 0;
    }

    /** Returns the first page, once it is known that the file has room for them all. */
    TiffPage checkedFirstPage() throws IOException {
        TiffPage page = new TiffPage(first, meaningsDiffer);
        InputFile input = first.input;
        // Pages that point at the same bytes could claim any size together. Only sparse ones may.
        boolean suspect = samples * page.colours.bits() / 8 / page.compression.ratio > input.size();
        double least = 0;
        for (long position : suspect ? directories : List.of(directories.getLast())) {
            least += new TiffPage(first.at(position), meaningsDiffer).leastBytes();
            input.requireBytes(0, least);
        }
        return page;
    }

    private static final class Sorter {
        final Map<Object, TiffSeries> series = new LinkedHashMap<>();
        private final Map<TiffSeries, TiffColours> firstColours = new LinkedHashMap<>();
        private final boolean hasArrays;
        private String array = "";
        private long offered;

        Sorter(boolean hasArrays) {
            this.hasArrays = hasArrays;
        }

        void offer(TiffDirectory page) throws IOException {
            offered += page.codes().size();
            page.input.requireBytes(0, 12.0 * offered);
            if (isPicture(page)) {
                add(page);
            } else {
                page.input.passOver(LESSER_PAGES);
            }
        }

        void add(TiffDirectory page) throws IOException {
            TiffColours colours;
            Size size;
            try {
                colours = TiffColours.of(page, false);
                size = TiffPage.orientation(page).upright();
            } catch (FileRefusedException e) {
                // The fault is met again if this image is the one that is read.
                join(String.valueOf(e.getMessage()), page);
                return;
            }
            if (hasArrays && page.has(TiffTag.DESCRIPTION)) {
                array = ArrayDescription.of(page)
                        .filter(it -> it.elements() > (double) size.count() * colours.samples())
                        .map(it -> it.shape() + it.letters())
                        .orElse("");
            }
            TiffColours shown = colours.shown();
            TiffSeries own = join(new Likeness(size, shown.component(), shown.channels(), array), page);
            own.meaningsDiffer |=
                    !firstColours.computeIfAbsent(own, _ -> colours).meansTheSameAs(colours);
            own.samples += (double) size.count() * colours.samples();
        }

        private TiffSeries join(Object likeness, TiffDirectory page) {
            TiffSeries own = series.computeIfAbsent(likeness, _ -> new TiffSeries(page));
            own.directories.add(page.position);
            return own;
        }
    }
}
