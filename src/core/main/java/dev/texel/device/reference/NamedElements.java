package dev.texel.device.reference;

/** Data that a kernel reaches through no {@code Memory}, as it does another runtime's arrays. */
public interface NamedElements {

    /** Returns what the user calls an element, such as "element 3 of the IntArray". */
    String nameOf(long element);
}
