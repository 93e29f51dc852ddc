package io.footfall.line;

import java.util.Locale;

/** Why a line is no hit. The lower-case name is what {@code rejects.reason} holds. */
public enum RejectReason {
  TOO_LONG("it is longer than 1 MiB"),
  BAD_CLIENT("it has no client in the right place"),
  BAD_TIME("it has no valid time in the right place"),
  YEAR_OUT_OF_RANGE("its year is outside 1990 to 2100"),
  BAD_REQUEST("it has no request in the right place"),
  BAD_STATUS("it has no status of three digits in the right place"),
  BAD_BYTES("it has no size in the right place"),
  WRONG_FIELDS("its fields are not those of the format"),
  BAD_JSON("it is not one whole JSON object"),
  BAD_HEADER("#Fields lacks one of date, time, c-ip, cs-uri-stem and sc-status"),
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
