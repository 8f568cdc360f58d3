/** What a kernel's author imports: tasks, graphs, parameters, and maths that gives the same bits everywhere. */
package dev.texel.kernel;
