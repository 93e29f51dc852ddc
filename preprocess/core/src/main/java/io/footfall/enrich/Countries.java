package io.footfall.enrich;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import com.maxmind.db.CHMCache;
import com.maxmind.db.DatabaseRecord;
import com.maxmind.db.Reader;
import io.footfall.Bundled;
import io.footfall.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the country of an address, in the bundled DB-IP data or in a user's own MaxMind file. */
public final class Countries {
  private static final int IPV4_ONLY = 4;
  private static final int BLOCK_BITS = 19;

  /** ZZ stands for an unknown country. */
  private static final Pattern CODE = Pattern.compile("(?!ZZ)[A-Z]{2}");

  private final String name;
  private final Reader database;

  /** The answers so far for blocks of IPv4 that lie in one country. Threads may race to fill it. */
  private final char[] lettersOfBlock = new char[1 << BLOCK_BITS];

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
    if (!(address instanceof Inet4Address)) {
      return database.getMetadata().ipVersion() == IPV4_ONLY ? null : codeIn(lookUp(address));
    }
    int block = Ints.fromByteArray(address.getAddress()) >>> (Integer.SIZE - BLOCK_BITS);
    int letters = lettersOfBlock[block];
    if (letters != 0) {
      return new String(new char[] {(char) (letters >>> Byte.SIZE), (char) (letters & 0xFF)});
    }
    DatabaseRecord<?> found = lookUp(address);
    String code = codeIn(found);
    int spareBits = BLOCK_BITS - found.network().prefixLength();
    if (code != null && spareBits >= 0) {
      int first = block >>> spareBits << spareBits;
      char both = (char) (code.charAt(0) << Byte.SIZE | code.charAt(1));
      Arrays.fill(lettersOfBlock, first, first + (1 << spareBits), both);
    }
    return code;
  }

  private DatabaseRecord<?> lookUp(InetAddress address) {
    try {
      return database.getRecord(address, Map.class);
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private static @Nullable String codeIn(DatabaseRecord<?> found) {
    if (!(found.data() instanceof Map<?, ?> entry)) {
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
      throw UsageException.cannotRead("country_database " + file, e);
    }
  }

  private UsageException damaged(Exception cause) {
    return new UsageException(
        "Cannot use country_database %s: it is not a whole .mmdb file; unpack it or download it again."
            .formatted(name),
        cause);
  }
}
