package dev.texel.kernel.launch;

import dev.texel.data.memory.Specialized;

/** The indices at which a {@link Body} runs. */
public sealed interface Space {
    /** Up to three axes of ints. Those past {@code dimensions} are 1 long, and any may be empty. */
    record Grid(int dimensions, int width, int height, int depth) implements Space {}

    /**
     * Three axes of ints, any of which may be empty, cut into equal work-groups. The body is given the global indices,
     * and only here may it call {@link GroupIntrinsics}. Every device runs groups of exactly this shape.
     */
    record Groups(
            int width,
            int height,
            int depth,
            @Specialized int groupWidth,
            @Specialized int groupHeight,
            @Specialized int groupDepth)
            implements Space {
        /** The most items in a group, and the most along z. Both are CUDA's limits. */
        private static final int MOST_ITEMS = 1024;

        private static final int MOST_ALONG_Z = 64;

        public Groups {
            if (Math.min(groupWidth, Math.min(groupHeight, groupDepth)) < 1
                    || (double) groupWidth * groupHeight * groupDepth > MOST_ITEMS
                    || groupDepth > MOST_ALONG_Z) {
                throw new IllegalArgumentException(
                        "a work-group has 1 to %,d items, and at most %d along z, so it cannot be %d x %d x %d"
                                .formatted(MOST_ITEMS, MOST_ALONG_Z, groupWidth, groupHeight, groupDepth));
            }
            requireWholeGroups("x", width, groupWidth);
            requireWholeGroups("y", height, groupHeight);
            requireWholeGroups("z", depth, groupDepth);
        }

        private static void requireWholeGroups(String axis, int indices, int group) {
            if (indices < 0) {
                throw new IllegalArgumentException("a task's number of indices cannot be negative: " + indices);
            }
            if (indices % group != 0) {
                throw new IllegalArgumentException(("%d indices along %s are not a whole number of work-groups of %d: "
                                + "ask for %d, and have the extra items skip all but the barriers")
                        .formatted(indices, axis, group, Math.ceilDiv(indices, group) * (long) group));
            }
        }

        /** Returns the indices of one group's items, counted from its corner. */
        public Grid items() {
            return new Grid(3, groupWidth, groupHeight, groupDepth);
        }

        /** Returns the indices of the groups. */
        public Grid groups() {
            return new Grid(3, width / groupWidth, height / groupHeight, depth / groupDepth);
        }
    }

    /** One axis of longs. */
    record Range(long count) implements Space {}

    /** The body runs once on the JVM. A compiler takes the indices from the parallel loops in it. */
    record Loops() implements Space {}

    /** Returns the number of calls to the body along an axis. */
    default long extent(int axis) {
        return switch (this) {
            case Grid grid -> axis == 0 ? grid.width() : axis == 1 ? grid.height() : grid.depth();
            case Groups all -> axis == 0 ? all.width() : axis == 1 ? all.height() : all.depth();
            case Range range -> axis == 0 ? range.count() : 1;
            case Loops _ -> 1;
        };
    }

    /** Returns the number of calls to the body. */
    default long count() {
        return Math.multiplyExact(extent(0), extent(1) * extent(2));
    }
}
