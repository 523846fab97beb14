package dev.carousel.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.carousel.bus.BusException;
import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.store.QueryResult;
import dev.carousel.store.StoreException;
import dev.carousel.web.Call;
import dev.carousel.web.Reply;
import dev.carousel.web.WebHandler;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Manages the server over HTTP. Deploying is running code, so every call needs the token, even from this machine. */
final class ManagementApi implements WebHandler {
    static final String PATH = "/api";
    static final int MAX_ROWS = 100_000;

    private static final Pattern ASSEMBLY = Pattern.compile("(?<=^[A-Z]{1,10} /assemblies/)[^/]+");

    /** The body of every refusal. */
    record Refused(String error, List<Problem> problems) {}

    private final Server server;
    private final byte[] authorization;

    ManagementApi(Server server, String token) {
        this.server = server;
        this.authorization = ("Bearer " + token).getBytes(UTF_8);
    }

    @Override
    public Reply handle(Call call) throws IOException {
        if (!MessageDigest.isEqual(call.header("Authorization").orElse("").getBytes(UTF_8), authorization)) {
            return refuse(401, "send 'Authorization: Bearer TOKEN', with the token from the server's home")
                    .withHeader("WWW-Authenticate", "Bearer");
        }
        try {
            return dispatch(call);
        } catch (InvalidSourceException e) {
            return json(422, new Refused(e.getMessage(), e.problems()));
        } catch (BusException | StoreException e) {
            return refuse(409, String.valueOf(e.getMessage()));
        }
    }

    private Reply dispatch(Call call) throws IOException {
        String request = call.method() + " " + call.path().substring(PATH.length());
        Matcher named = ASSEMBLY.matcher(request);
        String name = named.find() ? named.group() : "";
        return switch (named.replaceFirst("NAME")) {
            case "GET /status" -> json(200, server.status());
            case "POST /assemblies" -> deploy(call);
            case "DELETE /assemblies/NAME" -> json(200, server.undeploy(name));
            case "POST /assemblies/NAME/start" -> json(200, server.start(name));
            case "POST /assemblies/NAME/stop" -> json(200, server.stop(name));
            case "POST /backup" -> backUp(call);
            case "POST /sql" -> sql(call);
            default -> refuse(404, "the API has no " + call.method() + " " + call.path());
        };
    }

    private Reply deploy(Call call) throws IOException {
        Optional<Map<String, String>> parameters = textsIn(call, "set");
        Optional<Map<String, String>> addresses = textsIn(call, "map");
        if (parameters.isEmpty()) {
            return refuse(400, "set must be a JSON object such as {\"travelTime\":\"40s\"}");
        }
        if (addresses.isEmpty()) {
            return refuse(400, "map must be a JSON object such as {\"Alerts\":\"jms:queue:alerts\"}");
        }
        Optional<DeployMode> mode = Arrays.stream(DeployMode.values())
                .filter(known -> known.toString().equals(call.parameter("mode").orElse("safe")))
                .findFirst();
        if (mode.isEmpty()) {
            return refuse(400, "mode must be one of " + Arrays.toString(DeployMode.values()));
        }
        String source = call.parameter("source").orElse("the zip");
        Delivery delivery = Delivery.read(source, call.body(AssemblyFiles.MAX_BYTES), addresses.get());
        return json(200, server.deploy(delivery, parameters.get(), mode.get()));
    }

    private Reply backUp(Call call) {
        String folder = call.parameter("to").orElse("");
        if (folder.isEmpty() || folder.contains("\0")) {
            return refuse(400, "to must be the full path of a new folder");
        }
        server.backUp(Path.of(folder));
        return json(200, Map.of("folder", folder));
    }

    /** Empty unless the parameter is absent, or is a JSON object of texts. */
    private static Optional<Map<String, String>> textsIn(Call call, String parameter) {
        try {
            Map<String, String> texts =
                    Json.MAPPER.readValue(call.parameter(parameter).orElse("{}"), new TypeReference<>() {});
            return Optional.ofNullable(texts).filter(given -> !given.containsValue(null));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private Reply sql(Call call) throws IOException {
        String limit = call.parameter("limit").orElse("1000");
        if (!limit.matches("[1-9]\\d{0,8}") || Integer.parseInt(limit) > MAX_ROWS) {
            return refuse(400, "the limit must be a number from 1 to " + MAX_ROWS);
        }
        QueryResult result = server.query(new String(call.body(), UTF_8), Integer.parseInt(limit));
        return json(200, result);
    }

    private static Reply refuse(int status, String reason) {
        return json(status, new Refused(reason, List.of()));
    }

    private static Reply json(int status, Object body) {
        return Reply.of(status, "application/json", Json.write(body));
    }
}
