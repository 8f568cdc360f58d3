package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.kernel.Task;
import dev.texel.ops.Resampling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A light-sheet microscope moves its sample sideways between slices, so its stack is sheared. One warp undoes that,
 * keeps the 16-bit counts, and works in chunks if the stack is too large for the device.
 *
 * <p>The arguments are {@code IN.tif OUT.tif SHIFT}, the shift in pixels for each slice. With none, it makes up a
 * stack.
 */
final class Example09Deskew {
    private Example09Deskew() {}

    static void main(String... args) throws IOException {
        try (Device device = Device.best()) {
            switch (args.length) {
                case 0 -> demonstrate(device);
                case 3 -> deskew(device, Path.of(args[0]), Path.of(args[1]), Double.parseDouble(args[2]));
                default -> throw new IllegalArgumentException("give IN.tif OUT.tif SHIFT, or nothing");
            }
        }
    }

    static void deskew(Device device, Path in, Path out, double shift) throws IOException {
        try (Picture stack = Images.readPicture(in);
                Image upright = shear(stack.image(), shift).run(device)) {
            Images.write(stack.withImage(upright), out);
        }
    }

    /** Moves slice z to the right by z * shift. A 16-bit count is finer than the hardware's weights, hence PRECISE. */
    static Warp shear(Image stack, double shift) {
        Transform shear = Transform.affine(1, 0, shift, 0, 0, 1, 0, 0, 0, 0, 1, 0);
        return Warp.transform(stack, shear).withFilter(Resampling.PRECISE).expanded();
    }

    private static void demonstrate(Device device) {
        Image stack = Image.of(Format.GREY16, 48, 4, 24);
        device.run(Task.fill(stack, (x, y, z) -> Math.abs(x + 1.5f * z - 42) < 4 ? 1 : 0.2f));
        Show.picture("A rod as it was recorded, from the side:", sideView(device, stack));
        Show.picture("Deskewed:", sideView(device, shear(stack, 1.5).run(device)));
    }

    private static Image sideView(Device device, Image stack) {
        Image side = Image.of(stack.format(), stack.width(), stack.depth());
        device.run(Task.fill(side, (x, z) -> stack.get(x, 0, z)));
        return side;
    }
}
