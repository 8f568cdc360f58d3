package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The floating minima and maxima that feed one another, as in a median or a sort, where there are so many for each input
 * and output that {@link IntegerNetworks} gains. A clamp, or the maximum of a window, is no such network.
 */
final class MinMaxNetworks {
    /** The instructions that a node saves, and those that an input and an output cost. */
    private static final long SAVED = 4;

    private static final int CONVERSION = 6;

    /** The inputs in the order of their numbers, and the number of each. */
    private final List<Value> inputs = new ArrayList<>();

    private final Map<Value, Integer> numbers = new HashMap<>();

    /** For each node, the numbers of the inputs on which it depends. */
    private final Map<Value, BitSet> nodes = new HashMap<>();

    private final Set<Value> outputs = new HashSet<>();

    /** For each node, those that it uses and that use it. */
    private final Map<Value, List<Value>> neighbours = new LinkedHashMap<>();

    MinMaxNetworks(List<Statement> body) {
        Statement.visit(body, statement -> {
            if (statement instanceof Statement.Let(var temp)
                    && temp.type().isFloating()
                    && temp.expression() instanceof Expression.Apply e
                    && (e.op() == Op.MIN || e.op() == Op.MAX)) {
                add(temp, e.operands());
            } else {
                statement.operands().stream().filter(this::contains).forEach(outputs::add);
            }
        });
        while (!neighbours.isEmpty()) {
            List<Value> network = takeNetwork(neighbours.keySet().iterator().next());
            if (SAVED * network.size() <= cost(network)) {
                network.forEach(nodes::remove);
            }
        }
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    boolean contains(Value value) {
        return nodes.containsKey(value);
    }

    /** Tells whether anything but a minimum or a maximum uses a node. */
    boolean isOutput(Value node) {
        return outputs.contains(node);
    }

    /** Returns the inputs on which a node depends, in one order for all nodes, so that outputs can share their work. */
    List<Value> inputsOf(Value node) {
        return numbersOf(node).stream().mapToObj(inputs::get).toList();
    }

    private BitSet numbersOf(Value node) {
        return Objects.requireNonNull(nodes.get(node));
    }

    private void add(Value node, List<Value> operands) {
        BitSet reached = new BitSet();
        List<Value> used = new ArrayList<>();
        for (Value operand : operands) {
            if (contains(operand)) {
                reached.or(numbersOf(operand));
                used.add(operand);
                Objects.requireNonNull(neighbours.get(operand)).add(node);
            } else {
                if (numbers.putIfAbsent(operand, inputs.size()) == null) {
                    inputs.add(operand);
                }
                reached.set(Objects.requireNonNull(numbers.get(operand)));
            }
        }
        nodes.put(node, reached);
        neighbours.put(node, used);
    }

    /** Returns the nodes that are connected with one, and takes them out of {@link #neighbours}. */
    private List<Value> takeNetwork(Value first) {
        List<Value> network = new ArrayList<>();
        List<Value> pending = new ArrayList<>(List.of(first));
        while (!pending.isEmpty()) {
            Value node = pending.removeLast();
            List<Value> next = neighbours.remove(node);
            if (next != null) {
                network.add(node);
                pending.addAll(next);
            }
        }
        return network;
    }

    /** Each different set of inputs that an output has is searched for a NaN. */
    private long cost(List<Value> network) {
        List<BitSet> ofOutputs =
                network.stream().filter(this::isOutput).map(this::numbersOf).toList();
        BitSet all = new BitSet();
        ofOutputs.forEach(all::or);
        return (long) CONVERSION * (all.cardinality() + ofOutputs.size())
                + ofOutputs.stream().distinct().mapToLong(BitSet::cardinality).sum();
    }
}
