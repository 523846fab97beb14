package dev.carousel.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.carousel.simulator.Bag;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A row of the missing-luggage sample, as read back from its log or its queue. */
record Alert(Instant at, Bag bag) {
    private static final JsonFactory JSON = new JsonFactory();

    static Alert parse(String row) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = JSON.createParser(row)) {
            for (JsonToken token = parser.nextValue(); token != null; token = parser.nextValue()) {
                if (token.isScalarValue()) {
                    fields.put(parser.currentName(), parser.getText());
                }
            }
        }
        return new Alert(
                Instant.parse(field(fields, "at")),
                new Bag(field(fields, "luggageID"), Integer.parseInt(field(fields, "lastAntenna"))));
    }

    private static String field(Map<String, String> fields, String name) {
        String value = fields.get(name);
        if (value == null) {
            throw new CommandFailure("an alert has no " + name + "; has the sample been changed?");
        }
        return value;
    }
}
