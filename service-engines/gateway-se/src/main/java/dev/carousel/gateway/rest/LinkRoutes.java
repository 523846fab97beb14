package dev.carousel.gateway.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.bus.binding.Transport;
import dev.carousel.event.BadEventException;
import dev.carousel.gateway.config.Right;
import dev.carousel.gateway.config.Token;
import dev.carousel.gateway.model.Json;
import dev.carousel.gateway.model.Names;
import dev.carousel.gateway.units.Boards;
import dev.carousel.gateway.units.Tally;
import dev.carousel.gateway.uplink.Downlinks;
import dev.carousel.source.Durations;
import dev.carousel.web.Reply;
import dev.carousel.web.TextSocket;
import dev.carousel.web.api.ApiJson;
import dev.carousel.web.api.ApiRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The calls of units and of gateways below, and how each link is doing.
 *
 * @param overHttp counts the reports that come this way
 */
public record LinkRoutes(
        Boards boards, Tally overHttp, Downlinks downlinks, Supplier<List<Tally>> links, LiveFeed live) {
    public void addTo(Guard guard) {
        guard.add(Right.REPORT, "POST /reports", request -> report(request, guard.tokenOf(request)));
        guard.add(Right.UPLINK, "GET /uplink", request -> {
            String series = Names.checked(request.requiredParameter("series"), "a series");
            return TextSocket.accept(
                    request.call(), downlinks.listenerFor(guard.tokenOf(request).name(), series));
        });
        guard.add(Right.READ, "GET /status", request -> {
            Token token = guard.tokenOf(request);
            ObjectNode status = Json.object()
                    .put("token", token.name())
                    .put("mayCommand", token.allows(Right.COMMAND))
                    .put("liveClients", live.clients());
            return ApiJson.reply(
                    status.set("links", Json.array(links.get().stream().map(Tally::toJson))));
        });
    }

    private Reply report(ApiRequest request, Token token) throws IOException {
        Duration patience = PropertyRoutes.parameter(request, "wait", Durations::parse, "a duration such as 10s")
                .orElse(Duration.ZERO);
        String origin = "the token " + token.name();
        Transport.Message message = new Transport.Message(
                request.body(PropertyRoutes.MAX_BODY_BYTES),
                request.call()
                        .header("Idempotency-Key")
                        .filter(key -> !key.isBlank())
                        .orElse(null),
                origin,
                null);
        try {
            String unit = boards.take(message);
            overHttp.meter().delivered(1);
            return request.call().later(boards.collect(unit, patience).thenApply(ApiJson::reply));
        } catch (Boards.Rejection e) {
            overHttp.refuse(origin + ": " + e.getMessage());
            return ApiJson.reply(400, e.answer().put("error", e.getMessage()));
        } catch (BadEventException e) {
            overHttp.refuse(origin + ": " + e.getMessage());
            throw e;
        }
    }
}
