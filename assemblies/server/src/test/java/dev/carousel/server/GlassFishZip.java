package dev.carousel.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a service assembly as GlassFish ESB's tools laid one out, around a process whose input is Scale and output Heavy. */
final class GlassFishZip {
    static final Path PROCESS = Path.of(System.getProperty("carousel.root"), "scenarios/iep/heavy-bags/Bags.iep");

    private final String name;
    private final Map<String, byte[]> processes = new LinkedHashMap<>();
    private final StringBuilder units = new StringBuilder();
    private final StringBuilder connections = new StringBuilder();
    private final StringBuilder ports = new StringBuilder();
    private int portCount;

    /** The process's id is NAME.Bags_iep. */
    GlassFishZip(String name) throws IOException {
        this.name = name;
        process(name + "/Bags.iep", Files.readString(PROCESS));
        unit("Iep", "sun-iep-engine").unit("Ports", "sun-http-binding");
    }

    GlassFishZip process(String path, String text) {
        processes.put(path, text.getBytes(UTF_8));
        return this;
    }

    GlassFishZip unit(String unit, String component) {
        units.append("""
                <service-unit>
                  <identification><name>%s-%s</name></identification>
                  <target><artifacts-zip>%2$s.jar</artifacts-zip><component-name>%s</component-name></target>
                </service-unit>
                """.formatted(name, unit, component));
        return this;
    }

    /** @param binding what the binding's operation holds */
    GlassFishZip input(String address, String binding) {
        return connect(port("Scale", address, binding), "service-name='p:InputPl' endpoint-name='InputRn'");
    }

    GlassFishZip output(String address, String binding) {
        return connect(
                "service-name='p:OutputPl_Heavy' endpoint-name='OutputRn_Heavy'", port("Heavy", address, binding));
    }

    GlassFishZip connect(String consumer, String provider) {
        connections.append("<connection><consumer %s/><provider %s/></connection>\n".formatted(consumer, provider));
        return this;
    }

    Path writeTo(Path folder) throws IOException {
        return Files.write(
                folder.resolve(name + ".zip"),
                zip(Map.of(
                        "META-INF/jbi.xml", descriptor().getBytes(UTF_8),
                        "Iep.jar", zip(processes),
                        "Ports.jar", zip(Map.of("Iep/Ports.wsdl", wsdl().getBytes(UTF_8))))));
    }

    /** The IEP unit alone. */
    Path writeUnitTo(Path folder) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>(processes);
        files.put("META-INF/jbi.xml", "<jbi xmlns='http://java.sun.com/xml/ns/jbi'><services/></jbi>".getBytes(UTF_8));
        return Files.write(folder.resolve(name + ".jar"), zip(files));
    }

    /** The same files, with each unit as a folder. */
    Path unpackInto(Path parent) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("META-INF/jbi.xml", descriptor().getBytes(UTF_8));
        files.put("Ports/Iep/Ports.wsdl", wsdl().getBytes(UTF_8));
        processes.forEach((path, content) -> files.put("Iep/" + path, content));
        Path folder = parent.resolve(name);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }

    private String descriptor() {
        return """
                <jbi version="1.0" xmlns="http://java.sun.com/xml/ns/jbi" xmlns:p="%1$s.Bags_iep" xmlns:app="urn:app">
                <service-assembly>
                <identification><name>%1$s</name></identification>
                %2$s<connections>%3$s</connections>
                <connections xmlns="http://www.sun.com/jbi/qos"><connection><throttling/></connection></connections>
                </service-assembly>
                </jbi>""".formatted(name, units, connections);
    }

    String wsdl() {
        return """
                <definitions xmlns="http://schemas.xmlsoap.org/wsdl/" targetNamespace="urn:app" xmlns:tns="urn:app"
                    xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/" xmlns:ftp="urn:ftp"
                    xmlns:jms="http://schemas.sun.com/jbi/wsdl-extensions/jms/"
                    xmlns:file="http://schemas.sun.com/jbi/wsdl-extensions/file/">
                %s</definitions>""".formatted(ports);
    }

    private String port(String operation, String address, String binding) {
        ports.append("""
                <binding name="B%1$d" type="p:%5$s" xmlns:p="%6$s.Bags_iep"><operation name="%2$s">%3$s</operation></binding>
                <service name="S%1$d"><port name="Port" binding="tns:B%1$d">%4$s</port></service>
                """.formatted(
                        ++portCount,
                        operation,
                        binding,
                        address,
                        operation.equals("Scale") ? "InputPt" : "OutputPt_Heavy",
                        name));
        return "service-name='app:S" + portCount + "' endpoint-name='Port'";
    }

    private static byte[] zip(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
