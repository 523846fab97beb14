package dev.carousel.xmpp;

import java.util.List;
import java.util.stream.Stream;
import org.jxmpp.jid.BareJid;
import org.jxmpp.jid.EntityBareJid;
import org.jxmpp.jid.impl.JidCreate;

/** Reads the JIDs in an address. Every complaint is an {@link IllegalArgumentException}. */
final class Jids {
    private static final String PART = "[^\\s@/,:\"'<>&]+";

    private Jids() {}

    static EntityBareJid person(String text) {
        EntityBareJid jid = text.matches(PART + "@" + PART) ? JidCreate.entityBareFromOrNull(text) : null;
        if (jid == null) {
            // Not quoted, since it may be NAME:PASSWORD@DOMAIN.
            throw new IllegalArgumentException("an XMPP account is NAME@DOMAIN, with no password or /resource in it");
        }
        return jid;
    }

    static List<EntityBareJid> people(String list) {
        return Stream.of(list.split(",", -1))
                .map(String::strip)
                .map(Jids::person)
                .toList();
    }

    static BareJid service(String text) {
        BareJid jid = text.matches("(" + PART + "@)?" + PART) ? JidCreate.bareFromOrNull(text) : null;
        if (jid == null) {
            throw new IllegalArgumentException("a PubSub service is a domain, such as pubsub.example.org");
        }
        return jid;
    }
}
