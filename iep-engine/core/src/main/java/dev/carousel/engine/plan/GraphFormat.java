package dev.carousel.engine.plan;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.XmlElement;
import java.util.function.Consumer;

/** Another XML format for graphs. Formats are found with {@link java.util.ServiceLoader}. */
public interface GraphFormat {
    boolean reads(XmlElement root);

    /**
     * The same graph in our own elements, whose places still point into the original file.
     *
     * @throws InvalidSourceException if it cannot be converted
     */
    XmlElement toNative(XmlElement root, Consumer<Problem> warnings);
}
