package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.OperatorLibrary;
import dev.carousel.engine.catalogue.OperatorType;
import java.util.List;

/** The operators that need nothing but this module, in the order in which they are listed for users. */
public final class StandardOperators implements OperatorLibrary {
    @Override
    public List<OperatorType> operators() {
        return List.of(
                StreamInput.TYPE,
                TableInput.TYPE,
                TimeWindow.TYPE,
                ProjectionFilter.TYPE,
                InsertStream.TYPE,
                DeleteStream.TYPE,
                Output.STREAM,
                Output.RELATION,
                SaveStream.TYPE,
                TableOutput.TYPE);
    }
}
