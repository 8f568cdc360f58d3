package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;

/** Where a generated method keeps values. Each method writes code that moves one to or from the operand stack. */
public interface Cells {
    /** The first parameter of every generated method, which starts with {@link RoutineArguments#numbers}. */
    int NUMBERS = 1;

    /** The second: {@link RoutineArguments#segments}. */
    int SEGMENTS = 2;

    /** The third: {@link RoutineArguments#localArrays}. */
    int LOCAL_ARRAYS = 3;

    void push(Value value);

    void push(Variable variable);

    void pop(Value.Temp temp);

    void pop(Variable variable);

    /** Pushes the array, of ints or longs, that has a cell of private memory, and the cell's position in it. */
    void pushPrivate(Location at);
}
