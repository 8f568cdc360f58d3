package dev.texel.io.nrrd;

import dev.texel.data.Component;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.LineTokenizer;
import java.util.Arrays;
import java.util.Optional;

/** The types of sample. Each has several spellings, the first of which is written. */
enum NrrdType {
    INT8(Component.INT8, "int8", "int8_t|signed char"),
    UINT8(Component.UINT8, "uint8", "uint8_t|uchar|unsigned char"),
    INT16(Component.INT16, "int16", "int16_t|(signed )?short( int)?"),
    UINT16(Component.UINT16, "uint16", "uint16_t|ushort|unsigned short( int)?"),
    INT32(Component.INT32, "int32", "int32_t|(signed )?int"),
    UINT32(Component.UINT32, "uint32", "uint32_t|uint|unsigned int"),
    INT64(Component.INT64, "int64", "int64_t|longlong|(signed )?long long( int)?"),
    UINT64(Component.INT64, "uint64", "uint64_t|ulonglong|unsigned long long( int)?"),
    FLOAT(Component.FLOAT32, "float", "float32"),
    DOUBLE(Component.FLOAT64, "double", "float64");

    final Component component;
    final String spelling;
    private final String others;

    NrrdType(Component component, String spelling, String others) {
        this.component = component;
        this.spelling = spelling;
        this.others = others;
    }

    static NrrdType in(NrrdFields fields) throws FileRefusedException {
        String name = fields.keyword("type");
        return Arrays.stream(values())
                .filter(type -> name.equals(type.spelling) || name.matches(type.others))
                .findFirst()
                .orElseThrow(() -> fields.bad(
                        "type",
                        "is %s, but only integers, float and double are read".formatted(LineTokenizer.quote(name))));
    }

    static Optional<NrrdType> of(Component component) {
        return Arrays.stream(values())
                .filter(type -> type.component == component)
                .findFirst();
    }
}
