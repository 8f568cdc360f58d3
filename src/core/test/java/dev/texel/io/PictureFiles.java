package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Directory;
import com.drew.metadata.Tag;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** What the tests of PNG, JPEG, PNM, BMP, GIF and WebP share. */
public abstract class PictureFiles extends TestFiles {
    /** Returns a copy of a file of the folder {@code pictures}. */
    protected Path picture(String name) throws IOException {
        return file(name, fixture("pictures/" + name));
    }

    /** Returns a file's stored numbers, with their header. */
    protected Image stored(Path path) throws IOException {
        try (ImageFile file = Images.open(path, options)) {
            Image image = Image.of(file.header());
            image.write(memory -> memory.fill((byte) 0x5a)); // a decoder must overwrite all of it
            file.read(0, Region.of(image.size()), image);
            return image;
        }
    }

    protected Header header(Path path) throws IOException {
        try (ImageFile file = Images.open(path, options)) {
            return file.header();
        }
    }

    protected Path written(Source source, String name) throws IOException {
        Images.write(source, folder.resolve(name), options);
        return folder.resolve(name);
    }

    /** Returns a file with a character for each byte. */
    protected static String text(Path path) throws IOException {
        return Files.readString(path, ISO_8859_1);
    }

    protected Path binary(String name, String characters) throws IOException {
        return file(name, characters.getBytes(ISO_8859_1));
    }

    /** Returns what metadata-extractor finds, by directory and tag. It must find no fault. */
    protected static Map<String, String> tags(Path path) throws IOException {
        Map<String, String> tags = new TreeMap<>();
        try {
            for (Directory directory :
                    ImageMetadataReader.readMetadata(path.toFile()).getDirectories()) {
                assertThat(directory.getErrors()).isEmpty();
                for (Tag tag : directory.getTags()) {
                    tags.put(directory.getName() + "/" + tag.getTagName(), directory.getString(tag.getTagType()));
                }
            }
        } catch (ImageProcessingException e) {
            throw new IOException(e);
        }
        return tags;
    }
}
