package dev.texel.device.cuda;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.replay.Probe;
import dev.texel.device.replay.RecordedCase;
import dev.texel.device.replay.VectorFile;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.KernelCache;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Learns whether the texture unit of an architecture that nobody has measured gives the model's bits, by replaying a
 * few recorded fetches. The answer is kept for each GPU and driver, on disk and for the life of the process.
 */
final class TextureUnitCheck {
    private static final int HOPPER = 9;
    private static final String RECORDINGS = "texture-unit-check.txt.gz";
    private static final ReentrantLock LOCK = new ReentrantLock();

    /** The answers for when the disk cannot keep them. */
    private static final Map<Question, TextureUnit> ANSWERS = new HashMap<>();

    private record Question(KernelCache.Key key, Optional<String> cache) {}

    private final Gpu gpu;
    private final DeviceSettings settings;
    private final Supplier<CudaContext> contexts;

    /** Takes what opens a context on the GPU, if the fetches have to be replayed. */
    TextureUnitCheck(Gpu gpu, DeviceSettings settings, Supplier<CudaContext> contexts) {
        this.gpu = gpu;
        this.settings = settings;
        this.contexts = contexts;
    }

    TextureUnit result() {
        boolean measured = gpu.get(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR) == HOPPER;
        String when = settings.get(DeviceSettings.Key.CUDA_CHECK).orElse("auto");
        return switch (when) {
            case "auto" -> measured ? TextureUnit.MEASURED : remembered();
            case "never" -> measured ? TextureUnit.MEASURED : TextureUnit.UNCHECKED;
            case "always" -> replay();
            default ->
                throw new DeviceException("%s is \"%s\": give auto, always or never"
                        .formatted(DeviceSettings.Key.CUDA_CHECK.property(), when));
        };
    }

    private TextureUnit remembered() {
        KernelCache.Key key =
                KernelCache.Key.of("texture unit", gpu.info().description(), new String(recordings(), ISO_8859_1));
        Question question = new Question(key, settings.get(DeviceSettings.Key.CACHE));
        KernelCache cache = KernelCache.of(settings);
        LOCK.lock();
        try {
            Optional<TextureUnit> known = Optional.ofNullable(ANSWERS.get(question))
                    .or(() -> cache.get(key).flatMap(TextureUnitCheck::parse));
            if (known.isPresent()) {
                return known.get();
            }
            TextureUnit answer = replay();
            if (answer != TextureUnit.UNCHECKABLE) {
                ANSWERS.put(question, answer);
                cache.put(key, answer.name().getBytes(UTF_8));
            }
            return answer;
        } finally {
            LOCK.unlock();
        }
    }

    private static Optional<TextureUnit> parse(byte[] entry) {
        return Stream.of(TextureUnit.AGREES, TextureUnit.DIFFERS)
                .filter(answer -> answer.name().equals(new String(entry, UTF_8)))
                .findFirst();
    }

    /** Uses a device of its own, so that the user's counts none of this work and keeps none of its kernels. */
    private TextureUnit replay() {
        DeviceSettings plain = settings.with(Filtering.NATIVE).with(DeviceSettings.Key.CACHE, DeviceSettings.CACHE_OFF);
        try (CudaBackend device = CudaBackend.on(contexts.get(), plain, () -> TextureUnit.UNCHECKED)) {
            return cases().stream()
                    .filter(recorded ->
                            gpu.cuda.hasSeamlessCubemaps() || !recorded.state().seamless())
                    .filter(recorded -> !agrees(device, recorded))
                    .findFirst()
                    .map(recorded -> warn(TextureUnit.DIFFERS, "the first to differ is case " + recorded.name()))
                    .orElse(TextureUnit.AGREES);
        } catch (DeviceException e) {
            if (e.isFatal()) {
                throw e;
            }
            return warn(TextureUnit.UNCHECKABLE, String.valueOf(e.getMessage()));
        }
    }

    /** Tells whether a device gives a case's recorded bits. */
    static boolean agrees(Backend device, RecordedCase recorded) {
        Consumer<Task> run = task -> Launch.of(task)
                .forEach(launch -> device.prepare(task.name(), launch).run());
        return recorded.replay(run, true)
                .equals(recorded.probes().stream().map(Probe::result).toList());
    }

    private TextureUnit warn(TextureUnit answer, String reason) {
        System.getLogger("dev.texel.device")
                .log(Level.WARNING, "%s (%s)".formatted(answer.describe(gpu).description(), reason));
        return answer;
    }

    static List<RecordedCase> cases() {
        try {
            return VectorFile.read(RECORDINGS, new ByteArrayInputStream(recordings()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] recordings() {
        try (InputStream in = Objects.requireNonNull(TextureUnitCheck.class.getResourceAsStream(RECORDINGS))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
