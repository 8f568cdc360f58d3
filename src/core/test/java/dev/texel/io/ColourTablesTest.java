package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.ColourTable;
import dev.texel.data.Float4;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColourTablesTest extends TestFiles {
    static final String CURVES = """
            TITLE Warm look, no. 2
            lut_1d_size 2
            DOMAIN_MIN 0 -1 0
            DOMAIN_MAX 1 2 3 # wide
            -0.5 0 0
            1 2 1.5e1
            """;

    static final String SHAPED = """
            LUT_1D_SIZE 2
            LUT_1D_INPUT_RANGE -1 8
            LUT_3D_SIZE 2
            LUT_3D_INPUT_RANGE 0 2
            0 0 0
            2 2 2
            0 0 0
            1 0 0
            0 1 0
            1 1 0
            0 0 1
            1 0 1
            0 1 1
            1 1 1
            """;

    @Test
    void adobeHasADomainForEachChannel() throws IOException {
        ColourTable table = ColourTables.read(file("a.cube", CURVES), options);
        ColourTable.Stage curves = table.curves().orElseThrow();
        assertThat(table.cube()).isEmpty();
        assertThat(curves.min()).isEqualTo(new Float4(0, -1, 0, 0));
        assertThat(curves.max()).isEqualTo(new Float4(1, 2, 3, 1));
        assertThat(curves.entries().get(0, 0)).isEqualTo(-0.5f);
        assertThat(curves.entries().get4(1, 0)).isEqualTo(new Float4(1, 2, 15, 0));
        assertThat(warnings).isEmpty();
    }

    @Test
    void resolveHasARangeForEachStage() throws IOException {
        ColourTable table = ColourTables.read(file("a.cube", SHAPED));
        assertThat(table.curves().orElseThrow().min()).isEqualTo(Float4.all(-1));
        assertThat(table.curves().orElseThrow().max()).isEqualTo(Float4.all(8));
        assertThat(table.cube().orElseThrow().max()).isEqualTo(Float4.all(2));
        assertThat(table.cube().orElseThrow().entries().get4(1, 0, 0)).isEqualTo(new Float4(1, 0, 0, 0));
        assertThat(table.cube().orElseThrow().entries().get4(0, 1, 1)).isEqualTo(new Float4(0, 1, 1, 0));
    }

    @Test
    void keywordsThatAreNotAppliedAreWarnedOf() throws IOException {
        ColourTables.read(file("a.cube", "LUT_IN_VIDEO_RANGE\nVENDOR x\n" + CURVES), options)
                .close();
        assertThat(warnings).hasSize(2).last().asString().contains("line 2", "'VENDOR'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lut_1d_size 2   | lut_1d_size 3    | line 6: the file is cut off: it ends after 2 of its 3 entries
            lut_1d_size 2   | lut_1d_size 1    | line 2: the LUT_1D_SIZE is '1', but must be a whole number from 2
            lut_1d_size 2   | lut_3d_size 1000 | cannot hold 1,000,000,000 entries
            lut_1d_size 2   | ""               | line 5: expected LUT_3D_SIZE or LUT_1D_SIZE
            DOMAIN_MIN 0 -1 | DOMAIN_MIN 0 2   | line 4: the domain must rise
            DOMAIN_MIN      | DOMAIN_MAX       | line 4: DOMAIN_MAX was already given on line 3
            DOMAIN_MIN      | DOMAIN_MNI       | line 3: the keyword 'DOMAIN_MNI' is not known
            -0.5 0 0        | -0.5 0           | line 5: expected three numbers, but found '-0.5 0'
            -0.5            | -0,5             | line 5: '-0,5' is not a number: write a decimal point
            -0.5            | nan              | line 5: 'nan' is not a finite float
            1.5e1           | 1/1 1 1          | line 7: there are more entries than the 2
            """)
    void anErrorGivesTheFileTheLineAndTheCause(String right, String wrong, String message) throws IOException {
        Path path = file("a.cube", CURVES.replace(right, wrong.replace('/', '\n')));
        assertThatThrownBy(() -> ColourTables.read(path)).hasMessageContainingAll(path.toString(), message);
    }
}
