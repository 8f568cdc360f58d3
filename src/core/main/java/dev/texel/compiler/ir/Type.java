package dev.texel.compiler.ir;

/** The type of a {@link Value}. Java's narrow integers and booleans are ints, as in bytecode. */
public enum Type {
    /** The result of a comparison. */
    BOOL,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    /** The four words of a {@link Expression.Fetch}, which only {@link Expression.Word} can use. */
    TEXEL;

    /** Returns the type in which bytecode computes with a primitive. */
    public static Type of(Class<?> primitive) {
        if (primitive == float.class) {
            return FLOAT;
        }
        return primitive == double.class ? DOUBLE : primitive == long.class ? LONG : INT;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isWide() {
        return this == LONG || this == DOUBLE;
    }

    /** Returns the width of a number of this type. */
    public int bits() {
        return isWide() ? Long.SIZE : Integer.SIZE;
    }
}
