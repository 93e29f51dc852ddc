package io.footfall.line;

import java.util.Locale;

/** Why a line is no hit. The lower-case name is what {@code rejects.reason} holds. */
public enum RejectReason {
  TOO_LONG("it is longer than 1 MiB"),
  BAD_CLIENT("it does not start with a client, an identity and a user"),
  BAD_TIME("it has no valid time like [10/Mar/2025:10:00:00 +0000]"),
  YEAR_OUT_OF_RANGE("its year is outside 1990 to 2100"),
  BAD_REQUEST("no quoted request follows the time"),
  BAD_STATUS("no status of three digits follows the request"),
  BAD_BYTES("no size follows the status"),
  LINES_RUN_TOGETHER("a second log line starts inside it");

  private final String explanation;

  RejectReason(String explanation) {
    this.explanation = explanation;
  }

  public String explanation() {
    return explanation;
  }

  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
