package dev.texel.compiler.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Recovers nested control flow from jumps, after Norman Ramsey's "Beyond Relooper" (2022). A block with one way in is
 * compiled where it is jumped to. Any other follows the code of its immediate dominator, and one that leaves a loop
 * follows that whole loop, so that the loop can be unrolled without it.
 */
final class Structurizer {
    private final Map<BasicBlock, Node> nodes = new HashMap<>();

    /** In reverse postorder, in which only the edges that close loops point backwards. */
    private final List<Node> order = new ArrayList<>();

    private static final class Node {
        private final BasicBlock block;
        private final List<Node> predecessors = new ArrayList<>();
        private Node dominator = this;
        private int rank;

        Node(BasicBlock block) {
            this.block = block;
        }
    }

    private Structurizer() {}

    static void structure(BasicBlock entry) {
        Structurizer structurizer = new Structurizer();
        structurizer.visit(entry);
        for (int rank = 0; rank < structurizer.order.size(); rank++) {
            structurizer.order.get(rank).rank = rank;
        }
        structurizer.order.forEach(Structurizer::findLoop);
        structurizer.order.stream().skip(1).forEach(Structurizer::placeAfterDominator);
        for (Node node :
                structurizer.order.subList(1, structurizer.order.size()).reversed()) {
            node.dominator.block.dominated += node.block.dominated;
        }
    }

    private Node visit(BasicBlock block) {
        if (nodes.containsKey(block)) {
            return Objects.requireNonNull(nodes.get(block));
        }
        Node node = new Node(block);
        nodes.put(block, node);
        for (BasicBlock next : block.successors.reversed().stream().distinct().toList()) {
            if (next.certainThrow == null) {
                visit(next).predecessors.add(node);
            }
        }
        order.addFirst(node);
        return node;
    }

    private static void findLoop(Node header) {
        Deque<Node> work = new ArrayDeque<>();
        header.predecessors.stream().filter(from -> from.rank >= header.rank).forEach(work::add);
        if (!work.isEmpty()) {
            header.block.loop.add(header.block);
        }
        while (!work.isEmpty()) {
            Node node = work.pop();
            if (node.rank < header.rank) {
                throw new LinkageError("a loop has two entries, which no Java compiler makes");
            }
            if (header.block.loop.add(node.block)) {
                work.addAll(node.predecessors);
            }
        }
    }

    /** Finds a block's immediate dominator, and lists the block as a follower of that or of a loop that it leaves. */
    private static void placeAfterDominator(Node node) {
        List<Node> forwardEdges =
                node.predecessors.stream().filter(from -> from.rank < node.rank).toList();
        node.dominator =
                forwardEdges.stream().reduce(Structurizer::commonDominator).orElseThrow();
        List<BasicBlock> followers = forwardEdges.size() > 1 ? node.dominator.block.followers : new ArrayList<>();
        for (Node above = node.dominator; ; above = above.dominator) {
            if (above.block.loop.contains(node.dominator.block) && !above.block.loop.contains(node.block)) {
                followers = above.block.loopFollowers;
            }
            if (above.rank == 0) {
                break;
            }
        }
        followers.add(node.block);
    }

    private static Node commonDominator(Node first, Node second) {
        Node a = first;
        Node b = second;
        while (a.rank != b.rank) {
            if (a.rank > b.rank) {
                a = a.dominator;
            } else {
                b = b.dominator;
            }
        }
        return a;
    }
}
