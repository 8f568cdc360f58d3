package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Zarr store is one input or one output of any command. */
class StoreCommandsTest extends CommandTest {
    @BeforeEach
    void writeAStore() throws IOException {
        writeSix("six.png");
        writeSix("in/six.ome.zarr");
    }

    @Test
    void aStoreIsOneFileWithOrWithoutASlash() throws IOException {
        run("flip ~in/six.ome.zarr/ ~out.zarr/ --chunk 2 --ome-version 0.4").succeeded();
        assertThat(values("out.zarr")).containsExactly(3, 2, 1, 6, 5, 4);
        assertThat(texel("info ~out.zarr").succeeded())
                .containsPattern("ome version +0.4")
                .containsPattern("chunk +2, 2");
        assertThat(texel("info ~out.zarr/ --json").succeeded()).startsWith("{").contains("\"levels\"");
        assertThat(run("diff ~six.png ~out.zarr ~diff.zarr").succeeded()).contains("4 of 6 pixels differ");
        run("stack ~in ~out.zarr ~six.png ~sum.zarr --sum").succeeded();
        assertThat(values("sum.zarr")).containsExactly(5, 6, 7, 14, 15, 16);
        assertThat(run("flip ~six.png ~in ~both.zarr/").endedWith(2)).contains("the folder for the results");
    }

