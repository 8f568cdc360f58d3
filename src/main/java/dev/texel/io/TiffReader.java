package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads TIFF and BigTIFF, with the pages as the slices of a volume.
 *
 * <p>TwelveMonkeys decodes the pages that are JPEG, fax or YCbCr. Plain samples are decoded here, since its version
 * 3.15 loses too many of them. Its {@code read} clamps floats to 0..1. Its {@code readRaster} holds a page on the heap
 * twice, drops the second of two planes, and fails on 12-bit tiles, int64, four channels of float64, and a mask that
 * packs better than 512 to 1.
 */
final class TiffReader {
    /** The bits of the subfile type that mark a preview and a mask. */
    private static final int NOT_A_SLICE = 0b101;

    private final Input input;
    private final List<TiffPage> pages = new ArrayList<>();
    private final TiffDirectory firstTags;
    private final TiffPage first;
    private final String description;

    private TiffReader(Input input) throws IOException {
        this.input = input;
        List<TiffDirectory> directories = TiffDirectory.readAll(input);
        List<Integer> slices = slicesOf(directories);
        firstTags = directories.get(slices.getFirst());
        first = new TiffPage(slices.getFirst(), firstTags, input);
        description = new String(firstTags.bytes(TiffTag.DESCRIPTION), ISO_8859_1);
        double leastBytes = 0;
        for (int index : slices) {
            TiffPage page = index == first.index ? first : new TiffPage(index, directories.get(index), input);
            // Pages that shared their bytes could claim any size.
            leastBytes += page.sampleBytes() / page.compression.ratio;
            input.requireBytes(0, leastBytes);
            if (page.stacksOn(first)) {
                pages.add(page);
            }
        }
        if (pages.size() < slices.size()) {
            input.warn("%d of its %d pages are left out: they differ from the first in size or type"
                    .formatted(slices.size() - pages.size(), slices.size()));
        }
    }

    private static List<Integer> slicesOf(List<TiffDirectory> directories) throws IOException {
        List<Integer> slices = new ArrayList<>();
        for (int index = 0; index < directories.size(); index++) {
            if ((directories.get(index).number(TiffTag.SUBFILE_TYPE, 0) & NOT_A_SLICE) == 0) {
                slices.add(index);
            }
        }
        return slices.isEmpty() ? List.of(0) : slices;
    }

    static Picture read(Input input) throws IOException {
        return new TiffReader(input).readPicture();
    }

    private Picture readPicture() throws IOException {
        int depth = depth();
        boolean inks = first.colours.photometric == TiffColours.CMYK;
        byte[] profile = inks ? new byte[0] : firstTags.bytes(TiffTag.ICC_PROFILE);
        if (inks) {
            input.warn(Inks.WARNING);
        }
        if (imageJ("channels") > 1 ? depth > imageJ("channels") : imageJ("slices") > 1 && imageJ("frames") > 1) {
            input.warn("the channels, slices and frames of this hyperstack are read as one axis, in the file's order");
        }
        Size slice = first.orientation.upright();
        Size size = depth == 1 ? slice : Size.of(slice.width(), slice.height(), depth);
        Image image = input.decode(first.colours.format, size, pixels -> readSlices(pixels, depth));
        return new Picture(image, first.colours.alpha, profile.length == 0 ? null : profile, List.of());
    }

    /** ImageJ lists only the first page of a stack past 4 GiB. The others' samples follow it with no gaps. */
    private int depth() throws IOException {
        long images = imageJ("images");
        if (pages.size() > 1 || images < 2 || first.compression != TiffCompression.NONE || !first.hasPlainSamples()) {
            return pages.size();
        }
        input.requireBytes(first.offset(0), first.sampleBytes() * images);
        return input.axis("number of images", images);
    }

    private long imageJ(String key) {
        Matcher value = Pattern.compile("\n" + key + "=(\\d{1,18})").matcher(description);
        return description.startsWith("ImageJ=") && value.find() ? Long.parseLong(value.group(1)) : 1;
    }

    private void readSlices(Pixels volume, int depth) throws IOException {
        Cores.forEach(depth, z -> {
            TiffPage page = z < pages.size() ? pages.get(z) : first;
            long shift = z < pages.size() ? 0 : z * (long) first.sampleBytes();
            if (page.hasPlainSamples()) {
                Pixels slice = volume.slice(z, depth);
                Cores.forEach(page.blocks, block -> TiffBlock.read(input, page, block, shift, slice));
            }
        });
        if (!pages.stream().allMatch(TiffPage::hasPlainSamples)) {
            try (TiffCodecs codecs = new TiffCodecs(input)) {
                for (int z = 0; z < depth; z++) {
                    if (!pages.get(z).hasPlainSamples()) {
                        codecs.read(pages.get(z), volume.slice(z, depth));
                    }
                }
            }
        }
    }
}
