package dev.carousel.designer.draft;

import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.source.InvalidSourceException;
import java.util.function.Consumer;

/** Reads a zip or an .iep as a deployment would. */
public interface Unpacker {
    /**
     * @param notes takes a line on where each address of an assembly that was made for IEP has gone
     * @throws InvalidSourceException if it cannot be made an assembly of
     */
    AssemblyFiles unpack(String name, byte[] content, Consumer<String> notes);
}
