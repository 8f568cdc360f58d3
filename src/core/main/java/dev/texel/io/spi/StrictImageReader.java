package dev.texel.io.spi;

import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** An ImageIO reader whose warnings refuse the file unless known to be harmless, since codecs only warn of damage. */
public final class StrictImageReader implements AutoCloseable {
    private final InputFile input;
    private final ImageReader reader;
    private final Predicate<String> harmless;
    private final Set<String> warnings = new LinkedHashSet<>();
    private @Nullable String damage;

    public StrictImageReader(InputFile input, ImageReader reader, ImageInputStream stream, Predicate<String> harmless) {
        this.input = input;
        this.reader = reader;
        this.harmless = harmless;
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener((_, warning) -> onWarning(warning));
    }

    /** Returns the JDK's own codec, whatever else the application has installed. */
    public static <T> T ofJdk(Iterator<T> codecs) {
        while (codecs.hasNext()) {
            T codec = codecs.next();
            if (codec.getClass().getModule().equals(ImageIO.class.getModule())) {
                return codec;
            }
        }
        throw new IllegalStateException("the JDK's ImageIO codecs have been deregistered");
    }

    public void readInto(RasterBridge target) throws IOException {
        read(0, RasterBridge.plainImage(target));
    }

    /** Returns a page, which is stored in the target if there is one. */
    public BufferedImage read(int page, @Nullable BufferedImage target) throws IOException {
        ImageReadParam param = reader.getDefaultReadParam();
        param.setDestination(target);
        BufferedImage result;
        try {
            result = reader.read(page, param);
        } catch (IOException | RuntimeException e) {
            throw refusal(e);
        }
        if (damage != null) {
            throw input.bad("the file is cut off or corrupt: " + damage);
        }
        warnings.forEach(input::warn);
        warnings.clear();
        return result;
    }

    /**
     * Lifts TwelveMonkeys' rule that no page unpacks to over 512 times the file's length, which a scan of a nearly
     * blank sheet breaks. The tags are read first, under the true length. The caller must have checked the sizes.
     */
    public void trustSizes(ImageIoStream stream) throws IOException {
        try {
            reader.getNumImages(true);
        } catch (IOException | RuntimeException e) {
            throw refusal(e);
        }
        stream.hideLength();
    }

    private void onWarning(String warning) {
        if (harmless.test(warning)) {
            warnings.add(warning);
        } else if (damage == null) {
            damage = warning;
            reader.abort();
        }
    }

    private FileRefusedException refusal(Exception failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof OutOfMemoryError error) {
            throw error;
        }
        if (root instanceof FileRefusedException named) {
            return named;
        }
        String reason = root instanceof EOFException ? "they end too soon" : root.getMessage();
        return input.bad("the pixels cannot be decoded" + (reason == null ? "" : ": " + reason))
                .because(failure);
    }

    @Override
    public void close() {
        reader.dispose();
    }
}
