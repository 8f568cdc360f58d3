package dev.texel.project;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.texel.io.Compression;
import dev.texel.ops.Colours;
import dev.texel.ops.ConjugateGradients;
import dev.texel.ops.Convolution;
import dev.texel.ops.Difference;
import dev.texel.ops.ImageStack;
import dev.texel.ops.MatrixProduct;
import dev.texel.ops.Mipmaps;
import dev.texel.ops.Warp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of the library's packages may use which. The module system keeps the command to what is exported to it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LayeringTest {
    /** Each may use those before it. */
    private static final List<String> CORE = List.of("data", "texture", "kernel", "compiler", "device");

    /** Every subpackage, and the packages beside it that it may use. */
    private static final Map<String, List<String>> SIBLINGS = Map.ofEntries(
            mayUse("data.memory"),
            mayUse("texture.unit"),
            mayUse("texture.filter"),
            mayUse("kernel.launch"),
            mayUse("kernel.maths"),
            mayUse("compiler.ir"),
            mayUse("compiler.bytecode"),
            mayUse("compiler.analysis", "ir"),
            mayUse("compiler.pass", "ir", "analysis"),
            mayUse("compiler.capture", "ir", "bytecode"),
            mayUse("compiler.library", "bytecode"),
            mayUse("compiler.front", "ir", "bytecode", "capture", "library", "pass"),
            mayUse("compiler.ptx", "ir", "pass"),
            mayUse("compiler.opencl", "ir", "pass"),
            mayUse("device.spi"),
            mayUse("device.reference", "spi"),
            mayUse("device.verify", "spi", "reference"),
            mayUse("device.guest", "spi", "reference", "verify"),
            mayUse("device.opencl", "spi"),
            mayUse("device.cpu", "spi"),
            mayUse("device.cpu.code"),
            mayUse("device.cpu.scalar", "code"),
            mayUse("device.cpu.batch", "code"),
            mayUse("device.replay"),
            mayUse("device.cuda", "spi", "replay"),
            mayUse("device.cuda.driver"),
            mayUse("device.cuda.memory", "driver"),
            mayUse("device.cuda.texture", "driver", "memory"),
            mayUse("device.cuda.launch", "driver", "memory", "texture"),
            mayUse("ops.chunk"),
            mayUse("ops.filter", "chunk"),
            mayUse("ops.colour", "chunk", "filter"),
            mayUse("ops.warp", "chunk", "filter", "colour"),
            mayUse("ops.linalg"),
            mayUse("io.spi"),
            mayUse("io.bmp", "spi"),
            mayUse("io.cube", "spi"),
            mayUse("io.gif", "spi"),
            mayUse("io.jpeg", "spi"),
            mayUse("io.matrixmarket", "spi"),
            mayUse("io.nifti", "spi"),
            mayUse("io.npy", "spi"),
            mayUse("io.nrrd", "spi"),
            mayUse("io.png", "spi"),
            mayUse("io.pnm", "spi"),
            mayUse("io.text", "spi"),
            mayUse("io.webp", "spi"),
            mayUse("io.tiff", "spi"));

    private static final Set<String> SUBPACKAGES = SIBLINGS.keySet();

    private JavaClasses library;

    private static Map.Entry<String, List<String>> mayUse(String name, String... siblings) {
        return entry(name, List.of(siblings));
    }

    @BeforeAll
    void importTheLibrary() {
        Project.assumePresent();
        library = new ClassFileImporter()
                .withImportOption(location -> Files.exists(
                        Project.sourceOf(location.asURI().toString().replaceAll(".*/(?=dev/texel/)|\\.class$", ""))))
                .importPackages("dev.texel");
    }

    @ParameterizedTest
    @FieldSource("CORE")
    void theCoreDependsOneWay(String layer) {
        forbid(in(layer), outside(CORE.subList(0, CORE.indexOf(layer) + 1).toArray(String[]::new)));
    }

    @Test
    void everySubpackageHasARule() {
        assertThat(library.stream()
                        .map(type -> type.getPackageName().substring("dev.texel.".length()))
                        .filter(name -> name.contains("."))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(SUBPACKAGES);
    }

    @ParameterizedTest
    @FieldSource("SUBPACKAGES")
    void aSubpackageUsesOnlyItsListedSiblings(String name) {
        String parent = name.substring(0, name.lastIndexOf('.'));
        String[] allowed = Stream.concat(
                        Stream.of(name), SIBLINGS.get(name).stream().map(it -> parent + "." + it))
                .toArray(String[]::new);
        forbid(in(name), in(parent).and(not(exactly(parent))).and(outside(allowed)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"io", "device.cuda", "device.cpu"})
    void subpackagesDoNotKnowWhatGathersThem(String parent) {
        forbid(in(parent).and(not(exactly(parent))), exactly(parent).and(not(equivalentTo(Compression.class))));
    }

    @Test
    void theSubpackagesOfOpsUseNoneOfItsReadyOperations() {
        DescribedPredicate<JavaClass> ready = belongToAnyOf(
                Warp.class,
                Colours.class,
                Convolution.class,
                ImageStack.class,
                Difference.class,
                MatrixProduct.class,
                Mipmaps.class);
        forbid(in("ops").and(not(exactly("ops"))), ready.or(equivalentTo(ConjugateGradients.class)));
    }

    /** The filters' formulas give access to nothing, so sharing them gives operations no power that users lack. */
    @Test
    void operationsUseOnlyWhatUsersCanAndTheFiltersFormulas() {
        forbid(in("ops"), outside("ops", "texture.filter").and(not(exported())));
    }

    @Test
    void formatsKnowOnlyTheExportedData() {
        forbid(in("io").and(not(exactly("io"))), outside("io").and(not(exactly("data"))));
    }

    @Test
    void filesUseOnlyWhatUsersCan() {
        forbid(exactly("io"), outside("io").and(not(exported())));
    }

    @Test
    void theReferenceSharesNothingWithTheCompilerButHowAFailureIsNamed() {
        DescribedPredicate<JavaClass> site =
                describe("Site", type -> type.getName().contains(".ir.Site"));
        forbid(
                in("device.reference", "device.verify"),
                in("compiler").and(not(site)).or(resideInAPackage("java.lang.classfile..")));
    }

    @Test
    void noTwoClassesOfAnyModuleShareAName() {
        Map<Path, List<Path>> byName = Project.files(Path.of("src"), ".java").stream()
                .filter(file -> file.toString().matches(".*main.java.*(?<!-info)\\.java"))
                .collect(groupingBy(Path::getFileName));
        assertThat(byName.values())
                .isNotEmpty()
                .allSatisfy(files -> assertThat(files).hasSize(1));
    }

    private void forbid(DescribedPredicate<JavaClass> users, DescribedPredicate<JavaClass> used) {
        noClasses().that(users).should().dependOnClassesThat(used).check(library);
    }

    private static DescribedPredicate<JavaClass> in(String... layers) {
        return resideInAnyPackage(
                Stream.of(layers).map("dev.texel.%s.."::formatted).toArray(String[]::new));
    }

    private static DescribedPredicate<JavaClass> exactly(String name) {
        return resideInAPackage("dev.texel." + name);
    }

    private static DescribedPredicate<JavaClass> outside(String... layers) {
        return resideInAPackage("dev.texel..").and(not(in(layers)));
    }

    private static DescribedPredicate<JavaClass> exported() {
        return resideInAnyPackage(Project.exportedPackages().toArray(String[]::new));
    }
}
