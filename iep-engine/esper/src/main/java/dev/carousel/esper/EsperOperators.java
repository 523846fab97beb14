package dev.carousel.esper;

import dev.carousel.engine.catalogue.OperatorLibrary;
import dev.carousel.engine.catalogue.OperatorType;
import java.util.List;

/** Adds {@code epl} to the catalogue. */
public final class EsperOperators implements OperatorLibrary {
    @Override
    public List<OperatorType> operators() {
        return List.of(EplSyntax.TYPE);
    }
}
