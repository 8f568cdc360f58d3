package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.Convolution;
import dev.texel.ops.Projection;
import dev.texel.ops.Resampling;
import dev.texel.ops.Warp;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other programs' metadata, around arrays that have no chunks and so hold their fill value. */
class OmeMetadataTest {
    private final List<String> warnings = new ArrayList<>();
    private final FileOptions options = FileOptions.defaults().withWarnings(warnings::add);

    @TempDir
    Path store;

    private void put(String file, String json) throws IOException {
        Files.createDirectories(store.resolve(file).getParent());
        Files.writeString(store.resolve(file), json.replace('\'', '"'));
    }

    private void array(String folder, String shape, int fill) throws IOException {
        put(
                folder + ".zarray",
                "{'zarr_format':2,'shape':%s,'chunks':%s,'dtype':'|u1','order':'C','fill_value':%d}"
                        .formatted(shape, shape, fill));
    }

    private void image(String folder, String shape, int fill) throws IOException {
        put(folder + ".zattrs", "{'multiscales':[{'datasets':[{'path':'s0'}]}]}");
        array(folder + "s0/", shape, fill);
    }

    @Test
    void axesLieInAnyOrderAndTheTransformsCompose() throws IOException {
        array("full/", "[7,2,3,6,5]", 0);
        put(".zattrs", """
                {'multiscales':[{
                  'axes':[{'name':'x','type':'space','unit':'micrometer'},{'name':'stain','type':'channel'},
                    {'name':'when','type':'time','unit':'minute'},{'name':'y','type':'space','unit':'nanometer'},
                    {'name':'depth','type':'space','unit':'millimeter'}],
                  'datasets':[{'path':'./full/','coordinateTransformations':[
                    {'type':'scale','scale':[0.5,1,2,250,0.125]},{'type':'translation','translation':[1,0,0,2000,0]}]}],
                  'coordinateTransformations':[
                    {'type':'scale','scale':[2,1,1,1,1]},{'type':'translation','translation':[10,0,0,0,1]}]}],
                 'omero':{'channels':[{'label':'a','color':'00ff80','window':{'max':NaN}},{'label':488}]}}""");
        Header header = Stores.header(store, options);
        assertThat(header).hasToString("7 x 6 x 5, uint8, C=2, T=3");
        assertThat(header.geometry())
                .contains(Geometry.of(Geometry.World.STAGE, "um", 1, 0, 0, 12, 0, 0.25, 0, 2, 0, 0, 125, 1000));
        assertThat(header.timeStep()).hasValue(120);
        assertThat(header.names(Dimension.CHANNEL)).containsExactly("a", "488");
        assertThat(header.palettes().getFirst().colours().getLast()).isEqualTo(new Int4(0, 0xffff, 0x8080, 0xffff));
        assertThat(header.isIndexed()).isFalse();
        assertThat(warnings).isEmpty();

        Stores.edit(store.resolve(".zattrs"), "0.125", "0");
        assertThat(Stores.header(store, options).geometry()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("the scale is ignored");
    }

    @Test
    void aCollectionsAlikeImagesArePositionsAndItsXmlFillsGaps() throws IOException {
        put(".zattrs", "{'bioformats2raw.layout':3}");
        image("0/", "[1,2,3,4,5]", 10);
        image("1/", "[1,1,1,8,8]", 11);
        image("2/", "[1,2,3,4,5]", 12);
        put("OME/METADATA.ome.xml", """
                <OME><Image><Pixels SizeX='5' PhysicalSizeX='0.5' PhysicalSizeY='500' PhysicalSizeYUnit='nm'>
                <Channel Name='DAPI'/><Channel Name='GFP'/><Plane DeltaT='1'/></Pixels></Image></OME>""");
        Header header = Stores.header(store, options);
        assertThat(header).hasToString("5 x 4 x 3, uint8, C=2, T=1, P=2");
        assertThat(header.names(Dimension.CHANNEL)).containsExactly("DAPI", "GFP");
        assertThat(header.metadata()).singleElement().matches(it -> it.name().equals("the rest of the OME-XML"));
        assertThat(header.geometry().filter(Geometry::guessesZ)).contains(Geometry.ofSpacing(0.5, 0.5, 1, "um"));
        assertThat(warnings).singleElement().asString().contains("1 of its 3 images are left out", "--image");
        assertThat(Stores.pixels(store, options)).startsWith(10).endsWith(12);
        assertThat(Stores.pixels(store, options.withImage(1))).hasSize(64).containsOnly(11);
        assertThatThrownBy(() -> Images.open(store, options.withImage(3))).hasMessageContaining("there is no image 3");

        put("OME/.zattrs", "{'series':['1']}");
        assertThat(Stores.pixels(store, options)).containsOnly(11);
    }

    private void placed(String folder, int x, String more) throws IOException {
        array(folder + "s0/", "[2,2,4,4]", 7);
        put(folder + ".zattrs", """
                {'multiscales':[{'name':'embryo','axes':['t','c','y','x'],'datasets':[{'path':'s0','coordinateTransformations':[
                  {'type':'scale','scale':[30,1,2,2]},{'type':'translation','translation':[10,0,0,%d]}]}]}]%s}""".formatted(x, more));
    }

    private String written(Source source) throws IOException {
        Images.write(source, store.resolve("out.zarr"), options.withStoreVersion("0.4"));
        return Files.readString(store.resolve("out.zarr/.zattrs"))
                .replaceAll("\\s", "")
                .replace('"', '\'');
    }

    @Test
    void whatStillHoldsIsCarriedAndTheRestIsNamed() throws IOException {
        placed("in/", 0, """
                ,'laser':{'nm':488},'omero':{'channels':[{'label':'a'},
                  {'label':'b','active':false,'window':{'min':0,'max':99,'start':12,'end':50}}]}""");
        try (ImageFile in = Images.open(store.resolve("in"), options)) {
            assertThat(written(in))
                    .contains("'name':'embryo'", "'laser':{'nm':488}", "'scale':[30.0,", "'translation':[10.0,")
                    .contains("'active':false", "'start':12,'end':50");
            assertThat(written(Warp.crop(in, Dimension.CHANNEL, 1, 1))).contains("'start':12,'end':50");
            assertThat(warnings).isEmpty();
            assertThat(written(Projection.SUM.along(in, Dimension.TIME))).doesNotContain("'start':12");
            assertThat(warnings).singleElement().asString().contains("display settings", "first frame", "time step");
            assertThat(written(Convolution.separable(in, new double[] {1, 1, 1}, new double[] {1})))
                    .doesNotContain("'start':12");
        }
    }

    @Test
    void aViewersSettingsAreKeptWhileTheyHoldAndUnusualAxesAreNamed() throws IOException {
        array("in/0/", "[6,4,4]", 7);
        array("in/1/", "[3,2,2]", 7);
        put("in/.zattrs", """
                {'multiscales':[{'axes':['Z','y','x'],'datasets':[{'path':'0'},{'path':'1'}]}],
                 'omero':{'name':'larva','rdefs':{'defaultT':0,'defaultZ':5,'model':'color'}}}""");
        try (ImageFile in = Images.open(store.resolve("in"), options);
                ImageFile half = Images.open(store.resolve("in"), options.withLevel(1))) {
            assertThat(written(in)).contains("'rdefs':{'model':'color','defaultT':0,'defaultZ':5},'name':'larva'");
            assertThat(warnings).isEmpty();
            assertThat(written(half)).contains("'defaultZ':1");
            assertThat(warnings.removeLast()).contains("the viewer's settings (defaultZ, model, name)");
        }
        assertThat(Stores.header(store.resolve("out.zarr"), options).metadata()).isEmpty();

        Stores.edit(store.resolve("in/.zattrs"), "\"y\",\"x\"", "\"lat\",\"lon\"");
        try (ImageFile in = Images.open(store.resolve("in"), options)) {
            assertThat(written(in)).contains("'name':'y'");
            assertThat(warnings).singleElement().asString().endsWith("leaves out the axes' names lat, lon");
        }
    }

    @Test
    void positionsThatLieApartShareNoOrigin() throws IOException {
        put("in/.zattrs", "{'bioformats2raw.layout':3}");
        placed("in/0/", 3, "");
        placed("in/1/", 503, "");
        try (ImageFile in = Images.open(store.resolve("in"), options)) {
            assertThat(in.header().geometry()).contains(Geometry.ofSpacing(2, 2, 1, ""));
            assertThat(written(Warp.crop(in, Dimension.POSITION, 1, 1))).contains("'translation':[10.0,0.0,0.0,0.0]");
        }
        assertThat(warnings).singleElement().asString().contains("the origin of each position", "--image N");
        assertThat(Stores.header(store.resolve("in"), options.withImage(1))
                        .geometry()
                        .orElseThrow()
                        .origin())
                .containsExactly(503, 0, 0);
    }

    @Test
    void labelsKeepTheirTableUntilTheyAreBlended() throws IOException {
        placed(
                "in/",
                0,
                ",'image-label':{'properties':[{'label-value':7,'class':'nucleus'}],'source':{'image':'../'}}");
        try (ImageFile in = Images.open(store.resolve("in"), options)) {
            assertThat(written(Warp.scale(in, 0.5)))
                    .contains("'image-label'", "'class':'nucleus'")
                    .doesNotContain("../");
            assertThat(warnings).isEmpty();
            assertThat(written(Warp.scale(in, 0.5).withFilter(Resampling.AREA))).doesNotContain("image-label");
            assertThat(warnings).singleElement().asString().contains("the labels' colours and properties");
        }
        assertThat(Stores.header(store.resolve("in/s0"), options).holdsLabels()).isTrue();
    }

    @Test
    void aPlatesFieldsArePositions() throws IOException {
        put(".zattrs", "{'plate':{'wells':[{'path':'A/1'},{'path':'B/3'}]}}");
        for (String well : List.of("A/1/", "B/3/")) {
            put(well + ".zattrs", "{'well':{'images':[{'path':'0'}]}}");
            image(well + "0/", "[1,1,1,2,2]", well.charAt(0));
        }
        assertThat(Stores.header(store, options).names(Dimension.POSITION)).containsExactly("A/1/0", "B/3/0");
        assertThat(new String(Stores.pixels(store, options), StandardCharsets.US_ASCII))
                .isEqualTo("AAAABBBB");
    }

    @Test
    void aPlainArrayTakesItsAxesFromItsNamesOrItsShape() throws IOException {
        array("", "[6,7,3]", 0);
        assertThat(Stores.header(store, options).axes()).isEqualTo("YXS");
        put(".zattrs", "{'_ARRAY_DIMENSIONS':['time','lat','lon']}");
        assertThat(Stores.header(store, options).axes()).isEqualTo("TYX");
        assertThat(Stores.header(store, options.withAxes("zyx")).axes()).isEqualTo("ZYX");
        assertThatThrownBy(() -> Images.open(store, options.withAxes("YX"))).hasMessageContaining("do not fit");
        put(".zattrs", "{}");
        array("", "[5,6,7,8]", 0);
        assertThatThrownBy(() -> Images.open(store)).hasMessageContaining("--axes");
    }

    @Test
    void chunksMayBeNestedWithoutAWordOfIt() throws IOException {
        array("", "[1,2]", 0);
        put("0/0", "AB");
        assertThat(Stores.pixels(store, options)).containsExactly('A', 'B');
    }

    @Test
    void aPlainGroupNamesItsMembers() throws IOException {
        put(".zgroup", "{'zarr_format':2}");
        array("raw/", "[2,2]", 0);
        assertThatThrownBy(() -> Images.open(store)).hasMessageEndingWith("its members, which are raw");
    }

    @Test
    void aFillValueMayBeGivenAsBits() throws IOException {
        put("zarr.json", """
                {'zarr_format':3,'node_type':'array','shape':[1,2],'data_type':'float32','fill_value':'0x7fc00123',
                 'chunk_grid':{'name':'regular','configuration':{'chunk_shape':[1,1]}},'chunk_key_encoding':'default',
                 'codecs':['bytes'],'hint':{'must_understand':false}}""");
        assertThat(ByteBuffer.wrap(Stores.pixels(store, options))
                        .order(ByteOrder.nativeOrder())
                        .getInt(4))
                .isEqualTo(0x7fc00123);
    }

    @Test
    void theSamplesHaveTheirMetadata() throws IOException {
        Header movie = Stores.header(Samples.path("ome-zarr/5d_dataset_v4.ome.zarr"), options.withLevel(1));
        assertThat(movie).hasToString("32 x 32 x 8, uint8, C=3, T=4");
        assertThat(movie.names(Dimension.CHANNEL)).containsExactly("lynEGFP", "NLStdTomato", "lynEGFP");
        Path series = Samples.path("ome-zarr/bf2raw_dataset_v5.ome.zarr");
        assertThat(Stores.header(series, options).names(Dimension.POSITION)).containsExactly("image 0", "image 1");
        assertThat(Stores.pixels(series, options)).endsWith(Stores.pixels(series.resolve("1/0"), options));
        assertThat(warnings.removeLast()).contains("one level of an image", "--level");
        try (ImageFile file = Images.open(Samples.path("ome-zarr/v0.5"), options)) {
            assertThat(file.header().geometry()).contains(Geometry.ofSpacing(0.5, 0.5, 0.5, "um"));
            assertThat(file.storage()).containsEntry("labels", List.of("labels/nuclei"));
        }
        assertThat(warnings).isEmpty();
    }
}
