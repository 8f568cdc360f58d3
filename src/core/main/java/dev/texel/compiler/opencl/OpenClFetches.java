package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.opencl.KernelParameter.Kind;
import dev.texel.texture.unit.Shape;
import java.util.ArrayList;
import java.util.List;

/** The code for reads through images and samplers. Integer textures must be images of unsigned channels. */
final class OpenClFetches {
    /** The centre of an image's only row, in pixels and as a fraction alike. */
    private static final String ONLY_ROW = "0.5f";

    private final Program program;
    private final Dialect dialect;
    private final OpenClOperands operands;
    private final Prelude prelude;

    OpenClFetches(Program program, Dialect dialect, OpenClOperands operands, Prelude prelude) {
        this.program = program;
        this.dialect = dialect;
        this.operands = operands;
        this.prelude = prelude;
    }

    /** Returns the lines that declare a variable and fetch into it. */
    List<String> print(String name, Fetch fetch) {
        if (fetch.kind() != Fetch.Kind.SAMPLE) {
            throw new IllegalArgumentException("OpenCL has no " + fetch.kind() + ": compile the model instead");
        }
        List<Integer> slots = fetch.texture().slots();
        if (slots.size() == 1) {
            return List.of("const int4 " + name + " = " + read(slots.getFirst(), fetch) + ";");
        }
        // OpenCL C allows no array of images, and no ?: between them, so this takes a switch.
        List<String> lines = new ArrayList<>();
        lines.add("int4 " + name + ";");
        lines.add("switch (" + operands.of(fetch.texture().index()) + ") {");
        for (int i = 0; i < slots.size(); i++) {
            String label = i < slots.size() - 1 ? "case " + i : "default";
            lines.add("    " + label + ": " + name + " = " + read(slots.get(i), fetch) + "; break;");
        }
        lines.add("}");
        return lines;
    }

    private String read(int slot, Fetch fetch) {
        Pick texture = Pick.of(slot);
        String texel = "as_int4(%s(%s, %s, %s))"
                .formatted(
                        program.textures().get(slot).floats() ? "read_imagef" : "read_imageui",
                        operands.of(Kind.IMAGE, texture),
                        operands.of(Kind.SAMPLER, texture),
                        position(texture, fetch));
        return prelude.call(PreludeFunction.MASK_CHANNELS, texel, operands.of(Kind.CHANNELS, texture));
    }

    private String position(Pick texture, Fetch fetch) {
        Shape shape = program.textures().get(texture.first()).shape();
        String plane = coordinate(texture, fetch, 0) + ", "
                + (shape.coordinates() > 1 ? coordinate(texture, fetch, 1) : ONLY_ROW);
        return switch (ImageType.of(shape)) {
            case PLANE -> "(float2) (" + plane + ")";
            case VOLUME -> "(float4) (" + plane + ", " + coordinate(texture, fetch, 2) + ", 0.0f)";
            case LAYERS ->
                "(float4) (%s, (float) min((uint) %s, (uint) %s), 0.0f)"
                        .formatted(plane, operands.of(fetch.arguments().get(3)), operands.of(Kind.LAST_LAYER, texture));
        };
    }

    private String coordinate(Pick texture, Fetch fetch, int axis) {
        String given = operands.of(fetch.arguments().get(axis));
        return dialect.anyCoordinate()
                ? given
                : prelude.call(PreludeFunction.SAFE_COORDINATE, given, operands.of(Kind.REACH, texture));
    }
}
