package io.footfall.enrich;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import com.maxmind.db.Reader;
import io.footfall.Bundled;
import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.UsageException;
import io.footfall.net.Addresses;
import io.footfall.table.Hits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountriesTest {
  private static final Countries BUNDLED = Countries.open(null);
  private static final InetAddress COVERED = Addresses.parse("192.0.2.1");
  private static final Map<String, Object> GEOLITE_ENTRY =
      Map.of(
          "continent", Map.of("code", "OC"),
          "country", Map.of("iso_code", "NZ", "names", Map.of("en", "New Zealand")));

  @TempDir Path folder;

  /** Documentation addresses have no country, so these are of long-standing networks. */
  @ParameterizedTest
  @CsvSource({
    "18.0.0.1, US",
    "133.11.0.1, JP",
    "::ffff:133.11.0.1, JP",
    "2001:200::1, JP",
    "2001:638::1, DE",
    "10.0.0.1,",
    "127.0.0.1,",
    "::1,",
    "fe80::1,"
  })
  void findsACountryInTheBundledData(String address, String country) {
    assertThat(BUNDLED.of(Addresses.parse(address))).isEqualTo(country);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 192.0.2.0, 192.0.2.9, 192.0.3.1",
    "4, 32.1.13.0, 32.1.13.9, 2001:db8::1",
    "6, 192.0.2.0, 192.0.2.9, 2001:db8::1",
    "6, 2001:db8::, 2001:db8::7, 192.0.2.1"
  })
  void readsAUsersOwnFile(int version, String network, String inside, String outside)
      throws IOException {
    for (Map<String, ?> entry : List.of(GEOLITE_ENTRY, Map.of("country_code", "NZ"))) {
      Countries own = Countries.open(write(database("GeoLite2-Country", version, network, entry)));
      assertThat(own.of(Addresses.parse(inside))).isEqualTo("NZ");
      assertThat(own.of(Addresses.parse(outside))).isNull();
    }
  }

  @Test
  void aRememberedAnswerIsTheDatabasesOwnUpToEachEdgeOfItsNetwork() throws IOException {
    Random random = new Random(1);
    byte[] content = Bundled.bytes(Countries.class, "dbip-country.mmdb");
    try (Reader database = new Reader(new ByteArrayInputStream(content))) {
      for (int i = 0; i < 20_000; i++) {
        int start = random.nextInt() & -(1 << random.nextInt(20));
        for (int number : new int[] {start, start - 1}) {
          InetAddress address = InetAddresses.fromInteger(number);
          Map<?, ?> entry = database.get(address, Map.class);
          Object code = entry == null ? null : entry.get("country_code");
          assertThat(BUNDLED.of(address)).isEqualTo("ZZ".equals(code) ? null : code);
        }
      }
    }
  }

  @Test
  void givesTheCountryOfTheClientAndNotOfItsProxy() throws IOException {
    String yaml = "country_database: '%s'".formatted(write(geolite()));
    String line = Logs.line("10.0.0.1", 0, "GET /a", 200, "-", Logs.FIREFOX);
    assertThat(Logs.hits(yaml, line + " \"192.0.2.9\"", line))
        .extracting(hit -> hit.get("country"))
        .containsExactly("NZ", null);
  }

  @Test
  void aMaskedHitKeepsTheCountryOfItsFullAddress() throws IOException {
    Path narrow = write(database("GeoLite2-Country", 6, "2001:db8:1:2::", GEOLITE_ENTRY));
    String yaml = "{country_database: '%s', privacy: {mask_ip: true}}".formatted(narrow);
    String line = Logs.line("2001:db8:1:2::7", 0, "GET /a", 200, "-", Logs.FIREFOX);
    Tables rebuilt = new Tables();

    Logs.clean(
        yaml,
        line.getBytes(UTF_8),
        hits -> {
          Logs.enricher(yaml).enrich(hits, source -> Origin.UNKNOWN);
          rebuilt.accept(hits);
        });

    assertThat(rebuilt.rows(Hits.TABLE))
        .isEqualTo(Logs.hits(yaml, line))
        .extracting(hit -> hit.get("ip") + " " + hit.get("country"))
        .containsExactly("2001:db8:1:: NZ");
  }

  @Test
  void aNewEditionOfTheFileIsNoticed() throws IOException {
    String before = Countries.edition(write(geolite()));
    assertThat(Countries.edition(write(geolite()))).isEqualTo(before);
    assertThat(Countries.edition(write(database("GeoLite2-Country", 4, "192.0.2.0", Map.of()))))
        .isNotEqualTo(before);
  }

  @Test
  void refusesAFileThatIsMissingCutShortOrOfAnotherKind() throws IOException {
    assertRefused(folder.resolve("own.mmdb"), "no such file");
    assertRefused(write(new byte[0]), "not a whole .mmdb");
    assertRefused(write(Arrays.copyOf(geolite(), 200)), "not a whole .mmdb");
    assertRefused(write(database("GeoLite2-ASN", 4, "192.0.2.0", Map.of())), "holds no countries");
  }

  @Test
  void damageAnywhereGivesAnAnswerOrASentence() throws IOException {
    byte[] whole = geolite();
    int refusals = 0;
    for (int at = 0; at < whole.length; at++) {
      for (int flipped : new int[] {0x01, 0x20, 0xC0}) {
        byte[] damaged = whole.clone();
        damaged[at] ^= (byte) flipped;
        try {
          assertThat(Countries.open(write(damaged)).of(COVERED))
              .matches(code -> code == null || code.matches("[A-Z]{2}"));
        } catch (UsageException refusal) {
          refusals++;
        }
      }
    }
    assertThat(refusals).isPositive();
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> Countries.open(file))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("country_database", file.toString(), cause);
  }

  private Path write(byte[] content) throws IOException {
    return Files.write(folder.resolve("own.mmdb"), content);
  }

  private static byte[] geolite() {
    return database("GeoLite2-Country", 4, "192.0.2.0", GEOLITE_ENTRY);
  }

  /** A MaxMind database of one network, which is all of an address but its last byte. */
  private static byte[] database(String type, int version, String network, Map<String, ?> entry) {
    byte[] address = Addresses.parse(network).getAddress();
    BigInteger bits = new BigInteger(1, address).shiftRight(Byte.SIZE);
    int nodes = (version == 4 ? 32 : 128) - Byte.SIZE;
    int separator = 16;
    ByteBuffer out = ByteBuffer.allocate(2000);
    for (int node = 0; node < nodes; node++) {
      int next = node + 1 < nodes ? node + 1 : nodes + separator;
      boolean right = bits.testBit(nodes - 1 - node);
      out.putInt(right ? nodes : next).putInt(right ? next : nodes);
    }
    encode(entry, out.put(new byte[separator]));
    out.put("\253\315\357MaxMind.com".getBytes(ISO_8859_1));
    encode(
        Map.of(
            "binary_format_major_version",
            (short) 2,
            "binary_format_minor_version",
            (short) 0,
            "build_epoch",
            0L,
            "database_type",
            type,
            "description",
            Map.of(),
            "languages",
            List.of(),
            "ip_version",
            (short) version,
            "node_count",
            nodes,
            "record_size",
            (short) 32),
        out);
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Each value starts with three bits of type and five of size. */
  private static void encode(Object value, ByteBuffer out) {
    if (value instanceof Map<?, ?> map) {
      out.put((byte) (0xE0 | map.size()));
      new TreeMap<Object, Object>(map)
          .forEach(
              (key, item) -> {
                encode(key, out);
                encode(item, out);
              });
    } else if (value instanceof String text) {
      out.put((byte) (0x40 | text.length())).put(text.getBytes(UTF_8));
    } else if (value instanceof Short number) {
      out.put((byte) 0xA2).putShort(number);
    } else if (value instanceof Integer number) {
      out.put((byte) 0xC4).putInt(number);
    } else if (value instanceof Long number) {
      out.put(new byte[] {8, 2}).putLong(number);
    } else {
      out.put(new byte[] {0, 4}); // an empty list
    }
  }
}
