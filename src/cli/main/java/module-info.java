import org.jspecify.annotations.NullMarked;

/** The {@code texel} command. As a module, it can use only what the library exports to it. */
@NullMarked
module dev.texel.cli {
    requires dev.texel;
    requires dev.texel.ct;
    requires info.picocli;
    requires tools.jackson.core;
    requires tools.jackson.jr.ob;

    opens dev.texel.cli to
            info.picocli;
}
