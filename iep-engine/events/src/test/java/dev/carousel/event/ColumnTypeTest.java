package dev.carousel.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypeTest {
    private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VARCHAR   | ' a '                          | ' a '
            INTEGER   | ' +42 '                        | 42
            INTEGER   | 3.0                            | 3
            BIGINT    | 9007199254740993               | 9007199254740993
            DOUBLE    | 1e-3                           | 0.001
            DECIMAL   | 12.50                          | 12.50
            BOOLEAN   | TRUE                           | true
            DATE      | 2026-07-04-07:00               | 2026-07-04
            TIME      | 9:05                           | 09:05:00.000
            TIMESTAMP | 2026-01-01T00:00:01.23456Z     | 2026-01-01T00:00:01.234Z
            TIMESTAMP | 2026-01-01 0:00:01 +0530       | 2025-12-31T18:30:01.000Z
            TIMESTAMP | 2026-07-01 12:00               | 2026-07-01T10:00:00.000Z
            TIMESTAMP | 2026-01-01                     | 2025-12-31T23:00:00.000Z
            """)
    void readsWhatPeopleWriteAndWritesOneSpelling(ColumnType type, String text, String written) {
        Object value = type.parse(text, OSLO);

        assertThat(value).isInstanceOf(type.javaClass());
        assertThat(type.format(value)).isEqualTo(written);
        assertThat(type.parse(written, ZoneOffset.UTC)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTEGER   | 2147483648          | is not an integer
            INTEGER   | 1.5                 | is not an integer
            BIGINT    | 1.0e999999999       | is not a bigint
            DOUBLE    | NaN                 | is not a number
            DOUBLE    | 1,5                 | is not a number such as 1234.5
            DOUBLE    | 1e999               | is not a finite number
            DECIMAL   | 1e999999999         | has more than 38 digits
            BOOLEAN   | maybe               | is not true or false
            DATE      | 2026-02-30          | is not a date
            DATE      | 01/02/2026          | is not a date such as 2026-01-31
            TIMESTAMP | 1767225600          | is not a timestamp
            TIMESTAMP | +12026-01-01T00:00Z | is outside the years
            """)
    void refusesWhatItWouldHaveToGuess(ColumnType type, String text, String reason) {
        assertThatThrownBy(() -> type.parse(text, OSLO))
                .isInstanceOf(BadEventException.class)
                .hasMessageContaining(reason);
    }
}
