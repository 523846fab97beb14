package dev.carousel.xmpp;

import dev.carousel.bus.UnavailableException;
import org.slf4j.LoggerFactory;

/** The one subscription that all listeners to a node share, if they sign in alike. */
record Subscription(Session session, Target.Node node) {
    void end() {
        try {
            session.call(node, connection -> new NodeCalls(connection, node).unsubscribe());
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(Subscription.class)
                    .debug("The subscription to {} stays for the next listener", node, e);
        }
    }
}
