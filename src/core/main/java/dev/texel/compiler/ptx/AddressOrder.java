package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Which coordinate is added last to the address of an element. The accesses that differ in it alone share the rest. */
enum AddressOrder {
    X_LAST,
    Y_LAST,
    Z_LAST;

    /** A pitch takes more instructions than the size of an element, so x is last unless it has far fewer values. */
    private static final int FAR_MORE = 4;

    /** Returns the order for each memory that a program accesses. */
    static Map<Pick, AddressOrder> of(Program program) {
        Map<Pick, List<Location>> accesses = new HashMap<>();
        Statement.visit(
                program.body(),
                statement -> statement
                        .accessed()
                        .filter(Location::hasSlot)
                        .ifPresent(at -> accesses.computeIfAbsent(at.memory(), _ -> new ArrayList<>())
                                .add(at)));
        Map<Pick, AddressOrder> orders = new HashMap<>();
        accesses.forEach((memory, places) -> orders.put(memory, of(places)));
        return orders;
    }

    private static AddressOrder of(List<Location> places) {
        long rows = distinct(places, Location::y);
        long slices = distinct(places, Location::z);
        if (Math.max(rows, slices) < FAR_MORE * distinct(places, Location::x)) {
            return X_LAST;
        }
        return rows >= slices ? Y_LAST : Z_LAST;
    }

    private static long distinct(List<Location> places, Function<Location, ?> coordinate) {
        return places.stream().map(coordinate).distinct().count();
    }
}
