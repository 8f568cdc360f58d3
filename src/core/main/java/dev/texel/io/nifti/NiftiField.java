package dev.texel.io.nifti;

/** The fields of a header, under the standard's names, with their place and type in each of its two versions. */
enum NiftiField {
    DIM_INFO(1, 39, Type.BYTE, 524, Type.BYTE),
    DIM(8, 40, Type.SHORT, 16, Type.LONG),
    INTENT_P(3, 56, Type.FLOAT, 80, Type.DOUBLE),
    INTENT_CODE(1, 68, Type.SHORT, 504, Type.INT),
    DATATYPE(1, 70, Type.SHORT, 12, Type.SHORT),
    BITPIX(1, 72, Type.SHORT, 14, Type.SHORT),
    SLICE_START(1, 74, Type.SHORT, 224, Type.LONG),
    PIXDIM(8, 76, Type.FLOAT, 104, Type.DOUBLE),
    VOX_OFFSET(1, 108, Type.FLOAT, 168, Type.LONG),
    SCL_SLOPE(1, 112, Type.FLOAT, 176, Type.DOUBLE),
    SCL_INTER(1, 116, Type.FLOAT, 184, Type.DOUBLE),
    SLICE_END(1, 120, Type.SHORT, 232, Type.LONG),
    SLICE_CODE(1, 122, Type.BYTE, 496, Type.INT),
    XYZT_UNITS(1, 123, Type.BYTE, 500, Type.INT),
    CAL_MAX(1, 124, Type.FLOAT, 192, Type.DOUBLE),
    CAL_MIN(1, 128, Type.FLOAT, 200, Type.DOUBLE),
    SLICE_DURATION(1, 132, Type.FLOAT, 208, Type.DOUBLE),
    TOFFSET(1, 136, Type.FLOAT, 216, Type.DOUBLE),
    DESCRIP(80, 148, Type.BYTE, 240, Type.BYTE),
    AUX_FILE(24, 228, Type.BYTE, 320, Type.BYTE),
    QFORM_CODE(1, 252, Type.SHORT, 344, Type.INT),
    SFORM_CODE(1, 254, Type.SHORT, 348, Type.INT),
    QUATERN(3, 256, Type.FLOAT, 352, Type.DOUBLE),
    QOFFSET(3, 268, Type.FLOAT, 376, Type.DOUBLE),
    SROW(12, 280, Type.FLOAT, 400, Type.DOUBLE),
    INTENT_NAME(16, 328, Type.BYTE, 508, Type.BYTE);

    enum Type {
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE
    }

    final int count;
    final int place1;
    final Type type1;
    final int place2;
    final Type type2;

    NiftiField(int count, int place1, Type type1, int place2, Type type2) {
        this.count = count;
        this.place1 = place1;
        this.type1 = type1;
        this.place2 = place2;
        this.type2 = type2;
    }
}
