package dev.texel.compiler.ir;

import dev.texel.texture.unit.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled kernel: a body that runs once at each index. It holds no name that a user chose, outside its sites.
 *
 * @param dimensions how many axes the body may use; the others are 1 long
 * @param indexType that of axis 0; the other axes are ints
 * @param arguments the type of each {@link Value.Argument}
 * @param group null if each index is alone
 */
public record Program(
        int dimensions,
        Type indexType,
        List<Type> arguments,
        List<MemorySlot> memories,
        List<TextureSlot> textures,
        List<Site> sites,
        @Nullable WorkGroup group,
        PrivateCells privateCells,
        List<Statement> body) {

    /**
     * Memory that the body accesses. Two slots may be given the same memory.
     *
     * @param constant whether nothing writes it during a launch, through this slot or another
     */
    public record MemorySlot(int elementBytes, boolean read, boolean written, boolean constant) {}

    /**
     * A texture that the body reads through the hardware.
     *
     * @param floats whether its words are the bits of floats
     * @param margin whether the device adds a number of its own to each x, as {@code View.hasMargin} allows
     */
    public record TextureSlot(Shape shape, boolean floats, boolean margin) {}

    /** Makes a program in which each index is alone, and has no private memory. */
    public Program(
            int dimensions,
            Type indexType,
            List<Type> arguments,
            List<MemorySlot> memories,
            List<TextureSlot> textures,
            List<Site> sites,
            List<Statement> body) {
        this(dimensions, indexType, arguments, memories, textures, sites, null, PrivateCells.NONE, body);
    }

    public Program withBody(List<Statement> newBody) {
        return new Program(dimensions, indexType, arguments, memories, textures, sites, group, privateCells, newBody);
    }

    public Program inGroups(WorkGroup newGroup, List<Statement> newBody) {
        return new Program(
                dimensions, indexType, arguments, memories, textures, sites, newGroup, privateCells, newBody);
    }

    public Value.Index index(int axis) {
        return new Value.Index(axis == 0 ? indexType : Type.INT, axis);
    }

    /** Tells whether nothing writes, during a launch, the memory that a location is in. */
    public boolean isConstant(Location at) {
        return at.hasSlot()
                && at.memory().slots().stream()
                        .allMatch(slot -> memories.get(slot).constant());
    }

    /** Returns the size of the elements that a location's x counts. */
    public int elementBytes(Location at) {
        return at.hasSlot() ? memories.get(at.memory().first()).elementBytes() : at.bytes();
    }

    /** Tells whether a run can fail. */
    public boolean canFail() {
        return Statement.all(body)
                .anyMatch(statement -> statement instanceof Statement.Fail
                        || statement instanceof Statement.Poll
                        || (statement instanceof Statement.Barrier && !statement.equals(Statement.Barrier.FOR_ALL))
                        || (statement instanceof Statement.Let let
                                && let.temp().expression() instanceof Expression.Check));
    }

    /** Returns a listing for people to read. */
    @Override
    public String toString() {
        return Listing.of(body);
    }
}
