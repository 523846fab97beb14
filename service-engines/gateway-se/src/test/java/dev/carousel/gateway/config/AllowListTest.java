package dev.carousel.gateway.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.bus.Address;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowListTest {
    static final AllowList ALLOWED = new AllowList(List.of(
            Address.parse("https://ops.example/hooks/?user=gateway&password={{secret:ops}}"),
            Address.parse("mqtt:rooms/"),
            Address.parse("xmpp:chat:ann@example.org")));

    @Test
    void anAddressBelowARuleGetsItsOptions() {
        Address resolved = ALLOWED.resolve(Address.parse("https://ops.example/hooks/büro/1"))
                .orElseThrow();

        assertThat(resolved.path()).isEqualTo("//ops.example/hooks/büro/1");
        assertThat(resolved.options()).containsEntry("user", "gateway");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://ops.example/hooks/a",
                "https://ops.example.test/hooks/a",
                "https://ops.example/hooks/../admin",
                "https://ops.example/hooks//a",
                "https://ops.example/hooks/a?timeout=1s",
                "mqtt:rooms/#",
                "mqtt:rooms/+/light",
                "mqtt:rooms/a,other",
                "xmpp:chat:ann@example.org,eve@example.org"
            })
    void nothingElseIsAllowed(String address) {
        assertThat(ALLOWED.resolve(Address.parse(address))).isEmpty();
    }
}
