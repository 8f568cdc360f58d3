package dev.texel.io.jpeg;

import dev.texel.data.Metadata;
import java.util.List;

/** Segments that travel with a picture to the next JPEG. */
record JpegNote(String name, List<JpegSegment> segments) implements Metadata {}
