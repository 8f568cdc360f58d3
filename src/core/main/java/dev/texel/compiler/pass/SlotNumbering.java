package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Renumbers from 0 the arguments, memories and textures that a body uses, and notes how it uses each memory. */
public final class SlotNumbering extends Rewriter {
    private final List<Value.Argument> arguments = new ArrayList<>();
    private final List<Integer> memories = new ArrayList<>();
    private final List<Integer> textures = new ArrayList<>();
    private final BitSet read = new BitSet();
    private final BitSet written = new BitSet();

    /** Returns the old argument for each new slot. */
    public List<Value.Argument> arguments() {
        return arguments;
    }

    /** Returns the old slot for each new one. */
    public List<Integer> memories() {
        return memories;
    }

    /** Returns the old slot for each new one. */
    public List<Integer> textures() {
        return textures;
    }

    public boolean isRead(int oldSlot) {
        return read.get(oldSlot);
    }

    public boolean isWritten(int oldSlot) {
        return written.get(oldSlot);
    }

    @Override
    protected Value input(Value value) {
        return value instanceof Value.Argument old ? new Value.Argument(old.type(), slot(old, arguments)) : value;
    }

    @Override
    protected Location place(Location at) {
        return !at.hasSlot()
                ? at
                : new Location(renumbered(at.memory(), memories), at.x(), at.y(), at.z(), at.part(), at.bytes());
    }

    @Override
    protected Value let(Expression expression) {
        if (expression instanceof Expression.Load(var at)) {
            note(at, read);
        }
        return super.let(
                expression instanceof Expression.Fetch(var kind, var texture, var operands)
                        ? new Expression.Fetch(kind, renumbered(texture, textures), operands)
                        : expression);
    }

    @Override
    protected boolean copy(Statement statement) {
        switch (statement) {
            case Statement.Store store -> note(store.location(), written);
            case Statement.AtomicAdd add -> {
                note(add.location(), written);
                note(add.location(), read);
            }
            default -> {}
        }
        return super.copy(statement);
    }

    private static void note(Location at, BitSet use) {
        if (at.hasSlot()) {
            at.memory().slots().forEach(use::set);
        }
    }

    private static Pick renumbered(Pick pick, List<Integer> known) {
        return new Pick(pick.slots().stream().map(old -> slot(old, known)).toList(), pick.index());
    }

    private static <T> int slot(T old, List<T> known) {
        if (!known.contains(old)) {
            known.add(old);
        }
        return known.indexOf(old);
    }
}
