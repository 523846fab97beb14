package dev.carousel.server;

import dev.carousel.simulator.Prosody;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jivesoftware.smack.ConnectionConfiguration.SecurityMode;
import org.jivesoftware.smack.chat2.ChatManager;
import org.jivesoftware.smack.tcp.XMPPTCPConnection;
import org.jivesoftware.smack.tcp.XMPPTCPConnectionConfiguration;
import org.jivesoftware.smackx.pubsub.LeafNode;
import org.jivesoftware.smackx.pubsub.PayloadItem;
import org.jivesoftware.smackx.pubsub.PubSubManager;
import org.jivesoftware.smackx.pubsub.SimplePayload;
import org.jivesoftware.smackx.pubsub.listener.ItemEventListener;
import org.jxmpp.jid.impl.JidCreate;

/** A person or a device with an account of its own. */
public final class XmppClient implements AutoCloseable {
    public final List<String> chats = new CopyOnWriteArrayList<>();
    /** The XML of each item of the nodes that it has subscribed to. */
    public final List<String> items = new CopyOnWriteArrayList<>();

    private final XMPPTCPConnection connection;

    public XmppClient(Prosody server, String account) throws Exception {
        connection = new XMPPTCPConnection(XMPPTCPConnectionConfiguration.builder()
                .setXmppAddressAndPassword(Prosody.jid(account), server.password(account))
                .setHost(Prosody.HOST)
                .setPort(server.port())
                .setSecurityMode(SecurityMode.disabled)
                .build());
        ChatManager.getInstanceFor(connection)
                .addIncomingListener((from, message, chat) -> chats.add(message.getBody()));
        connection.connect().login();
    }

    public void publish(String node, String json) throws Exception {
        node(node).publish(new PayloadItem<>(new SimplePayload("<json xmlns='urn:xmpp:json:0'>" + json + "</json>")));
    }

    public void subscribe(String name) throws Exception {
        LeafNode node = node(name);
        ItemEventListener<PayloadItem<SimplePayload>> listener = event -> event.getItems()
                .forEach(item -> items.add(item.getPayload().toXML().toString()));
        node.addItemEventListener(listener);
        node.subscribe(connection.getUser());
    }

    public void chat(String account, String text) throws Exception {
        ChatManager.getInstanceFor(connection)
                .chatWith(JidCreate.entityBareFrom(Prosody.jid(account)))
                .send(text);
    }

    @Override
    public void close() {
        connection.disconnect();
    }

    private LeafNode node(String name) throws Exception {
        return PubSubManager.getInstanceFor(connection, JidCreate.bareFrom(Prosody.PUBSUB))
                .getOrCreateLeafNode(name);
    }
}
