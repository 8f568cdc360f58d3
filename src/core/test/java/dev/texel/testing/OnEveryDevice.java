package dev.texel.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once on each of the {@link TestDevices}, which it takes as a {@code Device} parameter. Tests share the
 * device, so they leave it open. A device that is missing skips the test, with the reason.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@TestTemplate
@ExtendWith(DeviceInvocations.class)
public @interface OnEveryDevice {
    /** Returns the kinds of device that the test does not apply to. */
    String[] except() default {};
}
