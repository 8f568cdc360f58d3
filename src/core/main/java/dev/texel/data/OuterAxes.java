package dev.texel.data;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The axes of a dataset that lie outside a plane, and the two ways to count along them. Frames are always counted in
 * the order of {@link Dimension}, so that operations need not care how a file is laid out. Planes are counted in the
 * dataset's own order.
 *
 * @param order the letters of the dimensions that are present, and Z for a volume, slowest first
 */
record OuterAxes(String order, Map<Dimension, Integer> lengths, Map<Dimension, List<String>> names) {
    static final OuterAxes NONE = new OuterAxes("", Map.of(), Map.of());

    /** The order of ImageJ's and OME-Zarr's users, in which an axis is placed until it is told otherwise. */
    private static final String USUAL_ORDER = "PITCZ";

    int length(Dimension dimension) {
        return lengths.getOrDefault(dimension, 1);
    }

    long frames() {
        return (long) lengths.values().stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    }

    /** Returns how far apart the numbers of two frames are that are neighbours along a dimension. */
    int stride(Dimension dimension) {
        int stride = 1;
        for (Dimension faster : Dimension.values()) {
            stride *= faster.compareTo(dimension) < 0 ? length(faster) : 1;
        }
        return stride;
    }

    int index(int frame, Dimension dimension) {
        return frame / stride(dimension) % length(dimension);
    }

    long plane(int frame, int z, int depth) {
        long plane = 0;
        for (int i = 0; i < order.length(); i++) {
            char letter = order.charAt(i);
            plane = letter == 'Z' ? plane * depth + z : plane * length(named(letter)) + index(frame, named(letter));
        }
        return plane;
    }

    OuterAxes withDepth(boolean present) {
        return new OuterAxes(present ? including('Z') : order.replace("Z", ""), lengths, names);
    }

    /** Names go with a change of length, since they no longer fit. */
    OuterAxes withLength(Dimension dimension, int length) {
        Map<Dimension, Integer> all = copy(lengths);
        all.put(dimension, length);
        OuterAxes changed = new OuterAxes(including(dimension.letter()), Map.copyOf(all), names);
        return length == length(dimension) ? changed : changed.withNames(dimension, List.of());
    }

    OuterAxes without(Dimension dimension) {
        Map<Dimension, Integer> rest = copy(lengths);
        rest.remove(dimension);
        return new OuterAxes(order.replace(String.valueOf(dimension.letter()), ""), Map.copyOf(rest), names)
                .withNames(dimension, List.of());
    }

    OuterAxes withNames(Dimension dimension, List<String> given) {
        Map<Dimension, List<String>> all = copy(names);
        all.compute(dimension, (_, _) -> given.isEmpty() ? null : List.copyOf(given));
        return new OuterAxes(order, lengths, Map.copyOf(all));
    }

    OuterAxes inOrder(String letters) {
        StringBuilder sorted = new StringBuilder();
        letters.chars().distinct().filter(letter -> order.indexOf(letter) >= 0).forEach(sorted::appendCodePoint);
        if (sorted.length() != order.length()) {
            throw new IllegalArgumentException("the order %s must name each of the axes %s".formatted(letters, order));
        }
        return new OuterAxes(sorted.toString(), lengths, names);
    }

    private String including(char letter) {
        if (order.indexOf(letter) >= 0) {
            return order;
        }
        int place = order.length();
        while (place > 0 && USUAL_ORDER.indexOf(order.charAt(place - 1)) > USUAL_ORDER.indexOf(letter)) {
            place--;
        }
        return order.substring(0, place) + letter + order.substring(place);
    }

    private static Dimension named(char letter) {
        for (Dimension dimension : Dimension.values()) {
            if (dimension.letter() == letter) {
                return dimension;
            }
        }
        throw new IllegalArgumentException("no dimension has the letter " + letter);
    }

    private static <V> Map<Dimension, V> copy(Map<Dimension, V> map) {
        Map<Dimension, V> copy = new EnumMap<>(Dimension.class);
        copy.putAll(map);
        return copy;
    }
}
