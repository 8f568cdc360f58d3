package dev.texel.compiler.random;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The types of random Java, and the grammar of their expressions. In a rule, {@code $int} stands for any expression of
 * that sort, {@code @int} for a variable, and {@code #int} for one that may be assigned; {@code %n} is a new name.
 * No rule can fail, or shows which NaN a number is.
 */
enum Sort {
    INT("int", """
            i ¦ i ¦ in.ints.get(i) ¦ in.small ¦ 0 ¦ 1 ¦ 2 ¦ 3 ¦ (-1) ¦ 31 ¦ 32 ¦ 255 ¦ Integer.MIN_VALUE ¦ Integer.MAX_VALUE
            """, """
            ($int + $int) ¦ ($int - $int) ¦ ($int * $int) ¦ (-$int) ¦ (~$int) ¦ ($int & $int) ¦ ($int | $int)
            ($int ^ $int) ¦ ($int << $int) ¦ ($int >> $long) ¦ ($int >>> $int) ¦ ($int & 7) ¦ ($int >>> 28)
            ($int / ($int | 1)) ¦ ($int % ($int | 1)) ¦ ($int / 4) ¦ ($int % 7) ¦ Math.floorMod($int, 5)
            (i % 3 != 0 ? $int / (i % 3) : $int) ¦ (i > 9 ? in.ints.get(i - 10) : $int) ¦ ((i << 2) + 1 & $int)
            Math.min($int, $int) ¦ Math.max($int, $int) ¦ Math.abs($int) ¦ Math.clamp($long, -2, 9) ¦ Math.round($float)
            Integer.bitCount($int) ¦ Long.numberOfLeadingZeros($long) ¦ Float.compare($float, $float)
            ((int) $long) ¦ ((int) $float) ¦ ((int) $double) ¦ (+$byte) ¦ (+$short) ¦ (+$char) ¦ ($byte & 0xff)
            in.ints.get($int & 63) ¦ in.row.fetchInt($int) ¦ (+in.table[$int & 3]) ¦ in.notes.get(4 * i + ($int & 3))
            in.image.getInt($int & 3, $int >>> 30) ¦ (#int++) ¦ (--#int) ¦ (#int += $int) ¦ ((int) (Integer) $int)
            $pair.a() ¦ $mode.ordinal() ¦ $mode.applyAsInt($int) ¦ $function.applyAsInt($int) ¦ @function.applyAsInt($int)
            $tally.count ¦ @tally.add($float) ¦ (@tally.count++) ¦ @ints[$int & 3] ¦ $ints[2] ¦ (@ints[$int & 3]++)
            (switch ($mode) { case SAME -> $int; case TWICE -> $int; case FLIP -> $int; })
            (switch ($int & 7) { case 0, 5 -> $int; case 1 -> $int; case 2 -> 9; default -> $int; })
            ($shape instanceof Block %n ? %n.width() : $int)
            (switch ($shape) { case Tagged %n when i > 20 -> %n.pair().a(); case Blank.ONE -> $int; default -> $int; })
            """),
    LONG("long", """
            in.longs.get(i) ¦ in.longs.get(63 - i) ¦ ((long) i) ¦ 0L ¦ 1L ¦ (-1L) ¦ 0xffffffffL ¦ (1L << 31) ¦ Long.MIN_VALUE
            """, """
            ($long + $long) ¦ ($long - $int) ¦ ($long * $long) ¦ (-$long) ¦ ($long & $long) ¦ ($long | $long)
            ($long ^ $long) ¦ ($long << $int) ¦ ($long >> $int) ¦ ($long >>> $long) ¦ ($long / ($long | 1)) ¦ ($long % 10)
            Math.min($long, $long) ¦ Math.max($long, $int) ¦ Math.abs($long) ¦ Math.multiplyHigh($long, $long)
            ((long) $int) ¦ ((long) $int) ¦ ((long) $float) ¦ ((long) $double) ¦ in.longs.get($int & 63) ¦ (#long--)
            """),
    FLOAT("float", """
            in.floats.get(i) ¦ in.floats.get(63 - i) ¦ (i * 0.1f) ¦ in.gain ¦ 0f ¦ (-0f) ¦ 1f ¦ 0.5f ¦ (-2.5f) ¦ 1e-40f
            """, """
            ($float + $float) ¦ ($float - $float) ¦ ($float * $float) ¦ ($float / $float) ¦ ($float * $float + $float)
            (-$float) ¦ Math.min($float, $float) ¦ Math.max($float, $float) ¦ Math.abs($float)
            median($float, $float, $float) ¦ Math.fma($float, $float, $float) ¦ ((float) Math.sqrt($float)) ¦ ((float) Math.floor($float))
            ((float) $int) ¦ ((float) $long) ¦ ((float) $double) ¦ Float.float16ToFloat(Float.floatToFloat16($float))
            in.floats.get($int & 63) ¦ in.blocky.sample($float, $float) ¦ in.smooth.sample($float, $float)
            $pair.b() ¦ $shape.area() ¦ @shape.area() ¦ (#float *= $float) ¦ Float.intBitsToFloat($int) ¦ ($float % 3f)
            (switch ($shape) { case Disc %n when %n.radius() > 1 -> %n.area(); case Disc _, Blank _ -> $float; case Block %n -> %n.height(); case Tagged %n -> %n.pair().b(); })
            """),
    DOUBLE("double", """
            in.doubles.get(i) ¦ in.doubles.get(63 - i) ¦ (i / 3.0) ¦ 0.0 ¦ 1.0 ¦ (-0.1) ¦ 0x1p63 ¦ Double.NaN
            """, """
            ($double + $double) ¦ ($double - $float) ¦ ($double * $double) ¦ ($double / $double) ¦ (-$double)
            Math.min($double, $double) ¦ Math.max($double, $double) ¦ Math.abs($double) ¦ Math.sqrt($double)
            Math.ceil($double) ¦ Math.rint($double) ¦ Math.fma($double, $double, $double) ¦ ranked($int & 5, $double, $double)
            ((double) $float) ¦ ((double) $int) ¦ ((double) $long) ¦ $tally.total ¦ (@tally.total += $double)
            @doubles[Math.floorMod($int, 3)] ¦ (@doubles[$int & 1] -= $double)
            """),
    BYTE("byte", "((byte) i) ¦ ((byte) -128)", "((byte) $int) ¦ ((byte) $float) ¦ (#byte++)"),
    SHORT("short", "in.table[1] ¦ ((short) (i << 11))", "((short) $int) ¦ ((short) $long) ¦ (#short >>>= $int)"),
    CHAR("char", "'a' ¦ ((char) -i)", "((char) $int) ¦ ((char) $double) ¦ (--#char)"),
    BOOLEAN("boolean", """
            (i % 2 == 0) ¦ (i < 40) ¦ (in.ints.get(i) > 1) ¦ (in.floats.get(i) < 1) ¦ ((i & 4) != 0) ¦ in.flag
            """, """
            ($int < $int) ¦ ($int >= $int) ¦ (($int & 3) == 1) ¦ ($int != $int) ¦ ($long > $long) ¦ ($long <= $int)
            ($float < $float) ¦ ($float >= $float) ¦ ($float == $float) ¦ ($double > $double) ¦ ($double <= $double)
            ($double != $double) ¦ Float.isNaN($float) ¦ (!$boolean) ¦ ($boolean && $boolean) ¦ ($boolean || $boolean)
            ($boolean ^ $boolean) ¦ ($boolean & $boolean) ¦ ($boolean == $boolean) ¦ ($mode == $mode)
            ($shape instanceof Disc) ¦ (@tally == @tally) ¦ true ¦ false
            """),
    PAIR("Pair", "in.pair ¦ new Pair(i, 1)", "new Pair($int, $float) ¦ new Pair($long) ¦ $pair.plus($pair)"),
    MODE("Mode", "Mode.SAME ¦ Mode.FLIP ¦ in.mode", "Mode.values()[Math.floorMod($int, 3)]"),
    SHAPE("Shape", "((Shape) Blank.OTHER) ¦ in.shapes.get(i & 3) ¦ in.shapes.get(0)", """
            ((Shape) new Disc($float)) ¦ ((Shape) new Block($int, $long)) ¦ ((Shape) new Tagged($pair, $mode))
            in.shapes.get($int & 3)
            """),
    FUNCTION("IntUnaryOperator", "((IntUnaryOperator) Math::abs) ¦ ((IntUnaryOperator) %n -> %n + i)", """
            ((IntUnaryOperator) $mode) ¦ ((IntUnaryOperator) $tally::add) ¦ $function.andThen($function)
            """),
    TALLY("Tally", "new Tally(i)", "new Tally($int) ¦ ((Tally) new Peak($int))"),
    INTS("int[]", "(new int[4])", "(new int[] {$int, $int, i, $int}) ¦ $ints.clone()"),
    DOUBLES("double[]", "(new double[3])", "(new double[] {$double, $float, $int})"),
    /** These go in private memory if they are indexed at run time. */
    LONGS("long[]", "(new long[10])", "(new long[] {$long, 1, 2, i, $int, 5, -i, 7, 8, $long}) ¦ $longs.clone()"),
    /** These are always in private memory. */
    FLOATS("float[]", "(new float[129])", "(new float[129]) ¦ $floats.clone()");

    final String type;
    private final String leaves;
    private final String rules;

    Sort(String type, String leaves, String rules) {
        this.type = type;
        this.leaves = leaves;
        this.rules = rules;
    }

    List<String> leaves() {
        return rules(leaves);
    }

    List<String> rules() {
        return rules(rules);
    }

    static Sort named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    static List<String> rules(String text) {
        return Stream.of(text.strip().split("[¦\n]", -1)).map(String::strip).toList();
    }

    /** Tells whether a loop may make one of these for its next iteration. */
    boolean isValue() {
        return compareTo(FUNCTION) < 0;
    }
}
