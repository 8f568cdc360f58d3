package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Statement.Store;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.stream.IntStream;

/** Joins the stores with which a body ends, within an element and across the neighbours in a row of a tile. */
final class WideStores {
    private static final int WIDEST = 16;

    private WideStores() {}

    /**
     * Returns the position in the body from which stores can be put off, since nothing after them sees their effect.
     */
    static int tailOf(Program program) {
        int tail = program.body().size();
        while (tail > 0 && letsStoresPass(program, program.body().get(tail - 1))) {
            tail--;
        }
        return tail;
    }

    private static boolean letsStoresPass(Program program, Statement statement) {
        return statement instanceof Store
                || Statement.all(List.of(statement)).allMatch(part -> switch (part) {
                    case Statement.Let(var temp)
                    when temp.expression() instanceof Expression.Load(var at) -> program.isConstant(at);
                    case Store _, Statement.AtomicAdd _, Statement.Barrier _ -> false;
                    default -> true;
                });
    }

    /** Emits the stores that were put off for each index of a row, which are copies of those in the body's tail. */
    static void emit(Program program, int tail, List<List<Store>> row, Builder code) {
        List<Store> originals = program.body().stream()
                .skip(tail)
                .filter(Store.class::isInstance)
                .map(Store.class::cast)
                .toList();
        for (int next = 0; next < originals.size(); ) {
            int first = next;
            int parts = partsOfElement(program, originals.subList(first, originals.size()));
            next += Math.max(parts, 1);
            if (parts == 0) {
                row.forEach(stores -> code.add(stores.get(first)));
            } else if (isOwnElement(program, originals.get(first).location())) {
                join(
                        row.stream()
                                .flatMap(stores -> stores.subList(first, first + parts).stream())
                                .toList(),
                        code);
            } else {
                row.forEach(stores -> join(stores.subList(first, first + parts), code));
            }
        }
    }

    /** Returns how many of the first stores fill one element, in order, or 0 if they do not. */
    private static int partsOfElement(Program program, List<Store> stores) {
        Location at = stores.getFirst().location();
        int parts = program.elementBytes(at) / at.bytes();
        boolean fills = parts <= stores.size()
                && IntStream.range(0, parts)
                        .allMatch(part -> stores.get(part).values().size() == 1
                                && stores.get(part)
                                        .location()
                                        .equals(new Location(
                                                at.memory(), at.x(), at.y(), at.z(), Value.of(part), at.bytes())));
        return fills ? parts : 0;
    }

    /** Tells whether neighbouring indices of a row store neighbouring elements, from a multiple of the row's length. */
    private static boolean isOwnElement(Program program, Location at) {
        return at.memory().isFixed()
                && at.x().equals(program.index(0))
                && isSameAlongRow(at.y())
                && isSameAlongRow(at.z());
    }

    private static boolean isSameAlongRow(Value value) {
        return value instanceof Value.Index index ? index.axis() > 0 : !(value instanceof Value.Temp);
    }

    private static void join(List<Store> adjacent, Builder code) {
        int each = WIDEST / adjacent.getFirst().location().bytes();
        for (int first = 0; first < adjacent.size(); first += each) {
            List<Store> some = adjacent.subList(first, Math.min(first + each, adjacent.size()));
            code.add(new Store(
                    some.getFirst().location(),
                    some.stream().map(store -> store.values().getFirst()).toList()));
        }
    }
}
