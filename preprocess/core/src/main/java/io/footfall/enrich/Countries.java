package io.footfall.enrich;

import com.google.common.hash.Hashing;
import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import io.footfall.Bundled;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the country of an address, in the bundled DB-IP data or in a user's own MaxMind file. */
public final class Countries {
  private static final int IPV4_ONLY = 4;

  /** ZZ stands for an unknown country. */
  private static final Pattern CODE = Pattern.compile("(?!ZZ)[A-Z]{2}");

  private final String name;
  private final Reader database;

  private Countries(String name, byte[] content) {
    this.name = name;
    try {
      this.database = new Reader(new ByteArrayInputStream(content), new CHMCache());
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
    // The file of network operators is downloaded beside the two that have countries.
    if (String.valueOf(database.getMetadata().databaseType()).contains("ASN")) {
      throw new UsageException(
          "Cannot use country_database %s: it holds no countries; name a Country or City file."
              .formatted(name));
    }
  }

  public static Countries open(@Nullable Path file) {
    return file == null
        ? new Countries("the bundled one", Bundled.bytes(Countries.class, "dbip-country.mmdb"))
        : new Countries(file.toString(), read(file));
  }

  /** Changes when the content of a user's own file does. */
  static String edition(@Nullable Path file) {
    return file == null ? "bundled" : Hashing.crc32c().hashBytes(read(file)).toString();
  }

  /** The ISO 3166 two-letter code, or null where the address has none. */
  public @Nullable String of(InetAddress address) {
    if (!(address instanceof Inet4Address) && database.getMetadata().ipVersion() == IPV4_ONLY) {
      return null;
    }
    Map<?, ?> entry;
    try {
      entry = database.get(address, Map.class);
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
    if (entry == null) {
      return null;
    }
    Object code =
        entry.get("country") instanceof Map<?, ?> country
            ? country.get("iso_code")
            : entry.get("country_code");
    return code instanceof String text && CODE.matcher(text).matches() ? text : null;
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UsageException(FootfallException.sentence("read country_database " + file, e), e);
    }
  }

  private UsageException damaged(Exception cause) {
    return new UsageException(
        "Cannot use country_database %s: it is not a whole .mmdb file; unpack it or download it again."
            .formatted(name),
        cause);
  }
}
