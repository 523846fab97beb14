package dev.carousel.servers.luggage;

import jakarta.xml.ws.Provider;
import jakarta.xml.ws.WebServiceProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.LongAdder;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.Source;
import org.apache.cxf.jaxws.JaxWsServerFactoryBean;
import org.apache.cxf.staxutils.StaxUtils;
import org.jspecify.annotations.Nullable;

/** The peer: a CXF endpoint that parses each read as a stream, and drops it. It prints its count for each line of input. */
@WebServiceProvider
public final class BareCxf implements Provider<Source> {
    private final LongAdder reads = new LongAdder();

    public static void main(String[] args) throws IOException {
        String address;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "http://127.0.0.1:" + free.getLocalPort() + "/luggage";
        }
        BareCxf service = new BareCxf();
        JaxWsServerFactoryBean endpoint = new JaxWsServerFactoryBean();
        endpoint.setServiceBean(service);
        endpoint.setAddress(address);
        endpoint.create();
        System.out.println(address);
        while (System.in.read() >= 0) {
            System.out.println(service.reads.sum());
        }
        System.exit(0);
    }

    @Override
    public @Nullable Source invoke(Source body) {
        try {
            XMLStreamReader xml = StaxUtils.createXMLStreamReader(body);
            int count = 0;
            boolean hasBag = false;
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT) {
                    if (xml.getLocalName().equals("luggageID")) {
                        hasBag = !xml.getElementText().isEmpty();
                    } else if (xml.getLocalName().equals("antennaID")) {
                        count += hasBag && Integer.parseInt(xml.getElementText()) > 0 ? 1 : 0;
                    }
                }
            }
            reads.add(count);
            return null;
        } catch (XMLStreamException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
