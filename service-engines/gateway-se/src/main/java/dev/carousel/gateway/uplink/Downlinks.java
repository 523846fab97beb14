package dev.carousel.gateway.uplink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.bus.Reasons;
import dev.carousel.event.BadEventException;
import dev.carousel.gateway.config.GatewayConfig;
import dev.carousel.gateway.config.Right;
import dev.carousel.gateway.model.Change;
import dev.carousel.gateway.model.Entry;
import dev.carousel.gateway.model.Json;
import dev.carousel.gateway.model.Names;
import dev.carousel.gateway.model.Registry;
import dev.carousel.gateway.store.Building;
import dev.carousel.gateway.units.Commands;
import dev.carousel.web.TextSocket;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cloud's end. Each gateway shows as a unit, which is online while it is connected, and its units lie below it. */
public final class Downlinks {
    private static final Logger LOG = LoggerFactory.getLogger(Downlinks.class);
    private static final int MAX_UNITS = 20_000;

    private final Building building;
    private final Registry registry;
    private final Commands commands;
    private final Map<String, Downlink> connected = new ConcurrentHashMap<>();

    public Downlinks(Building building, GatewayConfig config, Commands commands) {
        this.building = building;
        this.registry = building.registry();
        this.commands = commands;
        building.change(draft -> config.tokens().stream()
                .filter(token -> token.allows(Right.UPLINK) && registry.isOnline(token.name()))
                .forEach(token -> draft.add(new Change.Presence(token.name(), false))));
    }

    /** A second connection of a gateway ends its first, which may have died without a word. */
    public TextSocket.Listener listenerFor(String gateway, String series) {
        return new Downlink(gateway, series);
    }

    private final class Downlink implements TextSocket.Listener {
        private final String gateway;
        private final String series;
        private volatile @Nullable TextSocket socket;

        Downlink(String gateway, String series) {
            this.gateway = gateway;
            this.series = series;
        }

        @Override
        public void opened(TextSocket opened) {
            socket = opened;
            Downlink earlier = connected.put(gateway, this);
            if (earlier != null) {
                Objects.requireNonNull(earlier.socket).close();
            }
            commands.sendVia(gateway, order -> {
                ObjectNode command = order.toJson(Names.beyond(order.command().unit()));
                opened.send(command.set("trail", Json.treeOf(order.trail())).toString());
            });
            building.change(draft -> {
                if (registry.find(gateway).isEmpty()) {
                    draft.add(new Change.Announced(gateway, null, List.of()));
                }
                if (!registry.isOnline(gateway)) {
                    draft.add(new Change.Presence(gateway, true));
                }
            });
            askForNext();
        }

        @Override
        public void heard(String text) {
            try {
                ObjectNode json = Json.parseObject(text.getBytes(UTF_8));
                if (json.has("ack")) {
                    commands.settle(
                            gateway,
                            json.path("ack").asLong(),
                            json.path("error").textValue(),
                            Map.of());
                } else {
                    building.change(draft -> take(json, draft));
                    askForNext();
                }
            } catch (RuntimeException e) {
                LOG.warn("The gateway {} is disconnected, and will send again: {}", gateway, Reasons.of(e));
                Objects.requireNonNull(socket).close();
            }
        }

        @Override
        public void closed() {
            building.change(draft -> {
                if (connected.remove(gateway, this)) {
                    draft.add(new Change.Presence(gateway, false));
                }
            });
        }

        private void take(ObjectNode batch, Building.Draft draft) {
            if (!equals(connected.get(gateway)) || batch.path("entries").isEmpty()) {
                return;
            }
            for (JsonNode json : batch.path("entries")) {
                String unit = json.path("unit").asText();
                Stream.of(unit.split(":", -1)).forEach(name -> Names.checked(name, "a unit"));
                Entry entry = Entry.of(((ObjectNode) json).put("unit", Names.below(gateway, unit)));
                check(entry.change());
                draft.add(entry.at(), entry.change());
            }
            draft.add(new Change.Relayed(gateway, series, batch.path("next").asLong()));
        }

        private void check(Change change) {
            if (change instanceof Change.Command || change instanceof Change.Relayed) {
                throw new BadEventException("a gateway's commands are its own");
            }
            if (change instanceof Change.Update update) {
                Names.checked(String.valueOf(update.property()), "a property");
            }
            if (change instanceof Change.Announced
                    && registry.find(change.unit()).isEmpty()
                    && registry.units().size() >= MAX_UNITS) {
                throw new BadEventException("the cloud is at its limit of " + MAX_UNITS + " units");
            }
        }

        private void askForNext() {
            long next = registry.relayedFrom(gateway)
                    .filter(mark -> mark.series().equals(series))
                    .map(Change.Relayed::next)
                    .orElse(0L);
            Objects.requireNonNull(socket).send(Json.object().put("next", next).toString());
        }
    }
}
