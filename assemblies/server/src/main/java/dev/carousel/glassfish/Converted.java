package dev.carousel.glassfish;

import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.legacy.IepFormat;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import dev.carousel.source.SourceText;
import dev.carousel.source.XmlSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An assembly of ours that does what one for IEP did, and where each of its addresses has gone. */
public record Converted(AssemblyFiles files, List<Mapping> mappings) {

    /**
     * Converts an .iep, which gets IEP's default bindings, or a service assembly's zip. Empty if it is neither.
     *
     * @param addresses the deployer's choices, by operator: one of our addresses, or {@code keep}
     * @throws InvalidSourceException with every mistake, and every part that cannot run here
     */
    public static Optional<Converted> ifMadeForIep(String label, byte[] content, Map<String, String> addresses) {
        return IepFormat.isIep(label)
                ? Optional.of(ofProcess(label, content, addresses))
                : SunZip.read(label, content).map(zip -> ofAssembly(label, zip, addresses));
    }

    private static Converted ofProcess(String label, byte[] content, Map<String, String> addresses) {
        int slash = Math.max(label.lastIndexOf('/'), label.lastIndexOf('\\'));
        String id = IepFormat.processId(XmlSource.parse(label, content));
        IepProcess process = IepProcess.read(id, label.substring(slash + 1), label, content);
        Rewiring rewiring = new Rewiring(List.of(process), Location.of(label), addresses);
        rewiring.connectByDefault(process);
        return rewiring.finish(
                label.substring(0, Math.max(0, slash)), SourceText.at(Location.of(label), process.name()));
    }

    private static Converted ofAssembly(String label, SunZip zip, Map<String, String> addresses) {
        Rewiring rewiring = new Rewiring(zip.processes(), Location.of(label), addresses);
        new Connections(zip, rewiring).follow();
        return rewiring.finish(label, zip.name());
    }
}
