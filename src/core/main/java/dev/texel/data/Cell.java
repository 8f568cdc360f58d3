package dev.texel.data;

import dev.texel.data.memory.Memory;

/** One element of an image or buffer, known to be in range, with the conversions to and from Java's values. */
record Cell(Memory memory, Format format, long x, int y, int z) {
    float getFloat(int channel) {
        return Channels.toFloat(format.component(), load(channel));
    }

    int getInt(int channel) {
        return Channels.toInt(format.component(), load(channel));
    }

    double getDouble(int channel) {
        return Channels.toDouble(format.component(), load(channel));
    }

    Float4 getFloat4() {
        return new Float4(getFloat(0), getFloat(1), getFloat(2), getFloat(3));
    }

    Int4 getInt4() {
        return new Int4(getInt(0), getInt(1), getInt(2), getInt(3));
    }

    Double4 getDouble4() {
        return new Double4(getDouble(0), getDouble(1), getDouble(2), getDouble(3));
    }

    Bits4 getBits4() {
        return new Bits4(load(0), load(1), load(2), load(3));
    }

    <T> T get(Codec<T> codec) {
        return codec.decode(new Int4(word(0), word(1), word(2), word(3)));
    }

    void set(Pixel pixel) {
        store(bits(pixel, 0), bits(pixel, 1), bits(pixel, 2), bits(pixel, 3));
    }

    <T> void set(Codec<T> codec, T value) {
        if (value == null) {
            throw new NullPointerException("a value that is stored, or that a kernel returns, cannot be null");
        }
        Int4 words = codec.encode(value);
        if (format.component().bytes() == Long.BYTES) {
            store(Codecs.join(words.x(), words.y()), Codecs.join(words.z(), words.w()), 0, 0);
        } else if (format.component() == Component.FLOAT16) {
            set(Codecs.FLOAT4.decode(words));
        } else {
            store(words.x(), words.y(), words.z(), words.w());
        }
    }

    private long bits(Pixel pixel, int channel) {
        return Channels.fromPixel(format, pixel, channel);
    }

    /** Returns one of the four words that a texture would fetch in element read mode. */
    private int word(int index) {
        return switch (format.component()) {
            case INT64, FLOAT64 -> index < 2 * format.channels() ? memory.getInt(x, y, z, index) : 0;
            case FLOAT16, FLOAT32 -> Float.floatToRawIntBits(getFloat(index));
            case UINT8, INT8, UINT16, INT16, UINT32, INT32 -> getInt(index);
        };
    }

    private long load(int channel) {
        int bytes = format.component().bytes();
        if (channel >= format.channels()) {
            return 0;
        }
        return bytes == Long.BYTES
                ? memory.getLong(x, y, z, channel)
                : Integer.toUnsignedLong(memory.getChannel(x, y, z, channel, bytes));
    }

    /** Stores every channel, with as few accesses as their width allows. */
    private void store(long first, long second, long third, long fourth) {
        int channels = format.storedChannels();
        switch (format.component().bytes()) {
            case 1 -> storeBytes((int) first, (int) second, (int) third, (int) fourth);
            case 2 -> storeShorts((int) first, (int) second, (int) third, (int) fourth);
            default -> {
                storeWide(0, first);
                if (channels > 1) {
                    storeWide(1, second);
                }
                if (channels > 2) {
                    storeWide(2, third);
                    storeWide(3, fourth);
                }
            }
        }
    }

    private void storeBytes(int first, int second, int third, int fourth) {
        int low = (first & 0xff) | ((second & 0xff) << 8);
        switch (format.storedChannels()) {
            case 1 -> memory.putByte(x, y, z, 0, first);
            case 2 -> memory.putShort(x, y, z, 0, low);
            default -> memory.putInt(x, y, z, 0, low | ((third & 0xff) << 16) | (fourth << 24));
        }
    }

    private void storeShorts(int first, int second, int third, int fourth) {
        if (format.channels() == 1) {
            memory.putShort(x, y, z, 0, first);
            return;
        }
        memory.putInt(x, y, z, 0, (first & 0xffff) | (second << 16));
        if (format.channels() > 2) {
            memory.putInt(x, y, z, 1, (third & 0xffff) | (fourth << 16));
        }
    }

    private void storeWide(int channel, long bits) {
        if (format.component().bytes() == Long.BYTES) {
            memory.putLong(x, y, z, channel, bits);
        } else {
            memory.putInt(x, y, z, channel, (int) bits);
        }
    }
}
