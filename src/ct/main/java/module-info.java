import org.jspecify.annotations.NullMarked;

/** Projects and reconstructs CT scans. */
@NullMarked
module dev.texel.ct {
    requires transitive dev.texel;
}
