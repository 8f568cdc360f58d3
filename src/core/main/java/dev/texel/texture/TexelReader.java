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
    private final Run runX;
    private final Run runY;
    private final Run runZ;

    /** Absent for pixels wider than a texel. */
    private final @Nullable View view;

    @Specialized
    private final boolean gathers;

    TexelReader(TexturePlan layout, BorderTexel border) {
        this.format = layout.format();
        this.readMode = format.component().isScaled() ? layout.sampler().readMode() : ReadMode.ELEMENT;
        this.shape = layout.shape();
        this.memory = layout.levels().getFirst();
        this.border = border;
        this.runX = Run.of(layout, 0, layout.width());
        this.runY = Run.of(layout, 1, layout.height());
        this.runZ = Run.of(layout, 2, layout.depth());
        this.view = layout.isWide() ? null : layout.exactView(border.bits());
        this.gathers = shape == Shape.PLAIN_2D
                && layout.backing() != Backing.POINTER
                && format.channels() == 1
                && format.pixelBytes() <= Integer.BYTES
                && !runX.repeats()
                && !runY.repeats();
    }

    RawTexel read(int x, int y, int z, int layer) {
        return raw(x, y, z, layer).widened();
    }

    Bits4 readBits(int x, int y, int z, int layer) {
        return raw(x, y, z, layer).bits();
    }

    private RawTexel raw(int x, int y, int z, int layer) {
        int column = runX.repeat(x);
        int row = shape.coordinates() > 1 ? runY.repeat(y) : 0;
        int slice = shape == Shape.PLAIN_3D ? runZ.repeat(z) : 0;
        if (format.pixelBytes() > TexturePlan.TEXEL_BYTES) {
            return load(column, shape == Shape.LAYERED_1D ? layer : row, shape == Shape.LAYERED_2D ? layer : slice);
        }
        return stored(Objects.requireNonNull(view).sample((float) column, (float) row, (float) slice, layer));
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
        return stored(new Int4(value, 0, 0, 0)).widened();
    }

    private RawTexel stored(Int4 values) {
        return new RawTexel(format, readMode, values, values);
    }

    private RawTexel load(int x, int y, int z) {
        memory.noteSampled();
        boolean outside = runX.isBorder(x) || runY.isBorder(y) || runZ.isBorder(z);
        int[] words = new int[8];
        for (int part = 0; part < words.length; part++) {
            int inside = memory.getInt(runX.clamp(x), runY.clamp(y), runZ.clamp(z), part);
            words[part] = outside ? (part < 4 ? border.low() : border.high()).get(part & 3) : inside;
        }
        return new RawTexel(
                format,
                readMode,
                new Int4(words[0], words[1], words[2], words[3]),
                new Int4(words[4], words[5], words[6], words[7]));
    }

    /** The indices of one axis. */
    private record Run(int size, SamplerFlag wraps, SamplerFlag mirrors, SamplerFlag bordered) {
        static Run of(TexturePlan layout, int axis, int size) {
            Address address = layout.address(axis);
            return new Run(
                    size,
                    new SamplerFlag(address == Address.WRAP, layout.isRebindable()),
                    new SamplerFlag(address == Address.MIRROR, layout.isRebindable()),
                    new SamplerFlag(address == Address.BORDER, layout.isRebindable()));
        }

        boolean repeats() {
            return wraps.isOn() || mirrors.isOn();
        }

        /** Applies wrap and mirror. Most indices are in range, and those need no division. */
        int repeat(int index) {
            if (!repeats() || clamp(index) == index) {
                return index;
            }
            int period = Math.max(wraps.isOn() ? size : 2 * size, 1); // the bound tells the compiler that it is not 0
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
