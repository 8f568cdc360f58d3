package dev.texel.device.reference;

/** What an index does to an element. Indices may share an element only if they all read it, or all add to it. */
public enum AccessKind {
    READ("reads"),
    WRITE("writes"),
    ADD("adds to");

    private final String verb;

    AccessKind(String verb) {
        this.verb = verb;
    }

    public String verb() {
        return verb;
    }
}
