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
