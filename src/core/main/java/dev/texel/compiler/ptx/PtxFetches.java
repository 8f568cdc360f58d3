package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.vector;

import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.texture.unit.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints texture fetches, as the very instructions that CUDA's functions of the same names become. */
record PtxFetches(PtxBuilder code, PtxOperands operands, Program program) {
    private static final int WORDS = 4;
    private static final int LAYER = 3;
    private static final int LEVEL_OF_DETAIL = 4;
    private static final int CHANNEL = 2;

    /** Returns the registers of the four words. */
    List<String> fetch(Fetch fetch) {
        Program.TextureSlot slot = program.textures().get(fetch.texture().first());
        List<Value> arguments = fetch.arguments();
        String instruction = switch (fetch.kind()) {
            case SAMPLE, FETCH -> "tex";
            case SAMPLE_LOD -> "tex.level";
            case GATHER -> "tld4." + "rgba".charAt((int) ((Value.Constant) arguments.get(CHANNEL)).bits());
        };
        String types = (slot.floats() ? ".v4.f32" : ".v4.u32") + (fetch.kind() == Fetch.Kind.FETCH ? ".s32" : ".f32");
        String handle = new PtxChoices(code, operands).field(Type.LONG, fetch.texture(), operands.block()::texture);
        List<String> coordinates = coordinates(slot.shape(), arguments);
        if (slot.margin()) {
            coordinates.set(0, pastMargin(coordinates.getFirst(), fetch));
        }
        String source = "[" + handle + ", " + vector(coordinates) + "]";
        if (fetch.kind() == Fetch.Kind.SAMPLE_LOD) {
            source += ", " + operands.register(arguments.get(LEVEL_OF_DETAIL));
        }
        List<String> words =
                Stream.generate(() -> code.register(Type.INT)).limit(WORDS).toList();
        code.emit(instruction + geometry(slot.shape()) + types, vector(words), source);
        return words;
    }

    /** The unit rounds a coordinate down. So must the sum, or it could reach the next texel. */
    private String pastMargin(String x, Fetch fetch) {
        String margin = new PtxChoices(code, operands).field(Type.INT, fetch.texture(), operands.block()::margin);
        return fetch.kind() == Fetch.Kind.FETCH
                ? code.compute(Type.INT, "add.s32", x, margin)
                : code.compute(Type.FLOAT, "add.rm.f32", x, code.compute(Type.FLOAT, "cvt.rn.f32.s32", margin));
    }

    /** The layer comes first. A PTX vector cannot have three elements, so the third is then repeated. */
    private List<String> coordinates(Shape shape, List<Value> arguments) {
        List<String> coordinates = new ArrayList<>();
        if (shape.isLayered()) {
            coordinates.add(operands.register(arguments.get(LAYER)));
        }
        arguments.subList(0, shape.coordinates()).forEach(value -> coordinates.add(operands.register(value)));
        if (coordinates.size() == 3) {
            coordinates.add(coordinates.getLast());
        }
        return coordinates;
    }

    private static String geometry(Shape shape) {
        return switch (shape) {
            case LINEAR, PLAIN_1D -> ".1d";
            case PLAIN_2D -> ".2d";
            case PLAIN_3D -> ".3d";
            case LAYERED_1D -> ".a1d";
            case LAYERED_2D -> ".a2d";
            case CUBE -> ".cube";
            case LAYERED_CUBE -> ".acube";
        };
    }
}
