package dev.texel.device.reference;

/** What an index does to an element. Indices may share an element only if they all read it, or all add to it. */
public enum AccessKind {
    READ("reads"),
    WRITE("writes"),
    ADD("adds to"),
    /** What one index has done in two accesses. */
    ADD_AND_READ("adds to and reads");

    private final String verb;

    AccessKind(String verb) {
        this.verb = verb;
    }

    /** Tells whether several indices may do this to one element. */
    public boolean isShareable() {
        return this == READ || this == ADD;
    }

    /** Returns what an index has done to an element once it has done both. */
    public AccessKind and(AccessKind other) {
        return this == other ? this : this == WRITE || other == WRITE ? WRITE : ADD_AND_READ;
    }

    public String verb() {
        return verb;
    }
}
