package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What pictures say beside their pixels survives, as metadata-extractor sees it, or is reported. */
class PictureMetadataTest extends PictureFiles {
    private static final String XMP = """
            <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
            <rdf:Description xmlns:t="http://ns.adobe.com/tiff/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
             t:Orientation="6" xmp:Label="Zoë &amp; 猫"><xmp:Thumbnails>uncropped</xmp:Thumbnails>
            </rdf:Description></rdf:RDF></x:xmpmeta>""";

    private Path jpegWith(int marker, String contents) throws IOException {
        int length = contents.length() + 2;
        String segment = "\377" + (char) marker + (char) (length >> 8) + (char) (length & 0xff) + contents;
        return binary("in.jpg", "\377\330" + segment + text(picture("scan.jpg")).substring(2));
    }

    private static String inUtf8(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    @ParameterizedTest
    @CsvSource({"scan.png, a.png", "scan.png, a.jpg", "scan.jpg, a.png", "scan.jpg, a.jpg"})
    void aScanKeepsItsDotsPerInch(String from, String to) throws IOException {
        Path result = written(stored(picture(from)), to);
        assertThat(header(result).geometry()).hasValue(Geometry.ofSpacing(1 / 600.0, 1 / 600.0, 1, "inch"));
        assertThat(tags(result))
                .containsAnyOf(Map.entry("PNG-pHYs/Pixels Per Unit Y", "23622"), Map.entry("JFIF/Y Resolution", "600"));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a.png, 0.25, 0.5, µm",
        "a.jpg, 0.25, 0.5, µm",
        "a.png, 0.1, 0.125, mm",
        "a.jpg, 0.7, 0.3, mm",
        "a.jpg, 40, 50, nm",
        "a.jpg, 30, 30, m",
        "a.jpg, 0.07, 0.07, inch",
        "a.png, 1, 1.5, ''",
        "a.jpg, 1, 1.5, ''"
    })
    void anySpacingThatFitsSurvives(String name, double x, double y, String unit) throws IOException {
        Header header = Header.of(Format.GREY8, Size.of(3, 2)).withGeometry(Geometry.ofSpacing(x, y, 1, unit));
        double[] read = header(written(Image.of(header), name))
                .geometry()
                .orElseThrow()
                .inUnit(unit)
                .spacing();
        assertThat(read[0]).isCloseTo(x, withinPercentage(1e-7));
        assertThat(read[1]).isCloseTo(y, withinPercentage(1e-7));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSpacingThatDoesNotFitIsReported() throws IOException {
        Header header = Header.of(Format.GREY8, Size.of(3, 2)).withGeometry(Geometry.ofSpacing(30, 30, 1, "m"));
        assertThat(header(written(Image.of(header), "a.png")).geometry()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("the pixel size");
    }

    @Test
    void aPhotographKeepsItsTagsAndItsChroma() throws IOException {
        Path original = picture("exif.jpg");
        Map<String, String> before = tags(original);
        before.keySet().removeIf(key -> !key.matches("Exif.*|JFIF/.*Resolution.*|JPEG/Component.*"));
        assertThat(tags(written(stored(original), "a.jpg")))
                .containsAllEntriesOf(before)
                .containsEntry("Exif IFD0/Copyright", "(c) me");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.jpg", "a.png"})
    void exifIsRefreshedAndLosesItsThumbnail(String name) throws IOException {
        Path original = picture("camera.jpg");
        Path result = written(stored(original).crop(0, 0, 0, Size.of(5, 7)), name);
        assertThat(tags(result))
                .containsEntry("Exif IFD0/Orientation", "1")
                .containsEntry("Exif IFD0/X Resolution", "150")
                .containsEntry("Exif IFD0/Y Resolution", "300")
                .containsEntry("Exif SubIFD/Exif Image Width", "5")
                .containsEntry("Exif SubIFD/Exif Image Height", "7")
                .containsEntry("Exif SubIFD/Date/Time Original", "2020:01:01 10:00:00")
                .containsEntry("GPS/GPS Latitude", "51/1 30/1 0/1")
                .containsEntry("Canon Makernote/Owner Name", "Jo Owns");
        assertThat(text(original).substring(2)).contains("\377\330\377");
        assertThat(text(result).substring(2)).doesNotContain("\377\330\377");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aMakersNoteWithAPreviewIsLeftOut() throws IOException {
        String withPreview = text(picture("camera.jpg")).replace("Jo Owns\0\0\0\0\0", "Jo Owns\0\377\330\377\333");
        Path result = written(stored(binary("in.jpg", withPreview)), "a.jpg");
        assertThat(text(result)).contains("Canon").doesNotContain("Jo Owns");
        assertThat(warnings).singleElement().asString().contains("maker's notes");
    }

    @Test
    void damagedExifFailsNeitherReadingNorWriting() throws IOException {
        byte[] original = fixture("pictures/camera.jpg");
        int block = new String(original, ISO_8859_1).indexOf("II*");
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            byte[] damaged = original.clone();
            random.ints(4, block, block + 300).forEach(at -> damaged[at] = (byte) random.nextInt());
            Image image = stored(file("in.jpg", damaged));
            assertThat(header(written(image, round + ".jpg")).size()).isEqualTo(image.size());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.jpg", "a.png"})
    void xmpSurvivesWithoutWhatIsStale(String name) throws IOException {
        Path original = jpegWith(0xe1, "http://ns.adobe.com/xap/1.0/\0" + inUtf8(XMP));
        Path twice = written(stored(written(stored(original), name)), "b.jpg");
        assertThat(text(twice)).contains(inUtf8("Zoë &amp; 猫")).doesNotContain("Orientation", "uncropped");
        assertThat(tags(twice)).containsEntry("XMP/XMP Value Count", "1");
        assertThat(warnings).isEmpty();
    }

    @Test
    void xmpWithADocumentTypeIsLeftOut() throws IOException {
        Path original = jpegWith(0xe1, "http://ns.adobe.com/xap/1.0/\0<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>");
        assertThat(text(written(stored(original), "a.jpg"))).doesNotContain("adobe");
        assertThat(warnings).singleElement().asString().contains("XMP");
    }

    @Test
    void iptcSurvivesWithoutPhotoshopsThumbnail() throws IOException {
        Path original = jpegWith(
                0xed,
                "Photoshop 3.0\0" + "8BIM\4\14\0\0\0\0\0\11uncropped\0" + "8BIM\4\4\0\0\0\0\0\10\34\2\120\0\3Ann");
        Path result = written(stored(original), "a.jpg");
        assertThat(tags(result)).containsEntry("IPTC/By-line", "Ann");
        assertThat(text(result)).doesNotContain("uncropped");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aCommentSurvivesInItsOwnKindAndIsReportedInAnother() throws IOException {
        Image image = stored(jpegWith(0xfe, "by hand"));
        assertThat(tags(written(image, "a.jpg"))).containsEntry("JpegComment/JPEG Comment", "by hand");
        assertThat(warnings).isEmpty();
        written(image, "a.png");
        assertThat(warnings).singleElement().asString().contains("the comments");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stereo.jpg", "animated.png"})
    void aFileWithMorePicturesIsNotReplaced(String name) throws IOException {
        Image first = stored(picture(name));
        assertThat(warnings).hasSize(1);
        assertThatThrownBy(() -> written(first, name)).hasMessageContaining("cannot replace its input");
        assertThat(folder.resolve(name)).hasBinaryContent(fixture("pictures/" + name));
    }

    @ParameterizedTest
    @CsvSource({
        "camera.jpg, jpg",
        "turned-alpha.webp, png",
        "animated.gif, png",
        "colour.bmp, ppm",
        "mask.png, png",
        "counts.pgm, pgm"
    })
    void bytesInMemoryGiveWhatFilesDo(String name, String extension) throws IOException {
        try (ImageFile file = Images.open(fixture("pictures/" + name), options)) {
            assertThat(written(stored(picture(name)), "a." + extension))
                    .hasBinaryContent(Images.toBytes(file, extension));
        }
    }
}
