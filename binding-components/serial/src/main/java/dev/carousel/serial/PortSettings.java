package dev.carousel.serial;

import com.fazecast.jSerialComm.SerialPort;
import dev.carousel.bus.Address;
import dev.carousel.bus.binding.AddressOption;
import java.nio.file.Path;
import java.util.List;

/** What all the addresses of one port must agree on. */
record PortSettings(Path path, int baud, int dataBits, String parity, int stopBits, String flow, Framing framing) {
    private static final int MAX_BAUD = 12_000_000;

    private static final AddressOption BAUD =
            AddressOption.text("baud", "Bits a second.").withDefault("9600");
    private static final AddressOption DATA_BITS = AddressOption.choice(
                    "dataBits", List.of("8", "7"), "Bits in a character.")
            .withDefault("8");
    private static final AddressOption PARITY = AddressOption.choice(
                    "parity", List.of("none", "even", "odd"), "The parity bit.")
            .withDefault("none");
    private static final AddressOption STOP_BITS =
            AddressOption.choice("stopBits", List.of("1", "2"), "Stop bits.").withDefault("1");
    private static final AddressOption FLOW = AddressOption.choice(
                    "flow", List.of("none", "rtscts", "xonxoff"), "Flow control.")
            .withDefault("none");

    static final List<AddressOption> OPTIONS = List.of(BAUD, DATA_BITS, PARITY, STOP_BITS, FLOW);

    static PortSettings of(Address address) {
        if (!address.path().matches("/[^/].*")) {
            throw new IllegalArgumentException("give the port's whole path, as in serial:/dev/ttyUSB0");
        }
        return new PortSettings(
                Path.of(address.path()).normalize(),
                BAUD.numberIn(address, 1, MAX_BAUD),
                Integer.parseInt(DATA_BITS.valueIn(address)),
                PARITY.valueIn(address),
                Integer.parseInt(STOP_BITS.valueIn(address)),
                FLOW.valueIn(address),
                Framing.of(address));
    }

    void applyTo(SerialPort port) {
        port.setComPortParameters(
                baud,
                dataBits,
                stopBits == 1 ? SerialPort.ONE_STOP_BIT : SerialPort.TWO_STOP_BITS,
                switch (parity) {
                    case "even" -> SerialPort.EVEN_PARITY;
                    case "odd" -> SerialPort.ODD_PARITY;
                    default -> SerialPort.NO_PARITY;
                });
        port.setFlowControl(
                switch (flow) {
                    case "rtscts" -> SerialPort.FLOW_CONTROL_RTS_ENABLED | SerialPort.FLOW_CONTROL_CTS_ENABLED;
                    case "xonxoff" ->
                        SerialPort.FLOW_CONTROL_XONXOFF_IN_ENABLED | SerialPort.FLOW_CONTROL_XONXOFF_OUT_ENABLED;
                    default -> SerialPort.FLOW_CONTROL_DISABLED;
                });
    }
}
