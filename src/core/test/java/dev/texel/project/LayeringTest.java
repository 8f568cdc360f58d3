package dev.texel.project;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LayeringTest {
    /** Each may use those before it. */
    private static final List<String> CORE = List.of("data", "texture", "kernel", "compiler", "device");

    private static final List<String> BACK_ENDS = List.of("cuda", "opencl", "cpu", "reference");

    private JavaClasses library;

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

    @ParameterizedTest
    @ValueSource(strings = {"ops", "io"})
    void operationsAndFilesUseOnlyWhatUsersCan(String layer) {
        forbid(in(layer), outside(layer).and(not(exported())));
    }

    @Test
    void filesKnowOnlyData() {
        forbid(in("io"), outside("io", "data"));
    }

    @Test
    void theCommandUsesOnlyWhatUsersCanAndTheConformanceProbes() {
        forbid(in("cli"), outside("cli", "conformance").and(not(exported())));
    }

    @Test
    void nothingUsesTheCommandOrItsLibrary() {
        forbid(outside("cli"), in("cli").or(resideInAPackage("picocli..")));
    }

    @Test
    void theReferenceSharesNothingWithTheCompilerButHowAFailureIsNamed() {
        DescribedPredicate<JavaClass> site =
                describe("Site", type -> type.getName().contains(".ir.Site"));
        forbid(in("device.reference"), in("compiler").and(not(site)).or(resideInAPackage("java.lang.classfile..")));
    }

    @ParameterizedTest
    @FieldSource("BACK_ENDS")
    void backEndsDoNotKnowEachOther(String backEnd) {
        String[] others = BACK_ENDS.stream()
                .filter(other -> !other.equals(backEnd))
                .map("device."::concat)
                .toArray(String[]::new);
        forbid(in("device." + backEnd), in(others));
    }

    private void forbid(DescribedPredicate<JavaClass> users, DescribedPredicate<JavaClass> used) {
        noClasses().that(users).should().dependOnClassesThat(used).check(library);
    }

    private static DescribedPredicate<JavaClass> in(String... layers) {
        return resideInAnyPackage(
                Stream.of(layers).map("dev.texel.%s.."::formatted).toArray(String[]::new));
    }

    private static DescribedPredicate<JavaClass> outside(String... layers) {
        return resideInAPackage("dev.texel..").and(not(in(layers)));
    }

    private static DescribedPredicate<JavaClass> exported() {
        return resideInAnyPackage(Project.exportedPackages().toArray(String[]::new));
    }
}
