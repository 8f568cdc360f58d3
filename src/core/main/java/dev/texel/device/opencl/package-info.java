/**
 * The {@code opencl} device, which needs OpenCL 1.2. Start at {@link dev.texel.device.opencl.OpenClDriver}. Not
 * exported.
 */
package dev.texel.device.opencl;
