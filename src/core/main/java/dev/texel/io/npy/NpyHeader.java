package dev.texel.io.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.io.spi.ArrayDecoder;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the header of a NumPy array file says. The file is known to be long enough for it.
 *
 * @param type the elements' type, in which booleans are bytes
 * @param order the elements' byte order
 * @param fortran whether the first axis runs fastest, rather than the last
 * @param shape the length of each axis
 * @param start the position of the first element
 */
record NpyHeader(Component type, ByteOrder order, boolean fortran, List<Integer> shape, long start) {
    static final String MAGIC = "\223NUMPY";

    private static final int MAX_LENGTH = 1 << 16;
    private static final int ALIGNMENT = 64;

    static NpyHeader read(InputFile input) throws IOException {
        ByteBuffer prefix = ByteBuffer.wrap(input.bytes(MAGIC.length(), 6)).order(ByteOrder.LITTLE_ENDIAN);
        int version = prefix.get(0);
        if (version < 1 || version > 3) {
            throw input.bad("the .npy version is %d, but only 1 to 3 are known".formatted(version));
        }
        long length = version == 1 ? prefix.getChar(2) : Integer.toUnsignedLong(prefix.getInt(2));
        if (length > MAX_LENGTH) {
            throw input.bad("the header claims %,d bytes, but the most is %,d".formatted(length, MAX_LENGTH));
        }
        long start = version == 1 ? 10 : 12;
        String text = new String(input.bytes(start, length), ISO_8859_1);
        String descr = field(input, text, "descr", "['\"]([ -~&&[^'\"]]*)['\"]");
        var header = new NpyHeader(
                type(input, descr),
                descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                field(input, text, "fortran_order", "(True|False)").equals("True"),
                shape(input, field(input, text, "shape", "\\(([\\d\\s,L]*)\\)")),
                start + length);
        double bytes = header.shape.stream().mapToDouble(n -> n).reduce(header.type.bytes(), (a, b) -> a * b);
        input.requireBytes(header.start, bytes);
        if (header.start + bytes < input.size()) {
            input.ignoreBytes(input.size() - header.start - bytes, "the array");
        }
        return header;
    }

    private static String field(InputFile input, String text, String key, String value) throws FileRefusedException {
        Matcher matcher =
                Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value).matcher(text);
        if (!matcher.find()) {
            throw input.bad("the header has no '%s' of a plain array of numbers".formatted(key));
        }
        return matcher.group(1);
    }

    private static Component type(InputFile input, String descr) throws FileRefusedException {
        String code = descr.replaceFirst("^[<>|=]", "");
        for (Component type : Component.values()) {
            if (code(type).equals(code.equals("b1") || code.equals("?") ? "u1" : code)) {
                return type;
            }
        }
        throw input.bad("the dtype '%s' is not bool, a signed integer, uint8 to uint32 or float16 to float64: %s"
                .formatted(descr, "convert it with astype"));
    }

    private static String code(Component type) {
        return (type.isFloat() ? "f" : type.isSigned() ? "i" : "u") + type.bytes();
    }

    private static List<Integer> shape(InputFile input, String tuple) throws FileRefusedException {
        List<Integer> shape = new ArrayList<>();
        for (Matcher axis = Pattern.compile("\\d+").matcher(tuple); axis.find(); ) {
            shape.add(input.axis("length of axis " + shape.size(), (long) Double.parseDouble(axis.group())));
        }
        return List.copyOf(shape);
    }

    /** Writes the header of a little-endian array whose last axis runs fastest. */
    static void write(OutputFile output, Component type, List<? extends Number> shape) throws IOException {
        String text = "{'descr': '%s%s', 'fortran_order': False, 'shape': %s, }"
                .formatted(type.bytes() == 1 ? "|" : "<", code(type), tuple(shape));
        text += " ".repeat(Math.floorMod(-(text.length() + 11), ALIGNMENT)) + "\n";
        output.print(MAGIC + "\1\0" + (char) (text.length() & 0xff) + (char) (text.length() >> 8) + text);
    }

    private static String tuple(List<? extends Number> shape) {
        return shape.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    /** Returns the decoder of the elements, given the letters of the shape. */
    Decoder decoder(Header header, ArrayLayout layout, InputFile input) {
        return ArrayDecoder.of(header, fortran ? layout.reversed() : layout, order, input.from(start));
    }

    FileRefusedException wrongShape(InputFile input, String expected) {
        return input.bad("the shape is %s, but %s".formatted(tuple(shape), expected));
    }
}
