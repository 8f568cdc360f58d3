package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.jr.ob.JSON;

class InfoCommandTest extends CommandTest {
    @Test
    void aPatientIsDescribedAsNibabelWould() throws IOException {
        Geometry lps = Geometry.of(Geometry.World.LPS, "mm", 0, 0, 4, 10, 2, 0, 0, 20, 0, -3, 0, 30);
        write(
                "in.nrrd",
                Header.of(new Format(Component.INT16, 1), Size.of(4, 3, 2)).withGeometry(lps));

        assertThat(JSON.std.mapFrom(texel("info ~in.nrrd --json").succeeded()))
                .containsEntry("kind", "NRRD")
                .containsEntry("axes", "ZYX")
                .containsEntry("shape", List.of(2, 3, 4))
                .containsEntry("size", List.of(4, 3, 2))
                .containsEntry("type", "int16")
                .containsEntry("voxel_size", List.of(2.0, 3.0, 4.0))
                .containsEntry("unit", "mm")
                .containsEntry("world", "LPS")
                .containsEntry("origin", List.of(10.0, 20.0, 30.0))
                .containsEntry("orientation", "PIL")
                .containsEntry("white", null)
                .containsEntry(
                        "affine",
                        List.of(
                                List.of(0.0, 0.0, -4.0, -10.0),
                                List.of(-2.0, 0.0, 0.0, -20.0),
                                List.of(0.0, -3.0, 0.0, 30.0),
                                List.of(0.0, 0.0, 0.0, 1.0)));
    }

    @Test
    void aTableHasWhatIsKnownAndNamesNoDevice() throws IOException {
        write(
                "in.png",
                Header.of(Format.RGBA8, Size.of(3, 2))
                        .withAlpha(Alpha.STRAIGHT)
                        .withGeometry(Geometry.ofSpacing(1 / 600.0, 1 / 600.0, 1, "inch")));

        assertThat(texel("info ~in.png").succeeded().replaceAll(" +", " ").lines())
                .contains("axes YXS", "shape 2, 3, 4", "channels 4", "dpi 600, 600", "alpha straight", "white 255")
                .noneMatch(line -> line.matches("(device|calibration|time step).*"));
    }

    @Test
    void namesStayTextAndCommandNoTerminal() throws IOException {
        List<String> names = List.of("a \"b\" \\ µ", "red\u009b31m\u202e");
        Header header = Header.of(Format.GREY8, Size.of(1, 1))
                .withLength(Dimension.CHANNEL, 2)
                .withNames(Dimension.CHANNEL, names)
                .withLength(Dimension.TIME, 2)
                .withTimeStep(1.5);
        write("in.ome.tif", header);

        String json = texel("info ~in.ome.tif --json").succeeded();
        assertThat(JSON.std.mapFrom(json)).containsEntry("channel_names", names).containsEntry("time_step", 1.5);
        assertThat(json + texel("info ~in.ome.tif").succeeded())
                .doesNotContain("\u009b", "\u202e")
                .contains("red\\u009b31m");
        assertThat(texel("info", "\u001b[2J.png").endedWith(1)).contains("\\u001b[2J.png");
    }

    @Test
    void severalFilesMakeAnArrayThatABadOneDoesNotBreak() throws IOException {
        writeSix("in/a.png");
        writeText("in/b.png", "cut");
        writeSix("in/c.tif");
        Outcome outcome = texel("info ~in --json --voxel-size 2um");

        assertThat(outcome.endedWith(1)).contains("b.png");
        assertThat(JSON.std.listFrom(outcome.out()))
                .hasSize(2)
                .allMatch(facts -> ((Map<?, ?>) facts).get("unit").equals("µm"));
    }
}
