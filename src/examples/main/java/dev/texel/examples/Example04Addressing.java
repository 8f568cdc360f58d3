package dev.texel.examples;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * What a sampler makes of a coordinate. A point filter floors it, so 0.999 is still in texel 0. A linear filter blends
 * the texels whose centres surround it. Past an edge, the address mode decides.
 */
final class Example04Addressing {
    static final List<Place> PLACES =
            List.of(new Place(0.1f, 1), new Place(1.4f, 2), new Place(0.999f, 2), new Place(1, 3.5f));

    /** A quarter of the width past the right edge, in the middle row. */
    static final List<Place> OUTSIDE = List.of(new Place(1.25f, 0.5f));

    static final Sampler NORMALIZED = Sampler.point().withCoordinates(Coordinates.NORMALIZED);

    record Place(float x, float y) {}

    private Example04Addressing() {}

    static void main() {
        Image matrix = matrix();
        Show.numbers("The matrix:", matrix);
        try (Device device = Device.best()) {
            print(device, "point, clamp", Texture2D.of(matrix, Sampler.point()), PLACES);
            print(device, "linear, clamp", Texture2D.of(matrix, Sampler.linear()), PLACES);
            print(device, "normalized, clamp", Texture2D.of(matrix, NORMALIZED), OUTSIDE);
            print(device, "normalized, wrap", Texture2D.of(matrix, NORMALIZED.withAddress(Address.WRAP)), OUTSIDE);
        }
    }

    /** Returns three rows of four columns. Each value's digits are its row and its column. */
    static Image matrix() {
        float[] values = {0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23};
        return Image.copyOf(Format.FLOAT, Size.of(4, 3), MemorySegment.ofArray(values));
    }

    static Task read(Texture2D texture, List<Place> places, Floats values) {
        return Task.fill(
                values, i -> texture.sample(places.get(i).x(), places.get(i).y()));
    }

    private static void print(Device device, String title, Texture2D texture, List<Place> places) {
        Floats values = Floats.allocate(places.size());
        device.run(read(texture, places, values));
        for (int i = 0; i < places.size(); i++) {
            Place place = places.get(i);
            IO.println(title + " at (" + place.x() + ", " + place.y() + "): " + values.get(i));
        }
    }
}
