package dev.carousel.gateway.units;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.gateway.model.Change;
import dev.carousel.gateway.model.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A command that is under way.
 *
 * @param trail where its value has come from, if from another property
 * @param result always comes, and never as an exception
 */
public record Order(Change.Command command, List<String> trail, CompletableFuture<Change.Command> result) {
    /** As a unit, or a gateway below, is sent it. */
    public ObjectNode toJson(String unit) {
        return Json.object()
                .put("unit", unit)
                .put("command", command.command())
                .put("property", command.property())
                .set("value", command.value());
    }
}
