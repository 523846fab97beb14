package dev.carousel.engine.catalogue;

import java.util.List;

/** A module's operators. Libraries are found with {@link java.util.ServiceLoader}. */
public interface OperatorLibrary {
    List<OperatorType> operators();
}
