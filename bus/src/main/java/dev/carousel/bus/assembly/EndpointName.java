package dev.carousel.bus.assembly;

import dev.carousel.bus.GraphAddress;
import javax.xml.namespace.QName;

/** What the router calls an endpoint. The descriptors and the components must agree on these. */
public record EndpointName(QName service, String endpoint) {
    /** The end of a route that sends. A connection leads from it to the provider. */
    public static EndpointName consumerOf(Assembly assembly, Route route) {
        return ofRoute(assembly, route, "Source");
    }

    /** The end of a route that takes: a graph's input, which all routes to it share, or an endpoint of its own. */
    public static EndpointName providerOf(Assembly assembly, Route route) {
        return GraphAddress.matches(route.to()) ? of(GraphAddress.of(route.to())) : ofRoute(assembly, route, "Target");
    }

    public static EndpointName of(GraphAddress input) {
        return new EndpointName(new QName("urn:carousel:" + input.graph(), "Graph"), input.operator());
    }

    private static EndpointName ofRoute(Assembly assembly, Route route, String service) {
        return new EndpointName(
                new QName("urn:carousel:routes:" + assembly.name(), service),
                "route-" + (assembly.routes().indexOf(route) + 1));
    }
}
