package io.footfall.format;

/** What a field of a log line holds. */
public enum Meaning {
  IGNORED,
  /** Ignored, but with spaces between its items, as nginx logs the upstreams that it tried. */
  IGNORED_LIST,
  /** Ignored, but only a number will do, which tells formats apart. */
  NUMBER,

  CLIENT,
  FORWARDED_FOR,
  HOST,
  USER,
  /** Method, target and protocol. */
  REQUEST,
  /** A request whose target is a URL that names the site. */
  ABSOLUTE_REQUEST,
  METHOD,
  /** A path, perhaps with its query, or a URL. */
  TARGET,
  QUERY,
  PROTOCOL,
  REFERRER,
  AGENT,
  /** All request headers, so that a missing agent was not sent. */
  HEADERS,
  /** HAProxy's captured headers, in braces. */
  CAPTURES,
  /** The Cookie header. */
  COOKIES,
  /** The value of one cookie. */
  COOKIE,
  /** The part of Caddy that wrote the line. */
  LOGGER,
  STATUS,
  BYTES,

  SECONDS,
  MILLISECONDS,
  MICROSECONDS,
  NANOSECONDS,
  /** W3C's response time: milliseconds in IIS, but seconds with a fraction elsewhere. */
  TIME_TAKEN,
  /** Seconds that add up to the response time. */
  PHASE_SECONDS,

  /** A whole time, in any form. It and those that follow show by themselves where they end. */
  TIME,
  /** Whole seconds, milliseconds or microseconds since 1970. */
  EPOCH,
  DATE,
  CLOCK,
  YEAR,
  /** Just two digits, whatever follows them. */
  SHORT_YEAR,
  MONTH,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  FRACTION,
  ZONE;

  public boolean isOfTime() {
    return compareTo(TIME) >= 0;
  }

  public boolean isRequest() {
    return this == REQUEST || this == ABSOLUTE_REQUEST || this == TARGET;
  }

  public boolean isDuration() {
    return compareTo(SECONDS) >= 0 && compareTo(PHASE_SECONDS) <= 0;
  }
}