    @Test
    void storesInAFolderAreABatchOrASequence() throws IOException {
        writeSix("in/seven.png");
        run("flip ~in ~same/").succeeded();
        run("convert ~in ~stores/ --format ome.zarr").succeeded();
        run("convert ~stores ~tiffs/ --format tif").succeeded();
        for (String name : List.of("same/six.ome.zarr", "same/seven.png", "stores/seven.ome.zarr", "tiffs/six.tif")) {
            assertThat(values(name)).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6);
        }
        writeSix("slices/z1.zarr");
        write("slices/z2.zarr", Format.GREY8, Size.of(3, 2), 7, 8, 9, 10, 11, 12);
        run("convert ~slices ~slices/all.tif --sequence").succeeded();
        assertThat(values("slices/all.tif")).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    }

    @Test
    void aLevelCanBePicked() throws IOException {
        write("wide.png", Format.GREY8, Size.of(600, 1), 10, 20, 30, 41);
        run("convert ~wide.png ~wide.zarr --levels 2").succeeded();
        run("convert ~wide.zarr ~half.png --level 1").succeeded();
        assertThat(values("half.png")).hasSize(300).startsWith(15, 36, 0);
        assertThat(run("convert ~wide.zarr ~less.png --level 2").endedWith(1)).contains("there is no level 2");
        assertThat(run("convert ~wide.png ~less.png --level 1").endedWith(1)).contains("only a store's");
        assertThat(run("convert ~wide.zarr ~less.tif --level 1 --voxel-size 2um")
                        .endedWith(2))
                .contains("--voxel-size cannot go with --level");
    }

    @Test
    void resumingTakesAnotherDeviceButNoOtherResult() throws IOException {
        write("map.npy", Format.FLOAT, Size.of(3, 2), 2, 1, 0, 2, 1, 0);
        write("y.npy", Format.FLOAT, Size.of(3, 2), 0, 0, 0, 1, 1, 1);
        String line = "remap ~in/six.ome.zarr ~out.zarr --map-x ~map.npy --map-y ~y.npy";
        Path shard = folder.resolve("in/six.ome.zarr/0/c/0/0");
        byte[] sound = Files.readAllBytes(shard);
        FileTime written = Files.getLastModifiedTime(shard);
        Files.write(shard, new byte[sound.length]);
        Files.setLastModifiedTime(shard, written);
        assertThat(run(line).endedWith(1)).contains("the chunk 0/c/0/0");
        assertThat(texel("info ~out.zarr").endedWith(1)).contains("unfinished", "--resume");
        assertThat(run(line).endedWith(1)).contains("--resume");

        Files.write(shard, sound);
        assertThat(run(line + " --resume").endedWith(1)).contains("the input has changed");
        Files.setLastModifiedTime(shard, written);
        assertThat(run(line + " --resume --overwrite --filter nearest").endedWith(1))
                .contains("the options have changed", "now: --filter nearest");
        texel(
                        "remap --map-y ~y.npy --map-x ~map.npy ~in/six.ome.zarr/ ~out.zarr --resume --device cpu --memory 1M --jobs 1")
                .succeeded();
        assertThat(values("out.zarr")).containsExactly(3, 2, 1, 6, 5, 4);
        assertThat(folder.resolve("out.zarr/zarr.json"))
                .content()
                .contains("--map-x map.npy")
                .doesNotContain(folder.getFileName().toString());

        Files.setLastModifiedTime(folder.resolve("map.npy"), FileTime.fromMillis(0));
        assertThat(run(line + " --resume").endedWith(1)).contains("the input has changed");
        assertThat(run("flip ~six.png ~out.tif --resume").endedWith(2)).contains("--resume is for Zarr");
    }

    @Test
    void onlyAStoreIsPackedWithZstd() {
        for (String name : List.of("out.tif", "out.nrrd")) {
            assertThat(run("flip ~six.png ~" + name + " --compression zstd").endedWith(1))
                    .contains("only Zarr", "deflate");
            assertThat(folder.resolve(name)).doesNotExist();
        }
    }

    @Test
    void anotherSpellingIsTheSameJob() {
        run("rotate ~six.png ~out.zarr --angle 32.45").succeeded();
        assertThat(run("rotate ~six.png ~out.zarr --angle 32.450 --level 0 --ome-version 0.5 --resume")
                        .endedWith(0))
                .contains("already whole");
        assertThat(run("rotate ~six.png ~out.zarr --angle 30 --resume").endedWith(1))
                .contains("then: --angle 32.45; now: --angle 30");
    }

    @Test
    void anInputThatIsNamedTwiceCountsTwice() {
        run("stack ~six.png ~in ~sum.zarr --sum").succeeded();
        assertThat(run("stack ~six.png ~six.png ~in ~sum.zarr --sum --resume").endedWith(1))
                .contains("the input has changed");
    }

    @Test
    void aPictureBesideTheSlicesIsNoInput() throws IOException {
        for (int z = 0; z < 3; z++) {
            writeSix("slices/z" + z + ".png");
        }
        String line = "flip ~slices ~out.zarr --sequence";
        run(line).succeeded();
        writeSix("slices/preview.png");
        assertThat(run(line + " --resume").err()).contains("already whole");

        Files.setLastModifiedTime(folder.resolve("slices/z1.png"), FileTime.fromMillis(0));
        assertThat(run(line + " --resume").err()).contains("the input has changed");
    }

    @Test
    void anIterationResumesAStoreThatItCouldNotReplace() throws IOException {
        write("in.tif", Format.FLOAT, Size.of(3, 2), 0, 1, 0, 0, 1, 0);
        String line = "reconstruct ~in.tif ~out.zarr --beam parallel --pixel-size 1 --method sirt --iterations 1";
        run(line).succeeded();
        writeText("out.zarr/notes.txt", "mine");
        assertThat(run(line + " --resume").endedWith(0)).contains("already whole");
    }

    @Test
    void aBatchIsResumedWithTheFilesThatItLacks() throws IOException {
        run("flip ~in ~out/").succeeded();
        writeSix("in/more.zarr");
        assertThat(run("flip ~in ~out/ --resume").endedWith(0)).containsOnlyOnce("already whole");
        assertThat(values("out/more.zarr")).isEqualTo(values("out/six.ome.zarr"));
    }

    @Test
    void overwritingRemovesNoInputAndNothingButAStore() throws IOException {
        assertThat(run("flip ~in/six.ome.zarr ~in/six.ome.zarr --overwrite").endedWith(1))
                .contains("the input");
        for (String reader : List.of("flip ~in/six.ome.zarr/0", "stack ~in/six.ome.zarr/0 ~six.png")) {
            Outcome refused = run(reader + " ~in/six.ome.zarr --overwrite");
            assertThat(refused.status()).isOne();
            assertThat(refused.err()).contains("one level of an image", "holds the input");
        }
        writeSix("six.ome.tif");
        assertThat(run("flip ~six.ome.tif ~in/six.ome.zarr/0 ~in --format ome.zarr --overwrite")
                        .endedWith(1))
                .contains("cannot replace the input");
        assertThat(values("in/six.ome.zarr")).containsExactly(1, 2, 3, 4, 5, 6);

        assertThat(run("flip ~six.png ~in/six.ome.zarr").endedWith(1)).contains("--overwrite");
        run("flip ~six.png ~in/six.ome.zarr --overwrite").succeeded();
        writeText("in/six.ome.zarr/notes.txt", "mine");
        assertThat(run("convert ~six.png ~in/six.ome.zarr --overwrite").endedWith(1))
                .contains("notes.txt");
        assertThat(values("in/six.ome.zarr")).containsExactly(3, 2, 1, 6, 5, 4);
    }

    @Test
    void onlyAStoreTakesZstd() {
        assertThat(run("convert ~six.png ~out.tif --compression zstd").endedWith(1))
                .contains("only Zarr");
        assertThat(folder.resolve("out.tif")).doesNotExist();
    }
}
