package dev.texel.io.tiff;

import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.ParallelIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads TIFF and BigTIFF, with the pages as the slices of a volume.
 *
 * <p>TwelveMonkeys decodes the pages that are JPEG, fax or YCbCr. Plain samples are decoded here, since its version
 * 3.15 misreads or refuses many of them. Its {@code read} clamps floats to 0..1. Its {@code readRaster} holds a page on
 * the heap twice, drops the second of two planes, and fails on 12-bit tiles, int64, four channels of float64, and a
 * mask that packs better than 512 to 1.
 */
final class TiffReader {
    /** The bits of the subfile type that mark a preview and a mask. */
    private static final int NOT_A_SLICE = 0b101;

    private final InputFile input;
    private final List<TiffPage> pages = new ArrayList<>();
    private final TiffDirectory firstTags;
    private final TiffPage first;
    private final TiffStack stack;

    private TiffReader(InputFile input) throws IOException {
        this.input = input;
        List<TiffDirectory> directories = TiffDirectory.readAll(input);
        List<Integer> slices = slicesOf(directories);
        firstTags = directories.get(slices.getFirst());
        first = new TiffPage(slices.getFirst(), firstTags, input);
        stack = new TiffStack(firstTags);
        double leastBytes = 0;
        for (int index : slices) {
            TiffPage page = index == first.index ? first : new TiffPage(index, directories.get(index), input);
            // The sum is checked too, since pages that point at the same bytes could claim any size together.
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

    static AnnotatedImage read(InputFile input) throws IOException {
        return new TiffReader(input).readPicture();
    }

    private AnnotatedImage readPicture() throws IOException {
        int depth = depth();
        boolean cmyk = first.colours.photometric == TiffColours.CMYK;
        byte[] profile = cmyk ? new byte[0] : firstTags.bytes(TiffTag.ICC_PROFILE);
        if (cmyk) {
            input.warn(Cmyk.WARNING);
        }
        if (depth > 1 && stack.isHyperstack(first)) {
            input.warn("the channels, slices and frames of this hyperstack are all read along z, in the file's order");
        }
        Size slice = first.orientation.upright();
        Size size = depth == 1 ? slice : Size.of(slice.width(), slice.height(), depth);
        Image image = input.decode(first.colours.format, size, pixels -> readSlices(pixels, depth));
        return new AnnotatedImage(
                image, first.colours.alpha, profile.length == 0 ? Optional.empty() : Optional.of(profile), List.of());
    }

    /** Returns the number of slices. Some files have one page, and append the other slices' samples to it. */
    private int depth() throws IOException {
        long slices = stack.slices(first);
        if (pages.size() > 1 || slices < 2) {
            return pages.size();
        }
        if (first.compression != TiffCompression.NONE || !first.hasPlainSamples()) {
            input.warn("it speaks of %,d slices, but lists only one, which is all that is read".formatted(slices));
            return 1;
        }
        input.requireBytes(first.offset(0), first.sampleBytes() * slices);
        return input.axis("number of slices", slices);
    }

    private void readSlices(PackedPixels volume, int depth) throws IOException {
        ParallelIo.forEach(depth, z -> {
            TiffPage page = z < pages.size() ? pages.get(z) : first;
            long shift = z < pages.size() ? 0 : z * (long) first.sampleBytes();
            if (page.hasPlainSamples()) {
                PackedPixels slice = volume.slice(z, depth);
                ParallelIo.forEach(page.blocks, block -> TiffBlock.read(input, page, block, shift, slice));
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
