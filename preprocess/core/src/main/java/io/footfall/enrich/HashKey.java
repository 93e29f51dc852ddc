package io.footfall.enrich;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The secret behind every stored hash, so that an id alone does not give its address away. */
public final class HashKey {
  private final String secret;
  private final HashFunction sipHash;

  public HashKey(String secret) {
    ByteBuffer digest = ByteBuffer.wrap(Hashing.sha256().hashString(secret, UTF_8).asBytes());
    this.secret = secret;
    this.sipHash = Hashing.sipHash24(digest.getLong(), digest.getLong());
  }

  public static String newSecret() {
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  /** For handing the key to an engine on other machines. */
  public String secret() {
    return secret;
  }

  /** A hash that is never negative. NULL hashes as the empty text. */
  public long hash(@Nullable String text) {
    return sipHash.hashBytes(requireNonNullElse(text, "").getBytes(UTF_8)).asLong() >>> 1;
  }

  /** Tells keys apart without giving them away. */
  public String fingerprint() {
    return Long.toHexString(hash("key fingerprint"));
  }
}
