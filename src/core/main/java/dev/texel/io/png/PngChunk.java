package dev.texel.io.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;

/** One chunk of a PNG file. */
final class PngChunk {
    static final String SIGNATURE = "\211PNG\r\n\032\n";

    private final String type;
    private final byte[] data;

    PngChunk(String type, byte[] data) {
        this.type = type;
        this.data = data;
    }

    String type() {
        return type;
    }

    /** Returns a fresh cursor over the contents. */
    ByteBuffer data() {
        return ByteBuffer.wrap(data);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PngChunk that && type.equals(that.type) && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(data);
    }

    void writeTo(OutputStream stream) throws IOException {
        write(type, data, data.length, stream);
    }

    static void write(String type, byte[] data, int length, OutputStream stream) throws IOException {
        byte[] name = type.getBytes(ISO_8859_1);
        CRC32 crc = new CRC32();
        crc.update(name);
        crc.update(data, 0, length);
        DataOutputStream out = new DataOutputStream(stream);
        out.writeInt(length);
        out.write(name);
        out.write(data, 0, length);
        out.writeInt((int) crc.getValue());
    }
}
