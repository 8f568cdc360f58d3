/** The steps of filtered back-projection that come before the back-projection. */
package dev.texel.ct.fbp;
