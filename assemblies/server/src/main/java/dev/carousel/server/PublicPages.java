package dev.carousel.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.carousel.bus.Address;
import dev.carousel.bus.container.AssemblyStatus;
import dev.carousel.web.Call;
import dev.carousel.web.Reply;
import dev.carousel.web.WebServer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What needs no token: the health check, the metrics, the front page, and why a path is not served. */
final class PublicPages {
    private static final Set<String> WEB_SCHEMES = Set.of("soap", "http");

    /** Null while it is starting or stopping. */
    private volatile @Nullable Server server;

    PublicPages(WebServer web, Door door, Metrics metrics) {
        web.mountTree(Health.PATH, "the health check", call -> health(call, door.knows(call)));
        web.mount(Metrics.PATH, "the metrics", call -> scrape(metrics));
        web.mountTree("/", "the front page", this::anyOther);
    }

    void show(@Nullable Server ready) {
        server = ready;
    }

    private Reply health(Call call, boolean detailed) {
        Server ready = server;
        return ready == null ? Health.unavailable() : Health.of(ready.status(), call.path(), detailed);
    }

    private Reply scrape(Metrics metrics) {
        Server ready = server;
        return ready == null ? tryAgain("the server is starting or stopping") : metrics.scrape(ready.status());
    }

    /** A sender gives up at 404, so a path that will be back says to try again. */
    private Reply anyOther(Call call) {
        Server ready = server;
        if (ready == null) {
            return tryAgain("the server is starting or stopping");
        }
        List<AssemblyStatus> assemblies = ready.status().assemblies();
        if (call.path().equals("/")) {
            return Reply.of(
                            200,
                            "text/html; charset=utf-8",
                            frontPage(assemblies).getBytes(UTF_8))
                    .withHeader("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
        }
        String path = call.path().replaceFirst("/$", "");
        return assemblies.stream()
                .filter(assembly -> entrances(assembly).stream()
                        .anyMatch(address -> pathOf(address).equals(path)))
                .findFirst()
                .map(assembly -> tryAgain("the assembly " + assembly.name() + " is not taking events now"))
                .orElseGet(() -> Reply.text(404, "nothing is served at " + call.path()));
    }

    private static Reply tryAgain(String reason) {
        return Reply.text(503, reason + "; try again").withHeader("Retry-After", "1");
    }

    private static List<Address> entrances(AssemblyStatus assembly) {
        return assembly.routes().stream()
                .map(route -> Address.parse(route.from()))
                .filter(address -> WEB_SCHEMES.contains(address.scheme()))
                .distinct()
                .toList();
    }

    private static String pathOf(Address address) {
        return WebServer.checkedPath(address.path());
    }

    private static String frontPage(List<AssemblyStatus> assemblies) {
        String list = assemblies.isEmpty()
                ? "<p>Nothing is deployed yet. Try <code>carousel deploy samples/missing-luggage</code>.</p>"
                : assemblies.stream().map(PublicPages::section).collect(Collectors.joining("\n"));
        return """
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width">
                <title>Carousel</title>
                <style>:root { color-scheme: light dark } body { font: 1rem/1.5 system-ui; max-width: 40rem; margin: 3rem auto; padding: 0 1rem }</style>
                <h1>Carousel is running</h1>
                %s
                <p><code>carousel status</code> shows each graph and route. The health check is at <a href="/health">/health</a>, and figures for Prometheus are at <a href="/metrics">/metrics</a>.</p>
                </html>
                """.formatted(list);
    }

    private static String section(AssemblyStatus assembly) {
        StringBuilder html = new StringBuilder("<h2>%s <small>(%s)</small></h2><ul>"
                .formatted(escapeHtml4(assembly.name()), assembly.started() ? "started" : "stopped"));
        for (Address address : entrances(assembly)) {
            String path = escapeHtml4(pathOf(address));
            html.append(
                    address.scheme().equals("soap")
                            ? "<li>SOAP at <code>%s</code> (<a href=\"%s?wsdl\">WSDL</a>)</li>".formatted(path, path)
                            : "<li>JSON by POST at <code>%s</code></li>".formatted(path));
        }
        return html.append("</ul>").toString();
    }
}
