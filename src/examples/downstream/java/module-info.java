/** A user's module. It opens its package so that Texel can read the fields of the objects that kernels capture. */
module example {
    requires dev.texel;

    opens example to
            dev.texel;
}
