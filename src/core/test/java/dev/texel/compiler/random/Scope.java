package dev.texel.compiler.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the code at some place may use.
 *
 * @param jumps the statements that may end a branch there, as rules
 */
record Scope(List<Local> locals, List<String> jumps) {
    static final Scope EMPTY = new Scope(List.of(), List.of());

    record Local(Sort sort, String name, boolean assignable) {
        String declaration() {
            return sort.type + " " + name;
        }
    }

    Scope with(Local local) {
        return new Scope(Stream.concat(locals.stream(), Stream.of(local)).toList(), jumps);
    }

    Scope withJumps(String... more) {
        return new Scope(locals, Stream.concat(jumps.stream(), Stream.of(more)).toList());
    }

    Scope withoutJumps() {
        return new Scope(locals, List.of());
    }

    /** Returns what a lambda here can capture. */
    Scope captured() {
        return new Scope(locals.stream().filter(local -> !local.assignable()).toList(), List.of());
    }

    List<String> names(Sort sort) {
        return locals.stream()
                .filter(local -> local.sort() == sort)
                .map(Local::name)
                .toList();
    }

    List<String> assignableNames(Sort sort) {
        return locals.stream()
                .filter(local -> local.sort() == sort && local.assignable())
                .map(Local::name)
                .toList();
    }
}
