/** Opens and exports nothing: Texel has to read the kernel all the same. */
module example {
    requires dev.texel;
}
