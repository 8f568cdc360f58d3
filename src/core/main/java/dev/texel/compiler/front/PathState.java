package dev.texel.compiler.front;

import java.util.List;

/** What one path carries to a place where paths meet: a frame's slots, or a result, and the heap. */
record PathState(List<Symbol> slots, VirtualHeap heap) {}
