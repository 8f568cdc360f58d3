package dev.texel.texture;

import dev.texel.data.Bits4;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.SamplerFlag;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a texture's finest level by integer coordinates: addressed, and with every bit as it is stored. */
final class TexelReader {
    private final Format format;
    private final ReadMode readMode;
    private final Shape shape;
    private final Memory memory;
    private final BorderTexel border;
    private final AxisIndices axisX;
    private final AxisIndices axisY;
    private final AxisIndices axisZ;

    /** Absent for pixels wider than a texel. */
    private final @Nullable View view;

    @Specialized
    private final boolean gathers;

    TexelReader(TexturePlan plan, BorderTexel border) {
        this.format = plan.format();
        this.readMode = format.component().isScaled() ? plan.sampler().readMode() : ReadMode.ELEMENT;
        this.shape = plan.shape();
        this.memory = plan.levels().getFirst();
        this.border = border;
        this.axisX = AxisIndices.of(plan, 0, plan.width());
        this.axisY = AxisIndices.of(plan, 1, plan.height());
        this.axisZ = AxisIndices.of(plan, 2, plan.depth());
        this.view = plan.isWide() ? null : plan.exactView(border.bits());
        this.gathers = shape == Shape.PLAIN_2D
                && plan.backing() != Backing.POINTER
                && format.channels() == 1
                && format.pixelBytes() <= Integer.BYTES
                && !axisX.repeats()
                && !axisY.repeats();
    }

    RawTexel read(int x, int y, int z, int layer) {
        return readRaw(x, y, z, layer).widened();
    }

    Bits4 readBits(int x, int y, int z, int layer) {
        return readRaw(x, y, z, layer).bits();
    }

    private RawTexel readRaw(int x, int y, int z, int layer) {
        int column = axisX.repeat(x);
        int row = shape.coordinates() > 1 ? axisY.repeat(y) : 0;
        int slice = shape == Shape.PLAIN_3D ? axisZ.repeat(z) : 0;
        if (format.pixelBytes() > TexturePlan.TEXEL_BYTES) {
            return load(column, shape == Shape.LAYERED_1D ? layer : row, shape == Shape.LAYERED_2D ? layer : slice);
        }
        return rawTexel(Objects.requireNonNull(view).sample((float) column, (float) row, (float) slice, layer));
    }

    /** Reads the texels (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1), with one fetch where a gather serves. */
    RawTexel[] readQuad(int x, int y, int z, int layer) {
        if (!gathers) {
            return new RawTexel[] {
                read(x, y, z, layer), read(x + 1, y, z, layer), read(x, y + 1, z, layer), read(x + 1, y + 1, z, layer)
            };
        }
        Int4 quad = Objects.requireNonNull(view).gather((float) (x + 1), (float) (y + 1), 0);
        return new RawTexel[] {single(quad.w()), single(quad.z()), single(quad.x()), single(quad.y())};
    }

    private RawTexel single(int value) {
        return rawTexel(new Int4(value, 0, 0, 0)).widened();
    }

    private RawTexel rawTexel(Int4 values) {
        return new RawTexel(format, readMode, values, values);
    }

    private RawTexel load(int x, int y, int z) {
        memory.noteSampled();
        boolean outside = axisX.isBorder(x) || axisY.isBorder(y) || axisZ.isBorder(z);
        int[] words = new int[8];
        for (int part = 0; part < words.length; part++) {
            int inside = memory.getInt(axisX.clamp(x), axisY.clamp(y), axisZ.clamp(z), part);
            words[part] = outside ? (part < 4 ? border.low() : border.high()).get(part & 3) : inside;
        }
        return new RawTexel(
                format,
                readMode,
                new Int4(words[0], words[1], words[2], words[3]),
                new Int4(words[4], words[5], words[6], words[7]));
    }

    /** The address mode of one axis, applied to integer indices. */
    private record AxisIndices(int size, SamplerFlag wraps, SamplerFlag mirrors, SamplerFlag bordered) {
        static AxisIndices of(TexturePlan plan, int axis, int size) {
            Address address = plan.address(axis);
            return new AxisIndices(
                    size,
                    new SamplerFlag(address == Address.WRAP, plan.isRebindable()),
                    new SamplerFlag(address == Address.MIRROR, plan.isRebindable()),
                    new SamplerFlag(address == Address.BORDER, plan.isRebindable()));
        }

        boolean repeats() {
            return wraps.isOn() || mirrors.isOn();
        }

        /** Applies wrap and mirror. Most indices are in range, and those need no division. */
        int repeat(int index) {
            if (!repeats() || clamp(index) == index) {
                return index;
            }
            int period = Math.max(wraps.isOn() ? size : 2 * size, 1); // the max spares a check for division by 0
            int within = Math.floorMod(index, period);
            return Math.min(within, 2 * size - 1 - within);
        }

        int clamp(int index) {
            return Math.min(Math.max(index, 0), size - 1);
        }

        boolean isBorder(int index) {
            return bordered.isOn() && clamp(index) != index;
        }
    }
}
