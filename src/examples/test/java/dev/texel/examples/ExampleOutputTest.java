package dev.texel.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Runs each program as its reader would, on the best device. */
class ExampleOutputTest {
    @Test
    void theSamplingExamplesPrintTheirPoint() throws Throwable {
        assertThat(output(Example01HalfTexel::main)).containsPattern("(?s)99[.,]00.*93[.,]50");
        assertThat(output(Example02TextureArray::main)).containsPattern("1991[.,]00");
        assertThat(output(Example03TextureReference::main)).contains("40 pixels are lost", "Warp.rotate loses 0.");
        assertThat(output(Example04Addressing::main)).contains("point, clamp at (0.999, 2.0): 20.0");
        assertThat(output(Example05Transpose::main)).containsPattern("(?m)^0 of 2304000 pixels differ");
        assertThat(output(Example06Codecs::main)).contains("x * x = [9, 1000000000002000000000001]");
    }

    @Test
    void theVolumeExamplesDrawTheirSubject() throws Throwable {
        assertThat(output(Example07RayCast::main)).contains("from 60 degrees", "###");
        assertThat(output(Example08BackProjection::main)).contains("@@@", "====");
        assertThat(output(Example09Deskew::main)).contains("Deskewed", "@@@@@@");
        assertThat(output(Example10ConeBeam::main)).contains("@@");
    }

    private static String output(Executable main) throws Throwable {
        PrintStream terminal = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            main.execute();
        } finally {
            System.setOut(terminal);
        }
        return printed.toString(UTF_8);
    }
}
