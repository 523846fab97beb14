package dev.carousel.glassfish;

import dev.carousel.bus.assembly.Archive;
import dev.carousel.bus.assembly.Assembly;
import dev.carousel.bus.assembly.JbiZip;
import dev.carousel.legacy.IepFormat;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.SourceText;
import dev.carousel.source.XmlElement;
import dev.carousel.source.XmlSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a GlassFish ESB service assembly holds. */
final class SunZip {
    private static final Pattern ENGINE = Pattern.compile("sun-iep-engine|com\\.sun\\.iepse-.*");
    private static final Pattern BINDING =
            Pattern.compile("sun-(http|file|jms)-binding|com\\.sun\\.(httpsoap|file|jms)bc-.*");

    private final String label;
    private final Archive archive;
    private final Map<String, byte[]> entries;
    private final XmlElement assembly;
    private final List<IepProcess> processes = new ArrayList<>();
    private final List<XmlElement> bindingWsdls = new ArrayList<>();
    private final List<XmlElement> engineWsdls = new ArrayList<>();
    private final List<Problem> mistakes = new ArrayList<>();

    private SunZip(String label, Archive archive, Map<String, byte[]> entries, byte[] descriptor) {
        this.label = label;
        this.archive = archive;
        this.entries = entries;
        XmlElement jbi = XmlSource.parse(label + "/" + JbiZip.DESCRIPTOR, descriptor);
        if (!jbi.children("services").isEmpty()) {
            throw new InvalidSourceException(
                    jbi.location(),
                    "this is one service unit; deploy the assembly's zip that holds it, or one of its .iep files");
        }
        this.assembly = Xml.first(jbi, "service-assembly");
    }

    /** Empty unless it is a JBI zip that was not made here. */
    static Optional<SunZip> read(String label, byte[] content) {
        Archive archive = new Archive();
        Map<String, byte[]> entries = archive.read(label, content);
        byte[] descriptor = entries.get(JbiZip.DESCRIPTOR);
        if (descriptor == null || entries.containsKey(Assembly.FILE)) {
            return Optional.empty();
        }
        SunZip zip = new SunZip(label, archive, entries, descriptor);
        zip.assembly.children("service-unit").forEach(unit -> zip.attempt(() -> zip.readUnit(unit)));
        if (!zip.mistakes.isEmpty()) {
            throw new InvalidSourceException(zip.mistakes);
        }
        if (zip.processes.isEmpty()) {
            throw new InvalidSourceException(
                    zip.assembly.location(), "no service unit has an .iep, so there is nothing to run");
        }
        return Optional.of(zip);
    }

    SourceText name() {
        return Xml.text(assembly, "identification", "name");
    }

    List<IepProcess> processes() {
        return processes;
    }

    /** A binding's copy of a WSDL is the one that it served, and may have been edited, so those come first. */
    Wsdls wsdls() {
        List<XmlElement> all = new ArrayList<>(bindingWsdls);
        all.addAll(engineWsdls);
        return new Wsdls(all);
    }

    /** Those in another namespace only tune a connection that is here too. */
    List<XmlElement> connections() {
        return Xml.all(assembly, "connections", "connection").stream()
                .filter(connection -> connection.namespace().equals(assembly.namespace()))
                .toList();
    }

    private void readUnit(XmlElement unit) {
        SourceText component = Xml.text(unit, "target", "component-name");
        boolean engine = ENGINE.matcher(component.value()).matches();
        if (!engine && !BINDING.matcher(component.value()).matches()) {
            throw new InvalidSourceException(
                    component.location(),
                    "the service unit " + Xml.text(unit, "identification", "name") + " needs " + component
                            + ", which Carousel does not have; it runs IEP, HTTP, file and JMS units");
        }
        SourceText jar = Xml.text(unit, "target", "artifacts-zip");
        byte[] content = entries.get(jar.value());
        if (content == null) {
            throw new InvalidSourceException(jar.location(), "the zip has no entry " + jar);
        }
        new TreeMap<>(archive.read(label + "/" + jar, content))
                .forEach((path, bytes) -> attempt(() -> {
                    String file = jar + "/" + path;
                    if (engine && IepFormat.isIep(path)) {
                        processes.add(IepProcess.read(IepFormat.processId(path), file, label + "/" + file, bytes));
                    } else if (path.toLowerCase(Locale.ROOT).endsWith(".wsdl")) {
                        (engine ? engineWsdls : bindingWsdls).add(XmlSource.parse(label + "/" + file, bytes));
                    }
                }));
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (InvalidSourceException e) {
            mistakes.addAll(e.problems());
        }
    }
}
